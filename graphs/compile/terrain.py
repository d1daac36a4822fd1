"""A window's tiles as numbers."""

from collections.abc import Callable, Hashable

import numpy as np

from graphs.compile.window import REACH, Window
from graphs.model.board_rules import BoardRules, landmarks_of
from graphs.model.graph import Array

OUTSIDE = 0
"""The kind of tile that lies beyond the board."""


class Terrain:
    """A window's tiles as a flat array of kinds, with a margin of ``REACH`` around it."""

    def __init__(
        self, puzzle: BoardRules, window: Window, kind_of: Callable[[Hashable], int]
    ) -> None:
        self.puzzle, self.shape = puzzle, window.shape
        top, bottom, left, right, _ = window
        self.stride = right - left + 2 * REACH
        self.grid = np.zeros((bottom - top + 2 * REACH, self.stride), np.uint8)
        text = "".join(row[left:right] for row in puzzle.rows[top:bottom])
        kinds = text.translate(_CharKinds(kind_of)).encode("latin-1")
        inner = self.shifted(0, 0)
        inner[:] = np.frombuffer(kinds, np.uint8).reshape(self.shape)
        for (row, col), landmark in landmarks_of(puzzle).items():
            if top <= row < bottom and left <= col < right:
                inner[row - top, col - left] = kind_of(landmark)
        self.kinds = self.grid.ravel()

    def shifted(self, down: int, right: int) -> Array:
        """For every cell, the kind of the tile at this offset."""
        rows, cols = self.shape
        return self.grid[REACH + down : REACH + down + rows, REACH + right : REACH + right + cols]

    def place(self, row: Array, col: Array) -> Array:
        return np.asarray((row + REACH) * self.stride + col + REACH)


class _CharKinds(dict[int, int]):
    def __init__(self, kind_of: Callable[[Hashable], int]) -> None:
        self._kind_of = kind_of

    def __missing__(self, code: int) -> int:
        return self._kind_of(chr(code))
