"""The least that a puzzle must be."""

import inspect
from collections.abc import Iterable
from typing import Any, Protocol, runtime_checkable

from typing_extensions import TypeIs, TypeVar

from graphs.common.aliases import State
from graphs.common.wording import brief

S = TypeVar("S", default=Any)
"""The type of a puzzle's states."""


@runtime_checkable
class Puzzle(Protocol[S]):
    """Any object with these three members is a puzzle; there is nothing to inherit."""

    @property
    def start(self) -> Any:  # not S, which pyright would not match with a cached_property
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


_MEMBERS = ("start", "moves", "is_goal")


def is_puzzle(thing: object) -> TypeIs[Puzzle]:
    """Say whether something is a puzzle. From Python 3.12, ``isinstance`` misses a wrapper."""
    return all(hasattr(thing, name) for name in _MEMBERS)


def require_puzzle(puzzle: object) -> None:
    """Raise a TypeError that says what to pass, unless this is a puzzle."""
    if isinstance(puzzle, type):
        raise TypeError(f"expected a puzzle, got the class {puzzle.__name__}: call it to make one")
    if isinstance(puzzle, list):
        raise TypeError("expected one puzzle, got a list: pick a case, as in cases[0]")
    if is_puzzle(puzzle):
        if inspect.ismethod(puzzle.start):
            raise TypeError("start is a method: make it an attribute or a property")
        return
    kind = type(puzzle).__name__
    if hasattr(puzzle, "adj"):
        raise TypeError(
            'this needs the rules, and a graph may have been edited: pass G.graph["puzzle"], or '
            "make a puzzle of your own graph with graphs.from_successors"
        )
    if hasattr(puzzle, "puzzle"):
        graph = ", or its .graph where a graph will do" if hasattr(puzzle, "graph") else ""
        raise TypeError(f"expected a puzzle, got a {kind}: pass its .puzzle{graph}")
    missing = ", ".join(name for name in _MEMBERS if not hasattr(puzzle, name))
    raise TypeError(f"a puzzle has start, moves and is_goal; {kind} lacks {missing}")


def require_state(state: State) -> None:
    if state is None:
        raise TypeError("None cannot be a state: leave an illegal move out of moves altogether")
    try:
        hash(state)
    except TypeError as error:
        raise TypeError(
            f"the state {brief(state)} is not hashable ({error}): use a tuple for a list, a "
            "frozenset for a set, and a NamedTuple or a frozen dataclass for a dict or an object"
        ) from None


def as_state(puzzle: Puzzle, state: State) -> State:
    """Return a state that was typed as a plain tuple, as the puzzle's own NamedTuple."""
    start = puzzle.start
    is_typed = type(state) is tuple and hasattr(start, "_make") and len(state) == len(start)
    return start._make(state) if is_typed else state
