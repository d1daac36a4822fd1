"""Several puzzles side by side."""

from collections.abc import Mapping, Sequence
from math import ceil
from typing import Any

import matplotlib as mpl
import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.ticker import StrMethodFormatter

from analysis.plot.common.figures import (
    GOAL,
    Fig,
    Style,
    bin_width,
    board_inches,
    columns_to_fill,
    figure_to_fill,
    room_in,
    whole_ticks,
)
from analysis.plot.common.finishing import finish
from analysis.plot.common.legend import Cmap, Legend, shade_of
from analysis.plot.common.marks import cell_text
from analysis.plot.common.typography import literal, size_of
from analysis.plot.on_board.maps import cell_distances, draw_distances
from analysis.plot.on_board.view import BoardView
from analysis.survey.phrases import outcome, scope_note
from analysis.survey.survey import (
    Subject,
    Survey,
    board_of,
    real_survey,
    require_board,
)
from graphs.common.aliases import Cell
from graphs.common.wording import counted, printable
from graphs.display.theme import FAINT, ink_on
from graphs.model.look import is_on
from graphs.model.places import look_in, pieces_of
from graphs.model.states import label, short_label

_FEWEST, _MOST = 2, 6
_WIDEST_ROW, _CHART_HEIGHT = 13.5, 2.8
_COLORS = ("#0072b2", "#e69f00", "#009e73", "#7846b4", "#1c1c1c", "#56b4e9")
_LINES = ((0, (9, 1)), "--", "-.", ":", (0, (6, 1.5, 1, 1.5, 1, 1.5)), (0, (3, 3)))
_MOST_BINS = 80
_UNLIKE_SIZES = 20
"""The ratio of two puzzles' widest layers from which the chart's scale is logarithmic."""
_DIFFERENCES = mpl.colormaps["PuOr_r"]
_ONE_ONLY = "#b9dcc3"


def compare(
    puzzles: Mapping[Any, Subject],
    *,
    title: str | None = None,
    legend: bool = True,
    cmap: Cmap = None,
    vmin: float | None = None,
    vmax: float | None = None,
    colorbar: bool = True,
    fig: Fig | None = None,
) -> Fig:
    """Draw puzzles side by side: each board's distances and route, over a chart of their layers.

    The maps share one color scale. Two boards of one size also get a map of the difference.

    Parameters
    ----------
    puzzles
        Two to six state graphs, puzzles or surveys, by their titles. One with no board is only in
        the chart.
    title, legend
        Your own title, or ``""`` for none; and False for no legend.
    cmap, vmin, vmax, colorbar
        The colors of the quantity and its limits, as in matplotlib; and False for no color bar.
    fig
        A Figure or SubFigure to fill. By default, a new one.

    Returns
    -------
    matplotlib.figure.Figure
        The figure drawn on.

    Examples
    --------
    >>> ride = graphs.Monocycle.examples()[1]
    >>> four = graphs.Monocycle(ride.rows, colors=ride.colors[:4])
    >>> fig = plot.compare({"five colors": ride, "four colors": four})
    """
    if not isinstance(puzzles, Mapping):
        raise TypeError('compare takes a dict of puzzles by their titles, as in {"a": a, "b": b}')
    if not _FEWEST <= len(puzzles) <= _MOST:
        raise ValueError(
            f"compare draws {_FEWEST} to {_MOST} puzzles, not {len(puzzles):,}: "
            "analysis.measure takes any number"
        )
    surveys = [(short_label(label(name), 40), real_survey(G)) for name, G in puzzles.items()]
    boards = [(name, survey) for name, survey in surveys if _has_map(survey)]
    shapes, key = (
        [require_board(survey).shape for _, survey in boards],
        Legend(legend, cmap, vmin, vmax, colorbar),
    )
    has_difference = len(surveys) == len(boards) == 2 and shapes[0] == shapes[1]

    panels = len(boards) + has_difference
    sizes = [board_inches(shape, 3.6, 0.55) for shape in shapes] or [(0, 0)]
    width, height = max(2.6, *(w + 0.4 for w, _ in sizes)), max(1.9, *(h + 0.8 for _, h in sizes))
    rows = ceil(panels / max(1, int(_WIDEST_ROW / width)))
    cols = ceil(panels / rows) if rows else 1
    if fig is not None and panels:
        across, down = room_in(fig, 1)
        cols = columns_to_fill((across, 0.6 * down), (width, height), panels)
        rows = ceil(panels / cols)
    inches = max(cols * width + 1 + has_difference, 7.5), rows * height + _CHART_HEIGHT + 1
    fig = figure_to_fill(fig, *inches)
    grid = fig.add_gridspec(rows + 1, cols, height_ratios=[*[height] * rows, _CHART_HEIGHT])
    axes = [fig.add_subplot(grid[divmod(number, cols)], anchor="N") for number in range(panels)]

    if boards:
        unit = "cost" if any(survey.has_costs for _, survey in boards) else "moves"
        maps = [cell_distances(survey) for _, survey in boards]
        numbers = [number for distances in maps for number in distances.values()]
        shading = key.shading(numbers)
        for ax, (name, survey) in zip(axes, boards):
            look = look_in(survey.puzzle, require_board(survey), [survey.start])
            draw_distances(BoardView(ax, look, key), survey, shading)
            _title(ax, name, f"{outcome(survey)}{scope_note(survey)}")
        key.add_colorbar(axes[: len(boards)], shading, f"{unit} from the start")
        if has_difference:
            _difference(BoardView(axes[-1], look, key), maps, unit)
            (first, _), (second, _) = boards
            note = ": all 0" if maps[0] == maps[1] else ""
            _title(axes[-1], second, f"minus {first}{note}")
    _layers(fig.add_subplot(grid[-1, :]), surveys, key)
    finish(fig, key, title)
    return fig


def _has_map(survey: Survey) -> bool:
    return bool(survey.starts and board_of(survey) and pieces_of(survey.puzzle, survey.start))


def _title(ax: Axes, *lines: str) -> None:
    ax.set_title("\n".join(map(printable, lines)), **literal("panel"))


def _difference(view: BoardView, maps: Sequence[Mapping[Cell, float]], unit: str) -> None:
    first, second = (
        {c: d for c, d in distances.items() if is_on(view.look, c)} for distances in maps
    )
    changes = {cell: second[cell] - first[cell] for cell in first if cell in second}
    most = max(map(abs, changes.values()), default=0) or 1
    shading = Legend().shading([-most, most, *changes.values()], _DIFFERENCES)
    grid = view.blank_cells()
    for cell, change in changes.items():
        grid[cell] = change
        if view.cell_points >= 17:
            ink = ink_on(shade_of(shading, change))
            text = f"{change:+.4g}".replace("-", "−") if change else "0"
            cell_text(view.ax, view.at(cell), text, 0.34, ink)
    view.tiles(covered=True, plain=True)
    view.image(
        grid, view.look.offset, cmap=_DIFFERENCES, norm=shading.norm, zorder=1, gid="difference"
    )
    if lone := sorted(first.keys() ^ second.keys()):
        outlines = list(view.outlines(map(view.at, lone)))
        view.ax.add_collection(
            PolyCollection(outlines, fc=_ONE_ONLY, lw=0, zorder=1.5, gid="lone"), autolim=False
        )
        view.legend.color("reached in only one", _ONE_ONLY)
    view.frame()
    view.legend.add_colorbar([view.ax], shading, f"difference in {unit}")


def _layers(ax: Axes, surveys: Sequence[tuple[str, Survey]], legend: Legend) -> None:
    widest, has_costs = [], any(survey.has_costs for _, survey in surveys)
    distances = [np.array(list(survey.distances.values()), float) for _, survey in surveys]
    width = bin_width(np.concatenate(distances), _MOST_BINS)
    for (title, survey), own, color, line in zip(surveys, distances, _COLORS, _LINES):
        counts = np.bincount((own / width).round().astype(int))
        widest.append(max(counts, default=1))
        marker = "o" if len(counts) < _UNLIKE_SIZES else ""
        places = width * np.arange(len(counts))
        ax.plot(places, counts, color=color, ls=line, lw=1.6, marker=marker, ms=3, gid="layers")
        size = f"{counted(len(survey.reached), 'state')}{scope_note(survey)}"
        legend.mark(f"{title}: {size}", color=color, ls=line, lw=1.6)
        if survey.cost is not None:
            won = float(survey.cost), counts[round(float(survey.cost) / width)]
            star: Style = GOAL | {"mfc": color}
            ax.plot(*won, ms=12, zorder=3, clip_on=False, gid="won", **star)
            legend.mark("in the chart, the layer of the goal", **GOAL | {"mfc": FAINT})
    if max(widest) > _UNLIKE_SIZES * min(widest):
        ax.set_yscale("log")
    else:
        ax.set_ylim(bottom=0)
        ax.yaxis.set_major_locator(whole_ticks())
    ax.yaxis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
    ax.xaxis.set_major_locator(whole_ticks())
    ax.set_title("States at each distance", **literal("panel"))
    ax.set_xlabel(f"{'cost' if has_costs else 'moves'} from the start", **literal("label"))
    ax.set_ylabel("states", **literal("label"))
    ax.tick_params(labelsize=size_of("tick"))
    ax.spines[["top", "right"]].set_visible(False)
