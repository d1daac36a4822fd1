"""Comparing a graph with its puzzle's rules, to find what an edit has changed."""

from collections.abc import Iterable, Iterator
from itertools import islice
from operator import itemgetter
from typing import Any, NamedTuple, cast

from graphs.common.aliases import State
from graphs.common.containers import Graph
from graphs.common.wording import brief
from graphs.compile.fast import is_as_compiled
from graphs.compile.snapshot import matches_snapshot
from graphs.digraph.attributes import frontier_of, goals_of, puzzle_of, start_of, weight_of
from graphs.model.edge_costs import EdgeCosts
from graphs.model.moves import moves_of, weighted_moves_of
from graphs.model.places import is_located, look_of, pieces_of
from graphs.model.puzzle import Puzzle, is_puzzle
from graphs.model.states import one_of_each_shape, short_label, with_field_names

_FEW_STATES, _SAMPLE = 500, 100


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
    if len(G) <= _FEW_STATES or not _is_plainly_unedited(G, puzzle):
        yield from _differences(G, puzzle, states)


def _is_plainly_unedited(G: Graph, puzzle: Puzzle) -> bool:
    """Say whether a graph is seen to follow its rules, without asking them about every state."""
    if matches_snapshot(G):
        # The rules may have been changed instead, which a sample is likely to show.
        return not any(_differences(G, puzzle, islice(G, 0, None, len(G) // _SAMPLE)))
    return not {"key", "weight"} & G.graph.keys() and is_as_compiled(G, puzzle)


def _differences(G: Graph, puzzle: Puzzle, states: Iterable[State]) -> Iterator[Difference]:
    key, moves = G.graph.get("key"), weighted_moves_of(puzzle)
    goals, frontier, is_weighted = set(goals_of(G)), set(frontier_of(G)), weight_of(G) == "cost"
    edge_costs, successors = EdgeCosts(G, weight_of(G)), cast(Any, G)._succ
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
        if state in frontier:
            continue
        for name, *_ in reversed(allowed.values()):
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
