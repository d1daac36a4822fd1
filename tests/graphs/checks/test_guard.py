"""Rules in other shapes have their own door, and a misreading is refused by name."""

from collections import namedtuple
from decimal import Decimal
from fractions import Fraction
from functools import cache, partial

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

import analysis
import graphs
from analysis import plot
from tests import boards

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")

ROADS = {"mill": {"ford": 3, "keep": 9}, "ford": {"mill": 3, "keep": 4}, "keep": {"ford": 4}}
CALLS = [
    *(graphs.solve, graphs.state_graph, analysis.explain, graphs.trace),
    partial(graphs.solve, engine="scipy"),
]


def leaps(cell):
    steps = [(a, b) for a in (-2, -1, 1, 2) for b in (-2, -1, 1, 2) if abs(a) != abs(b)]
    return [(r, c) for a, b in steps if 0 <= (r := cell[0] + a) < 8 and 0 <= (c := cell[1] + b) < 8]


def test_the_knights_trip_is_one_line(tmp_path):
    trip = graphs.from_successors((0, 0), leaps, (7, 7), board=["." * 8] * 8)
    found = graphs.solve(trip)
    assert found.length == 6 and found.moves == found.states[1:]
    assert graphs.replay(trip, str(found)) == found.states and graphs.check(trip) == []
    assert analysis.stats(trip).optimal_solutions == 108  # OEIS A120399
    assert analysis.explain(trip).verdict == "solvable" and analysis.explore(trip).html
    for picture in (plot.solution, plot.state_graph, plot.reachability, plot.stats, plot.traps):
        assert picture(trip).figure.axes
    graphs.export(graphs.state_graph(trip), tmp_path / "trip.json")


@given(st.integers(0, 10**6), st.sampled_from([nx.Graph, nx.DiGraph, nx.MultiGraph]), st.booleans())
def test_every_form_of_successors_agrees_with_networkx(seed, kind, is_weighted):
    G = kind(nx.gnm_random_graph(9, 12, seed, directed=kind is nx.DiGraph))
    lists = nx.to_dict_of_lists(G)
    forms = [(G, False), (lists, False), (lists.get, False)]
    if is_weighted:
        costs = {u: {v: (u + v + seed) % 5 for v in G[u]} for u in G}
        for u, v, edge in G.edges(data=True):
            edge["weight"] = costs[u][v]
        pairs = {u: list(costs[u].items()) for u in G}
        forms[1:] = [(costs, False), (costs.get, True), (pairs, True), (pairs.get, True)]
    expected = nx.single_source_dijkstra_path_length(G, 0).get(8)
    for successors, weighted in forms:
        found = graphs.solve(graphs.from_successors(0, successors, 8, weighted=weighted))
        assert (found and found.cost) == expected


class Dial:
    def __init__(self, at):
        self.at = at


def count_down(state):
    return [("down", (state[0] - 1, 0))] * (state[0] > 0)


def add_to(items):
    return [("add", items | {len(items)})] * (len(items) < 3)


def east(cell):
    return [((cell[0] + 1, cell[1]), "east", 1)]


def two_roads(state):
    if state != "out" and state[0] < 3000:
        yield from ((road, (state[0] + 1, road)) for road in ("low", "high"))
    if state == (1501, "high"):
        yield "door", "out"


KM = {1: {2: 30, 3: 90}, 2: {1: 30, 3: 40}, 3: {2: 40}}
MISREAD = {
    "km": (lambda: graphs.define("mill", ROADS, "keep"), "from_successors"),
    "km by a function": (lambda: graphs.define("mill", ROADS.get, "keep"), "from_successors"),
    "km of numbered towns": (lambda: graphs.define(1, KM, 3), "from_successors"),
    "lists": (lambda: graphs.define("a", {"a": ["b"]}, "b"), "from_successors"),
    "a graph": (lambda: graphs.define(0, nx.path_graph(3), 2), "from_successors"),
    "bare cells": (lambda: graphs.define((0, 0), leaps, (7, 7)), "from_successors"),
    "bare numbers": (lambda: graphs.define(0, lambda n: [n + 1], 3), "from_successors"),
    "bare words": (lambda: graphs.define("ab", lambda w: [w[::-1]], "ba"), "from_successors"),
    "state first": (lambda: graphs.define((0, 0), east, (2, 0)), "in that order"),
    "cost second": (lambda: graphs.define("a", lambda s: [("go", 1, "b")], "b"), "in that order"),
    "no flag": (lambda: graphs.from_successors("a", {"a": [("b", 2)]}, "b"), "weighted=True"),
    "a dict of what": (lambda: graphs.from_successors("mill", ROADS.get, "keep"), "weighted=True"),
    "names first": (lambda: graphs.from_successors("a", {"a": [("go", "b")]}, "b"), "define"),
    "costs first": (lambda: graphs.from_successors("a", {"a": [(3, "b")]}, "b"), "comes first"),
    "pairs by a function": (
        lambda: graphs.from_successors("a", lambda s: [("b", 2)] * (s == "a"), "b"),
        "weighted=True",
    ),
    "one word": (lambda: graphs.from_successors("mill", {"mill": "ford"}, "ford"), "list of one"),
    "JSON": (lambda: graphs.from_successors(0, {"0": [1], "1": [2]}, 2), "JSON"),
    "JSON, by its keys": (lambda: graphs.from_successors("0", {"0": [1], "1": [2]}, 2), "JSON"),
    "JSON of moves": (lambda: graphs.define(0, {"0": {"on": 1}}, 1), "JSON"),
    "a goal as text": (lambda: graphs.from_successors(0, nx.path_graph(3), "2"), "one way"),
    "edges": (lambda: graphs.define(0, nx.to_dict_of_dicts(nx.path_graph(3)), 2), "from_succ"),
    "a list": (lambda: graphs.define((3, 1), count_down, [0, 0]), "as a tuple"),
    "a set": (lambda: graphs.define(frozenset(), add_to, {0, 1}), "as a frozenset"),
    "nested lists": (lambda: graphs.define(((1,),), {}, [[0]]), "tuples for lists"),
    "a test of a list": (lambda: graphs.define((3, 1), count_down, lambda s: s == [0, 0]), "list"),
    "many as one": (lambda: graphs.define("in", {"in": {"go": 3}}, (3, 4)), "write a list"),
}


@pytest.mark.parametrize("name", MISREAD)
@pytest.mark.parametrize("call", CALLS)
def test_a_misreading_is_refused_by_name(name, call):
    make, cause = MISREAD[name]
    with pytest.raises((TypeError, ValueError), match=cause):
        call(make())


@pytest.mark.parametrize("call", [graphs.solve, graphs.state_graph, analysis.census])
def test_states_with_no_equality_are_named(call):
    dial = graphs.define(Dial(0), lambda d: {"on": Dial((d.at + 1) % 4)}, lambda d: d.at == 5)
    with pytest.raises(TypeError, match="__eq__"):
        call(dial, max_states=500)


def test_a_key_is_tested_at_every_pair_before_no_solution():
    with pytest.raises(ValueError, match="different keys"):
        graphs.solve(graphs.define((0, "low"), two_roads, "out"), key=lambda state: state[0])


@pytest.mark.parametrize("name", [("add", 2), 0, 3, None, "on"])
@pytest.mark.parametrize("call", CALLS)
def test_right_rules_with_no_solution_pass_in_silence(name, call):
    assert call(graphs.define(0, lambda n: [(name, (n + 2) % 8)], 3)) is not False


@pytest.mark.parametrize("call", [*CALLS[:1], *CALLS[2:], lambda p: CALLS[0](CALLS[1](p))])
def test_a_move_with_several_outcomes_is_warned_of(call):
    lake = {"bank": [("skate", "hole"), ("skate", "far side")], "hole": [], "far side": []}
    with pytest.warns(RuntimeWarning, match="no chance here"):
        call(graphs.define("bank", lake.get, "far side"))


class Maze(graphs.BoardPuzzle):
    def step(self, state, move, tile):
        if tile(*graphs.COMPASS[move]) != "#":
            return self.State(*graphs.COMPASS[move])


def test_a_missing_goal_is_named():
    with pytest.warns(RuntimeWarning, match="no goal tile 'T'.*goal_tiles = \"E\""):
        assert graphs.solve(Maze("S..E")) is None
    assert graphs.solve(Maze("S..#")) is None
    assert "no goal tile 'T'" in graphs.check(Maze("S..#"))[0]
    assert "no goal tile 'T'" in str(analysis.explain(Maze("S..#")))


@pytest.mark.parametrize(
    ("base", "rows", "length"),
    [(graphs.Monocycle, "S....E....T", 6), (graphs.Bloxorz, "X..E..O", 2)],
)
def test_a_built_in_puzzle_obeys_its_goal_tiles(base, rows, length):
    tiles = {"goal_tiles": "E" if base is graphs.Monocycle else "Z", "alphabet": None}
    rows = rows.replace("E", tiles["goal_tiles"])
    assert graphs.solve(type("Other", (base,), tiles)(rows)).length == length


def test_states_of_x_and_y_are_not_drawn_as_rows_and_columns():
    rows = ["#######", "#.....#", "#######"]
    walk = graphs.from_successors(
        (1, 1), lambda at: [(at[0] + 1, 1)] * (at[0] < 5), (5, 1), board=rows
    )
    assert graphs.solve(walk).length == 4
    with pytest.raises(ValueError, match="row 2, column 1"):
        plot.solution(walk)


class Hexagons(Maze):
    move_names = ("e", "w", "ne", "nw", "se", "sw")

    def step(self, state, move, tile):
        down = {"n": -1, "s": 1}.get(move[0], 0)
        right = state.row % 2 - (move[1] == "w") if down else (1 if move == "e" else -1)
        return None if tile(down, right) == "#" else self.State(down, right)


class Corner(Maze):
    def wins(self, state, tile):
        return state[:2] == (3, 2)


class Tolls(Maze):
    def step_cost(self, state, move, tile):
        return [1, 2, 3, 4, 5][state.col]


class Portal(Maze):
    def step(self, state, move, tile):
        return self.State(1, 1) if state in {(2, 0)} else super().step(state, move, tile)


FIELD = ["S....", ".....", ".....", ".....", "....T"]
SEARCHES = [*CALLS, partial(graphs.solve, method="astar", heuristic=lambda state: 0)]


@pytest.mark.parametrize("kind", [Hexagons, Corner, Tolls, Portal])
@pytest.mark.parametrize("call", SEARCHES)
def test_rules_that_depend_on_the_position_are_refused(kind, call):
    with pytest.raises(ValueError, match="always 0"):
        call(kind(FIELD))


class Offsets(Maze):
    def step(self, state, move, tile):
        down, right = graphs.COMPASS[move]
        row, col = state.row + down, state.col + right
        if tile(row, col) != "#" and tile(0, 0) != "T":
            return state._replace(row=row, col=col)


class Cached(Maze):
    step = cache(Maze.step)


class Counting(Maze):
    calls = 0

    def step(self, state, move, tile):
        self.calls += 1
        return super().step(state, move, tile)


@pytest.mark.parametrize("kind", [Offsets, Cached, Counting])
def test_harmless_uses_of_the_position_or_of_self_pass(kind):
    assert graphs.solve(kind(FIELD)).length == graphs.solve(kind(FIELD), key=repr).length == 8
    assert kind is Cached or graphs.why_not_spread(kind(FIELD)) is None


class Flagged(Maze):
    has_key = False

    def step(self, state, move, tile):
        self.has_key |= tile(0, 0) == "k"
        if self.has_key or tile(*graphs.COMPASS[move]) != "D":
            return super().step(state, move, tile)


@pytest.mark.parametrize("rows", ["k...SDT", "kS...DT"])
@pytest.mark.parametrize("call", [graphs.solve, graphs.state_graph, analysis.distances])
def test_a_flag_on_self_is_refused(rows, call):
    with pytest.raises(ValueError, match=r"self\.has_key"):
        call(Flagged(rows))


def test_rules_that_change_during_a_plain_search_are_refused():
    held = set()

    def moves(cell):
        held.update(["key"] * (cell == 0))
        return [after for after in (cell - 1, cell + 1) if 0 <= after < 5 or (held and after == 5)]

    with pytest.raises(ValueError, match="did not during the search"):
        graphs.solve(graphs.from_successors(4, moves, 5))


class OnTheClass(Maze):
    bag = set()

    def step(self, state, move, tile):
        self.bag.update(tile(0, 0).strip(".SD"))
        if self.bag or tile(*graphs.COMPASS[move]) != "D":
            return super().step(state, move, tile)


class ByTheClassName(Maze):
    def step(self, state, move, tile):
        if tile(0, 0) == "k":
            ByTheClassName.has_key = True
        if hasattr(self, "has_key") or tile(*graphs.COMPASS[move]) != "D":
            return super().step(state, move, tile)


POCKET = []


class InAGlobal(Maze):
    def step(self, state, move, tile):
        POCKET.extend(tile(0, 0).strip(".SD"))
        if POCKET or tile(*graphs.COMPASS[move]) != "D":
            return super().step(state, move, tile)


class DoorInOneRow(Maze):
    def step(self, state, move, tile):
        if tile(*graphs.COMPASS[move]) != "D" or state.row == 2:
            return super().step(state, move, tile)


class DearerEastward(Maze):
    def step_cost(self, state, move, tile):
        return 1 + state.col


class Breadcrumb(graphs.BoardPuzzle):
    State = namedtuple("State", "row col last", defaults=[None])

    def step(self, state, move, tile):
        if tile(*graphs.COMPASS[move]) != "#":
            return self.State(*graphs.COMPASS[move], (state.row, state.col))


EVERY_WAY = [
    *SEARCHES,
    *(analysis.distances, analysis.census),
    partial(graphs.solve, method="greedy", heuristic=lambda state: 0),
    partial(graphs.solve, weight=lambda *_: 1),
    partial(graphs.solve, key=repr),
    partial(graphs.state_graph, key=repr),
    partial(graphs.solve, goal=lambda state: False),
]


@pytest.mark.parametrize("kind", [Flagged, OnTheClass, ByTheClassName, InAGlobal])
@pytest.mark.parametrize("call", EVERY_WAY)
def test_a_flag_is_refused_under_every_option_and_again_the_next_time(kind, call):
    puzzle = kind("k.S..D.T")
    for _ in range(2):
        with pytest.raises(ValueError, match=r"the rules change .*(has_key|bag|POCKET)"):
            call(puzzle)


@pytest.mark.parametrize("kind", [DoorInOneRow, DearerEastward, Breadcrumb])
@pytest.mark.parametrize("call", EVERY_WAY)
def test_the_position_is_refused_under_every_option(kind, call):
    with pytest.raises(ValueError, match="always 0"):
        call(kind(["S..#T", "...#.", "...D."]))


class Guided(Maze):
    stride = 1

    def step(self, state, move, tile):
        down, right = graphs.COMPASS[move]
        far = self.stride if tile(0, 0) == "=" else 1
        return super().step(state, move, tile) and self.State(down, far * right)

    def is_hopeless(self, state):
        return not self.find("T")

    def heuristic(self, state):
        return abs(self.find("T")[0][1] - state.col)


@pytest.mark.parametrize(
    "members", [{"stride": 6}, {"step_cost": lambda self, s, m, tile: tile(0, 0) != "="}]
)
def test_inherited_claims_are_not_used_under_other_rules(members):
    assert graphs.solve(type("Exit", (Guided,), {"goal_tiles": "E"})("S.E")).length == 2
    belts = type("Belts", (Guided,), members)(["S.....T", ".#####.", "======="])
    with pytest.warns(RuntimeWarning, match="is not used"):
        found = graphs.solve(belts, method="astar")
    assert found.cost == graphs.solve(belts).cost < 6


def test_a_relabeling_among_the_same_values_is_refused():
    puzzle = graphs.define(3, lambda n: {"double": 2 * n % 11, "add": (n + 1) % 11}, 9)
    G = graphs.state_graph(puzzle)
    with pytest.raises(ValueError, match="relabeled"):
        graphs.solve(nx.convert_node_labels_to_integers(G))
    assert graphs.solve(G.reverse()).length == nx.shortest_path_length(G, 9, 3)


@given(st.integers(2, 40), st.integers(0, 39), st.integers(0, 39))
def test_a_false_claim_to_be_reversible_never_changes_a_census(size, tail, head):
    G = nx.DiGraph(nx.path_graph(size))
    G.add_edge(tail % size, head % size)
    claimed = graphs.from_successors(0, G, None, reversible=True)
    try:
        layers = analysis.census(claimed, max_states=3 * size).layers
    except ValueError as refusal:
        assert "declared reversible" in str(refusal) and not G.has_edge(head % size, tail % size)
    else:
        assert layers == tuple(map(len, nx.bfs_layers(G, 0)))


def test_a_vectorized_census_does_not_overflow():
    def powers(exponent):
        return graphs.define(
            (2,), lambda s: {"a": (s[0] ** exponent % 1297,), "b": ((2 * s[0] + 1) % 1297,)}, None
        )

    assert analysis.census(powers(3), vectorized=True).layers == analysis.census(powers(3)).layers
    with pytest.raises(ValueError, match="overflow"):
        analysis.census(powers(7), vectorized=True)


def test_a_key_with_free_moves_keeps_the_count():
    def moves(state):
        return [("flip", (state[0], -state[1]), 0), ("go", (min(state[0] + 1, 2), state[1]), 1)]

    puzzle = graphs.define((0, 1), moves, lambda state: state[0] == 2)
    keyed = analysis.stats(graphs.state_graph(puzzle, key=lambda state: state[0]))
    assert keyed.optimal_solutions == analysis.stats(puzzle).optimal_solutions == float("inf")


@pytest.mark.parametrize("kind", [float, Decimal, Fraction])
def test_costs_of_any_kind_are_drawn_and_printed_alike(kind):
    class Tenths(graphs.Monocycle):
        format = graphs.GridFormat(solved="{cost}")

        def step_cost(self, state, move, tile):
            return kind("0.1" if move == "forward" else "0.3")

    ride = Tenths(["S....T"])
    assert ride.answer(1, graphs.solve(ride)) == str(kind("0.8"))
    assert analysis.best_moves(ride, ride.start) == ["right"]
    assert "0.8" in str(analysis.explain(ride)) and "999" not in str(analysis.explain(ride))
    for picture in (plot.state_graph, plot.reachability, plot.stats, plot.outline, plot.what_if):
        picture(ride).figure.draw_without_rendering()
    with pytest.raises(ValueError, match=r"not \{time\}"):
        graphs.GridFormat(solved="{time}")


@pytest.mark.parametrize("extra", [1.0, 0.5])
def test_huge_costs_do_not_make_unequal_solutions_tie(extra):
    roads = {0: {1: 1e13, 2: 1e13}, 1: {3: extra}, 2: {3: extra + 1}}
    assert analysis.stats(graphs.from_successors(0, roads, 3)).optimal_solutions == 1
    for cost, cause in ((1e308, "at most"), (10**400, "at most"), (1e17, "lose whole units")):
        with pytest.raises(ValueError, match=cause):
            graphs.solve(graphs.from_successors(0, {0: {1: cost}, 1: {2: extra}}, 2))


def test_one_odd_level_keeps_the_rows_of_the_others():
    class Ice(graphs.Monocycle):
        def step_cost(self, state, move, tile):
            return {"~": 0, "!": -1}.get(tile(0, 0), 1)

    rows = analysis.rank([Ice("S.~..T"), Ice("S....T"), Ice("S.!..T")]).rows
    assert [(row.case, row.note[:10]) for row in rows] == [
        (2, ""),
        (1, "free moves"),
        (3, "the move '"),
    ]


def test_a_wrapper_is_a_puzzle():
    class Wrapper:
        def __getattr__(self, name):
            return getattr(boards.SAMPLE, name)

    G = graphs.state_graph(Wrapper())
    G.remove_edge(*next(iter(G.edges)))
    assert analysis.Survey(G).edit
