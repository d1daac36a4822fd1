"""The quick compiler never changes an answer, whatever the rules do."""

import bdb
import gc
import sys
from contextlib import suppress
from itertools import cycle
from random import Random
from typing import NamedTuple

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

import graphs
from tests.graphs.compile.test_compiler import OPEN, contents, public_build, spread_build


def assert_same(G, H):
    """By repr too, which tells equal states of different types apart."""
    assert contents(G) == contents(H) and repr(list(G)) == repr(list(H))


class Key(NamedTuple):
    number: int


class Door(NamedTuple):
    number: int


class Locks(graphs.BoardPuzzle):
    class State(NamedTuple):
        row: int
        col: int
        has_key: bool = False

    def landmarks(self):
        return {self.find("k")[0]: Key(0), **dict.fromkeys(self.find("D"), Door(0))}

    def step(self, state, move, tile):
        ahead = tile(*graphs.COMPASS[move])
        if ahead != "#" and (state.has_key or not isinstance(ahead, Door)):
            return self.State(*graphs.COMPASS[move], state.has_key or isinstance(ahead, Key))


class Truthy(graphs.BoardPuzzle):
    class State(NamedTuple):
        row: int
        col: int
        mood: object = 1

    def step(self, state, move, tile):
        if move in ("east", "south") and not (move == "south" and state.mood is True):
            return self.State(*graphs.COMPASS[move], True if move == "east" else state.mood)


class Forgiving(graphs.BoardPuzzle):
    def step(self, state, move, tile):
        (down, right), k = graphs.COMPASS[move], 0
        try:
            while tile((k + 1) * down, (k + 1) * right) != "#":
                k += 1
        except:  # noqa: E722
            return None
        return self.State(k * down, k * right)


class Conveyors(graphs.BoardPuzzle):
    def step(self, state, move, tile):
        down, right = graphs.COMPASS[move]
        while belt := {">": 1, "<": -1}.get(tile(down, right)):
            right += belt
        return None if tile(down, right) == "#" else self.State(down, right)


class Spinner(graphs.BoardPuzzle):
    """It hangs without reading a tile, and swallows whatever would stop it once."""

    def step(self, state, move, tile):
        is_trapped = tile(0, 0) == ">"
        with suppress(BaseException):
            while is_trapped:
                pass
        return None if tile(*graphs.COMPASS[move]) == "#" else self.State(*graphs.COMPASS[move])


SEALED = [*OPEN, "#" * 14, "#><#" + "#" * 10]
CORRIDORS = ["k" + "." * 5 + "S" + "." * 4 + "D" + "." * 4 + "T"] + ["." * 11 + "#" + "." * 5] * 14


@pytest.mark.parametrize(
    "puzzle",
    [Locks(CORRIDORS), Truthy(OPEN), Forgiving(OPEN), Conveyors(SEALED), Spinner(SEALED)],
    ids=lambda puzzle: type(puzzle).__name__,
)
def test_rules_that_could_fool_the_compiler(puzzle):
    G = public_build(puzzle)
    assert_same(graphs.state_graph(puzzle), G)
    assert graphs.solve(puzzle) == graphs.solve(puzzle, engine="scipy") == graphs.solve(G)


def test_equal_landmarks_of_different_types_are_still_spread():
    assert graphs.why_not_spread(Locks(CORRIDORS)) is None
    assert graphs.solve(Locks(CORRIDORS)).length == 22


def test_a_debugger_sees_the_rules_run():
    called = set()

    def debugger(frame, event, argument):
        called.add(frame.f_code.co_name)

    before = sys.gettrace()
    sys.settrace(debugger)
    try:
        assert graphs.why_not_spread(Conveyors(SEALED)) is None
        assert sys.gettrace() is debugger
    finally:
        sys.settrace(before)
    assert {"step", "wins"} <= called


@pytest.mark.parametrize("error", [KeyError("belt"), bdb.BdbQuit(), KeyboardInterrupt()])
@pytest.mark.parametrize("call", [graphs.solve, graphs.state_graph])
def test_what_the_rules_raise_reaches_the_user_at_once(error, call):
    raised = []

    class Faulty(Conveyors):
        def step(self, state, move, tile):
            if tile(0, 0) == "!":
                raised.append(move)
                raise error
            return super().step(state, move, tile)

    with pytest.raises(type(error)) as caught:
        call(Faulty("S.!.T"))
    assert caught.value is error and len(raised) == 1
    assert call(Faulty("ST#!"))


@pytest.mark.parametrize("side", [3, 40])
def test_the_rules_are_asked_only_about_what_a_game_reaches(side):
    asked = set()

    class Counter(graphs.BoardPuzzle):
        class State(NamedTuple):
            row: int
            col: int
            is_odd: bool = False

        def step(self, state, move, tile):
            asked.add((tile(0, 0), state.is_odd))
            if tile(*graphs.COMPASS[move]) != "#":
                return self.State(*graphs.COMPASS[move], not state.is_odd)

    rows = [["ab"[(row + col) % 2] for col in range(side)] for row in range(side)]
    rows[0][0], rows[-1][-1] = "S", "T"
    assert graphs.solve(Counter(rows)).length == 2 * side - 2
    assert asked == {("S", False), ("a", False), ("b", True)}


@pytest.mark.parametrize("call", [graphs.solve, graphs.state_graph])
def test_the_collector_runs_while_the_rules_do(call):
    seen = set()

    def moves(n):
        seen.add(gc.isenabled())
        return [("on", n + 1)] * (n < 50)

    class Watcher(Conveyors):
        def step(self, state, move, tile):
            seen.add(gc.isenabled())
            return super().step(state, move, tile)

    assert call(graphs.define(0, moves, 50)) and call(Watcher(OPEN))
    assert seen == {True} and gc.isenabled()


class Roamer(graphs.BoardPuzzle):
    blocked = "#"

    def step(self, state, move, tile):
        if tile(*graphs.COMPASS[move]) not in self.blocked:
            return self.State(*graphs.COMPASS[move])

    def rules_key(self):
        return ()


MOAT = ["S" + "." * 19, *["." * 20] * 8, "~" * 19 + ".", *["." * 20] * 8, "T" + "." * 19]


def test_answers_are_not_kept_from_one_call_to_the_next(monkeypatch):
    assert [found.length for found in graphs.solve_all([Roamer(MOAT)] * 2)] == [18, 18]
    monkeypatch.setattr(Roamer, "blocked", "#~")
    assert graphs.solve(Roamer(MOAT)).length == next(graphs.solve_all([Roamer(MOAT)])).length == 56


def test_boards_with_other_move_names_share_nothing():
    few, all_ways = Roamer(MOAT[::-1]), Roamer(MOAT[::-1])
    few.move_names = ("east", "south")
    assert [s and s.length for s in graphs.solve_all([few, all_ways])] == [None, 18]


def test_a_solution_from_a_broken_promise_is_caught_by_its_replay():
    wary = Roamer(MOAT)
    wary.blocked = "#~"
    with pytest.warns(RuntimeWarning, match="searched again"):
        assert [found.length for found in graphs.solve_all([Roamer(MOAT), wary])] == [18, 56]


def random_rules(rng):
    """Each answer is a pseudo-random function of the memory and of tiles that it picks to read."""
    salt, reach = rng.random(), rng.choice([1, 1, 2, 3, 10])
    moods = rng.choice([[0], [0, 1, 2], [0, 1, True], [Key(0), Door(0), Key(1)], ["a", (1,), None]])

    class Rules(graphs.BoardPuzzle):
        class State(NamedTuple):
            row: int
            col: int
            mood: object = moods[0]

        def landmarks(self):
            return dict(zip(self.find("~"), cycle([Key(0), Door(0), 1, True])))

        def step(self, state, move, tile):
            down, right = graphs.COMPASS[move]
            dice = Random(f"{salt}{state}{move}{tile(down, right)!r}")
            if dice.random() < 0.3:
                far = tile(dice.randint(-reach, reach), dice.randint(-reach, reach))
                dice = Random(f"{dice.random()}{far!r}")
            if dice.random() < 0.8:
                leap = dice.choice([0, 1, 1, 1, 1, min(reach, 3)])
                return self.State(leap * down, leap * right, dice.choice(moods))

    height, width = rng.randint(1, 16), rng.randint(2, 16)
    tiles = rng.choices(".....#~T", k=height * width)
    tiles[rng.randrange(len(tiles))] = "S"
    return Rules([tiles[first : first + width] for first in range(0, len(tiles), width)])


@given(st.integers(0, 10**6).map(Random).map(random_rules), st.integers(0, 6))
def test_random_rules_compile_as_a_bfs_over_moves_finds_them(puzzle, depth):
    G = public_build(puzzle)
    assert_same(graphs.state_graph(puzzle), G)
    assert_same(spread_build(puzzle) or G, G)
    assert graphs.solve(puzzle) == graphs.solve(puzzle, engine="scipy") == graphs.solve(G)
    part = graphs.state_graph(puzzle, depth=depth)
    assert set(part.edges) == set(nx.ego_graph(G, puzzle.start, depth).edges)
