"""Puzzles on a rectangle of characters: their board, its checks and its look."""

import dataclasses
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Self

from graphs._errors import ParseError, ParseWarning
from graphs._look import FLOOR, PALETTE, WALL, Cell, Look, Tile
from graphs._text.puzzle import TextPuzzle
from graphs._text.reader import Reader, mostly
from graphs._text.sized import read_sized, unspaced
from graphs._wording import counted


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

    _width_first: ClassVar[bool] = False
    _settings_lines: ClassVar[int] = 0

    def __post_init__(self) -> None:
        rows = self._split(self.rows) if isinstance(self.rows, str) else self.rows
        rows = self._tidy([row if isinstance(row, str) else "".join(map(str, row)) for row in rows])
        if not rows or not rows[0]:
            raise ParseError("the board is empty")
        for line, row in enumerate(rows, 1):
            self._check_row(row, line, len(rows[0]))
        for marker in self.markers:
            rows = self._keep_one(rows, marker)
        object.__setattr__(self, "rows", tuple(rows))

    def __str__(self) -> str:
        return "\n".join(self.rows)

    @property
    def shape(self) -> tuple[int, int]:
        """The numbers of rows and columns."""
        return len(self.rows), len(self.rows[0])

    def find(self, tiles: str) -> list[Cell]:
        """The cells that hold any of these characters, in reading order."""
        return sorted(cell for tile in tiles for cell in _occurrences(self.rows, tile))

    def with_tiles(self, changes: Mapping[Cell, str]) -> Self:
        """A copy with other tiles on some cells.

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
        return dataclasses.replace(self, rows=rows)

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

    @classmethod
    def to_text(cls, cases: Iterable[Self]) -> str:
        """The cases as an input that ``parse`` and a judge accept."""
        order = -1 if cls._width_first else 1
        return "".join("{} {}\n{}\n".format(*case.shape[::order], case) for case in cases) + "0 0\n"

    @classmethod
    def _read_cases(cls, reader: Reader) -> Iterator[Self]:
        return read_sized(cls, reader)

    @classmethod
    def _read_settings(cls, reader: Reader) -> dict[str, Any]:
        """Read what follows the grid, as arguments of the constructor."""
        return {}

    @classmethod
    def _usual_tiles(cls) -> str:
        return cls.alphabet or cls.wall + cls.floor + cls.markers + "".join(cls.tiles)

    @classmethod
    def _has_start(cls, text: str) -> bool:
        """Is this a row that gives away a board, and not a title or a rule under one?"""
        text = text.strip()
        if text.isalpha() and text.lower().strip(cls._usual_tiles().lower()):
            return False
        marked = not cls.markers or cls.markers[0].lower() in text.lower()
        return marked and len(set(text) - set(" \t")) > 1 and mostly(text, cls._usual_tiles())

    @classmethod
    def _split(cls, text: str) -> list[str]:
        return unspaced([line for line in text.splitlines() if line.strip()])

    @classmethod
    def _tidy(cls, rows: list[str]) -> list[str]:
        """Put tiles that were typed in the other letter case right."""
        if cls.alphabet is not None:
            wrong = [char for char in cls.alphabet.swapcase() if char not in cls.alphabet]
        else:
            wrong = [m.swapcase() for m in cls.markers if not any(m in row for row in rows)]
        text = "".join(rows)
        swaps = {ord(char): char.swapcase() for char in wrong if char in text}
        return [row.translate(swaps) for row in rows] if swaps else rows

    def _check_row(self, row: str, line: int, width: int) -> None:
        if self.alphabet is not None and (unknown := row.strip(self.alphabet)):
            raise ParseError(
                f"unknown tile {unknown[0]!r} in column {row.index(unknown[0]) + 1}; "
                f"the tiles are {self.alphabet!r}",
                line=line,
            )
        if not row.isprintable():
            char = next(char for char in row if not char.isprintable())
            raise ParseError(f"the invisible character {char!r} is not a tile", line=line)
        if len(row) != width:
            cause = f"row {line} has {counted(len(row), 'cell')}, but row 1 has {width}"
            raise ParseError(cause, line=line)

    def _keep_one(self, rows: list[str], marker: str) -> list[str]:
        cells = list(_occurrences(rows, marker))
        name = f"{self.tiles[marker].name} {marker!r}" if marker in self.tiles else repr(marker)
        if not cells:
            raise ParseError(f"the board has no {name}", line=1)
        if len(cells) == 1:
            return rows
        row, col = cells[-1]
        cause = f"the {name} stands {len(cells)} times; the last, at ({row}, {col}), counts"
        warnings.warn(ParseWarning(cause, line=row + 1), stacklevel=4)
        rows = [text.replace(marker, self.floor) for text in rows]
        rows[row] = rows[row][:col] + marker + rows[row][col + 1 :]
        return rows


def _occurrences(rows: Sequence[str], tile: str) -> Iterator[Cell]:
    for row, text in enumerate(rows):
        col = text.find(tile)
        while col >= 0:
            yield row, col
            col = text.find(tile, col + 1)
