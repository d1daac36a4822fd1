"""A*, and its greedy cousin."""

from collections.abc import Callable, Mapping
from heapq import heappop, heappush
from math import ceil, inf

from graphs.compile.gauge import Gauge
from graphs.model.aliases import State
from graphs.search.problem import Problem, Recorder


def best_first(
    problem: Problem,
    estimate: Callable[[State], float],
    gauge: Gauge,
    recorder: Recorder | None = None,
    *,
    greedy: bool = False,
) -> list[State] | None:
    """Expand the state with the least moves made plus moves estimated, or just the latter.

    A state is expanded again if a shorter way to it turns up, so any lower bound will do.
    """
    moves, is_goal, due = problem.moves, problem.is_goal, gauge.due
    best: dict[State, tuple[int, State]] = {}
    """The fewest moves known to each state, and the state before it."""
    # A queue for each priority, of which there are few. Ties go to the state nearer a goal.
    queues: dict[tuple[float, float], list[tuple[int, State]]] = {}
    priorities: list[tuple[float, float]] = []

    def enqueue(state: State, made: int) -> None:
        left = estimate(state)
        if left == inf:
            return
        priority = (left, made) if greedy else (made + left, left)
        if priority not in queues:
            queues[priority] = []
            heappush(priorities, priority)
        queues[priority].append((made, state))
        if recorder:
            recorder.found(state)

    for start in problem.starts:
        best[start] = 0, None
        enqueue(start, 0)
    while priorities:
        priority = priorities[0]
        made, state = queues[priority].pop()
        if not queues[priority]:
            del queues[heappop(priorities)]
        if made > best[state][0]:
            continue
        if recorder:
            recorder.expanding(state)
        if is_goal(state):
            return _path_to(state, best)
        for _, after in moves(state):
            way = made + 1, state
            known = best.setdefault(after, way)
            if known is not way:
                if greedy or known[0] <= made + 1:
                    continue
                best[after] = way
            enqueue(after, made + 1)
        if len(best) > due:
            due = gauge.check(len(best), state, 0 if greedy else max(ceil(priority[0]) - 1, 0))
    return None


def _path_to(state: State, best: Mapping[State, tuple[int, State]]) -> list[State]:
    path = [state]
    while (parent := best[path[-1]][1]) is not None:
        path.append(parent)
    return path[::-1]
