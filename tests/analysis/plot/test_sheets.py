"""Sheets, and the other defaults for graphs that would be a knot."""

from itertools import pairwise

import matplotlib.pyplot as plt
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import analysis
import graphs
from analysis import plot
from analysis.layout.positions import default_layout
from analysis.survey.survey import Survey
from tests import boards
from tests.games import BREAKER, GAMES, KEYS, PATROL, TWO_PIECES, Keys, blocks_world
from tests.pictures import drawn_texts


def texts(ax, gid):
    return [text.get_text() for text in ax.texts if text.get_gid() == gid]


def segments(ax, gid):
    points = [line.get_xydata() for line in ax.lines if line.get_gid() == gid]
    return np.vstack([np.zeros((0, 2)), *points]).reshape(-1, 3, 2)[:, :2]


@settings(max_examples=25)
@given(st.permutations("STaAbB##............"))
def test_each_sheet_is_a_slanted_board_below_the_one_first_reached_before_it(tiles):
    maze = Keys(["".join(tiles[k : k + 5]) for k in range(0, 20, 5)])
    pos, shifts = analysis.positions(maze, by="keys"), {}
    for state in analysis.distances(maze):
        (row, col), (x, y) = state.cell, pos[state]
        assert x == pytest.approx(col - 0.45 * row)
        assert y + 0.62 * row == pytest.approx(shifts.setdefault(state.keys, y + 0.62 * row))
    assert (np.diff(list(shifts.values())) < -0.62 * 4).all()


def test_each_sheet_has_its_name_and_count_and_the_route_runs_through_them():
    G = graphs.state_graph(KEYS)
    ax, pos, way = plot.state_graph(G), analysis.positions(G), graphs.solve(G).states
    assert texts(ax, "sheet")[0] == f"keys = {{}}\n{sum(not s.keys for s in G)} states"
    drawn = {tuple(step.round(6).ravel()) for step in segments(ax, "solution")}
    assert drawn == {tuple(np.round([*pos[a], *pos[b]], 6)) for a, b in pairwise(way)}
    changes = sum(a.keys != b.keys for a, b in G.edges)
    assert len(segments(ax, "crossings")) == changes - len(way[-1].keys)


def test_many_moves_between_sheets_are_counted_and_not_drawn():
    G = graphs.state_graph(BREAKER)
    ax = plot.state_graph(G)
    assert f"{sum(a[2] != b[2] for a, b in G.edges)} moves join the sheets" in ax.get_title()
    assert not len(segments(ax, "crossings"))


def test_sheets_off_the_solutions_are_left_out_past_eight():
    ax = plot.state_graph(Keys(["abcde", ".....", ".....", "S...T"]))
    assert texts(ax, "sheet") == ["keys = {}\n15 states"]
    assert "Left out: 31 of the 32 sheets" in ax.get_title()


def test_a_crowded_cell_is_one_mark_unless_states_have_labels():
    G = graphs.state_graph(boards.CUBE)
    ax = plot.state_graph(G, by="stage", highlight=[G.graph["start"]])
    assert "One mark stands for" in ax.get_title() and len(texts(ax, "sheet")) == 7
    ax = plot.state_graph(G, by="stage", labels={G.graph["start"]: "here"}, color="top")
    assert "One mark" not in ax.get_title() and texts(ax, "state") == ["here"]


@pytest.mark.parametrize(
    ("puzzle", "layout"),
    [
        *((puzzle, "sheets") for puzzle in (KEYS, BREAKER, GAMES["coins"])),
        *((puzzle, "board") for puzzle in (boards.SAMPLE, PATROL, GAMES["tank"])),
        (graphs.Bloxorz.examples()[0], "board"),
        (boards.CUBE, "distance"),
    ],
)
def test_sheets_are_the_default_for_one_slow_field(puzzle, layout):
    assert default_layout(Survey(puzzle)) == layout


def test_by_needs_sheets_and_sheets_need_a_cell():
    with pytest.raises(ValueError, match='for the layout "sheets"'):
        plot.state_graph(KEYS, "board", by="keys")
    with pytest.raises(ValueError, match="needs a player"):
        plot.state_graph(graphs.RushHour.examples()[0], "sheets")


def test_a_patrol_is_drawn_as_the_graph_of_its_cells():
    ax = plot.state_graph(PATROL)
    steps = np.abs(np.diff(segments(ax, "edges"), axis=1)).sum(axis=(1, 2))
    assert len(steps) == 34 and (steps == 1).all() and "One mark stands for" in ax.get_title()


def test_two_pieces_are_a_tangle_and_their_loops_are_left_out():
    assert "shortest solutions pass" in plot.state_graph(TWO_PIECES).get_title()
    legend = plot.state_graph(TWO_PIECES, "distance").get_legend()
    assert not any("nothing" in text.get_text() for text in legend.get_texts())


def test_a_middling_graph_with_no_board_has_pictures_along_its_route():
    world = blocks_world("ABCD")
    assert len(plot.state_graph(world).child_axes) == 5
    assert not plot.state_graph(world, thumbnails=False).child_axes


def test_a_long_tail_keeps_its_labels_legible():
    roads = {f"long state number {k}": [f"long state number {k + 1}"] for k in range(24)}
    roads["long state number 0"].append("long state number 3")
    ax = plot.state_graph(graphs.from_successors("long state number 0", roads, None))
    labels = [text for text in drawn_texts(ax.figure) if text.get_gid() == "state"]
    assert len(labels) == 25 and min(text.get_fontsize() for text in labels) > 7.5


def test_a_start_that_is_the_empty_tuple_is_not_highlighted():
    bits = graphs.define((), lambda s: {b: (*s, b) for b in "01" if len(s) < 5}, tuple("01101"))
    legend = plot.state_graph(bits).get_legend()
    assert not any("highlighted" in text.get_text() for text in legend.get_texts())


@pytest.mark.parametrize(("layout", "side"), [("sheets", 30), ("distance", 12), ("layers", 7)])
def test_the_route_stands_out_in_gray_among_dark_states(layout, side):
    cube = graphs.TravelingCube.random(side, side, density=0.1, seed=3, solvable=True)
    fig, ax = plt.subplots(figsize=(3.4, 6), dpi=300)
    plot.state_graph(graphs.state_graph(cube), layout, ax=ax)
    fig.canvas.draw()
    gray = np.asarray(fig.canvas.buffer_rgba())[::-1, :, :3] @ (0.299, 0.587, 0.114) / 255
    middles = ax.transData.transform(segments(ax, "solution").mean(axis=1)).round().astype(int)
    contrasts = [
        np.percentile(gray[y - 6 : y + 7, x - 6 : x + 7], 80) - gray[y, x] for x, y in middles
    ]
    assert np.percentile(contrasts, 15) > 0.4


def test_a_refusal_of_sheets_does_not_advise_the_call_that_was_refused():
    doubling = graphs.from_successors(1, {1: [2, 3], 2: [4, 5]}, 5)
    with pytest.raises(ValueError, match="the default layout of state_graph need no board"):
        plot.state_graph(doubling, "sheets")


@pytest.mark.parametrize("inches", [3.4, 6, 13])
def test_the_marks_on_a_row_of_boards_are_whole_in_the_users_axes(inches):
    fig, ax = plt.subplots(figsize=(inches, 4))
    plot.state_graph(TWO_PIECES, ax=ax)
    fig.canvas.draw()
    boxes = [line.get_window_extent() for line in ax.lines if line.get_gid() in ("start", "goal")]
    assert len(boxes) == 2
    assert all(ax.bbox.contains(*box.p0) and ax.bbox.contains(*box.p1) for box in boxes)
