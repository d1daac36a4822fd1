"""The transition table: a puzzle's states as numbers, whichever way they were found."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from typing import ClassVar, NamedTuple

import numpy as np

from graphs.model.aliases import State
from graphs.model.graph import Array

BEYOND = -1
"""The number of any state that a table does not hold."""


class Scope(NamedTuple):
    """How much of a puzzle to compile. The default is all that its start reaches."""

    starts: Sequence[State] = ()
    """Where to grow from, if not from the puzzle's own start."""
    depth: int | None = None
    to_goal: bool = False
    """Whether to stop at the first goal, which is then the table's last state."""
    all_edges: bool = True
    """If false, only ``Table.shortest`` will be asked for."""


class Edges(NamedTuple):
    """Legal moves, as numbers of states and positions in the table's ``move_names``."""

    sources: Array
    targets: Array
    moves: Array


class Play(NamedTuple):
    """Some moves, and the states that they pass."""

    moves: list[str]
    states: list[State]


class Table(ABC):
    """The states within a scope, numbered in breadth-first order, and the moves between them."""

    is_spread: ClassVar[bool]
    goals: list[int]

    @abstractmethod
    def __len__(self) -> int:
        """Count the states."""

    @property
    @abstractmethod
    def move_names(self) -> Array:
        """The names that edges refer to, among which one may stand many times."""

    @abstractmethod
    def states(self, numbers: Sequence[int]) -> list[State]:
        """Make the Python objects of some states."""

    @abstractmethod
    def edges(self, first: int, last: int) -> Edges:
        """List the moves out of the states from ``first`` up to ``last``, in the rules' order."""

    @abstractmethod
    def found_by(self, number: int) -> tuple[int, str] | None:
        """Return the state and the move that first led to a state, or None for a start."""

    def shortest(self) -> Play | None:
        """Return the way to the first goal, if there is one."""
        if not self.goals:
            return None
        numbers, moves = [self.goals[0]], []
        while step := self.found_by(numbers[-1]):
            numbers.append(step[0])
            moves.append(step[1])
        return Play(moves[::-1], self.states(numbers[::-1]))


def objects(items: Collection[object]) -> Array:
    """Make an array of the items themselves, even if they are tuples."""
    return np.fromiter(items, dtype=object, count=len(items))
