"""What a user vouches for is compared with a plain search."""

from random import Random

import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import analysis
import graphs
from graphs.checks import claims
from tests import boards

rngs = st.integers(0, 10**6).map(Random)


def roads(rng, costs):
    G = nx.gnm_random_graph(12, 26, rng.randrange(10**6), directed=True)
    table = {u: {v: rng.choice(costs) for v in G[u]} for u in G}
    nx.set_edge_attributes(G, {(u, v): table[u][v] for u, v in G.edges}, "weight")
    return table, nx.single_source_dijkstra_path_length(G, 0).get(11)


@settings(max_examples=300)
@given(rngs, st.sampled_from([[1], [1, 2, 5]]), st.sampled_from(["key", "astar", "both", "ends"]))
def test_no_false_claim_gives_a_wrong_answer_in_silence(rng, costs, claim):
    table, best = roads(rng, costs)
    puzzle = graphs.from_successors(0, table.get, 11, weighted=True, reversible=claim == "ends")
    keys = {state: rng.choice([state, state, state, "merged"]) for state in table}
    guesses = {state: rng.choice([0, 1, 3, 9, float("inf")]) for state in range(11)}
    options = {"method": "bidirectional"} if claim == "ends" else {}
    if claim in ("key", "both"):
        options["key"] = keys.get
    if claim in ("astar", "both"):
        options |= {"method": "astar", "heuristic": guesses}
    try:
        found = graphs.solve(puzzle, **options)
    except ValueError as refusal:
        assert any(word in str(refusal) for word in ("key", "infinite", "reversible", "costs"))
    else:
        assert (found is None) == (best is None)
        assert (
            found is None
            or found.cost == best
            or (not found.is_shortest and "heuristic" in options)
        )


def vault(state):
    for name, (down, right) in graphs.COMPASS.items():
        row, col = state[0] + down, state[1] + right
        if 0 <= row < 10 and 0 <= col < 10 and (col != 8 or row == 9 or (row == 0 and state[2])):
            yield name, (row, col, state[2] or (row, col) == (2, 0))


@pytest.mark.parametrize("call", [graphs.solve, graphs.trace, graphs.state_graph])
def test_a_key_that_leaves_out_the_inventory_is_refused_with_the_shorter_way(call):
    puzzle = graphs.define((0, 0, False), vault, lambda state: state[:2] == (0, 9))
    with pytest.raises(ValueError, match="loses a solution of 13 moves: south, south, north"):
        call(puzzle, key=lambda state: state[:2])


ROADS = {"S": {"A": 1, "B": 1}, "A": {"C": 1}, "B": {"C": 2}, "C": {"G": 3}}


@pytest.mark.parametrize("as_graph", [False, True])
def test_an_overestimate_off_the_path_is_seen_and_not_traced(as_graph):
    puzzle = graphs.from_successors("S", ROADS, "G")
    problem = graphs.state_graph(puzzle) if as_graph else puzzle
    search = graphs.trace(problem, "astar", heuristic={"S": 2, "A": 9, "B": 1, "C": 1})
    assert (search.solution.cost, search.solution.is_shortest) == (6, False)
    assert search.expanded == list("SBCG")
    assert graphs.solve(problem, method="astar", heuristic={"A": 4}).is_shortest
    with pytest.raises(ValueError, match=r"wrongly infinite.*cost of 5"):
        graphs.solve(problem, method="greedy", heuristic={"C": float("inf")})


def test_no_limit_is_charged_for_the_plain_search():
    line = graphs.from_successors(0, lambda n: [n + 1, n - 1], 30)
    found = graphs.solve(line, method="astar", heuristic=lambda n: abs(30 - n), max_states=40)
    assert found.is_shortest


def test_the_plain_search_ends_among_endless_moves_and_rules_that_fail():
    def moves(n):
        return [1, -1] if n == 0 else [n + 1] if n > 0 else iter(int, 1) if n == -1 else 1 / 0

    for trap in (moves, lambda n: moves(-2 if n < 0 else n)):
        puzzle = graphs.from_successors(0, trap, 5)
        guide = {-1: float("inf")}
        assert graphs.solve(puzzle, method="astar", heuristic=guide).length == 5


def test_a_false_is_hopeless_is_refused():
    class Gloomy(graphs.SlidingTiles):
        def is_hopeless(self, state):
            return True

    for call in (graphs.solve, analysis.explain):
        with pytest.raises(ValueError, match=r"is_hopeless is wrong.*1 move: right"):
            call(Gloomy("1 2/0 3"))
    assert graphs.solve(Gloomy("2 1/3 0")) is None


def test_the_claims_of_built_in_puzzles_are_trusted(monkeypatch):
    monkeypatch.setattr(claims, "plain_search", None)
    for method in ("astar", "bidirectional"):
        assert graphs.solve(graphs.SlidingTiles("4 1 2/7 6 3/0 5 8"), method=method).length == 8
    assert graphs.solve(graphs.SlidingTiles("2 1/3 0")) is None


def test_both_ends_are_refused_for_a_cost_anywhere_in_a_graph(monkeypatch):
    monkeypatch.setattr(claims, "MOST_STATES", 1)
    G = nx.Graph([("s", "t", {"weight": 1}), ("t", "far", {"weight": 1})])
    assert graphs.solve(graphs.from_successors("s", G, "t"), method="bidirectional").length == 1
    G.add_edge("far", "farther", weight=0.2)
    with pytest.raises(ValueError, match="these have costs"):
        graphs.solve(graphs.from_successors("s", G, "t"), method="bidirectional")


def test_a_key_of_our_own_knows_its_goals_at_any_size(monkeypatch):
    monkeypatch.setattr(claims, "MOST_STATES", 1)
    ring = graphs.from_successors(0, lambda n: [(n + 1) % 40, (n - 1) % 40], 20)
    key = analysis.symmetries(ring).key
    assert graphs.solve(ring, key=key, goal=lambda n: n in (7, 33)).length == 7
    with pytest.raises(ValueError, match="only one of them is a goal"):
        graphs.solve(ring, key=key, goal=lambda n: n == 33)


def test_past_the_plain_search_a_key_is_still_sampled(monkeypatch):
    monkeypatch.setattr(claims, "MOST_STATES", 1)
    with pytest.raises(ValueError, match="their moves lead to different keys"):
        graphs.solve(boards.SAMPLE, key=lambda state: state[:2])
