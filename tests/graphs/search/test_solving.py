from functools import partial
from xml.etree import ElementTree

import networkx as nx
import pytest
from hypothesis import given

import analysis
import graphs
from graphs.display.theme import ROUTE
from tests import boards, strategies


@given(strategies.small_graphs)
def test_the_nearest_of_all_goals_is_found(G):
    lengths = [nx.shortest_path_length(G, 0, goal) for goal in G.graph["goals"]]
    solution = graphs.solve(G)
    assert (solution and solution.length) == min(lengths, default=None)


def test_edits_and_views_change_the_answer():
    G = graphs.state_graph(boards.hanoi(2))
    assert graphs.solve(nx.restricted_view(G, ["CC"], [])) is None
    assert graphs.solve(nx.restricted_view(G, ["AA"], [])) is None
    G.remove_edge("BA", "BC")
    assert graphs.solve(G).length == 5
    G.add_edge("AA", "CC")
    assert graphs.solve(G).moves == ["?"]


@pytest.mark.parametrize("engine", ["networkx", "scipy"])
@pytest.mark.parametrize("length", [0, 20_000])
def test_no_path_is_too_short_or_too_long(engine, length):
    line = graphs.define(lambda: 0, lambda n: [("on", n + 1)] * (n < 20_000), length)
    assert graphs.solve(line, engine=engine).states == list(range(length + 1))


def test_an_illegal_move_names_its_step():
    with pytest.raises(ValueError, match=r"step 2: 'forward' is illegal.*left, right"):
        graphs.replay(boards.WALLED, ["right", "forward"])


@pytest.mark.parametrize(
    ("problem", "options", "message"),
    [
        (graphs.Monocycle.examples(), {}, "pick a case"),
        (object(), {}, "lacks start, moves, is_goal"),
        (boards.WALLED, {"engine": "fast"}, "networkx"),
        (graphs.state_graph(boards.WALLED), {"engine": "scipy"}, "takes a puzzle"),
    ],
)
def test_misuse_is_explained(problem, options, message):
    with pytest.raises((TypeError, ValueError), match=message):
        graphs.solve(problem, **options)


def test_thumbnails_keep_text_as_text():
    puzzle = graphs.Monocycle("S.T", colors=["<&", "b"])
    svg = ElementTree.fromstring(graphs.solve(puzzle)._repr_svg_())
    assert {"Solved in 3 moves", "<", "T"} <= set(svg.itertext())
    assert len(svg.find(f".//{{*}}polyline[@stroke='{ROUTE}']").get("points").split()) == 3
    assert graphs.solve(boards.hanoi(1))._repr_svg_() is None


def test_a_solution_with_no_route_shows_its_first_and_last_board():
    svg = ElementTree.fromstring(graphs.solve(graphs.SlidingTiles("1 2/0 3"))._repr_svg_())
    assert [text for text in svg.itertext() if text == "3"] == ["3", "3"]


@pytest.mark.parametrize(
    "goals", [frozenset([3, 9]), range(3, 9), {3: 0}.keys(), {0: 3}.values(), (3, 9), iter([3])]
)
def test_any_collection_of_goals(goals):
    assert (
        graphs.solve(graphs.define(0, lambda n: {"up": min(n + 1, 5)}, goals)).moves == ["up"] * 3
    )


@pytest.mark.parametrize("kind", [frozenset, tuple])
def test_a_collection_may_be_one_state_or_many(kind):
    def moves(items):
        return [("add", kind([*items, len(items)]))][: len(items) < 4]

    goal = kind([0, 1, 2])
    assert graphs.solve(graphs.define(kind([0]), moves, goal)).length == 2
    assert graphs.solve(graphs.define(kind([0]), moves, frozenset([goal]))).length == 2


def test_a_word_is_not_a_name_and_a_state():
    with pytest.raises(TypeError, match="pairs"):
        graphs.solve(graphs.define("AA", lambda state: ["AB"], "AB"))


@pytest.mark.parametrize(
    "puzzle",
    [boards.SAMPLE, boards.hanoi(3), graphs.define(0, lambda n: [("+5", (n + 5) % 50)], 45)],
)
@pytest.mark.parametrize(
    "relabel",
    [
        nx.convert_node_labels_to_integers,
        partial(nx.relabel_nodes, mapping=lambda s: repr(s).lower()),
    ],
)
def test_a_relabeled_graph_is_named(puzzle, relabel):
    for ask in (graphs.solve, analysis.stats):
        with pytest.raises(ValueError, match="relabeled"):
            ask(relabel(graphs.state_graph(puzzle)))


def test_a_multigraph_keeps_its_moves():
    G = graphs.state_graph(boards.SAMPLE)
    M = nx.MultiDiGraph(G)
    assert graphs.solve(M) == graphs.solve(G) == graphs.solve(analysis.optimal_subgraph(M))
    M.add_edge(*graphs.solve(G).states[:2], move="leap", weight=0)
    assert graphs.solve(M, weight="weight").moves[0] == "leap"


def test_one_goal_is_not_taken_for_a_collection():
    G = graphs.state_graph(boards.SAMPLE)
    G.graph["goals"] = G.graph["goals"][0]
    with pytest.raises(ValueError, match="collection of states"):
        graphs.solve(G)
