"""The valid boards of a puzzle, as data."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import product
from typing import Any

from graphs.common.aliases import Cell


@dataclass(frozen=True)
class BoardSpace:
    """The valid boards of a puzzle on a grid. One that its constructor rejects is left out.

    Attributes
    ----------
    fill
        Tiles of which a board may hold any number, the plainest first.
    once
        Tiles that stand on every board exactly once, or as often as they stand here.
    max_size
        The most rows and columns that a solver must expect.
    settings
        The valid values of the constructor's other arguments, by name.
    min_size
        The fewest rows and columns.
    fixed
        Tiles that always stand on certain cells. Negative numbers count from the far side.
    border
        The tile that lines the edge of every board, if one does.

    Examples
    --------
    >>> class Maze(graphs.BoardPuzzle):
    ...     space = graphs.BoardSpace(fill=".#", once="ST", max_size=(25, 25))
    ...     def step(self, state, move, tile):
    ...         ahead = graphs.COMPASS[move]
    ...         return None if tile(*ahead) == "#" else self.State(*ahead)
    >>> Maze.random(4, 6, seed=1, solvable=True).shape
    (4, 6)
    """

    fill: str
    once: str = ""
    max_size: tuple[int, int] = (20, 20)
    settings: Mapping[str, Sequence[Any]] = field(default_factory=dict)
    min_size: tuple[int, int] = field(default=(1, 1), kw_only=True)
    fixed: Mapping[Cell, str] = field(default_factory=dict, kw_only=True)
    border: str = field(default="", kw_only=True)


def pinned_tiles(space: BoardSpace, rows: int, cols: int) -> dict[Cell, str]:
    """Return the cells of a board of this size that the space leaves no choice for."""
    pinned = {}
    if space.border:
        edge = [*product(range(rows), (0, cols - 1)), *product((0, rows - 1), range(cols))]
        pinned = dict.fromkeys(edge, space.border)
    return pinned | {(row % rows, col % cols): tile for (row, col), tile in space.fixed.items()}


def allows_size(space: BoardSpace, rows: int, cols: int) -> bool:
    (fewest_rows, fewest_cols), (most_rows, most_cols) = space.min_size, space.max_size
    if not (fewest_rows <= rows <= most_rows and fewest_cols <= cols <= most_cols):
        return False
    return rows * cols - len(pinned_tiles(space, rows, cols)) >= len(space.once)
