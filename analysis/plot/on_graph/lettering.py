"""A diagram as a textbook prints it: each state's label in its node, each move's on its edge."""

from collections.abc import Mapping
from math import dist
from typing import Any, NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path

from analysis.plot.common.curves import Curves, bent
from analysis.plot.common.figures import Style, paper_color, settle, text_color
from analysis.plot.common.legend import Legend
from analysis.plot.common.marks import arrowheads, cell_text, lines, polylines
from analysis.plot.common.typography import font_family, type_scale
from graphs.common.containers import Array
from graphs.display.theme import FAINT, INK, PAPER, ink_on

Edge = tuple[int, int]

# All lengths here are in points, for type of the usual size.
_STATE_TYPE, _MOVE_TYPE, _SMALLEST_TYPE = 9.0, 7.5, 5.5
_PADDING, GAP, _ARROW, _LANE = 3.0, 12.0, 7.0, 5.0
LEAST_EDGE = 42
_UPRIGHT_LETTERS = 3
"""A longer name of a move runs along its edge."""
_FINE = 400
"""The points along an edge among which to find where it leaves a box."""
_GRID = np.stack(np.meshgrid(np.linspace(-1, 1, 15), (-0.9, 0, 0.9)), 2).reshape(-1, 2)
"""Points all over a box, in halves of its width and height."""
_NO_EDGES = np.zeros((0, 2), int)
_BADGE_SIDES = ((-1, 0.6), (-1, 0), (0, 1), (-1, -0.6), (0, -1), (1, -0.6), (1, 0))
_PLACES = (0.5, 0.4, 0.6, 0.3, 0.7, 0.2, 0.8, 0.12, 0.88)


class Words(NamedTuple):
    """What to write on some of a diagram's states and edges, by their numbers."""

    states: Mapping[int, str]
    moves: Mapping[Edge, str]


def _family(text: str) -> list[str]:
    """Give a label of several lines a fixed font, since it is likely to be a little board."""
    return font_family(is_fixed="\n" in text.partition("\nh = ")[0])


def _extent(text: str, size: float) -> Array:
    font = FontProperties(family=_family(text), size=size)
    rows = text.split("\n")
    measure = text_to_path.get_text_width_height_descent
    return np.array([max(measure(row, font, False)[0] for row in rows), 1.2 * size * len(rows)])


def _half_boxes(words: Words, count: int) -> Array:
    halves = np.full((count, 2), 4.0)
    for number, text in words.states.items():
        halves[number] = _extent(text, _STATE_TYPE) / 2 + _PADDING
    return halves


def _to_border(halves: Array, ways: Array) -> Array:
    """Measure from the middles of some boxes to their borders, in these directions."""
    return np.asarray((halves / np.maximum(np.abs(ways), 1e-9)).min(axis=-1))


class Needs:
    """How much room the labels of a small diagram take."""

    def __init__(self, words: Words, count: int, edges: Array) -> None:
        self.halves = _half_boxes(words, count)
        self._edges = edges[edges[:, 0] != edges[:, 1]]
        names = [words.moves.get((u, v), "") for u, v in self._edges.tolist()]
        widths = [_extent(name, _MOVE_TYPE)[0] + 8 for name in names]
        self._lengths = np.array(widths) + 2.4 * _ARROW
        self.longest_name = float(self._lengths.max(initial=0))

    def of_edges(self, points: Array) -> Array:
        """Give for each edge the least scale at which its name fits between its two boxes."""
        steps = points[self._edges[:, 1]] - points[self._edges[:, 0]]
        spans = np.maximum(np.linalg.norm(steps, axis=1), 1e-9)
        boxes = self.halves[self._edges] + 0.3 * _MOVE_TYPE  # a name has a height too
        covered = _to_border(boxes, (steps / spans[:, None])[:, None])
        return np.asarray(np.maximum(covered.sum(axis=1) + self._lengths, LEAST_EDGE) / spans)

    def of_boxes(self, points: Array) -> Array:
        """Give for each pair of states the least scale at which their boxes are apart."""
        needed = self.halves[:, None] + self.halves + GAP
        scales = (needed / np.maximum(np.abs(points[:, None] - points), 1e-9)).min(axis=2)
        np.fill_diagonal(scales, 0)
        return np.asarray(scales)

    def scale(self, points: Array) -> float:
        return float(max(self.of_edges(points).max(initial=1), self.of_boxes(points).max()))


class Lettering:
    """Labels on an Axes that has its title. Type shrinks to fit, and then labels are dropped."""

    def __init__(self, ax: Axes, words: Words, points: Array, picture: Array | None = None) -> None:
        """Place the labels or, if each state is to have a ``picture`` of that size, leave room."""
        settle(ax)
        self._ax, self._words = ax, words
        (origin, unit) = ax.transData.transform([(0, 0), (1, 1)]) * 72 / ax.figure.dpi
        self._halves = _half_boxes(words, len(points))
        placed, shown = points * (unit - origin), list(words.states)
        boxes = Needs(Words(dict(enumerate(words.states.values())), {}), len(shown), _NO_EDGES)
        crowding = 0.9 * boxes.of_boxes(placed[shown]).max(initial=0)
        self._zoom = float(min(max(crowding, 1 / type_scale()), _STATE_TYPE / _SMALLEST_TYPE))
        self._per_unit = (unit - origin) * self._zoom
        self._points = points * self._per_unit
        self._shown: list[int] = []
        for number in shown:
            apart = np.abs(self._points[self._shown] - self._points[number])
            if (apart >= self._halves[self._shown] + self._halves[number]).any(axis=1).all():
                self._shown.append(number)
        self._halves[list(set(shown) - set(self._shown))] = 4
        self._is_boxed = np.isin(np.arange(len(points)), self._shown) | (picture is not None)
        if picture is not None:
            self._halves[:] = np.abs(picture * self._per_unit) / 2
        self._curves, self._joins_sides = Curves(ax, points, self._per_unit), False
        self._badges = np.zeros((0, 2))
        """Points all over the badges, which a move's name must not cover."""

    def route(self, edges: Array, *, joins_sides: bool) -> None:
        """Bend the edges around the boxes. In layers, they run from one's side to the next's."""
        self._joins_sides = joins_sides
        if joins_sides:
            columns = np.unique(self._points[:, 0].round(3), return_inverse=True)[1]
            edges = edges[np.abs(columns[edges[:, 1]] - columns[edges[:, 0]]) != 1]
        lanes = _LANE if any(map(self.has_own_lane, self._words.moves)) else 0
        self._curves.bend_around(edges, self._halves + 1.5 + lanes / 2)

    @property
    def corners(self) -> Array:
        """Where a state's marks stay in sight: at its box's upper right corner."""
        is_boxed = self._is_boxed[:, None]
        return np.asarray((self._points + is_boxed * (self._halves + 1.5)) / self._per_unit)

    def _write(self, at: Array, text: str, size: float, color: str, **style: object) -> None:
        x, y = at / self._per_unit
        height = size / abs(self._per_unit[0])
        style = {"va": "center", "family": _family(text), "ma": "left", **style}
        cell_text(self._ax, (x, y), text, height, color, 0, len(text), **style)

    def draw_states(self, colors: Array) -> None:
        box = {"boxstyle": f"round,pad={_PADDING / _STATE_TYPE}", "ec": FAINT, "lw": 0.6}
        for number in self._shown:
            at, text, color = self._points[number], self._words.states[number], colors[number]
            face = box | {"fc": color}
            self._write(at, text, _STATE_TYPE, ink_on(color), bbox=face, gid="state", zorder=6)

    def draw_badges(self, texts: Mapping[int, str]) -> None:
        """Put each badge beside its state's box, where it is clearest of other boxes and edges."""
        face = {"boxstyle": "round,pad=0.25,rounding_size=0.7", "fc": INK, "ec": PAPER, "lw": 0.6}
        edges = self._paths([edge for edge in self._words.moves if edge[0] != edge[1]], 31)
        for number, text in texts.items():
            half = _extent(text, _STATE_TYPE) / 2 + 2
            half[0] = max(half)
            reach = self._halves[number] + half
            places = self._points[number] + reach * np.array(_BADGE_SIDES)

            def crowding(at: Array, half: Array = half, own: int = number) -> float:
                is_near = (np.abs(at - self._points) < self._halves + half).all(axis=1)
                covered = is_near.sum() - is_near[own] + _inside(self._badges - at, np.eye(2), half)
                covered += not self._curves.is_inside(at + half * [[-1], [1]]).all()
                return float(100 * covered + _inside(edges.reshape(-1, 2) - at, np.eye(2), half))

            at = min(places, key=crowding)
            self._badges = np.vstack([self._badges, at + _GRID * half])
            self._write(at, text, _STATE_TYPE, PAPER, bbox=face, gid="order", zorder=7.5)

    def _paths(self, edges: list[Edge], count: int) -> Array:
        """Give so many points along each edge, from box to box, in its own lane."""
        pairs = np.array(edges, int).reshape(-1, 2)
        (tails, heads), (near, far) = self._points[pairs.T], self._halves[pairs.T]
        bulges, shares = self._curves.bulges_of(pairs), np.linspace(0, 1, count)
        if self._joins_sides:
            ends = tails + near * (1, 0), heads - far * (1, 0)
            return bent(*ends, bulges, np.tile(shares, (len(pairs), 1)))
        lanes = np.array([self.has_own_lane(edge) for edge in edges], bool)[:, None]
        aside = lanes * _LANE * _directions(heads - tails)[:, ::-1] * (1, -1)
        fine = np.linspace(0, 1, _FINE)
        way = bent(tails + aside, heads + aside, bulges, np.tile(fine, (len(pairs), 1)))
        has_left = (np.abs(way - tails[:, None]) >= near[:, None]).any(axis=2)
        is_short = (np.abs(way - heads[:, None]) >= far[:, None]).any(axis=2)
        first = np.minimum(fine[has_left.argmax(axis=1)], 0.49)
        last = np.maximum(fine[::-1][is_short[:, ::-1].argmax(axis=1)], 0.51)
        return bent(tails + aside, heads + aside, bulges, np.linspace(first, last, count, axis=1))

    def has_own_lane(self, edge: Edge) -> bool:
        """Say whether an edge runs beside its reverse, because the two have different names."""
        names = self._words.moves
        return edge in names and names.get(edge[::-1], names[edge]) != names[edge]

    def draw_edges(self, edges: list[Edge], *, has_heads: bool, **style: Any) -> None:
        if not edges:
            return
        paths = self._paths(edges, 25)
        is_bent = self._curves.bulges_of(np.array(edges)) != 0
        straight = paths[~is_bent] / self._per_unit
        lines(self._ax, straight[:, 0], straight[:, -1], **style)
        polylines(self._ax, paths[is_bent] / self._per_unit, **style)
        if has_heads:
            ahead, ways = paths[:, -1], _directions(paths[:, -1] - paths[:, -3])
            head: Style = {"color": style["color"], "zorder": style["zorder"]}
            ends = (ahead - _ARROW * ways) / self._per_unit, ahead / self._per_unit
            arrowheads(self._ax, *ends, _ARROW / self._zoom, 0.45, **head)

    def draw_moves(self) -> None:
        """Write each name where its edge is clearest of boxes, other names and other edges."""
        names = self._words.moves
        edges = [e for e in names if e[0] != e[1]]
        edges = [e for e in edges if e[0] < e[1] or self.has_own_lane(e) or e[::-1] not in names]
        along = self._paths(edges, 61)
        taken = self._badges
        for number, edge in enumerate(edges):
            text, path = names[edge], along[number]
            half = _extent(text, _MOVE_TYPE) / 2
            others = np.delete(along, number, axis=0).reshape(-1, 2)
            usable = 60 * max(0.1, 1 - _ARROW / max(dist(path[0], path[-1]), 1e-9))
            free: dict[float, tuple[Array, Array, Array]] = {}
            for place in (int(share * usable) for share in _PLACES):
                at, way = path[place], _directions(path[[place + 1]] - path[[place]])[0]
                way = (
                    np.array([1, 0])
                    if len(text) <= _UPRIGHT_LETTERS
                    else way * np.sign(way[0] or 1)
                )
                axes = np.array([way, way[::-1] * (-1, 1)])
                dots = at + (_GRID * half) @ axes
                on_box = (np.abs(dots[:, None] - self._points) < self._halves).all(axis=2).any()
                if not on_box and not _inside(taken - at, axes, half * 0.98):
                    free[_inside(others - at, axes, half * 0.9) + len(free) / 10] = at, dots, way
            if free:
                at, dots, way = free[min(free)]
                taken = np.vstack([taken, dots])
                self._write_move(at, text, float(np.degrees(np.arctan2(way[1], way[0]))))
        for (state, after), text in names.items():
            if state == after:
                self._write_loop(state, text, np.vstack([taken, along.reshape(-1, 2)]))

    def _write_loop(self, state: int, text: str, taken: Array) -> None:
        """Write a loop's name beside its ring, on the side that is clearest."""
        ring, half = self._points[state] - self._halves[state], _extent(text, _MOVE_TYPE) / 2
        places = [ring - (half + 5) * side for side in ((0, 1), (1, 0), (1, 1), (-1, 1))]
        self._write_move(min(places, key=lambda at: _inside(taken - at, np.eye(2), half)), text, 0)

    def draw_loops(self, states: list[int], **style: Any) -> None:
        """Draw a ring at the lower left corner of each of these states."""
        places = (self._points[states] - self._halves[states]) / self._per_unit
        self._ax.plot(*places.T, ms=10 / self._zoom, zorder=2, gid="loops", **style)

    def _write_move(self, at: Array, text: str, degrees: float) -> None:
        paper = {"boxstyle": "square,pad=0.1", "fc": paper_color(), "ec": "none"}
        turned = {"rotation": degrees, "rotation_mode": "anchor", "zorder": 5}
        self._write(at, text, _MOVE_TYPE, text_color(), bbox=paper, gid="move", **turned)


def _directions(steps: Array) -> Array:
    return np.asarray(steps / np.maximum(np.linalg.norm(steps, axis=1, keepdims=True), 1e-9))


def _inside(offsets: Array, axes: Array, half: Array) -> int:
    """Count the points that lie in a turned box, given their offsets from its middle."""
    return int((np.abs(offsets @ axes.T) < half).all(axis=1).sum())


def draw_lettered_edges(lettering: Lettering, edges: Array, name: str, legend: Legend) -> None:
    """Draw a move and its reverse as one line, unless their names differ."""
    pairs = dict.fromkeys((u, v) for u, v in edges.tolist() if u != v)
    shared = {edge for edge in pairs if edge[::-1] in pairs and not lettering.has_own_lane(edge)}
    arrows = [edge for edge in pairs if edge not in shared]
    style: Style = {"color": FAINT, "lw": 0.9, "zorder": 2, "gid": "edges"}
    lettering.draw_edges([(u, v) for u, v in sorted(shared) if u < v], has_heads=False, **style)
    lettering.draw_edges(arrows, has_heads=True, **style)
    if loops := [u for u, v in edges.tolist() if u == v]:
        ring: Style = {"marker": "o", "mfc": "none", "mec": FAINT, "ls": "none"}
        lettering.draw_loops(loops, **ring)
        legend.mark("move that changes nothing", **ring)
    if shared:
        legend.mark("move and its reverse", color=FAINT, lw=1)
    if arrows:
        has_reverse = any(edge[::-1] in pairs for edge in arrows)
        legend.mark("move" if has_reverse else name, color=FAINT, lw=1, marker=">", ms=4)
