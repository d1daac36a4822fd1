"""The transition table: a puzzle's states as numbers, whichever way they were found."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from math import inf
from operator import itemgetter
from typing import ClassVar, NamedTuple, cast

import numpy as np

from graphs.model.aliases import Key, Parents, State
from graphs.model.graph import Array
from graphs.model.moves import priced_moves_of
from graphs.model.puzzle import Puzzle
from graphs.model.states import same_state
from graphs.model.wording import brief

BEYOND = -1
"""The number of any state that a table does not hold."""


class Scope(NamedTuple):
    """How much of a puzzle to compile. The default is all that its start reaches."""

    starts: Sequence[State] = ()
    """Where to grow from, if not from the puzzle's own start."""
    depth: int | None = None
    to_goal: bool = False
    """Whether to stop at the first goal, which is then the table's last state."""
    graph_up_to: float = inf
    """With more states than this no graph is wanted, and only ``Table.shortest`` is asked for."""


class Edges(NamedTuple):
    """Legal moves, as numbers of states and positions in the table's ``move_names``."""

    sources: Array
    targets: Array
    moves: Array
    costs: Array | None = None


class Play(NamedTuple):
    """Some moves, the states that they pass, and what they cost."""

    moves: list[str]
    states: list[State]
    cost: float


class Table(ABC):
    """The states within a scope, numbered in breadth-first order, and the moves between them."""

    is_spread: ClassVar[bool]
    goals: list[int]
    has_edges: bool
    """False if the search outgrew the scope's ``graph_up_to``."""
    has_costs: bool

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
    def shortest(self) -> Play | None:
        """Return the way to the first goal, if there is one."""


def play_along(puzzle: Puzzle, path: Sequence[State], key: Key | None = None) -> Play:
    """Find the legal play that passes these states, or states with the same keys.

    Where several moves would do, the first of the cheapest is taken.
    """
    name_of = key or (lambda state: state)
    moves, names, states, cost = priced_moves_of(puzzle), [], [path[0]], cast(float, 0)
    for wanted in map(name_of, path[1:]):
        ways = [way for way in moves(states[-1]) if same_state(name_of(way[1]), wanted)]
        if not ways:
            raise ValueError(_no_such_move(states[-1], wanted, key))
        name, after, price = min(ways, key=itemgetter(2))
        names.append(name)
        states.append(after)
        cost += price
    return Play(names, states, cost)


def _no_such_move(state: State, wanted: object, key: Key | None) -> str:
    if key is None:
        return (
            f"no move leads from {brief(state)} to {brief(wanted)}: the puzzle is wrongly declared "
            "reversible, or its moves differ between calls"
        )
    return (
        f"no move leads from {brief(state)} to a state with the key {brief(wanted)}: "
        "the key merges states that differ, or the graph has been edited"
    )


def objects(items: Collection[object]) -> Array:
    """Make an array of the items themselves, even if they are tuples."""
    return np.fromiter(items, dtype=object, count=len(items))


def path_to(state: State, parents: Parents) -> list[State]:
    """Follow the parents from a state back to a start, and return that way from its start."""
    path = [state]
    while (parent := parents[path[-1]]) is not None:
        path.append(parent)
    return path[::-1]
