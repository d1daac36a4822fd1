"""The least that a puzzle must be."""

import inspect
from collections.abc import Iterable
from typing import Any, Protocol, cast, runtime_checkable

from typing_extensions import TypeVar

from graphs.model.aliases import State

S = TypeVar("S", default=Any)
"""The type of a puzzle's states."""


@runtime_checkable
class Puzzle(Protocol[S]):
    """Any object with these three members is a puzzle; there is nothing to inherit."""

    @property
    def start(self) -> S:
        """The state in which the game begins."""

    def moves(self, state: S, /) -> Iterable[tuple[str, S] | tuple[str, S, float]]:
        """List the legal moves.

        Parameters
        ----------
        state
            The state to move from.

        Yields
        ------
        tuple
            A move's name, the state that it leads to and, if moves have costs, its cost.
        """

    def is_goal(self, state: S, /) -> bool:
        """Say whether a state wins.

        Parameters
        ----------
        state
            The state to judge.

        Returns
        -------
        bool
            True for a goal.
        """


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
    if inspect.ismethod(cast(Puzzle, puzzle).start):
        raise TypeError("start is a method: make it an attribute or a property")


def as_state(puzzle: Puzzle, state: State) -> State:
    """Return a state that was typed as a plain tuple, as the puzzle's own NamedTuple."""
    start = puzzle.start
    is_typed = type(state) is tuple and hasattr(start, "_make") and len(state) == len(start)
    return start._make(state) if is_typed else state
