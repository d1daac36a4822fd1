"""A search problem: what every method is given, whether the user gave a graph or a puzzle."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

from graphs.common.aliases import State
from graphs.common.budget import Budget
from graphs.common.traversal import WeightedSuccessors
from graphs.model.puzzle import Puzzle

if TYPE_CHECKING:  # the command lists the methods, and must start without networkx
    from graphs.solution import Solution

Neighbors: TypeAlias = Callable[[State], Iterable[State]]


class Searched(NamedTuple):
    """What every method returns."""

    path: list[State] | None
    met: Collection[State]
    """The states that it holds."""


class Problem(ABC):
    """The ``starts``, the ``moves`` with their costs, a goal test, and the limits of a search."""

    starts: Sequence[State]
    moves: WeightedSuccessors
    is_goal: Callable[[State], bool]
    budget: Budget
    puzzle: Puzzle | None
    heuristic: Callable[[State], float]
    """Set for the methods that need one."""
    has_costs: bool
    is_in_memory = False
    """Whether all its states are held already, so that no search of it is long."""

    @abstractmethod
    def goals(self) -> Sequence[State] | None:
        """List the goals, if they can be listed."""

    @abstractmethod
    def both_ways(self) -> tuple[Sequence[State], Neighbors, Neighbors]:
        """Give a bidirectional search the goals, and a state's successors and predecessors."""

    @abstractmethod
    def is_own_heuristic_admissible(self) -> bool:
        """Say whether no way is shorter here than by the puzzle's own moves and costs."""

    @abstractmethod
    def solution_along(self, path: list[State]) -> "Solution":
        """Name the moves along a path."""


class Round(NamedTuple):
    """One round of iterative deepening."""

    limit: float
    step: int
    """The number of expansions before it."""
    found_before: int
    """How many states the last of those found, after which the starts join the frontier again."""


class CutOff(NamedTuple):
    """A state that a round of IDA* left out, since its f lay past the limit."""

    state: State
    step: int
    """The number of expansions before it was."""
    g: float
    h: float


class Entry(NamedTuple):
    """A state as it joined a frontier: as which entry, and after how many expansions."""

    state: State
    number: int
    step: int
    g: Any
    h: Any


class SearchLog:
    """Keeps the states that a search expands, and those that each expansion finds."""

    def __init__(self) -> None:
        self.expanded: list[State] = []
        self.fresh: list[list[State]] = [[]]
        self.g: list[float] = []
        self.h: list[float] = []
        self.rounds: list[Round] = []
        self.cut_offs: list[CutOff] = []

    def cut_off(self, state: State, g: float, h: float) -> None:
        self.cut_offs.append(CutOff(state, len(self.expanded), g, h))

    def new_round(self, limit: float) -> None:
        self.rounds.append(Round(limit, len(self.expanded), len(self.fresh[-1])))

    def expanding(self, state: State) -> None:
        self.expanded.append(state)
        self.fresh.append([])

    def found(self, *states: State, g: float | None = None, h: float | None = None) -> None:
        self.fresh[-1] += states
        if g is not None:
            self.g += [g] * len(states)
        if h is not None:
            self.h += [h] * len(states)
