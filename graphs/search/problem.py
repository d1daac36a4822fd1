"""A search problem: what every method is given, whether the user gave a graph or a puzzle."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

from graphs.compile.budget import Budget
from graphs.model.aliases import Parents, State
from graphs.model.puzzle import Puzzle

if TYPE_CHECKING:  # the command lists the methods, and must start without networkx
    from graphs.search.solution import Solution

Neighbors: TypeAlias = Callable[[State], Iterable[State]]

NO_COSTS_BOTH_WAYS = 'a bidirectional search counts moves, and these have costs: use method="astar"'


class Space:
    """The ``starts``, the ``moves`` with their costs, and the limits of a search."""

    def __init__(
        self,
        starts: Sequence[State],
        moves: Callable[[State], Iterable[tuple[object, State, float]]],
        budget: Budget,
    ) -> None:
        self.starts, self.moves, self.budget = starts, budget.timed(moves), budget


class Problem(Space, ABC):
    """A space with a goal test, which can name the moves along a path and check an answer."""

    puzzle: Puzzle | None
    is_goal: Callable[[State], bool]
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

    @abstractmethod
    def solved_by(self, search: "Callable[[], Solution | None]") -> "Solution | None":
        """Run a search within the budget, and refuse an answer that cannot be trusted."""


class Round(NamedTuple):
    """One round of iterative deepening."""

    limit: float
    step: int
    """The number of expansions before it."""
    found_before: int
    """How many states the last of those found, after which the starts join the frontier again."""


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


def path_to(state: State, parents: Parents) -> list[State]:
    """Follow the parents from a state back to a start, and return that way from its start."""
    path = [state]
    while (parent := parents[path[-1]]) is not None:
        path.append(parent)
    return path[::-1]
