"""The textbook's breadth-first and depth-first searches, which differ only in their frontier."""

from collections import deque

from graphs.common.aliases import Parents, State
from graphs.common.meter import Meter
from graphs.common.traversal import path_to
from graphs.search.algorithms.problem import Problem, Searched, SearchLog


def uninformed(problem: Problem, log: SearchLog | None = None, *, depth_first: bool) -> Searched:
    """Search breadth first or depth first, by filling one end of a queue or the other."""
    log = log or SearchLog()
    parents: Parents = dict.fromkeys(problem.starts)
    frontier, expanded = deque(problem.starts), set[State]()

    def lower_bound() -> int:
        return 0 if depth_first else len(path_to(state, parents)) - 1

    meter = Meter(problem.budget, parents, lower_bound, by_cost=depth_first and problem.has_costs)
    moves = meter.timed(problem.moves)
    log.found(*frontier)
    while frontier:
        state = frontier.popleft()
        if state in expanded:
            continue
        expanded.add(state)
        log.expanding(state)
        if problem.is_goal(state):
            return Searched(path_to(state, parents), parents)
        # Depth first, a state that is waiting is taken over by the latest way to it.
        known = expanded if depth_first else parents
        fresh = {after: state for _, after, _ in moves(state) if after not in known}
        parents.update(fresh)
        log.found(*fresh)
        if depth_first:
            frontier.extendleft(reversed(fresh))
        else:
            frontier.extend(fresh)
        if len(parents) > meter.next_check:
            meter.check(len(parents))
    return Searched(None, parents)
