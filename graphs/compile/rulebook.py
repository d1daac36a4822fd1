"""What a board puzzle's rules answer, as decision trees that numpy can follow.

There is a tree for each memory and question, a question being a move or "does this win?". An
inner node reads the tile at one offset from the piece, and a leaf is the answer. A branch is
learned by watching which tiles the rules read the first time that its situation occurs.
"""

from collections.abc import Hashable

import numpy as np

from graphs.compile.asking import Memory, ask
from graphs.compile.budget import Budget
from graphs.compile.obstacles import CannotSpread
from graphs.compile.terrain import Terrain
from graphs.model.aliases import Cell
from graphs.model.board_rules import BoardRules
from graphs.model.graph import Array
from graphs.model.states import alike
from graphs.model.wording import brief

MAX_MEMORIES = 4_096
MAX_KINDS = 255
_MAX_NODES = 50_000

_UNKNOWN, NO = 0, 1

_IMPURE = "the rules read different tiles in the same situation"


class Rulebook:
    """The trees of one set of rules, which any number of boards may extend and use."""

    def __init__(self, puzzle: BoardRules, *, is_shared: bool = False) -> None:
        self.is_shared = is_shared
        self.moves = tuple(puzzle.move_names)
        self.memories: list[Memory] = []
        self.offsets: dict[Cell, None] = {}
        """Every offset that the rules have read, in order."""
        self.tiles: list[Hashable] = [puzzle.wall]
        """What the rules see for each kind."""
        self._memory_ids: dict[Memory, int] = {}
        self._kinds: dict[Hashable, list[int]] = {}
        self._leaves: dict[tuple[int, int, int], int] = {}
        self._depth = 0
        self._roots = np.zeros((MAX_MEMORIES, len(self.moves) + 1), np.intp)
        self._count = 0
        self._offset_read: list[Cell | None] = []
        self._children = np.zeros((64, 8), np.intp)
        self._reads = np.zeros((64, 2), np.intp)
        self._effects = np.zeros((64, 3), np.intp)
        self._add_node()  # _UNKNOWN
        self._add_node(effect=(0, 0, 0))  # NO

    def kind(self, tile: Hashable) -> int:
        equals = self._kinds.setdefault(tile, [])
        for kind in equals:
            if alike(self.tiles[kind], tile):
                return kind
        if len(self.tiles) > MAX_KINDS:
            raise CannotSpread(f"the board has over {MAX_KINDS} kinds of tile")
        if len(self.tiles) == self._children.shape[1]:
            # A leaf's children are the leaf, for new kinds too.
            is_leaf = self._children[:, :1] == np.arange(len(self._children))[:, None]
            more = np.repeat(self._children[:, :1] * is_leaf, len(self.tiles), axis=1)
            self._children = np.hstack([self._children, more])
        equals.append(len(self.tiles))
        self.tiles.append(tile)
        return equals[-1]

    def memory_id(self, memory: Memory) -> int:
        if memory not in self._memory_ids:
            if len(self.memories) == MAX_MEMORIES:
                raise CannotSpread(f"the piece has over {MAX_MEMORIES:,} memories")
            self._memory_ids[memory] = len(self.memories)
            self.memories.append(memory)
        number = self._memory_ids[memory]
        if not alike(self.memories[number], memory):
            raise CannotSpread(
                f"memories such as {brief(memory)} are equal, yet of different types"
            )
        return number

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
            budget.charge(len(first), budget.per_question)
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
        move = self.moves[question] if question < len(self.moves) else None
        read, after = ask(terrain, self.tiles, place, self.memories[memory], move)
        effect = after and (after[0], after[1], self.memory_id(after[2:]) - memory)
        self._make_room(len(read) + 1)
        if effect is not None and effect not in self._leaves:
            self._leaves[effect] = self._add_node(effect=effect)
        self._depth = max(self._depth, len(read))
        links, slot = self._roots, (memory, question)
        for offset, kind in read.items():
            node = links.item(slot)
            if node == _UNKNOWN:
                node = links[slot] = self._add_node(read=offset)
            elif self._offset_read[node] != offset:
                raise CannotSpread(_IMPURE)
            links, slot = self._children, (node, kind)
        links[slot] = NO if effect is None else self._leaves[effect]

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
        self._offset_read.append(read if effect is None else None)
        self.offsets[read] = None
        if effect is not None:
            self._effects[node] = effect
            self._children[node] = node  # so that trees of any depth are followed in step
        return node
