"""The solution as a timed route on the board, or as a strip of its states."""

from itertools import groupby, pairwise
from math import ceil

import numpy as np
from matplotlib.collections import EllipseCollection

from analysis.plot.boards import BoardView
from analysis.plot.canvas import AnyFigure, Legend, add_title, board_panels
from analysis.plot.marks import Callouts, arrowheads, cell_text, lines
from analysis.plot.strips import strip
from analysis.questions.alterations import board_of
from analysis.questions.survey import Survey, outcome
from graphs.display.shapes import lanes
from graphs.display.theme import INK, ROUTE, ink_on
from graphs.model.aliases import State
from graphs.model.graph import Graph
from graphs.model.look import FLOOR, each_tile
from graphs.model.places import cell_of, first_piece, is_located, pieces_of
from graphs.model.protocols import name_of
from graphs.model.states import field_getter, label
from graphs.model.wording import counted
from graphs.search.solution import Solution

_SMALLEST_BADGE = 13
"""In points: a smaller one cannot hold its time and letter."""


def solution(G: Graph, by: str | int | None = None, *, fig: AnyFigure | None = None) -> AnyFigure:
    """Draw a shortest solution.

    Where states have a cell it is a route, with the time at each stop and a lane for each pass.
    Otherwise it is a strip of the states passed.

    Parameters
    ----------
    G
        A state graph.
    by
        A field of the states, to split a route into one panel per value.
    fig
        A Figure or SubFigure to fill. By default, a new one.

    Returns
    -------
    matplotlib.figure.Figure
        The figure drawn on.
    """
    survey, legend = Survey(G), Legend()
    puzzle, start, found, look = survey.puzzle, survey.start, survey.solution, board_of(survey)
    path = found or Solution([], [start])
    if look is not None and is_located(start):
        legs = _legs(path.states, by)
        fig, axes = board_panels(fig, look.shape, len(legs))
        for ax, (name, times) in zip(axes, legs.items()):
            _route(BoardView(ax, look, legend), puzzle, path.states, times, found is not None)
            if by is not None:
                title = f"{by} = {name:.24}: {counted(len(times), 'move')}"
                ax.set_title(title, fontsize=9.5, parse_math=False)
    elif by is not None:
        raise ValueError("`by` splits a route, which needs a board and states with row and col")
    else:
        fig = strip(fig, puzzle, look, path, legend, found is not None)
    add_title(fig, f"{name_of(puzzle)}: {outcome(survey)}")
    legend.draw(fig)
    return fig


def _legs(states: list[State], by: str | int | None) -> dict[str, list[int]]:
    """For each panel, the times at which its moves begin."""
    get = (lambda state: "") if by is None else field_getter(states, by)
    legs: dict[str, list[int]] = {}
    for time, state in enumerate(states[:-1]):
        legs.setdefault(label(get(state)), []).append(time)
    return legs or {label(get(states[0])): []}


def _route(
    view: BoardView, puzzle: object, states: list[State], times: list[int], won: bool
) -> None:
    cells = [cell_of(puzzle, state) for state in states]
    view.start(cells[0])
    view.goals(view.look.goals or (cells[-1:] if won else []))
    view.tiles(covered=bool(times))
    pieces = pieces_of(puzzle, states[times[0] if times else 0])
    view.pieces([piece for piece in pieces if not times or piece.cell != pieces[0].cell])
    view.frame()
    if not times:
        return

    # A stop is a stay on one cell, however long the piece turns there.
    stops, hops = list[int](), list[tuple[int, int]]()
    for _, run in groupby(enumerate(times), lambda pair: pair[1] - pair[0]):
        moves = [time for _, time in run]
        stays = groupby([*moves, moves[-1] + 1], cells.__getitem__)
        first = len(stops)
        stops += [next(stay) for _, stay in stays]
        hops += pairwise(range(first, len(stops)))
    if times[-1] == len(states) - 2 and len(stops) > 1:
        stops[-1] = len(states) - 1
    spots, lane_width = lanes([cells[time] for time in stops])
    points = np.array([view.at(spot[::-1]) for spot in spots])
    badge = min(0.56, lane_width * 1.25)
    tails, heads = points[np.array(hops, dtype=np.intp).reshape(-1, 2).T]

    width = float(np.clip(view.cell_points * lane_width / 5, 0.9, 2))
    lines(view.ax, tails, heads, color=ROUTE, lw=width, zorder=5.6, gid="route")
    view.legend.mark("route; numbers are moves made", color=ROUTE, lw=2)
    if view.cell_points * badge >= _SMALLEST_BADGE:
        arrowheads(view.ax, tails, heads, 3 + 2 * width, 0.5, color=ROUTE, zorder=5.6)
        _badges(view, puzzle, {time: states[time] for time in stops}, points, badge)
        return
    stride = ceil(22 / view.cell_points)
    arrowheads(view.ax, tails[::stride], heads[::stride], 4 + width, 0.5, color=ROUTE, zorder=5.6)
    marks = [
        view.at(cell)
        for cell, tile in each_tile(view.look)
        if tile.label and tile.color != FLOOR.color
    ]
    callouts = Callouts(view.ax, [*marks, points[0], points[-1]][-60:], radius=4)
    for stop in dict.fromkeys([len(stops) - 1, *range(0, len(stops), max(2, len(stops) // 12))]):
        view.ax.plot(*points[stop], "o", color=INK, ms=2.5, zorder=5.7)
        callouts.add(points[stop], str(stops[stop]), gap=4, fontsize=7)


def _badges(
    view: BoardView, puzzle: object, stops: dict[int, State], points: np.ndarray, size: float
) -> None:
    """At each stop, the time, in the piece's color and with its letter."""
    pieces = [first_piece(puzzle, state) for state in stops.values()]
    colors = [piece.color for piece in pieces]
    discs = EllipseCollection(
        size, size, 0, units="xy", offsets=points, offset_transform=view.ax.transData,
        fc=colors, ec=INK, lw=0.6, zorder=5.8,
    )  # fmt: skip
    view.ax.add_collection(discs, autolim=False)
    for time, piece, (x, y) in zip(stops, pieces, points):
        ink = ink_on(piece.color)
        lift = 0.13 * size * bool(piece.label)
        cell_text(view.ax, (x, y - lift), str(time), size * 0.48, ink, 4.5, gid="time")
        if lift:
            cell_text(view.ax, (x, y + 0.25 * size), piece.label, size * 0.33, ink, 4.5)
    view.explain(pieces)
