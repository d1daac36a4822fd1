"""Greedy best-first search: expand the state that seems nearest to a goal."""

from heapq import heappop, heappush
from math import inf

from graphs.common.aliases import Parents, State
from graphs.common.meter import Meter
from graphs.common.traversal import path_to
from graphs.search.algorithms.problem import Problem, Searched, SearchLog


def greedy(problem: Problem, log: SearchLog | None = None) -> Searched:
    """Find some way to a goal. Ties of h go to the lesser g, and then to the newest state."""
    heuristic = problem.heuristic
    parents: Parents = {}
    frontier: list[tuple[float, float, int, State]] = []
    meter = Meter(problem.budget, parents, lambda: 0, by_cost=problem.has_costs)
    moves = meter.timed(problem.moves)

    def push(state: State, parent: State, g: float) -> None:
        parents[state] = parent
        if (h := heuristic(state)) != inf:
            heappush(frontier, (h, g, -len(parents), state))
            if log:
                log.found(state, g=g, h=h)

    for start in problem.starts:
        push(start, None, 0)
    while frontier:
        _, g, _, state = heappop(frontier)
        if log:
            log.expanding(state)
        if problem.is_goal(state):
            return Searched(path_to(state, parents), parents)
        for _, after, cost in moves(state):
            if after not in parents:
                push(after, state, g + cost)
        if len(parents) > meter.next_check:
            meter.check(len(parents))
    return Searched(None, parents)
