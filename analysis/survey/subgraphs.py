"""Picking states and parts out of a graph."""

from collections.abc import Collection

import networkx as nx

from graphs.common.aliases import State
from graphs.common.containers import Graph
from graphs.digraph.attributes import goals_of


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
