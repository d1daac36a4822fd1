"""Small boards beside the states of a graph, or in place of them."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from scipy.optimize import linear_sum_assignment

from analysis.plot.boards import BoardView
from analysis.plot.canvas import Legend, Style, text_color
from graphs.model.aliases import State
from graphs.model.graph import Array
from graphs.model.look import Look
from graphs.model.places import look_in, pieces_of

MAX_INSETS = 60
_FILL = 0.86
_SMALLEST = 0.07
"""The least share of the Axes' width at which boards are put right on their states."""


class Insets:
    """Places for boards that cannot overlap, in fractions of the Axes."""

    def __init__(self, ax: Axes, look: Look, points: Array, chosen: list[int]) -> None:
        if len(chosen) > MAX_INSETS:
            raise ValueError(
                f"that would be {len(chosen):,} thumbnails, and the most is {MAX_INSETS}"
            )
        self._ax, self._look, self._chosen = ax, look, chosen
        (left, right), (bottom, top) = ax.get_xlim(), ax.get_ylim()
        self._origin, self._extent = (
            np.array([left, bottom]),
            np.array([right - left, top - bottom]),
        )
        self._box = np.abs(self._extent) if ax.get_aspect() == 1 else np.array(ax.bbox.size)
        self._places = (points - self._origin) / self._extent
        self._are_nodes = len(chosen) == len(points)
        # A board's height, were it as wide as the Axes.
        self._shape = np.array([1, self._box[0] / self._box[1] * look.shape[0] / look.shape[1]])
        gaps = (
            np.abs(self._places[:, None] - self._places) / self._shape if self._are_nodes else None
        )
        room = (
            0
            if gaps is None
            else 0.72 * np.sort(gaps.max(axis=2), axis=None)[len(points) :].min(initial=1)
        )
        if room >= _SMALLEST:
            self._centers, self._size = (
                self._places[chosen],
                min(room, 0.16 / self._shape.max()) * self._shape,
            )
        else:
            self._centers, self._size = self._slots()

    def _slots(self) -> tuple[Array, Array]:
        """Each takes its own cell of a grid: a near one, which hides few states."""
        wanted = max(36, 3 * len(self._chosen))
        grid = np.ceil(np.sqrt(wanted * self._shape[1] ** np.array([1.0, -1.0]))).astype(int)
        centers = (np.argwhere(np.ones(grid)) + 0.5) / grid
        offsets = (self._places[self._chosen, None] - centers) * self._box / self._box.max()
        costs = 4 * (offsets**2).sum(axis=2)
        if not self._are_nodes:
            cells = np.clip((self._places * grid).astype(int), 0, grid - 1) @ (grid[1], 1)
            hidden = np.bincount(cells, minlength=len(centers)) / len(cells)
            costs += 0.3 * (hidden > 0) + 9 * hidden
        return centers[linear_sum_assignment(costs)[1]], (0.66 if self._are_nodes else _FILL) / grid

    def node_places(self) -> tuple[Array, Array]:
        """Where the states' edges should meet, and where their marks stay in sight."""
        places, corner = self._places.copy(), np.zeros(2)
        if self._are_nodes:
            places[self._chosen], corner = self._centers, 0.56 * self._size
        return places * self._extent + self._origin, (places + corner) * self._extent + self._origin

    def draw(self, puzzle: object, states: Sequence[State], colors: Array, legend: Legend) -> None:
        ax = self._ax
        for number, center in zip(self._chosen, self._centers):
            inset = ax.inset_axes(
                (*(center - self._size / 2), *self._size), zorder=6, gid="thumbnail"
            )
            view = BoardView(inset, look_in(puzzle, self._look, [states[number]]), legend)
            view.cell_points = min(view.cell_points, 15)
            view.tiles()
            view.pieces(pieces_of(puzzle, states[number]))
            view.frame()
            inset.set(xticks=[], yticks=[], in_layout=False)
            inset.spines[:].set(color=colors[number], linewidth=2)
            if not self._are_nodes:
                leader: Style = {"color": text_color(), "lw": 0.7, "ls": (0, (1, 2)), "zorder": 4.5}
                ends = np.array([self._places[number], center]).T
                ax.plot(*ends, transform=ax.transAxes, marker="o", ms=2.5, **leader)
