"""The rectangle of a board over which rules are spread, grown as far as the piece needs."""

from typing import NamedTuple

import numpy as np

from graphs.compile.obstacles import TOO_LARGE, CannotSpread
from graphs.model.aliases import Cell
from graphs.model.graph import Array

REACH = 8
"""How far from the piece rules may look and still be spread."""

_FIRST_RADIUS = 3 * REACH
_SMALL_BOARD = 2_700
"""The cells of a board that is taken whole from the first."""
_DOUBLING = 32
_PARTS = range(4, 49)
"""The growths to choose from, in 32nds of a doubling."""
_OVERSHOOT = 1.05
"""How far past the limit on states a window aims, so that the next one settles it."""
_SLIVER = 1.5
"""A window takes the rest of a side if that is within this many steps, to save a whole table."""


class Window(NamedTuple):
    top: int
    bottom: int
    left: int
    right: int
    board: tuple[int, int]

    @classmethod
    def around(cls, start: Cell, board: tuple[int, int]) -> "Window":
        (row, col), (rows, cols) = start, board
        if rows * cols <= _SMALL_BOARD:
            return cls(0, rows, 0, cols, board)
        return cls(row, row + 1, col, col + 1, board)._extended([_FIRST_RADIUS] * 4)

    @property
    def shape(self) -> tuple[int, int]:
        return self.bottom - self.top, self.right - self.left

    @property
    def cells(self) -> int:
        return (self.bottom - self.top) * (self.right - self.left)

    @property
    def is_whole(self) -> bool:
        return self.shape == self.board

    def rims(self) -> list[tuple[slice, slice]]:
        """The strip along each side that cuts the board. Rules there would see past the cut."""
        cuts = self.top > 0, self.bottom < self.board[0], self.left > 0, self.right < self.board[1]
        strips = np.s_[:REACH, :], np.s_[-REACH:, :], np.s_[:, :REACH], np.s_[:, -REACH:]
        return [strip if cut else np.s_[:0, :0] for strip, cut in zip(strips, cuts)]

    def leaks(self, cells: Array) -> tuple[list[bool], int]:
        """For each side, whether any of these cells is on its rim; and how many come before one."""
        sides = np.zeros(self.shape, np.uint8)
        for side, rim in enumerate(self.rims()):
            sides[rim] |= 1 << side
        touched = sides.ravel().take(cells)
        union = int(np.bitwise_or.reduce(touched))
        inside = int((touched > 0).argmax()) if union else len(cells)
        return [bool(union >> side & 1) for side in range(4)], inside

    def grown(self, leaks: list[bool], max_cells: int, share_of_limit: float) -> "Window":
        """Twice as long toward the sides that leak.

        Near the limit on states it grows by just what a refusal needs, be that less or a bit more.
        """
        height, width = self.shape
        down, across = height // max(1, sum(leaks[:2])), width // max(1, sum(leaks[2:]))
        doubling = [step if leak else 0 for leak, step in zip(leaks, (down, down, across, across))]
        enough_to_refuse, usual = _OVERSHOOT * self.cells / share_of_limit, None
        for part in _PARTS:
            window = self._extended([step * part // _DOUBLING for step in doubling])
            if not self.cells < window.cells <= max_cells:
                continue
            if window.cells >= enough_to_refuse:
                return window
            if part <= _DOUBLING or usual is None:
                usual = window
        if usual is None:
            raise CannotSpread(TOO_LARGE)
        return usual

    def _extended(self, steps: list[int]) -> "Window":
        room = self.top, self.board[0] - self.bottom, self.left, self.board[1] - self.right
        up, down, left, right = (r if r <= _SLIVER * step else step for r, step in zip(room, steps))
        return Window(
            self.top - up, self.bottom + down, self.left - left, self.right + right, self.board
        )
