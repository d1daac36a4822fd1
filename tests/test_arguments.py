"""One convention for arguments: a puzzle, a graph or a survey, or an error that says which."""

import inspect

import networkx as nx
import pytest
from matplotlib.text import Text

import analysis
import graphs
from analysis import plot
from tests import boards

PUZZLE = graphs.Bloxorz.examples()[0]
EXTRA = {"best_moves": [PUZZLE.start], "quotient": ["pose"], "check_key": ["pose"]}
EXTRA |= {"bottleneck": ["col"], "check_heuristic": [{PUZZLE.start: 1}]}
PUBLIC = [getattr(package, name) for package in (analysis, plot) for name in package.__all__]
READERS = [f for f in PUBLIC if inspect.isfunction(f) and "G" in inspect.signature(f).parameters]
READERS += [plot.board, plot.what_if]


def essence(result):
    if hasattr(result, "figure"):
        return [text.get_text() for text in result.figure.findobj(Text)]
    if isinstance(result, nx.Graph):
        return list(result.edges)
    if inspect.isgenerator(result) or isinstance(result, list):
        return list(map(essence, result))
    return repr(result)


@pytest.mark.parametrize("read", READERS, ids=lambda f: f"{f.__module__}.{f.__name__}")
def test_a_question_or_a_picture_takes_any_of_the_three(read):
    G, extra = graphs.state_graph(PUZZLE), EXTRA.get(read.__name__, [])
    expected = essence(read(G, *extra))
    assert essence(read(PUZZLE, *extra)) == expected
    assert essence(read(analysis.Survey(G), *extra)) == expected


@pytest.mark.parametrize(
    "call",
    [
        *(graphs.state_graph, graphs.check, graphs.why_not_spread, lambda G: graphs.replay(G, [])),
        *(analysis.census, analysis.design, analysis.edit, analysis.repairs, analysis.what_if),
        lambda G: analysis.rank([G]),
    ],
)
def test_a_function_that_needs_the_rules_says_so(call):
    G = graphs.state_graph(boards.WALLED)
    with pytest.raises(TypeError, match=r'pass G.graph\["puzzle"\]'):
        call(G)
    with pytest.raises(TypeError, match=r"pass its \.puzzle"):
        call(analysis.Survey(G))


def test_a_function_that_needs_a_graph_says_so(tmp_path):
    with pytest.raises(TypeError, match=r"graphs\.state_graph"):
        graphs.export(PUZZLE, tmp_path / "graph.json")
    with pytest.raises(TypeError, match=r"\.graph"):
        graphs.solve(analysis.Survey(PUZZLE))
    with pytest.raises(TypeError, match="list of puzzles"):
        graphs.solve_all(PUZZLE)
    with pytest.raises(TypeError, match=r"analysis\.design"):
        plot.history(PUZZLE)
