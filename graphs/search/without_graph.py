"""Solving a puzzle that outgrows its graph, has costs, or is searched by another method."""

from collections.abc import Collection
from dataclasses import replace
from typing import Any, cast

from graphs.compile import plain
from graphs.compile.budget import Budget
from graphs.model.aliases import State
from graphs.model.defined import define
from graphs.model.graph import Graph
from graphs.model.moves import has_costs, priced_moves_of
from graphs.model.puzzle import Puzzle
from graphs.search.breadth_first import to_first_goal
from graphs.search.diagnosis import require_reversible
from graphs.search.methods import find_path
from graphs.search.options import Options
from graphs.search.paths import shortest_path
from graphs.search.problem import PuzzleProblem
from graphs.search.solution import Solution, play_along


def finish(
    puzzle: Puzzle,
    rules: Puzzle,
    search: plain.Unfinished | plain.HasCosts,
    options: Options,
    budget: Budget,
) -> Solution | None:
    """Take over where the compiler stopped. At the first cost, Dijkstra's search begins anew."""
    path = to_first_goal(rules, search, budget) if isinstance(search, plain.Unfinished) else search
    if isinstance(path, plain.HasCosts):
        budget.met.clear()
        budget.has_costs = True
        return guided(puzzle, rules, options._replace(method="dijkstra"), budget)
    return None if path is None else replace(play_along(rules, path), puzzle=puzzle)


def guided(puzzle: Puzzle, rules: Puzzle, options: Options, budget: Budget) -> Solution | None:
    """Search by a method's own order. If a graph is wanted, it holds the states that were met."""
    budget.has_costs = budget.has_costs or has_costs(rules)
    problem = PuzzleProblem(puzzle, rules, options.weight)
    path, is_shortest = find_path(problem, options, budget)
    if options.method == "bidirectional":
        require_reversible(rules, budget.met, is_failure=path is None)
    if options.engine == "networkx":
        path = shortest_path(_graph_among({*budget.met, *(path or ())}, rules, budget))
    if path is None:
        return None
    return replace(play_along(rules, path), puzzle=puzzle, is_shortest=is_shortest)


def _graph_among(states: Collection[State], rules: Puzzle, budget: Budget) -> Graph:
    all_moves, met = priced_moves_of(rules), budget.met

    def moves(state: State) -> list[Any]:
        onward = () if rules.is_goal(state) else all_moves(state)
        return [move for move in onward if move[1] in states]

    part = define(lambda: rules.start, moves, rules.is_goal)
    G = plain.compile_graph(part, plain.Scope([rules.start]), budget)
    budget.met = met
    return cast(Graph, G)
