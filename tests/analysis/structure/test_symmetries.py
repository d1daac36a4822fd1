"""Symmetries, against networkx's matcher and the orders that are known."""

import pickle
import re
from dataclasses import make_dataclass
from itertools import combinations, permutations, product
from math import factorial
from random import Random

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

import analysis
import graphs
from tests import boards, classics, own


def automorphisms(G, keep_goals=True):
    H = G.copy()
    nx.set_node_attributes(H, dict.fromkeys(G.graph["goals"], keep_goals), "wins")
    same = nx.isomorphism.categorical_node_match("wins", False)
    priced = nx.isomorphism.categorical_edge_match("cost", 1)
    return list(nx.isomorphism.DiGraphMatcher(H, H, same, priced).isomorphisms_iter())


def generated(G, generators):
    """List a group's elements, each as the images of the graph's states."""
    found = {tuple(G)}
    for element in (queue := list(found)):
        fresh = {tuple(map(image, element)) for image in generators} - found
        found |= fresh
        queue += fresh
    return found


@given(st.integers(0, 10**6), st.integers(2, 7), st.booleans(), st.booleans(), st.booleans())
def test_where_each_state_is_one_value_all_automorphisms_are_found(
    seed, size, is_directed, has_costs, keep_goals
):
    roads = nx.gnp_random_graph(size, 0.6, seed, is_directed)
    if has_costs:
        nx.set_edge_attributes(roads, {(u, v): 1 + (u + v) % 2 for u, v in roads.edges}, "weight")
    G = graphs.state_graph(graphs.from_successors(0, roads, size - 1))
    found, truth = analysis.symmetries(G, keep_goals), automorphisms(G, keep_goals)
    assert generated(G, found.generators) == {tuple(map(image.get, G)) for image in truth}
    assert found.order == len(truth)
    assert all(found.key(state) == min((i[state] for i in truth), key=list(G).index) for state in G)


def torch(state):
    across, is_across = state
    party = across if is_across else {1, 2, 5, 10} - across
    for walkers in [*combinations(sorted(party), 1), *combinations(sorted(party), 2)]:
        yield walkers, (across ^ set(walkers), not is_across), max(walkers)


@pytest.mark.parametrize(
    ("puzzle", "order", "words"),
    [
        (classics.towers(3, "ABCD"), 6, "A, B and C can be swapped"),
        (own.hanoi_in_piles(3), 2, "the 1st item and the 2nd item can be swapped"),
        (classics.TOADS, 2, "the state can be reversed, with F and T swapped"),
        (classics.FERRY, 2, "cabbage and wolf can be swapped"),
        (classics.Guarini(), 4, "the board can be mirrored left to right"),
        (graphs.Monocycle([".S.", "...", ".T."]), 2, "the board can be mirrored left to right"),
        (graphs.define((frozenset(), False), torch, lambda state: len(state[0]) == 4), 1, ""),
        (graphs.SlidingTiles("1 2/0 3"), 2, "mirrored in a diagonal"),
        (classics.MISSIONARIES, 1, ""),
    ],
)
def test_known_symmetries_are_real_and_described(puzzle, order, words):
    G = graphs.state_graph(puzzle)
    found = analysis.symmetries(G)
    assert found.order == len(generated(G, found.generators)) == order
    assert words in found.description
    for image in found.generators:
        assert {(image(u), image(v)) for u, v in G.edges} == set(G.edges)
        assert set(map(image, G.graph["goals"])) == set(G.graph["goals"])
    assert graphs.solve(puzzle, key=found.key).cost == graphs.solve(G).cost


def test_lights_out_has_only_the_squares_symmetries():
    assert analysis.symmetries(classics.LightsOut()).order == 8


def test_a_board_in_one_string_is_read_letter_by_letter():
    assert analysis.symmetries(graphs.RushHour.examples()[0], keep_goals=False).order == 1


def test_a_sorted_tuple_is_a_set():
    def steps(pair):
        others = (
            tuple(sorted((a, (b + way) % 6))) for a, b in permutations(pair) for way in (1, -1)
        )
        return list(dict.fromkeys(others))

    assert analysis.symmetries(graphs.from_successors((0, 0), steps, None)).order == 12


def test_the_key_folds_klotski_as_its_mirror_does_and_pickles():
    key = pickle.loads(pickle.dumps(analysis.symmetries(G := boards.klotski_graph()).key))
    assert len(set(map(key, G))) == len(set(map(boards.Klotski().mirror_key, G))) == 13_011


def test_limits_and_parts_are_refused_by_name():
    star = graphs.from_successors(0, nx.star_graph(20), None)
    assert analysis.symmetries(star).order == factorial(20)
    with pytest.raises(graphs.TooManyStates, match="max_steps=100,000"):
        analysis.symmetries(star, max_steps=100_000)
    with pytest.raises(graphs.TooManyStates, match="only a part"):
        analysis.symmetries(graphs.state_graph(boards.SAMPLE, depth=3))


def test_mirror_images_are_one_solution():
    assert len(analysis.distinct_solutions(classics.TOADS)) == 1
    assert analysis.symmetries(classics.towers(3, "ABCD"), keep_start=True).order == 2


def planted(seed):
    """Random moves among rows of four letters, closed under swaps of places and of letters."""
    rng = Random(seed)
    places = rng.choice([(0, 1, 2, 3), (1, 0, 2, 3), (1, 0, 3, 2), (3, 2, 1, 0)])
    letters, where = rng.choice([{}, {"x": "z", "z": "x"}]), rng.choice([range(4), [2, 3], [3]])
    rows = list(product("xyz", repeat=4))

    def image(row):
        return tuple(letters.get(row[k], row[k]) if k in where else row[k] for k in places)

    roads = nx.Graph(rng.sample(rows, 2) for _ in range(200))
    for _ in range(3):
        roads.add_edges_from([(image(u), image(v)) for u, v in roads.edges])
    return graphs.state_graph(graphs.from_successors(next(iter(roads)), roads, None))


def as_said(phrase, row):
    """Do to a row just what a phrase of a description says."""
    swaps, _, where = phrase.partition(" in ")
    places = [int(digit) - 1 for digit in re.findall(r"\d", swaps)]
    letters, changed = re.findall(r"\b[xyz]\b", swaps), re.findall(r"\d", where) or "1234"
    other = dict(zip(letters, letters[::-1]))
    row = [other.get(item, item) if str(k) in changed else item for k, item in enumerate(row, 1)]
    for first, second in zip(places[::2], places[1::2]):
        row[first], row[second] = row[second], row[first]
    return tuple(row[::-1] if "reversed" in swaps else row)


def test_what_a_description_says_can_be_done():
    said = []
    for G in map(planted, range(150)):
        for phrase in re.findall(r"[^;]* can be [^;]*", analysis.symmetries(G).description):
            images = {state: as_said(phrase, state) for state in G}
            assert any(state != image for state, image in images.items()), phrase
            assert {(images[u], images[v]) for u, v in G.edges} == set(G.edges), phrase
            said.append(phrase)
    for kind in ("x and z can be swapped in", "and at once", "reversed, with", "item and the"):
        assert any(kind in phrase for phrase in said), kind


def test_the_fields_of_a_dataclass_can_be_swapped():
    Jugs = make_dataclass("Jugs", ["left", "right"], frozen=True)

    def fill(jugs):
        return [Jugs(min(jugs.left + 1, 2), jugs.right), Jugs(jugs.left, min(jugs.right + 1, 2))]

    found = analysis.symmetries(graphs.from_successors(Jugs(0, 0), fill, Jugs(2, 2)))
    assert found.description == "left and right can be swapped"
    assert found.generators[0](Jugs(0, 1)) == Jugs(1, 0) and found.key(Jugs(7, 7)) == Jugs(7, 7)
