from dataclasses import dataclass
from itertools import count

import pytest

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
        (OffTheEdge("ST"), "leave the board"),
        (PlainTuples("ST"), "must return the class's State"),
    ],
)
def test_each_mistake_is_named_once(puzzle, mistake):
    (sentence,) = graphs.check(puzzle)
    assert mistake in sentence


def test_a_rules_key_that_leaves_something_out_is_found():
    assert graphs.check(BrokenPromise("TS.", "east")) == []
    assert "rules_key" in graphs.check(BrokenPromise("TS.", "west"))[0]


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
