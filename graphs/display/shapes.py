"""The geometry of pieces and routes, shared by matplotlib, SVG and the browser.

Points are ``(x, y)``: a cell's center is ``(col, row)``, and y grows downward.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import lru_cache
from math import atan2, cos, pi, sin
from typing import NamedTuple, TypeAlias

from graphs.common.aliases import Cell
from graphs.model.look import COMPASS, Piece

Point: TypeAlias = tuple[float, float]

_LETTERS_A_CELL = 1.25
"""How many letters, each as tall as a cell, fit across a piece on one."""


class Shape(NamedTuple):
    """A piece's outline, and the center and height of its label, relative to its cell."""

    outline: tuple[Point, ...]
    label_at: Point
    label_height: float
    has_edge: bool = True


def shape_of(piece: Piece) -> Shape:
    shape = _shape(piece.shape, piece.heading, piece.size)
    letters = _LETTERS_A_CELL * piece.size[1] * (1.4 if piece.shape == "text" else 1)
    fitting = letters / max(len(piece.label), 1)
    return shape if fitting >= shape.label_height else shape._replace(label_height=fitting)


@lru_cache(maxsize=256)
def _shape(shape: str, heading: str | None, size: tuple[int, int]) -> Shape:
    if heading is not None and heading not in COMPASS:
        raise ValueError(f"a piece's heading is one of {', '.join(COMPASS)}, not {heading!r}")
    dy, dx = COMPASS[heading or "north"]
    if shape == "circle":
        if heading is None:
            return Shape(arc((0, 0), 0.34, 0, 2 * pi), (0, 0), 0.38)
        ahead = atan2(dy, dx)
        body = arc((0, 0), 0.3, ahead + 0.9, ahead + 2 * pi - 0.9)
        return Shape((*body, (0.49 * dx, 0.49 * dy)), (0, 0), 0.36)
    if shape == "box":
        bottom, right = size[0] - 0.68, size[1] - 0.68
        corners = ((right, bottom), (-0.32, bottom), (-0.32, -0.32), (right, -0.32))
        arcs = (arc(corner, 0.1, k * pi / 2, (k + 1) * pi / 2) for k, corner in enumerate(corners))
        return Shape(sum(arcs, ()), ((size[1] - 1) / 2, (size[0] - 1) / 2), 0.42)
    if shape == "top":
        return Shape(((-0.23, -0.23), (0.23, -0.23), (0.23, 0.23), (-0.23, 0.23)), (0, 0), 0.32)
    if shape == "side":
        trapezoid = ((0.23, -0.23), (0.45, -0.45), (0.45, 0.45), (0.23, 0.23))
        outline = tuple((out * dx - along * dy, out * dy + along * dx) for out, along in trapezoid)
        return Shape(outline, (0.34 * dx, 0.34 * dy), 0.18)
    middle, bottom, right = ((size[1] - 1) / 2, (size[0] - 1) / 2), size[0] - 0.54, size[1] - 0.54
    if shape == "cell":
        corners = ((right, bottom), (-0.46, bottom), (-0.46, -0.46), (right, -0.46))
        return Shape(corners, middle, 0.52, has_edge=False)
    if shape == "dot":
        return Shape(arc(middle, 0.09, 0, 2 * pi), middle, 0.3, has_edge=False)
    if shape == "text":
        return Shape((), (middle[0], middle[1] + 0.15), 0.42, has_edge=False)
    raise ValueError(f"a piece's shape is circle, box, top, side, cell, dot or text, not {shape!r}")


def arc(center: Point, radius: float, begin: float, end: float) -> tuple[Point, ...]:
    steps = round((end - begin) * 5)
    angles = (begin + (end - begin) * step / steps for step in range(steps + 1))
    return tuple((center[0] + radius * cos(a), center[1] + radius * sin(a)) for a in angles)


def star(center: Point, radius: float) -> tuple[Point, ...]:
    spokes = ((radius * (0.45 if k % 2 else 1), k * pi / 5) for k in range(10))
    return tuple((center[0] + r * sin(a), center[1] - r * cos(a)) for r, a in spokes)


def lanes(route: Sequence[Cell]) -> tuple[list[Point], float]:
    """Place a route's stops so that no two share a spot; also return the lanes' width.

    Lanes lie along each cell's diagonal, which parts passes in both directions at once.
    """
    count = max(Counter(route).values())
    width = 0.84 / count
    taken: defaultdict[Cell, set[int]] = defaultdict(set)
    points, lane = [], 0
    for row, col in route:
        if lane in taken[row, col]:
            lane = min(set(range(count)) - taken[row, col], key=lambda free: abs(free - lane))
        taken[row, col].add(lane)
        shift = (lane - (count - 1) / 2) * width
        points.append((col + shift, row + shift))
    return points, width
