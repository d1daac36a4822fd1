"""Picking states and parts out of a graph."""

from collections.abc import Collection

import networkx as nx

from graphs.model.aliases import State
from graphs.model.graph import Graph
from graphs.model.states import same_state
from graphs.model.wording import brief
from graphs.search.graph_attributes import goals_of


def copy_part(G: Graph, states: Collection[State]) -> Graph:
    """Copy a subgraph and, unlike ``G.subgraph``, keep the states' order."""
    H = copy_states(G, states)
    H.graph["goals"] = tuple(goal for goal in goals_of(G) if goal in H)
    return H


def copy_states(G: Graph, states: Collection[State]) -> Graph:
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
