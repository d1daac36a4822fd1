"""Dijkstra's algorithm with no graph."""

from collections.abc import Iterator
from heapq import heappop, heappush
from math import inf

from graphs.compile.budget import Budget
from graphs.model.aliases import Parents, State
from graphs.search.paths import path_to
from graphs.search.problem import Problem, SearchLog


def dijkstra(problem: Problem, budget: Budget, log: SearchLog | None = None) -> list[State] | None:
    """Find a cheapest way to a goal, breaking ties as networkx does."""
    parents: Parents = {}
    for state, _ in cheapest_first(problem, parents, budget, log):
        if problem.is_goal(state):
            return path_to(state, parents)
    return None


def cheapest_first(
    problem: Problem,
    parents: Parents,
    budget: Budget,
    log: SearchLog | None = None,
    cutoff: float = inf,
) -> Iterator[tuple[State, float]]:
    """Yield each state within ``cutoff`` with its least cost, and fill in its parent."""
    moves, next_check, budget.met = problem.moves, budget.next_check, parents
    parents.update(dict.fromkeys(problem.starts))
    least: dict[State, float] = dict.fromkeys(problem.starts, 0)
    # A queue for each total cost, since many states share one.
    queues: dict[float, list[State]] = {0: list(problem.starts)}
    totals: list[float] = [0]
    if log:
        log.found(*problem.starts)
    while totals:
        total = heappop(totals)
        for state in queues[total]:  # which grows with each move that costs nothing
            if least[state] < total:
                continue
            if log:
                log.expanding(state)
            yield state, total
            if budget.is_timed:
                budget.check_time(len(parents), total)
            for _, after, cost in moves(state):
                cost += total
                known = least.get(after)
                if (known is None or cost < known) and cost <= cutoff:
                    least[after], parents[after] = cost, state
                    if cost in queues:
                        queues[cost].append(after)
                    else:
                        queues[cost] = [after]
                        heappush(totals, cost)
                    if log:
                        log.found(after)
            if len(parents) > next_check:
                next_check = budget.check(len(parents), total)
        del queues[total]
