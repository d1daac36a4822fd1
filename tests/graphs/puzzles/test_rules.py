import pickle
from dataclasses import FrozenInstanceError

import pytest
from hypothesis import given

import graphs
from tests import oracles, strategies
from tests.boards import SAMPLE


def length(puzzle):
    solution = graphs.solve(puzzle)
    if solution is None:
        return None
    assert graphs.replay(puzzle, solution.moves) == solution.states
    assert puzzle.is_goal(solution.states[-1])
    return solution.length


@given(strategies.monocycles)
def test_monocycle_agrees_with_the_oracle(puzzle):
    assert length(puzzle) == oracles.monocycle(puzzle.rows, segments=len(puzzle.colors))


@given(strategies.cubes)
def test_cube_agrees_with_the_oracle(puzzle):
    assert length(puzzle) == oracles.cube(puzzle.rows, puzzle.order)


@given(strategies.robots)
def test_robot_agrees_with_the_oracle(puzzle):
    expected = oracles.robot(puzzle.rows, puzzle.origin, puzzle.target, puzzle.heading)
    assert length(puzzle) == expected


@given(strategies.blocks)
def test_bloxorz_agrees_with_the_oracle(puzzle):
    assert length(puzzle) == oracles.bloxorz(puzzle.rows)


@given(strategies.puzzles)
def test_puzzles_are_values(puzzle):
    length(puzzle)
    copy = pickle.loads(pickle.dumps(puzzle))
    assert (copy, hash(copy), copy.start) == (puzzle, hash(puzzle), puzzle.start)
    with pytest.raises(FrozenInstanceError):
        puzzle.rows = ()


def test_the_monocycle_sample():
    G = graphs.state_graph(SAMPLE)
    assert (len(G), G.number_of_edges(), length(SAMPLE)) == (1080, 2710, 49)
    assert SAMPLE.start == (0, 1, "north", "green")


def test_any_other_character_is_free():
    assert length(graphs.Monocycle(["Sxé tT"])) == 6


def test_no_move_leaves_the_cubes_last_color():
    cube = graphs.TravelingCube("#wcw", order="c")
    goal = graphs.solve(cube).states[-1]
    assert (goal.top, goal.stage, list(cube.moves(goal))) == ("cyan", 1, [])


@pytest.mark.parametrize("corner", [(0, 1), (2, 2), (9, 9), (-1, 1)])
def test_an_illegal_corner_is_unsolvable_even_if_it_is_the_goal(corner):
    assert length(graphs.Robot(["00", "00"], corner, corner, "east")) is None


def test_sliding_tiles_reach_half_of_all_arrangements():
    assert len(graphs.state_graph(graphs.SlidingTiles("1 2 3/4 5 0"))) == 360
    assert length(graphs.SlidingTiles("2 1/3 0")) is None
    assert length(graphs.SlidingTiles("2 1/3 0", goal="2 1/0 3")) == 1


def test_a_slide_of_any_length_is_one_move():
    G = graphs.state_graph(graphs.RushHour("o" * 12 + "AA" + "o" * 22))
    assert (len(G), G.number_of_edges(), graphs.solve(G).moves) == (5, 20, ["A-right-4"])


def test_sokoban_pushes_one_box_at_a_time_and_prints_lurd():
    assert length(graphs.Sokoban(["#######", "#@$$..#", "#######"])) is None
    assert list((two := graphs.Sokoban(["#@$$..#"])).moves(two.start)) == []
    assert str(graphs.solve(graphs.Sokoban(["#####", "#@  #", "#.$ #", "#####"]))) == "rrdL"


@given(strategies.warehouses)
def test_the_fewest_pushes_are_those_of_the_ordinary_level(level):
    def pushes(state, after, edge):
        return int(state.boxes != after.boxes)

    by_pushes = graphs.Sokoban(level.rows, metric="pushes")
    cheapest, solution = graphs.solve(level, weight=pushes), graphs.solve(by_pushes)
    assert (cheapest and cheapest.cost) == (solution and solution.length)
    assert graphs.check(level) == graphs.check(by_pushes) == []
    if solution:
        assert level.is_goal(graphs.replay(level, str(solution))[-1])
        assert graphs.replay(by_pushes, str(solution)) == solution.states


@given(strategies.puzzles)
def test_a_printed_solution_replays(puzzle):
    if solution := graphs.solve(puzzle):
        assert graphs.replay(puzzle, str(solution)) == solution.states
