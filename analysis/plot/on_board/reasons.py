"""Marking, on the board of a puzzle with no solution, the reason that ``explain`` gives."""

from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias

from matplotlib.collections import PolyCollection
from matplotlib.colors import to_rgba

from analysis.explanations.explain import explain_survey
from analysis.explanations.stops import place_of_stop
from analysis.plot.common.figures import Style
from analysis.plot.on_board.view import BoardView
from analysis.survey.survey import Survey
from graphs.common.aliases import Cell, State
from graphs.display.theme import DEAD, LIVE
from graphs.model.look import is_on
from graphs.model.places import footprint
from graphs.model.puzzle import Puzzle

Reason: TypeAlias = Mapping[str, Any]
"""An ``Explanation``'s data."""

_STOP: Style = {"fc": "none", "ec": DEAD, "lw": 2.6}
_REACHED: Style = {"fc": to_rgba(LIVE, 0.2), "lw": 0}


def reason_of(survey: Survey) -> Reason:
    """Return the facts on a graph that has no solution. They have a ``reason``, if one is known."""
    return {} if survey.cost is not None else explain_survey(survey, in_brief=True).data


def shade_reached(view: BoardView, survey: Survey, states: Iterable[State]) -> None:
    cells = set(footprint(survey.puzzle, *states))
    _outline(view, cells, "reached", _REACHED, gid="reached", zorder=0.4)


def mark_stop(view: BoardView, puzzle: Puzzle | None, reason: Reason) -> None:
    """Outline the walls, the tile or the goal's cell at which progress stops."""
    cells, name = place_of_stop(puzzle, reason)
    _outline(view, cells, name, _STOP, gid="stop", zorder=5.9, clip_on=False)


def _outline(view: BoardView, cells: Iterable[Cell], name: str, style: Style, **more: Any) -> None:
    if centers := [view.at(cell) for cell in sorted(cells) if is_on(view.look, cell)]:
        style = style | {"lw": min(style["lw"], view.cell_points / 7)}
        shapes = PolyCollection(list(view.outlines(centers)), **style, **more)
        view.ax.add_collection(shapes, autolim=False)
        view.legend.patch(name, **style)
