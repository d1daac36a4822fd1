"""The graph of the real states for which the nodes of a keyed graph stand."""

from collections.abc import Collection, Hashable, Iterable, Mapping
from math import inf
from typing import Any, cast

import networkx as nx

from graphs.common.aliases import State
from graphs.common.budget import MAX_GRAPH_STATES, Budget
from graphs.common.containers import Graph
from graphs.common.errors import TooManyStates
from graphs.common.meter import within_limits
from graphs.compile.exploration import Scope
from graphs.compile.explorer import explore
from graphs.digraph.attributes import (
    frontier_of,
    goals_of,
    puzzle_of,
    starts_of,
)
from graphs.model.edge_costs import each_move
from graphs.model.moves import raw_moves_of
from graphs.model.puzzle import Puzzle
from graphs.rules.record import as_rules, with_moves
from graphs.search.edits import first_addition

_COMPILERS_OWN = {"move", "moves", "cost", "costs"}
_MOST_UNFOLDED = 200_000
_UNFOLDED_A_NODE = 8
"""Enough for the symmetries of a square."""


def unfolded(G: Graph, onward: Mapping[State, Collection[State]] | None = None) -> Graph:
    """Build the graph of the real states for which the nodes of a keyed graph stand.

    With ``onward``, only the edges from each of its nodes to those listed are followed.
    """
    puzzle, key = cast(Puzzle, puzzle_of(G)), G.graph["key"]
    if addition := first_addition(G):
        raise ValueError(f"this needs real states, which an edited key cannot give: {addition}")
    successors: Mapping[State, Collection[State]] = G.succ if onward is None else onward
    node_of: dict[Hashable, State] = {key(node): node for node in G}
    legal_moves = raw_moves_of(puzzle)

    def moves(state: State) -> list[Any]:
        node = node_of[key(state)]
        targets = set(successors[node]).intersection(G.succ[node])
        return [move for move in legal_moves(state) if node_of.get(key(move[1])) in targets]

    def standing_for(nodes: Iterable[State]) -> tuple[State, ...]:
        keys = set(map(key, nodes))
        return tuple(state for state in H if key(state) in keys)

    H: Graph = nx.DiGraph()
    most = min(max(_MOST_UNFOLDED, _UNFOLDED_A_NODE * len(G)), MAX_GRAPH_STATES)
    kept = [start for start in starts_of(G) if start in successors]
    keys = set(map(key, kept))
    merged = (start for start in G.graph.get("merged_starts", ()) if key(start) in keys)
    if starts := list(dict.fromkeys([*kept, *merged])):
        try:
            with within_limits():
                rules, scope = with_moves(as_rules(puzzle), moves), Scope(starts, graph_up_to=inf)
                H = explore(rules, scope, Budget.of(most, for_graph=True)).graph()
        except TooManyStates:
            raise TooManyStates(
                f"this needs real states, and the graph's keys stand for more than {most:,}"
            ) from None
    for state, after, edge in H.edges(data=True):
        theirs = next(each_move(G[node_of[key(state)]][node_of[key(after)]]))
        edge.update({name: theirs[name] for name in theirs.keys() - _COMPILERS_OWN})
    H.graph = {name: value for name, value in G.graph.items() if name != "key"}
    if H.graph.pop("merged_starts", None) and "starts" in H.graph:
        H.graph["starts"] = tuple(starts)
    H.graph.update(goals=standing_for(goals_of(G)), frontier=standing_for(frontier_of(G)))
    return H
