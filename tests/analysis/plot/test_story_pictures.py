"""The outline, chapters, thumbnails and the layout in space."""

from itertools import combinations

import pytest
from scipy.spatial.distance import pdist

import analysis
import graphs
from analysis import plot
from tests import boards
from tests.analysis.plot.test_pictures import CUBE, SAMPLE, drawn, legend_of
from tests.benchmarks.measure import stress


@pytest.mark.parametrize(
    "puzzle", [boards.CUBE, boards.SAMPLE, boards.WALLED, boards.hanoi(3), graphs.define(0, {}, 0)]
)
def test_no_two_rooms_overlap(puzzle):
    (discs,) = drawn(plot.outline(graphs.state_graph(puzzle)).axes[0], "rooms")
    needed = [(a + b) / 2 for a, b in combinations(discs.get_widths(), 2)]
    assert (pdist(discs.get_offsets()) > needed).all()


def test_klotskis_map_and_chapters():
    fig = plot.outline(G := boards.klotski_graph())
    rooms, strip = fig.axes[:2]
    assert len(drawn(rooms, "rooms")[0].get_offsets()) == 70
    assert sorted(text.get_text() for text in drawn(rooms, "number")) == list("12345678")
    assert "the bottleneck: any of 6 doors" in legend_of(fig) and len(drawn(strip, "moved")) == 7
    assert len(drawn(plot.solution(G).axes[0], "time")) == 9
    assert "following only the big block" in plot.reachability(G).get_suptitle()


def test_a_function_splits_a_route_and_cuts_chapters():
    assert len(plot.solution(CUBE, by=lambda cube: cube.stage // 2).axes) == 3
    (ax,) = plot.solution(boards.hanoi(3), by=lambda pegs: pegs[-1]).axes
    assert [text.get_text() for text in drawn(ax, "time")] == ["start", "move 4: AC", "solved"]


def test_distinct_solutions_part_where_their_moves_do():
    first, *others = analysis.distinct_solutions(SAMPLE)
    times = [next(k for k, s in enumerate(o.states) if s != first.states[k]) for o in others]
    labels = drawn(plot.distinct_solutions(SAMPLE).axes[0], "parting")
    assert [int(text.get_text().split(":")[0]) for text in labels] == times


@pytest.mark.parametrize("rows", [["#" * 30, "#@$" + " " * 25 + ".#", "#" * 30], "#@$.#"])
def test_every_key_frame_is_in_view(rows):
    (ax,) = plot.solution(graphs.Sokoban(rows)).axes
    for pieces in drawn(ax, "pieces"):
        for outline in pieces.get_paths():
            assert ax.viewLim.count_contains(outline.vertices) == len(outline.vertices)


@pytest.mark.parametrize("layout", [None, "layers", "board"])
def test_thumbnails_cover_no_state_and_their_lines_cross_nothing(layout):
    ax = plot.state_graph(CUBE, layout, thumbnails=list(CUBE)[::60])
    ax.figure.draw_without_rendering()
    states = ax.transData.transform(drawn(ax, "live")[0].get_offsets())
    leaders = [line.get_transform().transform_path(line.get_path()) for line in drawn(ax, "leader")]
    assert len(leaders) == len(ax.child_axes) == 20
    assert not any(a.intersects_path(b, filled=False) for a, b in combinations(leaders, 2))
    assert not any(a.bbox.overlaps(b.bbox) for a, b in combinations(ax.child_axes, 2))
    for inset in ax.child_axes:
        assert not inset.bbox.count_contains(states)
        assert not any(line.intersects_bbox(inset.bbox.padded(-1)) for line in leaders)


def test_the_board_is_the_default_layout_only_where_it_reads():
    assert analysis.positions(SAMPLE) == analysis.positions(SAMPLE, "board")
    assert analysis.positions(CUBE) == analysis.positions(CUBE, "distance")


def test_klotski_is_unfolded_and_truer_in_space():
    G = boards.klotski_graph()
    assert stress(G, analysis.positions(G)) <= 0.085
    assert stress(G, analysis.positions(G, "distance", dim=3)) <= 0.05


def test_a_graph_is_drawn_in_space():
    for ax in (
        plot.state_graph(CUBE, dim=3),
        plot.state_graph(CUBE, analysis.positions(CUBE, dim=3)),
    ):
        ax.figure.draw_without_rendering()
        assert ax.name == "3d" and len(drawn(ax, "solution")[0].get_data_3d()[2]) == 3 * 74
    with pytest.raises(ValueError, match="dim is 2, or 3"):
        plot.state_graph(CUBE, "layers", dim=3)
