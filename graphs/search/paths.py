"""Shortest paths: networkx's BFS and Dijkstra on a graph, and a BFS for where there is no graph."""

from collections import deque
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice, pairwise
from math import inf
from typing import Any, TypeAlias, cast

import networkx as nx

from graphs.compile import (
    Key,
)
from graphs.model.aliases import State
from graphs.model.errors import TooManyStates
from graphs.model.graph import Graph
from graphs.model.wording import brief
from graphs.search.graph_attributes import frontier_of, goals_of, move_of, solution_along, starts_of
from graphs.search.solution import Solution

Weight: TypeAlias = str | Callable[[State, State, Any], float | None]

Parents: TypeAlias = dict[State, State]
"""Each state found, and the one before it. A start's is None, which is no state."""

_NEGATIVE = "a weight cannot be negative"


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


def path_to(state: State, parents: Parents) -> list[State]:
    """Follow the parents from a state back to a start, and return that way from its start."""
    path = [state]
    while (parent := parents[path[-1]]) is not None:
        path.append(parent)
    return path[::-1]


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


def cheapest(G: Graph, weight: Weight) -> Solution | None:
    starts = starts_of(G)
    if not callable(weight):
        _require_weights(G, weight)
    costs = (
        nx.multi_source_dijkstra_path_length(G, starts, weight=_never_negative(weight))
        if starts
        else {}
    )
    goal = min((goal for goal in goals_of(G) if goal in costs), key=costs.__getitem__, default=None)
    horizon = min((costs[state] for state in frontier_of(G) if state in costs), default=inf)
    if horizon < costs.get(goal, inf):
        raise TooManyStates(
            f"no solution costs {horizon:g} or less, and the graph is cut short there, so the "
            "cheapest is unknown: raise depth, or build the whole graph"
        )
    if goal is None:
        return None
    _, path = nx.multi_source_dijkstra(G, starts, goal, weight=weight)
    solution = replace(solution_along(G, cast(list[State], path)), cost=costs[goal])
    if G.is_multigraph() and not callable(weight):
        steps = (G[u][v].values() for u, v in pairwise(solution.states))
        lightest = (min(edges, key=lambda edge: edge.get(weight, 1)) for edges in steps)
        return replace(solution, moves=list(map(move_of, lightest)))
    return solution


def _require_weights(G: Graph, name: str) -> None:
    """Raise ValueError if no edge has the attribute, which networkx would take for 1 on each."""
    weights = [edge[name] for _, _, edge in G.edges(data=True) if name in edge]
    if G.number_of_edges() and not weights:
        raise ValueError(f"no edge has the attribute {brief(name)}")
    if min(weights, default=0) < 0:
        raise ValueError(_NEGATIVE)


def _never_negative(weight: Weight) -> Weight:
    if not callable(weight):
        return weight

    def checked(state: State, after: State, edge: Any) -> float | None:
        if (cost := weight(state, after, edge)) is not None and cost < 0:
            raise ValueError(_NEGATIVE)
        return cost

    return checked
