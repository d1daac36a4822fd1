"""A puzzle made of three callables or values."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from itertools import islice
from numbers import Integral, Real
from operator import contains
from textwrap import dedent
from typing import Any, NamedTuple, TypeAlias

from graphs.model.aliases import Cell, State
from graphs.model.look import FLOOR, NUMBER_CELL, WALL, Look, Piece, each_tile, is_on, look_from
from graphs.model.moves import moves_of
from graphs.model.puzzle import Puzzle, S
from graphs.model.states import fields
from graphs.model.tables import NamedMoves
from graphs.model.wording import brief

Moves: TypeAlias = Iterable[tuple[Any, S] | tuple[Any, S, float]] | Mapping[Any, S]
Board: TypeAlias = str | Iterable[Iterable[object]]

_STATES_PLACED = 500
"""How many states show whether they begin with a row or with a column."""


@dataclass(frozen=True)
class _Defined:
    start: State
    moves: Callable[[State], Any]
    is_goal: Callable[[State], bool]
    goal_states: Collection[State] | None = field(default=None, compare=False)
    reversible: bool = field(default=False, compare=False)
    label: Callable[[State], object] | None = field(default=None, compare=False)
    caption: str | None = field(default=None, compare=False)


@dataclass(frozen=True)
class _DefinedOnBoard(_Defined):
    look: Look = field(default=Look([""], {}), compare=False)

    def pieces(self, state: State) -> Iterator[Piece]:
        if self._transposed_state is not None and not _names_x_and_y(self.start):
            row, col = _cell(self._transposed_state)
            raise ValueError(
                f"with a board, a state begins with a row and then a column, but the state "
                f"{brief(self._transposed_state)} would stand on row {row}, column {col}, which "
                "is no free cell. The states fit as (x, y): name the two fields so, swap them, or "
                "transpose the board"
            )
        yield Piece(self.cell_of(state))

    def cell_of(self, state: State) -> Cell:
        row, col = _cell(state)
        return (row, col) if self._transposed_state is None else (col, row)

    @cached_property
    def goal_cells(self) -> list[tuple[int, int]]:
        """The cells of the listed goals or, if a state is only a cell, of all that are goals."""
        goals = self.goal_states
        if goals is None and isinstance(self.start, tuple) and len(self.start) == 2:
            as_state = getattr(self.start, "_make", tuple)
            free = (cell for cell, tile in each_tile(self.look) if not tile.wall)
            goals = list(filter(self._wins, map(as_state, map(self.cell_of, free))))
        cells = dict.fromkeys(self.cell_of(goal) for goal in goals or () if _has_cell(goal))
        return [cell for cell in cells if is_on(self.look, cell)]

    def _wins(self, state: State) -> bool:
        try:
            return bool(self.is_goal(state))
        except LookupError:  # the rules need not know a cell that no game reaches
            return False

    @cached_property
    def _transposed_state(self) -> State:
        """A state that has no free cell, if the first states all have one as ``(x, y)``."""

        def is_free(row: int, col: int) -> bool:
            return is_on(self.look, (row, col)) and self.look.rows[row][col] != "#"

        states, seen = [self.start], {self.start}
        for state in islice(states, _STATES_PLACED):
            fresh = {after: None for _, after in moves_of(self)(state) if after not in seen}
            seen.update(fresh)
            states += fresh
        if not all(_has_cell(state) and is_free(*_cell(state)[::-1]) for state in states):
            return None
        return next((state for state in states if not is_free(*_cell(state))), None)


def _has_cell(state: State) -> bool:
    return [isinstance(n, Integral) for n in islice(fields(state).values(), 2)] == [True, True]


def _names_x_and_y(state: State) -> bool:
    return list(fields(state))[:2] == ["x", "y"]


def _cell(state: State) -> tuple[int, int]:
    row, col = islice(fields(state).values(), 2)
    return int(row), int(col)


def define(
    start: S | Callable[[], S],
    moves: Callable[[S], Moves[S]] | Mapping[S, Mapping[Any, S]],
    is_goal: Callable[[S], bool] | State,
    *,
    board: Board | None = None,
    reversible: bool = False,
    label: Callable[[S], object] | None = None,
    name: str | None = None,
) -> Puzzle[S]:
    """Make a puzzle from three callables or values, with no class.

    Parameters
    ----------
    start
        The first state, or a function that returns it.
    moves
        A function from a state to ``(name, next_state)`` pairs, to ``(name, next_state, cost)``
        triples or to ``{name: next_state}``. Or a dict ``{state: {name: next_state}}``. For moves
        with no names, use ``from_successors``.
    is_goal
        A function from a state to a bool, one goal state, or any collection of them.
    board
        The text of a board, or its rows, for states that begin with a row and a column. It is
        only drawn, in the pictures and the explorer, with ``#`` as a wall. If the two fields are
        named ``x`` and ``y``, and fit the board only so, ``x`` is the column.
    reversible
        True if one move can undo any move. That allows a bidirectional search, and lets a census
        forget its older layers.
    label
        A function that writes a state for pictures, the explorer and exports.
    name
        The puzzle's name in titles.

    Returns
    -------
    Puzzle
        An object with ``start``, ``moves`` and ``is_goal``.

    Examples
    --------
    >>> doubling = graphs.define(1, lambda n: [("double", 2 * n % 11), ("add", (n + 1) % 11)], 9)
    >>> graphs.solve(doubling).moves
    ['double', 'double', 'double', 'add']
    """
    first = start() if callable(start) else start
    goal = as_goal(is_goal, first)
    rules = moves if callable(moves) else partial(_look_up, _as_table(moves))
    if isinstance(moves, Mapping) and not callable(moves):
        NamedMoves(moves).check(first, goal.states or ())
    members = first, rules, goal.test, goal.states, bool(reversible), label, name
    if board is None:
        return _Defined(*members)
    return _DefinedOnBoard(*members, _look_of_board(board, first))


def _as_table(moves: Any) -> Mapping[State, Any]:
    if hasattr(moves, "adj") or not hasattr(moves, "get"):
        raise TypeError(
            "moves is a function, or a dict {state: {name: next_state}}, not a "
            f"{type(moves).__name__}. For a networkx graph, use graphs.from_successors"
        )
    return moves  # type: ignore[no-any-return]


def dict_of_moves(puzzle: Puzzle) -> Mapping[State, Any] | None:
    """Return the dict that ``define`` was given as a puzzle's moves, if it was."""
    is_table = isinstance(puzzle.moves, partial) and puzzle.moves.func is _look_up
    return puzzle.moves.args[0] if is_table else None  # type: ignore[attr-defined]


def _look_of_board(board: Board, start: State) -> Look:
    lines = dedent(board).strip("\n").splitlines() if isinstance(board, str) else board
    rows = [_tiles_of(line) for line in lines]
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
    if not _has_cell(start) or not (
        is_on(look, _cell(start)) or (_names_x_and_y(start) and is_on(look, _cell(start)[::-1]))
    ):
        raise ValueError(
            "with a board, a state begins with a row and a column on it, but the start is "
            f"{brief(start)}"
        )
    return look


def _tiles_of(line: Iterable[object]) -> tuple[str, ...]:
    tiles = list(map(_tile_of, line))
    while tiles and tiles[-1] in ("\n", "\r"):
        tiles.pop()
    return tuple(tiles)


def _tile_of(cell: object) -> str:
    """Write a cell as text, a fraction to three digits so that it fits."""
    if isinstance(cell, Real) and not isinstance(cell, Integral):
        return f"{float(cell):.0f}" if 100 <= abs(float(cell)) < 1e9 else f"{float(cell):.3g}"
    return str(cell)


class Goal(NamedTuple):
    """What wins: a test of a state and, if they were listed, the states that pass it."""

    test: Callable[[State], bool]
    states: list[State] | None = None
    cells: Sequence[Cell] = ()
    """Those on which any state wins."""


def is_test(goal: object) -> bool:
    return callable(goal) and not isinstance(goal, Collection)  # as `G.nodes` is both


def as_goal(goal: Any, start: State) -> Goal:
    """Read a goal that is a function, a state, or a collection of states like ``start``."""
    if is_test(goal):
        return Goal(goal)
    if isinstance(goal, range):
        return Goal(partial(_is_in_range, goal))
    if not is_collection(goal, start):
        return Goal(partial(_is_the_goal, goal), None if goal is None else [goal])
    goals = list(goal)
    if isinstance(goal, frozenset) and isinstance(start, frozenset):  # it may be a state itself
        goals = [item for item in goals if isinstance(item, frozenset)] + [goal]
    try:
        return Goal(partial(contains, frozenset([*goals, *_itself(goal)])), goals)
    except TypeError as error:
        raise TypeError(
            f"the goal {brief(goal)} holds what cannot be a state ({error}): write each goal as "
            "the states are written, with tuples for lists and frozensets for sets"
        ) from None


def _itself(goals: State) -> list[State]:
    return [goals] if isinstance(goals, frozenset | tuple) else []


def _is_the_goal(goal: State, state: State) -> bool:
    is_equal = goal == state  # an array, if one is a numpy number and the other a tuple
    return is_equal is not False and getattr(is_equal, "shape", ()) == () and bool(is_equal)


def _look_up(table: Mapping[State, Mapping[str, State]], state: State) -> Moves:
    return table.get(state, {}).items()


def _is_in_range(goals: range, state: State) -> bool:
    return isinstance(state, Real) and state in goals


def is_collection(goal: State, start: State) -> bool:
    if isinstance(goal, tuple):
        return _nesting(goal) > _nesting(start) and all(_is_alike(item, start) for item in goal)
    is_state = isinstance(goal, str | bytes) or type(goal) is type(start) is not frozenset
    return isinstance(goal, Iterable) and not is_state


def _is_alike(item: State, start: State) -> bool:
    if isinstance(start, tuple):
        return isinstance(item, tuple) and len(item) == len(start) > 0
    return type(item) is type(start)


def _nesting(value: State) -> int:
    return 1 + max(map(_nesting, value), default=0) if isinstance(value, tuple) else 0


def with_goals_marked(puzzle: Puzzle, look: Look) -> Look:
    """Give the board of ``define`` its goals. Their letter gets no color, as a marker has none."""
    if not isinstance(puzzle, _DefinedOnBoard):
        return look
    ends = [puzzle.cell_of(puzzle.start), *puzzle.goal_cells]
    counts = Counter(look.rows[row][col] for row, col in ends)
    letters = {
        char: FLOOR._replace(label=char)
        for char, count in counts.items()
        if char.isalpha() and count == sum(row.count(char) for row in look.rows)
    }
    return replace(look, tiles={**look.tiles, **letters}, goals=puzzle.goal_cells)


def has_board_of_text(puzzle: Puzzle | None) -> bool:
    """Say whether a puzzle was made by ``define`` with a ``board``."""
    return isinstance(getattr(puzzle, "original", puzzle), _DefinedOnBoard)


def has_no_goal(puzzle: Puzzle | None) -> bool:
    """Say whether a puzzle was made with None for its goal."""
    test = getattr(puzzle, "is_goal", None)
    return isinstance(test, partial) and test.func is _is_the_goal and test.args[0] is None
