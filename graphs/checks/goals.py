"""Goals that were not met because of the way in which they were written."""

from collections import Counter
from collections.abc import Collection, Iterable
from contextlib import suppress
from itertools import islice
from typing import Any

from graphs.checks.misreadings import has_shape
from graphs.checks.witness import Witness
from graphs.common.aliases import State
from graphs.common.wording import brief, listed
from graphs.model.protocols import goal_states_of
from graphs.model.puzzle import Puzzle
from graphs.model.step_rules import BoardRules, landmarks_of, plays_by_step

_MOST_STATES = 20_000


def misread_goal(puzzle: Puzzle, met: Collection[State]) -> Witness | None:
    """Find a state that met no goal, but would have met it as it was probably meant."""
    goals = goal_states_of(puzzle)
    if goals is None:
        return _compared_with_list(puzzle, met)
    for one in _as_one_state(goals):
        if one in met and not puzzle.is_goal(one):
            return Witness(
                f"the goal was read as a collection of goals, and none was met, but {brief(one)} "
                f"is a state: for that one goal, write it as a {type(one).__name__}",
                TypeError,
            )
    if len(goals) == 1 and isinstance(goals[0], tuple | frozenset):
        items = [item for item in goals[0] if item in met]
        if items and not any(has_shape(state, goals[0]) for state in met):
            return Witness(
                f"the goal {brief(goals[0])} was read as one state, and was not met, but "
                f"{brief(items[0])} was: for several goals, write a list",
                TypeError,
            )
    return None


def _compared_with_list(puzzle: Puzzle, met: Collection[State]) -> Witness | None:
    if type(puzzle.start) is not tuple:
        return None
    for state in islice(met, _MOST_STATES):
        if _would_win_as_list(puzzle, state):
            return Witness(
                f"is_goal compares the state {brief(state)} with a list, which never equals a "
                "tuple: compare with a tuple",
                TypeError,
            )
    return None


def _as_one_state(goals: list[State]) -> list[State]:
    with suppress(TypeError):
        return [tuple(goals), frozenset(goals)] if goals else []
    return []


class _Tuple(tuple[Any, ...]):
    """For comparison, since a goal test may look at a state's type."""


class _EqualToList(_Tuple):
    """A tuple that also equals a list of its items."""

    def __eq__(self, other: object) -> bool:
        return tuple(self) == (tuple(other) if isinstance(other, list) else other)

    __hash__ = tuple.__hash__


def _would_win_as_list(puzzle: Puzzle, state: State) -> bool:
    with suppress(Exception):
        verdicts = (puzzle.is_goal(kind(state)) for kind in (_EqualToList, _Tuple))
        return type(state) is tuple and list(map(bool, verdicts)) == [True, False]
    return False


def missing_goal(puzzle: Any) -> Witness | None:
    """Say so if a board puzzle wins on its ``goal_tiles``, and the board has none."""
    if not (isinstance(puzzle, BoardRules) and plays_by_step(puzzle)):
        return None
    goals = list(puzzle.goal_tiles)
    if type(puzzle).wins is not BoardRules.wins or not goals:
        return None
    marks = landmarks_of(puzzle).values()
    if any(goal in marks or any(goal in row for row in puzzle.rows) for goal in goals):
        return None
    return Witness(f"the board has no goal tile {listed(map(repr, goals), 'or')}")


def unnamed_goal_tile(puzzle: Any) -> Witness | None:
    """Find the likely goal of a board that has none: a lone capital that is no marker."""
    missing = missing_goal(puzzle)
    if missing is None:
        return None
    counts = Counter(tile for row in puzzle.rows for tile in row)
    for tile, count in counts.items():
        if count == 1 and tile.isupper() and tile not in puzzle.markers:
            advice = f'if {tile!r} is the goal, set goal_tiles = "{tile}"'
            return Witness(f"{missing.sentence}: {advice}", RuntimeWarning)
    return None


def rejected_goal(puzzle: Puzzle, goals: Iterable[State]) -> Witness | None:
    """Find a listed goal that does not win."""
    for goal in goals:
        if not puzzle.is_goal(goal):
            return Witness(f"goal_states holds {brief(goal)}, which is_goal rejects")
    return None
