"""The boards on which programs break for their limits: the largest, the thinnest, the longest."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from itertools import groupby, product
from operator import itemgetter
from random import Random
from typing import TypeAlias

from analysis.levels.designing import design
from graphs.bases.grid import GridPuzzle
from graphs.bases.sampling import is_in_space, laid_out
from graphs.model.aliases import Cell
from graphs.model.look import neighbors
from graphs.model.protocols import space_of
from graphs.model.space import allows_size, pinned_tiles

_DESIGNED_SIDE = 10
_DESIGN_STEPS = 600


def extremes(kind: type[GridPuzzle], seed: int) -> Iterator[tuple[str, GridPuzzle]]:
    """Each with a name, and all within the class's space."""
    space, rng, seen = space_of(kind), Random(seed), set()
    (rows, cols), (fewest_rows, fewest_cols) = space.max_size, space.min_size
    # Each setting at its first value and at its last, which are usually its least and greatest.
    ends = [{name: values[end] for name, values in space.settings.items()} for end in (-1, 0)]
    plans = [
        ("open", rows, cols, _open, ends[0]),
        ("winding", rows, cols, _winding, ends[1]),
        ("sealed", rows, cols, _sealed, ends[1]),
        ("crowded", rows, cols, _crowded, ends[0]),
        *(("wide", height, cols, _open, ends[0]) for height in (fewest_rows, fewest_rows + 1)),
        *(("tall", rows, width, _open, ends[1]) for width in (fewest_cols, fewest_cols + 1)),
    ]
    for name, height, width, plan, settings in plans:
        board = _built(kind, height, width, plan, settings)
        if board is not None and repr(board) not in seen:
            seen.add(repr(board))
            yield f"{name}-{height}x{width}", board
    side = min(rows, max(fewest_rows, _DESIGNED_SIDE)), min(cols, max(fewest_cols, _DESIGNED_SIDE))
    with suppress(ValueError):  # no solvable board turned up
        start = kind.random(*side, seed=rng)
        level = design(start, steps=_DESIGN_STEPS, seed=rng.getrandbits(32)).puzzle
        if is_in_space(level):
            yield f"long-{side[0]}x{side[1]}", level


_Plan: TypeAlias = Callable[[list[Cell]], list[Cell]]
"""From a board's free cells to those that stay open, in the order of a way across it."""


def _built(
    kind: type[GridPuzzle], rows: int, cols: int, plan: _Plan, settings: Mapping[str, object]
) -> GridPuzzle | None:
    """The single tiles are strung along the way, from its first cell to its last."""
    space = space_of(kind)
    if not allows_size(space, rows, cols):
        return None
    pinned = pinned_tiles(space, rows, cols)
    free = [cell for cell in product(range(rows), range(cols)) if cell not in pinned]
    way = plan(free) if free else []
    if len(way) < len(space.once):
        return None
    obstacle = kind.wall if kind.wall in space.fill else space.fill[-1]
    tiles = dict.fromkeys(free, obstacle) | dict.fromkeys(way, space.fill[0])
    for number, tile in enumerate(space.once):
        tiles[way[number * (len(way) - 1) // max(len(space.once) - 1, 1)]] = tile
    return laid_out(kind, rows, cols, list(tiles.values()), settings)


def _open(free: list[Cell]) -> list[Cell]:
    return free


def _winding(free: list[Cell]) -> list[Cell]:
    way: list[Cell] = []
    for number, (_, cells) in enumerate(groupby(free, itemgetter(0))):
        row = list(cells)
        way += [row, row[-1:], row[::-1], row[:1]][number % 4]
    return way


def _sealed(free: list[Cell]) -> list[Cell]:
    """Open but for a wall around the far corner, so that a search must see everything else."""
    corner = max(row for row, _ in free), max(col for _, col in free)
    return [cell for cell in free if cell not in neighbors(corner)]


def _crowded(free: list[Cell]) -> list[Cell]:
    return [(row, col) for row, col in free if row % 2 == 0 or col % 2 == 0]
