"""Whether a heuristic can be trusted."""

from collections.abc import Callable

import networkx as nx

from analysis.survey.survey import Subject, Survey
from graphs.common.aliases import State, Weight
from graphs.common.budget import UNLIMITED, Budget
from graphs.common.meter import within_limits
from graphs.digraph.attributes import frontier_of
from graphs.model.protocols import HasHeuristic, implements
from graphs.rules.rules_for import rules_for
from graphs.search.algorithms.problem import Problem
from graphs.search.heuristic_check import HeuristicCheck, examine
from graphs.search.heuristics import Heuristic, heuristic_for
from graphs.search.on_graphs import GraphProblem
from graphs.search.on_puzzles import PuzzleProblem
from graphs.search.options import Options

__all__ = ["HeuristicCheck", "check_heuristic"]

_MOST_STATES = 250_000


def check_heuristic(
    G: Subject,
    heuristic: Heuristic | None = None,
    *,
    start: State = None,
    goal: Callable[[State], bool] | State = None,
    weight: Weight | None = None,
    max_states: int | None = None,
) -> HeuristicCheck:
    """Compare a heuristic with the true distances of the states that the start reaches.

    Parameters
    ----------
    G
        A state graph, a puzzle or a ``Survey``.
    heuristic, start, goal, weight
        As for ``solve``.
    max_states
        For a puzzle, the most states to examine from the start, by default 250,000. If it has
        more, a fault may still be found, but no heuristic is passed.

    Returns
    -------
    HeuristicCheck
        It is true if the heuristic is admissible, and prints the worst faults.

    Examples
    --------
    >>> walk = graphs.from_successors("a", {"a": ["b"], "b": ["c"]}, "c")
    >>> verdict = analysis.check_heuristic(walk, {"a": 2, "b": 0, "c": 0})
    >>> verdict.is_admissible, verdict.is_consistent
    (True, False)
    """
    subject = G.graph if isinstance(G, Survey) else G
    options = Options(start, goal, weight=weight, max_states=max_states)
    options.check(subject)
    problem: Problem
    if isinstance(subject, nx.Graph):
        problem = GraphProblem(subject, options)
        most, is_whole = UNLIMITED, not frontier_of(subject)
    else:
        most, is_whole = max_states or _MOST_STATES, True
        problem = PuzzleProblem(rules_for(subject, start, goal, weight), Budget.of(most))
    if heuristic is None and implements(problem.puzzle, HasHeuristic) and goal is None:
        heuristic = problem.puzzle.heuristic  # even one that a search would not rely on
    elif heuristic is None and goal is not None:
        raise ValueError("a puzzle's own heuristic is about its own goal: pass one for this goal")
    with within_limits():
        return examine(problem, heuristic_for(problem, heuristic), most, is_whole=is_whole)
