"""Distances, and the optimal ways to a goal."""

from collections.abc import Iterator

from analysis._survey import Survey
from graphs._compile.digraph import Graph
from graphs._graph import move_of, solution_along
from graphs._puzzle import State
from graphs._solution import Solution


def distances(G: Graph) -> dict[State, int]:
    """The fewest moves from the start to each state that it reaches, nearest first."""
    return Survey(G).distance


def distances_to_goal(G: Graph) -> dict[State, int]:
    """The fewest moves from each state to a goal. Dead states are left out."""
    survey = Survey(G)
    to_goal = survey.to_goal
    return {state: to_goal[state] for state in (*survey.distance, *G) if state in to_goal}


def optimal_subgraph(G: Graph) -> Graph:
    """A new state graph of just the states and moves that lie on an optimal solution."""
    survey = Survey(G)
    H = survey.part(list(survey.optimal))
    H.remove_edges_from([(u, v) for u, v in H.edges if v not in survey.optimal[u]])
    return H


def optimal_solutions(G: Graph) -> Iterator[Solution]:
    """Yield the optimal solutions one by one. There may be far too many for a list.

    Examples
    --------
    >>> G = graphs.state_graph(graphs.Monocycle(["S", "T"], colors=["green"]))
    >>> [str(solution) for solution in optimal_solutions(G)]
    ['left left forward', 'right right forward']
    """
    survey = Survey(G)
    path: list[State] = []
    pending = [(0, survey.start)] if survey.optimal else []
    while pending:
        depth, state = pending.pop()
        path[depth:] = [state]
        pending += [(depth + 1, after) for after in reversed(survey.optimal[state])]
        if depth == survey.length:
            yield solution_along(G, path)


def best_moves(G: Graph, state: State) -> list[str]:
    """The moves from a state that bring a goal nearer. A goal or a dead state has none."""
    survey = Survey(G)
    nearer = survey.to_goal.get(survey.require(state), 0) - 1
    return [
        move_of(edge) for after, edge in G[state].items() if survey.to_goal.get(after) == nearer
    ]


def farthest_states(G: Graph) -> dict[State, int]:
    """The solvable states farthest from a goal, with that distance: the hardest places to start."""
    to_goal = distances_to_goal(G)
    farthest = max(to_goal.values(), default=None)
    return {state: distance for state, distance in to_goal.items() if distance == farthest}
