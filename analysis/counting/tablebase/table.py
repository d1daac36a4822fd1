"""Distances by state, held in two arrays, and their check against a puzzle's rules."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain
from math import inf

import numpy as np

from analysis.counting.tablebase.codes import Code
from graphs.common.aliases import State
from graphs.common.containers import Array
from graphs.common.wording import brief
from graphs.model.moves import same_cost, weighted_moves_of
from graphs.model.puzzle import Puzzle

_SAMPLE, _NEAREST = 1_000, 50


@dataclass(eq=False)
class DistanceTable:
    """The ``keys`` are sorted rows of bytes. Each has a ``rank``: its place among ``distances``."""

    code: Code
    keys: Array
    ranks: Array
    distances: Sequence[float]
    """Those that occur, in rising order."""
    has_costs: bool

    @classmethod
    def of(
        cls, code: Code, words: Array, ranks: Array, distances: Sequence[float], has_costs: bool
    ) -> "DistanceTable":
        keys, order = code.sorted_keys(words)
        small_ranks = ranks.astype(np.min_scalar_type(len(distances)))
        return cls(code, keys, small_ranks[order], distances, has_costs)

    @property
    def texts(self) -> Array:
        """The keys as strings of bytes, which numpy can compare."""
        return self.keys.view(f"S{self.code.width}")[:, 0]

    def state(self, place: int) -> State:
        return self.code.state(self.keys[place].tobytes())

    def distance(self, state: State) -> float | None:
        try:
            key = self.code.key(state)
        except KeyError:
            return None
        place = self.texts.searchsorted(key)
        if place == len(self.keys) or self.keys[place].tobytes() != key:
            return None
        return self.distances[int(self.ranks[place])]

    def disagreement(self, puzzle: Puzzle, *, in_full: bool = False) -> str | None:
        """Say where the rules contradict the table, at the start or in a sample of its states."""
        count = len(self.keys)
        places: Iterable[int] = range(count)
        if not in_full and count > _SAMPLE:
            nearest = np.flatnonzero(self.ranks == 0)
            places = [*nearest[:: len(nearest) // _NEAREST + 1], *range(0, count, count // _SAMPLE)]
        moves = weighted_moves_of(puzzle)
        if self.distance(puzzle.start) is None:
            return f"it lacks the start, {brief(puzzle.start)}"
        for state in chain([puzzle.start], map(self.state, places)):
            least = 0 if puzzle.is_goal(state) else inf
            for _, after, cost in moves(state):
                if (rest := self.distance(after)) is None:
                    return f"it lacks {brief(after)}, which is a move from {brief(state)}"
                least = min(least, rest if rest == inf else rest + cost)
            stored = self.distance(state)
            if stored is None or not (stored == least or same_cost(stored, least)):
                return f"it has {stored} for {brief(state)}, where the rules give {least}"
        return None
