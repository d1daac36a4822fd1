"""The map of what one changed tile would do."""

from collections import defaultdict
from typing import cast

import networkx as nx
import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection

import analysis
from analysis.plot.boards import BoardView
from analysis.plot.canvas import Legend, add_title, board_axes
from analysis.plot.marks import cell_text
from graphs.bases.grid import GridPuzzle
from graphs.display.theme import FAINT, INK, PAPER, ink_on
from graphs.model.aliases import Cell
from graphs.model.graph import Graph
from graphs.model.places import pieces_of, require_look
from graphs.model.puzzle import Puzzle
from graphs.model.wording import counted
from graphs.search.reading import puzzle_of
from graphs.search.solution import length_of
from graphs.search.solving import solve

_SHORTER, _LONGER = "#2166ac", "#e08214"


def what_if(puzzle: Puzzle | Graph, *, ax: Axes | None = None) -> Axes:
    """Map what one edit would do to the length: floor to a wall, or anything else to floor.

    Parameters
    ----------
    puzzle
        A puzzle on a grid, or its state graph.
    ax
        Where to draw. By default, a new figure.

    Returns
    -------
    matplotlib.axes.Axes
        The Axes drawn on.
    """
    board = cast(GridPuzzle, puzzle_of(puzzle) if isinstance(puzzle, nx.Graph) else puzzle)
    lengths, length = analysis.what_if(board), length_of(solve(board, engine="scipy"))
    view = BoardView(board_axes(ax, board.shape), require_look(board), Legend())
    view.goals(view.look.goals)
    view.tiles(covered=True)
    view.pieces(pieces_of(board, board.start))

    groups: defaultdict[tuple[str, str], dict[Cell, str]] = defaultdict(dict)
    for (row, col), new in lengths.items():
        if new == length:
            if board.rows[row][col] not in (board.wall, board.floor):
                groups["does nothing", PAPER][row, col] = "="
        elif new is None:
            groups["unsolvable", INK][row, col] = "×"
        elif length is None:
            groups["solvable, in so many moves", _SHORTER][row, col] = str(new)
        else:
            kind = ("shorter", _SHORTER) if new < length else ("longer", _LONGER)
            groups[kind][row, col] = f"{new - length:+}".replace("-", "−")
    for (name, color), texts in sorted(groups.items()):
        square = 0.33 * np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])
        outlines = [square + cell[::-1] for cell in texts]
        edge = FAINT if color == PAPER else PAPER
        view.ax.add_collection(
            PolyCollection(outlines, fc=color, ec=edge, lw=0.6, zorder=5.7, gid=name)
        )
        view.legend.patch(name, fc=color, ec=FAINT, lw=0.6)
        for (row, col), text in texts.items() if view.cell_points >= 12 else ():
            cell_text(view.ax, (col, row), text, 0.36, ink_on(color))
    view.frame()
    now = "there is no solution" if length is None else f"it takes {counted(length, 'move')}"
    add_title(view.ax, "What if one floor were a wall, or another tile floor?", f"As it is, {now}")
    view.legend.draw(view.ax)
    return view.ax
