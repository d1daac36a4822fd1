"""Sliding tiles: the 8-puzzle and its kin, on any rectangle."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from graphs.bases.text import TextPuzzle
from graphs.formats.tiles import TilesFormat, TypedTiles, in_order, tile_rows
from graphs.model.errors import ParseError
from graphs.model.look import COMPASS, FLOOR, Look, Piece

_DIRECTIONS = dict(zip(("up", "right", "down", "left"), COMPASS.values()))


class Arrangement(NamedTuple):
    tiles: tuple[int, ...]


@dataclass(frozen=True, init=False)
class SlidingTiles(TextPuzzle):
    """Numbered tiles and a blank. A move is named for the way that the blank goes.

    Parameters
    ----------
    rows
        Rows of numbers, as text or as lists. 0 is the blank.
    goal
        The arrangement to reach. By default, the tiles in order with the blank last.

    Examples
    --------
    >>> graphs.solve(SlidingTiles([[1, 2, 3], [0, 4, 5]])).moves
    ['right', 'right']
    """

    rows: tuple[tuple[int, ...], ...]
    goal: tuple[tuple[int, ...], ...]

    format = TilesFormat()
    example = "4 3 5\n2 0 1\n\n2 1\n3 0\n"

    def __init__(self, rows: TypedTiles, goal: TypedTiles | None = None) -> None:
        board = tile_rows(rows, first_line=1)
        target = in_order(board) if goal is None else tile_rows(goal, len(board) + 1)
        if (len(target), len(target[0])) != (len(board), len(board[0])):
            raise ParseError("the goal has another shape than the board", line=len(board) + 1)
        vars(self).update(rows=board, goal=target)

    def __str__(self) -> str:
        return self.format.show(self)

    @cached_property
    def start(self) -> Arrangement:
        return Arrangement(sum(self.rows, ()))

    def moves(self, state: Arrangement) -> Iterator[tuple[str, Arrangement]]:
        (tiles,) = state
        blank = tiles.index(0)
        for move, place in self._neighbors[blank]:
            after = [*tiles]
            after[blank], after[place] = after[place], 0
            yield move, Arrangement(tuple(after))

    def is_goal(self, state: Arrangement) -> bool:
        return state == self._solved_state

    @property
    def look(self) -> Look:
        return Look(["." * len(row) for row in self.rows], {".": FLOOR})

    def pieces(self, state: Arrangement) -> Iterator[Piece]:
        # The blank comes first, and so stands for the state on a map.
        for tile, place in sorted((tile, place) for place, tile in enumerate(state.tiles)):
            is_home = self._solved_state.tiles[place] == tile
            color, name = ("#0072b2", "tile in place") if is_home else ("#f3cf8b", "tile astray")
            color, name = (color, name) if tile else ("#eeeeee", "blank")
            yield Piece(divmod(place, len(self.rows[0])), "box", color, str(tile or ""), name=name)

    @cached_property
    def _solved_state(self) -> Arrangement:
        return Arrangement(sum(self.goal, ()))

    @cached_property
    def _neighbors(self) -> list[list[tuple[str, int]]]:
        height, width = len(self.rows), len(self.rows[0])
        return [
            [
                (move, (row + down) * width + col + right)
                for move, (down, right) in _DIRECTIONS.items()
                if 0 <= row + down < height and 0 <= col + right < width
            ]
            for row in range(height)
            for col in range(width)
        ]
