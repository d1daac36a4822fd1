"""Recording a search, so that it can be compared and watched."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain, groupby, islice
from typing import Any, Generic, cast

import networkx as nx

from graphs.checks.guard import guarded
from graphs.common.aliases import State, Weight
from graphs.common.budget import Budget
from graphs.common.meter import within_limits
from graphs.common.wording import counted
from graphs.model.puzzle import Puzzle, S
from graphs.rules.rules_for import rules_for
from graphs.search.algorithms.problem import CutOff, Round, SearchLog
from graphs.search.algorithms.ties import Ties
from graphs.search.heuristics import Heuristic
from graphs.search.methods import METHODS, TracedMethod, run_method
from graphs.search.on_graphs import GraphProblem
from graphs.search.on_puzzles import PuzzleProblem
from graphs.search.options import Options
from graphs.solution import Solution, size_in_words

_MOST_ESTIMATES = 200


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
    g, h
        For each state in ``found``, in order, its cost so far and its estimate of the rest. They
        are empty if the method has none, or if the trace was stored by a release before 0.5.0.
    rounds
        For iterative deepening, each round's ``limit``, and the ``step`` after which it began.
    cut_offs
        For IDA*, each ``state`` that lay past the limit, with the ``step`` that met it, g and h.
    tie_ranks, estimates
        Each state's place in the order of ``ties``, if that was given; and the heuristic, if it
        was a small dict.
    """

    method: TracedMethod
    solution: Solution[S] | None
    expanded: list[S]
    found: list[list[S]]
    problem: "nx.DiGraph[S] | Puzzle[S]"
    g: Sequence[float] = field(default=(), kw_only=True, compare=False)
    h: Sequence[float] = field(default=(), kw_only=True, compare=False)
    rounds: Sequence[Round] = field(default=(), kw_only=True, compare=False)
    cut_offs: Sequence[CutOff] = field(default=(), kw_only=True, compare=False)
    tie_ranks: Mapping[S, int] | None = field(default=None, kw_only=True, compare=False)
    estimates: Mapping[S, float] | None = field(default=None, kw_only=True, compare=False)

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
    ties: Ties | None = None,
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
        ``"bfs"``, ``"dfs"``, ``"iddfs"``, ``"dijkstra"`` (uniform-cost search), ``"astar"``,
        ``"idastar"``, ``"greedy"`` or ``"bidirectional"``. Here ``"bfs"`` is the textbook's, and
        finds the fewest moves, whereas in ``solve`` it finds the least cost.
    start, goal, weight, key, max_states, seconds
        As for ``solve``, but a puzzle's default limit is 2 million states or expansions.
    heuristic
        As for ``solve``. The methods that use none accept it, so that one loop can compare all.
    ties
        A key, as for ``sorted``, such as ``str`` for alphabetical order. Of states with equal
        priority the least goes first, and a state's children are taken in its order.

    Returns
    -------
    Trace
        The solution, the states expanded, and the frontier at any step. ``analysis.to_frame``
        makes a table of it.

    Examples
    --------
    >>> search = graphs.trace(graphs.define(0, {0: {"a": 1, "b": 2}, 1: {"c": 3}}, 3), "dfs")
    >>> search.expanded, search.frontier(2)
    ([0, 1, 3], [2, 3])
    """
    # Any method may be given a heuristic here, so that is left out of the check.
    options = Options(start, goal, method, None, weight, key, None, max_states, seconds)
    options.check(problem, METHODS)
    options = options._replace(heuristic=heuristic)
    log = SearchLog()
    if isinstance(problem, nx.Graph):
        on_graph = GraphProblem(problem, options)
        with within_limits():
            found, _ = run_method(on_graph, METHODS[method], heuristic, log, ties)
        found, problem = on_graph.accept_solution(found), on_graph.graph
        if isinstance(weight, str) and weight != problem.graph.get("weight"):
            problem = problem.copy(as_view=True)  # so that a picture of the trace shows those costs
            problem.graph = problem.graph | {"weight": weight}
    else:
        rules = rules_for(problem, start, goal, weight, key)
        on_rules = PuzzleProblem(rules, Budget.of(max_states, for_graph=True, seconds=seconds))
        with guarded(rules) as guard:
            found, met = run_method(on_rules, METHODS[method], heuristic, log, ties)
            found = guard.accept_solution(found, met, options.claims(rules.tested_claims))
        problem = on_rules.puzzle
    met_in_order = dict.fromkeys(chain.from_iterable(log.fresh)) if ties else ()
    keys = groupby(sorted(met_in_order, key=ties or str), ties)
    ranks = {state: rank for rank, (_, tied) in enumerate(keys) for state in tied}
    is_table = log.h and isinstance(heuristic, Mapping) and len(heuristic) <= _MOST_ESTIMATES
    return Trace(
        method, found, log.expanded, log.fresh, problem, g=log.g, h=log.h, rounds=log.rounds,
        cut_offs=log.cut_offs, tie_ranks=ranks or None,
        estimates=dict(cast(Any, heuristic)) if is_table else None,
    )  # fmt: skip
