"""Reading what a user passes as a state or a goal: a state of this puzzle, or a refusal."""

from collections.abc import Collection, Container, Iterable
from functools import partial
from itertools import islice
from numbers import Integral
from typing import Any

from graphs.common.aliases import Cell, State
from graphs.common.wording import brief, listed
from graphs.model.look import is_on
from graphs.model.moves import raw_moves_of
from graphs.model.places import footprint, is_located, look_of
from graphs.model.protocols import (
    ListsFieldValues,
    ReadsStates,
    WalksFreely,
    can_rely_on,
    implements,
)
from graphs.model.puzzle import Puzzle, as_state, is_puzzle, require_state
from graphs.model.states import is_like
from graphs.model.step_rules import BoardRules, plays_by_step
from graphs.rules.goals import Goal, as_goal, is_collection, is_test
from graphs.rules.record import original_of, table_of


def read_state(puzzle: Puzzle, given: Any, role: str) -> State:
    """Return the state that was given as ``role``, such as "the start".

    It may be a tuple or a list of a record's fields, another puzzle, whose start is meant, or
    whatever the puzzle's ``read_state`` takes.
    """
    state = given.start if is_puzzle(given) and not is_like(given, puzzle.start) else given
    try:
        if implements(puzzle, ReadsStates):
            return puzzle.read_state(state)
        if isinstance(puzzle.start, tuple) and _is_list(state):
            state = tuple(state.tolist() if hasattr(state, "tolist") else state)
    except (TypeError, ValueError) as error:
        raise _no_state(puzzle, given, role, str(error)) from None
    require_state(typed := as_state(puzzle, state))
    if fault := _fault_of(puzzle, typed, is_converted=typed is not state):
        raise _no_state(puzzle, given, role, fault)
    return typed


def _is_list(value: object) -> bool:
    return isinstance(value, list) or getattr(value, "ndim", 0) == 1


def _fault_of(puzzle: Puzzle, state: State, *, is_converted: bool) -> str | None:
    """Say what shows that a value is no state. Where nothing does, it is taken for one."""
    rules, is_usual = original_of(puzzle), is_like(state, puzzle.start)
    if (table := table_of(puzzle)) is not None:
        is_listed = (is_usual and not table.lists_every_state) or table.lists(state)
        return None if is_listed else "no move leads to it or from it"
    if isinstance(rules, BoardRules) and plays_by_step(rules):
        if type(state) is not rules.State:
            return f"it is no {rules.State.__name__}"
        if not (_is_cell(state[:2]) and _is_within(rules, state[:2])):
            return "it is not on the board"
        is_usual = not is_converted
    if is_like(state, puzzle.start) and can_rely_on(rules, ListsFieldValues):
        for name, values in rules.field_values().items():
            if (value := getattr(state, name)) not in values:
                return f"its {name} is {brief(value)}, not {listed(map(brief, values), 'or')}"
    try:
        if not is_usual and not puzzle.is_goal(state):
            list(islice(raw_moves_of(puzzle)(state), 100))
    except Exception as error:
        return f"the rules raise {type(error).__name__} on it"
    return None


def _no_state(puzzle: Puzzle, given: object, role: str, fault: str) -> ValueError:
    return ValueError(
        f"{role} {brief(given)} is not a state of this puzzle ({fault}). A state is written like "
        f"the puzzle's start, {brief(puzzle.start)}"
    )


def read_goal(
    puzzle: Puzzle, given: Any, known: Container[State] = (), role: str = "the goal"
) -> Goal:
    """Read a test, a state, a cell, or a collection of states and cells.

    A cell means any state there. What is in ``known`` is a state, whatever the rules make of it.
    """
    if is_test(given) or isinstance(given, range):
        return as_goal(given, puzzle.start)
    if isinstance(given, frozenset) and isinstance(puzzle.start, frozenset):
        return as_goal(given, puzzle.start)
    states: list[State] = []
    cells: list[Cell] = []
    for item in _items(puzzle, given, known):
        if is_in(known, item):
            states.append(as_state(puzzle, item))
        elif cell := _as_cell(puzzle, item, role):
            cells.append(cell)
        else:
            states.append(read_state(puzzle, item, role))
    if not cells:
        return as_goal(states, puzzle.start)
    return Goal(partial(_is_among, puzzle, frozenset(states), frozenset(cells)), cells=cells)


def _items(puzzle: Puzzle, given: Any, known: Container[State]) -> Iterable[Any]:
    if is_in(known, given):
        return [given]
    if implements(puzzle, ReadsStates) and isinstance(given, Collection):
        try:
            return [puzzle.read_state(given)]
        except (TypeError, ValueError):
            is_many = not isinstance(given, str) and not all(map(_is_number, given))
            return given if is_many else [given]
    is_cells = type(given) is tuple and has_cells(puzzle) and all(map(_is_cell, given))
    if is_cells and isinstance(puzzle.start, tuple) and len(given) == len(puzzle.start):
        is_cells = not all(map(_is_cell, puzzle.start))  # or else it is a state of several pieces
    return given if is_cells or is_collection(given, puzzle.start) else [given]


def is_in(known: Container[State], value: object) -> bool:
    try:
        return value in known
    except TypeError:  # it cannot be hashed
        return False


def has_cells(puzzle: Puzzle) -> bool:
    """Say whether a state stands on a cell, and holds more than that cell."""
    if not is_located(puzzle, puzzle.start) or implements(puzzle, WalksFreely):
        return False
    return not (isinstance(puzzle.start, tuple) and _is_cell(puzzle.start))


def _as_cell(puzzle: Puzzle, given: Any, role: str) -> Cell | None:
    if not (has_cells(puzzle) and _is_cell(given)):
        return None
    cell, look = (int(given[0]), int(given[1])), look_of(puzzle)
    if look is not None and not is_on(look, cell):
        raise ValueError(
            f"{role} {cell} is not a cell of this {look.shape[0]}×{look.shape[1]} board"
        )
    return cell


def _is_number(value: object) -> bool:
    return isinstance(value, Integral)


def _is_cell(value: Any) -> bool:
    is_pair = (isinstance(value, tuple) or _is_list(value)) and len(value) == 2
    return is_pair and all(map(_is_number, value))


def _is_within(board: BoardRules, cell: Cell) -> bool:
    return 0 <= cell[0] < len(board.rows) and 0 <= cell[1] < len(board.rows[0])


def _is_among(
    puzzle: Puzzle, states: frozenset[State], cells: frozenset[Cell], state: State
) -> bool:
    return state in states or not cells.isdisjoint(footprint(puzzle, state))
