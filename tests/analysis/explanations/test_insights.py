"""Each kind of sentence that `explain` says, checked by brute force on random puzzles."""

import re
from collections import Counter
from itertools import combinations, pairwise, permutations, product
from math import gcd, inf
from random import Random
from typing import NamedTuple

import networkx as nx
import pytest

import analysis
import graphs
from tests import boards, classics


class Spot(NamedTuple):
    row: int
    col: int
    stage: int = 0


def random_maze(seed):
    """A few corridors with some one-way steps, in which two cells each advance the stage."""
    rng = Random(seed)
    floor = nx.grid_2d_graph(rng.randint(1, 4), rng.randint(4, 9))
    floor.remove_edges_from([edge for edge in floor.edges if rng.random() < 0.2])
    ways = floor.to_directed()
    ways.remove_edges_from([edge for edge in ways.edges if rng.random() < 0.04 * (seed % 2)])
    stages = rng.choice([0, 2, 3])
    posts = [rng.sample(sorted(floor), 2) for _ in range(stages)] + [[]]

    def moves(spot):
        for cell in ways[spot[:2]]:
            yield f"{cell[0]}{cell[1]}", Spot(*cell, spot.stage + (cell in posts[spot.stage]))

    return graphs.define(Spot(0, 0), moves, Spot(*max(floor), stages))


class Truth:
    def __init__(self, puzzle):
        self.puzzle, self.G = puzzle, graphs.state_graph(puzzle)
        self.made = nx.shortest_path_length(self.G, puzzle.start)
        (self.goal,) = self.G.graph["goals"]
        self.best = list(nx.all_shortest_paths(self.G, puzzle.start, self.goal))

    def shape(self, name):
        plain, size = self.G.to_undirected(), len(self.G)
        if name == "a tree":
            return nx.is_tree(plain)
        if sides := re.fullmatch(r"a grid of (\d+) by (\d+)", name):
            return nx.is_isomorphic(plain, nx.grid_2d_graph(*map(int, sides.groups())))
        return nx.is_isomorphic(
            plain, {"a path": nx.path_graph, "a cycle": nx.cycle_graph}[name](size)
        )

    def farthest(self, _):
        return [s for s in self.G if self.made[s] >= self.made[self.goal]] == [self.goal]

    def none_farther(self, _):
        return self.made[self.goal] == max(self.made.values())

    def moves(self, names):
        return graphs.replay(self.puzzle, names.split(", ")) in self.best

    def forced(self, span):
        first, last = map(int, span)
        return all(
            set(self.G[path[time]]) - {path[time - 1] if time else None} == {path[time + 1]}
            for path in self.best
            for time in range(first - 1, last)
        )

    def greedy_length(self, state):
        if state == self.goal:
            return 0
        rest = self.G.subgraph(s for s in self.G if s.stage >= state.stage)
        apart = nx.shortest_path_length(rest, state)
        ends = {s: far for s, far in apart.items() if s.stage > state.stage or s == self.goal}
        soonest = min(ends.values(), default=inf)
        return min(
            (far + self.greedy_length(s) for s, far in ends.items() if far == soonest), default=inf
        )

    def haste(self, result):
        # Of the states that tie, the explanation follows those that make the next change soonest.
        length = int(result.split()[1]) if result.startswith("takes") else inf
        return length >= self.greedy_length(self.puzzle.start) and length > self.made[self.goal]

    def stage_time(self, pair):
        stage, time = map(int, pair)
        return any(path[time].stage == stage > path[time - 1].stage for path in self.best)

    def longest_leg(self, pair):
        stage, moves = map(int, pair)
        legs = [Counter(state.stage for state in path[:-1]) for path in self.best]
        return any(leg[stage - 1] == moves >= max(map(leg.get, range(stage))) for leg in legs)

    def seldom(self, pair):
        name, often = pair
        counts = {
            sum(getattr(u, name) != getattr(v, name) for u, v in pairwise(p)) for p in self.best
        }
        return counts == {int(often.replace("once", "1").replace("twice", "2").split()[0])}

    def lost(self, count):
        return int(count) == len(set(self.G) - {self.goal, *nx.ancestors(self.G, self.goal)})


CLAIMS = {
    r"states form (a \w+(?: of \d+ by \d+)?)": Truth.shape,
    r"(goal is the farthest)": Truth.farthest,
    r"(none is farther)": Truth.none_farther,
    r"goes: ([^.]*)": Truth.moves,
    r"moves (\d+) to (\d+) are forced": Truth.forced,
    r"as soon as possible (takes \d+|leads to a dead end)": Truth.haste,
    r"stage (\d) at (\d+)": Truth.stage_time,
    r"longest leg, to stage (\d), takes (\d+)": Truth.longest_leg,
    r"can be lost: from (\d+)": Truth.lost,
}


def test_every_sentence_is_true_and_each_kind_is_said():
    said = Counter()
    for puzzle in filter(graphs.solve, map(random_maze, range(400))):
        explanation, truth = analysis.explain(puzzle), Truth(puzzle)
        assert len(explanation.sentences) == str(explanation).count(". ") + 1 <= 5
        for pattern, is_true in CLAIMS.items():
            for claim in re.findall(pattern, str(explanation)):
                assert is_true(truth, claim), (pattern, str(explanation))
                said[pattern] += 1
    assert said.keys() == CLAIMS.keys()


def test_what_seldom_changes_does_so_in_every_shortest_solution():
    said = 0
    for seed in range(150):
        rng = Random(seed)
        floor = nx.grid_graph([2, 7, 2])
        floor.remove_edges_from(
            e for e in list(floor.edges) if e[0][0] != e[1][0] and rng.random() < 0.7
        )
        floor.remove_edges_from(e for e in list(floor.edges) if rng.random() < 0.25)
        roads = nx.relabel_nodes(floor, lambda node: Spot(*node[::-1]))
        puzzle = graphs.from_successors(Spot(0, 0), roads, Spot(1, 6, 1))
        text = str(analysis.explain(puzzle))
        for claim in re.findall(r"the field (\w+) changes only ([^.]*)", text):
            assert Truth(puzzle).seldom(claim), text
            said += 1
    assert said


def test_a_hypercube_is_named_just_where_there_is_one():
    verdicts = Counter()
    for seed in range(120):
        rng = Random(seed)
        switches = rng.sample(range(1, 32), rng.randint(3, 5))
        roads = nx.Graph((n, n ^ switch) for n in range(32) for switch in switches)
        roads = roads.subgraph(nx.node_connected_component(roads, 0)).copy()
        if seed % 3 == 0 and len(roads) > 2 * len(switches):  # the same degrees, but twisted
            nx.connected_double_edge_swap(roads, 1, seed)
        text = str(analysis.explain(graphs.from_successors(0, roads, max(roads))))
        is_cube = nx.is_isomorphic(roads, nx.hypercube_graph(len(switches)))
        name = "a cube" if len(switches) == 3 else f"a hypercube of {len(switches)} dimensions"
        assert (f"form {name}" in text) == ("cube" in text) == is_cube, text
        verdicts[is_cube] += 1
    assert min(verdicts[True], verdicts[False]) > 20


def test_a_parity_holds_in_every_state_and_fails_in_the_goal():
    def parity(row):
        return ["even", "odd"][sum(a > b for a, b in combinations(row, 2)) % 2]

    said = 0
    for seed in range(80):
        rng = Random(seed)
        rows = list(permutations(range(5)))
        shuffles = rng.sample([r for r in rows if parity(r) == "even" or seed % 4 == 0], 2)
        start, goal = rng.sample(rows, 2)

        def turns(row, shuffles=shuffles):
            return [tuple(row[k] for k in shuffle) for shuffle in shuffles]

        G = graphs.state_graph(
            graphs.from_successors(start, turns, goal.__eq__ if seed % 2 else goal)
        )
        text = str(analysis.explain(G))
        for always, other in re.findall(r"out of order is always (\w+).* it is (\w+)", text):
            assert set(map(parity, G)) == {always} and parity(goal) == other != always, text
            said += 1
    assert said > 10


@pytest.mark.parametrize(("small", "large"), list(product(range(2, 9), repeat=2)))
def test_a_common_factor_is_named_just_where_there_is_one(small, large):
    text, factor = str(analysis.explain(classics.jugs(small, large, 1))), gcd(small, large)
    assert (
        (f"each number is a multiple of {factor}" in text)
        == (factor > 1)
        == ("no solution" in text)
    )


def test_a_parity_is_found_for_a_goal_that_is_a_function():
    def turns(row):
        return [(k, (*row[:k], row[k + 1], row[k + 2], row[k], *row[k + 3 :])) for k in range(3)]

    text = str(
        analysis.explain(graphs.define((2, 1, 3, 4, 5), turns, lambda r: list(r) == sorted(r)))
    )
    assert "out of order is always odd" in text and "such as (1, 2, 3, 4, 5), it is even" in text


@pytest.mark.parametrize(
    ("puzzle", "words"),
    [
        (classics.rings(5), "The 32 states form a path, and the goal is the farthest"),
        (classics.towers(5, "ABCD"), "The puzzle is symmetric: B and C can be swapped."),
        (classics.LightsOut(), "The 512 states form a hypercube of 9 dimensions"),
        (classics.TOADS, "but they differ only by symmetry"),
        (boards.CUBE, "green at 42.*magenta at 70.*as soon as possible takes 78 moves"),
        (graphs.define((0, 0), {}, (0, 2), board="S#T"), r"walled off from \(0, 2\)"),
        (graphs.define("a", {"a": {"on": "b"}, "b": {"back": "a"}}, "c"), "No move leads out"),
    ],
)
def test_what_an_expert_would_say(puzzle, words):
    text = str(analysis.explain(puzzle))
    assert re.search(words, text) and not re.search(r"state\[|circles|cannot be lost", text)


@pytest.mark.parametrize(
    "graph",
    [nx.moebius_kantor_graph(), nx.circulant_graph(16, [1, 2]), nx.circulant_graph(8, [1, 4])],
)
def test_a_graph_that_only_has_a_hypercubes_degrees_is_not_named(graph):
    assert "shape" not in analysis.explain(graphs.from_successors(0, graph, 1)).data


def test_an_invariant_names_the_pieces_that_it_counts():
    said = [str(invariant) for invariant in analysis.invariants(classics.Guarini())]
    assert [text.split(" on ")[0] for text in sorted(said)] == [
        "the count of black",
        "the count of white",
    ]
