"""Whether walls can be blamed for keeping a piece from a cell."""

from collections.abc import Container, Iterable
from itertools import islice, product

import numpy as np
from scipy import ndimage

from analysis.questions.survey import Survey
from graphs.bases.board import BoardPuzzle
from graphs.compile.watchdog import Overrun, Watchdog
from graphs.model.aliases import Cell, State
from graphs.model.board_rules import placed
from graphs.model.look import Look, is_on, neighbors
from graphs.model.places import footprint

_MOST_MEMORIES = 200
_OPEN = range(-6, 7)


def rooms_of(look: Look, cells: Iterable[Cell]) -> set[int]:
    """The rooms that these cells lie in, a room being what chains of free cells join."""
    is_free = np.array([[not look.tiles[char].wall for char in row] for row in look.rows])
    rooms, _ = ndimage.label(is_free)
    return {int(rooms[cell]) for cell in cells if is_on(look, cell) and rooms[cell]}


def can_jump(survey: Survey) -> bool:
    """Can the piece pass between cells that no chain of free cells joins, as a knight does?"""
    puzzle = survey.puzzle
    if not isinstance(puzzle, BoardPuzzle):
        edges = survey.graph.edges(survey.distances)
        return any(not _touch(puzzle, state, after) for state, after in edges)
    memories = {placed(puzzle, state, 0, 0): None for state in survey.distances}
    trials = product(islice(memories, _MOST_MEMORIES), puzzle.move_names)
    return any(_jumps(puzzle, state, move) for state, move in trials)


def _jumps(puzzle: BoardPuzzle, state: State, move: str) -> bool:
    """Make the move on an open floor, and again with walls on all but its two ends."""
    floor = set(product(_OPEN, _OPEN))
    after = _step_on(floor, puzzle, state, move)
    if after is None or _touch(puzzle, state, after):
        return False
    ends = set(footprint(puzzle, state, after))
    return bool(_step_on(ends, puzzle, state, move) == after)


def _step_on(floor: Container[Cell], puzzle: BoardPuzzle, state: State, move: str) -> State:
    def tile(down: int, right: int) -> str:
        return puzzle.floor if (down, right) in floor else puzzle.wall

    try:
        with Watchdog():
            return puzzle.step(state, move, tile)
    except (Exception, Overrun):  # the rules need not cope with a board of our making
        return None


def _touch(puzzle: object, state: State, after: State) -> bool:
    before, now = (set(footprint(puzzle, end)) for end in (state, after))
    return any(now.intersection([cell, *neighbors(cell)]) for cell in before)
