"""A solution as key frames of the board, or as a strip of its states' text."""

import textwrap
from itertools import groupby
from math import ceil, sqrt

import numpy as np
from matplotlib.patches import Rectangle
from matplotlib.patheffects import withStroke

from analysis.plot.boards import BoardView
from analysis.plot.canvas import AnyFigure, Legend, figure_to_fill, text_color
from analysis.plot.marks import arrowheads, cell_text
from analysis.plot.plays import Shown
from graphs.display.motion import KeyFrame, key_frames
from graphs.display.theme import FAINT, INK, ROUTE
from graphs.model.aliases import State
from graphs.model.places import look_in, pieces_of
from graphs.model.states import label, short_label

_MAX_FRAMES = 120
_MAX_TEXTS = 32
_TEXT_SHAPE = (2, 5)


def strip(fig: AnyFigure | None, shown: Shown, legend: Legend) -> AnyFigure:
    play, look = shown.play, shown.look
    if look is None:
        times = np.unique(np.linspace(0, play.length, _MAX_TEXTS).round().astype(int)).tolist()
        frames = [KeyFrame(time, time, [], []) for time in times]
    else:
        frames = _at_most(key_frames(shown.puzzle, play.states), _MAX_FRAMES)
        frames.append(KeyFrame(play.length, play.length, [], []))
    rows, cols = look.shape if look else _TEXT_SHAPE
    unit = max(rows, cols) / 5
    step = np.array([cols + 0.9 * unit, rows + 1.3 * unit])
    across = min(len(frames), max(2, round(sqrt(2 * len(frames) * step[1] / step[0]))))
    across = ceil(len(frames) / (down := ceil(len(frames) / across)))
    inches = min(2.2, 14 / across)
    fig = figure_to_fill(
        fig, max(inches * across, 5), inches * down * min(step[1] / step[0], 2) + 1.1
    )
    ax = fig.add_subplot()
    for number, frame in enumerate(frames):
        x, y = step * divmod(number, across)[::-1]
        ax.add_artist(
            Rectangle((x - 0.5, y - 0.5), cols, rows, fill=False, ec=FAINT, lw=0.6, zorder=3)
        )
        state = play.states[frame.begin]
        if look is None:
            text = textwrap.fill(label(state), 18, max_lines=3, placeholder="…")
            cell_text(ax, (x + 2, y + 0.5), text, 0.42, text_color(), fit=60, va="center")
        else:
            view = BoardView(ax, look_in(shown.puzzle, look, [state]), legend, (x, y))
            view.cell_points = 80 * inches / step[0]
            _key_frame(view, shown.puzzle, state, frame)
        at, caption = (x + (cols - 1) / 2, y - 0.5 - 0.4 * unit), _caption(shown, frame)
        cell_text(ax, at, caption, 0.42 * unit, text_color(), 5, fit=24, gid="time")
    if look is None and len(frames) <= play.length:
        ax.set_title(f"{len(frames)} of the {play.length + 1:,} states", fontsize=9)
    right, bottom = step * (across, down) - 0.8 * unit
    ax.set(xlim=(-0.6, right - 0.4), ylim=(bottom - 0.8 * unit, -0.5 - unit), aspect="equal")
    ax.set_axis_off()
    return fig


def _at_most(frames: list[KeyFrame], most: int) -> list[KeyFrame]:
    """In a very long solution, each frame shows several pieces' moves."""
    size = max(1, ceil(len(frames) / most))
    groups = (frames[first : first + size] for first in range(0, len(frames), size))
    return [
        KeyFrame(
            group[0].begin,
            group[-1].end,
            [p for f in group for p in f.paths],
            [c for f in group for c in f.walk],
        )
        for group in groups
    ]


def _caption(shown: Shown, frame: KeyFrame) -> str:
    moves = shown.play.moves
    if shown.look is None:
        return (
            f"{frame.begin}: {short_label(moves[frame.begin - 1], 18)}" if frame.begin else "start"
        )
    if frame.begin == frame.end:
        if shown.is_won:
            return "solved"
        return "end" if moves else "start"
    if frame.end == frame.begin + 1:
        return f"move {frame.end}"
    return f"moves {frame.begin + 1} to {frame.end}"


def _key_frame(view: BoardView, puzzle: object, state: State, frame: KeyFrame) -> None:
    view.tiles()
    view.goals(view.look.goals)
    view.pieces(pieces_of(puzzle, state))
    width = float(np.clip(view.cell_points / 9, 1.3, 2.6))
    if len(set(frame.walk)) > 1:
        walk = np.array([view.at(cell) for cell in frame.walk])
        view.ax.plot(*walk.T, color=INK, lw=width / 2, ls=(0, (1, 1.5)), zorder=5.6, gid="walk")
        view.legend.mark("the player's way", color=FAINT, lw=1.2, ls=(0, (1, 1.5)))
    for path in frame.paths:
        centers = (np.add(piece.cell, np.subtract(piece.size, 1) / 2) for piece in path)
        points = np.array([view.at(center) for center, _ in groupby(map(tuple, centers))])
        # The arrow begins clear of the piece's label.
        points[0] += 0.25 * np.sign(points[1] - points[0])
        halo = [withStroke(linewidth=width + 1.6, foreground="white")]
        view.ax.plot(*points.T, color=ROUTE, lw=width, zorder=6.1, path_effects=halo, gid="moved")
        arrowheads(
            view.ax,
            points[-2:-1],
            points[-1:],
            4 * width,
            1,
            color=ROUTE,
            ec="white",
            lw=0.5,
            zorder=6.2,
        )
        view.legend.mark("what moves next", color=ROUTE, lw=2, marker=">", ms=5)
