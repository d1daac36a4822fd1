"""The inputs to try on a solver: every tiny board, the extremes, and ever larger random ones."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import islice
from math import prod
from random import Random
from typing import Any, NamedTuple

from analysis.levels.design import design
from analysis.levels.extremes import extreme_boards
from graphs.bases.grid import BoardPuzzle, GridPuzzle
from graphs.bases.sampling import all_boards, count_boards, draw, is_in_space
from graphs.common.errors import TooManyStates
from graphs.model.protocols import DrawsCases, implements, space_of
from graphs.model.puzzle import Puzzle
from graphs.model.space import BoardSpace, allows_size
from graphs.search.solve import solve

_CASES_PER_INPUT = 20
_TRIES_FOR_SOLVABLE = 25
_SHARE_SOLVABLE = 0.75
_MOST_REJECTED = 1_000
_SIDES = ((0.3, 4), (0.8, 7), (0.96, 12))
"""The longest side of random boards, until each share of them is tried. The rest are full size."""
_EXTREMES_AFTER = 0.5
"""Small boards come first, as a failure on one is quicker to shrink."""

_DESIGNED_SIDE = 10
_DESIGN_STEPS, _WORST_CASE_CELLS = 600, 250_000


class Batch(NamedTuple):
    """One input: these ``boards``, or else ``size`` random ones, drawn where they are run."""

    boards: list[Puzzle]
    size: int
    exhausted: int = -1
    """Every board of up to this many cells is in an earlier batch."""
    share: float = 0
    """How far the sizes have grown, from 0 to 1."""
    seed: int = 0

    def cases(self, puzzle_class: type) -> list[Puzzle]:
        rng = Random(self.seed)
        return self.boards or [_random(puzzle_class, self.share, rng) for _ in range(self.size)]


def has_space(puzzle_class: type) -> bool:
    """Say whether cases come from the class's ``space``, and not from its ``random_case``."""
    if implements(puzzle_class, DrawsCases):
        return False
    if not (issubclass(puzzle_class, GridPuzzle) and isinstance(puzzle_class.space, BoardSpace)):
        raise ValueError(
            f"{puzzle_class.__name__} does not describe its valid boards: give a grid puzzle a "
            'line such as `space = graphs.BoardSpace(fill=".#", once="ST")`, and any other a '
            "classmethod random_case(rng, size)"
        )
    return True


def batches(
    puzzle_class: type, tries: int, rng: Random, *, endless: bool = False
) -> Iterator[Batch]:
    left, exhausted, limits = tries, -1, iter(list[tuple[str, GridPuzzle]]())
    if has_space(puzzle_class):
        space, limits = space_of(puzzle_class), extremes(puzzle_class, rng.getrandbits(32))
        for cells in range(1, prod(space.max_size) + 1):
            if count_boards(space, cells) > left - tries // 2:
                break
            boards: Iterator[Puzzle] = all_boards(puzzle_class, cells)
            while some := list(islice(boards, _CASES_PER_INPUT)):
                yield Batch(some, len(some), cells - 1)
                left -= len(some)
            exhausted = cells
    done = 0
    while done < left or endless:
        size = _CASES_PER_INPUT if endless else min(_CASES_PER_INPUT, left - done)
        share = (done % left + size) / left
        if share > _EXTREMES_AFTER and (extreme := next(limits, None)):
            yield Batch([extreme[1]], 1, exhausted)
            done += 1
        else:
            yield Batch([], size, exhausted, min(share, 1), rng.getrandbits(64))
            done += size


def _random(puzzle_class: Any, share: float, rng: Random) -> Puzzle:
    """Draw a case that is likely to be solvable.

    A wrong search and a right one agree on most unsolvable boards.
    """
    draw_one = (
        _drawer(puzzle_class, share, rng)
        if has_space(puzzle_class)
        else partial(puzzle_class.random_case, rng, share)
    )
    for _ in range(_TRIES_FOR_SOLVABLE if rng.random() < _SHARE_SOLVABLE else 1):
        puzzle: Puzzle = draw_one()
        if solve(puzzle, engine="scipy"):
            break
    return puzzle


def _drawer(puzzle_class: type[Puzzle], share: float, rng: Random) -> Callable[[], Puzzle]:
    space = space_of(puzzle_class)
    side = next((side for until, side in _SIDES if share <= until), max(space.max_size))

    def valid_board() -> Puzzle:
        size = chosen
        for _ in range(_MOST_REJECTED):
            if board := draw(puzzle_class, *size, rng):
                return board
            size = _size(space, side, rng)
        raise ValueError(f"{puzzle_class.__name__} rejects nearly every board of its own space")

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


def extremes(puzzle_class: type[GridPuzzle], seed: int) -> Iterator[tuple[str, GridPuzzle]]:
    """Yield the boards at the limits of a class's space, and a small long one, each with a name."""
    yield from extreme_boards(puzzle_class)
    space, rng = space_of(puzzle_class), Random(seed)
    sides = zip(space.min_size, space.max_size)
    rows, cols = (min(most, max(fewest, _DESIGNED_SIDE)) for fewest, most in sides)
    with suppress(ValueError):  # no solvable board turned up
        start = puzzle_class.random(rows, cols, seed=rng)
        level = design(start, steps=_DESIGN_STEPS, seed=rng.getrandbits(32)).puzzle
        if is_in_space(level):
            yield f"long-{rows}x{cols}", level


def worst_case(puzzle_class: type[GridPuzzle], seed: int) -> Iterator[tuple[str, GridPuzzle]]:
    """Yield the longest board of the largest size that a short search finds, if there is one."""
    rows, cols = space_of(puzzle_class).max_size
    with suppress(ValueError, TooManyStates):
        steps = min(_DESIGN_STEPS, _WORST_CASE_CELLS // (rows * cols))
        if not issubclass(puzzle_class, BoardPuzzle):  # each step may then search many more states
            steps //= 20
        if is_in_space(level := design(puzzle_class, steps=steps, seed=seed).puzzle):
            yield f"worst-{rows}x{cols}", level
