"""Iterative deepening: depth-first searches within a limit that rises from round to round."""

from collections.abc import Callable, Iterable, Iterator
from math import inf

from graphs.compile.budget import over
from graphs.model.aliases import State
from graphs.search.problem import Problem, SearchLog
from graphs.search.uninformed import uninformed

_SHOWN_EVERY = 4_096


def idastar(problem: Problem, log: SearchLog | None = None) -> list[State] | None:
    """Find a cheapest way to a goal, if the heuristic is admissible, by limits on f = g + h."""
    return _deepening(problem, problem.moves, problem.heuristic, log)


def iddfs(problem: Problem, log: SearchLog | None = None) -> list[State] | None:
    """Find a way of the fewest moves, by limits on the depth."""

    def unit_moves(state: State) -> Iterator[tuple[object, State, float]]:
        for name, after, cost in problem.moves(state):
            problem.has_costs |= cost != 1
            yield name, after, 1

    path = _deepening(problem, unit_moves, None, log)
    if path is None:  # it has met every state, and the diagnosis of a failure will ask for them
        uninformed(problem, depth_first=False)
    return path


def _deepening(
    problem: Problem,
    moves: Callable[[State], Iterable[tuple[object, State, float]]],
    heuristic: Callable[[State], float] | None,
    log: SearchLog | None,
) -> list[State] | None:
    """Hold only the path and the states beside it. None means that a round was never cut off."""
    estimate, budget, is_goal = heuristic or (lambda state: 0), problem.budget, problem.is_goal
    path: dict[State, None] = {}
    limit, expansions = min(map(estimate, problem.starts), default=inf), 0
    budget.watch(path, lambda: limit)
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
                elif f < next_limit:
                    next_limit = f
            stack += reversed(within)
            if not stack:
                break

            state, g, depth = stack.pop()
            while len(path) > depth:
                path.popitem()
            path[state] = None
            expansions += 1
            if expansions > budget.expansions:
                raise budget.refusal(over(budget.expansions, "expansions"), "expansions")
            if expansions % _SHOWN_EVERY == 0:
                budget.show("deepening", expansions)
            if depth > budget.next_check:
                budget.check(depth)
            if log:
                log.expanding(state)
            if is_goal(state):
                return list(path)
            steps = {}
            for _, after, cost in moves(state):
                if after not in path and steps.setdefault(after, g + cost) > g + cost:
                    steps[after] = g + cost
        limit = next_limit
    return None
