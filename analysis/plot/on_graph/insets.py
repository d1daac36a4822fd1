"""Small boards in a picture of the graph: around it, or in place of all its nodes."""

from collections.abc import Mapping
from itertools import product
from typing import TypeAlias

import numpy as np
from matplotlib.axes import Axes
from scipy.optimize import linear_sum_assignment
from scipy.spatial.distance import cdist

from analysis.plot.common.figures import Style, text_color
from analysis.plot.common.legend import Legend
from analysis.plot.on_board.view import BoardView
from graphs.common.containers import Array
from graphs.display.lattice import Lattice
from graphs.model.look import Look, Piece

Inset: TypeAlias = tuple[Look, list[Piece]]

MAX_INSETS = 60
_SMALLEST = 0.07
"""The least share of the Axes' width at which boards are put right on their states."""


class Insets:
    """Places for boards that cannot overlap.

    They are worked out in fractions of the Axes as it was fitted to the graph. ``nodes`` is where
    the edges should meet, and ``marks`` is where a start or a goal stays in sight.
    """

    def __init__(self, ax: Axes, points: Array, boards: Mapping[int, Inset]) -> None:
        chosen, (look, _) = list(boards), next(iter(boards.values()))
        if len(chosen) > MAX_INSETS:
            raise ValueError(
                f"that would be {len(chosen):,} thumbnails, and the most is {MAX_INSETS}"
            )
        self._ax, self._boards, self._chosen = ax, boards, chosen
        self._origin, far = np.transpose([ax.get_xlim(), ax.get_ylim()])
        self._extent = far - self._origin
        self._box = np.abs(self._extent) if ax.get_aspect() == 1 else np.array(ax.bbox.size)
        height, width = Lattice(look).size
        # A board's size, were it as wide as the Axes.
        self._shape = np.array([1, self._box[0] / self._box[1] * height / width])
        places = (points - self._origin) / self._extent
        self.are_nodes = len(chosen) == len(points)
        if self.are_nodes:
            self._centers, self._size = self._on_states(places[chosen])
            places[chosen] = self._centers
        else:
            self._centers, self._size = self._around(places[chosen])
        self.nodes = self._in_data(places)
        self.marks = self._in_data(places + 0.62 * self._size * self.are_nodes)
        corners = np.vstack([self._centers + side * 0.7 * self._size for side in (-1, 1)])
        low, high = self._in_data(
            np.array([corners.min(axis=0).clip(max=0), corners.max(axis=0).clip(1)])
        )
        ax.set(xlim=(low[0], high[0]), ylim=(low[1], high[1]))

    def _in_data(self, places: Array) -> Array:
        return np.asarray(places * self._extent + self._origin)

    def _on_states(self, places: Array) -> tuple[Array, Array]:
        """Put each board on its state or, if they lie too close, on a near point of a grid."""
        gaps = (np.abs(places[:, None] - places) / self._shape).max(axis=2)
        room = 0.68 * np.sort(gaps, axis=None)[len(places) :].min(initial=1)
        if room >= _SMALLEST:
            return places, min(room, 0.16 / self._shape.max()) * self._shape
        wanted = max(36, 3 * len(places))
        grid = np.ceil(np.sqrt(wanted * self._shape[1] ** np.array([1.0, -1.0]))).astype(int)
        centers = (np.argwhere(np.ones(grid)) + 0.5) / grid
        costs = cdist(places * self._box, centers * self._box, "sqeuclidean")
        size = self._shape * (0.66 / grid / self._shape).min()
        return centers[linear_sum_assignment(costs)[1]], size

    def _around(self, places: Array) -> tuple[Array, Array]:
        """Put the boards just outside the graph's frame, so that they cover nothing.

        A line to the frame stays inside it, and so crosses no board. With the least total length,
        no two lines cross either.
        """
        size = self._shape * 0.19 * self._box.max() / (self._shape * self._box).max()
        while 2 * (counts := (1 / (1.12 * size)).astype(int)).sum() < 1.5 * len(places):
            size *= 0.92
        docks = np.array(
            [
                ((k + 0.5) / count, side)[:: -1 if axis else 1]
                for axis, count in enumerate(counts)
                for k, side in product(range(count), (0, 1))
            ]
        )
        self._docks = docks[linear_sum_assignment(cdist(places * self._box, docks * self._box))[1]]
        outward = 1 * (self._docks == 1) - (self._docks == 0)
        return self._docks + outward * size / 2, size

    def half_size(self, ax: Axes) -> Array:
        """Return half a board's width and height, in points."""
        ax.apply_aspect()
        corners = ax.transData.transform([(0, 0), self._size * self._extent])
        return np.asarray(np.abs(corners[1] - corners[0]) * 36 / ax.figure.dpi)

    def draw(self, colors: Array, legend: Legend) -> None:
        ax = self._ax
        for (number, (look, pieces)), center in zip(self._boards.items(), self._centers):
            low, high = np.sort(self._in_data(center + np.outer([-0.5, 0.5], self._size)), axis=0)
            inset = ax.inset_axes(
                (*low, *(high - low)), transform=ax.transData, zorder=6, gid="thumbnail"
            )
            view = BoardView(inset, look, legend)
            view.cell_points = min(view.cell_points, 15)
            view.tiles()
            view.pieces(pieces)
            view.frame()
            inset.set(xticks=[], yticks=[], in_layout=False, frame_on=look.lattice == "square")
            inset.spines[:].set(color=colors[number], linewidth=2, visible=True)
        if not self.are_nodes:
            leader: Style = {"color": text_color(), "lw": 0.7, "ls": (0, (1, 2)), "zorder": 4.5}
            for ends in zip(self.nodes[self._chosen], self._in_data(self._docks)):
                ax.plot(*np.transpose(ends), marker="o", ms=2.5, gid="leader", **leader)
