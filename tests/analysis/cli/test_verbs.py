import json
import re

import pytest
from click.testing import CliRunner

import graphs
from analysis.cli import main
from graphs.puzzles import NAMES
from tests import boards
from tests.analysis.judging.test_falsify import contestant

ANSWERS = "Case #1\ndestination not reachable\n\nCase #2\nminimum time = 49 sec\n"

OWN_PUZZLES = """
import graphs

class Countdown:
    start = 3
    def moves(self, n): return [("tick", n - 1)] * (n > 0)
    def is_goal(self, n): return n == 0

class Maze(graphs.BoardPuzzle):
    space = graphs.BoardSpace(fill=".#", once="ST")
    def step(self, state, move, tile):
        if tile(*graphs.COMPASS[move]) != "#":
            return self.State(*graphs.COMPASS[move])
"""


def run(*arguments, stdin=None):
    words = [
        word
        for argument in arguments
        for word in (argument.split() if isinstance(argument, str) else [str(argument)])
    ]
    return CliRunner().invoke(main, words, input=stdin, catch_exceptions=False)


@pytest.mark.parametrize("options", ["", "--engine scipy", "--jobs 2"])
def test_standard_input_gives_the_judges_output(options):
    result = run("solve monocycle", options, stdin=graphs.Monocycle.example)
    assert (result.stdout, result.stderr, result.exit_code) == (ANSWERS, "", 0)


def test_moves_and_json_replay():
    moves = run("solve monocycle --example --moves").stdout.removeprefix(ANSWERS).split()
    unsolved, solved = json.loads(run("solve monocycle --example --json").stdout)
    assert unsolved == {"case": 1, "length": None, "moves": None, "states": None}
    assert (solved["length"], solved["moves"]) == (49, moves)
    assert solved["states"] == [state._asdict() for state in graphs.replay(boards.SAMPLE, moves)]


@pytest.mark.parametrize("name", NAMES)
def test_every_puzzle_has_an_example(name):
    counts = json.loads(run("stats", name, "--example --json").stdout)
    assert any(case["length"] for case in counts)
    assert "shortest solution" in run("explain", name, "--example").stdout


@pytest.mark.parametrize(
    ("command", "name", "begins"),
    [
        ("plot", "a.png", b"\x89PNG"),
        ("plot --picture reachability --by color --value slack", "a.svg", b"<?xml"),
        ("plot --picture state-graph --layout layers", "a.pdf", b"%PDF"),
        ("plot", "a.gif", b"GIF"),
        ("explore", "a.html", b"<!doctype"),
        ("export", "a.dot", b"digraph"),
    ],
)
def test_files_are_written(command, name, begins, tmp_path):
    result = run(command, "monocycle --example -o", tmp_path / name)
    assert "Using case 1 of 2" in result.stderr
    assert [path.read_bytes()[: len(begins)] for path in tmp_path.iterdir()] == [begins]


@pytest.mark.parametrize(
    ("command", "stdin", "message"),
    [
        ("solve monocycle --case 2", "1 2\nST\n1 2\nS", "standard input, case 2, line 4"),
        ("solve monocycle --encoding klingon", "ST", "no encoding named"),
        ("solve monocycle --pushes", "ST", "no setting 'metric'"),
        ("solve monocycle", b"\xff", "not UTF-8"),
        ("solve monocycle missing.txt", "", "missing.txt: cannot be read"),
        ("solve unicycle", "", "is not one of"),
        ("solve monocycle --engine networkx --max-states 5", "ST", "--engine scipy"),
        ("stats monocycle --example --case 3", "", "no case 3"),
        ("plot monocycle -o a.png --by mood", "ST", "no field 'mood'"),
        ("plot monocycle -o a.png --layout board", "ST", "takes no --layout"),
        ("export monocycle -o nowhere/a.dot", "ST", "folder does not exist"),
        ("generate robot", "", "valid boards"),
        ("falsify monocycle -- ./missing", "", "missing"),
    ],
)
def test_errors_are_one_message(command, stdin, message):
    result = run(command, stdin=stdin)
    assert result.exit_code and not result.stdout and message in result.stderr


def test_a_users_file_stands_for_a_name(tmp_path):
    (tmp_path / "own.py").write_text(OWN_PUZZLES)
    assert run(f"solve {tmp_path}/own.py:Countdown --moves").stdout == "3\ntick tick tick\n"
    level = run(f"design {tmp_path}/own.py:Maze --rows 3 --cols 3 --steps 300 --seed 1 --jobs 2")
    assert run(f"solve {tmp_path}/own.py:Maze", stdin=level.stdout).stdout == "6\n"


def test_generated_input_is_solved():
    text = run("generate traveling-cube --rows 5 --cols 6 --count 4 --solvable --seed 1").stdout
    assert text.startswith("6 5\n")
    assert [a.isdigit() for a in run("solve traveling-cube", stdin=text).stdout.split()] == [
        True
    ] * 4


def test_falsify_reports_either_outcome():
    command = ["falsify", "monocycle", "--tries", "60", "--seed", "1", "--time-limit", "60", "--"]
    wrong = CliRunner().invoke(main, command + contestant("monocycle", "no-S"))
    assert wrong.exit_code == 3 and "1 2\nST\n0 0\nExpected: 14" in wrong.stdout
    right = CliRunner().invoke(main, command + contestant("monocycle"))
    assert right.exit_code == 0 and "60 boards" in right.stdout


@pytest.mark.parametrize("verb", ["solve", "stats"])
def test_a_bad_or_oversized_case_spares_the_rest(verb):
    text = "1 2\nST\n1 2\nS\n" + graphs.Monocycle.to_text([boards.SAMPLE, boards.WALLED])
    result = run(verb, "monocycle --json --max-states 100", stdin=text)
    records = json.loads(result.stdout)
    assert [r.get("length", "error") for r in records] == [14, "error", "error", None]
    assert [r["case"] for r in records] == [1, 2, 3, 4] and result.exit_code == 1
    assert "case 2, line 4" in result.stderr and "case 3: " in result.stderr
    assert "49" in run(verb, "monocycle --case 3", stdin=text).stdout


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_an_error_in_a_users_rules_has_its_place(tmp_path, jobs):
    (tmp_path / "own.py").write_text(OWN_PUZZLES.replace("n - 1", "int('one')"))
    result = run(f"solve {tmp_path}/own.py:Countdown --jobs", jobs)
    assert re.search(r"(own\.py|file), line 6, in moves: ValueError", result.stderr)
    assert "own.py" in result.stderr or jobs == "2"


def test_the_options_of_reading_and_searching():
    level = "Renée\n#######\n#@  $.#\n#######".encode("cp1252")
    options = "--encoding cp1252 --pushes --method astar --moves"
    assert run("solve sokoban", options, stdin=level).stdout == "1\nrrR\n"
    assert run("solve monocycle --set colors=['a']", stdin="ST").stdout.endswith("= 2 sec\n")
    assert "unknown" in run("explain monocycle --example --case 2 --depth 3").stdout


def test_rank_keeps_the_cases_numbers():
    text = "1 2\nS\n" + graphs.Monocycle.to_text([boards.SAMPLE, graphs.Monocycle("ST")])
    result = run("rank monocycle --json --by length", stdin=text)
    assert [(row["case"], row["length"]) for row in json.loads(result.stdout)] == [(3, 14), (2, 49)]
    assert result.exit_code == 1 and "case 1" in result.stderr


def test_a_designed_level_keeps_its_settings_in_a_pipe():
    level = run("design sokoban --pushes --rows 6 --cols 6 --steps 600 --seed 2")
    assert f"Length {run('solve sokoban', stdin=level.stdout).stdout.strip()}," in level.stderr


@pytest.mark.parametrize("verb", ["solve", "stats", "explain", "plot", "explore", "export"])
def test_a_refusal_advises_only_the_verbs_own_flags(verb, tmp_path):
    name = {"plot": "a.png", "explore": "a.html", "export": "a.dot"}.get(verb)
    result = run(
        verb, "monocycle --max-states 5", *["-o", tmp_path / name] if name else [], stdin="ST"
    )
    advised = set(re.findall(r"--[\w-]+", result.stderr))
    own = {flag for option in main.commands[verb].params for flag in option.opts}
    assert {"--max-states"} <= advised <= own and "=" not in result.stderr


def test_a_huge_puzzle_is_drawn_and_explained_without_its_graph(tmp_path):
    near, swapped = "1 2 3 4 5 6 7 8 9 10 11 12 0 13 14 15", "1 2 3 4 5 6 7 8 9 10 11 12 13 15 14 0"
    for options in ("", "--method astar"):
        assert (
            run("plot sliding-tiles", options, "-o", tmp_path / "a.png", stdin=near).exit_code == 0
        )
    assert run("plot sliding-tiles -o", tmp_path / "b.png", stdin=swapped).exit_code == 0
    assert "The parity is wrong" in run("explain sliding-tiles", stdin=swapped).stdout
    assert "takes 3 moves" in run("explain sliding-tiles --max-states 999", stdin=near).stdout


@pytest.mark.parametrize("verb", ["plot", "explore", "export"])
def test_no_verb_overwrites_its_input(verb, tmp_path):
    (path := tmp_path / "levels.txt").write_text("ST")
    (link := tmp_path / "link.dot").symlink_to(path)
    (own := tmp_path / "own.py").write_text(OWN_PUZZLES)
    for source, target in (("monocycle", path), ("monocycle", link), (f"{own}:Maze", own)):
        assert "is the input" in run(verb, source, path, "-o", target).stderr
    assert (path.read_text(), own.read_text()) == ("ST", OWN_PUZZLES)


def test_a_setting_is_read_as_its_annotation_says():
    assert run("solve monocycle --set colors=black,white", stdin="S.T").stdout.endswith("= 3 sec\n")
    assert run("solve monocycle --set colors=black", stdin="ST").stdout.endswith("= 2 sec\n")
    assert run("solve robot --example --set origin=1,1 --set target=1,4").stdout == "2\n"
    assert "origin takes a number" in run("solve robot --example --set origin=a,b").stderr


@pytest.mark.parametrize(
    "command",
    [
        "plot monocycle --example -o a.png --picture what-if --max-states 9",
        "plot monocycle --example -o a.png --picture traps --method astar",
        "plot monocycle --example -o a.gif --by color",
        "design monocycle --case 2",
        "design monocycle - --rows 3",
        "solve monocycle --example --encoding cp1252",
    ],
)
def test_a_flag_that_would_do_nothing_is_refused(command):
    result = run(command)
    assert result.exit_code == 2 and f"takes no {command.split()[-2]}" in result.stderr


def test_generated_tiles_have_the_size_asked_for():
    (board,) = graphs.SlidingTiles.parse(
        run("generate sliding-tiles --rows 4 --cols 5 --solvable").stdout
    )
    assert (len(board.rows), len(board.rows[0]), board.is_hopeless(board.start)) == (4, 5, False)


def test_closed_standard_input(monkeypatch, capsys):
    monkeypatch.setattr("sys.stdin", None)
    with pytest.raises(SystemExit):
        main(["solve", "monocycle"])
    assert "standard input is closed" in capsys.readouterr().err


def test_a_greedy_search_and_a_time_limit():
    found = json.loads(run("solve sokoban --example --method greedy --json").stdout)[0]
    level = graphs.Sokoban.examples()[0]
    assert level.is_goal(graphs.replay(level, found["moves"])[-1])
    far = str(graphs.SlidingTiles.random(5, 5, seed=1, solvable=True))
    result = run("solve sliding-tiles --seconds 0.01", stdin=far)
    assert result.exit_code == 1 and "0.01 s" in result.stderr
