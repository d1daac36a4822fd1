"""The base classes for puzzles on a rectangle of characters."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property
from random import Random
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Self, cast

from typing_extensions import is_protocol

from graphs.bases.sampling import if_valid, random_board
from graphs.bases.text import TextPuzzle, format_of
from graphs.common.aliases import Cell, State
from graphs.common.errors import TooManyStates
from graphs.common.wording import brief
from graphs.formats.base import Format
from graphs.formats.grid import GridFormat
from graphs.formats.rows import checked_rows, takes_long_cells, with_cell
from graphs.model.found_pieces import (
    STATES_SAMPLED,
    FoundPieces,
    find_pieces,
    is_cell,
    no_piece_in,
    pair_in,
)
from graphs.model.look import FLOOR, NUMBER_CELL, WALL, Look, Piece, Tile, look_from
from graphs.model.moves import first_states
from graphs.model.protocols import HasChangingTiles, implements
from graphs.model.puzzle import S
from graphs.model.settings import recording_settings, with_board
from graphs.model.space import BoardSpace
from graphs.model.step_rules import BoardRules, occurrences

_NEVER_STORED = (
    *("found_pieces", "_sampled_pieces", "_goal_test", "_bare_look"),
    *("_shifted_twin", "_landmark_tiles"),
)


class _default_property(cached_property[Any]):
    """A cached property that a dataclass does not take for the default of a field of its name."""

    def __get__(self, instance: Any, owner: Any = None) -> Any:
        if instance is None:
            raise AttributeError(self.attrname)
        return super().__get__(instance, owner)


@dataclass(frozen=True)
class GridPuzzle(TextPuzzle):
    """The base class for any puzzle on a rectangle of characters, however many things move on it.

    Write ``moves``, in the board's own rows and columns, and ``start`` and ``is_goal`` unless
    their defaults serve. The reader, the pictures, the editor, ``repairs`` and, given a ``space``,
    ``random``, ``design`` and ``falsify`` then work.

    Parameters
    ----------
    rows
        The board: one string, a list of them, or an array or a list of lists of text, in which
        each entry is one cell.

    Attributes
    ----------
    start
        The first state. By default, the ``(row, col)`` of the first of ``markers``.

    Examples
    --------
    >>> class Walk(graphs.GridPuzzle):
    ...     markers, goal_tiles = "S", "T"
    ...     def moves(self, cell):
    ...         for way, (down, right) in graphs.COMPASS.items():
    ...             if self.tile(cell[0] + down, cell[1] + right) != "#":
    ...                 yield way, (cell[0] + down, cell[1] + right)
    >>> graphs.solve(Walk(["S#T", "..."])).moves
    ['south', 'east', 'east', 'north']
    """

    rows: Sequence[str]

    wall: ClassVar[str] = "#"
    """The blocked tile, which is also what lies beyond the board."""
    floor: ClassVar[str] = "."
    """The plain tile, which erases others."""
    alphabet: ClassVar[str | None] = None
    """The characters that a board may hold; None allows any."""
    markers: ClassVar[str] = ""
    """Tiles that stand on every board exactly once. By default, the player starts on the first."""
    goal_tiles: ClassVar[str] = ""
    """Tiles that pictures mark as goals. By default, the player wins on any of them."""
    tiles: ClassVar[Mapping[str, Tile]] = {}
    """How tiles are drawn. One that is left out shows its character."""

    space: ClassVar[BoardSpace | None] = None
    """The valid boards."""
    format: ClassVar[Format] = GridFormat()
    """How cases are read and written, and what the judge prints."""

    def __init_subclass__(cls, **options: object) -> None:
        super().__init_subclass__(**options)
        if "__init__" in vars(cls):  # a dataclass gets its own later
            cls.__init__ = recording_settings(cls.__init__)  # type: ignore[method-assign]
        # The defaults give way to those of any other base, even one that is listed later.
        for name in ("start", "is_goal", "pieces", "tile"):
            authors = [b for b in cls.__mro__ if name in vars(b) and not is_protocol(b)]
            if authors[0] is GridPuzzle and authors[1:]:
                setattr(cls, name, vars(authors[1])[name])

    def __post_init__(self) -> None:
        puzzle_class = type(self)
        object.__setattr__(
            self,
            "rows",
            checked_rows(puzzle_class, format_of(puzzle_class).rows(puzzle_class, self.rows)),
        )

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name not in _NEVER_STORED}

    def __str__(self) -> str:
        return format_of(type(self)).show(self)

    if TYPE_CHECKING:  # a subclass has the rules

        @property
        def start(self) -> State: ...

        def moves(self, state: State) -> Iterator[tuple[str, State]]: ...

    else:

        @_default_property
        def start(self) -> Cell:
            return _first_marker(self)

    def is_goal(self, state: State) -> bool:
        """Say whether a state wins.

        Parameters
        ----------
        state
            The state to judge.

        Returns
        -------
        bool
            By default, whether the player is on one of ``goal_tiles``. The player is the cell that
            a state begins with, or else the one in it that starts on the first marker, or else its
            first.
        """
        cell_in, goals = self._goal_test
        return cell_in(state) in goals

    @cached_property
    def _goal_test(self) -> tuple[Callable[[State], object], frozenset[Cell]]:
        name, goals = type(self).__name__, frozenset(self.goal_cells)
        if not (goals or self.goal_tiles):
            raise TypeError(f"{name} needs is_goal(self, state), or goal_tiles to walk to")
        if pair_in(self.start) is not None:
            return pair_in, goals
        found = self._find_pieces([self.start])
        if sum(thing.kind == "single" for thing in found.things) != 1:
            found = self._find_pieces(first_states(self, STATES_SAMPLED))
        if not found.has_player:
            raise TypeError(
                f"{name} needs is_goal(self, state), as its start, {brief(self.start)}, holds no "
                "(row, col) of a player who could walk to a goal tile"
            )
        return found.player_cell, goals

    def pieces(self, state: State) -> Iterable[Piece]:
        """Describe a state for pictures.

        Parameters
        ----------
        state
            The state to draw.

        Returns
        -------
        iterable of Piece
            By default, a circle for each ``(row, col)`` in the state, and a box or a dot for each
            member of a set or a tuple of them.
        """
        found = self._sampled_pieces
        if not found.things and not implements(self, HasChangingTiles):
            raise ValueError(f"{no_piece_in(self.start)}. Write pieces(self, state)")
        found.require_upright(self.start)
        return found.pieces(state, self._bare_look)

    @cached_property
    def found_pieces(self) -> FoundPieces | None:
        """Where the states hold their pieces. With ``pieces`` of its own, only the player."""
        if type(self).pieces is GridPuzzle.pieces:
            return self._sampled_pieces
        found, first = self._find_pieces([self.start]), next(iter(self.pieces(self.start)), None)
        # A longer row of numbers may begin with the first piece's cell by chance.
        is_plain = bool(found.things) and (found.things[0].place or is_cell(self.start))
        if first and is_plain and found.has_player and found.player_cell(self.start) == first.cell:
            return replace(found, are_drawn=False)
        return None

    @cached_property
    def _sampled_pieces(self) -> FoundPieces:
        found = self._find_pieces(first_states(self, STATES_SAMPLED))
        if not implements(self, HasChangingTiles):
            return found
        # A set of cells is then most likely what the tiles show.
        return replace(found, things=[thing for thing in found.things if thing.kind == "single"])

    def _find_pieces(self, states: Sequence[State]) -> FoundPieces:
        return find_pieces(states, self._bare_look, _first_marker(self) if self.markers else None)

    @cached_property
    def _bare_look(self) -> Look:
        return look_from(self.rows, {self.wall: WALL, **self.tiles})

    def tile(self, row: int, col: int) -> str:
        """Read one cell.

        Parameters
        ----------
        row, col
            The cell, which may lie beyond the board.

        Returns
        -------
        str
            Its character, or ``wall`` beyond the board.
        """
        rows = self.rows
        if 0 <= row < len(rows) and 0 <= col < len(rows[row]):
            return rows[row][col]
        return self.wall

    @property
    def shape(self) -> tuple[int, int]:
        """The numbers of rows and columns."""
        return len(self.rows), len(self.rows[0])

    def find(self, tiles: str) -> list[Cell]:
        """Find tiles on the board.

        Parameters
        ----------
        tiles
            One or more characters. On a board that has longer cells, one of those.

        Returns
        -------
        list of (row, col)
            The cells that hold any of them, in reading order.
        """
        is_one = not isinstance(self.rows[0], str) and (
            NUMBER_CELL.fullmatch(tiles) or any(tiles in row for row in self.rows)
        )
        wanted = [tiles] if is_one else list(tiles)
        return sorted(cell for tile in wanted for cell in occurrences(self.rows, tile))

    def with_tiles(self, changes: Mapping[Cell, str]) -> Self:
        """Make a copy with other tiles on some cells.

        Parameters
        ----------
        changes
            A character for each cell to change. A marker, such as the start, moves there.

        Returns
        -------
        puzzle
            The copy, with the same settings.

        Examples
        --------
        >>> print(graphs.Monocycle("S#T").with_tiles({(0, 1): "."}))
        S.T
        """
        rows: list[Any] = list(self.rows)
        moved = "".join(set(changes.values()) & set(self.markers))
        changes = dict.fromkeys(self.find(moved), self.floor) | dict(changes)
        for (row, col), tile in changes.items():
            if not (0 <= row < len(rows) and 0 <= col < len(rows[0])):
                raise ValueError(f"({row}, {col}) is not on the board")
            has_long_cells = takes_long_cells(type(self)) or not isinstance(self.rows[0], str)
            is_number = has_long_cells and NUMBER_CELL.fullmatch(str(tile))
            if not isinstance(tile, str) or not (len(tile) == 1 or is_number):
                raise ValueError(f"a tile is one character, not {brief(tile)}")
            rows[row] = with_cell(rows[row], col, tile)
        return with_board(self, rows)

    @property
    def goal_cells(self) -> list[Cell]:
        """The cells that pictures mark as goals."""
        return self.find(self.goal_tiles)

    @property
    def look(self) -> Look:
        """The board as plain data for pictures."""
        marks = {char: FLOOR._replace(label=char) for char in self.markers + self.goal_tiles}
        tiles = {self.wall: WALL, self.floor: FLOOR, **marks, **self.tiles}
        return look_from(self.rows, tiles, self.goal_cells)

    @classmethod
    def random(
        cls,
        rows: int,
        cols: int,
        *,
        seed: int | Random | None = None,
        solvable: bool | None = None,
        density: float | None = None,
        **settings: object,
    ) -> Self:
        """Draw a random board of the class's ``space``.

        Parameters
        ----------
        rows, cols
            The board's size.
        seed
            A number, or a ``random.Random`` to draw several boards from.
        solvable
            True or False to accept only such boards. If none turns up, a ValueError says so.
        density
            The share of obstacles, from 0 to 1, to the nearest cell. They are the tiles of the
            space's ``fill`` after the first, and its markers and border count as no cells. If the
            constructor has a ``density`` of its own, this is that setting.
        **settings
            Arguments of the constructor, in place of random ones.

        Returns
        -------
        puzzle
            With no ``density``, anywhere from open to crowded.

        Examples
        --------
        >>> cube = graphs.TravelingCube.random(5, 6, seed=1, solvable=True)
        >>> cube.shape, graphs.solve(cube) is not None
        ((5, 6), True)
        """
        rng = seed if isinstance(seed, Random) else Random(seed)
        return random_board(cls, rows, cols, rng, solvable, settings, density)


def _first_marker(puzzle: GridPuzzle) -> Cell:
    if not puzzle.markers:
        raise TypeError(f"{type(puzzle).__name__} has no markers, so it needs a start of its own")
    return puzzle.find(puzzle.markers[0])[0]


def repainted(puzzle: GridPuzzle, cells: Iterable[Cell], tile: str) -> GridPuzzle | None:
    """Return a copy with one tile on all these cells, if it is valid."""
    changes = dict.fromkeys(cells, tile)
    with unless_rules_need(puzzle, changes):
        return if_valid(lambda: puzzle.with_tiles(changes))
    return None


@contextmanager
def unless_rules_need(puzzle: GridPuzzle, cells: Iterable[Cell]) -> Iterator[None]:
    """Abandon an edit of these cells if the rules then fail for want of what stood there.

    That may be a start, a goal or a portal's twin. Rules must cope with any walls and floor, so
    there an error is the user's to see.
    """
    try:
        yield
    except (TooManyStates, MemoryError):
        raise
    except Exception:
        if all(puzzle.rows[row][col] in (puzzle.wall, puzzle.floor) for row, col in cells):
            raise


class BoardPuzzle(GridPuzzle, BoardRules, Generic[S]):
    """The base class that makes a puzzle of one piece fast, on large boards or many.

    Write ``step`` and ``wins``. Both see the piece at ``(0, 0)``, so they cannot depend on where
    it is, and each answer is reused on every cell with the same surroundings. To write rules in
    the board's own rows and columns, use ``GridPuzzle``.

    Parameters
    ----------
    rows
        The board: one string, a list of them, or an array or a list of lists of text, in which
        each entry is one cell.

    Attributes
    ----------
    State
        A NamedTuple of ``row``, ``col`` and any other fields, whose defaults are the start's.
    move_names
        The moves that ``step`` is asked about, in order. By default, the compass directions.
    goal_tiles
        The tiles on which the piece wins, unless you write ``wins``. By default, ``"T"``.
    step_cost
        An optional method, with the arguments of ``step``, that says what a legal move costs.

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
    found_pieces = None  # its state is one piece, whose cell is the first two fields

    if TYPE_CHECKING:  # BoardRules has these

        def moves(self, state: S) -> Iterator[tuple[str, S]]: ...

        def is_goal(self, state: S) -> bool: ...

    def pieces(self, state: S) -> Iterator[Piece]:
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
        yield Piece(cast(Any, state)[:2])

    @cached_property
    def start(self) -> S:
        """The first state."""
        return cast(S, self.State(*_first_marker(self)))

    @property
    def goal_cells(self) -> list[Cell]:
        """The cells that pictures mark: those where the rules see one of ``goal_tiles``."""
        marked = [cell for cell, tile in self.landmarks().items() if tile in tuple(self.goal_tiles)]
        return sorted({*self.find(self.goal_tiles), *marked})
