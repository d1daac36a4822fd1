"""Which piece went where, from one state to the next."""

from collections.abc import Hashable, Sequence
from itertools import count, pairwise
from typing import NamedTuple

from graphs.model.aliases import Cell, State
from graphs.model.look import Piece
from graphs.model.places import cell_of, is_located, pieces_of


def paired(before: Sequence[Piece], after: Sequence[Piece]) -> list[int | None]:
    """For each piece after a move, the index of the one that it was, or None if it is new.

    A piece is known by its identity. Without one, it is the like piece that stood on its cell,
    or else the nearest like one that is left.
    """
    origins: list[int | None] = [None] * len(after)
    free = dict(enumerate(before))
    for stayed in (True, False):
        for number, piece in enumerate(after):
            if origins[number] is not None:
                continue
            like = [k for k, other in free.items() if kind_of(other) == kind_of(piece)]
            best = min(like, key=lambda k: _apart(free[k].cell, piece.cell), default=None)
            if best is not None and (not stayed or free[best].cell == piece.cell):
                origins[number] = best
                del free[best]
    return origins


def kind_of(piece: Piece) -> Hashable:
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


def key_frames(puzzle: object, states: Sequence[State]) -> list[KeyFrame]:
    """A player's walk belongs to the push that it leads to."""
    tracks = _tracks([pieces_of(puzzle, state) for state in states])
    moved = [
        {
            name
            for name, piece in after.items()
            if name in before and before[name].cell != piece.cell
        }
        for before, after in pairwise(tracks)
    ]
    has_player = is_located(states[0])
    # The first piece is left out if it only ever moves with another, as a sliding puzzle's blank.
    if has_player or all(0 in names and len(names) > 1 for names in moved):
        moved = [names - {0} for names in moved]
    cuts = [0] + [k for k in range(1, len(moved)) if moved[k - 1] and moved[k] != moved[k - 1]]
    frames = []
    for begin, end in pairwise([*cuts, len(moved)] if moved else []):
        stretch = tracks[begin : end + 1]
        names = sorted(set[int]().union(*moved[begin:end]))
        paths = [[track[name] for track in stretch if name in track] for name in names]
        walk = [cell_of(puzzle, state) for state in states[begin : end + 1]] if has_player else []
        frames.append(KeyFrame(begin, end, paths, walk))
    return frames


def _tracks(arrangements: Sequence[Sequence[Piece]]) -> list[dict[int, Piece]]:
    """Each state's pieces, by numbers that last."""
    tracks, fresh = [dict(enumerate(arrangements[0]))], count(len(arrangements[0]))
    for before, after in pairwise(arrangements):
        names = list(tracks[-1])
        origins = paired(before, after)
        tracks.append({next(fresh) if k is None else names[k]: p for k, p in zip(origins, after)})
    return tracks
