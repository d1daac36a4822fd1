"""What is too large is refused clearly, whichever way it is large."""

import re
import subprocess
import sys

import pytest

import graphs
from graphs.common import budget, progress
from tests import boards

CAPPED = """
import resource
resource.setrlimit(resource.RLIMIT_AS, (2 * 10**9, 2 * 10**9))
import collections, graphs
class Hoarder(graphs.BoardPuzzle):
    State = collections.namedtuple("State", "row col bag", defaults=["a"])
    def step(self, state, move, tile):
        return self.State(0, 0, 2 * state.bag)
try:
    graphs.state_graph({})
except graphs.TooManyStates as refusal:
    print(refusal)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="the cap on memory is Linux's")
@pytest.mark.parametrize(
    ("puzzle", "excess"),
    [
        ("graphs.SlidingTiles(tuple(range(100)))", "GB of states"),
        ("graphs.define(0, lambda n, m=list(enumerate(range(3000))): m, -1)", "8,000,000 edges"),
        ("graphs.define('', lambda s: [('more', s + 'a')], 0)", "GB of states"),
        ("graphs.define('a', lambda s: [('twice', s + s)], 0)", "GB of states|memory ran out"),
        ("Hoarder('S.T')", "GB of states|memory ran out"),
        ("graphs.define(0, lambda n: [('hog', bytes(3 * 10**9))], 1)", "memory ran out"),
    ],
)
def test_under_a_cap_of_2_gb(puzzle, excess):
    printed = subprocess.check_output([sys.executable, "-c", CAPPED.format(puzzle)], text=True)
    assert re.search(excess, printed)


def test_what_states_share_is_not_counted_against_each():
    shared = bytes(10**7)
    puzzle = graphs.define((0, shared), lambda s: [("on", (s[0] + 1, shared))], (5000, shared))
    assert graphs.solve(puzzle).length == 5000


@pytest.mark.parametrize("puzzle", [boards.SAMPLE, boards.hanoi(4)])
def test_the_limit_on_edges_holds_both_ways_of_compiling(puzzle, monkeypatch):
    monkeypatch.setattr(budget, "MAX_EDGES", 100)
    with pytest.raises(graphs.TooManyStates, match="more than 100 edges"):
        graphs.state_graph(puzzle)
    assert graphs.solve(puzzle, engine="scipy")


@pytest.mark.parametrize("stream", [None, object()])
def test_progress_needs_no_standard_error(monkeypatch, stream):
    monkeypatch.setattr(progress, "DELAY_SECONDS", 0)
    monkeypatch.setattr("sys.stderr", stream)
    assert len(graphs.state_graph(boards.hanoi(3))) == 27


def test_a_deep_search_says_how_deep_it_looked():
    chain = graphs.define(0, lambda n: [("on", n + 1)], -1)
    for engine in (None, "scipy", "networkx"):
        with pytest.raises(graphs.TooManyStates) as refusal:
            graphs.solve(chain, max_states=30_000, engine=engine)
        assert type(refusal.value) is graphs.TooManyStates and refusal.value.depth == 29_999
