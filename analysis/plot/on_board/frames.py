"""A strip of small boards, each with arrows for what moves next."""

import textwrap
from collections.abc import Mapping, Sequence
from itertools import pairwise
from math import ceil, inf, sqrt
from typing import Any, NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.patches import Rectangle

from analysis.plot.common.figures import (
    Fig,
    Style,
    columns_to_fill,
    figure_to_fill,
    room_in,
    text_color,
)
from analysis.plot.common.legend import Legend
from analysis.plot.common.marks import arc_between, arrowheads, cell_text, halo
from analysis.plot.common.typography import font_family, type_scale
from analysis.plot.on_board.view import BoardView
from graphs.common.aliases import State
from graphs.common.containers import Array
from graphs.display.lattice import Lattice
from graphs.display.motion import Hop
from graphs.display.naming import state_in_words, state_label
from graphs.display.portraits import portrait_of
from graphs.display.segments import KeyFrame, key_frames
from graphs.display.shapes import Point, shape_of
from graphs.display.theme import FAINT, INK, ROUTE
from graphs.model.look import Look, Piece
from graphs.model.places import caption_of, look_in, pieces_of
from graphs.model.puzzle import Puzzle
from graphs.model.states import short_label
from graphs.solution import Solution

FIGURE_WIDTH = 11
_LETTERS = 18
"""How many fit across a frame that holds a state as text."""
_LARGEST_TYPE = 10 / 72
"""In inches."""


class Frame(NamedTuple):
    """One picture of a strip. A state that can be drawn neither way is written out."""

    caption: str
    state: State
    motion: KeyFrame | None = None
    before: State = None
    """The state from which to mark what has changed, in a portrait."""
    puzzle: Any = None
    look: Look | None = None
    """These two are for a frame that shows another level than the rest."""


class Strip:
    """Frames in rows. ``inches`` is the width and the height that they want."""

    def __init__(
        self,
        puzzle: Puzzle | None,
        look: Look | None,
        frames: Sequence[Frame],
        most_across: int | None = None,
        widest: float = 14,
    ) -> None:
        self._puzzle: Any = puzzle
        if look is None and (portrait := portrait_of(puzzle, [frame.state for frame in frames])):
            self._puzzle, look = portrait, portrait.look
        frames = [_with_caption(puzzle, frame) for frame in frames]
        self._look, self._frames = look, frames
        self._texts = [] if look else [_text_of(puzzle, frame.state) for frame in frames]
        lines = max((text.count("\n") + 1 for text in self._texts), default=0)
        sizes = [Lattice(frame.look or look).size for frame in frames] if look else []
        rows, cols = np.max(sizes, axis=0) if sizes else (max(2, 0.55 * lines + 0.4), 5)
        self._shape = rows, cols
        self._unit = unit = max(rows, cols) / 5
        self._has_border = look is None or (look.lattice == "square" and Lattice(look).has_grid)
        gap = (0.7 if self._has_border else 1.4) * unit
        self._heading = unit * (0.3 + 0.5 * max(1 + f.caption.count("\n") for f in frames))
        self._step = step = np.array([cols + gap, rows + self._heading + 0.4 * unit])
        most_across = most_across or max(2, round(sqrt(2 * len(frames) * step[1] / step[0])))
        self._down = ceil(len(frames) / most_across)
        self._across = ceil(len(frames) / self._down)
        self._scale = min(
            (2.2 + 0.05 * max(rows, cols)) / max(step[0], step[1] / 1.2),
            widest / self._across / step[0],
        )

    @property
    def inches(self) -> Array:
        return np.asarray(self._scale * self._step * (self._across, self._down))

    def fill(self, room: tuple[float, float]) -> None:
        """Arrange the frames anew, to be as large as they can within a width and a height."""
        self._across = columns_to_fill(room, self._step.tolist(), len(self._frames))
        self._down = ceil(len(self._frames) / self._across)
        self._scale = min(np.divide(room, self._step * (self._across, self._down)))

    def alone_in(self, fig: Fig | None, legend: Legend) -> Fig:
        """Draw the strip in a user's figure, or in one of the size that it wants."""
        if fig is not None:
            self.fill(room_in(fig))
        fig = figure_to_fill(fig, max(self.inches[0], 5), self.inches[1] + 1.2)
        self.draw(fig.add_subplot(), legend)
        return fig

    def draw(self, ax: Axes, legend: Legend) -> None:
        (rows, cols), unit = self._shape, self._unit
        for number, frame in enumerate(self._frames):
            x, y = self._step * divmod(number, self._across)[::-1]
            if self._look is None:
                _write_state(ax, (x + 2, y + (rows - 1) / 2), self._texts[number])
                height, width = rows, cols
            else:
                puzzle = frame.puzzle or self._puzzle
                look = look_in(puzzle, frame.look or self._look, [frame.state])
                height, width = Lattice(look).size
                x += (cols - width) / 2
                view = BoardView(ax, look, legend, (x, y))
                view.cell_points = 80 * self._scale
                _draw_frame(view, puzzle, frame)
            if self._has_border:
                border: Style = {"fill": False, "ec": FAINT, "lw": 0.6, "zorder": 3}
                ax.add_artist(Rectangle((x - 0.5, y - 0.5), width, height, **border))
            at = x + (width - 1) / 2, y - 0.5 - 0.15 * unit
            letters = max(1, *map(len, frame.caption.split("\n")))
            size = min(
                0.42 * unit,
                1.55 * self._step[0] / letters,
                _LARGEST_TYPE * type_scale() / self._scale,
            )
            cell_text(
                ax, at, frame.caption, size, text_color(), 5, fit=inf, va="bottom", gid="time"
            )
        right, bottom = self._step * (self._across - 1, self._down - 1) + (cols, rows)
        margin = 0.5 - 0.2 * unit
        ax.set(xlim=(margin - 1, right - margin), ylim=(bottom - margin, -0.5 - self._heading))
        ax.set(aspect="equal")
        ax.set_axis_off()


def _with_caption(puzzle: Puzzle | None, frame: Frame) -> Frame:
    """Add to a frame's heading whatever its state holds besides the pieces."""
    if text := caption_of(puzzle, frame.state):
        return frame._replace(caption=f"{frame.caption}\n{short_label(text, 28)}")
    return frame


def _text_of(puzzle: Puzzle | None, state: State) -> str:
    text = state_label(puzzle, state)
    if "\n" in text:
        return text
    return textwrap.fill(state_in_words(puzzle, state), _LETTERS, max_lines=3, placeholder="…")


def _write_state(ax: Axes, at: Point, text: str) -> None:
    rows = text.split("\n")
    is_picture = len(rows) > 1 and len(set(map(len, rows))) == 1
    height = 0.42 * min(1, _LETTERS / max(map(len, rows), default=1) if text.strip() else 1)
    font = font_family(is_fixed=is_picture)
    cell_text(ax, at, text, height, text_color(), fit=inf, va="center", family=font)


def _draw_frame(view: BoardView, puzzle: Puzzle | None, frame: Frame) -> None:
    view.tiles()
    view.goals(view.look.goals)
    view.pieces(frame.motion.pieces if frame.motion else pieces_of(puzzle, frame.state))
    if frame.motion:
        _draw_motion(view, frame.motion)
    elif frame.before is not None:
        before = set(pieces_of(puzzle, frame.before))
        mark_changes(view, [p for p in pieces_of(puzzle, frame.state) if p not in before])


def mark_changes(view: BoardView, pieces: list[Piece]) -> None:
    """Outline the cells of these pieces."""
    if not pieces:
        return
    cells = (piece._replace(shape="cell") for piece in pieces)
    outlines = [np.add(shape_of(piece).outline, view.at(piece.cell)) for piece in cells]
    style: Style = {
        "fc": "none",
        "ec": text_color(),
        "lw": float(np.clip(view.cell_points / 11, 0.8, 2)),
    }
    view.ax.add_collection(PolyCollection(outlines, zorder=6, gid="changed", **style), False)
    view.legend.patch("changed by the move", **style)


def _draw_motion(view: BoardView, frame: KeyFrame) -> None:
    width = float(np.clip(view.cell_points / 9, 1.3, 2.6))
    if len(set(frame.walk)) > 1:
        walk = np.array([view.at(cell) for cell in frame.walk])
        view.ax.plot(*walk.T, color=INK, lw=width / 2, ls=(0, (1, 1.5)), zorder=5.6, gid="walk")
        view.legend.mark("the player's way", color=FAINT, lw=1.2, ls=(0, (1, 1.5)))
    for hops in frame.ways:
        points = np.vstack([_curve_of(view, hop) for hop in hops])
        # The arrow begins clear of the piece's label.
        first = np.flatnonzero(np.linalg.norm(points - points[0], axis=1) > 0.25)
        if not len(first):
            continue
        way = points[first[0]] - points[0]
        points = np.vstack([points[0] + 0.25 * way / np.linalg.norm(way), points[first[0] :]])
        shaft: Style = {"color": ROUTE, "lw": width, "zorder": 6.1, "path_effects": halo(width)}
        view.ax.plot(*points.T, gid="moved", **shaft)
        head: Style = {"color": ROUTE, "ec": "white", "lw": 0.5, "zorder": 6.2}
        arrowheads(view.ax, points[-2:-1], points[-1:], 4 * width, 1, **head)
        view.legend.mark("what moves next", color=ROUTE, lw=2, marker=">", ms=5)
    if frame.pressed:
        ring: Style = {"marker": "o", "ls": "none", "mfc": "none", "mec": ROUTE, "mew": 2}
        spots = np.array(list(map(view.at, frame.pressed)))
        view.ax.plot(*spots.T, ms=0.6 * view.cell_points, zorder=6.3, gid="pressed", **ring)
        view.legend.mark("where the next move is made", ms=11, **ring)
    if frame.changed:
        cross: Style = {"marker": "X", "ls": "none", "mfc": ROUTE, "mec": "white", "mew": 0.6}
        spots = np.array(list(map(view.at, frame.changed)))
        view.ax.plot(*spots.T, ms=4 * width, zorder=6.05, gid="changed", **cross)
        view.legend.mark("what vanishes or changes next", **cross)


def _curve_of(view: BoardView, hop: Hop) -> Array:
    points = np.array(list(map(view.at, hop.points)))
    return np.vstack([arc_between(*ends) for ends in pairwise(points)]) if hop.is_jump else points


def frames_of_moves(
    puzzle: Puzzle | None,
    look: Look | None,
    play: Solution,
    captions: Mapping[int, str],
    ending: str,
) -> list[Frame]:
    """Make a frame for some moves, given by the times at which they begin, and one for the end."""
    motions: Sequence[KeyFrame | None] = [None] * (len(captions) + 1)
    if look is not None:
        stretches = [(time, time + 1) for time in captions]
        motions = key_frames(puzzle, look, play.states, play.moves, stretches)
    return [
        Frame(caption, play.states[time], motion)
        for (time, caption), motion in zip([*captions.items(), (play.length, ending)], motions)
    ]


def moves_in_words(begin: int, end: int) -> str:
    return f"move {end}" if end == begin + 1 else f"moves {begin + 1} to {end}"


def spaced_out(items: Sequence[int], most: int) -> list[int]:
    """Pick at most so many items, evenly, with the first and the last."""
    places = np.linspace(0, len(items) - 1, min(most, len(items))).round().astype(int)
    return [items[place] for place in places]


def figure_with_strip(
    fig: Fig | None, height: float, strip: Strip | None, legend: Legend
) -> tuple[Fig, Axes]:
    """Make an Axes of some inches in height, with a strip drawn under it."""
    heights = [height, strip.inches[1]] if strip else [height]
    if fig is not None and strip:
        across, down = room_in(fig)
        strip.fill((across, down * min(0.6, heights[1] / sum(heights) * 1.3)))
        heights = [down - strip.inches[1], strip.inches[1]]
    fig = figure_to_fill(fig, FIGURE_WIDTH, sum(heights) + 1.4)
    ax, *below = fig.subplots(len(heights), squeeze=False, height_ratios=heights).flat
    if strip:
        strip.draw(below[0], legend)
    return fig, ax
