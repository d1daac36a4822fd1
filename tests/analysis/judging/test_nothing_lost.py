"""Nothing of the user's is replaced, and nothing is left running."""

import json
import os
import shutil
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
import pytest
from click.testing import CliRunner

import analysis
import graphs
from analysis.cli import main
from analysis.judging.runners import Failure, run_program
from graphs.formats.files import replacing


def test_a_suite_replaces_only_what_it_wrote(tmp_path):
    (sample := tmp_path / "data/sample").mkdir(parents=True)
    (sample / "1.in").write_text("mine")
    for seed in (1, 2):
        with pytest.warns(UserWarning, match="sample/1.in"):
            (tests := analysis.suite(graphs.Monocycle, seed=seed)).save(tmp_path)
        assert sorted(path.name for path in sample.iterdir()) == ["1-2.ans", "1-2.in", "1.in"]
    name = list(tests.inputs)[-1]
    answer = tmp_path / f"data/{name}.ans"
    assert answer.read_text() == tests.answers[name]
    answer.write_text("corrected")
    with pytest.warns(UserWarning, match=name):
        tests.save(tmp_path)
    assert ((sample / "1.in").read_text(), answer.read_text()) == ("mine", "corrected")


@pytest.mark.skipif(os.name != "posix", reason="the rights are POSIX's")
def test_a_read_only_file_is_not_replaced():
    text, user = graphs.Monocycle.write, os.geteuid()
    with TemporaryDirectory() as folder:
        os.chmod(folder, 0o777)
        (path := Path(folder, "final.txt")).write_text("keep")
        path.chmod(0o444)
        os.seteuid(user or 65534)  # root may write anything
        try:
            with pytest.raises(PermissionError, match=r"final\.txt"):
                text([], path)
        finally:
            os.seteuid(user)
        assert path.read_text() == "keep" and os.listdir(folder) == ["final.txt"]


def test_a_draft_lies_beside_its_target_and_is_as_private(tmp_path):
    (path := tmp_path / "graph.json").touch(0o600)
    with replacing(path) as draft:
        assert (draft.parent, draft.suffix) == (tmp_path.resolve(), ".json")
        assert draft.stat().st_mode == path.stat().st_mode


@pytest.mark.skipif(not shutil.which("timeout"), reason="needs GNU timeout")
@pytest.mark.parametrize(
    "wrapper", ["exec timeout 20 {}", "timeout 20 {}; true", "setsid -w {}; true"]
)
def test_nothing_outlives_a_program(wrapper, tmp_path):
    program = (
        f"import os, time; print(os.getpid(), file=open('{tmp_path}/pid', 'w')); time.sleep(20)"
    )
    (tmp_path / "slow.py").write_text(program)
    with pytest.raises(Failure):
        run_program(["sh", "-c", wrapper.format(f"{sys.executable} -S {tmp_path}/slow.py")], "", 1)
    pid = int((tmp_path / "pid").read_text())
    time.sleep(0.2)
    assert not psutil.pid_exists(pid) or psutil.Process(pid).status() == psutil.STATUS_ZOMBIE


SOURCE = """import graphs
free = graphs.define(0, lambda n: [("turn", 1 - n, 0), ("go", 2, 1)] if n < 2 else [], 2)
def three_ways(state):
    return {letter: (state[0] + 1, letter) for letter in "abc" if state[0] < 9100}
many = graphs.define((0, ""), three_ways, lambda state: state[0] == 9100)
"""


@pytest.mark.parametrize(("name", "length"), [("free", len("inf")), ("many", 4342)])
def test_stats_print_strict_json(name, length, tmp_path):
    (tmp_path / "own.py").write_text(SOURCE)
    result = CliRunner().invoke(main, ["stats", f"{tmp_path}/own.py:{name}", "--json"])
    (record,) = json.loads(result.stdout, parse_constant=pytest.fail)
    assert len(record["optimal_solutions"]) == length
