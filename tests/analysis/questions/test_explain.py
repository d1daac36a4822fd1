import pytest
from hypothesis import given

import analysis
import graphs
from tests import boards, oracles, strategies


def explain(puzzle):
    return analysis.explain(graphs.state_graph(puzzle))


def test_the_sample():
    explanation = explain(boards.SAMPLE)
    assert explanation.data["first_arrival"] == 39
    assert list(explanation.data["arrivals"].values()) == [49, 45, 39, 47, 43]
    assert "first reached at 39, on red, the wrong color" in str(explanation)


def test_the_stuck_cube():
    explanation = explain(boards.STUCK_CUBE)
    assert (explanation.data["colors_done"], explanation.data["targets"]) == (4, [(0, 0)])
    assert "would land with blue, cyan or green on top, never magenta" in str(explanation)
    assert analysis.repairs(boards.STUCK_CUBE) == {(2, 4): 44}


@pytest.mark.parametrize(
    ("puzzle", "verdict"),
    [
        (boards.WALLED, "walled off"),
        (graphs.TravelingCube("#kr", "r"), "walled off"),
        (graphs.TravelingCube("#gr", "rg"), "cut off by the rules"),
        (graphs.Bloxorz("XO"), "cut off by the rules"),
        (graphs.Bloxorz("X.O"), "wrong state"),
        (boards.STUCK_CUBE, "wrong state"),
        (graphs.Monocycle("ST", colors="ab"), "wrong state"),
        (graphs.Sokoban("#.@$#"), "no goal"),
        (graphs.define(0, {}, 1), "no goal"),
        (graphs.define(0, {}, 0), "solvable"),
    ],
)
def test_verdicts(puzzle, verdict):
    assert explain(puzzle).verdict == verdict


def test_an_illegal_corner_is_named():
    assert "cannot stand on (0, 1)" in str(
        explain(graphs.Robot(["00", "00"], (1, 1), (0, 1), "east"))
    )


def test_dead_states_behind_the_goal_do_not_lose_the_game():
    assert "cannot be lost" in str(explain(graphs.define(0, {0: {"a": 1}, 1: {"b": 2}}, 1)))
    assert "can be lost" in str(explain(graphs.define(0, {0: {"a": 1, "b": 2}}, 1)))


def test_remarks_may_name_a_target_and_say_nothing():
    class Terse(graphs.Bloxorz):
        def remarks(self, distances):
            return graphs.Remarks([], targets=[(0, 1)], arrived=True)

    assert explain(Terse("XO")).verdict == "wrong state"


def test_the_board_is_not_blamed_for_an_edit():
    G = graphs.state_graph(boards.SAMPLE)
    G.remove_nodes_from([state for state in G if state.row == 6])
    assert analysis.explain(G).verdict == "edited"


@given(strategies.blocks)
def test_repairs_agree_with_the_oracle(puzzle):
    lengths = {c: oracles.bloxorz(puzzle.with_tiles({c: "."}).rows) for c in puzzle.find("#")}
    expected = {} if oracles.bloxorz(puzzle.rows) else {c: n for c, n in lengths.items() if n}
    assert analysis.repairs(puzzle) == expected


@pytest.mark.parametrize(
    ("ways", "words"), [("a", "no other is as short"), ("abc", "3 are that short")]
)
def test_rival_solutions_are_counted(ways, words):
    moves = {0: {way: way for way in ways}, **{way: {"on": 1} for way in ways}}
    assert explain(graphs.define(0, moves, 1)).sentences[0].endswith(f"2 moves, and {words}.")
