from typing import NamedTuple

import networkx as nx
import pytest
from hypothesis import given

import analysis
import graphs
from analysis import plot
from tests import boards, strategies


def pancakes(count, start=None):
    def flips(stack):
        return [(str(n), stack[n - 1 :: -1] + stack[n:]) for n in range(2, count + 1)]

    return graphs.define(start or tuple(range(count)), flips, None)


@given(strategies.puzzles)
def test_the_layers_are_those_of_the_graph(puzzle):
    layers = list(nx.bfs_layers(graphs.state_graph(puzzle), [puzzle.start]))
    counts = analysis.census(puzzle)
    assert counts.layers == tuple(map(len, layers)) and set() < set(counts.farthest) <= set(
        layers[-1]
    )
    assert (counts.states, counts.depth) == (sum(counts.layers), len(layers) - 1)


@pytest.mark.parametrize("vectorized", [False, True])
def test_pancakes(vectorized):
    counts = analysis.census(pancakes(7), vectorized=vectorized)
    assert counts.layers == (1, 6, 30, 149, 543, 1357, 1903, 1016, 35)  # OEIS A092113
    assert repr(counts).splitlines()[-2:] == ["    8      35", "  all   5,040"]
    assert "5,040 states" in plot.stats(counts).get_suptitle()
    with pytest.raises(graphs.TooManyStates):
        analysis.census(pancakes(7), vectorized=vectorized, max_states=5039)


def test_one_state_for_each_key():
    assert (
        analysis.census(boards.hanoi(3), key=lambda s: min(s, s.translate({66: 67, 67: 66}))).states
        == 14
    )
    with pytest.raises(ValueError, match="the key merges"):
        analysis.census(boards.SAMPLE, key=lambda state: state[:2])


class Counter(NamedTuple):
    up: int
    down: int


@pytest.mark.parametrize(
    "puzzle",
    [
        pancakes(4, (3, -200, 7, 900, *range(30))),
        graphs.define(
            Counter(0, 0),
            lambda s: {"a": Counter((s.up + 7) % 300, -(s.up % 5)), "b": Counter(0, 1)},
            None,
        ),
        graphs.define((0,) * 20, lambda s: [("on", ((s[0] + 1) % 40, *s[1:]), 2)], None),
    ],
)
def test_columns_hold_any_small_integers(puzzle):
    plain, together = analysis.census(puzzle), analysis.census(puzzle, vectorized=True)
    assert plain.layers == together.layers and set(plain.farthest) == set(together.farthest)


def in_place(state):
    number = state[0]
    number += 1
    return [("on", (number % 5,))]


@pytest.mark.parametrize(
    ("moves", "words"),
    [
        (lambda s: [("on", (s[0] + 1,))] if s[0] < 5 else [], "cannot take arrays"),
        (in_place, "cannot take arrays"),
        (lambda s: [("on", ((s[0] >= 0) + (s[0] < 9),))], "answer differently"),
    ],
)
def test_rules_that_arrays_would_break_are_named(moves, words):
    with pytest.raises(ValueError, match=words):
        analysis.census(graphs.define((0,), moves, None), vectorized=True)
