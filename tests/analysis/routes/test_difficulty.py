"""The bits of luck in an optimal game, against the chances of every game."""

from fractions import Fraction
from math import log2
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import analysis
import graphs


def chance_to_win(moves, goal, state, before, moves_left):
    if state == goal or not moves_left:
        return Fraction(state == goal)
    choices = set(moves[state]) - {state, before}
    onward = (chance_to_win(moves, goal, after, state, moves_left - 1) for after in choices)
    return sum(onward, Fraction(0)) / max(len(choices), 1)


@given(st.integers(0, 10**6).map(Random))
def test_bits_are_those_of_a_player_who_picks_a_start_and_each_move_at_random(rng):
    moves = {state: rng.sample(range(9), rng.randint(1, 3)) for state in range(9)}
    starts = rng.sample(range(8), rng.randint(1, 4))
    G = graphs.state_graph(graphs.from_successors(0, moves, 8), starts=starts)
    measures = analysis.difficulty(G)
    if measures.length is None:
        assert 8 not in G and measures.bits is None
        return
    chances = [chance_to_win(moves, 8, start, None, measures.length) for start in starts]
    assert measures.bits == pytest.approx(-log2(sum(chances) / len(starts)))
