"""Pictures show only moves that are made: around thin walls, over pegs, and on hexagons."""

from itertools import pairwise

import pytest
from matplotlib.collections import PolyCollection

import graphs
from analysis import plot
from graphs.display.motion import steps_of
from graphs.model.places import look_of
from tests import own

THESEUS = own.Theseus.examples()[0]


def steps(puzzle):
    solution = graphs.solve(puzzle)
    found, _ = steps_of(puzzle, look_of(puzzle), solution.states, solution.moves)
    return zip(solution.moves, found)


def test_a_capture_is_one_jump_and_one_vanishing():
    for move, step in steps(own.Pegs()):
        (row, col), (to_row, to_col) = (map(int, end.split(",")) for end in move.split(" to "))
        assert list(step.hops.values()) == [([(row, col), (to_row, to_col)], True)]
        assert step.changed == [((row + to_row) // 2, (col + to_col) // 2)]


def test_two_steps_in_one_move_cut_no_corner_and_cross_no_thin_wall():
    ways = [hop.points for _, step in steps(THESEUS) for hop in step.hops.values()]
    assert max(map(len, ways)) == 3
    for cell, after in (pair for way in ways for pair in pairwise(way)):
        assert cell[0] == after[0] or cell[1] == after[1]
        assert (min(cell, after), max(cell, after)) not in THESEUS.FENCES


def test_switches_move_nothing():
    assert all(step.changed and not step.hops for _, step in steps(own.Lamps()))


def test_thin_walls_and_hexagons_are_drawn():
    legend = plot.board(THESEUS).get_legend()
    assert "thin wall" in [text.get_text() for text in legend.get_texts()]
    cells = plot.board(own.Pegs()).findobj(PolyCollection)[0].get_paths()
    assert [len(cell.vertices) for cell in cells] == [7] * 15  # closed outlines


def test_a_letter_that_only_marks_a_start_is_floor():
    assert look_of(THESEUS).tiles["M"] == graphs.FLOOR


@pytest.mark.parametrize("options", [{"fences": [((0, 0), (1, 1))]}, {"lattice": "triangle"}])
def test_a_look_that_cannot_be_drawn_is_refused(options):
    with pytest.raises(ValueError, match=r"neighboring|lattice"):
        graphs.Look([".."] * 2, {".": graphs.FLOOR}, **options)


class Twins:
    """Two pieces that look alike, and go opposite ways."""

    start, look = 2, graphs.Look(["......"], {".": graphs.FLOOR})

    def moves(self, left):
        return [("part", left - 1)] if left else []

    def is_goal(self, left):
        return not left

    def pieces(self, left):
        return [graphs.Piece((0, left)), graphs.Piece((0, 5 - left))]


class ToldTwins(Twins):
    def move_paths(self, left, move):
        return [[(0, left), (0, left - 1)], [(0, 5 - left), (0, 6 - left)]]


def test_check_says_when_it_cannot_tell_which_piece_moved():
    (sentence,) = graphs.check(Twins())
    assert "identity" in sentence and "move_paths" in sentence
    assert graphs.check(ToldTwins()) == graphs.check(own.Pegs()) == []
    assert all(len(step.hops) == 2 for _, step in steps(ToldTwins()))
