"""Choosing, among the many ways to write an invariant, one that a person can check."""

from collections.abc import Callable
from itertools import combinations

import numpy as np

from analysis.questions.conserved.algebra import LARGE_PRIME, centered, independent_of
from analysis.questions.conserved.invariant import grouped
from analysis.questions.conserved.terms import Term
from graphs.model.aliases import State
from graphs.model.graph import Array

_MOST_PAIRED = 40
_MOST_SIMPLIFIED = 12
"""Past this many invariants, a graph is too small for them to mean much."""


class Simplifier:
    """Adds identities, and other invariants, for as long as the sentence gets shorter."""

    def __init__(self, terms: list[Term], encoding: list[Array], start: State) -> None:
        self._terms = terms
        opening = {term.value for term in terms if term.form == "is" and term.of(start)}
        self._is_unfamiliar = np.array([t.form == "is" and t.value not in opening for t in terms])
        # The natural identities: a slot has one value, and a value stands in so many slots.
        named = [term for term in terms if term.form == "is"]
        by_slot = [self._sum("slot", slot) for slot in dict.fromkeys(t.slot for t in named)]
        by_value = [self._sum("value", value) for value in dict.fromkeys(t.value for t in named)]
        by_value = [v for v in by_value if not independent_of(encoding, [v], LARGE_PRIME)]
        self._identities = by_slot + by_value + encoding

    def _sum(self, part: str, wanted: object) -> Array:
        return np.array(
            [t.form == "is" and getattr(t, part) == wanted for t in self._terms], np.int64
        )

    def cost(self, vector: Array) -> tuple[int, ...]:
        cols = np.flatnonzero(vector)
        parts = grouped((self._terms[col], vector[col]) for col in cols)
        words = sum(
            len(slots) + len(values) + (form != "number") for _, form, slots, values in parts
        )
        return (
            words,
            int(np.abs(vector).sum()),
            int(self._is_unfamiliar[cols].sum()),
            int(vector[cols[0]] < 0),
        )

    def simplest(
        self, vectors: list[Array], exact: list[Array], modulus: int | None
    ) -> list[Array]:
        vectors = list(vectors)
        for index in [*range(min(len(vectors), _MOST_SIMPLIFIED))] * 2:
            others = [*self._identities, *exact, *vectors[:index], *vectors[index + 1 :]]
            fewest = self._descend(
                vectors[index], others, modulus, lambda v: (int(np.count_nonzero(v)),)
            )
            vectors[index] = self._descend(fewest, others, modulus, self.cost, in_pairs=True)
        return vectors

    def _descend(
        self,
        vector: Array,
        others: list[Array],
        modulus: int | None,
        cost: Callable[[Array], tuple[int, ...]],
        in_pairs: bool = False,
    ) -> Array:
        factors = range(1, modulus) if modulus else (1, -1)
        steps = [factor * other for other in others for factor in factors]
        if in_pairs and len(steps) <= _MOST_PAIRED:
            steps += [first + second for first, second in combinations(steps, 2)]
        while True:
            options = [
                vector,
                *(factor * vector for factor in factors),
                *(vector + s for s in steps),
            ]
            best = min((centered(v, modulus) if modulus else v for v in options), key=cost)
            if cost(best) >= cost(vector):
                return vector
            vector = best
