"""A trace's worksheet, the check of a heuristic, and the labeled picture of a search."""

import dataclasses
import re
from random import Random

import networkx as nx
import pytest

import analysis
import graphs
from analysis import plot
from graphs.search.methods import METHODS
from tests import boards
from tests.classics import AS_THE_CROW_FLIES, ROADS, ROMANIA

DOUBLED = {city: 2 * miles for city, miles in AS_THE_CROW_FLIES.items()}


def traced(method, problem=ROMANIA, heuristic=AS_THE_CROW_FLIES, **options):
    return graphs.trace(problem, method, heuristic=heuristic, **options)


def test_astar_on_romania_is_the_textbooks_step_for_step():
    sheet = analysis.to_frame(traced("astar"))
    assert list(sheet.state) == ["Arad", "Sibiu", "Rimnicu", "Fagaras", "Pitesti", "Bucharest"]
    assert list(sheet.f) == [366, 393, 413, 415, 417, 418] == list(sheet.g + sheet.h)
    assert sheet.frontier[1] == "Sibiu (393), Timisoara (447), Zerind (449)"
    assert "Bucharest (450)" in sheet.frontier[4] and "450" not in sheet.frontier[5]


def test_each_round_shows_its_limit():
    assert list(analysis.to_frame(traced("idastar")).limit.unique()) == [
        366,
        393,
        413,
        415,
        417,
        418,
    ]
    sheet = analysis.to_frame(traced("iddfs"))
    assert list(sheet.limit[:5]) == [0, 1, 1, 1, 1] and sheet.found[1] == sheet.frontier[1] == ""


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("seed", range(25))
def test_the_first_of_each_frontier_is_taken_next(method, seed):
    rng, roads = Random(seed), nx.gnp_random_graph(10, 0.25, seed)
    for *_, edge in roads.edges(data=True) if method != "bidirectional" else ():
        edge["weight"] = rng.randint(0, 3)
    puzzle = graphs.from_successors(0, roads, 9)
    search = traced(method, graphs.state_graph(puzzle), {n: rng.randint(0, 4) for n in roads})
    sheet = analysis.to_frame(search)
    for step, (frontier, taken) in enumerate(zip(sheet.frontier, sheet.state[1:]), 1):
        waiting = re.sub(r" \(\d+\)", "", frontier).split(", ")
        if METHODS[method].deepens:
            assert waiting[0] == taken or sheet.limit[step] < sheet.limit[step + 1]
        else:
            assert waiting[0] == taken and set(map(int, waiting)) == set(search.frontier(step))


def test_a_long_frontier_is_cut_and_says_so():
    search = graphs.trace(boards.SAMPLE, "bfs")
    shown = analysis.to_frame(search).frontier[500]
    assert shown.endswith(f"; and {len(search.frontier(500)) - 12} more") and shown.count(";") == 12


def test_a_trace_without_priorities_gives_the_other_columns():
    sheet = analysis.to_frame(dataclasses.replace(traced("astar"), g=(), h=()))
    assert list(sheet) == ["state", "found", "frontier"] and sheet.frontier[1].startswith("Sibiu")


@pytest.mark.parametrize("seed", range(100))
def test_a_heuristic_is_judged_as_networkx_would(seed):
    rng, roads = Random(seed), nx.gnp_random_graph(8, 0.3, seed, directed=True)
    nx.add_path(roads, [0, 1, 7])
    for *_, edge in roads.edges(data=True):
        edge["weight"] = rng.randint(0, 4)
    roads = roads.subgraph({0, *nx.descendants(roads, 0)}).copy()
    truth = nx.shortest_path_length(roads, target=7, weight="weight")
    h = {n: max(0, truth.get(n, 9) + rng.choice([0] * 9 + [-3, -2, 1])) for n in roads}
    excess = max(h[n] - truth[n] for n in truth)
    drop = max(h[u] - h[v] - cost for u, v, cost in roads.edges(data="weight"))
    for verdict in (
        analysis.check_heuristic(graphs.from_successors(0, roads, 7, weighted=True), h),
        analysis.check_heuristic(roads, lambda n, goal: h[n], start=0, goal=7, weight="weight"),
    ):
        assert bool(verdict) == verdict.is_admissible == (excess <= 0)
        assert verdict.is_consistent == (excess <= 0 and drop <= 0)
        if worst := verdict.overestimate:
            assert h[worst.state] - truth[worst.state] == excess
        if worst := verdict.inconsistency:
            assert h[worst.state] - h[worst.after] - worst.cost == drop


def test_the_verdict_is_a_sentence():
    assert str(analysis.check_heuristic(ROMANIA, AS_THE_CROW_FLIES)).startswith(
        "The heuristic is admissible and consistent on all 20 states. On average it is 77%"
    )
    assert "not admissible: it is 760 for 'Oradea'" in str(
        analysis.check_heuristic(ROMANIA, DOUBLED)
    )


def test_past_the_limit_a_fault_is_found_or_nothing_is_claimed():
    fifteen = graphs.SlidingTiles.random(4, 4, seed=1, solvable=True)
    own = analysis.check_heuristic(fifteen, max_states=500)
    assert own.is_admissible is own.is_consistent is None and not own and "not be told" in str(own)
    tripled = analysis.check_heuristic(fifteen, lambda s: 3 * fifteen.heuristic(s), max_states=500)
    assert tripled.is_admissible is False
    part = graphs.state_graph(fifteen, depth=3)
    assert analysis.check_heuristic(part).is_admissible is None


def test_check_finds_an_overestimate_far_from_the_goal_and_passes_a_mere_inconsistency():
    class Hasty(graphs.Monocycle):
        def heuristic(self, state):
            return 10 * (48 - state.row - state.col)

    class Uneven(graphs.Monocycle):
        def heuristic(self, state):
            return (48 - state.row - state.col) * (state.col % 2)

    rows = boards.open_monocycle(25).rows
    assert "must be a lower bound" in graphs.check(Hasty(rows))[0] and not graphs.check(
        Uneven(rows)
    )


def texts(ax, gid=None):
    return [text.get_text() for text in ax.texts if gid in (None, text.get_gid())]


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"problem": ROADS.to_directed(), "start": "Arad", "goal": "Bucharest", "weight": "weight"},
    ],
)
def test_a_small_search_is_drawn_whole_with_names_costs_turns_and_titles(options):
    traces = {
        "crow": traced("astar", **options),
        "$2h$": traced("astar", heuristic=DOUBLED, **options),
    }
    good, bad = plot.search(traces).axes[:2]
    names = {text.partition("\n")[0] for text in texts(good)}
    assert {*ROADS, "140", "87"} <= names and texts(good, "order") == list("123456")
    assert good.get_title().startswith("crow: 6") and "best" not in good.get_title()
    assert bad.get_title().startswith("$2h$") and "not the best, which is 418" in bad.get_title()
