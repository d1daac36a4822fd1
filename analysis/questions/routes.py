"""Distances, the optimal ways to a goal, and where a player can lose."""

from collections.abc import Container, Iterator, Mapping
from itertools import pairwise
from math import inf

import networkx as nx

from analysis.questions.subgraphs import copy_part
from analysis.questions.survey import (
    Subject,
    Survey,
    optimal_starts,
    real_optimal,
    real_survey,
    require_all_optimal,
    require_decided,
    require_whole,
    survey_of,
)
from graphs.model.aliases import Parents, State
from graphs.model.graph import Graph
from graphs.model.moves import same_cost
from graphs.model.states import same_state
from graphs.model.wording import brief
from graphs.search.distances import distances_in
from graphs.search.edge_costs import EdgeCosts
from graphs.search.graph_attributes import weight_of
from graphs.search.on_graphs import solution_along
from graphs.search.paths import nearest
from graphs.search.problem import path_to
from graphs.search.solution import Solution


def distances(G: Subject, *, cutoff: float | None = None) -> dict[State, float]:
    """Measure the distance from the start to every state.

    Parameters
    ----------
    G
        A state graph, a ``Survey``, or a puzzle, for which no graph is built.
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
        return distances_in(G, limit)
    return {state: far for state, far in survey_of(G).distances.items() if far <= limit}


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
    onward: Mapping[State, list[State]], state: State, passed: Container[State]
) -> Parents | None:
    """Find optimal moves to a goal that avoid the states passed, as the state after each."""
    parents, queue = {state: None}, [state]
    for state in queue:
        if not onward[state]:
            return dict(pairwise([*path_to(state, parents), None]))
        fresh = [after for after in onward[state] if after not in parents and after not in passed]
        parents.update(dict.fromkeys(fresh, state))
        queue += fresh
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


def dead_states(G: Subject) -> list[State]:
    """Find the states that a player can reach, and from which no goal can be reached.

    Parameters
    ----------
    G
        A state graph, a puzzle or a ``Survey``.

    Returns
    -------
    list
        The states, nearest first. In a graph that was cut short, only those that are surely dead.

    Examples
    --------
    >>> roads = {"a": ["b", "x"], "b": ["a", "c"]}
    >>> walk = graphs.from_successors("a", roads, "c")
    >>> analysis.dead_states(walk)
    ['x']
    """
    return list(survey_of(G).dead_states)


def fatal_moves(G: Subject) -> list[tuple[State, str, State]]:
    """Find the moves that lose a game which could still be won.

    Parameters
    ----------
    G
        A state graph, a puzzle or a ``Survey``.

    Returns
    -------
    list of tuple
        ``(state, move, dead_state)`` for each, soonest first. In a graph that was cut short, only
        those that surely lose.

    Examples
    --------
    >>> cube = graphs.TravelingCube.examples()[0]
    >>> state, move, _ = analysis.fatal_moves(cube)[0]
    >>> state.row, state.col, move
    (4, 2, 'north')
    """
    return list(survey_of(G).fatal_moves)


def required_states(G: Subject) -> list[State]:
    """Find the states that every solution, optimal or not, must pass.

    Parameters
    ----------
    G
        A state graph, a puzzle or a ``Survey``.

    Returns
    -------
    list
        The states in order from the start, or none if there is no solution. In a graph that was
        cut short, only those that are surely required.

    Examples
    --------
    >>> roads = {"a": {"1": "b", "2": "c"}, "b": {"3": "d"}, "c": {"4": "d"}, "d": {"5": "e"}}
    >>> analysis.required_states(graphs.state_graph(graphs.define("a", roads, "e")))
    ['a', 'd', 'e']
    """
    survey = require_decided(real_survey(G))
    G = survey.graph
    path = nearest(G, survey.starts, survey.goals)
    if path is None:
        return []
    # These are the dominators of the goals. They all lie on any one solution, so one sweep along
    # it finds them: a state is required if no detour from before it rejoins the path after it.
    # That is many times as quick as nx.immediate_dominators (see the benchmarks).
    places = {state: place for place, state in enumerate(path)}
    ends, seen = {*survey.goals, *survey.frontier}, {*path, *survey.starts}

    def farthest_rejoining(detour: list[State]) -> int:
        farthest = 0
        for state in detour:
            rejoined = (places.get(after, 0) for after in G[state])
            farthest = max([farthest, len(path) if state in ends else 0, *rejoined])
            detour += [after for after in G[state] if after not in seen]
            seen.update(G[state])
        return farthest

    required = []
    bypassed_to = farthest_rejoining([start for start in survey.starts if places.get(start) != 0])
    for place, state in enumerate(path):
        if bypassed_to == place:
            required.append(state)
        bypassed_to = max(bypassed_to, farthest_rejoining([state]))
    return required
