"""Any state has a picture, and any graph a layout that suits it."""

from collections import namedtuple

import matplotlib as mpl
import matplotlib.pyplot as plt
import networkx as nx
import numpy as np
import pytest
from IPython.core.interactiveshell import InteractiveShell
from matplotlib.text import Text

import analysis
import graphs
from analysis import plot
from graphs.display.portraits import portrait_of
from tests import boards, classics

PANCAKES = classics.pancakes((4, 6, 2, 5, 1, 3))
SHAPED = {
    "a string": classics.TOADS,
    "numbers": PANCAKES,
    "a record": classics.MISSIONARIES,
    "a set": classics.FERRY,
    "cells": classics.PEGS,
    "rows": classics.FIVE,
    "stacks": classics.TUBES,
    "a record with a set": classics.BRIDGE,
}


def texts_in(picture):
    picture.figure.draw_without_rendering()
    return [text.get_text() for text in picture.figure.findobj(Text) if text.get_text()]


def with_gid(picture, gid):
    return picture.findobj(lambda artist: artist.get_gid() == gid)


def as_text(puzzle):
    portrait = portrait_of(puzzle, [puzzle.start])
    rows = [[" "] * portrait.look.shape[1] for _ in portrait.look.rows]
    for (row, col), shape, _, text, *_ in portrait.pieces(puzzle.start):
        rows[row][col] = text or {"dot": ".", "circle": "o"}[shape]
    return [" ".join(" ".join(row).split()) for row in rows]


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("a string", ["T T T _ F F F"]),
        ("numbers", ["4 6 2 5 1 3"]),
        ("a record", ["missionaries cannibals boat", "3 3 left"]),
        ("a set", [". . . ."]),
        ("cells", [".", "o o", "o o o", "o o o o", "o o o o o"]),
        ("rows", ["4 1 2", "5 0 3"]),
        ("stacks", ["b r g . .", "g b r . .", "r g b . ."]),
        ("a record with a set", ["across torch", ". . . . near"]),
    ],
)
def test_a_state_is_drawn_from_its_shape(name, expected):
    assert as_text(SHAPED[name]) == expected


@pytest.mark.parametrize(
    "puzzle",
    [
        graphs.from_successors("mill", {"mill": ["ford"], "ford": ["keep"]}, "keep"),
        graphs.from_successors(1, lambda n: [n + 1], 4),
        graphs.from_successors((0, 0), lambda s: [(0, s[1] + 1)], (0, 2), label=sum),
        graphs.from_successors((0,) * 999, lambda s: [(1, *s[:-1])], lambda s: s[1]),
    ],
)
def test_anything_else_is_written(puzzle):
    assert portrait_of(puzzle, [puzzle.start]) is None and plot.solution(puzzle)
    with pytest.raises(ValueError, match="only text"):
        plot.animate(puzzle)


@pytest.mark.parametrize("name", SHAPED)
def test_the_picture_reaches_all_that_draws_a_board(name):
    puzzle = SHAPED[name]
    assert with_gid(plot.board(puzzle), "pieces") and with_gid(plot.solution(puzzle), "changed")
    assert with_gid(plot.state_graph(puzzle, thumbnails=True), "thumbnail")
    assert plot.animate(puzzle).gif and "<polygon" in graphs.solve(puzzle)._repr_svg_()
    assert 'id="board"' in analysis.explore(puzzle).html
    with pytest.raises(ValueError, match="needs a board"):
        plot.reachability(puzzle)


@pytest.mark.parametrize("puzzle", [classics.towers(4, "ABC"), PANCAKES, classics.FERRY])
def test_a_value_keeps_its_color(puzzle):
    states, colors = list(graphs.state_graph(puzzle)), set()
    for some in (states[:1], states[-1:], states):
        portrait = portrait_of(puzzle, some)
        colors |= {(p.label, p.color) for s in some for p in portrait.values(s) if p.label}
    assert len(colors) == len(dict(colors)) == len({color for _, color in colors})


@pytest.mark.parametrize(("discs", "moves"), [(3, 7), (9, 511)])
def test_a_row_for_each_move_with_its_change_marked(discs, moves):
    fig = plot.solution(classics.towers(discs, "ABC"))
    (changed,) = with_gid(fig, "changed")
    assert len(changed.get_paths()) == moves and max(fig.get_size_inches()) < 16
    assert discs > 3 or {"start", "AC", "AB", "Solved in 7 moves"} <= set(texts_in(fig))


def test_two_fields_are_the_default_for_jugs_and_for_a_flag():
    ax = plot.state_graph(classics.JUGS)
    assert (ax.get_xlabel(), ax.get_ylabel()) == ("the 2nd item", "the 1st item")
    assert analysis.positions(classics.JUGS, (0, 1))[3, 4] == (3, 4)
    ax = plot.state_graph(classics.MISSIONARIES)
    assert (ax.get_xlabel(), ax.get_ylabel()) == ("missionaries", "cannibals")
    places = analysis.positions(classics.MISSIONARIES, ("cannibals", 0))
    assert len(set(places.values())) == 16
    assert all(np.round(at).tolist() == [s[1], s[0]] for s, at in places.items())
    with pytest.raises(ValueError, match="the field boat has 'left'"):
        analysis.positions(classics.MISSIONARIES, ("boat", "cannibals"))


def test_a_small_maze_is_drawn_on_its_board():
    maze = classics.jumping_maze(["1111", "1111", "111T"])
    assert plot.state_graph(maze).images and not plot.state_graph(maze, labels=str).images


def passes_through(ax, states):
    """List the states over which a drawn edge runs, by its distance from them in points."""
    ax.figure.draw_without_rendering()
    to_points = lambda xy: ax.transData.transform(xy) * 72 / ax.figure.dpi  # noqa: E731
    centers, hits = to_points(states), []
    for line in (*with_gid(ax, "edges"), *with_gid(ax, "solution")):
        xy = line.get_xydata()
        for path in np.split(xy, np.flatnonzero(np.isnan(xy[:, 0])) + 1)[:-1]:
            path = to_points(path[:-1])
            dense = np.linspace(path[:-1], path[1:], 400 // len(path) + 2).reshape(-1, 2)
            gaps = np.linalg.norm(dense[:, None] - centers, axis=2)
            ends = gaps[0].argmin(), gaps[-1].argmin()
            hits += [k for k in np.flatnonzero(gaps.min(axis=0) < 3.5) if k not in ends]
    return hits


@pytest.mark.parametrize(
    ("puzzle", "layout"),
    [
        (classics.JUMPS, "board"),
        (classics.jumping_maze(["23" * 12] * 23 + ["32" * 11 + "3T"]), "board"),
        (classics.JUGS, (1, 0)),
        (classics.jugs(7, 11, 6), (1, 0)),
        (classics.towers(3, "ABC"), "layers"),
        (classics.towers(4, "ABC"), "layers"),
        (classics.TOADS, "distance"),
    ],
)
def test_no_edge_passes_through_a_state(puzzle, layout):
    ax = plot.state_graph(puzzle, layout, edge_labels=False)
    (dots,) = with_gid(ax, "live")
    assert passes_through(ax, np.asarray(dots.get_offsets())) == []


def test_a_route_does_not_run_through_another_goal():
    rows, bits = ["@...x", ".###X", "y.YZz"], {"x": 1, "y": 2, "z": 4}

    def moves(state):
        for way, (down, right) in graphs.COMPASS.items():
            row, col = state[0] + down, state[1] + right
            tile = rows[row][col] if 0 <= row < 3 and 0 <= col < 5 else "#"
            if tile != "#" and (not tile.isupper() or state[2] & bits[tile.lower()]):
                yield way, (row, col, state[2] | bits.get(tile, 0))

    puzzle = graphs.define((0, 0, 0), moves, lambda s: s[:2] == (1, 0) and s[2] == 7, board=rows)
    ax = plot.state_graph(puzzle)
    assert passes_through(ax, np.asarray(with_gid(ax, "live")[0].get_offsets())) == []


@pytest.mark.parametrize(
    "puzzle", [PANCAKES, classics.LightsOut(), classics.lock("202"), classics.PEGS]
)
def test_a_tangle_is_drawn_as_its_solutions(puzzle):
    G = graphs.state_graph(puzzle)
    ax, summary = plot.state_graph(G), analysis.stats(G)
    assert f"pass {len(analysis.optimal_subgraph(G)):,} of {len(G):,} states" in ax.get_title()
    assert [text.get_text() for text in with_gid(ax, "count")] == [f"{n:,}" for n in summary.layers]
    assert bool(with_gid(ax, "dead states")) == bool(summary.dead_states)
    assert analysis.positions(G, "solutions").keys() == set(G)
    assert "edges" in plot.state_graph(G, color="slack").get_title()


@pytest.mark.parametrize("puzzle", [classics.towers(5, "ABCD"), boards.CUBE, boards.SAMPLE])
def test_a_shape_keeps_its_picture(puzzle):
    assert "edges" in plot.state_graph(puzzle).get_title()


def test_the_solutions_take_costs_labels_and_keys_and_refuse_none():
    assert (
        "cheapest solutions pass 8 of 30"
        in plot.state_graph(classics.BRIDGE, "solutions").get_title()
    )
    assert "462513" in texts_in(
        plot.state_graph(PANCAKES, "solutions", labels=lambda s: "".join(map(str, s)))
    )
    keyed = graphs.state_graph(classics.towers(3, "ABCD"), key=lambda state: state)
    assert "classes of states" in plot.state_graph(keyed, "solutions").get_title()
    with pytest.raises(ValueError, match="no solution"):
        plot.state_graph(classics.jugs(2, 4, 3), "solutions")


def test_a_path_is_folded_into_rows():
    (dots,) = with_gid(plot.state_graph(classics.rings(6)), "live")
    assert len(np.unique(np.asarray(dots.get_offsets())[:, 1])) == 6


MACHINE = {"idle": {"wait": "idle", "go": "busy"}, "busy": {"poll": "busy", "stop": "done"}}


def test_loops_are_named_and_no_goal_is_no_failure():
    machine = graphs.define("idle", MACHINE, None)
    for picture in (plot.state_graph(machine), plot.state_graph(machine, edge_labels=True)):
        assert {"wait", "go", "poll", "stop"} <= set(texts_in(picture))
    for picture in (plot.state_graph, plot.solution, plot.stats, plot.outline):
        said = " ".join(texts_in(picture(machine))).lower()
        assert "no solution" not in said and "puzzle:" not in said


def test_letters_get_colors_of_their_own():
    look = graphs.define((0, 0), {}, None, board=".RBJrZ").look
    assert len({look.tiles[char].color for char in "RBJZ"}) == 4
    assert look.tiles["R"].color == look.tiles["r"].color


def test_a_piece_shows_the_number_that_it_hides():
    ax = plot.board(classics.jumping_maze(["71", "1T"]))
    assert [text.get_zorder() for text in ax.texts if text.get_text() == "7"] == [5.5]


def test_the_users_style_is_kept_and_their_text_stays_text():
    puzzle = graphs.define((0, 0), {(0, 0): {"a_b": (1, 0)}}, (1, 0), board=".&\n^$", name="#1")
    with mpl.rc_context({"text.usetex": True}):
        fig = plot.board(puzzle).figure
    assert not [t for t in fig.findobj(Text) if t.get_usetex() and set("#&^$") & set(t.get_text())]
    with mpl.rc_context({"font.family": "DejaVu Serif"}):
        ax = plot.state_graph(graphs.define("idle", MACHINE, "done"))
    assert {text.get_fontname() for text in ax.texts} == {"DejaVu Serif"}
    fig = plot.reachability(boards.SAMPLE, by="color", fig=plt.figure(layout="tight"))
    fig.draw_without_rendering()
    assert not any(ax.bbox.overlaps(fig.axes[-1].bbox) for ax in fig.axes[:-1])


def test_a_state_graph_shows_its_counts_in_ipython():
    shell = InteractiveShell.instance()
    try:
        formatter = shell.display_formatter.formatters["text/plain"]
        G, other = graphs.state_graph(boards.SAMPLE), nx.DiGraph()
        assert formatter(G) == "<State graph of Monocycle: 1,080 states, 2,710 edges, 4 goals>"
        assert formatter(other) == repr(other) and not hasattr(G, "_repr_pretty_")
        formatter.for_type(nx.Graph, lambda G, printer, _: printer.text("mine"))
        assert formatter(graphs.state_graph(boards.SAMPLE)) == "mine"
    finally:
        InteractiveShell.clear_instance()


def test_a_record_with_a_row_and_a_col_but_no_look_is_only_data():
    Spot = namedtuple("Spot", "row col fuel")
    walk = graphs.from_successors(
        Spot(0, 0, 3), lambda s: [Spot(0, s.col + 1, s.fuel - 1)][: s.fuel], (0, 3, 0)
    )
    assert (
        plot.animate(walk).gif
        and analysis.explore(walk).html
        and not with_gid(plot.board(walk), "start")
    )
