"""Board puzzles: one piece with a small memory, whose rules see only the tiles nearby."""

from collections.abc import Callable, Collection, Hashable, Iterator, Mapping
from functools import cached_property
from random import Random
from typing import Any, ClassVar, NamedTuple, Self, TypeAlias

from graphs._grid import GridPuzzle
from graphs._look import COMPASS, Cell, Piece
from graphs._space import BoardSpace, random_board

Nearby: TypeAlias = Callable[[int, int], Any]
"""``tile(down, right)``: the tile that far from the piece."""


class Position(NamedTuple):
    row: int
    col: int


class BoardPuzzle(GridPuzzle):
    """The base class for a piece on a board of tiles.

    Write ``step`` and ``wins``. Both see the piece at ``(0, 0)``, so they cannot depend on where
    it is, and the compiler can spread each answer over every cell with the same surroundings.

    Examples
    --------
    >>> class Maze(BoardPuzzle):
    ...     def step(self, state, move, tile):
    ...         down, right = COMPASS[move]
    ...         if tile(down, right) != "#":
    ...             return self.State(down, right)
    >>> graphs.solve(Maze(["S#T", "..."])).moves
    ['south', 'east', 'east', 'north']
    """

    State: ClassVar[Any] = Position
    """A NamedTuple of ``row``, ``col`` and the memory, whose defaults are the start's."""
    move_names: ClassVar[Collection[str]] = tuple(COMPASS)
    markers = "S"
    """Tiles that stand on every board exactly once; the piece starts on the first."""
    goal_tiles = "T"
    space: ClassVar[BoardSpace | None] = None
    """The valid boards, for ``random``, ``analysis.design`` and ``analysis.falsify``."""

    def step(self, state: Any, move: str, tile: Nearby) -> Any:
        """Return the state after the move, or None if the move is illegal."""
        raise NotImplementedError(f"{type(self).__name__} needs step(self, state, move, tile)")

    def wins(self, state: Any, tile: Nearby) -> bool:
        """Say whether the state is a goal. By default, any on one of ``goal_tiles`` is."""
        return tile(0, 0) in tuple(self.goal_tiles)

    def landmarks(self) -> Mapping[Cell, Hashable]:
        """Cells for which ``tile`` returns something other than their character."""
        return {}

    def rules_key(self) -> Hashable:
        """Everything besides tiles on which the rules depend, or None to promise nothing.

        Puzzles of one class with equal keys share the compiler's answers, which speeds up work on
        many small boards. A subclass does not inherit the promise.
        """
        return None

    def pieces(self, state: Any) -> Iterator[Piece]:
        """Describe a state for pictures."""
        yield Piece(state[:2])

    @cached_property
    def start(self) -> Any:
        """The first state."""
        return self.State(*self.find(self.markers[0])[0])

    def moves(self, state: Any) -> Iterator[tuple[str, Any]]:
        """Yield ``(name, next_state)`` for each legal move."""
        row, col = state[:2]
        height, width = self.shape
        centered, tile = self._center(state)
        for move in self.move_names:
            after = self.step(centered, move, tile)
            if after is None:
                continue
            self._check_step(after)
            if after[:2] == (0, 0) or (
                0 <= row + after[0] < height and 0 <= col + after[1] < width
            ):
                yield move, tuple.__new__(self.State, (row + after[0], col + after[1]) + after[2:])  # noqa: RUF005

    def is_goal(self, state: Any) -> bool:
        """Say whether the state wins."""
        return bool(self.wins(*self._center(state)))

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
        seed
            A number, or a ``random.Random`` to draw several boards from.
        solvable
            True or False to accept only such boards. If none turns up, a ValueError says so.

        Examples
        --------
        >>> cube = graphs.TravelingCube.random(5, 6, seed=1, solvable=True)
        >>> cube.shape, graphs.solve(cube) is not None
        ((5, 6), True)
        """
        rng = seed if isinstance(seed, Random) else Random(seed)
        return random_board(cls, rows, cols, rng, solvable)

    @cached_property
    def _landmarks(self) -> Mapping[Cell, Hashable]:
        return self.landmarks()

    def _center(self, state: Any) -> tuple[Any, Nearby]:
        """The state and the board as the rules see them."""
        row, col = state[:2]
        rows, wall, landmarks = self.rows, self.wall, self._landmarks
        height, width = len(rows), len(rows[0])

        def tile(down: int, right: int) -> Any:
            r, c = row + down, col + right
            if not (0 <= r < height and 0 <= c < width):
                return wall
            return landmarks.get((r, c), rows[r][c]) if landmarks else rows[r][c]

        return tuple.__new__(self.State, (0, 0, *state[2:])), tile

    def _check_step(self, after: Any) -> None:
        if type(after) is not self.State:
            raise TypeError(
                f"{type(self).__name__}.step must return the class's State, "
                f"{self.State.__name__}({', '.join(self.State._fields)}), or None, not {after!r}"
            )
