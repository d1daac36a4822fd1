"""The editor's side in the kernel. Setting `_rows` is what a stroke in the browser does."""

import sys

import pytest

import analysis
import graphs
from tests import boards, own

GRIDS = [kind for kind in boards.BUILT_IN if issubclass(kind, graphs.GridPuzzle)]


@pytest.mark.parametrize("kind", [*GRIDS, own.KeysAndDoors, own.IceCrates])
def test_any_grid_puzzle_is_answered_under_every_overlay(kind):
    puzzle = min(filter(graphs.solve, kind.examples()), key=lambda p: len(str(p)))
    editor = analysis.edit(puzzle)
    for overlay in ("reachability", "what-if", "none"):
        editor._overlay = overlay
        assert editor._answer["headline"].startswith(f"Solved in {graphs.solve(puzzle).length} ")
        assert bool(editor._answer["marks"]) == (overlay != "none")
    assert editor.puzzle == puzzle
    assert set("".join(puzzle.rows)) <= {char for char, _ in editor._kit["tiles"]}


def test_strokes_keep_the_settings_and_are_observed():
    editor, seen = analysis.edit(own.Swimmer("S~.T", lungs=1)), []
    editor.observe(lambda change: seen.append(change.new), "puzzle")
    editor._rows = ["S~~T"]
    assert seen == [own.Swimmer("S~~T", lungs=1)]
    assert editor._answer["headline"] == "No solution"


def test_a_bad_or_oversized_board_gives_its_reason_and_loses_nothing():
    editor = analysis.edit(graphs.Monocycle("S.T"), max_states=100)
    editor._rows = ["S.."]
    assert "not valid" in editor._answer["error"] and editor._answer["text"] == "S.."
    assert editor.puzzle == graphs.Monocycle("S.T")
    editor._rows = ["S.......T"]
    assert "over 100 states" in editor._answer["error"]
    assert editor.puzzle == graphs.Monocycle("S.......T")


def test_what_cannot_be_edited_is_refused_clearly(monkeypatch):
    with pytest.raises(TypeError, match="a puzzle on a grid"):
        analysis.edit(own.JUGS)
    monkeypatch.setitem(sys.modules, "anywidget", None)
    monkeypatch.delitem(sys.modules, "analysis.explorer.widget")
    with pytest.raises(ImportError, match="jupyter extra"):
        analysis.edit(boards.SAMPLE)
