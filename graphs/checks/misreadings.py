"""Moves and states that were not written in the shape in which they are read."""

from collections.abc import Collection
from contextlib import suppress
from copy import deepcopy
from dataclasses import fields, is_dataclass
from enum import Enum
from itertools import islice
from numbers import Real

from graphs.checks.witness import Witness
from graphs.common.aliases import State
from graphs.common.traversal import breadth_first
from graphs.common.wording import brief
from graphs.model.moves import as_weighted_move, moves_of, raw_moves_of
from graphs.model.puzzle import Puzzle
from graphs.model.states import is_like, same_state
from graphs.model.step_rules import BoardRules
from graphs.rules.record import has_bare_successors, original_of, table_of

_FIRST_MOVES = 20
_MOST_MOVES = 5_000
_FIRST_STATES = 200

IDENTITY = Witness(
    "states compare by identity, as their class has no __eq__, so none is ever met twice: use a "
    "NamedTuple or a frozen dataclass, or write __eq__ and __hash__ for equality",
    TypeError,
)


def misread_moves(puzzle: Puzzle) -> Witness | None:
    """Name the true shape of a function's moves, if they lead to no state but hold one.

    That takes a first move whose next state is unlike the start and cannot be played, while another
    part of it is like the start and can be. A table has been checked when it was given.
    """
    if isinstance(original_of(puzzle), BoardRules) or table_of(puzzle):
        return None

    def is_meant(value: object) -> bool:
        return has_shape(value, puzzle.start) and _is_played(puzzle, value)

    try:
        moves = list(islice(raw_moves_of(puzzle)(puzzle.start), _FIRST_MOVES))
    except Exception:  # the search has reported this already
        return None
    nexts = [as_weighted_move(move)[1] for move in moves]
    if any(has_shape(after, puzzle.start) or _is_played(puzzle, after) for after in nexts):
        return None
    for move, after in zip(moves, nexts):
        if not has_bare_successors(puzzle) and (is_meant(move) or is_meant(move[0])):
            return Witness(
                f"moves gave {brief(move)}, whose next state would be {brief(after)}. A move is "
                "(name, next_state) or (name, next_state, cost), in that order. For next states "
                "with no names, use graphs.from_successors",
                TypeError,
            )
        if has_bare_successors(puzzle) and isinstance(after, tuple) and any(map(is_meant, after)):
            return Witness(
                f"{brief(after)} is read as a state. If it is (next_state, cost), pass "
                "weighted=True, and if it is (name, next_state), use graphs.define",
                TypeError,
            )
    return None


def doubtful_moves(puzzle: Puzzle, met: Collection[State]) -> Witness | None:
    """Say so if the moves are pairs of numbers, and their names, taken as states, lead to a goal.

    That may be chance. Numbered actions do not count: there the search has seen the goal as a name.
    """
    if has_bare_successors(puzzle) or not isinstance(puzzle.start, Real):
        return None

    def names(state: State) -> list[State]:
        return [name for name, _ in islice(raw_moves_of(puzzle)(state), _FIRST_MOVES)]

    with suppress(Exception):  # the rules were not written for a name as a state
        seen = {name for state in islice(met, _FIRST_STATES) for name in names(state)}
        for name, _ in islice(breadth_first([puzzle.start], names), _FIRST_STATES):
            if name not in seen and puzzle.is_goal(name):
                doubt = "its moves may be (next_state, cost): if so, use graphs.from_successors"
                return Witness(f"no goal was found, and {doubt}", RuntimeWarning)
    return None


def has_shape(value: object, state: State) -> bool:
    if isinstance(value, tuple) and isinstance(state, tuple):
        return len(value) == len(state) and all(map(has_shape, value, state))
    return is_like(value, state)


def _is_played(puzzle: Puzzle, value: object) -> bool:
    """Say whether the rules treat a value as a state: it wins, or has moves."""
    with suppress(Exception):  # they were not written for such a value
        return bool(puzzle.is_goal(value)) or any(True for _ in raw_moves_of(puzzle)(value))
    return False


def compares_by_identity(value: object) -> bool:
    """Say whether a state, or any part of it, is an object with no ``__eq__``."""
    if value is None or isinstance(value, str | int | Enum):
        return False
    if type(value).__eq__ is object.__eq__:
        return True
    if is_dataclass(value):
        value = tuple(getattr(value, field.name) for field in fields(value) if field.compare)
    return isinstance(value, tuple | frozenset) and any(map(compares_by_identity, value))


def states_by_identity(puzzle: Puzzle) -> Witness | None:
    """Find a move from the start that makes a new state each time, which equals no other."""
    moves = moves_of(puzzle)
    with suppress(Exception):  # the search reports what the rules raise
        first = list(islice(moves(puzzle.start), _MOST_MOVES))
        second = list(islice(moves(puzzle.start), _MOST_MOVES))
        again = {after for _, after in second}
        after = next(after for _, after in first if after not in again)
        if not same_state(after, deepcopy(after)):
            return IDENTITY
    return None
