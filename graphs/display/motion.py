"""What a move does on the board: which piece goes which way, and what only changes in place.

The explorer's ``pieces.js`` follows the same rules.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from itertools import count, groupby, pairwise, product
from math import gcd
from typing import NamedTuple, TypeAlias

from graphs.common.aliases import Cell, Parents, State
from graphs.common.traversal import breadth_first, path_to
from graphs.display.shapes import Point
from graphs.model.look import Look, Piece, is_on, is_open, neighbors
from graphs.model.places import cell_of, cells_under, changed_tiles, pieces_of
from graphs.model.protocols import HasMovePaths, WalksFreely, implements
from graphs.model.puzzle import Puzzle

CellPath: TypeAlias = Sequence[Cell]


class Hop(NamedTuple):
    """The way of one piece in one move, by the rows and columns of its center."""

    points: list[Point]
    is_jump: bool


class Step(NamedTuple):
    """One move of a play. Pieces are known by numbers that last, and the first is 0."""

    pieces: list[Piece]
    """As they stand before it."""
    hops: dict[int, Hop]
    changed: list[Cell]
    """Where a piece comes, goes or changes without moving, or a tile changes."""
    pressed: list[Cell]
    """Where the move is made on the spot, as a switch is pressed."""


def steps_of(
    puzzle: Puzzle | None, look: Look, states: Sequence[State], moves: Sequence[str]
) -> tuple[list[Step], list[Piece]]:
    """Follow the pieces through a play. Return each move, and the pieces at the end."""
    before = pieces_of(puzzle, states[0])
    numbers, fresh, steps = list(range(len(before))), count(len(before)), []
    for (state, next_state), move in zip(pairwise(states), moves):
        after, paths = pieces_of(puzzle, next_state), paths_of(puzzle, state, move)
        if paths and implements(puzzle, WalksFreely):
            paths[0] = [*_walk(look, before, paths[0][0]), *paths[0][1:]]
            after[0] = after[0]._replace(cell=paths[0][-1])
        ends, _ = followed(before, after, paths)
        hops = {
            numbers[k]: _hop(look, before, before[k], after[end], paths)
            for k, end in ends.items()
            if before[k].cell != after[end].cell or _told(paths, before[k])
        }
        stayed = {before[k] for k in ends if numbers[k] in hops}
        stayed |= {after[end] for k, end in ends.items() if numbers[k] in hops}
        changed = {piece.cell for piece in ({*before} ^ {*after}) - stayed}
        tiles = changed_tiles(puzzle, state).items() ^ changed_tiles(puzzle, next_state).items()
        pressed = [path[0] for path in paths if len(path) == 1]
        steps.append(Step(before, hops, sorted(changed | {cell for cell, _ in tiles}), pressed))
        number_of = {end: numbers[k] for k, end in ends.items()}
        numbers = [number_of[k] if k in number_of else next(fresh) for k in range(len(after))]
        before = after
    return steps, before


def paths_of(puzzle: Puzzle | None, state: State, move: str) -> list[CellPath]:
    """Return what a puzzle itself says of the ways that its pieces take."""
    if not (implements(puzzle, HasMovePaths) and callable(puzzle.move_paths)):
        return []
    return [[(row, col) for row, col in path] for path in puzzle.move_paths(state, move)]


def likeness(piece: Piece) -> Hashable:
    """Return what a piece keeps, however it moves or changes."""
    return (piece.shape, piece.size) if piece.identity is None else (piece.identity,)


def _appearance(piece: Piece) -> Hashable:
    return likeness(piece), piece.name, piece.color, piece.label


def followed(
    before: Sequence[Piece], after: Sequence[Piece], paths: Sequence[CellPath] = ()
) -> tuple[dict[int, int], bool]:
    """Find the index after a move of each piece before it, and say if that leaves no doubt.

    Pieces that vanish are left out, and so are those of which one cannot tell where they went.
    """
    ends: dict[int, int] = {}
    left, arrived = dict(enumerate(before)), dict(enumerate(after))

    def pair(first: int, second: int) -> None:
        ends[first] = second
        del left[first], arrived[second]

    def groups(key: Callable[[Piece], Hashable]) -> list[tuple[list[int], list[int]]]:
        found: defaultdict[Hashable, tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
        for side, pieces in enumerate((left, arrived)):
            for index, piece in pieces.items():
                found[key(piece)][side].append(index)
        return [(old, new) for old, new in found.values() if old and new]

    def pair_in_place(key: Callable[[Piece], Hashable]) -> None:
        for old, new in groups(lambda piece: (key(piece), piece.cell)):
            for first, second in zip(old, new):
                pair(first, second)

    for path in (path for path in paths if len(path) > 1):
        options = (
            (first, second)
            for (first, old), (second, new) in product(left.items(), arrived.items())
            if (old.cell, new.cell) == (path[0], path[-1]) and likeness(old) == likeness(new)
        )
        if found := next(options, None):
            pair(*found)
    pair_in_place(_appearance)
    if paths or sorted(p.cell for p in left.values()) == sorted(p.cell for p in arrived.values()):
        pair_in_place(likeness)
    if paths:
        return ends, True
    for key in (_appearance, likeness):
        for old, new in groups(key):
            for first, second in _movers(
                {k: before[k].cell for k in old}, {k: after[k].cell for k in new}
            ):
                pair(first, second)
    return ends, not groups(likeness)


def _movers(old: dict[int, Cell], new: dict[int, Cell]) -> list[tuple[int, int]]:
    """Pair like pieces that all go one way, or find the one that jumps over the others."""
    if len(old) == len(new):
        for order in (1, -1):  # along rows, or along columns
            firsts, seconds = (sorted(side, key=lambda k: side[k][::order]) for side in (old, new))
            if len({_direction(old[a], new[b]) for a, b in zip(firsts, seconds)}) == 1:
                return list(zip(firsts, seconds))
    elif len(new) == 1:
        ((second, target),) = new.items()
        for first, origin in old.items():
            if {*old.values()} <= {origin, *_between(origin, target)}:
                return [(first, second)]
    return []


def _direction(origin: Cell, target: Cell) -> Cell:
    (row, col), (to_row, to_col) = origin, target
    return (to_row > row) - (to_row < row), (to_col > col) - (to_col < col)


def _between(origin: Cell, target: Cell) -> list[Cell]:
    """List the cells whose centers lie on the line between two."""
    down, right = target[0] - origin[0], target[1] - origin[1]
    parts = gcd(down, right)
    return [
        (origin[0] + down * k // parts, origin[1] + right * k // parts) for k in range(1, parts)
    ]


def way_between(look: Look, origin: Cell, target: Cell) -> list[Cell] | None:
    """Find where a piece turns between two cells, with both ends. Return None if it must jump."""
    down, right = target[0] - origin[0], target[1] - origin[1]
    if look.lattice == "square" and abs(down) == abs(right) == 1:
        corners = [(origin[0], target[1]), (target[0], origin[1])]
        free = [c for c in corners if is_open(look, origin, c) and is_open(look, c, target)]
        if len(free) == 2 and not look.fences:
            return [origin, target]
        return [origin, free[0], target] if free else None
    line = [origin, *_between(origin, target), target]
    if len(line) == 2 and (origin == target or target in neighbors(origin, look.lattice)):
        return None if (min(line), max(line)) in look.fences else line
    is_straight = line[1] in neighbors(origin, look.lattice)
    if not is_straight or not all(is_open(look, *step) for step in pairwise(line[:-1])):
        return None
    is_fenced = (min(line[-2:]), max(line[-2:])) in look.fences
    return None if is_fenced or _is_teleport(look, line) else [origin, target]


def _is_teleport(look: Look, line: list[Cell]) -> bool:
    """Say whether a piece ends on the only twin of the tile that it stood on or stepped onto."""
    first, second, last = (
        look.rows[r][c] if is_on(look, (r, c)) else "" for r, c in (*line[:2], line[-1])
    )
    tile = look.tiles.get(last)
    if tile and tile.name == "floor" and not tile.label:  # such as where a car of two cells began
        return False
    return bool(last) and last in (first, second) and "".join(look.rows).count(last) == 2


def _told(paths: Sequence[CellPath], piece: Piece) -> CellPath | None:
    return next((path for path in paths if len(path) > 1 and path[0] == piece.cell), None)


def _hop(look: Look, pieces: list[Piece], old: Piece, new: Piece, paths: Sequence[CellPath]) -> Hop:
    told = _told(paths, old)
    way = told or way_between(look, old.cell, new.cell)
    occupied = {piece.cell for piece in pieces} if old.size == new.size == (1, 1) else set()
    passed = (cell for step in pairwise(way or ()) for cell in _between(*step))
    cells = way or [old.cell, new.cell]
    sizes = [old.size] * (len(cells) - 1) + [new.size]
    points = [
        (r + (rows - 1) / 2, c + (cols - 1) / 2) for (r, c), (rows, cols) in zip(cells, sizes)
    ]
    return Hop(points, way is None or not occupied.isdisjoint(passed))


def _walk(look: Look, pieces: list[Piece], target: Cell) -> list[Cell]:
    """Find the player's shortest way to a cell, around the other pieces."""
    taken = {cell for piece in pieces[1:] for cell in cells_under(piece)}

    def free_neighbors(cell: Cell) -> list[Cell]:
        around = neighbors(cell, look.lattice)
        return [near for near in around if near not in taken and is_open(look, cell, near)]

    parents: Parents = {}
    for cell, _ in breadth_first([pieces[0].cell], free_neighbors, parents):
        if cell == target:
            return path_to(cell, parents)
    return [pieces[0].cell, target]


def route_of(
    puzzle: Puzzle | None, look: Look, states: Sequence[State], moves: Sequence[str]
) -> list[Cell]:
    """List the cells at which a lone piece stops or turns."""
    cells = [cell_of(puzzle, states[0])]
    for (state, after), move in zip(pairwise(states), moves, strict=True):
        way = way_of(puzzle, look, state, move, after)
        cells += way[1:] if way else [cell_of(puzzle, after)]
    return [cell for cell, _ in groupby(cells)]


def way_of(
    puzzle: Puzzle | None, look: Look, state: State, move: str, after: State
) -> CellPath | None:
    """Find where a lone piece turns in one move, with both ends. Return None if it jumps."""
    origin = cell_of(puzzle, state)
    told = _told(paths_of(puzzle, state, move), Piece(origin))
    return told or way_between(look, origin, cell_of(puzzle, after))
