"""A solution as a strip of its states, for puzzles that have no route to draw."""

from math import ceil
from textwrap import fill, shorten

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle

from analysis.plot.boards import BoardView
from analysis.plot.canvas import (
    GOAL,
    START,
    AnyFigure,
    Legend,
    figure_to_fill,
    text_color,
)
from analysis.plot.marks import cell_text
from graphs.display.theme import FAINT
from graphs.model.aliases import State
from graphs.model.look import Look
from graphs.model.places import pieces_of
from graphs.model.states import label
from graphs.search.solution import Solution

_MAX_FRAMES = 32


def strip(
    fig: AnyFigure | None,
    puzzle: object,
    look: Look | None,
    path: Solution,
    legend: Legend,
    won: bool,
) -> AnyFigure:
    """The states side by side, or an even sample of them, each under the move that led to it."""
    times = np.unique(np.linspace(0, path.length, _MAX_FRAMES).round().astype(int)).tolist()
    across = min(len(times), 4 if len(times) <= 12 else 6 if len(times) <= 24 else 8)
    down = ceil(len(times) / across)
    rows, cols = look.shape if look else (2, 5)
    unit = max(rows, cols) / 5
    step = np.array([cols + 1.2 * unit, rows + 1.5 * unit])
    fig = figure_to_fill(fig, max(1.7 * across, 5), 1.7 * down * min(step[1] / step[0], 2) + 1.1)
    ax = fig.add_subplot()
    for frame, time in enumerate(times):
        x, y = step * divmod(frame, across)[::-1]
        _frame(ax, puzzle, look, path.states[time], (x, y), legend)
        move = f"{time}: {shorten(str(path.moves[time - 1]), 18)}" if time else "start"
        cell_text(
            ax,
            (x + (cols - 1) / 2, y - 0.5 - 0.4 * unit),
            move,
            0.42 * unit,
            text_color(),
            fit=24,
            gid="time",
        )
        for is_marked, name, style in (
            (not time, "start", START),
            (won and time == path.length, "goal", GOAL),
        ):
            if is_marked:
                side = -0.5 if name == "start" else cols - 0.5
                ax.plot(
                    x + side, y - 0.5, ms=9 if name == "start" else 14, zorder=7, gid=name, **style
                )
                legend.mark(name, **style)
    if len(times) <= path.length:
        ax.set_title(f"{len(times)} of the {path.length + 1:,} states", fontsize=9)
    right, bottom = step * (across, down) - unit
    ax.set(xlim=(-0.5 - 0.4 * unit, right - 0.3), ylim=(bottom - 0.5, -0.5 - unit), aspect="equal")
    ax.set_axis_off()
    return fig


def _frame(
    ax: Axes,
    puzzle: object,
    look: Look | None,
    state: State,
    at: tuple[float, float],
    legend: Legend,
) -> None:
    rows, cols = look.shape if look else (2, 5)
    ax.add_artist(Rectangle((at[0] - 0.5, at[1] - 0.5), cols, rows, fill=False, ec=FAINT, zorder=3))
    if look is None:
        text = fill(label(state), 18, max_lines=3, placeholder="…")
        cell_text(ax, (at[0] + 2, at[1] + 0.5), text, 0.42, text_color(), fit=60, va="center")
        return
    view = BoardView(ax, look, legend, at)
    view.cell_points = 90 / max(rows, cols)
    view.tiles()
    view.goals(look.goals, "goal cell", hollow=True)
    view.pieces(pieces_of(puzzle, state))
