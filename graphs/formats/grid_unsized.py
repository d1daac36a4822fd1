"""Reading a single board that was typed with no size line."""

import warnings
from collections import deque
from collections.abc import Sequence
from typing import cast

from graphs.formats.grid_lines import LineSorter
from graphs.formats.layout import CaseLayout
from graphs.formats.named import named_setting
from graphs.formats.reader import ELLIPSIS, Line, Reader
from graphs.formats.rows import unspaced
from graphs.formats.settings import read_line, type_of
from graphs.model.errors import ParseWarning
from graphs.model.protocols import HasSpace, offers
from graphs.model.puzzle import Puzzle
from graphs.model.wording import quoted


def read_unsized(sorter: LineSorter, reader: Reader, layout: CaseLayout) -> Puzzle:
    kind = cast(type, sorter.kind)
    _drop_terminator(sorter, reader, layout)
    named = _take_named(kind, reader)
    above, below = len(layout.unsized), len(layout.after)
    lines = list(reader.lines)
    is_named = above and type_of(kind, layout.unsized[0][0]) is str  # which may read as a title
    kept = above if is_named else 0
    lines[kept:] = _without_notes(sorter, lines[kept:], ends_in_words=bool(below))
    if len(lines) <= above + below:
        raise reader.no_board(f"neither {sorter.first_line}, nor a board")
    rows = lines[above : len(lines) - below]
    for row in rows:
        if "…" in row.text:
            raise reader.error(ELLIPSIS, row.number)
    if sorter.is_mistyped_size(rows[0].text):
        found = quoted(rows[0].text)
        raise reader.error(f"expected {sorter.first_line}, found {found}", rows[0].number)

    reader.lines = deque(lines[:above] + lines[len(lines) - below :])
    values: dict[str, object] = {}
    for names in layout.unsized + layout.after:
        values |= read_line(kind, names, reader, last=True)
    if reader:
        raise reader.error(f"unexpected {quoted(reader.take_word('text'))} after the case")
    with reader.locating([row.number for row in rows] + [lines[-1].number]):
        puzzle = kind(unspaced(sorter.kind, [row.text for row in rows]), **values | named)
        _doubt_strange_tiles(sorter, puzzle.rows)
    return cast(Puzzle, puzzle)


def _drop_terminator(sorter: LineSorter, reader: Reader, layout: CaseLayout) -> None:
    could_be_row = "0" in sorter.tiles and not layout.after
    if len(reader.lines) > 1 and reader.lines[-1].text.split() == ["0", "0"] and not could_be_row:
        reader.lines.pop()


def _take_named(kind: type, reader: Reader) -> dict[str, object]:
    named = {line: named_setting(kind, line.text) for line in reader.lines}
    reader.lines = deque(line for line, found in named.items() if not found)
    return dict(filter(None, named.values())) | dict(reader.settings)


def _without_notes(sorter: LineSorter, lines: list[Line], ends_in_words: bool) -> list[Line]:
    rows = [line.text for line in lines if sorter.is_row(line.text)]
    row = (rows or [line.text for line in lines[-1:]] or [""])[0]
    is_note = [sorter.is_note_beside(line.text, row) for line in lines]
    if all(is_note):
        return []
    first, last = is_note.index(False), len(lines) - is_note[::-1].index(False)
    if ends_in_words:  # settings, which may read as prose
        last = 1 + max(k for k, line in enumerate(lines) if k < last or line.text[-1].isalnum())
    # A note has no business holding the only start or target.
    for marker in sorter.kind.markers:
        if not any(marker.lower() in line.text.lower() for line in lines[first:last]):
            holders = [
                k
                for k, line in enumerate(lines)
                if marker in line.text and " " not in line.text.strip()
            ]
            first, last = min([first, *holders]), max([last, *(k + 1 for k in holders)])
    return lines[first:last]


def _doubt_strange_tiles(sorter: LineSorter, rows: Sequence[str]) -> None:
    """With no size to vouch for it, a character that no valid board holds may be a mistake."""
    if not offers(sorter.kind, HasSpace):
        return
    for line, row in enumerate(rows, 1):
        if strange := row.strip(sorter.tiles):
            cause = (
                f"{strange[0]!r} is none of this puzzle's usual tiles, and is not read as a wall"
            )
            warnings.warn(ParseWarning(cause, line=line), stacklevel=2)
            return
