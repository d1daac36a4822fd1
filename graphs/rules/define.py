"""A puzzle made of three callables or values."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from itertools import islice
from numbers import Integral, Real
from textwrap import dedent
from typing import Any, TypeAlias

from graphs.common.aliases import Cell, State
from graphs.common.wording import brief
from graphs.model.look import FLOOR, NUMBER_CELL, WALL, Look, Piece, each_tile, is_on, look_from
from graphs.model.moves import first_states
from graphs.model.protocols import UNNAMED
from graphs.model.puzzle import Puzzle, S
from graphs.model.states import fields
from graphs.rules.goals import as_goal
from graphs.rules.move_tables import MoveTable, NamedMoves

Moves: TypeAlias = Iterable[tuple[Any, S] | tuple[Any, S, float]] | Mapping[Any, S]
BoardText: TypeAlias = str | Iterable[Iterable[object]]

_STATES_PLACED = 500
"""How many states show whether they begin with a row or with a column."""


@dataclass(frozen=True)
class Defined:
    """What ``define`` and ``from_successors`` make."""

    start: State
    moves: Callable[[State], Any]
    is_goal: Callable[[State], bool]
    goal_states: Collection[State] | None = field(default=None, compare=False)
    reversible: bool = field(default=False, compare=False)
    label: Callable[[State], object] | None = field(default=None, compare=False)
    caption: str = field(default=UNNAMED, compare=False)
    table: MoveTable | None = field(default=None, compare=False, repr=False)
    """The moves, if they were given whole."""
    has_named_moves: bool = field(default=True, compare=False, repr=False)
    has_goal: bool = field(default=True, compare=False, repr=False)
    """False if None was given as the goal."""


@dataclass(frozen=True)
class DefinedOnBoard(Defined):
    board: Look = field(default=Look([""], {}), compare=False)

    @cached_property
    def look(self) -> Look:
        """The board with its goals. Their letter gets no color, as a marker has none."""
        board = self.board
        ends = [self.player_cell(self.start), *self.goal_cells]
        counts = Counter(board.rows[row][col] for row, col in ends)
        letters = {
            char: FLOOR._replace(label=char)
            for char, count in counts.items()
            if char.isalpha() and count == sum(row.count(char) for row in board.rows)
        }
        return replace(board, tiles={**board.tiles, **letters}, goals=self.goal_cells)

    def pieces(self, state: State) -> Iterator[Piece]:
        if self._transposed_state is not None and not _names_x_and_y(self.start):
            row, col = _cell(self._transposed_state)
            raise ValueError(
                f"with a board, a state begins with a row and then a column, but the state "
                f"{brief(self._transposed_state)} would stand on row {row}, column {col}, which "
                "is no free cell. The states fit as (x, y): name the two fields so, swap them, or "
                "transpose the board"
            )
        yield Piece(self.player_cell(state))

    def player_cell(self, state: State) -> Cell:
        row, col = _cell(state)
        return (row, col) if self._transposed_state is None else (col, row)

    @cached_property
    def goal_cells(self) -> list[tuple[int, int]]:
        """The cells of the listed goals or, if a state is only a cell, of all that are goals."""
        goals = self.goal_states
        if goals is None and isinstance(self.start, tuple) and len(self.start) == 2:
            as_state = getattr(self.start, "_make", tuple)
            free = (cell for cell, tile in each_tile(self.board) if not tile.wall)
            goals = list(filter(self._wins, map(as_state, map(self.player_cell, free))))
        cells = dict.fromkeys(self.player_cell(goal) for goal in goals or () if _has_cell(goal))
        return [cell for cell in cells if is_on(self.board, cell)]

    def _wins(self, state: State) -> bool:
        try:
            return bool(self.is_goal(state))
        except LookupError:  # the rules need not know a cell that no game reaches
            return False

    @cached_property
    def _transposed_state(self) -> State:
        """A state that has no free cell, if the first states all have one as ``(x, y)``."""

        def is_free(row: int, col: int) -> bool:
            return is_on(self.board, (row, col)) and self.board.rows[row][col] != "#"

        states = first_states(self, _STATES_PLACED)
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
    board: BoardText | None = None,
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
    table = None
    if not callable(moves):
        table = NamedMoves(moves) if isinstance(moves, Mapping) else None
        moves = partial(_look_up, _as_table(moves))
    goal = as_goal(is_goal, first)
    if table is not None:
        table.check(first, goal.states or ())
    caption = UNNAMED if name is None else name
    members = first, moves, goal.test, goal.states, bool(reversible), label, caption, table
    if board is None:
        return Defined(*members, has_goal=is_goal is not None)
    return DefinedOnBoard(
        *members, has_goal=is_goal is not None, board=_look_of_board(board, first)
    )


def _as_table(moves: Any) -> Mapping[State, Any]:
    if hasattr(moves, "adj") or not hasattr(moves, "get"):
        raise TypeError(
            "moves is a function, or a dict {state: {name: next_state}}, not a "
            f"{type(moves).__name__}. For a networkx graph, use graphs.from_successors"
        )
    return moves  # type: ignore[no-any-return]


def _look_of_board(board: BoardText, start: State) -> Look:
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


def _look_up(table: Mapping[State, Mapping[str, State]], state: State) -> Moves:
    return table.get(state, {}).items()
