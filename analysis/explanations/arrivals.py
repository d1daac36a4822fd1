"""When a lone piece first gets to the cells that it must win on."""

from collections.abc import Collection, Iterable, Iterator, Sequence

from analysis.survey.phrases import distance_in_words
from analysis.survey.survey import Survey, board_of
from graphs.bases.grid import BoardPuzzle
from graphs.common.aliases import Cell, State
from graphs.common.wording import listed
from graphs.model.places import cell_of, footprint, is_one_piece
from graphs.model.states import field_in_words, fields, short_label


def goal_cells(survey: Survey) -> Sequence[Cell]:
    """Return the cells that the piece itself must get to.

    Boxes to push there are another matter.
    """
    look = board_of(survey)
    return look.goals if look and is_one_piece(survey.puzzle, survey.start) else []


def arrivals(survey: Survey, cells: Collection[Cell]) -> Iterator[State]:
    """Yield the states in which any part of the piece is on one of the cells, nearest first."""
    puzzle, wanted = survey.puzzle, set(cells)
    states: Iterable[State] = survey.reached if wanted else ()
    if isinstance(puzzle, BoardPuzzle) and is_one_piece(puzzle, survey.start):
        # Pieces are slow to list, and a piece of one cell, whatever its mode, needs no list.
        of_each_mode = {state[2:]: state for state in states}.values()
        if all(footprint(puzzle, state) == [cell_of(puzzle, state)] for state in of_each_mode):
            states = (state for state in states if cell_of(puzzle, state) in wanted)
    return (state for state in states if not wanted.isdisjoint(footprint(puzzle, state)))


def first_arrival(survey: Survey, cells: Collection[Cell]) -> State:
    return next(arrivals(survey, cells), None)


def by_then(survey: Survey, distance: float) -> str:
    return f"{'at' if survey.has_costs else 'in'} {distance_in_words(survey, distance)}"


def mode_in_words(state: State) -> str:
    """Name what a piece's state holds besides its cell."""
    mode = list(fields(state).items())[2:]
    words = listed(f"{field_in_words(name)} {short_label(value, 30)}" for name, value in mode)
    return f", with {words}" if words else ""
