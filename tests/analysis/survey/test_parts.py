"""Graphs of a part, of many starts, and of classes."""

from contextlib import suppress
from itertools import islice

import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import analysis
import graphs
from tests import boards, strategies

KLOTSKI = boards.Klotski()


def test_the_sample_at_depth_ten():
    G = graphs.state_graph(boards.SAMPLE, depth=10)
    assert len(G) == 117 and analysis.dead_states(G) == []
    assert analysis.explain(G).verdict == "unknown"
    assert "no solution" not in repr(analysis.stats(G)) + str(analysis.explain(G)).lower()
    assert analysis.to_frame(G).is_unknown.all()
    for ask in (graphs.solve, analysis.optimal_subgraph, analysis.required_states):
        with pytest.raises(graphs.TooManyStates, match="no solution within 10 moves"):
            ask(G)


@settings(max_examples=300)
@given(strategies.small_graphs, st.integers(0, 4))
def test_a_part_claims_nothing_that_the_whole_denies(whole, depth):
    G = graphs.state_graph(whole.graph["puzzle"], depth=depth)
    assert nx.utils.edges_equal(G.edges, nx.ego_graph(whole, 0, depth).edges)
    assert list(G.graph["frontier"]) == [s for s in G if any(t not in G for t in whole[s])]
    part, truth = analysis.Survey(G), analysis.Survey(whole)
    assert set(part.dead_states) == {
        s for s in truth.dead_states if {s, *nx.descendants(whole, s)} <= set(G)
    }
    assert part.distances_to_goal.items() <= truth.distances_to_goal.items()
    assert set(part.fatal_moves) <= set(truth.fatal_moves)
    assert {*part.live_states, *part.dead_states, *part.unknown_states} == set(G)
    for state in G:
        with suppress(graphs.TooManyStates):
            assert set(part.best_moves(state)) <= set(truth.best_moves(state))
            assert bool(part.best_moves(state)) == bool(truth.best_moves(state))
    if part.length is None and part.frontier:
        assert analysis.explain(G).verdict == "unknown"
        return
    assert (part.length, part.optimal_solutions) == (truth.length, truth.optimal_solutions)
    assert set(analysis.required_states(G)) <= set(analysis.required_states(whole))
    assert "cannot be lost" not in str(analysis.explain(G)) or not truth.fatal_moves


@given(strategies.small_graphs, st.lists(st.integers(0, 8), min_size=1, max_size=3, unique=True))
def test_distances_are_from_the_nearest_start(whole, starts):
    G = graphs.state_graph(whole.graph["puzzle"], starts=starts)
    near = nx.multi_source_dijkstra_path_length(G, starts)
    assert analysis.distances(G) == near and G.graph["start"] == starts[0]
    paths = [
        p for s in starts for goal in G.graph["goals"] for p in nx.all_simple_paths(G, s, goal)
    ]
    best = [path for path in paths if len(path) == min(map(len, paths))]
    assert sorted(found.states for found in analysis.optimal_solutions(G)) == sorted(best)
    assert graphs.solve(G) == next(analysis.optimal_solutions(G), None)
    assert set(analysis.required_states(G)) == {
        s for s in G if paths and all(s in p for p in paths)
    }
    assert analysis.explain(G).data["length"] == (len(best[0]) - 1 if best else None)


def test_klotski_falls_into_898_orbits():
    G = graphs.state_graph(KLOTSKI, starts=KLOTSKI.arrangements())
    parts = analysis.orbits(G)
    assert (len(G), len(parts), len(parts[0]), sum(map(len, parts))) == (
        65_880,
        898,
        25_955,
        65_880,
    )


def test_one_of_each_mirror_pair():
    G = graphs.state_graph(KLOTSKI, key=KLOTSKI.mirror_key)
    assert len(G) == 13_011 and "4,112,640,000 are that short" in str(analysis.explain(G))
    last = list(islice(analysis.optimal_solutions(G), 20))[-1]
    for found in (graphs.solve(G), last, graphs.solve(KLOTSKI, key=KLOTSKI.mirror_key)):
        assert found.length == 116 and graphs.replay(KLOTSKI, found.moves) == found.states


def test_quotient_and_check_key_take_a_function():
    G = graphs.state_graph(boards.SAMPLE)
    assert graphs.solve(analysis.quotient(G, lambda state: state[:2])).length == 27
    assert analysis.check_key(G, repr) and not analysis.check_key(G, lambda state: state[:3])
