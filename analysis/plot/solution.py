"""A solution as a timed route on the board, as key frames, or as a strip of its states."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import groupby, pairwise
from math import ceil
from typing import NamedTuple, TypeAlias, cast

import networkx as nx
import numpy as np
from matplotlib.collections import EllipseCollection

from analysis.plot.common.figures import Fig, board_panels, paint
from analysis.plot.common.finishing import finish
from analysis.plot.common.legend import Legend
from analysis.plot.common.marks import Callouts, arc_between, arrowheads, cell_text, lines
from analysis.plot.common.typography import literal, type_scale
from analysis.plot.on_board.frames import Frame, Strip, frames_of_moves, moves_in_words, spaced_out
from analysis.plot.on_board.reasons import mark_stop, reason_of, shade_reached
from analysis.plot.on_board.rows import draw_rows
from analysis.plot.on_board.view import BoardView
from analysis.survey.aspects import Aspect, By, aspect_named, steadiest_aspect
from analysis.survey.phrases import NO_GOAL, ONE_FOR_EACH_KEY, caveats, outcome
from analysis.survey.survey import (
    Survey,
    board_of,
    real_survey,
    survey_of,
    survey_of_new,
    way_to,
)
from graphs.common.aliases import State
from graphs.common.containers import Array, Graph
from graphs.common.errors import TooManyStates, advising_only
from graphs.common.wording import brief, counted
from graphs.compile.state_graph import state_graph
from graphs.digraph.attributes import goals_of, read_node, weight_of
from graphs.digraph.numbered import NumberedGraph
from graphs.display.motion import way_of
from graphs.display.naming import name_of_move, titled
from graphs.display.portraits import portrait_of
from graphs.display.segments import key_frames, legs_by, telling_field
from graphs.display.shapes import Point, lanes
from graphs.display.theme import INK, ROUTE, ink_on
from graphs.model.edge_costs import EdgeCosts
from graphs.model.look import FLOOR, Look, each_tile
from graphs.model.moves import moves_of, same_cost
from graphs.model.places import (
    cell_of,
    first_piece,
    is_one_piece,
    look_in,
    look_of,
    pieces_of,
)
from graphs.model.protocols import is_hopeless
from graphs.model.puzzle import Puzzle
from graphs.model.states import label, short_label
from graphs.rules.given import read_state
from graphs.rules.record import has_no_goal, rerouted
from graphs.search.on_graphs import solution_along
from graphs.search.solve import solve
from graphs.solution import Solution, play_along, size_in_words

_SMALLEST_BADGE = 13
"""In points: a smaller one cannot hold its time and letter."""

_SMALLEST_CELL, _SMALLEST_BOARD = 6, 100
"""In points: with less, a route needs pale walls, and has no room for its times."""

_MAX_FRAMES = 120
_MOST_EXPLAINED = 200_000
_MAX_TEXTS = 32
_FEW_FRAMES = 40
"""A solution with more is told in chapters, if it has enough of them."""
_FEWEST_CHAPTERS = 5


class SolutionView(NamedTuple):
    """What a picture of a solution shows, whether it comes from a graph, a puzzle or a play."""

    puzzle: Puzzle | None
    look: Look | None
    play: Solution
    is_won: bool
    outcome: str
    is_furthest: bool = False
    """Whether there is no solution, and the play is the one that gets furthest."""

    @classmethod
    def of(cls, subject: "Play") -> "SolutionView":
        if isinstance(subject, SolutionView):
            return subject
        if subject is None:
            raise TypeError("there is no solution to draw: pass the state graph, to see the board")
        if isinstance(subject, Solution):
            puzzle = subject.puzzle
            is_won = puzzle is None or bool(puzzle.is_goal(subject.states[-1]))
            moves = size_in_words(subject)
            result = f"solved in {moves}" if is_won else f"{moves}, not ending in a goal"
            return cls(puzzle, look_of(puzzle), subject, is_won, result)
        if not isinstance(subject, nx.Graph | Survey):
            with advising_only():
                return cls.of_search(subject, solve(subject))
        return cls.of_survey(survey_of(subject))

    @classmethod
    def of_survey(cls, survey: Survey) -> "SolutionView":
        """Show a shortest solution in a graph."""
        look = board_of(survey)
        play = survey.solution or Solution([], [survey.start])
        notes = [note for note in caveats(survey) if note != ONE_FOR_EACH_KEY]  # the play is real
        result = outcome(survey) + (f" ({'; '.join(notes)})" if notes else "")
        return cls(survey.puzzle, look, play, survey.solution is not None, result)

    @classmethod
    def of_path(cls, subject: "Play", path: Sequence[State] | Solution) -> "SolutionView":
        """Show a user's own way through a graph or a puzzle, and say if there is a better one."""
        problem = subject.graph if isinstance(subject, Survey) else subject
        if isinstance(problem, Solution | SolutionView):
            problem = cast(Puzzle, problem.puzzle)
        elif isinstance(problem, nx.Graph) and "key" in problem.graph:  # the path has real states
            problem = problem.graph["puzzle"]
        play = _played(problem, path)
        first, last = play.states[0], play.states[-1]
        if isinstance(problem, nx.Graph):
            is_won, look = last in goals_of(problem), board_of(survey_of(problem))
        else:
            is_won, look = bool(problem.is_goal(last)), look_of(problem)
        moves = size_in_words(replace(play, is_shortest=True))
        result = f"solved in {moves}" if is_won else f"{moves}, not ending in a goal"
        try:
            best = solve(problem, start=first, goal=None if is_won else [last])
        except TooManyStates:
            return cls(play.puzzle, look, play, is_won, f"{result}, perhaps not the best way")
        if best and best.cost < play.cost and not same_cost(best.cost, play.cost):
            way = "shortest" if best.cost == best.length else "cheapest"
            result += f", and not a {way} way, which takes {size_in_words(best)}"
        return cls(play.puzzle, look, play, is_won, result)

    @classmethod
    def of_search(cls, puzzle: Puzzle, found: Solution | None) -> "SolutionView":
        """Show what ``solve`` has returned for a puzzle."""
        if found is None:
            result = NO_GOAL if has_no_goal(puzzle) else "no solution"
            return cls(puzzle, look_of(puzzle), Solution([], [puzzle.start]), False, result)
        return cls.of(found)


Play: TypeAlias = Graph | Puzzle | Survey | Solution | SolutionView


def solution(
    G: Play,
    by: By | None = None,
    *,
    path: Sequence[State] | Solution | None = None,
    title: str | None = None,
    legend: bool = True,
    fig: Fig | None = None,
) -> Fig:
    """Draw a solution.

    For one piece on a board it is a route, with the time at each stop and a lane for each pass.
    For several, it is a key frame for each piece that is moved. With no board, the states are drawn
    from their shape, with what each move changes marked: a row for each move, if they are strips.

    With no solution, it shows what is reached, the route that gets furthest, and where and why
    progress stops.

    Parameters
    ----------
    G
        A state graph, a puzzle or a ``Survey``, for a shortest solution; or a ``Solution``, such
        as a student's.
    by
        A field of the states, the name of a piece, or a function of a state. A route gets a panel
        for each of its values. Any other solution is told in chapters, with a frame for each move
        that changes it. By default, a tangled route is split by a field that suits it, and a long
        solution is told by what changes least. ``False`` prevents both.
    path
        A list of states to draw in place of a shortest solution, such as networkx's own path or
        what ``graphs.replay`` returns. The title says if it is not a shortest one.
    title, legend
        Your own title, or ``""`` for none; and False for no legend.
    fig
        A Figure or SubFigure to fill. By default, a new one.

    Returns
    -------
    matplotlib.figure.Figure
        The figure drawn on.

    Examples
    --------
    >>> ride = graphs.Monocycle.examples()[1]
    >>> fig = plot.solution(ride)
    """
    subject = SolutionView.of(G) if path is None else SolutionView.of_path(G, path)
    key, note = Legend(legend), ""
    survey = None if subject.is_won or path is not None else _survey_of_failure(G)
    reason = reason_of(survey) if survey else {}
    if survey and "furthest" in reason:
        starred = replace(cast(Look, subject.look), goals=reason["targets"])
        subject = subject._replace(
            look=starred, play=way_to(survey, reason["furthest"]), is_furthest=True
        )
    puzzle, look, states = subject.puzzle, subject.look, subject.play.states
    has_route = look is not None and is_one_piece(puzzle, states[0])
    if by is None and has_route:
        by = telling_field(puzzle, states)
    graph = G.graph if isinstance(G, Survey) else G if isinstance(G, nx.Graph) else None
    aspect = None if by is None or by is False else aspect_named(puzzle, states, by, graph)
    portrait = None if look else portrait_of(puzzle, states)
    if look and has_route:
        legs = legs_by(states, aspect.of if aspect else None)
        fig, axes = board_panels(fig, look.shape, len(legs))
        for ax, (name, times) in zip(axes, legs.items()):
            view = BoardView(ax, look_in(puzzle, look, [states[t] for t in times or [0]]), key)
            _route(view, subject, times)
            if survey and "furthest" in reason:
                is_last = not times or times[-1] == subject.play.length - 1
                ours = (s for s in survey.reached if not aspect or label(aspect.of(s)) == name)
                shade_reached(view, survey, ours)
                if is_last:
                    mark_stop(view, puzzle, reason)
            if aspect:
                heading = f"{aspect.name} = {name:.24}: {counted(len(times), 'move')}"
                ax.set_title(heading, **literal("panel"))
    elif portrait and portrait.is_strip and not aspect:
        fig, note = draw_rows(fig, portrait, subject.play, key)
    else:
        frames, note = _chapters(subject, aspect) if aspect else _every_step(subject)
        if by is None and (note or len(frames) > _FEW_FRAMES):
            chapters, heading = _chapters(subject, _steadiest(G, subject))
            if _FEWEST_CHAPTERS <= len(chapters) < len(frames):
                frames, note = chapters, heading
        fig = Strip(puzzle, look, frames).alone_in(fig, key)
    finish(fig, key, title, titled(puzzle, subject.outcome), reason.get("reason", note))
    return fig


def _played(problem: Graph | Puzzle, path: Sequence[State] | Solution) -> Solution:
    """Find the moves along a path, or name its first step that is none."""
    given = list(path.states if isinstance(path, Solution) else path)
    if not given:
        raise ValueError("a path holds at least one state")
    states: list[State] = []
    for number, typed in enumerate(given):
        role = f"state {number} of the path"
        if isinstance(problem, nx.Graph):
            state = read_node(problem, typed, role)
            is_move = not states or problem.has_edge(states[-1], state)
        else:
            state = read_state(problem, typed, role)
            is_move = not states or state in {after for _, after in moves_of(problem)(states[-1])}
        if not is_move:
            raise ValueError(
                f"step {number} of the path is no move: none leads from {brief(states[-1])} to "
                f"{brief(state)}"
            )
        states.append(state)
    if isinstance(problem, nx.Graph):
        return solution_along(problem, states, EdgeCosts(problem, weight_of(problem)))
    return play_along(rerouted(problem, states[0]), states)


def _survey_of_failure(G: Play) -> Survey | None:
    """Survey what has no solution, unless it is a puzzle too large to explain in passing."""
    if isinstance(G, nx.Graph | Survey):
        return real_survey(G)
    puzzle = G.puzzle if isinstance(G, SolutionView) else G
    if (
        isinstance(puzzle, Solution)
        or puzzle is None
        or (isinstance(G, SolutionView) and G.play.moves)
    ):
        return None
    with suppress(TooManyStates):
        depth = 0 if is_hopeless(puzzle, puzzle.start) else None
        return survey_of_new(state_graph(puzzle, depth=depth, max_states=_MOST_EXPLAINED))
    return None


def _route(view: BoardView, subject: SolutionView, times: list[int]) -> None:
    puzzle, states, won = subject.puzzle, subject.play.states, subject.is_won
    cells = [cell_of(puzzle, state) for state in states]
    view.start(cells[times[0] if times else 0])
    view.goals(view.look.goals or (cells[-1:] if won else []))
    view.tiles(covered=bool(times), pale=bool(times) and view.cell_points < _SMALLEST_CELL)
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
    jumps = []
    segments: list[tuple[Point, Point]] = []
    for first, second in hops:
        time = next(t for t in range(stops[first], len(states)) if cells[t + 1] != cells[t])
        way = way_of(puzzle, view.look, states[time], subject.play.moves[time], states[time + 1])
        if way is None:
            jumps.append((points[first], points[second]))
            continue
        lane = points[first] - view.at(way[0])
        segments += pairwise(
            [points[first], *(lane + view.at(c) for c in way[1:-1]), points[second]]
        )
    _arcs(view, np.reshape(jumps, (-1, 2, 2)), width)
    tails, heads = np.reshape(segments, (-1, 2, 2)).transpose(1, 0, 2)
    lines(view.ax, tails, heads, color=ROUTE, lw=width, zorder=5.6, gid="route")
    name = "furthest route" if subject.is_furthest else "route"
    has_badges = view.cell_points * badge >= _SMALLEST_BADGE
    has_times = has_badges or view.cell_points * max(view.look.shape) >= _SMALLEST_BOARD
    view.legend.mark(f"{name}; numbers are moves made" if has_times else name, color=ROUTE, lw=2)
    view.move_letters_from(tails, heads, badge / 2 if has_badges else 0)
    if has_badges:
        arrowheads(view.ax, tails, heads, 3 + 2 * width, 0.5, color=ROUTE, zorder=5.6)
        _badges(view, puzzle, {time: states[time] for time in stops}, points, badge)
        return
    stride = ceil(22 / view.cell_points)
    arrowheads(view.ax, tails[::stride], heads[::stride], 4 + width, 0.5, color=ROUTE, zorder=5.6)
    if not has_times:
        return
    marks = [
        view.at(cell)
        for cell, tile in each_tile(view.look)
        if tile.label and tile.color != FLOOR.color
    ]
    callouts = Callouts(view.ax, [*marks, points[0], points[-1]][-60:], radius=4)
    most = int(np.clip(view.cell_points * max(view.look.shape) / 18, 2, 12))
    for stop in dict.fromkeys([len(stops) - 1, *range(0, len(stops), max(2, len(stops) // most))]):
        view.ax.plot(*points[stop], "o", color=INK, ms=2.5, zorder=5.7)
        callouts.add(points[stop], str(stops[stop]), gap=4, fontsize=7 * type_scale())


def _badges(
    view: BoardView, puzzle: Puzzle | None, stops: dict[int, State], points: np.ndarray, size: float
) -> None:
    """Draw the time at each stop, in the piece's color and with its letter."""
    pieces = [first_piece(puzzle, state) for state in stops.values()]
    colors = [paint(piece.color) for piece in pieces]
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
    for tail, head in ends:
        arc = arc_between(tail, head)
        view.ax.plot(*arc.T, color=ROUTE, lw=width, ls=(0, (2, 2)), zorder=5.6, gid="jump")
        arrowheads(view.ax, arc[11:12], arc[13:14], 3 + 2 * width, 0.5, color=ROUTE, zorder=5.6)
        view.legend.mark("jump", color=ROUTE, lw=1.5, ls=(0, (2, 2)))


def _every_step(subject: SolutionView) -> tuple[list[Frame], str]:
    """Make a frame for each piece that is moved, or for each state, and a note on any left out."""
    play = subject.play
    if subject.look is None:
        times = spaced_out(range(play.length + 1), _MAX_TEXTS)
        frames = [
            Frame(_move_in_words(play, time), play.states[time], before=play.states[before])
            for before, time in pairwise([0, *times])
        ]
        is_whole = len(times) > play.length
        return frames, "" if is_whole else f"{len(times)} of the {play.length + 1:,} states"
    cut = partial(key_frames, subject.puzzle, subject.look, play.states, play.moves)
    *motions, last = cut()
    if len(motions) > _MAX_FRAMES:
        begins = [motion.begin for motion in motions[:: ceil(len(motions) / _MAX_FRAMES)]]
        *motions, last = cut(pairwise([*begins, play.length]))
    frames = [Frame(moves_in_words(m.begin, m.end), play.states[m.begin], m) for m in motions]
    return [*frames, Frame(_ending(subject), play.states[-1], last)], ""


def _move_in_words(play: Solution, time: int) -> str:
    if not time:
        return "start"
    name = name_of_move(play.moves[time - 1], play.states[time])
    return f"{time}: {name}" if name else str(time)


def _chapters(subject: SolutionView, aspect: Aspect) -> tuple[list[Frame], str]:
    """Make a frame for each move that changes an aspect, and a note that says so."""
    play, values = subject.play, list(map(aspect.of, subject.play.states))
    changes = [time for time in range(play.length) if values[time] != values[time + 1]]
    times = spaced_out(changes, _MAX_FRAMES)
    captions = [f"move {time + 1}: {short_label(play.moves[time], 14)}" for time in times]
    frames = frames_of_moves(
        subject.puzzle, subject.look, play, dict(zip(times, captions)), _ending(subject)
    )
    start = [] if times[:1] == [0] or not play.length else [Frame("start", play.states[0])]
    note = f"The board before each move that {aspect.verb} {aspect.name}"
    if len(times) < len(changes):
        note += f": {len(times)} of the {len(changes):,}"
    note = note if subject.look else note.replace("board", "state", 1)
    return start + frames, note


def _steadiest(G: Play, subject: SolutionView) -> Aspect:
    """Find what changes least in the graph, as the outline does, or else along the solution."""
    states = subject.play.states
    G = G.graph if isinstance(G, Survey) else G
    if isinstance(G, nx.Graph) and "key" not in G.graph:
        diagram = NumberedGraph.of(G)
        return steadiest_aspect(subject.puzzle, diagram.states, diagram.edges)
    return steadiest_aspect(subject.puzzle, states, np.array(list(pairwise(range(len(states))))))


def _ending(subject: SolutionView) -> str:
    if subject.is_won:
        return "solved"
    return "end" if subject.play.moves else "start"
