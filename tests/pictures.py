"""Every picture, on a puzzle that suits it, and ways to measure a figure."""

import inspect
from functools import cache
from itertools import combinations
from unittest.mock import patch

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.colors import to_rgb
from matplotlib.text import Text

import analysis
import graphs
from analysis import plot
from tests import boards, classics
from tests.games import GAMES, KEYS


@cache
def graph(puzzle):
    return graphs.state_graph(puzzle)


def on(picture, puzzle, *arguments, **fixed):
    def draw(**options):
        return picture(graph(puzzle), *arguments, **fixed, **options)

    draw.picture = picture
    return draw


def of(picture, make):
    def draw(**options):
        return picture(*make(), **options)

    draw.picture = picture
    return draw


RIDE, CUBE, STUCK = boards.SAMPLE, boards.CUBE, boards.STUCK_CUBE
ROOM = graphs.Sokoban(["######", "#@ $.#", "# $ .#", "#    #", "######"])
EVERY_PICTURE = {
    "board": on(plot.board, CUBE),
    "boards": of(plot.boards, lambda: [{"Level 1": RIDE, "Level 2": CUBE, "Level 3": ROOM}]),
    "route": on(plot.solution, RIDE),
    "legs": on(plot.solution, CUBE),
    "no solution": on(plot.solution, STUCK),
    "key frames": on(plot.solution, GAMES["ice"]),
    "rows": on(plot.solution, classics.TOADS),
    "reachability": on(plot.reachability, RIDE),
    "stills": on(plot.reachability, RIDE, at=[5, 15, 30, 45]),
    "on the board": on(plot.state_graph, RIDE),
    "by distance": on(plot.state_graph, CUBE, color="distance"),
    "sheets": on(plot.state_graph, KEYS),
    "sheets of a cube": on(plot.state_graph, CUBE, "sheets"),
    "diagram": on(plot.state_graph, classics.MISSIONARIES),
    "coordinates": on(plot.state_graph, classics.JUGS),
    "layers": on(plot.state_graph, ROOM, "layers"),
    "solutions": on(plot.state_graph, classics.FIVE, "solutions", color="slack"),
    "components": on(plot.components, CUBE),
    "stats": on(plot.stats, CUBE),
    "distinct": on(plot.distinct_solutions, GAMES["chase"]),
    "outline": on(plot.outline, CUBE),
    "traps": on(plot.traps, ROOM),
    "what if": on(plot.what_if, RIDE),
    "compare": of(plot.compare, lambda: [{"as is": RIDE, "open": RIDE.with_tiles({(0, 2): "."})}]),
    "search": of(plot.search, lambda: [graphs.trace(RIDE, method) for method in ("bfs", "dfs")]),
    "turns": of(plot.search, lambda: [graphs.trace(classics.ROMANIA, "dijkstra")]),
    "history": of(plot.history, lambda: [analysis.design(RIDE, steps=20, seed=1)]),
}


def takes(draw, option):
    return option in inspect.signature(draw.picture).parameters


def in_a_figure(draw, size, layout="constrained", **options):
    fig = plt.figure(figsize=size, layout=layout)
    draw(**{"ax": fig.add_subplot()} if takes(draw, "ax") else {"fig": fig}, **options)
    return fig


def drawn_texts(fig):
    """List the texts that a figure really draws, with their boxes."""
    found, draw = {}, Text.draw

    def noting(text, renderer):
        draw(text, renderer)
        if text.get_visible() and text.get_text().strip():
            found[text] = Text.get_window_extent(text, renderer)

    fig.draw_without_rendering()
    with patch.object(Text, "draw", noting):
        fig.draw_without_rendering()
    return found


def faults_of_text(fig):
    """Name the texts that are cut, and the pairs that overlap. A slanted box is not its text's."""
    boxes = {
        text: box.shrunk(1, 0.7).anchored("C", box).padded(-0.5)
        for text, box in drawn_texts(fig).items()
        if text.get_rotation() % 90 == 0
    }
    frame = fig.bbox.padded(1)
    cut = [t.get_text() for t, box in boxes.items() if frame.count_contains(box.corners()) < 4]
    pairs = combinations(boxes, 2)
    return cut + [(a.get_text(), b.get_text()) for a, b in pairs if boxes[a].overlaps(boxes[b])]


def lightness(color):
    """CIE L*, from 0 to 100."""
    rgb = np.array(to_rgb(color))
    linear = np.where(rgb <= 0.04045, rgb / 12.92, ((rgb + 0.055) / 1.055) ** 2.4)
    return 116 * max(linear @ (0.2126, 0.7152, 0.0722), 0.008856) ** (1 / 3) - 16


def legends_of(fig):
    return [*fig.legends, *filter(None, (ax.get_legend() for ax in fig.axes))]
