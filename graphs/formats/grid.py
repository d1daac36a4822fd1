"""The usual contest format: for each case, a size, a grid and perhaps some settings."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import cast

from graphs.formats.base import Entry, Format, case_text
from graphs.formats.grid_reading import GridReading
from graphs.formats.layout import CaseLayout, Lines
from graphs.formats.named import named_lines
from graphs.formats.reader import Reader
from graphs.formats.settings import show_value, type_of, width_of
from graphs.model.protocols import Grid
from graphs.model.settings import setting_defaults, settings_of


@dataclass(frozen=True)
class GridFormat(Format):
    """A judge's format for puzzles on a grid, to be a class's ``format``.

    Parameters
    ----------
    layout
        The lines of a case, parted by ``/``. ``rows`` and ``cols`` (or ``size``, for a square) are
        its size, ``grid`` is the board, and any other name is a setting: an argument of the
        constructor, read as its annotation says. A first line ``count`` is the number of cases.
    end
        The line that ends an input with no count: by default, a 0 for each number on the first
        line of a case. ``""`` is for none.
    spaced
        Whether to write spaces between cells. Both forms are read.
    solved, unsolved, between
        What the judge prints, as for any ``Format``: ``{case}`` and ``{length}`` are filled in.

    Examples
    --------
    >>> class Maze(graphs.BoardPuzzle):
    ...     format = GridFormat("count / cols rows / grid", spaced=True, unsolved="-1")
    >>> Maze.to_text([Maze("S.T")]).splitlines()
    ['1', '3 1', 'S . T']
    """

    layout: str = "rows cols / grid"
    end: str | None = field(default=None, kw_only=True)
    spaced: bool = field(default=False, kw_only=True)

    def __post_init__(self) -> None:
        CaseLayout.parse(self.layout)

    def cases(self, kind: type, text: str, settings: Mapping[str, object]) -> Iterator[Entry]:
        return GridReading(kind, Reader(text, settings), self._lines, self._end(kind)).cases()

    def show(self, case: Grid) -> str:
        grid = [" ".join(row) if self.spaced else row for row in case.rows]
        above, below = _filled(case, self._lines.unsized), _filled(case, self._lines.after)
        return "\n".join([*above, *grid, *below])

    def named_settings(self, case: Grid) -> list[str]:
        return named_lines(case, self._lines.settings)

    def to_text(self, cases: Iterable[Grid]) -> str:
        cases, texts = list(cases), []
        for case in cases:
            rest = case_text(self, case).split("\n", len(self._lines.unsized))[-1]
            texts.append("\n".join([*_filled(case, self._lines.before), rest]))
        if self._lines.counted:
            return f"{len(cases)}\n{''.join(texts)}"
        end = self._end(type(cases[0]) if cases else None)
        return "".join(texts) + (f"{end}\n" if end else "")

    @cached_property
    def _lines(self) -> CaseLayout:
        return CaseLayout.parse(self.layout)

    def _end(self, kind: type | None) -> str:
        if self.end is not None or self._lines.counted:
            return self.end or ""
        widths = (width_of(type_of(kind, name)) if kind else 1 for name in self._lines.before[0])
        return " ".join("0" * sum(widths))


def _filled(case: Grid, lines: Lines) -> list[str]:
    height, width = len(case.rows), len(case.rows[0])
    if height != width and any("size" in line for line in lines):
        raise ValueError(f"this format holds only square boards, not one of {height}×{width}")
    values = setting_defaults(cast(type, type(case))) | settings_of(case)
    values |= {"rows": height, "cols": width, "size": height}
    return [" ".join(show_value(name, values[name]) for name in line) for line in lines]
