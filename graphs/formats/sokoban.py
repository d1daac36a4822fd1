"""Collections of Sokoban levels: XSB, SOK with its run lengths, and the XML of `.slc` files."""

import re
import textwrap
from collections import deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import count, islice
from typing import cast
from xml.parsers import expat

from graphs.common.aliases import Cell
from graphs.common.errors import ParseError
from graphs.common.traversal import breadth_first
from graphs.formats.base import BuiltInFormat, Entry, case_text, require_exact, take_named
from graphs.formats.reader import ELLIPSIS, Line, Reader, has_word, is_rule, is_title
from graphs.formats.rows import TypedBoard, typed_rows
from graphs.formats.settings import named_lines
from graphs.model.look import neighbors
from graphs.model.protocols import Grid
from graphs.model.puzzle import Puzzle
from graphs.model.step_rules import occurrences

_ROW = re.compile(r"[-_\s#@+$*.pPbB0-9()|…]*[-_#@+$*.pPbB)|…]")
_NUMBERING = re.compile(r"[\W_]*\w?[\W_]?\d[\d\s.,:/-]*[)\]]?|\s*\d+[A-Za-z]")
_WEIGHTS = re.compile(r"\s*\d+(\s+\d+)+")
_SAVED_GAME = re.compile(r"[\s\d()\[\]*]*[lurdLURD][\s\d()\[\]*lurdLURD]*")
_SPELLINGS = str.maketrans("-_\xa0pPbB", "   @+$*")

MAX_EXPANDED = 1_000_000


class SokobanFormat(BuiltInFormat):
    def _exact_cases(
        self, puzzle_class: type, lines: deque[str], settings: Mapping[str, object]
    ) -> Iterator[Puzzle]:
        for number in count(1):
            require_exact(lines.popleft() == f"; {number}")
            rows = []
            while lines and lines[0] and "=" not in lines[0]:
                rows.append(lines.popleft())
            level = puzzle_class(rows, **take_named(puzzle_class, lines) | dict(settings))
            require_exact(self.show(level).split("\n") == rows)
            yield level
            if not lines:
                return
            require_exact(lines.popleft() == "")

    def _typed_cases(
        self, puzzle_class: type, text: str, settings: Mapping[str, object]
    ) -> Iterator[Entry]:
        reader = Reader(text, settings)
        if _is_slc(text):
            for lines in _slc_levels(reader):
                yield reader.attempt(_build, puzzle_class, reader, lines, settings)
            return
        _drop_comment_blocks(reader)

        def is_last_level_read() -> bool:  # before a level, `0 0` is the weights of its boxes
            return not any(_begins_level(line.text) for line in reader.lines)

        for _ in reader.each_case(_begins_level, _is_note, is_last_level_read):
            if _at_banner(reader):
                reader.take_line()
            else:
                yield reader.attempt(_read_level, puzzle_class, reader)

    def show(self, case: Grid) -> str:
        return "\n".join(row.rstrip() or "-" for row in case.rows)

    def flaw(self, case: Grid) -> str:
        """Say why a level would be refused if it were typed, for the editor."""
        gap = gap_in_walls(case.rows)
        return f"the walls are open at {gap}" if gap else ""

    def named_settings(self, case: Grid) -> list[str]:
        return named_lines(case)

    def to_text(self, cases: Iterable[Grid]) -> str:
        return "\n".join(f"; {k}\n{case_text(self, case)}" for k, case in enumerate(cases, 1))

    def rows(self, kind: type[Grid], board: TypedBoard) -> list[str]:
        if isinstance(board, str):
            board = [line for line in board.splitlines() if line.strip()]
        return _padded(typed_rows(kind, board))


def _padded(texts: Iterable[str]) -> list[str]:
    """Return a rectangle of the usual tiles."""
    texts = textwrap.dedent("\n".join(texts)).split("\n")
    rows = [row.rstrip().translate(_SPELLINGS) for text in texts for row in _expanded(text)]
    width = max(map(len, rows))
    return [row.ljust(width) for row in rows]


def _is_row(text: str) -> bool:
    return bool(_ROW.fullmatch(text)) and not _NUMBERING.fullmatch(text)


def _begins_level(text: str) -> bool:
    """Say whether this is a row with a wall or a box that serves as one, even if mistyped."""
    if _is_row(text):
        return text.strip() != "#" and any(tile in text for tile in "#*B") and not is_rule(text)
    return bool(re.fullmatch(r"\s*#.*#", text)) and not has_word(text)


def _is_note(text: str) -> bool:
    if _WEIGHTS.fullmatch(text):
        return False
    return (
        text.strip() == "#"
        or is_title(text)
        or bool(_NUMBERING.fullmatch(text) or _SAVED_GAME.fullmatch(text))
    )


def _continues_level(text: str) -> bool:
    return _is_row(text) or not (_is_note(text) or _WEIGHTS.fullmatch(text) or "=" in text)


def _drop_comment_blocks(reader: Reader) -> None:
    """Drop all between `Comment:` and `Comment-End:`, which may even be a diagram."""
    kept, opened = list[Line](), None
    for line in reader.lines:
        word = line.text.strip().lower()
        if opened is not None and word.startswith(("comment-end", "comment_end")):
            del kept[opened:]
            opened = None
        elif word == "comment:":
            opened = len(kept)
        kept.append(line)
    reader.lines = deque(kept)


def _at_banner(reader: Reader) -> bool:
    """Say whether a lone line of `#` is next, as under a title, and not the top of a level."""
    block = list(islice(reader.peek_block(_continues_level), 2))
    if len(block) != 1 or block[0].text.strip("# "):
        return False
    below = reader.lines[1].text if len(reader.lines) > 1 else ""
    return not (_begins_level(below) and below.strip("# "))


def _read_level(puzzle_class: type, reader: Reader) -> Puzzle:
    """Read one level. Blank lines part levels, except where neither side is a level by itself."""
    lines = _take_block(reader)
    while reader.lines and _begins_level(reader.lines[0].text) and not _is_whole(lines):
        if _is_whole(list(reader.peek_block(_continues_level))) or _has_two_players(lines, reader):
            break
        lines += _take_block(reader)
    return _build(puzzle_class, reader, lines, reader.take_settings(puzzle_class))


def _take_block(reader: Reader) -> list[Line]:
    lines = [reader.take_line()]
    while not reader.at_gap() and _continues_level(reader.lines[0].text):
        if _is_one_line_level(lines[-1].text) and _is_whole(lines[-1:]):
            break
        lines.append(reader.take_line())
    return lines


def _is_one_line_level(text: str) -> bool:
    return text.count("|") > 1


def _players(lines: Iterable[Line]) -> int:
    return sum(line.text.count(tile) for line in lines for tile in "@+pP")


def _has_two_players(lines: list[Line], reader: Reader) -> bool:
    return _players(lines) > 0 and _players(reader.peek_block(_continues_level)) > 0


def _is_whole(lines: list[Line]) -> bool:
    """Say whether these lines have a player, with walls all around."""
    try:
        rows = _padded(line.text for line in lines)
    except ParseError:
        return False
    return _players(lines) > 0 and gap_in_walls(rows) is None


def _build(
    puzzle_class: type, reader: Reader, lines: list[Line], settings: Mapping[str, object]
) -> Puzzle:
    rows: list[Line] = []
    for number, text in lines:
        if "…" in text:
            raise reader.error(ELLIPSIS, number)
        with reader.locating([number]):
            rows += [Line(number, row) for row in _expanded(text)]
    while len(rows) > 1 and not rows[-1].text.strip("-_ "):  # a rule under the level
        rows.pop()
    with reader.locating([row.number for row in rows] or [reader.line]):
        level = puzzle_class([row.text for row in rows], **settings)
        if gap := gap_in_walls(level.rows):
            cause = f"the walls are open at {gap}: is a row missing, or its leading spaces?"
            raise ParseError(cause, line=gap[0] + 1)
    return cast(Puzzle, level)


def gap_in_walls(rows: Sequence[str]) -> Cell | None:
    """Return a cell on the edge that the player could walk to, were there no boxes."""

    def free_neighbors(cell: Cell) -> list[Cell]:
        return [(row, col) for row, col in neighbors(cell) if rows[row][col] != "#"]

    players = [*occurrences(rows, "@"), *occurrences(rows, "+")]
    for (row, col), _ in breadth_first(players, free_neighbors):
        if row in (0, len(rows) - 1) or col in (0, len(rows[0]) - 1):
            return row, col
    return None


def _expanded(text: str) -> list[str]:
    """Return the rows of a line such as `4#|#2(-$)#`."""
    if not re.search(r"[0-9(|]", text):
        return [text]
    return undo_run_lengths(text.strip().removesuffix("|")).split("|")


def undo_run_lengths(text: str) -> str:
    groups, counts, size = [list[str]()], list[int](), 0
    for digits, char in re.findall(r"([0-9]{0,9})(.)", text):
        if char == "(":
            groups.append([])
            counts.append(int(digits or 1))
            continue
        run, count = char, int(digits or 1)
        if char == ")" and counts:
            run, count = "".join(groups.pop()), counts.pop()
            size -= len(run)
        size += len(run) * count
        if size > MAX_EXPANDED:
            raise ParseError(f"the run lengths come to over {MAX_EXPANDED:,} characters")
        groups[-1].append(run * count)
    if counts:
        raise ParseError("a `(` is never closed")
    return "".join(groups[0])


def _is_slc(text: str) -> bool:
    return text.lstrip().startswith(("<?xml", "<SokobanLevels"))


def _slc_levels(reader: Reader) -> list[list[Line]]:
    """Return the rows of each level."""
    parser, levels, texts = expat.ParserCreate(), list[list[Line]](), list[str]()
    above = reader.lines[0].number - 1

    def begin(tag: str, _: object) -> None:
        texts.clear()
        if tag == "Level":
            levels.append([])

    def end(tag: str) -> None:
        if tag == "L" and levels:
            levels[-1].append(Line(above + parser.CurrentLineNumber, "".join(texts)))

    parser.StartElementHandler, parser.EndElementHandler = begin, end
    parser.CharacterDataHandler = texts.append
    try:
        parser.Parse(reader.text.lstrip(), True)
    except expat.ExpatError as error:
        cause = f"this is not well-formed XML: {expat.ErrorString(error.code)}"
        raise reader.error(cause, above + error.lineno) from None
    if not levels:
        raise reader.error("found no board: this XML has no <Level> element", above + 1)
    return levels
