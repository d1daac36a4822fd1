"""Results in other hands: pandas, networkx, JavaScript, and a Python with no processes."""

import json
import re
import shutil
import subprocess
import sys
from collections import namedtuple
from pathlib import Path

import networkx as nx
import numpy as np
import pandas as pd
import pytest

import analysis
import graphs
from analysis import plot
from tests.boards import SAMPLE


class Slow(graphs.Monocycle):
    def step_cost(self, state, move, tile):
        return 1 if move == "forward" else 2


@pytest.fixture
def G():
    return graphs.state_graph(Slow(SAMPLE.rows))


def values_on(fig):
    (image,) = (image for image in fig.axes[0].images if image.get_gid() == "values")
    return image.get_array()


def test_a_frame_has_the_graphs_nodes_in_order_and_leads_back_to_it(G):
    nx.set_node_attributes(G, {SAMPLE.start: 2**60 + 1}, "big")
    nx.set_node_attributes(G, "mine", "slack")
    frame = analysis.to_frame(G)
    far = nx.single_source_dijkstra_path_length(G, SAMPLE.start, weight="cost")
    assert list(frame.state) == list(G) and list(frame.distance) == [far[state] for state in G]
    assert set(G.subgraph(frame.query("slack == 0").state)) == set(analysis.optimal_subgraph(G))
    assert frame.big[0] == 2**60 + 1 and frame.big.count() == 1 and frame.node_slack[5] == "mine"
    part = analysis.to_frame(G.subgraph(list(G)[1:9]))
    assert len(part) == 8 and part.distance.isna().all()


@pytest.mark.parametrize("big", [2**60, 2**70])
def test_large_integers_beside_a_none_stay_exact(big):
    Board = namedtuple("Board", "state bits")
    states = [Board(0, None), Board(1, big), Board(2, big + 1)]
    frame = analysis.to_frame(graphs.from_successors(states[0], {states[0]: states[1:]}, None))
    assert frame.bits.tolist()[1:] == [big, big + 1] and list(frame.state) == states
    assert list(frame.state_state) == [0, 1, 2]


def test_a_quantity_may_be_an_attribute_a_series_or_a_column(G):
    rank = {state: number % 7 for number, state in enumerate(G)}
    nx.set_node_attributes(G, rank, "rank")
    frame = analysis.to_frame(G)
    forms = ["rank", frame["rank"], frame.set_index("state")["rank"], pd.Series(rank)]
    forms += [frame.sort_values("rank")["rank"], pd.Series(list(rank.values()))]
    totals = frame.groupby(["row", "col"])["rank"].sum()
    for form in forms:
        shown = values_on(plot.reachability(G, form, agg="sum"))
        assert all(shown[cell] == total for cell, total in totals.items())
    colors = [
        plot.state_graph(G, color=form).collections[-1].get_facecolor() for form in forms[1:3]
    ]
    assert np.array_equal(*colors) and len(plot.stats(G, by=frame["rank"]).legends) == 1
    assert values_on(plot.reachability(G, totals)).max() == totals.max()


def test_a_column_is_read_by_row_even_where_states_are_numbers():
    G = graphs.state_graph(graphs.from_successors(2, {2: [0], 0: [1]}, 1))
    left = analysis.to_frame(G).distance_to_goal
    assert analysis.check_heuristic(G, left) and graphs.solve(G, method="astar", heuristic=left)
    assert not analysis.check_heuristic(G, pd.Series({2: 1, 0: 2, 1: 0}))
    with pytest.raises(ValueError, match="set_index"):
        plot.state_graph(G.subgraph([2, 0]), color=left)


def test_a_tablebase_is_a_frame_too():
    hints = analysis.tablebase(graphs.from_successors("S", {"S": ["A", "G"], "A": []}, "G"))
    rows = analysis.to_frame(hints).set_index("state")
    assert rows.distance_to_goal.dropna().to_dict() == {"S": 1, "G": 0} and rows.is_dead["A"]


@pytest.mark.parametrize("gap", [None, pd.NA, float("nan"), np.float32("nan")])
def test_formula_leaves_out_what_is_missing(gap):
    assert analysis.formula({n: n * n for n in range(7)} | {7: gap})(7) == 49


def test_distances_may_be_from_another_start(G):
    start = list(G)[500]
    far = nx.single_source_dijkstra_path_length(G, start, weight="cost")
    assert analysis.distances(G, start=start) == far and G.graph["start"] == SAMPLE.start
    assert analysis.distances(G.graph["puzzle"], start=tuple(start)) == far


def test_hints_are_strict_json_and_other_formats_are_refused(tmp_path):
    first, won, lost = (frozenset({10, 9}), 2**60), (frozenset(), 0), (frozenset({"a"}), 1)
    hints = analysis.tablebase(graphs.define(first, {first: {"win": won, "lose": lost}}, [won]))
    hints.save(tmp_path / "hints.JSON")
    data = json.loads((tmp_path / "hints.JSON").read_text(), parse_constant=pytest.fail)
    assert {"state": [[9, 10], str(2**60)], "distance": 1, "moves": ["win"]} in data["states"]
    assert {"state": [["a"], 1], "distance": None, "moves": []} in data["states"]
    hints.save(tmp_path / "hints.npz")
    json.loads(np.load(tmp_path / "hints.npz")["header"].tobytes(), parse_constant=pytest.fail)
    (tmp_path / "hints.npz").rename(tmp_path / "old.json")
    assert analysis.Tablebase.load(tmp_path / "old.json", hints.puzzle) == hints
    with pytest.raises(ValueError, match=r"not as \.csv"):
        hints.save(tmp_path / "hints.csv")


@pytest.mark.skipif(not shutil.which("node"), reason="needs Node")
def test_the_guides_javascript_plays_the_hints_to_the_goal(tmp_path, monkeypatch):
    guide = (Path(__file__).parents[1] / "docs/guides/ship-hints.md").read_text(encoding="utf-8")
    python, lookup = re.search(r"```python\n([^`]*)```\s*```js\n([^`]*)```", guide).groups()
    monkeypatch.chdir(tmp_path)
    exec(python, names := {})
    game = """
    const rules = {
      fill: ([, b]) => [3, b],
      empty: ([a]) => [a, 0],
      pour: ([a, b]) => [Math.max(a + b - 5, 0), Math.min(a + b, 5)],
    };
    let [state, made] = [[0, 0], 0];
    for (; hint(state); made++) state = rules[hint(state)](state);
    console.log(made, state[1]);
    """
    Path("game.mjs").write_text(lookup + game)
    printed = subprocess.check_output(["node", "game.mjs"], text=True)
    assert printed.split() == [str(graphs.solve(names["jugs"]).length), "4"]


AS_IN_A_BROWSER = """
import asyncio, sys, threading
sys.modules["_multiprocessing"] = sys.modules["psutil"] = None
import analysis, graphs

def refuse(thread):
    raise RuntimeError("can't start new thread")

async def cell():
    editor = analysis.edit(graphs.Monocycle("S..T"))
    while not editor._answer:
        await asyncio.sleep(0.01)

analysis.edit(graphs.Monocycle("S.T"))
threading.Thread.start = refuse
asyncio.run(cell())
assert analysis.design(graphs.Monocycle(["S...", "...T"]), steps=10, seed=1).score
assert analysis.falsify(lambda ride: 0, graphs.Monocycle, tries=5, seed=1)
"""


def test_the_editor_design_and_falsify_need_no_threads_or_processes():
    subprocess.run([sys.executable, "-c", AS_IN_A_BROWSER], check=True, timeout=120)


def test_a_column_whose_rows_are_not_the_nodes_is_refused():
    G = graphs.state_graph(SAMPLE)
    frame = analysis.to_frame(G)
    strays = [
        frame.sort_values("heading").reset_index(drop=True),
        frame.sort_values("heading", ignore_index=True),
        frame.query("slack == 0").reset_index(),
        analysis.to_frame(analysis.tablebase(SAMPLE)),
    ]
    for stray in strays:
        with pytest.raises(ValueError, match="set_index"):
            plot.reachability(G, stray.distance_to_goal)
        shown = values_on(plot.reachability(G, stray.set_index("state").distance_to_goal))
        least = stray.groupby(["row", "col"]).distance_to_goal.min()
        assert all(shown[cell] == distance for cell, distance in least.items())


def test_a_joined_column_is_read_by_row_even_where_the_states_are_numbers():
    G = graphs.state_graph(graphs.from_successors(2, {2: [0], 0: [1]}, 1))
    joined = analysis.to_frame(G).join(pd.DataFrame({"left": [2, 1, 0]}))
    assert analysis.check_heuristic(G, joined.left)


def test_a_tablebase_with_no_solution_has_a_column_of_numbers():
    hints = analysis.tablebase(graphs.Monocycle("S#T"))
    column = analysis.to_frame(hints).distance_to_goal
    assert column.dtype == "Int64" and column.isna().all()


@pytest.mark.parametrize("bare", [list, np.array])
def test_bare_values_are_refused_with_the_cure(bare):
    G = graphs.state_graph(SAMPLE)
    values = bare(range(len(G)))
    with pytest.raises(TypeError, match="zip"):
        plot.state_graph(G, color=values)
    with pytest.raises(TypeError, match="zip"):
        plot.reachability(G, values)
