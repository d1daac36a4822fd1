from dataclasses import dataclass
from itertools import count

import pytest

import analysis
import graphs


@dataclass(unsafe_hash=True)
class Counter:
    value: int


class Anonymous:
    pass


def bump(state):
    state.value += 1
    yield "bump", state


class OffTheEdge(graphs.BoardPuzzle):
    def step(self, state, move, tile):
        return self.State(*graphs.COMPASS[move])


class PlainTuples(graphs.BoardPuzzle):
    def step(self, state, move, tile):
        return 0, 0


@dataclass(frozen=True)
class BrokenPromise(graphs.BoardPuzzle):
    way: str

    def step(self, state, move, tile):
        if move == self.way and tile(*graphs.COMPASS[move]) != "#":
            return self.State(*graphs.COMPASS[move])

    def rules_key(self):
        return ()


class Unpainted:
    start, look = 0, graphs.Look(["S."], {".": graphs.Tile("floor")})

    def moves(self, state):
        return []

    def is_goal(self, state):
        return False

    def pieces(self, state):
        return []


class Optimist(graphs.SlidingTiles):
    def heuristic(self, state):
        return 2 * super().heuristic(state)


class OneWay(OffTheEdge):
    move_names, reversible = ("east",), True


ticks = count()


@pytest.mark.parametrize(
    ("puzzle", "mistake"),
    [
        (graphs.define([0], lambda state: [], None), "not hashable"),
        (graphs.define(0, lambda state: [("go", {1})], None), "not hashable"),
        (graphs.define(Counter(0), bump, None), "mutated"),
        (graphs.define(Anonymous(), lambda state: [], None), "identity"),
        (graphs.define(0, lambda state: [(f"go {next(ticks)}", 0)], None), "differ between calls"),
        (graphs.define(0, lambda state: [("go", 1), ("go", 2)], None), "stands for 2 moves"),
        (graphs.define(0, lambda state: [1], None), "pairs"),
        (graphs.define(0, lambda state: [("go", None)], 1), "None cannot be"),
        (graphs.define(0, lambda state: ["up"], None), "pairs"),
        (Unpainted(), "hold 'S', which its tiles leave out"),
        (Optimist("1 2 3/4 5 6/0 7 8"), "must be a lower bound"),
        (Optimist(tuple(range(16))), "must be a lower bound"),
        (OneWay(("ST",)), "no move undoes"),
        (PlainTuples("ST"), "must return the class's State"),
    ],
)
def test_each_mistake_is_named_once(puzzle, mistake):
    (sentence,) = graphs.check(puzzle)
    assert mistake in sentence


def test_a_rules_key_that_leaves_something_out_is_found():
    (sentence,) = graphs.check(BrokenPromise("TS.", "west"))
    assert "'way', which rules_key leaves out" in sentence


def test_a_step_off_the_board_is_no_mistake():
    assert graphs.check(OffTheEdge("ST")) == []


class Wader(graphs.BoardPuzzle):
    def __init__(self, rows, boots=0):
        super().__init__(rows)
        self.blocked = "#" if boots else "#~"

    def step(self, state, move, tile):
        if tile(*graphs.COMPASS[move]) not in self.blocked:
            return self.State(*graphs.COMPASS[move])


def test_the_settings_of_a_plain_constructor_are_kept():
    assert (
        analysis.repairs(Wader("S~#T", 1))
        == analysis.repairs(Wader("S~#T", boots=1))
        == {(0, 2): 3}
    )
    assert graphs.check(Wader("S~#T", 1)) == []


def test_a_setting_that_a_copy_would_lose_is_found():
    puzzle = Wader("S~#T")
    puzzle.blocked = "#"
    assert "with_tiles" in graphs.check(puzzle)[0]


@pytest.mark.parametrize(
    ("typed", "meant"), [("peices", "pieces"), ("remark", "remarks"), ("win", "wins")]
)
def test_a_misspelled_member_is_named(typed, meant):
    kind = type("Typo", (graphs.Bloxorz,), {typed: lambda self, *_: []})
    assert graphs.check(kind("XO")) == [f"nothing uses {typed!r}: is it meant to be {meant!r}?"]


def test_a_helper_with_a_like_name_is_no_misspelling():
    class Helped(graphs.Bloxorz):
        def piece(self, state):
            return graphs.Piece(state[:2])

        def moves(self, state):
            return [(self.piece(state).name, state)]

    assert graphs.check(Helped("XO")) == []
