"""Greedy best-first search: expand the state that seems nearest to a goal."""

from heapq import heappop, heappush
from math import inf

from graphs.model.aliases import Parents, State
from graphs.search.problem import Problem, SearchLog, path_to


def greedy(problem: Problem, log: SearchLog | None = None) -> list[State] | None:
    """Find some way to a goal. Ties of h go to the lesser g, and then to the newest state."""
    heuristic, budget = problem.heuristic, problem.budget
    parents: Parents = {}
    frontier: list[tuple[float, float, int, State]] = []
    budget.watch(parents, lambda: 0)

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
            return path_to(state, parents)
        for _, after, cost in problem.moves(state):
            if after not in parents:
                push(after, state, g + cost)
        if len(parents) > budget.next_check:
            budget.check(len(parents))
    return None
