import pytest
from hypothesis import given
from hypothesis import strategies as st

import graphs
from graphs import Bloxorz, Monocycle, Robot, RushHour, SlidingTiles, Sokoban, TravelingCube
from graphs.formats.base import case_text
from graphs.formats.files import write_text
from tests import strategies
from tests.boards import BUILT_IN

SIZED = (Monocycle, TravelingCube, Robot, Bloxorz)


def each_line(change):
    return lambda text: "".join(change(line) + "\n" for line in text.splitlines())


FORMS = {
    "bom and crlf": (BUILT_IN, lambda text: "\ufeff" + text.replace("\n", "\r\n")),
    "cr": (BUILT_IN, lambda text: text.replace("\n", "\r")),
    "indented": (BUILT_IN, each_line(lambda line: f"\t  {line}  ")),
    "double-spaced": (BUILT_IN, each_line(lambda line: f"{line}\n")),
    "titled": (BUILT_IN, lambda text: f"TESTS\n=====\nSet 2 of 3\n\n{text}"),
    "no last newline": (BUILT_IN, str.rstrip),
    "text after the end": (BUILT_IN, lambda text: f"{text}\n0 0\nSample Output\n49\n"),
    "capitals": (BUILT_IN, str.upper),
    "small letters": (BUILT_IN, str.lower),
    "no terminator": (SIZED, lambda text: text.removesuffix("0 0\n")),
    "one line": ((*SIZED, RushHour), lambda text: " ".join(text.split())),
    "spaced cells": (
        (Monocycle, TravelingCube, Bloxorz, RushHour),
        each_line(lambda line: line if line[0].isdigit() else " ".join(line)),
    ),
}


@pytest.mark.parametrize(
    ("kind", "form"), [(kind, form) for form, (kinds, _) in FORMS.items() for kind in kinds]
)
def test_forms_that_change_nothing(kind, form, tmp_path):
    expected = kind.examples() * 2
    (tmp_path / "in").write_bytes(FORMS[form][1](kind.to_text(expected)).encode())
    assert kind.read(tmp_path / "in") == expected


@given(strategies.puzzles)
def test_what_is_written_is_read_back(puzzle):
    kind = type(puzzle)
    assert kind.parse(kind.to_text([puzzle, puzzle])) == [puzzle, puzzle]
    assert kind.parse(f"My own level\n{case_text(kind.format, puzzle)}") == [puzzle]


@pytest.mark.filterwarnings("ignore::graphs.ParseWarning")
@given(st.sampled_from(BUILT_IN), st.data())
def test_damaged_text_raises_nothing_but_parse_errors(kind, data):
    text = kind.to_text(kind.examples())
    for _ in range(20):
        cut = data.draw(st.integers(0, len(text)))
        patch = data.draw(st.text("01 \n#.SwA…-/²", max_size=2))
        try:
            kind.parse(text[:cut] + patch + text[cut + data.draw(st.integers(0, 9)) :])
        except graphs.ParseError as error:
            assert error.line >= 1 and error.case >= 1


JAM = "oooooo\noooooo\nAAoooo\noooooo\noooooo\noooooo\n"


@pytest.mark.parametrize(
    ("kind", "text", "case", "line", "cause"),
    [
        (Monocycle, " \n", 1, 1, "empty"),
        (Monocycle, "This is just some text", 1, 1, "neither"),
        (Monocycle, "1 2\nST\n2 3\nS..\n.T\n", 2, 5, "row 2 has 2 cells"),
        (Monocycle, "1 2\nST\n2 3\nS.T\n", 2, 4, "ends where row 2 of 2"),
        (Monocycle, "2 2\nST\n0 0\n", 1, 3, "size line where row 2"),
        (Monocycle, "2 3\nS.T\n0 0\n", 1, 3, "size line where row 2"),
        (Monocycle, "1 2\nST\n..\n0 0", 1, 3, "more rows"),
        (Monocycle, "999999999 999999999\nST", 1, 2, "size line says 999999999"),
        (Monocycle, "0 4\nST", 1, 1, "0 by 4"),
        (Monocycle, "1 x\nS.T\n1 2\nST\n", 1, 1, "expected a size line"),
        (Monocycle, "3\n1 2\nST\n1 2\nST\n", 3, 5, "ends after 2 of its 3 cases"),
        (RushHour, "11.2..\n...2..\nRR.2..\n......\n.333..\n......"[7:], 1, 5, "not a digit"),
        (RushHour, "  b   \n  b  c\nxxb  c\n     c\n ddd  ", 1, 1, "not a space"),
        (Monocycle, "1,3\nS.T", 1, 1, "expected a size line"),
        (Monocycle, "2x3\nS.T\n...", 1, 1, "expected a size line"),
        (Monocycle, "-1 3\nS.T", 1, 1, "expected a size line"),
        (Monocycle, "Sxx\nxxT\n1 2\nST", 1, 1, "expected a size line"),
        (RushHour, "AAoooo\nAA" + "o" * 34, 1, 1, "ends where row 2"),
        (Sokoban, "#####\n# $.#\n#####\n\n#####\n#@$.#\n#####", 1, 1, "one player"),
        (Monocycle, "1 5\nS…T", 1, 2, "editor replaced"),
        (Monocycle, "S…T", 1, 1, "editor replaced"),
        (Monocycle, "S\u200b.T", 1, 1, "invisible"),
        (Monocycle, "1 2\nS.", 1, 2, "no target"),
        (TravelingCube, "1 3\n#wc\nc", 1, 2, "width first"),
        (TravelingCube, "3 1\n#xc\nc", 1, 2, "unknown tile 'x' in column 2"),
        (TravelingCube, "3 1\n#wc\ncc", 1, 3, "repeats cyan"),
        (TravelingCube, "3 1\n#wc\nr", 1, 3, "no 'r' tile"),
        (TravelingCube, "3 1\n#wc\nx\n0 0", 1, 3, "one to six"),
        (Robot, "2 2\n0 0\n0 2\n1 1 1 1 east", 1, 3, "unknown tile"),
        (Robot, "2 2\n0 0\n0 0 0\n1 1 1 1 east", 1, 3, "3 cells"),
        (Robot, "2 2\n0 0\n0 0\n1 1 1 1 up", 1, 4, "heading"),
        (Robot, "2 2\n0 0\n0 0\n1 1 1 east", 1, 4, "found 'east'"),
        (Bloxorz, "2 3\nX.O\n.X.", 1, 3, "side by side"),
        (SlidingTiles, "1 2\n3 0\n\n1 2\n2 0", 2, 5, "twice"),
        (SlidingTiles, "1 2 3\n4 0", 1, 2, "has 2 numbers"),
        (SlidingTiles, "1 2\n3 y", 1, 2, "'y'"),
        (SlidingTiles, "1 2 0\n3 x 5", 1, 2, "'x'"),
        (SlidingTiles, "1 2\n3 0\ngoal\n0 1 2", 1, 4, "another shape"),
        (RushHour, JAM + JAM[:-7], 2, 11, "ends where row 6"),
        (RushHour, JAM.replace("AAoooo", "AAooo"), 1, 3, "has 5"),
        (RushHour, JAM.replace("AAoooo", "AAoBoB"), 1, 3, "'B' is not a straight"),
        (RushHour, JAM.replace("A", "B"), 1, 1, "no car"),
        (RushHour, "Aooooo\n" * 2 + "oooooo\n" * 4, 1, 1, "along a row"),
        (Bloxorz, "1 2\n.O", 1, 2, "no start"),
        (RushHour, "07 AA" + "o" * 33 + " 5", 1, 1, "has 35"),
        (RushHour, "07 AA?" + "o" * 32 + " 5\nAA" + "o" * 34, 1, 1, "has 35"),
        (Sokoban, "#####\n#@$.#\n", 1, 2, "open at"),
        (Sokoban, "#####\n#@$ #\n#####", 1, 1, "as many boxes as goals, not 1 and 0"),
        (Sokoban, "#####\n#@x.#\n#####", 1, 2, "unknown tile"),
        (Sokoban, "; only a comment", 1, 1, "no board"),
    ],
)
def test_errors_name_the_case_line_and_cause(kind, text, case, line, cause):
    with pytest.raises(graphs.ParseError, match=cause) as caught:
        kind.parse(text)
    assert (caught.value.case, caught.value.line) == (case, line)


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "cp1252"])
def test_other_encodings_are_refused(encoding, tmp_path):
    (tmp_path / "in").write_bytes("1 3\nSéT".encode(encoding))
    with pytest.raises(graphs.ParseError, match=r"in.*not UTF-8"):
        Monocycle.read(tmp_path / "in")


def test_a_bad_byte_after_a_bom_is_on_the_right_line(tmp_path):
    (tmp_path / "in").write_bytes(b"\xef\xbb\xbf1 3\n\xe9ST")
    with pytest.raises(graphs.ParseError, match="line 2"):
        Monocycle.read(tmp_path / "in")


def test_a_missing_file_is_a_parse_error(tmp_path):
    with pytest.raises(graphs.ParseError, match="cannot be read"):
        Monocycle.read(tmp_path / "none")


@pytest.mark.parametrize(
    ("kind", "text", "warning", "read"),
    [
        (Monocycle, "2 2\nST\nST", "case 1, line 3.*the last", "..\nST"),
        (Monocycle, "1 2\nST\n0 0\n1 2\nTS", "line 4.*ignored", "ST"),
        (SlidingTiles, "1 2 3 0", "one row", "1 2 3 0"),
    ],
)
def test_doubtful_text_is_read_with_a_warning(kind, text, warning, read):
    with pytest.warns(graphs.ParseWarning, match=warning):
        assert list(map(str, kind.parse(text))) == [read]


def test_small_s_and_t_count_only_without_the_capital():
    assert Monocycle("sSt").rows == ("sST",)


def test_a_space_is_a_cell_if_the_size_says_so():
    assert [case.rows for case in Monocycle.parse("1 3\nS T\n1 2\nS T")] == [("S.T",), ("ST",)]


def test_xsb_floors_and_comments():
    text = "Title: #1\n--####\n###_.#\n\n#@-$ #\n######\nAuthor: nobody\n"
    assert Sokoban.parse(text) == [Sokoban(["  ####", "### .#", "#@ $ #", "######"])]


def test_a_failed_write_leaves_the_old_file(tmp_path):
    path = tmp_path / "cases.txt"
    Monocycle.write(Monocycle.examples(), path)
    with pytest.raises(UnicodeEncodeError):
        write_text(path, "half\ud800")
    assert (path.read_text(), list(tmp_path.iterdir())) == (Monocycle.example, [path])


def test_a_rewritten_file_keeps_its_mode(tmp_path):
    (path := tmp_path / "cases.txt").touch(0o600)
    Monocycle.write(Monocycle.examples(), path)
    assert path.stat().st_mode & 0o777 == 0o600


def test_errors_name_the_users_path_and_stay_short(tmp_path):
    with pytest.raises(OSError) as caught:
        Monocycle.write([], tmp_path / ("long" * 70))
    assert "draft" not in str(caught.value) and len(str(caught.value)) < 300
    with pytest.raises(graphs.ParseError) as caught:
        Monocycle.read(Monocycle.example * 100)
    assert len(str(caught.value)) < 300
