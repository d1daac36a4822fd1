"""Working beside other people's tools: joblib, Graphviz, tqdm, a judge, and newer Pythons."""

import json
import shutil
import subprocess
import sys
import warnings
from decimal import Decimal
from pathlib import Path

import click
import pytest
from click.testing import CliRunner
from joblib import parallel_config

import analysis
import graphs
from analysis.cli import main

COUNTER = """
import functools, graphs, pytest  # that pytest is the file's neighbor

@functools.cache
def following(number):
    return number + pytest.STRIDE

class Counter:
    start = functools.cached_property(lambda self: 0)
    def __init__(self, goal): self.goal = goal
    @classmethod
    def parse(cls, text): return [cls(int(word)) for word in text.split()]
    def moves(self, number): return [("on", following(number))]
    def is_goal(self, number): return number == self.goal
"""


def python(*arguments, **options):
    done = subprocess.run([sys.executable, *arguments], capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout.split()


def test_a_file_with_caches_and_a_neighbor_is_solved_by_several_jobs(tmp_path):
    (tmp_path / "pytest.py").write_text("STRIDE = 2")
    (tmp_path / "counter.py").write_text(COUNTER)
    command = ["-c", "from analysis.cli import main; main()", "solve", "--jobs=2"]
    assert python(*command, f"{tmp_path}/counter.py:Counter", input="6 10") == ["3", "5"]


def test_a_library_in_the_user_site_is_not_the_users_code(monkeypatch, tmp_path):
    packages = str(Path(click.__file__).parents[1])
    monkeypatch.setattr("sysconfig.get_path", lambda name: str(Path(json.__file__).parent))
    monkeypatch.setattr("site.getsitepackages", list)
    command = ["solve", "monocycle", str(tmp_path / "missing.txt")]
    for user_site, is_blamed in [(packages, False), (str(tmp_path), True)]:
        monkeypatch.setattr("site.getusersitepackages", user_site.strip)
        message = CliRunner().invoke(main, command).stderr
        assert "cannot be read" in message and ("core.py" in message) == is_blamed


def test_threads_leave_the_warning_filters_alone():
    before = list(warnings.filters)
    with parallel_config(backend="threading"):
        analysis.falsify(lambda ride: None, graphs.Monocycle, tries=60, seed=0, n_jobs=2)
    assert [f for f in warnings.filters if f not in before and f[2] is graphs.ParseWarning] == []


def test_a_progress_bar_leaves_the_start_method_open():
    program = """
import io, multiprocessing, sys, graphs, graphs.common.progress
graphs.common.progress.DELAY_SECONDS = 0
sys.stderr = type("Terminal", (io.StringIO,), {"isatty": lambda self: True})()
graphs.solve(graphs.from_successors(0, lambda n: [n + 1], 500))
print("states" in sys.stderr.getvalue(), multiprocessing.get_start_method(allow_none=True))
"""
    assert python("-c", program) == ["True", "None"]


@pytest.mark.skipif(not shutil.which("dot"), reason="no Graphviz on the PATH")
def test_graphviz_reads_a_long_string(tmp_path):
    G = graphs.state_graph(graphs.define(0, {}, 0))
    G.nodes[0]["story"] = story = "é" * 20_000
    graphs.export(G, tmp_path / "long.dot")
    read = json.loads(subprocess.check_output(["dot", "-Tjson", tmp_path / "long.dot"]))
    assert read["objects"][0]["story"] == story


def test_a_huge_int_is_exported_whole(tmp_path):
    graphs.export(graphs.state_graph(graphs.define(7**9_000, {}, None)), tmp_path / "huge.json")
    (node,) = json.loads((tmp_path / "huge.json").read_text())["nodes"]
    assert Decimal(node["label"]) == 7**9_000


class Lane(graphs.BoardPuzzle):
    space = graphs.BoardSpace(".", "ST", (1, 5))
    format = graphs.GridFormat(solved="É {cost}")

    def step(self, state, move, tile):
        return self.State(*graphs.COMPASS[move])

    def step_cost(self, state, move, tile):
        return 0.1


@pytest.mark.parametrize(("opening", "passes"), [("É ", True), ("é ", False), ("É\xa0", False)])
def test_a_suite_forgives_what_kattis_does(tmp_path, opening, passes):
    cost = "abs(row.find('S') - row.find('T')) * 0.1"
    code = f"for row in open(0).read().split():\n  if 'S' in row: print({opening!a} + str({cost}))"
    tests = analysis.suite(
        Lane, {"it": [sys.executable, "-X", "utf8", "-c", code]}, tries=8, seed=1
    )
    tests.save(tmp_path)
    assert bool(tests.survivors) == passes
    assert "float_tolerance" in (tmp_path / "problem.yaml").read_text()


class Ford(Lane):
    space = graphs.BoardSpace(".~", "ST", (1, 5))
    format = graphs.GridFormat(solved="{cost}")

    def step_cost(self, state, move, tile):
        return 1.5 if tile(*graphs.COMPASS[move]) == "~" else 1


class Road(Ford):
    space = Lane.space


@pytest.mark.parametrize(("kind", "passes"), [(Ford, True), (Road, False)])
def test_whole_answers_are_judged_by_the_rule_of_their_package(tmp_path, kind, passes):
    code = """for row in open(0).read().split():
      if 'S' in row:
        a, b = sorted((row.find('S'), row.find('T')))
        print('%.6f' % (b - a + row[a:b].count('~') / 2))"""
    solver = [sys.executable, "-S", "-c", code]
    tests = analysis.suite(kind, [solver], tries=8, seed=1, time_limit=30)
    tests.save(tmp_path)
    assert ("float_tolerance" in (tmp_path / "problem.yaml").read_text()) == passes
    assert bool(tests.survivors) == passes
    assert (analysis.falsify(solver, kind, tries=8, seed=1, time_limit=30) is None) == passes


def test_costs_add_up_alike_in_a_puzzle_and_its_graph():
    tenths = graphs.from_successors(0, {n: {n + 1: 0.1} for n in range(10)}, 10)
    G = graphs.state_graph(tenths)
    assert graphs.solve(tenths).cost == graphs.solve(G).cost == analysis.distances(G)[10]


@pytest.mark.skipif(sys.version_info < (3, 14), reason="annotations are lazy from Python 3.14 on")
def test_an_annotation_that_only_a_checker_knows_is_not_evaluated():
    def guess(state: Unknown) -> int:  # noqa: F821
        return 0

    assert graphs.solve(graphs.Monocycle("S....T"), method="astar", heuristic=guess).length == 6
