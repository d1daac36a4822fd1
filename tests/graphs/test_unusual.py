"""Puzzles that are right but unusual: no call refuses them, warns, or differs from a bare BFS."""

from collections import defaultdict, deque, namedtuple
from dataclasses import dataclass
from decimal import Decimal
from enum import Enum, IntEnum
from fractions import Fraction
from functools import cache, partial
from random import Random
from types import MappingProxyType

import networkx as nx
import numpy as np
import pytest

import analysis
import graphs
from graphs import COMPASS, define, from_successors

pytestmark = pytest.mark.filterwarnings("error")

Side, Level = Enum("Side", "LEFT RIGHT"), IntEnum("Level", "LOW MID HIGH")
Trip = namedtuple("Trip", "side count")
ROOM, SHUFFLER = [(0, 0), (0, 1)], Random(0)


@dataclass(frozen=True)
class Dial:
    at: int


class Token:
    """Compared by identity, and made only once."""


FIRST, SECOND, THIRD = Token(), Token(), Token()


def crossings(trip):
    moves = [(side.name, Trip(side, (trip.count + 2) % 6)) for side in Side]
    return SHUFFLER.sample(moves, 2)


def subtract(number):
    return [(k, number - k) for k in (7, 9) if k <= number]


def queens(placed):
    safe = (
        c
        for c in range(3)
        if all(abs(c - q) not in (0, len(placed) - r) for r, q in enumerate(placed))
    )
    return [(col, (*placed, col)) for col in safe]


LAYERS = {"source": [("A", 0), ("B", 0)], ("A", 0): [("A", 1)], ("A", 1): ["sink"]}
TREE = {0: {0: 1, 1: 2}, 1: {0: 3, 1: 4}, 2: {0: 5, 1: 6}}
CORRIDOR = {(0, 0): [(0, 1)], (0, 1): [(0, 0)]}

# Each makes a puzzle from a goal, and has a goal that is reached and one that is not.
RULES = {
    "not in": (partial(from_successors, (0, 0), CORRIDOR), lambda c: c not in ROOM[:1], lambda c: c not in ROOM),
    "!=": (partial(from_successors, (0, 0), {(0, 0): [(0, 1)]}), lambda c: c != (0, 0), lambda c: c != (0, 0) and c != (0, 1)),
    "isinstance": (partial(from_successors, (0, 0), CORRIDOR), lambda c: c[1], lambda c: type(c) is not tuple),
    "a source": (partial(from_successors, "source", LAYERS), "sink", "drain"),
    "a source, by a function": (partial(from_successors, "source", lambda s: LAYERS.get(s, [])), ("A", 1), ("B", 1)),
    "a source of dead ends": (partial(from_successors, "source", {"source": [("A", 0)]}), ("A", 0), "sink"),
    "an Enum, shuffled": (partial(define, Trip(Side.LEFT, 0), crossings), lambda t: t.count == 4, Trip(Side.LEFT, 3)),
    "Enum states": (partial(from_successors, Level.LOW, {Level.LOW: [Level.MID]}), Level.MID, Level.HIGH),
    "tokens": (partial(from_successors, FIRST, lambda t: [SECOND]), SECOND, THIRD),
    "letters": (partial(from_successors, "A", {"A": "BC", "B": "D"}), "D", "E"),
    "letters, all leaves": (partial(from_successors, "A", {"A": "BC"}), "C", "D"),
    "numbered actions": (partial(define, 0, TREE), 6, 7),
    "actions named as the goal": (partial(define, 10, subtract), 3, 7),
    "a walled-in table": (partial(define, 0, {0: {1: 0, 2: 0}, 1: {1: 2}, 2: {1: 1}}), 0, 2),
    "growing tuples": (partial(define, (), queens), (0, 2), lambda q: len(q) == 3),
    "pairs as names": (partial(define, (0, 0), lambda c: [((0, 1), (0, min(c[1] + 1, 2)))]), (0, 2), (1, 0)),
    "None as a name": (partial(define, 0, lambda n: [(None, min(n + 1, 3))]), 3, 4),
    "lists as moves": (partial(define, 0, lambda n: [["on", min(n + 1, 3)]]), 3, 4),
    "a dict of moves": (partial(define, 0, lambda n: MappingProxyType({"on": (n + 2) % 6})), 4, 3),
    "a dataclass": (partial(from_successors, Dial(0), lambda d: {Dial((d.at + 2) % 6)}), Dial(4), Dial(1)),
    "frozensets": (partial(from_successors, frozenset(), lambda s: [s | {1}, s | {2}]), frozenset({1, 2}), frozenset({3})),
    "sets of sets": (partial(from_successors, frozenset(), lambda s: [frozenset([frozenset([1])])]), lambda s: len(s) == 1, lambda s: len(s) == 2),
    "bytes": (partial(from_successors, b"ab", lambda s: [s[::-1]]), b"ba", b"aa"),
    "an empty string": (partial(from_successors, "", lambda s: [s + "a"] * (len(s) < 3)), "aa", "b"),
    "two-letter words": (partial(from_successors, "ab", lambda s: (s[::-1],)), "ba", "bb"),
    "booleans": (partial(from_successors, False, lambda b: [False]), False, True),
    "floats": (partial(from_successors, 1.0, lambda x: [max(x / 2, 0.25)]), 0.25, 0.3),
    "Fractions": (partial(from_successors, Fraction(1, 3), lambda x: [2 * x % 1]), Fraction(2, 3), 0),
    "Decimals": (partial(from_successors, Decimal(0), lambda x: [(x + Decimal("0.5")) % 2]), Decimal("1.5"), 3),
    "complex cells": (partial(from_successors, 1 + 0j, lambda z: [z * 1j]), -1j, 2j),
    "numpy numbers": (partial(from_successors, 0, lambda n: np.array([n + 2, n + 4]) % 8), 6, 3),
    "mixed states": (partial(define, (0, 0), lambda s: {"on": "out"} if s != "out" else {}), "out", "in"),
    "an exit that is never met": (partial(define, (0, 0), lambda s: {"on": (0, 1 - s[1])}), (0, 1), "out"),
    "a tuple of goals": (partial(from_successors, 0, lambda n: [(n + 2) % 8]), (3, 4), (3, 5)),
    "a list of goals": (partial(from_successors, (0, 0), CORRIDOR), [(0, 1), (5, 5)], [(1, 1), (2, 2)]),
    "no goals": (partial(from_successors, 0, {0: [1]}), {1}, []),
    "a range": (partial(from_successors, 0, lambda n: [(n + 2) % 8]), range(3, 5), range(9, 99)),
    "a node view": (partial(from_successors, 1, nx.path_graph([1, 2, 3])), nx.path_graph([3]).nodes, nx.path_graph([4]).nodes),
    "a defaultdict": (partial(from_successors, 0, defaultdict(list, {0: [1]})), 1, 2),
    "a start with no entry": (partial(from_successors, 5, {0: [1]}), 5, 1),
    "sets of neighbors": (partial(from_successors, "a", {"a": {"b", "c"}, "z": {"y"}}), "c", "y"),
    "iterators of neighbors": (lambda goal: from_successors(0, {0: iter([1]), 1: iter([2])}, goal), 2, 3),
    "numbers and their texts": (partial(from_successors, 1, {1: ["1"], "1": [2]}), 2, "3"),
    "pairs as states": (partial(from_successors, ("a", 0), {("a", 0): [("b", 3)], ("b", 3): [("c", 7)]}), ("c", 7), ("c", 0)),
    "a grid graph": (partial(from_successors, (0, 0), nx.grid_2d_graph(2, 2)), (1, 1), (2, 2)),
    "edges with no attributes": (partial(from_successors, 0, nx.to_dict_of_dicts(nx.path_graph(3))), 2, 3),
    "free moves": (partial(define, 0, lambda n: [("on", (n + 1) % 3, 0)]), 2, 3),
}  # fmt: skip


class Walker(graphs.BoardPuzzle):
    def step(self, state, move, tile):
        return None if tile(*COMPASS[move]) == "#" else self.State(*COMPASS[move])


class Ice(graphs.BoardPuzzle):
    def slide(self, move, tile):
        (down, right), far = COMPASS[move], 0
        while tile(down * (far + 1), right * (far + 1)) != "#":
            far += 1
        return down * far, right * far

    def step(self, state, move, tile):
        after = self.State(*self.slide(move, tile))
        return None if after == state else after


class IceByCells(Ice):
    def step(self, state, move, tile):
        cell = self.slide(move, tile)
        return self.State(*cell) if cell != (state.row, state.col) else None


class IceFromTheState(graphs.BoardPuzzle):
    def step(self, state, move, tile):
        (down, right), row, col = COMPASS[move], state.row, state.col
        while tile(row + down, col + right) != "#":
            row, col = row + down, col + right
        return None if (row, col) == state else self.State(row, col)


class Bumper(Ice):
    State = namedtuple("State", "row col is_dazed", defaults=[False])

    def step(self, state, move, tile):
        after = self.State(*self.slide(move, tile), state.is_dazed)
        return state._replace(is_dazed=not state.is_dazed) if after == state else after


MEMO, CALLS = {}, []


class GlobalMemo(Walker):
    def step(self, state, move, tile):
        situation = state, move, tile(*COMPASS[move])
        if situation not in MEMO:
            MEMO[situation] = super().step(state, move, tile)
        return MEMO[situation]


class MemoOfOffsets(graphs.BoardPuzzle):
    memo = {}

    def step(self, state, move, tile):
        down, right = COMPASS[move]
        if (situation := (move, tile(down, right))) not in self.memo:
            self.memo[situation] = state._replace(row=state.row + down, col=state.col + right)
        return None if situation[1] == "#" else self.memo[situation]


class MemoOnSelf(Walker):
    def step(self, state, move, tile):
        memo = vars(self).setdefault("memo", {})
        return memo.setdefault((move, tile(*COMPASS[move])), super().step(state, move, tile))


class Logger(Walker):
    calls = 0

    def step(self, state, move, tile):
        Logger.calls += 1
        CALLS.append(move)
        self.last = state
        return super().step(state, move, tile)


class CachedHelper(graphs.BoardPuzzle):
    @staticmethod
    @cache
    def moved(state, move):
        return type(state)(state.row + COMPASS[move][0], state.col + COMPASS[move][1])

    def step(self, state, move, tile):
        after = self.moved(state, move)
        return after if tile(*after) != "#" else None


class Asserting(Walker):
    def step_cost(self, state, move, tile):
        return 1 + 0 * len(str(state))


class Trailing(graphs.BoardPuzzle):
    State = namedtuple("State", "row col back", defaults=[(0, 0)])

    def step(self, state, move, tile):
        row, col = state.row + COMPASS[move][0], state.col + COMPASS[move][1]
        if tile(row, col) != "#" and COMPASS[move] != state.back:
            return self.State(row, col, (state.row - row, state.col - col))


BOARDS = (Ice, IceByCells, IceFromTheState, Bumper, GlobalMemo, MemoOfOffsets, MemoOnSelf, Logger)
BOARDS += (CachedHelper, Asserting, Trailing)
OPEN, SHUT = ["S.#..", ".....", "....#", "#...T"], ["S.#..", "..#..", "..#.T"]

PUZZLES = {
    f"{name}, {fate}": partial(make, goal)
    for name, (make, *goals) in RULES.items()
    for fate, goal in zip(("won", "lost"), goals, strict=True)
} | {
    f"{kind.__name__}, {fate}": partial(kind, rows)
    for kind in BOARDS
    for fate, rows in (("won", OPEN), ("lost", SHUT))
}


def bare_bfs(puzzle):
    far, queue = {puzzle.start: 0}, deque([puzzle.start])
    while queue:
        if puzzle.is_goal(state := queue.popleft()):
            return far[state]
        moves = puzzle.moves(state)
        for _, after, *_ in moves.items() if hasattr(moves, "items") else moves:
            if after not in far:
                far[after] = far[state] + 1
                queue.append(after)
    return None


def test_there_are_enough():
    assert len(PUZZLES) >= 75


@pytest.mark.parametrize("name", PUZZLES)
def test_no_call_refuses_or_warns(name):
    make = PUZZLES[name]
    found = [
        graphs.solve(make()),
        graphs.solve(make(), engine="scipy"),
        graphs.solve(make(), engine="networkx"),
        graphs.solve(make(), method="astar", heuristic=lambda state: 0),
        graphs.solve(make(), weight=lambda *_: 1),
        graphs.solve(make(), key=lambda state: (state,)),
        graphs.solve(make(), start=make().start),
        graphs.solve(graphs.state_graph(make())),
        graphs.trace(make()).solution,
    ]
    length = bare_bfs(make())
    assert (length is None) == name.endswith("lost")
    assert [solution and solution.length for solution in found] == [length] * len(found)
    assert (analysis.explain(make()).verdict == "solvable") == (length is not None)
    states = len(graphs.state_graph(make()))
    assert analysis.census(make()).states == len(analysis.distances(make())) == states
