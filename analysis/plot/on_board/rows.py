"""A solution whose states are strips, as a row for each move."""

from itertools import pairwise
from math import ceil

from analysis.plot.common.figures import Fig, figure_to_fill, paint, room_in, text_color
from analysis.plot.common.legend import Legend
from analysis.plot.common.marks import Label, write_all
from analysis.plot.on_board.frames import mark_changes, spaced_out
from analysis.plot.on_board.view import BoardView
from graphs.display.naming import name_of_move
from graphs.display.portraits import Portrait
from graphs.display.theme import FAINT
from graphs.model.look import Piece
from graphs.solution import Solution

_MOST_ROWS, _MOST_EXPLAINED = 1_024, 14
_ROWS_A_COLUMN = 32
"""A power of two, so that a pattern that doubles begins anew in each column."""
_LARGEST_CELL, _WIDEST, _TALLEST = 0.28, 15, 10
"""In inches."""
_LEAST_LETTERED, _LETTER = 0.105, 0.37
"""The inches of the smallest cell that has its value written, and the cells that a letter takes."""


def draw_rows(
    fig: Fig | None, portrait: Portrait, play: Solution, legend: Legend
) -> tuple[Fig, str]:
    """Draw the rows, in several columns if there are many. Return a note on any left out."""
    times = spaced_out(range(play.length + 1), _MOST_ROWS)
    names = [name_of_move(play.moves[t - 1], play.states[t]) if t else "start" for t in times]
    top, width = int(bool(portrait.names)), portrait.look.shape[1]
    number_width = _LETTER * len(str(play.length)) + 0.6
    step = ceil(number_width + width + _LETTER * max(map(len, names)) + 0.8)

    widest, tallest = (_WIDEST, _TALLEST) if fig is None else room_in(fig)

    def cell_inches(rows: int) -> float:
        return min(widest / (ceil(len(times) / rows) * step), tallest / (rows + top))

    fewest = _ROWS_A_COLUMN if fig is None else _ROWS_A_COLUMN // 4
    rows = min(len(times), max((fewest << k for k in range(8)), key=cell_inches))
    if len(times) % rows < rows // 8:  # a few rows more do not earn a column
        rows = ceil(len(times) / (len(times) // rows))
    cell, columns = min(cell_inches(rows), _LARGEST_CELL), ceil(len(times) / rows)
    fig = figure_to_fill(fig, max(columns * step * cell + 0.3, 5), (rows + top) * cell + 1.1)
    ax = fig.add_subplot()

    pieces, changed, labels = [], [], list[Label]()
    values = [portrait.values(play.states[time]) for time in times]
    for number, (before, now) in enumerate(pairwise([values[0], *values])):
        y, x = number % rows, number // rows * step
        placed = [piece._replace(cell=(y, x + piece.cell[1])) for piece in now]
        pieces += placed
        changed += [piece for piece, new in zip(placed, now) if new not in before]
        labels.append(Label((x + width - 0.2, y), names[number], 0.55, text_color()))
        if number and (cell >= 1.5 * _LEAST_LETTERED or not y % 8):
            left = x - 0.7 - _LETTER * 0.8 * len(str(times[number]))
            labels.append(Label((left, y), str(times[number]), 0.45, FAINT))
    for column in range(columns):
        pieces += [
            name._replace(cell=(-1, column * step + name.cell[1])) for name in portrait.names
        ]
    view = BoardView(ax, portrait.look, legend)
    view.cell_points = 72 * cell
    if cell < _LEAST_LETTERED:
        _explain_colors(pieces, legend)
        pieces = [piece._replace(label="") if piece.shape == "cell" else piece for piece in pieces]
    write_all(ax, [label for label in labels if label.text], zorder=6, ha="left")
    view.pieces(pieces)
    mark_changes(view, changed)
    ax.set(xlim=(-0.5 - number_width, columns * step - number_width - 0.5), aspect="equal")
    ax.set_ylim(rows - 0.4, -0.6 - top)
    ax.set_axis_off()
    is_whole = len(times) > play.length
    return fig, "" if is_whole else f"{len(times):,} of the {play.length + 1:,} states"


def _explain_colors(pieces: list[Piece], legend: Legend) -> None:
    """Name the values in the legend, where the cells are too small to hold them."""
    colors = {piece.label: piece.color for piece in pieces if piece.shape == "cell"}
    texts = sorted(colors, key=lambda text: (len(text), text))
    for number in spaced_out(range(len(texts)), _MOST_EXPLAINED):
        legend.patch(texts[number], fc=paint(colors[texts[number]]), ec=FAINT, lw=0.6)
