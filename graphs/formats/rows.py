"""A board's rows, from what was typed."""

import re
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, TypeAlias

from graphs.model.aliases import Cell
from graphs.model.errors import ParseError, ParseWarning, warn_caller
from graphs.model.look import NUMBER_CELL
from graphs.model.protocols import Grid, HasSpace, implements
from graphs.model.space import BoardSpace
from graphs.model.wording import brief, counted

Board: TypeAlias = str | Iterable[str | Iterable[object]]
"""What a constructor takes: one string, or a string or a list of cells for each row."""


_SIZE_LINE = re.compile(r"\s*\d+ +\d+ *\r?\n")
_SEPARATORS = ",;"
_AS_LIST = "write {floor!r} for floor, or give the rows as a list"


def typed_rows(puzzle_class: type[Grid], board: Board) -> list[str]:
    if isinstance(board, str):
        if _SIZE_LINE.match(board) and not any(map(str.isdigit, usual_tiles(puzzle_class))):
            name = puzzle_class.__name__
            cause = f"this text begins with a size line: read it with {name}.parse(text)"
            raise ParseError(cause, line=1)
        if puzzle_class.floor == " ":
            # A string that opens with a new line is indented as its program is.
            text = textwrap.dedent(board) if board.startswith("\n") else board
            return unspaced(puzzle_class, text.strip("\r\n").splitlines())
        return unspaced(
            puzzle_class, [line.rstrip() for line in board.splitlines() if line.strip()]
        )
    if not isinstance(board, Iterable):
        raise TypeError(f"a board is a string or a list of rows, not {brief(board)}")
    return [row if isinstance(row, str) else "".join(map(str, row)) for row in board]


def usual_tiles(puzzle_class: type[Grid]) -> str:
    """Return the characters that a puzzle is known to use."""
    if puzzle_class.alphabet is not None:
        return puzzle_class.alphabet
    space = puzzle_class.space if implements(puzzle_class, HasSpace) else None
    drawn = space.fill + space.once if isinstance(space, BoardSpace) else ""
    return (
        puzzle_class.wall
        + puzzle_class.floor
        + puzzle_class.markers
        + puzzle_class.goal_tiles
        + "".join(puzzle_class.tiles)
        + drawn
    )


def _is_spaced(text: str) -> bool:
    return all(len(word) == 1 for word in text.split())


def without_separators(puzzle_class: type[Grid], text: str) -> str:
    """Turn a spreadsheet's row, `S,#,T`, into `S#T`. Any other text stays as it is."""
    for separator in _SEPARATORS:
        cells = [cell.strip() for cell in text.rstrip(separator).split(separator)]
        if (
            len(cells) > 1
            and set(map(len, cells)) == {1}
            and separator not in usual_tiles(puzzle_class)
        ):
            return "".join(cells)
    return text


def unspaced(puzzle_class: type[Grid], lines: list[str]) -> list[str]:
    """Strip typed rows of their indentation or, if all have them, the marks between cells."""
    if puzzle_class.floor == " ":
        return _padded_with_floor(puzzle_class, lines)
    joined = [without_separators(puzzle_class, line) for line in lines]
    if all(row != line for row, line in zip(joined, lines)):
        return joined
    rows = [line.strip() for line in lines]
    gaps = {gap for row in rows for gap in re.findall(r"\s+", row)}
    could_be_cells = puzzle_class.alphabet is None or " " in puzzle_class.alphabet
    if gaps and all(map(_is_spaced, rows)):
        is_plain = gaps == {"\t"} or (len(gaps) == 1 and puzzle_class.floor in "".join(rows))
        if could_be_cells and not is_plain:
            _warn_ambiguous(
                puzzle_class, "the spaces are read as gaps between cells, but could be cells"
            )
        return ["".join(row.split()) for row in rows]
    # A string's first line often begins at its quotation mark, with no indentation.
    indents = [len(line) - len(line.lstrip()) for line in lines]
    if could_be_cells and len({*indents[1:], *filter(None, indents[:1])}) > 1:
        _warn_ambiguous(
            puzzle_class, "the uneven spaces before the rows are dropped, but could be cells"
        )
    return rows


def _padded_with_floor(puzzle_class: type[Grid], lines: list[str]) -> list[str]:
    """Make a rectangle of rows whose spaces are cells. Spaces outside a closed wall are not."""
    inner = textwrap.dedent("\n".join(lines)).split("\n")
    if all(row.startswith(puzzle_class.wall) for row in inner if row):
        lines = inner
    if len({len(line.rstrip()) for line in lines if line.strip()}) == 1 and all(
        line.rstrip().endswith(puzzle_class.wall) for line in lines if line.strip()
    ):
        lines = [line.rstrip() for line in lines]
    width = max(map(len, lines), default=0)
    return [line.ljust(width) for line in lines]


def _warn_ambiguous(puzzle_class: type[Grid], cause: str) -> None:
    advice = _AS_LIST.format(floor=puzzle_class.floor)
    warn_caller(ParseWarning(f"{cause}: {advice}", line=1))


def with_case_mended(puzzle_class: type[Grid], rows: list[str]) -> list[str]:
    """Put tiles that were typed in the other letter case right."""
    text = "".join(rows)
    if puzzle_class.alphabet is not None:
        wrong = [
            char for char in puzzle_class.alphabet.swapcase() if char not in puzzle_class.alphabet
        ]
    else:
        wrong = [marker.swapcase() for marker in puzzle_class.markers if marker not in text]
    swaps = {ord(char): char.swapcase() for char in wrong if char in text}
    return [row.translate(swaps) for row in rows] if swaps else rows


def checked_rows(puzzle_class: type[Grid], rows: list[str]) -> tuple[str, ...]:
    """Return the rows, if they make a rectangle of known tiles, with each marker standing once."""
    if not rows or not rows[0]:
        raise ParseError("the board is empty")
    for line, row in enumerate(rows, 1):
        _check_row(puzzle_class, row, line, len(rows[0]))
    for marker in puzzle_class.markers:
        rows = _keep_one(puzzle_class, rows, marker)
    return tuple(rows)


def _check_row(puzzle_class: type[Grid], row: str, line: int, width: int) -> None:
    if puzzle_class.alphabet is not None and (unknown := row.strip(puzzle_class.alphabet)):
        raise ParseError(
            f"unknown tile {unknown[0]!r} in column {row.index(unknown[0]) + 1}; "
            f"the tiles are {puzzle_class.alphabet!r}",
            line=line,
        )
    if isinstance(row, str) and not row.isprintable():
        char = next(char for char in row if not char.isprintable())
        raise ParseError(f"the invisible character {char!r} is not a tile", line=line)
    if len(row) != width:
        cause = f"row {line} has {counted(len(row), 'cell')}, but row 1 has {width}"
        raise ParseError(cause, line=line)


def _keep_one(puzzle_class: type[Grid], rows: list[str], marker: str) -> list[str]:
    cells = list(occurrences(rows, marker))
    name = (
        f"{puzzle_class.tiles[marker].name} {marker!r}"
        if marker in puzzle_class.tiles
        else repr(marker)
    )
    if not cells:
        raise ParseError(f"the board has no {name}", line=1)
    if len(cells) == 1:
        return rows
    row, col = cells[-1]
    cause = f"the {name} stands {len(cells)} times; the last, at ({row}, {col}), counts"
    warn_caller(ParseWarning(cause, line=row + 1))
    for other_row, other_col in cells[:-1]:
        rows[other_row] = with_cell(rows[other_row], other_col, puzzle_class.floor)
    return rows


def occurrences(rows: Sequence[str], tile: str) -> Iterator[Cell]:
    for row, text in enumerate(rows):
        if not isinstance(text, str):
            yield from ((row, col) for col, cell in enumerate(text) if cell == tile)
            continue
        col = text.find(tile)
        while col >= 0:
            yield row, col
            col = text.find(tile, col + 1)


def with_cell(row: Sequence[str], col: int, tile: str) -> Any:
    if isinstance(row, str) and len(tile) == 1:
        return row[:col] + tile + row[col + 1 :]
    return (*row[:col], tile, *row[col + 1 :])


def takes_numbers(puzzle_class: type[Grid]) -> bool:
    """Say whether a cell may be a number of several digits, which takes spaces between cells."""
    is_spaced = getattr(getattr(puzzle_class, "format", None), "spaced", False)
    return bool(is_spaced) and puzzle_class.alphabet is None and puzzle_class.floor != " "


def number_rows(board: Iterable[str | Iterable[object]]) -> list[Any] | None:
    """Split rows into cells, if some are numbers of several digits and the rest characters."""
    table = [tuple(row.split() if isinstance(row, str) else map(str, row)) for row in board]
    long = {cell for row in table for cell in row if len(cell) != 1}
    return table if long and all(map(NUMBER_CELL.fullmatch, long)) else None
