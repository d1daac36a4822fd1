"""The textbook's breadth-first and depth-first searches, which differ only in their queue."""

from collections import deque

from graphs.compile.budget import Budget
from graphs.model.aliases import Parents, State
from graphs.search.paths import path_to
from graphs.search.problem import Problem, SearchLog


def uninformed(
    problem: Problem, budget: Budget, log: SearchLog, *, depth_first: bool
) -> list[State] | None:
    """Search breadth first or depth first, by filling one end of a queue or the other."""
    parents: Parents = dict.fromkeys(problem.starts)
    queue, expanded, budget.met = deque(problem.starts), set[State](), parents
    log.found(*queue)
    while queue:
        state = queue.popleft()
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
            queue.extendleft(reversed(fresh))
        else:
            queue.extend(fresh)
        if len(parents) > budget.next_check or budget.is_out_of_time():
            cleared = 0 if depth_first else len(path_to(state, parents)) - 1
            budget.check_time(len(parents), cleared)
            budget.check(len(parents), cleared)
    return None
