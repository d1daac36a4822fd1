"""The obstacle behind an unsolvable puzzle: an invariant that its goals break, or a tile."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import islice, product
from math import prod
from typing import cast

from analysis.questions.account import goal_cells
from analysis.questions.conserved.finding import invariants
from analysis.questions.conserved.invariant import Invariant, value_in_words
from analysis.questions.survey import Survey
from graphs.bases.board import BoardPuzzle
from graphs.bases.grid import GridPuzzle, repainted, unless_rules_need
from graphs.compile.obstacles import can_spread
from graphs.compile.sharing import SharedAnswers
from graphs.compile.watchdog import Overrun, Watchdog
from graphs.model.aliases import Cell, State
from graphs.model.errors import TooManyStates
from graphs.model.protocols import goal_states_of
from graphs.model.puzzle import Puzzle, as_state
from graphs.model.wording import counted, listed
from graphs.search.solution import length_of
from graphs.search.solving import solve

_MOST_GOALS = 20_000
_MOST_CELLS = 12
_MOST_STATES = 200_000


def broken_invariant(survey: Survey) -> tuple[str, Invariant] | None:
    """The simplest one by which every goal differs from every start."""
    goals = _all_goals(survey)
    if not goals:
        return None
    for invariant in invariants(survey.graph):
        try:
            values = set(map(invariant, goals))
        except (LookupError, TypeError, ValueError):  # a goal of another shape than the states
            return None
        if (
            values.isdisjoint(map(invariant, survey.starts))
            and len(set(map(invariant, survey.starts))) == 1
        ):
            which = "the goal" if len(goals) == 1 else "every goal"
            other = value_in_words(invariant, min(values)) if len(values) == 1 else "not"
            return f"In every state reached, {invariant}, but in {which} it is {other}.", invariant
    return None


def _all_goals(survey: Survey) -> list[State]:
    puzzle = survey.puzzle
    if (listed := goal_states_of(puzzle)) is not None:
        return [as_state(cast(Puzzle, puzzle), goal) for goal in listed]
    if not (isinstance(puzzle, BoardPuzzle) and can_spread(puzzle)):
        return []
    # On each goal cell, every mixture of the values that the memory's fields ever have.
    seen = [dict.fromkeys(column) for column in islice(zip(*survey.distances), 2, None)]
    cells = goal_cells(survey)
    if len(cells) * prod(map(len, seen)) > _MOST_GOALS:
        return []
    states = (puzzle.State(*cell, *memory) for cell in cells for memory in product(*seen))
    try:
        with Watchdog():
            return list(filter(puzzle.is_goal, states))
    except (Exception, Overrun):  # the rules need not cope with states of our making
        return []


def stopping_tile(survey: Survey) -> tuple[str, list[Cell]] | None:
    """Try the board with floor for one special tile, for all of a kind, and for all there are."""
    puzzle = survey.puzzle
    if not isinstance(puzzle, GridPuzzle) or survey.starts != [puzzle.start]:
        return None
    usual = puzzle.wall + puzzle.floor + puzzle.markers + puzzle.goal_tiles
    kinds = sorted(set("".join(puzzle.rows)) - set(usual))
    singles = [
        [cell]
        for kind in kinds
        if len(puzzle.find(kind)) <= _MOST_CELLS
        for cell in puzzle.find(kind)
    ]
    trials = [*singles[: 3 * _MOST_CELLS], *map(puzzle.find, kinds), puzzle.find("".join(kinds))]
    with SharedAnswers().in_use():
        for cells in dict.fromkeys(map(tuple, filter(None, trials))):
            if (length := _length_without(puzzle, cells)) is not None:
                needed = _fewest_kinds(puzzle, cells)
                length = _length_without(puzzle, needed) or length
                return _blame(puzzle, needed, length), list(needed)
    return None


def _fewest_kinds(puzzle: GridPuzzle, cells: Sequence[Cell]) -> Sequence[Cell]:
    for kind in sorted({puzzle.rows[row][col] for row, col in cells}):
        fewer = [(row, col) for row, col in cells if puzzle.rows[row][col] != kind]
        if fewer and _length_without(puzzle, fewer) is not None:
            cells = fewer
    return cells


def _length_without(puzzle: GridPuzzle, cells: Sequence[Cell]) -> int | None:
    edited = repainted(puzzle, cells, puzzle.floor)
    with suppress(TooManyStates), unless_rules_need(puzzle, cells):
        if edited is not None and edited.start == puzzle.start:
            return length_of(solve(edited, engine="scipy", max_states=_MOST_STATES))
    return None


def _blame(puzzle: GridPuzzle, cells: Sequence[Cell], length: int) -> str:
    tiles = puzzle.look.tiles
    kinds = dict.fromkeys(puzzle.rows[row][col] for row, col in cells)
    names = listed(f"the {tiles[char].name} {char!r}" for char in kinds)
    where = f" at {listed(cells)}" if len(cells) <= 3 else f", on {len(cells):,} cells"
    return f"What stops it is {names}{where}: with floor there, it takes {counted(length, 'move')}."
