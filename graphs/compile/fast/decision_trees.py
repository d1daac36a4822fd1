"""What a board puzzle's rules answer, remembered as decision trees.

A state is a *place* on the board and a *mode*, which is all its other fields. Each mode has one
tree for the goal test, and one for each move, which tells where that leads. An inner node reads the
tile at one offset from the piece, and a leaf is the answer. A branch is learned the first time that
a state meets it, by calling the rules and noting which tiles they read.
"""

import dataclasses
from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import partial
from itertools import repeat
from operator import add, is_
from typing import Any, NamedTuple

import numpy as np

from graphs.common.aliases import Cell, Nearby, State
from graphs.common.containers import Array
from graphs.common.memory import unseen_bytes
from graphs.common.wording import brief
from graphs.model.moves import as_cost
from graphs.model.position_check import PositionCheck, uses_position
from graphs.model.protocols import is_built_in
from graphs.model.puzzle import require_state
from graphs.model.states import fields
from graphs.model.step_rules import (
    BoardRules,
    answer_of,
    counting_reads,
    landmarks_of,
    note_use_of_position,
    real_cell_returned,
    require_step,
    step_cost_of,
    tiles_around,
)

REACH = 8
"""How far from the piece rules may look and still be spread."""
MAX_MODES = 32_768
MAX_TILES = 256
MAX_IDS = 2**31
_MAX_LINKS = 4_000_000
_MAX_MODE_BYTES = 10_000
_MAX_COSTS = 1_000
_PLAIN_TYPES = {str, int, bytes}
"""Equal values of these types are of one type, and cannot be told apart."""

GOAL_TEST = 0
"""The index of a mode's first tree. The indices of the moves count from 1."""
OUTSIDE = 0
"""The id of the tile that lies beyond the board."""
UNKNOWN, NO, YES = 0, 1, 2
"""A link in a tree is one of these, the leaf of a legal move (higher), or minus an inner node."""


class CannotSpread(Exception):
    """The puzzle must be walked. The message says why."""


class Numbering(NamedTuple):
    """How states get ids: ``mode * places + origin + row * stride + col``.

    A margin of ``REACH`` surrounds the board. The sizes are powers of two, which makes ids quick
    to take apart, and lets boards of about one size share their trees.
    """

    stride: int
    place_bits: int

    @classmethod
    def of(cls, rows: Sequence[str]) -> "Numbering":
        stride = 1 << (len(rows[0]) + REACH - 1).bit_length()
        return cls(stride, ((len(rows) + 2 * REACH + 1) * stride - 1).bit_length())

    def place(self, row: int, col: int) -> int:
        return (row + REACH + 1) * self.stride + col


class _Column:
    """Whole numbers, held both as a list for plain loops and as an array for numpy."""

    def __init__(self, length: int) -> None:
        self.items, self.array = [0] * length, np.zeros(64, np.intp)

    def grow(self, count: int) -> int:
        """Add so many zeros, and return the position of the first."""
        first = len(self.items)
        self.items += [0] * count
        if first + count > len(self.array):
            self.array = np.concatenate([self.array, np.zeros(first + count, np.intp)])
        return first

    def put(self, position: int, value: int) -> None:
        self.items[position] = self.array[position] = value


class DecisionTrees:
    """The trees of one set of rules, which any number of boards may use and extend."""

    def __init__(self, puzzle: BoardRules) -> None:
        self.numbering, self.moves = Numbering.of(puzzle.rows), tuple(puzzle.move_names)
        self.trees_per_mode = 1 + len(self.moves)
        self.tiles: list[Hashable] = [puzzle.wall]
        """What the rules see, by its id."""
        self.modes: list[tuple[Hashable, ...]] = []
        self.centered: list[State] = []
        """Each mode as a state at (0, 0), which is how the rules see it."""
        self.position_check = None if is_built_in(type(puzzle)) else PositionCheck()
        self._state_class = puzzle.State
        self.offsets: set[int] = set()
        """Every difference of places at which the rules have read a tile."""
        self.roots = _Column(0)
        """The first link of each tree, at ``mode * trees_per_mode + move_index``."""
        self.links = _Column(0)
        """Inner node ``n`` reads the offset at ``n - 1``, and goes on at ``n + tile_id``."""
        self.jumps = _Column(YES + 1)
        """What each leaf adds to a state's id."""
        self.costs: list[float] = [1]
        self.cost_ids = _Column(YES + 1)
        """The place of each leaf's cost among ``costs``."""
        self._tile_ids: dict[Hashable, list[int]] = {}
        self._mode_ids: dict[Hashable, int] = {}
        self._leaves: dict[tuple[int, float], int] = {}
        self._branches = 8
        """The tile ids that a node has room for."""

    def tile_id(self, tile: Hashable) -> int:
        equals = self._tile_ids.setdefault(tile, [])
        for known in equals:
            if _alike(self.tiles[known], tile):
                return known
        if len(self.tiles) == MAX_TILES:
            raise CannotSpread(f"the board has over {MAX_TILES - 1} kinds of tile")
        if len(self.tiles) == self._branches:
            # The nodes are too narrow. That is rare, so the trees are simply learned again.
            self._branches *= 2
            self.roots, self.links = _Column(0), _Column(0)
            self.roots.grow(len(self.modes) * self.trees_per_mode)
        equals.append(len(self.tiles))
        self.tiles.append(tile)
        return equals[-1]

    def mode_id(self, mode: tuple[Hashable, ...]) -> int:
        try:
            known = self._mode_ids.get(mode)
        except TypeError:
            require_state((0, 0, *mode))
            raise
        if known is not None:
            if _alike(self.modes[known], mode):
                return known
            raise CannotSpread(f"fields such as {brief(mode)} equal others of different types")
        if len(self.modes) == MAX_MODES:
            raise CannotSpread(f"the fields after row and col take over {MAX_MODES:,} values")
        if (len(self.modes) + 1) << self.numbering.place_bits > MAX_IDS:
            raise CannotSpread("the board is too large for so many values of the fields")
        if unseen_bytes(mode, set()) > _MAX_MODE_BYTES:  # only a walk refuses such growth
            raise CannotSpread(f"a state takes over {_MAX_MODE_BYTES:,} bytes")
        self._mode_ids[mode] = len(self.modes)
        self.modes.append(mode)
        self.centered.append(tuple.__new__(self._state_class, (0, 0, *mode)))
        self.roots.grow(self.trees_per_mode)
        return len(self.modes) - 1

    def leaf_for(self, jump: int, cost: float) -> int:
        """Return the leaf of a legal move that adds ``jump`` to a state's id."""
        leaf = self._leaves.get((jump, cost))
        if leaf is None:
            if cost not in self.costs:
                if len(self.costs) == _MAX_COSTS:
                    raise CannotSpread(f"the moves have over {_MAX_COSTS} different costs")
                self.costs.append(cost)
            leaf = self._leaves[jump, cost] = self.jumps.grow(1)
            self.jumps.put(leaf, jump)
            self.cost_ids.put(self.cost_ids.grow(1), self.costs.index(cost))
        return leaf

    def add_branch(self, root: int, read: dict[int, int], leaf: int) -> None:
        """Remember an answer. ``read`` has the id of each tile that it took, by offset."""
        column, position, links = self.roots, root, self.links
        for offset, tile_id in read.items():
            node = -column.items[position]
            if node == UNKNOWN:
                if len(links.items) > _MAX_LINKS:
                    raise CannotSpread("the rules tell too many situations apart")
                node = links.grow(1 + self._branches) + 1
                links.put(node - 1, offset)
                column.put(position, -node)
                self.offsets.add(offset)
            elif node < 0 or links.items[node - 1] != offset:
                break
            column, position = links, node + tile_id
        if column.items[position] != UNKNOWN:
            raise CannotSpread("the rules read different tiles in the same situation")
        column.put(position, leaf)

    def ask(self, puzzle: BoardRules, root: int, tile: Nearby, is_on_board: Nearby) -> int:
        """Run the goal test or the move of one tree, and return the leaf for its result."""
        mode, move_index = divmod(root, self.trees_per_mode)
        state = self.centered[mode]
        if move_index == GOAL_TEST:
            return YES if puzzle.wins(state, tile) else NO
        move = self.moves[move_index - 1]
        after = puzzle.step(state, move, tile)
        if after is None:
            return NO
        if type(after) is not self._state_class:
            require_step(puzzle, after)
        if (after[0] or after[1]) and not is_on_board(after[0], after[1]):
            return NO
        step_cost, (stride, place_bits) = step_cost_of(puzzle), self.numbering
        cost = as_cost(step_cost(state, move, tile), move) if step_cost else 1
        jump = ((self.mode_id(after[2:]) - mode) << place_bits) + after[0] * stride + after[1]
        return self.leaf_for(jump, cost)

    def hold_for(self, puzzle: BoardRules, before_each: Callable[[], None] = lambda: None) -> bool:
        """Say whether every branch is also a puzzle's answer."""
        stride = self.numbering.stride

        def tile(down: int, right: int) -> Any:
            return self.tiles[read[down * stride + right]]

        def is_on_board(down: int, right: int) -> bool:
            return read[down * stride + right] != OUTSIDE

        try:
            for root, read, leaf in self._each_branch():  # noqa: B007 (the closures use it)
                before_each()
                if self.ask(puzzle, root, counting_reads(tile), is_on_board) != leaf:
                    return False
        except Exception:  # such as for a tile that the branch does not read
            return False
        return True

    def _each_branch(self) -> Iterator[tuple[int, dict[int, int], int]]:
        links = self.links.items
        pending = [(root, dict[int, int](), link) for root, link in enumerate(self.roots.items)]
        while pending:
            root, read, link = pending.pop()
            if link < 0:
                onward = enumerate(links[-link : -link + self._branches])
                pending += [(root, {**read, links[~link]: t}, k) for t, k in onward if k != UNKNOWN]
            elif link != UNKNOWN:
                yield root, read, link


class EncodedBoard:
    """One board as tile ids, on which the trees are followed for states given by their ids."""

    def __init__(self, puzzle: BoardRules, trees: DecisionTrees) -> None:
        self.puzzle, self.trees, self.numbering = puzzle, trees, trees.numbering
        self.place_mask = (1 << self.numbering.place_bits) - 1
        rows, ids = puzzle.rows, _TileIds(trees.tile_id)
        self.tiles = bytearray(self.place_mask + 1)
        first, gap = self.numbering.place(0, 0), bytes(self.numbering.stride - len(rows[0]))
        if isinstance(rows[0], str):
            cells, width = "".join(rows).translate(ids).encode("latin-1"), len(rows[0])
            encoded = gap.join([cells[k : k + width] for k in range(0, len(cells), width)])
        else:  # numbers of several digits
            encoded = gap.join([bytes(map(trees.tile_id, row)) for row in rows])
        self.tiles[first : first + len(encoded)] = encoded
        for (row, col), landmark in landmarks_of(puzzle).items():
            if 0 <= row < len(rows) and 0 <= col < len(rows[0]):
                self.tiles[self.numbering.place(row, col)] = trees.tile_id(landmark)
        self.tile_array = np.frombuffer(self.tiles, np.uint8)

    @property
    def step_cost(self) -> Callable[[State, str, Nearby], float] | None:
        return step_cost_of(self.puzzle)

    def id_of(self, state: State) -> int:
        mode = self.trees.mode_id(state[2:])
        return (mode << self.numbering.place_bits) + self.numbering.place(state[0], state[1])

    def cell_of(self, state_id: int) -> Cell:
        return divmod(
            (state_id & self.place_mask) - self.numbering.place(0, 0), self.numbering.stride
        )

    def states(self, ids: Array) -> list[State]:
        """Make the states that have these ids."""
        places = (ids & self.place_mask) - self.numbering.place(0, 0)
        rows, cols = np.divmod(places, self.numbering.stride)
        modes = map(self.trees.modes.__getitem__, (ids >> self.numbering.place_bits).tolist())
        fields = map(add, zip(rows.tolist(), cols.tolist()), modes)
        return list(map(partial(tuple.__new__, self.puzzle.State), fields))

    def known_leaves(self, ids: Array) -> Array:
        """Follow every tree of these states at once. The result has a column for each tree."""
        trees, links = self.trees, self.trees.links.array
        roots = trees.roots.array[: len(trees.roots.items)].reshape(-1, trees.trees_per_mode)
        leaves = roots.take(ids >> self.numbering.place_bits, axis=0)
        flat, places = leaves.ravel(), ids & self.place_mask
        pending = (flat < 0).nonzero()[0]
        while len(pending):
            nodes = -flat.take(pending)
            read = places.take(pending // trees.trees_per_mode) + links.take(nodes - 1)
            flat[pending] = following = links.take(nodes + self.tile_array.take(read))
            pending = pending.compress(following < 0)
        return leaves

    def fill_in(
        self, leaves: Array, ids: Array, guard: Callable[[Nearby], Nearby] | None = None
    ) -> None:
        """Replace each unknown leaf in the first columns of ``known_leaves`` with the answer."""
        rows, move_indices = (leaves == UNKNOWN).nonzero()
        asked = ids.take(rows).tolist(), move_indices.tolist(), repeat(guard)
        leaves[rows, move_indices] = list(map(self.leaf, *asked))

    def leaf(
        self, state_id: int, move_index: int, guard: Callable[[Nearby], Nearby] | None = None
    ) -> int:
        """Follow one tree for one state, and call the rules if it lacks the branch.

        ``guard`` wraps the function through which the rules read tiles.
        """
        trees, tiles, links = self.trees, self.tiles, self.trees.links.items
        place = state_id & self.place_mask
        root = (state_id >> self.numbering.place_bits) * trees.trees_per_mode + move_index
        link = trees.roots.items[root]
        while link < 0:
            link = links[tiles[place + links[~link]] - link]
        return link or self._learn_branch(place, root, move_index, guard)

    def _learn_branch(
        self, place: int, root: int, move_index: int, guard: Callable[[Nearby], Nearby] | None
    ) -> int:
        puzzle, trees, tiles, stride = self.puzzle, self.trees, self.tiles, self.numbering.stride
        read: dict[int, int] = {}
        is_too_far = False

        def tile(down: int, right: int) -> Any:
            nonlocal is_too_far
            if -REACH <= down <= REACH and -REACH <= right <= REACH:
                offset = down * stride + right
                tile_id = read[offset] = tiles[place + offset]
                return trees.tiles[tile_id]
            is_too_far = True  # noted and not raised, as the rules might catch it
            return tiles_around(puzzle, self.cell_of(place))(down, right)

        def is_on_board(down: int, right: int) -> bool:
            offset = down * stride + right
            if offset not in read or not -REACH <= right <= REACH:
                tile(down, right)
            return not is_too_far and read[offset] != OUTSIDE

        leaf = trees.ask(puzzle, root, guard(tile) if guard else tile, is_on_board)
        if is_too_far:
            raise CannotSpread(f"the rules look over {REACH} cells away")
        trees.add_branch(root, read, leaf)
        if trees.position_check:
            state = trees.centered[root // trees.trees_per_mode]
            if trees.position_check.is_due(state[2:], (move_index, leaf == NO, *read.values())):
                move = trees.moves[move_index - 1] if move_index else None
                if uses_position(partial(answer_of, puzzle, move), state, tile):
                    note_use_of_position(puzzle)
                    raise CannotSpread("the rules use state.row or state.col")
                if leaf != NO and real_cell_returned(puzzle, move, state, tile):
                    raise CannotSpread("step returns a real cell")
        return leaf


class _TileIds(dict[int, int]):
    """A table for ``str.translate`` that gives each character its id on first sight."""

    def __init__(self, tile_id: Callable[[Hashable], int]) -> None:
        self._tile_id = tile_id

    def __missing__(self, code: int) -> int:
        self[code] = self._tile_id(chr(code))
        return self[code]


def _alike(first: object, second: object) -> bool:
    """Say whether no rule could tell two equal values apart, as it can ``True`` from ``1``."""
    if first is second:
        return True
    if type(first) is not type(second):
        return False
    if isinstance(first, tuple) and isinstance(second, tuple):
        return all(map(is_, first, second)) or all(map(_alike, first, second))
    if isinstance(first, frozenset) and isinstance(second, frozenset):
        if {*map(type, first), *map(type, second)} <= _PLAIN_TYPES:
            return True
        twins = {item: item for item in second}
        return all(_alike(item, twins[item]) for item in first)
    if type(first) in _PLAIN_TYPES:
        return first == second
    if dataclasses.is_dataclass(first):
        ours, theirs = (tuple(fields(value).values()) for value in (first, second))
        return ours == theirs and _alike(ours, theirs)
    has_same_members = getattr(first, "__dict__", None) == getattr(second, "__dict__", None)
    return has_same_members and repr(first) == repr(second)
