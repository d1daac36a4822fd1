"""Puzzles on a rectangle of characters: their board, its checks and its look."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar, Self

from graphs.bases.text import TextPuzzle, format_of
from graphs.display.theme import PALETTE
from graphs.formats.base import Format
from graphs.formats.grid import GridFormat
from graphs.formats.rows import checked_rows, occurrences
from graphs.model.aliases import Cell, State
from graphs.model.look import FLOOR, WALL, Look, Tile
from graphs.model.settings import recording_settings, with_board


@dataclass(frozen=True)
class GridPuzzle(TextPuzzle):
    """A puzzle whose board is ``rows``, given as one string or as a list of them."""

    rows: Sequence[str]

    wall: ClassVar[str] = "#"
    """The blocked tile, which is also what lies beyond the board."""
    floor: ClassVar[str] = "."
    alphabet: ClassVar[str | None] = None
    """The characters that a board may hold; None allows any."""
    markers: ClassVar[str] = ""
    """Tiles that stand on every board exactly once."""
    goal_tiles: ClassVar[str] = ""
    """Tiles that pictures mark as goals."""
    tiles: ClassVar[Mapping[str, Tile]] = {}
    """How tiles are drawn. One that is left out shows its character."""

    format: ClassVar[Format] = GridFormat()

    def __init_subclass__(cls, **options: object) -> None:
        super().__init_subclass__(**options)
        if "__init__" in vars(cls):  # a dataclass gets its own later
            cls.__init__ = recording_settings(cls.__init__)  # type: ignore[method-assign]

    def __post_init__(self) -> None:
        kind = type(self)
        object.__setattr__(self, "rows", checked_rows(kind, format_of(kind).rows(kind, self.rows)))

    def __str__(self) -> str:
        return format_of(type(self)).show(self)

    if TYPE_CHECKING:  # a subclass has the rules

        @property
        def start(self) -> State: ...

        def moves(self, state: State) -> Iterator[tuple[str, State]]: ...

        def is_goal(self, state: State) -> bool: ...

    @property
    def shape(self) -> tuple[int, int]:
        """The numbers of rows and columns."""
        return len(self.rows), len(self.rows[0])

    def find(self, tiles: str) -> list[Cell]:
        """Find tiles on the board.

        Parameters
        ----------
        tiles
            One or more characters.

        Returns
        -------
        list of (row, col)
            The cells that hold any of them, in reading order.
        """
        return sorted(cell for tile in tiles for cell in occurrences(self.rows, tile))

    def with_tiles(self, changes: Mapping[Cell, str]) -> Self:
        """A copy with other tiles on some cells.

        Parameters
        ----------
        changes
            A character for each cell to change.

        Returns
        -------
        puzzle
            The copy, with the same settings.

        Examples
        --------
        >>> print(graphs.Monocycle("S#T").with_tiles({(0, 1): "."}))
        S.T
        """
        rows = list(self.rows)
        for (row, col), tile in changes.items():
            if not (0 <= row < len(rows) and 0 <= col < len(rows[0])):
                raise ValueError(f"({row}, {col}) is not on the board")
            rows[row] = rows[row][:col] + tile + rows[row][col + 1 :]
        return with_board(self, rows)

    @property
    def look(self) -> Look:
        """The board as plain data for pictures."""
        known = {self.wall: WALL, self.floor: FLOOR, **self.tiles}
        chars = sorted(set("".join(self.rows)))
        tiles = {char: known.get(char) or self._plain_tile(char) for char in chars}
        return Look(self.rows, tiles, self.find(self.goal_tiles))

    def _plain_tile(self, char: str) -> Tile:
        if char in self.markers + self.goal_tiles:
            return FLOOR._replace(label=char)
        return Tile("tile", PALETTE[ord(char.lower()[0]) % len(PALETTE)], char)
