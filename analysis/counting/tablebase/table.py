"""Distances by state, held in two arrays."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from analysis.counting.tablebase.codes import Code
from graphs.common.aliases import State
from graphs.common.containers import Array


@dataclass(eq=False)
class DistanceTable:
    """The ``keys`` are sorted rows of bytes. Each has a ``rank``: its place among ``distances``."""

    code: Code
    keys: Array
    ranks: Array
    distances: Sequence[float]
    """Those that occur, in rising order."""
    has_costs: bool
    is_vectorized: bool = False
    """Whether the rules were given numpy columns to build it."""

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
