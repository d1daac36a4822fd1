from random import Random

import pytest

import graphs
from analysis.judging.falsify import simpler
from analysis.levels.edits import edit
from graphs.bases.sampling import all_boards, count_boards
from tests import oracles

KINDS = [graphs.Monocycle, graphs.TravelingCube]


def is_valid(puzzle):
    singles = "".join(tile for tile in "".join(puzzle.rows) if tile not in puzzle.space.fill)
    return sorted(singles) == sorted(puzzle.space.once)


@pytest.mark.parametrize("kind", KINDS)
def test_drawn_edited_and_shrunk_boards_are_valid(kind):
    rng, puzzle = Random(0), kind.random(5, 6, seed=3, solvable=True)
    assert puzzle == kind.random(5, 6, seed=3, solvable=True) != kind.random(5, 6, seed=4)
    route = [state[:2] for state in graphs.solve(puzzle).states]
    for other in [*simpler(puzzle), *(edit(puzzle, route, rng) for _ in range(300))]:
        assert is_valid(other)


@pytest.mark.parametrize("solvable", [True, False])
def test_solvability_can_be_chosen(solvable):
    for seed in range(5):
        cube = graphs.TravelingCube.random(5, 5, seed=seed, solvable=solvable)
        assert (oracles.cube(cube.rows, cube.order) is not None) == solvable


@pytest.mark.parametrize(
    ("kind", "size", "message"),
    [(graphs.Monocycle, (1, 2), "none of"), (graphs.TravelingCube, (2, 3), "cannot be 2×3")],
)
def test_it_gives_up_where_there_are_no_such_boards(kind, size, message):
    with pytest.raises(ValueError, match=message):
        kind.random(*size, solvable=False)


def test_every_tiny_board_is_listed_once():
    shapes, places, fillings = 3, 4 * 3, 2 * 2
    boards = list(all_boards(graphs.Monocycle, 4))
    assert len(set(boards)) == len(boards) == shapes * places * fillings
    assert count_boards(graphs.Monocycle.space, 4) == len(boards)
