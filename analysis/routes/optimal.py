"""The optimal ways to a goal."""

from collections.abc import Container, Iterator, Mapping
from itertools import pairwise
from math import inf

from analysis.survey.subgraphs import copy_part
from analysis.survey.survey import (
    Subject,
    Survey,
    optimal_starts,
    real_optimal,
    require_all_optimal,
    survey_of,
)
from graphs.common.aliases import Parents, State
from graphs.common.containers import Graph
from graphs.common.traversal import breadth_first, path_to
from graphs.digraph.attributes import weight_of
from graphs.model.edge_costs import EdgeCosts
from graphs.model.states import same_state
from graphs.search.on_graphs import solution_along
from graphs.solution import Solution


def optimal_subgraph(G: Subject) -> Graph:
    """Keep just the states and moves that lie on an optimal solution.

    Parameters
    ----------
    G
        A state graph, a puzzle or a ``Survey``.

    Returns
    -------
    networkx.DiGraph
        A new state graph, which is empty if there is no solution.

    Examples
    --------
    >>> roads = {"a": ["b", "x"], "b": ["a", "c"]}
    >>> walk = graphs.from_successors("a", roads, "c")
    >>> list(analysis.optimal_subgraph(walk).edges)
    [('a', 'b'), ('b', 'c')]
    """
    survey = require_all_optimal(survey_of(G))
    onward = {state: set(successors) for state, successors in survey.optimal_moves.items()}
    H = copy_part(survey.graph, onward)
    H.graph.pop("frontier", None)
    H.remove_edges_from([(u, v) for u, v in H.edges() if v not in onward[u]])
    return H


def optimal_solutions(G: Subject) -> Iterator[Solution]:
    """Go through the optimal solutions, which may be far too many for a list.

    Parameters
    ----------
    G
        A state graph, a puzzle or a ``Survey``.

    Yields
    ------
    Solution
        Each in turn, beginning with the one that ``graphs.solve`` gives. None passes a state twice,
        and moves that join the same two states count as one.

    Examples
    --------
    >>> G = graphs.state_graph(graphs.Monocycle(["S", "T"], colors=["green"]))
    >>> [str(solution) for solution in analysis.optimal_solutions(G)]
    ['left left forward', 'right right forward']
    """
    survey = require_all_optimal(survey_of(G))
    if survey.solution is None:
        return
    first = survey.solution
    yield first
    survey = real_optimal(survey)
    edge_costs = EdgeCosts(survey.graph, weight_of(survey.graph))
    for path in _optimal_paths(survey):
        if len(path) != len(first.states) or not all(map(same_state, path, first.states)):
            yield solution_along(survey.graph, path, edge_costs)


def _optimal_paths(survey: Survey) -> Iterator[list[State]]:
    """Yield the optimal paths that pass no state twice.

    Where free moves go in a circle, a path can wall itself in. So it goes on to a state only with
    a way to finish, which it keeps for as long as it follows that way.
    """
    onward, has_circles = survey.optimal_moves, survey.optimal_solutions == inf
    path: dict[State, None] = {}
    pending: list[tuple[int, State, Parents | None]]
    pending = [(0, start, None) for start in reversed(optimal_starts(survey))]
    while pending:
        depth, state, finish = pending.pop()
        while len(path) > depth:
            path.popitem()
        if has_circles and not (finish := finish or _way_to_finish(onward, state, path)):
            continue
        path[state] = None
        if not onward[state]:
            yield list(path)
        for after in reversed(onward[state]):
            if after not in path:
                is_on_the_way = finish and same_state(finish[state], after)
                pending.append((depth + 1, after, finish if is_on_the_way else None))


def _way_to_finish(
    onward: Mapping[State, list[State]], first: State, passed: Container[State]
) -> Parents | None:
    """Find optimal moves to a goal that avoid the states passed, as the state after each."""

    def successors(state: State) -> Iterator[State]:
        return (after for after in onward[state] if after not in passed)

    parents: Parents = {}
    for state, _ in breadth_first([first], successors, parents):
        if not onward[state]:
            return dict(pairwise([*path_to(state, parents), None]))
    return None


def best_moves(G: Subject, state: State) -> list[str]:
    """Find the moves that begin a shortest way to a goal. For many states, use a ``Survey``.

    Parameters
    ----------
    G
        A state graph, a puzzle or a ``Survey``.
    state
        The state to move from.

    Returns
    -------
    list of str
        Their names. A goal or a dead state has none.

    Examples
    --------
    >>> ride = graphs.Monocycle.examples()[1]
    >>> analysis.best_moves(ride, ride.start)
    ['right']
    """
    return survey_of(G).best_moves(state)
