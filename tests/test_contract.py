"""Every analysis and picture, over every built-in puzzle and the graphs that are easy to forget."""

import os
import re
import subprocess
import sys

import matplotlib as mpl
import networkx as nx
import pytest

import analysis
import graphs
from analysis import plot
from graphs.model.states import fields
from tests import boards, oracles
from tests.pictures import EVERY_PICTURE, legends_of, takes


def edited(remove):
    G = graphs.state_graph(graphs.Bloxorz.examples()[0])
    return nx.restricted_view(G, remove(G), [])


PUZZLES = {
    **{kind.__name__: max(kind.examples(), key=lambda p: len(str(p))) for kind in boards.BUILT_IN},
    "unsolvable": boards.STUCK_CUBE,
    "one state": graphs.TravelingCube("#kr", "r"),
    "start off the board": graphs.Robot(["00", "00"], (5, 5), (1, 1), "east"),
    "won at once": graphs.Robot(["00", "00"], (1, 1), (1, 1), "east"),
    "no board": boards.hanoi(3),
    "awkward text": graphs.define("$\\x$", {"$\\x$": {"$\\y$": "", "_stay": "$\\x$"}}, ""),
}
GRAPHS = {
    **{name: graphs.state_graph(puzzle) for name, puzzle in PUZZLES.items()},
    "cut in two": edited(lambda G: [state for state in G if state.col in (5, 6)]),
    "no start": edited(lambda G: [G.graph["start"]]),
    "empty": edited(list),
    "multigraph": nx.MultiDiGraph(graphs.state_graph(graphs.Bloxorz.examples()[0])),
    "part with a goal": graphs.state_graph(boards.CUBE, depth=76),
    "two starts": graphs.state_graph(
        boards.WALLED, starts=[boards.WALLED.start, (0, 2, "east", "red")]
    ),
    "quotient": analysis.quotient(graphs.state_graph(boards.CUBE), "stage"),
}


@pytest.mark.parametrize("kind", boards.BUILT_IN)
def test_check_finds_nothing(kind):
    assert [graphs.check(puzzle) for puzzle in kind.examples()] == [[]] * len(kind.examples())


@pytest.mark.parametrize(
    ("puzzle", "repairs"),
    [
        (graphs.Robot(["0010", "0000"], (1, 1), (1, 3), "east"), {(0, 2): 1}),
        (graphs.RushHour("o" * 12 + "AAoxoo" + "x" + "o" * 17), {(2, 3): 1}),
        (graphs.Sokoban(["######", "#@$#.#", "######"]), {(1, 3): 2}),
        (graphs.Monocycle("S#T"), {(0, 1): oracles.monocycle(["S.T"])}),
    ],
)
def test_repairs_work_wherever_there_are_walls(puzzle, repairs):
    assert analysis.repairs(puzzle) == repairs


@pytest.mark.parametrize("name", GRAPHS)
def test_the_analyses_agree(name, tmp_path):
    G = GRAPHS[name]
    summary, solution, start = analysis.stats(G), graphs.solve(G), G.graph["start"]
    assert summary.length == (solution and solution.length) == analysis.explain(G).data["length"]
    assert summary.length == analysis.distances_to_goal(G).get(start)
    assert summary.states == len(analysis.distances(G)) == analysis.to_frame(G).distance.count()
    assert summary.dead_states == len(analysis.dead_states(G))
    assert solution == next(analysis.optimal_solutions(G), None)
    assert solution == graphs.solve(analysis.optimal_subgraph(G))
    assert set(analysis.required_states(G)) <= set(solution.states if solution else ())
    assert {after for *_, after in analysis.fatal_moves(G)} <= set(analysis.dead_states(G))
    if summary.horizon is None:
        assert bool(analysis.farthest_states(G)) == bool(analysis.distances_to_goal(G))
    names = fields(start)
    assert analysis.check_key(G, *names)
    assert len(analysis.quotient(G, *names)) == len(G)
    for layout in ("layers", "distance"):
        assert len(set(analysis.positions(G, layout).values())) == len(G)
    graphs.export(G, tmp_path / "graph.graphml")
    assert len(nx.read_graphml(tmp_path / "graph.graphml")) == len(G)
    assert not G or "<canvas" in analysis.explore(G).html


PICTURES = {
    "solution": plot.solution,
    "state_graph": plot.state_graph,
    "layers": lambda G: plot.state_graph(G, "layers", optimal=True),
    "components": plot.components,
    "stats": plot.stats,
    "distinct": plot.distinct_solutions,
}
BOARD_PICTURES = {
    "board": lambda G: plot.board(G.graph["puzzle"]),
    "reachability": plot.reachability,
    "slack": lambda G: plot.reachability(G, "slack"),
    "traps": plot.traps,
    "on the board": lambda G: plot.state_graph(G, "board"),
}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("picture", PICTURES | BOARD_PICTURES)
@pytest.mark.parametrize("name", GRAPHS)
def test_every_picture_has_its_title_and_legend_in_view(name, picture):
    G, draw, style = GRAPHS[name], (PICTURES | BOARD_PICTURES)[picture], dict(mpl.rcParams)
    if (name, picture) == ("no board", "board"):  # its states are drawn from their shape
        assert draw(G).get_title() == "The start"
        return
    if picture in BOARD_PICTURES and not hasattr(G.graph["puzzle"], "look"):
        with pytest.raises((ValueError, TypeError), match=r"needs a board|a puzzle has|only text"):
            draw(G)
        return
    fig = draw(G).figure
    fig.draw_without_rendering()
    ax = fig.axes[0]
    title, legend = fig._suptitle or ax.title, (fig.legends or [ax.get_legend()])[0]
    assert title.get_text() and dict(mpl.rcParams) == style
    is_only_text = picture == "solution" and not hasattr(G.graph["puzzle"], "look")
    assert legend or is_only_text or picture == "layers" or name in ("empty", "no start")
    for artist in filter(None, (title, legend)):
        assert fig.bbox.padded(1).count_contains(artist.get_window_extent().corners()) == 4


SCRIPT = """
import graphs, analysis, hashlib
from tests import boards
from tests.graphs.compile.test_compiler import Keys
for puzzle in (boards.CUBE, boards.SAMPLE, boards.hanoi(3), Keys("aSbT")):
    G = graphs.state_graph(puzzle)
    view = G.subgraph(list(G)[: len(G) // 3])
    print(analysis.explain(G), analysis.stats(G), graphs.solve(G))
    for H in (G, view, analysis.optimal_subgraph(G)):
        print(hashlib.sha1(analysis.explore(H).html.encode()).hexdigest())
"""


def test_results_do_not_depend_on_the_hash_seed():
    run = [sys.executable, "-c", SCRIPT]
    outputs = {subprocess.check_output(run, env=os.environ | {"PYTHONHASHSEED": s}) for s in "12"}
    assert len(outputs) == 1


def test_only_plot_imports_matplotlib():
    code = (
        "import sys, graphs; assert 'analysis' not in sys.modules\n"
        "from analysis.cli import main\n"
        "main(['solve', 'monocycle', '--example'], standalone_mode=False)\n"
        "print('matplotlib' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).endswith("False\n")


def test_the_help_needs_neither_networkx_nor_scipy():
    code = (
        "import sys; from analysis.cli import main\n"
        "main(['--help'], standalone_mode=False), main(['--version'], standalone_mode=False)\n"
        "print({'networkx', 'scipy', 'numpy'} & set(sys.modules))"
    )
    printed = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert printed.endswith(f"version {graphs.__version__}\nset()\n")


def texts_of(fig):
    return " ".join(text.get_text() for text in fig.findobj(mpl.text.Text)).lower()


@pytest.mark.parametrize(
    "picture", sorted((PICTURES | BOARD_PICTURES).keys() - {"board", "layers", "distinct"})
)
def test_no_picture_of_a_part_calls_it_unsolvable(picture):
    fig = (PICTURES | BOARD_PICTURES)[picture](graphs.state_graph(boards.SAMPLE, depth=10)).figure
    assert "unknown" in texts_of(fig) and not re.search(
        "no solution|no way|dead state", texts_of(fig)
    )


@pytest.mark.parametrize("picture", sorted(PICTURES | BOARD_PICTURES))
def test_an_added_node_is_drawn_or_named(picture):
    G = graphs.state_graph(boards.SAMPLE)
    G.add_edges_from((goal, "END") for goal in G.graph["goals"])
    G.graph["goals"] = ["END"]
    if picture in PICTURES or picture == "board":
        assert (PICTURES | BOARD_PICTURES)[picture](G).figure.axes
        assert "<canvas" in analysis.explore(G).html and "takes 50" in str(analysis.explain(G))
    else:
        with pytest.raises(ValueError, match="'END' has no place"):
            BOARD_PICTURES[picture](G)


def test_distinct_solutions_of_a_part_are_refused():
    with pytest.raises(graphs.TooManyStates):
        PICTURES["distinct"](graphs.state_graph(boards.SAMPLE, depth=10))


def test_the_table_of_pictures_has_every_one():
    pictures = {draw.picture.__name__ for draw in EVERY_PICTURE.values()}
    assert pictures == set(plot.__all__) - {"Animation", "animate"}


@pytest.mark.parametrize("draw", EVERY_PICTURE.values(), ids=EVERY_PICTURE)
def test_every_picture_takes_a_title_a_legend_and_a_scale(draw):
    def title_of(fig):
        return fig.axes[0].get_title() if takes(draw, "ax") else fig.get_suptitle()

    shades = {"cmap": "Greys", "vmin": 1, "vmax": 7} if takes(draw, "cmap") else {}
    fig = draw(title="Figure $1", **shades).figure
    assert title_of(fig) == "Figure $1" and legends_of(fig)
    bars = [ax._colorbar for ax in fig.axes if ax.get_label() == "<colorbar>"]
    assert bool(bars) == bool(shades)
    assert all((bar.cmap.name, bar.vmin, bar.vmax) == ("Greys", 1, 7) for bar in bars[:1])

    fig = draw(title="", legend=False, **{"colorbar": False} if shades else {}).figure
    assert not title_of(fig) and not legends_of(fig)
    assert all(ax.get_label() != "<colorbar>" for ax in fig.axes)


def test_an_animation_takes_a_title_and_a_legend():
    options = [{}, {"title": "Ride"}, {"legend": False}]
    assert len({plot.animate(graphs.Monocycle("S.T"), **each).gif for each in options}) == 3
