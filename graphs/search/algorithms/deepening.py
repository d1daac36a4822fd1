"""Iterative deepening: depth-first searches within a limit that rises from round to round."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from math import inf

from graphs.common.aliases import Parents, State
from graphs.common.meter import Meter, over
from graphs.common.progress import report
from graphs.common.traversal import WeightedSuccessors, breadth_first
from graphs.search.algorithms.problem import Problem, Searched, SearchLog
from graphs.search.algorithms.uninformed import uninformed

_SHOWN_EVERY = 4_096
_FIRST_LOOK, _LAST_LOOK = 8_192, 524_288
"""At these many expansions, and at each doubling between, it looks whether there is any goal."""
_EXPANSIONS_A_STATE = 8


def idastar(problem: Problem, log: SearchLog | None = None) -> Searched:
    """Find a cheapest way to a goal, if the heuristic is admissible, by limits on f = g + h."""
    return _deepening(problem, problem.moves, problem.heuristic, log)


def iddfs(problem: Problem, log: SearchLog | None = None) -> Searched:
    """Find a way of the fewest moves, by limits on the depth."""

    def unit_moves(state: State) -> Iterator[tuple[object, State, float]]:
        for name, after, cost in problem.moves(state):
            problem.has_costs |= cost != 1
            yield name, after, 1

    searched = _deepening(problem, unit_moves, None, log)
    if searched.path is None:  # it has met every state, and the checks of a failure ask for them
        return uninformed(problem, depth_first=False)
    return searched


def _deepening(
    problem: Problem,
    moves: WeightedSuccessors,
    heuristic: Callable[[State], float] | None,
    log: SearchLog | None,
) -> Searched:
    """Hold only the path and the states beside it. It ends with a round that was never cut off."""
    estimate, budget, is_goal = heuristic or (lambda state: 0), problem.budget, problem.is_goal
    path: dict[State, None] = {}
    limit, expansions = min(map(estimate, problem.starts), default=inf), 0
    next_look = _FIRST_LOOK
    meter = Meter(budget, path, lambda: limit, by_cost=heuristic is not None and problem.has_costs)
    moves = meter.timed(moves)
    while limit < inf:
        next_limit = inf
        # Each state waits with its g, and with the length of the path that leads to it.
        stack: list[tuple[State, float, int]] = []
        steps: dict[State, float] = dict.fromkeys(problem.starts, 0)
        if log:
            log.new_round(limit)
        path.clear()
        while True:
            within = []
            for after, g in steps.items():
                if (f := g + (h := estimate(after))) <= limit:
                    within.append((after, g, len(path)))
                    if log:
                        log.found(after, g=g, h=h if heuristic else None)
                    continue
                if f < next_limit:
                    next_limit = f
                if log and heuristic:
                    log.cut_off(after, g, h)
            stack += reversed(within)
            if not stack:
                break

            state, g, depth = stack.pop()
            while len(path) > depth:
                path.popitem()
            path[state] = None
            expansions += 1
            if expansions > budget.expansions:
                raise meter.refusal(over(budget.expansions, "expansions"), "expansions")
            if expansions % _SHOWN_EVERY == 0:
                report("deepening", expansions)
            if expansions == next_look and expansions <= _LAST_LOOK:
                next_look *= 2
                if met := _all_states_if_no_goal(problem, expansions // _EXPANSIONS_A_STATE):
                    return Searched(None, met)
            if depth > meter.next_check:
                meter.check(depth)
            if log:
                log.expanding(state)
            if is_goal(state):
                return Searched(list(path), path)
            steps = {}
            for _, after, cost in moves(state):
                if after not in path and steps.setdefault(after, g + cost) > g + cost:
                    steps[after] = g + cost
        limit = next_limit
    return Searched(None, path)


def _all_states_if_no_goal(problem: Problem, most_states: int) -> Parents | None:
    """Find that a few states hold no goal. Deepening would first try every path among them."""
    met: Parents = {}

    def successors(state: State) -> Iterator[State]:
        for _, after, _ in problem.moves(state):
            yield after
            if len(met) >= most_states:
                return

    with suppress(Exception):  # the rules need not cope with states that a heuristic rules out
        for state, _ in breadth_first(problem.starts, successors, met):
            if len(met) >= most_states or problem.is_goal(state):
                return None
        return met
    return None
