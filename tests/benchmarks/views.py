"""Pictures and the explorer's page."""

import time
from functools import partial
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

import matplotlib.pyplot as plt
import networkx as nx

import analysis
import graphs
from analysis import plot
from tests import boards
from tests.benchmarks import baselines
from tests.benchmarks.measure import report, seconds
from tests.browser import chromium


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
            for layout in ("layers", "board", "distance")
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
