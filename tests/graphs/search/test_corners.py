"""Corners of the searches in which a small slip would change an answer."""

import networkx as nx
import pytest

import analysis
import graphs

ROADS = {"a": [("ab", "b", 1), ("ac", "c", 5)], "b": [("bc", "c", 1)], "c": []}
TRIP = graphs.define("a", ROADS.__getitem__, "c")


@pytest.mark.parametrize("method", ["astar", "dijkstra"])
def test_a_cheap_way_back_to_the_start_is_no_better_than_staying(method):
    roads = {"a": [("out", "b", 0.1)], "b": [("back", "a", 0.1), ("on", "c", 5)], "c": []}
    puzzle, options = graphs.define("a", roads.__getitem__, "c"), {}
    if method == "astar":
        options["heuristic"] = lambda state: 0
    assert graphs.trace(puzzle, method, **options).expanded == ["a", "b", "c"]


def test_a_depth_of_none_at_all_gives_the_start():
    assert list(graphs.state_graph(TRIP, depth=0)) == ["a"]


def test_a_weight_function_is_shown_the_cost_of_a_puzzles_move():
    found = graphs.solve(TRIP, weight=lambda state, after, edge: 1 / edge["cost"])
    assert (found.moves, found.cost) == (["ac"], 0.2)


def test_a_weight_of_none_hides_an_edge_of_a_multigraph_too():
    G = nx.MultiDiGraph([("a", "b"), ("b", "c"), ("a", "c")])
    G.graph.update(start="a", goals=("c",))

    def weight(state, after, edge):
        return None if (state, after) == ("a", "c") else 1

    assert graphs.solve(G, weight=weight).states == ["a", "b", "c"]
    G.graph["weight"] = weight
    assert not analysis.Survey(G).graph.has_edge("a", "c")


def test_networkx_does_not_vouch_for_the_path_of_a_greedy_search():
    roads = {"a": ["b", "c"], "b": ["z"], "c": ["d"], "d": ["e"], "e": ["z"], "z": []}
    guesses = dict.fromkeys(roads, 0) | {"b": 1}
    puzzle = graphs.from_successors("a", roads, "z")
    found = graphs.solve(puzzle, method="greedy", heuristic=guesses.__getitem__, engine="networkx")
    assert not found.is_shortest


def test_the_goals_of_a_test_that_is_given_are_found_by_the_compiled_graph():
    ride = graphs.Monocycle(["S" + "." * 8] + ["." * 9] * 7 + ["." * 8 + "T"], colors=["green"])
    G = graphs.state_graph(graphs.solve(ride, goal=lambda s: s.row == s.col > 0).puzzle)
    assert {goal[:2] for goal in G.graph["goals"]} == {(k, k) for k in range(1, 9)}


def test_a_solution_from_a_graph_has_the_puzzle_itself():
    G = graphs.state_graph(TRIP)
    assert graphs.solve(G).puzzle is analysis.Survey(G).solution.puzzle is TRIP


def test_a_goal_that_is_typed_as_a_plain_tuple_becomes_the_puzzles_own():
    G = graphs.state_graph(graphs.Monocycle("S..T"))
    G.graph["goals"] = (tuple(goal := list(G)[5]),)
    assert type(analysis.Survey(G).goals[0]) is type(goal)


def test_the_frontier_is_known_at_every_step_of_every_method():
    puzzle = graphs.SlidingTiles("1 2 3 / 0 4 5")
    for method in ("bfs", "dfs", "dijkstra", "astar", "greedy", "bidirectional"):
        trace = graphs.trace(puzzle, method)
        for step in range(len(trace.expanded)):
            assert trace.expanded[step] in trace.frontier(step)
        assert f"{len(trace.expanded)} states expanded" in repr(trace)


def test_bidirectional_search_names_costs_as_the_cause_of_its_refusal():
    with pytest.raises(ValueError, match="cost"):
        graphs.solve(
            graphs.define("a", ROADS.__getitem__, "c", reversible=True), method="bidirectional"
        )
