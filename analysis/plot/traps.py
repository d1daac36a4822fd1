"""A map of where the game is lost."""

from itertools import chain

import numpy as np
from matplotlib.axes import Axes

from analysis.plot.common.figures import Style, board_axes
from analysis.plot.common.finishing import finish
from analysis.plot.common.legend import Legend
from analysis.plot.common.marks import arrowheads, halo, lines
from analysis.plot.on_board.maps import dead_cells, hatch, wins_by_cell
from analysis.plot.on_board.view import BoardView
from analysis.survey.phrases import answer_in_words, scope_note
from analysis.survey.survey import Subject, Survey, real_survey, require_board
from graphs.common.aliases import Cell, State
from graphs.common.wording import counted
from graphs.display.theme import DEAD, INK
from graphs.model.places import (
    cell_of,
    cells_under,
    is_located,
    is_one_piece,
    look_in,
    pieces_of,
)


def traps(
    G: Subject, *, title: str | None = None, legend: bool = True, ax: Axes | None = None
) -> Axes:
    """Draw where the game is lost.

    For one piece, an arrow is a move that loses from some state. Where a player moves other
    things, a cell is shaded if moving one of those onto it loses.

    Parameters
    ----------
    G
        A state graph, a puzzle or a ``Survey``.
    title, legend
        Your own title, or ``""`` for none; and False for no legend.
    ax
        Where to draw. By default, a new figure.

    Returns
    -------
    matplotlib.axes.Axes
        The Axes drawn on.

    Examples
    --------
    >>> ax = plot.traps(graphs.Sokoban.examples()[0])
    """
    survey, key = real_survey(G), Legend(legend)
    look, puzzle = require_board(survey), survey.puzzle
    view = BoardView(board_axes(ax, look.shape), look_in(puzzle, look, [survey.start]), key)
    view.goals(list(look.goals) or wins_by_cell(survey, survey.reached))
    view.tiles(covered=True)
    if is_one_piece(puzzle, survey.start):
        view.start(cell_of(puzzle, survey.start))
        hatch(view, dead_cells(survey, survey.reached))
        _arrows(view, {(cell_of(puzzle, u), cell_of(puzzle, v)) for u, _, v in survey.fatal_moves})
    else:
        view.pieces(pieces_of(puzzle, survey.start))
        _shade(view, survey)
    view.frame()
    dead = counted(len(survey.dead_states), "dead state")
    note = f"{counted(len(survey.fatal_moves), 'fatal move')}, into {dead}{scope_note(survey)}"
    finish(
        view.ax,
        key,
        title,
        "Where the game is lost",
        answer_in_words(survey) if survey.length is None else note,
    )
    return view.ax


def _shade(view: BoardView, survey: Survey) -> None:
    skipped = 1 if is_located(survey.puzzle, survey.start) else 0  # the player

    def covered(state: State) -> set[Cell]:
        return {
            c for piece in pieces_of(survey.puzzle, state)[skipped:] for c in cells_under(piece)
        }

    entered = {cell for u, _, v in survey.fatal_moves for cell in covered(v) - covered(u)}
    hopeful = chain(survey.live_states, survey.unknown_states)
    safe = set[Cell]().union(*map(covered, hopeful)) if entered else set()
    things = {
        piece.name.split()[0]
        for piece in pieces_of(survey.puzzle, survey.start)[skipped:]
        if piece.name
    }
    thing = things.pop() if len(things) == 1 else "piece"
    always: Style = {"fc": "none", "ec": DEAD, "hatch": "xxx", "lw": 0}
    at_times: Style = {"fc": "none", "ec": DEAD, "hatch": "..", "lw": 0}
    verdict = "loses" if survey.horizon is None else "loses, in this part"
    hatch(view, sorted(entered - safe), f"always: a {thing} here {verdict}", always)
    hatch(view, sorted(entered & safe), f"at times: a {thing} here can lose", at_times)
    steps = ((u, v) for u, _, v in survey.fatal_moves if covered(u) == covered(v))
    _arrows(view, {(cell_of(survey.puzzle, u), cell_of(survey.puzzle, v)) for u, v in steps})


def _arrows(view: BoardView, steps: set[tuple[Cell, Cell]]) -> None:
    ends = np.array([(view.at(u), view.at(v)) for u, v in sorted(steps)]).reshape(-1, 2, 2)
    in_place = (ends[:, 0] == ends[:, 1]).all(axis=1)
    size = float(np.clip(view.cell_points / 3.5, 4, 12))
    if not in_place.all():
        tails, ways = ends[~in_place, 0], ends[~in_place, 1] - ends[~in_place, 0]
        # Each arrow is shifted to its right, so that a move and its reverse do not overlap.
        tails = tails + 0.1 * np.sign(ways)[:, ::-1] * (-1, 1) + 0.12 * ways
        heads, effects = tails + 0.6 * ways, halo(size / 4)
        lines(view.ax, tails, heads, color=INK, lw=size / 5, path_effects=effects, gid="fatal")
        arrowheads(view.ax, tails, heads, size, 1, color=INK, ec="white", lw=0.5, zorder=4)
        view.legend.mark("fatal move", color=INK, marker=">", ms=5, path_effects=effects)
    if in_place.any():
        cross: Style = {"marker": "X", "ls": "none", "mfc": INK, "mec": "white"}
        view.ax.plot(*ends[in_place, 0].T, ms=size, zorder=4, **cross)
        view.legend.mark("fatal move on the spot", **cross)
