"""A*: expand the state whose cost so far, plus an estimate of the rest, is least."""

from collections.abc import Callable
from heapq import heappop, heappush
from math import ceil, inf

from graphs.compile.budget import Budget
from graphs.model.aliases import Parents, State
from graphs.search.paths import path_to
from graphs.search.problem import Problem, SearchLog


def astar(
    problem: Problem,
    estimate: Callable[[State], float],
    budget: Budget,
    log: SearchLog | None = None,
) -> list[State] | None:
    """Find a cheapest way to a goal, if ``estimate`` is never more than the true distance.

    A state is expanded again if a shorter way to it turns up, so any such lower bound will do.
    """
    parents: Parents = dict.fromkeys(problem.starts)
    least: dict[State, float] = dict.fromkeys(problem.starts, 0)
    budget.met = parents
    # A stack for each priority, of which there are few. Ties go to the state nearer a goal.
    stacks: dict[tuple[float, float], list[tuple[float, State]]] = {}
    priorities: list[tuple[float, float]] = []

    def push(state: State, made: float) -> None:
        left = estimate(state)
        if left == inf:
            return
        priority = made + left, left
        if priority not in stacks:
            stacks[priority] = []
            heappush(priorities, priority)
        stacks[priority].append((made, state))
        if log:
            log.found(state)

    for start in problem.starts:
        push(start, 0)
    while priorities:
        priority = priorities[0]
        made, state = stacks[priority].pop()
        if not stacks[priority]:
            del stacks[heappop(priorities)]
        if made > least[state]:
            continue
        if log:
            log.expanding(state)
        if problem.is_goal(state):
            return path_to(state, parents)
        for _, after, cost in problem.moves(state):
            known = least.get(after)
            if known is None or made + cost < known:
                least[after], parents[after] = made + cost, state
                push(after, made + cost)
        if len(parents) > budget.next_check or budget.is_timed:
            bound = priority[0]  # no solution is shorter than this
            cleared = bound if budget.has_costs else max(ceil(bound) - 1, 0)
            budget.check_time(len(parents), cleared)
            if len(parents) > budget.next_check:
                budget.check(len(parents), cleared)
    return None
