import json
import re
import shutil
import subprocess
from math import inf
from typing import NamedTuple

import networkx as nx
import pytest

import graphs
from tests import boards

READERS = {
    "graphml": nx.read_graphml,
    "gexf": nx.read_gexf,
    "json": lambda path: nx.node_link_graph(json.loads(path.read_text()), edges="edges"),
}
AWKWARD = '"];\\N <b>&amp;'
AWKWARD_GRAPH = graphs.state_graph(graphs.define(AWKWARD, {AWKWARD: {AWKWARD: (1, 2)}}, (1, 2)))


@pytest.mark.parametrize("suffix", READERS)
def test_networkx_reads_it_back(suffix, tmp_path):
    G = graphs.state_graph(boards.SAMPLE)
    graphs.export(G, path := tmp_path / f"graph.{suffix}")
    H = READERS[suffix](path)
    state = {
        n: tuple(data.get(f"state_{f}", data.get(f)) for f in boards.SAMPLE.start._fields)
        for n, data in H.nodes(data=True)
    }
    assert {(state[u], state[v], m) for u, v, m in H.edges(data="move")} == set(
        G.edges(data="move")
    )
    assert [state[n] for n, mark in H.nodes(data="is_start") if mark] == [boards.SAMPLE.start]
    assert tuple(state[n] for n, mark in H.nodes(data="is_goal") if mark) == G.graph["goals"]

    graphs.export(AWKWARD_GRAPH, path)
    assert [move for *_, move in READERS[suffix](path).edges(data="move")] == [AWKWARD]


def test_pydot_reads_dot(tmp_path):
    graphs.export(graphs.state_graph(boards.WALLED), tmp_path / "graph.dot")
    H = nx.nx_pydot.read_dot(tmp_path / "graph.dot")
    assert (len(H), H.number_of_edges(), H.nodes["0"]["state_heading"]) == (4, 8, '"north"')


@pytest.mark.skipif(not shutil.which("dot"), reason="Graphviz is not installed")
def test_graphviz_shows_text_as_text(tmp_path):
    graphs.export(AWKWARD_GRAPH, tmp_path / "graph.dot")
    drawn = json.loads(subprocess.check_output(["dot", "-Tjson", tmp_path / "graph.dot"]))
    items = drawn["objects"] + drawn["edges"]
    texts = [op["text"] for item in items for op in item["_ldraw_"] if op["op"] == "T"]
    assert texts == [AWKWARD, "(1, 2)", AWKWARD]


def test_an_unknown_suffix_is_refused(tmp_path):
    with pytest.raises(ValueError, match="graphml"):
        graphs.export(AWKWARD_GRAPH, tmp_path / "graph.png")
    assert not list(tmp_path.iterdir())


class Odd(NamedTuple):
    label: str
    state_label: str
    big: int
    far: float
    flag: bool
    x: int


@pytest.mark.parametrize("suffix", READERS)
def test_nothing_is_lost_or_misspelled(suffix, tmp_path):
    first, last = Odd("a", "b", 2**70, inf, True, 1), Odd("c", "d", 1, 0.5, False, 2)
    G = graphs.state_graph(graphs.define(first, {first: {"on": last}}, last))
    G.nodes[first].update(rank=0.5, flag="mine", id=7)
    G[first][last].update(risk=2, label="e", source="f")
    graphs.export(G, path := tmp_path / f"graph.{suffix}")
    assert not re.search('>True<|"True"|Infinity', path.read_text())
    H = READERS[suffix](path)
    node, (*_, edge) = next(iter(H.nodes.values())), next(iter(H.edges(data=True)))
    assert {"a", "b", str(2**70), "inf", 0.5, "mine", 7} <= set(node.values())
    assert node["flag"] is True and ("x" in node) == (suffix == "json")
    assert (edge["risk"], edge["edge_label"], edge["edge_source"]) == (2, "e", "f")


@pytest.mark.parametrize("suffix", READERS)
def test_parallel_edges_and_moves_are_all_kept(suffix, tmp_path):
    M = nx.MultiDiGraph(graphs.state_graph(graphs.define(1, {1: {"a": 2, "b": 2}, 2: {"c": 3}}, 3)))
    M.add_edge(2, 3, move="d")
    graphs.export(M, path := tmp_path / f"graph.{suffix}")
    edges = READERS[suffix](path).edges(data=True)
    both = ["a", "b"] if suffix == "json" else "(a, b)"
    assert [data.get("moves", data["move"]) for *_, data in edges] == [both, "c", "d"]
    ids = re.findall(r'<edge id="(\w+)"', path.read_text())
    assert suffix == "json" or len(set(ids)) == 3


@pytest.mark.skipif(not shutil.which("neato"), reason="Graphviz is not installed")
def test_neato_takes_the_positions(tmp_path):
    G = graphs.state_graph(boards.hanoi(2))
    nx.set_node_attributes(G, {state: (72.0 * k, 1e-7) for k, state in enumerate(G)}, "pos")
    graphs.export(G, tmp_path / "graph.dot")
    run = subprocess.run(["neato", "-n", "-Tplain", tmp_path / "graph.dot"], capture_output=True)
    assert (run.returncode, run.stderr) == (0, b"")
