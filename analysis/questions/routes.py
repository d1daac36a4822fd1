"""Distances, and the optimal ways to a goal."""

from collections.abc import Iterator

from analysis.questions.parts import copy_part
from analysis.questions.survey import Survey, decided
from graphs.model.aliases import State
from graphs.model.graph import Graph
from graphs.search.reading import solution_along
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
