"""What the checks share: the rules' answers for the first states, and the form of a finding."""

from typing import TypeAlias

from graphs.model.aliases import State
from graphs.model.puzzle import Puzzle, moves_of

Sample: TypeAlias = dict[State, tuple[list[tuple[str, State]], bool]]
"""For each state, its moves and whether it is a goal."""

Finding: TypeAlias = tuple[str, tuple[object, ...]]
"""A kind of mistake, as a sentence with gaps, and the particulars of one instance."""


def first_disagreement(puzzle: Puzzle, sample: Sample) -> State:
    """A state for which this puzzle answers otherwise, or None."""
    for state, answer in reversed(sample.items()):
        if (list(moves_of(puzzle)(state)), bool(puzzle.is_goal(state))) != answer:
            return state
    return None
