"""Contest problems at their real sizes, as a user writes them, against the user's own search."""

import pickle
import re
from collections import deque
from functools import partial
from heapq import heappop, heappush
from itertools import product
from math import inf
from operator import truediv
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import NamedTuple

import analysis
import graphs
from tests import boards
from tests.benchmarks.measure import peak_bytes, report, seconds

WAYS = list(graphs.COMPASS.items())


def plain_bfs(puzzle, key=None):
    moves, is_goal = puzzle.moves, puzzle.is_goal
    parents, queue = {key(puzzle.start) if key else puzzle.start: None}, deque([puzzle.start])
    while queue:
        state = queue.popleft()
        for _, after in moves(state):
            name = key(after) if key else after
            if name in parents:
                continue
            parents[name] = state
            if is_goal(after):
                length = 0
                while (after := parents[key(after) if key else after]) is not None:
                    length += 1
                return length
            queue.append(after)
    return None


def plain_dijkstra(start, moves, is_goal):
    best, parents, heap = {start: 0}, {start: None}, [(0, start)]
    while heap:
        cost, state = heappop(heap)
        if cost > best[state]:
            continue
        if is_goal(state):
            return cost
        for _, after, price in moves(state):
            if cost + price < best.get(after, inf):
                best[after], parents[after] = cost + price, state
                heappush(heap, (cost + price, after))
    return None


def plain_layers(puzzle):
    seen, layer, sizes = {puzzle.start}, [puzzle.start], []
    while layer:
        sizes.append(len(layer))
        fresh = []
        for state in layer:
            for _, after in puzzle.moves(state):
                if after not in seen:
                    seen.add(after)
                    fresh.append(after)
        layer = fresh
    return tuple(sizes)


def vault():
    rows = boards.vault(21).rows

    def moves(state):
        row, col, keys = state
        for name, (down, right) in WAYS:
            r, c = row + down, col + right
            tile = rows[r][c] if 0 <= r < len(rows) and 0 <= c < len(rows[0]) else "#"
            if tile != "#" and (tile not in boards.DOOR_BITS or keys & boards.DOOR_BITS[tile]):
                yield name, (r, c, keys | boards.KEY_BITS.get(tile, 0))

    start = (*boards.Vault(rows).find("S")[0], 0)
    return graphs.define(start, moves, lambda state: rows[state[0]][state[1]] == "T")


def blizzards(height=40, width=150):
    rng = Random(0)
    winds = [rng.choices(".<>^v", [6, 1, 1, 1, 1], k=width) for _ in range(height)]

    def moves(state):
        row, col, time = state
        time += 1
        for name, (down, right) in (*WAYS, ("wait", (0, 0))):
            r, c = row + down, col + right
            if (r, c) == (0, 0) or (
                0 <= r < height
                and 0 <= c < width
                and winds[r][(c - time) % width] != ">"
                and winds[r][(c + time) % width] != "<"
                and winds[(r - time) % height][c] != "v"
                and winds[(r + time) % height][c] != "^"
            ):
                yield name, (r, c, time)

    return graphs.define((0, 0, 0), moves, lambda state: state[:2] == (height - 1, width - 1))


def ghosts(side=10):
    """Three agents move at once among pillars, and may not meet or swap."""
    free = [(r, c) for r, c in product(range(side), repeat=2) if r % 2 == 0 or c % 2 == 0]
    near = [
        [k for k, (r, c) in enumerate(free) if abs(r - row) + abs(c - col) <= 1]
        for row, col in free
    ]

    def moves(state):
        a, b, c = state
        for after in product(near[a], near[b], near[c]):
            x, y, z = after
            if x != y != z != x and (x, y) != (b, a) and (x, z) != (c, a) and (y, z) != (c, b):
                yield after, after

    last = len(free) - 1
    return graphs.define((0, 1, 2), moves, (last, last - 1, last - 2))


def against(work, ours, plain, most, memory=None, repeats=3):
    assert ours() == plain()
    mine, theirs = seconds(ours, plain, repeats=repeats)
    figure, is_met = f"{mine / theirs:.2f} of the time ({mine:.2f} s)", mine / theirs <= most
    if memory:
        share = peak_bytes(ours) / peak_bytes(plain)
        figure, is_met = f"{figure}, {share:.2f} of the memory", is_met and share <= memory
    report(work, figure, f"{most:.2f}" + (f", {memory}" if memory else ""), is_met)


def solved(puzzle, **options):
    return graphs.solve(puzzle, **options).cost


def bare_successors():
    """Six keys in a 30×30 maze, by a function of next states that the user's own loop calls too."""
    rng = Random(1)
    grid = [["#" if rng.random() < 0.2 else "." for _ in range(30)] for _ in range(30)]
    cells = rng.sample(list(product(range(1, 30), range(30))), 12)
    for tile, (row, col) in [*zip("abcdefABCDEF", cells), (".", (0, 0))]:
        grid[row][col] = tile

    def near(state):
        row, col, held = state
        for r, c in ((row + 1, col), (row - 1, col), (row, col + 1), (row, col - 1)):
            tile = grid[r][c] if 0 <= r < 30 and 0 <= c < 30 else "#"
            if tile != "#" and (not tile.isupper() or held >> (ord(tile) - 65) & 1):
                yield r, c, (held | 1 << (ord(tile) - 97) if tile.islower() else held)

    def has_all(state):
        return state[2] == 63

    def plain():
        far, queue = {(0, 0, 0): 0}, deque([(0, 0, 0)])
        while not has_all(state := queue.popleft()):
            for after in near(state):
                if after not in far:
                    far[after] = far[state] + 1
                    queue.append(after)
        return far[state]

    maze = graphs.from_successors((0, 0, 0), near, has_all)
    for engine, most in ((None, 3), ("scipy", 1.3)):
        ours = partial(solved, maze, engine=engine)
        against(f"`from_successors`, six keys, engine={engine}", ours, plain, most, repeats=15)


def walked():
    for make in (vault, blizzards, ghosts):
        puzzle = make()
        against(
            f"`solve`, {make.__name__}",
            partial(solved, puzzle),
            partial(plain_bfs, puzzle),
            1.3,
            1.5,
        )
    puzzle, key = ghosts(11), lambda state: tuple(sorted(state))
    puzzle = graphs.define(puzzle.start, puzzle.moves, lambda state: min(state) >= 93)
    against(
        "`solve`, ghosts that are alike, by a key",
        partial(solved, puzzle, key=key),
        partial(plain_bfs, puzzle, key),
        1.5,
    )


class Crucible(graphs.BoardPuzzle):
    class State(NamedTuple):
        row: int = 0
        col: int = 0
        way: tuple = (0, 0)
        run: int = 0

    markers, start = "", State()

    def landmarks(self):
        return {(len(self.rows) - 1, len(self.rows[0]) - 1): self.rows[-1][-1] + "!"}

    def step(self, state, move, tile):
        way = down, right = graphs.COMPASS[move]
        run = state.run + 1 if way == state.way else 1
        if run <= 3 and state.way != (-down, -right) and tile(down, right) != "#":
            return self.State(down, right, way, run)

    def step_cost(self, state, move, tile):
        return int(tile(*graphs.COMPASS[move])[0])

    def wins(self, state, tile):
        return tile(0, 0).endswith("!")


def costs(side=141):
    rng = Random(0)
    digits = [rng.choices(range(1, 10), k=side) for _ in range(side)]

    def moves(state):
        row, col, way, run = state
        for name, turn in WAYS:
            r, c, length = row + turn[0], col + turn[1], run + 1 if turn == way else 1
            if 0 <= r < side and 0 <= c < side and length <= 3 and way != (-turn[0], -turn[1]):
                yield name, (r, c, turn, length), digits[r][c]

    rules = (0, 0, (0, 0), 0), moves, lambda state: state[0] == state[1] == side - 1
    plain = partial(plain_dijkstra, *rules)
    against(
        "`solve`, 141×141 digits as costs, walked",
        partial(solved, graphs.define(*rules)),
        plain,
        1.3,
    )
    against(
        "`solve`, the same as a board puzzle",
        partial(solved, Crucible([map(str, row) for row in digits])),
        plain,
        1 / 3,
    )


def census():
    eight, cube = (
        graphs.SlidingTiles("1 2 3/4 5 6/7 8 0"),
        boards.PocketCube(boards.PocketCube.goal),
    )
    against(
        "`census`, the 8-puzzle",
        lambda: analysis.census(eight).layers,
        partial(plain_layers, eight),
        1.1,
    )
    counts = analysis.census(cube, vectorized=True)
    assert (counts.states, counts.layers[11]) == (3_674_160, 2_644)
    ours = partial(analysis.census, cube, vectorized=True)
    mine, theirs = seconds(ours, partial(plain_layers, cube), repeats=1)
    peak = peak_bytes(ours) / 1e6
    figure = f"{theirs / mine:.0f}× as fast ({mine:.1f} s), in {peak:.0f} MB"
    report(
        "`census`, vectorized, the 2×2×2 cube",
        figure,
        "15×, 300 MB",
        theirs > 15 * mine and peak < 300,
    )


def tablebases():
    eight = graphs.SlidingTiles("1 2 3/4 5 6/7 8 0")
    cube = boards.PocketCube(boards.PocketCube.goal)
    with TemporaryDirectory() as folder:
        path = Path(folder, "hints.npz")
        for name, puzzle, is_vectorized in (
            ("the 2×2×2 cube", cube, True),
            ("the 8-puzzle", eight, False),
        ):
            build, count = (
                partial(job, puzzle, vectorized=is_vectorized)
                for job in (analysis.tablebase, analysis.census)
            )
            ratio = truediv(*seconds(build, count, repeats=1 if is_vectorized else 3))
            report(f"`tablebase`, {name}, against `census`", f"{ratio:.1f}", "2.5", ratio <= 2.5)
            hints = build()
            assert hints.layers == (A079761 if is_vectorized else count().layers)
            hints.save(path)
            size = path.stat().st_size / len(hints)
            report("Its file", f"{size:.1f} bytes a state", "10", size <= 10)
            states = hints.sample(10, 200, seed=0) * 20
            ratio = truediv(
                *seconds(
                    partial(each, hints.__getitem__, states),
                    partial(each, puzzle.moves, states, list),
                )
            )
            report("A lookup", f"{ratio:.1f} calls of `moves`", "20", ratio <= 20)
        survey = analysis.Survey(graphs.state_graph(eight))
        assert survey.distances_to_goal == dict(hints)
        load = partial(analysis.Tablebase.load, path, eight)
        ratio = truediv(*seconds(load, partial(pickle.loads, pickle.dumps(survey)), repeats=2))
        peak = peak_bytes(load) / 1e6
        figure, is_met = f"{ratio:.3f}, in {peak:.1f} MB", ratio <= 0.05 and peak <= 10
        report("Loading it, against a pickled `Survey`", figure, "0.05, 10 MB", is_met)


def each(function, states, finish=float):
    for state in states:
        finish(function(state))


A079761 = (1, 9, 54, 321, 1847, 9992, 50136, 227536, 870072, 1887748, 623800, 2644)


def both_ways():
    """The guide's maze as a BoardPuzzle, against the same as a GridPuzzle."""
    guide = Path("docs/guides/make-it-fast.md").read_text()
    exec("".join(re.findall(r"```python\n(.*?)```", guide, re.DOTALL)), classes := {})
    for side in (10, 100, 500):
        rows = ["Sab".ljust(side, "."), *["." * side] * (side - 2), "T".rjust(side, ".")]
        fast, plain = seconds(
            *(partial(graphs.solve, classes[c](rows), engine="scipy") for c in ("Fast", "Plain")),
            repeats=3,
        )
        report(f"A {side}×{side} maze with keys, by `step` against `moves`", f"{fast / plain:.2f}")
