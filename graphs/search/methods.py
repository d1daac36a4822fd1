"""The table of the search methods, which ``solve``, ``trace``, the command and pictures read."""

from collections.abc import Callable, Collection
from dataclasses import replace
from functools import partial
from sys import float_info
from typing import TYPE_CHECKING, Literal, NamedTuple, TypeAlias, get_args

from graphs.common.aliases import State
from graphs.search.algorithms.astar import astar
from graphs.search.algorithms.bidirectional import bidirectional
from graphs.search.algorithms.deepening import idastar, iddfs
from graphs.search.algorithms.dijkstra import dijkstra
from graphs.search.algorithms.greedy import greedy
from graphs.search.algorithms.problem import Entry, Problem, Searched, SearchLog
from graphs.search.algorithms.ties import Ties, best_first, sort_children
from graphs.search.algorithms.uninformed import uninformed
from graphs.search.heuristics import (
    Heuristic,
    heuristic_for,
    overestimates_along,
    stronger_heuristic,
)

if TYPE_CHECKING:
    from graphs.solution import Solution

MethodName: TypeAlias = Literal[
    "bfs", "dijkstra", "astar", "idastar", "iddfs", "greedy", "bidirectional"
]
TracedMethod: TypeAlias = Literal[MethodName, "dfs"]

A_HEURISTIC, BOTH_ENDS = "a heuristic", "listed goals and reversible moves"


class Method(NamedTuple):
    search: Callable[[Problem, SearchLog | None], Searched]
    title: str
    needs: str | None
    is_optimal: bool
    order: Callable[[Entry], tuple[float, ...]] | None
    """The key by which its frontier is taken, or None if that is not known in advance."""
    counts_moves: bool = False
    """Whether it ignores costs, and so is optimal only where there are none."""
    deepens: bool = False
    """Whether it holds only its path, so that its limit is one on expansions."""
    priority: str = ""
    """What it adds up, of g and h, if it takes the state with the least."""


def _queue(entry: Entry) -> tuple[float, ...]:
    return (entry.number,)


def _stack(entry: Entry) -> tuple[float, ...]:
    return -entry.step, entry.number


def _least_g(entry: Entry) -> tuple[float, ...]:
    return entry.g, entry.number


def _least_f(entry: Entry) -> tuple[float, ...]:
    return entry.g + entry.h, entry.h, -entry.number


def _least_h(entry: Entry) -> tuple[float, ...]:
    return entry.h, entry.g, -entry.number


METHODS: dict[str, Method] = {
    "bfs": Method(
        partial(uninformed, depth_first=False), "BFS", None, True, _queue, counts_moves=True
    ),
    "dfs": Method(partial(uninformed, depth_first=True), "DFS", None, False, _stack),
    "iddfs": Method(iddfs, "IDDFS", None, True, _stack, counts_moves=True, deepens=True),
    "dijkstra": Method(dijkstra, "Dijkstra", None, True, _least_g, priority="g"),
    "astar": Method(astar, "A*", A_HEURISTIC, True, _least_f, priority="gh"),
    "idastar": Method(idastar, "IDA*", A_HEURISTIC, True, _stack, deepens=True),
    "greedy": Method(greedy, "Greedy", A_HEURISTIC, False, _least_h, priority="h"),
    "bidirectional": Method(bidirectional, "Bidirectional", BOTH_ENDS, True, None),
}
SOLVING_METHODS = {name: METHODS[name] for name in get_args(MethodName)}


def run_method(
    problem: Problem,
    method: Method,
    heuristic: Heuristic | None,
    log: SearchLog | None = None,
    ties: Ties | None = None,
) -> "tuple[Solution | None, Collection[State]]":
    """Return a method's solution, which says if it may not be the best, and the states it met."""
    if method.needs == A_HEURISTIC:
        missing = 0 if method.is_optimal else float_info.max
        if heuristic is None and method.is_optimal:
            heuristic = stronger_heuristic(problem)
        problem.heuristic = heuristic_for(problem, heuristic, missing)
    search, terms = method.search, method.priority
    if ties is not None:
        sort_children(problem, ties)
    if ties is not None and terms:
        search = partial(best_first, ties=ties, uses_g="g" in terms, uses_h="h" in terms)
    path, met = search(problem, log)
    if path is None:
        return None, met
    found, is_shortest = problem.solution_along(path), method.is_optimal
    if is_shortest and method.counts_moves:
        is_shortest = not problem.has_costs and found.cost == found.length
    if is_shortest and method.needs == A_HEURISTIC:
        is_shortest = not overestimates_along(problem, path)
    return replace(found, is_shortest=is_shortest), met
