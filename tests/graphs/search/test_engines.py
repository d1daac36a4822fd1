"""networkx finds the path wherever a graph is worth linking, and only there."""

from contextlib import ExitStack
from typing import get_args
from unittest.mock import patch

import networkx as nx
import pytest
from click.testing import CliRunner

import graphs
from analysis.cli import main
from graphs.search import methods, options
from tests import boards

WALKED = boards.hanoi(3)
TOLLS = graphs.define(0, lambda n: [("on", n + 1, 2), ("leap", n + 2, 5)] * (n < 6), 6)


class SlowTurns(graphs.Monocycle):
    def step_cost(self, state, move, tile):
        return 1 if move == "forward" else 3


SLOW = SlowTurns(boards.SAMPLE.rows)
PLAIN_GRAPH, TOLL_GRAPH = graphs.state_graph(WALKED), graphs.state_graph(TOLLS)
WATCHED = {
    "nx bfs": (nx, "generic_bfs_edges"),
    "nx dijkstra": (nx, "multi_source_dijkstra_path_length"),
}
NETWORKX, SCIPY = {"engine": "networkx"}, {"engine": "scipy"}


def searches_run(problem, **given):
    with ExitStack() as stack:
        spies = {
            name: stack.enter_context(patch.object(*place, wraps=getattr(*place)))
            for name, place in WATCHED.items()
        }
        assert graphs.solve(problem, **given)
    return [name for name, spy in spies.items() if spy.called]


@pytest.mark.parametrize("method", ["bfs", "dijkstra"])
@pytest.mark.parametrize(
    ("problem", "given", "expected"),
    [
        (PLAIN_GRAPH, {"goal": "BBB"}, []),
        (TOLL_GRAPH, {"goal": 4}, []),
        (PLAIN_GRAPH, {}, ["nx bfs"]),
        (TOLL_GRAPH, {}, ["nx dijkstra"]),
        (PLAIN_GRAPH, {"goal": "BBB", **NETWORKX}, ["nx bfs"]),
        (TOLL_GRAPH, {"goal": 4, **NETWORKX}, ["nx dijkstra"]),
        (boards.SAMPLE, {}, ["nx bfs"]),
        (SLOW, NETWORKX, ["nx dijkstra"]),
        (boards.SAMPLE, SCIPY, []),
        (SLOW, {}, []),
        (WALKED, {}, ["nx bfs"]),
        (WALKED, NETWORKX, ["nx bfs"]),
        (WALKED, SCIPY, []),
        (TOLLS, {}, []),
        (TOLLS, NETWORKX, ["nx dijkstra"]),
    ],
)
def test_which_search_runs(problem, given, expected, method):
    assert searches_run(problem, method=method, **given) == expected


@pytest.mark.parametrize("puzzle", [boards.SAMPLE, WALKED])
def test_a_search_that_is_not_small_builds_no_graph(puzzle, monkeypatch):
    monkeypatch.setattr(options, "GRAPH_UP_TO", 5)
    assert searches_run(puzzle) == []
    assert searches_run(puzzle, **NETWORKX) == ["nx bfs"]


def test_many_moves_among_few_states_outgrow_a_graph_too(monkeypatch):
    monkeypatch.setattr(options, "GRAPH_UP_TO", 50)
    dense = graphs.from_successors(0, lambda n: range(30) if n < 29 else [30], 30)
    assert searches_run(dense) == [] and graphs.solve(dense).states == [0, 29, 30]


def test_every_method_has_a_name_and_a_row():
    assert set(get_args(methods.TracedMethod)) == set(methods.METHODS)
    usage = CliRunner().invoke(main, ["solve", "--help"]).output
    assert "|".join(get_args(methods.MethodName)) in usage


def test_the_command_has_every_layout(tmp_path):
    arguments = ["plot", "monocycle", "--example", "--picture", "state-graph", "--layout", "tree"]
    assert CliRunner().invoke(main, [*arguments, "-o", tmp_path / "tree.png"]).exit_code == 0
