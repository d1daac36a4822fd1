"""Greedy best-first search: expand the state that seems nearest to a goal."""

from collections.abc import Callable
from heapq import heappop, heappush
from math import inf

from graphs.compile.budget import Budget
from graphs.model.aliases import Parents, State
from graphs.search.paths import path_to
from graphs.search.problem import Problem, SearchLog


def greedy(
    problem: Problem,
    estimate: Callable[[State], float],
    budget: Budget,
    log: SearchLog | None = None,
) -> list[State] | None:
    """Find some way to a goal. Ties go to the state that cost least, and then to the newest."""
    parents: Parents = {}
    budget.met = parents
    heap: list[tuple[float, float, int, State]] = []

    def push(state: State, parent: State, made: float) -> None:
        parents[state] = parent
        if (left := estimate(state)) != inf:
            heappush(heap, (left, made, -len(parents), state))
            if log:
                log.found(state)

    for start in problem.starts:
        push(start, None, 0)
    while heap:
        _, made, _, state = heappop(heap)
        if log:
            log.expanding(state)
        if problem.is_goal(state):
            return path_to(state, parents)
        for _, after, cost in problem.moves(state):
            if after not in parents:
                push(after, state, made + cost)
        budget.check_time(len(parents), 0)
        if len(parents) > budget.next_check:
            budget.check(len(parents), 0)
    return None
