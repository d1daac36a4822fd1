"""States that stand at two of their own numbers."""

from collections.abc import Callable, Sequence
from itertools import combinations
from math import isfinite
from numbers import Real

import numpy as np

from analysis.layout import Coordinates
from graphs.common.aliases import State
from graphs.common.containers import Array
from graphs.common.wording import brief
from graphs.model.parts import Part
from graphs.model.states import field_getter, fields, natural_order

_MOST_STATES, _MOST_FIELDS, _MOST_STEPS = 100, 4, 24
_FLAG = np.array([(-0.28, 0.14), (0.28, -0.14)])
"""Where a flag's two values stand: off the lines on which most moves run."""


def at_coordinates(
    states: Sequence[State], names: Coordinates, spots: Callable[[int], Array]
) -> Array:
    """Place states at two fields. Those that share a point take the ``spots`` around it."""
    points = numbers_of(states, names)
    sharing: dict[tuple[float, ...], list[int]] = {}
    for number, point in enumerate(points.tolist()):
        sharing.setdefault(tuple(point), []).append(number)
    if len(sharing) == len(states):
        return points
    rests = [other_fields(state, names) for state in states]
    flags, steps = sorted(set(rests), key=natural_order), steps_of(points)
    for numbers in sharing.values():
        numbers.sort(key=lambda number: natural_order(rests[number]))
        around = (
            _FLAG[[flags.index(rests[k]) for k in numbers]]
            if len(flags) == 2
            else spots(len(numbers))
        )
        points[numbers] += around * steps
    return points


def field_names(state: State, names: Coordinates) -> list[str]:
    """Name the two fields, which may have been given by their positions."""
    known = list(fields(state))
    return [
        known[n] if isinstance(n, int) and -len(known) <= n < len(known) else str(n) for n in names
    ]


def numbers_of(states: Sequence[State], names: Coordinates) -> Array:
    if len(names) != 2:
        raise ValueError(f"a layout of coordinates names two fields, not {brief(names)}")
    columns = [list(map(field_getter(states, n), states)) for n in field_names(states[0], names)]
    for name, column in zip(names, columns):
        for value in column:
            if not (isinstance(value, Real) and isfinite(value)):
                raise ValueError(
                    f"a coordinate is a number, but the field {name} has {brief(value)}"
                )
    return np.array(columns, float).T.copy()


def other_fields(state: State, names: Coordinates) -> tuple[object, ...]:
    used = field_names(state, names)
    return tuple(value for name, value in fields(state).items() if name not in used)


def share_points(points: Array) -> bool:
    return len(np.unique(points, axis=0)) < len(points)


def steps_of(points: Array) -> Array:
    """Return the least gap between the values on each axis."""
    return np.array([np.diff(np.unique(axis)).min(initial=np.ptp(axis) or 1) for axis in points.T])


def natural_coordinates(states: Sequence[State]) -> Coordinates | None:
    """Find two numbers that fix each of a few states, alone or with a flag, on a small grid."""
    whole = Part(states)
    if not 4 < len(states) <= _MOST_STATES or len(whole.types) > 1 or whole.is_permutation:
        return None
    if whole.kind != "record" and (whole.length is None or whole.types == {str}):
        return None
    parts = dict(zip(fields(states[0]), whole.parts()))
    if len(parts) > _MOST_FIELDS:
        return None
    amounts = [n for n, part in parts.items() if part.kind == "number" and len(part.distinct) > 2]
    flags = [part.values for part in parts.values() if len(part.distinct) == 2]
    found = []
    for names in combinations(amounts, 2):
        points = np.array([parts[name].values for name in names], float).T
        if not np.isfinite(points).all():
            continue
        spans = np.ptp(points, axis=0) / steps_of(points)
        keys = (zip(*points.T.tolist(), flag) for flag in ([0] * len(states), *flags))
        if spans.max() <= _MOST_STEPS and any(len(set(key)) == len(states) for key in keys):
            is_upright = names == ("row", "col") or (spans[1] > spans[0] and names != ("x", "y"))
            found.append((spans.prod(), names[::-1] if is_upright else names))
    return min(found, default=(0, None))[1]
