"""The contest format: a size line and a grid for each case, then ``0 0``."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING, TypeVar

from graphs._text.reader import ELLIPSIS, NUMBER, Line, Reader, mostly, quoted
from graphs._wording import counted

if TYPE_CHECKING:
    from graphs._grid import GridPuzzle

P = TypeVar("P", bound="GridPuzzle")

_NUMBERS = re.compile(r"\s*[(-]?\d+(\s*[\s,;x×*]\s*-?\d+)?\)?")
_WORD = re.compile(r"\s*([A-Z]+|[A-Z]?[a-z]{3,})\W?$")
_SIZE_LINE = re.compile(r"\s*[1-9][0-9]*\s+[1-9][0-9]*")


def read_sized(kind: type[P], reader: Reader) -> Iterator[P]:
    if not _skip_to_size_line(kind, reader):
        yield _read_bare(kind, reader)
        return
    while reader:
        height, width = _read_size(kind, reader)
        if height == width == 0:
            reader.drop_rest(lambda text: kind._has_start(text) or bool(_SIZE_LINE.fullmatch(text)))
            return
        rows = _read_grid(kind, reader, height, width)
        yield _finish(kind, reader, rows)


def _finish(kind: type[P], reader: Reader, rows: list[Line]) -> P:
    settings = kind._read_settings(reader)
    make = partial(kind, [row.text for row in rows], **settings)
    return reader.build(make, [row.number for row in rows] + [reader.line])


def _is_size(words: list[str]) -> bool:
    return len(words) >= 2 and all(map(NUMBER.fullmatch, words[:2]))


def _is_row(kind: type[P], text: str) -> bool:
    return mostly(text, kind._usual_tiles() + "…")


def _skip_to_size_line(kind: type[P], reader: Reader) -> bool:
    """Drop the title. False, with nothing dropped, if the text is a bare board."""
    for index, line in enumerate(reader.lines):
        words = line.text.split()
        if not _is_size(words):
            continue
        if set(words) <= set(kind._usual_tiles()) and len(reader.lines) > index + 1:
            # Tiles are digits here, and the one size that looks like a row is 1 by 1.
            if words != ["1", "1"] or len(reader.lines[index + 1].text.split()) != 1:
                return False
        elif words == ["0", "0"] and any(_is_row(kind, t) for _, t in islice(reader.lines, index)):
            return False
        _drop_title(kind, reader, [reader.take_line() for _ in range(index)])
        return True
    return False


def _drop_title(kind: type[P], reader: Reader, title: list[Line]) -> None:
    """Refuse, rather than lose, a case whose size line is mistyped or missing."""
    words = [line for line in title if len(line.text.split()) == 1 and not _WORD.match(line.text)]
    marked = "".join(line.text for line in words)
    is_board = len(kind.markers) > 1 and all(marker in marked for marker in kind.markers)
    for line in title:
        if (
            kind._has_start(line.text)
            or _is_mistyped_size(kind, line.text)
            or (is_board and line in words)
        ):
            raise reader.error(
                f"expected {_size_line(kind)}, found {quoted(line.text)}", line.number
            )


def _is_mistyped_size(kind: type[P], text: str) -> bool:
    return bool(_NUMBERS.fullmatch(text)) and not _is_row(kind, text)


def _size_line(kind: type[P]) -> str:
    return "a size line, `width depth`" if kind._width_first else "a size line, `rows columns`"


def _read_size(kind: type[P], reader: Reader) -> tuple[int, int]:
    line = " ".join(islice(reader.open_line("a size line"), 20))
    if not _is_size(line.split()):
        hint = ": has the case above more rows than its size says?" if _is_row(kind, line) else ""
        raise reader.error(f"expected {_size_line(kind)}, or `0 0`, found {quoted(line)}{hint}")
    first, second = int(reader.words.popleft()), int(reader.words.popleft())
    if (first == 0) != (second == 0):
        raise reader.error(f"a board cannot be {first} by {second}")
    return (second, first) if kind._width_first else (first, second)


def _read_grid(kind: type[P], reader: Reader, height: int, width: int) -> list[Line]:
    ahead = [] if reader.words else [line.text.strip() for line in islice(reader.lines, height)]
    whole = [text for text in ahead if len(text) == width and not _is_size(text.split())]
    # Where any character is a tile, so is a space, if the size says that it is.
    if kind.alphabet is None and len(whole) == height:
        return [Line(reader.take_line().number, text) for text in whole]
    return [_read_row(kind, reader, index, height, width) for index in range(height)]


def _read_row(kind: type[P], reader: Reader, index: int, height: int, width: int) -> Line:
    starts_line = not reader.words
    words = reader.open_line(f"row {index + 1} of {height}")
    if len(words) == 2 and _is_size(list(words)) and "0" not in kind._usual_tiles():
        raise reader.error(f"found a size line where row {index + 1} of {height} should be")
    parts = [words.popleft()]
    length = len(parts[0])
    # A line of spaced cells is one row; only text that flows from the size on may hold several.
    while words and (length < width or (starts_line and len(parts) > 1)):
        parts.append(words.popleft())
        length += len(parts[-1])
    row = "".join(parts)
    if length == width:
        return Line(reader.line, row)
    if "…" in row:
        raise reader.error(ELLIPSIS)
    cause = f"row {index + 1} has {counted(length, 'cell')}, but the size line says {width}"
    if index == 0 and length == height:
        first = "width" if kind._width_first else "number of rows"
        cause += f": the sizes look swapped, and this format gives the {first} first"
    raise reader.error(cause)


def _read_bare(kind: type[P], reader: Reader) -> P:
    """Read a single board that has no size line."""
    if len(reader.lines) > 1 and reader.lines[-1].text.split() == ["0", "0"]:
        reader.lines.pop()
    lines = [reader.take_line() for _ in range(len(reader.lines) - kind._settings_lines)]
    title = []
    while lines and _is_title(kind, lines[0].text, lines[-1].text):
        title.append(lines.pop(0))
    if lines:
        _drop_title(kind, reader, title)
    if not lines:
        raise reader.error(f"found neither {_size_line(kind)}, nor a board", 1)
    for line in lines:
        if "…" in line.text:
            raise reader.error(ELLIPSIS, line.number)
    rows = unspaced([line.text for line in lines])
    puzzle = _finish(kind, reader, [Line(line.number, row) for line, row in zip(lines, rows)])
    if reader:
        raise reader.error(f"unexpected {quoted(reader.take_word('text'))} after the case")
    return puzzle


def _is_title(kind: type[P], text: str, last_row: str) -> bool:
    is_prose = not _is_spaced(text) and len(text.split()) > 1
    is_odd = is_prose or _is_mistyped_size(kind, text) or len(text.strip()) != len(last_row.strip())
    return is_odd and not _is_row(kind, text)


def _is_spaced(text: str) -> bool:
    return all(len(word) == 1 for word in text.split())


def unspaced(lines: list[str]) -> list[str]:
    """Typed rows without their indentation or, if all have them, the spaces between cells."""
    if all(map(_is_spaced, lines)):
        return ["".join(line.split()) for line in lines]
    return [line.strip() for line in lines]
