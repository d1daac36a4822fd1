"""Searches that stop early, go by a heuristic, meet in the middle or weigh their moves."""

from bisect import bisect_left

import joblib
import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

import analysis
import graphs
from tests import boards, strategies

SAMPLE = graphs.state_graph(boards.SAMPLE)
NUMBERS = graphs.define(5, lambda n: {"+1": n + 1, "-1": n - 1, "×2": 2 * n}, 17)
ENGINES = ["networkx", "scipy"]


def length(solution):
    return solution and solution.length


def is_legal(solution):
    puzzle = solution.puzzle
    states = graphs.replay(puzzle, solution.moves)
    return states == solution.states and puzzle.is_goal(states[-1])


@given(strategies.puzzles)
def test_stopping_at_the_goal_gives_the_whole_graphs_solution(puzzle):
    assert graphs.solve(puzzle) == graphs.solve(graphs.state_graph(puzzle))


@pytest.mark.parametrize("engine", ENGINES)
def test_near_goals_in_huge_spaces(engine):
    fifteen = graphs.SlidingTiles((*range(1, 14), 0, 14, 15))
    vast = graphs.Monocycle(["S" + "." * 59 + "T" + "." * 4939] + ["." * 5000] * 4999)
    solved = boards.CubicEight(1, 2, "WWWEWWWWW")
    lengths = [length(graphs.solve(p, engine=engine)) for p in (fifteen, NUMBERS, solved, vast)]
    assert lengths == [2, 4, 0, 61]


@pytest.mark.parametrize("seed", range(6))
def test_a_growing_window_finds_the_whole_graphs_solution(seed):
    puzzle = graphs.Monocycle(graphs.Monocycle.random(70, 90, seed=seed).rows, colors="ab")
    G = graphs.state_graph(puzzle)
    assert graphs.solve(puzzle) == graphs.solve(puzzle, engine="scipy") == graphs.solve(G)
    part = graphs.state_graph(puzzle, depth=40)
    assert list(part) == [state for state, moves in analysis.distances(G).items() if moves <= 40]


@pytest.mark.parametrize("method", ["bfs", "astar", "bidirectional"])
def test_a_refusal_says_how_deep_the_search_got(method):
    with pytest.raises(graphs.TooManyStates, match=r"no solution within \d+ moves") as caught:
        graphs.solve(graphs.SlidingTiles("8 6 7/2 5 4/3 0 1"), method=method, max_states=500)
    assert 5 < caught.value.depth < 31


@given(strategies.small_graphs, st.randoms())
def test_every_method_is_shortest_on_a_graph(G, rng):
    truth = analysis.distances_to_goal(G)
    erratic = {state: rng.randint(0, moves) for state, moves in truth.items()}
    solutions = [
        graphs.solve(G, method="bidirectional"),
        graphs.solve(G, method="astar", heuristic=erratic),
        graphs.solve(G, method="astar", heuristic=lambda state, goal: state != goal),
        graphs.solve(G, weight="weight"),
        graphs.trace(G).solution,
    ]
    assert set(map(length, solutions)) == {truth.get(0)}
    solutions += [graphs.trace(G, m, heuristic=erratic).solution for m in ("dfs", "greedy")]
    assert all(is_legal(found) if 0 in truth else found is None for found in solutions)


def test_a_state_is_expanded_again_when_a_shorter_way_turns_up():
    roads = {"s": "ab", "a": "d", "b": "c", "c": "d", "d": "e", "e": "f", "f": "t"}
    puzzle = graphs.define("s", lambda town: {to: to for to in roads.get(town, "")}, "t")
    assert graphs.solve(puzzle, method="astar", heuristic=lambda s: 4 * (s == "a")).length == 5


@given(st.one_of(strategies.sliders, strategies.warehouses))
def test_the_built_in_heuristics_find_shortest_solutions(puzzle):
    methods = ["astar", "bidirectional"][: 1 + hasattr(puzzle, "goal_states")]
    for found in (graphs.solve(puzzle, method=method) for method in methods):
        assert length(found) == length(graphs.solve(puzzle))
        assert found is None or is_legal(found)


def test_one_of_korfs_fifteen_puzzles():
    puzzle = graphs.SlidingTiles("14 1 9 6 4 8 12 5 7 2 3 0 10 11 13 15", goal=range(16))
    found = graphs.solve(puzzle, method="astar")
    assert found.length == 45 and is_legal(found)


def test_the_pocket_cube_meets_in_the_middle():
    found = graphs.solve(
        boards.PocketCube(boards.ELEVEN_TURNS), method="bidirectional", max_states=200_000
    )
    assert found.length == 11 and is_legal(found)


def test_weights():
    G = SAMPLE.copy()
    for *_, edge in G.edges(data=True):
        edge["seconds"] = 1 if edge["move"] == "forward" else 3
    found = graphs.solve(G, weight="seconds")
    assert found.cost == 77 == nx.path_weight(G, found.states, "seconds") and is_legal(found)
    assert graphs.solve(G).cost == 49
    assert graphs.solve(G, weight=lambda u, v, edge: None if v.row == 6 else 1) is None


@pytest.mark.parametrize(
    ("problem", "options", "message"),
    [
        (SAMPLE, {"weight": "wieght"}, "no edge has"),
        (SAMPLE, {"weight": lambda *edge: -1}, "negative"),
        (SAMPLE, {"method": "dfs"}, "trace"),
        (SAMPLE, {"method": "astar"}, "lower bound"),
        (SAMPLE, {"heuristic": len}, "is for method"),
        (SAMPLE, {"key": len}, "takes a puzzle"),
        (boards.SAMPLE, {"method": "bidirectional"}, "goal_states"),
        (boards.SAMPLE, {"key": lambda state: state[:2]}, "loses a solution of 49 moves"),
        (
            NUMBERS,
            {"key": lambda n: 0 if n in (5, 17) else n, "max_states": 999},
            "only one of them is a goal",
        ),
    ],
)
def test_misuse_is_explained(problem, options, message):
    with pytest.raises(ValueError, match=message):
        graphs.solve(problem, **options)


def test_a_false_claim_to_be_reversible_is_caught():
    class Ring:
        start, goal_states, reversible = 0, [4], True

        def moves(self, n):
            return [("on", (n + 1) % 7), ("two", (n + 2) % 7)][: 1 + (n == 0)]

        def is_goal(self, n):
            return n == 4

    with pytest.raises(ValueError, match="declared reversible"):
        graphs.solve(Ring(), method="bidirectional")


@pytest.mark.parametrize("method", ["bfs", "dfs", "astar", "greedy", "bidirectional"])
def test_a_trace_takes_each_state_from_its_frontier(method):
    search = graphs.trace(SAMPLE, method, heuristic=lambda state: 18 - state.row - state.col)
    assert is_legal(search.solution) and len(set(search.expanded)) == len(search.expanded)
    assert (search.solution.length == 49) == (method not in ("dfs", "greedy"))
    for step in range(0, len(search.expanded), 37):
        waiting = search.frontier(step)
        assert search.expanded[step] in waiting
        assert set(waiting).isdisjoint(search.expanded[:step])
    if method == "bfs":
        assert search.expanded == list(SAMPLE)[: len(search.expanded)]


def test_solve_all_on_a_backend_that_cannot_stream():
    with joblib.parallel_config(backend="multiprocessing"):
        found = list(graphs.solve_all(graphs.Monocycle.examples(), n_jobs=2))
    assert list(map(length, found)) == [None, 49]


@pytest.mark.parametrize(
    ("puzzle", "method"),
    [
        (graphs.SlidingTiles("4 1 2/7 6 3/0 5 8"), "bfs"),
        (graphs.SlidingTiles("4 1 2/7 6 3/0 5 8"), "astar"),
        (graphs.SlidingTiles("4 1 2/7 6 3/0 5 8"), "bidirectional"),
        (boards.open_monocycle(20), "bfs"),
    ],
)
def test_the_last_refusal_before_a_solution_claims_no_more_than_is_true(puzzle, method):
    depths = []

    def is_enough(max_states):
        try:
            return graphs.solve(puzzle, method=method, max_states=max_states) is not None
        except graphs.TooManyStates as refusal:
            depths.append(refusal.depth)
            return False

    bisect_left(range(1, 10_000), True, key=is_enough)
    assert max(depths) == graphs.solve(puzzle).length - 1


def test_a_goal_in_a_part_is_not_called_cheapest_while_the_frontier_is_cheaper():
    roads = {"s": {"toll": "goal", "lane": "a"}, "a": {"lane": "b"}, "b": {"lane": "goal"}}
    puzzle = graphs.define("s", roads, "goal")

    def price(state, after, edge):
        return 10 if edge["move"] == "toll" else 1

    with pytest.raises(
        graphs.TooManyStates, match="costs less than 1, and the graph holds no more"
    ):
        graphs.solve(graphs.state_graph(puzzle, depth=1), weight=price)
    assert graphs.solve(graphs.state_graph(puzzle, depth=2), weight=price).cost == 3


@pytest.mark.parametrize(("length", "is_sure"), [(2, True), (3, False)])
def test_a_solution_is_sure_only_up_to_one_move_past_the_frontier(length, is_sure):
    G = nx.path_graph(length + 1, nx.DiGraph)
    G.add_edge(0, "edge of the map")
    G.graph.update(start=0, goals=[length], frontier=["edge of the map"])
    if is_sure:
        assert graphs.solve(G).length == length
    else:
        with pytest.raises(graphs.TooManyStates, match="within 1 move"):
            graphs.solve(G)
