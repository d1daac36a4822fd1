"""Searches that stop at the goal, against the plain ones."""

import os
from contextlib import suppress
from functools import partial
from math import inf
from pathlib import Path
from time import monotonic

import graphs
from tests import boards
from tests.benchmarks import baselines
from tests.benchmarks.measure import report, seconds

KORF = {
    45: (14, 1, 9, 6, 4, 8, 12, 5, 7, 2, 3, 0, 10, 11, 13, 15),
    41: (13, 8, 14, 3, 9, 1, 0, 7, 15, 5, 4, 10, 12, 2, 6, 11),
}


def against(work, ours, plain, target, repeats=5):
    mine, theirs = seconds(ours, plain, repeats=repeats)
    goal = f"at most {target}" if target else ""
    report(work, f"{mine / theirs:.2f} of the time", goal, mine / theirs <= (target or inf))


def repeated(job, times):
    for _ in range(times):
        job()


def early():
    for name, puzzle, target in (
        ("8-puzzle", graphs.SlidingTiles("1 2 3/4 5 6/0 7 8"), 1.3),
        ("8-puzzle", graphs.SlidingTiles("4 1 2/7 6 3/0 5 8"), 1.3),
        ("8-puzzle", graphs.SlidingTiles("8 6 7/2 5 4/3 0 1"), 1.3),
        ("Cubic Eight", boards.CubicEight(3, 3, "WBWBRERBR"), 1.3),
        ("Cubic Eight", boards.CubicEight(3, 3, "BWRBWRBER"), 1.3),
    ):
        ours, plain = (
            partial(graphs.solve, puzzle, engine="scipy"),
            partial(baselines.any_puzzle, puzzle),
        )
        length = plain()
        assert ours().length == length
        times = 1 if length > 20 else 100  # one short search would be lost in the clock's noise
        jobs = (partial(repeated, job, times) for job in (ours, plain))
        against(f"scipy engine, {name}, {length} moves", *jobs, target, repeats=3)


def informed():
    for length, tiles in KORF.items():
        ours = partial(graphs.solve, graphs.SlidingTiles(tiles, range(16)), method="astar")
        plain = partial(baselines.fifteen_puzzle, tiles)
        assert ours().length == plain() == length
        against(f"A*, Korf's 15-puzzle of {length} moves", ours, plain, 1, repeats=3)
    search = graphs.trace(boards.PocketCube(boards.ELEVEN_TURNS), "bidirectional")
    assert search.solution.length == 11
    held = sum(map(len, search.found))
    report("bidirectional, the 2×2×2 cube, 11 turns", f"{held:,} states", "200,000", held < 200_000)


def korf():
    if not os.environ.get("PUZZLESPACE_CASES"):
        return
    lines = Path(os.environ["PUZZLESPACE_CASES"], "public/korf100.tsv").read_text().splitlines()
    by_astar, began = 0, monotonic()
    for line in lines[1:]:
        numbers = list(map(int, line.split()))
        puzzle = graphs.SlidingTiles(numbers[-16:], goal=range(16))
        try:
            found = graphs.solve(puzzle, method="astar")
            by_astar += 1
        except graphs.TooManyStates:
            found = None
        found = found or graphs.solve(puzzle, method="idastar", max_states=10**9)
        assert found.length == numbers[1] and found.is_shortest
    figure = f"{by_astar} by A* and the rest by IDA*, in {monotonic() - began:.0f} s"
    report("Korf's hundred 15-puzzles, at their published lengths", figure)


def microban():
    if not os.environ.get("PUZZLESPACE_CASES"):
        return
    path = Path(os.environ["PUZZLESPACE_CASES"], "public/microban-all.txt")
    solved, began = 0, monotonic()
    for level in graphs.Sokoban.read(path, metric="pushes"):
        with suppress(graphs.TooManyStates):
            found, ordinary = graphs.solve(level, method="astar"), graphs.Sokoban(level.rows)
            solved += ordinary.is_goal(graphs.replay(ordinary, str(found))[-1])
    figure = f"{solved} of 155 solved, in {monotonic() - began:.0f} s"
    report("A*, Microban by pushes", figure, "149", solved >= 149)


def deep():
    def on(number):
        return [("on", number + 1), ("back", max(number - 1, 0))]

    def plain_search(length):
        parents, queue = {0: None}, [0]
        for state in queue:
            if state == length:
                return parents
            for _, after in on(state):
                if after not in parents:
                    parents[after] = state
                    queue.append(after)

    for engine in (None, "scipy"):
        short, long, theirs = seconds(
            *(
                partial(graphs.solve, graphs.define(0, on, n), engine=engine)
                for n in (8000, 80_000)
            ),
            partial(plain_search, 80_000),
        )
        work = f"A chain of 80,000 moves, engine={engine}"
        report(f"{work}, against one of 8,000", f"{long / short:.1f}", "15", long <= 15 * short)
        report(f"{work}, against a plain search", f"{long / theirs:.1f}")
