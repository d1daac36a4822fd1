"""Every line of an input is used, or is known for a title or a comment, or is reported."""

import csv
import json

import pytest
from click.testing import CliRunner

import graphs
from analysis.cli import main
from graphs import Monocycle, RushHour, SlidingTiles, Sokoban, TravelingCube
from graphs.bases.text import entries_in

ROOM = "#####\n#@$.#\n#####\n"
HALL = "######\n#@ $.#\n######\n"
JAM = ["......", "..B...", "AAB...", "......", "......", "......"]
EIGHT = SlidingTiles([[1, 2, 3], [4, 0, 6], [7, 5, 8]])


def lines(rows):
    return "".join(f"{row}\n" for row in rows)


@pytest.mark.parametrize(
    "text",
    [
        "Level1\nS.#...\n..#..T",
        "Mazes\n======\nS.#...\n..#..T",
        "```\nS.#...\n..#..T\n```",
        "```txt\nS.#...\n..#..T\n```\nThanks for playing",
        "```\nS.#...\n..#..T\n0 0\n```",
        "## Tests\n2 6\nS.#...\n..#..T",
        "S,.,#,.,.,.\n.,.,#,.,.,T",
        "2 6\nS;.;#;.;.;.\n.;.;#;.;.;T",
        "S\t.\t#\t.\t.\t.\n.\t.\t#\t.\t.\tT",
    ],
)
def test_titles_and_separators_are_not_floor(text):
    assert Monocycle.parse(text) == [Monocycle(["S.#...", "..#..T"])]


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: Monocycle("S  T"), "could be cells"),
        (lambda: Monocycle.parse("S # T"), "could be cells"),
        (lambda: Monocycle("##\n S#\nT#"), "could be cells"),
        (lambda: Monocycle.parse("S@@T"), "line 1: '@' is none"),
        (lambda: Sokoban.parse(f"%%\n{ROOM}"), "line 1: '%%' is neither"),
        (lambda: RushHour.parse("".join(JAM) + " B9"), "'B9' is neither"),
        (lambda: RushHour(["AA....", "......", "BB....", *JAM[3:]]), "red= chooses"),
        (lambda: SlidingTiles.parse("1 2 3 4 0 5 6 7 8"), "read as a square"),
        (lambda: SlidingTiles.parse("8\n1 2\n3 0"), "'8' is neither"),
    ],
)
def test_doubts_are_spoken(make, words):
    with pytest.warns(graphs.ParseWarning, match=words):
        make()


@pytest.mark.parametrize(
    ("kind", "good", "bad", "line"),
    [
        (Sokoban, ROOM + "\n", "XXXXX\nX@*.X\nXXXXX\n\n", 5),
        (Sokoban, ROOM + "\n", "#####\n#@$. \n#####\n\n", 6),
        (Sokoban, ROOM + "\n", "#####\n#@$.#\nXXXXX\n\n", 7),
        (Sokoban, ROOM + "\n", "3#|99999999#|3#\n\n", 5),
        (RushHour, lines(JAM) + "\n", "000000\n001000\n221000\n\n", 8),
        (RushHour, lines(JAM) + "\n", lines(JAM[:5]) + "\n", 12),
        (RushHour, "".join(JAM) + "\n", "".join(JAM)[1:] + "\n", 2),
        (SlidingTiles, "1 2\n3 0\n\n", "A B\nC D\n\n", 4),
        (SlidingTiles, "1 2\n3 0\n\n", "1 2\n3 3\n\n", 5),
        (Monocycle, "1 2\nST\n", "2 3\nS.T\n", 5),
        (Monocycle, "1 2\nST\n", "2 3\nS.\n..T\n", 4),
        (Monocycle, "1 2\nST\n", "1 2\nST\n..\n", 5),
        (Monocycle, "1 2\nST\n", "1x2\nST\n", 3),
        (TravelingCube, "3 1\n#wc\nc\n", "3 1\n#wc\n", 6),
        (graphs.Robot, "2 2\n0 0\n0 0\n1 1 1 1 east\n", "2 2\n0 0\n0\n1 1 1 1 east\n", None),
    ],
)
def test_a_bad_case_keeps_its_number_and_spares_the_rest(kind, good, bad, line):
    first, error, last = entries_in(kind, good + bad + good, "file", {})
    assert [first] == [last] == kind.parse(good)
    assert error.case == 2 and line in (error.line, None)
    with pytest.warns(graphs.ParseWarning, match="case 2.*left out"):
        assert kind.parse(good + bad + good, strict=False) == [first, last]


def test_no_board_says_what_was_there():
    with pytest.raises(graphs.ParseError, match="2 lines of titles or comments, beginning 'Hello'"):
        Sokoban.parse("Hello\n; there")


@pytest.mark.parametrize(
    "text",
    [
        "6#|#@-$.#|6#",
        "2(3#)|#p-b.#\n6#|",
        f"Title: Hall\nComment:\n#@#\nComment-End:\n#1\n{HALL}Solution\nrR\n",
        f"#######\nHall\n#######\n\n{HALL}------",
        '<?xml version="1.0" encoding="ISO-8859-1"?><SokobanLevels><Level Id="é">'
        + "".join(f"<L>{row}</L>" for row in HALL.split("\n")[:3])
        + "</Level></SokobanLevels>",
    ],
)
def test_sokoban_spellings(text):
    assert Sokoban.parse(text) == [Sokoban(HALL)]


def test_a_sokoban_row_needs_no_wall():
    (level,) = Sokoban.parse(f"{ROOM}-\n **\n ##")
    assert level.shape == (6, 5) and Sokoban.parse(Sokoban.to_text([level])) == [level]


@pytest.mark.parametrize("red", "XR")
@pytest.mark.parametrize("form", [str, str.lower, lambda text: text.replace(".", "O")])
def test_the_car_on_the_exit_row_is_freed(red, form):
    rows = ["AA....", *(row.replace("A", red) for row in JAM[1:])]
    (puzzle,) = RushHour.parse(form(lines(rows)))
    assert graphs.solve(puzzle).moves == ["B-up-1", f"{red}-right-4"]
    other = RushHour(rows, red="A")
    assert graphs.solve(other).moves == ["A-right-4"]
    assert RushHour.parse(RushHour.to_text([other, puzzle])) == [other, puzzle]
    assert RushHour.parse(lines(rows), red="A") == [other]


@pytest.mark.parametrize("shape", [(3, 3), (4, 4), (5, 8), (7, 7), (9, 4), (12, 12)])
def test_rush_hour_of_other_sizes(shape):
    height, width = shape
    rows = ["." * width] * height
    rows[(height - 1) // 2] = "AA".ljust(width, ".")
    puzzle = RushHour(rows)
    assert graphs.solve(puzzle).moves == [f"A-right-{width - 2}"]
    assert RushHour.parse(RushHour.to_text([puzzle] * 2)) == [puzzle] * 2
    assert height != width or RushHour.parse(f"EXPERT\n{lines(rows)}") == [puzzle]


@pytest.mark.parametrize("title", ["", "Jam\n------\n", "Jam\n---\n"])
def test_dashes_are_a_row_or_a_rule(title):
    assert RushHour.parse(title + lines(JAM).replace(".", "-")) == [RushHour(JAM)]


@pytest.mark.parametrize(
    "text",
    [
        "1 2 3 4 0 6 7 5 8",
        "1,2,3,4,x,6,7,5,8",
        "123406758",
        "123\n406\n758",
        "3\n 1 2 3\n 4 0 6\n 7 5 8",
        "3 3\n1 2 3 4 0 6 7 5 8",
        "[[1, 2, 3], [4, 0, 6], [7, 5, 8]]",
        "[[1, 2, 3],\n [4, 0, 6],\n [7, 5, 8]]",
        "+-------+\n| 1 2 3 |\n| 4 _ 6 |  # blank\n+-------+\n| 7 5 8 |\n+-------+",
        "Start: 1 2 3 4 0 6 7 5 8\nGoal state: 1 2 3 4 5 6 7 8 0",
    ],
)
def test_eight_puzzles(text):
    assert SlidingTiles.parse(f"{text}\n\n{text}") == [EIGHT, EIGHT]


def test_flat_tiles_make_a_square_unless_they_are_called_a_row():
    assert SlidingTiles(EIGHT.start.tiles) == SlidingTiles("1 2 3 4 0 6 7 5 8") == EIGHT
    row = SlidingTiles([EIGHT.start.tiles], goal=range(9))
    assert len(row.rows) == 1 and SlidingTiles.parse(SlidingTiles.to_text([row])) == [row]


def test_an_encoding_can_be_named(tmp_path):
    (path := tmp_path / "level").write_bytes(f"Auteur: Renée\n{ROOM}".encode("cp1252"))
    with pytest.raises(graphs.ParseError, match=r"line 1.*encoding=.*--encoding"):
        Sokoban.read(path)
    assert Sokoban.read(path, encoding="cp1252") == [Sokoban(ROOM)]


def test_files_as_they_are_found(cases):
    with (cases / "as-found/index.tsv").open() as index:
        rows = list(csv.DictReader(index, delimiter="\t"))
    for row in rows:
        command = ["solve", row["puzzle"], str(cases / "as-found" / row["file"]), "--json"]
        result = CliRunner().invoke(main, command, catch_exceptions=False)
        records = json.loads(result.stdout or "[]")
        lengths = ",".join(str(record.get("length", "bad")).lower() for record in records)
        if row["outcome"] == "read":
            assert lengths == row["lengths"] and bool(result.stderr) == ("bad" in lengths), row
        else:
            assert lengths == row["lengths"] or ", line " in result.stderr, row


@pytest.mark.filterwarnings("ignore::graphs.ParseWarning")
@pytest.mark.parametrize("strip", [str, str.rstrip])
def test_spaces_for_rush_hours_empty_cells_are_named(strip):
    rows = [" AAB C", "DE B C", "DEXXFC", "GHHIF ", "G JIKK", "  J   "]
    with pytest.raises(graphs.ParseError, match=r"line \d: an empty cell is o or a dot, and not"):
        graphs.RushHour.parse("\n".join(map(strip, rows)))


class Arrows(graphs.BoardPuzzle):
    markers, format = "", graphs.GridFormat(spaced=True)


@pytest.mark.parametrize("first", ["E SE S", "NNE S E"])
@pytest.mark.parametrize("form", ["2 3\n{}\n", "{}", "A small maze\n\n{}\n", "2 3\r\n{}\r\n0 0"])
def test_a_spaced_board_may_have_words_for_cells(first, form):
    text = f"{first}\nE E J"
    board = Arrows([first.split(), ["E", "E", "J"]])
    assert Arrows.parse(form.format(text)) == [board] == Arrows.parse(Arrows.to_text([board]))
    assert Arrows(text) == board


def test_a_word_on_a_board_that_takes_none_is_named():
    with pytest.raises(graphs.ParseError, match="the cell 'SE' is more than one character"):
        graphs.Monocycle.parse("2 3\nS SE .\n. . T\n")
    with pytest.raises(graphs.ParseError, match="row 1 has 2 words, but the size line says 4"):
        Arrows.parse("2 4\nSE NNE\nE E J S\n")


@pytest.mark.parametrize("heading", ["goal\n", "Goal:\n", "\ngoal\n", "Goal: "])
def test_the_constructor_of_sliding_tiles_reads_a_goal_as_parse_does(heading):
    text = f"1 2 3\n4 5 0\n{heading}0 1 2 / 3 4 5"
    tiles = graphs.SlidingTiles(text)
    assert [tiles] == graphs.SlidingTiles.parse(text) == [graphs.SlidingTiles(str(tiles))]
    assert tiles.goal == ((0, 1, 2), (3, 4, 5))
    with pytest.raises(graphs.ParseError, match="goal= gives another"):
        graphs.SlidingTiles(text, goal=range(6))
