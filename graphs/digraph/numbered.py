"""A graph's states as numbers and its edges as an array, so that no state is hashed twice."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import Any, Self, cast

import numpy as np

from graphs.common.aliases import State
from graphs.common.containers import Array, Graph


@dataclass(frozen=True, eq=False)
class NumberedGraph:
    """Some states of a graph and the edges among them, as pairs of positions in ``states``.

    The edges are in the order of the states that they leave, and then in the graph's own.
    """

    states: Sequence[State]
    edges: Array

    @classmethod
    def of(cls, G: Graph) -> Self:
        """Take all of a graph, in the order of its nodes."""
        states = list(G)
        index = dict(zip(states, range(len(states))))
        successors = successors_in_order(G)
        sources = np.arange(len(states)).repeat(list(map(len, successors)))
        ends = chain.from_iterable(successors)
        targets = np.fromiter(map(index.__getitem__, ends), int, len(sources))
        numbered = cls(states, np.column_stack([sources, targets]))
        vars(numbered)["index"] = index
        return numbered

    @cached_property
    def index(self) -> dict[State, int]:
        return dict(zip(self.states, range(len(self.states))))

    def numbers_of(self, states: Iterable[State]) -> Array:
        return np.fromiter(map(self.index.__getitem__, states), int)

    def states_at(self, numbers: Array) -> list[State]:
        return list(map(self.states.__getitem__, numbers.tolist()))

    def among(self, numbers: Array) -> "NumberedGraph":
        """Keep these states, and number them anew in this order."""
        if np.array_equal(numbers, np.arange(len(self.states))):
            return self
        renumbered = np.full(len(self.states), -1)
        renumbered[numbers] = np.arange(len(numbers))
        edges = renumbered[self.edges]
        edges = edges[(edges >= 0).all(axis=1)]
        return NumberedGraph(self.states_at(numbers), edges[edges[:, 0].argsort(kind="stable")])

    def merged(self, group_of: Array, firsts: Array) -> "NumberedGraph":
        """Make one node of each group. It is named by one of ``firsts``, and indexed by all."""
        edges = distinct_edges(group_of[self.edges], len(firsts))
        merged = NumberedGraph(self.states_at(firsts), edges[edges[:, 0] != edges[:, 1]])
        vars(merged)["index"] = dict(zip(self.states, group_of.tolist()))
        return merged

    def with_edges(self, edges: Array) -> "NumberedGraph":
        other = NumberedGraph(self.states, edges)
        vars(other)["index"] = self.index
        return other


def distinct_edges(edges: Array, count: int) -> Array:
    """Sort the edges among so many nodes, and drop repeats. This is far quicker than by rows."""
    keys = np.unique(edges @ np.array([count, 1], np.int64))  # where an int has only 32 bits too
    return np.column_stack(np.divmod(keys, max(count, 1))).astype(int)


def successors_in_order(G: Graph) -> list[Mapping[State, Any]]:
    """List each node's edges by the state that they lead to, in the order of the nodes."""
    successors = cast(Any, G)._succ
    if type(successors) is dict:
        return list(successors.values())
    # A view may go through the nodes in another order, and miscount the edges that it hides.
    return [dict(successors[state].items()) for state in G]
