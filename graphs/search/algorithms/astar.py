"""A*: expand the state with the least f = g + h, its cost so far plus an estimate of the rest."""

from heapq import heappop, heappush
from math import inf

from graphs.common.aliases import Parents, State
from graphs.common.meter import Meter
from graphs.common.traversal import path_to
from graphs.search.algorithms.problem import Problem, Searched, SearchLog


def astar(problem: Problem, log: SearchLog | None = None) -> Searched:
    """Find a cheapest way to a goal, if the heuristic is admissible.

    A state is expanded again if a shorter way to it turns up, so it need not be consistent.
    """
    heuristic = problem.heuristic
    parents: Parents = dict.fromkeys(problem.starts)
    best_g: dict[State, float] = dict.fromkeys(problem.starts, 0)
    # The frontier is a stack for each (f, h), of which there are few. So ties go to the lesser h.
    stacks: dict[tuple[float, float], list[tuple[float, State]]] = {}
    priorities: list[tuple[float, float]] = []
    meter = Meter(problem.budget, parents, lambda: priority[0], by_cost=problem.has_costs)
    moves = meter.timed(problem.moves)

    def push(state: State, g: float) -> None:
        h = heuristic(state)
        if h == inf:
            return
        priority = g + h, h
        if priority not in stacks:
            stacks[priority] = []
            heappush(priorities, priority)
        stacks[priority].append((g, state))
        if log:
            log.found(state, g=g, h=h)

    for start in problem.starts:
        push(start, 0)
    while priorities:
        priority = priorities[0]
        g, state = stacks[priority].pop()
        if not stacks[priority]:
            del stacks[heappop(priorities)]
        if g > best_g[state]:
            continue
        if log:
            log.expanding(state)
        if problem.is_goal(state):
            return Searched(path_to(state, parents), parents)
        for _, after, cost in moves(state):
            known = best_g.get(after)
            if known is None or g + cost < known:
                best_g[after], parents[after] = g + cost, state
                push(after, g + cost)
        if len(parents) > meter.next_check:
            meter.check(len(parents))
    return Searched(None, parents)
