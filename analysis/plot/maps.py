"""Maps of the board: how far each cell is, where the game is lost, and what one edit would do."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from decimal import Decimal
from itertools import chain
from math import isfinite
from numbers import Real
from typing import NamedTuple, TypeAlias, cast

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.colors import Normalize, to_hex
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from matplotlib.patheffects import withStroke

import analysis
from analysis.plot.boards import BoardView
from analysis.plot.figures import (
    LITERAL,
    SCALE,
    Fig,
    Legend,
    Style,
    add_colorbar,
    add_title,
    board_axes,
    board_panels,
    scale_of,
)
from analysis.plot.marks import arrowheads, cell_text, lines
from analysis.plot.reasons import mark_stop, reason_of
from analysis.questions.aspects import Aspect, By, aspect_named
from analysis.questions.phrases import answer_in_words, distance_in_words, scope_note
from analysis.questions.survey import (
    Measure,
    Subject,
    Survey,
    measured,
    puzzle_in,
    real_survey,
    require_board,
)
from graphs.bases.grid import GridPuzzle
from graphs.display.motion import likeness
from graphs.display.theme import DEAD, FAINT, INK, PAPER, ROUTE, STAR, ink_on
from graphs.model.aliases import Cell, State
from graphs.model.errors import advising_only
from graphs.model.look import FLOOR, Piece, each_tile, is_on
from graphs.model.moves import same_cost
from graphs.model.naming import name_of_piece
from graphs.model.places import (
    cell_of,
    cells_under,
    is_located,
    is_one_piece,
    look_in,
    pieces_of,
    require_look,
)
from graphs.model.states import label, natural_order
from graphs.model.wording import amount, counted, listed
from graphs.search.solution import cost_of, size_in_words
from graphs.search.solving import solve

Value: TypeAlias = Measure

_TITLES = {
    "distance": "{least} to each cell",
    "distance_to_goal": "{least} from each cell to a goal",
    "slack": "{unit} lost by going through each cell",
    "count": "States reached in each cell",
}
_DEAD_CELL: Style = {"fc": "none", "ec": DEAD, "hatch": "//", "lw": 0}
_UNKNOWN_CELL: Style = {"fc": "none", "ec": FAINT, "hatch": "..", "lw": 0}
_MAX_NUMBERS = 900

_SHORTER, _LONGER = "#0b525b", "#a6611a"
"""Unlike the colors of any built-in tile."""


class _Map(NamedTuple):
    values: dict[Cell, float]
    dead: list[Cell]
    unknown: list[Cell]
    """The cells that are reached, and have no value."""
    wins: dict[Cell, float]
    """The cells on which the game can be won, and how soon."""


def reachability(
    G: Subject,
    value: Value = "distance",
    by: By | None = None,
    *,
    fig: Fig | None = None,
) -> Fig:
    """Map the board by a number, the least over each cell's states.

    A state is on the player's cell, or else on the cells of its first piece and all like it.

    Parameters
    ----------
    G
        A state graph, a puzzle or a ``Survey``.
    value
        ``"distance"`` from the start, ``"distance_to_goal"``, ``"slack"`` (the moves lost by
        going through the cell), or the ``"count"`` of states. Or your own numbers: a field, a
        function of a state, or a dict by state or by cell.
    by
        A field of the states or a function of one, for one panel per value, all on one color scale.
    fig
        A Figure or SubFigure to fill. By default, a new one.

    Returns
    -------
    matplotlib.figure.Figure
        The figure drawn on.

    Examples
    --------
    >>> ride = graphs.Monocycle.examples()[1]
    >>> fig = plot.reachability(ride)
    """
    survey, legend = real_survey(G), Legend()
    look = require_board(survey)
    aspect = None if by is None else aspect_named(survey.puzzle, list(survey.reached), by)
    groups = _grouped(survey, aspect)
    if not any(pieces_of(survey.puzzle, state) for state in survey.graph) and survey.graph:
        raise ValueError(
            "a map follows a piece, and this puzzle has none: use state_graph or stats"
        )
    fig, axes = board_panels(fig, look.shape, len(groups), margin=1.2)
    maps = {name: _measure(survey, states, value) for name, states in groups.items()}
    reason = reason_of(survey)
    numbers = [number for panel in maps.values() for number in panel.values.values()]
    scale = scale_of(numbers, 0.5 if value == "slack" else 1)  # the first moves lost matter most
    numbered = len(numbers) <= _MAX_NUMBERS
    look = replace(
        look,
        goals=list(reason.get("targets") or look.goals or _wins_by_cell(survey, survey.reached)),
    )

    for ax, (name, panel) in zip(axes, maps.items()):
        view = BoardView(ax, look_in(survey.puzzle, look, groups[name]), legend)
        if survey.start in groups[name][:1]:
            for cell in _cells(survey, survey.start):
                view.start(cell)
        is_missed = by is not None and not panel.wins
        view.goals(look.goals, "goal, not won in this panel" if is_missed else "goal", is_missed)
        view.tiles(covered=True, plain=True)
        _paint(view, panel, scale, numbered, "no value" if survey.horizon is None else "unknown")
        if value == "distance" and numbered and is_one_piece(survey.puzzle, survey.start):
            _note_later_wins(view, panel)
        if reason.get("furthest") in groups[name]:
            mark_stop(view, reason)
        view.frame()
        if aspect:
            won = f": goal at {amount(min(panel.wins.values()))}" if panel.wins else ""
            ax.set_title(f"{aspect.name} = {name:.24}{won}", fontsize=9.5, **LITERAL)
    free = sum(not tile.wall for _, tile in each_tile(look))
    if any(len({*panel.values, *panel.dead, *panel.unknown}) < free for panel in maps.values()):
        where = "" if survey.horizon is None else " in this part"
        legend.color(f"not reached{where}", FLOOR.color)
    unit = "states" if value == "count" else measured(survey, value)[0]
    title = f"The least {unit} on each cell"
    if isinstance(value, str) and value in _TITLES:
        words = ("Least cost", "Cost") if survey.has_costs else ("Fewest moves", "Moves")
        title = _TITLES[value].format(least=words[0], unit=words[1])
    if numbers:
        add_colorbar(axes, scale, unit, are_whole=not any(number % 1 for number in numbers))
    title += f", by {aspect.name}" if aspect else ""
    if survey.starts and not is_one_piece(survey.puzzle, survey.start):
        followed = _followed(survey, survey.start)
        names = listed(dict.fromkeys(piece.name for piece in followed), "or")
        title += f", for any {names}" if len(followed) > 1 else ""
        title += f", following only {name_of_piece(followed[0])}" if len(followed) == 1 else ""
    answer = _answer(survey, value, by)
    add_title(fig, title, f"{answer}. {reason['reason']}" if "reason" in reason else answer)
    legend.draw(fig)
    return fig


def cell_distances(survey: Survey) -> dict[Cell, float]:
    return _measure(survey, list(survey.reached), "distance").values


def draw_distances(view: BoardView, survey: Survey, scale: Normalize) -> None:
    """Map one puzzle's distances on a scale that others share, under its route."""
    panel = _measure(survey, list(survey.reached), "distance")
    for cell in _cells(survey, survey.start):
        view.start(cell)
    view.goals(reason_of(survey).get("targets") or view.look.goals or list(panel.wins))
    view.tiles(covered=True, plain=True)
    route = [cell_of(survey.puzzle, state) for state in survey.path]
    if len(set(route)) > 1 and is_located(survey.puzzle, survey.start):
        x, y = np.transpose([view.at(cell) for cell in route])
        outline = [withStroke(linewidth=3.4, foreground=PAPER)]
        view.ax.plot(x, y, color=ROUTE, lw=1.8, zorder=2.5, path_effects=outline, gid="route")
        view.legend.mark("a best route", color=ROUTE, lw=2)
    _paint(view, panel, scale, len(panel.values) <= _MAX_NUMBERS, "unknown", crossed=route)
    if len(panel.values) < sum(not tile.wall for _, tile in each_tile(view.look)):
        view.legend.color("not reached", FLOOR.color)
    view.frame()


def _answer(survey: Survey, value: Value, by: By | None) -> str:
    if survey.cost is None:
        return answer_in_words(survey)
    answer = f"The shortest solution takes {distance_in_words(survey, survey.cost)}"
    if survey.has_costs:
        answer = f"The cheapest solution costs {amount(survey.cost)}"
    if value == "distance" and by is None and is_one_piece(survey.puzzle, survey.start):
        cell = cell_of(survey.puzzle, survey.path[-1])
        touched = next(d for s, d in survey.reached.items() if cell_of(survey.puzzle, s) == cell)
        if touched < survey.cost:
            answer += f"; its last cell is first reached at {amount(touched)}"
    return answer + scope_note(survey)


def _grouped(survey: Survey, aspect: Aspect | None) -> dict[str, list[State]]:
    if aspect is None or not survey.reached:
        return {"": list(survey.reached)}
    groups = defaultdict(list)
    for state in survey.reached:
        groups[aspect.of(state)].append(state)
    are_numbers = all(isinstance(key, Real) for key in groups)
    keys = sorted(groups, key=natural_order) if are_numbers else groups
    return {label(key): groups[key] for key in keys}


def _followed(survey: Survey, state: State) -> list[Piece]:
    """List the pieces that a map follows: the player, or the first piece and all like it."""
    pieces = pieces_of(survey.puzzle, state)
    if is_located(survey.puzzle, state):
        return pieces[:1]
    return [piece for piece in pieces if likeness(piece) == likeness(pieces[0])]


def _cells(survey: Survey, state: State) -> list[Cell]:
    if is_located(survey.puzzle, state):
        return [cell_of(survey.puzzle, state)]
    return [piece.cell for piece in _followed(survey, state)]


def _note_later_wins(view: BoardView, panel: _Map) -> None:
    """Say when the game is won on a cell, where that is later than the first arrival."""
    for cell, won in panel.wins.items():
        if not same_cost(won, panel.values[cell]) and view.cell_points >= 17:
            (x, y), box = view.at(cell), {"boxstyle": "round,pad=0.1", "fc": STAR, "ec": "none"}
            text = f"won {amount(won)}"
            cell_text(
                view.ax, (x - 0.12, y - 0.36), text, 0.18, fit=7, smallest=5, bbox=box, gid="won"
            )


def _wins_by_cell(survey: Survey, states: Iterable[State]) -> dict[Cell, float]:
    goals, wins = set(survey.goals), dict[Cell, float]()
    for state in filter(goals.__contains__, states):
        if state in survey.distances:
            for cell in _cells(survey, state):
                wins.setdefault(cell, survey.reached[state])
    return wins


def _dead_cells(survey: Survey, states: Iterable[State]) -> list[Cell]:
    """List the cells on which every state is dead.

    A part of a graph has none, as any cell may have more states.
    """
    lost, is_dead = set(survey.dead_states), dict[Cell, bool]()
    for state in states if lost and survey.horizon is None else ():
        for cell in _cells(survey, state):
            is_dead[cell] = is_dead.get(cell, True) and state in lost
    return [cell for cell, dead in is_dead.items() if dead]


def _measure(survey: Survey, states: list[State], value: Value) -> _Map:
    cells: defaultdict[Cell, list[State]] = defaultdict(list)
    for state in states:
        for cell in _cells(survey, state):
            cells[cell].append(state)
    values: dict[Cell, float] = {}
    if isinstance(value, Mapping) and not any(map(value.__contains__, survey.reached)):
        values = {cell: number for cell, number in value.items() if number is not None}
    elif value == "count":
        values = {cell: len(members) for cell, members in cells.items()}
    else:
        _, of_state = measured(survey, value)
        for cell, members in cells.items():
            if numbers := [number for number in map(of_state, members) if number is not None]:
                values[cell] = min(numbers)
    if not all(isinstance(number, Real | Decimal) for number in values.values()):
        raise ValueError("a map shows numbers, and these values are not all numbers")
    values = {cell: float(number) for cell, number in values.items() if isfinite(number)}
    dead = [] if survey.cost is None else _dead_cells(survey, states)  # or all would be
    known = {*values, *dead}
    unknown = [cell for cell in cells if cell not in known]
    return _Map(values, dead, unknown, _wins_by_cell(survey, states))


def _paint(
    view: BoardView,
    panel: _Map,
    scale: Normalize,
    numbered: bool,
    blank: str,
    crossed: Iterable[Cell] = (),
) -> None:
    values = {cell: number for cell, number in panel.values.items() if is_on(view.look, cell)}
    grid = np.ma.masked_all(view.look.shape)
    for cell, number in values.items():
        grid[cell] = number
    view.image(grid, view.look.offset, cmap=SCALE, norm=scale, zorder=1, gid="values")
    _hatch(view, panel.dead)
    _hatch(view, panel.unknown, blank, _UNKNOWN_CELL)
    under_lines = {*panel.dead, *crossed}
    for cell, number in values.items() if numbered and view.cell_points >= 17 else ():
        color = to_hex(SCALE(scale(number)))
        text = cell_text(
            view.ax,
            view.at(cell),
            f"{number:.3g}" if number % 1 else str(int(number)),
            0.36,
            ink_on(color),
        )
        if cell in under_lines:
            text.set_path_effects([withStroke(linewidth=4, foreground=color)])


def _hatch(
    view: BoardView,
    cells: Collection[Cell],
    name: str = "dead: no way to win",
    style: Style = _DEAD_CELL,
) -> None:
    if cells:
        outlines = Path.make_compound_path_from_polys(view.outlines(map(view.at, cells)))
        view.ax.add_artist(PathPatch(outlines, zorder=2, gid=name.split(":")[0], **style))
        view.legend.patch(name, **style)


def traps(G: Subject, *, ax: Axes | None = None) -> Axes:
    """Draw where the game is lost.

    For one piece, an arrow is a move that loses from some state. Where a player moves other
    things, a cell is shaded if moving one of those onto it loses.

    Parameters
    ----------
    G
        A state graph, a puzzle or a ``Survey``.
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
    survey, legend = real_survey(G), Legend()
    look, puzzle = require_board(survey), survey.puzzle
    view = BoardView(board_axes(ax, look.shape), look_in(puzzle, look, [survey.start]), legend)
    view.goals(list(look.goals) or _wins_by_cell(survey, survey.reached))
    view.tiles(covered=True)
    if is_one_piece(puzzle, survey.start):
        view.start(cell_of(puzzle, survey.start))
        _hatch(view, _dead_cells(survey, survey.reached))
        _arrows(view, {(cell_of(puzzle, u), cell_of(puzzle, v)) for u, _, v in survey.fatal_moves})
    else:
        view.pieces(pieces_of(puzzle, survey.start))
        _shade(view, survey)
    view.frame()
    dead = counted(len(survey.dead_states), "dead state")
    note = f"{counted(len(survey.fatal_moves), 'fatal move')}, into {dead}{scope_note(survey)}"
    add_title(
        view.ax,
        "Where the game is lost",
        answer_in_words(survey) if survey.length is None else note,
    )
    legend.draw(view.ax)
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
    _hatch(view, sorted(entered - safe), f"always: a {thing} here {verdict}", always)
    _hatch(view, sorted(entered & safe), f"at times: a {thing} here can lose", at_times)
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
        heads, halo = tails + 0.6 * ways, [withStroke(linewidth=size / 4 + 1.5, foreground="white")]
        lines(view.ax, tails, heads, color=INK, lw=size / 5, path_effects=halo, gid="fatal")
        arrowheads(view.ax, tails, heads, size, 1, color=INK, ec="white", lw=0.5, zorder=4)
        view.legend.mark("fatal move", color=INK, marker=">", ms=5, path_effects=halo)
    if in_place.any():
        cross: Style = {"marker": "X", "ls": "none", "mfc": INK, "mec": "white"}
        view.ax.plot(*ends[in_place, 0].T, ms=size, zorder=4, **cross)
        view.legend.mark("fatal move on the spot", **cross)


@advising_only()
def what_if(puzzle: Subject, *, ax: Axes | None = None) -> Axes:
    """Map what one edit would do to the length: floor to a wall, or anything else to floor.

    Parameters
    ----------
    puzzle
        A puzzle on a grid, or its state graph or ``Survey``.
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
    lengths, found = analysis.what_if(board), solve(board, engine="scipy")
    length = cost_of(found)
    view = BoardView(board_axes(ax, board.shape), require_look(board), Legend())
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
        for cell, text in texts.items() if view.cell_points >= 12 else ():
            cell_text(view.ax, view.center(cell), text, 0.36, ink_on(color))
    view.frame()
    now = "there is no solution" if found is None else f"it takes {size_in_words(found)}"
    add_title(view.ax, "What if one floor were a wall, or another tile floor?", f"As it is, {now}")
    view.legend.draw(view.ax)
    return view.ax
