import pickle
from dataclasses import dataclass
from enum import Enum
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import analysis
import graphs
from analysis import plot
from graphs.model.places import caption_of, is_one_piece, pieces_of
from tests.games import GAMES, Chase, Walk, beyond

ROWS = ["....", ".#..", "...."]


class Guard(NamedTuple):
    row: int
    col: int
    heading: str


class Heist(NamedTuple):
    speed: tuple
    thief: tuple
    guard: Guard
    loot: frozenset


@dataclass(frozen=True)
class Point:
    x: int
    y: int


class Way(Enum):
    UP = 1


def along(*states):
    return graphs.from_successors(
        states[0], {a: [b] for a, b in pairwise(states)}, None, board=ROWS
    )


def seen(puzzle, state):
    return [(p.cell, p.shape, p.heading) for p in pieces_of(puzzle, state)]


@pytest.mark.parametrize(
    ("state", "pieces", "caption"),
    [
        (((0, 1), "east"), [((0, 1), "circle", "east")], ""),
        ((Way.UP, (0, 1)), [((0, 1), "circle", "north")], ""),
        (((0, 1), (0, -1)), [((0, 1), "circle", "west")], ""),
        (((0, 1), 3), [((0, 1), "circle", None)], "3"),
        (((2, 3), (0, 0)), [((2, 3), "circle", None), ((0, 0), "circle", None)], ""),
        ((0, 1, frozenset({(2, 2)})), [((0, 1), "circle", None), ((2, 2), "box", None)], ""),
        ((0, 1, (1, 1)), [((0, 1), "circle", None)], "(1, 1)"),
        (((0, 1), (True, False), "ab"), [((0, 1), "circle", None)], "(True, False), ab"),
        (frozenset({(2, 2), (0, 0)}), [((0, 0), "box", None), ((2, 2), "box", None)], ""),
        (("go", (np.int64(2), np.int8(1))), [((2, 1), "circle", None)], "go"),
        (("go", Point(3, 0)), [((0, 3), "circle", None)], "go"),
    ],
)
def test_the_cells_in_a_state_are_its_pieces(state, pieces, caption):
    puzzle = along(state)
    assert (seen(puzzle, state), caption_of(puzzle, state)) == (pieces, caption)


def test_pieces_are_named_by_their_fields_and_a_pair_that_leaves_the_board_is_none():
    first = Heist((0, 0), (0, 0), Guard(2, 3, "N"), frozenset({(0, 3)}))
    later = Heist((-2, 0), (0, 3), Guard(1, 3, "W"), frozenset())
    puzzle = along(first, later)
    assert [piece.name for piece in pieces_of(puzzle, first)] == ["thief", "guard", "loot"]
    assert seen(puzzle, first)[1:] == [((2, 3), "circle", "north"), ((0, 3), "dot", None)]
    assert caption_of(puzzle, later) == "speed (-2, 0)"


def test_a_piece_may_be_gone():
    puzzle = along(((0, 0), (2, 2)), ((0, 1), None))
    assert len(pieces_of(puzzle, ((0, 0), (2, 2)))) == 2
    assert seen(puzzle, ((0, 1), None)) == [((0, 1), "circle", None)]


@pytest.mark.parametrize("states", [["abc"], [7], [(9, 9)], [((0, 0), "a"), ((0, 9), "a")]])
def test_define_refuses_a_board_only_with_no_piece(states):
    with pytest.raises(ValueError, match="holds a"):
        along(*states)


def test_the_player_is_whoever_starts_on_the_first_marker():
    chase = Chase(["S.T", "###", "M.."])
    assert graphs.solve(chase).moves == ["east", "east"]
    assert [piece.name for piece in chase.pieces(chase.start)] == ["hero", "monster"]


class Maze(graphs.BoardPuzzle):
    def step(self, state, move, tile):
        return None if tile(*graphs.COMPASS[move]) == "#" else self.State(*graphs.COMPASS[move])


@given(st.permutations("ST####.........."))
def test_a_walk_has_the_graph_of_the_same_board_puzzle(tiles):
    rows = ["".join(tiles[k : k + 4]) for k in range(0, 16, 4)]
    ours, theirs = graphs.state_graph(Walk(rows)), graphs.state_graph(Maze(rows))
    assert set(ours.edges(data="move")) == set(theirs.edges(data="move"))
    assert ours.graph["goals"] == theirs.graph["goals"]


def test_the_defaults_give_way_to_fields_and_to_later_bases():
    class Corner:
        def is_goal(self, cell):
            return cell == (0, 1)

    class Mixed(graphs.GridPuzzle, Corner):
        markers, goal_tiles, moves = "S", "T", Walk.moves

    @dataclass(frozen=True)
    class Trip(Walk):
        start: tuple
        fuel: int

    assert graphs.solve(Mixed("S.T")).length == graphs.solve(Trip("S.T", (0, 1), 5)).length == 1


def test_a_default_that_cannot_serve_says_what_to_write():
    with pytest.raises(TypeError, match="needs is_goal"):
        graphs.solve(type("Aimless", (Walk,), {"goal_tiles": ""})("S."))
    with pytest.raises(TypeError, match="a start of its own"):
        graphs.solve(type("Nowhere", (Walk,), {"markers": ""})(".T"))


def test_pieces_of_ones_own_win_and_a_bare_cell_still_has_a_route():
    class Red(Walk):
        def pieces(self, cell):
            yield graphs.Piece(cell, color="red")

    assert pieces_of(Red("S.T"), (0, 1))[0].color == "red" and is_one_piece(Red("S.T"), (0, 1))


def test_a_goal_may_be_a_cell_or_a_state_of_several_cells():
    assert graphs.solve(GAMES["tank"], goal=(0, 2)).length == 2
    assert graphs.solve(GAMES["twins"], goal=((0, 1), (3, 4))).moves == ["east"]


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_each_game_is_checked_drawn_and_explained(game):
    G = graphs.state_graph(game)
    assert graphs.check(game) == []
    assert f"takes {graphs.solve(G).length} moves" in str(analysis.explain(G))
    for picture in (plot.board, plot.solution, plot.reachability, plot.traps):
        assert picture(G).figure.axes
    assert plot.animate(G) and analysis.explore(G)


def test_what_was_found_is_not_stored():
    ice = GAMES["ice"]
    plot.board(ice)
    assert b"found_pieces" not in pickle.dumps(ice)


class Bounded(graphs.BoardPuzzle):
    def step(self, state, move, tile):
        row, col = beyond(state, move)
        if row < 0 or col < 0 or tile(row, col) == "#":
            return None
        return self.State(row, col)


class Portal(Maze):
    def step(self, state, move, tile):
        if tile(*graphs.COMPASS[move]) == "a":
            return self.State(*self.find("b")[0])
        return super().step(state, move, tile)


class RightPortal(Maze):
    def step(self, state, move, tile):
        down, right = graphs.COMPASS[move]
        if tile(down, right) == "a":
            (a, b), (c, d) = self.find("a")[0], self.find("b")[0]
            return self.State(down + c - a, right + d - b)
        return super().step(state, move, tile)


@pytest.mark.parametrize("margin", [0, 300])
@pytest.mark.parametrize(
    ("wrong", "rows"),
    [(Bounded, [".T...", "...S.", "#..#.", "...#.", "##..."]), (Portal, [".Sa#bT"])],
)
def test_a_step_in_real_cells_is_refused_with_the_move_and_both_cures(wrong, rows, margin):
    board = [row + "#" * margin for row in rows]
    with pytest.raises(ValueError, match=r"the move '\w+'.*GridPuzzle.*a plain 0"):
        graphs.solve(wrong(board))


def test_a_step_may_work_out_an_offset_from_the_board():
    assert graphs.solve(RightPortal([".Sa#bT"])).length == 2


@given(st.permutations("ST####.........."))
def test_a_test_of_the_bounds_never_gives_a_wrong_answer(tiles):
    rows = ["".join(tiles[k : k + 4]) for k in range(0, 16, 4)]
    try:
        found = graphs.solve(Bounded(rows))
    except ValueError:
        return
    right = graphs.solve(Walk(rows))
    assert (found and found.length) == (right and right.length)
