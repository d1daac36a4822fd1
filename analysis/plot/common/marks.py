"""Text that never overlaps, and arrows and edges that are cheap by the thousand."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from math import inf
from typing import Any, NamedTuple

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.collections import PathCollection
from matplotlib.font_manager import FontProperties
from matplotlib.path import Path
from matplotlib.patheffects import AbstractPathEffect, withStroke
from matplotlib.text import Annotation, Text
from matplotlib.textpath import TextPath
from matplotlib.transforms import Bbox

from analysis.plot.common.curves import Curves
from analysis.plot.common.figures import Style, is_like_paper, quiet_color
from analysis.plot.common.legend import Legend
from analysis.plot.common.typography import font_family, literal, type_scale
from graphs.common.containers import Array
from graphs.common.wording import printable
from graphs.display.shapes import Point
from graphs.display.theme import FAINT, INK, PAPER

SMALLEST_FONT = 4.5
_MOST_TEXTS = 130
HALO = 1.6
"""How many points wider a halo is than its line."""

DENSE = 2_000
"""From this many lines on they are one image, even in a vector file, and have no arrowheads."""
_COLORED = 300
_COATS_PER_ARTIST = 1
"""The renderer's memory grows with the length of one artist's lines."""
_USUAL_SIDE = 500
"""In points."""


class _CellText(Text):
    """Text whose size follows the board's, and which hides when it would be illegible."""

    height, smallest, largest = 0.4, 0.0, 15.0
    is_left_out = False

    def get_visible(self) -> bool:
        return super().get_visible() and not self.is_left_out

    def resize(self, renderer: RendererBase) -> bool:
        """Take the size that the board now gives, and say if that had to be exceeded."""
        (left, _), (right, _) = self.get_transform().transform([(0, 0), (self.height, 0)])
        points = abs(right - left) / renderer.points_to_pixels(1)
        self.is_left_out = max(points, self.smallest) < SMALLEST_FONT
        if not self.is_left_out:
            self.set_fontsize(min(max(points, self.smallest), self.largest))
        return bool(points < self.smallest)

    def draw(self, renderer: RendererBase) -> None:
        if not self.is_left_out:
            self.resize(renderer)  # as a frame of an animation is drawn with no typesetter
        super().draw(renderer)


class _Typesetter(Artist):
    """Sizes an Axes' cell texts before they are drawn.

    One that is too large for its place is left out if it would collide, or be cut.
    """

    def __init__(self, ax: Axes) -> None:
        super().__init__()
        self._ax = ax
        self.heights: dict[str, float] = {}
        """How many cells tall each text is, where it is tallest."""
        self.set(zorder=-10, in_layout=False)

    def draw(self, renderer: RendererBase) -> None:
        texts = [text for text in self._ax.texts if isinstance(text, _CellText)]
        oversized = [text for text in texts if text.resize(renderer) and text.get_visible()]
        if not oversized:
            return
        fitting = {*texts} - {*oversized}
        taken = [text.get_window_extent(renderer) for text in fitting if text.get_visible()]
        frame = self._ax.bbox.padded(3 * self._ax.figure.dpi / 72)
        for text in oversized:
            box = text.get_window_extent(renderer)
            text.is_left_out = box.count_overlaps(taken) > 0 or not frame.contains(*box.p0)
            text.is_left_out |= not frame.contains(*box.p1)
            if not text.is_left_out:
                taken.append(box)


def _note_text(ax: Axes, text: str, height: float) -> None:
    if "_typesetter" not in vars(ax):
        vars(ax)["_typesetter"] = ax.add_artist(_Typesetter(ax))
    heights = vars(ax)["_typesetter"].heights
    heights[text] = max(height, heights.get(text, 0))


def legible_texts(ax: Axes) -> set[str]:
    """Find the texts on a board that are large enough to read, at the size that it now has."""
    if "_typesetter" not in vars(ax):
        return set()
    (left, _), (right, _) = ax.transData.transform([(0, 0), (1, 0)])
    cell_points = abs(right - left) * 72 / ax.figure.dpi
    heights = vars(ax)["_typesetter"].heights
    return {text for text, height in heights.items() if height * cell_points >= SMALLEST_FONT}


def cell_text(
    ax: Axes,
    at: Point,
    text: str,
    height: float,
    color: str = INK,
    smallest: float = 0,
    fit: float = 2.4,
    **style: Any,
) -> Text:
    """Write ``height`` cells tall, or smaller for more than ``fit`` characters."""
    style = {"ha": "center", "va": "center_baseline", "zorder": 6, **literal(), **style}
    artist = _CellText(at[0], at[1], printable(text), color=color, in_layout=False, **style)
    artist.height, artist.smallest = height * min(1, fit / max(len(text), 1)), smallest
    artist.largest = round(12 * type_scale(), 2)
    _note_text(ax, text, inf if smallest >= SMALLEST_FONT else artist.height)
    artist.set_transform(ax.transData)
    ax.add_artist(artist)
    artist.set_clip_on(False)
    return artist


class Label(NamedTuple):
    """Text with its middle or its left end at a point, so many cells tall."""

    at: Point
    text: str
    height: float
    color: str


def write_all(ax: Axes, labels: Sequence[Label], zorder: float, ha: str = "center") -> None:
    """Write labels on a board. Many are drawn as outlines, which is far quicker than text."""
    if len(labels) + len(ax.texts) <= _MOST_TEXTS:
        for at, text, height, color in labels:
            cell_text(ax, at, text, height, color, fit=inf, zorder=zorder, ha=ha)
        return
    for text, height in {(label.text, label.height) for label in labels}:
        _note_text(ax, text, height)
    fonts = tuple(font_family())
    glyphs = {
        text: _outline(text, ha, fonts) for text in {label.text for label in labels} if text.strip()
    }
    shown = [label for label in labels if label.text in glyphs]
    paths = [
        Path(np.multiply(glyphs[text].vertices, (height, -height)) + at, glyphs[text].codes)
        for at, text, height, _ in shown
    ]
    colors = [label.color for label in shown]
    letters = PathCollection(paths, fc=colors, lw=0, zorder=zorder, in_layout=False, clip_on=False)
    letters.set_snap(False)  # or a thin stroke may vanish, and an E become an F
    ax.add_collection(letters, autolim=False)


@lru_cache(maxsize=1024)
def _outline(text: str, ha: str, fonts: tuple[str, ...]) -> Path:
    font = FontProperties(family=list(fonts))
    path = TextPath((0, 0), printable(text).replace("$", r"\$"), size=1, prop=font, usetex=False)
    left, right = path.vertices[:, 0].min(), path.vertices[:, 0].max()
    return Path(path.vertices - ((left + right) / 2 if ha == "center" else 0, 0.36), path.codes)


class Callouts(Artist):
    """Labels that each take the first free place beside their point, or else are left out.

    A label never covers an obstacle, and covers a point of ``lines`` only if it must.
    """

    _SIDES = ((0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (-1, 1), (1, -1), (-1, -1))

    def __init__(
        self,
        ax: Axes,
        obstacles: Sequence[Point] | Array = (),
        radius: float = 5,
        lines: Sequence[Point] | Array = (),
    ) -> None:
        super().__init__()
        self._ax, self._obstacles, self._radius = ax, obstacles, radius
        self._lines = np.reshape(lines, (-1, 2))
        self._labels: list[tuple[Annotation, float, Array]] = []
        self.set(zorder=7, in_layout=False)
        ax.add_artist(self)

    def add(
        self,
        at: Iterable[float],
        text: str,
        gap: float,
        toward: Iterable[float] = (0, 0),
        **style: Any,
    ) -> None:
        """Label a point from ``gap`` points away, if possible in the direction ``toward``."""
        x, y = at
        box = {"boxstyle": "round,pad=0.12", "fc": "white", "ec": "none", "alpha": 0.85}
        style = {"fontsize": 8 * type_scale(), "color": INK, "bbox": box, **style}
        label = self._ax.annotate(
            printable(text), (x, y), (0, 0), textcoords="offset points", ha="center", va="center",
            zorder=8, **literal(), in_layout=False, **style,
        )  # fmt: skip
        self._labels.append((label, gap, np.array(toward)))

    def draw(self, renderer: RendererBase) -> None:
        pixel = self._ax.figure.dpi / 72
        to_pixels, radius = self._ax.transData.transform, self._radius * pixel
        taken = [Bbox([at - radius, at + radius]) for at in map(to_pixels, self._obstacles)]
        shown = (t for t in self._ax.texts if isinstance(t, _CellText) and t.get_visible())
        taken += [text.get_window_extent(renderer) for text in shown]
        frame = self._ax.bbox.padded(1.5 * pixel)
        lines = to_pixels(self._lines)
        for label, gap, toward in self._labels:
            label.set_visible(True)
            label.xyann = (0, 0)
            box = label.get_window_extent(renderer).padded(pixel)
            reach = np.array(box.size) / 2 / pixel + gap + 0.5
            way = to_pixels(label.xy + toward) - to_pixels(label.xy)
            free = {}
            for side in sorted(self._SIDES, key=lambda side: -(way @ side) / np.hypot(*side)):
                moved = box.translated(*(reach * side * pixel))
                if frame.count_contains(moved.corners()) == 4 and not moved.count_overlaps(taken):
                    free[side] = moved
            label.set_visible(bool(free))
            if free:
                side = min(free, key=lambda side: free[side].count_contains(lines) > 0)
                label.xyann = tuple(reach * side)
                taken.append(free[side])


def halo(width: float = 0) -> list[AbstractPathEffect]:
    """Return path effects that give a white outline to a line of this width, or to a letter."""
    return [withStroke(linewidth=width + HALO, foreground=PAPER)]


def lines(ax: Axes, tails: Array, heads: Array, **style: Any) -> None:
    """Draw many segments as one artist. A patch for each is what makes ``nx.draw`` slow."""
    points = np.stack([tails, heads, np.full(tails.shape, np.nan)], axis=1)
    ax.plot(*points.reshape(-1, tails.shape[1]).T, solid_capstyle="round", **style)


def polylines(ax: Axes, paths: Array, **style: Any) -> None:
    """Draw many curves as one artist. They may bulge a little beyond the Axes."""
    if len(paths):
        points = np.concatenate([paths, np.full((len(paths), 1, 2), np.nan)], axis=1)
        style |= {"clip_on": False, "in_layout": False, "scalex": False, "scaley": False}
        ax.plot(*points.reshape(-1, 2).T, **style)


def edge_lines(ax: Axes, points: Array, edges: Array, curves: Curves | None, **style: Any) -> None:
    """Draw edges, each straight unless the ``curves`` bend it."""
    is_bent = curves.bulges_of(edges) != 0 if curves else np.zeros(len(edges), bool)
    lines(ax, points[edges[~is_bent, 0]], points[edges[~is_bent, 1]], **style)
    if curves and is_bent.any():
        polylines(ax, curves.paths(edges[is_bent]), **style)


def edge_arrows(
    ax: Axes, points: Array, edges: Array, curves: Curves | None, size: float, **style: Any
) -> None:
    """Put an arrowhead on each edge, a little past its middle."""
    if curves is None:
        arrowheads(ax, points[edges[:, 0]], points[edges[:, 1]], size, **style)
    else:
        paths = curves.paths(edges)
        arrowheads(ax, paths[:, 9], paths[:, 11], size, 0.5, **style)


def arrowheads(
    ax: Axes, tails: Array, heads: Array, points: float, along: float = 0.62, **style: Any
) -> None:
    steps = heads - tails
    lengths = np.linalg.norm(steps, axis=1)
    moving = lengths > 0
    if not moving.any() or ax.name == "3d":
        return
    ax.quiver(
        *(tails + along * steps)[moving].T, *(steps[moving] / lengths[moving, None]).T,
        angles="xy", pivot="mid", units="inches", scale_units="inches", scale=72 / points,
        width=points / 72 / 5, headwidth=4, headlength=5, headaxislength=4.2, **style,
    )  # fmt: skip


def merged_edges(edges: Array) -> tuple[Array, Array]:
    """Make one line of a move and its reverse, drop the loops, and say which lines are one-way."""
    edges = edges[edges[:, 0] != edges[:, 1]].astype(np.int64)
    stride = edges.max(initial=0) + 1
    is_two_way = np.isin(edges @ (1, stride), edges @ (stride, 1))
    is_kept = ~is_two_way | (edges[:, 0] < edges[:, 1])
    return edges[is_kept], ~is_two_way[is_kept]


def _coats(points: Array, links: Array, width: float) -> float:
    """Estimate how many times over the lines would paint a picture of the usual size."""
    if not len(links):
        return 0
    spans = (points[links[:, 0]] - points[links[:, 1]]) / np.maximum(np.ptp(points, axis=0), 1e-9)
    return float(np.linalg.norm(spans, axis=1).sum() * width / _USUAL_SIDE)


def draw_edges(
    ax: Axes,
    points: Array,
    edges: Array,
    legend: Legend,
    name: str = "one-way move",
    colors: Array | None = None,
    boldness: float = 1,
    curves: Curves | None = None,
) -> None:
    """Draw a graph's edges.

    In a large graph, where states are mere dots, a line has the color of its later state.
    """
    links, is_one_way = merged_edges(edges)
    weight = float(np.clip(boldness * 42 / max(len(links), 1) ** 0.42, 0.12, 1.1))
    is_dense = len(links) >= DENSE
    opacity = min(0.9, 0.35 + weight)
    if is_dense:
        opacity /= max(1, opacity * _coats(points, links, weight))
    style: Style = {"lw": weight, "alpha": opacity, "rasterized": is_dense}
    if colors is None or len(links) < _COLORED:
        groups = [(FAINT, links)]
    else:
        shades, shade_of = np.unique(colors, return_inverse=True)
        order = shade_of[links.max(axis=1)]
        groups = [(str(shade), links[order == number]) for number, shade in enumerate(shades)]
    for color, group in sorted(groups, key=lambda pair: pair[0] != quiet_color()):
        color = quiet_color() if is_like_paper(color) else color
        for part in np.array_split(group, 1 + int(_coats(points, group, 1) / _COATS_PER_ARTIST)):
            edge_lines(ax, points, part, curves, color=color, zorder=2, gid="edges", **style)
    if is_dense or ax.name == "3d":
        return
    if not is_one_way.all():
        legend.mark("move and its reverse", color=FAINT, lw=1)
    if is_one_way.any():
        size = 2 + 5.5 * weight * boldness
        edge_arrows(ax, points, links[is_one_way], curves, size, color=FAINT, zorder=2)
        legend.mark(name, color=FAINT, lw=1, marker=">", ms=4)
    if len(loops := points[edges[edges[:, 0] == edges[:, 1], 0]]):
        ring: Style = {"marker": "o", "mfc": "none", "mec": FAINT, "ls": "none", "mew": weight}
        ax.plot(*loops.T, ms=4 + 11 * weight, zorder=2, **ring)
        legend.mark("move that changes nothing", **ring)


def arc_between(tail: Array, head: Array) -> Array:
    """Return 25 points along the arc by which a jump is drawn."""
    along, bulge = np.linspace(0, 1, 25)[:, None], (head - tail)[::-1] * (1, -1)
    bulge *= min(0.2, 0.45 / max(np.hypot(*bulge), 1e-9))
    return np.asarray(tail + along * (head - tail) + 4 * along * (1 - along) * bulge)
