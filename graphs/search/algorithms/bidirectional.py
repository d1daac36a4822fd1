"""Bidirectional search: breadth first from the start and from the goals, until the two meet."""

from itertools import chain

from graphs.common.aliases import Parents, State
from graphs.common.meter import Meter
from graphs.common.traversal import path_to
from graphs.common.wording import brief
from graphs.search.algorithms.problem import Neighbors, Problem, Searched, SearchLog


def bidirectional(problem: Problem, log: SearchLog | None = None) -> Searched:
    """Find the path that a breadth-first search would, and look at fewer states.

    The side with the smaller frontier takes a whole layer, so the first meeting is best.
    """
    goals, successors, predecessors = problem.both_ways()
    parents: Parents = dict.fromkeys(problem.starts)
    to_goal = dict.fromkeys(goals, 0)
    front, back, layers = list(parents), list(to_goal), 0
    meter = Meter(problem.budget, parents, lambda: layers + 1, by_cost=problem.has_costs)
    successors, predecessors = meter.timed(successors), meter.timed(predecessors)
    if log:
        log.found(*(parents | to_goal))

    def note(state: State) -> None:
        if log:
            log.expanding(state)
        if (held := len(parents) + len(to_goal)) > meter.next_check:
            meter.check(held)

    is_noted = log is not None or not problem.is_in_memory  # as a query on a graph must be quick
    meeting = next(filter(to_goal.__contains__, front), None)
    while meeting is None and front and back:
        fresh = []
        if len(front) <= len(back):
            for state in front:
                if is_noted:
                    note(state)
                for after in successors(state):
                    if after not in parents:
                        parents[after] = state
                        if after in to_goal:
                            path = _onward(path_to(after, parents), to_goal, successors)
                            return Searched(path, parents)
                        fresh.append(after)
                        if log:
                            log.found(after)
            front = fresh
        else:
            distance = to_goal[back[0]] + 1
            for state in back:
                if is_noted:
                    note(state)
                for before in predecessors(state):
                    if before not in to_goal:
                        to_goal[before] = distance
                        fresh.append(before)
                        if log:
                            log.found(before)
            back = fresh
            if not parents.keys().isdisjoint(back):
                meeting = next(filter(to_goal.__contains__, chain(front, parents)))
        layers += 1
    if meeting is None:
        return Searched(None, parents)
    return Searched(_onward(path_to(meeting, parents), to_goal, successors), parents)


def _onward(path: list[State], to_goal: dict[State, int], successors: Neighbors) -> list[State]:
    """Extend a path to a goal, each time by the first move that gets nearer."""
    for distance in reversed(range(to_goal[path[-1]])):
        for after in successors(path[-1]):
            if to_goal.get(after) == distance:
                path.append(after)
                break
        else:
            raise ValueError(
                f"the puzzle is wrongly declared reversible: a move leads to {brief(path[-1])}, "
                "and none leads back"
            )
    return path
