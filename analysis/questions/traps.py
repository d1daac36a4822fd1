"""Where a player can lose, and what no player can avoid."""

from analysis.questions.survey import Survey, decided
from graphs.model.aliases import State
from graphs.model.graph import Graph
from graphs.search.breadth_first import nearest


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
