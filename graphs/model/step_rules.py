"""Rules that see only the tiles near one piece, which is what lets the compiler spread them."""

from collections.abc import Callable, Collection, Hashable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property, partial
from itertools import count
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, cast

from graphs.common.aliases import Cell, Nearby, State
from graphs.common.wording import brief
from graphs.model.look import COMPASS
from graphs.model.position_check import CURES, PositionCheck
from graphs.model.protocols import is_built_in
from graphs.model.puzzle import Puzzle
from graphs.model.settings import with_board

_MOST_READS = 10_000


class Position(NamedTuple):
    row: int
    col: int


class BoardRules:
    """Turns ``step`` and ``wins`` into a puzzle's ``moves`` and ``is_goal``."""

    State: ClassVar[Any] = Position
    """A NamedTuple of ``row``, ``col`` and any other fields, whose defaults are the start's."""
    move_names: ClassVar[Collection[str]] = tuple(COMPASS)
    """What ``step`` is asked about, in order."""

    wall: ClassVar[str]
    goal_tiles: ClassVar[str]

    if TYPE_CHECKING:

        @property
        def rows(self) -> Sequence[str]: ...

        @property
        def start(self) -> Any: ...

    def step(self, state: Any, move: str, tile: Nearby) -> Any:
        """Make one move. Every board puzzle defines this.

        Parameters
        ----------
        state
            The piece, at ``(0, 0)``.
        move
            One of ``move_names``.
        tile
            ``tile(down, right)`` is the tile at that offset, and ``wall`` beyond the board.

        Returns
        -------
        State or None
            The state after the move, relative to the piece, or None if the move is illegal.
        """
        raise NotImplementedError(f"{type(self).__name__} needs step(self, state, move, tile)")

    def wins(self, state: Any, tile: Nearby) -> bool:
        """Say whether a state is a goal.

        Parameters
        ----------
        state, tile
            As for ``step``.

        Returns
        -------
        bool
            By default, whether the piece stands on one of ``goal_tiles``.
        """
        return tile(0, 0) in tuple(self.goal_tiles)

    def landmarks(self) -> Mapping[Cell, Hashable]:
        """Give the rules more to see than characters.

        Returns
        -------
        dict
            For some cells, what ``tile`` returns in place of their character. By default, none.
        """
        return {}

    def rules_key(self) -> Hashable:
        """Name everything besides tiles on which the rules depend.

        Puzzles of one class with equal keys share the compiler's answers for the length of one call
        on many boards, such as ``solve_all``. A subclass does not inherit the promise.

        Returns
        -------
        hashable or None
            The settings that the rules read. The default, None, promises nothing.
        """
        return None

    def moves(self, state: Any) -> Iterator[Any]:
        row, col = state[:2]
        height, width = len(self.rows), len(self.rows[0])
        reads: list[Hashable] | None = None if is_built_in(type(self)) else []
        centered, tile = placed(self, state, 0, 0), tiles_around(self, (row, col), reads)
        step_cost = step_cost_of(self)
        for move in self.move_names:
            after, found = self.step(centered, move, tile), None
            if after is not None:
                require_step(self, after)
                down, right = after[:2]
                if down == right == 0 or (0 <= row + down < height and 0 <= col + right < width):
                    pair = move, placed(self, after, row + down, col + right)
                    found = (*pair, step_cost(centered, move, tile)) if step_cost else pair
            if reads is not None:
                self._verify_position(state, move, (move, after is None, *reads))
                reads.clear()
            if found:
                yield found

    def is_goal(self, state: Any) -> bool:
        reads: list[Hashable] | None = None if is_built_in(type(self)) else []
        is_won = bool(self.wins(placed(self, state, 0, 0), tiles_around(self, state[:2], reads)))
        if reads is not None:
            self._verify_position(state, None, (None, is_won, *reads))
        return is_won

    def _verify_position(self, state: State, move: str | None, situation: Hashable) -> None:
        if self._position_check.is_due(state[2:], situation):
            ask, tile = partial(answer_of, self, move), tiles_around(self, state[:2])
            name = type(self).__name__
            self._position_check.verify(ask, state, tile, name, move)
            if cell := real_cell_returned(self, move, state, tile):
                raise ValueError(
                    f"{name}.step returns a cell that it found on the board, where an offset from "
                    f"the piece is due. For the piece at {state[:2]} and the move {move!r}, it "
                    f"returns {cell}, which would be {(state[0] + cell[0], state[1] + cell[1])}. "
                    f"{CURES}"
                )

    moves.__doc__, is_goal.__doc__ = Puzzle.moves.__doc__, Puzzle.is_goal.__doc__

    @cached_property
    def _landmark_tiles(self) -> Mapping[Cell, Hashable]:
        return self.landmarks()

    @cached_property
    def _position_check(self) -> PositionCheck:
        return PositionCheck()

    @cached_property
    def _shifted_twin(self) -> "BoardRules | None":
        try:
            return _with_margin(self, 1)
        except Exception:  # the class takes no such board
            return None


def placed(puzzle: BoardRules, state: State, row: int, col: int) -> State:
    """Return the same mode on another cell. Five times as quick as ``_replace``."""
    return tuple.__new__(puzzle.State, (row, col) + state[2:])  # noqa: RUF005


def occurrences(rows: Sequence[str], tile: str) -> Iterator[Cell]:
    """Yield the cells that hold a tile, in reading order."""
    for row, text in enumerate(rows):
        if not isinstance(text, str):
            yield from ((row, col) for col, cell in enumerate(text) if cell == tile)
            continue
        col = text.find(tile)
        while col >= 0:
            yield row, col
            col = text.find(tile, col + 1)


def step_cost_of(puzzle: BoardRules) -> Callable[[State, str, Nearby], float] | None:
    """Return a puzzle's ``step_cost`` method, if it has one and not a number of that name."""
    step_cost = getattr(puzzle, "step_cost", None)
    return step_cost if callable(step_cost) else None


def landmarks_of(puzzle: BoardRules) -> Mapping[Cell, Hashable]:
    return puzzle._landmark_tiles


def tiles_around(puzzle: BoardRules, cell: Cell, reads: list[Hashable] | None = None) -> Nearby:
    """Return the board as the rules see it from a cell. Each tile is also added to ``reads``."""
    rows, wall, landmarks = puzzle.rows, puzzle.wall, puzzle._landmark_tiles
    height, width = len(rows), len(rows[0])

    def tile(down: int, right: int) -> Hashable:
        row, col = cell[0] + down, cell[1] + right
        found: Hashable = wall
        if 0 <= row < height and 0 <= col < width:
            found = landmarks.get((row, col), rows[row][col]) if landmarks else rows[row][col]
        if reads is not None:
            reads.append(found)
        return found

    return tile


def require_step(puzzle: BoardRules, after: object) -> None:
    state_class = puzzle.State
    if type(after) is not state_class:
        raise TypeError(
            f"{type(puzzle).__name__}.step must return the class's State, "
            f"{state_class.__name__}({', '.join(state_class._fields)}), or None, not {brief(after)}"
        )


def plays_by_step(puzzle: BoardRules) -> bool:
    """Say whether ``step`` and ``wins`` tell the whole rules, as a subclass may replace them."""
    puzzle_class = type(puzzle)
    return puzzle_class.moves is BoardRules.moves and puzzle_class.is_goal is BoardRules.is_goal


def counting_reads(tile: Nearby) -> Nearby:
    """Wrap ``tile`` for a situation of our own making, in which the rules might never end.

    The wrapper raises RuntimeError once it has been called more often than any move needs.
    """
    reads = count()

    def counted_tile(down: int, right: int) -> Hashable:
        if next(reads) > _MOST_READS:
            raise RuntimeError(f"the rules read over {_MOST_READS:,} tiles for one answer")
        return cast(Hashable, tile(down, right))

    return counted_tile


def answer_of(puzzle: BoardRules, move: str | None, state: State, tile: Nearby) -> Any:
    """Ask the rules whether a state wins or, given a move, for the next state and its cost."""
    if move is None:
        return bool(puzzle.wins(state, tile))
    after, step_cost = puzzle.step(state, move, tile), step_cost_of(puzzle)
    if after is None:
        return None
    if step_cost and isinstance(after, tuple) and tile(*after[:2]) != puzzle.wall:
        return after, step_cost(state, move, tile)
    return after, 1


def real_cell_returned(
    puzzle: BoardRules, move: str | None, state: State, tile: Nearby
) -> Cell | None:
    """Return the cell that ``step`` answers with, if it took that from the board and not ``tile``.

    Such an answer shifts with the board when walls are added above and to the left, and stays when
    they are added on the other sides. An offset, a count or a size never does both.
    """
    if move is None or (shifted := puzzle._shifted_twin) is None:
        return None
    centered = placed(puzzle, state, 0, 0)
    with suppress(Exception):  # the rules need not cope with a board of our making
        if (after := puzzle.step(centered, move, tile)) is None:
            return None
        row, col = after[:2]
        is_shifted = shifted.step(centered, move, tile)[:2] == (row + 1, col + 1)
        if is_shifted and _with_margin(puzzle, 0).step(centered, move, tile)[:2] == (row, col):
            return row, col
    return None


def _with_margin(puzzle: BoardRules, shift: int) -> BoardRules:
    """Add a row and a column of walls, so that each cell shifts by 1 or by 0."""

    def widened(line: Any, wall: Any) -> Any:
        return wall + line if shift else line + wall

    wall = puzzle.wall if isinstance(puzzle.rows[0], str) else (puzzle.wall,)
    rows = tuple(widened(row, wall) for row in puzzle.rows)
    return with_board(puzzle, widened(rows, (wall * len(rows[0]),)))


def note_use_of_position(puzzle: BoardRules) -> None:
    """Have ``moves`` and ``is_goal`` check every state, after a probe elsewhere found a use."""
    puzzle._position_check.is_position_used = True
