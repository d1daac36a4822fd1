"""Maps of the board: how far each cell is, and where the game is lost."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from itertools import islice
from math import isfinite
from numbers import Real
from typing import NamedTuple, TypeAlias

import numpy as np
from matplotlib.colors import Normalize, to_hex
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from matplotlib.patheffects import withStroke

from analysis.plot.boards import BoardView
from analysis.plot.canvas import (
    SCALE,
    AnyFigure,
    Legend,
    Style,
    add_colorbar,
    add_title,
    board_panels,
    scale_of,
)
from analysis.plot.marks import cell_text
from analysis.questions.alterations import require_board
from analysis.questions.measures import Measure, measured
from analysis.questions.survey import Survey, outcome, part_note
from graphs.display.theme import DEAD, FAINT, ink_on
from graphs.model.aliases import Cell, State
from graphs.model.graph import Graph
from graphs.model.look import FLOOR, each_tile, is_on
from graphs.model.places import cell_of, is_one_piece, look_in
from graphs.model.states import field_getter, label
from graphs.model.wording import counted

Value: TypeAlias = Measure

_CAPTIONS = {
    "distance": ("Fewest moves to each cell", "moves from the start"),
    "distance_to_goal": ("Fewest moves from each cell to a goal", "moves to a goal"),
    "slack": ("Moves lost by going through each cell", "extra moves"),
    "count": ("States reached in each cell", "states"),
}
_DEAD_CELL: Style = {"fc": "none", "ec": DEAD, "hatch": "//", "lw": 0}
_UNKNOWN_CELL: Style = {"fc": "none", "ec": FAINT, "hatch": "..", "lw": 0}
_MAX_NUMBERS = 900


class _Map(NamedTuple):
    values: dict[Cell, float]
    dead: list[Cell]
    unknown: list[Cell]
    """The cells that are reached, and have no value."""
    wins: dict[Cell, int]
    """The cells on which the game can be won, and how soon."""


def reachability(
    G: Graph,
    value: Value = "distance",
    by: str | int | None = None,
    *,
    fig: AnyFigure | None = None,
) -> AnyFigure:
    """Map the board by a number, the least over each cell's states.

    Parameters
    ----------
    G
        A state graph.
    value
        ``"distance"`` from the start, ``"distance_to_goal"``, ``"slack"`` (the moves lost by
        going through the cell), or the ``"count"`` of states. Where the game can be won, the
        distance is that of the win, and not of a mere visit. Or your own numbers: a field, a
        function of a state, or a dict by state or by cell.
    by
        A field of the states, for one panel per value, all on one color scale.
    fig
        A Figure or SubFigure to fill. By default, a new one.

    Returns
    -------
    matplotlib.figure.Figure
        The figure drawn on.
    """
    survey, legend = Survey(G), Legend()
    look, groups = require_board(survey), _grouped(survey, by)
    fig, axes = board_panels(fig, look.shape, len(groups), margin=1.2)
    maps = {name: _measure(survey, states, value) for name, states in groups.items()}
    numbers = [number for panel in maps.values() for number in panel.values.values()]
    scale = scale_of(numbers, 0.5 if value == "slack" else 1)  # the first moves lost matter most
    numbered = len(numbers) <= _MAX_NUMBERS
    goal_cells = list(look.goals) or wins_by_cell(survey, survey.distances)

    for ax, (name, panel) in zip(axes, maps.items()):
        view = BoardView(ax, look_in(survey.puzzle, look, groups[name]), legend)
        if survey.start in groups[name][:1]:
            view.start(cell_of(survey.puzzle, survey.start))
        is_missed = by is not None and not panel.wins
        view.goals(goal_cells, "goal, not won in this panel" if is_missed else "goal", is_missed)
        view.tiles(covered=True, plain=True)
        _paint(view, panel, scale, numbered, "no value" if survey.horizon is None else "unknown")
        view.frame()
        if by is not None:
            won = f": goal at {min(panel.wins.values())}" if panel.wins else ""
            ax.set_title(f"{by} = {name:.24}{won}", fontsize=9.5, parse_math=False)
    free = sum(not tile.wall for _, tile in each_tile(look))
    if any(len({*panel.values, *panel.dead, *panel.unknown}) < free for panel in maps.values()):
        where = "" if survey.horizon is None else " in this part"
        legend.color(f"not reached{where}", FLOOR.color)
    if isinstance(value, str) and value in _CAPTIONS:
        title, unit = _CAPTIONS[value]
    else:
        unit = measured(survey, value)[0]
        title = f"The least {unit} on each cell"
    if numbers:
        add_colorbar(axes, scale, unit)
    add_title(fig, title + (f", by {by}" if by is not None else ""), _answer(survey, value, by))
    legend.draw(fig)
    return fig


def _answer(survey: Survey, value: Value, by: str | int | None) -> str:
    if survey.length is None:
        return outcome(survey).capitalize()
    answer = f"The shortest solution takes {counted(survey.length, 'move')}"
    if value == "distance" and by is None:
        cell = min(wins := wins_by_cell(survey, survey.distances), key=wins.__getitem__)
        touched = next(d for s, d in survey.distances.items() if cell_of(survey.puzzle, s) == cell)
        if touched < survey.length:
            return f"{answer}; its last cell is first visited at {touched}"
    return answer + part_note(survey)


def _grouped(survey: Survey, by: str | int | None) -> dict[str, list[State]]:
    if by is None or not survey.distances:
        return {"": list(survey.distances)}
    get, groups = field_getter(survey.distances, by), defaultdict(list)
    for state in survey.distances:
        groups[get(state)].append(state)
    keys = sorted(groups) if all(isinstance(key, int | float) for key in groups) else groups
    return {label(key): groups[key] for key in keys}


def wins_by_cell(survey: Survey, states: Iterable[State]) -> dict[Cell, int]:
    goals, wins = set(survey.goals), dict[Cell, int]()
    for state in filter(goals.__contains__, states):
        wins.setdefault(cell_of(survey.puzzle, state), survey.distances[state])
    return wins


def dead_cells(survey: Survey, states: Iterable[State]) -> list[Cell]:
    """In a part of a graph there are none, as any cell may have more states."""
    lost, is_dead = set(survey.dead_states), dict[Cell, bool]()
    for state in states if lost and survey.horizon is None else ():
        cell = cell_of(survey.puzzle, state)
        is_dead[cell] = is_dead.get(cell, True) and state in lost
    return [cell for cell, dead in is_dead.items() if dead]


def _measure(survey: Survey, states: list[State], value: Value) -> _Map:
    cells: defaultdict[Cell, list[State]] = defaultdict(list)
    for state in states:
        cells[cell_of(survey.puzzle, state)].append(state)
    wins, dead, values = (
        wins_by_cell(survey, states),
        dead_cells(survey, states),
        dict[Cell, float](),
    )
    if isinstance(value, Mapping) and not any(map(value.__contains__, survey.distances)):
        values = {cell: number for cell, number in value.items() if number is not None}
    elif value == "count":
        values = {cell: len(members) for cell, members in cells.items()}
    else:
        _, of_state = measured(survey, value)
        for cell, members in cells.items():
            if numbers := [number for number in map(of_state, members) if number is not None]:
                values[cell] = min(numbers)
    if not all(isinstance(number, Real) for number in values.values()):
        raise ValueError("a map shows numbers, and these values are not all numbers")
    values = {cell: number for cell, number in values.items() if isfinite(number)}
    if value == "distance":
        # A player who has pushed the last box home "wins" on every cell that they then walk to.
        values |= (
            wins if is_one_piece(survey.puzzle, survey.start) else dict(islice(wins.items(), 1))
        )
    return _Map(
        values, dead, [cell for cell in cells if cell not in values and cell not in dead], wins
    )


def _paint(view: BoardView, panel: _Map, scale: Normalize, numbered: bool, blank: str) -> None:
    values = {cell: number for cell, number in panel.values.items() if is_on(view.look, cell)}
    grid = np.ma.masked_all(view.look.shape)
    for cell, number in values.items():
        grid[cell] = number
    view.image(grid, view.look.offset, cmap=SCALE, norm=scale, zorder=1, gid="values")
    hatch(view, panel.dead)
    hatch(view, panel.unknown, blank, _UNKNOWN_CELL)
    dead = set(panel.dead)
    for cell, number in values.items() if numbered and view.cell_points >= 17 else ():
        color = to_hex(SCALE(scale(number)))
        text = cell_text(
            view.ax,
            view.at(cell),
            f"{number:.3g}" if number % 1 else str(int(number)),
            0.36,
            ink_on(color),
        )
        if cell in dead:
            text.set_path_effects([withStroke(linewidth=4, foreground=color)])


def hatch(
    view: BoardView,
    cells: Collection[Cell],
    name: str = "dead: no way to win",
    style: Style = _DEAD_CELL,
) -> None:
    if cells:
        square = np.array([(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)])
        outlines = Path.make_compound_path_from_polys(
            np.array([square + view.at(c) for c in cells])
        )
        view.ax.add_artist(PathPatch(outlines, zorder=2, gid=name.split(":")[0], **style))
        view.legend.patch(name, **style)
