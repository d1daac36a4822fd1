"""Rush Hour boards: rows of letters, or one line of them as in the public databases."""

import re
from collections import Counter, deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import islice
from math import isqrt
from string import ascii_uppercase
from typing import Any, cast

from graphs.common.errors import ParseError
from graphs.common.wording import counted, quoted
from graphs.formats.base import BuiltInFormat, Entry, require_exact, take_named
from graphs.formats.reader import ELLIPSIS, Line, Reader, is_rule, is_title, mostly
from graphs.formats.rows import TypedBoard, typed_rows, with_case_mended
from graphs.formats.settings import named_lines
from graphs.model.protocols import Grid
from graphs.model.puzzle import Puzzle

_EMPTY = ".-_"
_SIZE = re.compile(r"\s*([1-9][0-9]?)\s+([1-9][0-9]?)")
_EXIT = re.compile(r"\s*(=?>|→)+$")
_WITH_DIGITS = re.compile(r"\s*[\w.-]*(\d[\w.-]*[.-]|[.-][\w.-]*\d|(\d)\2)[\w.-]*\s*")
_WITH_SPACES = re.compile(r"[A-Za-z] {2,}[A-Za-z]|([A-Za-z])\1[A-Za-z]* +\S|[A-Z] +([A-Z])\2")
_SPACED_ROW = re.compile(r"[A-Z ]+")
_SPACES = "an empty cell is o or a dot, and not a space"
_SHORTEST_LINE = 16
"""The cells of the smallest board that is read from one line."""


class RushHourFormat(BuiltInFormat):
    def _exact_cases(
        self, puzzle_class: type, lines: deque[str], settings: Mapping[str, object]
    ) -> Iterator[Puzzle]:
        while lines:
            first = lines.popleft()
            size = _SIZE.fullmatch(first)
            rows = [lines.popleft() for _ in range(int(size[1]))] if size else [first]
            named = take_named(puzzle_class, lines)
            case = puzzle_class(rows, **named | dict(settings))
            require_exact(_board_lines(case) == ([first, *rows] if size else rows))
            yield case

    def _typed_cases(
        self, puzzle_class: type, text: str, settings: Mapping[str, object]
    ) -> Iterator[Entry]:
        reader = Reader(text, settings)
        reader.lines = deque(part for line in reader.lines for part in _parts(reader, line))
        for _ in reader.each_case(partial(_begins_board, reader), _is_note):
            first = reader.lines[0].number
            entry = reader.attempt(_read_board, puzzle_class, reader)
            if isinstance(entry, ParseError):
                _name_likely_cause(entry, reader.raw_lines, first, reader.line)
            yield entry

    def show(self, case: Any) -> str:
        height, width = case.shape
        if height == width and width > 2:
            return "\n".join(case.rows)
        return "\n".join([f"{height} {width}", *case.rows])

    def named_settings(self, case: Any) -> list[str]:
        red, is_sure = usual_red_car(case.rows)
        return named_lines(case, ["red"] if is_sure and red == case.red else [])

    def to_text(self, cases: Iterable[Grid]) -> str:
        lines = (
            line for case in cases for line in [*_board_lines(case), *self.named_settings(case)]
        )
        return "".join(f"{line}\n" for line in lines)

    def rows(self, kind: type[Grid], board: TypedBoard) -> list[str]:
        if isinstance(board, str) and _SIZE.fullmatch(board.strip().partition("\n")[0].strip()):
            board = board.strip().partition("\n")[2]  # as `show` writes it
        rows = [_EXIT.sub("", row) for row in typed_rows(kind, board)]
        if len(rows) == 1 and len(rows[0]) >= _SHORTEST_LINE:
            cells, side = rows[0], isqrt(len(rows[0]))
            if side**2 != len(cells):
                cause = (
                    f"a board on one line is a square, such as 36 cells, but this has {len(cells)}"
                )
                raise ParseError(cause, line=1)
            rows = re.findall("." * side, cells)
        return [re.sub(f"[{re.escape(_EMPTY)}]", "o", row) for row in _case_mended(kind, rows)]


def _board_lines(case: Grid) -> list[str]:
    height, width = len(case.rows), len(case.rows[0])
    if height == width and height * width >= _SHORTEST_LINE:
        return ["".join(case.rows)]
    return [f"{height} {width}", *case.rows]


def _name_likely_cause(error: ParseError, lines: list[str], first: int, last: int) -> None:
    """Name a habit that this format does not read, if the lines of a bad case show one."""
    # A row with spaces is not taken for one, so the rows may lie on either side of those read.
    while first > 1 and _SPACED_ROW.fullmatch(lines[first - 2]):
        first -= 1
    while last < len(lines) and _SPACED_ROW.fullmatch(lines[last]):
        last += 1
    rows = {n: lines[n - 1] for n in range(first, last + 1) if not _SIZE.fullmatch(lines[n - 1])}
    if any(map(_WITH_DIGITS.fullmatch, rows.values())):
        error.cause += "; a vehicle is a letter, and not a digit"
    elif spaced := [number for number, row in rows.items() if _WITH_SPACES.search(row)]:
        if all(map(_SPACED_ROW.fullmatch, rows.values())):
            error.cause, error.line = _SPACES, spaced[0]
        else:
            error.cause += f"; {_SPACES}"


def _case_mended(puzzle_class: type[Grid], rows: list[str]) -> list[str]:
    """Mend a board of one letter case, where O and X may be vehicles, or empty and a wall."""
    text = "".join(rows)
    has_dots = any(char in text for char in _EMPTY)
    if not (text.islower() or (text.isupper() and not has_dots)):
        return with_case_mended(puzzle_class, rows)
    rows = [row.upper() for row in rows]
    if not (has_dots and text.count("o") in (2, 3)):
        rows = [row.replace("O", "o") for row in rows]
    return rows if usual_red_car(rows)[0] == "X" else [row.replace("X", "x") for row in rows]


def usual_red_car(rows: Sequence[str]) -> tuple[str, bool]:
    """Return the car to free if none is named, and whether the board leaves no doubt of it."""
    exit_row = rows[(len(rows) - 1) // 2]
    for name in "AXR":
        if name * 2 in exit_row:
            return name, True
    lying = [name for name in "AXR" if any(name * 2 in row for row in rows)]
    red = (lying or ["A"])[0]
    is_free_by_chance = len(lying) > 1 and any(row.endswith(red * 2) for row in rows)
    return red, not (is_free_by_chance or re.search(r"([A-Z])\1", exit_row))


def _parts(reader: Reader, line: Line) -> Iterator[Line]:
    """Yield a line for each board, row or setting, where one line holds several."""
    line = line._replace(text=_EXIT.sub("", line.text) or line.text)
    words = re.findall(r"[^\s,;/|\"']+", line.text)
    is_note = line.text.lstrip().startswith((";", "//")) or "://" in line.text
    if is_note or not words:
        yield line
    elif any(map(_is_whole_board, words)):
        # The numbers of a database's row are its moves and states.
        used = [word for word in words if _is_whole_board(word) or "=" in word]
        yield from (Line(line.number, word) for word in used)
        if rest := [
            word for word in words if word not in used and not _is_note(word) and not word.isdigit()
        ]:
            reader.pass_over(Line(line.number, " ".join(rest)))
    elif len(words) > 2 and all(len(word) == 1 and not word.isdigit() for word in words):
        yield Line(line.number, "".join(words))
    elif len(words) > 2 and all(len(word) == len(words) for word in words):
        yield from (Line(line.number, word) for word in words)
    else:
        yield Line(line.number, line.text.strip())


def _is_whole_board(text: str) -> bool:
    """Say whether a word is a whole board, even with a cell missing or mistyped."""
    is_long = len(text) >= _SHORTEST_LINE and " " not in text and not is_rule(text)
    return is_long and _cohesion(text, text[isqrt(len(text) + 1) :]) >= 2 / 3


def _cohesion(row: str, below: str) -> float:
    """Return the share of cells that are empty, or go on to the side or below. Words have few."""
    goes_on = [
        char in _EMPTY + "oOx…" or char * 2 in row or below[col : col + 1] == char
        for col, char in enumerate(row)
    ]
    return sum(goes_on) / len(row)


def _is_note(text: str) -> bool:
    return is_title(text) or bool(re.fullmatch(r"#?\d{1,4}[.)]?|#+(\s.*)?", text))


def _begins_board(reader: Reader, text: str) -> bool:
    if _SIZE.fullmatch(text) or _is_whole_board(text):
        return True
    if " " in text or len(text) < 3 or not mostly(text, ascii_uppercase + _EMPTY + "…"):
        return False
    if not reader.lines or reader.lines[0].text != text:
        return not is_title(text)
    block = reader.peek_block(lambda other: len(other) == len(text))
    if is_rule(text):  # an empty row, unless the board has enough rows without it
        return sum(1 for _ in block) % len(text) != 1
    below = reader.lines[1].text if len(reader.lines) > 1 else ""
    return _cohesion(text, below) >= 2 / 3


def _read_board(puzzle_class: type, reader: Reader) -> Puzzle:
    if not _begins_board(reader, reader.lines[0].text):
        strange = list(reader.peek_block(lambda text: not _is_note(text)))
        for _ in strange:
            reader.take_line()
        cause = f"expected a board's cells, in rows or on one line, found {quoted(strange[0].text)}"
        raise reader.error(cause, strange[0].number)
    first = reader.take_line()
    if size := _SIZE.fullmatch(first.text):
        rows = _read_rows(reader, [], int(size[1]), int(size[2]))
    elif _is_whole_board(first.text):
        rows = [first]
    else:
        widths = Counter(len(line.text) for line in (first, *islice(reader.lines, 4)))
        side = widths.most_common(1)[0][0]
        rows = _read_rows(reader, [first], side, side)
    settings = reader.take_settings(puzzle_class)
    with reader.locating([row.number for row in rows]):
        return cast(Puzzle, puzzle_class([row.text for row in rows], **settings))


def _read_rows(reader: Reader, rows: list[Line], height: int, width: int) -> list[Line]:
    def could_be_row(text: str) -> bool:
        return " " not in text and abs(len(text) - width) <= width // 2

    while len(rows) < height:
        ahead = list(islice(reader.peek_block(could_be_row), height))
        if not ahead or (rows and reader.at_gap() and len(ahead) == height):
            raise reader.error(
                f"the board ends where row {len(rows) + 1} of {height} should be; "
                "one that is not square needs a size line, `rows columns`"
            )
        rows.append(reader.take_line())
    for number, row in enumerate(rows, 1):
        if len(row.text) != width:
            cause = f"row {number} has {counted(len(row.text), 'cell')}, not {width}"
            raise reader.error(ELLIPSIS if "…" in row.text else cause, row.number)
    return rows
