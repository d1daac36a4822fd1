"""The solution of least weight, by networkx's Dijkstra."""

from collections.abc import Callable
from dataclasses import replace
from itertools import pairwise
from math import inf
from typing import Any, TypeAlias, cast

import networkx as nx

from graphs.model.aliases import State
from graphs.model.errors import TooManyStates
from graphs.model.graph import Graph
from graphs.model.wording import brief
from graphs.search.graph_attributes import frontier_of, goals_of, move_of, solution_along, starts_of
from graphs.search.solution import Solution

Weight: TypeAlias = str | Callable[[State, State, Any], float | None]

_NEGATIVE = "a weight cannot be negative"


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
    """networkx would take every missing weight for 1, even where the name is a typo."""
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
