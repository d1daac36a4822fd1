"""Where the distinct solutions part, and where they meet again."""

from itertools import groupby, pairwise
from typing import NamedTuple

from matplotlib.axes import Axes

from analysis.plot.common.figures import GOAL, START, Fig, layered_axes
from analysis.plot.common.finishing import finish
from analysis.plot.common.legend import Legend
from analysis.plot.common.marks import Callouts
from analysis.plot.common.typography import type_scale
from analysis.plot.on_board.frames import (
    FIGURE_WIDTH,
    Frame,
    Strip,
    figure_with_strip,
    moves_in_words,
)
from analysis.plot.solution import SolutionView
from analysis.routes.distinct_solutions import MAX_SOLUTIONS, distinct_in
from analysis.survey.phrases import count_in_words
from analysis.survey.survey import Subject, Survey, board_of, survey_of
from graphs.common.wording import counted
from graphs.display.naming import titled
from graphs.display.segments import key_frames
from graphs.display.shapes import Point
from graphs.display.theme import FAINT, ROUTE
from graphs.model.places import is_one_piece
from graphs.model.states import short_label
from graphs.solution import Solution

_MOST_LANES = 12
_MOST_FRAMES = 8


class _Branch(NamedTuple):
    """A stretch of a solution, between two of its times, that is not in the one most like it.

    ``leaves`` and ``rejoins`` are that other's lane, if the two meet at that end.
    """

    begin: int
    end: int
    leaves: int | None
    rejoins: int | None


def distinct_solutions(
    G: Subject,
    *,
    max_solutions: int = MAX_SOLUTIONS,
    title: str | None = None,
    legend: bool = True,
    fig: Fig | None = None,
) -> Fig:
    """Draw where the shortest solutions that really differ part from each other.

    Each has a lane, which is bold where it goes another way than the earlier one most like it.
    Up to 12 are drawn, and the first eight with their boards.

    Parameters
    ----------
    G
        A state graph, a puzzle or a ``Survey``.
    max_solutions
        The limit of ``analysis.distinct_solutions``.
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
    >>> fig = plot.distinct_solutions(ride)
    """
    survey, key = survey_of(G), Legend(legend)
    found = distinct_in(survey, max_solutions)
    solutions = found[:_MOST_LANES]
    branches = [_branches_of(solution, solutions[:k]) for k, solution in enumerate(solutions)]
    strip = _partings(survey, solutions, branches)
    fig, ax = figure_with_strip(fig, 0.9 + 0.27 * len(solutions), strip, key)
    longest = max((solution.length for solution in solutions), default=1)
    callouts = Callouts(ax)
    for lane, (solution, own) in enumerate(zip(solutions, branches)):
        ax.plot([0, solution.length], [lane, lane], color=FAINT, lw=1, ls=":")
        for branch in own:
            _draw_branch(ax, lane, branch, min(0.5, longest / 60))
            if branch.leaves is not None:
                text = f"{branch.begin + 1}: {short_label(solution.moves[branch.begin], 16)}"
                middle = (branch.begin + branch.end) / 2, lane
                callouts.add(middle, text, 1.5, (0, -1), fontsize=7 * type_scale(), gid="parting")
        if not own or own[0].leaves is None:
            ax.plot(0, lane, ms=7, zorder=4, **START)
            key.mark("start", **START)
        if not own or (own[-1].rejoins is None and own[-1].end == solution.length):
            ax.plot(solution.length, lane, ms=13, zorder=4, gid="goal", **GOAL)
            key.mark("goal", **GOAL)
    if not solutions:
        key.mark("there is none to draw", ls="none")
    if len(solutions) > 1:
        key.mark("its own way, labeled with its first move", color=ROUTE, lw=2.5)
        key.mark("as an earlier one", color=FAINT, lw=1, ls=":")
    layered_axes(ax, "moves made")
    ax.set_yticks(range(len(solutions)), [f"solution {k + 1}" for k in range(len(solutions))])
    ax.set(ylim=(len(solutions) - 0.4, -0.8), xlim=(-0.02 * longest - 0.1, 1.02 * longest + 0.1))
    heading = titled(survey.puzzle, counted(len(found), "distinct solution"))
    if found:
        heading += f", of {count_in_words(survey.optimal_solutions, survey.is_count_exact)} optimal"
    if len(found) > len(solutions):
        heading += f"; the first {len(solutions)} are drawn"
    finish(fig, key, title, heading, SolutionView.of_survey(survey).outcome.capitalize())
    return fig


def _branches_of(solution: Solution, earlier: list[Solution]) -> list[_Branch]:
    if not earlier:
        return [_Branch(0, solution.length, None, None)]
    steps = list(pairwise(solution.states))
    shared = [set(pairwise(other.states)).intersection(steps) for other in earlier]
    lane = max(range(len(earlier)), key=lambda lane: len(shared[lane]))
    meetings, branches = dict.fromkeys(earlier[lane].states, lane), []
    for is_shared, run in groupby(range(len(steps)), lambda time: steps[time] in shared[lane]):
        times = list(run)
        if not is_shared:
            ends = steps[times[0]][0], steps[times[-1]][1]
            branches.append(_Branch(times[0], times[-1] + 1, *map(meetings.get, ends)))
    return branches


def _draw_branch(ax: Axes, lane: int, branch: _Branch, slant: float) -> None:
    corners: list[Point] = [(branch.begin, lane), (branch.end, lane)]
    if branch.leaves is not None:
        corners[:1] = [(branch.begin, branch.leaves), (branch.begin + slant, lane)]
    if branch.rejoins is not None:
        corners[-1:] = [(branch.end - slant, lane), (branch.end, branch.rejoins)]
    ax.plot(*zip(*corners), color=ROUTE, lw=0.7, zorder=2, gid="branch")
    level = [x for x, y in corners if y == lane]
    ax.plot([level[0], level[-1]], [lane, lane], color=ROUTE, lw=2.5, zorder=3)


def _partings(
    survey: Survey, solutions: list[Solution], branches: list[list[_Branch]]
) -> Strip | None:
    """Make a frame for where each solution parts, and one for its end if the ends differ."""
    look, puzzle = board_of(survey), survey.puzzle
    if look is None or len(solutions) < 2:
        return None
    is_route = is_one_piece(puzzle, survey.start)
    partings, ends = [], []
    for number, (solution, own) in enumerate(zip(solutions[:_MOST_FRAMES], branches), 1):
        # The first is shown where the second parts from it.
        telling = branches[1] if number == 1 else own
        begin, end = (telling[0].begin, telling[-1].end) if telling else (0, solution.length)
        end = min(end if is_route else begin + 1, solution.length)
        motion, last = key_frames(puzzle, look, solution.states, solution.moves, [(begin, end)])
        caption = f"solution {number}\n{moves_in_words(begin, end)}"
        partings.append(Frame(caption, solution.states[begin], motion))
        ends.append(Frame(f"solution {number}\nends", solution.states[-1], last))
    if is_route or len({frame.state for frame in ends}) == 1:
        ends = []
    across = len(partings) if len(partings + ends) > _MOST_FRAMES else _MOST_FRAMES
    return Strip(puzzle, look, partings + ends, 4 if is_route else across, FIGURE_WIDTH - 0.4)
