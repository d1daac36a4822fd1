"""The rectangle of a board over which rules are spread, grown as far as the piece needs."""

from typing import NamedTuple

import numpy as np

from graphs._compile.table import Array
from graphs._look import Cell

REACH = 8
"""How far from the piece rules may look and still be spread."""

_FIRST_RADIUS = 3 * REACH
_SMALL_BOARD = 2_700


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

    def leaks(self, cells: Array) -> list[bool]:
        """For each side, whether any of these cells is on its rim."""
        visited = np.zeros(self.cells, bool)
        visited[cells] = True
        return [bool(visited.reshape(self.shape)[rim].any()) for rim in self.rims()]

    def grown(self, leaks: list[bool], max_cells: int) -> "Window | None":
        """Up to twice as long toward the sides that leak, or None if there is no room."""
        height, width = self.shape
        down, across = height // max(1, sum(leaks[:2])), width // max(1, sum(leaks[2:]))
        for part in (1, 2, 4, 8):
            steps = [leak * (n // part) for leak, n in zip(leaks, (down, down, across, across))]
            window = self._extended(steps)
            if self.cells < window.cells <= max_cells:
                return window
        return None

    def _extended(self, steps: list[int]) -> "Window":
        room = self.top, self.board[0] - self.bottom, self.left, self.board[1] - self.right
        # A sliver left at the edge would cost one more whole table.
        up, down, left, right = (r if r <= 1.5 * step else step for r, step in zip(room, steps))
        return Window(
            self.top - up, self.bottom + down, self.left - left, self.right + right, self.board
        )
