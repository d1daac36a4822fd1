"""The one reader of what states are made of."""

from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

import pytest

import analysis
import graphs
from graphs.model.parts import Part, value_at


class Bank(NamedTuple):
    people: frozenset
    boat: str


@dataclass(frozen=True)
class Table:
    piles: tuple
    turn: int


@pytest.mark.parametrize(
    ("states", "kind", "inner"),
    [
        ([1, 2.5, Fraction(1, 3), True], "number", []),
        (["Arad", "Sibiu"], "symbol", []),
        ([1, "end"], "symbol", []),
        (["TT_FF", "T_TFF"], "sequence", ["symbol"] * 5),
        ([(0, 3), (5, 0)], "sequence", ["number"] * 2),
        ([(0, 3), (1, 1, 4)], "set", ["number"] * 3),
        ([frozenset(), frozenset("ab")], "set", []),
        ([Bank(frozenset("w"), "east"), Bank(frozenset(), "west")], "record", ["set", "symbol"]),
        ([Table(((2, 1), ()), 0), Table(((2,), (1,)), 1)], "record", ["sequence", "number"]),
    ],
)
def test_kinds(states, kind, inner):
    whole = Part(states)
    assert (whole.kind, [part.kind for part in whole.parts()]) == (kind, inner)
    for part in whole.parts():
        assert list(part.values) == [value_at(part.place, states[k]) for k in part.owners]


@pytest.mark.parametrize("as_set", [frozenset, lambda cells: tuple(sorted(cells))])
def test_a_sorted_tuple_is_a_set_for_every_question(as_set):
    def flips(lit):  # each move switches two neighbors on a ring
        return [as_set(set(lit) ^ {(0, k), (0, (k + 1) % 5)}) for k in range(5)]

    ring = graphs.from_successors(as_set([]), flips, lambda lit: len(lit) == 1)
    (parity,) = analysis.invariants(ring)
    assert (parity.modulus, parity(as_set([(0, 2)])), analysis.symmetries(ring).order) == (2, 1, 10)
    assert "is always even" in str(analysis.explain(ring))
