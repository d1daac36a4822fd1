"""A course's order of ties, against a search that sorts its whole frontier at each step."""

import re

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

import analysis
import graphs
from analysis import plot
from tests import classics
from tests.pictures import drawn_texts

PRIORITY = {"dijkstra": lambda g, h: g, "astar": lambda g, h: g + h, "greedy": lambda g, h: h}


@given(st.integers(0, 10**6), st.sampled_from(list(PRIORITY)), st.booleans())
def test_ties_go_to_the_least_key_in_the_search_and_in_its_worksheet(seed, method, is_graph):
    roads = nx.relabel_nodes(nx.gnp_random_graph(8, 0.4, seed), dict(enumerate("SFBDAECG")))
    nx.set_edge_attributes(
        roads, {(u, v): 1 + (ord(u) * ord(v)) % 2 for u, v in roads.edges}, "weight"
    )
    h = {town: (ord(town) + seed) % 2 * (town != "G") for town in roads}
    best, waiting, order, frontiers = {"S": 0}, ["S"], [], []
    while waiting and order[-1:] != ["G"]:
        order.append(town := waiting.pop(0))
        for near, road in roads[town].items() if town != "G" else ():
            cost = best[town] + road["weight"]
            if near not in best or (method != "greedy" and cost < best[near]):
                best[near], waiting = cost, list({*waiting, near})
        waiting.sort(key=lambda t: (PRIORITY[method](best[t], h[t]), t))
        frontiers.append(list(waiting))
    trip = graphs.from_successors("S", roads, lambda town: town == "G")
    search = graphs.trace(
        graphs.state_graph(trip) if is_graph else trip, method, heuristic=h, ties=str
    )
    assert search.expanded == order
    listed = analysis.to_frame(search).frontier
    assert [[letter for letter in text if letter.isalpha()] for text in listed] == frontiers


@pytest.mark.parametrize(
    ("method", "order"), [("bfs", "SABCG"), ("dfs", "SABCG"), ("iddfs", "SSABCSABCG")]
)
def test_children_are_taken_in_the_order_of_the_key(method, order):
    fork = graphs.from_successors("S", {"S": ["B", "C", "A"], "C": ["G"]}, "G")
    assert "".join(graphs.trace(fork, method, ties=str).expanded) == order


def test_the_least_f_that_a_round_cuts_off_is_the_next_limit():
    search = graphs.trace(classics.ROMANIA, "idastar", heuristic=classics.AS_THE_CROW_FLIES)
    rounds = analysis.to_frame(search).groupby("limit")["cut off"].sum()
    least = [min(map(int, re.findall(r"\((\d+)\)", text))) for text in rounds]
    assert least[:-1] == list(rounds.index[1:]) == [393, 413, 415, 417, 418]
    assert "cut off by the limit" in [t.get_text() for t in plot.search(search).legends[0].texts]


def test_a_small_search_shows_each_h_and_legible_turns():
    search = graphs.trace(classics.ROMANIA, "astar", heuristic=classics.AS_THE_CROW_FLIES)
    texts = drawn_texts(plot.search(search))
    labels = {text.get_text() for text in texts if text.get_gid() == "state"}
    assert labels == {f"{town}\nh = {h}" for town, h in classics.AS_THE_CROW_FLIES.items()}
    assert min(text.get_fontsize() for text in texts if text.get_gid() == "order") > 7.5


def test_the_states_of_an_eight_puzzle_are_boards():
    fig = plot.search(graphs.trace(graphs.SlidingTiles("1 2 3 / 0 4 6 / 7 5 8"), "astar"))
    assert "1 2 3\n· 4 6\n7 5 8\nh = 3" in [text.get_text() for text in drawn_texts(fig)]
