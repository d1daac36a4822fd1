"""Keeping one state of each class, where a key says which states are as good as the same."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import TypeAlias

from graphs.compile.table import Play
from graphs.model.aliases import State
from graphs.model.puzzle import Puzzle, moves_of
from graphs.model.states import require_state
from graphs.model.wording import brief

Key: TypeAlias = Callable[[State], Hashable]

MAX_VETTED = 40_000
"""The merged states on which a key is tested. Past that it is trusted, or it would save nothing."""


class OnePerKey:
    """A puzzle whose moves lead to the first state that was met with each key."""

    def __init__(self, puzzle: Puzzle, key: Key) -> None:
        if not callable(key):
            raise TypeError(f"key is a function of a state, not {brief(key)}")
        self._moves, self._key, self.is_goal = moves_of(puzzle), key, puzzle.is_goal
        self._kept: dict[Hashable, State] = {}
        self._vetted: dict[State, None] = {}
        self.start = puzzle.start

    def moves(self, state: State) -> Iterator[tuple[str, State]]:
        self.kept(state)
        for name, after in self._moves(state):
            yield name, self.kept(after)

    def kept(self, state: State) -> State:
        require_state(state)
        kept = self._kept.setdefault(self._key(state), state)
        if kept != state and len(self._vetted) < MAX_VETTED // 2:
            self._vet(state, kept)
        return kept

    def verify_key(self) -> None:
        """Play on from the states that were not kept, as two may differ only many moves later."""
        pending = list(self._vetted)
        while pending and len(self._vetted) < MAX_VETTED:
            for _, after in self._moves(pending.pop()):
                kept = self._kept.get(self._key(after), after)
                if kept != after and after not in self._vetted:
                    self._vet(after, kept)
                    pending.append(after)

    def _vet(self, state: State, kept: State) -> None:
        if state not in self._vetted:
            self._require_same_future(kept, state)
            self._vetted[state] = None

    def _require_same_future(self, kept: State, other: State) -> None:
        if bool(self.is_goal(kept)) != bool(self.is_goal(other)):
            difference = "only one of them is a goal"
        elif self._keys_after(kept) != self._keys_after(other):
            difference = "their moves lead to different keys"
        else:
            return
        raise ValueError(
            f"the key merges {brief(kept)} with {brief(other)}, but {difference}, so solutions "
            "would be lost or illegal. analysis.quotient takes any key, and gives a lower bound"
        )

    def _keys_after(self, state: State) -> set[Hashable]:
        return {self._key(after) for _, after in self._moves(state)} - {self._key(state)}


def lift_path(puzzle: Puzzle, key: Key, path: Sequence[State]) -> Play:
    """Return the legal play that passes the same keys as a path of kept states."""
    moves, play = moves_of(puzzle), Play([], [path[0]])
    for kept in path[1:]:
        wanted, state = key(kept), play.states[-1]
        step = next((step for step in moves(state) if key(step[1]) == wanted), None)
        if step is None:
            raise ValueError(
                f"no move leads from {brief(state)} to a state with the key {brief(wanted)}: "
                "the key merges states that differ, or the graph has been edited"
            )
        play.moves.append(step[0])
        play.states.append(step[1])
    return play
