"""Maps of the board: how far each cell is, and where the game is lost."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from typing import Literal, NamedTuple, TypeAlias

import numpy as np
from matplotlib.axes import Axes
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
    board_axes,
    board_panels,
    scale_of,
)
from analysis.plot.marks import arrowheads, cell_text, lines
from analysis.questions.alterations import require_board
from analysis.questions.survey import Survey, outcome, part_note
from graphs.display.theme import DEAD, FAINT, INK, ink_on
from graphs.model.aliases import Cell, State
from graphs.model.graph import Graph
from graphs.model.look import FLOOR, is_on
from graphs.model.places import cell_of, is_one_piece
from graphs.model.states import field_getter, label
from graphs.model.wording import counted

Value: TypeAlias = Literal["distance", "distance_to_goal", "slack", "count"]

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
    values: dict[Cell, int]
    dead: list[Cell]
    unknown: list[Cell]
    """In a graph that was cut short, the cells whose value lies beyond it."""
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
        distance is that of the win, and not of a mere visit.
    by
        A field of the states, for one panel per value, all on one color scale.
    fig
        A Figure or SubFigure to fill. By default, a new one.

    Returns
    -------
    matplotlib.figure.Figure
        The figure drawn on.
    """
    if value not in _CAPTIONS:
        raise ValueError(f"value is one of {', '.join(_CAPTIONS)}, not {value!r}")
    survey, legend = Survey(G), Legend()
    look, groups = require_board(survey), _grouped(survey, by)
    fig, axes = board_panels(fig, look.shape, len(groups), margin=1.2)
    maps = {name: _measure(survey, states, value) for name, states in groups.items()}
    numbers = [number for panel in maps.values() for number in panel.values.values()]
    scale = scale_of(numbers, 0.5 if value == "slack" else 1)  # the first moves lost matter most
    numbered = len(numbers) <= _MAX_NUMBERS
    goal_cells = list(look.goals) or _wins(survey, survey.distances)

    for ax, (name, panel) in zip(axes, maps.items()):
        view = BoardView(ax, look, legend)
        if survey.start in groups[name][:1]:
            view.start(cell_of(survey.puzzle, survey.start))
        is_missed = by is not None and not panel.wins
        view.goals(goal_cells, "goal, not won in this panel" if is_missed else "goal", is_missed)
        view.tiles(covered=True, plain=True)
        _paint(view, panel, scale, numbered)
        view.frame()
        if by is not None:
            won = f": goal at {min(panel.wins.values())}" if panel.wins else ""
            ax.set_title(f"{by} = {name:.24}{won}", fontsize=9.5, parse_math=False)
    legend.color(
        "not reached" if survey.horizon is None else "not reached in this part", FLOOR.color
    )
    title, unit = _CAPTIONS[value]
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
        cell = min(wins := _wins(survey, survey.distances), key=wins.__getitem__)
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


def _wins(survey: Survey, states: Iterable[State]) -> dict[Cell, int]:
    goals, wins = set(survey.goals), dict[Cell, int]()
    for state in filter(goals.__contains__, states):
        wins.setdefault(cell_of(survey.puzzle, state), survey.distances[state])
    return wins


def _measure(survey: Survey, states: list[State], value: Value) -> _Map:
    distance, to_goal, length = survey.distances, survey.distances_to_goal, survey.length or 0
    cells: defaultdict[Cell, list[State]] = defaultdict(list)
    for state in states:
        cells[cell_of(survey.puzzle, state)].append(state)
    # In a part of a graph, any cell may have more states, which may be live.
    lost, is_whole = set(survey.dead_states), survey.horizon is None
    values, dead, wins = {}, [], _wins(survey, states)
    # A player who has pushed the last box home "wins" on every cell that they then walk to.
    shown = wins if is_one_piece(survey.puzzle, survey.start) else dict(list(wins.items())[:1])
    for cell, members in cells.items():
        live = [state for state in members if state in to_goal]
        if is_whole and lost.issuperset(members):
            dead.append(cell)
        if value == "count":
            values[cell] = len(members)
        elif value == "distance":
            values[cell] = shown.get(cell, distance[members[0]])
        elif live and value == "slack" and survey.length is not None:
            values[cell] = min(distance[state] + to_goal[state] for state in live) - length
        elif live and value != "slack":
            values[cell] = min(to_goal[state] for state in live)
    return _Map(values, dead, [c for c in cells if c not in values and c not in dead], wins)


def _paint(view: BoardView, panel: _Map, scale: Normalize, numbered: bool) -> None:
    values = {cell: number for cell, number in panel.values.items() if is_on(view.look, cell)}
    grid = np.ma.masked_all(view.look.shape)
    for cell, number in values.items():
        grid[cell] = number
    view.image(grid, view.look.offset, cmap=SCALE, norm=scale, zorder=1, gid="values")
    _hatch(view, panel.dead)
    _hatch(view, panel.unknown, "unknown", _UNKNOWN_CELL)
    dead = set(panel.dead)
    for cell, number in values.items() if numbered and view.cell_points >= 17 else ():
        color = to_hex(SCALE(scale(number)))
        text = cell_text(view.ax, view.at(cell), str(number), 0.36, ink_on(color))
        if cell in dead:
            text.set_path_effects([withStroke(linewidth=4, foreground=color)])


def _hatch(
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


def traps(G: Graph, *, ax: Axes | None = None) -> Axes:
    """Draw the fatal moves on the board: those that, from some state, lose the game.

    Parameters
    ----------
    G
        A state graph.
    ax
        Where to draw. By default, a new figure.

    Returns
    -------
    matplotlib.axes.Axes
        The Axes drawn on.
    """
    survey, legend = Survey(G), Legend()
    look, fatal = require_board(survey), survey.fatal_moves
    view = BoardView(board_axes(ax, look.shape), look, legend)
    view.start(cell_of(survey.puzzle, survey.start))
    view.goals(list(look.goals) or _wins(survey, survey.distances))
    view.tiles(covered=True)
    _hatch(view, _measure(survey, list(survey.distances), "count").dead)

    steps = {(cell_of(survey.puzzle, u), cell_of(survey.puzzle, v)) for u, _, v in fatal}
    ends = np.array([(view.at(u), view.at(v)) for u, v in sorted(steps)]).reshape(-1, 2, 2)
    in_place = (ends[:, 0] == ends[:, 1]).all(axis=1)
    size = float(np.clip(view.cell_points / 3.5, 4, 12))
    if not in_place.all():
        tails, ways = ends[~in_place, 0], ends[~in_place, 1] - ends[~in_place, 0]
        # Keeping to the right parts a move from its reverse.
        tails = tails + 0.1 * np.sign(ways)[:, ::-1] * (-1, 1) + 0.12 * ways
        halo = [withStroke(linewidth=size / 4 + 1.5, foreground="white")]
        lines(
            view.ax,
            tails,
            tails + 0.6 * ways,
            color=INK,
            lw=size / 5,
            path_effects=halo,
            gid="fatal",
        )
        arrowheads(
            view.ax, tails, tails + 0.6 * ways, size, 1, color=INK, ec="white", lw=0.5, zorder=4
        )
        legend.mark("fatal move", color=INK, marker=">", ms=5)
    if in_place.any():
        cross: Style = {"marker": "X", "ls": "none", "mfc": INK, "mec": "white"}
        view.ax.plot(*ends[in_place, 0].T, ms=size, zorder=4, **cross)
        legend.mark("fatal move on the spot", **cross)
    view.frame()
    dead = counted(len(survey.dead_states), "dead state")
    note = f"{counted(len(fatal), 'fatal move')}, into {dead}"
    add_title(
        view.ax,
        "Where the game is lost",
        outcome(survey).capitalize() if survey.length is None else note + part_note(survey),
    )
    legend.draw(view.ax)
    return view.ax
