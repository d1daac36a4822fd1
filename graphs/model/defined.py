"""A puzzle made of three callables or values."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from numbers import Integral, Real
from operator import contains
from textwrap import dedent
from typing import Any, TypeAlias

from graphs.model.aliases import State
from graphs.model.look import FLOOR, NUMBER_CELL, WALL, Look, Piece, is_on, look_from
from graphs.model.puzzle import Puzzle, S
from graphs.model.states import fields
from graphs.model.wording import brief

Moves: TypeAlias = Iterable[tuple[str, S] | tuple[str, S, float]] | Mapping[str, S]


@dataclass(frozen=True)
class _Defined:
    start: State
    moves: Callable[[State], Any]
    is_goal: Callable[[State], bool]
    goal_states: Collection[State] | None = field(default=None, compare=False)


@dataclass(frozen=True)
class _DefinedOnBoard(_Defined):
    look: Look | None = field(default=None, compare=False)

    def pieces(self, state: State) -> Iterator[Piece]:
        row, col = islice(fields(state).values(), 2)
        yield Piece((int(row), int(col)))


def define(
    start: S | Callable[[], S],
    moves: Callable[[S], Moves[S]] | Mapping[S, Mapping[str, S]],
    is_goal: Callable[[S], bool] | State,
    *,
    board: str | Iterable[Iterable[object]] | None = None,
) -> Puzzle[S]:
    """Make a puzzle from three callables or values, with no class.

    Parameters
    ----------
    start
        The first state, or a function that returns it.
    moves
        A function from a state to ``(name, next_state)`` pairs, to ``(name, next_state, cost)``
        triples or to ``{name: next_state}``. Or a dict ``{state: {name: next_state}}``.
    is_goal
        A function from a state to a bool, one goal state, or any collection of them.
    board
        The text of a board, or its rows, for states that begin with a row and a column. It is
        only drawn, in the pictures and the explorer, with ``#`` as a wall.

    Returns
    -------
    Puzzle
        An object with ``start``, ``moves`` and ``is_goal``.

    Examples
    --------
    >>> doubling = define(1, lambda n: [("double", 2 * n % 11), ("add", (n + 1) % 11)], 9)
    >>> graphs.solve(doubling).moves
    ['double', 'double', 'double', 'add']
    """
    puzzle = _define(start() if callable(start) else start, moves, is_goal)
    return puzzle if board is None else _on_board(puzzle, board)


def _on_board(puzzle: _Defined, board: str | Iterable[Iterable[object]]) -> _DefinedOnBoard:
    lines = dedent(board).strip("\n").splitlines() if isinstance(board, str) else board
    rows = [tuple(map(str, line)) for line in lines]
    if (
        isinstance(board, str)
        and all(NUMBER_CELL.fullmatch(word) for word in board.split())
        and " " in "".join(rows[0]).strip()
    ):
        rows = [tuple("".join(row).split()) for row in rows]
    width = max(map(len, rows), default=0)
    look = look_from(
        [(*row, *" " * (width - len(row))) for row in rows] or [()],
        {"#": WALL, ".": FLOOR, " ": FLOOR},
    )
    place = list(fields(puzzle.start).values())[:2]
    if not (
        len(place) == 2
        and all(isinstance(n, Integral) for n in place)
        and is_on(look, (place[0], place[1]))
    ):
        raise ValueError(
            "with a board, a state begins with a row and a column on it, but the start is "
            f"{brief(puzzle.start)}"
        )
    return _DefinedOnBoard(**vars(puzzle), look=look)


def _define(start: State, moves: Any, is_goal: Any) -> _Defined:
    moves = moves if callable(moves) else partial(_look_up, moves)
    if callable(is_goal):
        return _Defined(start, moves, is_goal)
    if isinstance(is_goal, range):
        return _Defined(start, moves, partial(_is_in_range, is_goal))
    if not _is_collection(is_goal, start):
        return _Defined(
            start, moves, partial(_is_the_goal, is_goal), None if is_goal is None else [is_goal]
        )
    goals = list(is_goal)
    if isinstance(is_goal, frozenset) and isinstance(start, frozenset):  # it may be a state itself
        goals = [goal for goal in goals if isinstance(goal, frozenset)] + [is_goal]
    return _Defined(start, moves, partial(contains, frozenset([*goals, *_itself(is_goal)])), goals)


def _itself(goals: State) -> list[State]:
    return [goals] if isinstance(goals, frozenset | tuple) else []


def _is_the_goal(goal: State, state: State) -> bool:
    is_equal = goal == state  # an array, if one is a numpy number and the other a tuple
    return is_equal is not False and getattr(is_equal, "shape", ()) == () and bool(is_equal)


def _look_up(table: Mapping[State, Mapping[str, State]], state: State) -> Moves:
    return table.get(state, {}).items()


def _is_in_range(goals: range, state: State) -> bool:
    return isinstance(state, Real) and state in goals


def _is_collection(goal: State, start: State) -> bool:
    if isinstance(goal, tuple):
        return _nesting(goal) > _nesting(start) and all(_is_like(item, start) for item in goal)
    is_state = isinstance(goal, str | bytes) or type(goal) is type(start) is not frozenset
    return isinstance(goal, Iterable) and not is_state


def _is_like(item: State, start: State) -> bool:
    if isinstance(start, tuple):
        return isinstance(item, tuple) and len(item) == len(start) > 0
    return type(item) is type(start)


def _nesting(value: State) -> int:
    return 1 + max(map(_nesting, value), default=0) if isinstance(value, tuple) else 0


def has_board_of_text(puzzle: Puzzle | None) -> bool:
    """Say whether a puzzle was made by ``define`` with a ``board``."""
    return isinstance(puzzle, _DefinedOnBoard)
