"""A map of how far each cell is, or of any other number of its states."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from decimal import Decimal
from numbers import Real
from statistics import fmean, median
from typing import Literal

from analysis.plot.common.figures import Fig, board_panels
from analysis.plot.common.finishing import finish
from analysis.plot.common.legend import Cmap, Legend
from analysis.plot.common.marks import cell_text
from analysis.plot.common.typography import literal
from analysis.plot.on_board.maps import (
    MAX_NUMBERS,
    Aggregate,
    CellMap,
    Value,
    cells_of,
    followed_pieces,
    map_of,
    paint_map,
    wins_by_cell,
)
from analysis.plot.on_board.reasons import mark_stop, reason_of
from analysis.plot.on_board.view import BoardView
from analysis.survey.aspects import Aspect, By, aspect_named
from analysis.survey.measures import measured
from analysis.survey.phrases import answer_in_words, distance_in_words, scope_note
from analysis.survey.survey import Subject, Survey, real_survey, require_board
from graphs.common.aliases import State
from graphs.common.wording import amount, brief, listed
from graphs.digraph.quantities import by_state, is_series
from graphs.display.naming import name_of_piece
from graphs.display.theme import STAR
from graphs.model.look import FLOOR, each_tile
from graphs.model.moves import same_cost
from graphs.model.places import (
    cell_of,
    is_one_piece,
    look_in,
    pieces_of,
)
from graphs.model.states import label, natural_order

_TITLES = {
    "distance": "{least} to each cell",
    "distance_to_goal": "{least} from each cell to a goal",
    "slack": "{unit} lost by going through each cell",
    "count": "States reached in each cell",
}
_AGGREGATES: dict[str, tuple[str, Aggregate]] = {
    "min": ("least", min),
    "max": ("greatest", max),
    "mean": ("mean", fmean),
    "median": ("median", median),
    "sum": ("total", sum),
}


def reachability(
    G: Subject,
    value: Value = "distance",
    by: By | None = None,
    *,
    agg: Literal["min", "max", "mean", "median", "sum"] | Aggregate = "min",
    at: Iterable[float] | None = None,
    title: str | None = None,
    legend: bool = True,
    cmap: Cmap = None,
    vmin: float | None = None,
    vmax: float | None = None,
    colorbar: bool = True,
    fig: Fig | None = None,
) -> Fig:
    """Map the board by a number, by default the least over each cell's states.

    A state is on the player's cell, or else on the cells of its first piece and all like it.

    Parameters
    ----------
    G
        A state graph, a puzzle or a ``Survey``.
    value
        ``"distance"`` from the start, ``"distance_to_goal"``, ``"slack"`` (the moves lost by
        going through the cell), or the ``"count"`` of states. Or your own numbers: a field, a
        node attribute, a function of a state, a dict or a Series by state or by cell, or a column
        of ``analysis.to_frame``.
    by
        A field of the states or a function of one, for one panel per value, all on one color scale.
    agg
        What to make of the numbers of a cell's states: the least, the greatest, their mean, their
        median, their sum, or what a function makes of their list.
    at
        Distances from the start, for a row of stills of the search: each shows what it has reached
        by then.
    title, legend
        Your own title, or ``""`` for none; and False for no legend.
    cmap, vmin, vmax, colorbar
        The colors of the quantity and its limits, as in matplotlib; and False for no color bar.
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
    survey, key = real_survey(G), Legend(legend, cmap, vmin, vmax, colorbar)
    look = require_board(survey)
    if not callable(agg) and agg not in _AGGREGATES:
        raise ValueError(
            f"agg is {listed(map(repr, _AGGREGATES), 'or')}, or a function: not {agg!r}"
        )
    word, aggregate = ("value of", agg) if callable(agg) else _AGGREGATES[agg]
    name_of_value = value if isinstance(value, str) else None
    unit = "states" if name_of_value == "count" else measured(survey, value)[0]
    value = by_state(value, survey.graph) if is_series(value) else value
    kind = name_of_value if agg == "min" or name_of_value == "count" else None
    aspect = (
        None if by is None else aspect_named(survey.puzzle, list(survey.reached), by, survey.graph)
    )
    if at is not None and by is not None:
        raise ValueError("at and by each make a panel for every value, so give only one of them")
    groups = _grouped(survey, aspect) if at is None else _stills(survey, at)
    if not any(pieces_of(survey.puzzle, state) for state in survey.graph) and survey.graph:
        raise ValueError(
            "a map follows a piece, and this puzzle has none: use state_graph or stats"
        )
    fig, axes = board_panels(fig, look.shape, len(groups), margin=1.2, in_a_row=at is not None)
    maps = {name: map_of(survey, states, value, aggregate) for name, states in groups.items()}
    reason = reason_of(survey)
    numbers = [number for panel in maps.values() for number in panel.values.values()]
    # The first moves that are lost matter most.
    shading = key.shading(numbers, power=0.5 if kind == "slack" else 1)
    numbered = len(numbers) <= MAX_NUMBERS
    look = replace(
        look,
        goals=list(reason.get("targets") or look.goals or wins_by_cell(survey, survey.reached)),
    )

    for ax, (name, panel) in zip(axes, maps.items()):
        view = BoardView(ax, look_in(survey.puzzle, look, groups[name]), key)
        if survey.start in groups[name][:1]:
            for cell in cells_of(survey, survey.start):
                view.start(cell)
        is_missed = (by is not None or at is not None) and not panel.wins
        view.goals(look.goals, "goal, not won in this panel" if is_missed else "goal", is_missed)
        view.tiles(covered=True, plain=True)
        paint_map(
            view, panel, shading, numbered, "no value" if survey.horizon is None else "unknown"
        )
        if kind == "distance" and numbered and is_one_piece(survey.puzzle, survey.start):
            _note_later_wins(view, panel)
        if reason.get("furthest") in groups[name]:
            mark_stop(view, survey.puzzle, reason)
        view.frame()
        if at is not None:
            ax.set_title(name, **literal("panel"))
        elif aspect:
            won = f": goal at {amount(min(panel.wins.values()))}" if panel.wins else ""
            ax.set_title(f"{aspect.name} = {name:.24}{won}", **literal("panel"))
    free = sum(not tile.wall for _, tile in each_tile(look))
    if any(len({*panel.values, *panel.dead, *panel.unknown}) < free for panel in maps.values()):
        where = "" if survey.horizon is None else " in this part"
        key.color(f"not reached{where}", FLOOR.color)
    heading = f"The {word} {unit} on each cell"
    if kind in _TITLES:
        words = ("Least cost", "Cost") if survey.has_costs else ("Fewest moves", "Moves")
        heading = _TITLES[kind].format(least=words[0], unit=words[1])
    if numbers:
        key.add_colorbar(axes, shading, unit)
    heading += f", by {aspect.name}" if aspect else ""
    if survey.starts and not is_one_piece(survey.puzzle, survey.start):
        followed = followed_pieces(survey, survey.start)
        names = listed(dict.fromkeys(piece.name for piece in followed), "or")
        heading += f", for any {names}" if len(followed) > 1 else ""
        heading += f", following only {name_of_piece(followed[0])}" if len(followed) == 1 else ""
    answer = _answer(survey, kind, by)
    finish(
        fig, key, title, heading, f"{answer}. {reason['reason']}" if "reason" in reason else answer
    )
    return fig


def _answer(survey: Survey, value: str | None, by: By | None) -> str:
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


def _stills(survey: Survey, at: Iterable[float]) -> dict[str, list[State]]:
    """List the states within each of some distances, under a title."""
    limits = list(at) if isinstance(at, Iterable) else [at]
    if not limits or not all(isinstance(limit, Real | Decimal) and limit >= 0 for limit in limits):
        raise ValueError(f"at is a list of distances from 0 up, such as [5, 15], not {brief(at)}")
    return {
        f"within {distance_in_words(survey, limit)}": [
            state for state, far in survey.reached.items() if far <= limit or same_cost(far, limit)
        ]
        for limit in limits
    }


def _note_later_wins(view: BoardView, panel: CellMap) -> None:
    """Say when the game is won on a cell, where that is later than the first arrival."""
    for cell, won in panel.wins.items():
        if not same_cost(won, panel.values[cell]) and view.cell_points >= 17:
            (x, y), box = view.at(cell), {"boxstyle": "round,pad=0.1", "fc": STAR, "ec": "none"}
            text = f"won {amount(won)}"
            cell_text(
                view.ax, (x - 0.12, y - 0.36), text, 0.18, fit=7, smallest=5, bbox=box, gid="won"
            )
