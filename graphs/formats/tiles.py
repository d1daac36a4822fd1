"""Sliding tiles: rows of numbers, perhaps under a size line and above the rows of a goal."""

import re
from collections import deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from math import isqrt
from typing import Any, TypeAlias, cast

from graphs.common.errors import ParseError, ParseWarning, warn_caller
from graphs.common.wording import quoted
from graphs.formats.base import BuiltInFormat, Entry, require_exact, take_named
from graphs.formats.reader import NUMBER, Line, Reader, is_title
from graphs.formats.settings import named_lines
from graphs.model.puzzle import Puzzle

_GOAL_WORD = re.compile(r"(?<![a-z])(goal|target|final)(?![a-z])", re.IGNORECASE)
_SHORT_GOAL = re.compile(r"\W*(\w+[ _]){0,2}(goal|target|final)([ _]?\w+)?\W*", re.IGNORECASE)
_GOAL = re.compile(r"[^\d:]*(?<![a-z])(goal|target|final)([ _]?[a-z]+)?\W*", re.IGNORECASE)
"""After a board, a whole sentence may announce its goal."""
_LABEL = re.compile(r"(\s*[^\W\d][\w :=]*[:=])((?:\D*\d){3}.*)")
_COMMENT = re.compile(r"\s(#|//).*")
_SHORT_ROW = 3
"""So few numbers on a line can only be one row."""
_BORDER = re.compile(r"[-+=|\s\[\](),]+")

TypedTiles: TypeAlias = str | Iterable[int] | Iterable[str | Iterable[int]]
Tiles: TypeAlias = tuple[tuple[int, ...], ...]

BLANKS = frozenset("xX_.*-bB")
"""What people write for the blank, besides 0."""


class TilesFormat(BuiltInFormat):
    def _exact_cases(
        self, puzzle_class: type, lines: deque[str], settings: Mapping[str, object]
    ) -> Iterator[Puzzle]:
        while True:
            block = []
            while lines and lines[0] and "=" not in lines[0]:
                block.append(lines.popleft())
            board, _, goal = "\n".join(block).partition("\ngoal\n")
            named = {"goal": goal or None} | take_named(puzzle_class, lines)
            case = puzzle_class(board, **named)
            require_exact(_case_lines(case, for_file=True) == block)
            yield puzzle_class(board, **named | dict(settings)) if settings else case
            if not lines:
                return
            require_exact(lines.popleft() == "")

    def _typed_cases(
        self, puzzle_class: type, text: str, settings: Mapping[str, object]
    ) -> Iterator[Entry]:
        reader, counts = Reader(text, settings), []
        reader.lines = deque(part for line in reader.lines for part in _parts(line))
        for _ in reader.each_case(_begins_case, _is_note):
            if _at_count(reader):
                counts.append(reader.take_line())
            else:
                yield reader.attempt(_read_case, puzzle_class, reader)
        if [line.text.strip() for line in counts] != [str(reader.case - 1)]:
            for line in counts:
                reader.pass_over(line)

    def to_text(self, cases: Iterable[Any]) -> str:
        blocks = ([*_case_lines(case, for_file=True), *self.named_settings(case)] for case in cases)
        return "\n".join("\n".join(block) + "\n" for block in blocks)

    def show(self, case: Any) -> str:
        return "\n".join(_case_lines(case, for_file=False))

    def named_settings(self, case: Any) -> list[str]:
        return named_lines(case, ["goal"])


def _case_lines(case: Any, *, for_file: bool) -> list[str]:
    """Write a board and its goal. A lone row ends in `/` if it might pass for several."""
    width = len(case.rows[0])
    is_doubtful = len(case.rows) == 1 and (width > _SHORT_ROW if for_file else _square_side(width))

    def lines(rows: Tiles) -> list[str]:
        return [" ".join(map(str, row)) + (" /" if is_doubtful else "") for row in rows]

    goal = [] if case.goal == in_order(case.rows) else ["goal", *lines(case.goal)]
    return [*lines(case.rows), *goal]


def _parts(line: Line) -> list[Line]:
    """Drop a comment at a line's end, and give a label such as `Goal:` a line of its own."""
    text = _COMMENT.sub("", line.text) if line.text.strip()[0] not in "#/" else line.text
    labeled = _LABEL.fullmatch(text)
    parts = labeled.groups() if labeled and _is_row(labeled[2]) else [text]
    return [Line(line.number, part) for part in parts]


def _words(text: str) -> list[str]:
    return list(chain(*_rows_in(text)))


def _is_row(text: str) -> bool:
    """Say whether this is a row of numbers, even with one or two mistyped."""
    words = _words(text)
    if not words or _BORDER.fullmatch(text) or text.lstrip().startswith(("#", "//", ";")):
        return False
    numbers = sum(word.isdigit() or word in BLANKS for word in words)
    return 3 * numbers >= 2 * len(words) or (words[0].isdigit() and max(map(len, words)) <= 2)


def _begins_case(text: str) -> bool:
    return _is_row(text) or bool(_SHORT_GOAL.fullmatch(text))


def _is_note(text: str) -> bool:
    return is_title(text) or bool(_BORDER.fullmatch(text)) or text.lstrip().startswith("#")


def _size_ahead(reader: Reader) -> tuple[int, int] | None:
    """Return the size on the next line, if it is one and a board of that size follows."""
    size = _words(reader.lines[0].text)
    if len(size) > 2 or not all(word.isdigit() and len(word) <= 3 for word in size):
        return None
    height, width = int(size[0]), int(size[-1])
    below = [_words(line.text) for line in islice(reader.lines, 1, height + 1)]
    for rows in (below, below[:1]):
        words = list(chain(*rows))
        is_shaped = len(rows) == 1 or all(len(row) == width for row in rows)
        if len(words) > 1 and len(words) == height * width and is_shaped and _is_arrangement(words):
            return height, width
    return None


def _at_count(reader: Reader) -> bool:
    """Say whether a lone number is next, which is neither a size nor the top of a column."""
    words = [_words(line.text) for line in islice(reader.lines, 2)]
    if len(words) != 2 or len(words[0]) != 1 or len(words[1]) < 2:
        return False
    number = words[0][0]
    return number.isdigit() and len(number) <= 3 and _size_ahead(reader) is None


def _read_case(puzzle_class: type, reader: Reader) -> Puzzle:
    if _SHORT_GOAL.fullmatch(reader.lines[0].text):
        heading = reader.take_line()
        _read_rows(reader)
        raise reader.error("a goal follows its board, and this follows none", heading.number)
    if not _is_row(reader.lines[0].text):
        strange = [reader.take_line() for _ in list(reader.peek_block(lambda t: not _is_note(t)))]
        cause = f"expected rows of numbers, found {quoted(strange[0].text)}"
        raise reader.error(cause, strange[0].number)
    rows, goal = _read_rows(reader), list[Line]()
    if _at_goal(reader):
        reader.take_line()
        goal = _read_rows(reader)
    texts = ["\n".join(row.text for row in part) for part in (rows, goal)]
    settings = {"goal": texts[1] or None, **reader.take_settings(puzzle_class)}
    with reader.locating([row.number for row in rows + goal]):
        return cast(Puzzle, puzzle_class(texts[0], **settings))


def _at_goal(reader: Reader) -> bool:
    """Say whether the heading of a goal is next, and warn of a title that might be one."""
    ahead = list(islice(reader.lines, 2))
    if ahead and _SHORT_GOAL.fullmatch(ahead[0].text):
        return True
    if len(ahead) < 2 or not (_GOAL_WORD.search(ahead[0].text) and _is_row(ahead[1].text)):
        return False
    if not _GOAL.fullmatch(ahead[0].text):
        cause = f"{quoted(ahead[0].text)} is read as a title; a goal follows the word goal alone"
        reader.warn(cause, ahead[0].number)
    return bool(_GOAL.fullmatch(ahead[0].text))


def _warn_of_one_line(words: list[str], line: int) -> None:
    if not _is_arrangement(words) or len(words) <= _SHORT_ROW:
        return
    count, side, numbers = len(words), _square_side(len(words)), list(map(int, _numbers_in(words)))
    tiles = [number for number in numbers if number]
    is_solvable_row = tiles == sorted(tiles)
    if side and is_solvable_row and numbers.index(0) < count - side:
        cause = f"these {count} numbers are read as a square; end the line with / for one row"
    elif not side and (
        not is_solvable_row or any(count % k == 0 for k in range(2, isqrt(count) + 1))
    ):
        cause = f"these {count} numbers are read as one row; part rows with / or new lines"
        if _is_arrangement(words[1:]):
            cause += ", and remove the first if it is a size"
    else:
        return
    warn_caller(ParseWarning(cause, line=line))


def _read_rows(reader: Reader) -> list[Line]:
    """Read until the numbers make a whole board and the next line is not more of it."""
    if reader.lines and (size := _size_ahead(reader)):
        return _read_sized(reader, *size)
    rows: list[Line] = []
    seen: set[str] = set()
    numbers: set[str] = set()
    count = 0
    least_missing = 0
    while reader.lines and not reader.at_terminator():
        text = reader.lines[0].text
        if _BORDER.fullmatch(text):
            reader.take_line()
            continue
        words = _words(text)
        words = list(words[0]) if len(words) == 1 and len(words[0]) > 2 else words  # as in 412
        # A lone blank in another spelling is more likely a typo than the next board.
        repeats = any(
            n in numbers for n in _numbers_in(w for w in words if w not in BLANKS or w in seen)
        )
        has_every_tile = count > 0 and least_missing == count
        is_whole = has_every_tile or (len(rows) == 1 and count >= 9 and repeats)
        is_over = (repeats or reader.at_gap()) if is_whole else (repeats and reader.at_gap())
        if is_over or not _is_row(text):
            break
        line, parts = reader.take_line(), _rows_in(text)
        if len(parts) > 1:
            rows += [Line(line.number, " ".join(part)) for part in parts]
        else:
            rows.append(line)
        seen.update(words)
        numbers.update(_numbers_in(words))
        count += len(words)
        while str(least_missing) in numbers:
            least_missing += 1
    if not rows:
        raise reader.error("expected rows of numbers after this line")
    return rows


def _read_sized(reader: Reader, height: int, width: int) -> list[Line]:
    reader.take_line()
    rows: list[Line] = []
    while len(rows) < height:
        number, text = reader.take_line()
        rows += [Line(number, " ".join(row) + " /") for row in _folded(_words(text), width)]
    return rows


def _rows_in(text: str) -> list[list[str]]:
    """Return the words of each row on a line. Rows are parted by `/`, or stand in brackets."""
    parts = re.split(r"/|[\])]\s*,?\s*[\[(]", text)
    rows = [re.findall(r"[^\s,;|\[\]()'\"]+", part) for part in parts]
    return [row for row in rows if row]


def _numbers_in(words: Iterable[str]) -> list[str]:
    return ["0" if word in BLANKS else word.lstrip("0") or "0" for word in words]


def _is_arrangement(words: Sequence[str]) -> bool:
    return bool(words) and set(_numbers_in(words)) == set(map(str, range(len(words))))


def _folded(words: list[str], width: int) -> list[list[str]]:
    return [words[first : first + width] for first in range(0, len(words), width)]


def _square_side(count: int) -> int | None:
    """Return the side of the square that this many numbers on one line stand for."""
    side = isqrt(count)
    return side if side > 2 and side**2 == count else None


def with_goal_apart(
    typed: TypedTiles, goal: TypedTiles | None
) -> tuple[TypedTiles, TypedTiles | None]:
    """Split a board's text at the heading of a goal, if it has one."""
    lines = enumerate(typed.splitlines() if isinstance(typed, str) else (), 1)
    parts = [part for number, text in lines if text.strip() for part in _parts(Line(number, text))]
    texts = [part.text for part in parts]
    for place, (number, text) in enumerate(parts):
        if place and _GOAL.fullmatch(text):
            if goal is not None:
                raise ParseError("the text has a goal, and goal= gives another", line=number)
            return "\n".join(texts[:place]), "\n".join(texts[place + 1 :])
    return typed, goal


def tile_rows(typed: TypedTiles, first_line: int, width: int | None = None) -> Tiles:
    """Read typed tiles as rows.

    Numbers on one line fill rows of ``width``, or else a square if they can.
    """
    if isinstance(typed, str):
        table = [row for line in typed.splitlines() for row in _rows_in(line)]
        is_flat = len(table) == 1 and "/" not in typed
    else:
        items: list[Any] = list(typed)
        is_flat = bool(items) and not any(isinstance(item, Iterable) for item in items)
        table = [_typed_words(row) for row in ([items] if is_flat else items)]
        width = width or (2 if is_flat and len(items) == 4 else None)
    digits = [list(row[0]) for row in table if len(row) == 1]
    if len(digits) == len(table) and _is_arrangement(list(chain(*digits))):  # as in 412/053/786
        table = digits
    if is_flat and isinstance(typed, str) and width is None:
        _warn_of_one_line(table[0], first_line)
    if is_flat and (width := width or _square_side(len(table[0]))) and len(table[0]) % width == 0:
        table = _folded(table[0], width)
    return _checked(table, first_line)


def _typed_words(row: str | Iterable[int]) -> list[str]:
    return _words(row) if isinstance(row, str) else list(map(str, row))


def _checked(table: list[list[str]], first_line: int) -> Tiles:
    if not table or not table[0]:
        raise ParseError("the board is empty", line=first_line)
    count, seen = len(table) * len(table[0]), set()
    for line, words in enumerate(table, first_line):
        if len(words) != len(table[0]):
            cause = f"this row has {len(words)} numbers, but the first has {len(table[0])}"
            raise ParseError(cause, line=line)
    for line, words in enumerate(table, first_line):
        for word, number in zip(words, _numbers_in(words)):
            if not NUMBER.fullmatch(number) or int(number) >= count or number in seen:
                fault = "stands twice" if number in seen else "is not one of them"
                cause = (
                    f"a {len(table)}×{len(words)} board holds each of 0 to {count - 1} once, "
                    f"but {quoted(word)} {fault}"
                )
                if len(table) == 1 and _is_arrangement(words[1:]):
                    cause += ": if the first number counts the boards, remove it"
                raise ParseError(cause, line=line)
            seen.add(number)
    return tuple(tuple(map(int, _numbers_in(words))) for words in table)


def in_order(rows: Sequence[Sequence[int]]) -> Tiles:
    width = len(rows[0])
    tiles = (*range(1, len(rows) * width), 0)
    return tuple(tiles[first : first + width] for first in range(0, len(tiles), width))
