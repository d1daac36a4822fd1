"""IDA* and iterative deepening against networkx, and the 15-puzzle's pattern databases."""

from random import Random

import networkx as nx
import pytest

import analysis
import graphs
from graphs.puzzles import tile_patterns
from tests import boards

KORF_2 = graphs.SlidingTiles((13, 5, 4, 10, 9, 12, 8, 14, 2, 3, 7, 1, 0, 15, 11, 6), range(16))


@pytest.mark.parametrize("seed", range(120))
def test_both_find_what_networkx_does_with_any_admissible_heuristic(seed):
    rng, roads = Random(seed), nx.gnp_random_graph(9, 0.22, seed, directed=True)
    for *_, edge in roads.edges(data=True):
        edge["weight"] = rng.choice([0, 0.5, 1, 3])
    truth = nx.shortest_path_length(roads, target=8, weight="weight")
    guesses = {state: truth.get(state, 5) * rng.random() for state in roads}
    puzzle = graphs.from_successors(0, roads, 8, weighted=True)
    for problem in (puzzle, graphs.state_graph(puzzle)):
        cheapest = graphs.solve(problem, method="idastar", heuristic=guesses)
        fewest = graphs.solve(problem, method="iddfs")
        assert (cheapest is None) == (fewest is None) == (0 not in truth)
        if cheapest:
            assert cheapest.cost == truth[0] and cheapest.is_shortest
            assert fewest.length == nx.shortest_path_length(roads, 0, 8) and not fewest.is_shortest


def test_a_deep_solution_needs_no_recursion():
    line = graphs.from_successors(0, lambda n: [n - 1, n + 1], 20_000)
    assert (
        graphs.solve(line, method="idastar", heuristic=lambda n: abs(20_000 - n)).length == 20_000
    )


@pytest.mark.parametrize("problem", [boards.SAMPLE, graphs.state_graph(boards.SAMPLE)])
def test_many_cycles_end_in_a_refusal_that_names_a_better_method(problem):
    with pytest.raises(graphs.TooManyStates, match=r'5,000 expansions.*method="astar"') as refusal:
        graphs.solve(problem, method="iddfs", max_states=5_000)
    assert 5 < refusal.value.depth < 49


def test_each_refusal_names_the_next_method():
    near = graphs.SlidingTiles("8 6 7 / 2 5 4 / 3 0 1")
    with pytest.raises(graphs.TooManyStates, match='method="astar"'):
        graphs.solve(near, max_states=100)
    with pytest.raises(graphs.TooManyStates, match='method="idastar"'):
        graphs.solve(near, method="astar", max_states=100)
    assert graphs.solve(near, method="idastar").length == 31


def test_uniform_cost_search_is_pointed_to_its_name():
    with pytest.raises(ValueError, match='uniform-cost search is "dijkstra"'):
        graphs.trace(boards.SAMPLE, "ucs")


def test_a_database_holds_the_distances_of_the_simpler_puzzle():
    def slides(state):
        *cells, blank = state
        for cell in range(16):
            if abs(cell // 4 - blank // 4) + abs(cell % 4 - blank % 4) == 1:
                yield (
                    str(cell),
                    (*(blank if c == cell else c for c in cells), cell),
                    int(cell in cells),
                )

    least = {}
    for (*cells, _), moves in analysis.distances(graphs.define((0, 2, 3, 1), slides, None)).items():
        least.setdefault(sum(cell * 16**k for k, cell in enumerate(cells)), moves)
    database = tile_patterns._database((0, 2, 3), lambda count: None)
    assert {index: database[index] for index in least} == least and len(least) == 16 * 15 * 14


def test_an_easy_board_builds_nothing_and_a_build_obeys_the_clock(monkeypatch):
    monkeypatch.setattr(tile_patterns, "_databases", {})
    easy = graphs.SlidingTiles("5 1 7 3 / 9 2 11 4 / 13 6 15 8 / 0 10 14 12")
    assert graphs.solve(easy, method="astar").length == 15
    with pytest.raises(graphs.TooManyStates, match="preparing the heuristic takes more than"):
        graphs.solve(KORF_2, method="astar", seconds=1e-9)
    assert not tile_patterns._databases


def test_the_databases_give_published_lengths_and_are_admissible_for_every_goal():
    for method in ("astar", "idastar"):
        assert graphs.solve(KORF_2, method=method, max_states=200_000).length == 55
    rng = Random(0)
    for blank in range(16):
        goal = rng.sample(range(1, 16), 15)
        goal.insert(blank, 0)
        puzzle, bound = graphs.SlidingTiles(goal, goal), tile_patterns.pattern_bound(goal, print)
        near = analysis.distances(puzzle, cutoff=9)
        assert all(moves - 4 <= bound(state) <= moves for state, moves in near.items())


@pytest.mark.parametrize("method", ["iddfs", "idastar"])
def test_a_small_board_with_no_solution_is_not_searched_path_by_path(method):
    cells = {(row, col) for row in range(7) for col in range(6)}
    asked = []

    def steps(cell):
        asked.append(cell)
        return sorted(cells & {(cell[0] + r, cell[1] + c) for r, c in graphs.COMPASS.values()})

    room = graphs.from_successors((0, 0), steps, (9, 9))
    heuristic = {} if method == "idastar" else None
    assert graphs.solve(room, method=method, heuristic=heuristic) is None and len(asked) < 10_000
