"""Every public function and verb, on small and large puzzles, in builds of the same graph."""

import subprocess
import sys
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import matplotlib.pyplot as plt
import networkx as nx

import analysis
import graphs
from analysis import plot
from tests import boards, classics
from tests.benchmarks.measure import report, seconds
from tests.benchmarks.views import saved

QUESTIONS = """stats explain to_frame distances distances_to_goal farthest_states dead_states
    fatal_moves optimal_subgraph required_states difficulty distinct_solutions outline bottleneck
    symmetries invariants positions explore"""
PICTURES = "solution stats state_graph components outline distinct_solutions reachability traps"
VERBS = "solve stats explain rank"


def puzzles():
    """Four kinds, each small and large: a board, several pieces, no board, and costs."""

    def tolls(count):
        def roads(town):
            return [(f"road {k}", (k * town + 1) % count, 1 + (town + k) % 7) for k in (1, 2, 3)]

        return graphs.define(0, roads, count - 1)

    room = ["#######", "#@    #", "# $$$ #", "#  #  #", "# ... #", "#######"]
    return {
        "Bloxorz 10×10": graphs.Bloxorz.random(10, 10, seed=1, solvable=True, density=0.1),
        "Bloxorz 120×120": graphs.Bloxorz.random(120, 120, seed=1, solvable=True, density=0.1),
        "Sokoban, small": graphs.Sokoban.examples()[0],
        "Sokoban, 3 boxes": graphs.Sokoban(room),
        "Towers 4×3": classics.towers(4, "ABC"),
        "Towers 7×4": classics.towers(7, "ABCD"),
        "Tolls 300": tolls(300),
        "Tolls 30,000": tolls(30_000),
    }


def calls(puzzle, G, folder):
    yield "solve", partial(graphs.solve, G)
    yield "trace", partial(graphs.trace, G)
    yield "check", partial(graphs.check, puzzle)
    yield "census", partial(analysis.census, puzzle)
    yield "tablebase", partial(analysis.tablebase, puzzle)
    yield "check_heuristic", partial(analysis.check_heuristic, G, {})
    for name in QUESTIONS.split():
        yield name, partial(getattr(analysis, name), G)
    for name in PICTURES.split():
        yield f"plot.{name}", saved(getattr(plot, name), G)
    yield "plot.animate", partial(plot.animate, G)
    for suffix in ("graphml", "gexf", "json", "dot"):
        yield f"export .{suffix}", partial(graphs.export, G, Path(folder, f"graph.{suffix}"))


def every_call():
    """Print a table of its own: milliseconds for a small puzzle, and builds for a large one."""
    plt.switch_backend("agg")
    table = {}
    with TemporaryDirectory() as folder:
        for puzzle in puzzles().values():
            G = graphs.state_graph(puzzle)
            (build,) = seconds(partial(graphs.state_graph, puzzle), repeats=3)
            table.setdefault("state_graph", []).append(f"{len(G):,} in {1000 * build:.0f} ms")
            for name, call in calls(puzzle, G, folder):
                try:
                    (took,) = seconds(call, repeats=1)
                    cell = f"{took / build:.1f}" if len(G) > 5000 else f"{1000 * took:.0f} ms"
                except (ValueError, graphs.TooManyStates):  # it needs a board, or is past a limit
                    cell = "-"
                table.setdefault(name, []).append(cell)
    print(f"\n| Call | {' | '.join(puzzles())} |\n{'| --- ' * (1 + len(puzzles()))}|")
    print(*(f"| {name} | {' | '.join(cells)} |" for name, cells in table.items()), "", sep="\n")


def every_verb():
    command = Path(sys.executable).with_name("puzzlespace")
    for name, puzzle in list(puzzles().items())[:4]:
        with TemporaryDirectory() as folder:
            puzzle.write([puzzle], text := Path(folder, "case.txt"))
            verbs = {verb: [] for verb in VERBS.split()}
            for verb, suffix in (("plot", "png"), ("explore", "html"), ("export", "graphml")):
                verbs[verb] = ["-o", Path(folder, f"out.{suffix}")]
            kind = type(puzzle).__name__.lower()
            jobs = (
                partial(subprocess.check_output, [command, v, kind, text, *verbs[v]]) for v in verbs
            )
            times = zip(verbs, seconds(*jobs, repeats=1))
        report(f"The command, {name}", ", ".join(f"{verb} {took:.1f} s" for verb, took in times))


def on_built_graphs():
    plt.switch_backend("agg")
    cube = graphs.TravelingCube.random(30, 30, seed=0, solvable=True, density=0.1)
    G, blocks = graphs.state_graph(cube), boards.Klotski()

    def by_networkx():
        nx.single_source_shortest_path_length(G, G.graph["start"])
        list(nx.bfs_layers(G.reverse(copy=False), G.graph["goals"]))
        list(nx.strongly_connected_components(G))

    def compare(work, job, rival, target):
        ours, theirs = seconds(job, rival, repeats=3)
        report(work, f"{ours / theirs:.2f}", target, ours <= target * theirs)

    build = partial(graphs.state_graph, cube)
    compare(
        "`stats` of a 30×30 cube, against networkx", partial(analysis.stats, G), by_networkx, 0.4
    )
    compare("Its `plot.state_graph`, in builds", saved(plot.state_graph, G), build, 8)
    compare("Its `explore`", partial(analysis.explore, G), build, 8)
    compare("Its `plot.animate`", partial(plot.animate, G), build, 8)
    with TemporaryDirectory() as folder:
        compare("Its GraphML", partial(graphs.export, G, Path(folder, "cube.graphml")), build, 6)
    build = partial(graphs.state_graph, blocks)
    compare("`explore` of Klotski, in builds", partial(analysis.explore, build()), build, 2)
    ride = boards.open_monocycle(80)
    table, count = partial(analysis.tablebase, ride), partial(analysis.census, ride)
    compare("`tablebase` of an 80×80 Monocycle, against `census`", table, count, 15)
