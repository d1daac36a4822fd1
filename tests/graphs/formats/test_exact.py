"""What the library writes is read back with no guessing, and what people type is not misread."""

import csv
import json
from dataclasses import make_dataclass
from random import Random

import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

import analysis
import graphs
from analysis.cli import main
from graphs import Monocycle, RushHour, SlidingTiles, Sokoban
from tests import strategies

VALUES = {
    int: [0, 0, 1, 2, -3, 10],
    bool: [False, True],
    float: [0.0, 0.5, 1e-7, 3],
    str: ["0", "name", "Level1", "---", ";", "#"],
    tuple[int, int]: [(0, 0), (1, 2), (2, 0)],
}


def random_cases(rng):
    """Puzzles of a class with a random layout, tiles and settings."""
    types = {name: rng.choice(list(VALUES)) for name in rng.sample("abc", rng.randint(0, 3))}
    sizes = rng.choice([["rows", "cols"], ["cols", "rows"], ["size"]])
    above = [*sizes, *(name for name in types if rng.random() < 0.6)]
    below = [name for name in types if name not in above and rng.random() < 0.7]
    rng.shuffle(above)
    words = [word + rng.choice([" ", " / "]) for word in above] + ["/ grid / "]
    words += [word + rng.choice([" ", " / "]) for word in below]
    layout = rng.choice(["", "count / "]) + "".join(words)
    end = rng.choice([None, None, "", "END", "-1"])
    tiles = rng.choice(["01", "0123456789", ".#", " #", "-=", "ab ,", "012 ", ";/"])
    members = {
        "format": graphs.GridFormat(layout, end=end, spaced=rng.random() < 0.5),
        "floor": tiles[0],
        "wall": tiles[1],
        "markers": "",
        "alphabet": rng.choice([None, tiles]),
    }
    cls = make_dataclass(
        "Own", types.items(), bases=(graphs.GridPuzzle,), namespace=members, frozen=True
    )

    def case():
        height = rng.randint(1, 4)
        width = height if sizes == ["size"] else rng.randint(1, 4)
        rows = ["".join(rng.choices(tiles, k=width)) for _ in range(height)]
        return cls(rows, **{name: rng.choice(VALUES[of]) for name, of in types.items()})

    return [case() for _ in range(rng.randint(1, 3))]


@settings(max_examples=1500)
@given(st.integers(0, 10**9).map(Random).map(random_cases))
def test_any_layout_is_read_as_it_was_written(cases):
    assert type(cases[0]).parse(type(cases[0]).to_text(cases)) == cases


@given(strategies.puzzles)
def test_a_built_in_puzzles_own_text_needs_no_tolerance(puzzle):
    with pytest.MonkeyPatch.context() as patch:
        patch.delattr(type(puzzle.format), "_typed_cases")
        assert puzzle.parse(puzzle.to_text([puzzle] * 2)) == [puzzle] * 2


@pytest.mark.parametrize(
    "puzzle",
    [
        Sokoban(["#@$. "]),
        Sokoban(["@$.", "   ", "#  "], metric="pushes"),
        RushHour(["AA..", "....", "BB.."], red="B"),
        SlidingTiles([[4, 1, 2, 3, 0]]),
        SlidingTiles([[1], [0]]),
    ],
    ids=repr,
)
def test_odd_puzzles_are_read_back(puzzle):
    assert puzzle.parse(puzzle.to_text([puzzle])) == [puzzle]


def test_a_rush_hour_that_is_not_square_is_read_as_it_prints():
    puzzle = RushHour(["....", "AA..", "...."])
    assert RushHour.parse(str(puzzle)) == [puzzle] == [RushHour(str(puzzle))]


class Maze(graphs.BoardPuzzle):
    wall, floor, markers, goal_tiles, alphabet = "#", " ", "A", "B", "# AB"


@pytest.mark.parametrize(
    "rows", [[" A#", " ##", " B "], ["A #B", "    ", "####"], ["   ", "A B", "   "]]
)
def test_a_floor_of_spaces_keeps_its_cells(rows):
    text, size = "\n".join(rows), f"{len(rows)} {len(rows[0])}"
    trimmed = "\n".join(map(str.rstrip, [size, *rows, "0 0"]))
    assert [Maze(text), *Maze.parse(text), *Maze.parse(trimmed)] == [Maze(rows)] * 3


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("2 2\nA B\n##", "line 2: row 1 has 3 cells"),
        ("3 2\nAB\n##", "ends where row 3 of 3"),
        ("2 3\nA B\n1 2\nAB", "line 3: found a size line where row 2"),
    ],
)
def test_a_floor_of_spaces_must_fit_its_size(text, cause):
    with pytest.raises(graphs.ParseError, match=cause):
        Maze.parse(text)


def test_an_indented_maze_with_a_closed_wall_gains_no_cells():
    assert Maze.parse("  #####\n  #A B#\n  #####") == [
        Maze("\n    #####\n    #A B#\n    #####\n    ")
    ]
    assert Maze("  ####\n  #AB#").rows == ("####", "#AB#")


def test_a_first_setting_of_0_is_no_terminator_in_typed_text():
    members = {"format": graphs.GridFormat("k / rows cols / grid")}
    Own = make_dataclass(
        "Own", [("k", int)], bases=(graphs.BoardPuzzle,), namespace=members, frozen=True
    )
    assert [case.k for case in Own.parse("Week four\n0\n1 2\nST\n\n0 \n1 2\nTS\n0\n")] == [0, 0]
    assert [case.k for case in Own.parse("1 1 2 ST 0 1 2 TS 0")] == [1, 0]
    with pytest.raises(graphs.ParseError, match="case 2"):
        Own.parse("1\n1 2\nST\n0\n2 2\nTS\n0\n")


ROOM, START = "#####\n#@$.#\n#####\n", "[[1, 2, 3], [4, 0, 5]]"


@pytest.mark.parametrize(
    ("cls", "text", "expected"),
    [
        *(
            (
                SlidingTiles,
                f"start = {START}\n{heading}[[0, 1, 2], [3, 4, 5]]",
                [SlidingTiles(START, range(6))],
            )
            for heading in ("goal_state = ", "goalState: ", "now type the goal\n", "TARGET\n")
        ),
        (SlidingTiles, "Reach the goal in few moves\n1 2\n3 0", [SlidingTiles("1 2/3 0")]),
        (SlidingTiles, f"2\n{START}\n{START}", [SlidingTiles(START)] * 2),
        (Monocycle, "2\n1 2\nST\n1 2\nST", [Monocycle("ST")] * 2),
        (Monocycle, "#\n# week two\n#\n1 2\nST", [Monocycle("ST")]),
        (Monocycle, "1 2\nST\ncolors=black, white", [Monocycle("ST", ["black", "white"])]),
        (Sokoban, f"12B\n{ROOM}ID: 12\n\n#\n# Next\n#\n3a\n{ROOM}", [Sokoban(ROOM)] * 2),
        (RushHour, "...\nAA. >\n...", [RushHour(["...", "AA.", "..."])]),
        (graphs.Robot, "1 1\n0\n0 0 0 0 W", [graphs.Robot("0", (0, 0), (0, 0), "west")]),
    ],
)
def test_ordinary_forms_are_read_in_silence(cls, text, expected):
    assert cls.parse(text) == expected


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: SlidingTiles("152403"), "6 numbers are read as one row"),
        (lambda: SlidingTiles.parse("4 1 2 0 3"), "5 numbers.*if it is a size"),
        (lambda: SlidingTiles.parse(f"{START}\n2: the goal is far\n{START}"), "read as a title"),
        (lambda: Sokoban.parse(f"1 99\n{ROOM}"), "line 1: '1 99'"),
        (lambda: Sokoban.parse(f"{ROOM}\n0 0\n{ROOM}"), "line 5: '0 0'"),
        (lambda: Monocycle.parse("S#T\n---"), "line 2: '-'"),
        (lambda: Monocycle.parse("ST\ncolors=red"), "as its letters"),
        (lambda: Monocycle("SST"), "the last"),
        (lambda: RushHour.parse("AA" + "." * 14 + " B5 C1"), "'B5 C1'"),
    ],
)
def test_a_warning_points_at_the_callers_line(make, words):
    with pytest.warns(graphs.ParseWarning, match=words) as caught:
        make()
    assert {warning.filename for warning in caught} == {__file__}


def test_a_sok_solution_with_its_marks():
    assert graphs.replay(Sokoban("#@  $.#"), "r*[r]R") == graphs.replay(Sokoban("#@  $.#"), "rrR")


def test_an_slc_file_names_its_own_encoding(tmp_path):
    rows = "".join(f"<L>{row}</L>" for row in ROOM.split())
    xml = f'<?xml version="1.0" encoding="ISO-8859-1"?><A><Level Id="Entrepôt">{rows}</Level></A>'
    (tmp_path / "a.slc").write_bytes(xml.encode("latin-1"))
    assert Sokoban.read(tmp_path / "a.slc") == [Sokoban(ROOM)]


def test_the_other_usual_goal_is_named():
    assert "with the blank first, can be reached" in str(analysis.explain(SlidingTiles("0 1/2 3")))


def test_inputs_from_reports(cases, monkeypatch):
    monkeypatch.chdir(cases / "from-reports")
    with open("index.tsv") as index:
        rows = list(csv.DictReader(index, delimiter="\t"))
    for row in rows:
        result = CliRunner().invoke(main, ["solve", row["puzzle"], row["file"], "--json"])
        lengths = ",".join(str(case.get("length")) for case in json.loads(result.stdout))
        is_read, is_named = lengths == row["lengths"], row["cause"] in result.stderr
        wanted = {"read": is_read and not result.stderr, "read and warn": is_read and is_named}
        assert wanted.get(row["outcome"], is_read or is_named), row
