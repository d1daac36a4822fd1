"""Boards at the limits of a class's space: open, crowded, sealed, narrow, and long corridors."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from itertools import groupby, product
from math import inf
from operator import itemgetter
from typing import TypeAlias

from analysis.counting.census import census
from graphs.bases.grid import BoardPuzzle, GridPuzzle
from graphs.bases.sampling import laid_out
from graphs.common.aliases import Cell, Parents
from graphs.common.errors import TooManyStates
from graphs.common.traversal import breadth_first, path_to
from graphs.compile.fast import SharedTrees
from graphs.model.look import neighbors
from graphs.model.protocols import space_of
from graphs.model.space import allows_size, pinned_tiles
from graphs.search.solve import solve

_Plan: TypeAlias = Callable[[list[Cell]], list[Cell]]
"""From a board's free cells to those that stay open, in the order of a way across it."""

_MOST_CELLS_TRIED = 900_000
_FEW_TRIED, _MOST_TRIED = 60, 1_000
_REACHES = (4, 30, 30)
"""How far along the way a tile is shifted, in each pass over them all."""


def most_states(board: GridPuzzle) -> int:
    """Return how many states a quick look at a board may take. One piece's are far cheaper."""
    return 2_000_000 if isinstance(board, BoardPuzzle) else 20_000


def extreme_boards(puzzle_class: type[GridPuzzle]) -> Iterator[tuple[str, GridPuzzle]]:
    """Yield the boards at the limits of a class's space, each with a name."""
    space, seen = space_of(puzzle_class), set()
    (rows, cols), (fewest_rows, fewest_cols) = space.max_size, space.min_size
    # Each setting at its first value and at its last, which are usually its least and greatest.
    ends = [{name: values[end] for name, values in space.settings.items()} for end in (-1, 0)]
    plans = [
        ("open", rows, cols, _open, ends[0]),
        ("winding", rows, cols, _winding, ends[1]),
        ("staircase", rows, cols, _staircase, ends[1]),
        ("spiral", rows, cols, _spiral, ends[1]),
        ("sealed", rows, cols, _sealed, ends[1]),
        ("crowded", rows, cols, _crowded, ends[0]),
        *(("wide", height, cols, _open, ends[0]) for height in (fewest_rows, fewest_rows + 1)),
        *(("tall", rows, width, _open, ends[1]) for width in (fewest_cols, fewest_cols + 1)),
    ]
    for name, height, width, plan, settings in plans:
        with SharedTrees().in_use():
            build = _corridor if plan in (_winding, _staircase, _spiral) else _built
            board = build(puzzle_class, height, width, plan, settings)
        if board is not None and repr(board) not in seen:
            seen.add(repr(board))
            yield f"{name}-{height}x{width}", board


def _corridor(
    puzzle_class: type[GridPuzzle],
    rows: int,
    cols: int,
    plan: _Plan,
    settings: Mapping[str, object],
) -> GridPuzzle | None:
    """Lay out a corridor, as wide as the piece needs to get through, or else shorten it."""
    wider = (partial(_widened, plan, breadth) for breadth in (2, 3))
    shorter = (partial(_shortened, plan, 2**-halvings) for halvings in range(1, 8))
    variants: list[_Plan] = [plan, *wider, *shorter]
    for variant in variants:
        board = _built(puzzle_class, rows, cols, variant, settings, _MOST_TRIED)
        try:
            if board is not None and solve(board, engine="scipy", max_states=most_states(board)):
                return board
        except TooManyStates:
            return board
    return _built(puzzle_class, rows, cols, plan, settings, 0)


def _widened(plan: _Plan, breadth: int, free: list[Cell]) -> list[Cell]:
    blocks: dict[Cell, list[Cell]] = {}
    for row, col in free:
        blocks.setdefault((row // breadth, col // breadth), []).append((row, col))
    return [cell for block in plan(list(blocks)) for cell in blocks[block]]


def _shortened(plan: _Plan, share: float, free: list[Cell]) -> list[Cell]:
    way = plan(free)
    return way[: int(share * len(way))]


def _built(
    puzzle_class: type[GridPuzzle],
    rows: int,
    cols: int,
    plan: _Plan,
    settings: Mapping[str, object],
    tries: int = _FEW_TRIED,
) -> GridPuzzle | None:
    """Lay out a board by a plan, with its single tiles strung along the way."""
    space = space_of(puzzle_class)
    if not allows_size(space, rows, cols):
        return None
    pinned = pinned_tiles(space, rows, cols)
    free = [cell for cell in product(range(rows), range(cols)) if cell not in pinned]
    way = plan(free) if free else []
    if len(way) < len(space.once):
        return None
    obstacle = puzzle_class.wall if puzzle_class.wall in space.fill else space.fill[-1]
    ground = dict.fromkeys(free, obstacle) | dict.fromkeys(way, space.fill[0])

    def board_with(places: list[int]) -> GridPuzzle | None:
        tiles = ground | {way[place]: tile for place, tile in zip(places, space.once)}
        return laid_out(puzzle_class, rows, cols, list(tiles.values()), settings)

    count = len(space.once)
    places = [number * (len(way) - 1) // max(count - 1, 1) for number in range(count)]
    if plan is not _sealed and count > 1:
        tries = min(tries, _MOST_CELLS_TRIED // (rows * cols))
        with suppress(TooManyStates):
            places = _solvable_places(board_with, places, len(way), tries) or places
    return board_with(places)


def _solvable_places(
    board_with: Callable[[list[int]], GridPuzzle | None], places: list[int], room: int, tries: int
) -> list[int] | None:
    """Shift the single tiles along the way, each in turn, until the board has a solution.

    A tile that stops the piece leaves fewer states in reach, so each goes where there are most.
    """

    def progress(trial: list[int]) -> float:
        if (board := board_with(trial)) is None:
            return -1
        if solve(board, engine="scipy", max_states=most_states(board)):
            return inf
        return census(board, max_states=most_states(board)).states

    best = progress(places) if tries else inf
    for reach, number in product(_REACHES, [*range(1, len(places)), 0]):
        home = places[number]
        for place in sorted(range(home - reach, home + reach + 1), key=lambda p: abs(p - home)):
            if best == inf or not tries:
                return places if best == inf else None
            if 0 <= place < room and place not in places:
                trial, tries = [*places[:number], place, *places[number + 1 :]], tries - 1
                if (reached := progress(trial)) > best:
                    best, places = reached, trial
    return places if best == inf else None


def _open(free: list[Cell]) -> list[Cell]:
    return free


def _winding(free: list[Cell]) -> list[Cell]:
    way: list[Cell] = []
    for number, (_, cells) in enumerate(groupby(free, itemgetter(0))):
        row = list(cells)
        way += [row, row[-1:], row[::-1], row[:1]][number % 4]
    return way


def _staircase(free: list[Cell]) -> list[Cell]:
    """Wind up and down the diagonals, with a turn at every step. Each third diagonal is a wall."""
    diagonals: dict[int, list[Cell]] = {}
    for cell in free:
        diagonals.setdefault(sum(cell), []).append(cell)
    ways = []
    for walled, first_door in product(range(3), range(2)):
        cells = []
        for number, line in diagonals.items():
            door = line[-((number // 3 + first_door) % 2)]
            cells += [door] if number % 3 == walled else line
        ways.append(_longest_way(cells))
    return max(ways, key=len)


def _longest_way(cells: list[Cell]) -> list[Cell]:
    """Find the way between the two ends of a corridor."""
    is_open, end = set(cells).__contains__, cells[len(cells) // 2]
    for _ in range(2):
        parents: Parents = {}
        *_, (end, _) = breadth_first([end], lambda cell: filter(is_open, neighbors(cell)), parents)
    way = path_to(end, parents)
    return min(way, way[::-1])


def _spiral(free: list[Cell]) -> list[Cell]:
    way, is_free, used = [free[0]], set(free).__contains__, {free[0]}
    down, right = 0, 1
    while True:
        for step in ((down, right), (right, -down)):
            ahead = way[-1][0] + step[0], way[-1][1] + step[1]
            if is_free(ahead) and ahead not in used and len(used & {*neighbors(ahead)}) == 1:
                break
        else:
            return way
        way.append(ahead)
        used.add(ahead)
        down, right = step


def _sealed(free: list[Cell]) -> list[Cell]:
    """Wall in the far corner alone, so that a search must see everything else."""
    corner = max(row for row, _ in free), max(col for _, col in free)
    return [cell for cell in free if cell not in neighbors(corner)]


def _crowded(free: list[Cell]) -> list[Cell]:
    return [(row, col) for row, col in free if row % 2 == 0 or col % 2 == 0]
