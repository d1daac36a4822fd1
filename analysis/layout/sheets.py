"""A slanted copy of the board for each value of a field, each below the last."""

from collections.abc import Hashable

import numpy as np

from analysis.survey.aspects import NOTHING, By, aspect_named, slowest_field
from analysis.survey.numbering import codes_of
from analysis.survey.survey import Survey, numbered_graph, require_board
from graphs.common.containers import Array
from graphs.digraph.numbered import NumberedGraph
from graphs.display.lattice import Lattice
from graphs.model.places import cell_of, is_located
from graphs.model.states import short_label

_SLANT, _DEPTH, _LEAST_DEPTH = 0.45, 0.62, 0.36
"""How far left, and how far down, each row lies from the one behind it."""
_TALLEST = 1.8
"""Sheets are flattened until the stack is at most so many times as tall as it is wide."""
_LEAST_PITCH = 1 / 7
"""Of a sheet's width. Any closer, the sheets of a flat board would leave their names no room."""
_SLOW = 1 / 3
"""The share of the moves that may change a field, if it is to be drawn as sheets by default."""
USUAL_SHEETS, MOST_SHEETS = 8, 24


class Sheets:
    """The sheet and the cell of each state of a diagram. Sheets are in the order first reached."""

    def __init__(self, survey: Survey, diagram: NumberedGraph, by: By | None) -> None:
        self.look, states = require_board(survey), diagram.states
        if not is_located(survey.puzzle, survey.start):
            raise ValueError('the layout "sheets" needs a player or one piece, with a cell')
        if by is None:
            self.aspect, _ = slowest_field(survey.puzzle, numbered_graph(survey))
        else:
            self.aspect = aspect_named(survey.puzzle, states, by, survey.graph)
        values = list(map(self.aspect.of, states))
        self.values: list[Hashable] = list(dict.fromkeys(values))
        self.sheet_of = codes_of(values)
        self.lattice = Lattice(self.look)
        height, width = self.lattice.size
        self.width = width + _SLANT * height
        fitting = _TALLEST * self.width / (1.15 * height * max(len(self.values), 1))
        self.depth = float(np.clip(fitting, _LEAST_DEPTH, _DEPTH))
        close = self.depth * height + max(1.1, 0.12 * self.depth * height)
        self.pitch = max(close, self.width * min(_LEAST_PITCH, 1 / max(len(self.values), 1)))

    def lifted(self, points: Array, sheets: Array | int) -> Array:
        """Turn points of the flat board, whose y runs down, into those on some sheets."""
        x, y = points[..., 0], points[..., 1]
        return np.stack([x - _SLANT * y, -self.depth * y - self.pitch * sheets], axis=-1)

    def outline(self, sheet: int) -> Array:
        """Return a sheet's corners, clockwise from the far left one."""
        rows, cols = self.lattice.size
        return self.lifted(np.array([(0, 0), (cols, 0), (cols, rows), (0, rows)]) - 0.5, sheet)

    def name(self, value: Hashable) -> str:
        return "" if self.aspect is NOTHING else f"{self.aspect.name} = {short_label(value, 24)}"


def suits_sheets(survey: Survey) -> bool:
    """Say whether one piece has a slow field, and a single state on each cell of a sheet."""
    graph = numbered_graph(survey)
    aspect, share = slowest_field(survey.puzzle, graph)
    if (
        aspect is NOTHING
        or share > _SLOW
        or len(set(map(aspect.of, survey.path))) > MOST_SHEETS / 2
    ):
        return False
    places = {(aspect.of(state), cell_of(survey.puzzle, state)) for state in graph.states}
    return len(places) == len(graph.states)
