"""The fast path gives what the plain pipeline gives, and that pipeline stays in sight."""

import os
import subprocess
import sys
from contextlib import contextmanager
from random import Random
from unittest.mock import patch

import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import analysis
import graphs
from graphs.compile import fast
from tests import boards
from tests.graphs.compile.test_compiler import contents
from tests.graphs.compile.test_faithfulness import MOAT, Roamer, random_rules


@contextmanager
def plain_only():
    with patch.object(fast, "explore", lambda *arguments: None):
        yield


def outcome(call):
    try:
        found = call()
    except (graphs.TooManyStates, ValueError) as refusal:
        return type(refusal)
    if isinstance(found, nx.DiGraph):
        return contents(found)
    if isinstance(found, dict):
        return list(found.items())
    return (found, found.cost) if isinstance(found, graphs.Solution) else found


def priced_rules(rng):
    puzzle, salt = random_rules(rng), rng.random()
    costs = rng.choice([None, [0, 1], [1, 2, 1000], [0.1, 0.2, 0.3]])

    class Priced(type(puzzle)):
        def step_cost(self, state, move, tile):
            return Random(f"{salt}{state}{move}{tile(0, 0)!r}").choice(costs)

    return Priced(puzzle.rows) if costs else puzzle


@settings(max_examples=150)
@given(st.integers(0, 10**6).map(Random))
def test_both_paths_give_the_same_graph_edge_data_and_route(rng):
    puzzle = priced_rules(rng)
    states = list(graphs.state_graph(puzzle))
    shape = {
        "starts": rng.choice([None, rng.sample(states, min(3, len(states)))]),
        "depth": rng.choice([None, None, rng.randrange(6)]),
    }
    limits = {
        "key": rng.choice([None, None, repr, lambda state: state[:2]]),
        "max_states": rng.choice([10**6, 10**6, len(states), max(1, len(states) // 2)]),
    }
    ends = {"start": rng.choice([None, *states]), "goal": rng.choice([None, rng.choice(states)])}
    calls = [
        lambda: graphs.state_graph(puzzle, **shape, **limits),
        lambda: analysis.distances(puzzle, cutoff=shape["depth"]),
        lambda: analysis.census(puzzle),
        *(
            lambda engine=engine: graphs.solve(puzzle, engine=engine, key=limits["key"], **ends)
            for engine in (None, "networkx", "scipy")
        ),
    ]
    if not hasattr(puzzle, "step_cost"):  # by cost, the two count other states against the limit
        calls.append(lambda: graphs.solve(puzzle, **limits))
    with plain_only():
        expected = list(map(outcome, calls))
    assert list(map(outcome, calls)) == expected


@pytest.mark.parametrize("puzzle", [boards.SAMPLE, boards.CUBE, boards.WALLED, boards.STUCK_CUBE])
def test_the_founding_puzzles_need_no_fast_path(puzzle):
    found = graphs.solve(puzzle)
    with plain_only():
        assert graphs.solve(puzzle) == graphs.solve(puzzle, engine="scipy") == found


@pytest.mark.parametrize("puzzle", [boards.WALLED, graphs.define(0, {0: {"on": 1}}, 2)])
def test_networkx_says_no_solution_too(puzzle):
    with patch.object(nx, "generic_bfs_edges", wraps=nx.generic_bfs_edges) as search:
        assert graphs.solve(puzzle) is None
    assert search.call_count == 1


def test_networkx_runs_dijkstra_once():
    G = graphs.state_graph(graphs.define(0, lambda n: [("on", n + 1, 2)] * (n < 5), 5))
    inner = nx.algorithms.shortest_paths.weighted
    with patch.object(inner, "_dijkstra_multisource", wraps=inner._dijkstra_multisource) as search:
        assert graphs.solve(G).cost == 10
    assert search.call_count == 1


def test_a_route_that_does_not_win_is_caught_by_its_replay():
    class Picky(Roamer):
        target = "T"

        def wins(self, state, tile):
            return tile(0, 0) == self.target

        def rules_key(self):
            return ()

    other = Picky(MOAT)
    other.target = "~"
    with pytest.warns(RuntimeWarning, match="searched again"):
        first, second = graphs.solve_all([other, Picky(MOAT)], engine="scipy")
    assert (first.length, second.length) == (9, 18)


LOADING = """
import sys, graphs
from tests import boards
from graphs.compile.fast import loop
assert graphs.solve(boards.open_cube(30)) and "numba" not in sys.modules
loop.SECONDS_BEFORE_LOADING = 0.01
if sys.argv[1:]:
    import numba.core.caching
    numba.core.caching._CacheLocator.ensure_cache_path = lambda self: open("/", "w")
print(graphs.solve(boards.open_monocycle(300)).length, bool(loop.ACCELERATOR.expand))
try:
    graphs.solve(boards.open_monocycle(1200), seconds=0.02)
except graphs.TooManyStates as refusal:
    print("0.02 s" in str(refusal))
"""


@pytest.mark.parametrize("arguments", [[], ["unwritable cache"]])
def test_numba_is_loaded_only_when_the_work_repays_it(arguments, tmp_path):
    pytest.importorskip("numba")
    run = [sys.executable, "-c", LOADING, *arguments]
    printed = subprocess.check_output(run, env=os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)})
    length = graphs.solve(boards.open_monocycle(300)).length
    assert printed.decode().split() == [str(length), "True", "True"]


WITHOUT_NUMBA = """
import sys, graphs
from tests import boards
from graphs.compile.fast import loop
loop.SECONDS_BEFORE_LOADING, tries = 0, []

class Failing:
    def find_spec(self, name, *_):
        if name == "numba" and sys.argv[1] != "disabled":
            tries.append(name)
            raise {"broken": AttributeError, "interrupted": KeyboardInterrupt}[sys.argv[1]]

sys.meta_path.insert(0, Failing())
for _ in range(2):
    try:
        print(graphs.solve(boards.SAMPLE).length)
    except KeyboardInterrupt:
        print("stopped")
print(len(tries), loop.ACCELERATOR.expand)
"""


@pytest.mark.parametrize(
    ("trouble", "printed"),
    [
        ("broken", "49 49 1 None"),
        ("interrupted", "stopped 49 1 None"),
        ("disabled", "49 49 0 None"),
    ],
)
def test_a_search_goes_on_without_numba_and_tries_it_only_once(trouble, printed):
    run = [sys.executable, "-c", WITHOUT_NUMBA, trouble]
    output = subprocess.check_output(run, env=os.environ | {"NUMBA_DISABLE_JIT": "1"}, text=True)
    assert output.split() == printed.split()


def test_an_empty_cache_file_costs_only_a_compilation(tmp_path):
    pytest.importorskip("numba")
    run, env = [sys.executable, "-c", LOADING], os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}
    first, emptied = subprocess.check_output(run, env=env), list(tmp_path.rglob("*.nb?"))
    for path in emptied:
        path.write_bytes(b"")
    assert emptied and subprocess.check_output(run, env=env) == first
