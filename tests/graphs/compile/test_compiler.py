import copy
import gc
import io
import pickle
import threading
from dataclasses import dataclass
from math import inf
from random import Random
from typing import NamedTuple

import networkx as nx
import pytest
from hypothesis import given

import graphs
from graphs.common import progress
from graphs.common.budget import Budget
from graphs.compile import fast
from graphs.compile.exploration import Scope
from graphs.rules.record import as_rules
from tests import boards, strategies


def public_build(puzzle):
    G, queue = nx.DiGraph(puzzle=puzzle, start=puzzle.start), [puzzle.start]
    G.add_node(puzzle.start)
    for state in queue:
        for move, after in puzzle.moves(state):
            queue += [after] * (after not in G)
            if not G.has_edge(state, after):
                G.add_edge(state, after, weight=1, move=move)
            else:
                edge = G[state][after]
                edge["moves"] = [*edge.get("moves", [edge["move"]]), move]
    G.graph["goals"] = tuple(filter(puzzle.is_goal, G))
    return G


def spread_build(puzzle):
    """Spread the rules, or return None where state_graph would not."""
    scope = Scope([puzzle.start], goals="all", graph_up_to=inf)
    spread = fast.explore(as_rules(puzzle), scope, Budget.of(for_graph=True))
    if spread is None:
        return None
    G = spread.graph()
    G.graph["puzzle"] = puzzle
    return G


def contents(G):
    orders = [(list(G.succ[state].items()), list(G.pred[state].items())) for state in G]
    return type(G), G.graph, [(type(s), s, data) for s, data in G.nodes(data=True)], orders


@given(strategies.puzzles)
def test_the_graph_equals_one_built_through_the_public_api(puzzle):
    expected = contents(public_build(puzzle))
    assert contents(graphs.state_graph(puzzle)) == expected
    assert graphs.why_not_spread(puzzle) or contents(spread_build(puzzle)) == expected


@given(strategies.puzzles)
def test_both_engines_find_the_same_solution(puzzle):
    assert graphs.solve(puzzle, engine="scipy") == graphs.solve(puzzle)


@pytest.mark.parametrize("seed", range(4))
def test_a_large_board_gives_the_same_graph(seed):
    rng = Random(seed)
    tiles = [rng.choices("0" * 9 + "1", k=90) for _ in range(70)]
    origin = rng.randrange(1, 68), rng.randrange(1, 88)
    clearing = {(origin[0] + r, origin[1] + c): "0" for r in (-1, 0, 1) for c in (-1, 0, 1)}
    puzzle = graphs.Robot(tiles, origin, (35, 45), "east").with_tiles(clearing)
    assert contents(spread_build(puzzle)) == contents(public_build(puzzle))


def test_the_graph_behaves_as_an_ordinary_one():
    G, H = graphs.state_graph(boards.SAMPLE), public_build(boards.SAMPLE)
    u, v = next(iter(G.edges))
    for graph in (G, H):
        view = graph.reverse(copy=False)
        graph[u][v]["weight"] = 7
        graph.nodes[u]["seen"] = True
        graph.add_edge(v, "new")
        graph.remove_node(list(graph)[5])
        assert view[v][u]["weight"] == 7 and view.has_edge("new", v)
    assert contents(G) == contents(H)
    for clone in (G.copy(), copy.deepcopy(G), pickle.loads(pickle.dumps(G))):
        assert nx.utils.graphs_equal(clone, H)


def test_the_first_of_two_moves_names_the_edge():
    puzzle = graphs.define(0, {0: {"a": 1, "b": 1, "stay": 0}}, 1)
    G = graphs.state_graph(puzzle)
    assert list(G.edges(data="move")) == [(0, 1, "a"), (0, 0, "stay")]
    assert G.pred[1][0] is G[0][1]
    assert graphs.solve(puzzle, engine="scipy").moves == ["a"]


class Keys(graphs.BoardPuzzle):
    class State(NamedTuple):
        row: int
        col: int
        keys: frozenset = frozenset()

    def step(self, state, move, tile):
        down, right = graphs.COMPASS[move]
        if (ahead := tile(down, right)) != "#":
            return self.State(down, right, state.keys | set(ahead) - set(".ST"))


class Ice(graphs.BoardPuzzle):
    def step(self, state, move, tile):
        (down, right), k = graphs.COMPASS[move], 0
        while tile((k + 1) * down, (k + 1) * right) != "#":
            k += 1
        return self.State(k * down, k * right)


class Fussy(graphs.BoardPuzzle):
    def step(self, state, move, tile):
        assert tile(0, 0) != "#", "no game gets here"
        return self.State(*graphs.COMPASS[move]) if tile(*graphs.COMPASS[move]) != "#" else None


class Careless(graphs.BoardPuzzle):
    def step(self, state, move, tile):
        return self.State(*graphs.COMPASS[move])


class AnyColor(graphs.Monocycle):
    def is_goal(self, state):
        return self.rows[state.row][state.col] == "T"


@dataclass(frozen=True)
class NoTurn(graphs.Monocycle):
    banned: str = "left"

    def step(self, state, move, tile):
        return None if move == self.banned else super().step(state, move, tile)


OPEN = boards.open_monocycle(14).with_tiles({(3, 3): "#", (0, 5): "#"}).rows


@pytest.mark.parametrize(
    "puzzle",
    [
        Keys(["S.a.b.T" + "." * 20] + ["." * 27] * 9),
        Keys(["S..T" + "#" * 20, "#" * 24, "abcdefghijklmnopqrstuvwx"]),
        Ice(OPEN),
        Ice(["S..#", "....", "#..T"]),
        Fussy(OPEN),
        Careless(OPEN),
        AnyColor(OPEN),
        NoTurn(OPEN),
        NoTurn(OPEN, banned="right"),
        boards.room_in_rock(3000, 6),
    ],
    ids=lambda puzzle: type(puzzle).__name__,
)
def test_awkward_rules_compile_to_the_same_graph(puzzle):
    assert contents(graphs.state_graph(puzzle)) == contents(public_build(puzzle))


def test_a_users_rules_are_asked_once_a_situation(monkeypatch):
    calls, step = [], Careless.step
    monkeypatch.setattr(Careless, "step", lambda *args: calls.append(args) or step(*args))
    G = graphs.state_graph(Careless(boards.open_monocycle(100).rows))
    assert len(G) == 10_000 and len(calls) < 1_000


@pytest.mark.parametrize("engine", ["networkx", "scipy"])
@pytest.mark.parametrize(("puzzle", "states"), [(boards.SAMPLE, 1080), (boards.hanoi(4), 81)])
def test_the_limit_is_exact(puzzle, states, engine):
    G = graphs.state_graph(puzzle, max_states=states)
    with pytest.raises(graphs.TooManyStates, match=f"more than {states - 1:,} states"):
        graphs.state_graph(puzzle, max_states=states - 1)
    solution = graphs.solve(G)
    needed = list(G).index(solution.states[-1]) + 1
    assert graphs.solve(puzzle, engine=engine, max_states=needed) == solution
    with pytest.raises(
        graphs.TooManyStates, match=f"no solution within {solution.length - 1} moves"
    ):
        graphs.solve(puzzle, engine=engine, max_states=needed - 1)


def test_a_board_too_large_for_a_graph_points_to_the_engine_that_solves_it():
    puzzle = boards.open_monocycle(1000)
    with pytest.raises(graphs.TooManyStates, match='engine="scipy"'):
        graphs.solve(puzzle, engine="networkx")
    solution = graphs.solve(puzzle)
    assert solution.length == 2005
    assert graphs.replay(puzzle, solution.moves) == solution.states


def test_an_unhashable_state_says_how_to_mend_it():
    with pytest.raises(TypeError, match=r"\[1\] is not hashable.*use a tuple"):
        graphs.state_graph(graphs.define((0,), lambda state: [("go", [1])], None))


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.mark.parametrize(
    ("stream", "delay", "shown"),
    [(Terminal, 0, True), (Terminal, 60, False), (io.StringIO, 0, False)],
)
def test_only_a_long_compile_in_a_terminal_shows_a_bar(monkeypatch, stream, delay, shown):
    monkeypatch.setattr(progress, "DELAY_SECONDS", delay)
    monkeypatch.setattr("sys.stderr", output := stream())
    graphs.state_graph(boards.hanoi(3))
    assert ("states" in output.getvalue()) == shown


@pytest.mark.parametrize("was_enabled", [True, False])
def test_an_interrupt_leaves_nothing_behind(monkeypatch, was_enabled):
    def moves(n):
        if n == 30_000:
            raise KeyboardInterrupt
        yield "next", n + 1

    monkeypatch.setattr(progress, "DELAY_SECONDS", 0)
    monkeypatch.setattr("sys.stderr", output := Terminal())
    threads = threading.active_count()
    gc.enable() if was_enabled else gc.disable()
    try:
        with pytest.raises(KeyboardInterrupt):
            graphs.state_graph(graphs.define(0, moves, None))
        assert (gc.isenabled(), threading.active_count()) == (was_enabled, threads)
    finally:
        gc.enable()
    assert output.getvalue().endswith(" \r")


class FarSighted(graphs.BoardPuzzle):
    """Reads 81 tiles, so its trees are deep."""

    def step(self, state, move, tile):
        tiles = [tile(down, right) for down in range(-4, 5) for right in range(-4, 5)]
        if tiles[0] != "#" or move == "east":
            return self.State(*graphs.COMPASS[move])


def test_rules_that_read_many_tiles_are_spread_rightly():
    puzzle = FarSighted(
        boards.open_monocycle(24).with_tiles({(0, 0): ".", (9, 9): "S", (7, 8): "#"}).rows
    )
    assert contents(spread_build(puzzle)) == contents(public_build(puzzle))


@pytest.mark.parametrize(
    ("puzzle", "reason"),
    [
        (boards.hanoi(2), "only a BoardPuzzle"),
        (AnyColor(OPEN), "replaces moves or is_goal"),
        (Ice(OPEN), "over 8 cells away"),
        (graphs.Robot(["00"], (5, 5), (1, 1), "east"), "off the board"),
    ],
)
def test_the_reason_for_not_spreading_is_kept(puzzle, reason):
    assert reason in graphs.why_not_spread(puzzle)


class Leaper(graphs.BoardPuzzle):
    def step(self, state, move, tile):
        down, right = graphs.COMPASS[move]
        if tile(7 * down, 7 * right) != "#":
            return self.State(7 * down, 7 * right)


@pytest.mark.parametrize("start", [(0, 0), (98, 98), (50, 52)])
def test_no_leap_lands_in_the_margin(start):
    puzzle = Leaper(boards.open_monocycle(100).with_tiles({(0, 0): ".", start: "S"}).rows)
    assert contents(spread_build(puzzle)) == contents(public_build(puzzle))
