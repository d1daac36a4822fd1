"""Rules that remember: a key on self is refused, and a count, a memo or a table is not."""

import threading
from dataclasses import dataclass, field
from enum import Enum
from types import SimpleNamespace

import numpy as np
import pytest

import analysis
import graphs
from tests.games import Walk

CALLS = [graphs.solve, graphs.state_graph, analysis.census, analysis.tablebase]


@dataclass(slots=True)
class Bag:
    items: list = field(default_factory=list)


class Corridor:
    """The key is at 0, and the door at 5. With the key in the state, it takes 8 moves."""

    start = 2

    def __init__(self, make, take, has):
        self.lock, self.kept, self.take, self.has = threading.Lock(), make(), take, has

    def moves(self, at):
        if at == 0:
            self.take(self)
        for to in (at - 1, at + 1):
            if 0 <= to < 7 and (to != 5 or self.has(self)):
                yield str(to), to

    def is_goal(self, at):
        return at == 6


MEMORIES = {
    "flag": (bool, lambda p: setattr(p, "kept", True), lambda p: p.kept),
    "object": (Bag, lambda p: p.kept.items.append("k"), lambda p: p.kept.items),
    "nested": (lambda: {"a": [set()]}, lambda p: p.kept["a"][0].add(1), lambda p: p.kept["a"][0]),
    "array": (lambda: np.zeros(2), lambda p: p.kept.fill(1), lambda p: p.kept[0]),
    "large array": (lambda: np.zeros((300, 300)), lambda p: p.kept.fill(1), lambda p: p.kept[9, 9]),
    "large grid": (
        lambda: [["."] * 200 for _ in range(200)],
        lambda p: p.kept[-1].__setitem__(-1, "k"),
        lambda p: p.kept[-1][-1] == "k",
    ),
    "new": (SimpleNamespace, lambda p: setattr(p.kept, "k", 1), lambda p: hasattr(p.kept, "k")),
}


@pytest.mark.parametrize("call", CALLS)
@pytest.mark.parametrize("memory", MEMORIES.values(), ids=MEMORIES)
def test_a_key_that_is_kept_anywhere_on_the_puzzle_is_refused_each_time(memory, call):
    puzzle = Corridor(*memory)
    for _ in range(2):
        with pytest.raises(ValueError, match=r"the rules change self\.kept"):
            call(puzzle)


class Counting(Walk):
    asked = 0

    def moves(self, cell):
        self.asked += 1
        return super().moves(cell)


class Node:
    def __init__(self, at):
        self.at = at


class Pooled:
    def __init__(self):
        self.pool = {}
        self.start = self.node(0)

    def node(self, at):
        return self.pool.setdefault(at, Node(at))

    def moves(self, node):
        return {"on": self.node((node.at + 1) % 9), "back": self.node((node.at - 1) % 9)}

    def is_goal(self, node):
        return node.at == 4


class Numbering:
    start = 0

    def __init__(self):
        self.seen = [0]

    def moves(self, number):
        for step in (1, -1):
            if (at := self.seen[number] + step) in range(-9, 9):
                self.seen += [at] * (at not in self.seen)
                yield step, self.seen.index(at)

    def is_goal(self, number):
        return self.seen[number] == 4


class Tabled(Walk):
    table, builds = None, 0

    def moves(self, cell):
        if self.table is None:
            self.table, self.builds = list(range(100_000)), self.builds + 1
        return super().moves(cell)


@pytest.mark.parametrize("make", [Pooled, Numbering, lambda: Counting("S...T")])
def test_a_count_a_pool_or_a_numbering_is_no_fault(make):
    assert graphs.solve(make()).length == analysis.stats(make()).length == 4


def test_the_check_leaves_a_count_as_it_was_and_builds_no_table_again():
    counting, tabled = Counting("S...T"), Tabled("S...T")
    graphs.state_graph(counting), graphs.solve(tabled)
    assert counting.asked < 10 and tabled.builds == 1


@pytest.mark.parametrize("call", [*CALLS, analysis.distances, graphs.trace])
@pytest.mark.parametrize("wrap", [lambda node: node, lambda node: (node, "tag")])
def test_states_with_no_eq_are_refused_even_with_no_cycles(call, wrap):
    def moves(state):
        at = (state[0] if isinstance(state, tuple) else state).at
        return {"stay": state, "on": wrap(Node(at + 1))} if at < 3 else {}

    with pytest.raises(TypeError, match="__eq__"):
        call(graphs.define(wrap(Node(0)), moves, lambda state: False))


def test_enums_and_objects_that_are_made_once_are_states():
    for a, b in (Enum("Side", "a b"), (Node(0), Node(1))):
        assert graphs.solve(graphs.define(a, lambda _, b=b: {"go": b}, b)).length == 1
