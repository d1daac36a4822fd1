"""Checks of what a puzzle tells the quicker searches, which trust it."""

from collections.abc import Iterator
from itertools import islice
from typing import cast

import networkx as nx

from graphs.bases.checks.sample import Finding, Sample
from graphs.model.aliases import State
from graphs.model.protocols import (
    HasHeuristic,
    KnowsHopelessStates,
    goal_states_of,
    is_reversible,
    offers,
)
from graphs.model.puzzle import Puzzle, as_state, moves_of

_TOO_HIGH = "the heuristic of {} is {}, but a goal is {} moves away: it must be a lower bound"
_IRREVERSIBLE = "the puzzle is declared reversible, but no move undoes {} from {}"
_NOT_HOPELESS = "is_hopeless is true of the start, which leads to the goal {}"
_NO_GOAL = "goal_states holds {}, which is_goal rejects"
_UNLISTED = "{} is a goal, but goal_states leaves it out"


def check_search_aids(puzzle: Puzzle, sample: Sample) -> Iterator[Finding]:
    goals = [state for state, (_, won) in sample.items() if won]
    listed = goal_states_of(puzzle)
    if listed is not None:
        listed = [as_state(puzzle, goal) for goal in listed]
        yield from ((_NO_GOAL, (goal,)) for goal in listed if not puzzle.is_goal(goal))
        yield from ((_UNLISTED, (goal,)) for goal in goals if goal not in listed)
    steps = [(state, *move) for state, (moves, _) in sample.items() for move in moves]
    if is_reversible(puzzle):
        for state, name, after in steps:
            if after in sample and all(back != state for _, back in sample[after][0]):
                yield _IRREVERSIBLE, (name, state)
    if goals and offers(puzzle, KnowsHopelessStates) and puzzle.is_hopeless(next(iter(sample))):
        yield _NOT_HOPELESS, (goals[0],)
    if offers(puzzle, HasHeuristic) and callable(puzzle.heuristic):
        rules = cast(Puzzle, puzzle)
        if listed and is_reversible(puzzle):
            steps += _steps_near(rules, listed, len(sample))
        backward = nx.DiGraph((after, state) for state, _, after in steps)
        backward.add_nodes_from(goals := goals + (listed or []))
        # Within a sample a way may be longer than the true one, but never shorter.
        for moves, layer in enumerate(nx.bfs_layers(backward, goals)):
            for state in sorted(layer, key=repr):
                if (estimate := puzzle.heuristic(state)) > moves:
                    yield _TOO_HIGH, (state, estimate, moves)
                    return


def _steps_near(puzzle: Puzzle, goals: list[State], most: int) -> list[tuple[State, str, State]]:
    """The moves toward the goals, for a puzzle so large that its first states hold none."""
    queue, seen, steps = list(goals), set(goals), []
    for state in islice(queue, most):
        for name, before in moves_of(puzzle)(state):
            if before not in seen:
                seen.add(before)
                queue.append(before)
                steps.append((before, name, state))
    return steps
