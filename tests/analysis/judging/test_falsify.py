import sys
import time
from contextlib import suppress

import psutil
import pytest

import analysis
from graphs import Monocycle, TravelingCube
from tests import oracles


def python(code):
    return [sys.executable, "-S", "-c", code]


def contestant(*arguments):
    return [sys.executable, "-S", oracles.__file__, *arguments]


def patiently(*arguments, **options):
    """With a time limit that a busy machine does not reach."""
    return analysis.falsify(*arguments, time_limit=60, **options)


def has_ended(pid):
    """A kill is asynchronous, so allow it a while."""
    deadline = time.monotonic() + 30
    with suppress(psutil.NoSuchProcess):
        while psutil.Process(pid).status() != psutil.STATUS_ZOMBIE:
            if time.monotonic() > deadline:
                return False
            time.sleep(0.01)
    return True


@pytest.mark.parametrize("mistake", oracles.MONOCYCLE_MISTAKES)
def test_planted_monocycle_mistakes_are_caught(mistake):
    found = patiently(lambda p: oracles.monocycle(p.rows, mistake), Monocycle, seed=1)
    rows = found.puzzle.rows
    assert (
        found.expected == oracles.monocycle(rows) != oracles.monocycle(rows, mistake) == found.got
    )
    assert found.solution.length == found.expected
    cells = len("".join(rows))
    assert (cells, found.proven_smallest) == ((25, False) if mistake == "24-wide" else (2, True))


@pytest.mark.parametrize("mistake", oracles.CUBE_MISTAKES)
def test_planted_cube_mistakes_are_caught(mistake):
    found = patiently(lambda p: oracles.cube(p.rows, p.order, mistake), TravelingCube, seed=1)
    rows, order = found.puzzle.rows, found.puzzle.order
    assert found.expected == oracles.cube(rows, order) != found.got
    assert sorted("".join(rows).replace("w", "").replace("k", "")) == sorted("#" + order)
    assert len(order) == 6 and len("".join(rows)) <= 30


@pytest.mark.parametrize(("kind", "name"), [(Monocycle, "monocycle"), (TravelingCube, "cube")])
def test_a_correct_program_is_not_accused(kind, name):
    assert analysis.falsify(contestant(name), kind, tries=120, time_limit=60, seed=2) is None


def test_a_program_that_forgets_to_reset_needs_two_cases():
    found = patiently(contestant("monocycle", "no-reset"), Monocycle, seed=1)
    assert (found.kind, len(found.cases), found.proven_smallest) == ("wrong answer", 2, False)
    assert "reset" in str(found)


@pytest.mark.parametrize(
    ("solver", "kind", "detail"),
    [
        (lambda puzzle: 1 / 0, "crash", "ZeroDivisionError"),
        (lambda puzzle: "14", "malformed output", "not a length"),
        (lambda puzzle: time.sleep(60), "time-out", "1 s"),
        (python("raise SystemExit('sorry')"), "crash", "exit status 1: 'sorry'"),
        (python("import os; os.kill(os.getpid(), 9)"), "crash", "signal 9"),
        (python("print(14)"), "malformed output", "found '14"),
        (python("while True: print('x' * 9999)"), "malformed output", "over 1,000,000 bytes"),
    ],
)
def test_failures_are_called_what_they_are(solver, kind, detail):
    found = analysis.falsify(solver, Monocycle, time_limit=1 if kind == "time-out" else 60, seed=0)
    assert (found.kind, found.got, found.expected) == (kind, None, 14)
    assert detail in found.detail


def test_a_time_out_leaves_no_process(tmp_path):
    script = f"sleep 600 & echo $! >> '{tmp_path}/pids'; wait"
    assert analysis.falsify(["sh", "-c", script], Monocycle, time_limit=1).kind == "time-out"
    assert all(has_ended(int(pid)) for pid in (tmp_path / "pids").read_text().split())


def test_workers_do_not_change_the_result():
    def solver(puzzle):
        return oracles.cube(puzzle.rows, puzzle.order, "no-start")

    one, two = (patiently(solver, TravelingCube, seed=3, n_jobs=n) for n in (1, 2))
    assert one == two and one is not None
