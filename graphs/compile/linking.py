"""Making a DiGraph of numbered states and the moves between them."""

from collections.abc import Iterable
from itertools import repeat
from typing import Any, TypeAlias

import networkx as nx

from graphs.common.aliases import State
from graphs.common.containers import Graph
from graphs.common.memory import collector_paused

Edge: TypeAlias = tuple[int, int, str, float]
"""A move: the numbers of its two states, its name, and its cost."""


@collector_paused()
def link(states: list[State], edges: Iterable[Edge], has_costs: bool) -> Graph:
    """Make a DiGraph in which each edge has its own dict."""
    successors: list[dict[State, Any]] = [{} for _ in states]
    predecessors: list[dict[State, Any]] = [{} for _ in states]
    for source, target, name, cost in edges:
        edge: dict[str, Any] = {"weight": 1, "move": name}
        if has_costs:
            edge["cost"] = cost
        if successors[source].setdefault(states[target], edge) is edge:
            predecessors[target][states[source]] = edge
        else:
            add_parallel_move(successors[source], states[target], edge)
    G = graph_from(states, [{} for _ in states], successors, predecessors)
    if has_costs:
        G.graph["weight"] = "cost"
    return G


@collector_paused()
def link_for_search(states: list[State], sources: Iterable[int], targets: Iterable[int]) -> Graph:
    """Make a DiGraph that is only searched, and so can share one dict among all its edges."""
    successors: list[dict[State, Any]] = [{} for _ in states]
    predecessors: list[dict[State, Any]] = [{} for _ in states]
    edge = {"weight": 1}
    for source, target in zip(sources, targets):
        successors[source][states[target]] = predecessors[target][states[source]] = edge
    return graph_from(states, repeat({}), successors, predecessors)


def graph_from(
    states: list[State],
    attributes: Iterable[dict[str, Any]],
    successors: Iterable[dict[State, Any]],
    predecessors: Iterable[dict[State, Any]],
) -> Graph:
    """Fill networkx's own dicts, which is much quicker than ``add_edge``."""
    G: Any = nx.DiGraph()
    G._node.update(zip(states, attributes))
    G._succ.update(zip(states, successors))
    G._pred.update(zip(states, predecessors))
    return G  # type: ignore[no-any-return]


def add_parallel_move(successors: dict[State, Any], after: State, move: dict[str, Any]) -> None:
    """Let the edge to ``after`` stand for one more move. The first of the cheapest names it."""
    edge = successors[after]
    edge.setdefault("moves", [edge["move"]]).append(move["move"])
    if "cost" in edge:
        edge.setdefault("costs", [edge["cost"]]).append(move["cost"])
        if move["cost"] < edge["cost"]:
            edge.update(move)
            # It takes that move's turn too, so that networkx breaks ties as the rules' order does.
            successors[after] = successors.pop(after)
