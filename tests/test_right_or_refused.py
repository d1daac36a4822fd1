"""Cases that once gave a wrong answer in silence, or refused right input."""

from dataclasses import dataclass, field
from typing import NamedTuple

import networkx as nx
import numpy as np
import pytest

import analysis
import graphs
from analysis import plot
from analysis.judging.judge import _are_close
from tests.boards import CUBE, SAMPLE


def test_a_subclass_of_the_cube_sees_its_letters():
    class Reentering(graphs.TravelingCube):
        def step(self, cube, move, tile):
            done = self.order[: cube.stage]
            return super().step(cube, move, lambda *at: "w" if tile(*at) in done else tile(*at))

    assert graphs.solve(Reentering(CUBE.rows, CUBE.order)).length == 50


@pytest.mark.parametrize(
    ("puzzle", "fields"),
    [
        (SAMPLE, {"heading": "North"}),
        (SAMPLE, {"color": "Green"}),
        (CUBE, {"top": "r"}),
        (CUBE, {"stage": 7}),
        (graphs.Robot.examples()[0], {"heading": "n"}),
        (graphs.Bloxorz.examples()[0], {"pose": "upright"}),
    ],
)
def test_a_misspelled_field_is_refused_by_name(puzzle, fields):
    for problem in (puzzle, graphs.state_graph(puzzle)):
        with pytest.raises(ValueError, match=f"its {next(iter(fields))} is"):
            graphs.solve(problem, goal=puzzle.start._replace(**fields))


@pytest.mark.parametrize("method", ["bfs", "astar", "idastar", "greedy"])
def test_every_method_refuses_a_goal_that_is_misread(method):
    fork = graphs.define(
        (0, 0), lambda s: {"a": (1, 0), "b": (2, 0)} if s == (0, 0) else {}, lambda s: s == [1, 0]
    )
    with pytest.raises(TypeError, match="with a list"):
        graphs.solve(fork, method=method, heuristic=None if method == "bfs" else lambda s: 0)


@pytest.mark.parametrize(
    ("got", "expected", "is_close"),
    [
        ("-1", "inf", False),
        ("infinity", "inf", False),
        ("1e999", "2e999", False),
        ("1_0", "10.0", False),
        ("\uff12", "2.0", False),
        ("+.5e1", "5.0", True),
        ("0x1p3", "8.0", True),
        ("inf", "inf", True),
    ],
)
def test_numbers_are_judged_as_scanf_reads_them(got, expected, is_close):
    assert _are_close([got], [expected]) == is_close


def test_what_if_refuses_an_edited_graph():
    G = graphs.state_graph(graphs.Monocycle("S..T"))
    assert plot.what_if(G)
    G.remove_nodes_from(G.graph["goals"])
    with pytest.raises(ValueError, match="edited"):
        plot.what_if(G)


class Dial:
    def __init__(self, at):
        self.at = at

    def __eq__(self, other):
        return self.at == other.at

    def __hash__(self):
        return hash(self.at)


class Seat(NamedTuple):
    row: str
    col: str


@pytest.mark.parametrize(
    "puzzle",
    [
        graphs.define(Dial(0), lambda dial: {"on": Dial((dial.at + 1) % 5)}, Dial(1)),
        graphs.define(Seat("a", "x"), lambda seat: {"on": Seat(*seat[::-1])}, Seat("x", "a")),
        graphs.from_successors(tuple(np.zeros(2, int)), lambda _: [(0, 1)], (0, 1), board=[".."]),
    ],
)
def test_odd_states_are_drawn_and_explored(puzzle):
    assert "1 move" in plot.solution(puzzle).get_suptitle()
    assert plot.state_graph(puzzle) and analysis.explore(puzzle)


def test_explain_copes_with_a_constructor_that_needs_its_start():
    class Maze(graphs.GridPuzzle):
        goal_tiles = "T"

        def __init__(self, rows):
            super().__init__(rows)
            self.start = next(iter(self.find("S")))

        def moves(self, cell):
            return {"east": (0, cell[1] + 1)} if self.tile(0, cell[1] + 1) != "#" else {}

    assert "walled off" in str(analysis.explain(Maze("S.#T")))


@pytest.mark.parametrize("method", ["astar", "idastar"])
def test_a_heuristic_may_come_from_small_integers(method):
    table = np.arange(300, -1, -1).clip(0, 255).astype(np.uint8)
    line = graphs.define(0, lambda n: {"on": min(n + 1, 300)}, 300)
    for heuristic in (table.__getitem__, dict(enumerate(table))):
        assert graphs.solve(line, method=method, heuristic=heuristic).length == 300


@pytest.mark.parametrize("kind", [nx.Graph, nx.MultiDiGraph])
def test_successors_may_be_a_graphs_adjacency(kind):
    G = kind([(0, 1, {"weight": 2}), (1, 2, {"weight": 2}), (0, 2, {"weight": 9})])
    assert graphs.solve(graphs.from_successors(0, lambda n: G[n], 2)).length == 1
    assert graphs.solve(graphs.from_successors(0, lambda n: G[n], 2, weighted=True)).cost == 4


def test_a_path_may_begin_at_home(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    ride = graphs.Monocycle("S.T")
    ride.write([ride], "~/ride.txt")
    analysis.tablebase(ride).save("~/ride.npz")
    graphs.export(graphs.state_graph(ride), "~/ride.json")
    assert list(ride.read("~/ride.txt")) == [ride] and analysis.Tablebase.load("~/ride.npz", ride)
    assert len(list(tmp_path.iterdir())) == 3


def test_a_red_car_that_is_free_by_chance_is_doubted():
    with pytest.warns(graphs.ParseWarning, match="another car"):
        graphs.RushHour.parse("....AA\n......\n......\n...B..\nXX.B..\n......\n")


def ring(size, ladder=None, jump=7):
    def moves(state):
        ahead, back = (state[0] + 1) % size, (state[0] - 1) % size
        if ladder is not None:
            ahead = ahead + (jump - 1) * (state[0] == ladder)
        return [("on", (ahead, state[1])), ("back", (back, state[1]))]

    return graphs.define((0, 0), moves, [(size // 2, 0)], reversible=True)


@pytest.mark.parametrize("vectorized", [False, True])
@pytest.mark.parametrize("jump", [7, 9_000])
def test_a_table_is_refused_for_one_new_move_unless_it_is_trusted(vectorized, jump, tmp_path):
    analysis.tablebase(ring(6_000), vectorized=vectorized).save(path := tmp_path / "ring.npz")
    assert analysis.Tablebase.load(path, ring(6_000))[0, 0] == 3_000
    changed = ring(6_000, 1_003, jump)
    with pytest.raises(ValueError, match="other rules"):
        analysis.Tablebase.load(path, changed)
    assert analysis.Tablebase.load(path, changed, trust=True)[0, 0] == 3_000


def test_sums_of_floats_that_differ_by_a_bit_are_one_layer():
    roads = {"s": {"a": 1, "b": 1}, "a": {"x": 0.1}, "x": {"g": 0.2}, "b": {"g": 0.3}}
    layers = analysis.tablebase(graphs.from_successors("s", roads, "g")).layers
    assert layers == {0: 1, 0.2: 1, 0.3: 2, 1.3: 1}


@dataclass(frozen=True)
class Linked:
    at: int
    parent: object = field(default=None, compare=False, repr=False)

    def __post_init__(self):
        object.__setattr__(self, "cached", hash(("at", self.at)))

    def __hash__(self):
        return self.cached


def test_a_table_takes_states_with_a_parent_and_a_cached_hash(tmp_path):
    puzzle = graphs.define(Linked(0), lambda n: {"on": Linked((n.at + 1) % 2_000, n)}, Linked(3))
    analysis.tablebase(puzzle).save(path := tmp_path / "linked.npz")
    assert analysis.Tablebase.load(path, puzzle)[Linked(4)] == 1_999
