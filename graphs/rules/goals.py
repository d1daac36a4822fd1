"""What wins: a test, one state, or a collection of states."""

from collections.abc import Callable, Collection, Iterable, Sequence
from functools import partial
from numbers import Real
from operator import contains
from typing import Any, NamedTuple

from graphs.common.aliases import Cell, State
from graphs.common.wording import brief


class Goal(NamedTuple):
    """What wins: a test of a state and, if they were listed, the states that pass it."""

    test: Callable[[State], bool]
    states: list[State] | None = None
    cells: Sequence[Cell] = ()
    """Those on which any state wins."""


def is_test(goal: object) -> bool:
    return callable(goal) and not isinstance(goal, Collection)  # as `G.nodes` is both


def as_goal(goal: Any, start: State) -> Goal:
    """Read a goal that is a function, a state, or a collection of states like ``start``."""
    if is_test(goal):
        return Goal(goal)
    if isinstance(goal, range):
        return Goal(partial(_is_in_range, goal))
    if not is_collection(goal, start):
        return Goal(partial(_is_the_goal, goal), None if goal is None else [goal])
    goals = list(goal)
    if isinstance(goal, frozenset) and isinstance(start, frozenset):  # it may be a state itself
        goals = [item for item in goals if isinstance(item, frozenset)] + [goal]
    try:
        return Goal(partial(contains, frozenset([*goals, *_itself(goal)])), goals)
    except TypeError as error:
        raise TypeError(
            f"the goal {brief(goal)} holds what cannot be a state ({error}): write each goal as "
            "the states are written, with tuples for lists and frozensets for sets"
        ) from None


def _itself(goals: State) -> list[State]:
    return [goals] if isinstance(goals, frozenset | tuple) else []


def _is_the_goal(goal: State, state: State) -> bool:
    is_equal = goal == state  # an array, if one is a numpy number and the other a tuple
    return is_equal is not False and getattr(is_equal, "shape", ()) == () and bool(is_equal)


def _is_in_range(goals: range, state: State) -> bool:
    return isinstance(state, Real) and state in goals


def is_collection(goal: State, start: State) -> bool:
    if isinstance(goal, tuple):
        return _nesting(goal) > _nesting(start) and all(_is_alike(item, start) for item in goal)
    if isinstance(goal, str | bytes) or not isinstance(goal, Iterable):
        return False
    # A frozenset may be one state or several, even where the states are frozensets.
    return type(goal) is frozenset or type(goal) is not type(start)


def _is_alike(item: State, start: State) -> bool:
    if isinstance(start, tuple):
        return isinstance(item, tuple) and len(start) > 0 and len(item) == len(start)
    return type(item) is type(start)


def _nesting(value: State) -> int:
    return 1 + max(map(_nesting, value), default=0) if isinstance(value, tuple) else 0
