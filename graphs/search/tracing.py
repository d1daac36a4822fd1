"""Recording a search, so that it can be compared and watched."""

from dataclasses import dataclass
from itertools import islice
from typing import Generic, Literal, TypeAlias, get_args

import networkx as nx

from graphs.compile import LimitChecker, refusing_when_memory_ends
from graphs.display.progress import Progress
from graphs.model.aliases import State
from graphs.model.puzzle import Puzzle, S
from graphs.model.wording import brief, counted, listed
from graphs.search.algorithms import Heuristic, Problem, Recorder, best_first, bidirectional, blind
from graphs.search.solution import Solution
from graphs.search.solving import graph_solution, limits_of, puzzle_solution

TracedMethod: TypeAlias = Literal["bfs", "dfs", "astar", "greedy", "bidirectional"]


@dataclass(frozen=True, repr=False)
class Trace(Generic[S]):
    """What a search did.

    Attributes
    ----------
    method
        The name of the search.
    solution
        What it found, or None. A depth-first or a greedy search's need not be shortest.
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
        result = "no solution" if self.solution is None else counted(self.solution.length, "move")
        return (
            f"<Trace of {self.method}: {counted(len(self.expanded), 'state')} expanded, {result}>"
        )


class _Keeper(Recorder):
    def __init__(self) -> None:
        self.expanded: list[State] = []
        self.fresh: list[list[State]] = [[]]

    def expanding(self, state: State) -> None:
        self.expanded.append(state)
        self.fresh.append([])

    def found(self, state: State) -> None:
        self.fresh[-1].append(state)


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
        ``"bfs"``, ``"dfs"``, ``"astar"``, ``"greedy"`` or ``"bidirectional"``.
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
    limits, keeper = limits_of(problem, "networkx", max_states), _Keeper()
    if isinstance(problem, nx.Graph):
        task = Problem.of_graph(problem)
    else:
        task = Problem.of_puzzle(problem, problem)
    with Progress("states") as progress, refusing_when_memory_ends():
        checker = LimitChecker(limits._replace(method=f"traced {method}"), progress)
        if method in ("astar", "greedy"):
            path = best_first(
                task, task.estimator(heuristic), checker, keeper, greedy=method == "greedy"
            )
        elif method == "bidirectional":
            path = bidirectional(task, checker, keeper)
        else:
            path = blind(task, checker, keeper, depth_first=method == "dfs")
    if isinstance(problem, nx.Graph):
        solution = graph_solution(problem, path, shortest=method not in ("dfs", "greedy"))
    else:
        solution = puzzle_solution(problem, None, path)
    return Trace(method, solution, keeper.expanded, keeper.fresh, problem)
