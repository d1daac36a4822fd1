"""Closed forms, against published ones and against those that made the numbers."""

from fractions import Fraction
from math import factorial
from random import Random

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import analysis
import graphs
from tests import classics


def test_hanoi_grows_as_is_known():
    table = analysis.measure({n: classics.towers(n, "ABC") for n in range(1, 9)})
    assert str(analysis.formula(table.length)) == "2ⁿ − 1, for n = 1 to 8"
    assert str(analysis.formula(table.states)) == "3ⁿ, for n = 1 to 8"
    assert analysis.formula(table.length)(64) == 18_446_744_073_709_551_615


def test_toads_and_frogs_and_open_monocycles_grow_as_is_known():
    def toads(n):
        return graphs.define(f"{'T' * n}_{'F' * n}", classics.TOADS.moves, f"{'F' * n}_{'T' * n}")

    def ride(n):
        return graphs.Monocycle.random(n, n, seed=n, density=0)

    lengths = analysis.measure({n: toads(n) for n in range(1, 7)}, "length").length
    states = analysis.measure({n: ride(n) for n in range(2, 9)}, "states").states
    assert str(analysis.formula(lengths)) == "n² + 2n, for n = 1 to 6"
    assert str(analysis.formula(states)) == "20n², for n = 2 to 8"


@pytest.mark.parametrize(
    ("law", "ns", "text"),
    [
        (lambda n: 0, range(4), "0, for n = 0 to 3"),
        (lambda n: n * (n + 1) // 2, range(1, 7), "(n² + n)/2, for n = 1 to 6"),
        (lambda n: (3**n - 1) // 2, range(1, 7), "(3ⁿ − 1)/2, for n = 1 to 6"),
        (lambda n: 5 - 3 * 2**n, range(6), "−3·2ⁿ + 5, for n = 0 to 5"),
        (lambda n: n // 2, range(7), "((−1)ⁿ + 2n − 1)/4, for n = 0 to 6"),
        (lambda n: 2 ** (9 - n), range(5), "512·(1/2)ⁿ, for n = 0 to 4"),
        (lambda n: 13**n, range(0, 15, 3), "13ⁿ, for 5 values of n from 0 to 12"),
        (lambda n: 3**n + 1, [1, 2, 4, 8, 16, 32], "3ⁿ + 1, for 6 values of n from 1 to 32"),
        (lambda n: 2 * n, range(10**9, 10**9 + 9), "2n, for n = 1000000000 to 1000000008"),
    ],
)
def test_a_law_is_written_as_a_person_would(law, ns, text):
    assert str(analysis.formula({n: law(n) for n in ns})) == text


@given(
    st.lists(st.integers(-9, 9), max_size=4),
    st.integers(-3, 3),
    st.sampled_from([-3, -1, 2, 3, 17]),
    st.integers(0, 5),
)
def test_the_law_that_made_the_numbers_is_found(coefficients, factor, base, first):
    def law(n):
        return sum(c * n**k for k, c in enumerate(coefficients)) + factor * base**n

    found = analysis.formula({n: law(n) for n in range(first, first + len(coefficients) + 6)})
    assert [found(n) for n in range(30)] == list(map(law, range(30)))


def test_a_fit_needs_three_values_to_spare():
    assert analysis.formula({n: 2**n - 1 for n in range(5)}) is None
    assert analysis.formula({n: 2**n - 1 for n in range(6)})(-1) == Fraction(-1, 2)


def test_what_has_no_such_law_gives_none():
    pancakes = [0, 1, 3, 4, 5, 7, 8, 9, 10, 11, 13, 14, 15]  # OEIS A058986
    sequences = [pancakes[:count] for count in range(len(pancakes) + 1)]
    sequences += [list(map(factorial, range(12))), [1, 1, 2, 3, 5, 8, 13, 21, 34]]
    sequences += [Random(seed).choices(range(100), k=4 + seed) for seed in range(30)]
    for numbers in sequences:
        assert analysis.formula(dict(enumerate(numbers, 1))) is None


def test_missing_values_are_left_out_and_others_must_be_whole():
    column = pd.Series([None, 2.0, 4, 6, None, 10, 12])
    assert str(analysis.formula(column)) == "2n, for 5 values of n from 1 to 6"
    for bad in ({1: 0.5}, {"a": 1}, {1: 1e30}, pd.Series([1, 2], [3, 3])):
        with pytest.raises(ValueError, match=r"whole number|different values"):
            analysis.formula(bad)
