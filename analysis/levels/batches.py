"""The inputs to try, in order: every tiny board, the extremes, and random ones of growing size."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from math import prod
from random import Random
from typing import Any, NamedTuple

from analysis.levels.extremes import extremes
from graphs.bases.grid import GridPuzzle
from graphs.bases.sampling import all_boards, count_boards, draw
from graphs.model.protocols import DrawsCases, offers, space_of
from graphs.model.puzzle import Puzzle
from graphs.model.space import BoardSpace, allows_size
from graphs.search.solving import solve

_CASES_PER_INPUT = 20
_TRIES_FOR_SOLVABLE = 25
_SHARE_SOLVABLE = 0.75
_MOST_REJECTED = 1_000
_SIDES = ((0.3, 4), (0.8, 7), (0.96, 12))
"""The longest side of random boards, until each share of them is tried. The rest are full size."""
_EXTREMES_AFTER = 0.5
"""Small boards come first, as a failure on one is quicker to shrink."""


class Batch(NamedTuple):
    """One input: these ``boards``, or else ``size`` random ones, drawn where they are run."""

    boards: list[Puzzle]
    size: int
    cleared: int = -1
    """Every board of up to this many cells is in an earlier batch."""
    share: float = 0
    """How far the sizes have grown, from 0 to 1."""
    seed: int = 0

    def cases(self, kind: type) -> list[Puzzle]:
        rng = Random(self.seed)
        return self.boards or [_random(kind, self.share, rng) for _ in range(self.size)]


def has_space(kind: type) -> bool:
    """True if cases come from the class's ``space``, and False if from its ``random_case``."""
    if offers(kind, DrawsCases):
        return False
    if not (issubclass(kind, GridPuzzle) and isinstance(kind.space, BoardSpace)):
        raise ValueError(
            f"{kind.__name__} does not describe its valid boards: give a grid puzzle a line "
            'such as `space = graphs.BoardSpace(fill=".#", once="ST")`, and any other a '
            "classmethod random_case(rng, size)"
        )
    return True


def batches(kind: type, tries: int, rng: Random, *, endless: bool = False) -> Iterator[Batch]:
    left, cleared, limits = tries, -1, iter(list[tuple[str, GridPuzzle]]())
    if has_space(kind):
        space, limits = space_of(kind), extremes(kind, rng.getrandbits(32))
        for cells in range(1, prod(space.max_size) + 1):
            if count_boards(space, cells) > left - tries // 2:
                break
            boards: Iterator[Puzzle] = all_boards(kind, cells)
            while some := list(islice(boards, _CASES_PER_INPUT)):
                yield Batch(some, len(some), cells - 1)
                left -= len(some)
            cleared = cells
    done = 0
    while done < left or endless:
        size = _CASES_PER_INPUT if endless else min(_CASES_PER_INPUT, left - done)
        share = (done % left + size) / left
        if share > _EXTREMES_AFTER and (extreme := next(limits, None)):
            yield Batch([extreme[1]], 1, cleared)
            done += 1
        else:
            yield Batch([], size, cleared, min(share, 1), rng.getrandbits(64))
            done += size


def _random(kind: Any, share: float, rng: Random) -> Puzzle:
    """Mostly solvable, since a wrong search and a right one agree on most unsolvable boards."""
    draw_one = (
        _drawer(kind, share, rng) if has_space(kind) else partial(kind.random_case, rng, share)
    )
    for _ in range(_TRIES_FOR_SOLVABLE if rng.random() < _SHARE_SOLVABLE else 1):
        puzzle: Puzzle = draw_one()
        if solve(puzzle, engine="scipy"):
            break
    return puzzle


def _drawer(kind: type[Puzzle], share: float, rng: Random) -> Callable[[], Puzzle]:
    space = space_of(kind)
    side = next((side for until, side in _SIDES if share <= until), max(space.max_size))

    def valid_board() -> Puzzle:
        size = chosen
        for _ in range(_MOST_REJECTED):
            if board := draw(kind, *size, rng):
                return board
            size = _size(space, side, rng)
        raise ValueError(f"{kind.__name__} rejects nearly every board of its own space")

    chosen = _size(space, side, rng)
    return valid_board


def _size(space: BoardSpace, side: int, rng: Random) -> tuple[int, int]:
    rows, cols = (
        max(fewest, min(most, rng.choice([side, rng.randint(1, side)])))
        for fewest, most in zip(space.min_size, space.max_size)
    )
    while not allows_size(space, rows, cols) and (rows, cols) != space.max_size:
        rows, cols = min(rows + 1, space.max_size[0]), min(cols + 1, space.max_size[1])
    return rows, cols
