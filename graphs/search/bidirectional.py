"""Bidirectional search: breadth first from the start and from the goals, until the two meet."""

from itertools import chain

from graphs.compile.budget import UNLIMITED
from graphs.model.aliases import Parents, State
from graphs.model.wording import brief
from graphs.search.problem import Neighbors, Problem, SearchLog, path_to


def bidirectional(problem: Problem, log: SearchLog | None = None) -> list[State] | None:
    """Find the path that a breadth-first search would, and look at fewer states.

    The side with the smaller frontier takes a whole layer, so the first meeting is best.
    """
    (goals, successors, predecessors), budget = problem.both_ways(), problem.budget
    parents: Parents = dict.fromkeys(problem.starts)
    to_goal = dict.fromkeys(goals, 0)
    front, back, layers = list(parents), list(to_goal), 0
    budget.watch(parents, lambda: layers + 1)
    if log:
        log.found(*(parents | to_goal))

    def note(state: State) -> None:
        if log:
            log.expanding(state)
        if (held := len(parents) + len(to_goal)) > budget.next_check:
            budget.check(held)

    is_noted = log is not None or budget.states < UNLIMITED  # as a query on a graph must be quick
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
                            return _onward(path_to(after, parents), to_goal, successors)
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
    return None if meeting is None else _onward(path_to(meeting, parents), to_goal, successors)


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
