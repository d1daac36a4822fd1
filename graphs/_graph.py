"""Reading a state graph as it now is, after whatever edits."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import networkx as nx

from graphs._compile.digraph import Graph
from graphs._puzzle import State
from graphs._solution import Solution

UNNAMED_MOVE = "?"


def start_of(G: Graph) -> State:
    """The start, which an edit may have removed from the graph."""
    if not isinstance(G, nx.DiGraph):
        raise TypeError(
            f"expected a state graph, got {type(G).__name__}: call graphs.state_graph(puzzle) first"
        )
    if "start" not in G.graph or "goals" not in G.graph:
        raise ValueError('a state graph has G.graph["start"] and G.graph["goals"]')
    return G.graph["start"]


def goals_of(G: Graph) -> list[State]:
    start_of(G)
    return [goal for goal in G.graph["goals"] if goal in G]


def puzzle_of(G: Graph) -> Any:
    start_of(G)
    return G.graph.get("puzzle")


def move_of(edge: dict[str, Any]) -> Any:
    return edge.get("move", UNNAMED_MOVE)


def solution_along(G: Graph, path: Sequence[State]) -> Solution:
    return Solution([move_of(G[u][v]) for u, v in pairwise(path)], list(path), puzzle_of(G))
