"""Pictures and the explorer's page."""

import subprocess
import time
from functools import partial
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

import matplotlib.pyplot as plt
import networkx as nx
import numpy as np

import analysis
import graphs
from analysis import plot
from tests import boards
from tests.benchmarks import baselines
from tests.benchmarks.measure import report, seconds, stress
from tests.browser import chromium
from tests.lab import command, in_editor, jupyter_lab, notebook_of


def saved(draw, *arguments, **options):
    def job():
        draw(*arguments, **options)
        plt.savefig(BytesIO(), format="png")
        plt.close("all")

    return job


def pictures():
    plt.switch_backend("agg")
    G = graphs.state_graph(boards.SAMPLE)
    ours, theirs = seconds(saved(plot.state_graph, G), saved(nx.draw, G), repeats=2)
    ratio = theirs / ours
    report("`plot.state_graph`, the sample, against `nx.draw`", f"{ratio:.0f}×", "10×", ratio >= 10)

    cube = boards.open_cube(30)
    G = graphs.state_graph(cube)
    build, picture = seconds(
        partial(graphs.state_graph, cube), saved(plot.state_graph, G), repeats=3
    )
    ratio = picture / build
    report("`plot.state_graph(G)`, open 30×30 cube", f"{ratio:.1f} builds", "15", ratio <= 15)
    jobs = {
        "analysis.stats(G)": partial(analysis.stats, G),
        "plot.board(puzzle)": saved(plot.board, cube),
        "plot.solution(G)": saved(plot.solution, G),
        'plot.solution(G, by="stage")': saved(plot.solution, G, by="stage"),
        "plot.reachability(G)": saved(plot.reachability, G),
        'plot.reachability(G, "slack", by="stage")': saved(plot.reachability, G, "slack", "stage"),
        "plot.traps(G)": saved(plot.traps, G),
        **{
            f'plot.state_graph(G, "{layout}")': saved(plot.state_graph, G, layout)
            for layout in ("layers", "board")
        },
        "plot.components(G)": saved(plot.components, G),
        "plot.stats(G)": saved(plot.stats, G),
    }
    plain, *times = seconds(
        partial(baselines.plain_build, baselines.cube, cube), *jobs.values(), repeats=3
    )
    for call, took in zip(jobs, times):
        report(
            f"`{call}`, open 30×30 cube", f"{took / plain:.1f} plain builds", "3", took <= 3 * plain
        )


SLOWEST_MOVE = """async () => {
  let slowest = 0;
  for (let move = 0; move < 50; move++) {
    const began = performance.now();
    document.querySelector("#moves .optimal").click();
    await new Promise(requestAnimationFrame);
    slowest = Math.max(slowest, performance.now() - began);
  }
  return slowest;
}"""


def page():
    with TemporaryDirectory() as folder, chromium() as browser:
        path, tab = Path(folder, "page.html"), browser.new_page()
        analysis.explore(graphs.state_graph(boards.open_cube(30))).save(path)
        began = time.perf_counter()
        tab.goto(path.as_uri())
        tab.wait_for_selector("#moves button")
        opened, size = time.perf_counter() - began, path.stat().st_size
        nearby = tab.evaluate(SLOWEST_MOVE)
        tab.select_option("#scope", "whole")
        tab.screenshot()
        whole = tab.evaluate(SLOWEST_MOVE)
    work = "explorer, open 30×30 cube"
    report(
        f"{work}: the page",
        f"{size / 1e6:.1f} MB, opens in {opened:.1f} s",
        "5 MB, 2 s",
        size < 5e6 and opened < 2,
    )
    figure = f"{nearby:.0f} ms nearby, {whole:.0f} ms with the whole graph"
    report(f"{work}: the slowest of 50 moves", figure, "100 ms", max(nearby, whole) < 100)


TIME_TO_ANSWER = """() => {
  const headline = document.querySelector(".headline");
  window.times = [];
  document.addEventListener("pointerdown", () => (window.began = performance.now()), true);
  const note = () => headline.textContent === "Working…" || times.push(performance.now() - began);
  new MutationObserver(note).observe(headline, { childList: true });
}"""


def editor():
    cell = "import analysis, tests.boards\nanalysis.edit(tests.boards.open_monocycle(25))"
    with TemporaryDirectory() as folder, jupyter_lab(Path(folder)) as lab, chromium() as browser:
        tab = lab.open(browser, "edit.ipynb", notebook_of(cell))
        command(tab, "notebook:run-cell")
        tab.wait_for_selector(".headline:has-text('Solved')")
        tab.evaluate(TIME_TO_ANSWER)
        times = []
        for row in range(1, 21):
            tab.evaluate("times.length = 0")
            tab.mouse.click(*in_editor(tab, (25, 25), (row, 12)))
            times.append(tab.wait_for_function("times[0]").json_value() / 1000)
    figure = f"median {np.median(times):.2f} s, slowest {max(times):.2f} s"
    work = "editor in JupyterLab, open 25×25 Monocycle: 20 strokes, each to its answer"
    report(work, figure, "0.3 s", max(times) < 0.3)


def layouts():
    klotski = graphs.state_graph(boards.Klotski())
    for name, G, target in (
        ("Klotski", klotski, 0.085),
        ("Hanoi, 7 discs", graphs.state_graph(boards.hanoi(7)), 0.016),
        ("the first cube example", graphs.state_graph(boards.CUBE), 0.07),
    ):
        found = stress(G, analysis.positions(G, "distance"))
        report(f"distance layout, stress, {name}", f"{found:.3f}", target, found <= target)
    found = stress(klotski, analysis.positions(klotski, "distance", dim=3))
    report("distance layout in space, stress, Klotski", f"{found:.3f}", 0.05, found <= 0.05)
    edges = nx.convert_node_labels_to_integers(klotski.to_undirected()).edges
    dot = "graph {" + " ".join(f"{u}--{v}" for u, v in edges) + "}"
    sfdp = partial(
        subprocess.run,
        ["sfdp", "-Tplain", "-Nshape=point"],
        input=dot.encode(),
        capture_output=True,
        check=True,
    )
    ours, theirs = seconds(partial(analysis.positions, klotski, "distance"), sfdp, repeats=1)
    figure = f"{ours / theirs:.2f} of the time ({ours:.1f} s)"
    report("distance layout, Klotski, against sfdp", figure, 0.25, ours <= theirs / 4)
    sizes = [graphs.state_graph(boards.open_monocycle(side)) for side in (32, 101)]
    small, large = seconds(*(partial(analysis.positions, G, "distance") for G in sizes), repeats=2)
    report(
        "distance layout, ten times the states",
        f"{large / small:.1f}× the time",
        "15×",
        large <= 15 * small,
    )


def symmetries():
    for name, puzzle in (
        ("the 8-puzzle", graphs.SlidingTiles("0 1 2/3 4 5/6 7 8")),
        ("Klotski", boards.Klotski()),
        ("Hanoi with 9 discs", boards.hanoi(9)),
        ("an open 25×25 Monocycle", boards.open_monocycle(25)),
        ("an open 30×30 cube", boards.open_cube(30)),
    ):
        G = graphs.state_graph(puzzle)
        jobs = (partial(analysis.symmetries, G), partial(analysis.explain, G))
        build, *times = seconds(partial(graphs.state_graph, puzzle), *jobs, repeats=2)
        for call, took, most in zip(("symmetries", "explain"), times, (10, 3)):
            report(f"`{call}`, {name}", f"{took / build:.1f} builds", most, took <= most * build)


def stories():
    plt.switch_backend("agg")
    for name, puzzle in (
        ("the 8-puzzle", graphs.SlidingTiles("8 6 7/2 5 4/3 0 1")),
        ("an open 53×53 cube", boards.open_cube(53)),
        ("an open 100×100 Monocycle", boards.open_monocycle(100)),
    ):
        G = graphs.state_graph(puzzle)
        jobs = {
            "outline": partial(analysis.outline, G),
            "bottleneck": partial(analysis.bottleneck, G),
            "plot.outline": saved(plot.outline, G),
            "plot.solution": saved(plot.solution, G, by=lambda state: hash(state[-1]) % 2),
        }
        build, *times = seconds(partial(graphs.state_graph, puzzle), *jobs.values(), repeats=2)
        figure = ", ".join(f"`{call}` {took / build:.1f}" for call, took in zip(jobs, times))
        report(f"builds of {name}, {len(G):,} states", figure, 3, max(times) <= 3 * build)
