"""Searches over many boards."""

from functools import partial

import networkx as nx

import analysis
import graphs
from tests import boards, oracles
from tests.benchmarks.measure import report, seconds


def design():
    for work, start, unique, target in (
        ("unique 7×7 cube", graphs.TravelingCube.random(7, 7, seed=0), True, 200),
        ("25×25 Monocycle", graphs.Monocycle.random(25, 25, seed=0), False, 500),
    ):
        level = analysis.design(start, unique=unique, seconds=60, seed=0)
        summary = analysis.stats(graphs.state_graph(level.puzzle))
        assert summary.length == level.score and (summary.optimal_solutions == 1 or not unique)
        figure = f"{level.score} moves, in {level.steps:,} steps"
        report(
            f"`design`, {work}, 60 s on one core", figure, f"over {target}", level.score > target
        )


def correct(puzzle):
    return oracles.monocycle(puzzle.rows)


def cores():
    cubes = [graphs.TravelingCube.random(15, 15, seed=seed) for seed in range(100)]
    for work, job in (
        (
            "`design`, 8,000 steps",
            partial(analysis.design, graphs.TravelingCube.random(7, 7, seed=0), steps=8000, seed=0),
        ),
        (
            "`falsify`, a correct solver",
            partial(analysis.falsify, correct, graphs.Monocycle, seed=0),
        ),
        (
            "`solve_all`, 100 random 15×15 cubes",
            lambda n_jobs: list(graphs.solve_all(cubes, n_jobs=n_jobs)),
        ),
    ):
        one, two = seconds(partial(job, n_jobs=1), partial(job, n_jobs=2), repeats=2)
        report(f"{work}, two cores against one", f"{one / two:.1f}×")


def dominators():
    G = graphs.state_graph(boards.open_cube(30))
    theirs = partial(nx.immediate_dominators, G, G.graph["start"])
    ours, theirs = seconds(partial(analysis.required_states, G), theirs, repeats=2)
    work = "`required_states`, open 30×30 cube, against `nx.immediate_dominators`"
    report(work, f"{theirs / ours:.1f}×")
