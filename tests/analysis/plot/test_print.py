"""Pictures in a column, on a slide, in gray, and as vectors."""

import io
from itertools import combinations

import matplotlib.pyplot as plt
import networkx as nx
import numpy as np
import pytest
from matplotlib.lines import Line2D

import graphs
from analysis import plot
from analysis.plot.common.figures import quiet_color
from analysis.plot.common.legend import SCALE
from tests.games import BREAKER, GAMES
from tests.pictures import (
    CUBE,
    EVERY_PICTURE,
    RIDE,
    STUCK,
    drawn_texts,
    faults_of_text,
    graph,
    in_a_figure,
    legends_of,
    lightness,
)

each_picture = pytest.mark.parametrize("draw", EVERY_PICTURE.values(), ids=EVERY_PICTURE)


@each_picture
@pytest.mark.parametrize(
    ("size", "font", "layout"),
    [((3.4, 3.4), 7, "constrained"), ((3.4, 3), 10, None), ((13, 7), 20, "constrained")],
)
def test_no_text_overlaps_or_is_cut(draw, size, font, layout):
    with plt.rc_context({"font.size": font}):
        fig = in_a_figure(draw, size, layout)
        assert faults_of_text(fig) == []
        assert max(text.get_fontsize() for text in drawn_texts(fig)) <= 1.2 * font


@each_picture
def test_no_text_overlaps_or_is_cut_in_a_figure_of_our_own(draw):
    assert faults_of_text(draw().figure) == []


@pytest.mark.parametrize("layout", [None, "constrained"])
@pytest.mark.parametrize("puzzle", [BREAKER, graphs.Monocycle("S" + "." * 20 + "T")])
@pytest.mark.parametrize("kind", ["sheets", "board"])
def test_a_flat_picture_keeps_its_legend_its_color_bar_and_its_names_apart(kind, puzzle, layout):
    fig, ax = plt.subplots(figsize=(3.4, 3), layout=layout)
    plot.state_graph(puzzle, layout=kind, color="distance", ax=ax)
    assert faults_of_text(fig) == []
    assert not ax.get_legend().get_window_extent().overlaps(fig.axes[1].get_tightbbox())


def test_a_piece_whose_letter_is_too_small_keeps_its_entry_in_the_legend():
    def entries(fig):
        return {text.get_text() for text in fig.legends[0].get_texts()}

    lettered = {name for name in entries(plot.solution(GAMES["chase"])) if name[1:3] == ": "}
    small = plot.solution(GAMES["chase"], fig=plt.figure(figsize=(2.4, 2.4)))
    written = {text.get_text() for text in drawn_texts(small)}
    assert lettered and not {name[0] for name in lettered} & written
    assert lettered <= entries(small)


def test_pictures_side_by_side_bear_a_tight_layout():
    fig, (left, right) = plt.subplots(1, 2, figsize=(7, 3.5))
    plot.state_graph(graph(RIDE), ax=left), plot.board(RIDE, ax=right)
    assert faults_of_text(fig) == []
    fig.tight_layout()
    assert faults_of_text(fig) == []


def test_the_panels_of_an_unsolvable_cube_keep_their_titles_at_the_first_saving():
    fig = plot.solution(STUCK)
    fig.savefig(io.BytesIO())
    boxes = [ax.bbox for ax in fig.axes] + [text.get_window_extent() for text in fig.texts]
    assert not any(ax.title.get_window_extent().count_overlaps(boxes) for ax in fig.axes)


def test_six_boards_in_a_column_get_the_room():
    cube = graphs.TravelingCube.random(30, 30, seed=2, solvable=True)
    fig = plot.solution(cube, fig=plt.figure(figsize=(3.4, 3.6)))
    assert faults_of_text(fig) == [] and min(ax.bbox.width for ax in fig.axes) > 0.85 * fig.dpi


def test_the_subtitle_goes_first_and_a_setting_of_ones_own_is_kept():
    with plt.rc_context({"legend.fontsize": 6}):
        wide, narrow = (plot.reachability(STUCK, fig=plt.figure(figsize=(w, w))) for w in (8, 2.4))
    assert "No solution" in wide.get_suptitle() and "No solution" not in narrow.get_suptitle()
    assert wide.legends[0].get_texts()[0].get_fontsize() == 6


@pytest.mark.parametrize("side", [4, 12, 25, 60])
def test_the_start_and_the_goal_are_marked_on_their_own_cells(side):
    ride = graphs.Monocycle.random(side, side, seed=58)
    marks = {line.get_gid(): line.get_xydata()[0] for line in plot.board(ride).lines}
    for name, tile in (("start", "S"), ("goal", "T")):
        assert np.abs(marks[name][::-1] - ride.find(tile)[0]).max() < 0.4


def _look_of(handle):
    if not isinstance(handle, Line2D):
        color = handle.get_facecolor()
        shown = 1 - color[3] * (1 - np.array(color[:3]))
        return ("patch", handle.get_hatch(), handle.get_linewidth() > 1), shown
    has_marker = handle.get_marker() != "None"
    face = handle.get_markerfacecolor()
    shape = handle.get_marker(), handle.get_linestyle(), face == "none"
    size = round(handle.get_markersize()) if has_marker else round(handle.get_linewidth())
    return (*shape, size), face if has_marker and face != "none" else handle.get_color()


@each_picture
def test_what_a_legend_tells_apart_differs_in_gray(draw):
    (legend,) = legends_of(draw().figure)
    entries = [
        (text.get_text(), *_look_of(handle))
        for text, handle in zip(legend.get_texts(), legend.legend_handles)
        if text.get_text()[1:3] != ": "  # a letter tells it
    ]
    alike = [
        (first, second)
        for (first, shape, color), (second, other, tint) in combinations(entries, 2)
        if shape == other and shape[:2] != ("None", "None")
        if abs(lightness(color) - lightness(tint)) < 5
    ]
    assert alike == []


def test_a_map_differs_from_walls_and_floor_in_gray():
    assert lightness(SCALE(1.0)) > lightness(graphs.WALL.color) + 15
    assert lightness(SCALE(0.0)) < lightness(graphs.FLOOR.color) - 5
    shades = sorted(map(lightness, graphs.COLORS.values()))
    assert np.diff(shades).min() > 5


@pytest.mark.parametrize(("side", "is_vector"), [(100, True), (101, False)])
def test_a_board_is_vectors_up_to_ten_thousand_cells(side, is_vector):
    ride = graphs.Monocycle.random(side, side, seed=1, density=0.1, colors=["red"])
    fig = plot.reachability(ride)
    fig.savefig(svg := io.StringIO(), format="svg")
    fig.savefig(pdf := io.BytesIO(), format="pdf")
    assert (
        ("<image" not in svg.getvalue()) == (b"/Subtype /Image" not in pdf.getvalue()) == is_vector
    )


@pytest.mark.filterwarnings("error")
def test_a_transparent_figure_in_a_serif_font_is_light_and_has_its_glyphs():
    light = quiet_color()
    with plt.rc_context({"figure.facecolor": "none", "font.family": "serif"}):
        assert quiet_color() == light
        plot.solution(CUBE).savefig(io.BytesIO())


def test_each_still_shows_what_networkx_reaches_by_then():
    G, limits = graph(RIDE), [5, 15, 30]
    fig = plot.reachability(G, at=limits)
    for ax, limit in zip(fig.axes, limits):
        near = nx.single_source_shortest_path_length(G, RIDE.start, limit)
        (values,) = (image for image in ax.images if image.get_gid() == "values")
        shown = np.argwhere(~values.get_array().mask).tolist()
        assert set(map(tuple, shown)) == {state[:2] for state in near}
        assert ax.get_title() == f"within {limit} moves" and values.norm.vmax <= 30
    assert len(fig.axes) == 4 and len(fig.legends) == 1


def test_a_sheet_holds_up_to_120_levels_under_one_legend():
    levels = [graphs.Monocycle.random(4, 4 + seed % 2, seed=seed) for seed in range(121)]
    fig = plot.boards(levels[:120])
    assert {"1", "120"} <= {text.get_text() for text in drawn_texts(fig)} and len(fig.legends) == 1
    with pytest.raises(ValueError, match="1 to 120"):
        plot.boards(levels)


@pytest.mark.parametrize("subject", [RIDE, graph(RIDE)], ids=["puzzle", "graph"])
def test_any_path_is_drawn_and_judged(subject):
    G = graph(RIDE)
    best = nx.shortest_path(G, RIDE.start, graphs.solve(G).states[-1])
    assert plot.solution(subject, path=best).get_suptitle() == "Monocycle: solved in 49 moves"
    detour = graphs.replay(RIDE, ["left", "right", *graphs.solve(G).moves])
    title = plot.solution(subject, path=detour).get_suptitle().replace("\n", " ")
    assert "51 moves, and not a shortest way, which takes 49" in title
    assert "not ending in a goal" in plot.solution(subject, path=best[3:9]).get_suptitle()
    with pytest.raises(ValueError, match="step 3 of the path is no move"):
        plot.solution(subject, path=best[:3] + best[9:])


def test_compare_marks_a_goal_at_its_cost():
    class Slow(graphs.Monocycle):
        def step_cost(self, state, move, tile):
            return 1 if move == "forward" else 3

    chart = plot.compare({"plain": RIDE, "slow": Slow(RIDE.rows)}).axes[-1]
    assert [line.get_xdata()[0] for line in chart.lines if line.get_gid() == "won"] == [49, 77]
