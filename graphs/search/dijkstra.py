"""Dijkstra's algorithm, or uniform-cost search, with no graph."""

from collections.abc import Iterator
from heapq import heappop, heappush
from math import inf

from graphs.model.aliases import Parents, State
from graphs.search.problem import Problem, SearchLog, Space, path_to


def dijkstra(problem: Problem, log: SearchLog | None = None) -> list[State] | None:
    """Find a cheapest way to a goal, breaking ties as networkx does."""
    parents: Parents = {}
    problem.budget.watch(parents, lambda: g)
    for state, g in cheapest_first(problem, parents, log):  # noqa: B007 (the budget reads it)
        if problem.is_goal(state):
            return path_to(state, parents)
    return None


def cheapest_first(
    space: Space, parents: Parents, log: SearchLog | None = None, cutoff: float = inf
) -> Iterator[tuple[State, float]]:
    """Yield each state within ``cutoff`` with its least cost g, and fill in its parent."""
    moves, budget, next_check = space.moves, space.budget, space.budget.next_check
    parents.update(dict.fromkeys(space.starts))
    best_g: dict[State, float] = dict.fromkeys(space.starts, 0)
    # The frontier is a queue for each g, since many states share one.
    queues: dict[float, list[State]] = {0: list(space.starts)}
    priorities: list[float] = [0]
    if log:
        log.found(*space.starts, g=0)
    while priorities:
        g = heappop(priorities)
        for state in queues[g]:  # which grows with each move that costs nothing
            if best_g[state] < g:
                continue
            if log:
                log.expanding(state)
            yield state, g
            for _, after, cost in moves(state):
                new_g, known = g + cost, best_g.get(after)
                if (known is None or new_g < known) and new_g <= cutoff:
                    best_g[after], parents[after] = new_g, state
                    if new_g in queues:
                        queues[new_g].append(after)
                    else:
                        queues[new_g] = [after]
                        heappush(priorities, new_g)
                    if log:
                        log.found(after, g=new_g)
            if len(parents) > next_check:
                next_check = budget.check(len(parents))
        del queues[g]
