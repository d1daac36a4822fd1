"""Heuristics: the forms that one may take, and whether it is seen to overestimate."""

from collections.abc import Callable, Mapping
from itertools import pairwise
from math import inf
from typing import Any, TypeAlias

from graphs.common.aliases import State
from graphs.common.errors import TooManyStates, warn_caller
from graphs.common.progress import report
from graphs.digraph.quantities import Series, by_state
from graphs.model.moves import same_cost
from graphs.model.protocols import (
    HasHeuristic,
    PreparesHeuristic,
    can_rely_on,
    implements,
    is_built_in,
)
from graphs.model.settings import signature_of
from graphs.model.states import same_state
from graphs.rules.record import as_rules, original_of
from graphs.search.algorithms.problem import Problem

Heuristic: TypeAlias = Callable[..., float] | Mapping[State, float] | str | Series

_INHERITED = (
    "{0} changes the rules, so the heuristic that it inherits may be false, and is not used. If it "
    "still holds, say so in the class, as in `heuristic = {1}.heuristic`"
)


def heuristic_for(
    problem: Problem, estimates: Heuristic | None, missing: float = 0
) -> Callable[[State], float]:
    """Return a function of one state. ``missing`` is for a state that a dict leaves out."""
    given = by_state(estimates, getattr(problem, "graph", None))
    if isinstance(given, str):
        raise ValueError(f"the heuristic {given!r} is no attribute of a graph's nodes")
    if isinstance(given, Mapping):
        return lambda state: _exact(_look_up(given, state, missing))
    function = given or _own_heuristic(problem)
    if not _takes_a_goal(function):
        is_ours = given is None and is_built_in(type(original_of(problem.puzzle)))
        return function if is_ours else lambda state: _exact(function(state))
    goals = problem.goals()
    if goals is None:
        raise ValueError("a heuristic(state, goal) needs a graph, or a puzzle with goal_states")
    return lambda state: _exact(min((function(state, goal) for goal in goals), default=inf))


def _exact(estimate: Any) -> Any:
    """Make a numpy number Python's own, as a sum with a ``uint8`` would overflow."""
    return estimate.item() if hasattr(estimate, "dtype") else estimate


def _own_heuristic(problem: Problem) -> Callable[..., float]:
    """Return the puzzle's heuristic, or 0 wherever that might not be admissible."""
    puzzle, original = problem.puzzle, original_of(problem.puzzle)
    if not implements(original, HasHeuristic):
        raise ValueError(
            "this search needs a lower bound on the moves to a goal: pass heuristic=, "
            "or give the puzzle a heuristic(state) method"
        )
    classes = type(original).__mro__
    if not can_rely_on(original, HasHeuristic):
        parent = next(cls for cls in classes if "heuristic" in vars(cls))
        warn_caller(RuntimeWarning(_INHERITED.format(classes[0].__name__, parent.__name__)))
    if can_rely_on(puzzle, HasHeuristic) and problem.is_own_heuristic_admissible():
        return puzzle.heuristic
    return lambda state: 0


def stronger_heuristic(problem: Problem) -> Heuristic | None:
    """Have a built-in puzzle prepare a better bound than its usual one, if its start needs it."""
    puzzle, budget = problem.puzzle, problem.budget
    if problem.is_in_memory or not implements(original := original_of(puzzle), PreparesHeuristic):
        return None
    is_usual = can_rely_on(puzzle, HasHeuristic) and "heuristic" in as_rules(original).tested_claims
    if not (is_usual and can_rely_on(original, HasHeuristic)):
        return None
    if not problem.is_own_heuristic_admissible():
        return None

    def on_progress(done: int, total: int) -> None:
        if budget.is_out_of_time():
            limit = budget.seconds
            cause = f"no solution was found, as preparing the heuristic takes more than {limit:g} s"
            raise TooManyStates(cause, options=["seconds"])
        report("preparing", done, total)

    return original.prepared_heuristic(problem.starts[0], on_progress)


def _look_up(estimates: Mapping[State, float], state: State, missing: float) -> float:
    try:
        return estimates[state]  # and not `get`, which passes over a defaultdict's default
    except KeyError:
        return missing


def _takes_a_goal(heuristic: Callable[..., float]) -> bool:
    """Say whether a heuristic takes a goal too, as networkx's do."""
    try:
        signature_of(heuristic).bind(None)
    except TypeError:
        return True
    except ValueError:  # built in, with no signature
        return False
    return False


def overestimates_along(problem: Problem, path: list[State]) -> bool:
    """Say whether a way to a goal shows that the problem's heuristic is not admissible."""
    to_goal: float = 0
    for after, state in pairwise(reversed(path)):
        to_goal += min(cost for _, other, cost in problem.moves(state) if same_state(other, after))
        if (h := problem.heuristic(state)) > to_goal and not same_cost(h, to_goal):
            return True
    return False
