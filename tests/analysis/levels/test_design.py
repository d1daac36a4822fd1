from itertools import count

import pytest
from hypothesis import given

import analysis
import graphs
from analysis.levels.annealing import Aim
from tests import boards, oracles, strategies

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
    rating = Aim(None, unique=True).rate(puzzle)
    optimal = analysis.stats(graphs.state_graph(puzzle)).optimal_solutions
    assert min(optimal, 2) == (0 if rating is None else 2 if rating.forks else 1)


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
