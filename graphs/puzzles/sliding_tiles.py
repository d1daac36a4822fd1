"""Sliding tiles: the 8-puzzle and its kin, on any rectangle."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import NamedTuple, Self, TypeAlias

from graphs._errors import ParseError
from graphs._look import COMPASS, FLOOR, Look, Piece
from graphs._text.puzzle import TextPuzzle
from graphs._text.reader import NUMBER, Line, Reader, quoted

_Rows: TypeAlias = str | Sequence[str | Sequence[int]]

_DIRECTIONS = dict(zip(("up", "right", "down", "left"), COMPASS.values()))
_GOAL_LINE = re.compile(r"\s*goal:?", re.IGNORECASE)


class Arrangement(NamedTuple):
    tiles: tuple[int, ...]


@dataclass(frozen=True, init=False)
class SlidingTiles(TextPuzzle):
    """Numbered tiles and a blank. A move is named for the way that the blank goes.

    Parameters
    ----------
    rows
        Rows of numbers, as text or as lists. 0 is the blank.
    goal
        The arrangement to reach. By default, the tiles in order with the blank last.

    Examples
    --------
    >>> graphs.solve(SlidingTiles([[1, 2, 3], [0, 4, 5]])).moves
    ['right', 'right']
    """

    rows: tuple[tuple[int, ...], ...]
    goal: tuple[tuple[int, ...], ...]

    example = "4 3 5\n2 0 1\n\n2 1\n3 0\n"

    def __init__(self, rows: _Rows, goal: _Rows | None = None) -> None:
        board = _numbers(rows, first_line=1)
        target = _in_order(board) if goal is None else _numbers(goal, len(board) + 1)
        if (len(target), len(target[0])) != (len(board), len(board[0])):
            raise ParseError("the goal has another shape than the board", line=len(board) + 1)
        vars(self).update(rows=board, goal=target)

    def __str__(self) -> str:
        goal = [] if self.goal == _in_order(self.rows) else [("goal",), *self.goal]
        return "\n".join(" ".join(map(str, row)) for row in (*self.rows, *goal))

    @cached_property
    def start(self) -> Arrangement:
        return Arrangement(sum(self.rows, ()))

    def moves(self, state: Arrangement) -> Iterator[tuple[str, Arrangement]]:
        (tiles,) = state
        blank = tiles.index(0)
        for move, place in self._neighbors[blank]:
            after = [*tiles]
            after[blank], after[place] = after[place], 0
            yield move, tuple.__new__(Arrangement, (tuple(after),))  # skips a Python-level call

    def is_goal(self, state: Arrangement) -> bool:
        return state == self._solved_state

    @property
    def look(self) -> Look:
        return Look(["." * len(row) for row in self.rows], {".": FLOOR})

    def pieces(self, state: Arrangement) -> Iterator[Piece]:
        # The blank comes first, and so stands for the state on a map.
        for tile, place in sorted((tile, place) for place, tile in enumerate(state.tiles)):
            is_home = self._solved_state.tiles[place] == tile
            color, name = ("#0072b2", "tile in place") if is_home else ("#f3cf8b", "tile astray")
            color, name = (color, name) if tile else ("#eeeeee", "blank")
            yield Piece(divmod(place, len(self.rows[0])), "box", color, str(tile or ""), name=name)

    @cached_property
    def _solved_state(self) -> Arrangement:
        return Arrangement(sum(self.goal, ()))

    @cached_property
    def _neighbors(self) -> list[list[tuple[str, int]]]:
        height, width = len(self.rows), len(self.rows[0])
        return [
            [
                (move, (row + down) * width + col + right)
                for move, (down, right) in _DIRECTIONS.items()
                if 0 <= row + down < height and 0 <= col + right < width
            ]
            for row in range(height)
            for col in range(width)
        ]

    @classmethod
    def _read_cases(cls, reader: Reader) -> Iterator[Self]:
        for _ in reader.each_case(_is_row):
            rows, goal = _read_rows(reader), list[Line]()
            if reader.lines and _GOAL_LINE.fullmatch(reader.lines[0].text):
                reader.take_line()
                goal = _read_rows(reader)
            count = len(rows[0].text.split())
            if len(rows) == 1 and any(count % factor == 0 for factor in range(2, count)):
                cause = f"these {count} numbers are read as one row; part rows with / or new lines"
                reader.warn(cause, rows[0].number)
            make = partial(cls, [row.text for row in rows], [row.text for row in goal] or None)
            yield reader.build(make, [row.number for row in rows + goal])


def _is_row(text: str) -> bool:
    """Even with a mistyped number or two."""
    words = re.findall(r"[^\s,/]+", text)
    return bool(words) and (
        3 * sum(map(str.isdigit, words)) >= 2 * len(words)
        or (words[0].isdigit() and max(map(len, words)) <= 2)
    )


def _read_rows(reader: Reader) -> list[Line]:
    """Read until the numbers make a whole board and the next line is not more of it."""
    rows: list[Line] = []
    seen: list[str] = []
    while reader.lines and not reader.at_terminator():
        words = _words(reader.lines[0].text.replace("/", " "))
        is_whole = bool(seen) and set(seen) == set(map(str, range(len(seen))))
        repeats = not set(seen).isdisjoint(words)
        if not _is_row(reader.lines[0].text):
            break
        if (is_whole and (repeats or reader.at_gap())) or (seen and repeats and reader.at_gap()):
            break
        line = reader.take_line()
        rows += [Line(line.number, " ".join(_words(part))) for part in line.text.split("/")]
        seen += words
    if not rows:
        raise reader.error("expected rows of numbers after this line")
    return rows


def _words(text: str) -> list[str]:
    return [word.lstrip("0") or "0" for word in text.replace(",", " ").split()]


def _numbers(rows: _Rows, first_line: int) -> tuple[tuple[int, ...], ...]:
    if isinstance(rows, str):
        rows = [line for line in rows.replace("/", "\n").splitlines() if line.strip()]
    table = [_words(row) if isinstance(row, str) else list(map(str, row)) for row in rows]
    if not table or not table[0]:
        raise ParseError("the board is empty", line=first_line)
    count, seen = len(table) * len(table[0]), set()
    for line, words in enumerate(table, first_line):
        if len(words) != len(table[0]):
            cause = f"this row has {len(words)} numbers, but the first has {len(table[0])}"
            raise ParseError(cause, line=line)
    for line, words in enumerate(table, first_line):
        for word in words:
            if not NUMBER.fullmatch(word) or int(word) >= count or word in seen:
                fault = "stands twice" if word in seen else "is not one of them"
                cause = (
                    f"a {len(table)}×{len(words)} board holds each of 0 to {count - 1} once, "
                    f"but {quoted(word)} {fault}"
                )
                raise ParseError(cause, line=line)
            seen.add(word)
    return tuple(tuple(map(int, words)) for words in table)


def _in_order(rows: Sequence[Sequence[int]]) -> tuple[tuple[int, ...], ...]:
    width = len(rows[0])
    tiles = (*range(1, len(rows) * width), 0)
    return tuple(tiles[first : first + width] for first in range(0, len(tiles), width))
