"""Compiling a board puzzle by spreading its rules' answers over the board with numpy."""

from contextlib import nullcontext
from math import prod

import numpy as np

from graphs.compile.budget import PER_ANSWER, PER_CELL, PER_TABLE_STATE, Budget
from graphs.compile.limits import Limits, over
from graphs.compile.obstacles import TOO_LARGE, CannotSpread
from graphs.compile.rulebook import NO, Rulebook
from graphs.compile.scope import WHOLE, Scope
from graphs.compile.sharing import shared_rulebook
from graphs.compile.spread_table import SpreadTable
from graphs.compile.table import Table
from graphs.compile.terrain import Terrain
from graphs.compile.window import Window
from graphs.model.board_rules import BoardRules
from graphs.model.graph import Array

_FEW_CELLS = 200
"""Up to here, grouping alike cells costs more than it saves."""
_BLOCK = 4_000_000
"""The most answers to work out in one array."""


def spread_rules(puzzle: BoardRules, limits: Limits, budget: Budget, scope: Scope = WHOLE) -> Table:
    """Tabulate every cell with every memory, in a window that grows until it holds the scope.

    So a small room or a near goal on a huge board costs only its own area, and a board that is far
    too large is refused on the evidence of a part of it.
    """
    capacity = limits.table_capacity(len(puzzle.move_names))
    window = Window.around(puzzle.start[:2], (len(puzzle.rows), len(puzzle.rows[0])))
    # On a large board, memories that only other boards reach would cost more than asking again.
    with shared_rulebook(puzzle) if window.is_whole else nullcontext(Rulebook(puzzle)) as book:
        if not book.is_shared:
            budget.serve_only(window.cells)
        while True:
            table = _Spread(puzzle, window, book, capacity, budget).table()
            needed = table.needed(scope)
            leaks, inside = ([], needed) if window.is_whole else window.leaks(table.cells)
            is_enough = needed <= inside
            # What follows a state on the rim may be out of order, and may pass a goal outside.
            certain = min(needed, inside) if scope.to_goal else needed
            max_cells = capacity // len(book.memories)
            fits = is_enough or prod(window.board) <= max_cells
            limit = limits.spread if fits else limits.explored
            searched = table.depth_of(limit) - 1 if scope.to_goal and certain > limit else None
            if is_enough and certain <= limit:
                table.keep(needed)
                return _within_edge_limit(table, limits, scope)
            del table  # before the next one takes its memory
            if certain > limit:
                raise limits.refusal(over(limit, "states"), searched)
            window = window.grown(leaks, max_cells, share_of_limit=max(certain, 1) / limit)


def _within_edge_limit(table: SpreadTable, limits: Limits, scope: Scope) -> Table:
    if limits.engine == "networkx" and table.has_more_edges(limits.edges):
        searched = table.depth_of(-1) - 1 if scope.to_goal else None
        raise limits.refusal(over(limits.edges, "edges"), searched)
    return table


class _Spread:
    """The making of one window's table."""

    def __init__(
        self,
        puzzle: BoardRules,
        window: Window,
        book: Rulebook,
        capacity: int,
        budget: Budget,
    ) -> None:
        self.puzzle, self.window, self.book = puzzle, window, book
        self.capacity, self.budget, self.cells = capacity, budget, window.cells
        self.terrain = Terrain(puzzle, window, book.kind)
        book.memory_id(puzzle.start[2:])

    @property
    def size(self) -> int:
        """The states of the table, as far as the memories are known."""
        return self.cells * len(self.book.memories)

    def table(self) -> SpreadTable:
        while True:
            offsets = len(self.book.offsets)
            samples, situations = self.group_cells()
            leaves = self.answer_all(samples)
            # Cells that looked alike may differ at an offset that the rules have only now read.
            if len(samples) == self.cells or len(self.book.offsets) == offsets:
                break
        if self.cells > _FEW_CELLS:
            self.budget.charge(self.size, PER_TABLE_STATE)
        if not self.window.is_whole:
            # Nothing moves on the rim, so that a piece that gets there is seen there.
            for rim in self.window.rims():
                situations.reshape(self.window.shape)[rim] = len(leaves)
            leaves = np.concatenate([leaves, np.full_like(leaves[:1], NO)])
        return SpreadTable(self.puzzle, self.window, self.book, situations, leaves)

    def group_cells(self) -> tuple[Array, Array]:
        """Return a sample place for each distinct surrounding, and each cell's surrounding."""
        if self.cells <= _FEW_CELLS:
            samples = situations = np.arange(self.cells)
        else:
            self.budget.charge(self.cells, PER_CELL)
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
                raise CannotSpread(TOO_LARGE)
            memories = np.arange(done, len(self.book.memories))[: max(1, _BLOCK // per_memory)]
            if done:
                self.budget.charge(len(memories) * per_memory, PER_ANSWER)
            blocks.append(self.book.answers(self.terrain, samples[:, None], memories, self.budget))
            done += len(memories)
        return blocks[0] if len(blocks) == 1 else np.concatenate(blocks, axis=1)
