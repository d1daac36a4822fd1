"""A user's problem does all that a built-in one does, from its format to its test set."""

import inspect
import re
import shlex
import shutil
import signal
import subprocess
import sys
import time
import warnings
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import count

import pytest
from click.testing import CliRunner

import analysis
import graphs
from analysis.cli import main
from analysis.judging import falsify
from analysis.judging.judge import input_text
from graphs.bases.sampling import is_in_space
from tests import boards, oracles, own
from tests.analysis.judging.test_falsify import contestant, has_ended, patiently, python


def run(*arguments, stdin=None):
    return CliRunner().invoke(main, list(map(str, arguments)), input=stdin, catch_exceptions=False)


@pytest.mark.parametrize(("name", "kind"), [("patrol-robot", "PatrolRobot"), ("abbott", "Abbott")])
def test_the_judges_output_byte_for_byte(cases, name, kind):
    result = run("solve", f"{own.__file__}:{kind}", cases / f"public/{name}.in")
    assert (result.stdout_bytes, result.stderr) == ((cases / f"public/{name}.out").read_bytes(), "")


@dataclass(frozen=True)
class Pool(own.Swimmer):
    name: str = "pool"
    at: tuple[int, int] = (1, 2)


@pytest.mark.parametrize(
    ("layout", "text"),
    [
        ("rows cols / grid / lungs", "2 2\nS~\n.T\n3\n" * 2 + "0 0\n"),
        ("cols rows lungs / grid", "2 2 3\nS~\n.T\n" * 2 + "0 0 0\n"),
        ("count / lungs / size / grid", "2\n" + "3\n2\nS~\n.T\n" * 2),
        ("size / lungs at / grid / name", "2\n3 1 2\nS~\n.T\npool\n" * 2 + "0\n"),
        ("count / name / rows cols / grid / lungs", "2\n" + "pool\n2 2\nS~\n.T\n3\n" * 2),
        ("rows cols / grid", "2 2\nS~\n.T\nlungs=3\n" * 2 + "0 0\n"),
    ],
)
def test_a_layout_is_declared_in_a_line(layout, text):
    kind = type("Declared", (Pool,), {"format": graphs.GridFormat(layout)})
    pools = [kind(["S~", ".T"], lungs=3)] * 2
    assert kind.to_text(pools) == text and kind.parse(text) == pools
    assert kind.parse("\ufeff" + text.replace("\n", " \r\n\r\n")) == pools
    assert "lungs" not in layout or kind.parse(str(pools[0])) == pools[:1]
    with pytest.raises(graphs.ParseError, match=r"case 2, line \d+"):
        kind.parse(text.replace("S~", "S", 2).replace("S\n", "S~\n", 1))


def test_a_count_is_checked_and_digits_may_be_tiles():
    robots = [
        own.PatrolRobot(["0"], 1),
        own.PatrolRobot(["00", "10"], 0),
        own.PatrolRobot(["0"] * 2, 1),
    ]
    text = own.PatrolRobot.to_text(robots)
    for form in (text, " ".join(text.split()), f"Sample Input\n{text}Sample Output\n0\n2\n1\n"):
        assert own.PatrolRobot.parse(form) == robots
    assert own.PatrolRobot.parse(str(robots[1])) == [robots[1]]
    with pytest.raises(graphs.ParseError, match="ends after 3 of its 4 cases"):
        own.PatrolRobot.parse("4" + text[1:])
    with pytest.warns(graphs.ParseWarning, match="all 3 are read"):
        own.PatrolRobot.parse("2" + text[1:])


def test_settings_survive_a_pipe_or_are_refused():
    name = f"{own.__file__}:Swimmer"
    text = run(
        "generate", name, "--unsolvable", "--count", 20, "--rows", 4, "--cols", 4, "--seed", 1
    )
    assert run("solve", name, stdin=text.stdout).stdout.split() == ["unreachable"] * 20
    with pytest.raises(ValueError, match=r'GridFormat\("rows cols / lungs / grid"\)'):
        analysis.falsify(python("pass"), own.Swimmer, seed=1)


class OneALine(graphs.Format):
    """A board's rows on one line, and no place for a setting."""

    def cases(self, kind, text, settings):
        for number, line in enumerate(text.splitlines(), 1):
            if line.endswith("/"):
                warnings.warn(graphs.ParseWarning("a stray slash", line=number), stacklevel=1)
            try:
                yield kind(line.rstrip("/").split("/"), **settings)
            except graphs.ParseError as error:
                yield graphs.ParseError(error.cause, line=number)

    def to_text(self, cases):
        return "".join("/".join(case.rows) + "\n" for case in cases)


class Terse(own.Swimmer):
    format = OneALine(solved="{case}: {length}", unsolved="{case}: no")


class Forgetful(own.Swimmer):
    @classmethod
    def to_text(cls, cases):
        return "".join(f"{case}\n\n" for case in cases)


def test_a_format_of_ones_own_gets_located_errors_and_keeps_the_good_cases(tmp_path):
    path = tmp_path / "in.txt"
    path.write_text("\ufeffS./#T\n../.T\nS~T/\n", encoding="utf-8")
    result = run("solve", f"{__file__}:Terse", path, "--set", "lungs=0")
    assert (result.exit_code, result.stdout) == (1, "1: 2\n3: no\n")
    assert f"{path}, case 2, line 2: the board has no 'S'" in result.stderr
    assert f"{path}, line 3: a stray slash" in result.stderr
    with pytest.warns(graphs.ParseWarning):
        good = Terse.read(path, strict=False)
    assert Terse.to_text(good) == "S./#T\nS~T\n"


def test_an_error_of_a_hand_written_parse_names_the_file(tmp_path):
    class Fussy(own.Swimmer):
        @classmethod
        def parse(cls, text):
            raise graphs.ParseError("not so", line=2)

    (tmp_path / "in.txt").write_text("ST")
    with pytest.raises(graphs.ParseError, match=r"in\.txt, line 2: not so"):
        Fussy.read(tmp_path / "in.txt")


@pytest.mark.parametrize("kind", [Terse, Forgetful])
def test_a_writer_that_forgets_a_setting_is_refused(kind):
    result = run(
        "generate", f"{__file__}:{kind.__name__}", "--unsolvable", "--count", 200, "--seed", 1
    )
    assert (result.exit_code, result.stdout) == (1, "")
    assert re.search(r"lungs=\d would be lost in text", result.stderr)
    with pytest.raises(ValueError, match="lungs=0 would be lost"):
        input_text([kind("S~T", lungs=0)])
    assert input_text([kind("S.T", lungs=0)]).strip() == "S.T"


def test_falsify_clears_a_right_patrol_robot_and_catches_a_wrong_one():
    assert patiently(contestant("patrol"), own.PatrolRobot, tries=500, seed=1) is None
    found = patiently(contestant("patrol", "one-more"), own.PatrolRobot, seed=1)
    assert (len("".join(found.puzzle.rows)), found.puzzle.k, found.expected, found.got) == (
        3,
        0,
        None,
        2,
    )


class Cells(own.Skater):
    def answer(self, case, solution):
        return str(solution.length + 1 if solution else 0)


class Route(own.Skater):
    def answer(self, case, solution):
        return str(solution) if solution else "stuck"


def last_route(puzzle):
    routes = list(analysis.optimal_solutions(graphs.state_graph(puzzle)))
    return str(routes[-1]) if routes else "stuck"


def is_a_best_route(puzzle, expected, got):
    return puzzle.is_goal(graphs.replay(puzzle, got)[-1]) and len(got.split()) == len(
        expected.split()
    )


def test_a_function_is_held_to_the_puzzles_own_answer():
    def length(puzzle, extra):
        return (found := graphs.solve(puzzle)) and found.length + extra

    assert patiently(partial(length, extra=1), Cells, tries=100, seed=1) is None
    assert "Expected: 2\nGot: 1" in str(patiently(partial(length, extra=0), Cells, seed=1))


def test_a_checker_accepts_any_right_output():
    assert patiently(last_route, Route, seed=1).kind == "wrong answer"
    assert patiently(last_route, Route, checker=is_a_best_route, tries=200, seed=1) is None
    found = patiently(python("print('north')"), Route, checker=is_a_best_route, seed=1)
    assert found.kind == "malformed output"


def test_a_puzzle_that_is_no_grid_joins_by_its_hook():
    text = run("generate", "sliding-tiles", "--count", 3, "--unsolvable", "--seed", 1).stdout
    assert run("solve", "sliding-tiles", stdin=text).stdout.split() == ["unreachable"] * 3
    found = patiently(lambda puzzle: puzzle.heuristic(puzzle.start), graphs.SlidingTiles, seed=1)
    assert found.got != found.expected and len(found.puzzle.start.tiles) == 4


def test_several_objects_get_the_whole_library():
    level = analysis.design(own.IceCrates.random(4, 4, seed=1, solvable=True), steps=200, seed=1)
    assert graphs.check(level.puzzle) == [] and graphs.solve(level.puzzle).length == level.score > 8
    assert analysis.repairs(own.IceCrates("Sc#T")) == {(0, 2): 2}
    assert patiently(lambda puzzle: None, own.IceCrates, seed=1).puzzle.shape in ((1, 3), (3, 1))


def eight_bits(puzzle):
    length = graphs.solve(puzzle, engine="scipy")
    return length and length.length % 256


def short_queue(puzzle):
    return (found := graphs.solve(puzzle, engine="scipy", max_states=10_000)) and found.length


@pytest.mark.parametrize("solver", [eight_bits, short_queue])
def test_the_extremes_break_what_only_size_breaks(solver, monkeypatch):
    monkeypatch.setattr(falsify, "_MOST_SHRINKS", 20)
    found = patiently(solver, graphs.Monocycle, tries=200, seed=1)
    assert is_in_space(found.puzzle) and (found.kind == "crash" or found.expected > 255)


def test_a_failure_that_does_not_repeat_is_reported():
    calls = count()

    def flaky(puzzle):
        return oracles.monocycle(puzzle.rows) if next(calls) != 30 else -7

    found = patiently(flaky, graphs.Monocycle, seed=1)
    assert (found.intermittent, found.got) == (True, -7) and "intermittent" in str(found)


def test_seconds_end_the_search():
    assert patiently(lambda p: oracles.monocycle(p.rows), graphs.Monocycle, seconds=0.2) is None


def test_a_bare_except_does_not_defeat_the_time_limit():
    def stubborn(puzzle):
        for _ in range(2):
            with suppress(BaseException):
                time.sleep(60)
        time.sleep(60)

    assert analysis.falsify(stubborn, graphs.Monocycle, time_limit=0.05).kind == "time-out"


@pytest.mark.parametrize(("name", "jobs"), [("SIGTERM", 1), ("SIGHUP", 1), ("SIGTERM", 2)])
def test_a_signal_leaves_no_program_running(tmp_path, name, jobs):
    pids = tmp_path / "pids"
    options = ["--time-limit", "600", "--jobs", str(jobs), "--", "sh", "-c"]
    script = f"sleep 600 & echo $! >> '{pids}'; wait"
    # Under nohup, the command would inherit an order to ignore SIGHUP.
    heed = f"import signal; signal.signal(signal.{name}, signal.SIG_DFL)"
    launch = f"{heed}; from analysis.cli import main; main()"
    command = [sys.executable, "-c", launch, "falsify", "monocycle"]
    with subprocess.Popen([*command, *options, script], stderr=subprocess.DEVNULL) as process:
        while process.poll() is None and not (pids.exists() and pids.read_text()):
            time.sleep(0.05)
        process.send_signal(getattr(signal, name))
    assert all(has_ended(int(pid)) for pid in pids.read_text().split())


LATE_WORKER = """
import multiprocessing, os, time

def work(caller):
    while os.getppid() == caller:
        time.sleep(0.01)
    from analysis.judging.runners import run_program
    run_program(["sleep", "600"], "", 600)

worker = multiprocessing.get_context("fork").Process(target=work, args=[os.getpid()])
worker.start()
print(worker.pid, flush=True)
os._exit(0)
"""


def test_a_worker_that_starts_after_its_caller_ended_stops_too():
    with subprocess.Popen([sys.executable, "-c", LATE_WORKER], stdout=subprocess.PIPE) as caller:
        worker = int(caller.stdout.readline())
    assert has_ended(worker)


def test_a_suite_fails_every_wrong_solver_and_names_a_survivor(tmp_path):
    wrong = {
        m: partial(lambda m, p: oracles.monocycle(p.rows, m), m) for m in ("no-S", "24-wide", None)
    }
    wrong["forgetful"] = contestant("monocycle", "no-reset")
    tests = analysis.suite(
        graphs.Monocycle, {str(k): v for k, v in wrong.items()}, tries=60, time_limit=60, seed=1
    )
    assert tests.survivors == ["None"] and "No input fails None" in repr(tests)
    assert len(tests.inputs) <= 16 and all(map(is_in_space, tests.cases))
    tests.save(tmp_path)
    inputs = sorted(tmp_path.glob("data/*/*.in"))
    assert inputs[0] == tmp_path / "data/sample/1.in" and len(inputs) == len(tests.inputs)
    for path in inputs:
        printed = subprocess.check_output(contestant("monocycle"), input=path.read_bytes())
        assert printed == path.with_suffix(".ans").read_bytes()


def test_the_command_writes_a_problem_package(tmp_path):
    wrong = shlex.join(contestant("patrol", "one-more"))
    options = ["--wrong", wrong, "--seed", 1, "--time-limit", 60]
    result = run("tests", f"{own.__file__}:PatrolRobot", "-o", tmp_path, *options)
    assert result.exit_code == 0 and "(wrong answer)" in result.stdout
    assert (tmp_path / "data/secret/01-open-20x20.ans").read_text() == "38\n"


@pytest.mark.parametrize("kind", boards.BUILT_IN)
def test_every_built_in_has_its_rules(kind):
    assert 40 < len(kind.examples()[0].rules) < 400


@pytest.mark.parametrize(("name", "kind"), graphs.puzzles.NAMES.items())
def test_a_copy_of_a_built_in_is_a_users_puzzle(name, kind, tmp_path):
    copy = shutil.copy(inspect.getfile(getattr(graphs, kind)), tmp_path / "mine.py")
    for verb in ("solve", "explain"):
        mine, built_in = (run(verb, which, "--example") for which in (f"{copy}:{kind}", name))
        assert (mine.exit_code, mine.stdout) == (0, built_in.stdout)


@dataclass(frozen=True)
class Doubling(graphs.TextPuzzle):
    start: int
    goal: int

    example = "5 17\n3 3\n"

    @classmethod
    def parse(cls, text):
        return [cls(*map(int, line.split())) for line in text.splitlines()]

    @classmethod
    def to_text(cls, cases):
        return "".join(f"{case.start} {case.goal}\n" for case in cases)

    def moves(self, number):
        return {"+1": number + 1, "-1": number - 1, "×2": 2 * number}

    def is_goal(self, number):
        return number == self.goal


def test_a_puzzle_that_is_no_grid_is_read_and_written(tmp_path):
    Doubling.write(Doubling.examples(), tmp_path / "cases.txt")
    cases = Doubling.read(tmp_path / "cases.txt")
    answers = [case.answer(1, graphs.solve(case)) for case in cases]
    assert (cases, answers) == ([Doubling(5, 17), Doubling(3, 3)], ["4", "0"])
    assert cases[0]._repr_mimebundle_() == ({"text/plain": "Doubling(start=5, goal=17)"}, {})
    with pytest.raises(TypeError, match="Unread needs the class method parse"):
        type("Unread", (graphs.TextPuzzle,), {})
