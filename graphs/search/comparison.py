"""Comparing a graph with its puzzle's rules: what an edit has changed, and a key merged."""

from collections.abc import Collection, Hashable, Iterable, Iterator, Mapping
from operator import itemgetter
from typing import Any, NamedTuple, cast

import networkx as nx

from graphs.compile.budget import MAX_GRAPH_STATES
from graphs.fast import is_as_compiled
from graphs.model.aliases import State
from graphs.model.defined import define
from graphs.model.errors import TooManyStates
from graphs.model.graph import Graph
from graphs.model.moves import moves_of, raw_moves_of, weighted_moves_of
from graphs.model.places import is_located, look_of, pieces_of
from graphs.model.puzzle import Puzzle, is_puzzle
from graphs.model.states import one_of_each_shape, short_label, with_field_names
from graphs.model.wording import brief
from graphs.search.building import state_graph
from graphs.search.edge_costs import EdgeCosts
from graphs.search.graph_attributes import (
    each_move,
    frontier_of,
    goals_of,
    puzzle_of,
    start_of,
    starts_of,
    weight_of,
)

_COMPILERS_OWN = {"move", "moves", "cost", "costs"}
_FEW_STATES = 500
_MOST_UNFOLDED = 200_000
_UNFOLDED_A_NODE = 8
"""Enough for the symmetries of a square."""


class Difference(NamedTuple):
    """One way in which a graph differs from its rules at a state."""

    state: State
    text: str
    is_addition: bool
    """Whether it could make a solution shorter. If not, the graph only lacks something."""


def differences_from_rules(G: Graph, states: Iterable[State]) -> Iterator[Difference]:
    """Yield how the goals and the moves of these states differ from those of the rules."""
    puzzle = puzzle_of(G)
    if not is_puzzle(puzzle):
        return
    if strangers := strange_nodes(G):
        for node in strangers:
            yield Difference(node, f"{short_label(node)} is none of the puzzle's states", True)
        return
    if (
        len(G) > _FEW_STATES
        and not {"key", "weight"} & G.graph.keys()
        and is_as_compiled(G, puzzle)
    ):
        return
    key, moves = G.graph.get("key"), weighted_moves_of(puzzle)
    goals, frontier, is_weighted = set(goals_of(G)), set(frontier_of(G)), weight_of(G) == "cost"
    edge_costs, successors = EdgeCosts(G, weight_of(G)), dict(G.adjacency())
    for state in states:
        if bool(puzzle.is_goal(state)) != (is_goal := state in goals):
            text = f"by the rules, {with_field_names(state)} is {'no' if is_goal else 'a'} goal"
            yield Difference(state, text, is_goal)
        legal = sorted(moves(state), key=itemgetter(2)) if is_weighted else list(moves(state))
        allowed = {key(move[1]) if key else move[1]: move for move in reversed(legal)}
        drawn = successors[state]
        if not is_weighted and allowed.keys() == drawn.keys():
            continue
        for after, edge in drawn.items():
            move = allowed.pop(key(after) if key else after, None)
            if move is None:
                text = f"no move leads from {with_field_names(state)} to {with_field_names(after)}"
                yield Difference(state, text, True)
            elif is_weighted and edge_costs.of_edge(state, after, edge) != move[2]:
                text = (
                    f"by the rules, {brief(move[0])} from {with_field_names(state)} costs {move[2]}"
                )
                yield Difference(state, text, True)
        for name, *_ in () if state in frontier else reversed(allowed.values()):
            text = f"the rules allow {brief(name)} from {with_field_names(state)}"
            yield Difference(state, text, False)


def first_addition(G: Graph) -> str | None:
    """Describe the first edit that could make a solution shorter than the rules allow."""
    return next((found.text for found in differences_from_rules(G, G) if found.is_addition), None)


def strange_nodes(G: Graph) -> list[State]:
    """List added nodes, such as "END", that the puzzle can neither play nor draw: one a type."""
    puzzle = puzzle_of(G)
    if not is_puzzle(puzzle):
        return []
    nodes = one_of_each_shape([start_of(G), *G])
    others = [node for node in nodes if type(node) is not type(puzzle.start)]
    return [node for node in others if not _is_playable(puzzle, node)]


def _is_playable(puzzle: Puzzle, node: State) -> bool:
    try:
        list(moves_of(puzzle)(node))
        if look_of(puzzle) is not None:
            pieces_of(puzzle, node)
    except Exception:  # the rules were not written for such a node
        return False
    return is_located(puzzle, node) == is_located(puzzle, puzzle.start)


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
    if starts := [*kept, *merged]:
        try:
            # Every state passes for a goal until the graph's own goals are put in.
            H = state_graph(
                define(starts[0], moves, lambda _: True), starts=starts, max_states=most
            )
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
