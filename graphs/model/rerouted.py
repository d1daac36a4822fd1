"""A puzzle from another start, or to another goal."""

from dataclasses import replace
from functools import cached_property
from typing import Any

from graphs.model import protocols
from graphs.model.aliases import State
from graphs.model.defined import Goal
from graphs.model.given import read_goal, read_state
from graphs.model.look import Look
from graphs.model.places import cell_of, is_one_piece, look_of
from graphs.model.puzzle import Puzzle, as_state
from graphs.model.states import same_state

_OF_THE_START = (protocols.HasNotation, protocols.ReadsNotation, protocols.WalksFreely)
_OF_THE_GOAL = (
    *(protocols.HasHeuristic, protocols.KnowsHopelessStates, protocols.HasGoalStates),
    *(protocols.HasRules, protocols.HasProgress),
)


class Rerouted:
    """The same moves and pictures as ``original``, without what it says of its own ends."""

    def __init__(self, original: Puzzle, start: State, goal: Goal | None) -> None:
        self.original, self.start, self.goal = original, start, goal
        self.moves, self.is_goal = original.moves, goal.test if goal else original.is_goal
        if goal and goal.states is not None:
            self.goal_states = goal.states

    def __repr__(self) -> str:
        return f"<{self.caption}, from {self.start!r}{' to another goal' if self.goal else ''}>"

    def __getattr__(self, name: str) -> Any:
        if not name.startswith("_") and name != "original":
            claim = protocols.protocol_with(name)
            if claim is None or self._keeps(claim):
                return getattr(self.original, name)
        raise AttributeError(name)

    def _keeps(self, claim: type) -> bool:
        if claim is protocols.HasRemarks or (claim in _OF_THE_GOAL and self.goal):
            return False
        if claim in _OF_THE_START:
            return same_state(self.start, self.original.start)
        is_of_rules = claim in (*_OF_THE_GOAL, protocols.MayBeReversible)
        return not is_of_rules or protocols.can_rely_on(self.original, claim)

    @property
    def caption(self) -> str:
        return protocols.name_of(self.original)

    @cached_property
    def look(self) -> Look | None:
        look = look_of(self.original)
        if look is None or self.goal is None:
            return look
        goals = self.goal.states if is_one_piece(self.original, self.start) else None
        cells = (cell_of(self.original, as_state(self.original, goal)) for goal in goals or ())
        return replace(look, goals=list(dict.fromkeys([*cells, *self.goal.cells])))


def rerouted(puzzle: Puzzle, start: State = None, goal: Goal | None = None) -> Puzzle:
    """Give a puzzle another start, another goal, both, or neither."""
    if goal is None and (start is None or same_state(start, puzzle.start)):
        return puzzle
    start = puzzle.start if start is None else as_state(puzzle, start)
    if isinstance(puzzle, Rerouted):
        return Rerouted(puzzle.original, start, goal or puzzle.goal)
    return Rerouted(puzzle, start, goal)


def with_ends(puzzle: Puzzle, start: Any = None, goal: Any = None) -> Puzzle:
    """Give a puzzle the ``start=`` and the ``goal=`` that a user passed."""
    start = None if start is None else read_state(puzzle, start, "the start")
    return rerouted(puzzle, start, None if goal is None else read_goal(puzzle, goal))
