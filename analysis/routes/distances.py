"""How far each state is from the start, and from a goal."""

from math import inf

import networkx as nx

from analysis.survey.survey import (
    Subject,
    Survey,
    require_whole,
    survey_of,
)
from graphs.checks.guard import guarded
from graphs.common.aliases import State
from graphs.common.budget import Budget
from graphs.common.errors import advising_only
from graphs.common.wording import brief
from graphs.compile.exploration import Scope
from graphs.compile.explorer import explore_by_cost
from graphs.digraph.attributes import read_node
from graphs.model.moves import same_cost
from graphs.model.puzzle import Puzzle
from graphs.rules.rules_for import rules_for


def distances(
    G: Subject, *, start: State = None, cutoff: float | None = None
) -> dict[State, float]:
    """Measure the distance from the start to every state.

    Parameters
    ----------
    G
        A state graph, a ``Survey``, or a puzzle, for which no graph is built.
    start
        A state to measure from, in place of the start, as for ``solve``.
    cutoff
        The greatest distance to include. With one, a puzzle's space may be endless.

    Returns
    -------
    dict
        The fewest moves, or the least cost, to each state that the start reaches, nearest first. In
        a graph that was cut short, a state whose distance is unknown is left out.

    Examples
    --------
    >>> numbers = graphs.from_successors(1, lambda n: [n + 1, 3 * n], None)
    >>> analysis.distances(numbers, cutoff=2)
    {1: 0, 2: 1, 3: 1, 6: 2, 4: 2, 9: 2}
    """
    if cutoff is not None and not cutoff >= 0:
        raise ValueError(f"cutoff is a distance, 0 or more, not {brief(cutoff)}")
    limit = inf if cutoff is None else cutoff
    if not isinstance(G, nx.Graph | Survey):
        return _distances_in(G, start, limit)
    survey = survey_of(G)
    if start is not None:
        view = survey.graph.copy(as_view=True)
        view.graph = view.graph | {"start": read_node(survey.graph, start, "the start")}
        view.graph.pop("starts", None)
        survey = Survey(view)
    return {state: far for state, far in survey.distances.items() if far <= limit}


def _distances_in(puzzle: Puzzle, start: State, cutoff: float) -> dict[State, float]:
    rules = rules_for(puzzle, start)
    with advising_only("cutoff"), guarded(rules, advice=["cutoff"], seeks_goal=False) as guard:
        explored = explore_by_cost(rules, Scope([rules.start], cutoff=cutoff), Budget.of())
        guard.accept_states(explored.met)
        return explored.distances()


def distances_to_goal(G: Subject) -> dict[State, float]:
    """Measure how far each state is from a goal.

    Parameters
    ----------
    G
        A state graph, a puzzle or a ``Survey``.

    Returns
    -------
    dict
        The fewest moves, or the least cost, from each state. Dead states are left out, and so, in a
        graph that was cut short, are those whose distance is unknown.

    Examples
    --------
    >>> roads = {"a": ["b", "x"], "b": ["a", "c"]}
    >>> walk = graphs.from_successors("a", roads, "c")
    >>> analysis.distances_to_goal(walk)
    {'a': 2, 'b': 1, 'c': 0}
    """
    survey = survey_of(G)
    to_goal = survey.distances_to_goal
    return {state: to_goal[state] for state in (*survey.reached, *survey.graph) if state in to_goal}


def farthest_states(G: Subject) -> dict[State, float]:
    """Find the hardest places to start.

    Parameters
    ----------
    G
        A whole state graph, a puzzle or a ``Survey``.

    Returns
    -------
    dict
        The solvable states that are farthest from a goal, each with that distance.

    Examples
    --------
    >>> roads = {"a": ["b", "x"], "b": ["a", "c"]}
    >>> walk = graphs.from_successors("a", roads, "c")
    >>> analysis.farthest_states(walk)
    {'a': 2}
    """
    to_goal = distances_to_goal(
        require_whole(survey_of(G), "which states are farthest from a goal")
    )
    farthest = max(to_goal.values(), default=0)
    return {state: distance for state, distance in to_goal.items() if same_cost(distance, farthest)}
