"""Reading one case of a contest format that was typed with no size, perhaps among notes."""

import re
from collections import deque
from itertools import chain
from typing import Any, cast

from graphs.common.errors import ParseWarning, warn_caller
from graphs.common.wording import quoted
from graphs.formats.grid_layout import CaseLayout, read_line, type_of
from graphs.formats.reader import ELLIPSIS, Line, Reader, is_clear_title, is_rule, is_title
from graphs.formats.rows import could_be_row, is_like_row, spaced_cells, typed_rows, usual_tiles
from graphs.formats.settings import named_setting
from graphs.model.protocols import Grid, HasSpace, implements
from graphs.model.puzzle import Puzzle

_SIZE = re.compile(r"\s*[(-]?\d+(\s*[\s,;x×*]\s*-?\d+)?\)?")
_SIZE_AND_MORE = re.compile(r"\s*\d+\s+\d+\s")


def read_bare(puzzle_class: Any, reader: Reader, layout: CaseLayout) -> Puzzle:
    named = {line: named_setting(puzzle_class, line.text) for line in reader.lines}
    lines = [line for line, setting in named.items() if not setting]
    above, below = len(layout.unsized), len(layout.after)
    lines = _before_terminator(puzzle_class, lines, below)
    # A first setting that is a word would be taken for a title, so its lines are left as they are.
    kept = above if above and type_of(puzzle_class, layout.unsized[0][0]) is str else 0
    lines[kept:] = _without_notes(puzzle_class, lines[kept:], ends_in_words=bool(below))
    if len(lines) <= above + below:
        raise reader.no_board(f"neither {layout.opening}, nor a board")
    rows = lines[above : len(lines) - below]
    if _begins_with_size(puzzle_class, [row.text for row in rows]):
        cause = f"expected {layout.opening}, found {quoted(rows[0].text)}"
        raise reader.error(cause, rows[0].number)
    for row in rows:
        if "…" in row.text:
            raise reader.error(ELLIPSIS, row.number)

    reader.lines = deque(lines[:above] + lines[len(lines) - below :])
    values: dict[str, object] = {}
    for names in layout.unsized + layout.after:
        values |= read_line(puzzle_class, names, reader, last=True)
    if reader:
        raise reader.error(f"unexpected {quoted(reader.take_word('text'))} after the case")
    values |= dict(filter(None, named.values())) | dict(reader.settings)
    with reader.locating([row.number for row in rows] + [lines[-1].number]):
        board = typed_rows(puzzle_class, _text_of(puzzle_class, reader, rows))
        puzzle = puzzle_class(board, **values)
        _warn_of_strange_tiles(puzzle)
    return cast(Puzzle, puzzle)


def _before_terminator(puzzle_class: type[Grid], lines: list[Line], below: int) -> list[Line]:
    """Drop a last `0 0` and the notes after it, unless it could be a row or a line of settings.

    A case has ``below`` lines of settings under its board.
    """
    texts = [line.text for line in lines]
    # Settings such as `1 1 2 3 east` have a word in them, but are no title.
    kept = (k for k, text in enumerate(texts) if _SIZE_AND_MORE.match(text) or not is_title(text))
    end = max(kept, default=0)
    if end <= below or texts[end].split() != ["0", "0"]:
        return lines
    # If it is the terminator, the board stops just above the settings.
    board_end = end - below
    board_goes_on = could_be_row(puzzle_class, texts[board_end], texts[board_end - 1])
    return lines if board_goes_on else lines[:end]


def _begins_with_size(puzzle_class: type[Grid], texts: list[str]) -> bool:
    first = texts[0]
    if _SIZE.fullmatch(first):
        return not all(could_be_row(puzzle_class, first, text) for text in texts)
    is_row = spaced_cells(puzzle_class, first) and could_be_row(puzzle_class, first, first)
    return bool(_SIZE_AND_MORE.match(first)) and not is_row


def _text_of(puzzle_class: type[Grid], reader: Reader, rows: list[Line]) -> str:
    if puzzle_class.floor != " ":
        return "\n".join(row.text for row in rows)
    # A row may be all spaces, even the first or the last.
    first, last = rows[0].number, rows[-1].number
    while first > 1 and reader.raw_lines[first - 2].isspace():
        first -= 1
    while "".join(reader.raw_lines[last : last + 1]).isspace():
        last += 1
    return "\n".join(reader.raw_lines[first - 1 : last])


def _without_notes(puzzle_class: type[Grid], lines: list[Line], ends_in_words: bool) -> list[Line]:
    """Drop the titles and comments above and below a board."""
    texts = [line.text.strip() for line in lines]
    likely = (text for text in texts if is_like_row(puzzle_class, text))
    untitled = (text for text in texts if not is_title(text))
    row = next(chain(likely, untitled, reversed(texts)), "")
    is_note: list[bool] = []
    for text in texts:
        if could_be_row(puzzle_class, text, row):
            is_note.append(False)
        elif is_rule(text) and is_note and is_note[-1]:  # it belongs to the title above it
            is_note.append(True)
        else:
            is_title_here = is_clear_title(text) if len(text) == len(row) else is_title(text)
            is_note.append(is_title_here and not is_like_row(puzzle_class, text))
    if all(is_note):
        return []
    first, last = is_note.index(False), len(lines) - is_note[::-1].index(False)
    if ends_in_words:  # settings, which may read as prose
        last = 1 + max(k for k, text in enumerate(texts) if k < last or text[-1].isalnum())
    return lines[first:last]


def _warn_of_strange_tiles(puzzle: Grid) -> None:
    """Warn of a character that no valid board holds, as its line may have been meant as a title."""
    if not implements(type(puzzle), HasSpace):
        return
    for line, row in enumerate(puzzle.rows, 1):
        if isinstance(row, str) and (strange := row.strip(usual_tiles(type(puzzle)))):
            cause = f"{strange[0]!r} is none of this puzzle's usual tiles"
            warn_caller(ParseWarning(f"{cause}, and is not read as a wall", line=line))
            return
