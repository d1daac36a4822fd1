"""What each part of ``explain`` hands back."""

from collections.abc import Collection, Sequence
from typing import Any, Literal, NamedTuple, TypeAlias

from analysis.questions.alterations import board_of
from analysis.questions.survey import Survey
from graphs.model.aliases import Cell, State
from graphs.model.places import footprint, is_one_piece

Verdict: TypeAlias = Literal[
    "solvable", "walled off", "cut off by the rules", "wrong state", "no goal", "edited", "unknown"
]


class Account(NamedTuple):
    verdict: Verdict
    sentences: list[str]
    facts: dict[str, Any]


def goal_cells(survey: Survey) -> Sequence[Cell]:
    """The cells that the piece itself must get to. Boxes to push there are another matter."""
    look = board_of(survey)
    return look.goals if look and is_one_piece(survey.puzzle, survey.start) else []


def first_arrival(survey: Survey, cells: Collection[Cell]) -> State:
    """The nearest state in which any part of the piece is on one of the cells, or None."""
    wanted = set(cells)
    for state in survey.distances if wanted else ():
        if wanted.intersection(footprint(survey.puzzle, state)):
            return state
    return None
