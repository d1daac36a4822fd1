"""The editor's board as the kernel holds it: what was painted, and the puzzle that this makes."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from math import prod
from typing import Protocol, Self

from analysis.editor.kit import kit_for, typed_settings
from analysis.explorer.data import Json, piece_data
from graphs.bases.grid import GridPuzzle
from graphs.bases.text import format_of
from graphs.common.aliases import Cell
from graphs.common.errors import ParseError, ParseWarning, doubts_as_errors
from graphs.display.thumbnails import MAX_CELLS, Sketch, board_sketch, thumbnail
from graphs.formats.settings import typed_value
from graphs.model.look import look_from
from graphs.model.places import pieces_of, require_look
from graphs.model.protocols import implements, name_of
from graphs.model.settings import settings_of, with_board


class _FindsFlaws(Protocol):
    def flaw(self, case: GridPuzzle, /) -> str: ...


@dataclass(frozen=True)
class Painting:
    """Rows and typed settings. If they are not valid, ``puzzle`` is the last board that was."""

    rows: Sequence[str]
    settings: Mapping[str, str]
    puzzle: GridPuzzle
    error: str | None = None

    @classmethod
    def of(cls, puzzle: GridPuzzle) -> Self:
        return cls(puzzle.rows, typed_settings(puzzle), puzzle)

    def repainted(self, rows: Sequence[str], settings: Mapping[str, str]) -> "Painting":
        model, typed = self.puzzle, typed_settings(self.puzzle)
        try:
            changes = {
                name: typed_value(type(model), name, text.strip())
                for name, text in settings.items()
                if text != typed.get(name)
            }
            with doubts_as_errors():
                painting = Painting(rows, settings, with_board(model, rows, **changes))
            _ = painting.data  # which tries the user's own start and pieces
        except (ParseError, ParseWarning) as error:
            return Painting(rows, settings, model, f"This board is not valid: {error.cause}.")
        except Exception as error:  # the user's own rules, whose traceback a widget would hide
            return Painting(rows, settings, model, error_text(error))
        return painting

    def retyped(self, text: str) -> "Painting":
        """Read pasted text as the puzzle's reader does. If that refuses, this painting stands."""
        read = _read(text, self.puzzle) if len(text) <= 10 * MAX_CELLS else None
        if read is None or not isinstance(read.rows[0], str) or prod(read.shape) > MAX_CELLS:
            return self
        return self.repainted(read.rows, {**self.settings, **typed_settings(read)})

    @cached_property
    def data(self) -> Json:
        """All that a view needs to draw it."""
        puzzle = self.puzzle
        data = {"board": {"rows": self.rows, "settings": self.settings}, "kit": kit_for(puzzle)}
        if self.error:
            return data | {"error": self.error, "text": self.text}
        scene = {
            "pieces": list(map(piece_data, pieces_of(puzzle, puzzle.start))),
            "goals": require_look(puzzle).goals,
            "origin": self._origin,
        }
        return data | {"scene": scene, "text": self.text}

    @property
    def _origin(self) -> Cell:
        """Where the puzzle's first cell is in these rows, since a constructor may trim a margin."""
        (row, col), (own_row, own_col) = (
            _first_tile(rows, self.puzzle.floor) for rows in (self.rows, self.puzzle.rows)
        )
        return (0, 0) if self.is_kept_whole else (row - own_row, col - own_col)

    @property
    def is_kept_whole(self) -> bool:
        return self.puzzle.shape == (len(self.rows), len(self.rows[0]))

    @property
    def flaw(self) -> str:
        """What a reader would object to, though the constructor does not."""
        own = format_of(type(self.puzzle))
        return own.flaw(self.puzzle) if implements(own, _FindsFlaws) else ""

    @cached_property
    def text(self) -> str:
        """The board as it is typed or, if that would be read as another, as a file holds it."""
        puzzle = self.puzzle
        if self.error:
            return "\n".join([*self.rows, *map("=".join, self.settings.items())])
        if not _reads_back(str(puzzle), puzzle):
            with suppress(ValueError):  # a setting that text cannot hold
                return puzzle.to_text([puzzle]).removesuffix("\n")
        return str(puzzle)

    def sketch(self) -> Sketch:
        puzzle = self.puzzle
        if self.error:
            found = board_sketch(look_from(self.rows, require_look(puzzle).tiles), "Not valid")
        else:
            found = thumbnail(puzzle, [puzzle.start], name_of(puzzle))
        return found or Sketch(1, 1)


def error_text(error: Exception) -> str:
    return f"{type(error).__name__}: {error}"


def _first_tile(rows: Sequence[str], floor: str) -> Cell:
    firsts = (
        (k, len(row) - len(row.lstrip(floor))) for k, row in enumerate(rows) if row.strip(floor)
    )
    return next(firsts, (0, 0))


def _read(text: str, like: GridPuzzle) -> GridPuzzle | None:
    try:
        with doubts_as_errors():
            (read,) = like.parse(text)
    except Exception:  # a user's own parser may fail in any way
        return None
    return read


def _reads_back(text: str, puzzle: GridPuzzle) -> bool:
    read = _read(text, puzzle)
    return read is not None and (read.rows, settings_of(read)) == (puzzle.rows, settings_of(puzzle))
