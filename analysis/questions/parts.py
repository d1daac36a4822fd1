"""Picking states and parts out of a graph."""

from collections.abc import Collection

import networkx as nx

from graphs.model.aliases import State
from graphs.model.graph import Graph
from graphs.search.reading import goals_of


def copy_part(G: Graph, states: Collection[State]) -> Graph:
    """A copy of a subgraph that, unlike ``G.subgraph``, keeps the states' order."""
    H: Graph = nx.DiGraph()
    H.add_nodes_from((state, G.nodes[state]) for state in states)
    H.add_edges_from(edge for edge in G.edges(states, data=True) if edge[1] in H)
    H.graph.update(G.graph, goals=tuple(goal for goal in goals_of(G) if goal in H))
    return H


def only(G: Graph, states: Collection[State]) -> Graph:
    """The part of a graph with these of its states: the graph itself, if they are all."""
    return G if len(states) == len(G) else copy_part(G, states)


def require_in(G: Graph, state: State) -> None:
    if state not in G:
        raise ValueError(f"{state!r} is not a state of this graph")


def own_state(G: Graph, state: State) -> State:
    """The graph's own object for a state, which may have been typed as a plain tuple."""
    require_in(G, state)
    return next(node for node in G if node == state)
