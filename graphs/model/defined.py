"""A puzzle made of three callables or values."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import partial
from operator import contains, eq
from typing import TypeAlias

from graphs.model.aliases import State
from graphs.model.puzzle import Puzzle

Moves: TypeAlias = Iterable[tuple[str, State]]


@dataclass(frozen=True)
class _Defined:
    start: State
    moves: Callable[[State], Moves]
    is_goal: Callable[[State], bool]


def define(
    start: State,
    moves: Callable[[State], Moves] | Mapping[State, Mapping[str, State]],
    is_goal: Callable[[State], bool] | State,
) -> Puzzle:
    """Make a puzzle from three callables or values, with no class.

    Parameters
    ----------
    start
        The first state, or a function that returns it.
    moves
        A function from a state to ``(name, next_state)`` pairs, or a dict
        ``{state: {name: next_state}}``.
    is_goal
        A function from a state to a bool, one goal state, or a list or set of them.

    Returns
    -------
    Puzzle
        An object with ``start``, ``moves`` and ``is_goal``.

    Examples
    --------
    >>> doubling = define(1, lambda n: [("double", 2 * n % 11), ("add", (n + 1) % 11)], 9)
    >>> graphs.solve(doubling).moves
    ['double', 'double', 'double', 'add']
    """
    if isinstance(is_goal, list | set):
        is_goal = partial(contains, frozenset(is_goal))
    return _Defined(
        start() if callable(start) else start,
        moves if callable(moves) else partial(_look_up, moves),
        is_goal if callable(is_goal) else partial(eq, is_goal),
    )


def _look_up(table: Mapping[State, Mapping[str, State]], state: State) -> Moves:
    return table.get(state, {}).items()
