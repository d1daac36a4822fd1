"""Running one of the searches that are not networkx's, by its name."""

from collections.abc import Callable
from itertools import pairwise
from sys import float_info

from graphs.compile.budget import Budget
from graphs.model.aliases import State
from graphs.model.moves import same_cost
from graphs.model.states import same_state
from graphs.search.astar import astar
from graphs.search.bidirectional import bidirectional
from graphs.search.dijkstra import dijkstra
from graphs.search.greedy import greedy
from graphs.search.options import Options
from graphs.search.problem import Problem, SearchLog
from graphs.search.uninformed import uninformed


def find_path(
    problem: Problem, options: Options, budget: Budget, log: SearchLog | None = None
) -> tuple[list[State] | None, bool]:
    """Return the path that a method finds, and whether it is sure to be the best."""
    match options.method:
        case "dijkstra":
            return dijkstra(problem, budget, log), True
        case "bidirectional":
            return bidirectional(problem.starts, *problem.both_ways(), budget, log), True
        case "astar":
            estimate = problem.estimator(options.heuristic)
            path = astar(problem, estimate, budget, log)
            return path, path is None or not _overestimates(problem, estimate, path)
        case "greedy":
            estimate = problem.estimator(options.heuristic, missing=float_info.max)
            return greedy(problem, estimate, budget, log), False
    is_depth_first = options.method == "dfs"
    path = uninformed(problem, budget, log or SearchLog(), depth_first=is_depth_first)
    return path, not is_depth_first and not budget.has_costs


def _overestimates(problem: Problem, estimate: Callable[[State], float], path: list[State]) -> bool:
    """Say whether the path itself shows that a heuristic is no lower bound."""
    left: float = 0
    for after, state in pairwise(reversed(path)):
        left += min(cost for _, other, cost in problem.moves(state) if same_state(other, after))
        if estimate(state) > left and not same_cost(estimate(state), left):
            return True
    return False
