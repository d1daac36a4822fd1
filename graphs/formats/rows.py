"""A board's rows, from what was typed."""

import re
import textwrap
from collections.abc import Iterable, Sequence
from itertools import chain
from string import digits
from typing import Any, TypeAlias

from graphs.common.errors import ParseError, ParseWarning, warn_caller
from graphs.common.wording import brief, counted
from graphs.formats.reader import is_heading, is_title, mostly
from graphs.model.look import NUMBER_CELL
from graphs.model.protocols import Grid, HasSpace, implements
from graphs.model.space import BoardSpace
from graphs.model.step_rules import occurrences

TypedBoard: TypeAlias = str | Iterable[str | Iterable[object]]
"""What a constructor takes: one string, or a string or a list of cells for each row."""


_SIZE_LINE = re.compile(r"\s*\d+ +\d+ *\r?\n")
_NUMBER = re.compile(r"-?\d+(\.\d+(e[-+]\d+)?)?")
_SEPARATORS = ",;"
_COMMAS_OR_TILES = (
    "the commas or semicolons could be tiles, or marks between cells: give the class an alphabet, "
    "or give the rows as a list"
)
_NUMBERS_OR_TILES = (
    "these rows could be numbers, or characters with spaces among them: for whole numbers, give "
    "the class format = graphs.GridFormat(spaced=True), or pass a list of lists"
)


def typed_rows(puzzle_class: type[Grid], board: TypedBoard) -> list[Any]:
    """Split a board into rows: strings, or tuples if some cell is longer than a character."""
    if isinstance(board, str):
        return _rows_of_text(puzzle_class, board)
    if not isinstance(board, Iterable) or hasattr(board, "columns"):
        advice = ": pass frame.to_numpy()" if hasattr(board, "columns") else ""
        raise TypeError(f"a board is a string or a list of rows, not {brief(board)}{advice}")
    rows = [str(row).rstrip("\r\n") if isinstance(row, str) else _cells(row) for row in board]
    if table := _table_of_long_cells(puzzle_class, rows):
        return table
    if all(isinstance(row, str) or set(map(len, row)) <= {1} for row in rows):
        return list(map("".join, rows))
    for cell in (cell for row in rows for cell in row):
        is_inexact = cell == f"{puzzle_class.wall}.0" or not cell.strip()
        if len(cell) != 1 and (is_inexact or puzzle_class.alphabet is not None):
            raise ParseError(f"each entry of a list is one cell, and {cell!r} is no tile")
    return list(map(tuple, rows))


def _cells(row: Iterable[object]) -> tuple[str, ...]:
    cells = tuple(row) if isinstance(row, Iterable) else (row,)
    for cell in cells:
        if not isinstance(cell, str):
            raise TypeError(
                f"a board holds text, not {brief(cell)}. Convert it, as by "
                "np.asarray(board).astype(int).astype(str), and have the rules compare a tile with "
                '"1" and not with 1'
            )
    return tuple(map(str, cells))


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


def lists_its_tiles(puzzle_class: type[Grid]) -> bool:
    """Say whether a class has an alphabet or a space. If not, any character may be a tile."""
    return puzzle_class.alphabet is not None or implements(puzzle_class, HasSpace)


def could_be_row(puzzle_class: type[Grid], text: str, row: str) -> bool:
    """Say whether a line could be a row of a board, given a line that is one."""
    if _are_rows_of_words(puzzle_class, text, row):
        return True
    cells, others = (spaced_cells(puzzle_class, line) for line in (text, row))
    if not (cells and others) or (
        _has_separators(puzzle_class, text) != _has_separators(puzzle_class, row)
    ):
        if _SIZE_LINE.match(f"{text}\n"):
            return False
        cells, others = list(text.strip()), list(row.strip())
    tiles = usual_tiles(puzzle_class)
    is_known = all(
        cell in tiles
        or cell.swapcase() in tiles
        or (takes_long_cells(puzzle_class) and len(cell) > 1)
        for cell in cells
    )
    return len(cells) == len(others) and (is_known or not lists_its_tiles(puzzle_class))


def _are_rows_of_words(puzzle_class: type[Grid], text: str, row: str) -> bool:
    """Say whether two lines have as many cells, some of them words, and the first is no title."""
    words = text.split()
    if not takes_long_cells(puzzle_class) or len(words) < 2 or len(words) != len(row.split()):
        return False
    if spaced_cells(puzzle_class, text) and spaced_cells(puzzle_class, row):
        return False
    is_abbreviations = text.isupper() and 2 * sum(len(word) <= 2 for word in words) > len(words)
    return is_title(row) or is_abbreviations or not is_title(text)


def is_like_row(puzzle_class: type[Grid], text: str) -> bool:
    """Say whether a line is mostly a puzzle's usual tiles, as even a mistyped row is."""
    cells = without_separators(puzzle_class, text)
    return not is_heading(text) and mostly(cells, usual_tiles(puzzle_class) + "…")


def spaced_cells(puzzle_class: type[Grid], text: str) -> list[str]:
    """Return the cells of a line that has marks between them, or else none."""
    if (joined := without_separators(puzzle_class, text)) != text:
        return list(joined)
    words = text.split()
    is_spaced = all(len(word) == 1 or _NUMBER.fullmatch(word) for word in words)
    return words if is_spaced and len(words) > 1 else []


def without_separators(puzzle_class: type[Grid], text: str) -> str:
    """Turn a spreadsheet's row, `S,#,T`, into `S#T`. Any other text stays as it is."""
    for separator in _SEPARATORS:
        is_spaced = f" {separator}" in text and not lists_its_tiles(puzzle_class)
        cells = [cell.strip() for cell in text.rstrip(separator).split(separator)]
        is_between_cells = len(cells) > 1 and set(map(len, cells)) == {1}
        if is_between_cells and not is_spaced and separator not in usual_tiles(puzzle_class):
            return "".join(cells)
    return text


def _has_separators(puzzle_class: type[Grid], text: str) -> bool:
    return without_separators(puzzle_class, text) != text


def _rows_of_text(puzzle_class: type[Grid], text: str) -> list[Any]:
    """Strip typed rows of their indentation or, if all have them, the marks between cells."""
    lines = [line.rstrip() for line in text.splitlines() if line.strip()]
    if _SIZE_LINE.match(text) and not could_be_row(puzzle_class, lines[0], lines[-1]):
        name = puzzle_class.__name__
        raise ParseError(
            f"this text begins with a size line: read it with {name}.parse(text)", line=1
        )
    if puzzle_class.floor == " ":
        # A string that opens with a new line is indented as its program is.
        text = textwrap.dedent(text) if text.startswith("\n") else text
        return _padded_with_floor(puzzle_class, text.strip("\r\n").splitlines())
    joined = [without_separators(puzzle_class, line) for line in lines]
    if all(row != line for row, line in zip(joined, lines)):
        is_usual = not "".join(joined).strip(usual_tiles(puzzle_class) + digits)
        if not (lists_its_tiles(puzzle_class) or is_usual):
            raise ParseError(_COMMAS_OR_TILES, line=1)
        return joined
    return _table_of_long_cells(puzzle_class, lines) or _without_spaces(puzzle_class, lines)


def _table_of_long_cells(puzzle_class: type[Grid], rows: Sequence[object]) -> list[Any] | None:
    # A row with no space in it has a character a cell, as in a format that is not spaced.
    lines = [row for row in rows if isinstance(row, str) and " " in row.strip()]
    return (
        long_cell_rows(lines)
        if takes_long_cells(puzzle_class) and len(lines) == len(rows)
        else None
    )


def _without_spaces(puzzle_class: type[Grid], lines: list[str]) -> list[str]:
    table, alphabet = [line.split() for line in lines], puzzle_class.alphabet
    words = list(chain(*table))
    gaps = {gap for line in lines for gap in re.findall(r"\s+", line.strip())}
    is_numbers = bool(gaps) and all(map(_NUMBER.fullmatch, words))
    if gaps and all(len(word) == 1 for word in words):
        has_floor = puzzle_class.floor in words and " " not in (alphabet or "")
        if not (is_numbers or gaps == {"\t"} or (len(gaps) == 1 and has_floor)):
            _doubt_spaces(puzzle_class, "gaps between cells", is_likely=gaps == {" "})
        return list(map("".join, table))
    if is_numbers and len(set(map(len, table))) == 1 and alphabet is None:
        raise ParseError(_NUMBERS_OR_TILES, line=1)
    # A string's first line often begins at its quotation mark, with no indentation.
    indents = [len(line) - len(line.lstrip()) for line in lines]
    if len({*indents[1:], *filter(None, indents[:1])}) > 1:
        _doubt_spaces(puzzle_class, "uneven indentation", is_likely=False)
    return [line.strip() for line in lines]


def _doubt_spaces(puzzle_class: type[Grid], reading: str, *, is_likely: bool) -> None:
    """Refuse spaces that may as well be tiles, and warn of those that only might be."""
    advice = f"write {puzzle_class.floor!r} for floor, or give the rows as a list"
    if " " in (puzzle_class.alphabet or "") or not (is_likely or lists_its_tiles(puzzle_class)):
        raise ParseError(f"the spaces could be {reading}, or could be cells: {advice}", line=1)
    if puzzle_class.alphabet is None:
        cause = f"the spaces are read as {reading}, but could be cells: {advice}"
        warn_caller(ParseWarning(cause, line=1))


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


def with_case_mended(puzzle_class: type[Grid], rows: list[Any]) -> list[Any]:
    """Put right the tiles that were typed in the other letter case, and can be nothing else."""
    if not (lists_its_tiles(puzzle_class) and rows and isinstance(rows[0], str)):
        return rows
    text, tiles = "".join(rows), usual_tiles(puzzle_class)
    wrong = [char for char in tiles.swapcase() if char not in tiles and char in text]
    if puzzle_class.alphabet is None:  # any letter may stand for itself, unless a marker is missing
        wrong = [
            c for c in wrong if c.swapcase() in puzzle_class.markers and c.swapcase() not in text
        ]
        if wrong and text.strip(tiles + tiles.swapcase() + " "):
            return rows
    swaps = {ord(char): char.swapcase() for char in wrong}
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
    if not lists_its_tiles(puzzle_class):
        raise ParseError(f"the {name} stands {len(cells)} times, and not once", line=row + 1)
    cause = f"the {name} stands {len(cells)} times; the last, at ({row}, {col}), counts"
    warn_caller(ParseWarning(cause, line=row + 1))
    for other_row, other_col in cells[:-1]:
        rows[other_row] = with_cell(rows[other_row], other_col, puzzle_class.floor)
    return rows


def with_cell(row: Sequence[str], col: int, tile: str) -> Any:
    if isinstance(row, str) and len(tile) == 1:
        return row[:col] + tile + row[col + 1 :]
    return (*row[:col], tile, *row[col + 1 :])


def takes_long_cells(puzzle_class: type[Grid]) -> bool:
    """Say whether a cell may be a number or a word, which takes spaces between cells."""
    is_spaced = getattr(getattr(puzzle_class, "format", None), "spaced", False)
    return bool(is_spaced) and puzzle_class.alphabet is None and puzzle_class.floor != " "


def long_cell_rows(board: Iterable[str | Iterable[str]]) -> list[Any] | None:
    """Split rows into cells, if some are numbers, or are words in rows of as many cells each."""
    table = [tuple(row.split() if isinstance(row, str) else row) for row in board]
    long = {cell for row in table for cell in row if len(cell) != 1}
    is_rectangle = len(set(map(len, table))) == 1 and len(table[0]) > 1
    is_words = is_rectangle and all(cell.split() == [cell] for cell in long)
    return table if long and (is_words or all(map(NUMBER_CELL.fullmatch, long))) else None
