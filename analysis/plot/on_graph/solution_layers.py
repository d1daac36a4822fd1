"""The states of the shortest solutions in layers, above bars that count all the states."""

from collections.abc import Mapping
from math import ceil

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection

from analysis.layout.positions import in_layers
from analysis.plot.common.figures import Style, layered_axes, new_figure, quiet_color, text_color
from analysis.plot.common.legend import Legend
from analysis.plot.common.marks import cell_text
from analysis.plot.on_board.view import BoardView
from analysis.plot.on_graph.canvas import Canvas
from analysis.plot.on_graph.insets import Inset
from analysis.plot.on_graph.lettering import Needs, Words
from analysis.survey.measures import measured
from analysis.survey.survey import Survey
from graphs.common.containers import Array
from graphs.common.wording import amount
from graphs.digraph.numbered import NumberedGraph
from graphs.display.lattice import Lattice
from graphs.display.theme import DEAD, PAPER
from graphs.model.look import Piece

# All lengths here are in points.
_PAGE = np.array([15.0, 8.5]) * 72
_LEAST_WIDTH, _BARS_HEIGHT, _LEAST_SLOT = 430, 85, 24
_LARGEST_CELL, _SMALLEST_CELL, _SMALLEST_BARE_CELL = 15, 8.5, 5.5
_ROW_GAP, _LEAST_EDGE, _MARK_ROOM = 7, 34, 12
_MOST_LATER_BARS = 24
MOST_PICTURED = 150


class SolutionLayers:
    """Sizes the picture, and so decides whether its states are pictures, labels or dots.

    The Axes has y downward and a picture's cell as its unit, as a board has.
    """

    def __init__(
        self, survey: Survey, diagram: NumberedGraph, words: Words, boards: Mapping[int, Inset]
    ) -> None:
        self._survey, self._boards = survey, boards
        distances = np.array([survey.reached[state] for state in diagram.states], float)
        self._marks, columns = np.unique(distances, return_inverse=True)
        self._grid = in_layers(columns.astype(float), diagram.edges)
        self._later = _later_marks(survey, self._marks[-1])
        slots = np.array([len(self._marks), np.ptp(self._grid[:, 1]) + 1])
        room = (_PAGE - (_LEAST_SLOT * min(len(self._later), 8), 0)) / slots
        needs = Needs(words, len(distances), diagram.edges)
        gap = np.array([max(_LEAST_EDGE, needs.longest_name), _ROW_GAP])
        self.picture: Array | None = None
        """The size of each state's picture, if there is room for them."""
        self.has_labels, self._cell, node = False, 10.0, 2 * needs.halves.max(axis=0)
        if boards:
            look, pieces = next(iter(boards.values()))
            size = np.array(Lattice(look).size[::-1]) + 0.2
            cell = min(_LARGEST_CELL, *((room - (_LEAST_EDGE, _ROW_GAP)) / size))
            is_lettered = any(piece.label for piece in pieces)
            if cell >= (_SMALLEST_CELL if is_lettered else _SMALLEST_BARE_CELL):
                self.picture, self._cell, node = size, cell, size * cell
        if self.picture is None and words.states:
            self.has_labels = bool((np.add(node, (_LEAST_EDGE, 3)) <= 1.3 * room).all())
        if not self.are_boxes:
            node, gap = np.zeros(2), np.array([60, 22])
        wanted = np.maximum(
            node + gap, (_LEAST_WIDTH / (len(self._marks) + len(self._later) / 2), 0)
        )
        self._pitch, self._node = np.minimum(wanted, room), node

    @property
    def are_boxes(self) -> bool:
        return self.picture is not None or self.has_labels

    def canvas(self, ax: Axes | None, legend: Legend) -> Canvas:
        """Set up the Axes, with the bars drawn."""
        (across, down), cell = self._pitch, self._cell
        points = self._grid * (across, -down)
        top, floor = points[:, 1].min() - self._node[1] / 2, points[:, 1].max()
        floor += self._node[1] / 2 + _BARS_HEIGHT + 26
        later_slot = min(
            across, max(_LEAST_SLOT, 0.3 * across), 0.5 * _PAGE[0] / (len(self._later) + 1)
        )
        widths = np.array([across] * len(self._marks) + [later_slot] * len(self._later))
        middles = np.cumsum(widths) - widths / 2 - across / 2
        left, right = (
            -max(across, self._node[0] + 24) / 2,
            middles[-1] + max(widths[-1], self._node[0] + 24) / 2,
        )
        if ax is None:
            top -= _MARK_ROOM
            inches = max((right - left) / 72 + 0.4, 6), (floor - top) / 72 + 1.7
            ax = new_figure(*inches).add_subplot()
        else:  # the picture shrinks to fit, and the marks of the start and the goal do not
            room = np.array(ax.bbox.size) * 72 / ax.figure.dpi
            top -= _MARK_ROOM * max(1, *((right - left, floor - top) / room))
        ax.set(xlim=(left / cell, right / cell), ylim=(floor / cell, top / cell), aspect="equal")
        self._draw_bars(ax, legend, middles / cell, widths / cell, floor / cell)
        dot = 0 if self.are_boxes else float(np.clip(0.6 * min(across, down), 0.6, 9))
        return Canvas(ax, points / cell, dot)

    def _draw_bars(
        self, ax: Axes, legend: Legend, middles: Array, widths: Array, floor: float
    ) -> None:
        survey, marks = self._survey, np.concatenate([self._marks, self._later])

        def counts(distances: list[float]) -> Array:
            places = np.searchsorted(marks, np.array(distances, float) * (1 - 1e-12))
            return np.bincount(places.clip(max=len(marks) - 1), minlength=len(marks))

        every = counts(list(survey.reached.values()))
        dead = counts([survey.reached[state] for state in survey.dead_states])
        unit = _BARS_HEIGHT / self._cell / every.max()
        kinds = [
            ("live states", every - dead, 0, quiet_color()),
            ("dead states", dead, every - dead, DEAD),
        ]
        for name, heights, below, color in kinds if dead.any() else [("all states", *kinds[0][1:])]:
            ax.bar(middles, -unit * heights, 0.7 * widths, floor - unit * below, fc=color, gid=name)
            legend.patch(f"{name} at that distance", fc=color)
        for x, width, count in zip(middles, widths * self._cell, every.tolist()):
            text = f"{count:,}"
            if (size := min(7.5, 1.55 * width / len(text))) >= 5:
                at = x, floor - unit * count - 6 / self._cell
                cell_text(ax, at, text, size / self._cell, text_color(), fit=len(text), gid="count")
        layered_axes(ax, measured(survey, "distance")[0])
        shown = [0]
        for number in range(1, len(marks)):
            if (middles[number] - middles[shown[-1]]) * self._cell >= _LEAST_SLOT - 1:
                shown.append(number)
        ax.set_xticks(middles[shown], [amount(mark) for mark in marks[shown].tolist()])
        is_grouped = len(marks) < len(set(survey.reached.values()))
        if is_grouped:
            ax.set_xlabel(f"{ax.get_xlabel()}; a bar counts all that lie beyond the one before")

    def draw_pictures(self, canvas: Canvas, edges: Array, legend: Legend) -> None:
        """Draw each state's picture on a card, whose edge has a color."""
        if self.picture is None:
            return
        half = self.picture / 2
        cards = canvas.points[:, None] + half * np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])
        card: Style = {"fc": PAPER, "ec": edges, "lw": 0.8, "zorder": -1, "gid": "thumbnail"}
        canvas.ax.add_collection(PolyCollection(list(cards), **card), autolim=False)
        limits, everyone = canvas.ax.axis(), list[Piece]()
        first = BoardView(canvas.ax, next(iter(self._boards.values()))[0], legend)
        first.cell_points = min(self._cell, 5.9)  # too small for a grid
        for number, (look, pieces) in self._boards.items():
            x, y = canvas.points[number] - half + 0.6
            view = BoardView(canvas.ax, look, legend, (x, y))
            view.cell_points = first.cell_points
            view.tiles()
            down = y / view.lattice.row_height
            right = x - view.lattice.skew * down
            everyone += [p._replace(cell=(p.cell[0] + down, p.cell[1] + right)) for p in pieces]
        first.pieces(everyone)  # at once, which is much quicker
        canvas.ax.axis(limits)


def _later_marks(survey: Survey, last: float) -> Array:
    """Choose the distances beyond the solutions' own that get a bar."""
    later = np.unique([float(g) for g in survey.reached.values() if g > last * (1 + 1e-12)])
    return later[::-1][:: max(1, ceil(len(later) / _MOST_LATER_BARS))][::-1]
