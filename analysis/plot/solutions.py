"""A solution as a timed route on the board, as key frames, or as a strip of its states."""

import textwrap
from itertools import groupby, pairwise
from math import ceil, sqrt
from typing import NamedTuple, TypeAlias

import networkx as nx
import numpy as np
from matplotlib.collections import EllipseCollection
from matplotlib.patches import Rectangle
from matplotlib.patheffects import withStroke

from analysis.plot.boards import BoardView
from analysis.plot.canvas import (
    AnyFigure,
    Legend,
    add_title,
    board_panels,
    figure_to_fill,
    text_color,
)
from analysis.plot.marks import Callouts, arrowheads, cell_text, lines
from analysis.questions.phrases import ONE_FOR_EACH_KEY, caveats, outcome
from analysis.questions.survey import Survey, board_of, require_board
from graphs.display.segments import KeyFrame, is_jump, key_frames, legs_by, telling_field
from graphs.display.shapes import lanes
from graphs.display.theme import FAINT, INK, ROUTE, ink_on
from graphs.model.aliases import State
from graphs.model.errors import advising_only
from graphs.model.graph import Array, Graph
from graphs.model.look import FLOOR, Look, each_tile
from graphs.model.places import (
    cell_of,
    first_piece,
    is_located,
    is_one_piece,
    look_in,
    look_of,
    pieces_of,
    require_look,
)
from graphs.model.protocols import name_of
from graphs.model.puzzle import Puzzle
from graphs.model.states import label, short_label
from graphs.model.wording import counted
from graphs.search.solution import Solution, size_in_words
from graphs.search.solving import solve

_SMALLEST_BADGE = 13
"""In points: a smaller one cannot hold its time and letter."""

_MAX_FRAMES = 120
_MAX_TEXTS = 32
_TEXT_SHAPE = (2, 5)


class SolutionView(NamedTuple):
    """What a picture of a solution shows, whether it comes from a graph, a puzzle or a play."""

    puzzle: Puzzle | None
    look: Look | None
    play: Solution
    is_won: bool
    outcome: str

    @classmethod
    def of(cls, subject: "Subject", *, needs_board: bool = False) -> "SolutionView":
        if isinstance(subject, SolutionView):
            return subject._replace(look=require_look(subject.puzzle)) if needs_board else subject
        if subject is None:
            raise TypeError("there is no solution to draw: pass the state graph, to see the board")
        if isinstance(subject, Solution):
            puzzle = subject.puzzle
            is_won = puzzle is None or bool(puzzle.is_goal(subject.states[-1]))
            moves = size_in_words(subject)
            result = f"solved in {moves}" if is_won else f"{moves}, not ending in a goal"
            look = require_look(puzzle) if needs_board else look_of(puzzle)
            return cls(puzzle, look, subject, is_won, result)
        if not isinstance(subject, nx.Graph):
            with advising_only():
                return cls.of(cls.of_search(subject, solve(subject)), needs_board=needs_board)
        survey = Survey(subject)
        look = require_board(survey) if needs_board else board_of(survey)
        play = survey.solution or Solution([], [survey.start])
        notes = [note for note in caveats(survey) if note != ONE_FOR_EACH_KEY]  # the play is real
        result = outcome(survey) + (f" ({'; '.join(notes)})" if notes else "")
        return cls(survey.puzzle, look, play, survey.solution is not None, result)

    @classmethod
    def of_search(cls, puzzle: Puzzle, found: Solution | None) -> "SolutionView":
        """Show what ``solve`` has returned for a puzzle."""
        if found is None:
            return cls(puzzle, look_of(puzzle), Solution([], [puzzle.start]), False, "no solution")
        return cls.of(found)


Subject: TypeAlias = Graph | Puzzle | Solution | SolutionView


def solution(G: Subject, by: str | int | None = None, *, fig: AnyFigure | None = None) -> AnyFigure:
    """Draw a solution.

    For one piece on a board it is a route, with the time at each stop and a lane for each pass.
    For several, it is a key frame for each piece that is moved. With no board, it is a strip of
    the states passed.

    Parameters
    ----------
    G
        A state graph or a puzzle, for a shortest solution; or a ``Solution``, such as a student's.
    by
        A field of the states, to split a route into one panel per value. By default a tangled
        route is split if a field suits, and ``False`` prevents that.
    fig
        A Figure or SubFigure to fill. By default, a new one.

    Returns
    -------
    matplotlib.figure.Figure
        The figure drawn on.
    """
    subject, legend = SolutionView.of(G), Legend()
    puzzle, look, states = subject.puzzle, subject.look, subject.play.states
    is_split = by is not None and by is not False
    has_route = look is not None and is_located(puzzle, states[0])
    if look and has_route and (is_split or is_one_piece(puzzle, states[0])):
        if not is_split:
            by = telling_field(puzzle, states) if by is None else None
        legs = legs_by(states, by)
        fig, axes = board_panels(fig, look.shape, len(legs))
        for ax, (name, times) in zip(axes, legs.items()):
            view = BoardView(ax, look_in(puzzle, look, [states[t] for t in times or [0]]), legend)
            _route(view, puzzle, states, times, subject.is_won)
            if by is not None:
                title = f"{by} = {name:.24}: {counted(len(times), 'move')}"
                ax.set_title(title, fontsize=9.5, parse_math=False)
    elif is_split:
        raise ValueError("`by` splits a route, which needs a board and states with row and col")
    else:
        fig = _strip(fig, subject, legend)
    add_title(fig, f"{name_of(puzzle)}: {subject.outcome}")
    legend.draw(fig)
    return fig


def _route(
    view: BoardView, puzzle: Puzzle | None, states: list[State], times: list[int], won: bool
) -> None:
    cells = [cell_of(puzzle, state) for state in states]
    view.start(cells[times[0] if times else 0])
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
    width = float(np.clip(view.cell_points * lane_width / 5, 0.9, 2))
    jumps = [hop for hop in hops if is_jump(view.look, *(cells[stops[end]] for end in hop))]
    _arcs(view, points[np.array(jumps, dtype=np.intp).reshape(-1, 2)], width)
    steps = sorted(set(hops) - set(jumps))
    tails, heads = points[np.array(steps, dtype=np.intp).reshape(-1, 2).T]
    lines(view.ax, tails, heads, color=ROUTE, lw=width, zorder=5.6, gid="route")
    view.legend.mark("route; numbers are moves made", color=ROUTE, lw=2)
    has_badges = view.cell_points * badge >= _SMALLEST_BADGE
    view.move_letters_from(tails, heads, badge / 2 if has_badges else 0)
    if has_badges:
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
    view: BoardView, puzzle: Puzzle | None, stops: dict[int, State], points: np.ndarray, size: float
) -> None:
    """Draw the time at each stop, in the piece's color and with its letter."""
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


def _arcs(view: BoardView, ends: Array, width: float) -> None:
    along = np.linspace(0, 1, 25)[:, None]
    for tail, head in ends:
        bulge = (head - tail)[::-1] * (1, -1)
        bulge *= min(0.15, 0.45 / np.hypot(*bulge))
        arc = tail + along * (head - tail) + 4 * along * (1 - along) * bulge
        view.ax.plot(*arc.T, color=ROUTE, lw=width, ls=(0, (2, 2)), zorder=5.6, gid="jump")
        arrowheads(view.ax, arc[11:12], arc[13:14], 3 + 2 * width, 0.5, color=ROUTE, zorder=5.6)
        view.legend.mark("jump", color=ROUTE, lw=1.5, ls=(0, (2, 2)))


def _strip(fig: AnyFigure | None, subject: SolutionView, legend: Legend) -> AnyFigure:
    play, look = subject.play, subject.look
    if look is None:
        times = np.unique(np.linspace(0, play.length, _MAX_TEXTS).round().astype(int)).tolist()
        frames = [KeyFrame(time, time, [], []) for time in times]
    else:
        frames = _at_most(key_frames(subject.puzzle, play.states), _MAX_FRAMES)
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
            view = BoardView(ax, look_in(subject.puzzle, look, [state]), legend, (x, y))
            view.cell_points = 80 * inches / step[0]
            _key_frame(view, subject.puzzle, state, frame)
        at, caption = (x + (cols - 1) / 2, y - 0.5 - 0.4 * unit), _caption(subject, frame)
        cell_text(ax, at, caption, 0.42 * unit, text_color(), 5, fit=24, gid="time")
    if look is None and len(frames) <= play.length:
        ax.set_title(f"{len(frames)} of the {play.length + 1:,} states", fontsize=9)
    right, bottom = step * (across, down) - 0.8 * unit
    ax.set(xlim=(-0.6, right - 0.4), ylim=(bottom - 0.8 * unit, -0.5 - unit), aspect="equal")
    ax.set_axis_off()
    return fig


def _at_most(frames: list[KeyFrame], most: int) -> list[KeyFrame]:
    """Merge the frames of a very long solution, so that each shows several pieces' moves."""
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


def _caption(subject: SolutionView, frame: KeyFrame) -> str:
    moves = subject.play.moves
    if subject.look is None:
        return (
            f"{frame.begin}: {short_label(moves[frame.begin - 1], 18)}" if frame.begin else "start"
        )
    if frame.begin == frame.end:
        if subject.is_won:
            return "solved"
        return "end" if moves else "start"
    if frame.end == frame.begin + 1:
        return f"move {frame.end}"
    return f"moves {frame.begin + 1} to {frame.end}"


def _key_frame(view: BoardView, puzzle: Puzzle | None, state: State, frame: KeyFrame) -> None:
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
