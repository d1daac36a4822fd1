"""Gathering states by the cells that they stand on, and painting a number on each cell."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping
from decimal import Decimal
from math import isfinite
from numbers import Real
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from matplotlib.cm import ScalarMappable
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from matplotlib.patheffects import withStroke

from analysis.plot.common.figures import Style
from analysis.plot.common.legend import shade_of, style_of
from analysis.plot.common.marks import cell_text, halo
from analysis.plot.on_board.reasons import reason_of
from analysis.plot.on_board.view import BoardView
from analysis.survey.measures import Measure, measured
from analysis.survey.survey import Survey
from graphs.common.aliases import Cell, State
from graphs.display.motion import likeness
from graphs.display.theme import DEAD, FAINT, ROUTE, ink_on
from graphs.model.look import FLOOR, Piece, each_tile, is_on
from graphs.model.places import (
    cell_of,
    is_located,
    pieces_of,
)

Value: TypeAlias = Measure
Aggregate: TypeAlias = Callable[[list[Any]], Any]

_DEAD_CELL: Style = {"fc": "none", "ec": DEAD, "hatch": "//", "lw": 0}
_UNKNOWN_CELL: Style = {"fc": "none", "ec": FAINT, "hatch": "..", "lw": 0}
MAX_NUMBERS = 900


class CellMap(NamedTuple):
    values: dict[Cell, float]
    dead: list[Cell]
    unknown: list[Cell]
    """The cells that are reached, and have no value."""
    wins: dict[Cell, float]
    """The cells on which the game can be won, and how soon."""


def cell_distances(survey: Survey) -> dict[Cell, float]:
    return map_of(survey, list(survey.reached), "distance").values


def draw_distances(view: BoardView, survey: Survey, shading: ScalarMappable) -> None:
    """Map one puzzle's distances on a scale that others share, under its route."""
    panel = map_of(survey, list(survey.reached), "distance")
    for cell in cells_of(survey, survey.start):
        view.start(cell)
    view.goals(reason_of(survey).get("targets") or view.look.goals or list(panel.wins))
    view.tiles(covered=True, plain=True)
    route = [cell_of(survey.puzzle, state) for state in survey.path]
    if len(set(route)) > 1 and is_located(survey.puzzle, survey.start):
        x, y = np.transpose([view.at(cell) for cell in route])
        view.ax.plot(x, y, color=ROUTE, lw=1.8, zorder=2.5, path_effects=halo(1.8), gid="route")
        view.legend.mark("a best route", color=ROUTE, lw=2)
    paint_map(view, panel, shading, len(panel.values) <= MAX_NUMBERS, "unknown", crossed=route)
    if len(panel.values) < sum(not tile.wall for _, tile in each_tile(view.look)):
        view.legend.color("not reached", FLOOR.color)
    view.frame()


def followed_pieces(survey: Survey, state: State) -> list[Piece]:
    """List the pieces that a map follows: the player, or the first piece and all like it."""
    pieces = pieces_of(survey.puzzle, state)
    if is_located(survey.puzzle, state):
        return pieces[:1]
    return [piece for piece in pieces if likeness(piece) == likeness(pieces[0])]


def cells_of(survey: Survey, state: State) -> list[Cell]:
    if is_located(survey.puzzle, state):
        return [cell_of(survey.puzzle, state)]
    return [piece.cell for piece in followed_pieces(survey, state)]


def wins_by_cell(survey: Survey, states: Iterable[State]) -> dict[Cell, float]:
    goals, wins = set(survey.goals), dict[Cell, float]()
    for state in filter(goals.__contains__, states):
        if state in survey.distances:
            for cell in cells_of(survey, state):
                wins.setdefault(cell, survey.reached[state])
    return wins


def dead_cells(survey: Survey, states: Iterable[State]) -> list[Cell]:
    """List the cells on which every state is dead.

    A part of a graph has none, as any cell may have more states.
    """
    lost, is_dead = set(survey.dead_states), dict[Cell, bool]()
    if not lost or survey.horizon is not None:
        return []
    for state in states:
        for cell in cells_of(survey, state):
            is_dead[cell] = is_dead.get(cell, True) and state in lost
    return [cell for cell, dead in is_dead.items() if dead]


def map_of(survey: Survey, states: list[State], value: Value, agg: Aggregate = min) -> CellMap:
    cells: defaultdict[Cell, list[State]] = defaultdict(list)
    for state in states:
        for cell in cells_of(survey, state):
            cells[cell].append(state)
    values: dict[Cell, float] = {}
    if isinstance(value, Mapping) and not any(map(value.__contains__, survey.reached)):
        values = {cell: number for cell, number in value.items() if number is not None}
    elif isinstance(value, str) and value == "count":
        values = {cell: len(members) for cell, members in cells.items()}
    else:
        _, of_state = measured(survey, value)
        for cell, members in cells.items():
            if numbers := [number for number in map(of_state, members) if number is not None]:
                values[cell] = agg(numbers)
    if not all(isinstance(number, Real | Decimal) for number in values.values()):
        raise ValueError("a map shows numbers, and these values are not all numbers")
    values = {cell: float(number) for cell, number in values.items() if isfinite(number)}
    dead = [] if survey.cost is None else dead_cells(survey, states)  # or all would be
    known = {*values, *dead}
    unknown = [cell for cell in cells if cell not in known]
    return CellMap(values, dead, unknown, wins_by_cell(survey, states))


def paint_map(
    view: BoardView,
    panel: CellMap,
    shading: ScalarMappable,
    numbered: bool,
    blank: str,
    crossed: Iterable[Cell] = (),
) -> None:
    values = {cell: number for cell, number in panel.values.items() if is_on(view.look, cell)}
    grid = view.blank_cells()
    for cell, number in values.items():
        grid[cell] = number
    view.image(grid, view.look.offset, **style_of(shading), zorder=1, gid="values")
    hatch(view, panel.dead)
    hatch(view, panel.unknown, blank, _UNKNOWN_CELL)
    under_lines = {*panel.dead, *crossed}
    numbers = values if numbered and view.cell_points >= 17 else {}
    for cell, number in numbers.items():
        color = shade_of(shading, number)
        text = cell_text(
            view.ax,
            view.at(cell),
            f"{number:.3g}" if number % 1 else str(int(number)),
            0.36,
            ink_on(color),
        )
        if cell in under_lines:
            text.set_path_effects([withStroke(linewidth=4, foreground=color)])


def hatch(
    view: BoardView,
    cells: Collection[Cell],
    name: str = "dead: no way to win",
    style: Style = _DEAD_CELL,
) -> None:
    if cells:
        outlines = Path.make_compound_path_from_polys(view.outlines(map(view.at, cells)))
        view.ax.add_artist(PathPatch(outlines, zorder=2, gid=name.split(":")[0], **style))
        view.legend.patch(name, **style)
