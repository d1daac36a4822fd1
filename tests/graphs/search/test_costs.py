"""Moves with costs, searches that outgrow a graph, and limits on time."""

from decimal import Decimal
from fractions import Fraction
from math import inf, nan
from random import Random

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import analysis
import graphs
from analysis import plot
from graphs.search import options
from tests import boards, strategies

ENGINES = (None, "networkx", "scipy")


class SlowTurns(graphs.Monocycle):
    def step_cost(self, state, move, tile):
        return 1 if move == "forward" else 3


class Cavern(graphs.BoardPuzzle):
    """Entering a cell costs its number, and -1 is a wall."""

    wall, floor, markers, start = "-1", "1", "", graphs.BoardPuzzle.State(0, 0)
    format = graphs.GridFormat(spaced=True)
    space = graphs.BoardSpace("1059", max_size=(5, 5))

    def landmarks(self):
        return {(len(self.rows) - 1, len(self.rows[0]) - 1): "T"}

    def step(self, state, move, tile):
        if tile(*graphs.COMPASS[move]) != "-1":
            return self.State(*graphs.COMPASS[move])

    def step_cost(self, state, move, tile):
        ahead = tile(*graphs.COMPASS[move])
        return 1 if ahead == "T" else int(ahead)

    def rules_key(self):
        return ()


def by_networkx(rows):
    grid = nx.grid_2d_graph(len(rows), len(rows[0]), create_using=nx.DiGraph)
    end = len(rows) - 1, len(rows[0]) - 1

    def price(_, cell, edge):
        number = 1 if cell == end else int(rows[cell[0]][cell[1]])
        return None if number < 0 else number

    return nx.single_source_dijkstra_path_length(grid, (0, 0), weight=price).get(end)


def random_cavern(rng):
    side, numbers = (
        rng.choice([2, 4, 12, 25]),
        rng.choice([[0, 1], [-1, 1, 2, 3, 14], [0, 0, 5, -1, 9]]),
    )
    return Cavern(
        [list(map(str, rng.choices(numbers, k=side))) for _ in range(rng.randint(1, side))]
    )


caverns = st.integers(0, 10**6).map(Random).map(random_cavern)


def test_turns_that_cost_three():
    ride = SlowTurns(boards.SAMPLE.rows)
    G = graphs.state_graph(ride)
    assert {graphs.solve(ride, engine=engine).cost for engine in ENGINES} == {77}
    assert G.graph["weight"] == "cost" and {w for *_, w in G.edges(data="weight")} == {1}
    assert graphs.solve(G, weight="weight").cost == graphs.solve(ride, weight="weight").cost == 49
    assert "77 sec" in ride.answer(1, graphs.solve(ride)) and graphs.check(ride) == []
    assert "costs 77, in 49 moves, and 6 are that cheap" in str(analysis.explain(G))


@given(caverns)
def test_every_engine_finds_the_same_cheapest_path(puzzle):
    walked = graphs.define(puzzle.start, puzzle.moves, puzzle.is_goal)
    found = graphs.solve(graphs.state_graph(puzzle))
    assert (found and found.cost) == by_networkx(puzzle.rows)
    for problem in (puzzle, walked):
        for other in (graphs.solve(problem, engine=engine) for engine in ENGINES):
            assert other == found and (other and other.cost) == (found and found.cost)
    informed = graphs.solve(walked, method="astar", heuristic=lambda state: 0)
    assert (informed and informed.cost) == by_networkx(puzzle.rows)


@given(caverns.filter(lambda puzzle: len(puzzle.rows[0]) <= 4))
def test_boards_of_numbers_are_written_read_and_edited(puzzle):
    text = Cavern.to_text([puzzle] * 2)
    assert Cavern.parse(text) == Cavern.parse(f"Caves\n{text.replace(' ', '  ')}") == [puzzle] * 2
    edits = {
        cell: "-1" if puzzle.rows[cell[0]][cell[1]] == "1" else "1"
        for cell in analysis.what_if(puzzle)
    }
    assert analysis.what_if(puzzle) == {
        c: by_networkx(puzzle.with_tiles({c: t}).rows) for c, t in edits.items()
    }


def test_a_board_of_numbers_as_it_is_typed_and_drawn():
    text = "0 -1 14\n2 30 1"
    puzzle = Cavern(text)
    assert [puzzle] == Cavern.parse(text) == [
        Cavern(np.array([[0, -1, 14], [2, 30, 1]]).astype(str))
    ] and str(puzzle) == text
    assert puzzle.find("14") == [(0, 2)] and graphs.solve(puzzle).cost == 33
    assert {"14", "30"} <= {label.get_text() for label in plot.board(puzzle).texts}
    assert "<canvas" in analysis.explore(graphs.state_graph(puzzle)).html


@pytest.mark.parametrize("cost", [-1, nan, inf, "2", None, (1,), 1j, np.array([1, 2])])
@pytest.mark.parametrize("call", [graphs.solve, graphs.state_graph])
def test_a_bad_cost_is_named(cost, call):
    class Faulty(SlowTurns):
        def step_cost(self, state, move, tile):
            return cost

    for puzzle in (Faulty("S.T"), graphs.define(0, lambda n: [("on", 1, cost)], 1)):
        with pytest.raises(ValueError, match="a cost is a finite number"):
            call(puzzle)


@pytest.mark.parametrize("unit", [np.uint8(100), 0.1, Fraction(1, 3), Decimal("0.1"), True])
def test_any_number_is_a_cost(unit):
    puzzle = graphs.define(
        0, lambda n: [("a", n + 1, unit), ("b", n + 2, unit + unit)] if n < 6 else [], 6
    )
    G = graphs.state_graph(puzzle)
    assert float(graphs.solve(puzzle).cost) == pytest.approx(6 * float(unit))
    assert analysis.stats(G).optimal_solutions == 13 and plot.stats(G) and analysis.explore(G)


def test_a_search_with_costs_stops_at_its_goal():
    def moves(n):
        return [("+1", n + 1)] + [("x2", 2 * n, 0.5)] * (n > 3)

    assert graphs.solve(graphs.define(1, moves, 17)).cost == 5
    endless = graphs.define(1, lambda n: {"+1": n + 1, "x2": 2 * n}, 17)
    assert graphs.solve(endless, weight=lambda u, v, edge: len(str(v))).cost == 7
    assert graphs.solve(SlowTurns(["S....T" + "." * 2000] + ["." * 2006] * 2000)).cost == 8


def test_free_moves_in_a_circle_do_not_hang_a_count():
    G = graphs.state_graph(Cavern(["0 0 0 0"] * 3 + ["0 0 0 10"]))
    found = list(analysis.optimal_solutions(G))
    assert analysis.stats(G).optimal_solutions == inf and "infinitely many" in str(
        analysis.explain(G)
    )
    assert len(found) == len({tuple(solution.states) for solution in found}) == 184  # OEIS A007764
    with pytest.raises(ValueError, match="no meaning"):
        analysis.difficulty(G)
    with pytest.raises(ValueError, match="these have costs"):
        graphs.solve(G, method="bidirectional")


def test_a_key_that_is_right_for_moves_can_be_wrong_for_costs():
    roads = {
        (0, ""): [("a", (1, "a"), 1), ("b", (1, "b"), 2)],
        (1, "a"): [("c", (2, ""), 9)],
        (1, "b"): [("c", (2, ""), 1)],
    }
    puzzle = graphs.define((0, ""), lambda state: roads.get(state, []), (2, ""))
    verdict = analysis.check_key(graphs.state_graph(puzzle), 0)
    assert (verdict.expected, verdict.got, verdict.discarded) == (3, 10, (1, "b"))
    with pytest.raises(ValueError, match="loses a solution of 2 moves, at a cost of 3"):
        graphs.solve(puzzle, key=lambda state: state[0])


def test_falsify_and_design_go_by_cost():
    def fewest_moves(puzzle):
        return sum(puzzle.shape) - 2

    assert analysis.falsify(lambda p: by_networkx(p.rows), Cavern, tries=120, seed=1) is None
    found = analysis.falsify(fewest_moves, Cavern, seed=1)
    assert found.expected == by_networkx(found.puzzle.rows) != found.got
    level = analysis.design(Cavern(["111"] * 3), steps=300, seed=1)
    assert level.score == by_networkx(level.puzzle.rows) > 20


@given(strategies.puzzles, st.integers(0, 40))
def test_a_search_that_outgrows_its_graph_gives_the_same_path(puzzle, size):
    walked = graphs.define(puzzle.start, puzzle.moves, puzzle.is_goal)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(options, "GRAPH_UP_TO", size)
        assert (
            graphs.solve(walked) == graphs.solve(puzzle) == graphs.solve(puzzle, engine="networkx")
        )


def test_networkx_searches_the_founding_puzzles_at_full_size(monkeypatch):
    searched, search = [], nx.generic_bfs_edges
    monkeypatch.setattr(
        nx, "generic_bfs_edges", lambda G, *rest: searched.append(G) or search(G, *rest)
    )
    for puzzle in (boards.open_monocycle(25), boards.open_cube(30), boards.open_monocycle(100)):
        assert graphs.solve(puzzle)
    assert len(searched) == 2


@pytest.mark.parametrize(
    ("puzzle", "method"),
    [
        *(
            (graphs.SlidingTiles((0, *range(15, 0, -1))), m)
            for m in ("bfs", "astar", "bidirectional")
        ),
        (graphs.define(0, lambda n: [("on", n + 1, 2)], -1), "bfs"),
        (boards.open_monocycle(1000), "bfs"),
        (SlowTurns(boards.open_monocycle(1000).rows), "bfs"),
    ],
)
def test_seconds_end_a_search(puzzle, method):
    with pytest.raises(graphs.TooManyStates, match=r"no solution .* more than 0.01 s.*seconds="):
        graphs.solve(puzzle, method=method, seconds=0.01)


def test_a_greedy_search_solves_korfs_first_and_says_that_it_may_be_long():
    puzzle = graphs.SlidingTiles("14 13 15 7 11 12 9 5 6 0 2 1 4 8 10 3", goal=range(16))
    found = graphs.solve(puzzle, method="greedy", max_states=100_000)
    assert found.length >= 57 and puzzle.is_goal(graphs.replay(puzzle, found.moves)[-1])
    assert not found.is_shortest and "perhaps not the best" in repr(found)


def test_a_bare_search_gets_its_pictures_from_a_board():
    rows = ["S.#", "..T"]

    def moves(state):
        row, col, steps = state
        for name, (down, right) in graphs.COMPASS.items():
            if (
                0 <= row + down < 2
                and 0 <= col + right < 3
                and rows[row + down][col + right] != "#"
            ):
                yield name, (row + down, col + right, (steps + 1) % 3)

    G = graphs.state_graph(graphs.define((0, 0, 0), moves, (1, 2, 0), board="\n".join(rows)))
    assert plot.solution(G).findobj(lambda artist: artist.get_gid() == "route")
    assert plot.reachability(G) and plot.traps(G) and plot.board(G) and plot.state_graph(G, "board")
    assert plot.search(graphs.trace(G)) and plot.animate(G) and analysis.explore(G)
    with pytest.raises(ValueError, match="a row and a column"):
        graphs.define("a", {}, "b", board=rows)
