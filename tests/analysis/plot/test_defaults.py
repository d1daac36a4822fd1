"""The pictures that come with no options, one's own words in them, and that they are true."""

from collections import Counter, defaultdict
from io import BytesIO
from itertools import combinations, pairwise

import matplotlib.pyplot as plt
import networkx as nx
import numpy as np
import pytest
from PIL import Image, ImageSequence

import analysis
import graphs
from analysis import plot
from tests import boards, classics
from tests.analysis.plot.test_pictures import CUBE, SAMPLE, drawn, legend_of, values

ROADS = {"mill": {"ford": 37, "keep": 99}, "ford": {"keep": 58}}


def texts(ax, gid):
    return [text.get_text() for text in drawn(ax, gid)]


def test_a_full_size_monocycle_is_on_its_board():
    pos = analysis.positions(boards.open_monocycle(25))
    assert all((round(-y), round(x)) == state[:2] for state, (x, y) in pos.items())


def test_only_what_an_edit_cuts_off_is_gray_when_no_start_can_win():
    G = graphs.state_graph(graphs.define(0, lambda n: {"up": min(n + 1, 5)}, 5))
    G.remove_node(3)
    ax = plot.state_graph(G)
    assert len(drawn(ax, "live")[0].get_offsets()) == 3
    assert len(drawn(ax, "cut off from the start")[0].get_xydata()) == 2


def test_a_field_that_never_goes_back_gives_the_colors():
    ax = plot.state_graph(CUBE)
    live = [state for state in CUBE if state in analysis.distances_to_goal(CUBE)]
    colors = map(tuple, drawn(ax, "live")[0].get_facecolors())
    assert len(set(zip(colors, (state.stage for state in live), strict=True))) == 7
    assert {f"stage {k}" for k in range(7)} <= set(legend_of(ax))
    assert not any("color" in entry for entry in legend_of(plot.state_graph(SAMPLE)))


@pytest.mark.parametrize("layout", [None, "layers", "tree"])
@pytest.mark.parametrize("puzzle", [classics.MISSIONARIES, classics.FERRY, boards.hanoi(2)])
def test_labels_sit_in_their_nodes_and_the_title_is_whole(puzzle, layout):
    ax = plot.state_graph(puzzle, layout)
    ax.figure.draw_without_rendering()
    labels = drawn(ax, "state")
    dots = [*drawn(ax, "live")[0].get_offsets()]
    assert np.allclose([text.get_position() for text in labels], dots)
    boxes = [text.get_window_extent() for text in labels]
    assert not any(a.overlaps(b) for a, b in combinations(boxes, 2))
    assert min(text.get_fontsize() for text in labels) > 8
    for box in [*boxes, ax.title.get_window_extent()]:
        assert ax.figure.bbox.count_contains(box.corners()) == 4


@pytest.mark.parametrize("puzzle", [classics.MISSIONARIES, classics.JUGS, boards.hanoi(3)])
def test_each_move_is_named_on_its_own_edge(puzzle):
    G = graphs.state_graph(puzzle)
    number = {state: k for k, state in enumerate(G)}
    ax = plot.state_graph(G, "distance", edge_labels=lambda u, v, edge: f"{number[u]}>{number[v]}")
    dots = ax.transData.transform([text.get_position() for text in drawn(ax, "state")])
    ways = defaultdict(list)
    for xy in (ax.transData.transform(line.get_xydata()) for line in drawn(ax, "edges")):
        for way in np.split(xy, np.flatnonzero(np.isnan(xy[:, 0])) + 1)[:-1]:
            ends = (np.linalg.norm(dots - end, axis=1).argmin() for end in way[[0, -2]])
            ways[frozenset(ends)].append(np.linspace(way[:-2], way[1:-1], 200).reshape(-1, 2))
    assert len(drawn(ax, "move")) == len(G.edges)
    for text in drawn(ax, "move"):
        ends = list(map(int, text.get_text().split(">")))
        if ends[0] != ends[1]:
            at = ax.transData.transform(text.get_position())
            assert min(np.linalg.norm(way - at, axis=1).min() for way in ways[frozenset(ends)]) < 3


def test_ones_own_labels_and_costs():
    G = graphs.state_graph(graphs.from_successors("mill", ROADS, "keep"))
    assert sorted(texts(plot.state_graph(G), "move")) == ["37", "58", "99"]
    ax = plot.state_graph(G, labels={"mill": "a\n$b$"}, edge_labels={("ford", "keep"): "wade"})
    assert (texts(ax, "state"), texts(ax, "move")) == (["a\n$b$"], ["wade"])
    assert texts(plot.state_graph(G, labels=str.upper), "state") == ["MILL", "FORD", "KEEP"]
    assert texts(plot.state_graph(SAMPLE, labels={boards.SAMPLE.start: "here"}), "state") == [
        "here"
    ]
    with pytest.raises(ValueError, match="1,080 labels"):
        plot.state_graph(SAMPLE, labels=str)


def test_a_puzzles_label_and_name_go_everywhere(tmp_path):
    puzzle = graphs.from_successors("mill", ROADS, "keep", label=str.upper, name="Errand")
    G, ax = graphs.state_graph(puzzle), plot.state_graph(puzzle)
    assert texts(ax, "state") == ["MILL", "FORD", "KEEP"] and "Errand" in ax.get_title()
    assert {"MILL", "FORD", "KEEP"} <= {t.get_text() for t in plot.solution(G).axes[0].texts}
    graphs.export(G, tmp_path / "a.dot")
    assert all(f'label="{x}"' in (tmp_path / "a.dot").read_text() for x in ("MILL", "ford (37)"))


def test_a_set_is_sorted_by_its_values():
    ax = plot.state_graph(graphs.define(frozenset({10, 9, -1}), {}, None))
    assert texts(ax, "state") == ["{-1, 9, 10}"]


def test_a_route_or_some_states_are_highlighted():
    pos = analysis.positions(SAMPLE, "layers")
    route = nx.shortest_path(SAMPLE, boards.SAMPLE.start, (7, 0, "west", "red"))
    (band,) = drawn(plot.state_graph(SAMPLE, pos, highlight=route), "highlight")
    assert band.get_xydata()[::3].tolist() == [list(pos[state]) for state in route[:-1]]
    ax = plot.state_graph(SAMPLE, pos, highlight=set(route[:3]))
    assert len(drawn(ax, "highlighted state")[0].get_xydata()) == 3 and not drawn(ax, "highlight")


def test_the_tree_is_that_of_networkxs_search():
    pos, tree = analysis.positions(SAMPLE, "tree"), nx.bfs_tree(SAMPLE, boards.SAMPLE.start)
    depths = nx.shortest_path_length(tree, boards.SAMPLE.start)
    assert {state: -y for state, (_, y) in pos.items()} == depths
    assert len(set(pos.values())) == len(pos)
    for parent, children in tree.succ.items():
        xs = [pos[child][0] for child in children] or [pos[parent][0]]
        assert xs == sorted(xs) and pos[parent][0] == (xs[0] + xs[-1]) / 2


def test_the_cubes_orientations_are_24_small_cubes():
    ax = plot.state_graph(analysis.quotient(CUBE, "top", "north", "east"), thumbnails=True)
    faces = {tuple(text.get_text() for text in inset.texts) for inset in ax.child_axes}
    assert len(faces) == 24 and {inset.get_xlim() for inset in ax.child_axes} == {(-0.5, 0.5)}


def test_stacked_layers_add_up():
    G = graphs.state_graph(classics.TOADS)
    ax = plot.stats(G, by=lambda line: line.index("_") % 3).axes[0]
    made = nx.shortest_path_length(G, classics.TOADS.start)
    below = Counter()
    for part in range(3):
        counts = Counter(made[line] for line in G if line.index("_") % 3 == part)
        bars = [(bar.get_y(), bar.get_height()) for bar in drawn(ax, str(part))]
        assert bars == [(below[moves], counts[moves]) for moves in range(16)]
        below += counts


def test_the_slack_chart_counts_every_live_state_and_is_left_out_if_it_is_flat():
    near, far = analysis.distances(SAMPLE), analysis.distances_to_goal(SAMPLE)
    (mesh,) = drawn(plot.stats(SAMPLE).axes[1], "slack")
    counts = Counter((near[state] + far[state] - 49, near[state]) for state in SAMPLE)
    assert {place: n for place, n in np.ndenumerate(mesh.get_array().filled(0)) if n} == counts
    assert len(plot.stats(classics.TOADS).axes) == 1


def test_equal_components_are_told_together():
    assert Counter(analysis.stats(CUBE).components) == {60: 19, 1: 11}
    assert "19 of 60 states and 11 of 1 state" in plot.stats(CUBE).get_suptitle()


def test_a_map_follows_all_like_pieces_and_splits_by_a_function():
    grid = values(plot.reachability(classics.Guarini()).axes[0])
    assert grid.tolist() == [[0, 1, 0], [1, None, 1], [0, 1, 0]]
    panels = plot.reachability(SAMPLE, by=lambda rider: rider.color == "green").axes[:2]
    assert [values(ax)[9, 9] for ax in panels] == [39, 49]


def test_optimal_moves_are_not_called_one_way():
    for puzzle in (boards.hanoi(2), boards.hanoi(6)):
        assert "one-way move" not in legend_of(plot.state_graph(puzzle, optimal=True))


@pytest.mark.parametrize("puzzle", [classics.LightsOut(), boards.open_monocycle(12)])
def test_an_open_space_has_no_doors(puzzle):
    assert "There are no doors" in plot.outline(puzzle).get_suptitle()


def test_a_press_is_marked():
    solution = graphs.solve(classics.LightsOut())
    assert len(drawn(plot.solution(solution).axes[0], "pressed")) == solution.length == 5


@pytest.mark.parametrize("goal", [(0, 2), lambda cell: cell[1] == 2])
def test_a_defined_board_shows_a_goal_that_cannot_be_reached(goal):
    (star,) = drawn(plot.solution(graphs.define((0, 0), {}, goal, board="S#T")).axes[0], "goal")
    assert star.get_xydata().round().tolist() == [[2, 0]]


def test_float_costs_are_shaded_by_size():
    costs = np.random.default_rng(0).random((1, 9))
    image = plot.board(graphs.define((0, 0), {}, None, board=costs)).images[0].get_array()
    assert np.argsort(-image[0, :, 0], kind="stable").tolist() == np.argsort(costs[0]).tolist()


def test_any_css_color_and_any_glyph_is_drawn():
    def maze(color="gold", label=""):
        tiles = {"x": graphs.Tile("lava", color, label)}
        return type("Maze", (graphs.BoardPuzzle,), {"tiles": tiles})("SxT")

    image = plot.board(maze("rgb(255, 0, 51)")).images[0].get_array()
    assert image[0, 1].tolist() == [1, 0, 0.2]
    assert len({maze(label=c)._repr_mimebundle_()[0]["image/png"] for c in "→←é×★"}) == 5


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("picture", [plot.state_graph, plot.reachability, plot.stats])
def test_tight_layout_does_no_harm(picture):
    figure = picture(SAMPLE).figure
    plt.tight_layout()
    assert figure.get_constrained_layout()


def test_a_figure_that_cannot_be_laid_out_is_refused_and_left_whole():
    left, right = plt.figure().subfigures(1, 2)
    left.colorbar(left.subplots().imshow([[1, 2]]))
    with pytest.raises(ValueError, match="constrained"):
        plot.stats(SAMPLE, fig=right)
    plt.savefig(BytesIO())


def test_an_animation_keeps_the_nearest_delay_and_each_frame_differs():
    gif = Image.open(BytesIO(plot.animate(graphs.Monocycle("S....T"), fps=35).gif))
    frames = [(f.info["duration"], f.convert("RGB").tobytes()) for f in ImageSequence.Iterator(gif)]
    assert [delay for delay, _ in frames] == [30] * 6 + [2000]
    assert all(a != b for (_, a), (_, b) in pairwise(frames))


@pytest.mark.parametrize("depth", [2, 4, 6])
def test_no_field_passes_for_a_stage_in_the_first_few_moves(depth):
    part = graphs.state_graph(boards.SAMPLE, depth=depth)
    around = plot.state_graph(SAMPLE, around=boards.SAMPLE.start, radius=depth)
    for ax in (plot.state_graph(part), around):
        assert ax.figure.axes[-1].get_ylabel() == "moves from the start"
    assert not any("cell" in text.get_text() for text in plot.stats(part).legends[0].get_texts())


def test_a_short_edge_between_long_labels_keeps_its_name():
    G = graphs.state_graph(boards.SAMPLE, depth=4)
    assert Counter(texts(plot.state_graph(G), "move")) == Counter(
        m for *_, m in G.edges(data="move")
    )
    assert len(texts(plot.state_graph(classics.FERRY), "move")) == 10


def test_a_move_whose_reverse_was_edited_out_is_not_one_way():
    legend = legend_of(plot.state_graph(analysis.optimal_subgraph(boards.hanoi(2))))
    assert "move" in legend and "one-way move" not in legend


def test_no_slack_is_negative():
    field = graphs.from_successors((0, 0), nx.grid_2d_graph(3, 3), (1, 1))
    assert plot.stats(field).axes[1].get_yticks()[0] == 0
