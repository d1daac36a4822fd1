"""Boards against a contestant's C++, and any route against networkx and a plain search."""

import subprocess
from functools import partial
from math import inf
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import NamedTuple
from unittest.mock import patch

import networkx as nx

import analysis
import graphs
from graphs.compile.fast import loop
from tests import boards
from tests.benchmarks.measure import peak_bytes, report, seconds
from tests.benchmarks.speed import random_boards


def lengths(puzzles):
    return [found.length if found else -1 for found in graphs.solve_all(puzzles, engine="scipy")]


def without_numba(puzzles):
    with patch.multiple(loop.ACCELERATOR, expand=None, seconds_without=-inf):
        return lengths(puzzles)


def against_cpp():
    loop.ACCELERATOR.seconds_without = inf
    loop.ACCELERATOR.load_if_repaid()
    for work, source, puzzles, target in (
        ("open 1000×1000 Monocycle", "monocycle", [boards.open_monocycle(1000)], 2),
        (
            "1,000 random 25×25 Monocycles",
            "monocycle",
            random_boards(graphs.Monocycle, 25, 1000),
            4,
        ),
        ("100 random 30×30 cubes", "cube", random_boards(graphs.TravelingCube, 30, 100), 2),
        ("401×401 corridor", "monocycle", [boards.snake_monocycle(401)], 15),
    ):
        with TemporaryDirectory() as folder:
            program, text = Path(folder, "solution"), puzzles[0].to_text(puzzles)
            code = Path(__file__).with_name(f"{source}.cpp")
            subprocess.run(["g++", "-O2", "-w", "-o", program, code], check=True)
            theirs = partial(subprocess.check_output, program, input=text, text=True)
            assert list(map(int, theirs().split())) == lengths(puzzles)
            ours = partial(lengths, puzzles)
            cpp, compiled, plain = seconds(theirs, ours, partial(without_numba, puzzles))
        figure = (
            f"{compiled / cpp:.1f} of its time ({compiled:.2f} s), {plain / cpp:.1f} with no numba"
        )
        if len(puzzles) == 1:
            figure += f"; {peak_bytes(ours) / 1e6:.0f} MB"
        report(f"against C++, {work}", figure, target, compiled <= target * cpp)


def plain_distances(puzzle):
    distances, queue, moves = {puzzle.start: 0}, [puzzle.start], puzzle.moves
    for state in queue:
        for _, after in moves(state):
            if after not in distances:
                distances[after] = distances[state] + 1
                queue.append(after)
    return distances


class Reindeer(graphs.BoardPuzzle):
    class State(NamedTuple):
        row: int
        col: int
        way: int = 1

    move_names = ("forward", "left", "right")
    ways = tuple(graphs.COMPASS.values())

    def step(self, state, move, tile):
        if move != "forward":
            return self.State(0, 0, (state.way + (1 if move == "right" else -1)) % 4)
        if tile(*self.ways[state.way]) != "#":
            return self.State(*self.ways[state.way], state.way)

    def step_cost(self, state, move, tile):
        return 1 if move == "forward" else 1000


def defined_reindeer(maze):
    rows, ways = ["#" * 150, *(f"#{row}#" for row in maze.rows), "#" * 150], maze.ways

    def moves(state):
        row, col, way = state
        down, right = ways[way]
        if rows[row + down][col + right] != "#":
            yield "forward", (row + down, col + right, way), 1
        yield "left", (row, col, (way - 1) % 4), 1000
        yield "right", (row, col, (way + 1) % 4), 1000

    start = maze.start.row + 1, maze.start.col + 1, 1
    return graphs.define(start, moves, lambda state: rows[state[0]][state[1]] == "T")


def compare(work, ours, theirs, target):
    assert ours() == theirs()
    mine, other = seconds(ours, theirs)
    report(work, f"{mine / other:.2f} of the time", target, mine <= target * other)


def routes():
    hanoi = boards.hanoi(11)
    ours = partial(analysis.distances, hanoi)
    compare("`distances`, Hanoi with 11 discs", ours, partial(plain_distances, hanoi), 1.3)
    rng = Random(0)
    cells = [rng.choices("..#", k=141) for _ in range(141)]
    cells[0][:9], cells[-1][-9:] = "S........", "........T"
    for name, maze in (("maze", cells), ("corridor", boards.snake_monocycle(141).rows)):
        ours, theirs = Reindeer(maze), defined_reindeer(Reindeer(maze))
        work = f"turns that cost 1000 in a {name}, against `define`"
        compare(work, *(lambda p=p: graphs.solve(p).moves for p in (ours, theirs)), 1)
    for name, puzzle, weight in (
        ("an open 25×25 Monocycle", boards.open_monocycle(25), None),
        ("the 8-puzzle", graphs.SlidingTiles("0 1 2/3 4 5/6 7 8"), None),
        ("Hanoi with 7 discs", boards.hanoi(7), None),
        ("a maze with costs", Reindeer([row[:40] for row in cells[:40]]), "cost"),
    ):
        G = graphs.state_graph(puzzle)
        pairs = [rng.sample(list(G), 2) for _ in range(200)]

        def ours(G=G, pairs=pairs):
            return [graphs.solve(G, start=u, goal=v).cost for u, v in pairs]

        def theirs(G=G, pairs=pairs, weight=weight):
            return [nx.shortest_path(G, u, v, weight) for u, v in pairs]

        assert ours() == [nx.path_weight(G, path, weight or "weight") for path in theirs()]
        mine, other = seconds(ours, theirs, repeats=3)
        figure = f"{mine / other:.2f} of the time"
        report(f"200 queries, {name}, against `nx.shortest_path`", figure, 1, mine <= other)
