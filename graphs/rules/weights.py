"""A puzzle's moves at the costs that ``weight=`` asks for."""

from collections.abc import Callable, Iterator
from functools import partial

from graphs.common.aliases import State, Weight
from graphs.common.containers import Graph
from graphs.model.edge_costs import EdgeCosts, no_such_attribute, weigh
from graphs.model.moves import WeightedMove, has_costs, weighted_moves_of
from graphs.model.puzzle import Puzzle
from graphs.rules.move_tables import Edges
from graphs.rules.record import table_of


def reweighted_moves(puzzle: Puzzle, weight: Weight) -> Callable[[State], Iterator[WeightedMove]]:
    """Return a puzzle's moves, at what ``weight`` asks for the edges of its graph."""
    if isinstance(table := table_of(puzzle), Edges):
        return partial(_along_edges, table.graph, EdgeCosts(table.graph, weight))
    moves, is_weighted = weighted_moves_of(puzzle), has_costs(puzzle)
    if not callable(weight) and weight != "weight" and not (weight == "cost" and is_weighted):
        raise no_such_attribute(weight)

    def weighted_moves(state: State) -> Iterator[WeightedMove]:
        for name, after, cost in moves(state):
            edge = {"weight": 1, "move": name} | ({"cost": cost} if is_weighted else {})
            if (cost := weigh(weight, state, after, edge)) is not None:
                yield name, after, cost

    return weighted_moves


def _along_edges(G: Graph, costs: EdgeCosts, state: State) -> Iterator[WeightedMove]:
    for after, edge in G.adj[state].items():
        if (cost := costs.of_edge(state, after, edge)) is not None:
            yield after, after, cost


def is_own_weight(puzzle: Puzzle | None, weight: Weight | None) -> bool:
    """Say whether a weight gives a puzzle's moves the costs that its rules give them."""
    return puzzle is not None and weight == ("cost" if has_costs(puzzle) else None)
