import pickle
from itertools import pairwise
from math import comb, prod

import networkx as nx
import pytest
from hypothesis import given, settings

import analysis
import graphs
from tests import boards, strategies

SAMPLE = graphs.state_graph(boards.SAMPLE)


def can_win(G, state):
    return any(goal in G and nx.has_path(G, state, goal) for goal in G.graph["goals"])


@settings(max_examples=200)
@given(strategies.small_graphs)
def test_everything_agrees_with_brute_force(G):
    goals = G.graph["goals"]
    paths = [path for goal in goals for path in nx.all_simple_paths(G, 0, goal)]
    best = [path for path in paths if len(path) == min(map(len, paths))]
    dead = [state for state in G if not can_win(G, state)]
    to_goal = {
        s: min(nx.shortest_path_length(G, s, g) for g in goals if nx.has_path(G, s, g))
        for s in G
        if s not in dead
    }
    in_play = {p[-1] for s in G for p in nx.all_simple_paths(G, 0, s) if not set(p) & set(goals)}
    summary = analysis.stats(G)
    assert (summary.optimal_solutions, summary.dead_states) == (len(best), len(dead))
    assert summary.layers == tuple(map(len, nx.bfs_layers(G, 0)))
    assert summary.depth == nx.eccentricity(G, 0)
    assert summary.edges == G.number_of_edges()
    assert sum(summary.components) == sum(summary.out_degrees) == len(G)
    assert sorted(s.states for s in analysis.optimal_solutions(G)) == sorted(best)
    assert set(analysis.optimal_subgraph(G).edges) == {e for path in best for e in pairwise(path)}
    assert analysis.dead_states(G) == dead
    assert analysis.distances_to_goal(G) == to_goal
    assert analysis.farthest_states(G) == {
        s: d for s, d in to_goal.items() if d == max(to_goal.values())
    }
    assert sorted(analysis.best_moves(G, 0)) == sorted({f"to {path[1]}" for path in best})
    survey = analysis.Survey(G)
    for state in G:
        nearer = [v for v in G[state] if state in to_goal and to_goal.get(v) == to_goal[state] - 1]
        assert survey.best_moves(state) == [f"to {v}" for v in nearer]
    assert analysis.required_states(G) == [
        s for s in (best or [[]])[0] if all(s in p for p in paths)
    ]
    assert set(analysis.fatal_moves(G)) == {
        (u, move, v)
        for u, v, move in G.edges(data="move")
        if to_goal.get(u) and v in dead and u in in_play
    }


def test_counts_are_exact_and_solutions_lazy():
    def moves(cell):
        steps = {"down": (cell[0] + 1, cell[1]), "right": (cell[0], cell[1] + 1)}
        return [(name, after) for name, after in steps.items() if max(after) <= 70]

    G = graphs.state_graph(graphs.define((0, 0), moves, (70, 70)))
    assert analysis.stats(G).optimal_solutions == comb(140, 70)
    assert next(analysis.optimal_solutions(G)).length == 140


def test_stats_describe_what_an_edited_graph_still_reaches():
    G = graphs.state_graph(boards.hanoi(2))
    G.remove_nodes_from(["BA", "CA"])
    summary = analysis.stats(G)
    assert (summary.states, summary.edges, summary.length, summary.dead_states) == (1, 0, None, 1)
    assert "no solution" in repr(summary) and "<table>" in summary._repr_html_()


def test_the_frame():
    frame = analysis.to_frame(SAMPLE)
    assert len(frame) == 1080 and frame.slack.min() == 0
    assert not frame.is_dead.any()
    assert (frame.slack == 0).sum() == len(analysis.optimal_subgraph(SAMPLE)) < 1080
    assert frame.query("row == 9 and col == 9").distance.min() == 39
    assert frame[frame.is_goal].distance.min() == 49


@pytest.mark.parametrize(("extra", "bound"), [((), 27), (("color",), 35), (("heading",), 39)])
def test_too_few_fields_on_the_sample(extra, bound):
    fields = ("row", "col", *extra)
    Q = pickle.loads(pickle.dumps(analysis.quotient(SAMPLE, *fields)))
    assert graphs.solve(Q).length == bound
    assert sum(size for _, size in Q.nodes(data="size")) == 1080
    verdict = analysis.check_key(SAMPLE, *fields)
    assert (bool(verdict), verdict.got, verdict.expected) == (False, None, 49)
    assert verdict.discarded in analysis.optimal_subgraph(SAMPLE)
    assert verdict.discarded != verdict.kept
    assert all(getattr(verdict.discarded, f) == getattr(verdict.kept, f) for f in fields)


def test_a_key_may_leave_out_what_the_rest_implies():
    G = graphs.state_graph(boards.CUBE)
    assert analysis.check_key(G, "row", "col", "top", "north", "stage")
    with pytest.raises(ValueError, match="have row, col, top"):
        analysis.check_key(G, "colour")


def test_layouts():
    assert all(
        abs(x - state.col) < 0.5 and abs(y + state.row) < 0.5
        for state, (x, y) in analysis.positions(SAMPLE, "board").items()
    )
    layers = analysis.positions(SAMPLE, "layers")
    assert {state: x for state, (x, _) in layers.items()} == analysis.distances(SAMPLE)
    assert len(set(layers.values())) == 1080


@pytest.mark.parametrize("disks", [3, 6])
def test_hanoi_is_laid_out_as_an_equilateral_triangle(disks):
    places = analysis.positions(graphs.state_graph(boards.hanoi(disks)))
    a, b, c = (complex(*places[peg * disks]) for peg in "ABC")
    assert abs(a - b) == pytest.approx(abs(b - c), rel=0.1) == abs(a - c)


def test_a_survey_searches_once(monkeypatch):
    survey = analysis.Survey(SAMPLE)
    first = survey.best_moves(survey.start)
    monkeypatch.delattr(nx, "bfs_layers")
    assert first == ["right"] and all(map(survey.best_moves, graphs.solve(SAMPLE).states[:-1]))
    with pytest.raises(ValueError, match="not a state"):
        survey.best_moves((0, 0))


def test_a_key_check_reads_as_a_sentence():
    assert "finds no solution, but the answer is 49" in str(analysis.check_key(SAMPLE, "row"))
    assert "is right" in str(analysis.check_key(SAMPLE, *boards.SAMPLE.start._fields))


@pytest.mark.parametrize(("puzzle", "bits"), [(boards.SAMPLE, 59.04), (boards.CUBE, 38.32)])
def test_the_bits_of_the_founding_puzzles(puzzle, bits):
    assert analysis.difficulty(graphs.state_graph(puzzle)).bits == pytest.approx(bits, abs=0.005)


@settings(max_examples=200)
@given(strategies.small_graphs)
def test_difficulty_agrees_with_brute_force(G):
    def options(path):
        return [set(G[s]) - {s, before} for before, s in zip([None, *path], path[:-1])]

    measures, paths = analysis.difficulty(G), [s.states for s in analysis.optimal_solutions(G)]
    if not paths:
        assert measures == analysis.Difficulty(None, None, None, None)
        return
    assert 2**-measures.bits == pytest.approx(sum(1 / prod(map(len, options(p))) for p in paths))
    forks = [choices for choices in options(paths[0]) if len(choices) > 1]
    risky = [choices for choices in forks if not all(can_win(G, state) for state in choices)]
    assert (measures.decisions, measures.risky_decisions) == (len(forks), len(risky))
