"""Tablebases against the graph's own distances, and their files against damage."""

import dataclasses
import enum
import json
import os
import pickle
import subprocess
import sys
import zipfile
from collections import Counter
from fractions import Fraction
from math import inf
from random import Random
from typing import NamedTuple

import numpy as np
import pytest

import analysis
import graphs
from analysis import Tablebase
from tests import boards, classics

FIVE = graphs.SlidingTiles("4 1 2 / 5 0 3")


class Pair(NamedTuple):
    high: int
    low: object


@dataclasses.dataclass(frozen=True)
class Bag:
    things: frozenset
    note: str | None


SHAPES = {
    "number": lambda n: n,
    "text": lambda n: f"é{n}\0",
    "ragged": lambda n: tuple(map(int, str(n))),
    "record": lambda n: Pair(n // 20, Pair(n % 20 // 2, None if n % 2 else "")),
    "set": lambda n: frozenset(f"bit {k}" for k in range(10) if n >> k & 1),
    "dataclass": lambda n: Bag(frozenset({(n // 7, "x"), n % 7}), None),
    "mixed": lambda n: [n, str(n), (n,), Pair(n, n), n + 0.5, Fraction(n, 1001), 2**70 + n][n % 7],
    "wide": lambda n: tuple(n * k % 601 for k in range(1, 20)),
    "late record": lambda n: Pair(n, n) if n == 399 else n,
}


def random_puzzle(seed, shape, count=400):
    """One-way moves, several goals, dead ends and, for odd seeds, costs of which some are 0."""
    rng, costs = Random(seed), [0, 1, 2, Fraction(1, 3)] if seed % 4 == 1 else [0.1, 0.2, 0.3]
    moves = {
        shape(n): [
            (f"m{k}", shape(after), rng.choice(costs))[: 2 + seed % 2]
            for k, after in enumerate([min(n + 1, count - 1), *rng.choices(range(count), k=n % 3)])
            if n < count - 4 or after > n
        ]
        for n in range(count)
    }
    goals = {shape(n) for n in rng.sample(range(count - 4), 3)}
    return graphs.define(shape(0), moves.__getitem__, goals.__contains__)


def reloaded(hints, folder, puzzle=None):
    hints.save(folder / "hints.npz")
    return Tablebase.load(folder / "hints.npz", puzzle or hints.puzzle)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("shape", SHAPES)
def test_a_random_puzzle_has_the_graphs_distances_and_moves(shape, seed, tmp_path):
    puzzle = random_puzzle(seed, SHAPES[shape])
    survey = analysis.Survey(graphs.state_graph(puzzle))
    truth = dict.fromkeys(survey.graph, inf) | survey.distances_to_goal
    hints = reloaded(analysis.tablebase(puzzle), tmp_path)
    assert hints == truth and inf in truth.values()
    assert Counter(map(type, hints)) == Counter(map(type, truth))
    counts = Counter(round(distance, 9) for distance in survey.distances_to_goal.values())
    if seed % 2:
        assert {round(distance, 9): size for distance, size in hints.layers.items()} == counts
    else:
        assert hints.layers == tuple(counts[k] for k in range(len(counts)))
    for state in list(truth)[::7]:
        assert hints.best_moves(state) == survey.best_moves(state)
        found = hints.solve(state)
        assert (inf if found is None else found.cost) == pytest.approx(truth[state])
        assert not found or puzzle.is_goal(graphs.replay(puzzle, found.moves, start=state)[-1])
    others = (other(n) for other in SHAPES.values() for n in range(395, 405))
    assert not any(state in hints for state in others if state not in truth)


@pytest.mark.parametrize(
    "puzzle", [*boards.BUILT_IN, classics.PEGS, classics.TUBES, classics.BRIDGE]
)
def test_real_puzzles_survive_a_file(puzzle, tmp_path):
    puzzle = puzzle.examples()[0] if isinstance(puzzle, type) else puzzle
    hints, best = reloaded(analysis.tablebase(puzzle), tmp_path), graphs.solve(puzzle)
    assert len(hints) == analysis.census(puzzle).states
    assert hints[puzzle.start] == (best.cost if best else inf)


def test_a_tablebase_can_go_to_a_worker():
    hints = analysis.tablebase(FIVE)
    assert pickle.loads(pickle.dumps(hints)) == hints


def test_it_is_a_perfect_heuristic():
    search = graphs.trace(boards.SAMPLE, "astar", heuristic=analysis.tablebase(boards.SAMPLE))
    assert search.solution.length == 49 == len(search.expanded) - 1


def test_a_state_out_of_reach_is_a_key_error_that_says_so():
    hints = analysis.tablebase(FIVE)
    assert hints[[[1, 2, 3], [4, 0, 5]]] == 1 and hints.get(None) is None
    with pytest.raises(KeyError, match="the start does not reach"):
        hints["2 1 3 / 4 5 0"]


def test_scrambles_have_just_the_difficulty_asked_for():
    hints = analysis.tablebase(FIVE)
    scrambles = hints.sample(12, 5, seed=1)
    assert scrambles == hints.sample(12, 5, seed=1) and len(set(scrambles)) == 5
    assert {graphs.solve(FIVE, start=state).length for state in scrambles} == {12}
    with pytest.raises(ValueError, match="cannot draw 2 of 1 state at 21"):
        hints.sample(21, 2)


@pytest.mark.parametrize(
    "goals",
    [[(0, 1, 2, 3, 4)], [(1, 0, 2, 3, 4)], [(1, 0, 2, 3, 4), (4, 3, 2, 1, 0), (1, 0, 3, 2, 4)]],
)
def test_a_vectorized_table_is_the_plain_one(goals, tmp_path):
    def turns(row):
        cycles = [(k, step) for k in range(3) for step in (1, 2)]
        return [
            (f"{k} {n}", (*row[:k], *row[k + n : k + 3], *row[k : k + n], *row[k + 3 :]))
            for k, n in cycles
        ]

    puzzle = graphs.define((2, 0, 1, 3, 4), turns, goals, reversible=True)
    together = reloaded(analysis.tablebase(puzzle, vectorized=True), tmp_path)
    assert together == analysis.tablebase(puzzle) and len(together) == 60


def test_a_vectorized_table_names_what_it_needs_and_a_false_claim():
    def steps(state):
        return [("on", ((state[0] + 1) % 9,))]

    with pytest.raises(ValueError, match="needs a puzzle that is declared reversible"):
        analysis.tablebase(graphs.define((0,), steps, [(3,)]), vectorized=True)
    with pytest.raises(ValueError, match="wrongly declared reversible"):
        analysis.tablebase(graphs.define((0,), steps, [(3,)], reversible=True), vectorized=True)


def test_another_kind_of_state_is_held_but_not_saved(tmp_path):
    Side = enum.Enum("Side", "left right")
    hints = analysis.tablebase(graphs.from_successors(Side.left, lambda _: list(Side), Side.right))
    (path := tmp_path / "hints.npz").write_text("old")
    with pytest.raises(TypeError, match="a Side in it cannot be saved"):
        hints.save(path)
    assert hints[Side.left] == 1 and path.read_text() == "old"


def test_a_file_opens_under_another_hash_seed_and_is_the_same_there(tmp_path):
    code = (
        "import analysis; from tests import classics as c;"
        "print(analysis.tablebase(c.TUBES).sample(5, seed=0),"
        f" analysis.Tablebase.load({str(tmp_path / 'hints.npz')!r}, c.PEGS)[c.PEGS.start])"
    )
    analysis.tablebase(classics.PEGS).save(tmp_path / "hints.npz")
    env = os.environ | {"PYTHONHASHSEED": "77"}
    printed = subprocess.check_output([sys.executable, "-c", code], env=env, text=True)
    assert printed == f"{analysis.tablebase(classics.TUBES).sample(5, seed=0)} 13\n"


def test_a_file_serves_another_start_but_no_other_goal_rules_or_board(tmp_path):
    hints, ride = analysis.tablebase(FIVE), graphs.Monocycle.random(20, 20, density=0, seed=1)
    assert reloaded(hints, tmp_path, graphs.SlidingTiles("1 2 3 / 0 4 5")).solve().length == 2
    for table, other in [
        (hints, graphs.SlidingTiles(FIVE.rows, "1 2 3 / 4 0 5")),
        (hints, graphs.SlidingTiles("2 1 3 / 4 5 0")),
        (hints, graphs.SlidingTiles("4 1 / 2 5 / 0 3")),
        (hints, classics.JUGS),
        (analysis.tablebase(ride), ride.with_tiles({(19, 19): "#"})),
    ]:
        with pytest.raises(ValueError, match="is for other rules"):
            reloaded(table, tmp_path, other)


def test_a_damaged_file_is_refused_or_reads_the_same(tmp_path):
    hints, path = analysis.tablebase(FIVE), tmp_path / "hints.npz"
    hints.save(path)
    data, rng = path.read_bytes(), Random(0)
    flipped = [
        data[:k] + bytes([data[k] ^ 1 << k % 8]) + data[k + 1 :]
        for k in rng.sample(range(len(data)), 300)
    ]
    refused = 0
    for damaged in [*flipped, *(data[:k] for k in range(0, len(data), 50))]:
        path.write_bytes(damaged)
        try:
            assert Tablebase.load(path, FIVE).layers == hints.layers
        except (ValueError, graphs.TooManyStates):
            refused += 1
    assert refused > 250


def test_a_file_that_claims_too_much_or_holds_a_pickle_is_refused(tmp_path):
    analysis.tablebase(FIVE).save(path := tmp_path / "hints.npz")
    with pytest.raises(graphs.TooManyStates, match="claims more than 100 states"):
        Tablebase.load(path, FIVE, max_states=100)
    with np.load(path, allow_pickle=False) as archive:
        arrays = dict(archive)
    later = json.dumps(json.loads(arrays["header"].tobytes()) | {"version": 3}).encode()
    for change, cause in [
        ({"ranks": np.array([print] * 360)}, "damaged"),
        ({"keys": arrays["keys"][::-1]}, "damaged"),
        ({"header": np.frombuffer(later, np.uint8)}, "needs a later puzzlespace"),
    ]:
        np.savez(path, **arrays | change)
        with pytest.raises(ValueError, match=cause):
            Tablebase.load(path, FIVE)
    np.savez(path, header=arrays["header"], keys=arrays["keys"])
    with zipfile.ZipFile(path, "a") as archive, archive.open("ranks.npy", "w") as member:
        claim = {"descr": "|u1", "fortran_order": False, "shape": (10**15,)}
        np.lib.format.write_array_header_1_0(member, claim)
    with pytest.raises(graphs.TooManyStates, match="claims more than 30,000,000 states"):
        Tablebase.load(path, FIVE)
