"""Compiling and solving, against the plain build and the plain search."""

from functools import partial
from random import Random

import graphs
from tests import boards
from tests.benchmarks import baselines
from tests.benchmarks.measure import in_capped_process, peak_bytes, report, seconds


def build():
    eight = graphs.SlidingTiles("0 1 2/3 4 5/6 7 8")
    for work, loop, puzzle, target in (
        ("open 25×25 Monocycle", baselines.monocycle, boards.open_monocycle(25), 2.3),
        ("open 30×30 cube", baselines.cube, boards.open_cube(30), 4),
        ("51×51 corridor maze", baselines.monocycle, boards.snake_monocycle(51), None),
        ("8-puzzle", baselines.eight_puzzle, eight, 2),
        (
            "10×10 room in a 1000×1000 board",
            baselines.monocycle,
            boards.room_in_rock(1000, 10),
            None,
        ),
    ):
        ours = partial(graphs.state_graph, puzzle)
        builds = baselines.plain_build, baselines.rustworkx_build, baselines.igraph_build
        jobs = [partial(builder, loop, puzzle) for builder in builds]
        assert ours().number_of_edges() == jobs[0]().number_of_edges()
        again, plain, rust, ig = seconds(ours, *jobs)
        memory = peak_bytes(ours) / peak_bytes(jobs[0])
        report(
            f"`state_graph`, {work}",
            f"{again / plain:.2f} of the time, {memory:.2f} of the memory; "
            f"{again / rust:.2f} of rustworkx's time, {again / ig:.2f} of igraph's",
            f"at most {1 / target:.2f}" if target else "",
            not target or (plain / again >= target and memory <= 1),
        )


def random_boards(puzzle_class, side, count):
    rng = Random(0)
    return [puzzle_class.random(side, side, seed=rng) for _ in range(count)]


def one_by_one(puzzles, engine):
    return [graphs.solve(puzzle, engine=engine) for puzzle in puzzles]


def all_at_once(puzzles, engine):
    return list(graphs.solve_all(puzzles, engine=engine))


def search():
    """Each row has a floor and an aim, as multiples of the plain search's speed."""
    rides = "100 random 25×25 Monocycles", partial(random_boards, graphs.Monocycle, 25, 100)
    cubes = "1,000 random 7×7 cubes", partial(random_boards, graphs.TravelingCube, 7, 1000)
    field = "open 100×100 Monocycle", lambda: [boards.open_monocycle(100)]
    corridor = "101×101 corridor maze", lambda: [boards.snake_monocycle(101)]
    hall, closet = ((f"{n}×{n} vault, 11 keys", partial(vaults, n)) for n in (25, 13))
    for (work, make), loop, engine, call, floor, aim in (
        (rides, baselines.monocycle, "networkx", one_by_one, 1 / 1.5, 1),
        (rides, baselines.monocycle, "networkx", all_at_once, 1 / 1.5, 1),
        (rides, baselines.monocycle, "scipy", one_by_one, 3, 5),
        (rides, baselines.monocycle, "scipy", all_at_once, 7, 14),
        (field, baselines.monocycle, "scipy", one_by_one, 25, 50),
        (corridor, baselines.monocycle, "scipy", one_by_one, 2.5, 9),
        (cubes, baselines.cube, "scipy", all_at_once, 0, 2),
        (cubes, baselines.cube, "scipy", one_by_one, 0, 0),
        (hall, baselines.vault, "scipy", one_by_one, 1.5, 3),
        (closet, baselines.vault, "scipy", one_by_one, 0, 0),
    ):
        fresh = [make() for _ in range(4)]  # puzzles cache a little themselves

        def ours(fresh=fresh, call=call, engine=engine):
            return call(fresh.pop(), engine)

        def plain(loop=loop, puzzles=fresh[0]):
            return [loop(puzzle) for puzzle in puzzles]

        assert [solution and solution.length for solution in ours()] == plain()
        mine, theirs = seconds(ours, plain, repeats=3)
        how = "`solve`" if call is one_by_one else "`solve_all`"
        report(
            f"{engine} engine, {work}, {how}",
            f"{mine / theirs:.3g} of the time ({mine:.2f} s)",
            f"at most {1 / floor:.2g}, aim {1 / aim:.2g}" if floor else "",
            theirs / mine >= floor,
        )


def vaults(side):
    return [boards.vault(side)]


def scale():
    answer, took, peak = in_capped_process("open_monocycle(1000)", "scipy")
    assert answer == 2005
    figure = f"{peak / 1e6:.0f} MB, {took:.1f} s"
    report("scipy engine, open 1000×1000 Monocycle", figure, "450 MB", peak < 450e6)
    for engine, sides in (("networkx", (32, 101)), ("scipy", (100, 316)), ("scipy", (316, 1000))):
        jobs = [partial(graphs.solve, boards.open_monocycle(n), engine=engine) for n in sides]
        small, large = seconds(*jobs)
        memory = peak_bytes(jobs[1]) / peak_bytes(jobs[0])
        report(
            f"{engine} engine, open Monocycle, side {sides[0]} to {sides[1]}",
            f"{large / small:.1f}× the time, {memory:.1f}× the memory",
            "15×, 11×",
            large / small <= 15 and memory <= 11,
        )


def refusal():
    sokoban = ["#" * 20, "#@" + " $ ." * 4 + " #", *["#" + " " * 18 + "#"] * 12, "#" * 20]
    sokoban[5] = "# " + " $ ." * 4 + " #"
    for work, puzzle, engines, limit in (
        ("open 1000×1000 Monocycle", "open_monocycle(1000)", ["networkx"], 1.5),
        ("open 5000×5000 Monocycle", "open_monocycle(5000)", ["networkx", "scipy"], 1.5),
        ("open 2000×2000 cube", "open_cube(2000)", ["networkx", "scipy"], 1.5),
        ("1001×1001 corridor maze", "snake_monocycle(1001)", ["networkx"], 1.5),
        ("3001×3001 corridor maze", "snake_monocycle(3001)", ["networkx"], 1.5),
        (
            "15-puzzle",
            "graphs.SlidingTiles((0, *range(15, 0, -1)))",
            ["networkx"],
            10,
        ),
        ("8-box Sokoban", f"graphs.Sokoban({sokoban})", ["networkx"], 10),
    ):
        for engine in engines:
            answer, took, peak = in_capped_process(puzzle, engine)
            assert answer == "refused"
            figure = f"{took:.1f} s, {peak / 1e6:.0f} MB"
            goal = "about 1 s" if limit < 2 else "seconds"
            report(f"refusal, {work}, {engine} engine", figure, goal, took <= limit)
