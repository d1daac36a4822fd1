"""Finding out, after a search has failed, whether the rules were misread.

Each check goes by evidence in the states that were met, so right rules with no solution pass.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from itertools import islice
from numbers import Number
from typing import Any

from graphs.compile.budget import Budget
from graphs.compile.keys import OnePerKey
from graphs.model.aliases import State
from graphs.model.board_rules import BoardRules, landmarks_of, plays_by_step
from graphs.model.defined import table_of
from graphs.model.errors import TooManyStates, warn_caller
from graphs.model.moves import as_weighted_move, moves_of, raw_moves_of
from graphs.model.protocols import goal_states_of
from graphs.model.puzzle import Puzzle
from graphs.model.states import same_state
from graphs.model.successors import has_bare_successors
from graphs.model.wording import brief, listed

_FIRST_MOVES = 20
_FEWEST_ASKED, _MOST_ASKED = 200, 5_000
"""The rules are asked again about a tenth of the states that were met, within these bounds."""

_COSTS_FOR_STATES = (
    "moves gave {}, which looks like (next_state, cost) and not like (name, next_state). For "
    "neighbors and their costs, use graphs.from_successors"
)
IDENTITY = (
    "states compare by identity, as their class has no __eq__, so none is ever met twice: use a "
    "NamedTuple or a frozen dataclass, or write __eq__ and __hash__ for equality"
)


class Diagnosis:
    """A context for a search, which turns its error into a clearer one if the rules explain it."""

    def __init__(
        self, puzzle: Puzzle, rules: Puzzle, budget: Budget, *, seeks_goal: bool = True
    ) -> None:
        self._puzzle, self._rules, self._budget = puzzle, rules, budget
        self._seeks_goal = seeks_goal

    def __enter__(self) -> None:
        pass

    def __exit__(self, _: object, error: BaseException | None, __: object) -> None:
        puzzle = self._puzzle
        if not isinstance(error, Exception) or isinstance(error, MemoryError):
            return
        if isinstance(error, TooManyStates):
            if isinstance(self._rules, OnePerKey):
                self._rules.verify_sample()
            elif _compares_by_identity(puzzle):
                raise TypeError(IDENTITY) from None
            if self._seeks_goal:
                require_goal_as_meant(puzzle, self._budget.met)
        if not isinstance(puzzle, BoardRules) and (cause := misread_moves(puzzle)):
            raise TypeError(cause) from error


def diagnose_no_goal(
    puzzle: Puzzle, rules: Puzzle, met: Collection[State], *, is_whole: bool
) -> None:
    """Raise an error if "no goal" may be untrue. ``is_whole`` says that all were expanded."""
    require_goal_as_meant(puzzle, met)
    if isinstance(puzzle, BoardRules):
        if (missing := missing_goal(puzzle)) and (tile := _likely_goal(puzzle)):
            warn_caller(
                RuntimeWarning(f'{missing}: if {tile!r} is the goal, set goal_tiles = "{tile}"')
            )
    elif cause := misread_moves(puzzle):
        raise TypeError(cause)
    elif doubt := doubtful_moves(puzzle):
        warn_caller(RuntimeWarning(f"no goal was found, and {doubt}"))
    if isinstance(rules, OnePerKey):
        verify = rules.verify_all if is_whole else rules.verify_sample
        verify()
    elif _compares_by_identity(puzzle):
        if goal_states_of(puzzle):
            raise TypeError(IDENTITY)
    elif is_whole and met and isinstance(met, dict):  # the fast path checks its own answers
        _require_same_moves(rules, met)


def misread_moves(puzzle: Puzzle) -> str | None:
    """Say what the moves from the start seem to be, if they are not what was asked for."""
    start = puzzle.start
    try:
        moves = list(islice(raw_moves_of(puzzle)(start), _FIRST_MOVES))
    except Exception:  # the search has reported this already
        return None
    for move in moves:
        name, after, _ = as_weighted_move(move)
        if has_bare_successors(puzzle):
            is_pair = isinstance(after, tuple) and len(after) == 2 and not _is_like(after, start)
            if is_pair and _is_like(after[0], start) and isinstance(after[1], Number):
                return f"if {brief(after)} is (next_state, cost), pass weighted=True"
        elif _is_like(after, start):
            return _misread_table(puzzle)
        elif _is_like(move, start):
            return (
                f"moves gave {brief(move)}, which looks like a state and not like (name, "
                "next_state). For next states with no names, use graphs.from_successors"
            )
        elif _is_like(name, start) and _is_played(puzzle, name) and not _is_played(puzzle, after):
            if len(move) == 2 and isinstance(after, Number):
                return _COSTS_FOR_STATES.format(brief(move))
            return (
                f"moves gave {brief(move)}, which begins with a state. A move is (name, "
                "next_state) or (name, next_state, cost), in that order"
            )
    return None


def _misread_table(puzzle: Puzzle) -> str | None:
    """Recognize ``{town: {neighbor: km}}`` where the towns are numbers too."""
    table = table_of(puzzle) or {}
    moves = [(s, *move) for s in islice(table, _FEWEST_ASKED) for move in moves_of(puzzle)(s)]
    if not moves or not all(isinstance(after, Number) for _, _, after in moves):
        return None

    def is_known(state: State) -> bool:
        return state in table or puzzle.is_goal(state)

    if not all(is_known(name) and name != state for state, name, _ in moves):
        return None
    strays = [(name, after) for _, name, after in moves if not is_known(after)]
    return _COSTS_FOR_STATES.format(brief(strays[0])) if 2 * len(strays) > len(moves) else None


def doubtful_moves(puzzle: Puzzle) -> str | None:
    """Say so if the moves are pairs of numbers, and taking their names as states finds a goal.

    Numbered actions are no such evidence: they are the same from every state.
    """
    if has_bare_successors(puzzle):
        return None
    moves, states, name_sets = raw_moves_of(puzzle), [puzzle.start], set()
    with suppress(Exception):  # the rules were not written for a name as a state
        for state in islice(states, _FEWEST_ASKED):
            pairs = list(islice(moves(state), _FIRST_MOVES))
            if not all(isinstance(name + cost, Number) for name, cost in pairs):
                return None
            name_sets.add(frozenset(name for name, _ in pairs))
            states += [name for name, _ in pairs if name not in states]
            if len(name_sets - {frozenset()}) > 1 and puzzle.is_goal(state):
                return _COSTS_FOR_STATES.format(brief(next(iter(moves(puzzle.start)))))
    return None


def _is_like(value: object, state: State) -> bool:
    if isinstance(value, tuple) and isinstance(state, tuple):
        return len(value) == len(state) and all(map(_is_like, value, state))
    return type(value) is type(state) or (isinstance(value, Number) and isinstance(state, Number))


def _is_played(puzzle: Puzzle, value: object) -> bool:
    """Say whether the rules treat a value as a state: it wins, or has moves."""
    with suppress(Exception):  # they were not written for such a value
        return bool(puzzle.is_goal(value)) or any(True for _ in raw_moves_of(puzzle)(value))
    return False


def _compares_by_identity(puzzle: Puzzle) -> bool:
    """Say whether the start's moves make new states each time, which equal no others."""
    if isinstance(puzzle, BoardRules):
        return False
    with suppress(Exception):
        first, second = (next(moves_of(puzzle)(puzzle.start))[1] for _ in range(2))
        return not same_state(first, second) and any(map(_lacks_equality, _parts(first)))
    return False


def _parts(state: State) -> Iterable[object]:
    return [
        state,
        *(state if isinstance(state, tuple) else getattr(state, "__dict__", {}).values()),
    ]


def _lacks_equality(value: object) -> bool:
    return value is not None and type(value).__eq__ is object.__eq__


def require_goal_as_meant(puzzle: Puzzle, met: Collection[State]) -> None:
    """Refuse a goal that was read as many states and is one, or the reverse, or is a list."""
    goals, start = goal_states_of(puzzle), puzzle.start
    if goals is None:
        is_sequence = type(start) is tuple and not isinstance(puzzle, BoardRules)
        for state in islice(met, _MOST_ASKED * 4) if is_sequence else ():
            if _accepts_list(puzzle, state):
                raise TypeError(
                    f"is_goal accepts the list {brief(list(state))}, but states are tuples, which "
                    "never equal a list: compare with a tuple"
                )
        return
    for one in _as_one_state(goals):
        is_alike = _is_like(one, start) and not any(_is_like(goals[0], s) for s in _sample(met))
        if (one in met or is_alike) and not puzzle.is_goal(one):
            raise TypeError(
                f"the goal was read as a collection of goals, and none was met, but {brief(one)} "
                f"is a state: for that one goal, write it as a {type(one).__name__}"
            )
    if len(goals) == 1 and isinstance(goals[0], tuple | frozenset):
        if any(_is_like(state, goals[0]) for state in _sample(met)):
            return
        if items := [item for item in goals[0] if item in met]:
            raise TypeError(
                f"the goal {brief(goals[0])} was read as one state, and was not met, but "
                f"{brief(items[0])} was: for several goals, write a list"
            )


def _as_one_state(goals: list[State]) -> list[State]:
    with suppress(TypeError):
        return [tuple(goals), frozenset(goals)] if goals else []
    return []


def _accepts_list(puzzle: Puzzle, state: State) -> bool:
    try:
        verdict: object = puzzle.is_goal(list(state))
        return verdict is not NotImplemented and bool(verdict) and not puzzle.is_goal(state)
    except Exception:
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
