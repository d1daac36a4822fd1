from xml.etree import ElementTree

import networkx as nx
import pytest
from hypothesis import given

import graphs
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
    assert len(svg.find(".//{*}polyline").get("points").split()) == 3
    assert graphs.solve(boards.hanoi(1))._repr_svg_() is None


def test_a_solution_with_no_route_shows_its_first_and_last_board():
    svg = ElementTree.fromstring(graphs.solve(graphs.SlidingTiles("1 2/0 3"))._repr_svg_())
    assert [text for text in svg.itertext() if text in "3→"] == ["3", "→", "3"]
