"""Searches whose ties are broken by a user's key, as a course's exercise may prescribe."""

from collections.abc import Callable
from heapq import heappop, heappush
from itertools import count
from math import inf
from typing import Any, TypeAlias

from graphs.common.aliases import Parents, State
from graphs.common.meter import Meter
from graphs.common.traversal import path_to
from graphs.search.algorithms.problem import Problem, Searched, SearchLog

Ties: TypeAlias = Callable[[State], Any]


def sort_children(problem: Any, ties: Ties) -> None:
    """Have a problem give its starts, and each state's successors, in the order of a key."""
    moves, both_ways = problem.moves, problem.both_ways

    def sorted_both_ways() -> tuple[Any, ...]:
        goals, forward, backward = both_ways()
        return (
            sorted(goals, key=ties),
            lambda state: sorted(forward(state), key=ties),
            lambda state: sorted(backward(state), key=ties),
        )

    problem.starts = sorted(problem.starts, key=ties)
    problem.moves = lambda state: sorted(moves(state), key=lambda move: ties(move[1]))
    problem.both_ways = sorted_both_ways


def best_first(
    problem: Problem, log: SearchLog | None, *, ties: Ties, uses_g: bool, uses_h: bool
) -> Searched:
    """Expand the state with the least g, h or their sum, then the least key, then the oldest."""
    log = log or SearchLog()
    parents: Parents = {}
    best_g: dict[State, float] = {}
    frontier: list[tuple[float, Any, int, float, State]] = []
    meter = Meter(problem.budget, parents, lambda: 0, by_cost=problem.has_costs)
    moves, numbers = meter.timed(problem.moves), count()

    def push(state: State, parent: State, g: float) -> None:
        best_g[state], parents[state] = g, parent
        h = problem.heuristic(state) if uses_h else 0
        if h != inf:
            heappush(frontier, (g + h if uses_g else h, ties(state), next(numbers), g, state))
            log.found(state, g=g, h=h if uses_h else None)

    for start in problem.starts:
        push(start, None, 0)
    while frontier:
        *_, g, state = heappop(frontier)
        if g > best_g[state]:
            continue
        log.expanding(state)
        if problem.is_goal(state):
            return Searched(path_to(state, parents), parents)
        for _, after, cost in moves(state):
            if after not in best_g or (uses_g and g + cost < best_g[after]):
                push(after, state, g + cost)
        if len(parents) > meter.next_check:
            meter.check(len(parents))
    return Searched(None, parents)
