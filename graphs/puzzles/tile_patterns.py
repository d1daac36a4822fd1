"""Additive pattern databases for the 15-puzzle (Korf and Felner, 2002), for any goal.

The tiles are split into three groups. A group's database holds, for any places of its tiles, the
fewest moves of those tiles alone that bring them home. A move shifts one tile, so the three add up.
"""

from collections.abc import Callable, Sequence
from functools import reduce
from math import perm
from operator import or_
from typing import Any, TypeAlias

import numpy as np

Array: TypeAlias = np.ndarray[Any, Any]
Report: TypeAlias = Callable[[int, int], None]

SIDE, _CELLS = 4, 16
_BITS = 4
"""A tile's place is one hexadecimal digit of an index into its database."""
_FIELD = 6 * _BITS
_BLOCK = 1 << 17
_UNSEEN = 255

_RIGHT, _LEFT = (6, 7, 10, 11, 14, 15), (4, 5, 8, 9, 12, 13)
_GROUPS = {
    0: ((1, 2, 3), _LEFT, _RIGHT),
    1: ((0, 2, 3), _LEFT, _RIGHT),
    5: ((1, 2, 3), (0, 4, 8, 9, 12, 13), _RIGHT),
}
"""The homes of each group, by the blank's. A turn or a flip takes any goal's blank to one."""

_GRID = np.arange(_CELLS).reshape(SIDE, SIDE)
_MOTIONS = [
    np.rot90(grid, turns).ravel().tolist() for grid in (_GRID, _GRID.T) for turns in range(4)
]
_WITH_LEFT, _WITH_RIGHT = 0xEEEE, 0x7777
"""The cells that have a neighbor on that side, as a set of 16 bits."""

_databases: dict[tuple[int, ...], bytes] = {}
"""By their homes. They are kept for the whole process: 34 MB, or 50 MB for every kind of goal."""


def pattern_bound(goal: Sequence[int], report: Report) -> Callable[[Any], int]:
    """Make a lower bound on the moves from a state's ``tiles`` to these, building what it needs."""
    blank = goal.index(0)
    blank_home = min(motion[blank] for motion in _MOTIONS)
    # With the blank's home on a diagonal there are two such views, each the other's mirror image.
    views = [motion for motion in _MOTIONS if motion[blank] == blank_home]
    first, second, third = _built(_GROUPS[blank_home], report)

    # What a tile on a cell adds to one long number, which holds the index of each group and view.
    shares = [[0] * _CELLS for _ in range(_CELLS)]
    for number, view in enumerate(views):
        for field, homes in enumerate(_GROUPS[blank_home], 3 * number):
            for digit, home in enumerate(homes):
                tile = goal[view.index(home)]
                for cell in range(_CELLS):
                    shares[cell][tile] += view[cell] << (field * _FIELD + digit * _BITS)
    share_of, mask, has_mirror = list.__getitem__, (1 << _FIELD) - 1, len(views) > 1

    def bound(state: Any) -> int:
        n = sum(map(share_of, shares, state.tiles))
        plain = first[n & mask] + second[n >> 24 & mask] + third[n >> 48 & mask]
        if not has_mirror:
            return plain
        mirrored = first[n >> 72 & mask] + second[n >> 96 & mask] + third[n >> 120]
        return plain if plain > mirrored else mirrored

    return bound


def _built(groups: Sequence[tuple[int, ...]], report: Report) -> list[bytes]:
    missing = [homes for homes in groups if homes not in _databases]
    done, total = 0, sum(perm(_CELLS, len(homes)) for homes in missing)

    def advance(count: int) -> None:
        nonlocal done
        done += count
        report(done, total)

    for homes in missing:
        _databases[homes] = _database(homes, advance)
    return [_databases[homes] for homes in groups]


def _database(homes: Sequence[int], advance: Callable[[int], None]) -> bytes:
    """Search breadth first from the homes. The blank moves through the other tiles for nothing."""
    distances = np.full(_CELLS ** len(homes), _UNSEEN, np.uint8)
    # For each placing: the cells where the blank has been, and where it is in the next layer.
    visited, arriving = np.zeros((2, len(distances)), np.uint16)
    layer = np.array([sum(home << digit * _BITS for digit, home in enumerate(homes))], np.int32)
    blanks, depth = np.array([0xFFFF - sum(1 << home for home in homes)], np.uint16), 0
    while len(layer):
        for first in range(0, len(layer), _BLOCK):
            placings = layer[first : first + _BLOCK]
            visited[placings] |= _shift_tiles(
                placings, blanks[first : first + _BLOCK], len(homes), arriving
            )
            new = placings[distances[placings] == _UNSEEN]
            distances[new] = depth
            advance(len(new))
        arriving &= ~visited
        layer = np.flatnonzero(arriving != 0).astype(np.int32)
        blanks, depth = arriving[layer], depth + 1
    return distances.tobytes()


def _shift_tiles(placings: Array, blanks: Array, count: int, arriving: Array) -> Array:
    """Note in ``arriving`` every move of a tile, and return the cells that the blanks can reach."""
    cells = [np.uint16(1) << (placings >> k * _BITS & 15).astype(np.uint16) for k in range(count)]
    free = ~np.bitwise_or.reduce(cells)
    while not np.array_equal(wider := reduce(or_, _sides(blanks).values(), blanks) & free, blanks):
        blanks = wider
    for digit, cell in enumerate(cells):
        for step, target in _sides(cell).items():
            movers = np.flatnonzero((target & blanks) != 0)
            arriving[placings[movers] + (step << digit * _BITS)] |= cell[movers]
    return blanks


def _sides(cells: Array) -> dict[int, Array]:
    """Shift sets of cells one step each way, and give them by what that adds to a cell's number."""
    return {
        -SIDE: cells >> SIDE,
        SIDE: cells << SIDE,
        -1: (cells & _WITH_LEFT) >> 1,
        1: (cells & _WITH_RIGHT) << 1,
    }
