"""The graph as a stack of sheets: the boards, their names, and the moves from one to another."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.colors import to_rgb

from analysis.layout.positions import on_sheets
from analysis.layout.sheets import MOST_SHEETS, USUAL_SHEETS, Sheets
from analysis.plot.common.figures import Style, new_axes, paint, text_color
from analysis.plot.common.legend import Legend
from analysis.plot.common.marks import arrowheads, cell_text, halo, lines
from analysis.plot.common.typography import type_scale, width_of
from analysis.plot.on_graph.canvas import Canvas
from analysis.plot.on_graph.cells import one_for_each, places_of
from analysis.plot.on_graph.lettering import Edge
from analysis.survey.aspects import By
from analysis.survey.survey import Survey
from graphs.common.aliases import Cell, State
from graphs.common.containers import Array
from graphs.common.wording import counted
from graphs.digraph.numbered import NumberedGraph
from graphs.display.theme import FAINT, INK, PALE_WALL, PAPER, ROUTE
from graphs.model.look import FLOOR, each_tile
from graphs.model.places import look_in, pieces_of

# Lengths are in points.
_PAGE = np.array([7.2, 11.5]) * 72
_LARGEST_CELL, _NAME_TYPE, _LEAST_APART = 46, 9, 4.5
_MOST_ARROWS, _FEW_LETTERS = 24, 8
_DASHES = (0, (4, 2))


class SheetStack:
    """Chooses the sheets that are shown, and whether a cell's states are one mark.

    ``diagram`` is what is left to draw, and ``notes`` say what that lacks.
    """

    def __init__(
        self, survey: Survey, whole: NumberedGraph, by: By | None, ax: Axes | None, may_merge: bool
    ) -> None:
        self._survey, self._ax, self.notes = survey, ax, list[str]()
        sheets = Sheets(survey, whole, by)
        self.diagram = self._shown_part(whole, sheets)
        self._sheets = sheets = Sheets(survey, self.diagram, by)
        self._members: list[list[State]] = [[] for _ in sheets.values]
        for state, sheet in zip(self.diagram.states, sheets.sheet_of.tolist()):
            self._members[sheet].append(state)
        self._names = list(map(self._name, sheets.values, self._members))
        self._crossings = np.count_nonzero(np.diff(sheets.sheet_of[self.diagram.edges], axis=1))

        name_width = max(width_of(name, _NAME_TYPE) for name in self._names or [""])
        room = _PAGE if ax is None else np.array(ax.bbox.size) * 72 / ax.figure.dpi
        self._type = _NAME_TYPE * min(1 if ax is None else type_scale(), 0.3 * room[0] / name_width)
        self._name_width = name_width * self._type / _NAME_TYPE
        self._height = sheets.pitch * max(len(sheets.values), 1)
        sizes = (room[0] - self._name_width) / sheets.width, room[1] / self._height
        self._cell = min(*sizes, _LARGEST_CELL)

        places = list(zip(sheets.sheet_of.tolist(), places_of(survey, self.diagram)))
        self._crowding = max(Counter(places).values(), default=1)
        apart = self._cell * sheets.depth * 0.66 * np.sin(np.pi / max(self._crowding, 2))
        if may_merge and self._crowding > 1 and apart < _LEAST_APART:
            self.diagram, note = one_for_each(survey, self.diagram, places)
            values = map(sheets.aspect.of, self.diagram.states)
            sheets.sheet_of = np.array(list(map(sheets.values.index, values)))
            self.notes.append(note)
            self._crowding = 1
        self.points = on_sheets(survey.puzzle, sheets, self.diagram.states)
        self._links = self.diagram.edges[self._are_crossing(self.diagram.edges)]
        if len(self._links) > _MOST_ARROWS:
            drawn = "those of the route are drawn" if survey.path else "none is drawn"
            self.notes.append(f"{self._crossings:,} moves join the sheets, and {drawn}")

    def _shown_part(self, whole: NumberedGraph, sheets: Sheets) -> NumberedGraph:
        """Keep the route's sheets, and then those of other shortest solutions, up to eight."""
        survey, value_of, count = self._survey, sheets.aspect.of, len(sheets.values)
        if count <= USUAL_SHEETS + 1:
            return whole
        kept = {value_of(state) for state in survey.path if state in whole.index}
        if len(kept) > MOST_SHEETS:
            raise ValueError(
                f"by {sheets.aspect.name}, a solution passes {len(kept):,} sheets, and a picture "
                f"holds {MOST_SHEETS}: pass a `by` that changes less often"
            )
        optimal = [value_of(state) for state in survey.optimal_moves if state in whole.index]
        for value in optimal or sheets.values:
            if len(kept) < USUAL_SHEETS:
                kept.add(value)
        if len(kept) < count:
            why = ", which no shortest solution visits" if optimal and kept >= {*optimal} else ""
            self.notes.append(f"Left out: {count - len(kept):,} of the {count:,} sheets{why}")
        is_kept = np.array([value in kept for value in sheets.values])
        return whole.among(np.flatnonzero(is_kept[sheets.sheet_of]))

    def _name(self, value: object, states: list[State]) -> str:
        return f"{self._sheets.name(value)}\n{counted(len(states), 'state')}".strip()

    def _are_crossing(self, edges: Array) -> Array:
        return np.asarray(np.diff(self._sheets.sheet_of[edges.reshape(-1, 2)], axis=1)[:, 0] != 0)

    @property
    def flat_diagram(self) -> NumberedGraph:
        """The diagram with only the moves that stay on a sheet."""
        return self.diagram.with_edges(self.diagram.edges[~self._are_crossing(self.diagram.edges)])

    def canvas(self, legend: Legend) -> Canvas:
        """Set up the Axes, with the sheets drawn."""
        sheets, cell = self._sheets, self._cell
        width = sheets.width + self._name_width / cell + 0.3
        inches = max(width * cell / 72 + 1.2, 6), self._height * cell / 72 + 1.5
        ax = new_axes(self._ax, *inches)
        (_, top), *_, (left, _) = sheets.outline(0)
        ax.set(xlim=(left - 0.1, left + width), ylim=(top - self._height + 0.7, top + 0.4))
        ax.set(aspect="equal")
        ax.set_axis_off()
        for number, name in enumerate(self._names):
            outline = sheets.outline(number)
            self._draw_sheet(ax, number, outline, legend)
            at = outline[1, 0] + 0.1, outline[1:3, 1].mean()
            style: Style = {"ha": "left", "va": "center", "gid": "sheet"}
            height = min(self._type / cell, sheets.pitch / 2.6)
            cell_text(ax, at, name, height, text_color(), 5, len(name), **style)
        apart = cell * sheets.depth * (0.55 if self._crowding == 1 else 0.9 / self._crowding**0.7)
        return Canvas(ax, self.points, float(np.clip(apart, 1.2, 7)))

    def _draw_sheet(self, ax: Axes, number: int, outline: Array, legend: Legend) -> None:
        sheets, puzzle, states = self._sheets, self._survey.puzzle, self._members[number]
        look, lattice = look_in(puzzle, sheets.look, states), sheets.lattice
        paper: Style = {"fc": PAPER, "ec": FAINT, "lw": 0.7, "zorder": 0, "gid": "paper"}
        if lattice.is_square:
            ax.add_collection(PolyCollection([outline], **paper), autolim=False)
        has_grid, cells, colors, letters = self._cell >= 14, [], [], []
        for cell, tile in each_tile(look):
            color = PALE_WALL if tile.wall else paint(tile.color)
            is_white = to_rgb(color) == to_rgb(FLOOR.color)
            if not is_white:
                legend.color(tile.name, color, tile.label)
            if has_grid or not is_white:
                cells.append(lattice.at(cell))
                colors.append(color)
            if tile.label and (has_grid or not is_white):
                letters.append((cell, tile.label))
        outlines = sheets.lifted(np.reshape(cells, (-1, 1, 2)) + lattice.outline, number)
        tiles: Style = {"ec": "#e2e4e8", "lw": 0.4 * has_grid, "zorder": 0.2, "gid": "tiles"}
        ax.add_collection(PolyCollection(list(outlines), fc=colors, **tiles), autolim=False)
        if look.fences:
            tails, heads = sheets.lifted(np.array(lattice.fences()), number).transpose(1, 0, 2)
            lines(ax, tails, heads, color=INK, lw=1.2, zorder=0.3)
            legend.mark("thin wall", color=INK, lw=1.2)
        if has_grid or len(letters) <= _FEW_LETTERS:
            for cell, letter in letters:
                at = self._at(cell, number) + (0.36, 0.2) * np.array([1, sheets.depth])
                cell_text(ax, tuple(at), letter, 0.3, INK, 6, zorder=5, path_effects=halo())
        self._draw_still_pieces(ax, number, legend)

    def _draw_still_pieces(self, ax: Axes, number: int, legend: Legend) -> None:
        """Draw what stands in one place on all of a sheet, such as the coins that are left."""
        puzzle, states = self._survey.puzzle, self._members[number]
        sample = states[:: len(states) // 50 + 1]
        still = set.intersection(*(set(pieces_of(puzzle, state)[1:]) for state in sample))
        for piece in sorted(still, key=lambda piece: piece.cell):
            if piece.shape in ("box", "dot", "circle"):
                look: Style = {"marker": "s", "ls": "none", "mfc": paint(piece.color), "mec": INK}
                size = 0.6 * self._cell * self._sheets.depth
                ax.plot(*self._at(piece.cell, number), ms=size, mew=0.5, zorder=1, **look)
                legend.mark(piece.name, mew=0.5, **look)

    def _at(self, cell: Cell, sheet: int) -> Array:
        return self._sheets.lifted(np.array(self._sheets.lattice.at(cell), float), sheet)

    def draw_crossings(self, ax: Axes, route: Sequence[Edge], legend: Legend) -> list[Edge]:
        """Draw the moves from one sheet to another, and return the rest of the route."""
        steps = np.array(route, int).reshape(-1, 2)
        is_crossing = self._are_crossing(steps)
        others = [link for link in self._links.tolist() if tuple(link) not in route]
        if others and len(self._links) <= _MOST_ARROWS:
            self._arrows(ax, np.array(others), color=FAINT, lw=0.8, zorder=3.5, gid="crossings")
            legend.mark("move to another sheet", color=FAINT, lw=1, ls=_DASHES)
        if is_crossing.any():
            self._arrows(ax, steps[is_crossing], color=ROUTE, lw=1.5, zorder=4, gid="solution")
            legend.mark("the solution's move to another sheet", color=ROUTE, lw=1.5, ls=_DASHES)
        return [step for step, crosses in zip(route, is_crossing) if not crosses]

    def _arrows(self, ax: Axes, links: Array, **style: Any) -> None:
        tails, heads = self.points[links.T]
        lines(ax, tails, heads, ls=_DASHES, path_effects=halo(style["lw"]), **style)
        ways = (heads - tails) / np.linalg.norm(heads - tails, axis=1, keepdims=True)
        size = 5 + 2 * style["lw"]
        tips = heads - ways * size / self._cell
        head: Style = {"color": style["color"], "zorder": style["zorder"], "path_effects": halo()}
        arrowheads(ax, tips - ways, tips, size, 1, **head)
