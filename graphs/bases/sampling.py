"""Drawing and listing the valid boards of a puzzle."""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain, permutations, product
from math import prod
from numbers import Real
from random import Random
from typing import TypeVar, cast

from graphs.common.errors import ParseWarning, advising_only, doubts_as_errors
from graphs.common.wording import brief
from graphs.compile.fast import SharedTrees
from graphs.model.protocols import Grid, space_of
from graphs.model.puzzle import Puzzle
from graphs.model.settings import setting_defaults, settings_of
from graphs.model.space import BoardSpace, allows_size, pinned_tiles
from graphs.search.solve import solve

P = TypeVar("P", bound=Puzzle)

MAX_RANDOM_CELLS = 4_000_000
_MAX_TRIES = 3_000
_MAX_CELLS_TRIED = 2_000_000
_MOST_CROWDED = 0.4


def random_board(
    puzzle_class: type[P],
    rows: int,
    cols: int,
    rng: Random,
    solvable: bool | None,
    settings: Mapping[str, object],
    density: float | None = None,
) -> P:
    space = space_of(puzzle_class)
    if density is not None and "density" in {*setting_defaults(puzzle_class), *space.settings}:
        settings, density = {**settings, "density": density}, None
    if density is not None and not (isinstance(density, Real) and 0 <= density <= 1):
        raise ValueError(f"density is a share from 0 to 1, not {brief(density)}")
    if density and len(space.fill) == 1:
        raise ValueError(f"a {puzzle_class.__name__} has no obstacles, so its density is 0")
    is_sane = min(rows, cols) >= 1 and rows * cols <= MAX_RANDOM_CELLS
    if not (
        is_sane and allows_size(replace(space, min_size=(1, 1), max_size=(rows, cols)), rows, cols)
    ):
        raise ValueError(
            f"a random {puzzle_class.__name__} has room for {space.once!r} and at most "
            f"{MAX_RANDOM_CELLS:,} cells, so it cannot be {rows}×{cols}"
        )
    tries = max(20, min(_MAX_TRIES, _MAX_CELLS_TRIED // (rows * cols)))
    what = f"{rows}×{cols} boards of {puzzle_class.__name__}"
    what += "" if density is None else f" at density {density}"
    return first_fitting(
        lambda: draw(puzzle_class, rows, cols, rng, settings, density), solvable, what, tries
    )


@advising_only()
def first_fitting(
    draw_one: Callable[[], P | None], solvable: bool | None, what: str, tries: int = _MAX_TRIES
) -> P:
    with SharedTrees().in_use():
        for _ in range(tries):
            puzzle = draw_one()
            if puzzle is None:
                continue
            if solvable is None or solvable == (solve(puzzle, engine="scipy") is not None):
                return puzzle
    wanted = {None: "valid", True: "solvable", False: "unsolvable"}[solvable]
    raise ValueError(
        f"none of {tries:,} random {what} is {wanted}, so there may be none: try another size"
    )


def draw(
    puzzle_class: type[P],
    rows: int,
    cols: int,
    rng: Random,
    given: Mapping[str, object] | None = None,
    density: float | None = None,
) -> P | None:
    """Draw one board, by default anywhere from open to crowded, unless its class rejects it."""
    space = space_of(puzzle_class)
    count = rows * cols - len(pinned_tiles(space, rows, cols))
    if density is None:
        tiles = _at_any_density(space, count, rng)
    else:
        others = count - len(space.once)
        obstacles = rng.choices(space.fill[1:], k=round(density * others))
        tiles = [*space.once, *obstacles, *space.fill[0] * (others - len(obstacles))]
        rng.shuffle(tiles)
    settings = {name: rng.choice(values) for name, values in space.settings.items()}
    return laid_out(puzzle_class, rows, cols, tiles, settings | dict(given or {}))


def _at_any_density(space: BoardSpace, count: int, rng: Random) -> list[str]:
    crowding, others = rng.uniform(0, _MOST_CROWDED), len(space.fill) - 1
    weights = [1 - crowding] + [crowding / others for _ in range(others)]
    tiles = rng.choices(space.fill, weights, k=count)
    for tile, index in zip(space.once, rng.sample(range(count), len(space.once))):
        tiles[index] = tile
    return tiles


def density_of(rows: Sequence[Sequence[str]], space: BoardSpace) -> float:
    """Return the share of obstacles among the cells that the space leaves to its fill."""
    pinned = pinned_tiles(space, len(rows), len(rows[0]))
    tiles = Counter(chain(*rows)) - Counter(rows[row][col] for row, col in pinned)
    tiles -= Counter(space.once)
    cells = sum(n for tile, n in tiles.items() if tile in space.fill or tile not in space.once)
    return sum(tiles[tile] for tile in set(space.fill[1:])) / max(cells, 1)


def laid_out(
    puzzle_class: type[P],
    rows: int,
    cols: int,
    tiles: Sequence[str],
    settings: Mapping[str, object],
) -> P | None:
    """Return a board with these tiles on its free cells, in reading order, if it is valid."""
    cells = list(tiles)
    for (row, col), tile in sorted(pinned_tiles(space_of(puzzle_class), rows, cols).items()):
        cells.insert(row * cols + col, tile)
    board = ["".join(cells[first : first + cols]) for first in range(0, len(cells), cols)]
    return if_valid(lambda: cast(Callable[..., P], puzzle_class)(board, **settings))


def if_valid(make: Callable[[], P]) -> P | None:
    """Make a puzzle, or return None if its constructor rejects it or warns."""
    try:
        with doubts_as_errors():
            return make()
    except (ValueError, ParseWarning):
        return None


def _shapes(space: BoardSpace, cells: int) -> list[tuple[int, int]]:
    sizes = ((rows, cells // rows) for rows in range(1, cells + 1) if cells % rows == 0)
    return [size for size in sizes if allows_size(space, *size)]


def count_boards(space: BoardSpace, cells: int) -> int:
    """Count the boards of so many cells, as if the constructor accepted them all."""
    singles, total = len(space.once), 0
    for rows, cols in _shapes(space, cells):
        free = cells - len(pinned_tiles(space, rows, cols))
        total += math.perm(free, singles) * len(space.fill) ** (free - singles)
    return total * prod(map(len, space.settings.values()))


def all_boards(puzzle_class: type[P], cells: int) -> Iterator[P]:
    """Yield every valid board of this many cells."""
    space = space_of(puzzle_class)
    for rows, cols in _shapes(space, cells):
        free = cells - len(pinned_tiles(space, rows, cols))
        for places, filling, values in product(
            permutations(range(free), len(space.once)),
            product(space.fill, repeat=free - len(space.once)),
            product(*space.settings.values()),
        ):
            tiles = list(filling)
            for index, tile in sorted(zip(places, space.once)):
                tiles.insert(index, tile)
            if board := laid_out(
                puzzle_class, rows, cols, tiles, dict(zip(space.settings, values))
            ):
                yield board


def is_in_space(puzzle: Grid) -> bool:
    space, rows, cols = space_of(puzzle), len(puzzle.rows), len(puzzle.rows[0])
    pinned = pinned_tiles(space, rows, cols)
    if not allows_size(space, rows, cols) or any(
        puzzle.rows[r][c] != t for (r, c), t in pinned.items()
    ):
        return False
    tiles = Counter("".join(puzzle.rows)) - Counter(pinned.values())
    singles = Counter({tile: count for tile, count in tiles.items() if tile not in space.fill})
    settings = settings_of(puzzle).items()
    return singles == Counter(tile for tile in space.once if tile not in space.fill) and all(
        value in space.settings[name] for name, value in settings if name in space.settings
    )
