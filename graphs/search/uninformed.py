"""The textbook's breadth-first and depth-first searches, which differ only in their frontier."""

from collections import deque

from graphs.model.aliases import Parents, State
from graphs.search.problem import Problem, SearchLog, path_to


def uninformed(
    problem: Problem, log: SearchLog | None = None, *, depth_first: bool
) -> list[State] | None:
    """Search breadth first or depth first, by filling one end of a queue or the other."""
    log, budget = log or SearchLog(), problem.budget
    parents: Parents = dict.fromkeys(problem.starts)
    frontier, expanded = deque(problem.starts), set[State]()
    budget.watch(parents, lambda: 0 if depth_first else len(path_to(state, parents)) - 1)
    log.found(*frontier)
    while frontier:
        state = frontier.popleft()
        if state in expanded:
            continue
        expanded.add(state)
        log.expanding(state)
        if problem.is_goal(state):
            return path_to(state, parents)
        # Depth first, a state that is waiting is taken over by the latest way to it.
        known = expanded if depth_first else parents
        fresh = {after: state for _, after, _ in problem.moves(state) if after not in known}
        parents.update(fresh)
        log.found(*fresh)
        if depth_first:
            frontier.extendleft(reversed(fresh))
        else:
            frontier.extend(fresh)
        if len(parents) > budget.next_check:
            budget.check(len(parents))
    return None
