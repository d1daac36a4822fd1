"""The record of rules: a puzzle and the options of one call, as one value."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from graphs.common.aliases import Key, State, Weight
from graphs.model import protocols
from graphs.model.look import Look
from graphs.model.moves import raw_moves_of
from graphs.model.places import cell_of, is_one_piece, look_of
from graphs.model.puzzle import Puzzle, as_state
from graphs.model.states import same_state
from graphs.rules.define import Defined
from graphs.rules.goals import Goal
from graphs.rules.keys import Representatives
from graphs.rules.move_tables import MoveTable

_OF_THE_START = (protocols.HasNotation, protocols.ReadsNotation, protocols.WalksFreely)
_OF_THE_GOAL = (
    *(protocols.HasHeuristic, protocols.KnowsHopelessStates, protocols.HasGoalStates),
    *(protocols.HasRules, protocols.HasProgress),
)
_CLAIMS = ("heuristic", "reversible", "goal_states", "is_hopeless")


@dataclass(frozen=True, eq=False, repr=False)
class Rules:
    """What a search plays by. ``rules_for`` makes them.

    They are a puzzle themselves, with whatever members of ``original`` still hold for their start
    and their goal. So they serve as the ``puzzle`` of a solution from or to somewhere else.
    """

    original: Puzzle
    start: State
    moves: Callable[[State], Iterable[Any]]
    is_goal: Callable[[State], bool]
    goal: Goal | None = None
    """The goal that takes the place of the original's, if one does."""
    is_rerouted: bool = True
    """Whether the start or the goal is another than the original's."""
    has_own_moves: bool = True
    """False if the moves or their costs are other than the original's."""
    given_weight: Weight | None = None
    representatives: Representatives | None = None
    """Under a key: the first state that was met with each, to which the moves lead."""
    tested_claims: frozenset[str] = frozenset()
    """The members, such as ``heuristic``, that a built-in puzzle wrote, and that need no check."""

    def __repr__(self) -> str:
        return f"<{self.caption}, from {self.start!r}{' to another goal' if self.goal else ''}>"

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or name == "original":
            raise AttributeError(name)
        if name == "goal_states" and self.goal and self.goal.states is not None:
            return self.goal.states
        claim = protocols.protocol_with(name)
        if claim is not None and not self._keeps(claim):
            raise AttributeError(name)
        return getattr(self.original, name)

    def _keeps(self, claim: type) -> bool:
        if claim is protocols.HasRemarks or (claim in _OF_THE_GOAL and self.goal):
            return False
        if claim in _OF_THE_START:
            return same_state(self.start, self.original.start)
        if claim in _OF_THE_GOAL or claim is protocols.MayBeReversible:
            return protocols.can_rely_on(self.original, claim)
        return True

    @property
    def caption(self) -> str:
        return protocols.name_of(self.original)

    @cached_property
    def look(self) -> Look | None:
        look = look_of(self.original)
        if look is None or self.goal is None:
            return look
        cells = list(self.goal.cells)
        if self.goal.states and is_one_piece(self.original, self.start):
            goals = (as_state(self.original, goal) for goal in self.goal.states)
            cells = [cell_of(self.original, goal) for goal in goals] + cells
        return replace(look, goals=list(dict.fromkeys(cells)))


def as_rules(puzzle: Puzzle) -> Rules:
    """Return the rules of a puzzle as it stands."""
    if isinstance(puzzle, Rules):
        return puzzle
    tested = _tested_claims(puzzle)
    return Rules(
        puzzle, puzzle.start, puzzle.moves, puzzle.is_goal, is_rerouted=False, tested_claims=tested
    )


def _tested_claims(puzzle: Puzzle) -> frozenset[str]:
    tested: set[str] = set()
    for author in reversed(type(puzzle).__mro__):  # so that the nearest author has the last word
        if protocols.is_built_in(author):
            tested |= vars(author).keys() & _CLAIMS
        elif tested:
            tested -= vars(author).keys()
    return frozenset(tested.difference(getattr(puzzle, "__dict__", ())))


def rerouted(puzzle: Puzzle, start: State = None, goal: Goal | None = None) -> Puzzle:
    """Give a puzzle another start, another goal, both, or neither."""
    if goal is None and (start is None or same_state(start, puzzle.start)):
        return puzzle
    rules = replace(as_rules(puzzle), is_rerouted=True)
    if start is not None:
        rules = replace(rules, start=as_state(puzzle, start))
    if goal is not None:
        rules = replace(rules, goal=goal, is_goal=goal.test)
    return rules


def with_moves(rules: Rules, moves: Callable[[State], Iterable[Any]]) -> Rules:
    """Return the rules with other moves, such as a part of their own."""
    return replace(rules, moves=moves, has_own_moves=False)


def with_key(rules: Rules, key: Key) -> Rules:
    """Return rules whose moves lead to the first state that was met with each key."""
    representatives = Representatives(raw_moves_of(rules), key)
    return replace(with_moves(rules, representatives.moves), representatives=representatives)


def without_key(rules: Rules) -> Rules:
    if rules.representatives is None:
        return rules
    return replace(rules, moves=rules.representatives.real_moves, representatives=None)


def kept_for(rules: Rules, states: Iterable[State]) -> list[State]:
    """List the states that stand for these under the rules' key, each once."""
    if rules.representatives is not None:
        states = map(rules.representatives.kept, states)
    return list(dict.fromkeys(states))


def as_posed(puzzle: Puzzle) -> Puzzle:
    """Return the puzzle that an answer is about: a search's start and goal, with its own moves."""
    if not isinstance(puzzle, Rules):
        return puzzle
    if not puzzle.is_rerouted:
        return puzzle.original
    if puzzle.has_own_moves:
        return puzzle
    moves = puzzle.original.moves
    return replace(puzzle, moves=moves, has_own_moves=True, given_weight=None, representatives=None)


def original_of(puzzle: Any) -> Any:
    """Return the puzzle that some rules were made of, or else the puzzle itself."""
    return puzzle.original if isinstance(puzzle, Rules) else puzzle


def table_of(puzzle: Puzzle) -> MoveTable | None:
    """Return a puzzle's moves, if they were given whole."""
    original = original_of(puzzle)
    return original.table if isinstance(original, Defined) else None


def has_bare_successors(puzzle: Puzzle) -> bool:
    """Say whether a puzzle came from ``from_successors``."""
    original = original_of(puzzle)
    return isinstance(original, Defined) and not original.has_named_moves


def has_no_goal(puzzle: Puzzle | None) -> bool:
    """Say whether a puzzle was made with None for its goal, and has not been given one."""
    if isinstance(puzzle, Rules) and puzzle.goal is not None:
        return False
    original = original_of(puzzle)
    return isinstance(original, Defined) and not original.has_goal
