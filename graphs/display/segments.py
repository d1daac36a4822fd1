"""Cutting a solution into parts that the eye can follow: legs of a route, and key frames."""

from collections.abc import Iterable, Sequence
from itertools import groupby, pairwise
from math import inf
from typing import NamedTuple

from graphs.common.aliases import Cell, Key, State
from graphs.display.motion import Hop, route_of, steps_of
from graphs.display.shapes import Point
from graphs.model.look import Look, Piece
from graphs.model.places import cell_of, changed_tiles, is_located, is_one_piece, place_fields
from graphs.model.puzzle import Puzzle
from graphs.model.states import field_getter, fields, label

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
    of_the_cell = place_fields(puzzle, states[0])
    for name in fields(states[0]):
        values = [fields(state)[name] for state in states[:-1]]
        runs = [
            [cells[time] for time in run]
            for _, run in groupby(range(len(values)), values.__getitem__)
        ]
        regains_a_value = len(runs) > len(set(values))
        if name in of_the_cell or regains_a_value or not 1 < len(runs) <= _MOST_LEGS:
            continue
        left = sum(len(list(groupby(run))) - len(set(run)) for run in runs)
        if left < fewest:
            best, fewest = name, left
    return best


class Leg(NamedTuple):
    """A part of a route, along which some field keeps one value."""

    value: str
    first: State
    cells: list[Cell]


def route_in_legs(
    puzzle: Puzzle | None, look: Look, states: Sequence[State], moves: Sequence[str]
) -> tuple[str | None, list[Leg]]:
    """Cut a lone piece's route by a field if it would be a tangle. Return that field's name too."""
    name = telling_field(puzzle, states) if is_one_piece(puzzle, states[0]) else None
    legs = []
    for value, times in legs_by(states, field_getter(states, name) if name else None).items():
        begin, end = (times[0], times[-1] + 1) if times else (0, 0)
        cells = route_of(puzzle, look, states[begin : end + 1], moves[begin:end])
        legs.append(Leg(value, states[begin], cells))
    return name, legs


class KeyFrame(NamedTuple):
    """A stretch of a solution in which one thing is moved."""

    begin: int
    end: int
    pieces: list[Piece]
    """As they stand when it begins."""
    ways: list[list[Hop]]
    """For each piece that moves, its hops."""
    walk: list[Point]
    """The way of the player, where there is one."""
    changed: list[Cell]
    pressed: Sequence[Cell] = ()


def key_frames(
    puzzle: Puzzle | None,
    look: Look,
    states: Sequence[State],
    moves: Sequence[str],
    stretches: Iterable[tuple[int, int]] | None = None,
) -> list[KeyFrame]:
    """Make a frame for each stretch, or else cut a solution wherever another thing moves.

    A player's walk belongs to the push that it leads to. A last frame has the pieces at the end.
    """
    steps, last = steps_of(puzzle, look, states, moves)
    moved = [set(step.hops) for step in steps]
    is_alone = is_one_piece(puzzle, states[0])
    has_player = is_located(puzzle, states[0]) and not is_alone
    if is_alone:
        moved = [numbers & {0} for numbers in moved]
    # The first piece is left out if it only ever moves with another, as a sliding puzzle's blank.
    elif has_player or all(0 in numbers and len(numbers) > 1 for numbers in moved):
        moved = [numbers - {0} for numbers in moved]
    if stretches is None:
        cuts = [
            time
            for time in range(1, len(steps))
            if steps[time - 1].changed or (moved[time - 1] and moved[time] != moved[time - 1])
        ]
        stretches = pairwise([0, *cuts, len(steps)] if steps else [])
    frames = []
    for begin, end in stretches:
        hops = [step.hops for step in steps[begin:end]]
        numbers = sorted(set[int]().union(*moved[begin:end]))
        ways = [[own[number] for own in hops if number in own] for number in numbers]
        walk = [point for own in hops if has_player and 0 in own for point in own[0].points]
        changed = [] if is_alone else [cell for s in steps[begin:end] for cell in s.changed]
        pressed = [] if is_alone else [cell for s in steps[begin:end] for cell in s.pressed]
        frames.append(KeyFrame(begin, end, steps[begin].pieces, ways, walk, changed, pressed))
    return [*frames, KeyFrame(len(steps), len(steps), last, [], [], [])]
