"""The permutations of facts that map a state graph onto itself.

Counts over pairs of facts make a small colored graph, whose automorphisms are the candidates. They
are found by fixing one fact after another and refining the colors, as nauty does. Each candidate is
then checked on the state graph itself, so a clash of hashes can lose a symmetry but never add one.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from scipy.cluster.hierarchy import DisjointSet
from scipy.sparse import csr_array

from graphs.common.containers import Array
from graphs.common.errors import TooManyStates

_STEPS_A_CALL = 20_000
"""What a call into numpy costs, in steps: each is one entry of an array that is gone through."""
_DEEPEST = 400


class Group(NamedTuple):
    """A group's order, and its generators as permutations of the states and of the facts."""

    order: int
    of_states: list[Array]
    of_facts: list[Array]


def _mixed(numbers: Array, salt: int = 0) -> Array:
    """Scramble numbers, with the steps of SplitMix64."""
    mixed = (numbers.astype(np.uint64) + np.uint64(salt + 1)) * np.uint64(0x9E3779B97F4A7C15)
    mixed = (mixed ^ (mixed >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    return np.asarray(mixed ^ (mixed >> np.uint64(27)))


def twins_of(holds: csr_array) -> list[Array]:
    """Group the facts that are true of just the same states, but for those true of all."""
    varying = np.flatnonzero(holds.sum(axis=0) < holds.shape[0])
    codes = (holds.T.astype(np.uint64) @ _mixed(np.arange(holds.shape[0])))[varying]
    groups: dict[int, list[int]] = {}
    for fact, code in zip(varying.tolist(), codes.tolist()):
        groups.setdefault(code, []).append(fact)
    return list(map(np.array, groups.values()))


class Search:
    """A search for the group of a graph whose states are sets of facts, the rows of ``holds``.

    A symmetry keeps the edges, the ``kinds`` of the edges, and each of the sets of states ``kept``.
    """

    def __init__(
        self, holds: csr_array, edges: Array, kinds: Array, kept: Sequence[Array], steps: int
    ) -> None:
        self._holds, self._edges, self._kept = holds.astype(np.uint64), edges, kept
        self._steps_left = self._most_steps = steps
        count, self._size = holds.shape
        self._spend(int((np.diff(holds.indptr).astype(float) ** 2).sum()) // 4)
        moves = csr_array((kinds + 1, tuple(edges.T)), (count, count))
        self._moves, self._kinds = moves, kinds
        onward, changed = holds.T @ (moves @ holds), abs(holds[edges[:, 0]] - holds[edges[:, 1]])
        counts = [holds.T @ holds, onward, onward.T, changed.T @ changed]
        counts += [holds[states].T @ holds[states] for states in kept]
        self._links: Any = csr_array((self._size, self._size), dtype=np.uint64)
        for salt, matrix in enumerate(map(csr_array, counts)):
            hashed = _mixed(matrix.data, salt << 40), matrix.indices, matrix.indptr
            self._links = self._links + csr_array(hashed, matrix.shape)
        self._hashes = _mixed(np.arange(self._size))
        self._codes = self._holds @ self._hashes
        self._by_code = np.argsort(self._codes)

    def _spend(self, steps: int) -> None:
        self._steps_left -= steps + _STEPS_A_CALL
        if self._steps_left < 0:
            raise TooManyStates(
                f"the search for symmetries needs over max_steps={self._most_steps:,}: raise it"
            )

    def group(self) -> Group:
        """Find each fixed fact's orbit under the symmetries that fix those before it."""
        self._chain = [self._refined(self._links.diagonal())]
        self._fixed: list[int] = []
        while (fact := self._first_of_smallest_class(self._chain[-1])) is not None:
            self._fixed.append(fact)
            self._chain.append(self._with_fixed(self._chain[-1], fact))
            if len(self._fixed) > _DEEPEST:
                raise TooManyStates(
                    f"over {_DEEPEST} values can be renamed independently, and the search for "
                    "symmetries takes no more"
                )
        order, of_states, of_facts, orbits = 1, [], [], DisjointSet(range(self._size))
        for level, fact in reversed(list(enumerate(self._fixed))):
            colors, failed = self._chain[level], list[int]()
            for other in np.flatnonzero(colors == colors[fact]).tolist():
                if any(orbits.connected(other, known) for known in (fact, *failed)):
                    continue
                found = self._completed(self._with_fixed(colors, other), level + 1)
                if found is None:
                    failed.append(other)
                    continue
                of_facts.append(found[0])
                of_states.append(found[1])
                for pair in enumerate(found[0].tolist()):
                    orbits.merge(*pair)
            order *= orbits.subset_size(fact)
        return Group(order, of_states, of_facts)

    @staticmethod
    def _first_of_smallest_class(colors: Array) -> int | None:
        _, classes, sizes = np.unique(colors, return_inverse=True, return_counts=True)
        crowded = np.flatnonzero(sizes[classes] > 1)
        return int(crowded[sizes[classes][crowded].argmin()]) if len(crowded) else None

    def _refined(self, colors: Array) -> Array:
        """Split the classes by their links to the others, until none splits."""
        before, count = -1, len(np.unique(colors))
        while before < count:
            self._spend(self._links.nnz + 20 * self._size)
            colors = _mixed(_mixed(colors) + self._links @ _mixed(colors, 7))
            before, count = count, len(np.unique(colors))
        return colors

    def _with_fixed(self, colors: Array, fact: int) -> Array:
        return self._refined(colors + (np.arange(self._size) == fact))

    def _completed(self, colors: Array, level: int) -> tuple[Array, Array] | None:
        """Find a symmetry that takes the chain's colors at this level to these."""
        ours = self._chain[level]
        if not np.array_equal(np.sort(ours), np.sort(colors)):
            return None
        if level == len(self._fixed):
            renaming = np.argsort(colors)[np.argsort(np.argsort(ours))]
            images = self._images(renaming)
            return None if images is None else (renaming, images)
        fact = self._fixed[level]
        # A fact is first tried as its own image, so that a generator changes as little as it can.
        for other in sorted(np.flatnonzero(colors == ours[fact]).tolist(), key=lambda k: k != fact):
            if found := self._completed(self._with_fixed(colors, other), level + 1):
                return found
        return None

    def _images(self, renaming: Array) -> Array | None:
        """Give each state's image under a renaming of facts, if that is a symmetry."""
        self._spend(self._holds.nnz + 20 * len(self._codes))
        codes = self._holds @ self._hashes[renaming]
        order = np.argsort(codes)
        if not np.array_equal(codes[order], self._codes[self._by_code]):
            return None
        images = np.empty_like(order)
        images[order] = self._by_code
        if not all(np.isin(images[states], states).all() for states in self._kept):
            return None
        self._spend(20 * len(self._edges))
        moved = csr_array((self._kinds + 1, tuple(images[self._edges].T)), self._moves.shape)
        return None if (moved - self._moves).count_nonzero() else images
