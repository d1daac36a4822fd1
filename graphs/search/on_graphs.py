"""Solving a graph that the user holds, which may be edited, keyed or cut short."""

import sys
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from operator import itemgetter
from typing import Any, cast

from graphs.compile.budget import Budget, collector_paused
from graphs.model.aliases import State
from graphs.model.defined import as_goal, define
from graphs.model.graph import Graph
from graphs.model.puzzle import is_puzzle, require_state
from graphs.model.rerouted import rerouted
from graphs.model.states import same_state
from graphs.model.wording import brief
from graphs.search.bidirectional import bidirectional
from graphs.search.cheapest_query import cheapest_between
from graphs.search.comparison import unfolded
from graphs.search.diagnosis import require_goal_as_meant
from graphs.search.graph_attributes import (
    frontier_of,
    puzzle_of,
    require_digraph,
    starts_of,
    undecided,
    weight_of,
)
from graphs.search.methods import find_path
from graphs.search.options import Options
from graphs.search.paths import cheapest, costs_from, nearest
from graphs.search.prices import Prices
from graphs.search.problem import GraphProblem, SearchLog
from graphs.search.solution import Solution, play_along, total_cost, warn_if_ambiguous


def solve_graph(G: Graph, options: Options, log: SearchLog | None = None) -> Solution | None:
    """Search a graph: by networkx, unless the options or a ``log`` call for another search."""
    G = posed(G, options)
    prices = Prices(G, weight_of(G) if options.weight is None else options.weight)
    problem, is_shortest = GraphProblem(G, prices), True
    if log or not options.is_exhaustive:
        with Budget(sys.maxsize) as budget:
            budget.has_costs = prices.weight is not None
            path, is_shortest = find_path(problem, options, budget, log)
    else:
        with collector_paused():
            path = _shortest_path(G, problem, prices, is_query=options.goal is not None)
    found = None if path is None else solution_along(G, path, prices)
    horizon = horizon_of(G, prices)
    if horizon is not None and (
        found is None or (is_shortest and found.cost > horizon + prices.least)
    ):
        raise undecided(horizon, is_cost=prices.weight is not None)
    if found is None:
        if options.goal is not None:
            require_goal_as_meant(define(lambda: G.graph["start"], {}, options.goal), G)
        return None
    warn_of_chance(G, found)
    return found if is_shortest else replace(found, is_shortest=False)


def _shortest_path(
    G: Graph, problem: GraphProblem, prices: Prices, *, is_query: bool
) -> list[State] | None:
    """Ask networkx. For a goal of the caller's, the same path is found by looking at less."""
    if prices.weight is None and is_query:
        return bidirectional(problem.starts, *problem.both_ways())
    if prices.weight is None:
        return nearest(G, problem.starts, problem.goals())
    if is_query:
        return cheapest_between(G, problem.starts, problem.goals(), prices)
    return cheapest(G, problem.starts, problem.goals(), prices.of_edge)


def posed(G: Graph, options: Options) -> Graph:
    """Return the graph, or a view of it that has the start and the goals of these options."""
    start, goal = options.start, options.goal
    require_digraph(G)
    has_other_ends = start is not None or goal is not None
    if "key" in G.graph and G.graph.get("puzzle") and (has_other_ends or callable(options.weight)):
        G = unfolded(G)  # a key holds only for the puzzle's own goal and costs
    if not has_other_ends:
        return G
    attributes = dict(G.graph)
    if start is None:
        attributes["starts"] = starts_of(G)
    else:
        require_state(start)
        if start not in G:
            raise ValueError(f"the start {brief(start)} is not a state of this graph")
        attributes |= {"start": start, "starts": ()}
    if goal is not None and not callable(goal) and goal in G:
        attributes["goals"] = [goal]
    elif goal is not None:
        test, listed = as_goal(goal, attributes["start"])
        attributes["goals"] = [state for state in listed or filter(test, G) if state in G]
    if is_puzzle(puzzle := attributes.get("puzzle")):
        attributes["puzzle"] = rerouted(puzzle, start, goal)
    view: Any = object.__new__(type(G))  # a tenth of the time of `G.copy(as_view=True)`
    vars(view).update(vars(G), graph=attributes)
    return cast(Graph, view)


def horizon_of(G: Graph, prices: Prices) -> float | None:
    """Measure the way to the nearest state of the frontier, if the start reaches one."""
    frontier = frontier_of(G)
    if not frontier:
        return None
    if prices.weight is None:
        way_out = nearest(G, starts_of(G), frontier)
        return None if way_out is None else len(way_out) - 1
    costs = costs_from(G, starts_of(G), prices.of_edge)
    return min((costs[state] for state in frontier if state in costs), default=None)


def solution_along(G: Graph, path: Sequence[State], prices: Prices) -> Solution:
    """Make the solution that follows a path, by the cheapest move along each edge."""
    successors = cast(Any, G)._succ
    choices = (prices.of_moves(u, v, successors[u][v]) for u, v in pairwise(path))
    paid = [min(moves, key=itemgetter(1)) if moves[1:] else moves[0] for moves in choices]
    moves, states = [name for name, _ in paid], list(path)
    puzzle, key = puzzle_of(G), G.graph.get("key")
    if puzzle is not None and key is not None:
        real = play_along(puzzle, path, key)
        moves, states = real.moves, real.states
    if is_puzzle(puzzle) and type(path[0]) is type(puzzle.start):
        puzzle = puzzle if same_state(path[0], puzzle.start) else rerouted(puzzle, path[0])
    return Solution(moves, states, puzzle, cost=total_cost(cost for _, cost in paid))


def warn_of_chance(G: Graph, solution: Solution) -> None:
    """Warn if a move of a puzzle's solution has other outcomes in its graph."""
    if solution.puzzle is not None and "key" not in G.graph:
        successors = cast(Any, G)._succ
        for state, move in zip(solution.states, solution.moves):
            warn_if_ambiguous(move, successors[state].values())
