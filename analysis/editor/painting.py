"""The editor's board as the kernel holds it: what was painted, and the puzzle that this makes."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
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

_NUMBERS = re.compile(r"\s*[0-9]+([\s,;x×]+[0-9]+)*\s*")


class _FindsFlaws(Protocol):
    def flaw(self, case: GridPuzzle, /) -> str: ...


@dataclass(frozen=True)
class Painting:
    """Rows and typed settings. If they are not valid, ``puzzle`` is the last board that was."""

    rows: Sequence[str]
    settings: Mapping[str, str]
    puzzle: GridPuzzle
    error: str | None = None
    typed: str | None = None
    """Text that was refused, and is kept for mending."""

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

    def retyped(self, text: str, before: "Painting") -> "Painting":
        """Read pasted text as the puzzle's reader does.

        If that refuses mere rows, this painting stands, for its user to mend. An input with a size
        line is no board at all, so then the one ``before`` stands, with the reader's message.
        """
        if len(text) > 10 * MAX_CELLS:
            return self
        cases, cause = _cases_in(text, self.puzzle)
        lines = [line for line in text.splitlines() if line.strip()]
        has_size_line = 0 < sum(map(bool, map(_NUMBERS.fullmatch, lines))) < len(lines)
        if len(cases) > 1:
            cause = f"it holds {len(cases):,} cases, and the editor takes one"
        if len(cases) > 1 or (not cases and has_size_line):
            return replace(before, error=f"This text was not taken: {cause}.", typed=text)
        if not cases or not isinstance(cases[0].rows[0], str) or prod(cases[0].shape) > MAX_CELLS:
            return self
        return self.repainted(cases[0].rows, {**self.settings, **typed_settings(cases[0])})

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
            return self.typed or "\n".join([*self.rows, *map("=".join, self.settings.items())])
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


def _cases_in(text: str, like: GridPuzzle) -> tuple[list[GridPuzzle], str]:
    """Return the cases that a text holds, or else why the reader refuses it."""
    try:
        with doubts_as_errors():
            return list(like.parse(text)), "it holds no case"
    except Exception as error:  # a user's own parser may fail in any way
        return [], str(error)


def _reads_back(text: str, puzzle: GridPuzzle) -> bool:
    read = [(case.rows, settings_of(case)) for case in _cases_in(text, puzzle)[0]]
    return read == [(puzzle.rows, settings_of(puzzle))]
