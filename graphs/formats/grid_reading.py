"""Reading an input in a grid format, however it was typed or saved."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice
from typing import Any, cast

from graphs.formats.base import Entry
from graphs.formats.grid_lines import LineSorter
from graphs.formats.grid_unsized import read_unsized
from graphs.formats.layout import CaseLayout
from graphs.formats.reader import ELLIPSIS, NUMBER, Line, Reader
from graphs.formats.rows import without_separators
from graphs.formats.settings import read_line, type_of
from graphs.model.errors import ParseError
from graphs.model.puzzle import Puzzle
from graphs.model.wording import counted, quoted


class GridReading:
    def __init__(self, kind: type, reader: Reader, layout: CaseLayout, end: str) -> None:
        self.kind, self.reader, self.layout, self.end = kind, reader, layout, end
        self.sorter = LineSorter(kind, layout)

    def cases(self) -> Iterator[Entry]:
        reader, first = self.reader, self._first_case()
        if first is None:
            yield reader.attempt(read_unsized, self.sorter, reader, self.layout)
            return
        promised = self._take_count(first)
        while self._seek_case():
            entry = reader.attempt(self._read_case)
            if isinstance(entry, ParseError) and (unsized := self._as_unsized()):
                yield unsized
                return
            if isinstance(entry, ParseError):
                self._skip_case()
            yield entry
        found = reader.case - 1
        if promised is not None and found < promised:
            yield reader.error(f"the input ends after {found:,} of its {promised:,} cases")
        elif promised is not None and found > promised:
            reader.warn(
                f"the count says {promised:,} cases, but all {found:,} are read", reader.line
            )

    def _as_unsized(self) -> Puzzle | None:
        """Settings above a board that was typed with no size can pass for its size."""
        reader = self.reader
        if not self.layout.unsized or reader.case != 2:
            return None
        again = Reader(reader.text, reader.settings)
        entry = again.attempt(read_unsized, self.sorter, again, self.layout)
        return None if isinstance(entry, ParseError) else entry

    def _first_case(self) -> int | None:
        """The index of the line that begins the first case, or None if no size is given."""
        lines, sorter = self.reader.lines, self.sorter
        for index, line in enumerate(lines):
            words = line.text.split()
            if not sorter.begins_case(words) or (self.layout.counted and self._is_count(index)):
                continue
            if set(words) <= set(sorter.tiles) and len(lines) > index + 1:
                return index if self._fits_as_size(index) else None
            has_rows_above = any(sorter.is_row(text) for _, text in islice(lines, index))
            return None if self._is_end(words) and has_rows_above else index
        is_empty = self.layout.counted and [line.text.strip() for line in lines] == ["0"]
        return 1 if is_empty else None

    def _is_count(self, index: int) -> bool:
        """Where a case begins with one number too, the first such line is the count."""
        earlier = (line.text.strip() for line in islice(self.reader.lines, index + 1))
        numbers = [bool(NUMBER.fullmatch(text)) for text in earlier]
        return numbers[-1] and sum(numbers) == 1

    def _fits_as_size(self, index: int) -> bool:
        """Tiles are digits here, so a size looks like a row. Do rows of that size follow it?"""
        before = self.layout.before
        words = [
            line.text.split() for line in islice(self.reader.lines, index, index + len(before) + 9)
        ]
        if len(words[0]) != len(before[0]):
            return False
        given = dict(zip(chain(*before), chain(*words)))
        height, width = (given.get(name, given.get("size", "")) for name in ("rows", "cols"))
        if not (NUMBER.fullmatch(height) and NUMBER.fullmatch(width) and int(height)):
            return False
        widths = [len("".join(row)) for row in words[len(before) :]][: int(height)]
        return widths == [int(width)] * min(int(height), 9)

    def _take_count(self, first: int) -> int | None:
        reader, lines = self.reader, self.reader.lines
        if not self.layout.counted:
            return None
        for index in reversed(range(first)):
            if NUMBER.fullmatch(text := lines[index].text.strip()):
                del lines[index]
                return int(text)
        if len(lines[first].text.split()) > len(self.layout.before[0]):  # all on one line
            count, rest = lines[first].text.split(maxsplit=1)
            reader.lines[first] = Line(lines[first].number, rest)
            return int(count)
        return None

    def _is_end(self, words: Sequence[str]) -> bool:
        end = self.end.split()
        return bool(end) and list(words[: len(end)]) == end

    def _seek_case(self) -> bool:
        """Pass over titles. False at the end of the input."""
        reader, sorter = self.reader, self.sorter
        while reader:
            words = list(islice(reader.words, 9)) or reader.lines[0].text.split()
            if self._is_end(words) or (self.layout.counted and words == ["0", "0"]):
                reader.open_line("the end")
                for _ in self.end.split() or words:
                    reader.words.popleft()
                reader.drop_rest(
                    self.end or "0 0",
                    self._is_like_case,
                )
            elif reader.words or sorter.begins_case(words):
                return True
            elif sorter.is_note(reader.lines[0].text):
                reader.take_line()
            elif self.layout.counted and self._is_sample_output():
                reader.lines.clear()
            else:
                return True
        return False

    def _is_like_case(self, text: str) -> bool:
        is_size = self.sorter.is_only_size(text) and not self._is_end(text.split())
        return self.sorter.has_start(text) or (is_size and self.sorter.numbers > 1)

    def _is_sample_output(self) -> bool:
        """With no terminator, what was pasted after the last case is known by having no grid."""
        rest = [line.text for line in self.reader.lines]
        has_case = any(self.sorter.is_only_size(text) or len(text.split()) > 1 for text in rest)
        return self.reader.case > 1 and not has_case and not any(map(self.sorter.has_start, rest))

    def _skip_case(self) -> None:
        """After an error, go on to the next line that surely begins a case."""
        reader = self.reader
        reader.words.clear()
        while reader.lines and not self._at_boundary():
            reader.take_line()

    def _at_boundary(self) -> bool:
        lines = self.reader.lines
        words = lines[0].text.split()
        if self._is_end(words) and len(words) == len(self.end.split()):
            return "0" not in self.sorter.tiles or len(lines) == 1
        if self.sorter.is_only_size(lines[0].text):
            return True
        return self.sorter.numbers > 0 and self.sorter.begins_case(words) and self._fits_as_size(0)

    def _read_case(self) -> Puzzle:
        reader, values = self.reader, dict[str, Any]()
        words = reader.open_line(self.sorter.first_line)
        if not self.sorter.begins_case(list(islice(words, self.sorter.numbers))):
            found = quoted(" ".join(islice(words, 20)))
            raise reader.error(f"expected {self.sorter.first_line}, found {found}")
        for names in self.layout.before:
            values |= read_line(self.kind, names, reader, last=False)
        size = values.pop("size", 0)
        height, width = values.pop("rows", size), values.pop("cols", size)
        if min(height, width) < 1:
            first, second = (width, height) if self.layout.width_first else (height, width)
            raise reader.error(f"a board cannot be {first} by {second}")
        rows = self._read_grid(height, width)
        self._refuse_more_rows(rows)
        for names in self.layout.after:
            self._refuse_next_case(names)
            values |= read_line(self.kind, names, reader, last=names is self.layout.after[-1])
        lines = [row.number for row in rows] + [reader.line]
        values |= reader.take_settings(self.kind)
        with reader.locating(lines):
            return cast(Puzzle, self.kind([row.text for row in rows], **values))

    def _refuse_more_rows(self, rows: list[Line]) -> None:
        reader = self.reader
        if reader.words or reader.at_gap() or self.layout.after or self._at_boundary():
            return
        line = reader.lines[0]
        cells = "".join(without_separators(self.sorter.kind, line.text).split())
        is_as_wide = len(cells) == len(rows[0].text) and self.sorter.is_row(line.text)
        if is_as_wide and not self._is_end(line.text.split()):
            raise reader.error("there are more rows than the size line says", line.number)

    def _refuse_next_case(self, names: Sequence[str]) -> None:
        """Or a missing setting would take the next case's size with it."""
        reader = self.reader
        is_word = type_of(self.kind, names[0]) is str
        if is_word and not reader.words and reader.lines and self._is_size(reader.lines[0].text):
            cause = f"found a size line where the line `{' '.join(names)}` should be"
            raise reader.error(cause, reader.lines[0].number)

    def _read_grid(self, height: int, width: int) -> list[Line]:
        reader = self.reader
        ahead = [] if reader.words else [line.text.strip() for line in islice(reader.lines, height)]
        whole = [text for text in ahead if len(text) == width and not self._is_size(text)]
        # Where any character is a tile, so is a space, if the size says that it is.
        if self.sorter.kind.alphabet is None and len(whole) == height:
            return [Line(reader.take_line().number, text) for text in whole]
        return [self._read_row(index, height, width) for index in range(height)]

    def _is_size(self, text: str) -> bool:
        has_digit_tiles = any(map(str.isdigit, self.sorter.tiles))
        return not has_digit_tiles and self.sorter.numbers > 1 and self.sorter.is_only_size(text)

    def _read_row(self, index: int, height: int, width: int) -> Line:
        reader, expected = self.reader, f"row {index + 1} of {height}"
        starts_line = not reader.words
        if starts_line and reader.lines:
            number, text = reader.lines[0]
            if self._is_size(text):
                raise reader.error(f"found a size line where {expected} should be", number)
            if len(text.strip()) != width:
                reader.lines[0] = Line(number, without_separators(self.sorter.kind, text))
        words = reader.open_line(expected)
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
            first = "width" if self.layout.width_first else "number of rows"
            cause += f": the sizes look swapped, and this format gives the {first} first"
        raise reader.error(cause)
