"""What a board puzzle's rules answer, as decision trees that numpy can follow.

There is a tree for each memory and question, a question being a move or "does this win?". An
inner node reads the tile at one offset from the piece, and a leaf is the answer. A branch is
learned by watching which tiles the rules read the first time that its situation occurs.
"""

from collections.abc import Hashable
from typing import TypeAlias

import numpy as np

from graphs.compile.budget import PER_QUESTION, Budget
from graphs.compile.obstacles import CannotSpread
from graphs.compile.window import REACH, Window
from graphs.model.aliases import Cell
from graphs.model.board_rules import BoardRules, landmarks_of, require_step
from graphs.model.graph import Array

Memory: TypeAlias = tuple[Hashable, ...]
"""A state without its row and col."""

MAX_MEMORIES = 4_096
MAX_KINDS = 255
_MAX_NODES = 50_000

OUTSIDE = 0
"""The kind of tile that lies beyond the board."""
_UNKNOWN, NO = 0, 1

_IMPURE = "the rules read different tiles in the same situation"


class _TooFar(BaseException):
    """Not an Exception, since it passes through the rules, which might catch those."""


class Terrain:
    """A window's tiles as a flat array of kinds, with a margin of ``REACH`` around it."""

    def __init__(self, puzzle: BoardRules, window: Window, book: "Rulebook") -> None:
        self.puzzle, self.shape = puzzle, window.shape
        top, bottom, left, right, _ = window
        self.stride = right - left + 2 * REACH
        self.grid = np.zeros((bottom - top + 2 * REACH, self.stride), np.uint8)
        text = "".join(row[left:right] for row in puzzle.rows[top:bottom])
        kinds = text.translate(_CharKinds(book)).encode("latin-1")
        inner = self.shifted(0, 0)
        inner[:] = np.frombuffer(kinds, np.uint8).reshape(self.shape)
        for (row, col), landmark in landmarks_of(puzzle).items():
            if top <= row < bottom and left <= col < right:
                inner[row - top, col - left] = book.kind(landmark)
        self.kinds = self.grid.ravel()

    def shifted(self, down: int, right: int) -> Array:
        """For every cell, the kind of the tile at this offset."""
        rows, cols = self.shape
        return self.grid[REACH + down : REACH + down + rows, REACH + right : REACH + right + cols]

    def place(self, row: Array, col: Array) -> Array:
        return np.asarray((row + REACH) * self.stride + col + REACH)


class _CharKinds(dict[int, int]):
    def __init__(self, book: "Rulebook") -> None:
        self._book = book

    def __missing__(self, code: int) -> int:
        return self._book.kind(chr(code))


class Rulebook:
    """The trees of one set of rules, which any number of boards may extend and use."""

    def __init__(self, puzzle: BoardRules) -> None:
        self.moves = tuple(puzzle.move_names)
        self.memories: list[Memory] = []
        self.offsets: dict[Cell, None] = {}
        """Every offset that the rules have read, in order."""
        self.tiles: list[Hashable] = [puzzle.wall]
        """What the rules see for each kind."""
        self._memory_ids: dict[Memory, int] = {}
        self._kinds: dict[Hashable, int] = {}
        self._leaves: dict[tuple[int, int, int], int] = {}
        self._depth = 0
        self._roots = np.zeros((MAX_MEMORIES, len(self.moves) + 1), np.intp)
        self._count = 0
        self._children = np.zeros((64, 8), np.intp)
        self._reads = np.zeros((64, 2), np.intp)
        self._effects = np.zeros((64, 3), np.intp)
        self._add_node()  # _UNKNOWN
        self._add_node(effect=(0, 0, 0))  # NO

    def kind(self, tile: Hashable) -> int:
        if tile not in self._kinds:
            if len(self.tiles) > MAX_KINDS:
                raise CannotSpread(f"the board has over {MAX_KINDS} kinds of tile")
            if len(self.tiles) == self._children.shape[1]:
                # A leaf's children are the leaf, for new kinds too.
                is_leaf = self._children[:, :1] == np.arange(len(self._children))[:, None]
                more = np.repeat(self._children[:, :1] * is_leaf, len(self.tiles), axis=1)
                self._children = np.hstack([self._children, more])
            self._kinds[tile] = len(self.tiles)
            self.tiles.append(tile)
        return self._kinds[tile]

    def memory_id(self, memory: Memory) -> int:
        if memory not in self._memory_ids:
            if len(self.memories) == MAX_MEMORIES:
                raise CannotSpread(f"the piece has over {MAX_MEMORIES:,} memories")
            self._memory_ids[memory] = len(self.memories)
            self.memories.append(memory)
        return self._memory_ids[memory]

    def jumps(self, per_row: int, per_col: int, per_memory: int) -> Array:
        """How far each leaf moves a state, where states are numbered with these strides."""
        jumps: Array = self._effects[: self._count] @ (per_row, per_col, per_memory)
        return jumps

    def answers(self, terrain: Terrain, places: Array, memories: Array, budget: Budget) -> Array:
        """The leaf of each question (the last axis) for places and memories that broadcast."""
        shape = (*np.broadcast_shapes(places.shape, memories.shape), len(self.moves) + 1)

        def learn(slots: Array, nodes: Array) -> None:
            unknown = np.flatnonzero(np.broadcast_to(nodes == _UNKNOWN, shape))
            _, first = np.unique(np.broadcast_to(slots, shape).flat[unknown], return_index=True)
            budget.charge(len(first), PER_QUESTION)
            *where, questions = np.unravel_index(unknown[first], shape)
            situations = (np.broadcast_to(a, shape[:-1])[tuple(where)] for a in (places, memories))
            for place, memory, question in np.column_stack([*situations, questions]).tolist():
                self._learn(terrain, place, memory, question)

        nodes = self._roots[memories]
        if not nodes.all():
            learn(memories[..., None] * shape[-1] + np.arange(shape[-1]), nodes)
            nodes = self._roots[memories]
        level = 0
        while level < self._depth:
            shifts = self._reads[: self._count] @ (terrain.stride, 1)
            kinds = terrain.kinds.take(places[..., None] + shifts.take(nodes))
            slots = nodes * self._children.shape[1] + kinds
            nodes = self._children.take(slots)
            if not nodes.all():
                learn(slots, nodes)
                nodes = self._children.take(slots)
            level += 1
        if not nodes.all():
            raise CannotSpread(_IMPURE)
        return np.broadcast_to(nodes, shape)

    def _learn(self, terrain: Terrain, place: int, memory: int, question: int) -> None:
        read, effect = self._ask(terrain, place, memory, question)
        self._make_room(len(read) + 1)
        if effect is not None and effect not in self._leaves:
            self._leaves[effect] = self._add_node(effect=effect)
        self._depth = max(self._depth, len(read))
        links, slot = self._roots, (memory, question)
        for offset, kind in read.items():
            node = links.item(slot)
            if node == _UNKNOWN:
                node = links[slot] = self._add_node(read=offset)
            elif self._children.item(node, 0) == node:
                raise CannotSpread(_IMPURE)
            links, slot = self._children, (node, kind)
        links[slot] = NO if effect is None else self._leaves[effect]

    def _ask(
        self, terrain: Terrain, place: int, memory: int, question: int
    ) -> tuple[dict[Cell, int], tuple[int, int, int] | None]:
        """Put one question to the rules. Return the tiles read, in order, and the effect."""
        puzzle, read = terrain.puzzle, {}

        def tile(down: int, right: int) -> Hashable:
            if abs(down) > REACH or abs(right) > REACH:
                raise _TooFar
            kind = read[down, right] = terrain.kinds.item(place + down * terrain.stride + right)
            return self.tiles[kind]

        state = tuple.__new__(puzzle.State, (0, 0, *self.memories[memory]))
        try:
            if question == len(self.moves):
                return read, (0, 0, 0) if puzzle.wins(state, tile) else None
            after = puzzle.step(state, self.moves[question], tile)
            if after is None:
                return read, None
            require_step(puzzle, after)
            if after[:2] != (0, 0):
                tile(*after[:2])
                if read[after[:2]] == OUTSIDE:
                    return read, None
            return read, (after[0], after[1], self.memory_id(after[2:]) - memory)
        except _TooFar:
            raise CannotSpread(f"the rules look over {REACH} cells away") from None
        except CannotSpread:
            raise
        except Exception as error:
            # The situation may be one that no game reaches. If it is not, the walk raises this.
            raise CannotSpread(f"the rules raised {error!r}") from error

    def _make_room(self, nodes: int) -> None:
        if self._count + nodes > _MAX_NODES:
            raise CannotSpread(f"the rules tell over {_MAX_NODES:,} situations apart")
        while self._count + nodes > len(self._children):
            self._children, self._reads, self._effects = (
                np.vstack([array, np.zeros_like(array)])
                for array in (self._children, self._reads, self._effects)
            )

    def _add_node(self, read: Cell = (0, 0), effect: tuple[int, int, int] | None = None) -> int:
        node = self._count
        self._count += 1
        self._reads[node] = read
        self.offsets[read] = None
        if effect is not None:
            self._effects[node] = effect
            self._children[node] = node  # so that trees of any depth are followed in step
        return node
