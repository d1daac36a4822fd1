"""The rows of a sliding puzzle, from what was typed."""

import re
from collections.abc import Iterable, Sequence
from itertools import chain
from math import isqrt
from typing import Any, TypeAlias

from graphs.formats.reader import NUMBER
from graphs.model.errors import ParseError
from graphs.model.wording import quoted

TypedTiles: TypeAlias = str | Iterable[int] | Iterable[str | Iterable[int]]
Tiles: TypeAlias = tuple[tuple[int, ...], ...]

BLANKS = frozenset("xX_.*-bB")
"""What people write for the blank, besides 0."""


def rows_in(text: str) -> list[list[str]]:
    """The words of each row on a line. Rows are parted by `/`, or stand in brackets."""
    parts = re.split(r"/|[\])]\s*,?\s*[\[(]", text)
    rows = [re.findall(r"[^\s,;|\[\]()'\"]+", part) for part in parts]
    return [row for row in rows if row]


def numbers_in(words: Iterable[str]) -> list[str]:
    return ["0" if word in BLANKS else word.lstrip("0") or "0" for word in words]


def is_arrangement(words: Sequence[str]) -> bool:
    return bool(words) and set(numbers_in(words)) == set(map(str, range(len(words))))


def folded(words: list[str], width: int) -> list[list[str]]:
    return [words[first : first + width] for first in range(0, len(words), width)]


def square_side(count: int) -> int | None:
    """The side of the square that this many numbers on one line stand for."""
    side = isqrt(count)
    return side if side > 2 and side**2 == count else None


def tile_rows(typed: TypedTiles, first_line: int, width: int | None = None) -> Tiles:
    """Numbers on one line fill rows of ``width``, or else a square if they can."""
    if isinstance(typed, str):
        table = [row for line in typed.splitlines() for row in rows_in(line)]
        is_flat = len(table) == 1 and "/" not in typed
    else:
        items: list[Any] = list(typed)
        is_flat = bool(items) and not any(isinstance(item, Iterable) for item in items)
        table = [_words(row) for row in ([items] if is_flat else items)]
        width = width or (2 if is_flat and len(items) == 4 else None)
    digits = [list(row[0]) for row in table if len(row) == 1]
    if len(digits) == len(table) and is_arrangement(list(chain(*digits))):  # as in 412/053/786
        table = digits
    if is_flat and (width := width or square_side(len(table[0]))) and len(table[0]) % width == 0:
        table = folded(table[0], width)
    return _checked(table, first_line)


def _words(row: str | Iterable[int]) -> list[str]:
    return list(chain(*rows_in(row))) if isinstance(row, str) else list(map(str, row))


def _checked(table: list[list[str]], first_line: int) -> Tiles:
    if not table or not table[0]:
        raise ParseError("the board is empty", line=first_line)
    count, seen = len(table) * len(table[0]), set()
    for line, words in enumerate(table, first_line):
        if len(words) != len(table[0]):
            cause = f"this row has {len(words)} numbers, but the first has {len(table[0])}"
            raise ParseError(cause, line=line)
    for line, words in enumerate(table, first_line):
        for word, number in zip(words, numbers_in(words)):
            if not NUMBER.fullmatch(number) or int(number) >= count or number in seen:
                fault = "stands twice" if number in seen else "is not one of them"
                cause = (
                    f"a {len(table)}×{len(words)} board holds each of 0 to {count - 1} once, "
                    f"but {quoted(word)} {fault}"
                )
                if len(table) == 1 and is_arrangement(words[1:]):
                    cause += ": if the first number counts the boards, remove it"
                raise ParseError(cause, line=line)
            seen.add(number)
    return tuple(tuple(map(int, numbers_in(words))) for words in table)


def in_order(rows: Sequence[Sequence[int]]) -> Tiles:
    width = len(rows[0])
    tiles = (*range(1, len(rows) * width), 0)
    return tuple(tiles[first : first + width] for first in range(0, len(tiles), width))
