"""Any start and any goal, one rule for ties, and costs that come late."""

from fractions import Fraction
from itertools import product
from random import Random

import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import analysis
import graphs
from analysis import plot
from tests import boards

ENGINES = (None, "networkx", "scipy")
rngs = st.integers(0, 10**6).map(Random)


def random_table(rng, costs):
    """Moves among a few numbers, some of them parallel. A cost of None leaves a pair."""
    size = rng.randint(2, 12)
    return {
        state: [
            (f"m{k}", rng.randrange(size), *[cost] * (cost is not None))
            for k, cost in enumerate(rng.choices(costs, k=rng.randint(0, 4)))
        ]
        for state in range(size)
    }


def by_the_rule(table, start, goals):
    """The documented rule for ties, by a list that is scanned for its first least entry."""
    waiting, done = [(0, start, [])], set()
    while waiting:
        cost, state, moves = waiting.pop(min(range(len(waiting)), key=lambda k: waiting[k][0]))
        if state in goals:
            return moves, cost
        if state not in done:
            done.add(state)
            waiting += [(cost + (*c, 1)[0], after, [*moves, m]) for m, after, *c in table[state]]
    return None


COSTS = [[None], [None] * 6 + [0, 0.25], [1, 2, 5], [0, 1], [0.1, 0.2, 0.3], [Fraction(1, 3), 1]]


@settings(max_examples=400)
@given(rngs, st.sampled_from(COSTS))
def test_every_engine_keeps_to_one_rule_for_ties(rng, costs):
    table = random_table(rng, costs)
    start, goals = rng.choice(list(table)), rng.sample(list(table), rng.randint(1, 2))
    own, other = graphs.define(start, table.get, goals), graphs.define(0, table.get, None)
    whole = graphs.state_graph(other, starts=list(table))
    found = [graphs.solve(graphs.state_graph(own)), graphs.solve(whole, start=start, goal=goals)]
    for engine, method in product(ENGINES, ("bfs", "dijkstra")):
        found.append(graphs.solve(own, engine=engine, method=method))
        found.append(graphs.solve(other, start=start, goal=goals, engine=engine, method=method))
    found.append(graphs.trace(whole, "dijkstra", start=start, goal=goals.__contains__).solution)
    expected = by_the_rule(table, start, goals)
    assert [solution and (solution.moves, solution.cost) for solution in found] == [expected] * 15


@given(rngs, st.sampled_from(COSTS), st.sampled_from([0, 0.5, 1, 2, 3.5, None]))
def test_distances_agree_with_networkx(rng, costs, cutoff):
    puzzle = graphs.define(0, random_table(rng, costs).get, None)
    G = graphs.state_graph(puzzle)
    expected = nx.single_source_dijkstra_path_length(G, 0, cutoff, G.graph.get("weight", "weight"))
    for subject in (puzzle, G, analysis.Survey(G)):
        assert list(analysis.distances(subject, cutoff=cutoff).items()) == list(expected.items())


def test_an_edge_is_named_by_a_move_that_costs_its_cost():
    fares = [("taxi", "work", 9), ("walk", "work", 1), ("bike", "work", 1)]
    G = graphs.state_graph(graphs.define("home", lambda s: fares * (s == "home"), "work"))
    names = ["taxi", "walk", "bike"]
    expected = {"weight": 1, "move": "walk", "cost": 1, "moves": names, "costs": [9, 1, 1]}
    assert G["home"]["work"] == expected and analysis.best_moves(G, "home") == names[1:]


EIGHT = graphs.SlidingTiles("1 2 3/4 5 0")


@pytest.mark.parametrize("method", ["bfs", "dijkstra", "astar", "greedy", "bidirectional"])
@pytest.mark.parametrize("engine", [*ENGINES, "on a graph"])
def test_a_puzzles_knowledge_of_its_own_goal_is_not_used_for_another(method, engine):
    lost = graphs.SlidingTiles("2 1 3/4 5 0")
    G = graphs.state_graph(lost)
    start, goal = list(G)[40], list(G)[-1]
    problem, engine = (G, None) if engine == "on a graph" else (lost, engine)
    found = graphs.solve(problem, start=start, goal=goal, method=method, engine=engine)
    assert found.length == nx.shortest_path_length(G, start, goal)
    assert graphs.replay(found.puzzle, str(found)) == found.states
    assert graphs.replay(lost, found.moves, start=start)[-1] == goal


@pytest.mark.parametrize("metric", ["moves", "pushes"])
def test_a_solution_prints_and_draws_from_its_own_start(metric):
    level = graphs.Sokoban(graphs.Sokoban.examples()[0].rows, metric=metric)
    whole = graphs.solve(level)
    for problem in (level, graphs.state_graph(level)):
        rest = graphs.solve(problem, start=whole.states[2])
        assert rest.states == whole.states[2:] == graphs.replay(rest.puzzle, str(rest))
        assert f"solved in {rest.length} moves" in plot.solution(rest).get_suptitle()


def test_another_goal_is_the_one_that_is_drawn():
    found = graphs.solve(boards.SAMPLE, goal=(1, 1, "south", "black"))
    assert (
        found.puzzle.look.goals == [(1, 1)] and "solved in 3" in plot.solution(found).get_suptitle()
    )


RING = graphs.define(0, lambda n: {"on": (n + 1) % 12, "back": (n - 1) % 12}, 6, reversible=True)


def mirrored(n):
    return min(n, 12 - n)


def test_a_key_is_not_trusted_with_another_goal_or_weight():
    G = graphs.state_graph(RING, key=mirrored)
    assert graphs.solve(G, goal=10).moves == ["back"] * 2
    assert graphs.solve(G, start=11, goal=2).moves == ["on"] * 3
    found = graphs.solve(G, weight=lambda u, v, edge: 5 if edge["move"] == "on" else 1)
    assert (found.moves, found.cost) == (["back"] * 6, 6)
    with pytest.raises(ValueError, match="loses a solution of 2 moves: back, back"):
        graphs.solve(RING, key=mirrored, goal=10)


def test_rules_with_no_class_can_be_reversible():
    assert graphs.solve(RING, method="bidirectional") == graphs.solve(RING)
    assert analysis.census(RING, max_states=12).layers == (1, 2, 2, 2, 2, 2, 1)


def test_a_graph_of_ones_own_can_be_asked_for_a_route():
    assert graphs.solve(nx.path_graph(5, nx.DiGraph), start=1, goal=3).states == [1, 2, 3]
    with pytest.raises(ValueError, match="not a state of this graph"):
        graphs.solve(nx.path_graph(5, nx.DiGraph), start=7, goal=3)


def test_siblings_take_the_same_options():
    slow = {"weight": lambda u, v, edge: 1 if edge["move"] == "forward" else 3}
    G = graphs.state_graph(boards.SAMPLE)
    assert graphs.solve(G, method="dijkstra", **slow).cost == 77
    assert {graphs.trace(p, "dijkstra", **slow).solution.cost for p in (G, boards.SAMPLE)} == {77}
    assert next(graphs.solve_all([boards.SAMPLE], key=repr, **slow)).cost == 77
    assert len(graphs.trace(RING, key=mirrored).expanded) == 7
    for call, option in product((graphs.solve, graphs.trace), ("max_states", "seconds")):
        with pytest.raises(ValueError, match=f"{option}= takes a puzzle"):
            call(G, **{option: 1})


def test_a_heuristic_never_makes_a_wrong_claim():
    assert graphs.solve(RING, method="astar", heuristic={0: 6}).length == 6
    found = graphs.solve(RING, goal=3, method="astar", heuristic=lambda n: 99 * (n != 3 and n < 3))
    assert (found.length, found.is_shortest) == (9, False)


def test_optimal_solutions_skip_the_ways_that_wall_themselves_in():
    comb = nx.path_graph(400)
    comb.add_edges_from((n, -n) for n in range(1, 400))
    nx.set_edge_attributes(comb, 0, "weight")
    found = analysis.optimal_solutions(graphs.from_successors(0, comb, 399))
    assert [solution.states for solution in found] == [list(range(400))]


def test_the_cheapest_of_parallel_moves_takes_its_own_turn_in_ties():
    table = {0: [("dear", 1, 5), ("up", 2, 1), ("cheap", 1, 1)], 1: [("a", 3)], 2: [("b", 3)]}
    puzzle = graphs.define(0, lambda n: table.get(n, []), 3)
    expected = ["up", "b"]
    assert graphs.solve(graphs.state_graph(puzzle)).moves == graphs.solve(puzzle).moves == expected


class Mud(graphs.Monocycle):
    def step_cost(self, state, move, tile):
        return 2 if move == "forward" else 1


@pytest.mark.parametrize("cutoff", [0, 1, 7, 24, 25, 40])
def test_a_cutoff_includes_its_own_cost_on_a_wide_board(cutoff):
    ride = Mud(boards.open_monocycle(21).with_tiles({(10, 10): "S"}).rows)
    G = graphs.state_graph(ride)
    expected = nx.single_source_dijkstra_path_length(G, ride.start, cutoff, "cost")
    assert analysis.distances(ride, cutoff=cutoff) == expected


def test_rounding_never_hides_a_chain_from_a_query():
    rng = Random(0)
    for _ in range(100):
        chain = nx.path_graph(rng.randint(3, 12), nx.DiGraph)
        nx.set_edge_attributes(chain, {edge: rng.random() for edge in chain.edges}, "km")
        found = graphs.solve(chain, start=0, goal=len(chain) - 1, weight="km")
        assert found.states == list(chain)


@pytest.mark.parametrize("method", ["bfs", "dijkstra"])
def test_a_traces_refusal_claims_no_more_than_is_true(method):
    fan = graphs.from_successors(0, lambda n: [1, 2] if n == 0 else range(10, 50), 2)
    with pytest.raises(graphs.TooManyStates) as refusal:
        graphs.trace(fan, method, max_states=10)
    assert refusal.value.depth == 0
