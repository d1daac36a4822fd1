"""Compiling a board puzzle by spreading its rules' answers over the board with numpy."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from functools import partial
from operator import add

import numpy as np

from graphs._board import BoardPuzzle
from graphs._compile.limits import MAX_TABLE_STATES, Limits
from graphs._compile.rulebook import NO, Rulebook, Terrain, Unspreadable
from graphs._compile.table import Array, Edges, Table, objects
from graphs._puzzle import State

# What each kind of work pays to the walk, in states (see `compile_table`).
_PER_QUESTION = 0.3
_PER_ANSWER = 1 / 20_000
_PER_CELL = 1 / 200
_PER_TABLE_STATE = 1 / 2_000
_PER_FLOOD_LAYER = 1

_FEW_CELLS = 200
_CHEAP_TABLE = 500_000
_SPARSE = 100
"""A table with under one reachable state in this many is slower than a walk."""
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
        and type(start) is kind.State
        and 0 <= start[0] < rows
        and 0 <= start[1] < cols
    )


def spread(puzzle: BoardPuzzle, limits: Limits, pay: Callable[[float], None]) -> Table:
    """Make the table of every cell with every memory, or raise Unspreadable."""
    rows, cols = puzzle.shape
    pay(rows * cols * _PER_CELL / 10)
    with _rulebook(puzzle) as book:
        job = _Spread(puzzle, book, limits, pay)
        job.rule_out_sparse()
        table = job.table()
    if len(table.reached) > limits.spread:
        del table
        raise limits.refusal(limits.spread)
    return table


@contextmanager
def _rulebook(puzzle: BoardPuzzle) -> Iterator[Rulebook]:
    """Borrow a book. Off the shelf, no other thread has it, and an interrupt discards it."""
    promise = puzzle.rules_key() if "rules_key" in vars(type(puzzle)) else None
    key = (type(puzzle), puzzle.State, type(puzzle).step, type(puzzle).wins, promise)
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
    def __init__(
        self, puzzle: BoardPuzzle, book: Rulebook, limits: Limits, pay: Callable[[float], None]
    ) -> None:
        self.puzzle, self.book, self.limits, self.pay = puzzle, book, limits, pay
        self.terrain = Terrain(puzzle, book)
        self.cells = puzzle.shape[0] * puzzle.shape[1]
        self.start_memory = book.memory_id(puzzle.start[2:])
        # A state takes a number for each move and three for the search; the limit assumes four.
        self.capacity = min(
            max(limits.spread, MAX_TABLE_STATES) * 7 // (max(len(book.moves), 4) + 3),
            (2**31 - 1) // max(len(book.moves), 1),
        )

    @property
    def size(self) -> int:
        """The states of the table, as far as the memories are known."""
        return self.cells * len(self.book.memories)

    def answers(self, places: Array, memories: Array) -> Array:
        return self.book.answers(
            self.terrain, places, memories, lambda asked: self.pay(asked * _PER_QUESTION)
        )

    def rule_out_sparse(self) -> None:
        """On a large board, count reachable states until a table is sure to pay, or to be refused."""
        if max(self.size, 20 * self.cells) <= _CHEAP_TABLE:
            return
        places = len(self.terrain.kinds)
        seen = {self.start_memory * places + self.terrain.place(*self.puzzle.start[:2])}
        layer = seen.copy()
        while len(seen) * _SPARSE < max(self.size, 20 * self.cells) or self.size > self.capacity:
            self.pay(_PER_FLOOD_LAYER)
            ids = np.fromiter(layer, np.int64, len(layer))
            leaves = self.answers(ids % places, ids // places)[:, :-1]
            after = ids[:, None] + self.book.jumps(self.terrain.stride, 1, places)[leaves]
            layer = set(_distinct(after[leaves != NO]).tolist()) - seen
            if not layer:
                raise Unspreadable
            seen |= layer
            if len(seen) > self.limits.explored:
                seen.clear()
                raise self.limits.refusal(self.limits.explored)

    def table(self) -> Table:
        while True:
            offsets = len(self.book.offsets)
            samples, situations = self.group_cells()
            leaves = self.answer_all(samples)
            # Cells that looked alike may differ at an offset that the rules have only now read.
            if len(samples) == self.cells or len(self.book.offsets) == offsets:
                break
        self.pay(self.size * _PER_TABLE_STATE * (self.cells > _FEW_CELLS))
        return _SpreadTable(self.puzzle, self.book, situations, leaves)

    def group_cells(self) -> tuple[Array, Array]:
        """Return a sample place for each distinct surrounding, and each cell's surrounding."""
        if self.cells <= _FEW_CELLS:
            samples = situations = np.arange(self.cells)
        else:
            self.pay(self.cells * _PER_CELL)
            keys, bound, kinds = np.zeros(self.puzzle.shape, np.int64), 1, len(self.book.tiles)
            for offset in self.book.offsets:
                if bound * kinds >= 2**63:
                    keys, bound = np.unique(keys, return_inverse=True)[1], self.cells
                keys = keys.reshape(self.puzzle.shape) * kinds + self.terrain.shifted(*offset)
                bound *= kinds
            _, samples, situations = np.unique(keys.ravel(), return_index=True, return_inverse=True)
        return self.terrain.place(*np.divmod(samples, self.puzzle.shape[1])), situations

    def answer_all(self, samples: Array) -> Array:
        """The leaves by sample, memory and question, for all the memories that answers lead to."""
        blocks, done = [], 0
        per_memory = len(samples) * (len(self.book.moves) + 1)
        while done < len(self.book.memories):
            if self.size > self.capacity:
                self.rule_out_sparse()
            memories = np.arange(done, len(self.book.memories))[: max(1, _BLOCK // per_memory)]
            self.pay(len(memories) * per_memory * _PER_ANSWER * (done > 0))
            blocks.append(self.answers(samples[:, None], memories[None, :]))
            done += len(memories)
        return blocks[0] if len(blocks) == 1 else np.concatenate(blocks, axis=1)


def _distinct(values: Array) -> Array:
    values.sort()
    kept: Array = values[np.diff(values, prepend=-1) != 0]
    return kept


class _SpreadTable(Table):
    """A state's number is ``cell * memories + memory``. An illegal move leads back to its state."""

    def __init__(self, puzzle: BoardPuzzle, book: Rulebook, situations: Array, leaves: Array):
        self._new_state = partial(tuple.__new__, puzzle.State)
        self._cols = puzzle.shape[1]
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
        super().__init__(
            start=(row * self._cols + col) * memories + book.memory_id(tuple(memory)),
            bounds=np.arange(0, targets.size + 1, moves, dtype=np.int32),
            targets=targets.ravel(),
            is_goal=(leaves[:, :, -1] != NO).take(situations, axis=0).ravel(),
        )

    def states(self, ids: Array) -> list[State]:
        cells, memories = np.divmod(ids, len(self._memories))
        places = zip(*(axis.tolist() for axis in np.divmod(cells, self._cols)))
        remembered = map(self._memories.__getitem__, memories.tolist())
        return list(map(self._new_state, map(add, places, remembered)))

    def edges(self, ids: Array) -> Edges:
        cells, memories = np.divmod(ids, len(self._memories))
        legal = self._leaves[self._situations[cells], memories, :-1] != NO
        sources, moves = legal.nonzero()
        return Edges(sources, self._targets[ids][legal], self._moves[moves])
