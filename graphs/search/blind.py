"""Breadth-first and depth-first search as a textbook has them, for ``trace`` to record."""

from collections import deque

from graphs.compile.gauge import Gauge
from graphs.model.aliases import State
from graphs.search.problem import Parents, Problem, Recorder, path_to


def blind(
    problem: Problem, gauge: Gauge, recorder: Recorder, *, depth_first: bool
) -> list[State] | None:
    """The two differ only in the end of the queue from which they take."""
    parents: Parents = dict.fromkeys(problem.starts)
    queue, expanded = deque(problem.starts), set[State]()
    for start in queue:
        recorder.found(start)
    while queue:
        state = queue.popleft()
        if state in expanded:
            continue
        expanded.add(state)
        recorder.expanding(state)
        if problem.is_goal(state):
            return path_to(state, parents)
        # Depth first, a state that is waiting is taken over by the latest way to it.
        known = expanded if depth_first else parents
        fresh = list(
            dict.fromkeys(after for _, after in problem.moves(state) if after not in known)
        )
        for after in fresh:
            parents[after] = state
            recorder.found(after)
        if depth_first:
            queue.extendleft(reversed(fresh))
        else:
            queue.extend(fresh)
        if len(parents) > gauge.due:
            gauge.check(len(parents), state, 0 if depth_first else len(path_to(state, parents)) - 1)
    return None
