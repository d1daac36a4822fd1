"""Keeping one state of each class, where a key says which states are as good as the same."""

from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from operator import itemgetter
from typing import Any

from graphs.model.aliases import Key, State
from graphs.model.errors import TooManyStates
from graphs.model.moves import as_priced_move, priced_moves_of, raw_moves_of
from graphs.model.puzzle import Puzzle
from graphs.model.states import require_state, same_state
from graphs.model.wording import brief

_MOST_NOTED = 40_000
"""The merged states that are kept for testing the key."""
_FEWEST_TESTS, _MOST_TESTS = 24, 4_000
_EXPANSIONS_A_TEST = 8
"""A test calls ``moves`` at most twice, and so adds at most a quarter to a search's calls."""


class OnePerKey:
    """A puzzle whose moves lead to the first state that was met with each key."""

    def __init__(self, puzzle: Puzzle, key: Key) -> None:
        if not callable(key):
            raise TypeError(f"key is a function of a state, not {brief(key)}")
        self._puzzle, self._moves, self._key = puzzle, raw_moves_of(puzzle), key
        self._kept: dict[Hashable, State] = {}
        self._merged: list[State] = []
        self._expansions = 0
        self.start, self.is_goal = puzzle.start, puzzle.is_goal

    def moves(self, state: State) -> Iterator[Any]:
        if not self._expansions:
            self.kept(state)
        self._expansions += 1
        key, keep, merged = self._key, self._kept.setdefault, self._merged
        is_noting = len(merged) < _MOST_NOTED
        for move in self._moves(state):
            is_pair = type(move) is tuple and len(move) == 2
            if not is_pair:
                name, after, cost = as_priced_move(move)
                is_pair = len(move) == 2
            after = move[1]
            first = keep(key(after), after)
            if is_noting and first is not after:
                merged.append(after)
            yield (move[0], first) if is_pair else (name, first, cost)

    def kept(self, state: State) -> State:
        """Return the state that stands for this one."""
        require_state(state)
        first = self._kept.setdefault(self._key(state), state)
        if first is not state:
            self._merged.append(state)
        return first

    def verify_key(self) -> None:
        """Raise ValueError if some states that the search merged have different futures.

        Only states that it met are tested, and with little work beside its own.
        """
        for state in self._merged:
            require_state(state)
        pairs = ((self._kept[self._key(state)], state) for state in dict.fromkeys(self._merged))
        unfinished = []
        for kept, other in (pair for pair in pairs if not same_state(*pair)):
            if (is_won := bool(self.is_goal(kept))) != bool(self.is_goal(other)):
                raise _merging(kept, other, "only one of them is a goal")
            if not is_won:
                unfinished.append((kept, other))
        tests = min(max(self._expansions // _EXPANSIONS_A_TEST, _FEWEST_TESTS), _MOST_TESTS)
        for kept, other in unfinished[:: len(unfinished) // tests + 1]:
            ours, theirs = self._costs_by_key(kept), self._costs_by_key(other)
            if ours.keys() != theirs.keys():
                raise _merging(kept, other, "their moves lead to different keys")
            if ours != theirs:
                raise _merging(kept, other, "their moves have different costs")

    def _costs_by_key(self, state: State) -> dict[Hashable, float]:
        """Find the least cost of a move from a state to each other key."""
        moves = sorted(priced_moves_of(self._puzzle)(state), key=itemgetter(2), reverse=True)
        costs = {self._key(after): cost for _, after, cost in moves}
        costs.pop(self._key(state), None)
        return costs


@contextmanager
def verifying_key(rules: Puzzle) -> Iterator[None]:
    """Verify the rules' key after a search, even after a refusal, which a wrong key may cause."""
    verify = rules.verify_key if isinstance(rules, OnePerKey) else lambda: None
    try:
        yield
    except TooManyStates:
        verify()
        raise
    verify()


def _merging(kept: State, other: State, difference: str) -> ValueError:
    return ValueError(
        f"the key merges {brief(kept)} with {brief(other)}, but {difference}, so solutions "
        "would be lost or illegal. analysis.quotient takes any key, and gives a lower bound"
    )
