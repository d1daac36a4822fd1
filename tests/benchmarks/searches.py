"""Searches over many boards."""

import sys
from functools import partial
from math import inf
from types import SimpleNamespace

import networkx as nx

import analysis
import graphs
from tests import boards, oracles
from tests.benchmarks import baselines
from tests.benchmarks.measure import peak_bytes, report, seconds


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


def hard_levels():
    for work, kind, score, target in (
        ("bits of a 6×6 cube", graphs.TravelingCube, "bits", 75),
        ("moves of a Rush Hour board", graphs.RushHour, "length", 25),
    ):
        scores = []
        for seed in range(3):  # luck counts for much here
            start = kind.random(6, 6, seed=seed)
            level = analysis.design(start, score=score, seconds=60, seed=seed)
            measures = analysis.difficulty(graphs.state_graph(level.puzzle))
            assert abs(getattr(measures, score) - level.score) < 1e-6
            print(level.puzzle, measures, sep="\n", file=sys.stderr)
            scores.append(level.score)
        figure = ", ".join(f"{score:.0f}" for score in scores) + " from three seeds"
        report(f"`design`, {work}, 60 s on one core", figure, target, min(scores) >= target)


def questions():
    def builds(work, job, puzzle, target):
        ours, build = seconds(job, partial(graphs.state_graph, puzzle), repeats=3)
        report(
            work,
            f"{ours / build:.1f} builds ({ours:.1f} s)",
            target or "",
            ours <= (target or inf) * build,
        )

    for name, puzzle in (
        ("8-puzzle", graphs.SlidingTiles("1 2 3/4 5 6/7 8 0")),
        ("open 53×53 cube", boards.open_cube(53)),
        ("open 100×100 Monocycle", boards.open_monocycle(100)),
    ):
        builds(
            f"`invariants`, {name}",
            partial(analysis.invariants, graphs.state_graph(puzzle)),
            puzzle,
            5,
        )
    rides = [graphs.Monocycle.random(25, 25, seed=seed, solvable=True) for seed in range(3)]
    for ride in (boards.open_monocycle(25), *rides):
        work = f"`what_if`, 25×25 Monocycle with {len(ride.find('#'))} walls"
        builds(work, partial(analysis.what_if, ride), ride, 30)
    sealed = graphs.Monocycle.random(79, 79, seed=5, solvable=False)
    builds("`repairs`, random 79×79 Monocycle", partial(analysis.repairs, sealed), sealed, None)


def tables():
    def rides(count):
        return (graphs.Monocycle.random(25, 25, seed=seed) for seed in range(count))

    puzzles = list(rides(200))
    aimless = [SimpleNamespace(rows=[row.replace("T", ".") for row in p.rows]) for p in puzzles]
    ours, *rivals = seconds(
        partial(analysis.measure, puzzles),
        lambda: list(map(baselines.monocycle, aimless)),
        lambda: list(map(plain_table_row, puzzles)),
        repeats=3,
    )
    work = "`analysis.measure`, 200 random 25×25 Monocycles"
    for states, theirs in zip(("NamedTuples", "bare tuples"), rivals):
        ratio = ours / theirs
        report(f"{work}, against a search of {states}", f"{ratio:.2f}", "0.33", 3 * ratio <= 1)
    few, many = (peak_bytes(partial(analysis.measure, rides(count))) for count in (20, 200))
    report(f"{work}, memory against 20", f"{many / few:.2f}", "1.5", many <= 1.5 * few)


def plain_table_row(puzzle):
    """Search all of a Monocycle's states, with the rules written inline."""
    rows, steps = puzzle.rows, ((-1, 0), (0, 1), (1, 0), (0, -1))
    queue = [(*baselines.locate(rows, "S"), 0, 0)]
    moves, length = {queue[0]: 0}, None
    for state in queue:
        row, col, heading, color = state
        if length is None and color == 0 and rows[row][col] == "T":
            length = moves[state]
        onward = [(row, col, (heading + turn) % 4, color) for turn in (1, 3)]
        row, col = row + steps[heading][0], col + steps[heading][1]
        if 0 <= row < len(rows) and 0 <= col < len(rows[0]) and rows[row][col] != "#":
            onward.append((row, col, heading, (color + 1) % 5))
        for after in onward:
            if after not in moves:
                moves[after] = moves[state] + 1
                queue.append(after)
    return len(moves), length, moves[queue[-1]]
