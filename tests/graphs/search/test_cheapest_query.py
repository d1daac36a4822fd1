"""The search by cost from both ends, against every path of small graphs."""

from itertools import pairwise
from random import Random

import networkx as nx
import pytest

from graphs.model.edge_costs import EdgeCosts
from graphs.search.algorithms.cheapest_query import cheapest_between


@pytest.mark.parametrize("first_seed", range(0, 3000, 1000))
def test_no_simple_path_is_cheaper(first_seed):
    for seed in range(first_seed, first_seed + 1000):
        rng = Random(seed)
        G = nx.gnm_random_graph(9, rng.randint(10, 22), seed=seed, directed=True)
        for _, _, edge in G.edges(data=True):
            edge["cost"] = rng.choice([0, 1, 1, 2, 3, 8, 20, 50])
        costs = [nx.path_weight(G, way, "cost") for way in nx.all_simple_paths(G, 0, 8)]
        path = cheapest_between(G, [0], [8], EdgeCosts(G, "cost"))
        found = None if path is None else sum(G[u][v]["cost"] for u, v in pairwise(path))
        assert found == min(costs, default=None), seed
