"""Sliding tiles: rows of numbers, perhaps followed by the rows of a goal."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any, TypeAlias

from graphs.formats.base import Format
from graphs.formats.reader import NUMBER, Line, Reader
from graphs.model.errors import ParseError
from graphs.model.wording import quoted

TypedTiles: TypeAlias = str | Sequence[str | Sequence[int]]

_GOAL_LINE = re.compile(r"\s*goal:?", re.IGNORECASE)


class TilesFormat(Format):
    def cases(self, kind: Any, reader: Reader) -> Iterator[Any]:
        for _ in reader.each_case(_is_row):
            rows, goal = _read_rows(reader), list[Line]()
            if reader.lines and _GOAL_LINE.fullmatch(reader.lines[0].text):
                reader.take_line()
                goal = _read_rows(reader)
            count = len(rows[0].text.split())
            if len(rows) == 1 and any(count % factor == 0 for factor in range(2, count)):
                cause = f"these {count} numbers are read as one row; part rows with / or new lines"
                reader.warn(cause, rows[0].number)
            make = partial(kind, [row.text for row in rows], [row.text for row in goal] or None)
            yield reader.build(make, [row.number for row in rows + goal])

    def show(self, case: Any) -> str:
        goal = [] if case.goal == in_order(case.rows) else [("goal",), *case.goal]
        return "\n".join(" ".join(map(str, row)) for row in (*case.rows, *goal))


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


def tile_rows(rows: TypedTiles, first_line: int) -> tuple[tuple[int, ...], ...]:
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


def in_order(rows: Sequence[Sequence[int]]) -> tuple[tuple[int, ...], ...]:
    width = len(rows[0])
    tiles = (*range(1, len(rows) * width), 0)
    return tuple(tiles[first : first + width] for first in range(0, len(tiles), width))
