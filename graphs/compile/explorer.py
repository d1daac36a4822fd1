"""The explorer, under ``state_graph``, ``solve``, ``distances``, ``census`` and ``tablebase``."""

from graphs.common.budget import Budget
from graphs.compile import fast
from graphs.compile.exploration import Exploration, Layers, Scope
from graphs.compile.plain import CheapestWalk, Walk
from graphs.rules.record import Rules


def explore(rules: Rules, scope: Scope, budget: Budget) -> Layers:
    """Find the states in a scope, breadth first: by the fast form if it applies, else plainly."""
    return fast.explore(rules, scope, budget) or Walk(rules, scope, budget)


def explore_by_cost(rules: Rules, scope: Scope, budget: Budget) -> Exploration:
    """Explore the cheapest states first. Until a move shows a cost, that is breadth first."""
    explored = explore(rules, scope._replace(by_cost=True), budget)
    if isinstance(explored, Walk) and explored.has_costs:
        del explored  # as the next search needs its memory
        return CheapestWalk(rules, scope, budget)
    return explored
