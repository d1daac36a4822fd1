"""Edges by the hundred thousand."""

import numpy as np
from matplotlib.axes import Axes

from analysis.plot.canvas import Legend, Style, quiet_color
from analysis.plot.marks import arrowheads, lines
from graphs.display.theme import FAINT
from graphs.model.graph import Array

DENSE = 2_000
"""From this many lines on they are one image, even in a vector file, and have no arrowheads."""
_COLORED = 300
_PER_ARTIST = 20_000
_USUAL_SIDE = 500
"""In points."""


def merged(edges: Array) -> tuple[Array, Array]:
    """One line for a move and its reverse, none for a loop; and which lines are one-way."""
    edges = edges[edges[:, 0] != edges[:, 1]].astype(np.int64)
    stride = edges.max(initial=0) + 1
    is_two_way = np.isin(edges @ (1, stride), edges @ (stride, 1))
    is_kept = ~is_two_way | (edges[:, 0] < edges[:, 1])
    return edges[is_kept], ~is_two_way[is_kept]


def _coats(points: Array, links: Array, width: float) -> float:
    """How many times over the lines would paint a picture of the usual size."""
    spans = (points[links[:, 0]] - points[links[:, 1]]) / np.maximum(np.ptp(points, axis=0), 1e-9)
    return float(np.hypot(*spans.T).sum() * width / _USUAL_SIDE)


def draw_edges(
    ax: Axes,
    points: Array,
    edges: Array,
    legend: Legend,
    name: str = "one-way move",
    colors: Array | None = None,
    boldness: float = 1,
) -> None:
    """In a large graph, where states are mere dots, a line has the color of its later state."""
    links, is_one_way = merged(edges)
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
        for first in range(0, len(group), _PER_ARTIST):
            tails, heads = points[group[first : first + _PER_ARTIST].T]
            lines(ax, tails, heads, color=color, zorder=2, gid="edges", **style)
    if is_dense:
        return
    if not is_one_way.all():
        legend.mark("move and its reverse", color=FAINT, lw=1)
    if is_one_way.any():
        tails, heads = points[links[is_one_way].T]
        arrowheads(ax, tails, heads, 2 + 5.5 * weight * boldness, color=FAINT, zorder=2)
        legend.mark(name, color=FAINT, lw=1, marker=">", ms=4)
    if len(loops := points[edges[edges[:, 0] == edges[:, 1], 0]]):
        ring: Style = {"marker": "o", "mfc": "none", "mec": FAINT, "ls": "none", "mew": weight}
        ax.plot(*loops.T, ms=4 + 11 * weight, zorder=2, **ring)
        legend.mark("move that changes nothing", **ring)
