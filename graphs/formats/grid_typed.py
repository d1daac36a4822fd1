"""Reading a contest format as people type and paste it, where it is not exactly as written.

A line that could be a row of the board is a row. A title, a size or an end line is only what cannot
be one, and a text that makes sense both with sizes and as one bare board is refused.
"""

import re
import textwrap
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, islice, takewhile
from typing import Any, cast

from graphs.common.errors import ParseError, caught_doubts, warn_caller
from graphs.common.wording import counted, quoted
from graphs.formats.base import Entry
from graphs.formats.grid_bare import read_bare
from graphs.formats.grid_layout import SIZES, CaseLayout, read_line, type_of
from graphs.formats.reader import ELLIPSIS, NUMBER, Line, Reader, is_clear_title, is_title
from graphs.formats.rows import (
    could_be_row,
    is_like_row,
    lists_its_tiles,
    long_cell_rows,
    takes_long_cells,
    usual_tiles,
    without_separators,
)
from graphs.model.puzzle import Puzzle

_TWO_NUMBERS = re.compile(r"\s*\d+\s+\d+(\s|$)")


def typed_cases(
    puzzle_class: type, text: str, settings: Mapping[str, object], layout: CaseLayout, end: str
) -> list[Entry]:
    """Read a text both as one bare board and as cases with sizes, and keep what is sound."""
    reader = Reader(text, settings)
    with caught_doubts() as bare_doubts:
        bare = reader.attempt(read_bare, puzzle_class, reader, layout)
    reading = _SizedReading(puzzle_class, Reader(text, settings), layout, end)
    lines = [line for line in reading.reader.lines if not reading.is_note(line.text)]
    before_end = lines[:-1] if lines and lines[-1].text.split() == end.split() else lines
    first = next((line for line in before_end if reading.begins_case(line.text.split())), None)
    with caught_doubts() as sized_doubts:
        sized = list(reading.cases()) if first else []
    if first and sized and not any(isinstance(entry, ParseError) for entry in [bare, *sized]):
        # A matrix whose first row only begins like a size is no rival, unless that row is all.
        is_rival = len(lines) == 1 or len(first.text.split()) == len(layout.before[0])
        if is_rival and sized != [bare]:
            raise _two_readings(first, layout, bare)
    is_empty = [line.text.split() for line in lines] == [["0"] if layout.counted else end.split()]
    is_sized = isinstance(bare, ParseError) and (bool(sized) or is_empty)
    for doubt in sized_doubts if is_sized else bare_doubts:
        warn_caller(cast(Warning, doubt.message))
    return sized if is_sized else [bare]


def _two_readings(line: Line, layout: CaseLayout, board: Any) -> ParseError:
    name, size = type(board).__name__, f"{len(board.rows)}×{len(board.rows[0])}"
    cause = (
        f"{quoted(line.text)} could be {layout.opening}, or a row of one {size} board. For that "
        f"board, call {name}(text). For cases with sizes, give the class an alphabet with no such "
        f"row, or write them just as {name}.to_text does"
    )
    return ParseError(cause, case=1, line=line.number)


class _SizedReading:
    """Reads cases that each give their size, with notes before them and between them."""

    def __init__(self, puzzle_class: type, reader: Reader, layout: CaseLayout, end: str) -> None:
        self.puzzle_class: Any = puzzle_class
        self.reader, self.layout = reader, layout
        self.end = ["0", "0"] if layout.counted else end.split()
        types = (type_of(puzzle_class, name) for name in layout.before[0])
        self.numbers = len(list(takewhile(lambda annotation: annotation is int, types)))
        """How many numbers a case begins with."""

    def cases(self) -> Iterator[Entry]:
        reader, promised = self.reader, self._take_count()
        while self._seek_case():
            entry = reader.attempt(self._read_case)
            if isinstance(entry, ParseError):
                self._skip_case()
            yield entry
        found = reader.case - 1
        if promised is not None and found < promised:
            yield reader.error(f"the input ends after {found:,} of its {promised:,} cases")
        elif promised is not None and found > promised:
            cause = f"the count says {promised:,} cases, but all {found:,} are read"
            reader.warn(cause, reader.line)

    def begins_case(self, words: Sequence[str]) -> bool:
        count = self.numbers
        return len(words) >= count and all(map(NUMBER.fullmatch, words[:count]))

    def _is_size(self, text: str) -> bool:
        words = text.split()
        return self.numbers > 0 and len(words) == self.numbers and self.begins_case(words)

    def is_note(self, text: str) -> bool:
        """Say whether this is a title, a comment or a rule, where a size line could stand."""
        if self.begins_case(text.split()) or self._is_part_of_case(text):
            return False
        return is_title(text) or (len(set(text.strip())) == 1 and not text.strip().isalnum())

    def _is_part_of_case(self, text: str) -> bool:
        """Say whether a line gives away a case: a size, or a row that is no word and no rule."""
        if _TWO_NUMBERS.match(text):
            return text.split() != self.end
        text, tiles = text.strip(), usual_tiles(self.puzzle_class)
        is_word = text.isalpha() and not set(text.lower()) <= set(tiles.lower())
        is_varied = len(set(text) - set(" \t")) > 1
        return is_varied and not is_word and is_like_row(self.puzzle_class, text)

    def _skip_notes(self) -> None:
        reader = self.reader
        while not reader.words and reader.lines and self.is_note(reader.lines[0].text):
            reader.take_line()

    def _take_count(self) -> int | None:
        """Read the number of cases. A lone number is one, even if the layout has none."""
        self._skip_notes()
        words, layout = self.reader.peek_words(), self.layout
        is_alone = len(words) == 1 and (layout.counted or self.numbers > 1)
        is_on_one_line = layout.counted and len(words) > len(layout.before[0])
        if (is_alone or is_on_one_line) and NUMBER.fullmatch(words[0]):
            return int(self.reader.take_word("the count"))
        return None

    def _seek_case(self) -> bool:
        """Pass over notes, and say whether a case is next. If none is, drop what is left."""
        self._skip_notes()
        reader, words, end = self.reader, self.reader.peek_words(), self.end
        rest = chain(reader.words or words, (line.text for line in reader.lines))
        if end and words[: len(end)] == end:
            # No board has a size of 0, but a first setting may well be 0.
            is_size = self.layout.counted or set(self.layout.before[0]) & set(SIZES)
            after = chain([" ".join(words[len(end) :])], rest)
            if not is_size and any(map(self._is_part_of_case, after)):
                return True
            for _ in end:
                reader.take_word("the end")
            reader.drop_rest(" ".join(end), self._is_part_of_case)
        elif self.layout.counted and reader.case > 1 and not self.begins_case(words):
            return any(map(self._is_part_of_case, rest))  # if not, it is the judge's output
        return bool(reader)

    def _skip_case(self) -> None:
        """Go on, after an error, to the next size line that cannot be a row of its neighbors."""
        reader = self.reader
        reader.words.clear()
        while reader.lines:
            text, *below = (line.text for line in islice(reader.lines, 2))
            neighbors = [reader.raw_lines[reader.line - 1], *below]
            is_row = any(could_be_row(self.puzzle_class, text, other) for other in neighbors)
            if (self._is_size(text) or text.split() == self.end) and not is_row:
                return
            reader.take_line()

    def _read_case(self) -> Puzzle:
        reader, layout, values = self.reader, self.layout, dict[str, Any]()
        words = reader.peek_words()
        reader.open_line(layout.opening)
        if not self.begins_case(words):
            raise reader.error(f"expected {layout.opening}, found {quoted(' '.join(words))}")
        for names in layout.before:
            values |= read_line(self.puzzle_class, names, reader, last=False)
        size = values.pop("size", 0)
        height, width = values.pop("rows", size), values.pop("cols", size)
        if min(height, width) < 1:
            first, second = (width, height) if layout.width_first else (height, width)
            raise reader.error(f"a board cannot be {first} by {second}")
        rows = self._read_grid(height, width)
        self._refuse_more_rows()
        for names in layout.after:
            if type_of(self.puzzle_class, names[0]) is str:
                self._refuse_size_line(f"the line `{' '.join(names)}`")
            values |= read_line(self.puzzle_class, names, reader, last=names is layout.after[-1])
        lines = [row.number for row in rows] + [reader.line]
        values |= reader.take_settings(self.puzzle_class)
        with reader.locating(lines):
            return cast(Puzzle, self.puzzle_class([row.text for row in rows], **values))

    def _refuse_more_rows(self) -> None:
        reader = self.reader
        if reader.words or reader.at_gap() or self.layout.after:
            return
        (number, text), last = reader.lines[0], reader.raw_lines[reader.line - 1]
        is_expected = not self.numbers or self._is_size(text) or text.split() == self.end
        if not (is_expected or is_clear_title(text)) and could_be_row(
            self.puzzle_class, text, last
        ):
            raise reader.error("there are more rows than the size line says", number)

    def _refuse_size_line(self, expected: str, width: int = 0) -> None:
        """Raise ParseError if the next line is a size, and no row of ``width`` digits."""
        reader, puzzle_class = self.reader, self.puzzle_class
        if reader.words or not reader.lines or self.numbers < 2:
            return
        has_digits = any(map(str.isdigit, usual_tiles(puzzle_class)))
        could_be_digits = has_digits or (
            width == self.numbers and not lists_its_tiles(puzzle_class)
        )
        if self._is_size(reader.lines[0].text) and not could_be_digits:
            cause = f"found a size line where {expected} should be"
            raise reader.error(cause, reader.lines[0].number)

    def _read_grid(self, height: int, width: int) -> list[Line]:
        reader, puzzle_class = self.reader, self.puzzle_class
        ahead = [line.text.strip() for line in islice(reader.lines, 0 if reader.words else height)]
        rows = long_cell_rows(ahead) if takes_long_cells(puzzle_class) else None
        # Where any character is a tile, so is a space, if the size says that it is.
        if not (rows and len(rows[0]) == width) and puzzle_class.alphabet is None:
            rows = [text for text in ahead if not (self.numbers > 1 and self._is_size(text))]
        if puzzle_class.floor == " " and not reader.words:
            return self._read_spacious_grid(height, width)
        if rows and len(rows) == height and set(map(len, rows)) == {width}:
            return [Line(reader.take_line().number, row) for row in rows]
        return [self._read_row(number, height, width) for number in range(1, height + 1)]

    def _read_spacious_grid(self, height: int, width: int) -> list[Line]:
        """Read rows in which a space is floor, so that each line counts, even an empty one."""
        reader, first, rows = self.reader, self.reader.line + 1, []
        texts = [text.rstrip() for text in reader.raw_lines[first - 1 : first - 1 + height]]
        if any(len(text) > width for text in texts):
            texts = textwrap.dedent("\n".join(texts)).split("\n")
        for number, text in enumerate(texts, 1):
            if text:
                self._refuse_size_line(f"row {number} of {height}")
                reader.take_line()
            if len(text) > width:
                raise reader.error(_other_width(number, len(text), width))
            rows.append(Line(first + number - 1, text.ljust(width)))
        if len(rows) < height:
            raise reader.error(f"the input ends where row {len(rows) + 1} of {height} should be")
        return rows

    def _read_row(self, number: int, height: int, width: int) -> Line:
        reader, expected = self.reader, f"row {number} of {height}"
        self._refuse_size_line(expected, width)
        starts_line = not reader.words
        if starts_line and reader.lines and len((line := reader.lines[0]).text.strip()) != width:
            reader.lines[0] = line._replace(text=without_separators(self.puzzle_class, line.text))
        words = reader.open_line(expected)
        cells, row = list(words), words.popleft()
        # A line of spaced cells is one row; only text that flows from the size on may hold several.
        takes_whole_line = starts_line and len(row) < width
        while words and (len(row) < width or takes_whole_line):
            row += words.popleft()
        if len(row) == width:
            return Line(reader.line, row)
        cause = _other_width(number, len(row), width)
        if number == 1 and len(row) == height:
            first = "width" if self.layout.width_first else "number of rows"
            cause += f": the sizes look swapped, and this format gives the {first} first"
        if starts_line and len(cells) > 1 and len(row) > len(cells):
            cause = self._fault_of_spaced_row(number, cells, width)
        raise reader.error(ELLIPSIS if "…" in row else cause)

    def _fault_of_spaced_row(self, number: int, cells: list[str], width: int) -> str:
        if len(cells) != width:
            return f"row {number} has {len(cells)} words, but the size line says {width} cells"
        if takes_long_cells(self.puzzle_class):
            return f"the rows after row {number} do not all have {width} cells, as it has"
        return (
            f"the cell {quoted(max(cells, key=len))} is more than one character, which takes a "
            "class with GridFormat(spaced=True) and no alphabet"
        )


def _other_width(number: int, cells: int, width: int) -> str:
    return f"row {number} has {counted(cells, 'cell')}, but the size line says {width}"
