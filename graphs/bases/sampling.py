"""The valid boards of a puzzle: drawing, listing and shrinking them."""

from collections.abc import Iterator, Sequence
from itertools import permutations, product
from math import perm, prod
from random import Random
from typing import TypeVar

from graphs.bases.grid import GridPuzzle
from graphs.compile.sharing import SharedAnswers
from graphs.model.protocols import space_of
from graphs.model.settings import with_board
from graphs.model.space import BoardSpace
from graphs.search.solving import solve

P = TypeVar("P", bound=GridPuzzle)

MAX_RANDOM_CELLS = 4_000_000
_MAX_TRIES = 3_000
_MAX_CELLS_TRIED = 2_000_000


def random_board(kind: type[P], rows: int, cols: int, rng: Random, solvable: bool | None) -> P:
    fewest = len(space_of(kind).once)
    if min(rows, cols) < 1 or not fewest <= rows * cols <= MAX_RANDOM_CELLS:
        raise ValueError(
            f"a random {kind.__name__} has {fewest} to {MAX_RANDOM_CELLS:,} cells, "
            f"so it cannot be {rows}×{cols}"
        )
    tries = max(20, min(_MAX_TRIES, _MAX_CELLS_TRIED // (rows * cols)))
    with SharedAnswers().in_use():
        for _ in range(tries):
            puzzle = draw(kind, rows, cols, rng)
            if solvable is None or solvable == (solve(puzzle, engine="scipy") is not None):
                return puzzle
    raise ValueError(
        f"none of {tries:,} random {rows}×{cols} boards of {kind.__name__} is "
        f"{'solvable' if solvable else 'unsolvable'}, so there may be none: try another size"
    )


def draw(kind: type[P], rows: int, cols: int, rng: Random) -> P:
    """One board, anywhere from open to crowded."""
    space = space_of(kind)
    crowding, others = rng.uniform(0, 0.4), len(space.fill) - 1
    weights = [1 - crowding] + [crowding / others for _ in range(others)]
    tiles = rng.choices(space.fill, weights, k=rows * cols)
    for tile, index in zip(space.once, rng.sample(range(rows * cols), len(space.once))):
        tiles[index] = tile
    settings = {name: rng.choice(values) for name, values in space.settings.items()}
    return kind(_rows(tiles, cols), **settings)


def shapes(space: BoardSpace, cells: int) -> list[tuple[int, int]]:
    most_rows, most_cols = space.max_size
    heights = range(1, min(cells, most_rows) + 1)
    return [
        (rows, cells // rows) for rows in heights if cells % rows == 0 and cells <= rows * most_cols
    ]


def count_boards(space: BoardSpace, cells: int) -> int:
    if cells < len(space.once):
        return 0
    fillings: int = len(space.fill) ** (cells - len(space.once))
    settings = prod(map(len, space.settings.values()))
    return len(shapes(space, cells)) * perm(cells, len(space.once)) * fillings * settings


def all_boards(kind: type[P], cells: int) -> Iterator[P]:
    """Every valid board of this many cells."""
    space = space_of(kind)
    for (_, cols), places, filling, values in product(
        shapes(space, cells),
        permutations(range(cells), len(space.once)),
        product(space.fill, repeat=cells - len(space.once)),
        product(*space.settings.values()),
    ):
        tiles = list(filling)
        for index, tile in sorted(zip(places, space.once)):
            tiles.insert(index, tile)
        yield kind(_rows(tiles, cols), **dict(zip(space.settings, values)))


def simpler(puzzle: P) -> Iterator[P]:
    """Valid boards with fewer rows or columns, then those with a plainer tile."""
    space = space_of(type(puzzle))
    for rows in _without_lines(list(puzzle.rows), space):
        yield with_board(puzzle, rows)
    for columns in _without_lines(_transposed(puzzle.rows), space):
        yield with_board(puzzle, _transposed(columns))
    for cell in puzzle.find(space.fill[1:]):
        yield puzzle.with_tiles({cell: space.fill[0]})


def _without_lines(lines: list[str], space: BoardSpace) -> Iterator[list[str]]:
    """Cut runs of lines, long runs first. A single tile that is cut moves to the nearest line."""
    for count in range(len(lines) - 1, 0, -1):
        for first in range(len(lines) - count + 1):
            kept = lines[:first] + lines[first + count :]
            edge = max(first - 1, 0)
            cut = (item for line in lines[first : first + count] for item in enumerate(line))
            for place, tile in (item for item in cut if item[1] in space.once):
                free = [i for i, other in enumerate(kept[edge]) if other not in space.once]
                if not free:
                    break
                _, to = min((abs(i - place), i) for i in free)
                kept[edge] = kept[edge][:to] + tile + kept[edge][to + 1 :]
            else:
                yield kept


def _transposed(rows: Sequence[str]) -> list[str]:
    return ["".join(column) for column in zip(*rows)]


def _rows(tiles: Sequence[str], cols: int) -> list[str]:
    return ["".join(tiles[first : first + cols]) for first in range(0, len(tiles), cols)]
