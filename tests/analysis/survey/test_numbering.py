"""The numbered searches against networkx, and edits that are told without the rules."""

import pickle
from fractions import Fraction
from random import Random

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

import analysis
import graphs
from analysis import plot


@given(st.integers(0, 10**6).map(Random), st.sampled_from([None, 1, Fraction(1, 3), 10**30]))
def test_distances_their_order_and_components_are_those_of_networkx(rng, unit):
    G = nx.DiGraph()
    G.add_nodes_from(rng.sample(range(15), 15))
    for _ in range(rng.randrange(40)):
        G.add_edge(rng.randrange(15), rng.randrange(15), cost=(unit or 1) * rng.randrange(4) + 1)
    starts, goals = rng.sample(range(15), rng.randint(1, 3)), rng.sample(range(15), 2)
    G.graph.update(start=starts[0], starts=starts, goals=goals, weight=unit and "cost")
    survey, weight = analysis.Survey(G), "cost" if unit else lambda *edge: 1
    forward = nx.multi_source_dijkstra_path_length(G, starts, weight=weight)
    backward = nx.multi_source_dijkstra_path_length(G.reverse(), goals, weight=weight)
    assert list(survey.reached.items()) == list(forward.items())
    assert survey.distances_to_goal == backward
    assert survey.dead_states == [state for state in forward if state not in backward]
    components = nx.strongly_connected_components(G.subgraph(forward))
    assert sorted(map(sorted, survey.components)) == sorted(map(sorted, components))


class Ring:
    start, size, asked = 0, 3000, 0

    def moves(self, number):
        Ring.asked += 1
        return [("on", (number + 1) % self.size, 2), ("leap", 7 * number % self.size, 3)]

    def is_goal(self, number):
        return number == 1234


def test_a_picture_of_a_fresh_graph_asks_the_rules_about_few_states():
    G = graphs.state_graph(Ring())
    Ring.asked = 0
    plot.stats(G)
    assert Ring.asked < 1000 and analysis.Survey(G).edit is None


def swap_an_edge(G):
    G.add_edge(2901, 5, **G.edges[2901, 2902])
    G.remove_edge(2901, 2902)


@pytest.mark.parametrize(
    "copied",
    [
        lambda G: G,
        nx.DiGraph.copy,
        lambda G: G.copy(as_view=True),
        lambda G: pickle.loads(pickle.dumps(G)),
    ],
)
@pytest.mark.parametrize(
    "edit",
    [
        swap_an_edge,
        lambda G: G.remove_edge(2901, 2902),
        lambda G: G.remove_node(2901),
        lambda G: G.edges[2901, 2902].update(cost=1),
        lambda G: G.graph.update(goals=(1234, 2901)),
        lambda G: setattr(G.graph["puzzle"], "size", 3001),
    ],
)
def test_every_edit_is_noticed(edit, copied):
    G = graphs.state_graph(Ring())
    assert analysis.Survey(copied(G)).edit is None
    edit(G)
    assert analysis.Survey(copied(G)).edit
