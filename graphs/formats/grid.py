"""The usual contest format: for each case, a size, a grid and perhaps some settings."""

from collections import deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from graphs.formats.base import BuiltInFormat, Entry, Format, case_text, require_exact, take_named
from graphs.formats.grid_layout import (
    CaseLayout,
    Lines,
    filled_lines,
    read_value,
    type_of,
    width_of,
)
from graphs.formats.grid_typed import typed_cases
from graphs.formats.rows import long_cell_rows, takes_long_cells
from graphs.formats.settings import named_lines
from graphs.model.protocols import Grid
from graphs.model.puzzle import Puzzle


@dataclass(frozen=True)
class GridFormat(BuiltInFormat):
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
        Whether to write spaces between cells. Both forms are read. With spaces, a cell may be a
        number or a word, such as ``-1`` or ``NE``, which the rules see as that text.
    solved, unsolved, between
        What the judge prints, as for any ``Format``: ``{case}`` and ``{length}`` are filled in.

    Examples
    --------
    >>> class Maze(graphs.BoardPuzzle):
    ...     format = graphs.GridFormat("count / cols rows / grid", spaced=True, unsolved="-1")
    >>> Maze.to_text([Maze("S.T")]).splitlines()
    ['1', '3 1', 'S . T']
    """

    layout: str = "rows cols / grid"
    end: str | None = field(default=None, kw_only=True)
    spaced: bool = field(default=False, kw_only=True)

    def __post_init__(self) -> None:
        super().__post_init__()
        CaseLayout.parse(self.layout)

    def _exact_cases(
        self, puzzle_class: type, lines: deque[str], settings: Mapping[str, object]
    ) -> Iterator[Puzzle]:
        # The terminator is known by its place, since a case may well begin with the same line.
        promised = int(lines.popleft()) if self._lines.counted else None
        if promised is None and (end := self._end(puzzle_class)):
            require_exact(lines.pop() == end)
        found = 0
        while lines:
            values = _exact_values(puzzle_class, self._lines.before, lines)
            size = values.pop("size", 0)
            height, width = values.pop("rows", size), values.pop("cols", size)
            rows = [self._exact_row(puzzle_class, lines.popleft(), width) for _ in range(height)]
            values |= _exact_values(puzzle_class, self._lines.after, lines)
            yield puzzle_class(rows, **values | take_named(puzzle_class, lines) | dict(settings))
            found += 1
        require_exact(promised in (None, found))

    def _exact_row(self, puzzle_class: type, line: str, width: int) -> Sequence[str]:
        row: Sequence[str] = line[::2] if self.spaced else line
        if takes_long_cells(puzzle_class) and (numbers := long_cell_rows([line])):
            row = numbers[0]
        require_exact(len(row) == width and line == (" ".join(row) if self.spaced else row))
        return tuple(row) if self.spaced else row

    def _typed_cases(
        self, puzzle_class: type, text: str, settings: Mapping[str, object]
    ) -> list[Entry]:
        return typed_cases(puzzle_class, text, settings, self._lines, self._end(puzzle_class))

    def show(self, case: Grid) -> str:
        grid = [
            row if isinstance(row, str) and not self.spaced else " ".join(row) for row in case.rows
        ]
        above, below = (
            filled_lines(case, self._lines.unsized),
            filled_lines(case, self._lines.after),
        )
        return "\n".join([*above, *grid, *below])

    def named_settings(self, case: Grid) -> list[str]:
        return named_lines(case, self._lines.settings)

    def to_text(self, cases: Iterable[Grid]) -> str:
        cases, texts = list(cases), []
        for case in cases:
            if not isinstance(case.rows[0], str):
                _require_spaced(case)
            rest = case_text(self, case).split("\n", len(self._lines.unsized))[-1]
            texts.append("\n".join([*filled_lines(case, self._lines.before), rest]))
        if self._lines.counted:
            return f"{len(cases)}\n{''.join(texts)}"
        end = self._end(type(cases[0]) if cases else None)
        return "".join(texts) + (f"{end}\n" if end else "")

    @cached_property
    def _lines(self) -> CaseLayout:
        return CaseLayout.parse(self.layout)

    def _end(self, puzzle_class: type | None) -> str:
        if self.end is not None or self._lines.counted:
            return self.end or ""
        widths = (
            width_of(type_of(puzzle_class, name)) if puzzle_class else 1
            for name in self._lines.before[0]
        )
        return " ".join("0" * sum(widths))


def _require_spaced(case: Grid) -> None:
    if not (takes_long_cells(type(case)) and long_cell_rows(case.rows)):
        raise ValueError(
            "in text, a cell is one character or, with GridFormat(spaced=True), a number or a word"
        )


def _exact_values(puzzle_class: type, layout: Lines, lines: deque[str]) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for names in layout:
        words = deque(lines.popleft().split(" "))
        values |= {name: read_value(type_of(puzzle_class, name), words.popleft) for name in names}
        require_exact(not words)
    return values


def ends_early(format: Format, case: Grid) -> bool:
    """Say whether a judge's program would take the first line of a case for the terminator."""
    if not isinstance(format, GridFormat):
        return False
    return filled_lines(case, format._lines.before)[0] == format._end(type(case))
