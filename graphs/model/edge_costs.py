"""The moves along a graph's edges, and their costs by an attribute or a function as in networkx."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from typing import Any, cast

import networkx as nx

from graphs.common.aliases import State, Weight
from graphs.common.containers import Graph
from graphs.common.wording import brief
from graphs.model.moves import as_cost

UNNAMED_MOVE = "?"


def move_of(edge: Mapping[Any, Any]) -> str:
    """Name the first of the cheapest moves along an edge, as ``G[u][v]`` gives it."""
    cheapest = min(each_move(edge), key=lambda move: move.get("cost") or 0)
    return cast(str, cheapest.get("move", UNNAMED_MOVE))


def each_move(edge: Mapping[Any, Any]) -> Iterator[Mapping[str, Any]]:
    """Yield the attributes of each move along an edge, or along a MultiDiGraph's bundle of them."""
    if "move" not in edge and edge and all(isinstance(item, Mapping) for item in edge.values()):
        for single in edge.values():
            yield from each_move(single)
    elif "moves" not in edge or not _is_in_step(edge["moves"], edge.get("move")):
        yield edge
    elif "costs" in edge and min(edge["costs"]) == edge.get("cost"):
        for name, cost in zip(edge["moves"], edge["costs"]):
            yield {**edge, "move": name, "cost": cost}
    else:
        for name in edge["moves"]:
            yield {**edge, "move": name}


def _is_in_step(names: object, name: object) -> bool:
    """Say whether ``moves`` is still the compiler's list, and its ``move`` has not been edited."""
    return isinstance(names, list) and name in names


class EdgeCosts:
    """The costs of one graph's moves. With no ``weight`` each costs 1, and None hides a move."""

    def __init__(self, G: Graph, weight: Weight | None) -> None:
        self.weight, self._is_multigraph = weight, G.is_multigraph()
        self.least = 1 if weight is None else 0
        """What a move costs at least, if nothing else is known of it."""
        if weight is None or callable(weight):
            return
        # networkx would take every missing weight for 1, even where the name is a typo.
        if G.number_of_edges() and not any(weight in edge for *_, edge in G.edges(data=True)):
            raise no_such_attribute(weight)

    def of_moves(self, state: State, after: State, edge: Any) -> list[tuple[str, float]]:
        """List the name and the cost of each move along an edge that is not hidden."""
        weight = self.weight
        if weight is None and not self._is_multigraph and "moves" not in edge:
            return [(edge.get("move", UNNAMED_MOVE), 1)]
        if isinstance(weight, str) and not self._is_multigraph and "moves" not in edge:
            name, cost = edge.get("move", UNNAMED_MOVE), edge.get(weight, 1)
            return [] if cost is None else [(name, as_cost(cost, name))]
        if callable(weight) and self._is_multigraph:
            return self._of_bundle(weight, state, after, edge)
        weighted: list[tuple[str, float]] = []
        for move in each_move(edge):
            name = move.get("move", UNNAMED_MOVE)
            if weight is None:
                weighted.append((name, 1))
            elif (cost := weigh(weight, state, after, move)) is not None:
                weighted.append((name, as_cost(cost, name)))
        return weighted

    def of_edge(self, state: State, after: State, edge: Any) -> float | None:
        """Return the least cost of the moves along an edge, as networkx's searches ask for it."""
        if self.weight is None:
            return 1
        if isinstance(self.weight, str) and not self._is_multigraph:
            cost = edge.get(self.weight, 1)
            if type(cost) is int and cost >= 0:
                return cost
        return min((cost for _, cost in self.of_moves(state, after, edge)), default=None)

    def without_hidden_edges(self, G: Graph) -> Graph:
        """Return the graph, or a view of it without the edges whose weight is None."""
        if self.weight is None:
            return G
        hidden = {
            (state, after)
            for state, successors in G.adjacency()
            for after, edge in successors.items()
            if self.of_edge(state, after, edge) is None
        }
        if not hidden:
            return G
        return cast(Graph, nx.subgraph_view(G, filter_edge=lambda *edge: edge[:2] not in hidden))

    @staticmethod
    def _of_bundle(
        weight: Callable[[State, State, Any], float | None], state: State, after: State, edges: Any
    ) -> list[tuple[str, float]]:
        """Weigh a MultiDiGraph's parallel edges, which networkx gives to a function all at once."""
        apart = {
            key if number == 0 else (key, number): move
            for key, edge in edges.items()
            for number, move in enumerate(each_move(edge))
        }
        cost = weight(state, after, apart)
        if cost is None:
            return []
        name = move_of(edges)
        for key, move in reversed(apart.items()):
            with suppress(LookupError):  # the function may ask for another key
                if weight(state, after, {key: move}) == cost:
                    name = move_of(move)
        return [(name, as_cost(cost, name))]


def weigh(weight: Weight, state: State, after: State, edge: Any) -> Any:
    return weight(state, after, edge) if callable(weight) else edge.get(weight, 1)


def no_such_attribute(name: object) -> ValueError:
    return ValueError(f"no edge has the attribute {brief(name)}")
