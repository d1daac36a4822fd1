"""Recording a search, so that it can be compared and watched."""

from dataclasses import dataclass
from itertools import islice
from typing import Generic, Literal, TypeAlias, get_args

import networkx as nx

from graphs.compile import LimitChecker, play_along, refusing_when_memory_ends
from graphs.display.progress import Progress
from graphs.model.moves import has_costs
from graphs.model.puzzle import Puzzle, S
from graphs.model.wording import brief, counted, listed
from graphs.search.algorithms import (
    NO_COSTS_BOTH_WAYS,
    SearchLog,
    best_first,
    bidirectional,
    blind,
    cheapest_first,
)
from graphs.search.graph_attributes import weight_of
from graphs.search.prices import Prices
from graphs.search.problem import Heuristic, Problem
from graphs.search.solution import Solution, size_in_words
from graphs.search.solving import graph_solution, limits_of

TracedMethod: TypeAlias = Literal["bfs", "dfs", "dijkstra", "astar", "greedy", "bidirectional"]


@dataclass(frozen=True, repr=False)
class Trace(Generic[S]):
    """What a search did.

    Attributes
    ----------
    method
        The name of the search.
    solution
        What it found, or None. Its ``is_shortest`` says if the method always finds the best.
    expanded
        The states that it took from its frontier, in order.
    found
        The states that joined the frontier at first, and then at each expansion.
    problem
        The graph or the puzzle that was searched.
    """

    method: TracedMethod
    solution: Solution[S] | None
    expanded: list[S]
    found: list[list[S]]
    problem: "nx.DiGraph[S] | Puzzle[S]"

    def frontier(self, step: int) -> list[S]:
        """List the states that were waiting to be expanded.

        Parameters
        ----------
        step
            The number of expansions made, from 0 to ``len(expanded)``.

        Returns
        -------
        list
            The states, in the order in which they were found.
        """
        if not 0 <= step <= len(self.expanded):
            raise ValueError(f"step is from 0 to {len(self.expanded):,}, not {step}")
        waiting = dict.fromkeys(self.found[0])
        for state, fresh in zip(self.expanded[:step], islice(self.found, 1, None)):
            waiting.pop(state, None)
            waiting.update(dict.fromkeys(fresh))
        return list(waiting)

    def __repr__(self) -> str:
        result = "no solution" if self.solution is None else size_in_words(self.solution)
        return (
            f"<Trace of {self.method}: {counted(len(self.expanded), 'state')} expanded, {result}>"
        )


def trace(
    problem: "nx.DiGraph[S] | Puzzle[S]",
    method: TracedMethod = "bfs",
    *,
    heuristic: Heuristic | None = None,
    max_states: int | None = None,
) -> Trace[S]:
    """Run a search, and record each of its steps.

    Parameters
    ----------
    problem
        A state graph or a puzzle.
    method
        ``"bfs"``, ``"dfs"``, ``"dijkstra"``, ``"astar"``, ``"greedy"`` or ``"bidirectional"``.
    heuristic, max_states
        As for ``solve``. A* and the greedy search use the heuristic, and the others ignore it.

    Returns
    -------
    Trace
        The solution, the states expanded, and the frontier at any step.

    Examples
    --------
    >>> search = trace(graphs.define(0, {0: {"a": 1, "b": 2}, 1: {"c": 3}}, 3), "dfs")
    >>> search.expanded, search.frontier(2)
    ([0, 1, 3], [2, 3])
    """
    if method not in get_args(TracedMethod):
        raise ValueError(
            f"method is {listed(map(repr, get_args(TracedMethod)), 'or')}, not {brief(method)}"
        )
    if isinstance(problem, nx.Graph):
        prices = Prices(problem, weight_of(problem))
        task, is_priced = Problem.of_graph(problem, prices), prices.weight is not None
    else:
        task, is_priced = Problem.of_puzzle(problem, problem), has_costs(problem)
    if is_priced and method == "bidirectional":
        raise ValueError(NO_COSTS_BOTH_WAYS)
    limits, log = limits_of(problem, "networkx", max_states), SearchLog()
    limits = limits._replace(options=("max_states",), has_costs=is_priced and method != "bfs")
    with Progress("states") as progress, refusing_when_memory_ends():
        checker = LimitChecker(limits, progress)
        if method in ("astar", "greedy"):
            estimate = task.estimator(heuristic)
            path = best_first(task, estimate, checker, log, greedy=method == "greedy")
        elif method == "dijkstra":
            path = cheapest_first(task, checker, log)
        elif method == "bidirectional":
            path = bidirectional(task, checker, log)
        else:
            path = blind(task, checker, log, depth_first=method == "dfs")
    is_shortest = method not in ("dfs", "greedy") and not (is_priced and method == "bfs")
    solution = None
    if isinstance(problem, nx.Graph):
        solution = graph_solution(problem, path, prices, is_shortest=is_shortest)
    elif path is not None:
        moves, states, cost = play_along(problem, path)
        solution = Solution(moves, states, problem, cost=cost, is_shortest=is_shortest)
    return Trace(method, solution, log.expanded, log.fresh, problem)
