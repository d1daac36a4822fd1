"""Cutting a route into legs that can each be followed by eye."""

from collections.abc import Sequence
from itertools import groupby, product
from math import inf

from graphs.model.aliases import Cell, State
from graphs.model.look import Look, is_on, neighbors
from graphs.model.places import cell_of, changed_tiles
from graphs.model.states import field_getter, fields, label

_MOST_LEGS = 12
_TANGLED = 0.25
"""The share of a route's stops that are on cells it has been on, from which it is cut."""


def legs_by(states: Sequence[State], field: str | int | None) -> dict[str, list[int]]:
    """For each value of the field, the times at which its moves begin."""
    get = (lambda state: "") if field is None else field_getter(states, field)
    legs: dict[str, list[int]] = {}
    for time, state in enumerate(states[:-1]):
        legs.setdefault("" if field is None else label(get(state)), []).append(time)
    return legs or {"" if field is None else label(get(states[0])): []}


def telling_field(puzzle: object, states: Sequence[State]) -> str | None:
    """A field that never returns to an old value and untangles the route or follows its tiles."""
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
    """Could the piece not have gone straight there, or did it pass between twin tiles?"""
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
