import re
from itertools import count

import pytest
from hypothesis import given

import analysis
import graphs
from analysis.levels.design import Objective
from analysis.levels.extremes import extreme_boards
from graphs.display.theme import ROUTE
from tests import boards, oracles, own, strategies
from tests.games import GAMES, Ice

START = graphs.TravelingCube.random(5, 5, seed=2)


def test_a_design_is_long_unique_and_repeatable():
    level = analysis.design(START, unique=True, steps=1200, seed=1)
    assert oracles.cube(level.puzzle.rows, START.order) == level.score > 50
    assert analysis.stats(graphs.state_graph(level.puzzle)).optimal_solutions == 1
    steps, scores = zip(*level.history)
    assert list(steps) == sorted(steps) and list(scores) == sorted(set(scores))
    assert level == analysis.design(START, unique=True, steps=1200, seed=1, n_jobs=2)


@given(strategies.board_puzzles)
def test_forks_mean_several_optimal_solutions(puzzle):
    rating = Objective(None, unique=True).rate(puzzle)
    optimal = analysis.stats(graphs.state_graph(puzzle)).optimal_solutions
    assert min(optimal, 2) == (0 if rating is None else 2 if rating.faults else 1)


def test_a_users_score_leads_but_the_board_stays_solvable():
    level = analysis.design(
        boards.open_monocycle(3), score=lambda p: len(p.find("#")) / 100, steps=400, seed=0
    )
    assert level.score == 0.07 and graphs.solve(level.puzzle)


def test_an_interrupt_returns_the_best_so_far():
    calls = count()

    def score(puzzle):
        if (call := next(calls)) == 40:
            raise KeyboardInterrupt
        return call

    assert analysis.design(boards.open_monocycle(3), score=score, seconds=600).score == 39


def test_refusals():
    with pytest.raises(ValueError, match="no board with a solution"):
        analysis.design(graphs.TravelingCube("#rgbcmy", "rgbcmy"), steps=20)
    with pytest.raises(ValueError, match="BoardSpace"):
        analysis.design(boards.hanoi(2))


@given(strategies.puzzles.filter(lambda p: hasattr(p, "shape") and not hasattr(p, "starting_at")))
def test_bits_from_the_table_are_those_of_the_graph(puzzle):
    rating = Objective("bits", unique=False).rate(puzzle)
    bits = analysis.difficulty(graphs.state_graph(puzzle)).bits
    assert (rating and rating.score) == (bits and pytest.approx(bits))


def test_locked_cells_stay_and_needed_tiles_matter():
    start, lock = own.Skater(["S.#.", "....", "....", "...T"]), [(0, 0), (0, 2), (3, 3), (1, 1)]
    level = analysis.design(start, lock=lock, needs=["ice"], steps=600, seed=1).puzzle
    assert [level.rows[row][col] for row, col in lock] == list("S#T.")
    melted = graphs.solve(level.with_tiles(dict.fromkeys(level.find("~"), ".")))
    assert level.find("~") and (melted and melted.length) != graphs.solve(level).length


@pytest.mark.parametrize(
    "start",
    [
        graphs.Sokoban(graphs.Sokoban.examples()[0].rows, metric="pushes"),
        graphs.RushHour.random(5, 5, seed=1),
        graphs.Bloxorz.random(5, 5, seed=1, solvable=True),
    ],
    ids=lambda puzzle: type(puzzle).__name__,
)
def test_other_puzzles_are_designed_and_survive_their_text(start):
    level, kind = analysis.design(start, steps=400, seed=1), type(start)
    assert graphs.solve(level.puzzle).length == level.score > level.history[0][1]
    assert kind.parse(kind.to_text([level.puzzle])) == [level.puzzle]


def test_a_pack_is_ranked():
    pack = [boards.SAMPLE, boards.WALLED, boards.open_monocycle(30), boards.CUBE]
    table = analysis.rank(pack, max_states=2000)
    assert [(row.case, row.note) for row in table] == [
        (4, ""),
        (1, ""),
        (2, "unsolvable"),
        (3, "too large"),
    ]
    assert [row.case for row in table.sorted_by("length")] == [1, 4, 2, 3]
    assert table == analysis.rank(pack, max_states=2000, n_jobs=2)


def test_a_large_jam_is_followed_only_by_one_that_is_no_larger(monkeypatch):
    monkeypatch.setattr("analysis.levels.objective.USUAL_STATES", 1)
    small = graphs.RushHour(["oooBoo", "oooBoo", "AAoBoo", "oooooo", "oooooo", "oooooo"])
    large = small.with_tiles({(5, 0): "C", (5, 1): "C"})
    objective = Objective(None, unique=False)
    assert objective.rate(small, before=objective.rate(large)).states == len(
        graphs.state_graph(small)
    )
    assert objective.rate(large, before=objective.rate(small)) is None


def test_a_design_shows_its_route():
    level = analysis.design(graphs.Monocycle(["S...", "...T"]), steps=20, seed=1)
    shown, solved = (
        re.findall(rf"<polyline[^>]*{ROUTE}[^>]*>", it._repr_svg_())
        for it in (level, graphs.solve(level.puzzle))
    )
    assert shown == solved != []


@pytest.mark.parametrize("kind", [graphs.Monocycle, graphs.TravelingCube, graphs.Bloxorz, Ice])
def test_each_corridor_of_a_space_can_be_solved(kind):
    corridors = [b for name, b in extreme_boards(kind) if name[:5] in ("windi", "stair", "spira")]
    assert len(corridors) == 3 and all(graphs.solve(board, engine="scipy") for board in corridors)


def test_the_worst_case_of_a_class_is_at_least_the_staircase():
    worst = analysis.design(graphs.Monocycle, steps=10, seed=1)
    assert (
        worst.puzzle.shape == (25, 25) and graphs.solve(worst.puzzle).length == worst.score >= 748
    )


@pytest.mark.parametrize("length", [20, range(30, 33), (12, 14)])
def test_a_level_is_made_to_a_length_and_the_search_then_stops(length):
    level = analysis.design(graphs.Monocycle.random(6, 6, seed=2), length=length, seed=1)
    wanted = {20: [20], (12, 14): [12, 13, 14]}.get(length, length)
    assert graphs.solve(level.puzzle).length == level.score in wanted and level.steps < 4_000


def test_a_length_holds_beside_a_score_a_need_and_uniqueness():
    def walls(rink):
        return len(rink.find("#"))

    options = {"length": 9, "needs": "p", "unique": True, "seed": 1, "steps": 1_500}
    first, best = (analysis.design(GAMES["ice"], score=s, **options).puzzle for s in (None, walls))
    for rink in (first, best):
        without = graphs.solve(rink.with_tiles({rink.find("p")[0]: "."}))
        assert graphs.solve(rink).length == 9 and (not without or without.length != 9)
        assert analysis.stats(rink).optimal_solutions == 1
    assert walls(best) > walls(first)


def test_a_length_that_cannot_be_had_is_refused():
    with pytest.raises(ValueError, match="of length 3 turned up"):
        analysis.design(graphs.Monocycle("S....T"), length=3, steps=50, seed=1)
    with pytest.raises(ValueError, match="length is a number"):
        analysis.design(graphs.Monocycle("S....T"), length=(5, 2))
