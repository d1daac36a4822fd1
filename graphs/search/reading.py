"""Reading a state graph as it now is, after whatever edits."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import cast

import networkx as nx

from graphs.model.aliases import State
from graphs.model.graph import Graph
from graphs.model.puzzle import Puzzle
from graphs.search.solution import Solution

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


def puzzle_of(G: Graph) -> Puzzle | None:
    start_of(G)
    return G.graph.get("puzzle")


def move_of(edge: Mapping[str, object]) -> str:
    return cast(str, edge.get("move", UNNAMED_MOVE))


def solution_along(G: Graph, path: Sequence[State]) -> Solution:
    return Solution([move_of(G[u][v]) for u, v in pairwise(path)], list(path), puzzle_of(G))
