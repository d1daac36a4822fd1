"""What the explorer is asked, and what it finds, in either of its forms."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from math import inf
from typing import Any, Literal, NamedTuple

from graphs.common.aliases import State
from graphs.common.containers import Array, Graph
from graphs.rules.record import Rules
from graphs.solution import Solution, play_along

BEYOND = -1
"""The number of any state that lies outside the scope."""


class Scope(NamedTuple):
    """How much of a puzzle to explore, and what to keep of it."""

    starts: Sequence[State]
    goals: Literal["none", "first", "all"] = "none"
    """Which goals to find. The search stops at the ``"first"``."""
    by_cost: bool = False
    """Whether the nearest states are the cheapest, if moves turn out to have costs."""
    cutoff: float = inf
    """The greatest distance to include."""
    graph_up_to: float = 0
    """The most states whose moves are kept for a graph. If it is infinite, they are needed."""
    may_forget: bool = False
    """Whether only the sizes of the layers matter, and the last layer."""


class Moves(NamedTuple):
    """All the moves between numbered states, in the order of the states that they leave."""

    sources: Array
    targets: Array
    costs: Iterable[float] | None


class Exploration(ABC):
    """The states in a scope, nearest first. A state's *number* is its place in that order."""

    def __init__(self, rules: Rules, scope: Scope) -> None:
        self.rules, self.scope = rules, scope
        self.met: dict[State, Any] = {}
        """Has the states that are held as objects, for the checks. The fast form holds none."""
        self.has_costs = False

    @property
    @abstractmethod
    def is_worth_linking(self) -> bool:
        """Whether the graph is within the scope's ``graph_up_to``."""

    @abstractmethod
    def graph(self) -> Graph:
        """Link the states into a DiGraph. One that ends at the first goal is only for searching."""

    @abstractmethod
    def path_to_goal(self) -> list[State] | None:
        """Follow the parents back from the first goal, if there is one."""

    def solution_along(self, path: list[State]) -> Solution:
        """Name the moves along a path."""
        return play_along(self.rules, path)

    @abstractmethod
    def distances(self) -> dict[State, float]:
        """Return the distance to each state."""


class Layers(Exploration):
    """An exploration that numbers its states. Unless it went by cost, they lie in layers."""

    @abstractmethod
    def layer_sizes(self) -> list[int]:
        """Count the states at 0 moves from a start, at 1, and so on."""

    @abstractmethod
    def farthest(self, count: int) -> list[State]:
        """List the first states of the last layer."""

    @abstractmethod
    def states(self) -> list[State]:
        """List the states in the order of their numbers."""

    @abstractmethod
    def goal_numbers(self) -> list[int]:
        """Return the numbers of the goals that the scope asks for."""

    @abstractmethod
    def moves(self) -> Moves:
        """Return the moves that were kept."""
