"""Comparing what a user vouches for with a plain search, as far as that is cheap.

A key, a heuristic, ``reversible``, ``goal_states`` and ``is_hopeless`` are such claims.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import count
from typing import Any, NamedTuple

import networkx as nx

from graphs.checks.witness import Witness, refuse
from graphs.common.aliases import Parents, State
from graphs.common.containers import Graph
from graphs.common.traversal import WeightedSuccessors, cheapest_first, path_to
from graphs.common.wording import brief
from graphs.model.moves import moves_of, same_cost, weighted_moves_of
from graphs.model.protocols import is_hopeless
from graphs.model.puzzle import Puzzle
from graphs.model.states import label, same_state
from graphs.rules.record import Rules, as_rules, kept_for, with_key, without_key
from graphs.solution import Solution, play_along, size_in_words

MOST_STATES, _MOST_MOVES = 3_000, 30_000
_MOST_TOLD = 40

HOPELESS_HEURISTIC = "the heuristic is wrongly infinite"
NO_COSTS_BOTH_WAYS = 'a bidirectional search counts moves, and these have costs: use method="astar"'
_FALSE_KEY = "the key merges states that differ"
_FALSE_ENDS = "the puzzle is wrongly declared reversible, or lists too few goals"


class Claims(NamedTuple):
    """What a search took on the user's word, besides any key."""

    heuristic: bool = False
    both_ends: bool = False
    """That the moves are reversible, and that all goals are listed."""
    is_exhaustive: bool = True
    """Whether it would have expanded every state before it gave up."""


class PlainSearch(NamedTuple):
    """What a search that relies on no claim has found."""

    better_path: list[State] | None
    is_conclusive: bool
    """False if it gave up first."""


class _GaveUp(Exception):
    pass


def plain_search(
    starts: Sequence[State],
    moves: WeightedSuccessors,
    is_goal: Callable[[State], bool],
    to_beat: Solution | None = None,
) -> PlainSearch:
    """Look for a goal, at less than a solution's cost. No limit of the caller's is charged."""
    parents: Parents = {}
    tried = count()

    def few_moves(state: State) -> Iterator[Any]:
        for move in moves(state):
            if next(tried) > _MOST_MOVES or len(parents) > MOST_STATES:
                raise _GaveUp
            yield move

    try:
        for state, g in cheapest_first(starts, few_moves, parents):
            if to_beat is not None and (g >= to_beat.cost or same_cost(g, to_beat.cost)):
                break
            if is_goal(state):
                return PlainSearch(path_to(state, parents), True)
    except Exception:  # the rules, too, need not cope with states that a claim rules out
        return PlainSearch(None, False)
    return PlainSearch(None, True)


def search_by_rules(
    rules: Rules, starts: Sequence[State], to_beat: Solution | None = None
) -> PlainSearch:
    return plain_search(kept_for(rules, starts), weighted_moves_of(rules), rules.is_goal, to_beat)


def refutation(claim: str, lost: Solution) -> Witness:
    """Word the fault of a claim by which a search would have missed this solution."""
    moves = ", ".join(map(label, lost.moves[:_MOST_TOLD]))
    if lost.length > _MOST_TOLD:
        moves += ", ..."
    return Witness(f"{claim}, for it loses a solution of {size_in_words(lost)}: {moves}")


def false_claim(
    rules: Rules, claims: Claims, found: Solution | None, better_path: list[State]
) -> Witness | None:
    """Name the claim that lost a better path.

    A heuristic that only overestimates is no fault: its solution says that it is not the best.
    """
    real = without_key(rules)
    better = play_along(real, better_path)
    if rules.representatives is not None:
        keyed = with_key(real, rules.representatives.key)
        if claims.is_exhaustive or not search_by_rules(keyed, [keyed.start], found).better_path:
            return refutation(_FALSE_KEY, better)
    if claims.both_ends and better.cost != better.length:
        return Witness(NO_COSTS_BOTH_WAYS)
    if claims.both_ends:
        return refutation(_FALSE_ENDS, better)
    return refutation(HOPELESS_HEURISTIC, better) if found is None else None


def solution_lost_by_key(rules: Rules, G: Graph, starts: Sequence[State]) -> Witness | None:
    """Find a solution that a short plain search has, and a keyed graph lacks."""
    real = without_key(rules)
    path = search_by_rules(real, starts).better_path
    if path is None:
        return None
    lost = play_along(real, path)
    within = float(lost.cost) * (1 + 1e-9)  # as floats round
    distances = nx.multi_source_dijkstra_path_length(G, set(starts) & set(G), within, "cost")
    if distances.keys().isdisjoint([*G.graph["goals"], *G.graph.get("frontier", ())]):
        return refutation(_FALSE_KEY, lost)
    return None


def is_surely_hopeless(puzzle: Puzzle) -> bool:
    """Say whether a puzzle's ``is_hopeless`` is true of its start, and refuse it if it is wrong."""
    if not is_hopeless(puzzle, puzzle.start):
        return False
    rules = as_rules(puzzle)
    if "is_hopeless" in rules.tested_claims:
        return True
    if path := search_by_rules(rules, [rules.start]).better_path:
        refuse(refutation("is_hopeless is wrong about the start", play_along(rules, path)))
    return True


def one_way_move(puzzle: Puzzle, states: Iterable[State]) -> Witness | None:
    """Find a move from one of these states that no move undoes, against ``reversible``."""
    moves = moves_of(puzzle)
    for state in states:
        for name, after in moves(state):
            if not any(same_state(back, state) for _, back in moves(after)):
                return Witness(
                    f"the puzzle is declared reversible, but no move undoes {brief(name)} from "
                    f"{brief(state)}"
                )
    return None
