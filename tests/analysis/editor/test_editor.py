"""The editor's side in the kernel, which the browser only ever sends messages."""

import sys
from threading import Event

import pytest

import analysis
import graphs
from graphs.common.progress import Cancelled, cancellable
from tests import boards, own

GRIDS = [kind for kind in boards.BUILT_IN if issubclass(kind, graphs.GridPuzzle)]
ROOM = ["#####", "#@$.#", "#####"]


def tell(editor, **message):
    editor._on_message(editor, {"author": "test", "serial": 1, **message}, [])


def paint(editor, rows, **settings):
    tell(editor, board={"rows": rows, "settings": editor._held["board"]["settings"] | settings})


def palette(puzzle):
    return [b["name"] for b in analysis.edit(puzzle)._held["kit"]["brushes"] if b["name"]]


@pytest.mark.parametrize("kind", [*GRIDS, own.KeysAndDoors, own.IceCrates, own.Theseus, own.Bee])
def test_every_overlay_that_is_offered_shows_something(kind):
    puzzle = min(filter(graphs.solve, kind.examples()), key=lambda p: len(str(p)))
    editor = analysis.edit(puzzle)
    for overlay, _ in editor._held["kit"]["overlays"]:
        tell(editor, overlay=overlay)
        answer = editor._answer
        assert answer["headline"].startswith(f"Solved in {graphs.solve(puzzle).length} ")
        assert overlay == "none" or answer.get("marks") or answer["legs"]
    assert editor.puzzle == puzzle and kind.parse(editor._held["text"]) == [puzzle]
    assert set("".join(puzzle.rows)) <= editor._held["kit"]["bareTiles"].keys()


def test_a_palette_is_short_and_in_words():
    assert palette(graphs.RushHour.examples()[0]) == ["empty", "new vehicle", "red car", "wall"]
    assert palette(graphs.Sokoban(ROOM)) == ["floor", "wall", "box", "goal", "player"]
    assert palette(boards.SAMPLE) == ["floor", "wall", "start", "target"]
    assert palette(own.IceCrates.examples()[0]) == [
        "floor",
        "wall",
        "player",
        "goal",
        "ice",
        "crate",
    ]


def test_strokes_keep_the_settings_and_are_observed():
    editor, seen = analysis.edit(own.Swimmer("S~.T", lungs=1)), []
    editor.observe(lambda change: seen.append(change.new), "puzzle")
    paint(editor, ["S~~T"])
    assert editor._answer["headline"] == "No solution"
    paint(editor, ["S~~T"], lungs="2")
    assert seen == [own.Swimmer("S~~T", lungs=1), own.Swimmer("S~~T", lungs=2)]
    paint(editor, ["S~~T"], lungs="many")
    assert "takes a number" in editor._held["error"]


def test_an_observer_may_set_another_board():
    editor, walled = analysis.edit(graphs.Monocycle("S.T")), boards.WALLED
    editor.observe(lambda change: setattr(editor, "puzzle", walled), "puzzle")
    paint(editor, ["S..T"])
    assert editor._held["board"]["rows"] == walled.rows and editor._held["author"] is None
    assert editor._answer["headline"] == "No solution"


def test_a_bad_or_oversized_board_gives_its_reason_and_loses_nothing():
    editor = analysis.edit(graphs.Monocycle("S.T"), max_states=100)
    paint(editor, ["S.."])
    assert "not valid" in editor._held["error"] and "S.." in editor._painting.text
    assert editor.puzzle == graphs.Monocycle("S.T")
    paint(editor, ["S" + "." * 30 + "T"])
    assert "over 100 states" in editor._answer["headline"]
    assert editor.puzzle.shape == (1, 32)


@pytest.mark.parametrize(
    "puzzle",
    [
        graphs.Sokoban(ROOM, metric="pushes"),
        graphs.Sokoban(["@$."]),
        graphs.Monocycle("S.T", colors=["red"]),
        graphs.RushHour(["AAo", "BBo", "ooo"], red="B"),
        own.PatrolRobot(["01", "10"], k=1),
    ],
)
def test_the_text_to_copy_reads_back_as_the_same_puzzle(puzzle):
    assert type(puzzle).parse(analysis.edit(puzzle)._held["text"]) == [puzzle]


def test_a_warehouse_with_a_margin_keeps_its_pieces_and_an_open_one_is_flagged():
    editor = analysis.edit(graphs.Sokoban(ROOM))
    paint(editor, [f" {row}  " for row in ROOM])
    assert editor._held["scene"]["origin"] == (0, 1)
    assert editor._answer["headline"] == "Solved in 1 move"
    paint(editor, ["#####  ", "#@$.   ", "#####  "])
    assert editor._answer["headline"] == "The walls are open at (1, 4)."


def test_a_warehouse_too_large_for_a_graph_is_solved_by_a_star():
    level = graphs.Sokoban(["#" * 9, "#@      #", "# $ $ $ #", "# . . . #", "#       #", "#" * 9])
    answer = analysis.edit(level, max_states=5_000)._answer
    assert answer["headline"] == f"Solved in {graphs.solve(level).length} moves"
    assert "over 5,000 states" in answer["explanation"]


def test_the_cubes_route_comes_a_leg_at_a_time_and_what_if_fits_an_unsolvable_board():
    assert len(analysis.edit(boards.CUBE)._answer["legs"]) == 6
    editor = analysis.edit(boards.STUCK_CUBE)
    tell(editor, overlay="what-if")
    assert [mark[:2] for mark in editor._answer["marks"]] == [((2, 4), "44")]
    assert "length of the solution that there would be" in editor._answer["key"]


def test_what_cannot_be_edited_is_refused_clearly(monkeypatch):
    with pytest.raises(TypeError, match="a puzzle on a grid"):
        analysis.edit(own.JUGS)
    monkeypatch.setitem(sys.modules, "anywidget", None)
    monkeypatch.delitem(sys.modules, "analysis.editor.widget")
    with pytest.raises(ImportError, match="jupyter extra"):
        analysis.edit(boards.SAMPLE)


def test_a_setting_may_be_called_brushes():
    painter = type("Painter", (graphs.Monocycle,), {"brushes": 3})
    assert palette(painter("S.T")) == palette(boards.SAMPLE)


class SlowTurns(graphs.Monocycle):
    def step_cost(self, state, move, tile):
        return 1 if move == "forward" else 3


def test_costs_are_called_costs_with_a_graph_and_without():
    editor = analysis.edit(SlowTurns(boards.SAMPLE.rows))
    tell(editor, overlay="what-if")
    assert "change in cost" in editor._answer["key"]
    beside = SlowTurns(["S....T" + "." * 200, "." * 206])
    headline = analysis.edit(beside, max_states=2_000)._answer["headline"]
    assert headline == "Solved in 6 moves, at a cost of 8"


def test_pasted_text_is_read_by_the_puzzles_reader_or_else_stands():
    editor, raw = analysis.edit(graphs.Sokoban(ROOM)), {"rows": ["@$$"], "settings": {}}
    tell(editor, board=raw, text="; a title\n6#\n#@$-.#\n6#\n")
    assert editor.puzzle == graphs.Sokoban(["######", "#@$ .#", "######"])
    for text in ("@$$", "#" * 200_000):
        tell(editor, board=raw, text=text)
        assert editor._held["board"] == raw and "not valid" in editor._held["error"]


def test_an_observers_error_and_a_missing_overlay_are_told():
    editor = analysis.edit(graphs.Monocycle("S.T"), max_states=300)
    editor.observe(lambda change: 1 / 0, "puzzle")
    paint(editor, ["S....T" + "." * 40])
    tell(editor, overlay="reachability")
    assert (
        "ZeroDivisionError" in editor._notice and "needs the whole graph" in editor._answer["key"]
    )


def test_a_search_is_cancelled_at_its_next_check():
    stop = Event()
    stop.set()
    with pytest.raises(Cancelled), cancellable(stop):
        graphs.solve(graphs.from_successors(0, lambda n: [n + 1], None))
