"""The pictures of a board with no solution mark what `explain` names."""

import numpy as np
import pytest

import analysis
import graphs
from analysis import plot
from tests import classics

STUCK = graphs.TravelingCube.examples()[1]
WALLED = graphs.Monocycle(["S..#..", "...#.T", "...#.."])


class Wader(graphs.BoardPuzzle):
    def step(self, state, move, tile):
        if tile(*graphs.COMPASS[move]) not in "#~":
            return self.State(*graphs.COMPASS[move])


def outlined(fig, gid):
    shapes = [c for ax in fig.axes for c in ax.collections if c.get_gid() == gid]
    corners = [path.vertices for shape in shapes for path in shape.get_paths()]
    return {tuple(np.round((v.min(0) + v.max(0)) / 2).astype(int)[::-1].tolist()) for v in corners}


def title_of(fig):
    return " ".join((fig.get_suptitle() or fig.axes[0].get_title()).split())


@pytest.mark.parametrize("draw", [plot.solution, plot.reachability])
@pytest.mark.parametrize(
    ("puzzle", "stop"),
    [
        (STUCK, {(0, 0)}),
        (WALLED, {(0, 3), (1, 3), (2, 3)}),
        (Wader(["S.#..", "..~.T", "..#.."]), {(1, 2)}),
        (classics.jumping_maze(["2222", "2222", "2222", "222T"]), {(1, 3), (3, 1)}),
    ],
)
def test_the_place_where_progress_stops_is_outlined_under_the_reason(draw, puzzle, stop):
    G = graphs.state_graph(puzzle)
    fig = draw(G)
    assert outlined(fig, "stop") == stop
    assert analysis.explain(G).data["reason"] in title_of(fig)
    assert not any(shape.get_hatch() for ax in fig.axes for shape in [*ax.collections, *ax.patches])


def test_the_cells_that_are_reached_are_shaded():
    assert outlined(plot.solution(WALLED), "reached") == set(np.ndindex(3, 3))


def test_the_route_that_gets_furthest_does_four_colors_and_ends_beside_the_fifth():
    furthest = analysis.explain(STUCK).data["furthest"]
    assert furthest.stage == 4 and furthest.row + furthest.col == 1


def test_an_outline_with_no_slow_field_says_so():
    assert "no doors" in title_of(plot.outline(graphs.state_graph(classics.JUGS)))
