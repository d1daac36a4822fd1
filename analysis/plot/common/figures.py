"""Figures and Axes of the right size, and the colors that suit their background."""

import sys
from collections.abc import Sequence
from functools import partial
from math import ceil
from typing import Any, Literal, TypeAlias, cast

import matplotlib as mpl
import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import (
    is_color_like,
    to_hex,
    to_rgb,
    to_rgba,
)
from matplotlib.figure import Figure, SubFigure
from matplotlib.layout_engine import TightLayoutEngine
from matplotlib.ticker import MaxNLocator
from PIL.ImageColor import getrgb
from typing_extensions import TypeVar

from analysis.plot.common.typography import literal, size_of, type_scale
from graphs.common.containers import Array
from graphs.display.theme import INK, PAPER, STAR, ink_on

AnyFigure: TypeAlias = Figure | SubFigure
Fig = TypeVar("Fig", bound=AnyFigure, default=Figure)
"""The figure that a picture was given to fill, or else the Figure that it made."""
Style: TypeAlias = dict[str, Any]
"""Keyword arguments for a matplotlib artist."""

START: Style = {"marker": "D", "mfc": "white", "mec": INK, "mew": 1.0, "ls": "none"}
GOAL: Style = {"marker": "*", "mfc": STAR, "mec": INK, "mew": 0.7, "ls": "none"}


MAX_PANELS = 24
_MAX_BINS = 100_000
_WIDEST_ROW = 19

_displayed: list[Figure] = []


class LaidOutFigure(Figure):
    """A figure that lays itself out whenever it is drawn."""

    is_finished = False
    """Until its first picture is finished, its size is of our choosing, and may still grow."""

    def tight_layout(self, **options: Any) -> None:
        """Do nothing. Scripts end with this call, and matplotlib's fails beside a color bar."""


def new_figure(
    width: float, height: float, layout: Literal["constrained", "compressed"] = "constrained"
) -> Figure:
    scale = max(1, type_scale())
    fig = plt.figure(
        figsize=(scale * width, scale * height), layout=layout, FigureClass=LaidOutFigure
    )
    return _shown_once(fig)


def figure_to_fill(fig: Fig | None, width: float, height: float) -> Fig:
    """Return the given figure or a new one, laid out to leave room for titles and legends."""
    if fig is None:
        return cast(Fig, new_figure(width, height))
    root = fig.get_figure(root=True)
    if root is not None and isinstance(root.get_layout_engine(), TightLayoutEngine | None):
        if any(ax.get_label() == "<colorbar>" for ax in root.axes):
            raise ValueError(
                "this figure has a color bar, so it can no longer be given the layout that the "
                'picture needs: make it with plt.figure(layout="constrained")'
            )
        root.set_layout_engine("constrained")
    if isinstance(fig, Figure):
        _shown_once(fig)
    return fig


def new_axes(ax: Axes | None, width: float, height: float) -> Axes:
    return new_figure(width, height, "compressed").add_subplot() if ax is None else ax


def board_inches(
    shape: tuple[int, int], longest: float = 6.5, largest_cell: float = 0.75
) -> tuple[float, float]:
    """Return the width and height of a board, a narrow one being allowed more length."""
    rows, cols = shape
    cell = min(largest_cell, longest * 1.5 / max(shape), longest / (rows * cols) ** 0.5)
    return cols * cell, rows * cell


def board_axes(ax: Axes | None, shape: tuple[int, int]) -> Axes:
    width, height = board_inches(shape, 6)
    return new_axes(ax, max(width + 0.8, 6), height + 1.8)


def board_panels(
    fig: Fig | None, shape: tuple[int, int], count: int, margin: float = 0.5, in_a_row: bool = False
) -> tuple[Fig, list[Axes]]:
    """Return a grid of panels that is a little wider than tall, with few places left empty."""
    if count > MAX_PANELS:
        raise ValueError(f"that would be {count:,} panels, and the most is {MAX_PANELS}")
    width, height = board_inches(shape, 6.5 if count == 1 else max(3.2, min(4.4, max(shape) / 2.4)))
    width, height = max(width, (1.7 if count > 1 else 0)) + 0.3, height + 0.55

    def awkwardness(cols: int) -> float:
        rows = ceil(count / cols)
        return float(
            abs(np.log(cols * width / (rows * height) / 1.7)) + 0.3 * (rows * cols - count)
        )

    if fig is not None:
        cols = columns_to_fill(room_in(fig, margin), (shape[1], 1.15 * shape[0]), count)
    elif in_a_row and count * width <= _WIDEST_ROW:
        cols = count
    else:
        cols = min(range(1, count + 1), key=awkwardness)
    rows = ceil(count / cols)
    fig = figure_to_fill(fig, max(cols * width + margin, 6.0), max(rows * height, 1.6) + 1.3)
    return fig, panels(fig, rows, cols, count)


def panels(fig: AnyFigure, rows: int, cols: int, count: int) -> list[Axes]:
    # A board in the middle of its place hides its title from the layout, which then covers it.
    grid, anchor = fig.add_gridspec(rows, cols), "N" if count > 1 else "C"
    return [fig.add_subplot(grid[divmod(index, cols)], anchor=anchor) for index in range(count)]


def room_in(fig: AnyFigure, margin: float = 0.1) -> tuple[float, float]:
    """Estimate the inches that a user's figure has for data, under a title and above a legend."""
    width, height = fig.bbox.width / fig.dpi, fig.bbox.height / fig.dpi
    return max(width - margin, 0.8 * width), max(height - 1.1 * type_scale(), 0.65 * height)


def columns_to_fill(room: Sequence[float], shape: Sequence[float], count: int) -> int:
    """Choose how many things of a width and a height stand in a row, so that they are largest."""

    def scale(cols: int) -> float:
        return min(room[0] / cols / shape[0], room[1] / ceil(count / cols) / shape[1])

    rows = ceil(count / max(range(count, 0, -1), key=scale))
    return ceil(count / rows)


def whole_ticks() -> MaxNLocator:
    return MaxNLocator(7, integer=True, min_n_ticks=1, steps=[1, 2, 5, 10])


def paper_color() -> str:
    """Return the figure's background or, if that is transparent, the one that its text suits."""
    if to_rgba(mpl.rcParams["figure.facecolor"])[3] >= 0.5:
        return to_hex(mpl.rcParams["figure.facecolor"])
    return ink_on(text_color())


def _is_dark() -> bool:
    return ink_on(paper_color()) == PAPER


def paint(color: str) -> str:
    """Write a look's CSS color, such as ``rgb(200, 30, 30)``, so that matplotlib reads it."""
    return color if is_color_like(color) else "#{:02x}{:02x}{:02x}".format(*getrgb(color))


def is_like_paper(color: str) -> bool:
    """Say whether a color would not show on the figure's background."""
    paper = to_rgb(paper_color())
    return bool(np.abs(np.subtract(to_rgb(color), paper)).max() < 0.12)


def text_color() -> str:
    """Return the color for what is drawn straight on the figure, which the user's style decides."""
    return to_hex(mpl.rcParams["text.color"])


def quiet_color() -> str:
    """Return the color for what should be seen last."""
    return "#4a4e55" if _is_dark() else "#c9cdd3"


def layered_axes(ax: Axes, label: str) -> None:
    ax.set_yticks([])
    ax.set_xlabel(label, **literal("label"))
    ax.tick_params(labelsize=size_of("tick"))
    ax.xaxis.set_major_locator(whole_ticks())
    ax.spines[["left", "right", "top"]].set_visible(False)


def fit_to_points(ax: Axes, points: Array, margin: float) -> None:
    """Fit the Axes to some points, with one scale in both directions and no axes."""
    low, high = (points.min(axis=0), points.max(axis=0)) if len(points) else (np.zeros(2),) * 2
    longest = max((high - low).max(), 1e-9) if len(points) > 1 else 1
    half = np.maximum(high - low, 0.3 * longest) / 2 + margin * longest
    (x, y) = (low + high) / 2
    ax.set(xlim=(x - half[0], x + half[0]), ylim=(y - half[1], y + half[1]), aspect="equal")
    ax.set_axis_off()


def settle(ax: Axes) -> None:
    """Lay the figure out now, and fit the limits anew, as each trial of a layout widens them."""
    root = cast(Figure, ax.get_figure(root=True))
    if engine := root.get_layout_engine():
        engine.execute(root)
    ax.autoscale_view()
    ax.apply_aspect()


def _shown_once(fig: Figure) -> Figure:
    """Keep a notebook from showing a figure twice.

    When a cell ends pyplot shows every open figure, so a displayed one is closed first.
    """
    ipython = sys.modules.get("IPython")
    shell = ipython and ipython.get_ipython()
    if shell and "inline" in mpl.get_backend():
        callbacks = shell.events.callbacks["post_execute"]
        if _close_displayed not in callbacks:
            callbacks.insert(0, _close_displayed)
        vars(fig)["_repr_mimebundle_"] = partial(_note_displayed, fig)
    return fig


def _note_displayed(fig: Figure, **_: object) -> None:
    _displayed.append(fig)


def _close_displayed() -> None:
    while _displayed:
        plt.close(_displayed.pop())


def dress_chart(ax: Axes, title: str, xlabel: str, ylabel: str = "states") -> None:
    ax.set_title(title, **literal("panel"))
    ax.set_xlabel(xlabel, **literal("label"))
    ax.set_ylabel(ylabel, **literal("label"))
    ax.tick_params(labelsize=size_of("tick"), pad=6)
    ax.spines[["right", "top"]].set_visible(False)
    ax.xaxis.set_major_locator(whole_ticks())
    ax.yaxis.set_major_locator(whole_ticks())


def bin_width(values: Array, most_bins: int) -> float:
    """Give whole numbers a bin each. Costs may be fractions, or too large for that."""
    most = values.max(initial=0)
    return 1 if most <= _MAX_BINS and not (values % 1).any() else float(most / most_bins)
