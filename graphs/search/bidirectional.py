"""Bidirectional search: breadth first from the start and from the goals, until the two meet."""

from collections.abc import Iterable, Sequence
from itertools import chain

from graphs.compile.budget import Budget
from graphs.model.aliases import Parents, State
from graphs.model.wording import brief
from graphs.search.paths import path_to
from graphs.search.problem import Neighbors, SearchLog


def bidirectional(
    starts: Sequence[State],
    goals: Iterable[State],
    neighbors: tuple[Neighbors, Neighbors],
    budget: Budget | None = None,
    log: SearchLog | None = None,
) -> list[State] | None:
    """Find the path that a breadth-first search would, given a state's successors and predecessors.

    The side with the smaller frontier takes a whole layer, so the first meeting is best.
    """
    successors, predecessors = neighbors
    parents: Parents = dict.fromkeys(starts)
    moves_left = dict.fromkeys(goals, 0)
    front, back, cleared = list(parents), list(moves_left), 0
    if log:
        log.found(*(parents | moves_left))

    def note(state: State) -> None:
        if log:
            log.expanding(state)
        if budget:
            budget.met = parents
            budget.check_time(held := len(parents) + len(moves_left), cleared)
            if held > budget.next_check:
                budget.check(held, cleared)

    is_noted = bool(budget or log)
    meeting = next(filter(moves_left.__contains__, front), None)
    while meeting is None and front and back:
        fresh = []
        if len(front) <= len(back):
            for state in front:
                if is_noted:
                    note(state)
                for after in successors(state):
                    if after not in parents:
                        parents[after] = state
                        if after in moves_left:
                            return _onward(path_to(after, parents), moves_left, successors)
                        fresh.append(after)
                        if log:
                            log.found(after)
            front = fresh
        else:
            left = moves_left[back[0]] + 1
            for state in back:
                if is_noted:
                    note(state)
                for before in predecessors(state):
                    if before not in moves_left:
                        moves_left[before] = left
                        fresh.append(before)
                        if log:
                            log.found(before)
            back = fresh
            if not parents.keys().isdisjoint(back):
                meeting = next(filter(moves_left.__contains__, chain(front, parents)))
        cleared += 1
    return None if meeting is None else _onward(path_to(meeting, parents), moves_left, successors)


def _onward(path: list[State], moves_left: dict[State, int], successors: Neighbors) -> list[State]:
    """Extend a path to a goal, each time by the first move that gets nearer."""
    for left in reversed(range(moves_left[path[-1]])):
        for after in successors(path[-1]):
            if moves_left.get(after) == left:
                path.append(after)
                break
        else:
            raise ValueError(
                f"the puzzle is wrongly declared reversible: a move leads to {brief(path[-1])}, "
                "and none leads back"
            )
    return path
