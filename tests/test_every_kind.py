"""Every public question, picture and page, put to every kind of graph and every pair of kinds.

Each must be right about the real puzzle, say what it counts, or refuse. Only a part may refuse.
"""

import gzip
import inspect
import json
import re
from base64 import b64decode
from contextlib import suppress
from itertools import combinations
from math import inf, prod
from pathlib import Path
from tempfile import TemporaryDirectory

import matplotlib.pyplot as plt
import networkx as nx
import numpy as np
import pytest

import analysis
import graphs
from analysis import plot
from tests import oracles
from tests.worlds import KINDS, World

COMBINATIONS = [kinds for size in (0, 1, 2) for kinds in combinations(KINDS, size)]
each_combination = pytest.mark.parametrize(
    "kinds", COMBINATIONS, ids=lambda kinds: "+".join(kinds) or "whole"
)
QUESTIONS, PICTURES = {}, {}
TAKE_NO_GRAPH = {
    *(graphs.check, graphs.define, graphs.listed, graphs.replay, graphs.solve_all),
    *(graphs.from_successors, graphs.state_graph, graphs.why_not_spread),
    *(analysis.design, analysis.edit, analysis.falsify, analysis.rank, analysis.repairs),
    *(analysis.census, analysis.suite, analysis.what_if, plot.history),
    *(analysis.formula, analysis.measure, analysis.tablebase, plot.compare, plot.boards),
}


def checks(*functions, table=QUESTIONS):
    def register(check):
        table.update(dict.fromkeys(functions, check))
        return check

    return register


def test_every_public_function_is_listed():
    public = (getattr(p, name) for p in (graphs, analysis, plot) for name in p.__all__)
    assert set(filter(inspect.isfunction, public)) == {*QUESTIONS, *PICTURES, *TAKE_NO_GRAPH}


def put(table, world):
    for check in dict.fromkeys(table.values()):
        with suppress(*[graphs.TooManyStates] * ("part" in world.kinds)):
            check(world, world.graph)


@each_combination
def test_questions(kinds):
    for seed in range(10 if "part" in kinds else 5):
        put(QUESTIONS, World(f"{seed}{kinds}", kinds))


@each_combination
def test_pictures(kinds):
    put(PICTURES, World(str(kinds), kinds))


def agree(world, found, truth):
    """A part may leave out what it cannot know, and a key all but one state of each class."""
    assert found.items() <= truth.items()
    if "part" not in world.kinds:
        assert set(map(world.key, found)) >= {world.key(s) for s in truth if s in world.made}


@checks(graphs.solve, graphs.trace)
def solving(world, G):
    found = [graphs.solve(G), graphs.solve(G, method="astar"), graphs.trace(G, "dijkstra").solution]
    if "costs" not in world.kinds:
        found += [graphs.solve(G, method="bidirectional"), graphs.trace(G).solution]
    assert {solution and solution.cost for solution in found} == {world.cost}
    found.append(graphs.solve(G, method="greedy"))
    assert all(map(world.is_played, filter(None, found)))


@checks(analysis.distances, analysis.distances_to_goal, analysis.to_frame)
def distances(world, G):
    nearest = {
        s: min(d for t, d in world.made.items() if world.key(t) == world.key(s)) for s in world.made
    }
    found = analysis.distances(G)
    by_key = {world.key(state): distance for state, distance in nearest.items()}
    agree(world, {world.key(state): distance for state, distance in found.items()}, by_key)
    agree(world, analysis.distances_to_goal(G), world.left)
    frame = analysis.to_frame(G).dropna(subset="distance")
    assert dict(zip(frame.state, frame.distance)) == found


@checks(analysis.dead_states, analysis.fatal_moves)
def losing(world, G):
    dead = [world.key(state) for state in world.made if state not in world.left]
    agree(world, dict.fromkeys(map(world.key, analysis.dead_states(G))), dict.fromkeys(dead))
    found = analysis.fatal_moves(G)
    assert all(
        any(n == name and t not in world.left for n, t, _ in world.moves[s]) for s, name, _ in found
    )
    classes = {(world.key(u), world.key(v)) for u, _, v in world.fatal_moves}
    assert {(world.key(u), world.key(v)) for u, _, v in found} <= classes
    assert world.kinds & {"part", "keyed"} or set(found) == world.fatal_moves


@checks(analysis.best_moves)
def best_moves(world, G):
    survey = analysis.Survey(G)
    for state in G:
        with suppress(*[graphs.TooManyStates] * ("part" in world.kinds)):
            assert set(survey.best_moves(state)) == world.best_moves(state)
    assert set(analysis.best_moves(G, world.starts[0])) == world.best_moves(world.starts[0])


@checks(analysis.farthest_states)
def farthest(world, G):
    most = max((world.left[state] for state in G if state in world.left), default=None)
    assert analysis.farthest_states(G) == {s: most for s in G if world.left.get(s, -1) == most}


@checks(analysis.optimal_solutions, analysis.optimal_subgraph)
def optimal(world, G):
    found = list(analysis.optimal_solutions(G))
    assert sorted(solution.states for solution in found) == world.optimal_paths
    assert all(map(world.is_played, found)) and found[:1] == [graphs.solve(G)][: len(found)]
    keys = {world.key(state) for path in world.optimal_paths for state in path}
    assert set(map(world.key, analysis.optimal_subgraph(G))) == keys


@checks(analysis.symmetries)
def symmetric(world, G):
    edges = {(s, t): world.price(s, t) for s in world.made for t in world.successors(s)}
    for image in analysis.symmetries(G).generators:
        assert {(image(s), image(t)): price for (s, t), price in edges.items()} == edges
        assert all((image(state) in world.goals) == (state in world.goals) for state in world.made)


def classes_in(world, G):
    is_part = bool(G.graph.get("frontier"))
    images = [] if is_part else analysis.symmetries(G, keep_start=True).generators
    return oracles.classes_of(world.optimal_paths, images)


@checks(analysis.distinct_solutions)
def distinct(world, G):
    found = analysis.distinct_solutions(G)
    paths = {tuple(solution.states) for solution in found}
    assert [len(paths & c) for c in classes_in(world, G)] == [1] * len(found)
    assert all(map(world.is_played, found))


@checks(analysis.outline, analysis.bottleneck)
def rooms(world, G):
    edges = [(state, after) for state in world.made for after in world.successors(state)]
    found = {frozenset(states) for _, states in analysis.outline(G, "row").nodes(data="states")}
    assert found == oracles.rooms_of(edges, world.made, lambda state: state.row)
    if not any(room & world.goals and room & set(world.starts) for room in found):
        H = nx.DiGraph(edges)
        H.add_nodes_from(world.starts)
        H.remove_edges_from((u, v) for u, _, v in analysis.bottleneck(G, "row"))
        assert all(world.goals.isdisjoint(nx.descendants(H, start)) for start in world.starts)


@checks(analysis.required_states)
def required(world, G):
    def is_required(state):
        return world.goals.isdisjoint(world.settle(world.starts, without={state}))

    truth = filter(is_required, world.optimal_paths[0] if world.optimal_paths else [])
    found = analysis.required_states(G)
    assert set(found) <= set(truth) if "part" in world.kinds else found == list(truth)


@checks(analysis.stats)
def counts(world, G):
    found, count = analysis.stats(G), len(world.optimal_paths)
    if found.length is not None or "part" not in world.kinds:
        assert (found.cost if "costs" in world.kinds else found.length) == world.cost
        assert (
            found.optimal_solutions == count
            if found.is_count_exact
            else found.optimal_solutions <= count
        )
    assert found.is_count_exact or "part" in world.kinds
    is_plain = not re.search("only a part|for each key", repr(found))
    assert not is_plain or (found.states, found.dead_states) == (
        len(world.made),
        len(world.made.keys() - world.left),
    )


@checks(analysis.difficulty)
def difficulty(world, G):
    def chance(path):
        choices = (world.successors(s) - {s, before} for before, s in zip([None, *path], path[:-1]))
        return 1 / prod(map(len, choices)) / len(world.starts)

    bits = analysis.difficulty(G).bits
    assert 2 ** -(inf if bits is None else bits) == pytest.approx(
        sum(map(chance, world.optimal_paths))
    )


@checks(analysis.explain)
def sentences(world, G):
    explanation, count = analysis.explain(G), len(world.optimal_paths)
    text = str(explanation)
    assert explanation.verdict != "unknown" or "part" in world.kinds
    assert explanation.verdict == "unknown" or (explanation.verdict == "solvable") == (count > 0)
    claims = {
        r"(?:(?:solution|each|first) (?:takes|costs)|the answer is) (\d+)": lambda n: (
            int(n) == world.cost
        ),
        r"(?:and|In all,) (\d+) are that": lambda n: int(n) == count,
        r"at least (\d+) are that": lambda n: int(n) <= count,
        r"really just (\d+)": lambda n: int(n) == len(classes_in(world, G)),
        r"(no other is as)": lambda _: count == 1,
        r"of which (\d+) can win": lambda n: int(n) == len(world.left.keys() & world.starts),
        r"The hardest, at \D*(\d+)": lambda n: (
            int(n) == max(world.left.get(s, 0) for s in world.starts)
        ),
        r"(?:of its|from all|leads? to) (\d+) states?(?!,)": lambda n: (
            int(n) == len(world.made) or "at least" in text
        ),
        r"from (\d+) of its \d+ states": lambda n: int(n) == len(world.made.keys() - world.left),
        r"The (\d+) states form": lambda n: int(n) == len(world.made),
        r"There are (\d+) states": lambda n: int(n) == len(world.made),
        r"(game can be lost:)": lambda _: (
            world.fatal_moves or set(world.starts) - world.left.keys()
        ),
        r"way to lose is move (\d+)": lambda n: int(n) == soonest_loss(world),
    }
    for pattern, is_true in claims.items():
        assert all(map(is_true, re.findall(pattern, text))), (pattern, text)


def soonest_loss(world):
    layer, number = set(world.starts) - world.goals, 1
    while layer.isdisjoint(state for state, _, _ in world.fatal_moves):
        layer, number = {t for s in layer for t in world.successors(s)} - world.goals, number + 1
    return number


@checks(analysis.invariants)
def invariants(world, G):
    for invariant in analysis.invariants(G):
        if "in this part" not in str(invariant):
            assert all(
                invariant(s) == invariant(t) for s in world.made for t in world.successors(s)
            )
            assert "always" not in str(invariant) or len(set(map(invariant, world.made))) == 1


@checks(analysis.quotient, analysis.check_key)
def keys(world, G):
    assert analysis.check_key(G, "row", "col", "is_wet").got == world.cost
    assert analysis.check_key(G, "row", "col").expected == world.cost
    bound = graphs.solve(analysis.quotient(G, "row", "col"))
    assert world.cost is None or bound.cost <= world.cost


@checks(analysis.check_heuristic)
def estimates(world, G):
    exact = analysis.check_heuristic(G, lambda state: world.left.get(state, inf))
    assert exact.is_admissible is not False and exact.is_consistent is not False
    if world.cost is not None and "part" not in world.kinds:
        assert not analysis.check_heuristic(G, lambda state: world.left.get(state, inf) + 1)


@checks(analysis.orbits, analysis.positions)
def parts_and_places(world, G):
    parts = analysis.orbits(G)
    assert sorted(state for part in parts for state in part) == sorted(G)
    assert all(part.graph.get("weight") == G.graph.get("weight") for part in parts)
    assert analysis.positions(G).keys() == analysis.positions(G, "layers").keys() == set(G)


@checks(analysis.explore)
def page(world, G):
    html = analysis.explore(G, "layers").html
    data = json.loads(gzip.decompress(b64decode(re.search('text/plain">(.*?)<', html)[1])))
    values = zip(*([field["values"][code] for code in field["codes"]] for field in data["fields"]))
    states = [world.puzzle.State(row, col, wet == "True") for row, col, wet in values]
    edges = iter(zip(data["moves"], data["jumps"]))
    for number, state in enumerate(states):
        out = [next(edges) for _ in range(data["degrees"][number])]
        shown = {(data["moveNames"][name], states[number + jump]) for name, jump in out}
        assert shown <= {move[:2] for move in world.moves[state]}
        legal = {move[:2] for move in world.puzzle.moves(state)}
        assert shown >= legal or number in data["frontier"] + data["incomplete"]
        assert data["toGoal"][number] in (world.left.get(state, -1), -2)


def texts_of(drawn):
    figure = drawn.figure
    titles = [figure.get_suptitle(), *(ax.get_title() for ax in figure.axes)]
    plt.close(figure)
    return " ".join(" ".join(titles).split())


def titled(world, drawn, *, counts_nodes=False):
    text = texts_of(drawn)
    answers = re.findall(
        r"(?i)(?:solved in|takes|solution costs|solutions? of|at a cost of) (\d+)",
        text,
    )
    assert set(map(int, answers)) <= {world.cost}, text
    assert "no solution" not in text.lower() or world.cost is None
    for count in re.findall(r"(?<!least )\b(\d+) optimal", text):
        assert int(count) == len(world.optimal_paths)
    survey = analysis.Survey(world.graph)
    assert ("only a part" in text) == (survey.horizon is not None), text
    assert ("starts" in text) == (len(world.starts) > 1) and ("edited" in text) == bool(survey.edit)
    assert ("for each key" in text) == (counts_nodes and "keyed" in world.kinds), text
    return text


@checks(plot.solution, plot.state_graph, plot.components, plot.stats, table=PICTURES)
def titles(world, G):
    titled(world, plot.solution(G))
    for draw in (plot.state_graph, plot.components, plot.stats):
        titled(world, draw(G), counts_nodes=True)


@checks(plot.outline, plot.distinct_solutions, table=PICTURES)
def stories(world, G):
    titled(world, plot.distinct_solutions(G))
    assert f"{len(world.made)} state" in titled(world, plot.outline(G))


@checks(plot.reachability, table=PICTURES)
def maps(world, G):
    figure = plot.reachability(G, "distance_to_goal")
    (image,) = [image for image in figure.axes[0].images if image.get_gid() == "values"]
    titled(world, figure)
    if "part" not in world.kinds:
        truth = {}
        for state in world.made.keys() & world.left:
            truth[state[:2]] = min(world.left[state], truth.get(state[:2], inf))
        grid = image.get_array()
        assert {cell: grid[cell] for cell in zip(*(~np.ma.getmaskarray(grid)).nonzero())} == truth


@checks(plot.traps, table=PICTURES)
def traps(world, G):
    for count in re.findall(r"(\d+) fatal", titled(world, plot.traps(G))):
        assert int(count) == len(world.fatal_moves) or "part" in world.kinds


@checks(plot.search, table=PICTURES)
def search(world, G):
    trace = graphs.trace(G, "dijkstra")
    text = texts_of(plot.search(trace))
    assert ("no solution" in text) == (world.cost is None)
    assert world.cost is None or re.search(rf"\b{world.cost} move|cost of {world.cost}", text)


@checks(plot.board, plot.what_if, plot.animate, table=PICTURES)
def of_the_puzzle_or_the_solution(world, G):
    """These take only the puzzle from a graph, or what `plot.solution` shows."""
    if len(world.kinds) == 1:
        own = graphs.solve(world.puzzle)
        assert "Garden" in texts_of(plot.board(G))
        if world.kinds & {"edited", "starts", "moved"}:
            with pytest.raises(ValueError, match="edited or has other starts"):
                plot.what_if(G)
        else:
            assert (f"{own.length} move" if own else "no solution") in texts_of(plot.what_if(G))
    if world.kinds == {"keyed", "costs"}:
        assert plot.animate(G).gif.startswith(b"GIF")


@checks(graphs.export, table=PICTURES)
def export(world, G):
    with TemporaryDirectory() as folder:
        graphs.export(G, path := Path(folder, "graph.graphml"))
        H = nx.read_graphml(path)
    assert sorted(move for *_, move in H.edges(data="move")) == sorted(
        m for *_, m in G.edges(data="move")
    )
    assert sum(is_start for _, is_start in H.nodes(data="is_start")) == len(world.starts)
