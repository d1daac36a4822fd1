"""A map of what one edit would do to a board's answer."""

from collections import defaultdict
from typing import cast

import networkx as nx
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection

import analysis
from analysis.explanations.obstacles import is_own
from analysis.plot.common.figures import board_axes
from analysis.plot.common.finishing import finish
from analysis.plot.common.legend import Legend
from analysis.plot.common.marks import cell_text
from analysis.plot.on_board.view import BoardView
from analysis.survey.survey import Subject, Survey, puzzle_in, survey_of
from graphs.bases.grid import GridPuzzle
from graphs.common.aliases import Cell
from graphs.common.errors import advising_only
from graphs.common.wording import amount
from graphs.display.theme import FAINT, INK, PAPER, ink_on
from graphs.model.moves import same_cost
from graphs.model.places import (
    pieces_of,
    require_look,
)
from graphs.search.solve import solve
from graphs.solution import cost_of, size_in_words

_SHORTER, _LONGER = "#05343a", "#a6611a"
"""Unlike the colors of any built-in tile."""


@advising_only()
def what_if(
    puzzle: Subject, *, title: str | None = None, legend: bool = True, ax: Axes | None = None
) -> Axes:
    """Map what one edit would do to the length: floor to a wall, or anything else to floor.

    Parameters
    ----------
    puzzle
        A puzzle on a grid, or its state graph or ``Survey``.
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
    >>> ride = graphs.Monocycle.examples()[1]
    >>> ax = plot.what_if(ride)
    """
    board = cast(GridPuzzle, puzzle_in(puzzle))
    if isinstance(puzzle, nx.Graph | Survey) and not is_own(survey_of(puzzle)):
        raise ValueError(
            "this needs the rules, and the graph has been edited or has other starts: pass "
            'G.graph["puzzle"] to see the board as it was made'
        )
    lengths, found = analysis.what_if(board), solve(board, engine="scipy")
    length = cost_of(found)
    view = BoardView(board_axes(ax, board.shape), require_look(board), Legend(legend))
    view.goals(view.look.goals)
    view.tiles(covered=True)
    view.pieces(pieces_of(board, board.start))

    groups: defaultdict[tuple[str, str], dict[Cell, str]] = defaultdict(dict)
    for (row, col), new in lengths.items():
        if new == length or (new is not None and length is not None and same_cost(new, length)):
            if board.rows[row][col] not in (board.wall, board.floor):
                groups["does nothing", PAPER][row, col] = "="
        elif new is None:
            groups["unsolvable", INK][row, col] = "×"
        elif length is None:
            groups["solvable, with this answer", _SHORTER][row, col] = amount(new)
        else:
            effect = ("shorter", _SHORTER) if new < length else ("longer", _LONGER)
            groups[effect][row, col] = "+−"[new < length] + amount(abs(new - length))
    for (name, color), texts in sorted(groups.items()):
        outlines = list(view.outlines(map(view.center, texts), 0.66))
        edge = FAINT if color == PAPER else PAPER
        view.ax.add_collection(
            PolyCollection(outlines, fc=color, ec=edge, lw=0.6, zorder=5.7, gid=name)
        )
        view.legend.patch(name, fc=color, ec=FAINT, lw=0.6)
        if view.cell_points >= 12:
            for cell, text in texts.items():
                cell_text(view.ax, view.center(cell), text, 0.36, ink_on(color))
    view.frame()
    now = "there is no solution" if found is None else f"it takes {size_in_words(found)}"
    finish(
        view.ax,
        view.legend,
        title,
        "What if one floor were a wall, or another tile floor?",
        f"As it is, {now}",
    )
    return view.ax
