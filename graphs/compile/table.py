"""The transition table: a puzzle's states as numbers, whichever way they were found."""

from abc import ABC, abstractmethod
from collections.abc import Collection
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import breadth_first_order

from graphs.model.aliases import State
from graphs.model.graph import Array


class Edges(NamedTuple):
    """Legal moves out of a list of states. ``sources`` are positions in that list."""

    sources: Array
    targets: Array
    moves: Array


class Table(ABC):
    """State ``i`` leads to ``targets[bounds[i]:bounds[i + 1]]``. Not all need be reachable."""

    def __init__(self, start: int, bounds: Array, targets: Array, is_goal: Array) -> None:
        self.start, self.is_goal = start, is_goal
        # scipy wants float weights that its BFS never reads: one number stands for them all.
        weights = np.broadcast_to(1.0, targets.shape)
        self.matrix = csr_array((weights, targets, bounds), shape=(len(is_goal), len(is_goal)))

    @abstractmethod
    def states(self, ids: Array) -> list[State]:
        """Make the Python objects of some states."""

    @abstractmethod
    def edges(self, ids: Array) -> Edges:
        """List the moves out of some states, in the rules' order."""

    @cached_property
    def _search(self) -> tuple[Array, Array]:
        return breadth_first_order(self.matrix, self.start, return_predecessors=True)

    @property
    def reached(self) -> Array:
        """The reachable states, in breadth-first order."""
        return self._search[0]

    def shortest_path(self) -> Array | None:
        reached, parents = self._search
        wins = self.is_goal[reached]
        first = wins.argmax()
        if not wins[first]:
            return None
        path = [reached.item(first)]
        while path[-1] != self.start:
            path.append(parents.item(path[-1]))
        return np.array(path[::-1])

    def moves_along(self, path: Array) -> list[str]:
        sources, targets, moves = self.edges(path[:-1])
        taken = targets == path[sources + 1]
        _, first = np.unique(sources[taken], return_index=True)
        return list(moves[taken][first])


def objects(items: Collection[object]) -> Array:
    """An array of the items themselves, even if they are tuples."""
    return np.fromiter(items, dtype=object, count=len(items))
