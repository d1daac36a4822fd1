"""Tables of many puzzles, and boards of a chosen density."""

import dataclasses
from random import Random

import pandas as pd
import pytest
from click.testing import CliRunner

import analysis
import graphs
from analysis import cli
from analysis.levels import measure as measuring
from tests import boards, classics, oracles

Monocycle = graphs.Monocycle
ENDLESS = graphs.from_successors(0, lambda n: [n + 1], 3)


def known(column):
    return [None if value is pd.NA else value for value in column]


def test_lengths_are_the_oracles_in_the_order_given():
    rides = [Monocycle.random(5, 6, seed=seed) for seed in range(40)]
    table = analysis.measure(iter(rides))
    assert list(table) == ["rows", "cols", "density", "states", "length", "depth", "note"]
    assert known(table.length) == [oracles.monocycle(ride.rows) for ride in rides]
    assert list(table.note == "unsolvable") == list(table.length.isna())
    assert table.length.dtype == "Int64" and table.length.isna().any()


@pytest.mark.parametrize("puzzle", [*boards.BUILT_IN, classics.BRIDGE, classics.TOADS])
def test_each_column_is_the_same_with_a_graph_and_without(puzzle):
    puzzle = puzzle.examples()[-1] if isinstance(puzzle, type) else puzzle
    survey = analysis.Survey(graphs.state_graph(puzzle))
    truth = dataclasses.asdict(analysis.stats(survey)) | {"cost": survey.cost}
    truth |= dataclasses.asdict(analysis.difficulty(survey))
    for names in (["states", "length", "depth", "cost", "layers"], list(measuring.COLUMNS)):
        table = analysis.measure([puzzle], *names)
        assert {name: known(table[name])[0] for name in names} == {n: truth[n] for n in names}


def test_only_the_work_that_the_columns_need_is_done(monkeypatch):
    monkeypatch.setattr(measuring, "state_graph", None)
    assert analysis.measure([boards.SAMPLE]).states[0] == 1080
    monkeypatch.setattr(measuring, "census", None)
    assert analysis.measure([ENDLESS], "length").length[0] == 3


def test_a_puzzle_that_is_too_large_keeps_what_is_known_and_spares_the_others():
    table = analysis.measure({"line": ENDLESS, "jugs": classics.JUGS}, max_states=100)
    assert known(table.loc["line"]) == [None, 3, None, "too large"]
    assert known(table.loc["jugs"]) == [16, 6, 7, ""]


def test_costs_and_settings_that_differ_get_columns():
    assert analysis.measure([classics.BRIDGE]).cost[0] == 17
    rides = [Monocycle("S.T", colors=["a", "b", "c"][:n]) for n in (2, 3)]
    assert [len(colors) for colors in analysis.measure(rides).colors] == [2, 3]
    assert "colors" not in analysis.measure(rides[:1] * 2)


def test_huge_counts_stay_exact():
    def steps(node):
        return [(node[0] + 1, side) for side in range(3) if node[0] < 60]

    ladder = graphs.from_successors((0, 0), steps, lambda node: node[0] == 60)
    table = analysis.measure([ladder, ENDLESS], "optimal_solutions", max_states=1000)
    assert known(table.optimal_solutions) == [3**60, None]


@pytest.mark.parametrize("n_jobs", [None, 2])
def test_a_keyword_is_a_column_of_ones_own(n_jobs):
    puzzles = {("ride", 1): boards.SAMPLE, ("ride", 2): boards.WALLED}
    table = analysis.measure(puzzles, "length", wins=lambda s: len(s.goals), n_jobs=n_jobs)
    assert list(table.loc["ride"].wins) == [4, 0] and list(table) == ["length", "wins", "note"]


def test_what_is_no_column_or_no_list_is_refused():
    with pytest.raises(ValueError, match=r"the columns are states, .* not 'size'"):
        analysis.measure([boards.SAMPLE], "size")
    with pytest.raises(TypeError, match="function of a Survey"):
        analysis.measure([boards.SAMPLE], seconds=3)
    with pytest.raises(TypeError, match="list or a dict"):
        analysis.measure(boards.SAMPLE)


@pytest.mark.parametrize(
    ("kind", "obstacles", "others"),
    [(Monocycle, "#", 70), (graphs.TravelingCube, "k", 65), (graphs.Bloxorz, "#E", 70)],
)
@pytest.mark.parametrize("density", [0, 0.1, 0.3, 1])
def test_density_is_the_share_of_obstacles_and_the_column_agrees(kind, obstacles, others, density):
    board = kind.random(8, 9, seed=1, density=density)
    assert len(board.find(obstacles)) == round(density * others)
    assert analysis.measure([board], "density").density[0] == round(density * others) / others


def test_a_border_is_no_part_of_the_density():
    assert analysis.measure([graphs.Sokoban.random(7, 7, density=0)], "density").density[0] == 0


def test_a_seed_with_no_density_gives_the_board_of_earlier_releases():
    assert list(Monocycle.random(3, 6, seed=7).rows) == [".T....", "......", "S...#."]


def test_a_puzzles_own_density_wins():
    @dataclasses.dataclass(frozen=True)
    class Fog(Monocycle):
        density: float = 1

    foggy = Fog.random(5, 5, seed=Random(3), density=7)
    assert foggy.density == 7 == analysis.measure([foggy]).density[0]
    assert foggy.rows == Monocycle.random(5, 5, seed=3).rows


@pytest.mark.parametrize("density", [30, -0.1, "0.3", float("nan")])
def test_a_density_that_is_no_share_is_refused(density):
    with pytest.raises(ValueError, match="share from 0 to 1"):
        Monocycle.random(5, 5, density=density)


def test_the_command_takes_a_density():
    def run(name):
        return CliRunner().invoke(cli.main, ["generate", name, "--density", "0.5", "--cols", "6"])

    assert len(Monocycle.parse(run("monocycle").output)[0].find("#")) == 20
    assert run("sliding-tiles").exit_code and "--density" in run("sliding-tiles").output
