"""The inputs to try, in order: every tiny board, then random ones of growing size."""

from collections.abc import Iterator
from itertools import islice
from random import Random
from typing import NamedTuple

from graphs.bases.board import BoardPuzzle
from graphs.bases.sampling import all_boards, count_boards, draw
from graphs.model.protocols import space_of
from graphs.search.solving import solve

_CASES_PER_INPUT = 20
_TRIES_FOR_SOLVABLE = 25
_SHARE_SOLVABLE = 0.75
_SIDES = ((0.3, 4), (0.8, 7), (0.96, 12))
"""The longest side of random boards, until each share of them is tried. The rest are full size."""


class Batch(NamedTuple):
    """One input: these ``boards``, or else ``size`` random ones, drawn where they are run."""

    boards: list[BoardPuzzle]
    size: int
    cleared: int
    """Every board of up to this many cells is in an earlier batch."""
    longest_side: int = 0
    seed: int = 0

    def cases(self, kind: type[BoardPuzzle]) -> list[BoardPuzzle]:
        rng = Random(self.seed)
        return self.boards or [_random(kind, self.longest_side, rng) for _ in range(self.size)]


def batches(kind: type[BoardPuzzle], tries: int, rng: Random) -> Iterator[Batch]:
    space = space_of(kind)
    cells, left = max(len(space.once), 1), tries
    most = space.max_size[0] * space.max_size[1]
    while cells <= most and count_boards(space, cells) <= left - tries // 2:
        boards = all_boards(kind, cells)
        while some := list(islice(boards, _CASES_PER_INPUT)):
            yield Batch(some, len(some), cells - 1)
            left -= len(some)
        cells += 1
    for done in range(0, left, _CASES_PER_INPUT):
        size = min(_CASES_PER_INPUT, left - done)
        share = (done + size) / left
        side = next((side for until, side in _SIDES if share <= until), max(space.max_size))
        yield Batch([], size, cells - 1, side, rng.getrandbits(64))


def _random(kind: type[BoardPuzzle], longest_side: int, rng: Random) -> BoardPuzzle:
    """Mostly solvable, since a wrong search and a right one agree on most unsolvable boards."""
    space = space_of(kind)
    rows, cols = (
        min(most, rng.choice([longest_side, rng.randint(1, longest_side)]))
        for most in space.max_size
    )
    while rows * cols < len(space.once) and (rows, cols) != space.max_size:
        rows, cols = min(rows + 1, space.max_size[0]), min(cols + 1, space.max_size[1])
    for _ in range(_TRIES_FOR_SOLVABLE if rng.random() < _SHARE_SOLVABLE else 1):
        puzzle = draw(kind, rows, cols, rng)
        if solve(puzzle, engine="scipy"):
            break
    return puzzle
