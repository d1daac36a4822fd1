"""What `explain` says from the goal's side, of a solved start, and what it must not say."""

import re
from random import Random
from typing import NamedTuple

import networkx as nx
import pytest

import analysis
import graphs
from tests import boards, classics


class Breaker(graphs.BoardPuzzle):
    class State(NamedTuple):
        row: int
        col: int
        used: bool = False

    def step(self, state, move, tile):
        ahead = graphs.COMPASS[move]
        if tile(*ahead) != "#":
            return self.State(*ahead, state.used)
        return None if state.used else self.State(*ahead, True)


class Knight(graphs.BoardPuzzle):
    move_names = ("-2 -1", "-2 1", "-1 -2", "-1 2", "1 -2", "1 2", "2 -1", "2 1")

    def step(self, state, move, tile):
        jump = tuple(map(int, move.split()))
        return None if tile(*jump) == "#" else self.State(*jump)


@pytest.mark.parametrize("seed", range(150))
def test_what_is_seen_from_the_goal_is_so(seed):
    roads = nx.gnp_random_graph(9, 0.14, seed, directed=True)
    if nx.has_path(roads, 0, 8):
        roads.remove_edges_from(list(roads.in_edges(8)))
    if seed % 3:
        roads.add_edges_from([(town, 0) for town in nx.descendants(roads, 0)])
    roads = nx.relabel_nodes(roads, dict(enumerate("abcdefghi")))
    text = str(analysis.explain(graphs.from_successors("a", roads, "i")))
    beyond, reached = nx.descendants(roads, "i"), {"a", *nx.descendants(roads, "a")}
    if len(reached) == 1 or not nx.is_strongly_connected(roads.subgraph(reached)):
        assert "out of the goal" not in text and "from the goal" not in text
    elif beyond & reached:
        assert "Moves lead from the goal to states that the start reaches" in text
    elif beyond:
        assert re.search(f"lead to {len(beyond)} other states?, and the start reaches none", text)
    else:
        assert "No move leads out of the goal." in text


def test_a_goal_ringed_by_forbidden_codes_is_told_from_its_side():
    ring = [f"{'888'[:k]}{digit}{'888'[k:]}" for k in range(4) for digit in "79"]
    text = str(analysis.explain(classics.lock("8888", ring)))
    assert "No move leads out of the goal." in text and "9,991 states" in text


def test_the_ways_in_to_a_goal_are_those_of_the_rules_and_are_not_reached():
    said = 0
    for seed in range(80):
        rng = Random(seed)
        cells = [rng.choice("...#") for _ in range(18)]
        text = "".join(["S", *cells[:9], "T", *cells[9:]])
        rows = [text[k : k + 4] for k in range(0, 20, 4)]
        G = graphs.state_graph(Knight(rows))
        if entries := analysis.explain(G).data.get("entries"):
            a_jump_away = {
                (row, col)
                for row in range(5)
                for col in range(4)
                if abs((row - 2) * (col - 2)) == 2 and rows[row][col] != "#"
            }
            assert set(entries) == a_jump_away and a_jump_away.isdisjoint(G)
            said += 1
    assert said > 3


@pytest.mark.parametrize("seed", range(30))
def test_a_solved_start_is_told_how_far_it_can_be_scrambled(seed):
    roads = nx.gnp_random_graph(10, 0.25, seed, directed=True)
    roads.add_edges_from([(0, 1), (1, 0)])
    found = analysis.explain(graphs.from_successors(0, roads, 0))
    reached = {0, *nx.descendants(roads, 0)}
    back = {s: far for s, far in nx.shortest_path_length(roads, target=0).items() if s in reached}
    assert f"It leads to {len(reached)} states" in str(found)
    assert ("no way back" in str(found)) == (len(back) < len(reached))
    assert found.data["most_to_goal"] == max(back.values()) == back[found.data["hardest_state"]]


def test_the_8_puzzle_written_from_its_goal_needs_up_to_31_moves():
    text = str(analysis.explain(graphs.SlidingTiles("1 2 3 / 4 5 6 / 7 8 0")))
    assert "181,440 states" in text and "get back to a goal is 31 moves" in text


def test_a_cube_is_told_the_time_of_each_color_as_a_replay_has_it():
    found, states = analysis.explain(boards.CUBE), graphs.solve(boards.CUBE).states
    times = [k for k in range(1, len(states)) if states[k][-1] != states[k - 1][-1]]
    assert list(found.data["stage_times"].values()) == times
    assert next(iter(found.data["stage_times"])) == "red" and "its longest leg" in str(found)


def test_a_piece_that_breaks_walls_is_not_told_that_it_is_walled_off():
    assert graphs.solve(Breaker(["S.#.T"]))
    found = analysis.explain(Breaker(["S.##T"]))
    assert found.verdict == "cut off by the rules" and "no chain" not in str(found)


def test_starts_that_a_key_merges_are_not_said_to_have_one_solution():
    path = graphs.from_successors(1, nx.path_graph(5), 2)
    key = analysis.symmetries(graphs.state_graph(path, starts=[1, 3])).key
    assert "no other" not in str(analysis.explain(graphs.state_graph(path, starts=[1, 3], key=key)))


def test_a_constant_field_is_not_said_to_be_renamed():
    def steps(state):
        return [(1, state[1] + step) for step in (1, -1) if 0 <= state[1] + step < 9]

    text = str(analysis.explain(graphs.from_successors((1, 4), steps, [(1, 0), (1, 8)])))
    assert "each number n from 0 to 8 in the 2nd item can be replaced by 8 − n" in text


def test_a_count_over_a_whole_row_is_named_as_such():
    def flips(row):
        turned = row.translate(str.maketrans("HT", "TH"))
        return [row[:k] + turned[k : k + 2] + row[k + 2 :] for k in range(6)]

    text = str(analysis.explain(graphs.from_successors("HHHHHHH", flips, "TTTTTTT")))
    assert re.search("[Tt]he number of H is always odd", text), text
