"""Picking states and parts out of a graph."""

from collections import defaultdict
from collections.abc import Collection, Iterable

import networkx as nx

from graphs.model.aliases import State
from graphs.model.graph import Graph
from graphs.model.states import same_state
from graphs.model.wording import brief
from graphs.search.graph_attributes import frontier_of, goals_of, starts_of


def copy_part(G: Graph, states: Collection[State]) -> Graph:
    """Copy a subgraph and, unlike ``G.subgraph``, keep the states' order."""
    H = _copy_states(G, states)
    H.graph["goals"] = tuple(goal for goal in goals_of(G) if goal in H)
    return H


def _copy_states(G: Graph, states: Collection[State]) -> Graph:
    H: Graph = nx.MultiDiGraph() if G.is_multigraph() else nx.DiGraph()
    H.add_nodes_from((state, G.nodes[state]) for state in states)
    H.add_edges_from(edge for edge in G.edges(states, data=True) if edge[1] in H)
    H.graph.update(G.graph)
    return H


def only(G: Graph, states: Collection[State]) -> Graph:
    """Return the part of a graph with these of its states: the graph itself, if they are all."""
    return G if len(states) == len(G) else copy_part(G, states)


def require_in(G: Graph, state: State) -> None:
    if state not in G:
        raise ValueError(f"{brief(state)} is not a state of this graph")


def own_state(G: Graph, state: State) -> State:
    """Return the graph's own object for a state, which may have been typed as a plain tuple."""
    require_in(G, state)
    return next(node for node in G if same_state(node, state))


def orbits(G: Graph) -> list[Graph]:
    """Split a graph into the parts that no move joins, in either direction.

    Parameters
    ----------
    G
        A state graph, usually one of many ``starts``.

    Returns
    -------
    list of networkx.DiGraph
        A new state graph for each part, largest first. Each starts from the starts that it holds,
        or else from its first state.

    Examples
    --------
    >>> by_threes = graphs.define(0, lambda n: [("add 3", (n + 3) % 9)] if n < 9 else [], 6)
    >>> [list(part) for part in orbits(graphs.state_graph(by_threes, starts=[9, 0, 1]))]
    [[0, 3, 6], [1, 4, 7], [9]]
    """
    part_of = {
        state: number
        for number, members in enumerate(nx.weakly_connected_components(G))
        for state in members
    }

    def split(states: Iterable[State]) -> dict[int, list[State]]:
        groups = defaultdict(list)
        for state in states:
            groups[part_of[state]].append(state)
        return groups

    starts, goals, frontier = split(starts_of(G)), split(goals_of(G)), split(frontier_of(G))
    parts = []
    for number, states in split(G).items():
        own_starts = tuple(starts[number] or states[:1])
        H = _copy_states(G, states)
        H.graph.update(start=own_starts[0], starts=own_starts, goals=tuple(goals[number]))
        if "frontier" in G.graph:
            H.graph["frontier"] = tuple(frontier[number])
        parts.append(H)
    return sorted(parts, key=len, reverse=True)
