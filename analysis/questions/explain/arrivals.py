"""When a lone piece first gets to the cells that it must win on."""

from collections.abc import Collection, Sequence

from analysis.questions.phrases import distance_in_words
from analysis.questions.survey import Survey, board_of
from graphs.model.aliases import Cell, State
from graphs.model.places import footprint, is_one_piece
from graphs.model.states import field_in_words, fields, short_label
from graphs.model.wording import listed


def goal_cells(survey: Survey) -> Sequence[Cell]:
    """Return the cells that the piece itself must get to.

    Boxes to push there are another matter.
    """
    look = board_of(survey)
    return look.goals if look and is_one_piece(survey.puzzle, survey.start) else []


def first_arrival(survey: Survey, cells: Collection[Cell]) -> State:
    """Return the nearest state in which any part of the piece is on one of the cells, or None."""
    wanted = set(cells)
    for state in survey.reached if wanted else ():
        if wanted.intersection(footprint(survey.puzzle, state)):
            return state
    return None


def by_then(survey: Survey, distance: float) -> str:
    return f"{'at' if survey.has_costs else 'in'} {distance_in_words(survey, distance)}"


def mode_in_words(state: State) -> str:
    """Name what a piece's state holds besides its cell."""
    mode = list(fields(state).items())[2:]
    words = listed(f"{field_in_words(name)} {short_label(value, 30)}" for name, value in mode)
    return f", with {words}" if words else ""
