"""Distinct solutions, rooms and bottlenecks, against published figures and brute force."""

from itertools import combinations
from random import Random

import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import analysis
import graphs
from tests import boards, oracles, own

small_graphs = st.builds(
    lambda roads, goals: graphs.state_graph(
        graphs.define(0, lambda n: [(f"to {m}", m) for m in sorted(roads[n])], goals)
    ),
    st.lists(st.sets(st.integers(0, 8), min_size=1, max_size=3), min_size=9, max_size=9),
    st.sets(st.integers(5, 8), min_size=1, max_size=2),
)


@pytest.mark.parametrize(
    ("puzzle", "solutions", "classes"),
    [(boards.SAMPLE, 6, 3), (boards.CUBE, 2, 2), (own.Pegs(), 29_760, 90), (boards.WALLED, 0, 0)],
)
def test_known_numbers_of_classes(puzzle, solutions, classes):
    G = graphs.state_graph(puzzle)
    found = analysis.distinct_solutions(G)
    assert (analysis.stats(G).optimal_solutions, len(found)) == (solutions, classes)
    assert found[:1] == [graphs.solve(G)][:classes]
    assert all(graphs.replay(puzzle, solution.moves) == solution.states for solution in found)


@given(st.integers(0, 10**6))
def test_each_class_is_listed_once(seed):
    rng = Random(seed)
    roads = {(k, n): rng.sample(range(4), 2) for k in range(6) for n in range(4)}

    def moves(state):
        return [(str(n), (state[0] + 1, n)) for n in roads.get(state, [])]

    G = graphs.state_graph(graphs.define((0, 0), moves, [(6, 0), (6, 1)]))
    paths = [solution.states for solution in analysis.optimal_solutions(G)]
    classes = oracles.classes_of(paths, analysis.symmetries(G, keep_start=True).generators)
    found = {tuple(solution.states) for solution in analysis.distinct_solutions(G)}
    assert [len(found & members) for members in classes] == [1] * len(found)


def test_too_many_classes_are_refused():
    with pytest.raises(graphs.TooManyStates, match="max_solutions=1,000"):
        analysis.distinct_solutions(graphs.state_graph(boards.open_cube(20)))
    with pytest.raises(graphs.TooManyStates, match="max_solutions=2"):
        analysis.distinct_solutions(graphs.state_graph(boards.SAMPLE), max_solutions=2)


def test_the_anatomy_of_klotski():
    G = boards.klotski_graph()
    (first,) = analysis.distinct_solutions(G)
    rooms, doors = analysis.outline(G), analysis.bottleneck(G)
    assert (rooms.graph["by"], len(rooms), len(doors)) == ("the big block", 411, 6)
    room_of = {state: room for room, states in rooms.nodes(data="states") for state in states}
    assert len(set(map(room_of.get, first.states))) == 8
    assert graphs.solve(nx.restricted_view(G, [], [(u, v) for u, _, v in doors])) is None


@pytest.mark.parametrize(
    ("puzzle", "by"),
    [
        (boards.CUBE, "stage"),
        (boards.SAMPLE, "the cell"),
        (boards.hanoi(4), "the 4th item"),
        (own.hanoi_in_piles(4), "piece 4"),
        (graphs.Sokoban.examples()[0], "boxes"),
        (graphs.define(0, {}, 1), "nothing"),
    ],
)
def test_the_default_is_what_changes_least(puzzle, by):
    assert analysis.outline(graphs.state_graph(puzzle)).graph["by"] == by


def test_a_piece_is_named_by_its_label():
    G = graphs.state_graph(graphs.RushHour.examples()[0])
    assert {cell for _, cell in analysis.outline(G, "C").nodes(data="value")} == {
        divmod(state.board.index("C"), 6) for state in G
    }
    with pytest.raises(ValueError, match="the pieces are piece A, piece B"):
        analysis.outline(G, "Z")


@settings(max_examples=150)
@given(small_graphs)
def test_rooms_and_bottlenecks_by_brute_force(G):
    def by(state):
        return state // 3

    rooms = analysis.outline(G, by)
    truth = oracles.rooms_of(G.edges, G, by)
    assert {frozenset(states) for _, states in rooms.nodes(data="states")} == truth
    doors = [door for *_, doors in rooms.edges(data="doors") for door in doors]
    assert {(u, v) for u, _, v in doors} == {
        e for e in G.edges if not any({*e} <= r for r in truth)
    }

    def parts(closed):
        view = nx.restricted_view(G, [], [(u, v) for u, _, v in closed])
        return not any(nx.has_path(view, 0, goal) for goal in G.graph["goals"])

    if not parts(doors):
        with pytest.raises(ValueError, match="own room"):
            analysis.bottleneck(G, by)
        return
    found = analysis.bottleneck(G, by)
    assert parts(found) and set(found) <= set(doors)
    assert not found or not any(map(parts, combinations(doors, len(found) - 1)))
