"""Where a player can lose, and what no player can avoid."""

from analysis._survey import Survey
from graphs._compile.digraph import Graph
from graphs._puzzle import State
from graphs._search import solve


def dead_states(G: Graph) -> list[State]:
    """The states that a player can reach, and from which no goal can be."""
    return Survey(G).dead


def fatal_moves(G: Graph) -> list[tuple[State, str, State]]:
    """The moves that lose a game which could still be won, as ``(state, move, dead_state)``."""
    return Survey(G).fatal


def required_states(G: Graph) -> list[State]:
    """The states that every solution, optimal or not, must pass, in order from the start.

    Examples
    --------
    >>> roads = {"a": {"1": "b", "2": "c"}, "b": {"3": "d"}, "c": {"4": "d"}, "d": {"5": "e"}}
    >>> required_states(graphs.state_graph(graphs.define("a", roads, "e")))
    ['a', 'd', 'e']
    """
    solution = solve(G)
    if solution is None:
        return []
    # These are the dominators of the goals. They all lie on any one solution, so one sweep along
    # it finds them: a state is required if no detour from before it rejoins the path after it.
    path, goals = solution.states, set(G.graph["goals"])
    places = {state: place for place, state in enumerate(path)}
    required, seen, farthest = [], set(path), 0
    for place, state in enumerate(path):
        if farthest == place:
            required.append(state)
        detour = [state]
        for node in detour:
            rejoined = (places.get(after, 0) for after in G[node])
            farthest = max(farthest, len(path) * (node in goals), *rejoined)
            detour += [after for after in G[node] if after not in seen]
            seen.update(G[node])
    return required
