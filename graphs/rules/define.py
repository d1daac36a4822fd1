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
from graphs.common.wording import brief, counted
from graphs.model.found_pieces import (
    STATES_SAMPLED,
    FoundPieces,
    begins_with_cell,
    find_pieces,
    is_cell,
    no_piece_in,
)
from graphs.model.look import FLOOR, NUMBER_CELL, WALL, Look, Piece, each_tile, is_on, look_from
from graphs.model.moves import first_states
from graphs.model.protocols import UNNAMED
from graphs.model.puzzle import Puzzle, S
from graphs.model.states import fields, natural_order
from graphs.rules.goals import as_goal
from graphs.rules.move_tables import MoveTable, NamedMoves

Moves: TypeAlias = Iterable[tuple[Any, S] | tuple[Any, S, float]] | Mapping[Any, S]
BoardText: TypeAlias = str | Iterable[Iterable[object]]


@dataclass(frozen=True, repr=False)
class Defined:
    """What ``define`` and ``from_successors`` make."""

    start: State
    moves: Callable[[State], Any]
    is_goal: Callable[[State], bool]
    goal_states: Collection[State] | None = field(default=None, compare=False)
    reversible: bool = field(default=False, compare=False)
    label: Callable[[State], object] | None = field(default=None, compare=False)
    caption: str = field(default=UNNAMED, compare=False)
    table: MoveTable | None = field(default=None, compare=False)
    """The moves, if they were given whole."""
    has_named_moves: bool = field(default=True, compare=False)
    has_goal: bool = field(default=True, compare=False)
    """False if None was given as the goal."""

    def __repr__(self) -> str:
        text = f"{self.caption} from {brief(self.start)}"
        if goals := self.goal_states:
            first = min(islice(goals, 100), key=natural_order)
            text += f" to {brief(first)}"
            if len(goals) > 1:
                text += f" or {counted(len(goals) - 1, 'other goal')}"
        return f"<{text}>"


@dataclass(frozen=True, repr=False)
class DefinedOnBoard(Defined):
    board: Look = field(default=Look([""], {}), compare=False)

    @cached_property
    def look(self) -> Look:
        """The board with its goals. Their letter gets no color, as a marker has none."""
        board, found = self.board, self.found_pieces
        ends = {piece.cell for piece in found.pieces(self.start, board)} | {*self.goal_cells}
        counts = Counter(board.rows[row][col] for row, col in ends if is_on(board, (row, col)))
        letters = {
            char: FLOOR._replace(label=char)
            for char, count in counts.items()
            if char.isalpha() and count == sum(row.count(char) for row in board.rows)
        }
        return replace(board, tiles={**board.tiles, **letters}, goals=self.goal_cells)

    @cached_property
    def found_pieces(self) -> FoundPieces:
        return find_pieces(first_states(self, STATES_SAMPLED), self.board)

    def pieces(self, state: State) -> Iterator[Piece]:
        self.found_pieces.require_upright(self.start)
        return self.found_pieces.pieces(state, self.board)

    @cached_property
    def goal_cells(self) -> list[Cell]:
        """The cells of the listed goals or, if a state is only a cell, of all that are goals."""
        found, goals = self.found_pieces, self.goal_states
        if (
            goals is None
            and isinstance(self.start, tuple)
            and len(self.start) == 2
            and is_cell(self.start)
        ):
            as_state = getattr(self.start, "_make", tuple)
            free = (cell for cell, tile in each_tile(self.board) if not tile.wall)
            goals = list(filter(self._wins, map(as_state, map(found.player_cell, free))))
        goals = [goal for goal in goals or () if len(fields(goal)) == len(fields(self.start))]
        places = [
            {tuple(found.cells(thing, goal)): None for goal in goals}
            for thing in found.things
            if thing.kind != "dots"
        ]
        # A piece that may end anywhere has no goal cell, unless none has a fixed one.
        fixed = [ends for ends in places if len(ends) == 1] or places[:1]
        cells = dict.fromkeys(cell for ends in fixed for end in ends for cell in end)
        return [cell for cell in cells if is_on(self.board, cell)]

    def _wins(self, state: State) -> bool:
        try:
            return bool(self.is_goal(state))
        except LookupError:  # the rules need not know a cell that no game reaches
            return False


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
        The text of a board, or its rows. It is only drawn, in the pictures and the explorer, with
        ``#`` as a wall. Each ``(row, col)`` in a state is a piece on it, and each set or tuple of
        them is a group of like pieces. If a cell's fields are named ``x`` and ``y``, and fit the
        board only so, ``x`` is the column.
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
    puzzle = DefinedOnBoard(*members, has_goal=is_goal is not None, board=_look_of_board(board))
    if not begins_with_cell(first, puzzle.board) and not puzzle.found_pieces.things:
        raise ValueError(no_piece_in(first))
    return puzzle


def _as_table(moves: Any) -> Mapping[State, Any]:
    if hasattr(moves, "adj") or not hasattr(moves, "get"):
        raise TypeError(
            "moves is a function, or a dict {state: {name: next_state}}, not a "
            f"{type(moves).__name__}. For a networkx graph, use graphs.from_successors"
        )
    return moves  # type: ignore[no-any-return]


def _look_of_board(board: BoardText) -> Look:
    lines = dedent(board).strip("\n").splitlines() if isinstance(board, str) else board
    rows = [_tiles_of(line) for line in lines]
    if (
        isinstance(board, str)
        and all(NUMBER_CELL.fullmatch(word) for word in board.split())
        and " " in "".join(rows[0]).strip()
    ):
        rows = [tuple("".join(row).split()) for row in rows]
    width = max(map(len, rows), default=0)
    return look_from(
        [(*row, *" " * (width - len(row))) for row in rows] or [()],
        {"#": WALL, ".": FLOOR, " ": FLOOR},
    )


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
