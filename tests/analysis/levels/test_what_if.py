import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import analysis
import graphs
from analysis.levels import what_if
from graphs.solution import cost_of
from tests import boards, own, strategies

seeds = st.integers(0, 10**6)
own_puzzles = [
    seeds.map(lambda seed, kind=kind: kind.random(5, 6, seed=seed))
    for kind in (own.Skater, own.Swimmer)
]


@settings(max_examples=100)
@given(st.one_of(strategies.board_puzzles, strategies.warehouses, *own_puzzles))
def test_every_cell_agrees_with_solving_again(puzzle):
    for (row, col), length in analysis.what_if(puzzle).items():
        tile = puzzle.wall if puzzle.rows[row][col] == puzzle.floor else puzzle.floor
        assert length == cost_of(graphs.solve(puzzle.with_tiles({(row, col): tile})))


def test_markers_and_goals_are_left_out_and_few_cells_are_solved_again(monkeypatch):
    solved = []
    monkeypatch.setattr(what_if, "solve", lambda p, **_: solved.append(p) or graphs.solve(p))
    lengths = analysis.what_if(boards.open_monocycle(12))
    assert len(lengths) == 142 and (0, 0) not in lengths and len(solved) < 30


@pytest.mark.parametrize(
    "pick",
    [
        lambda cells: cells[0],
        lambda cells: next(iter(cells)),
        min,
        lambda cells: tuple(next(iter(cells), None)),
        lambda cells: next(next(iter(cells)) for _ in "a generator"),
    ],
    ids=["IndexError", "StopIteration", "ValueError", "TypeError", "RuntimeError"],
)
def test_an_edit_that_erases_an_undeclared_start_is_left_out(pick):
    class Walk(graphs.GridPuzzle):
        @property
        def start(self):
            return pick(self.find("S"))

        def moves(self, cell):
            ahead = (0, cell[1] + 1)
            return {"on": ahead} if ahead in self.find(".") else {}

        def is_goal(self, cell):
            return cell == (0, 2)

        def pieces(self, cell):
            yield graphs.Piece(cell)

    assert analysis.what_if(Walk("S~.")) == {(0, 1): 2, (0, 2): None}
    assert "'~'" in str(analysis.explain(graphs.state_graph(Walk("S~."))))


class Portals(graphs.GridPuzzle):
    """It declares no tile, and takes for granted that each one it looks for is there."""

    @property
    def start(self):
        return self.find("S")[0]

    def moves(self, cell):
        ahead = (0, cell[1] + 1)
        moves = {"on": ahead} if ahead in self.find(".PT") else {}
        if cell in self.find("P"):
            (moves["jump"],) = set(self.find("P")) - {cell}
        return moves

    def is_goal(self, cell):
        return cell == self.find("T")[0]

    def pieces(self, cell):
        yield graphs.Piece(cell)


def test_an_edit_that_erases_a_goal_or_half_a_portal_is_left_out():
    puzzle = Portals("SP#P~T")
    # With the first portal gone, the second is out of reach and never looks for it.
    assert analysis.what_if(puzzle) == {(0, 1): None, (0, 2): None, (0, 4): 4}
    assert "'~'" in str(analysis.explain(graphs.state_graph(puzzle)))


def test_rules_that_fail_on_other_walls_are_not_excused():
    class Careless(Portals):
        def moves(self, cell):
            return {"on": (0, cell[1] + 1)} if self.rows[0][cell[1] + 1] != "#" else {}

    with pytest.raises(IndexError):
        analysis.repairs(Careless("TS#"))


def test_an_edit_beside_the_goal_can_undo_the_win():
    class Moored(graphs.BoardPuzzle):
        def step(self, state, move, tile):
            return self.State(0, 1) if move == "east" and tile(0, 1) != "#" else None

        def wins(self, state, tile):
            return tile(0, 0) == "T" and tile(1, 0) == "."

        def rules_key(self):
            return ()

    assert analysis.what_if(Moored(["S.T", "..."])) == {
        (0, 1): None,
        (1, 0): 2,
        (1, 1): 2,
        (1, 2): None,
    }
