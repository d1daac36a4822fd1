"""A*: expand the state with the least f = g + h, its cost so far plus an estimate of the rest."""

from heapq import heappop, heappush
from math import inf

from graphs.model.aliases import Parents, State
from graphs.search.problem import Problem, SearchLog, path_to


def astar(problem: Problem, log: SearchLog | None = None) -> list[State] | None:
    """Find a cheapest way to a goal, if the heuristic is admissible.

    A state is expanded again if a shorter way to it turns up, so it need not be consistent.
    """
    heuristic, budget = problem.heuristic, problem.budget
    parents: Parents = dict.fromkeys(problem.starts)
    best_g: dict[State, float] = dict.fromkeys(problem.starts, 0)
    # The frontier is a stack for each (f, h), of which there are few. So ties go to the lesser h.
    stacks: dict[tuple[float, float], list[tuple[float, State]]] = {}
    priorities: list[tuple[float, float]] = []
    budget.watch(parents, lambda: priority[0])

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
            return path_to(state, parents)
        for _, after, cost in problem.moves(state):
            known = best_g.get(after)
            if known is None or g + cost < known:
                best_g[after], parents[after] = g + cost, state
                push(after, g + cost)
        if len(parents) > budget.next_check:
            budget.check(len(parents))
    return None
