"""Puzzles side by side."""

from collections import Counter

import networkx as nx
import pytest

import analysis
import graphs
from analysis import plot
from tests import boards, classics

OPEN, WALLED = graphs.Monocycle(["S...", "...T"]), graphs.Monocycle(["S#..", "...T"])


def drawn(fig, gid):
    return [artist for ax in fig.axes for artist in ax.get_children() if artist.get_gid() == gid]


def nearest(puzzle):
    distances = nx.shortest_path_length(graphs.state_graph(puzzle), puzzle.start)
    return {state[:2]: moves for state, moves in reversed(distances.items())}


def test_boards_share_a_scale_and_a_legend_under_their_own_titles():
    fig = plot.compare({"small": OPEN, "$large$": boards.SAMPLE})
    first, second = drawn(fig, "values")
    assert first.norm is second.norm and first.norm.vmax == max(nearest(boards.SAMPLE).values())
    assert [ax.get_title().split("\n")[0] for ax in fig.axes[:2]] == ["small", "$large$"]
    assert len(fig.legends) == 1 and len(drawn(fig, "route")) == 2 and not drawn(fig, "difference")


def test_two_boards_of_one_size_get_their_difference():
    fig = plot.compare({"open": OPEN, "walled": WALLED})
    grid, before = drawn(fig, "difference")[0].get_array(), nearest(OPEN)
    changes = {cell: moves - before[cell] for cell, moves in nearest(WALLED).items()}
    assert {cell: grid[cell] for cell in changes} == changes and any(changes.values())
    assert grid.count() == len(changes) and len(drawn(fig, "lone")[0].get_paths()) == 1


def test_puzzles_with_no_board_are_the_chart_alone():
    puzzles = {"jugs": classics.JUGS, "toads": classics.TOADS, "bridge": classics.BRIDGE}
    fig = plot.compare(puzzles)
    assert len(fig.axes) == 1
    for line, puzzle in zip(drawn(fig, "layers"), puzzles.values(), strict=True):
        layers = {x: y for x, y in line.get_xydata().tolist() if y}
        assert layers == Counter(analysis.distances(puzzle).values())


@pytest.mark.parametrize("count", [1, 7])
def test_too_few_or_too_many_are_refused(count):
    with pytest.raises(ValueError, match="2 to 6 puzzles"):
        plot.compare(dict.fromkeys(range(count), OPEN))
