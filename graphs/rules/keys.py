"""Keeping one state of each class, where a key says which states are as good as the same."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import Any

from graphs.common.aliases import Key, State
from graphs.common.wording import brief
from graphs.model.moves import as_weighted_move
from graphs.model.puzzle import require_state

_MOST_NOTED = 40_000


class Representatives:
    """The first state that was met with each key, and moves that lead only to those."""

    def __init__(self, real_moves: Callable[[State], Iterable[Any]], key: Key) -> None:
        if not callable(key):
            raise TypeError(f"key is a function of a state, not {brief(key)}")
        self.real_moves, self.key = real_moves, key
        self.by_key: dict[Hashable, State] = {}
        self.merged: list[State] = []
        """The first of the states for which another was kept, so that the key can be tested."""
        self.expansions = 0

    @property
    def has_all_merged(self) -> bool:
        return len(self.merged) < _MOST_NOTED

    def kept(self, state: State) -> State:
        """Return the state that stands for this one."""
        require_state(state)
        first = self.by_key.setdefault(self.key(state), state)
        if first is not state:
            self.merged.append(state)
        return first

    def moves(self, state: State) -> Iterator[Any]:
        self.expansions += 1
        key, keep, merged = self.key, self.by_key.setdefault, self.merged
        is_noting = len(merged) < _MOST_NOTED
        for move in self.real_moves(state):
            is_pair = type(move) is tuple and len(move) == 2
            if not is_pair:
                name, after, cost = as_weighted_move(move)
                is_pair = len(move) == 2
            after = move[1]
            first = keep(key(after), after)
            if is_noting and first is not after:
                merged.append(after)
            yield (move[0], first) if is_pair else (name, first, cost)

    def forget_all_but(self, states: Iterable[State]) -> None:
        self.by_key = {self.key(state): state for state in states}
