"""Collections of Sokoban levels."""

import re
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from graphs.formats.base import Format
from graphs.formats.reader import ELLIPSIS, Line, Reader, mostly
from graphs.formats.rows import Board, occurrences, typed_rows
from graphs.model.aliases import Cell
from graphs.model.errors import ParseError
from graphs.model.look import neighbors
from graphs.model.protocols import Grid


class SokobanFormat(Format):
    def cases(self, kind: type[Grid], reader: Reader) -> Iterator[Grid]:
        for _ in reader.each_case(_is_row):
            lines = _take_level(kind, reader)
            if len(lines) > 1 or lines[0].text.strip("# "):  # more than a rule under a title
                yield reader.build(partial(_enclosed, kind, lines), [line.number for line in lines])

    def show(self, case: Grid) -> str:
        return "\n".join(row.rstrip() or "-" for row in case.rows)

    def to_text(self, cases: Iterable[Grid]) -> str:
        return "\n".join(f"; {number}\n{case}\n" for number, case in enumerate(cases, 1))

    def rows(self, kind: type[Grid], board: Board) -> list[str]:
        if isinstance(board, str):
            board = [line for line in board.splitlines() if line.strip()]
        rows = textwrap.dedent("\n".join(typed_rows(board))).split("\n")
        rows = [re.sub("[-_\xa0]", " ", row.rstrip()) for row in rows]
        width = max(map(len, rows))
        return [row.ljust(width) for row in rows]


def _take_level(kind: type[Grid], reader: Reader) -> list[Line]:
    """Blank lines part levels, except where neither side is a level by itself."""
    lines = _take_block(reader)
    while reader.lines and _is_row(reader.lines[0].text) and not _is_level(kind, lines):
        more = _take_block(reader)
        if _is_level(kind, more):
            reader.lines.extendleft(reversed(more))
            break
        lines += more
    return lines


def _is_level(kind: type[Grid], lines: list[Line]) -> bool:
    try:
        _enclosed(kind, lines)
    except ParseError:
        return False
    return True


def _enclosed(kind: type[Grid], lines: list[Line]) -> Grid:
    for number, line in enumerate(lines, 1):
        if "…" in line.text:
            raise ParseError(ELLIPSIS, line=number)
    level = kind([line.text for line in lines])
    if gap := gap_in_walls(level.rows):
        cause = f"the walls are open at {gap}: is a row missing, or its leading spaces?"
        raise ParseError(cause, line=gap[0] + 1)
    return level


def gap_in_walls(rows: Sequence[str]) -> Cell | None:
    """A cell on the edge that the player could walk to, were there no boxes."""
    cells = [*occurrences(rows, "@"), *occurrences(rows, "+")]
    seen = set(cells)
    for row, col in cells:
        if row in (0, len(rows) - 1) or col in (0, len(rows[0]) - 1):
            return row, col
        fresh = [
            (r, c) for r, c in neighbors((row, col)) if rows[r][c] != "#" and (r, c) not in seen
        ]
        seen.update(fresh)
        cells += fresh
    return None


def _take_block(reader: Reader) -> list[Line]:
    lines = [reader.take_line()]
    while not reader.at_gap() and _is_row(reader.lines[0].text):
        lines.append(reader.take_line())
    return lines


def _is_row(text: str) -> bool:
    return (
        bool(re.match(r"[\s\-_]*[#*]", text))
        and "#" in text
        and (mostly(text, "#@+$*.-_…") or bool(re.fullmatch(r"\s*#[^A-Za-z]*\w?[^A-Za-z]*#", text)))
    )
