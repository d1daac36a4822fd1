"""Checkers, and judging as a problem package does."""

import math
import signal
import subprocess
import sys

import pytest

import analysis
import graphs
from analysis.judging.judge import Judge
from tests import oracles
from tests.analysis.judging.test_falsify import contestant


def filtered(command, script):
    """A program whose output a line of Python rewrites, as `text`."""
    code = f"import subprocess; text = subprocess.check_output({command!r}, text=True)"
    return [sys.executable, "-S", "-c", f"{code}; print({script})"]


def same_words(puzzle, expected, got):
    return expected.split() == got.split()


RIGHT = list(map(str, contestant("monocycle")))
CASES = [graphs.Monocycle("ST"), graphs.Monocycle("S#T"), graphs.Monocycle("TS")]


def test_a_checker_sees_every_case_of_a_run():
    def failure(script):
        return Judge(filtered(RIGHT, script), 60, same_words).failure(CASES)

    assert failure("text") is None and failure("text.replace(' = ', '\\n=\\n')") is None
    assert failure("text.split('\\n\\n')[0]").case == 1


def test_a_functions_number_reaches_a_checker_as_the_judges_text():
    def correct(puzzle):
        return oracles.monocycle(puzzle.rows)

    options = {"checker": same_words, "tries": 40, "seed": 1}
    assert analysis.falsify(correct, graphs.Monocycle, **options) is None
    found = analysis.falsify(lambda puzzle: 13, graphs.Monocycle, **options)
    assert (found.expected, found.got) == tuple(
        f"Case #1\nminimum time = {n} sec" for n in (14, 13)
    )


def test_no_time_limit_leaves_no_handler():
    handler = signal.getsignal(signal.SIGALRM)
    found = analysis.falsify(lambda puzzle: None, graphs.Monocycle, time_limit=math.inf)
    assert "of its space" in str(found) and signal.getsignal(signal.SIGALRM) is handler


def test_a_slip_that_the_judge_forgives_does_not_hide_a_real_mistake():
    script = "text.replace('\\n\\n', '\\n').upper()"
    wrong = {
        "sloppy": filtered(RIGHT, script),
        "wrong": filtered(list(map(str, contestant("monocycle", "no-S"))), script),
    }
    tests = analysis.suite(graphs.Monocycle, wrong, tries=20, time_limit=60, seed=1)
    assert tests.survivors == ["sloppy"]


def test_a_package_says_what_it_lacks_and_keeps_the_setters_own_file(tmp_path):
    tests = analysis.suite(graphs.Monocycle, seed=1)
    tests.save(folder := tmp_path / "monocycle")
    text = (folder / "problem.yaml").read_text()
    assert all(word in text for word in ("statement", "input_validators", "accepted"))
    (folder / "problem.yaml").write_text(text + "author: me\n")
    tests.save(folder)
    assert (folder / "problem.yaml").read_text().endswith("author: me\n")


def test_kattis_accepts_a_package_once_the_setter_has_added_the_rest(tmp_path):
    pytest.importorskip("problemtools")
    analysis.suite(graphs.Monocycle, seed=1).save(folder := tmp_path / "monocycle")
    files = {
        "problem_statement/problem.en.tex": "\\problemname{Monocycle}\n",
        "input_validators/any.py": "#!/usr/bin/env python3\nraise SystemExit(42)\n",
    }
    for name, text in files.items():
        (folder / name).parent.mkdir()
        (folder / name).write_text(text)
    command = [sys.executable, "-m", "problemtools.verifyproblem", folder, "-p", "config", "data"]
    run = subprocess.run(command, capture_output=True, text=True)
    assert " 0 errors" in run.stdout + run.stderr, run.stdout + run.stderr
