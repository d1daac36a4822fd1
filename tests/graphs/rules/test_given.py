"""Whatever is passed as a state is read at the door: a state of the puzzle, or a refusal."""

from random import Random
from typing import NamedTuple

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import analysis
import graphs
from analysis import plot
from tests import boards

RIDE, TILES = boards.SAMPLE, graphs.SlidingTiles("1 2 3/4 5 0")
RIDE_GRAPH, TILES_GRAPH = graphs.state_graph(RIDE), graphs.state_graph(TILES)
DISTANCES = nx.single_source_shortest_path_length(RIDE_GRAPH, RIDE.start)


def first_on(*cells):
    return min(moves for state, moves in DISTANCES.items() if state[:2] in cells)


@pytest.mark.parametrize("problem", [RIDE, RIDE_GRAPH])
@pytest.mark.parametrize(
    ("goal", "length"),
    [
        ((9, 9), first_on((9, 9))),
        (RIDE.find("T"), first_on((9, 9))),
        (((9, 9), (2, 4)), first_on((9, 9), (2, 4))),
        (np.array([[9, 9], [9, 0]]), first_on((9, 9), (9, 0))),
        ([(9, 9), (1, 1, "south", "black")], 3),
        (RIDE_GRAPH.subgraph(RIDE_GRAPH.graph["goals"]).nodes, 49),
    ],
)
def test_a_cell_means_any_state_there(problem, goal, length):
    assert graphs.solve(problem, goal=goal).length == length
    assert graphs.trace(problem, goal=goal).solution.length == length


def test_a_cell_that_is_the_goal_is_drawn_and_can_be_highlighted():
    assert graphs.solve(RIDE, goal=(2, 4)).puzzle.look.goals == [(2, 4)]
    ax = plot.state_graph(RIDE_GRAPH, highlight=(2, 4))
    (marks,) = ax.findobj(lambda artist: artist.get_gid() == "highlighted state")
    assert len(marks.get_xdata()) == sum(state[:2] == (2, 4) for state in RIDE_GRAPH)


@pytest.mark.parametrize("problem", [TILES, TILES_GRAPH])
@pytest.mark.parametrize(
    "typed",
    [
        "1 2 3/4 0 5",
        "1 2 3\n4 _ 5",
        (1, 2, 3, 4, 0, 5),
        ((1, 2, 3), (4, 0, 5)),
        [[1, 2, 3], [4, 0, 5]],
        np.array([[1, 2, 3], [4, 0, 5]]),
        graphs.SlidingTiles("1 2 3/4 0 5"),
        graphs.SlidingTiles("1 2 3/4 0 5").start,
    ],
    ids=lambda typed: type(typed).__name__,
)
def test_sliding_tiles_take_what_their_constructor_does(problem, typed):
    assert graphs.solve(problem, goal=typed).moves == ["left"]
    assert graphs.solve(problem, goal=[typed, "0 1 2/3 4 5"]).moves == ["left"]
    assert graphs.solve(problem, start=typed).moves == ["right"]
    assert analysis.best_moves(problem, typed) == ["right"]
    assert graphs.state_graph(TILES, starts=[typed]).graph["start"].tiles == (1, 2, 3, 4, 0, 5)
    assert graphs.replay(TILES, "right", start=typed)[-1] == TILES.start
    assert "Around" in plot.state_graph(TILES_GRAPH, around=typed).get_title()


PATH = graphs.from_successors(0, nx.path_graph(4), 3)
PUSHES = graphs.Sokoban(graphs.Sokoban.examples()[0].rows, metric="pushes")


@pytest.mark.parametrize("as_graph", [False, True])
@pytest.mark.parametrize("role", ["start", "goal"])
@pytest.mark.parametrize(
    ("puzzle", "typed"),
    [
        *((RIDE, typed) for typed in ("T", 7, (1, 1, "south"), (99, 1, "north", "green"))),
        (RIDE, (1, 1, "sideways", "green")),
        *((TILES, typed) for typed in ("1 2/3 0", (1, 2, 3), 5)),
        (PUSHES, (2, 2)),
        (PATH, 9),
        (PATH, "3"),
        (graphs.from_successors("a", {"a": ["b"]}, "b"), 1),
        (graphs.define((0, 0), lambda s: {"on": (s[0], (s[1] + 1) % 3)}, None), 4),
    ],
)
def test_what_is_no_state_is_refused_with_a_model(puzzle, typed, role, as_graph):
    problem = graphs.state_graph(puzzle) if as_graph else puzzle
    with pytest.raises(ValueError, match=f"the {role} .* is not a state .* written like"):
        graphs.solve(problem, **{role: typed})


def test_a_cell_is_no_start_and_lies_on_the_board():
    for call in (
        lambda: graphs.solve(RIDE, start=(2, 1)),
        lambda: graphs.state_graph(RIDE, starts=[(2, 1)]),
        lambda: plot.state_graph(RIDE, around=(2, 1)),
        lambda: plot.board(RIDE, (2, 1)),
    ):
        with pytest.raises(ValueError, match=r"\(2, 1\) is not a state .* Rider\(row=0"):
            call()
    with pytest.raises(ValueError, match="not a cell of this 10×10 board"):
        graphs.solve(RIDE, goal=(10, 0))
    with pytest.raises(ValueError, match="not a state of this graph"):
        graphs.solve(nx.path_graph(5, nx.DiGraph), start=1, goal=7)


class Spot(NamedTuple):
    x: int
    y: int


@pytest.mark.parametrize("is_x_the_column", [True, False])
def test_x_is_the_column_where_only_that_fits(is_x_the_column):
    rows = ["#######", "#...#.#", "#.#...#", "#######"]

    def cell(spot):
        return spot[::-1] if is_x_the_column else spot

    def near(spot):
        around = [Spot(spot.x + a, spot.y + b) for a, b in graphs.COMPASS.values()]
        return [s for s in around if rows[cell(s)[0]][cell(s)[1]] != "#"]

    start, goal = Spot(*cell((2, 5))), Spot(*cell((2, 1)))
    maze = graphs.from_successors(start, near, goal.__eq__, board=rows)
    assert "takes 6 moves" in str(analysis.explain(maze)) and plot.solution(maze)
    assert analysis.positions(maze, "board")[start] == (5, -2)
    assert graphs.solve(maze, goal=goal).puzzle.look.goals == [(2, 1)]


@given(
    st.integers(0, 10**6),
    st.sampled_from([nx.Graph, nx.DiGraph, nx.MultiGraph, nx.MultiDiGraph]),
    st.sampled_from([None, "weight", "length", "a function"]),
)
def test_a_networkx_graph_keeps_its_meaning(seed, kind, weight):
    rng, G = Random(seed), kind()
    G.add_nodes_from(range(7))
    for _ in range(12):
        G.add_edge(*rng.sample(range(7), 2), weight=rng.randint(0, 9), length=rng.random())
    if weight == "a function":

        def weight(u, v, edge):
            edges = edge.values() if G.is_multigraph() else [edge]
            return None if v == 3 else min(e["weight"] + e["length"] for e in edges)

    expected = nx.single_source_dijkstra_path_length(G, 0, weight=weight or "weight").get(6)
    for successors in (G, G.adj, nx.to_dict_of_dicts(G)):
        found = graphs.solve(graphs.from_successors(0, successors, 6), weight=weight)
        assert (found and found.cost) == pytest.approx(expected)
    ours = graphs.state_graph(graphs.from_successors(0, G, 6))
    expected = nx.single_source_dijkstra_path_length(G, 0).get(6)
    for successors in (ours, nx.to_dict_of_dicts(ours)):
        found = graphs.solve(graphs.from_successors(0, successors, 6))
        assert (found and found.cost) == expected


def test_a_table_is_checked_when_it_is_given():
    with pytest.raises(TypeError, match="weighted=True"):
        graphs.from_successors("a", {"a": [("b", 3)], "b": [("c", 4)]}, None)
    with pytest.raises(ValueError, match="not negative"):
        graphs.from_successors("a", {"a": {"b": 1}, "far": {"b": -1}}, "b")
    with pytest.raises(TypeError, match="not hashable"):
        graphs.from_successors((0, 0), {(0, 0): [[0, 1]]}, (0, 1))
