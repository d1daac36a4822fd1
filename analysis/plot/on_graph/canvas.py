"""Axes of the right size and shape for a picture of the graph, with or without labels."""

from collections.abc import Sequence
from itertools import product
from typing import Any, Literal, NamedTuple, cast

import numpy as np
from matplotlib.axes import Axes

from analysis.layout import Coordinates, Layout
from analysis.layout.coordinates import field_names, numbers_of, share_points, steps_of
from analysis.plot.common.figures import (
    board_inches,
    fit_to_points,
    layered_axes,
    new_axes,
    new_figure,
    quiet_color,
)
from analysis.plot.common.legend import Legend
from analysis.plot.common.typography import literal, size_of
from analysis.plot.on_board.view import BoardView
from analysis.plot.on_graph.lettering import GAP, LEAST_EDGE, Needs, Words
from analysis.survey.measures import measured
from analysis.survey.survey import Survey, require_board
from graphs.common.aliases import State
from graphs.common.containers import Array
from graphs.model.places import look_in
from graphs.model.states import field_in_words

_LARGEST_DOT = 10.0
_PAGE = np.array([9.0, 7.5]) * 72
"""In points."""
_MOST_PAGES = 1.6
_LEAST_INCHES, _LARGEST_INCHES = np.array([5, 2.5]), 15


class Canvas(NamedTuple):
    """Where to draw, where each state stands there, and a dot's diameter in points."""

    ax: Axes
    points: Array
    dot: float


def canvas_for_dots(
    ax: Axes | None, survey: Survey, layout: Layout, points: Array, legend: Legend
) -> Canvas:
    """Set up Axes for states that are drawn as dots, smaller the more there are."""
    dot = _dot_for(points)
    if points.shape[1] == 3:
        ax = _axes_in_space(ax, points)
    elif layout == "board":
        view = _board_view(ax, survey, 7.5 if len(points) < 5_000 else 9.5, legend)
        ax, cell = view.ax, view.cell_points
        dot = float(np.clip(dot, cell / 14, max(cell / 8, 0.9)))
    elif layout in ("layers", "tree"):
        ax = new_axes(ax, 10, 6.5)
        _show_area(ax, survey, layout, points, margin=0.03)
    else:
        width, height = (np.ptp(points, axis=0) if len(points) else np.zeros(2)) + 1e-9
        tallness = float(np.clip((height + 0.06 * width) / (1.06 * width), 0.4, 1.1))
        ax = new_axes(ax, 10, 9 * tallness + 1.4)
        fit_to_points(ax, points, 0.03)
    return Canvas(ax, points, dot)


def canvas_for_coordinates(
    ax: Axes | None, states: Sequence[State], names: Coordinates, points: Array
) -> Canvas:
    """Set up Axes that are numbered by two fields, with room for edges that bend outward."""
    numbers = numbers_of(states, names)
    steps, (low, high) = steps_of(numbers), (numbers.min(axis=0), numbers.max(axis=0))
    spans = (high - low) / steps
    margins = np.maximum(0.7, 0.06 * spans) * steps
    is_grid = spans.max() <= 60
    shape = (high - low + 2 * margins) / steps if is_grid else np.array([10, 7])
    width, height = shape * min(1.5 if share_points(numbers) else 1.2, *(_PAGE / 72 / shape))
    ax = ax or new_figure(max(width + 1.7, 6), height + 1.9).add_subplot()
    ax.set(
        xlim=(low[0] - margins[0], high[0] + margins[0]),
        ylim=(low[1] - margins[1], high[1] + margins[1]),
    )
    for axis, name, values in zip((ax.xaxis, ax.yaxis), field_names(states[0], names), numbers.T):
        axis.set_label_text(field_in_words(name), **literal("label"))
        if len(ticks := np.unique(values)) <= 25 and is_grid:
            axis.set_ticks(ticks, [f"{tick:g}" for tick in ticks])
        if name == "row" and axis is ax.yaxis:
            ax.invert_yaxis()
    ax.tick_params(labelsize=size_of("tick"))
    ax.spines[["top", "right"]].set_visible(False)
    return Canvas(ax, points, _dot_for(points))


def _dot_for(points: Array) -> float:
    return float(np.clip(110 / max(len(points), 1) ** 0.5, 0.4, _LARGEST_DOT))


def _board_view(ax: Axes | None, survey: Survey, longest: float, legend: Legend) -> BoardView:
    look = require_board(survey)
    width, height = board_inches(look.shape, longest, 1.4)
    # A compressed layout would squash the color bar to the height of a flat board.
    engine: Literal["constrained", "compressed"] = "constrained" if height < 2 else "compressed"
    ax = ax or new_figure(max(width + 1.6, 6), max(height, 2) + 1.7, engine).add_subplot()
    view = BoardView(ax, look_in(survey.puzzle, look, survey.starts), legend)
    view.tiles(covered=True, plain=True)
    if not survey.goals:
        view.goals(look.goals, "goal cell, not won here", hollow=True)
    view.frame()
    return view


def _axes_in_space(ax: Axes | None, points: Array) -> Axes:
    space: Any = ax or new_figure(10, 7).add_subplot(projection="3d", elev=48, azim=-72)
    if space.name != "3d":
        raise ValueError('a picture in space needs an ax made with projection="3d"')
    low, high = (points.min(axis=0), points.max(axis=0)) if len(points) else np.zeros((2, 3))
    half = np.maximum(high - low, 0.2 * max((high - low).max(), 1e-9)) / 2
    x, y, z = np.transpose([(low + high) / 2 - half, (low + high) / 2 + half])
    space.set(xlim=x, ylim=y, zlim=z, xticks=[], yticks=[], zticks=[])
    space.set_box_aspect(half, zoom=1.12)
    for axis in (space.xaxis, space.yaxis, space.zaxis):
        axis.line.set_color(quiet_color())
    space.computed_zorder = False
    return cast(Axes, space)


def _show_area(ax: Axes, survey: Survey, layout: Layout, points: Array, margin: float) -> None:
    ax.update_datalim(points)
    ax.margins(margin)
    ax.autoscale_view()
    if layout == "layers":
        layered_axes(ax, measured(survey, "distance")[0])
    else:
        ax.set_axis_off()


def canvas_for_words(
    ax: Axes | None,
    survey: Survey,
    layout: Layout,
    points: Array,
    edges: Array,
    words: Words,
    *,
    is_folded: bool = False,
) -> Canvas:
    """Set up Axes on which a small diagram's labels have room."""
    needs = Needs(words, len(points), edges)
    if layout == "distance" and not is_folded:
        points = _spread_out(needs, points)
        inches = _inches_as_spread(points, len(words.moves))
    else:
        inches = _inches_to_fit(
            needs, points, may_stretch=layout in ("layers", "tree") or is_folded
        )
    # `inches` is what the points span. The outermost labels reach past that.
    overhang = (needs.halves.max(axis=0) + GAP) / 72
    width, height = np.maximum(inches + 2 * overhang, (5.5, 2))
    ax = (
        ax
        or new_figure(width + 1.1, height + 1.5 + (0.4 if layout == "layers" else 0)).add_subplot()
    )

    spans = np.ptp(points, axis=0)
    per_inch = np.divide(spans, inches, out=np.zeros(2), where=inches > 0)
    per_inch[per_inch == 0] = per_inch.max() or 1  # where all the points lie in one line
    middle, half = points.min(axis=0) + spans / 2, per_inch * (width, height) / 2
    _show_area(ax, survey, layout, np.array([middle - half, middle + half]), margin=0)
    ax.set_aspect(per_inch[0] / per_inch[1], "datalim")  # a box that shrinks would clip the title
    return Canvas(ax, points, _LARGEST_DOT)


def _spread_out(needs: Needs, points: Array) -> Array:
    """Turn, stretch and ease a free layout to suit its labels, and return it in points."""

    def fitted(curl: float, degrees: int, stretch: float) -> Array:
        turned = _curled(points @ (1, 1j), curl) * np.exp(-1j * np.radians(degrees))
        placed = np.column_stack([stretch * turned.real, turned.imag])
        scales = needs.of_edges(placed)
        placed *= np.quantile(scales, 0.85) if len(scales) else LEAST_EDGE
        for _ in range(30):  # states that the layout put too close together push each other away
            offsets, overlaps = placed[:, None] - placed, np.maximum(needs.of_boxes(placed) - 1, 0)
            placed += 0.4 * (np.minimum(overlaps, 1)[..., None] * offsets).sum(axis=1)
        return np.asarray(placed * needs.of_boxes(placed).max(initial=1))

    def pages(placed: Array) -> float:
        return float(((np.ptp(placed, axis=0) + 2 * needs.halves.max(axis=0)) / _PAGE).max())

    options = [fitted(0, *option) for option in product((0, 90, 30, 60), (1, 1.4, 2))]
    if min(map(pages, options)) > 1.15:  # too long for a page, as with a tail
        options += [fitted(curl, 0, stretch) for curl, stretch in product((3.4, 5.2), (1, 1.4))]
    # The first that fits a page is the truest to the layout.
    best = min(options, key=lambda placed: max(pages(placed), 1))
    # Its shortest edges grow to hold their names too, as far as a large page allows.
    growth = min(needs.of_edges(best).max(initial=1), _MOST_PAGES / pages(best))
    return np.asarray(best * max(growth, 1))


def _curled(points: Array, radians: float) -> Array:
    """Bend a layout's long axis into an arch. Its points are complex numbers."""
    if not radians:
        return points
    radius = max(np.ptp(points.real) / radians, 1.2 * np.ptp(points.imag))
    middle = complex(points.real.max() + points.real.min(), 2 * points.imag.mean()) / 2
    offsets = points - middle
    return np.asarray(1j * (radius + offsets.imag) * np.exp(-1j * offsets.real / radius))


def _inches_as_spread(points: Array, names: int) -> Array:
    """Size a layout that is in points: as it is, or up to twice that where many names need room."""
    inches = np.ptp(points, axis=0) / 72
    longest = max(*inches, 1e-9)
    for_names = np.clip(np.sqrt(1.4 * names + 10), longest, 2 * longest)
    return np.asarray(inches * min(for_names, _LARGEST_INCHES) / longest)


def _inches_to_fit(needs: Needs, points: Array, *, may_stretch: bool) -> Array:
    """Size a fixed layout so that its labels fit, in the proportions that suit a page best."""
    spans, shapes = np.ptp(points, axis=0), [points]
    if may_stretch:
        square = points / np.maximum(spans, 1e-9)
        shapes = [square * (wideness, 1) for wideness in np.geomspace(0.2, 8, 17)]
    sizes = [np.ptp(shape, axis=0) * needs.scale(shape) for shape in shapes]
    best = min(sizes, key=lambda size: (size / _PAGE).max())
    inches = best / max(1, (best / _PAGE).max() / _MOST_PAGES) / 72
    return np.asarray(np.maximum(inches, _LEAST_INCHES * (spans > 0)) if may_stretch else inches)
