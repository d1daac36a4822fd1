"""Distances, the optimal ways to a goal, and where a player can lose."""

from collections.abc import Iterator

from analysis.questions.parts import copy_part
from analysis.questions.survey import Survey, decided
from graphs.model.aliases import State
from graphs.model.graph import Graph
from graphs.search.graph_attributes import solution_along
from graphs.search.paths import nearest
from graphs.search.solution import Solution


def distances(G: Graph) -> dict[State, int]:
    """Measure how far each state is from the start.

    Parameters
    ----------
    G
        A state graph.

    Returns
    -------
    dict
        The fewest moves to each state that the start reaches, nearest first.
    """
    return Survey(G).distances


def distances_to_goal(G: Graph) -> dict[State, int]:
    """Measure how far each state is from a goal.

    Parameters
    ----------
    G
        A state graph.

    Returns
    -------
    dict
        The fewest moves from each state. Dead states are left out, and so, in a graph that was
        cut short, are those whose distance is unknown.
    """
    survey = Survey(G)
    to_goal = survey.distances_to_goal
    return {state: to_goal[state] for state in (*survey.distances, *G) if state in to_goal}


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
    survey = decided(Survey(G))
    H = copy_part(G, survey.optimal_moves)
    H.graph.pop("frontier", None)
    H.remove_edges_from([(u, v) for u, v in H.edges() if v not in survey.optimal_moves[u]])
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
        Each in turn, beginning with the one that ``graphs.solve`` gives.

    Examples
    --------
    >>> G = graphs.state_graph(graphs.Monocycle(["S", "T"], colors=["green"]))
    >>> [str(solution) for solution in optimal_solutions(G)]
    ['left left forward', 'right right forward']
    """
    survey = decided(Survey(G))
    path: list[State] = []
    pending = [(0, start) for start in reversed(survey.starts) if start in survey.optimal_moves]
    while pending:
        depth, state = pending.pop()
        path[depth:] = [state]
        pending += [(depth + 1, after) for after in reversed(survey.optimal_moves[state])]
        if depth == survey.length:
            yield solution_along(G, path)


def best_moves(G: Graph, state: State) -> list[str]:
    """Find the moves that bring a goal nearer. To ask about many states, use a ``Survey``.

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


def farthest_states(G: Graph) -> dict[State, int]:
    """Find the hardest places to start.

    Parameters
    ----------
    G
        A state graph.

    Returns
    -------
    dict
        The solvable states that are farthest from a goal, each with that distance.
    """
    to_goal = distances_to_goal(G)
    farthest = max(to_goal.values(), default=None)
    return {state: distance for state, distance in to_goal.items() if distance == farthest}


def dead_states(G: Graph) -> list[State]:
    """Find the states that a player can reach, and from which no goal can be reached.

    Parameters
    ----------
    G
        A state graph.

    Returns
    -------
    list
        The states, nearest first.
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
        ``(state, move, dead_state)`` for each, nearest first.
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
    survey = decided(Survey(G))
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
    bypassed_to = farthest_rejoining([start for start in survey.starts if start != path[0]])
    for place, state in enumerate(path):
        if bypassed_to == place:
            required.append(state)
        bypassed_to = max(bypassed_to, farthest_rejoining([state]))
    return required
