"""Dijkstra's algorithm, or uniform-cost search, as a trace records it."""

from graphs.common.aliases import Parents
from graphs.common.meter import Meter
from graphs.common.traversal import cheapest_first, path_to
from graphs.search.algorithms.problem import Problem, Searched, SearchLog


def dijkstra(problem: Problem, log: SearchLog | None = None) -> Searched:
    """Find a cheapest way to a goal, breaking ties as networkx does."""
    log = log or SearchLog()
    parents: Parents = {}
    meter = Meter(problem.budget, parents, lambda: g, by_cost=problem.has_costs)
    log.found(*problem.starts, g=0)
    search = cheapest_first(
        problem.starts,
        problem.moves,
        parents,
        meter,
        on_finding=lambda state, g: log.found(state, g=g),
    )
    for state, g in search:  # noqa: B007 (the meter reads it)
        log.expanding(state)
        if problem.is_goal(state):
            return Searched(path_to(state, parents), parents)
    return Searched(None, parents)
