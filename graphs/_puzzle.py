"""The least that a puzzle must be."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import partial
from operator import contains, eq
from typing import Any, Protocol, TypeAlias, runtime_checkable

State: TypeAlias = Any
"""Any hashable value."""

Moves: TypeAlias = Iterable[tuple[str, State]]


@runtime_checkable
class Puzzle(Protocol):
    """Any object with these three members is a puzzle; there is nothing to inherit."""

    @property
    def start(self) -> State:
        """The state in which the game begins."""

    def moves(self, state: State, /) -> Moves:
        """Yield ``(name, next_state)`` for each legal move."""

    def is_goal(self, state: State, /) -> bool:
        """Say whether the state wins."""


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


def require_puzzle(puzzle: object) -> None:
    if isinstance(puzzle, type):
        raise TypeError(f"expected a puzzle, got the class {puzzle.__name__}: call it to make one")
    if isinstance(puzzle, list):
        raise TypeError("expected one puzzle, got a list: pick a case, as in cases[0]")
    missing = [name for name in ("start", "moves", "is_goal") if not hasattr(puzzle, name)]
    if missing:
        raise TypeError(
            f"a puzzle has start, moves and is_goal; {type(puzzle).__name__} "
            f"lacks {', '.join(missing)}"
        )


def require_state(state: State) -> None:
    if state is None:
        raise TypeError("None cannot be a state: leave an illegal move out of moves altogether")
    try:
        hash(state)
    except TypeError as error:
        raise TypeError(
            f"the state {state!r} is not hashable ({error}): use a tuple for a list, a frozenset "
            "for a set, and a NamedTuple or a frozen dataclass for a dict or an object"
        ) from None
