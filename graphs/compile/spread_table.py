"""The transition table of rules that were spread over a window."""

from functools import partial
from operator import add

import numpy as np

from graphs.compile.rulebook import NO, Rulebook
from graphs.compile.table import Edges, Table, objects
from graphs.compile.window import Window
from graphs.model.aliases import State
from graphs.model.board_rules import BoardRules
from graphs.model.graph import Array


class SpreadTable(Table):
    """A state's number is ``cell * memories + memory``. An illegal move leads back to its state."""

    def __init__(
        self, puzzle: BoardRules, window: Window, book: Rulebook, situations: Array, leaves: Array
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
