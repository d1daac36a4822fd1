import re

import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import analysis
import graphs
from graphs.model.places import cells_under
from tests import boards, oracles, own, strategies


def explain(puzzle):
    return analysis.explain(graphs.state_graph(puzzle))


def test_the_sample():
    explanation = explain(boards.SAMPLE)
    assert explanation.data["first_arrival"] == 39
    assert list(explanation.data["arrivals"].values()) == [49, 45, 39, 47, 43]
    assert "first reached at 39, on red, but on green only at 49" in str(explanation)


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
    assert "lost" not in str(explain(graphs.define(0, {0: {"a": 1}, 1: {"b": 2}}, 1)))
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
    ("ways", "words"),
    [("a", "no other is as short"), ("abc", "3 are that short, but they differ only in details")],
)
def test_rival_solutions_are_counted(ways, words):
    moves = {0: {way: way for way in ways}, **{way: {"on": 1} for way in ways}}
    assert explain(graphs.define(0, moves, 1)).sentences[0].endswith(f"2 moves, and {words}.")


class Knight(graphs.BoardPuzzle):
    move_names = [f"{r} {c}" for r in (-2, -1, 1, 2) for c in (-2, -1, 1, 2) if abs(r) != abs(c)]

    def step(self, state, move, tile):
        down, right = map(int, move.split())
        return None if tile(down, right) == "#" else self.State(down, right)


@pytest.mark.parametrize(
    "puzzle",
    [
        Knight("S#T"),
        Knight(["S.#..", "..#..", "..#.T"]),
        Knight(["S..", "###", ".#T"]),
        graphs.Robot(["00", "00"], (1, 1), (2, 2), "east"),
    ],
)
def test_walls_are_not_blamed_wrongly(puzzle):
    assert explain(puzzle).verdict == "cut off by the rules"
    assert "wall" not in str(explain(puzzle)) and "Free cells lead" not in str(explain(puzzle))


@settings(max_examples=300)
@given(st.one_of(strategies.board_puzzles, strategies.monocycles.map(lambda p: Knight(p.rows))))
def test_each_claim_holds_by_brute_force(puzzle):
    G, look = graphs.state_graph(puzzle), puzzle.look
    explanation = analysis.explain(G)
    text, targets = str(explanation), set(explanation.data.get("targets", ()))
    covered = {cell for state in G for cell in cells_under(next(puzzle.pieces(state)))}
    floor = nx.grid_2d_graph(*look.shape)
    floor.remove_nodes_from([(r, c) for r, c in floor if look.tiles[look.rows[r][c]].wall])
    is_joined = any(room & covered and room & targets for room in nx.connected_components(floor))
    assert (explanation.verdict == "solvable") == any(map(puzzle.is_goal, G))
    if explanation.verdict == "walled off":
        assert not is_joined and not isinstance(puzzle, Knight) and puzzle.find(puzzle.wall)
    if explanation.verdict == "cut off by the rules":
        assert not covered & targets
        # A puzzle's own remarks take the place of the general sentence.
        own_words = (
            puzzle.remarks(analysis.distances(G)).sentences if hasattr(puzzle, "remarks") else []
        )
        origin = set(cells_under(next(puzzle.pieces(puzzle.start))))
        leads = any(room & origin and room & targets for room in nx.connected_components(floor))
        if own_words:
            assert " ".join(own_words) in text and "visits only" not in text
        else:
            assert f"only {len(covered):,} cell" in text
        assert ("Free cells lead" in text) == (leads and not own_words)
    if explanation.verdict == "wrong state" and not isinstance(puzzle, graphs.TravelingCube):
        assert covered & targets
    if explanation.verdict == "solvable" and explanation.data["length"]:
        in_play = nx.descendants(nx.restricted_view(G, G.graph["goals"], []), puzzle.start)
        winners = set().union(*(nx.ancestors(G, goal) for goal in G.graph["goals"]))
        assert ("can be lost" in text) == bool(in_play - winners) == bool(analysis.fatal_moves(G))


def test_a_moved_start_and_other_goals_are_explained_truly():
    G = graphs.state_graph(boards.CUBE)
    G.graph["start"] = tuple(graphs.solve(G).states[40])
    assert "takes 34 moves" in str(analysis.explain(G))
    G = graphs.state_graph(boards.SAMPLE)
    G.graph["goals"] = [state for state in G if state[:2] == (9, 9)]
    text = str(analysis.explain(G))
    assert "takes 39 moves" in text and "edited" in text and "wrong color" not in text


@pytest.mark.parametrize(
    ("puzzle", "reason"),
    [
        (graphs.SlidingTiles("2 1 3/4 5 0"), "The parity is wrong.*the goal is 1 swap away"),
        (
            own.Pegs(last=(4, 0)),
            r"the number of pieces on \(0, 0\).* odd, but in the goal it is even",
        ),
        (own.lights_out((1,) + (0,) * 15), "is always odd, but in the goal it is even"),
        (graphs.Monocycle(["S..", "..T"], "abcd"), r"row \+ col \+ .*but in every goal it is"),
        (own.KeysAndDoors("S.A.T"), r"the door 'A' at \(0, 2\): with floor there, it takes 4"),
        (own.KeysAndDoors("SABT"), "the door 'A' and the door 'B'"),
        (own.Skater(["S~~~", "~T~#"]).with_tiles({(1, 0): "#"}), r"the ice '~' at \(0, 1\)"),
        (
            graphs.Sokoban(["#####", "#@ $#", "#.  #", "#####"]),
            r"box at \(1, 3\) could reach no goal",
        ),
        (graphs.Sokoban(["#@$$..#"]), "can never be pushed"),
        (graphs.RushHour("o" * 12 + "AAoxoo" + "o" * 18), "column 3, where it always meets a wall"),
    ],
)
def test_the_real_obstacle_is_named(puzzle, reason):
    text = str(explain(puzzle))
    assert re.search(reason, text) and "circles" not in text


def test_a_solvable_puzzle_gets_particulars():
    roads = {0: {"a": 1}, 1: {"back": 0, "b": 2}, 2: {"c": 3}, 3: {"d": 4, "slip": 5}}
    explanation = explain(graphs.define(0, roads, 4))
    facts = [
        explanation.data[k]
        for k in ("first_fatal_move", "point_of_no_return", "longest_forced_stretch")
    ]
    assert facts == [(3, "slip", 5), 2, 3]
    assert "move 4, “slip”" in str(explanation) and "forced" not in str(explanation)


@given(strategies.sliders)
def test_sliding_tiles_know_their_parity(puzzle):
    is_solvable = bool(graphs.state_graph(puzzle).graph["goals"])
    assert (
        puzzle.is_hopeless(puzzle.start) != is_solvable
        or min(map(len, (puzzle.rows, puzzle.rows[0]))) == 1
    )
    assert graphs.solve(graphs.SlidingTiles((2, 1, *range(3, 16), 0)), max_states=1) is None


def test_the_count_of_choices():
    roads = {0: {"a": 1, "b": 9}, 1: {"c": 2}, 2: {"d": 3, "e": 8}, 3: {"f": 4, "g": 7}}
    G = graphs.state_graph(graphs.define(0, roads, 4))
    assert analysis.difficulty(G).decisions == 3
    assert "choice" not in str(analysis.explain(G))


def test_klotski_is_told_by_what_is_particular_to_it():
    text = str(analysis.explain(boards.klotski_graph()))
    assert "116 moves" in text and "they differ only in details or by symmetry" in text
    assert "the board can be mirrored left to right" in text
    assert "the big block moves only 7 times" in text


@pytest.mark.parametrize("puzzle", [boards.CUBE, graphs.Sokoban.examples()[0], own.Pegs()])
def test_no_state_is_a_raw_tuple(puzzle):
    assert not re.search(r"\(\d+, \d+, |[{}]", str(explain(puzzle)))


def test_a_common_factor_is_told_with_its_remainder():
    odd_ones = graphs.from_successors(1, lambda n: [(n + 3) % 12], 6)
    assert "the number is 1 more than a multiple of 3" in str(analysis.explain(odd_ones))
