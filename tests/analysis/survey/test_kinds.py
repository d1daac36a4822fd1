"""Particular cases of graphs that are not simply whole. tests/test_every_kind.py has the sweep."""

import re
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import networkx as nx
import numpy as np
import pytest

import analysis
import graphs
from analysis import plot
from tests import boards

DOUBLING = graphs.define(1, lambda n: {"+1": n + 1, "x2": 2 * n} if n < 8 else {}, 8)


def test_each_of_two_moves_between_the_same_states_is_priced():
    def price(state, after, edge):
        return {"+1": 10, "x2": 1}[edge["move"]]

    G = graphs.state_graph(DOUBLING)
    assert G[1][2] == {"weight": 1, "move": "+1", "moves": ["+1", "x2"]}
    for problem in (DOUBLING, G):
        found = graphs.solve(problem, weight=price)
        assert (found.cost, found.moves) == (3, ["x2"] * 3)
    assert analysis.best_moves(G, 1) == ["+1", "x2"]
    assert "join the same two states count as one" in str(analysis.explain(G))


def test_a_multigraph_names_the_move_that_was_paid_for_and_none_hides_one():
    M = nx.MultiDiGraph(start="a", goals=["b"])
    for move, hours in (("walk", 9), ("swim", None), ("ride", 2)):
        M.add_edge("a", "b", move=move, hours=hours)

    def least(state, after, edges):
        return min((e["hours"] for e in edges.values() if e["hours"] is not None), default=None)

    for weight in ("hours", least):
        found = graphs.solve(M, weight=weight)
        assert (found.moves, found.cost) == (["ride"], 2)
    M.graph["weight"] = "hours"
    M.add_edge("a", "c", move="fly", hours=None)
    assert analysis.distances(M) == {"a": 0, "b": 2} and analysis.best_moves(M, "a") == ["ride"]


def test_a_key_is_vetted_among_the_states_met_and_with_little_work():
    squaring = graphs.define(2, lambda n: {"+1": n + 1, "square": n * n}, lambda n: n % 11 == 0)
    assert graphs.solve(squaring, key=lambda n: n % 11).length == 4
    klotski, calls = boards.Klotski(), []
    counting = graphs.define(
        klotski.start, lambda s: calls.append(s) or klotski.moves(s), klotski.is_goal
    )
    G = graphs.state_graph(counting, key=klotski.mirror_key, depth=40)
    assert len(G) < len(calls) <= len(G) * 4 / 3 + 3_000  # those of the plain search


def test_a_key_that_stands_for_too_many_states_is_refused_or_gives_a_bound(monkeypatch):
    monkeypatch.setattr("graphs.search.unfolding._MOST_UNFOLDED", 50)
    bits = graphs.define(0, lambda n: {f"set {k}": n | 1 << k for k in range(12)}, 2**12 - 1)
    G = graphs.state_graph(bits, key=int.bit_count)
    assert "at least 1" in repr(analysis.stats(G)) and "no other" not in str(analysis.explain(G))
    with pytest.raises(graphs.TooManyStates, match="real states"):
        analysis.difficulty(G)


def test_a_part_has_no_farthest_states():
    with pytest.raises(graphs.TooManyStates, match="farthest"):
        analysis.farthest_states(graphs.state_graph(boards.SAMPLE, depth=10))


def test_several_starts():
    by_twos = graphs.define(0, lambda n: {"+2": (n + 2) % 20}, 6)
    (invariant,) = analysis.invariants(graphs.state_graph(by_twos, starts=[0, 1]))
    assert str(invariant) == "no move changes the state, modulo 2"
    text = str(analysis.explain(graphs.state_graph(by_twos, starts=range(20))))
    assert "20 starts, of which 10 can win. The hardest of them takes 9 moves: 8." in text


@pytest.mark.parametrize(("starts", "which"), [([0, 4], "The"), ([0, 4, 8], "One")])
def test_the_moves_told_are_not_taken_for_those_of_the_hardest_start(starts, which):
    line = graphs.define(0, lambda n: {"up": min(n + 1, 9), "down": max(n - 1, 0)}, 6)
    text = str(analysis.explain(graphs.state_graph(line, starts=starts)))
    assert f"The hardest of them takes 6 moves: 0. {which} shortest solution goes: up, up." in text


def test_the_moves_told_after_an_edit_are_named():
    G = graphs.state_graph(graphs.define(0, lambda n: {"up": min(n + 1, 5)}, 5))
    G.add_edge(0, 4, move="jump")
    assert "The shortest solution goes: jump, up." in str(analysis.explain(G))


def test_a_teleport_is_not_missed_by_the_puzzles_heuristic():
    G = graphs.state_graph(graphs.SlidingTiles("4 3 5/2 0 1"))
    wrong_way = max(G[G.graph["start"]], key=G.graph["puzzle"].heuristic)
    G.add_edge(wrong_way, G.graph["goals"][0], move="teleport")
    assert graphs.solve(G, method="astar").length == 2


def test_what_is_not_relabeled_is_not_refused():
    R = graphs.state_graph(graphs.define(0, lambda n: {"+1": n + 1} if n < 5 else {}, 5)).reverse()
    R.graph.update(start=5, goals=[0])
    assert graphs.solve(R).length == 5
    roads = graphs.define("far", {"far": {"a": "near"}, "near": {"b": 2}, 1: {"c": 2}}, 2)
    H = analysis.optimal_subgraph(graphs.state_graph(roads, starts=["far", 1]))
    assert graphs.solve(H).moves == ["c"]
    G = graphs.state_graph(boards.CUBE)
    assert graphs.solve(G.subgraph(analysis.dead_states(G))) is None


def test_the_soonest_loss_does_not_pass_a_goal():
    roads = {
        0: {"win": 1, "a": 2},
        1: {"on": 4},
        2: {"b": 3},
        3: {"c": 4},
        4: {"back": 0, "slip": 5},
    }
    assert "lose is move 4, “slip”" in str(
        analysis.explain(graphs.state_graph(graphs.define(0, roads, 1)))
    )


class Collector(graphs.BoardPuzzle):
    class State(NamedTuple):
        row: int
        col: int
        keys: frozenset = frozenset()

    @cached_property
    def all_keys(self):
        return frozenset(filter(str.islower, "".join(self.rows)))

    def step(self, state, move, tile):
        ahead = tile(*graphs.COMPASS[move])
        if ahead != "#":
            return self.State(*graphs.COMPASS[move], state.keys | set(ahead) & self.all_keys)

    def wins(self, state, tile):
        return state.keys == self.all_keys


def test_rules_may_use_what_they_derive_from_the_board():
    class Forgetful(Collector):
        def rules_key(self):
            return ()

    assert (
        analysis.what_if(Collector("S.a#b"))[0, 4] == 2 and graphs.check(Collector("S.a#b")) == []
    )
    assert "all_keys" in graphs.check(Forgetful("S.a#b"))[0]


def test_a_defaultdict_is_a_heuristic():
    assert graphs.solve(boards.SAMPLE, method="astar", heuristic=defaultdict(int)).length == 49


def test_a_subclass_is_not_told_its_parents_rules():
    class EndsOnWhite(graphs.Monocycle):
        def wins(self, state, tile):
            return state.color == "white" and tile(0, 0) == "T"

    G = graphs.state_graph(EndsOnWhite(boards.SAMPLE.rows))
    assert "green" not in str(analysis.explain(G)) and "with green" not in analysis.explore(G).html

    @dataclass(frozen=True, init=False)
    class Swapper(graphs.SlidingTiles):
        def moves(self, state):
            yield from super().moves(state)
            yield "swap", state._replace(tiles=(*state.tiles[1::-1], *state.tiles[2:]))

    assert graphs.solve(Swapper("2 1/3 0")).moves == ["swap"]
    with pytest.warns(RuntimeWarning, match="heuristic that it inherits"):
        assert graphs.solve(Swapper("2 1/3 0"), method="astar").moves == ["swap"]


@pytest.mark.parametrize("call", [graphs.solve, graphs.state_graph])
def test_moves_in_the_wrong_order_are_warned_of(call):
    backward = graphs.define(0, lambda n: [(n + 1, 1)], 5)
    with pytest.warns(RuntimeWarning, match="from_successors") as caught:
        call(backward)
    assert caught[0].filename == __file__ and "from_successors" in graphs.check(backward)[0]


@pytest.mark.parametrize("wrong", [[7], None, [("a", 1, 2, 3)], [("a",)], ["up!!"]])
@pytest.mark.parametrize("options", [{}, {"engine": "scipy"}, {"key": abs}, {"weight": "weight"}])
def test_other_wrong_shapes_get_the_sentence_of_check(wrong, options):
    puzzle = graphs.define(0, lambda n: wrong if n == 2 else [("on", n + 1)], 9)
    with pytest.raises(TypeError) as caught:
        graphs.solve(puzzle, **options)
    assert str(caught.value) in graphs.check(puzzle)[0]


def test_states_may_mix_numpy_numbers_and_tuples():
    a, b, c, d = np.int64(0), (1, 2), np.int64(3), (4, 5)
    roads = {a: {"ab": b, "ac": c}, b: {"bc": c, "ba": a, "bd": d}, c: {"cd": d, "cb": b}}
    puzzle = graphs.define(a, roads, d)
    assert graphs.check(puzzle) == []
    for options in ({}, {"engine": "scipy"}, {"key": repr}, {"weight": "weight"}):
        assert graphs.solve(puzzle, **options).length == 2
    for G in (
        graphs.state_graph(puzzle, starts=[a, b]),
        graphs.state_graph(puzzle, key=repr),
        graphs.state_graph(puzzle),
    ):
        assert analysis.explain(G).verdict == "solvable" and analysis.difficulty(G).bits
        assert analysis.required_states(G) and list(analysis.optimal_solutions(G))
        assert analysis.optimal_subgraph(G) and analysis.check_key(G, repr) and analysis.explore(G)
        assert graphs.solve(analysis.quotient(G, lambda state: state))
        assert graphs.trace(G, "bidirectional").solution and analysis.stats(G) and plot.stats(G)
        assert plot.state_graph(G, around=c) and plot.solution(G) and plot.components(G)


def test_a_refusal_advises_only_the_calls_own_options(monkeypatch):
    monkeypatch.setattr("graphs.common.budget.MAX_SPREAD_STATES", 9)
    for call, advised in (
        (lambda: graphs.state_graph(boards.SAMPLE, max_states=9), ["max_states=", "depth="]),
        (lambda: graphs.solve(boards.SAMPLE), ["max_states=", "method="]),
        (lambda: graphs.trace(boards.SAMPLE, max_states=9), ["max_states="]),
        (lambda: analysis.distances(boards.SAMPLE), ["cutoff="]),
        (lambda: analysis.what_if(boards.SAMPLE), []),
        (lambda: analysis.what_if(boards.open_monocycle(1000)), []),
    ):
        with pytest.raises(graphs.TooManyStates) as caught:
            call()
        assert re.findall(r"\w+=", str(caught.value)) == advised


@pytest.mark.parametrize("edit", ["edge", "turned", "node", "goal", "none"])
def test_one_small_edit_of_a_large_graph_is_noticed(edit):
    G = graphs.state_graph(boards.SAMPLE)
    *_, (state, after) = G.edges
    if edit in ("edge", "turned"):
        G.remove_edge(state, after)
    if edit == "turned":
        G.add_edge(state, G.graph["start"])
    if edit == "node":
        G.remove_node(state)
    if edit == "goal":
        G.graph["goals"] = G.graph["goals"][1:]
    assert (analysis.Survey(G).edit is None) == (edit == "none")
