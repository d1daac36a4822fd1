"""Keeping one state of each class, where a key says which states are as good as the same."""

from collections.abc import Hashable, Iterable, Iterator
from operator import itemgetter
from typing import Any

from graphs.model.aliases import Key, State
from graphs.model.moves import as_weighted_move, raw_moves_of, weighted_moves_of
from graphs.model.puzzle import Puzzle, as_state, require_state
from graphs.model.states import same_state
from graphs.model.wording import brief

_MOST_NOTED = 40_000
"""The merged states that are kept for testing the key."""
_FEWEST_TESTS, _MOST_TESTS = 500, 4_000
_EXPANSIONS_A_TEST = 8
"""A test calls ``moves`` at most twice, and so adds a quarter to a long search's calls."""


class OnePerKey:
    """A puzzle whose moves lead to the first state that was met with each key.

    ``goals`` are any goals that are known, which must not be merged with other states.
    """

    def __init__(self, puzzle: Puzzle, key: Key, goals: Iterable[State] = ()) -> None:
        if not callable(key):
            raise TypeError(f"key is a function of a state, not {brief(key)}")
        self.puzzle, self._moves, self.key = puzzle, raw_moves_of(puzzle), key
        self._kept: dict[Hashable, State] = {}
        self._merged: list[State] = []
        self._expansions = 0
        self.start, self.is_goal = puzzle.start, puzzle.is_goal
        self._goals = [as_state(puzzle, goal) for goal in goals]
        # A key that the library found is a table, which knows every pair that it merges.
        for kept, other in getattr(key, "merged_pairs", tuple)():
            if bool(self.is_goal(kept)) != bool(self.is_goal(other)):
                raise _merging(kept, other, "only one of them is a goal")

    def moves(self, state: State) -> Iterator[Any]:
        if not self._expansions:
            self.kept(state)
        self._expansions += 1
        key, keep, merged = self.key, self._kept.setdefault, self._merged
        is_noting = len(merged) < _MOST_NOTED
        for move in self._moves(state):
            is_pair = type(move) is tuple and len(move) == 2
            if not is_pair:
                name, after, cost = as_weighted_move(move)
                is_pair = len(move) == 2
            after = move[1]
            first = keep(key(after), after)
            if is_noting and first is not after:
                merged.append(after)
            yield (move[0], first) if is_pair else (name, first, cost)

    def kept(self, state: State) -> State:
        """Return the state that stands for this one."""
        require_state(state)
        first = self._kept.setdefault(self.key(state), state)
        if first is not state:
            self._merged.append(state)
        return first

    def verify(self, *, every_pair: bool = False) -> None:
        """Raise ValueError if merged states have other futures than those kept, one move deep.

        This takes a sample, unless it is ``every_pair``, as before "no solution" is believed.
        """
        for state in self._merged:
            require_state(state)
        merged = dict.fromkeys(self._goals + self._merged)
        if every_pair and len(self._merged) >= _MOST_NOTED:  # the others are found again
            moves = (move for kept in self._kept.values() for move in self._moves(kept))
            merged |= dict.fromkeys(move[1] for move in moves)
        pairs = list(self._unfinished_pairs(merged))
        tests = min(max(self._expansions // _EXPANSIONS_A_TEST, _FEWEST_TESTS), _MOST_TESTS)
        self._compare(pairs if every_pair else pairs[:: len(pairs) // tests + 1])

    def _unfinished_pairs(self, merged: Iterable[State]) -> Iterator[tuple[State, State]]:
        """Yield each state with the one that was kept for it, unless both are goals."""
        for other in merged:
            kept = self._kept.get(self.key(other), other)
            if same_state(kept, other):
                continue
            if (is_won := bool(self.is_goal(kept))) != bool(self.is_goal(other)):
                raise _merging(kept, other, "only one of them is a goal")
            if not is_won:
                yield kept, other

    def _compare(self, pairs: Iterable[tuple[State, State]]) -> None:
        for kept, other in pairs:
            ours, theirs = self._costs_by_key(kept), self._costs_by_key(other)
            if ours.keys() != theirs.keys():
                raise _merging(kept, other, "their moves lead to different keys")
            if ours != theirs:
                raise _merging(kept, other, "their moves have different costs")

    def _costs_by_key(self, state: State) -> dict[Hashable, float]:
        """Find the least cost of a move from a state to each other key."""
        moves = sorted(weighted_moves_of(self.puzzle)(state), key=itemgetter(2), reverse=True)
        costs = {self.key(after): cost for _, after, cost in moves}
        costs.pop(self.key(state), None)
        return costs


def _merging(kept: State, other: State, difference: str) -> ValueError:
    return ValueError(
        f"the key merges {brief(kept)} with {brief(other)}, but {difference}, so solutions "
        "would be lost or illegal. analysis.quotient takes any key, and gives a lower bound"
    )
