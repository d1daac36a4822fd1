"""Board puzzles: one piece with a small memory, whose rules see only the tiles nearby."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

from graphs.bases.grid import GridPuzzle
from graphs.model.aliases import Cell
from graphs.model.board_rules import BoardRules
from graphs.model.look import Piece


class BoardPuzzle(GridPuzzle, BoardRules):
    """The base class for a piece on a board of tiles.

    Write ``step`` and ``wins``. Both see the piece at ``(0, 0)``, so they cannot depend on where
    it is, and the compiler can spread each answer over every cell with the same surroundings.

    Parameters
    ----------
    rows
        The board, as one string or a list of them.

    Examples
    --------
    >>> class Maze(graphs.BoardPuzzle):
    ...     def step(self, state, move, tile):
    ...         down, right = graphs.COMPASS[move]
    ...         if tile(down, right) != "#":
    ...             return self.State(down, right)
    >>> graphs.solve(Maze(["S#T", "..."])).moves
    ['south', 'east', 'east', 'north']
    """

    markers = "S"
    """Tiles that stand on every board exactly once; the piece starts on the first."""
    goal_tiles = "T"

    def pieces(self, state: Any) -> Iterator[Piece]:
        """Describe a state for pictures.

        Parameters
        ----------
        state
            The state to draw.

        Yields
        ------
        Piece
            By default, a circle on the state's cell.
        """
        yield Piece(state[:2])

    @cached_property
    def start(self) -> Any:
        """The first state."""
        if not self.markers:
            raise TypeError(f"{type(self).__name__} has no markers, so it needs a start of its own")
        return self.State(*self.find(self.markers[0])[0])

    @property
    def goal_cells(self) -> list[Cell]:
        """The cells that pictures mark: those where the rules see one of ``goal_tiles``."""
        marked = [cell for cell, tile in self.landmarks().items() if tile in tuple(self.goal_tiles)]
        return sorted({*self.find(self.goal_tiles), *marked})
