"""Compiling a board puzzle by spreading its rules' answers over the board with numpy."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager, nullcontext
from functools import partial
from operator import add
from typing import Any

import numpy as np

from graphs._board import BoardPuzzle
from graphs._compile.limits import MAX_TABLE_STATES, Limits
from graphs._compile.rulebook import NO, Rulebook, Terrain, Unspreadable
from graphs._compile.table import Array, Edges, Table, objects
from graphs._compile.window import Window
from graphs._puzzle import State

# What each kind of work pays to the walk, in states (see `compile_table`).
_PER_QUESTION = 0.3
_PER_ANSWER = 1 / 20_000
_PER_CELL = 1 / 200
_PER_TABLE_STATE = 1 / 2_000

_FEW_CELLS = 200
_BLOCK = 4_000_000
_MAX_SHELVED = 8

_shelf: dict[Hashable, Rulebook] = {}


def can_spread(puzzle: object) -> bool:
    """A subclass that replaces ``moves`` or ``is_goal`` has rules that ``step`` does not tell."""
    if not isinstance(puzzle, BoardPuzzle):
        return False
    kind, start, (rows, cols) = type(puzzle), puzzle.start, puzzle.shape
    return (
        kind.moves is BoardPuzzle.moves
        and kind.is_goal is BoardPuzzle.is_goal
        and len(puzzle.move_names) > 0
        and type(start) is kind.State
        and 0 <= start[0] < rows
        and 0 <= start[1] < cols
    )


def spread_rules(puzzle: BoardPuzzle, limits: Limits, pay: Callable[[float], None]) -> Table:
    """Tabulate every cell with every memory, in a window that grows until the piece stays inside.

    So a small room in a huge board costs only its own area, and a board that is far too large is
    refused on the evidence of a part of it.
    """
    moves = len(puzzle.move_names)
    # A state takes a number for each move and three for the search; the limit assumes four moves.
    capacity = min(
        max(limits.spread, MAX_TABLE_STATES) * 7 // max(moves + 3, 7), 2**31 // moves - 1
    )
    window: Window | None = Window.around(puzzle.start[:2], puzzle.shape)
    # On a large board, memories that only other boards reach would cost more than asking again.
    with _rulebook(puzzle) if window and window.is_whole else nullcontext(Rulebook(puzzle)) as book:
        while window is not None:
            table = _Spread(puzzle, window, book, capacity, pay).table()
            reached, max_cells = len(table.reached), capacity // len(book.memories)
            leaks = [] if window.is_whole else window.leaks(table.reached // len(book.memories))
            fits = not any(leaks) or window.board[0] * window.board[1] <= max_cells
            limit = limits.spread if fits else limits.explored
            if reached <= limit and not any(leaks):
                return table
            del table
            if reached > limit:
                raise limits.refusal(limit)
            # Near the limit, a little more board is all the evidence that a refusal needs.
            enough = min(max_cells, int(1.6 * window.cells * limit / reached))
            window = window.grown(leaks, enough) or window.grown(leaks, max_cells)
        raise Unspreadable


@contextmanager
def _rulebook(puzzle: BoardPuzzle) -> Iterator[Rulebook]:
    """Borrow a book. Off the shelf, no other thread has it, and an interrupt discards it."""
    promise = puzzle.rules_key() if "rules_key" in vars(type(puzzle)) else None
    key: Any = (type(puzzle), puzzle.State, type(puzzle).step, type(puzzle).wins, promise)
    book = _shelf.pop(key, None) or Rulebook(puzzle)

    def shelve() -> None:
        if promise is not None:
            if len(_shelf) >= _MAX_SHELVED:
                _shelf.clear()
            _shelf[key] = book

    try:
        yield book
    except Unspreadable:
        shelve()
        raise
    shelve()


class _Spread:
    """The making of one window's table."""

    def __init__(
        self,
        puzzle: BoardPuzzle,
        window: Window,
        book: Rulebook,
        capacity: int,
        pay: Callable[[float], None],
    ) -> None:
        self.puzzle, self.window, self.book = puzzle, window, book
        self.capacity, self.pay, self.cells = capacity, pay, window.cells
        self.terrain = Terrain(puzzle, window, book)
        book.memory_id(puzzle.start[2:])

    @property
    def size(self) -> int:
        """The states of the table, as far as the memories are known."""
        return self.cells * len(self.book.memories)

    def table(self) -> Table:
        while True:
            offsets = len(self.book.offsets)
            samples, situations = self.group_cells()
            leaves = self.answer_all(samples)
            # Cells that looked alike may differ at an offset that the rules have only now read.
            if len(samples) == self.cells or len(self.book.offsets) == offsets:
                break
        self.pay(self.size * _PER_TABLE_STATE * (self.cells > _FEW_CELLS))
        if not self.window.is_whole:
            # Nothing moves on the rim, so that a piece that gets there is seen there.
            for rim in self.window.rims():
                situations.reshape(self.window.shape)[rim] = len(leaves)
            leaves = np.concatenate([leaves, np.full_like(leaves[:1], NO)])
        return _SpreadTable(self.puzzle, self.window, self.book, situations, leaves)

    def group_cells(self) -> tuple[Array, Array]:
        """Return a sample place for each distinct surrounding, and each cell's surrounding."""
        if self.cells <= _FEW_CELLS:
            samples = situations = np.arange(self.cells)
        else:
            self.pay(self.cells * _PER_CELL)
            keys, bound, kinds = np.zeros(self.window.shape, np.int64), 1, len(self.book.tiles)
            for offset in self.book.offsets:
                if bound * kinds >= 2**63:
                    keys, bound = np.unique(keys, return_inverse=True)[1], self.cells
                keys = keys.reshape(self.window.shape) * kinds + self.terrain.shifted(*offset)
                bound *= kinds
            _, samples, situations = np.unique(keys.ravel(), return_index=True, return_inverse=True)
        return self.terrain.place(*np.divmod(samples, self.window.shape[1])), situations

    def answer_all(self, samples: Array) -> Array:
        """The leaves by sample, memory and question, for all the memories that answers lead to."""
        blocks, done = [], 0
        per_memory = len(samples) * (len(self.book.moves) + 1)
        while done < len(self.book.memories):
            if self.size > self.capacity:
                raise Unspreadable
            memories = np.arange(done, len(self.book.memories))[: max(1, _BLOCK // per_memory)]
            self.pay(len(memories) * per_memory * _PER_ANSWER * (done > 0))
            blocks.append(self.book.answers(self.terrain, samples[:, None], memories, self.charge))
            done += len(memories)
        return blocks[0] if len(blocks) == 1 else np.concatenate(blocks, axis=1)

    def charge(self, questions: int) -> None:
        self.pay(questions * _PER_QUESTION)


class _SpreadTable(Table):
    """A state's number is ``cell * memories + memory``. An illegal move leads back to its state."""

    def __init__(
        self, puzzle: BoardPuzzle, window: Window, book: Rulebook, situations: Array, leaves: Array
    ) -> None:
        self._new_state = partial(tuple.__new__, puzzle.State)
        self._window, self._cols = window, window.shape[1]
        self._memories, self._moves = list(book.memories), objects(book.moves)
        self._situations, self._leaves = situations, leaves
        cells, memories, moves = len(situations), len(self._memories), len(book.moves)

        jumps = book.jumps(self._cols * memories, memories, 1).astype(np.int32)
        relative = jumps.take(leaves[:, :, :-1]).reshape(len(leaves), -1)
        relative += np.arange(memories, dtype=np.int32).repeat(moves)
        targets = relative.take(situations, axis=0)
        targets += np.arange(0, cells * memories, memories, dtype=np.int32)[:, None]
        self._targets = targets.reshape(-1, moves)

        row, col, *memory = puzzle.start
        cell = (row - window.top) * self._cols + col - window.left
        super().__init__(
            start=cell * memories + book.memory_id(tuple(memory)),
            bounds=np.arange(0, targets.size + 1, moves, dtype=np.int32),
            targets=targets.ravel(),
            is_goal=(leaves[:, :, -1] != NO).take(situations, axis=0).ravel(),
        )

    def states(self, ids: Array) -> list[State]:
        cells, memories = np.divmod(ids, len(self._memories))
        rows, cols = np.divmod(cells, self._cols)
        places = zip((rows + self._window.top).tolist(), (cols + self._window.left).tolist())
        remembered = map(self._memories.__getitem__, memories.tolist())
        return list(map(self._new_state, map(add, places, remembered)))

    def edges(self, ids: Array) -> Edges:
        cells, memories = np.divmod(ids, len(self._memories))
        legal = self._leaves[self._situations[cells], memories, :-1] != NO
        sources, moves = legal.nonzero()
        return Edges(sources, self._targets[ids][legal], self._moves[moves])
