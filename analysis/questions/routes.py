"""Distances, the optimal ways to a goal, and where a player can lose."""

from collections.abc import Iterable, Iterator, Mapping, Set
from itertools import filterfalse
from math import inf

from analysis.questions.parts import copy_part
from analysis.questions.survey import (
    Survey,
    decided,
    optimal_starts,
    real_optimal,
    real_survey,
    whole,
    with_all_optimal,
)
from graphs.model.aliases import State
from graphs.model.graph import Graph
from graphs.model.moves import same_cost
from graphs.model.states import same_state
from graphs.search.graph_attributes import weight_of
from graphs.search.paths import breadth_first, nearest, solution_along
from graphs.search.prices import Prices
from graphs.search.solution import Solution


def distances(G: Graph) -> dict[State, float]:
    """Measure how far each state is from the start.

    Parameters
    ----------
    G
        A state graph.

    Returns
    -------
    dict
        The fewest moves, or the least cost, to each state that the start reaches, nearest first. In
        a graph that was cut short, a state whose distance is unknown is left out.
    """
    return Survey(G).distances


def distances_to_goal(G: Graph) -> dict[State, float]:
    """Measure how far each state is from a goal.

    Parameters
    ----------
    G
        A state graph.

    Returns
    -------
    dict
        The fewest moves, or the least cost, from each state. Dead states are left out, and so, in a
        graph that was cut short, are those whose distance is unknown.
    """
    survey = Survey(G)
    to_goal = survey.distances_to_goal
    return {state: to_goal[state] for state in (*survey.reached, *G) if state in to_goal}


def optimal_subgraph(G: Graph) -> Graph:
    """Keep just the states and moves that lie on an optimal solution.

    Parameters
    ----------
    G
        A state graph.

    Returns
    -------
    networkx.DiGraph
        A new state graph, which is empty if there is no solution.
    """
    onward = with_all_optimal(Survey(G)).optimal_moves
    H = copy_part(G, onward)
    H.graph.pop("frontier", None)
    H.remove_edges_from([(u, v) for u, v in H.edges() if v not in set(onward[u])])
    return H


def optimal_solutions(G: Graph) -> Iterator[Solution]:
    """Go through the optimal solutions, which may be far too many for a list.

    Parameters
    ----------
    G
        A state graph.

    Yields
    ------
    Solution
        Each in turn, beginning with the one that ``graphs.solve`` gives. None passes a state twice,
        and moves that join the same two states count as one.

    Examples
    --------
    >>> G = graphs.state_graph(graphs.Monocycle(["S", "T"], colors=["green"]))
    >>> [str(solution) for solution in optimal_solutions(G)]
    ['left left forward', 'right right forward']
    """
    survey = with_all_optimal(Survey(G))
    if survey.solution is None:
        return
    first = survey.solution
    yield first
    survey = real_optimal(survey)
    prices = Prices(survey.graph, weight_of(G))
    for path in _optimal_paths(survey):
        if len(path) != len(first.states) or not all(map(same_state, path, first.states)):
            yield solution_along(survey.graph, path, prices)


def _optimal_paths(survey: Survey) -> Iterator[list[State]]:
    onward, path = survey.optimal_moves, list[State]()
    pending = [(0, start) for start in reversed(optimal_starts(survey))]
    while pending:
        depth, state = pending.pop()
        path[depth:] = [state]
        successors = onward[state]
        if not successors:
            yield path
        elif survey.optimal_solutions == inf:
            successors = [after for after in successors if _can_finish(onward, after, set(path))]
        pending += [(depth + 1, after) for after in reversed(successors)]


def _can_finish(onward: Mapping[State, list[State]], state: State, passed: Set[State]) -> bool:
    """Say whether optimal moves lead from a state to a goal without going back to one passed."""

    def fresh(states: Iterable[State]) -> Iterator[State]:
        return filterfalse(passed.__contains__, states)

    ahead = breadth_first(fresh([state]), lambda state: fresh(onward[state]))
    return any(not onward[state] for state, _ in ahead)


def best_moves(G: Graph, state: State) -> list[str]:
    """Find the moves that begin a shortest way to a goal. For many states, use a ``Survey``.

    Parameters
    ----------
    G
        A state graph.
    state
        The state to move from.

    Returns
    -------
    list of str
        Their names. A goal or a dead state has none.
    """
    return Survey(G).best_moves(state)


def farthest_states(G: Graph) -> dict[State, float]:
    """Find the hardest places to start.

    Parameters
    ----------
    G
        A whole state graph.

    Returns
    -------
    dict
        The solvable states that are farthest from a goal, each with that distance.
    """
    whole(Survey(G), "which states are farthest from a goal")
    to_goal = distances_to_goal(G)
    farthest = max(to_goal.values(), default=0)
    return {state: distance for state, distance in to_goal.items() if same_cost(distance, farthest)}


def dead_states(G: Graph) -> list[State]:
    """Find the states that a player can reach, and from which no goal can be reached.

    Parameters
    ----------
    G
        A state graph.

    Returns
    -------
    list
        The states, nearest first. In a graph that was cut short, only those that are surely dead.
    """
    return Survey(G).dead_states


def fatal_moves(G: Graph) -> list[tuple[State, str, State]]:
    """Find the moves that lose a game which could still be won.

    Parameters
    ----------
    G
        A state graph.

    Returns
    -------
    list of tuple
        ``(state, move, dead_state)`` for each, soonest first. In a graph that was cut short, only
        those that surely lose.
    """
    return Survey(G).fatal_moves


def required_states(G: Graph) -> list[State]:
    """Find the states that every solution, optimal or not, must pass.

    Parameters
    ----------
    G
        A state graph.

    Returns
    -------
    list
        The states in order from the start, or none if there is no solution. In a graph that was
        cut short, only those that are surely required.

    Examples
    --------
    >>> roads = {"a": {"1": "b", "2": "c"}, "b": {"3": "d"}, "c": {"4": "d"}, "d": {"5": "e"}}
    >>> required_states(graphs.state_graph(graphs.define("a", roads, "e")))
    ['a', 'd', 'e']
    """
    survey = decided(real_survey(G))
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
