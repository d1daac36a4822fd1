"""A rectangle of allowed tiles is read as itself or refused, as text, a list or an array."""

import warnings
from contextlib import suppress
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import analysis
import graphs
from analysis import plot


class Field(graphs.BoardPuzzle):
    markers, start = "", graphs.BoardPuzzle.State(0, 0)

    def step(self, state, move, tile):
        if tile(*graphs.COMPASS[move]) not in ("1", "#"):
            return self.State(*graphs.COMPASS[move])


class Maze(Field):
    markers = "S"


TILES = [
    "01",
    "0123456789",
    "012",
    "abeimnopst",
    "aeLSs1",
    ".#",
    "-=*",
    "./:;",
    "`'\"a",
    "é.#",
    "TAKE",
]


@settings(max_examples=2500)
@given(st.integers(0, 10**9).map(Random))
def test_a_rectangle_is_read_as_itself_or_refused(rng):
    tiles, height, width = rng.choice(TILES), rng.randint(1, 5), rng.randint(1, 6)
    markers = rng.choice(["", "S"])
    cells = [
        rng.choices(tiles.replace("S", "s" if markers else "S"), k=width) for _ in range(height)
    ]
    if markers:
        cells[rng.randrange(height)][rng.randrange(width)] = "S"
    alphabet = rng.choice([None, f"{tiles}sS"])
    members = {"markers": markers, "alphabet": alphabet, "floor": tiles[0], "wall": tiles[1]}
    kind, rows = type("Own", (Field,), members), tuple(map("".join, cells))
    gap = rng.choice(["", " "])
    bare = "\n".join(map(gap.join, cells))
    sized = f"{height} {width}\n{bare}{rng.choice(['', chr(10) + '0 0'])}"
    with warnings.catch_warnings(action="ignore"):
        with suppress(graphs.ParseError):
            assert [case.rows for case in kind.parse(sized)] == [rows]
        try:
            cases = kind.parse(bare)
        except graphs.ParseError as refusal:
            assert "could be" in str(refusal)
        else:
            is_written = bare + "\n" == kind.to_text(cases)
            assert is_written or [case.rows for case in cases] == [rows] == [kind(bare).rows]


@pytest.mark.parametrize(
    ("kind", "text", "rows"),
    [
        (Maze, "Smnop\nzEsrq\nzzzzz\n", ("Smnop", "zEsrq", "zzzzz")),
        (Maze, "Day twelve\nhello\nzESrq\nworld\nThe end of it", ("hello", "zESrq", "world")),
        (Field, "0 0 1 0\n1 0 1 0\n1 0 0 0\n", ("0010", "1010", "1000")),
        (Field, "1 1 0 0\n1 0 1 0\n", ("1100", "1010")),
        (Field, "Heights\n52846\n39275\n", ("52846", "39275")),
    ],
)
def test_what_could_be_a_row_is_a_row(kind, text, rows):
    assert [case.rows for case in kind.parse(text)] == [rows]


@pytest.mark.parametrize(
    ("kind", "text", "cause"),
    [
        (Field, "2 2\n0 1\n1 0", r"could be a size line.*3×2 board.*Field\(text\)"),
        (Field, "10 20\n30 40\n50 60", "spaced=True|size line"),
        (Field, "0.0 1.0 0.0\n1.0 0.0 0.0", "spaced=True"),
        (Field, "0 0 1 0\n1 0 1", "row 2 has 3 cells"),
        (Maze, "abs\n..T", "no 'S'"),
        (Maze, "S.S", "2 times"),
        (Maze, "S,a\nb,T", "commas or semicolons could be tiles"),
        (Maze, "S,a\nb,T\n0 0", "commas or semicolons could be tiles"),
        (Maze, "S  a\nb  T", "could be gaps between cells, or could be cells"),
    ],
)
def test_two_readings_or_none_are_refused(kind, text, cause):
    with pytest.raises(graphs.ParseError, match=cause):
        kind.parse(text)


def test_a_count_of_cases_that_is_not_kept_is_refused():
    class Counted(Maze):
        format = graphs.GridFormat("count / rows cols / grid")

    with pytest.raises(graphs.ParseError, match="ends after 1 of its 2 cases"):
        Counted.parse("2\n1 2\nST\n")


WALLED = np.array([[0, 1, 0], [0, 1, 0], [0, 0, 0]])


@pytest.mark.parametrize("board", [WALLED, WALLED.tolist(), WALLED * 1.0, WALLED > 0])
def test_numbers_are_refused_with_the_line_that_converts_them(board):
    with pytest.raises(TypeError, match=r'astype\(int\)\.astype\(str\).*"1"'):
        Field(board)
    assert graphs.solve(Field(np.asarray(board).astype(int).astype(str)), goal=(0, 2)).length == 6
    assert graphs.Robot(board, (1, 1), (1, 1), "east").rows == ("010", "010", "000")
    assert graphs.define((0, 0), {}, None, board=board).look.shape == (3, 3)


def test_each_entry_is_one_cell():
    puzzle = Field([["grass", "1", "T"], ["10", "-3", "."]])
    assert puzzle.shape == (2, 3) and puzzle.find("grass") == [(0, 0)]
    assert graphs.solve(puzzle).length == 4 and analysis.what_if(puzzle)[0, 1] == 2
    assert plot.solution(puzzle) and str(puzzle) == "grass 1 T\n10 -3 ."
    with pytest.raises(ValueError, match="one character"):
        Field.to_text([puzzle])
    assert graphs.Monocycle([["S", 0.0, 12, "T"]]).rows == ("S..T",)


def test_the_ends_of_lines_are_no_cells():
    lines = ["..#\n", "#..\r\n"]
    assert Field(lines).shape == graphs.define((0, 0), {}, None, board=lines).look.shape == (2, 3)


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("Sample Input\n2 5 Sitoo Tbito 0 0", ("Sitoo", "Tbito")),
        ("2 3\nS##\n.T.\n0 0\nCase #1\nminimum time = 49 sec", ("S##", ".T.")),
        ("1 3\nS.T\n```", ("S.T",)),
        ("S,.,T", ("S.T",)),
        ("S;#\n.;T\n0 0", ("S#", ".T")),
        ("2 2\nS,#\n.,T", ("S#", ".T")),
    ],
)
def test_a_class_that_lists_no_tiles_is_forgiven_the_usual_slips(text, rows):
    assert [case.rows for case in Maze.parse(text)] == [rows]


def test_a_row_too_many_is_no_title():
    with pytest.raises(graphs.ParseError, match="line 3: there are more rows"):
        Maze.parse("1 5\nSmnoT\nhello\n")


@pytest.mark.parametrize("end", ["", "\n0 0", "\n0 0\nThe end"])
@pytest.mark.parametrize("rows", [["0 0"], ["0 0", "0 0"], ["0 0", "1 0", "0 0"]])
def test_a_last_row_of_two_zeros_is_no_terminator(rows, end):
    (case,) = graphs.Robot.parse("\n".join(["Level one", *rows, "1 1 1 1 east"]) + end)
    assert case.rows == tuple(row.replace(" ", "") for row in rows)


@pytest.mark.parametrize(("tail", "toll"), [("0 0", 0), ("1 2", 3), ("1 2\n0 0", 3)])
def test_settings_of_two_zeros_are_no_terminator(tail, toll):
    class Tolled(Field):
        format = graphs.GridFormat("rows cols / grid / fare tip")

        def __init__(self, board, fare: int, tip: int):
            super().__init__(board)
            self.fare, self.tip = fare, tip

    (case,) = Tolled.parse(f"010\n000\n{tail}")
    assert case.rows == ("010", "000") and case.fare + case.tip == toll
