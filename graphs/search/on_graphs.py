"""A graph that the user holds as a search problem. It may be edited, keyed or cut short."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from operator import itemgetter
from typing import Any, cast

from graphs.checks.claims import HOPELESS_HEURISTIC, NO_COSTS_BOTH_WAYS, plain_search, refutation
from graphs.checks.goals import misread_goal
from graphs.checks.witness import refuse
from graphs.common.aliases import State
from graphs.common.budget import MAX_EXPANSIONS, Budget
from graphs.common.containers import Graph
from graphs.digraph.attributes import (
    frontier_of,
    goals_of,
    puzzle_of,
    read_node,
    read_nodes,
    require_digraph,
    starts_of,
    undecided,
    weight_of,
)
from graphs.digraph.paths import costs_from, nearest
from graphs.model.edge_costs import EdgeCosts
from graphs.model.puzzle import is_puzzle
from graphs.model.states import same_state
from graphs.rules.record import as_rules, rerouted
from graphs.rules.weights import is_own_weight
from graphs.search.algorithms.problem import Neighbors, Problem
from graphs.search.edits import first_addition
from graphs.search.options import Options
from graphs.search.unfolding import unfolded
from graphs.solution import Solution, play_along, total_cost, warn_if_ambiguous


class GraphProblem(Problem):
    """``graph`` is the user's, or a view of it that has the options' start and goal."""

    is_in_memory = True

    def __init__(self, G: Graph, options: Options) -> None:
        self.graph = G = _with_ends(G, options)
        self.edge_costs = EdgeCosts(G, weight_of(G) if options.weight is None else options.weight)
        self._options, self._goals, self.puzzle = options, goals_of(G), puzzle_of(G)
        self.starts, self.moves, self.is_goal = (
            starts_of(G),
            self._moves,
            set(self._goals).__contains__,
        )
        self.has_costs = self.edge_costs.weight is not None
        self.budget = Budget(expansions=options.max_states or MAX_EXPANSIONS)

    def _moves(self, state: State) -> Iterator[tuple[None, State, float]]:
        cost_of = self.edge_costs.of_edge
        for after, edge in cast(Any, self.graph)._succ[state].items():
            if (cost := cost_of(state, after, edge)) is not None:
                yield None, after, cost

    def goals(self) -> list[State]:
        return self._goals

    def both_ways(self) -> tuple[Sequence[State], Neighbors, Neighbors]:
        if self.has_costs:
            raise ValueError(NO_COSTS_BOTH_WAYS)
        G: Any = self.graph
        return self._goals, G._succ.__getitem__, G._pred.__getitem__

    def is_own_heuristic_admissible(self) -> bool:
        return is_own_weight(self.puzzle, self.edge_costs.weight) and not first_addition(self.graph)

    def solution_along(self, path: list[State]) -> Solution:
        return solution_along(self.graph, path, self.edge_costs)

    def accept_solution(self, found: Solution | None) -> Solution | None:
        """Return a search's answer as far as it holds, or refuse it."""
        G = self.graph
        if not self._options.is_nearest_first:
            found = self._despite_heuristic(found)
        horizon = _horizon(G, self.edge_costs)
        if horizon is not None and (
            found is None or (found.is_shortest and found.cost > horizon + self.edge_costs.least)
        ):
            raise undecided(horizon, is_cost=self.has_costs)
        if found is not None:
            warn_of_chance(G, found)
        elif self._options.goal is not None and is_puzzle(self.puzzle):
            refuse(misread_goal(self.puzzle, G))
        return found

    def _despite_heuristic(self, found: Solution | None) -> Solution | None:
        """Look for a better answer without a user's heuristic, if this one rests on any."""
        tested = as_rules(self.puzzle).tested_claims if is_puzzle(self.puzzle) else frozenset()
        if not self._options.claims(tested).heuristic or (found and not found.is_shortest):
            return found
        path = plain_search(self.starts, self.moves, self.is_goal, found).better_path
        if path is None:
            return found
        if found is None:
            refuse(refutation(HOPELESS_HEURISTIC, self.solution_along(path)))
        return replace(cast(Solution, found), is_shortest=False)


def _with_ends(G: Graph, options: Options) -> Graph:
    start, goal = options.start, options.goal
    require_digraph(G)
    has_other_ends = start is not None or goal is not None
    if "key" in G.graph and G.graph.get("puzzle") and (has_other_ends or callable(options.weight)):
        G = unfolded(G)  # a key holds only for the puzzle's own goal and costs
    if not has_other_ends:
        return G
    view: Any = object.__new__(type(G))  # a tenth of the time of `G.copy(as_view=True)`
    vars(view).update(vars(G), graph=dict(G.graph))
    if start is None:
        view.graph["starts"] = starts_of(G)
    else:
        start = read_node(G, start, "the start")
        view.graph.update(start=start, starts=())
    if goal is not None:
        goal, view.graph["goals"] = read_nodes(view, goal, "the goal")
    if is_puzzle(puzzle := G.graph.get("puzzle")):
        view.graph["puzzle"] = rerouted(puzzle, start, goal)
    return cast(Graph, view)


def _horizon(G: Graph, edge_costs: EdgeCosts) -> float | None:
    """Measure the way to the nearest state of the frontier, if the start reaches one."""
    frontier = frontier_of(G)
    if not frontier:
        return None
    if edge_costs.weight is None:
        way_out = nearest(G, starts_of(G), frontier)
        return None if way_out is None else len(way_out) - 1
    costs = costs_from(G, starts_of(G), edge_costs.of_edge)
    return min((costs[state] for state in frontier if state in costs), default=None)


def solution_along(G: Graph, path: Sequence[State], edge_costs: EdgeCosts) -> Solution:
    """Make the solution that follows a path, by the cheapest move along each edge."""
    successors = cast(Any, G)._succ
    choices = (edge_costs.of_moves(u, v, successors[u][v]) for u, v in pairwise(path))
    paid = [min(moves, key=itemgetter(1)) for moves in choices]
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
