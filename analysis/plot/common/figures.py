"""Figures, titles, legends and colors, done the same way in every picture."""

import re
import sys
import textwrap
from collections.abc import Iterable, Sequence
from decimal import Decimal
from functools import partial
from math import ceil, isfinite
from numbers import Real
from typing import Any, Literal, TypeAlias, cast

import matplotlib as mpl
import matplotlib.pyplot as plt
import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.colors import (
    Colormap,
    LinearSegmentedColormap,
    ListedColormap,
    Normalize,
    PowerNorm,
    is_color_like,
    to_hex,
    to_rgb,
)
from matplotlib.figure import Figure, SubFigure
from matplotlib.layout_engine import TightLayoutEngine
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.ticker import MaxNLocator
from matplotlib.transforms import ScaledTranslation
from PIL.ImageColor import getrgb
from typing_extensions import TypeVar

from analysis.survey.aspects import MOST_STAGES
from graphs.common.containers import Array
from graphs.common.wording import printable
from graphs.display.theme import COLORS, FAINT, INK, PAPER, RAMP, STAR, ink_on
from graphs.model.look import PALETTE
from graphs.model.states import natural_order, short_label

AnyFigure: TypeAlias = Figure | SubFigure
Fig = TypeVar("Fig", bound=AnyFigure, default=Figure)
"""The figure that a picture was given to fill, or else the Figure that it made."""
Style: TypeAlias = dict[str, Any]
"""Keyword arguments for a matplotlib artist."""

LITERAL: Style = {"parse_math": False, "usetex": False}
"""For text that may hold a user's words, which must not be read as mathematics or as LaTeX."""
START: Style = {"marker": "D", "mfc": "white", "mec": INK, "mew": 1.0, "ls": "none"}
GOAL: Style = {"marker": "*", "mfc": STAR, "mec": INK, "mew": 0.7, "ls": "none"}

# Trimmed so that its ends differ from a white floor and a dark wall.
SCALE = ListedColormap(mpl.colormaps["YlGnBu"](np.linspace(0.1, 0.8, 256)))

MAX_PANELS = 24
UNNAMED = ("value", "the value", "state")
"""Captions that would add nothing to a value."""

_displayed: list[Figure] = []

NODE_RAMP = LinearSegmentedColormap.from_list("nodes", RAMP)

_LINE_INCHES, _USUAL_TITLE_LINES, _USUAL_LEGEND_ROWS = 0.19, 2, 4
_SHADES = 48
_MOST_CATEGORIES = 20


class LaidOutFigure(Figure):
    """A figure that lays itself out whenever it is drawn."""

    def tight_layout(self, **options: Any) -> None:
        """Do nothing. Scripts end with this call, and matplotlib's fails beside a color bar."""


def new_figure(
    width: float, height: float, layout: Literal["constrained", "compressed"] = "constrained"
) -> Figure:
    fig = plt.figure(figsize=(width, height), layout=layout, FigureClass=LaidOutFigure)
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
    fig: Fig | None, shape: tuple[int, int], count: int, margin: float = 0.5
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

    cols = min(range(1, count + 1), key=awkwardness)
    rows = ceil(count / cols)
    fig = figure_to_fill(fig, max(cols * width + margin, 6.0), max(rows * height, 1.6) + 1.3)
    grid = fig.add_gridspec(rows, cols)
    return fig, [fig.add_subplot(grid[divmod(index, cols)]) for index in range(count)]


def _room(target: Axes | AnyFigure) -> float:
    """Return the inches across which a title or a legend may spread."""
    if not isinstance(target, Axes):
        return float(target.bbox.width / target.dpi)
    spec = target.get_subplotspec()
    share = len(spec.colspan) / spec.get_gridspec().ncols if spec else 1
    return _room(target.figure) * share


def _make_room(target: Axes | AnyFigure, lines: int) -> None:
    """Heighten a figure of our own by so many lines of text, lest they crowd out its picture."""
    if isinstance(target, LaidOutFigure) and lines > 0:
        target.set_figheight(target.get_figheight() + lines * _LINE_INCHES)


def add_title(target: Axes | AnyFigure, title: str, note: str = "") -> None:
    width = max(20, int(_room(target) * 10.5))
    # A cell stays on one line.
    lines = (re.sub(r"(?<=\d), (?=\d+\))", ",\0", line) for line in (title, note) if line)
    text = "\n".join(textwrap.fill(line, width) for line in lines).replace("\0", " ")
    if not text:
        return
    _make_room(target, text.count("\n") + 1 - _USUAL_TITLE_LINES)
    setter = target.set_title if isinstance(target, Axes) else target.suptitle
    setter(printable(text), fontsize=11, **LITERAL)


def _shortest_name(names: list[str]) -> str:
    """Find the words that names share: `red tile`, `red on top` and `red side` are just `red`."""
    shared = [word for word in names[0].split() if all(word in name.split() for name in names)]
    return " ".join(shared) or ", ".join(names)


def whole_ticks() -> MaxNLocator:
    return MaxNLocator(7, integer=True, min_n_ticks=1, steps=[1, 2, 5, 10])


def add_colorbar(
    axes: list[Axes], values: Normalize, label: str, cmap: Colormap = SCALE, are_whole: bool = True
) -> None:
    ticks = whole_ticks() if are_whole else None
    beside = axes if len(axes) > 1 else axes[0]  # only a lone Axes keeps `tight_layout` possible
    bar = axes[0].figure.colorbar(
        ScalarMappable(values, cmap), ax=beside, shrink=0.7, aspect=30, pad=0.02, ticks=ticks
    )
    bar.set_label(label, fontsize=9, **LITERAL)
    bar.outline.set_visible(False)
    bar.ax.tick_params(labelsize=8)


def scale_of(values: Iterable[float], power: float = 1) -> Normalize:
    values = list(map(float, values)) or [0]
    low, high = min(values), max(values)
    return PowerNorm(power, low, high if high > low else low + 1)


def _is_dark() -> bool:
    return ink_on(to_hex(mpl.rcParams["figure.facecolor"])) == PAPER


class Legend:
    """Collects what a picture's colors and marks mean, as they are drawn."""

    def __init__(self) -> None:
        self._handles: dict[str, Artist] = {}
        self._colors: dict[tuple[str, str], dict[str, None]] = {}

    def color(self, name: str, color: str, letter: str = "") -> None:
        if name not in ("tile", "piece") or not (letter or name == "piece"):  # those say nothing
            self._colors.setdefault((paint(color), letter), {})[name] = None

    def mark(self, name: str, **style: Any) -> None:
        self._handles[name] = Line2D([], [], **{"ms": 8, **style})

    def patch(self, name: str, **style: Any) -> None:
        self._handles[name] = Patch(**style)

    def draw(self, target: Axes | AnyFigure, drop: float = 8) -> None:
        """Put the legend under a figure, or ``drop`` points under an Axes."""
        entries = dict(self._handles)
        for (color, letter), names in self._colors.items():
            name = (f"{letter}: " if letter else "") + _shortest_name(list(names))
            entries[name] = Patch(facecolor=color, edgecolor=FAINT, linewidth=0.6)
        if not entries:
            return
        entry_inches = 0.55 + 0.062 * max(map(len, entries))
        rows = ceil(len(entries) / max(1, int(_room(target) / entry_inches)))
        _make_room(target, rows - _USUAL_LEGEND_ROWS)
        options: Style = {"ncols": ceil(len(entries) / rows), "fontsize": 8.5}
        if isinstance(target, Axes):
            below = target.transAxes + ScaledTranslation(
                0, -drop / 72, target.figure.dpi_scale_trans
            )
            options |= {"loc": "upper center", "bbox_to_anchor": (0.5, 0), "bbox_transform": below}
        else:
            options["loc"] = "outside lower center"
        legend = target.legend(
            list(entries.values()),
            list(map(printable, entries)),
            frameon=False,
            columnspacing=1.3,
            **options,
        )
        for text in legend.get_texts():
            text.set(**LITERAL)


def paint(color: str) -> str:
    """Write a look's CSS color, such as ``rgb(200, 30, 30)``, so that matplotlib reads it."""
    return color if is_color_like(color) else "#{:02x}{:02x}{:02x}".format(*getrgb(color))


def is_like_paper(color: str) -> bool:
    """Say whether a color would not show on the figure's background."""
    paper = to_rgb(mpl.rcParams["figure.facecolor"])
    return bool(np.abs(np.subtract(to_rgb(color), paper)).max() < 0.12)


def font_family(*, is_fixed: bool = False) -> list[str]:
    """Return the user's fonts, which may have glyphs that the fixed one lacks."""
    fonts = list(mpl.rcParams["font.family"])
    return ["monospace", *fonts] if is_fixed else fonts


def text_color() -> str:
    """Return the color for what is drawn straight on the figure, which the user's style decides."""
    return to_hex(mpl.rcParams["text.color"])


def quiet_color() -> str:
    """Return the color for what should be seen last."""
    return "#4a4e55" if _is_dark() else "#c9cdd3"


def layered_axes(ax: Axes, label: str) -> None:
    ax.set_yticks([])
    ax.set_xlabel(label, fontsize=9, **LITERAL)
    ax.tick_params(labelsize=8)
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


def colors_for(
    ax: Axes, values: Sequence[Any], caption: str, legend: Legend, *, as_kinds: bool = False
) -> Array:
    """Return a color for each value, with its key on the Axes or in the legend.

    Numbers get a color bar, unless a few are wanted ``as_kinds``. None is a quiet gray.
    """
    distinct = [value for value in dict.fromkeys(values) if value is not None]
    if _are_numbers(distinct) and not (as_kinds and len(distinct) <= MOST_STAGES):
        scale = scale_of(filter(isfinite, distinct))
        shades = [to_hex(NODE_RAMP(step / _SHADES)) for step in range(_SHADES + 1)]
        numbers = [value for value in distinct if isfinite(value)]
        add_colorbar([ax], scale, caption, NODE_RAMP, not any(value % 1 for value in numbers))
        steps = (np.asarray(scale(np.array(numbers, float))) * _SHADES).round().astype(int)
        chosen = {value: shades[step] for value, step in zip(numbers, steps)}
    else:
        chosen = colors_of_kinds(distinct, caption)
        for value, color in chosen.items():
            dot: Style = {"marker": "o", "ls": "none", "mfc": color, "mec": FAINT, "mew": 0.5}
            legend.mark(kind_in_words(caption, value), **dot)
    quiet = quiet_color()
    return np.array([chosen.get(value, quiet) for value in values], dtype=str)


def _are_numbers(values: Sequence[Any]) -> bool:
    return bool(values) and all(
        isinstance(value, Real | Decimal) and not isinstance(value, bool) for value in values
    )


def kind_in_words(caption: str, value: object) -> str:
    return ("" if caption in UNNAMED else f"{caption} ") + short_label(value, 24)


def colors_of_kinds(categories: list[Any], caption: str) -> dict[Any, str]:
    """Give each of a few values a color, in their order. Numbers go along the ramp."""
    categories = sorted(categories, key=natural_order)
    if len(categories) > _MOST_CATEGORIES:
        raise ValueError(
            f"{caption} has {len(categories):,} values, and colors can tell "
            f"{_MOST_CATEGORIES} apart: use a function that groups them"
        )
    if _are_numbers(categories):
        shades = NODE_RAMP(np.linspace(0, 1, len(categories)))
        return dict(zip(categories, map(to_hex, shades)))
    if all(
        isinstance(category, str) and len(category) > 2 and is_color_like(category)
        for category in categories
    ):
        return {category: COLORS.get(category) or to_hex(category) for category in categories}
    palette = PALETTE if len(categories) <= len(PALETTE) else mpl.color_sequences["tab20"]
    return {category: to_hex(color) for category, color in zip(categories, palette)}


def dress_chart(ax: Axes, title: str, xlabel: str, ylabel: str = "states") -> None:
    ax.set_title(title, fontsize=10)
    ax.set_xlabel(xlabel, fontsize=9)
    ax.set_ylabel(ylabel, fontsize=9)
    ax.tick_params(labelsize=8, pad=6)
    ax.spines[["right", "top"]].set_visible(False)
    ax.xaxis.set_major_locator(whole_ticks())
    ax.yaxis.set_major_locator(whole_ticks())
