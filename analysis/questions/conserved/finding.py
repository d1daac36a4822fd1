"""Finding invariants: the null space of the differences between states that moves connect."""

import networkx as nx
import numpy as np
from scipy.sparse import csr_array

from analysis.questions.conserved.algebra import (
    LARGE_PRIME,
    centered,
    independent_of,
    null_space,
    whole_numbers,
)
from analysis.questions.conserved.invariant import Invariant
from analysis.questions.conserved.simplifying import Simplifier
from analysis.questions.conserved.terms import Readings, Term
from graphs.model.aliases import State
from graphs.model.graph import Array, Graph
from graphs.model.states import one_of_each_shape
from graphs.search.reading import start_of

_PRIMES = (2, 3, 5, 7)
_SPARE_ROWS = 40


def invariants(G: Graph) -> list[Invariant]:
    """Find the quantities that no move in a graph changes.

    They are sums over the states' fields and their items, exact or modulo 2, 3, 5 or 7, and may
    hold the parity of a permutation. Those that only restate how a state is encoded, such as that
    each tile stands once, are left out.

    Parameters
    ----------
    G
        A state graph. In a small one, a quantity may be conserved by mere chance.

    Returns
    -------
    list of Invariant
        An independent set, the simplest first. Each is checked exactly, on every state.

    Examples
    --------
    >>> floor = graphs.TravelingCube(["#wwww", "wwwww", "wwwww", "wwwwr"], order="r")
    >>> print(invariants(graphs.state_graph(floor))[0])
    row + col + the number of top, north and east that are red, green or blue is always odd
    """
    start, states = start_of(G), list(G)
    if len(states) < 2 or len(one_of_each_shape(states)) > 1:
        return []
    readings = Readings(states)
    changes = _Changes(readings.matrix, _roots(G, states))
    forms = np.array([term.form for term in readings.terms], dtype=str)
    encoding = changes.exact(forms == "is")
    exact = independent_of(encoding, changes.exact(forms != "order"), LARGE_PRIME)
    simplifier = Simplifier(readings.terms, encoding, start)
    found = [(vector, None) for vector in simplifier.simplest(exact, [], None)]
    modular: list[tuple[Array, int | None]] = []
    for prime in _PRIMES:
        basis = changes.null_space((forms != "order") | (prime == 2), prime)
        new = independent_of([*encoding, *exact], basis, prime)
        modular += [(vector, prime) for vector in simplifier.simplest(new, exact, prime)]
    ranked = sorted([*found, *modular], key=lambda pair: simplifier.cost(pair[0]))
    return [_invariant(readings.terms, vector, modulus, start) for vector, modulus in ranked]


def _invariant(terms: list[Term], vector: Array, modulus: int | None, start: State) -> Invariant:
    weighted = tuple((terms[col], int(vector[col])) for col in np.flatnonzero(vector))
    return Invariant(weighted, modulus, Invariant(weighted, modulus, 0)(start))


def _roots(G: Graph, states: list[State]) -> Array:
    """For each state, one that it is connected to: what no move changes is the same in both."""
    if len(nx.single_source_shortest_path_length(G, states[0])) == len(states):
        return np.zeros(len(states), np.intp)
    places, roots = {state: k for k, state in enumerate(states)}, np.zeros(len(states), np.intp)
    for members in nx.weakly_connected_components(G):
        numbers = [places[state] for state in members]
        roots[numbers] = min(numbers)
    return roots


class _Changes:
    """Null spaces from a sample of the states, which grows until all the states agree."""

    def __init__(self, matrix: csr_array, roots: Array) -> None:
        self._matrix, self._roots = matrix, roots
        rng, (count, terms) = np.random.default_rng(0), matrix.shape
        self._sample = rng.permutation(count)[: 2 * terms + _SPARE_ROWS]

    def exact(self, chosen: Array) -> list[Array]:
        vectors = map(whole_numbers, self.null_space(chosen, LARGE_PRIME))
        return [vector for vector in vectors if vector is not None]

    def null_space(self, chosen: Array, prime: int) -> Array:
        """Over the chosen terms only."""
        while True:
            rows = (self._matrix[self._sample] - self._matrix[self._roots[self._sample]]).toarray()
            within = null_space(rows[:, chosen], prime)
            basis = np.zeros((len(within), len(chosen)), np.int64)
            basis[:, chosen] = centered(within, prime)
            totals = self._matrix @ basis.T
            totals -= totals[self._roots] if self._roots.any() else totals[0].copy()
            suspects = np.flatnonzero(totals.any(axis=0))
            wrong = np.flatnonzero((totals[:, suspects] % prime).any(axis=1))
            if not len(wrong):
                return basis
            spread_out = wrong[:: max(1, len(wrong) // _SPARE_ROWS)]
            self._sample = np.concatenate([self._sample, spread_out])
