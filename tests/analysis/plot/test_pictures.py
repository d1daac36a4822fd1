from functools import partial
from io import BytesIO
from itertools import combinations
from xml.etree import ElementTree

import matplotlib.pyplot as plt
import networkx as nx
import numpy as np
import pytest
from matplotlib.quiver import Quiver
from PIL import Image, ImageSequence

import analysis
import graphs
from analysis import plot
from tests import boards, own

SAMPLE, CUBE = graphs.state_graph(boards.SAMPLE), graphs.state_graph(boards.CUBE)


def drawn(ax, gid):
    return [artist for artist in ax.get_children() if artist.get_gid() == gid]


def values(ax):
    return drawn(ax, "values")[0].get_array()


def lines_drawn(ax):
    return sum(len(artist.get_xydata()) for artist in drawn(ax, "edges")) // 3


def legend_of(owner):
    legend = owner.legends[0] if hasattr(owner, "legends") else owner.get_legend()
    return [text.get_text() for text in legend.get_texts()]


def test_a_tiles_letter_keeps_clear_of_the_route():
    (ax,) = plot.solution(graphs.state_graph(graphs.Bloxorz.examples()[0])).axes
    letters = [text.get_position() for text in ax.texts if text.get_text() == "E"]
    lane = next(text.get_position()[1] for text in ax.texts if text.get_text() == "13")
    assert {(round(y), round(x)) for x, y in letters} == {(2, 5), (2, 6), (3, 5), (3, 6)}
    assert min(abs(y - lane) for _, y in letters) > 0.3


def test_the_board_shows_a_cubes_faces_and_lettered_tiles():
    ax = plot.board(graphs.TravelingCube("#wc", "c"), (0, 1, "yellow", "green", "red", 0))
    letters = {text.get_text(): text.get_position() for text in ax.texts if text.zorder > 5}
    assert letters["y"] == (1, 0) and letters["r"][0] > 1 and letters["g"][1] < 0
    assert ("c", (2, 0)) in [(text.get_text(), text.get_position()) for text in ax.texts]


def test_the_rider_points_where_it_is_heading():
    (piece,) = drawn(plot.board(boards.WALLED, (0, 0, "west", "red")), "pieces")
    assert piece.get_paths()[0].vertices[:, 0].min() == pytest.approx(-0.49)


def test_the_route_is_timed_and_its_passes_are_apart():
    times = drawn(plot.solution(SAMPLE).axes[0], "time")
    solution = graphs.solve(SAMPLE)
    expected = [0] + [k for k, move in enumerate(solution.moves, 1) if move == "forward"]
    assert [int(text.get_text()) for text in times] == expected
    places = [complex(*text.get_position()) for text in times]
    assert min(abs(a - b) for a, b in combinations(places, 2)) > 0.5
    cells = [(round(place.imag), round(place.real)) for place in places]
    assert cells == [solution.states[time][:2] for time in expected]


def test_a_route_splits_by_stage():
    titles = [ax.get_title().split() for ax in plot.solution(CUBE, by="stage").axes]
    assert len(titles) == 6 and sum(int(title[-2]) for title in titles) == 74


def test_without_a_route_the_states_form_a_strip():
    (ax,) = plot.solution(graphs.define("AA", boards.hanoi(2).moves, "CC", label=str)).axes
    assert [text.get_text() for text in drawn(ax, "time")] == ["start", "1: AB", "2: AC", "3: BC"]


def test_the_default_map_tells_the_first_arrival_from_the_win():
    ax = plot.reachability(SAMPLE).axes[0]
    grid = values(ax)
    assert (grid[9, 9], grid[0, 1]) == (39, 0)
    assert [text.get_text() for text in drawn(ax, "won")] == ["won 49"]
    assert grid.mask[3, 0] and grid.mask[0, 0]


def test_panels_share_a_scale():
    panels = plot.reachability(SAMPLE, by="color").axes[:5]
    assert [values(ax)[9, 9] for ax in panels] == [49, 45, 39, 47, 43]
    assert len({drawn(ax, "values")[0].get_clim() for ax in panels}) == 1


@pytest.mark.parametrize(
    ("value", "at_start"), [("distance_to_goal", 0), ("slack", 0), ("count", 20)]
)
def test_other_values(value, at_start):
    assert values(plot.reachability(SAMPLE, value).axes[0])[9, 9] == at_start


def test_dead_cells_are_hatched_and_explained():
    roads = {(0, 1): [(0, 0), (0, 2)], (0, 0): [], (0, 2): []}
    fig = plot.reachability(graphs.from_successors((0, 1), roads, (0, 2), board="..T#."))
    assert drawn(fig.axes[0], "dead")[0].get_path().get_extents().bounds == (-0.5, -0.5, 1, 1)
    assert {"dead: no way to win", "wall", "not reached", "start", "goal"} <= set(legend_of(fig))


def test_traps_are_arrows_from_the_fatal_cell():
    (arrows,) = drawn(plot.traps(CUBE), "fatal")
    tails = {(round(y), round(x)) for x, y in arrows.get_xydata()[::3]}
    assert tails == {state[:2] for state, _, _ in analysis.fatal_moves(CUBE)} != set()


def test_the_state_graph_draws_every_state_and_edge():
    ax = plot.state_graph(CUBE, "layers")
    assert len(drawn(ax, "live")[0].get_offsets()) == len(CUBE) - 120
    assert len(drawn(ax, "dead state")[0].get_xydata()) == 120
    assert lines_drawn(ax) == CUBE.to_undirected().number_of_edges()
    assert np.nanmax(drawn(ax, "solution")[0].get_xdata()) == 74


def test_a_neighborhood_is_labeled_without_overlaps():
    ax = plot.state_graph(SAMPLE, around=(0, 1, "north", "green"), radius=3)
    ax.figure.draw_without_rendering()
    states, moves = drawn(ax, "state"), drawn(ax, "move")
    assert len(states) == len(drawn(ax, "live")[0].get_offsets()) >= 9
    assert {text.get_text() for text in moves} == {"forward", "left", "right"}
    assert not any(
        a.overlaps(b) for a, b in combinations([t.get_window_extent() for t in states], 2)
    )


def test_components_are_counted_and_the_dead_ones_marked():
    ax = plot.components(CUBE)
    sizes = [int(text.get_text().split()[0]) for text in ax.texts]
    assert tuple(sizes) == analysis.stats(CUBE).components
    assert len(drawn(ax, "dead")[0].get_offsets()) == 2


def test_the_dashboard_shows_the_layers():
    bars = drawn(plot.stats(SAMPLE).axes[0], "live")
    assert tuple(bar.get_height() for bar in bars) == analysis.stats(SAMPLE).layers


def test_history_ends_at_the_best_score():
    level = analysis.design(graphs.Monocycle.random(4, 4, seed=0), steps=100, seed=0)
    assert tuple(drawn(plot.history(level), "best")[0].get_xydata()[-1]) == (100, level.score)


def test_pictures_go_where_they_are_told():
    left, right = plt.figure(layout="constrained").subfigures(1, 2)
    ax = left.add_subplot()
    assert plot.board(boards.CUBE, ax=ax) is ax and plot.solution(CUBE, fig=right) is right
    assert len(plt.get_fignums()) == 1


@pytest.mark.parametrize("kind", boards.BUILT_IN)
def test_an_animation_has_a_frame_a_state(kind, tmp_path):
    G = graphs.state_graph(kind.examples()[0])
    animation, solution = plot.animate(G), graphs.solve(G)
    animation.save(tmp_path / "a.gif")
    gif = Image.open(BytesIO((tmp_path / "a.gif").read_bytes()))
    assert gif.n_frames == (len(solution.states) if solution else 1)
    assert plt.get_fignums() == []


@pytest.mark.parametrize("value", ["distance_to_goal", "slack", "count"])
def test_every_cell_of_a_map_agrees_with_networkx(value):
    near = nx.shortest_path_length(SAMPLE, boards.SAMPLE.start)
    far = nx.multi_source_dijkstra_path_length(SAMPLE.reverse(), set(SAMPLE.graph["goals"]))
    grid = values(plot.reachability(SAMPLE, value).axes[0])
    for cell in {state[:2] for state in SAMPLE}:
        states = [state for state in SAMPLE if state[:2] == cell]
        expected = {
            "distance_to_goal": min(far[state] for state in states),
            "slack": min(near[state] + far[state] for state in states) - 49,
            "count": len(states),
        }
        assert grid[cell] == expected[value]


def pixels(fig):
    fig.canvas.draw()
    return np.asarray(fig.canvas.buffer_rgba()).copy()


def test_a_users_image_origin_flips_nothing():
    usual = pixels(plot.reachability(CUBE))
    with plt.rc_context({"image.origin": "lower"}):
        assert (pixels(plot.reachability(CUBE)) == usual).all()


def test_an_animations_title_shows_in_a_dark_style():
    with plt.style.context("dark_background"):
        gif = plot.animate(graphs.state_graph(boards.WALLED)).gif
    top = np.asarray(Image.open(BytesIO(gif)).convert("L"))[:60]
    assert top.min() < 50 and top.max() > 200


def test_subfigures_get_a_layout_that_keeps_them_apart():
    left, right = plt.figure(figsize=(14, 6)).subfigures(1, 2)
    plot.solution(CUBE, by="stage", fig=left), plot.stats(CUBE, fig=right)
    left.figure.draw_without_rendering()
    boxes = [ax.get_tightbbox() for ax in right.axes] + [right.legends[0].get_window_extent()]
    assert not any(a.overlaps(b) for a, b in combinations(boxes, 2))


@pytest.mark.filterwarnings("error")
def test_control_characters_make_a_well_formed_svg():
    puzzle = graphs.Monocycle("S.T", colors=["\x01", "b\x1b"])
    for picture in (plot.solution, plot.state_graph, partial(plot.reachability, by="color")):
        picture(graphs.state_graph(puzzle)).figure.savefig(svg := BytesIO(), format="svg")
        assert ElementTree.fromstring(svg.getvalue()) is not None
    assert ElementTree.fromstring(puzzle._repr_svg_()) is not None


def test_a_dense_graph_has_every_edge_a_region_of_goals_and_a_small_svg():
    G = boards.klotski_graph()
    ax = plot.state_graph(G, thumbnails=True)
    assert lines_drawn(ax) == G.number_of_edges() // 2 and "83,896 edges" in ax.get_title()
    assert "964 goals" in legend_of(ax) and len(ax.child_axes) == 6
    ax.figure.savefig(svg := BytesIO(), format="svg")
    assert len(svg.getvalue()) < 1_500_000


def test_a_move_and_its_reverse_are_one_line_with_no_arrowhead():
    ax = plot.state_graph(
        graphs.state_graph(graphs.define(0, {0: {"a": 1}, 1: {"a": 0, "c": 2}}, 9))
    )
    (arrows,) = ax.findobj(Quiver)
    assert (lines_drawn(ax), arrows.N) == (2, 1)


def test_colors_and_positions_of_ones_own():
    G = graphs.state_graph(boards.hanoi(2))
    pos = {state: (number, number**2) for number, state in enumerate(G)}
    for color, kinds in (
        (lambda s: s[0], 3),
        ({"AA": 1.5, "BB": 2}, 2),
        ("slack", 4),
        ("state", 9),
    ):
        (dots,) = drawn(plot.state_graph(G, pos, color=color), "live")
        assert len(np.unique(dots.get_facecolors(), axis=0)) == kinds
    assert dots.get_offsets().tolist() == [list(place) for place in pos.values()]
    with pytest.raises(ValueError, match="the measures are"):
        plot.state_graph(G, color="depth")


@pytest.mark.parametrize("puzzle", [graphs.SlidingTiles("1 2/0 3"), graphs.Monocycle("S.T")])
@pytest.mark.parametrize("layout", [None, "layers"])
def test_every_state_gets_a_thumbnail_of_its_own(puzzle, layout):
    G = graphs.state_graph(puzzle)
    ax = plot.state_graph(G, layout, thumbnails=True)
    ax.figure.draw_without_rendering()
    assert len(ax.child_axes) == len(G)
    assert not any(a.bbox.overlaps(b.bbox) for a, b in combinations(ax.child_axes, 2))


def test_the_layout_is_the_same_on_every_run_and_suits_the_puzzle():
    G = graphs.state_graph(graphs.Sokoban.examples()[0])
    assert analysis.positions(G) == analysis.positions(G, "distance")


def test_a_students_route_and_a_users_values():
    moves = ["right", "forward", "forward"]
    route = graphs.Solution(moves, graphs.replay(boards.SAMPLE, moves), boards.SAMPLE)
    assert "3 moves, not ending in a goal" in plot.solution(route).get_suptitle()
    assert Image.open(BytesIO(plot.animate(route).gif)).n_frames == 4
    for mine in ({(0, 2): 2.5}, {route.states[2]: 2.5}, lambda s: 2.5 if s[:2] == (0, 2) else None):
        grid = values(plot.reachability(SAMPLE, mine).axes[0])
        assert (grid[0, 2], grid.count()) == (2.5, 1)


def test_key_frames_show_every_push():
    solution = graphs.solve(graphs.Sokoban.examples()[0])
    (ax,) = plot.solution(solution).axes
    lengths = [
        np.abs(np.diff(path.get_xydata(), axis=0)).sum() + 0.25 for path in drawn(ax, "moved")
    ]
    assert sum(lengths) == pytest.approx(sum(map(str.isupper, str(solution))))


def test_traps_shade_where_a_box_is_lost():
    ax = plot.traps(graphs.state_graph(graphs.Sokoban(["######", "#    #", "#@$ .#", "######"])))
    assert not drawn(ax, "fatal") and drawn(ax, "pieces")
    assert drawn(ax, "always")[0].get_path().get_extents().bounds == (0.5, 1.5, 1, 1)


def letters(ax):
    return {text.get_text() for text in ax.texts}


def test_a_tangled_route_splits_itself_and_its_tiles_change():
    G = graphs.state_graph(own.KeysAndDoors.examples()[0])
    panels = [letters(ax) & set("aAbB") for ax in plot.solution(G).axes]
    assert panels == [set("aAbB"), set("bB"), set()] and len(plot.solution(G, by=False).axes) == 1
    assert "✓" in letters(plot.board(boards.CUBE, graphs.solve(CUBE).states[40]))
    assert not letters(plot.reachability(G, by="keys").axes[2]) & set("aAbB")
    frames = ImageSequence.all_frames(
        Image.open(BytesIO(plot.animate(G).gif)), lambda f: f.convert("RGB")
    )
    doors = [
        np.isclose(frame, (160, 82, 45), atol=12).all(axis=2).sum()
        for frame in map(np.asarray, frames)
    ]
    assert doors[0] > 1.5 * doors[5] > 5 * doors[-1]


def test_a_jump_is_an_arc():
    class Leaper(graphs.BoardPuzzle):
        def step(self, state, move, tile):
            return self.State(0, 2 if tile(0, 1) == "#" else 1) if move == "east" else None

    assert len(drawn(plot.solution(graphs.solve(Leaper("S.#.T"))).axes[0], "jump")) == 1


@pytest.mark.parametrize("problem", [SAMPLE, graphs.SlidingTiles.examples()[0]])
def test_searches_share_a_scale_and_can_be_watched(problem):
    traces = [graphs.trace(problem, method) for method in ("bfs", "bidirectional")]
    panels = plot.search(*traces).axes[:2]
    dots = [drawn(ax, "expanded")[0] for ax in panels]
    assert [len(d.get_offsets()) for d in dots] == [len(trace.expanded) for trace in traces]
    assert dots[0].get_clim() == dots[1].get_clim() and all(drawn(ax, "route") for ax in panels)
    assert f"{len(traces[0].expanded):,} expanded" in panels[0].get_title()
    assert Image.open(BytesIO(plot.animate(traces[0]).gif)).n_frames > 40


def test_the_what_if_map_has_a_badge_for_each_edit_that_matters():
    ax, lengths = plot.what_if(boards.SAMPLE), list(analysis.what_if(boards.SAMPLE).values())
    assert len(drawn(ax, "unsolvable")[0].get_paths()) == lengths.count(None)
    assert len(drawn(ax, "shorter")[0].get_paths()) == sum(n < 49 for n in filter(None, lengths))
