"""A graph's states as numbers and its edges as an array, for numpy and scipy."""

from collections.abc import Hashable, Sequence
from itertools import chain, repeat

import numpy as np
from scipy.sparse import csr_array

from analysis.survey.survey import Survey
from graphs.common.aliases import State
from graphs.common.containers import Array, Graph
from graphs.model.states import label


class NumberedGraph:
    """Some states of a graph and the edges among them, as pairs of positions in ``states``."""

    def __init__(self, G: Graph, states: Sequence[State]) -> None:
        self.states = states
        self.index = {state: number for number, state in enumerate(states)}
        successors, find = dict(G.adjacency()), self.index.get
        sources = np.repeat(np.arange(len(states)), [len(successors[state]) for state in states])
        ends = chain.from_iterable(map(successors.__getitem__, states))
        targets = np.fromiter(map(find, ends, repeat(-1)), int, len(sources))
        self.edges = np.column_stack([sources, targets])[targets >= 0]

    @classmethod
    def of(cls, survey: Survey, G: Graph | None = None) -> "NumberedGraph":
        """Take all of ``G``, a part of the surveyed graph or the whole, in breadth-first order."""
        G = survey.graph if G is None else G
        reached = [state for state in survey.reached if state in G]
        cut_off = (state for state in G if state not in survey.reached)
        return cls(G, reached + sorted(cut_off, key=label) if len(reached) < len(G) else reached)


def links_among(count: int, edges: Array) -> csr_array:
    """Make the adjacency matrix of edges that are given as pairs of numbers."""
    return csr_array((np.ones(len(edges)), (edges[:, 0], edges[:, 1])), (count, count))


def codes_of(values: Sequence[Hashable]) -> Array:
    """Give the distinct values numbers in order, and return each value's."""
    numbers = {value: number for number, value in enumerate(dict.fromkeys(values))}
    return np.fromiter(map(numbers.__getitem__, values), np.intp, len(values))
