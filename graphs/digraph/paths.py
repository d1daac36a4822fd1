"""Shortest paths in a graph, by networkx's breadth-first search and its Dijkstra."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from itertools import chain, islice
from typing import Any, TypeAlias, cast

import networkx as nx

from graphs.common.aliases import Parents, State
from graphs.common.containers import Graph
from graphs.common.traversal import path_to

CostFunction: TypeAlias = Callable[[State, State, Any], float | None]
"""What an edge costs, given its two ends and its attributes. None hides it."""


def shortest_path(G: Graph) -> list[State] | None:
    """Find a best way from the start to a goal, in a graph that is just as it was compiled."""
    starts, goals = [G.graph["start"]], G.graph["goals"]
    if "weight" not in G.graph:
        return nearest(G, starts, goals)
    return cheapest(G, starts, goals, lambda state, after, edge: edge["cost"])


def nearest(G: Graph, starts: Sequence[State], goals: Collection[State]) -> list[State] | None:
    """Find a way of the fewest moves to any of the goals."""
    goals = set(goals)
    for start in starts:
        if start in goals:
            return [start]
    parents: Parents = dict.fromkeys(starts)
    for parent, state in tree_edges(G, starts):
        parents[state] = parent
        if state in goals:
            return path_to(state, parents)
    return None


def tree_edges(G: Graph, starts: Sequence[State]) -> Iterator[tuple[State, State]]:
    """Yield the edges by which networkx's BFS first finds each state that is not a start."""
    if not starts:
        return iter(())
    successors = cast(Any, G)._succ.__getitem__  # `G.successors` costs a fifth of the search
    if len(starts) == 1:
        return iter(nx.generic_bfs_edges(G, starts[0], successors))

    # networkx's own search from many starts puts them in a set, which loses their order. So the
    # first start leads to the others, and those edges are then left out.
    def with_other_starts(state: State) -> Iterator[State]:
        return chain(starts[1:] if state is starts[0] else (), successors(state))

    return islice(nx.generic_bfs_edges(G, starts[0], with_other_starts), len(set(starts)) - 1, None)


def cheapest(
    G: Graph, starts: Sequence[State], goals: Collection[State], weight: CostFunction
) -> list[State] | None:
    """Find a way of the least cost to any of the goals."""
    return cheapest_by(costs_from(G, starts, weight), G, starts, goals, weight)


def costs_from(G: Graph, starts: Sequence[State], weight: CostFunction) -> dict[State, float]:
    """Find the least cost of getting to each state, cheapest first, by networkx's Dijkstra."""
    return nx.multi_source_dijkstra_path_length(G, starts, weight=weight) if starts else {}


def cheapest_by(
    costs: Mapping[State, float],
    G: Graph,
    starts: Sequence[State],
    goals: Collection[State],
    weight: CostFunction,
) -> list[State] | None:
    """Trace the way that a search took to its first goal, given its costs in the order found.

    networkx would keep a whole path for every state, which takes far more memory than the graph.
    """
    goal = next(filter(set(goals).__contains__, costs), None)
    if goal is None:
        return None
    path, ends, turns = [goal], set(starts), {state: turn for turn, state in enumerate(costs)}
    while (state := path[-1]) not in ends:
        ways = (
            before
            for before, edge in G.pred[state].items()
            if before in costs and (cost := weight(before, state, edge)) is not None
            if costs[before] + cost == costs[state]
        )
        path.append(min(ways, key=turns.__getitem__))
    return path[::-1]
