"""The contest format: a size line and a grid for each case, then ``0 0``."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import islice

from graphs.formats.base import Format
from graphs.formats.reader import ELLIPSIS, NUMBER, Line, Reader, mostly
from graphs.formats.rows import is_spaced, unspaced
from graphs.formats.settings import read_settings, show_settings
from graphs.model.protocols import Grid
from graphs.model.wording import counted, quoted

_NUMBERS = re.compile(r"\s*[(-]?\d+(\s*[\s,;x×*]\s*-?\d+)?\)?")
_WORD = re.compile(r"\s*([A-Z]+|[A-Z]?[a-z]{3,})\W?$")
_SIZE_LINE = re.compile(r"\s*[1-9][0-9]*\s+[1-9][0-9]*")


@dataclass(frozen=True, kw_only=True)
class GridFormat(Format):
    """A size line, a grid, and perhaps a line of settings."""

    width_first: bool = False
    settings: tuple[str, ...] = ()
    spaced: bool = False

    def cases(self, kind: type[Grid], reader: Reader) -> Iterator[Grid]:
        return _Reading(self, kind, reader).cases()

    def show(self, case: Grid) -> str:
        lines = [" ".join(row) if self.spaced else row for row in case.rows]
        if self.settings:
            lines.append(show_settings(case, self.settings))
        return "\n".join(lines)

    def to_text(self, cases: Iterable[Grid]) -> str:
        return "".join(f"{self._size(case)}\n{case}\n" for case in cases) + "0 0\n"

    def _size(self, case: Grid) -> str:
        height, width = len(case.rows), len(case.rows[0])
        return f"{width} {height}" if self.width_first else f"{height} {width}"


class _Reading:
    """One input, as it is read."""

    def __init__(self, format: GridFormat, kind: type[Grid], reader: Reader) -> None:
        self.format, self.kind, self.reader = format, kind, reader
        self.usual_tiles = kind.alphabet or kind.wall + kind.floor + kind.markers + "".join(
            kind.tiles
        )

    def cases(self) -> Iterator[Grid]:
        if not self._skip_to_size_line():
            yield self._read_bare()
            return
        while self.reader:
            height, width = self._read_size()
            if height == width == 0:
                self.reader.drop_rest(
                    lambda text: self._has_start(text) or bool(_SIZE_LINE.fullmatch(text))
                )
                return
            rows = self._read_grid(height, width)
            yield self._finish(rows)

    def _finish(self, rows: list[Line]) -> Grid:
        settings = (
            read_settings(self.kind, self.format.settings, self.reader)
            if self.format.settings
            else {}
        )
        make = partial(self.kind, [row.text for row in rows], **settings)
        return self.reader.build(make, [row.number for row in rows] + [self.reader.line])

    def _is_row(self, text: str) -> bool:
        return mostly(text, self.usual_tiles + "…")

    def _skip_to_size_line(self) -> bool:
        """Drop the title. False, with nothing dropped, if the text is a bare board."""
        for index, line in enumerate(self.reader.lines):
            words = line.text.split()
            if not _is_size(words):
                continue
            if set(words) <= set(self.usual_tiles) and len(self.reader.lines) > index + 1:
                # Tiles are digits here, and the one size that looks like a row is 1 by 1.
                if words != ["1", "1"] or len(self.reader.lines[index + 1].text.split()) != 1:
                    return False
            elif words == ["0", "0"] and any(
                self._is_row(t) for _, t in islice(self.reader.lines, index)
            ):
                return False
            self._drop_title([self.reader.take_line() for _ in range(index)])
            return True
        return False

    def _drop_title(self, title: list[Line]) -> None:
        """Refuse, rather than lose, a case whose size line is mistyped or missing."""
        words = [
            line for line in title if len(line.text.split()) == 1 and not _WORD.match(line.text)
        ]
        marked = "".join(line.text for line in words)
        is_board = len(self.kind.markers) > 1 and all(
            marker in marked for marker in self.kind.markers
        )
        for line in title:
            if (
                self._has_start(line.text)
                or self._is_mistyped_size(line.text)
                or (is_board and line in words)
            ):
                raise self.reader.error(
                    f"expected {self._size_line()}, found {quoted(line.text)}", line.number
                )

    def _is_mistyped_size(self, text: str) -> bool:
        return bool(_NUMBERS.fullmatch(text)) and not self._is_row(text)

    def _size_line(self) -> str:
        return (
            "a size line, `width depth`"
            if self.format.width_first
            else "a size line, `rows columns`"
        )

    def _read_size(self) -> tuple[int, int]:
        line = " ".join(islice(self.reader.open_line("a size line"), 20))
        if not _is_size(line.split()):
            hint = (
                ": has the case above more rows than its size says?" if self._is_row(line) else ""
            )
            raise self.reader.error(
                f"expected {self._size_line()}, or `0 0`, found {quoted(line)}{hint}"
            )
        first, second = int(self.reader.words.popleft()), int(self.reader.words.popleft())
        if (first == 0) != (second == 0):
            raise self.reader.error(f"a board cannot be {first} by {second}")
        return (second, first) if self.format.width_first else (first, second)

    def _read_grid(self, height: int, width: int) -> list[Line]:
        ahead = (
            []
            if self.reader.words
            else [line.text.strip() for line in islice(self.reader.lines, height)]
        )
        whole = [text for text in ahead if len(text) == width and not _is_size(text.split())]
        # Where any character is a tile, so is a space, if the size says that it is.
        if self.kind.alphabet is None and len(whole) == height:
            return [Line(self.reader.take_line().number, text) for text in whole]
        return [self._read_row(index, height, width) for index in range(height)]

    def _read_row(self, index: int, height: int, width: int) -> Line:
        starts_line = not self.reader.words
        words = self.reader.open_line(f"row {index + 1} of {height}")
        if len(words) == 2 and _is_size(list(words)) and "0" not in self.usual_tiles:
            raise self.reader.error(
                f"found a size line where row {index + 1} of {height} should be"
            )
        parts = [words.popleft()]
        length = len(parts[0])
        # A line of spaced cells is one row; only text that flows from the size on may hold several.
        while words and (length < width or (starts_line and len(parts) > 1)):
            parts.append(words.popleft())
            length += len(parts[-1])
        row = "".join(parts)
        if length == width:
            return Line(self.reader.line, row)
        if "…" in row:
            raise self.reader.error(ELLIPSIS)
        cause = f"row {index + 1} has {counted(length, 'cell')}, but the size line says {width}"
        if index == 0 and length == height:
            first = "width" if self.format.width_first else "number of rows"
            cause += f": the sizes look swapped, and this format gives the {first} first"
        raise self.reader.error(cause)

    def _read_bare(self) -> Grid:
        """Read a single board that has no size line."""
        if len(self.reader.lines) > 1 and self.reader.lines[-1].text.split() == ["0", "0"]:
            self.reader.lines.pop()
        lines = [
            self.reader.take_line()
            for _ in range(len(self.reader.lines) - bool(self.format.settings))
        ]
        title = []
        while lines and self._is_title(lines[0].text, lines[-1].text):
            title.append(lines.pop(0))
        if lines:
            self._drop_title(title)
        if not lines:
            raise self.reader.error(f"found neither {self._size_line()}, nor a board", 1)
        for line in lines:
            if "…" in line.text:
                raise self.reader.error(ELLIPSIS, line.number)
        rows = unspaced([line.text for line in lines])
        puzzle = self._finish([Line(line.number, row) for line, row in zip(lines, rows)])
        if self.reader:
            raise self.reader.error(
                f"unexpected {quoted(self.reader.take_word('text'))} after the case"
            )
        return puzzle

    def _is_title(self, text: str, last_row: str) -> bool:
        is_prose = not is_spaced(text) and len(text.split()) > 1
        is_odd = (
            is_prose or self._is_mistyped_size(text) or len(text.strip()) != len(last_row.strip())
        )
        return is_odd and not self._is_row(text)

    def _has_start(self, text: str) -> bool:
        """Is this a row that gives away a board, and not a title or a rule under one?"""
        text, markers = text.strip(), self.kind.markers
        if text.isalpha() and text.lower().strip(self.usual_tiles.lower()):
            return False
        marked = not markers or markers[0].lower() in text.lower()
        return marked and len(set(text) - set(" \t")) > 1 and mostly(text, self.usual_tiles)


def _is_size(words: list[str]) -> bool:
    return len(words) >= 2 and all(map(NUMBER.fullmatch, words[:2]))
