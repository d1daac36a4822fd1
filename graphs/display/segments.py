"""Cutting a solution into parts that the eye can follow: legs of a route, and key frames."""

from collections.abc import Hashable, Iterable, Sequence
from itertools import count, groupby, pairwise, product
from math import inf
from typing import NamedTuple

from graphs.model.aliases import Cell, Key, State
from graphs.model.look import Look, Piece, is_on, neighbors
from graphs.model.places import cell_of, changed_tiles, is_located, is_one_piece, pieces_of
from graphs.model.puzzle import Puzzle
from graphs.model.states import fields, label

_MOST_LEGS = 12
_TANGLED = 0.25
"""The share of a route's stops that are on cells it has been on, from which it is cut."""


def legs_by(states: Sequence[State], value_of: Key | None) -> dict[str, list[int]]:
    """List, for each value that the states take, the times at which its moves begin."""
    names = [label(value_of(state)) if value_of else "" for state in states]
    legs: dict[str, list[int]] = {}
    for time, name in enumerate(names[:-1]):
        legs.setdefault(name, []).append(time)
    return legs or {names[0]: []}


def telling_field(puzzle: Puzzle | None, states: Sequence[State]) -> str | None:
    """Find a field that never regains an old value, and untangles a route or follows its tiles."""
    cells = [cell_of(puzzle, state) for state in states]
    stops = [cell for cell, _ in groupby(cells)]
    repeats = len(stops) - len(set(stops))
    boards = {frozenset(changed_tiles(puzzle, state).items()) for state in states[:-1]}
    if len(boards) <= 1 and repeats < max(4, _TANGLED * len(stops)):
        return None
    best, fewest = None, repeats * 0.75 if len(boards) <= 1 else inf
    for name in fields(states[0]):
        values = [fields(state)[name] for state in states[:-1]]
        runs = [
            [cells[time] for time in run]
            for _, run in groupby(range(len(values)), values.__getitem__)
        ]
        if name in ("row", "col") or not 1 < len(runs) == len(set(values)) <= _MOST_LEGS:
            continue
        left = sum(len(list(groupby(run))) - len(set(run)) for run in runs)
        if left < fewest:
            best, fewest = name, left
    return best


def is_jump(look: Look, origin: Cell, target: Cell) -> bool:
    """Say whether the piece could not have gone straight there, or passed between twin tiles."""
    (top, bottom), (left, right) = sorted((origin[0], target[0])), sorted((origin[1], target[1]))
    if bottom - top <= 1 and right - left <= 1:
        return False
    way = [
        cell
        for cell in product(range(top, bottom + 1), range(left, right + 1))
        if is_on(look, cell)
    ]
    if (top < bottom and left < right) or any(
        look.tiles[look.rows[r][c]].wall for r, c in way[1:-1]
    ):
        return True
    ends = {
        look.rows[r][c]
        for r, c in (origin, *neighbors(origin))
        if (r, c) in way and (r, c) != target
    }
    char = look.rows[target[0]][target[1]] if is_on(look, target) else ""
    return char in ends and "".join(look.rows).count(char) == 2


def _paired(before: Sequence[Piece], after: Sequence[Piece]) -> list[int | None]:
    """Find for each piece after a move the index of the one that it was, or None if it is new.

    A piece is known by its identity. Without one, it is the like piece that stood on its cell,
    or else the nearest like one that is left.
    """
    origins: list[int | None] = [None] * len(after)
    free = dict(enumerate(before))
    for stayed in (True, False):
        for number, piece in enumerate(after):
            if origins[number] is not None:
                continue
            like = [k for k, other in free.items() if likeness(other) == likeness(piece)]
            best = min(like, key=lambda k: _apart(free[k].cell, piece.cell), default=None)
            if best is not None and (not stayed or free[best].cell == piece.cell):
                origins[number] = best
                del free[best]
    return origins


def likeness(piece: Piece) -> Hashable:
    return (piece.shape, piece.size) if piece.identity is None else (piece.identity,)


def _apart(first: Cell, second: Cell) -> int:
    return abs(first[0] - second[0]) + abs(first[1] - second[1])


class KeyFrame(NamedTuple):
    """A stretch of a solution in which one thing is moved."""

    begin: int
    end: int
    paths: list[list[Piece]]
    """For each piece that moves, how it stands at each step."""
    walk: list[Cell]
    """The way of the player, where there is one."""


def key_frames(
    puzzle: Puzzle | None,
    states: Sequence[State],
    stretches: Iterable[tuple[int, int]] | None = None,
) -> list[KeyFrame]:
    """Make a frame for each stretch, or else cut a solution wherever another thing moves.

    A player's walk belongs to the push that it leads to.
    """
    tracks = _tracks([pieces_of(puzzle, state) for state in states])
    moved = [
        {
            name
            for name, piece in after.items()
            if name in before and before[name].cell != piece.cell
        }
        for before, after in pairwise(tracks)
    ]
    is_alone = is_one_piece(puzzle, states[0])
    has_player = is_located(puzzle, states[0]) and not is_alone
    # The first piece is left out if it only ever moves with another, as a sliding puzzle's blank.
    if is_alone:
        moved = [names & {0} for names in moved]
    elif has_player or all(0 in names and len(names) > 1 for names in moved):
        moved = [names - {0} for names in moved]
    cuts = [0] + [k for k in range(1, len(moved)) if moved[k - 1] and moved[k] != moved[k - 1]]
    if stretches is None:
        stretches = pairwise([*cuts, len(moved)] if moved else [])
    frames = []
    for begin, end in stretches:
        stretch = tracks[begin : end + 1]
        names = sorted(set[int]().union(*moved[begin:end]))
        paths = [[track[name] for track in stretch if name in track] for name in names]
        walk = [cell_of(puzzle, state) for state in states[begin : end + 1]] if has_player else []
        frames.append(KeyFrame(begin, end, paths, walk))
    return frames


def _tracks(arrangements: Sequence[Sequence[Piece]]) -> list[dict[int, Piece]]:
    """List each state's pieces, by numbers that last."""
    tracks, fresh = [dict(enumerate(arrangements[0]))], count(len(arrangements[0]))
    for before, after in pairwise(arrangements):
        names = list(tracks[-1])
        origins = _paired(before, after)
        tracks.append({next(fresh) if k is None else names[k]: p for k, p in zip(origins, after)})
    return tracks
