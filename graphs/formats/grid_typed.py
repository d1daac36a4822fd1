"""Reading a contest format as people type and paste it, where it is not exactly as written.

A line that could be a row of the board is a row. A title, a size or an end line is only what cannot
be one, and a text that makes sense both with sizes and as one bare board is refused.
"""

import re
import textwrap
from collections import deque
from collections.abc import Iterator, Sequence
from copy import copy
from functools import partial
from itertools import chain, islice, takewhile
from typing import Any, cast

from graphs.formats.base import Entry
from graphs.formats.grid_layout import SIZES, CaseLayout, read_value, type_of
from graphs.formats.reader import (
    ELLIPSIS,
    NUMBER,
    Line,
    Reader,
    is_heading,
    is_rule,
    is_title,
    mostly,
)
from graphs.formats.rows import (
    could_be_row,
    lists_its_tiles,
    number_rows,
    takes_numbers,
    unspaced,
    usual_tiles,
    without_separators,
)
from graphs.formats.settings import named_setting
from graphs.model.errors import (
    ParseError,
    ParseWarning,
    caught_doubts,
    warn_caller,
)
from graphs.model.protocols import Grid, HasSpace, implements
from graphs.model.puzzle import Puzzle
from graphs.model.wording import counted, quoted

_NUMBERS = re.compile(r"\s*[(-]?\d+(\s*[\s,;x×*]\s*-?\d+)?\)?")
_FLOWING = re.compile(r"\s*\d+\s+\d+\s")
_NAME = re.compile(r"\s*([A-Z][a-z]{2,}|[A-Z]{4,})[-_]?\d*:?")


class _LineSorter:
    def __init__(self, puzzle_class: type, layout: CaseLayout) -> None:
        self.puzzle_class = cast(type[Grid], puzzle_class)
        self.tiles = usual_tiles(self.puzzle_class)
        first = [type_of(puzzle_class, name) for name in layout.before[0]]
        numbers = takewhile(lambda annotation: annotation is int, first)
        self.numbers = len(list(numbers))
        """How many numbers a case begins with."""
        is_sized = set(layout.before[0]) <= set(SIZES)
        self.first_line = (
            f"{'a size line,' if is_sized else 'the line'} `{' '.join(layout.before[0])}`"
        )

    def begins_case(self, words: Sequence[str]) -> bool:
        count = self.numbers
        return len(words) >= count and all(map(NUMBER.fullmatch, words[:count]))

    def is_only_size(self, text: str) -> bool:
        """Say whether a line begins a case, and cannot be a row."""
        words = text.split()
        is_short = len(words) == self.numbers > 0
        return is_short and self.begins_case(words) and not set("".join(words)) <= set(self.tiles)

    def is_row(self, text: str) -> bool:
        cells = without_separators(self.puzzle_class, text)
        return not is_heading(text) and mostly(cells, self.tiles + "…")

    def has_start(self, text: str) -> bool:
        """Say whether this row gives away a board, and is not a title or a rule under one."""
        text, markers = text.strip(), self.puzzle_class.markers
        if text.isalpha() and text.lower().strip(self.tiles.lower()):
            return False
        marked = not markers or markers[0].lower() in text.lower()
        return marked and len(set(text) - set(" \t")) > 1 and self.is_row(text)

    def is_note(self, text: str) -> bool:
        """Say whether this is known for a title or a comment, where a size line could stand."""
        is_ruled = len(set(text.strip())) == 1 and not text.strip().isalnum()
        return not self.has_start(text) and (is_title(text) or is_ruled)

    def is_note_beside(self, text: str, row: str) -> bool:
        """Say whether this is a note above or below a board with no size, given one of its rows."""
        text = text.strip()
        if could_be_row(self.puzzle_class, text, row) or self.is_row(text) or not is_title(text):
            return False
        is_as_wide = len(text) == len(row.strip()) and len(text.split()) == 1
        return not is_as_wide or "```" in text or bool(_NAME.fullmatch(text))


class GridReading:
    def __init__(self, puzzle_class: type, reader: Reader, layout: CaseLayout, end: str) -> None:
        self.puzzle_class, self.reader, self.layout, self.end = puzzle_class, reader, layout, end
        self.sorter = _LineSorter(puzzle_class, layout)
        self._is_any_tile = not lists_its_tiles(self.sorter.puzzle_class)

    def cases(self) -> list[Entry]:
        """Read the text both as one bare board and as cases with sizes, and keep what is sound."""
        lines, again = list(self.reader.lines), Reader(self.reader.text, self.reader.settings)
        first = self._first_case()
        with caught_doubts() as bare_doubts:
            bare = [again.attempt(_read_unsized, self.sorter, again, self.layout)]
        with caught_doubts() as sized_doubts:
            sized = [] if first is None else list(self._sized_cases(first))
        is_sound = bool(sized) and not any(isinstance(entry, ParseError) for entry in sized)
        if isinstance(bare[0], ParseError):
            is_empty = first is not None and not any(self.sorter.is_row(t) for _, t in lines)
            is_bare = not sized and not (is_empty and len(lines[first:]) <= 1)
        elif is_sound and first is not None and self._is_size_line(lines, first):
            if sized != bare:
                raise self._two_readings(lines[first], cast(Grid, bare[0]))
            is_bare = True
        else:
            is_bare = True
        for doubt in bare_doubts if is_bare else sized_doubts:
            warn_caller(cast(Warning, doubt.message))
        return bare if is_bare else sized

    def _is_size_line(self, lines: list[Line], index: int) -> bool:
        """Say whether a line holds just what begins a case, or else the whole input."""
        return len(lines) == 1 or len(lines[index].text.split()) == len(self.layout.before[0])

    def _two_readings(self, line: Line, board: Grid) -> ParseError:
        name, size = self.puzzle_class.__name__, f"{len(board.rows)}×{len(board.rows[0])}"
        return ParseError(
            f"{quoted(line.text)} could be {self.sorter.first_line}, or a row of one {size} board. "
            f"For that board, call {name}(text). For cases with sizes, give the class an alphabet "
            f"with no such row, or write them just as {name}.to_text does",
            case=1,
            line=line.number,
        )

    def _sized_cases(self, first: int) -> Iterator[Entry]:
        reader = self.reader
        promised = self._take_count(first) if self.layout.counted else self._take_extra_count(first)
        while self._seek_case():
            entry = reader.attempt(self._read_case)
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

    def _first_case(self) -> int | None:
        """Return the index of the first line that could begin a case, if there is one."""
        lines = self.reader.lines
        for index, line in enumerate(lines):
            if not self.sorter.begins_case(line.text.split()):
                continue
            if not (self.layout.counted and self._is_count(index)):
                return index
        is_empty = self.layout.counted and [line.text.strip() for line in lines] == ["0"]
        return 1 if is_empty else None

    def _is_count(self, index: int) -> bool:
        """Say whether a line is the count of cases, which is the first that holds one number."""
        earlier = (line.text.strip() for line in islice(self.reader.lines, index + 1))
        numbers = [bool(NUMBER.fullmatch(text)) for text in earlier]
        return numbers[-1] and sum(numbers) == 1

    def _fits_as_size(self, index: int) -> bool:
        """Say whether rows of this size follow a line.

        Where tiles are digits, a size looks like a row.
        """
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
        for index in reversed(range(first)):
            if NUMBER.fullmatch(text := lines[index].text.strip()):
                del lines[index]
                return int(text)
        if len(lines[first].text.split()) > len(self.layout.before[0]):  # all on one line
            count, rest = lines[first].text.split(maxsplit=1)
            reader.lines[first] = Line(lines[first].number, rest)
            return int(count)
        return None

    def _take_extra_count(self, first: int) -> int | None:
        """Take a lone number above the first case for a count, though the layout has none."""
        lines = self.reader.lines
        if (
            first
            and self.sorter.numbers > 1
            and NUMBER.fullmatch(text := lines[first - 1].text.strip())
        ):
            del lines[first - 1]
            return int(text)
        return None

    def _begins_whole_case(self) -> bool:
        """Say whether a line that reads as the terminator is really a case's first setting."""
        reader, layout = self.reader, self.layout
        if reader.words or any(name in SIZES for name in layout.before[0]):
            return False
        trial = GridReading(self.puzzle_class, copy(reader), layout, self.end)
        trial.reader.lines, trial.reader.words = deque(reader.lines), deque()
        with caught_doubts():
            return not isinstance(trial.reader.attempt(trial._read_case), ParseError)

    def _is_end(self, words: Sequence[str]) -> bool:
        end = self.end.split()
        return bool(end) and list(words[: len(end)]) == end

    def _seek_case(self) -> bool:
        """Pass over titles. False at the end of the input."""
        reader, sorter = self.reader, self.sorter
        while reader:
            words = list(islice(reader.words, 9)) or reader.lines[0].text.split()
            is_end = self._is_end(words) or (self.layout.counted and words == ["0", "0"])
            if is_end and not self._begins_whole_case():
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
        """Say whether the rest has no grid, and so was pasted after the last case."""
        rest = [line.text for line in self.reader.lines]
        has_case = any(self.sorter.is_only_size(text) or len(text.split()) > 1 for text in rest)
        return self.reader.case > 1 and not has_case and not any(map(self.sorter.has_start, rest))

    def _skip_case(self) -> None:
        """Go on, after an error, to the next line that surely begins a case."""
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
            values |= _read_line(self.puzzle_class, names, reader, last=False)
        size = values.pop("size", 0)
        height, width = values.pop("rows", size), values.pop("cols", size)
        if min(height, width) < 1:
            first, second = (width, height) if self.layout.width_first else (height, width)
            raise reader.error(f"a board cannot be {first} by {second}")
        rows = self._read_grid(height, width)
        self._refuse_more_rows(rows)
        for names in self.layout.after:
            self._refuse_next_case(names)
            values |= _read_line(
                self.puzzle_class, names, reader, last=names is self.layout.after[-1]
            )
        lines = [row.number for row in rows] + [reader.line]
        values |= reader.take_settings(self.puzzle_class)
        with reader.locating(lines):
            return cast(Puzzle, self.puzzle_class([row.text for row in rows], **values))

    def _refuse_more_rows(self, rows: list[Line]) -> None:
        reader = self.reader
        if reader.words or reader.at_gap() or self.layout.after or self._at_boundary():
            return
        line = reader.lines[0]
        cells = "".join(without_separators(self.sorter.puzzle_class, line.text).split())
        is_as_wide = len(cells) == len(rows[0].text) and self.sorter.is_row(line.text)
        if is_as_wide and not self._is_end(line.text.split()):
            raise reader.error("there are more rows than the size line says", line.number)

    def _refuse_next_case(self, names: Sequence[str]) -> None:
        """Raise ParseError if a size line stands where a setting should."""
        reader = self.reader
        is_word = type_of(self.puzzle_class, names[0]) is str
        if is_word and not reader.words and reader.lines and self._is_size(reader.lines[0].text):
            cause = f"found a size line where the line `{' '.join(names)}` should be"
            raise reader.error(cause, reader.lines[0].number)

    def _read_grid(self, height: int, width: int) -> list[Line]:
        reader = self.reader
        table = [line.text.split() for line in islice(reader.lines, 0 if reader.words else height)]
        is_table = len(table) == height and {len(row) for row in table} == {width}
        if is_table and takes_numbers(self.sorter.puzzle_class) and (rows := number_rows(table)):
            return [Line(reader.take_line().number, row) for row in rows]
        if self.sorter.puzzle_class.floor == " " and not reader.words:
            return self._read_spacious_grid(height, width)
        ahead = [] if reader.words else [line.text.strip() for line in islice(reader.lines, height)]
        whole = [text for text in ahead if len(text) == width and not self._is_size(text)]
        # Where any character is a tile, so is a space, if the size says that it is.
        if self.sorter.puzzle_class.alphabet is None and len(whole) == height:
            return [Line(reader.take_line().number, text) for text in whole]
        return [self._read_row(index, height, width) for index in range(height)]

    def _read_spacious_grid(self, height: int, width: int) -> list[Line]:
        """Read rows in which a space is floor, so that each line counts, even an empty one."""
        reader, first = self.reader, self.reader.line + 1
        texts = reader.raw_lines[first - 1 : first - 1 + height]
        if len(texts) < height:
            raise reader.error(f"the input ends where row {len(texts) + 1} of {height} should be")
        if any(len(text.rstrip()) > width for text in texts):
            texts = textwrap.dedent("\n".join(texts)).split("\n")
        rows = [
            Line(number, text.rstrip().ljust(width)) for number, text in enumerate(texts, first)
        ]
        for index, (number, text) in enumerate(rows, 1):
            if self._is_size(text):
                raise reader.error(
                    f"found a size line where row {index} of {height} should be", number
                )
            if len(text) > width:
                cause = (
                    f"row {index} has {counted(len(text), 'cell')}, but the size line says {width}"
                )
                raise reader.error(cause, number)
            while reader.lines and reader.lines[0].number <= number:
                reader.take_line()
        return rows

    def _is_size(self, text: str) -> bool:
        has_digit_tiles = any(map(str.isdigit, self.sorter.tiles))
        return not has_digit_tiles and self.sorter.numbers > 1 and self.sorter.is_only_size(text)

    def _read_row(self, index: int, height: int, width: int) -> Line:
        reader, expected = self.reader, f"row {index + 1} of {height}"
        starts_line = not reader.words
        if starts_line and reader.lines:
            number, text = reader.lines[0]
            if self._is_size(text) and not (width == len(text.split()) and self._is_any_tile):
                raise reader.error(f"found a size line where {expected} should be", number)
            if len(text.strip()) != width:
                reader.lines[0] = Line(number, without_separators(self.sorter.puzzle_class, text))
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


def _read_line(
    puzzle_class: type, names: Sequence[str], reader: Reader, *, last: bool
) -> dict[str, Any]:
    """Read one line of the layout. If it is a case's ``last``, it may end in several words."""
    expected = f"the line `{' '.join(names)}`"
    next_word = partial(reader.take_word, expected)
    try:
        values = {name: read_value(type_of(puzzle_class, name), next_word) for name in names}
    except ParseError:
        raise
    except ValueError as error:
        raise reader.error(f"expected {expected}, found {error}") from None
    if last and type_of(puzzle_class, names[-1]) is str:
        while reader.words and reader.words[0][0].isalpha():
            values[names[-1]] = f"{values[names[-1]]} {reader.words.popleft()}"
    return values


def _read_unsized(sorter: _LineSorter, reader: Reader, layout: CaseLayout) -> Puzzle:
    puzzle_class = cast(type, sorter.puzzle_class)
    _drop_terminator(sorter, reader, layout)
    named = _take_named(puzzle_class, reader)
    above, below = len(layout.unsized), len(layout.after)
    lines = list(reader.lines)
    # A first setting that is a word would be taken for a title, so its lines are left as they are.
    kept = above if above and type_of(puzzle_class, layout.unsized[0][0]) is str else 0
    lines[kept:] = _without_notes(sorter, lines[kept:], ends_in_words=bool(below))
    if len(lines) <= above + below:
        raise reader.no_board(f"neither {sorter.first_line}, nor a board")
    rows = lines[above : len(lines) - below]
    for row in rows:
        if "…" in row.text:
            raise reader.error(ELLIPSIS, row.number)
    is_size = _NUMBERS.fullmatch(rows[0].text) or (len(rows) == 1 and _FLOWING.match(rows[0].text))
    if is_size and not could_be_row(sorter.puzzle_class, rows[0].text, rows[-1].text):
        found = quoted(rows[0].text)
        raise reader.error(f"expected {sorter.first_line}, found {found}", rows[0].number)

    reader.lines = deque(lines[:above] + lines[len(lines) - below :])
    values: dict[str, object] = {}
    for names in layout.unsized + layout.after:
        values |= _read_line(puzzle_class, names, reader, last=True)
    if reader:
        raise reader.error(f"unexpected {quoted(reader.take_word('text'))} after the case")
    texts = [row.text for row in rows]
    if sorter.puzzle_class.floor == " ":  # a row may be all spaces, even the first or the last
        first, last = rows[0].number, rows[-1].number
        while first > 1 and reader.raw_lines[first - 2].isspace():
            first -= 1
        while "".join(reader.raw_lines[last : last + 1]).isspace():
            last += 1
        texts = reader.raw_lines[first - 1 : last]
    with reader.locating([row.number for row in rows] + [lines[-1].number]):
        is_table = takes_numbers(sorter.puzzle_class) and all(" " in text.strip() for text in texts)
        board = (is_table and number_rows(texts)) or unspaced(sorter.puzzle_class, texts)
        puzzle = puzzle_class(board, **values | named)
        _warn_of_strange_tiles(sorter, puzzle.rows)
    return cast(Puzzle, puzzle)


def _drop_terminator(sorter: _LineSorter, reader: Reader, layout: CaseLayout) -> None:
    texts = [line.text for line in reader.lines]
    if len(texts) < 2 or texts[-1].split() != ["0", "0"]:
        return
    if layout.after or not could_be_row(sorter.puzzle_class, texts[-1], texts[-2]):
        reader.lines.pop()


def _take_named(puzzle_class: type, reader: Reader) -> dict[str, object]:
    named = {line: named_setting(puzzle_class, line.text) for line in reader.lines}
    reader.lines = deque(line for line, found in named.items() if not found)
    return dict(filter(None, named.values())) | dict(reader.settings)


def _without_notes(sorter: _LineSorter, lines: list[Line], ends_in_words: bool) -> list[Line]:
    """Drop the titles and comments above and below a board."""
    texts, puzzle_class = [line.text for line in lines], sorter.puzzle_class
    untitled = (text for text in texts if not is_title(text))
    row = next(chain(filter(sorter.is_row, texts), untitled, reversed(texts)), "")
    is_note = [sorter.is_note_beside(text, row) for text in texts]
    for k in range(1, len(texts)):  # a rule under a title belongs to it
        is_note[k] |= (
            is_note[k - 1] and is_rule(texts[k]) and not could_be_row(puzzle_class, texts[k], row)
        )
    if all(is_note):
        return []
    first, last = is_note.index(False), len(lines) - is_note[::-1].index(False)
    if ends_in_words:  # settings, which may read as prose
        last = 1 + max(k for k, line in enumerate(lines) if k < last or line.text[-1].isalnum())
    # A note has no business holding the only start or target.
    for marker in sorter.puzzle_class.markers:
        if not any(marker.lower() in line.text.lower() for line in lines[first:last]):
            holders = [
                k
                for k, line in enumerate(lines)
                if marker in line.text and " " not in line.text.strip()
            ]
            first, last = min([first, *holders]), max([last, *(k + 1 for k in holders)])
    return lines[first:last]


def _warn_of_strange_tiles(sorter: _LineSorter, rows: Sequence[str]) -> None:
    """Warn of a character that no valid board holds, as its line may have been meant as a title."""
    if not implements(sorter.puzzle_class, HasSpace):
        return
    for line, row in enumerate(rows, 1):
        if isinstance(row, str) and (strange := row.strip(sorter.tiles)):
            cause = (
                f"{strange[0]!r} is none of this puzzle's usual tiles, and is not read as a wall"
            )
            warn_caller(ParseWarning(cause, line=line))
            return
