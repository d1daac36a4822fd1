"""The searches besides networkx's: Dijkstra's, A*, greedy, bidirectional, and plain BFS and DFS."""

from collections import deque
from collections.abc import Callable
from heapq import heappop, heappush
from itertools import count
from math import inf
from typing import cast

from graphs.compile import LimitChecker, path_to
from graphs.model.aliases import Parents, State
from graphs.search.problem import Problem

NO_COSTS_BOTH_WAYS = 'a bidirectional search counts moves, and these have costs: use method="astar"'


class Recorder:
    """Hears what a search does. This one forgets it."""

    def expanding(self, state: State) -> None: ...

    def found(self, state: State) -> None: ...


class SearchLog(Recorder):
    """Keeps the states that a search expands, and those that each expansion finds."""

    def __init__(self) -> None:
        self.expanded: list[State] = []
        self.fresh: list[list[State]] = [[]]

    def expanding(self, state: State) -> None:
        self.expanded.append(state)
        self.fresh.append([])

    def found(self, state: State) -> None:
        self.fresh[-1].append(state)


def cheapest_first(
    problem: Problem, checker: LimitChecker, recorder: Recorder | None = None
) -> list[State] | None:
    """Run Dijkstra's algorithm as far as the first goal, breaking ties as networkx does."""
    moves, is_goal, next_check = problem.moves, problem.is_goal, checker.next_check
    parents: Parents = dict.fromkeys(problem.starts)
    least: dict[State, float] = dict.fromkeys(problem.starts, 0)
    # A queue for each total cost, since many states share one.
    queues: dict[float, list[State]] = {0: list(problem.starts)}
    totals: list[float] = [0]
    for start in problem.starts if recorder else ():
        cast(Recorder, recorder).found(start)
    while totals:
        total = heappop(totals)
        for state in queues[total]:  # which grows with each move that costs nothing
            if least[state] < total:
                continue
            if recorder:
                recorder.expanding(state)
            if is_goal(state):
                return path_to(state, parents)
            if checker.is_timed:
                checker.check_time(len(parents), total)
            for _, after, cost in moves(state):
                cost += total
                if cost < least.get(after, inf):
                    least[after], parents[after] = cost, state
                    if cost in queues:
                        queues[cost].append(after)
                    else:
                        queues[cost] = [after]
                        heappush(totals, cost)
                    if recorder:
                        recorder.found(after)
            if len(parents) > next_check:
                next_check = checker.check(len(parents), parents, total)
        del queues[total]
    return None


def best_first(
    problem: Problem,
    estimate: Callable[[State], float],
    checker: LimitChecker,
    recorder: Recorder | None = None,
    *,
    greedy: bool = False,
) -> list[State] | None:
    """Expand the state with the least cost so far plus cost estimated, or just the latter.

    A state is expanded again if a shorter way to it turns up, so any lower bound will do.
    """
    moves, is_goal, next_check = problem.moves, problem.is_goal, checker.next_check
    parents: Parents = dict.fromkeys(problem.starts)
    least: dict[State, float] = dict.fromkeys(problem.starts, 0)
    # A queue for each priority, of which there are few. Ties go to the state nearer a goal.
    queues: dict[tuple[float, float], list[tuple[float, State]]] = {}
    priorities: list[tuple[float, float]] = []

    def enqueue(state: State, made: float) -> None:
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
        enqueue(start, 0)
    while priorities:
        priority = priorities[0]
        made, state = queues[priority].pop()
        if not queues[priority]:
            del queues[heappop(priorities)]
        if made > least[state]:
            continue
        if recorder:
            recorder.expanding(state)
        if is_goal(state):
            return path_to(state, parents)
        for _, after, cost in moves(state):
            known = least.get(after)
            if known is None or (known > made + cost and not greedy):
                least[after], parents[after] = made + cost, state
                enqueue(after, made + cost)
        if len(parents) > next_check or checker.is_timed:
            searched = 0 if greedy else checker.short_of(priority[0])
            if checker.is_timed:
                checker.check_time(len(parents), searched)
            if len(parents) > next_check:
                next_check = checker.check(len(parents), parents, searched)
    return None


def bidirectional(
    problem: Problem, checker: LimitChecker, recorder: Recorder | None = None
) -> list[State] | None:
    """Search from both ends.

    The side with the smaller frontier takes a whole layer, so the first meeting is best.
    """
    goals, moves_into = problem.ends()
    if goals is None or moves_into is None:
        raise ValueError(
            "a bidirectional search needs a graph, or a puzzle that gives goal_states and "
            "declares reversible = True"
        )
    recorder = recorder or Recorder()
    forward: Parents = dict.fromkeys(problem.starts)
    backward: Parents = dict.fromkeys(goals)
    for state in forward | backward:
        recorder.found(state)
    for start in filter(problem.is_goal, forward):
        return [start]
    sides = [
        (list(forward), forward, backward, problem.moves),
        (list(backward), backward, forward, moves_into),
    ]
    for searched in count():
        layer, ours, theirs, moves = min(sides, key=lambda side: len(side[0]))
        if not layer:
            break
        fresh = []
        for state in layer:
            recorder.expanding(state)
            if checker.is_timed:
                checker.check_time(len(ours) + len(theirs), searched)
            for _, after, cost in moves(state):
                if cost != 1:
                    raise ValueError(NO_COSTS_BOTH_WAYS)
                if after in ours:
                    continue
                ours[after] = state
                if after in theirs:
                    return path_to(after, forward) + path_to(after, backward)[-2::-1]
                fresh.append(after)
                recorder.found(after)
            if len(ours) + len(theirs) > checker.next_check:
                checker.check(len(ours) + len(theirs), ours, searched)
        layer[:] = fresh
    return None


def blind(
    problem: Problem, checker: LimitChecker, recorder: Recorder, *, depth_first: bool
) -> list[State] | None:
    """Search breadth first or depth first, by filling one end of a queue or the other."""
    parents: Parents = dict.fromkeys(problem.starts)
    queue, expanded = deque(problem.starts), set[State]()
    for start in queue:
        recorder.found(start)
    while queue:
        state = queue.popleft()
        if state in expanded:
            continue
        expanded.add(state)
        recorder.expanding(state)
        if problem.is_goal(state):
            return path_to(state, parents)
        # Depth first, a state that is waiting is taken over by the latest way to it.
        known = expanded if depth_first else parents
        fresh = list(
            dict.fromkeys(after for _, after, _ in problem.moves(state) if after not in known)
        )
        for after in fresh:
            parents[after] = state
            recorder.found(after)
        if depth_first:
            queue.extendleft(reversed(fresh))
        else:
            queue.extend(fresh)
        if len(parents) > checker.next_check:
            checker.check(
                len(parents), parents, 0 if depth_first else len(path_to(state, parents)) - 1
            )
    return None
