"""Refusing rules that a search shows to be misread or impure, each time with a witness."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from copy import deepcopy
from itertools import chain, islice
from numbers import Real
from typing import Any, Self

from graphs.compile.budget import Budget
from graphs.compile.keys import OnePerKey
from graphs.model.aliases import State
from graphs.model.board_rules import BoardRules, landmarks_of, plays_by_step
from graphs.model.errors import TooManyStates, warn_caller
from graphs.model.moves import as_weighted_move, moves_of, raw_moves_of, weighted_moves_of
from graphs.model.protocols import goal_states_of, original_of
from graphs.model.puzzle import Puzzle
from graphs.model.side_effects import SideEffects
from graphs.model.states import is_like, same_state
from graphs.model.successors import has_bare_successors, table_of
from graphs.model.wording import brief, listed
from graphs.search.breadth_first import breadth_first

_FIRST_MOVES = 20
_FEWEST_ASKED, _MOST_ASKED = 200, 5_000
"""The rules are asked again about a tenth of the states that were met, within these bounds."""

IDENTITY = (
    "states compare by identity, as their class has no __eq__, so none is ever met twice: use a "
    "NamedTuple or a frozen dataclass, or write __eq__ and __hash__ for equality"
)


class Diagnosis:
    """A context for a search. It names the cause of an error, and refuses side effects."""

    def __init__(
        self, puzzle: Puzzle, rules: Puzzle, budget: Budget, *, seeks_goal: bool = True
    ) -> None:
        self._puzzle, self._rules, self._budget = puzzle, rules, budget
        self._seeks_goal, self._side_effects = seeks_goal, SideEffects(original_of(puzzle))
        self.states: Sequence[State] = ()
        """Those of the solution, if the search has found one."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, _: object, error: BaseException | None, __: object) -> None:
        puzzle, met = self._puzzle, self._budget.met
        if isinstance(error, MemoryError) or not isinstance(error, Exception | None):
            return
        if isinstance(error, TooManyStates):
            if isinstance(self._rules, OnePerKey):
                self._rules.verify()
            elif _compares_by_identity(puzzle):
                raise TypeError(IDENTITY) from None
            if self._seeks_goal:
                require_goal_as_meant(puzzle, met)
        if (error or not self._seeks_goal) and (cause := misread_moves(puzzle)):
            raise TypeError(cause) from error
        if error is None and met:  # the fast path checks its own answers
            self._side_effects.require_harmless(lambda a, b: self._answers(a) == self._answers(b))

    def _answers(self, reset: Callable[[], None]) -> list[object]:
        """Ask the rules about the solution's states, and about a sample of the others."""
        puzzle, met, answers = self._puzzle, self._budget.met, list[object]()
        for state in chain(self.states, islice(met, 0, None, len(met) // _MOST_ASKED + 1)):
            reset()
            answers.append(bool(puzzle.is_goal(state)) or list(weighted_moves_of(puzzle)(state)))
        return answers


def diagnose_no_goal(
    puzzle: Puzzle, rules: Puzzle, met: Collection[State], *, is_whole: bool
) -> None:
    """Raise an error if "no goal" is untrue. ``is_whole`` says that all were expanded."""
    require_goal_as_meant(puzzle, met)
    if (missing := missing_goal(puzzle)) and (tile := _likely_goal(puzzle)):
        warn_caller(
            RuntimeWarning(f'{missing}: if {tile!r} is the goal, set goal_tiles = "{tile}"')
        )
    if cause := misread_moves(puzzle):
        raise TypeError(cause)
    if doubt := doubtful_moves(puzzle, met):
        warn_caller(RuntimeWarning(f"no goal was found, and {doubt}"))
    if isinstance(rules, OnePerKey):
        return
    if _compares_by_identity(puzzle):
        if goal_states_of(puzzle):
            raise TypeError(IDENTITY)
    elif is_whole and met and isinstance(met, dict):  # the fast path checks its own answers
        _require_same_moves(rules, met)


def misread_moves(puzzle: Puzzle) -> str | None:
    """Name the true shape of a function's moves, if they lead to no state but hold one.

    That takes a first move whose next state is unlike the start and cannot be played, while another
    part of it is like the start and can be. A table has been checked when it was given.
    """
    if isinstance(original_of(puzzle), BoardRules) or table_of(puzzle):
        return None

    def is_meant(value: object) -> bool:
        return _has_shape(value, puzzle.start) and _is_played(puzzle, value)

    try:
        moves = list(islice(raw_moves_of(puzzle)(puzzle.start), _FIRST_MOVES))
    except Exception:  # the search has reported this already
        return None
    nexts = [as_weighted_move(move)[1] for move in moves]
    if any(_has_shape(after, puzzle.start) or _is_played(puzzle, after) for after in nexts):
        return None
    for move, after in zip(moves, nexts):
        if not has_bare_successors(puzzle) and (is_meant(move) or is_meant(move[0])):
            return (
                f"moves gave {brief(move)}, whose next state would be {brief(after)}. A move is "
                "(name, next_state) or (name, next_state, cost), in that order. For next states "
                "with no names, use graphs.from_successors"
            )
        if has_bare_successors(puzzle) and isinstance(after, tuple) and any(map(is_meant, after)):
            return (
                f"{brief(after)} is read as a state. If it is (next_state, cost), pass "
                "weighted=True, and if it is (name, next_state), use graphs.define"
            )
    return None


def doubtful_moves(puzzle: Puzzle, met: Collection[State]) -> str | None:
    """Say so if the moves are pairs of numbers, and their names, taken as states, lead to a goal.

    That may be chance. Numbered actions do not count: there the search has seen the goal as a name.
    """
    if has_bare_successors(puzzle) or not isinstance(puzzle.start, Real):
        return None

    def names(state: State) -> list[State]:
        return [name for name, _ in islice(raw_moves_of(puzzle)(state), _FIRST_MOVES)]

    with suppress(Exception):  # the rules were not written for a name as a state
        seen = {name for state in islice(met, _FEWEST_ASKED) for name in names(state)}
        for name, _ in islice(breadth_first([puzzle.start], names), _FEWEST_ASKED):
            if name not in seen and puzzle.is_goal(name):
                return "its moves may be (next_state, cost): if so, use graphs.from_successors"
    return None


def _has_shape(value: object, state: State) -> bool:
    if isinstance(value, tuple) and isinstance(state, tuple):
        return len(value) == len(state) and all(map(_has_shape, value, state))
    return is_like(value, state)


def _is_played(puzzle: Puzzle, value: object) -> bool:
    """Say whether the rules treat a value as a state: it wins, or has moves."""
    with suppress(Exception):  # they were not written for such a value
        return bool(puzzle.is_goal(value)) or any(True for _ in raw_moves_of(puzzle)(value))
    return False


def _compares_by_identity(puzzle: Puzzle) -> bool:
    """Say whether a move from the start makes a new state each time, which equals no other."""
    with suppress(Exception):
        first, second = (list(islice(moves_of(puzzle)(puzzle.start), _MOST_ASKED)) for _ in "12")
        after = first[0][1]
        is_new = not any(same_state(after, other) for _, other in second)
        return is_new and not same_state(after, deepcopy(after))
    return False


def require_goal_as_meant(puzzle: Puzzle, met: Collection[State]) -> None:
    """Refuse a goal that no state met, if one would have met it as it was probably meant."""
    goals = goal_states_of(puzzle)
    if goals is None:
        for state in islice(met, _MOST_ASKED * 4) if type(puzzle.start) is tuple else ():
            if _would_win_as_list(puzzle, state):
                raise TypeError(
                    f"is_goal compares the state {brief(state)} with a list, which never equals a "
                    "tuple: compare with a tuple"
                )
        return
    for one in _as_one_state(goals):
        if one in met and not puzzle.is_goal(one):
            raise TypeError(
                f"the goal was read as a collection of goals, and none was met, but {brief(one)} "
                f"is a state: for that one goal, write it as a {type(one).__name__}"
            )
    if len(goals) == 1 and isinstance(goals[0], tuple | frozenset):
        items = [item for item in goals[0] if item in met]
        if items and not any(_has_shape(state, goals[0]) for state in met):
            raise TypeError(
                f"the goal {brief(goals[0])} was read as one state, and was not met, but "
                f"{brief(items[0])} was: for several goals, write a list"
            )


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


def _sample(met: Collection[State]) -> Iterator[State]:
    wanted = min(max(len(met) // 10, _FEWEST_ASKED), _MOST_ASKED)
    return islice(met, 0, None, len(met) // wanted + 1)


def _require_same_moves(rules: Puzzle, met: Collection[State]) -> None:
    moves = moves_of(rules)
    for state in _sample(met):
        for name, after in moves(state):
            if after not in met:
                raise ValueError(
                    f"the rules now allow {brief(name)} from {brief(state)}, but did not during "
                    "the search: keep whatever a move changes in the state, and nowhere else"
                )


def require_reversible(rules: Puzzle, met: Collection[State], *, is_failure: bool) -> None:
    """Refuse a puzzle that is declared reversible, if a move from a state that was met is not."""
    moves = moves_of(rules)
    for state in islice(_sample(met), None if is_failure else _FIRST_MOVES):
        for name, after in moves(state):
            if not any(same_state(back, state) for _, back in moves(after)):
                raise ValueError(
                    f"the puzzle is declared reversible, but no move undoes {brief(name)} from "
                    f"{brief(state)}"
                )


def missing_goal(puzzle: Any) -> str | None:
    """Say so if a board puzzle wins on its ``goal_tiles``, and the board has none."""
    if not (isinstance(puzzle, BoardRules) and plays_by_step(puzzle)):
        return None
    goals = list(puzzle.goal_tiles)
    if type(puzzle).wins is not BoardRules.wins or not goals:
        return None
    marks = landmarks_of(puzzle).values()
    if any(goal in marks or any(goal in row for row in puzzle.rows) for goal in goals):
        return None
    return f"the board has no goal tile {listed(map(repr, goals), 'or')}"


def _likely_goal(puzzle: Any) -> str | None:
    """Find a capital that stands once on a board, and is no marker."""
    counts = Counter(tile for row in puzzle.rows for tile in row)
    lone = (tile for tile, count in counts.items() if count == 1 and tile.isupper())
    return next((tile for tile in lone if tile not in puzzle.markers), None)
