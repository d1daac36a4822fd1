"""A level's file has each valid board at once, and is never written where that loses something."""

import pytest

import analysis
import graphs
from tests import own
from tests.analysis.editor.test_editor import GRIDS, ROOM, paint

LONGER = ["######", "#@$ .#", "######"]
RIDE, WAREHOUSE = graphs.Monocycle("S..T"), graphs.Sokoban(ROOM)
CARS = graphs.RushHour(["oooo", "AAoB", "oooB", "oooo"])


@pytest.fixture
def path(tmp_path):
    return tmp_path / "level.txt"


@pytest.mark.parametrize("kind", [*GRIDS, own.KeysAndDoors, own.IceCrates, own.Theseus, own.Bee])
def test_a_new_file_is_written_and_then_opened_in_place_of_the_puzzle(kind, path):
    first, *_, last = kind.examples() * 2
    analysis.edit(first, path=path, max_states=10).puzzle = last
    again = analysis.edit(first, path=path, max_states=10)
    assert [again.puzzle] == kind.read(path) == [last] and again._held["unsaved"] == ""


def test_only_valid_boards_are_written_wherever_the_working_folder_goes(path, monkeypatch):
    monkeypatch.chdir(path.parent)
    editor = analysis.edit(WAREHOUSE, path=path.name)
    monkeypatch.chdir("/")
    paint(editor, LONGER, metric="pushes")
    paint(editor, ["######", "#@$$.#", "######"])
    assert graphs.Sokoban.read(path) == [graphs.Sokoban(LONGER, metric="pushes")]
    assert editor._held["unsaved"] == "This board is not valid, so it is not in level.txt."


@pytest.mark.parametrize(
    ("puzzle", "text"),
    [
        (RIDE, ""),
        (RIDE, "\ufeff \r\n"),
        (RIDE, "S.T"),
        (RIDE, "\ufeff1 3\r\nS.T  \r\n\r\n"),
        (RIDE, "1  3\nS . T\n0 0"),
        (WAREHOUSE, "  ######\n  #@$-.#\n  ######\n"),
        (WAREHOUSE, "; 1\n6#\n#@$ .#\n6#\nmetric=pushes"),
        (CARS, "....\nAA..\n..B.\n..B.\n"),
    ],
)
def test_a_file_that_was_typed_is_kept_up(puzzle, text, path):
    path.write_bytes(text.encode())
    editor = analysis.edit(puzzle, path=path)
    assert text.strip("\ufeff \r\n") == "" or path.read_bytes() == text.encode()
    editor.puzzle = puzzle
    assert type(puzzle).read(path) == [puzzle] and editor._held["unsaved"] == ""


SLC = """<?xml version="1.0"?><SokobanLevels><LevelCollection Copyright="A setter"><Level Id="a">
<L>#####</L><L>#@$.#</L><L>#####</L></Level></LevelCollection></SokobanLevels>"""


@pytest.mark.parametrize(
    ("puzzle", "text", "reason"),
    [
        (RIDE, "1 3\nS.T\n1 3\nS.T\n0 0\n", "2 levels"),
        (RIDE, "1 3\nS.T\n0 0\n1 2\nST\n", None),
        (WAREHOUSE, "#####\n#@$.#\n#####\nTitle: First\nAuthor: A setter\n", "a title"),
        (WAREHOUSE, "; 17\n#####\n#@$.#\n#####\n", "a title"),
        (WAREHOUSE, "#####\n#@$.#\n#####\n\nR\n", "a title"),
        (WAREHOUSE, SLC, "a title"),
        (CARS, "02 ooooooooooooAAoBoooooBoooooooooooooo 25\n", "a title"),
    ],
)
@pytest.mark.filterwarnings("ignore::graphs.ParseWarning")
def test_a_file_with_more_than_the_board_is_never_written(puzzle, text, reason, path):
    path.write_text(text)
    editor = analysis.edit(puzzle, path=path)
    assert (reason or "left as it is") in editor._held["unsaved"]
    editor.puzzle = puzzle
    assert path.read_text() == text and "left as it is" in editor._held["unsaved"]


def test_a_change_from_outside_or_another_kind_of_puzzle_is_not_written_over(path):
    one, other = (analysis.edit(RIDE, path=path) for _ in range(2))
    paint(one, ["S#.T"])
    paint(other, ["S.#T"])
    assert "changed from outside" in other._held["unsaved"]
    one.puzzle = WAREHOUSE
    assert "holds a Monocycle" in one._held["unsaved"]
    assert graphs.Monocycle.read(path) == [graphs.Monocycle("S#.T")]


def test_a_file_that_cannot_be_read_or_written_says_why(path):
    path.write_text("1 3\nS..\n")
    with pytest.raises(graphs.ParseError, match=r"level\.txt"):
        analysis.edit(RIDE, path=path)
    folder = path.parent / "levels"
    with pytest.raises(FileNotFoundError, match="folder"):
        analysis.edit(RIDE, path=folder / "a.txt")
    folder.mkdir()
    editor = analysis.edit(RIDE, path=folder / "a.txt")
    folder.rename(path.parent / "moved")
    paint(editor, ["S.T"])
    assert "could not be written" in editor._held["unsaved"] and editor.puzzle.rows == ("S.T",)


def typed_into(editor, text):
    board = {"rows": [line.ljust(5, ".") for line in text.split("\n")], "settings": {}}
    editor._on_message(None, {"board": board, "text": text, "author": "a", "serial": 1}, [])
    return editor._held.get("error")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("3 5\nS..#.\n.#...\n...#T\n.....\n0 0", "more rows than the size line says"),
        ("1 3\nS.T\n1 3\nT.S\n0 0", "it holds 2 cases"),
    ],
)
def test_a_paste_that_the_reader_refuses_is_not_taken_for_rows(text, cause, tmp_path):
    ride = graphs.Monocycle("S...T")
    editor = analysis.edit(ride, path=tmp_path / "ride.txt")
    assert cause in typed_into(editor, text) and editor._held["text"] == text
    assert editor.puzzle == ride and ride.read(tmp_path / "ride.txt") == [ride]


@pytest.mark.parametrize(
    ("kind", "text"),
    [
        (graphs.Sokoban, "#####\n#@$.#\n#####\nmetric=moves\n"),
        (graphs.Robot, "2 3\n0 0 0\n0 0 0\n1 1 1 2 E\n0 0\n"),
    ],
)
def test_a_file_that_spells_a_setting_its_own_way_is_written(kind, text, tmp_path):
    (path := tmp_path / "level.txt").write_text(text)
    editor = analysis.edit(kind.examples()[0], path=path)
    assert editor._held["isOpened"] and len(editor._replaced) == 1
    editor.puzzle = kind.examples()[0]
    assert kind.read(path) == [kind.examples()[0]] and not editor._held["isOpened"]


def test_a_defined_puzzle_shows_its_start_and_its_goal():
    assert (
        repr(graphs.define(1, lambda n: {}, [7, 9], name="Hop"))
        == "<Hop from 1 to 7 or 1 other goal>"
    )
    assert repr(graphs.define("ab", lambda n: {}, lambda n: False)) == "<Puzzle from 'ab'>"
