"""Board puzzles: one piece with a small memory, whose rules see only the tiles nearby."""

from collections.abc import Iterator
from functools import cached_property
from random import Random
from typing import Any, ClassVar, Self

from graphs.bases.grid import GridPuzzle
from graphs.bases.sampling import random_board
from graphs.model.board_rules import BoardRules
from graphs.model.look import Piece
from graphs.model.space import BoardSpace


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
    space: ClassVar[BoardSpace | None] = None
    """The valid boards, for ``random``, ``analysis.design`` and ``analysis.falsify``."""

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
        return self.State(*self.find(self.markers[0])[0])

    @classmethod
    def random(
        cls,
        rows: int,
        cols: int,
        *,
        seed: int | Random | None = None,
        solvable: bool | None = None,
    ) -> Self:
        """A random board of the class's ``space``.

        Parameters
        ----------
        rows, cols
            The board's size.
        seed
            A number, or a ``random.Random`` to draw several boards from.
        solvable
            True or False to accept only such boards. If none turns up, a ValueError says so.

        Returns
        -------
        puzzle
            Anywhere from open to crowded.

        Examples
        --------
        >>> cube = graphs.TravelingCube.random(5, 6, seed=1, solvable=True)
        >>> cube.shape, graphs.solve(cube) is not None
        ((5, 6), True)
        """
        rng = seed if isinstance(seed, Random) else Random(seed)
        return random_board(cls, rows, cols, rng, solvable)
