"""Recording a search, so that it can be compared and watched."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from itertools import islice
from typing import Generic, Literal, TypeAlias, get_args

import networkx as nx

from graphs.compile.budget import Budget
from graphs.compile.keys import OnePerKey
from graphs.model.aliases import State
from graphs.model.moves import has_costs
from graphs.model.puzzle import Puzzle, S
from graphs.model.wording import brief, counted, listed
from graphs.search.diagnosis import diagnose_error, diagnose_no_goal
from graphs.search.methods import find_path
from graphs.search.on_graphs import posed, solve_graph
from graphs.search.options import Heuristic, Options, Weight
from graphs.search.problem import PuzzleProblem, SearchLog
from graphs.search.solution import Solution, play_along, played_for_real, size_in_words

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
    start: S | None = None,
    goal: Callable[[S], bool] | State = None,
    heuristic: Heuristic | None = None,
    weight: Weight | None = None,
    key: Callable[[S], Hashable] | None = None,
    max_states: int | None = None,
    seconds: float | None = None,
) -> Trace[S]:
    """Run a search, and record each of its steps.

    Parameters
    ----------
    problem
        A state graph or a puzzle.
    method
        ``"bfs"``, ``"dfs"``, ``"dijkstra"``, ``"astar"``, ``"greedy"`` or ``"bidirectional"``.
    start, goal, weight, key, max_states, seconds
        As for ``solve``.
    heuristic
        As for ``solve``. The methods that use none accept it, so that one loop can compare all.

    Returns
    -------
    Trace
        The solution, the states expanded, and the frontier at any step.

    Examples
    --------
    >>> search = graphs.trace(graphs.define(0, {0: {"a": 1, "b": 2}, 1: {"c": 3}}, 3), "dfs")
    >>> search.expanded, search.frontier(2)
    ([0, 1, 3], [2, 3])
    """
    if method not in get_args(TracedMethod):
        raise ValueError(
            f"method is {listed(map(repr, get_args(TracedMethod)), 'or')}, not {brief(method)}"
        )
    # The options are checked as those of A*, since any traced method may be given a heuristic.
    options = Options(start, goal, "astar", heuristic, weight, key, None, max_states, seconds)
    options.check(problem)
    options, log = options._replace(method=method), SearchLog()
    if isinstance(problem, nx.Graph):
        solution = solve_graph(problem, options, log)
        return Trace(method, solution, log.expanded, log.fresh, posed(problem, options))
    puzzle, rules = options.applied_to(problem)
    return Trace(method, _traced(puzzle, rules, options, log), log.expanded, log.fresh, puzzle)


def _traced(puzzle: Puzzle, rules: Puzzle, options: Options, log: SearchLog) -> Solution | None:
    with Budget(options.max_states, for_graph=True, seconds=options.seconds) as budget:
        try:
            is_priced = has_costs(rules)
            budget.has_costs = is_priced and options.method != "bfs"
            problem = PuzzleProblem(puzzle, rules, options.weight)
            path, is_shortest = find_path(problem, options, budget, log)
        except Exception as error:
            diagnose_error(puzzle, rules, budget.met, error)
            raise
        if path is None:
            diagnose_no_goal(puzzle, rules, budget.met, is_whole=options.is_exhaustive)
            return None
    found = play_along(rules, path)
    is_counted = options.method == "bfs" and (is_priced or found.cost != found.length)
    found = replace(found, puzzle=puzzle, is_shortest=is_shortest and not is_counted)
    return played_for_real(found, rules) if isinstance(rules, OnePerKey) else found
