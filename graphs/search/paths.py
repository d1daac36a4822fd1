"""Shortest paths: networkx's BFS and Dijkstra on a graph, and a BFS for where there is no graph."""

from collections import deque
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Sequence
from itertools import chain, islice, pairwise
from operator import itemgetter
from typing import Any, cast

import networkx as nx

from graphs.compile import path_to, play_along
from graphs.model.aliases import Key, Parents, State
from graphs.model.graph import Graph
from graphs.search.graph_attributes import frontier_of, goals_of, puzzle_of, starts_of
from graphs.search.prices import Prices, repriced
from graphs.search.solution import Solution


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


def nearest(G: Graph, starts: Sequence[State], targets: Collection[State]) -> list[State] | None:
    """Find a shortest path to any of the targets."""
    targets = set(targets)
    for start in filter(targets.__contains__, starts):
        return [start]
    parents: Parents = dict.fromkeys(starts)
    for parent, state in tree_edges(G, starts) if targets else ():
        parents[state] = parent
        if state in targets:
            return path_to(state, parents)
    return None


def breadth_first(
    starts: Iterable[State],
    successors: Callable[[State], Iterable[State]],
    key: Key = lambda state: state,
) -> Iterator[tuple[State, int]]:
    """Yield each state that the starts lead to, with its distance, before expanding it.

    Of the states that have one key, only the first is taken.
    """
    seen: set[Hashable] = set()
    queue: deque[tuple[State, int]] = deque()

    def enqueue(states: Iterable[State], distance: int) -> None:
        for state in states:
            if (name := key(state)) not in seen:
                seen.add(name)
                queue.append((state, distance))

    enqueue(starts, 0)
    while queue:
        state, distance = queue.popleft()
        yield state, distance
        enqueue(successors(state), distance + 1)


def cheapest(G: Graph, prices: Prices) -> list[State] | None:
    """Find a cheapest path to any goal, by networkx's Dijkstra."""
    starts, goals = starts_of(G), set(goals_of(G))
    if not starts:
        return None
    costs = nx.multi_source_dijkstra_path_length(G, starts, weight=prices.of_edge)
    goal = next(filter(goals.__contains__, costs), None)
    if goal is None:
        return None
    return cast(list[State], nx.multi_source_dijkstra(G, starts, goal, weight=prices.of_edge)[1])


def horizon_of(G: Graph, prices: Prices) -> float | None:
    """Measure the way to the nearest state of the frontier, if the start reaches one."""
    starts, frontier = starts_of(G), frontier_of(G)
    if not (starts and frontier):
        return None
    if prices.weight is None:
        way_out = nearest(G, starts, frontier)
        return None if way_out is None else len(way_out) - 1
    costs = nx.multi_source_dijkstra_path_length(G, starts, weight=prices.of_edge)
    return min((costs[state] for state in frontier if state in costs), default=None)


def solution_along(G: Graph, path: Sequence[State], prices: Prices) -> Solution:
    """Make the solution that follows a path, by the cheapest move along each edge."""
    paid = [min(prices.of_moves(u, v, G[u][v]), key=itemgetter(1)) for u, v in pairwise(path)]
    moves, states = [name for name, _ in paid], list(path)
    puzzle, key = puzzle_of(G), G.graph.get("key")
    if puzzle is not None and key is not None:
        rules = repriced(puzzle, prices.weight) if callable(prices.weight) else puzzle
        moves, states, _ = play_along(rules, path, key)
    return Solution(moves, states, puzzle, cost=sum(cost for _, cost in paid))
