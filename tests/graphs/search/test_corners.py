"""Corners of the searches in which a small slip would change an answer."""

import networkx as nx
import pytest

import analysis
import graphs
from tests import boards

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


def test_a_move_with_no_cost_is_listed_as_costing_one():
    G = graphs.state_graph(graphs.define(0, {0: {"on": 1}, 1: {"on": 2}}, 2))
    G.graph["weight"], G[1][2]["toll"] = "toll", 5
    assert analysis.Survey(G).moves(0) == [("on", 1, 1)]


@pytest.mark.parametrize("edit", ["cost", "edge", "node", "stranger"])
def test_each_kind_of_edit_is_noticed_in_a_large_graph(edit):
    G = graphs.state_graph(boards.open_monocycle(12))
    first, second = list(G.edges)[50]
    if edit == "cost":
        G.graph["weight"], G[first][second]["cost"] = "cost", 5
    elif edit == "edge":
        G.remove_edge(first, second)
    elif edit == "node":
        G.remove_node(second)
    else:
        G.add_edge(first, "END")
    assert ("END is none" if edit == "stranger" else "the rules") in analysis.Survey(G).edit


def test_an_edit_is_noticed_in_a_large_graph_whose_costs_were_dropped():
    class Slow(graphs.Monocycle):
        def step_cost(self, state, move, tile):
            return 2

    G = graphs.state_graph(Slow(boards.open_monocycle(12).rows))
    del G.graph["weight"]
    G.remove_edge(*list(G.edges)[50])
    assert analysis.Survey(G).edit


@pytest.mark.parametrize("depth", [-1, 1.5])
def test_a_depth_is_a_whole_number_of_moves(depth):
    with pytest.raises(ValueError, match="whole number"):
        graphs.state_graph(TRIP, depth=depth)


def test_a_rounding_of_floats_does_not_refute_a_heuristic():
    roads = {"s": {"a": 0.1, "b": 0}, "a": {"g": 0.2}, "b": {"g": 0.3}}
    trip = graphs.from_successors("s", roads, "g")
    assert graphs.solve(trip, method="astar", heuristic={"b": 0.1 + 0.2}).is_shortest


def test_a_state_that_a_heuristic_leaves_out_counts_as_nothing():
    roads = {"s": {"g": 0.5, "a": 0.1}, "a": {"g": 0.1}}
    trip = graphs.from_successors("s", roads, "g")
    assert graphs.solve(trip, method="astar", heuristic={"g": 0}).states == ["s", "a", "g"]


def test_a_false_claim_to_be_reversible_is_found_past_the_plain_search():
    onward = graphs.define(0, lambda n: {"on": min(n + 1, 10_000)}, 10_000, reversible=True)
    with pytest.raises(ValueError, match="reversible"):
        graphs.solve(onward, method="bidirectional")


def test_a_route_that_the_rules_disown_is_not_returned():
    has_won = []  # which the search sets as it ends, and so before the route is played

    class Fickle(graphs.BoardPuzzle):
        def step(self, state, move, tile):
            is_barred = has_won and tile(0, 0) == "S"
            return self.State(0, 1) if move == "east" and not is_barred else None

    def is_at_end(state):
        if state.col == 3:
            has_won.append(True)
        return state.col == 3

    with pytest.warns(RuntimeWarning):
        assert graphs.solve(Fickle("S..T"), goal=is_at_end, engine="scipy") is None


def test_distances_by_cost_on_a_large_board_are_networkxs():
    class SlowTurns(graphs.Monocycle):
        def step_cost(self, state, move, tile):
            return 1 if move == "forward" else 3

    ride = SlowTurns(graphs.Monocycle.random(25, 25, seed=58, solvable=True).rows)
    G = graphs.state_graph(ride)
    truth = nx.single_source_dijkstra_path_length(G, ride.start, weight="cost")
    assert analysis.distances(ride) == truth


@pytest.mark.parametrize("count", [2, 8000])
def test_every_start_on_a_board_is_at_no_distance(count):
    field = boards.open_monocycle(20)
    starts = list(graphs.state_graph(field))[::-1][:count]
    assert list(graphs.state_graph(field, starts=starts, depth=0)) == starts
    distances = analysis.distances(graphs.state_graph(field, starts=starts))
    assert [state for state, far in distances.items() if far == 0] == starts


def test_a_start_on_a_board_may_be_its_goal():
    assert graphs.solve(boards.SAMPLE, goal=lambda rider: True, engine="scipy").length == 0


@pytest.mark.parametrize("engine", [None, "scipy"])
def test_a_free_move_late_in_the_goals_layer_is_not_missed(engine):
    roads = {0: [("a", 1), ("b", 2)], 1: [("paid", 3)], 2: [("free", 3, 0)], 3: []}
    assert graphs.solve(graphs.define(0, roads.get, 3), engine=engine).cost == 1


def test_a_heuristic_has_no_accuracy_where_nothing_can_win():
    assert analysis.check_heuristic(boards.WALLED, lambda rider: 0).accuracy is None


def test_one_huge_float_is_no_sum():
    assert graphs.solve(graphs.from_successors(0, {0: {1: 1e17}}, 1)).cost == 1e17


def test_a_hopeless_fifteen_puzzle_needs_no_search():
    swapped = graphs.SlidingTiles([*range(1, 14), 15, 14, 0])
    assert graphs.solve(swapped, max_states=10) is None


def test_a_users_word_that_a_start_is_hopeless_ends_an_endless_search():
    class Evens:
        start = 0

        def moves(self, number):
            return {"on": number + 2}

        def is_goal(self, number):
            return number == 7

        def is_hopeless(self, number):
            return number % 2 == 0

    assert graphs.solve(Evens(), max_states=10_000) is None


def test_an_edit_that_no_move_sees_may_change_rules_that_read_the_whole_board():
    class Alarm(graphs.BoardPuzzle):
        def __init__(self, rows):
            super().__init__(rows)
            vars(self)["_is_armed"] = "x" in "".join(self.rows)

        def step(self, state, move, tile):
            ahead = graphs.COMPASS[move]
            is_barred = tile(*ahead) == "#" or (tile(*ahead) == "D" and self._is_armed)
            return None if is_barred else self.State(*ahead)

    assert analysis.what_if(Alarm(["SDT###x"]))[0, 6] == 2


def test_a_users_own_heuristic_is_not_replaced_by_pattern_databases():
    class Sure(graphs.SlidingTiles):
        def heuristic(self, state):
            return 50 if state == self.start else 1 // 0

    with pytest.raises(ZeroDivisionError):
        graphs.solve(Sure((0, *range(15, 0, -1))), method="astar", max_states=10)


def test_a_search_of_a_graph_from_both_ends_is_traced():
    search = graphs.trace(graphs.state_graph(boards.SAMPLE), "bidirectional")
    assert set(search.solution.states[1:-1]) <= {state for found in search.found for state in found}
