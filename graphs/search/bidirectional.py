"""Two breadth-first searches, from the start and from the goals, until they meet."""

from itertools import count

from graphs.compile.gauge import Gauge
from graphs.model.aliases import State
from graphs.search.problem import Parents, Problem, Recorder, path_to


def bidirectional(
    problem: Problem, gauge: Gauge, recorder: Recorder | None = None
) -> list[State] | None:
    """The side with the smaller frontier takes a whole layer, so the first meeting is best."""
    goals = problem.goals()
    if goals is None or problem.moves_into is None:
        raise ValueError(
            "a bidirectional search needs a graph, or a puzzle that gives goal_states and "
            "declares reversible = True"
        )
    recorder = recorder or Recorder()
    forward: Parents = dict.fromkeys(problem.starts)
    backward: Parents = dict.fromkeys(goals)
    for state in forward | backward:
        recorder.found(state)
    for start in filter(problem.is_goal, forward):
        return [start]
    sides = [
        (list(forward), forward, backward, problem.moves),
        (list(backward), backward, forward, problem.moves_into),
    ]
    for searched in count():
        layer, ours, theirs, moves = min(sides, key=lambda side: len(side[0]))
        if not layer:
            break
        fresh = []
        for state in layer:
            recorder.expanding(state)
            for _, after in moves(state):
                if after in ours:
                    continue
                ours[after] = state
                if after in theirs:
                    return path_to(after, forward) + path_to(after, backward)[-2::-1]
                fresh.append(after)
                recorder.found(after)
            if len(ours) + len(theirs) > gauge.due:
                gauge.check(len(ours) + len(theirs), state, searched)
        layer[:] = fresh
    return None
