from random import Random

import pytest
from hypothesis import given, settings

import analysis
import graphs
from tests import boards, own, strategies

FLOOR = graphs.TravelingCube(["#wwww", "wwwww", "wwwww", "wwwwr"], order="r")
CUBE_PARITY = "row + col + the number of top, north and east that are red, green or blue is always"


def found_for(puzzle):
    G = graphs.state_graph(puzzle)
    found = analysis.invariants(G)
    assert all({invariant(state) for state in G} == {invariant.value} for invariant in found)
    return found


@pytest.mark.parametrize("cube", [FLOOR, boards.CUBE])
def test_the_cubes_parity(cube):
    assert [str(invariant) for invariant in found_for(cube)] == [f"{CUBE_PARITY} odd"]


@pytest.mark.parametrize("rows", [boards.SAMPLE.rows, boards.open_monocycle(6).rows])
@pytest.mark.parametrize(("colors", "moduli"), [("abcd", [2]), ("abcde", []), ("abcdef", [2])])
def test_a_wheel_has_a_parity_if_it_is_even(rows, colors, moduli):
    assert [invariant.modulus for invariant in found_for(graphs.Monocycle(rows, colors))] == moduli


def test_the_eight_puzzles_parity():
    puzzle = graphs.SlidingTiles("1 2 3/4 5 6/7 8 0")
    (invariant,) = analysis.invariants(graphs.state_graph(puzzle))
    assert str(invariant).startswith(
        "the number of pairs in tiles that are out of order + the number of times that 0 stands "
        "at (0, 1), (1, 0), (1, 2) or (2, 1)"
    )
    assert invariant._repr_svg_().count(">1</text>") == 4
    for seed in range(50):
        other = graphs.SlidingTiles(Random(seed).sample(range(9), 9)).start
        assert (invariant(other) != invariant.value) == puzzle.is_hopeless(other)


def test_the_four_of_lights_out():
    found = found_for(own.lights_out((0,) * 16))
    assert [invariant.modulus for invariant in found] == [2] * 4
    singles = [tuple(int(k == place) for k in range(16)) for place in range(16)]
    assert all(sum(map(invariant, singles)) == 8 for invariant in found)


def test_the_chameleons():
    def meet(counts):
        for color in range(3):
            after = tuple(count + (2 if k == color else -1) for k, count in enumerate(counts))
            if min(after) >= 0:
                yield f"to {color}", after

    puzzle = graphs.define((13, 15, 17), meet, [(45, 0, 0), (0, 45, 0), (0, 0, 45)])
    assert {invariant.modulus for invariant in found_for(puzzle)} == {None, 3}
    assert "modulo 3, but in every goal" in str(analysis.explain(graphs.state_graph(puzzle)))


@settings(max_examples=40)
@given(strategies.puzzles)
def test_each_holds_on_every_edge(puzzle):
    G = graphs.state_graph(puzzle)
    for invariant in analysis.invariants(G):
        assert all(invariant(u) == invariant(v) == invariant.value for u, v in G.edges)


def test_what_differs_between_starts_is_still_conserved():
    starts = [((1, 2, 3, 4, 5, 0),), ((2, 1, 3, 4, 5, 0),)]
    G = graphs.state_graph(graphs.SlidingTiles("1 2 3/4 5 0"), starts=starts)
    (invariant,) = analysis.invariants(G)
    assert set(map(invariant, G)) == {0, 1}


def test_a_sum_over_cells_shows_itself_as_a_board():
    for invariant in found_for(own.Pegs()):
        counting = [cell for cell in own.Pegs.HOLES if invariant(frozenset([cell]))]
        assert invariant._repr_svg_().count(">1</text>") == len(counting) == 10
    assert "<img" in analysis.explain(own.Pegs(last=(4, 0)))._repr_html_()
    assert found_for(own.lights_out((0,) * 9 + (1,) * 7))[0]._repr_svg_() is None
