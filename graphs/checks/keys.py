"""Keys that merge states whose futures differ."""

from collections.abc import Hashable, Iterable
from operator import itemgetter
from typing import Any

from graphs.checks.witness import Witness
from graphs.common.aliases import State
from graphs.common.wording import brief
from graphs.model.moves import same_cost, weighted_moves_of
from graphs.model.puzzle import as_state, require_state
from graphs.model.states import same_state
from graphs.rules.keys import Representatives
from graphs.rules.record import Rules, without_key
from graphs.solution import Solution

_FEWEST_TESTS, _MOST_TESTS = 500, 4_000
_EXPANSIONS_A_TEST = 8
"""A test calls ``moves`` at most twice, and so adds a quarter to a long search's calls."""


def known_false_merge(rules: Rules) -> Witness | None:
    """Test a key that the library found, which is a table and knows each pair that it merges."""
    key: Any = rules.representatives.key if rules.representatives else None
    if not hasattr(key, "merged_pairs"):
        return None
    return _merged_goal(rules, key.merged_pairs())


def false_merge(rules: Rules, *, every_pair: bool = False) -> Witness | None:
    """Find a merged state with another future than the one that was kept for it, one move deep.

    This takes a sample, unless it is ``every_pair``, as before "no solution" is believed.
    """
    representatives = rules.representatives
    if representatives is None:
        return None
    pairs = _merged_pairs(rules, representatives, every_pair)
    if witness := _merged_goal(rules, pairs):
        return witness
    pairs = [(kept, other) for kept, other in pairs if not rules.is_goal(kept)]
    if not every_pair:
        affordable = representatives.expansions // _EXPANSIONS_A_TEST
        pairs = pairs[:: len(pairs) // min(max(affordable, _FEWEST_TESTS), _MOST_TESTS) + 1]
    moves, key = weighted_moves_of(without_key(rules)), representatives.key

    def costs_by_key(state: State) -> dict[Hashable, float]:
        dearest_first = sorted(moves(state), key=itemgetter(2), reverse=True)
        least = {key(after): cost for _, after, cost in dearest_first}
        least.pop(key(state), None)
        return least

    for kept, other in pairs:
        ours, theirs = costs_by_key(kept), costs_by_key(other)
        if ours.keys() != theirs.keys():
            return _merging(kept, other, "their moves lead to different keys")
        if ours != theirs:
            return _merging(kept, other, "their moves have different costs")
    return None


def _merged_pairs(
    rules: Rules, representatives: Representatives, every_pair: bool
) -> list[tuple[State, State]]:
    """Pair each merged state, and each goal that was given, with the state that was kept for it."""
    for state in representatives.merged:
        require_state(state)
    goals = rules.goal.states if rules.goal else None
    merged = dict.fromkeys([as_state(rules, goal) for goal in goals or ()] + representatives.merged)
    if every_pair and not representatives.has_all_merged:  # the others are found again
        for kept in representatives.by_key.values():
            merged |= dict.fromkeys(move[1] for move in representatives.real_moves(kept))
    by_key, key = representatives.by_key, representatives.key
    pairs = ((by_key.get(key(other), other), other) for other in merged)
    return [(kept, other) for kept, other in pairs if not same_state(kept, other)]


def _merged_goal(rules: Rules, pairs: Iterable[tuple[State, State]]) -> Witness | None:
    for kept, other in pairs:
        if bool(rules.is_goal(kept)) != bool(rules.is_goal(other)):
            return _merging(kept, other, "only one of them is a goal")
    return None


def _merging(kept: State, other: State, difference: str) -> Witness:
    return Witness(
        f"the key merges {brief(kept)} with {brief(other)}, but {difference}, so solutions "
        "would be lost or illegal. analysis.quotient takes any key, and gives a lower bound"
    )


def false_ending(rules: Rules, found: Solution, real: Solution) -> Witness | None:
    """Compare a solution among kept states with the same played for real, which must also win."""
    if rules.is_goal(real.states[-1]) and same_cost(real.cost, found.cost):
        return None
    return Witness(
        f"the key merges {brief(real.states[-1])} with {brief(found.states[-1])}, or states "
        "before them, that differ in their costs or in whether they win"
    )
