"""What the moves of a graph or a puzzle cost, by an attribute or a function as in networkx."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import Any, TypeAlias, cast

import networkx as nx

from graphs.model.aliases import State
from graphs.model.defined import define
from graphs.model.graph import Graph
from graphs.model.moves import WeightedMove, as_cost, has_costs, weighted_moves_of
from graphs.model.puzzle import Puzzle
from graphs.model.successors import graph_behind
from graphs.model.wording import brief
from graphs.search.graph_attributes import UNNAMED_MOVE, each_move, move_of

Weight: TypeAlias = str | Callable[[State, State, Any], float | None]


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
            raise _no_attribute(weight)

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
            elif (cost := _weight_of(weight, state, after, move)) is not None:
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


def _weight_of(weight: Weight, state: State, after: State, edge: Any) -> Any:
    return weight(state, after, edge) if callable(weight) else edge.get(weight, 1)


def _no_attribute(name: object) -> ValueError:
    return ValueError(f"no edge has the attribute {brief(name)}")


def reweighted(puzzle: Puzzle, weight: Weight) -> Puzzle:
    """Make a puzzle with the same moves, at what ``weight`` asks for the edges of its graph."""
    if (G := graph_behind(puzzle)) is not None:
        return define(
            lambda: puzzle.start, partial(_along, G, EdgeCosts(G, weight)), puzzle.is_goal
        )
    moves, is_weighted = weighted_moves_of(puzzle), has_costs(puzzle)
    if not callable(weight) and weight != "weight" and not (weight == "cost" and is_weighted):
        raise _no_attribute(weight)

    def weighted_moves(state: State) -> Iterator[WeightedMove]:
        for name, after, cost in moves(state):
            edge = {"weight": 1, "move": name} | ({"cost": cost} if is_weighted else {})
            if (cost := _weight_of(weight, state, after, edge)) is not None:
                yield name, after, cost

    return define(lambda: puzzle.start, weighted_moves, puzzle.is_goal)


def _along(G: Graph, costs: EdgeCosts, state: State) -> Iterator[WeightedMove]:
    for after, edge in G.adj[state].items():
        if (cost := costs.of_edge(state, after, edge)) is not None:
            yield after, after, cost


def is_own_weight(puzzle: Puzzle | None, weight: Weight | None) -> bool:
    """Say whether a weight gives a puzzle's moves the costs that its rules give them."""
    return puzzle is not None and weight == ("cost" if has_costs(puzzle) else None)
