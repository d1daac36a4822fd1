"""What a map says of a cell, against its states one by one."""

import networkx as nx
from hypothesis import example, given

import analysis
import graphs
from analysis.plot.on_board.maps import dead_cells
from tests import boards, strategies


@given(strategies.cubes)
@example(boards.CUBE)
def test_a_cell_is_dead_only_if_no_state_on_it_can_win(cube):
    G = graphs.state_graph(cube)
    goals = G.graph["goals"]
    live = set(goals).union(*(nx.ancestors(G, goal) for goal in goals))
    expected = {state[:2] for state in G} - {state[:2] for state in live}
    assert set(dead_cells(analysis.Survey(G), G)) == expected
