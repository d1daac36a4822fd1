"""The transition table of rules that were spread over a window."""

from functools import partial
from operator import add

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import breadth_first_order

from graphs.compile.rulebook import NO, Rulebook
from graphs.compile.scope import Scope
from graphs.compile.table import Edges, Play, Table, objects
from graphs.compile.window import Window
from graphs.model.aliases import State
from graphs.model.board_rules import BoardRules
from graphs.model.graph import Array


class SpreadTable(Table):
    """A state's number is ``cell * memories + memory``. An illegal move leads back to its state."""

    is_spread = True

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
        self._start = cell * memories + book.memory_id(tuple(memory))
        self._is_goal = (leaves[:, :, -1] != NO).take(situations, axis=0).ravel()
        bounds = np.arange(0, targets.size + 1, moves, dtype=np.int32)
        # scipy wants float weights that its BFS never reads: one number stands for them all.
        weights = np.broadcast_to(1.0, targets.size)
        matrix = csr_array((weights, targets.ravel(), bounds), shape=(self.size, self.size))
        self._reached, self._parents = breadth_first_order(matrix, self._start)

    @property
    def size(self) -> int:
        return len(self._is_goal)

    @property
    def reached(self) -> Array:
        return self._reached

    @property
    def move_names(self) -> Array:
        return self._moves

    @property
    def cells(self) -> Array:
        """The cell of each state reached."""
        return self._reached // len(self._memories)

    def needed(self, scope: Scope) -> int:
        """How many of the states reached lie within a scope."""
        if scope.to_goal:
            wins = self.wins(self._reached)
            return int(wins.argmax()) + 1 if wins.any() else len(wins)
        if scope.depth is None or scope.depth >= len(self._reached):
            return len(self._reached)
        places = np.empty(self.size, np.int32)
        places[self._reached] = np.arange(len(self._reached))
        # In breadth-first order, the places of the states' parents never fall.
        parents, end = places[self._parents[self._reached[1:]]], 1
        for _ in range(scope.depth):
            end = 1 + int(parents.searchsorted(np.int32(end)))
        return end

    def keep(self, count: int) -> None:
        self._reached = self._reached[:count]

    def depth_of(self, place: int) -> int:
        return len(self._path_to(self._reached.item(place))) - 1

    def has_more_edges(self, limit: int) -> bool:
        if len(self._reached) * len(self._moves) <= limit:
            return False
        degrees = (self._leaves[:, :, :-1] != NO).sum(axis=2)
        cells, memories = np.divmod(self._reached, len(self._memories))
        return bool(degrees[self._situations[cells], memories].sum() > limit)

    def wins(self, ids: Array) -> Array:
        return np.asarray(self._is_goal.take(ids))

    def shortest(self) -> Play | None:
        wins = self.wins(self._reached)
        first = wins.argmax()
        if not wins[first]:
            return None
        path = np.array(self._path_to(self._reached.item(first)))
        taken = (self._targets[path[:-1]] == path[1:, None]).argmax(axis=1)
        return Play(self._moves[taken].tolist(), self.states(path))

    def _path_to(self, state: int) -> list[int]:
        path = [state]
        while path[-1] != self._start:
            path.append(self._parents.item(path[-1]))
        return path[::-1]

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
        return Edges(sources, self._targets[ids][legal], moves)
