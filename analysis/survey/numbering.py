"""Searches of numbered states, by scipy."""

from collections.abc import Hashable, Iterable, Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import breadth_first_order

from graphs.common.containers import Array
from graphs.common.traversal import cheapest_first


class Reach(NamedTuple):
    """What a search has found: the numbers of some states, nearest first, and their distances."""

    numbers: Array
    distances: list[float]

    def mask(self, count: int) -> Array:
        is_found = np.zeros(count, bool)
        is_found[self.numbers] = True
        return is_found


def reach_by_moves(count: int, edges: Array, sources: Array) -> Reach:
    """Search breadth first, taking the sources and each state's edges in their order."""
    # One more state leads to all the sources. scipy follows the entries of a row as they are
    # stored, and would sort them only to convert them, so they are floats already.
    heads = np.concatenate([edges[edges[:, 0].argsort(kind="stable"), 1], sources])
    degrees = np.append(np.bincount(edges[:, 0], minlength=count), len(sources))
    firsts = np.append(0, degrees.cumsum())
    links = csr_array(
        (np.ones(len(heads)), heads.astype(np.int32), firsts.astype(np.int32)), (count + 1,) * 2
    )
    order, distances = _in_layers(links, count)
    return Reach(order[1:], (distances[1:] - 1).tolist())


def moves_from(links: csr_array, source: int) -> Array:
    """Count the moves from one state to each. This is four times as quick as scipy's Dijkstra."""
    order, distances = _in_layers(links, source)
    each = np.full(links.shape[0], np.inf, np.float32)
    each[order] = distances
    return each


def _in_layers(links: csr_array, source: int) -> tuple[Array, Array]:
    """Return the states that a source leads to, in breadth-first order, and their distances."""
    order, parents = breadth_first_order(links, source)
    turns = np.empty(len(parents), np.intp)
    turns[order] = np.arange(len(order))
    # States come in the order of their parents, so a layer ends with the children of the last one.
    parents_turns, ends = turns[parents[order[1:]]], [0, 1]
    while ends[-1] < len(order):
        ends.append(1 + int(parents_turns.searchsorted(ends[-1])))
    return order, np.arange(len(ends) - 1).repeat(np.diff(ends))


def reach_by_cost(count: int, edges: Array, costs: Iterable[float], sources: Array) -> Reach:
    """Search cheapest first. This adds in Python, which is exact, and breaks ties as ``solve``."""
    moves: list[list[tuple[None, int, float]]] = [[] for _ in range(count)]
    for tail, head, cost in zip(*edges.T.tolist(), costs):
        moves[tail].append((None, head, cost))
    found = dict(cheapest_first(list(dict.fromkeys(sources.tolist())), moves.__getitem__, {}))
    return Reach(np.fromiter(found, int, len(found)), list(found.values()))


def links_among(count: int, edges: Array) -> csr_array:
    """Make the adjacency matrix of edges that are given as pairs of numbers."""
    return csr_array((np.ones(len(edges)), (edges[:, 0], edges[:, 1])), (count, count))


def codes_of(values: Sequence[Hashable]) -> Array:
    """Give the distinct values numbers in order, and return each value's."""
    numbers = {value: number for number, value in enumerate(dict.fromkeys(values))}
    return np.fromiter(map(numbers.__getitem__, values), np.intp, len(values))
