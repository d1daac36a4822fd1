"""The transition table: a puzzle's states as numbers, whichever way they were found."""

from abc import ABC, abstractmethod
from collections.abc import Collection
from typing import ClassVar, NamedTuple

import numpy as np

from graphs.model.aliases import State
from graphs.model.graph import Array


class Edges(NamedTuple):
    """Legal moves out of a list of states. ``sources`` are positions in that list.

    ``moves`` are positions in the table's ``move_names``.
    """

    sources: Array
    targets: Array
    moves: Array


class Play(NamedTuple):
    moves: list[str]
    states: list[State]


class Table(ABC):
    """Numbered states and the moves between them. Not all need be within the scope."""

    is_spread: ClassVar[bool]

    @property
    @abstractmethod
    def size(self) -> int:
        """Every state's number is less than this."""

    @property
    @abstractmethod
    def reached(self) -> Array:
        """The states within the scope, in breadth-first order."""

    @property
    @abstractmethod
    def move_names(self) -> Array:
        """The names that edges refer to, in which one may stand many times."""

    @abstractmethod
    def states(self, ids: Array) -> list[State]:
        """Make the Python objects of some states."""

    @abstractmethod
    def wins(self, ids: Array) -> Array:
        """For each of some states, whether it is a goal."""

    @abstractmethod
    def edges(self, ids: Array) -> Edges:
        """List the moves out of some states, in the rules' order."""

    @abstractmethod
    def shortest(self) -> Play | None:
        """The way to the first goal."""


def objects(items: Collection[object]) -> Array:
    """An array of the items themselves, even if they are tuples."""
    return np.fromiter(items, dtype=object, count=len(items))
