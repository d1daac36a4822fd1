"""Spreading: a breadth-first search of a board puzzle that follows its decision trees.

The rules are called only when a state that was reached meets a branch that the trees lack. Each
answer thus spreads to every cell with the same surroundings, and no state is made as an object.
"""

from array import array
from collections.abc import Sequence
from functools import cached_property
from heapq import heappop, heappush
from itertools import count

import numpy as np

from graphs.compile.decision_trees import (
    MAX_IDS,
    NO,
    UNKNOWN,
    WINS,
    YES,
    CannotSpread,
    EncodedBoard,
    borrowed_trees,
)
from graphs.compile.limits import LimitChecker, Limits, over
from graphs.compile.table import BEYOND, Edges, Play, Scope, Table, objects
from graphs.display.progress import Progress
from graphs.model.aliases import State
from graphs.model.board_rules import BoardRules, plays_by_step
from graphs.model.graph import Array
from graphs.model.puzzle import Puzzle
from graphs.model.states import require_state

_WIDE = 40
"""From this many states on, numpy expands a layer more quickly than a plain loop does."""
_BLOCK = 8_192
"""The most states to expand at once, so that the arrays stay in the processor's cache."""
_NARROW, _MOST_NARROW = 8, 1_000
"""A search by cost gives way to a walk after so many totals, if they average so few states."""
_PAGE_BITS = 12
_PAGE = 1 << _PAGE_BITS
_FIRST_EDGE = -(2**31)
"""Edges count up from here, so that the first is the least, and 0 is free to mean "not found"."""
_NO_EDGE = 1


def spread_table(puzzle: Puzzle, scope: Scope, limits: Limits, progress: Progress) -> "SpreadTable":
    """Compile a board puzzle through its decision trees, or raise ``CannotSpread``."""
    start = puzzle.start
    if not isinstance(puzzle, BoardRules):
        raise CannotSpread("only a BoardPuzzle has rules that can be spread")
    if not plays_by_step(puzzle):
        raise CannotSpread("the class replaces moves or is_goal, so step does not tell its rules")
    if scope.starts:
        raise CannotSpread("there are several starts")
    if type(start) is not puzzle.State:
        raise CannotSpread("the start is not of the class's State")
    if not (0 <= start[0] < len(puzzle.rows) and 0 <= start[1] < len(puzzle.rows[0])):
        raise CannotSpread("the start is off the board")
    require_state(start)
    with borrowed_trees(puzzle) as trees:
        return SpreadTable(EncodedBoard(puzzle, trees), scope, limits, progress)


class SpreadTable(Table):
    """The states that a search of an encoded board reaches.

    Of all the ids that a large board has, a search may reach few. So what it notes for each state
    lies in pages of ``_PAGE`` ids, and a page takes memory only once one of its states is found.
    """

    is_spread = True

    def __init__(
        self, board: EncodedBoard, scope: Scope, limits: Limits, progress: Progress
    ) -> None:
        self.board, self._scope, self._limits = board, scope, limits
        self.goals, self.layers = [], [1]
        self._queue = array("i", [board.start])
        """The id of each state found, by its number."""
        self._pages = array("i")
        """Where each page begins among the slots. All that are unused share the first."""
        self._first_edges = array("i", bytes(4 * _PAGE))
        """In each state's slot, the edge that first led to it."""
        self._add_pages_for_memories()
        self._first_edges[self._new_page(board.start)] = _FIRST_EDGE
        self._most = min(limits.spread, MAX_IDS // board.trees.questions - 1)
        self._checker, self._progress = LimitChecker(limits, progress), progress
        self._searched: float = 0
        """The depth, or the cost, of the states that are being expanded."""
        self.has_costs = board.step_cost is not None
        is_by_cost = self.has_costs and scope.to_goal
        self._count = self._search_by_cost() if is_by_cost else self._search()
        self._expanded = self._count - bool(scope.to_goal and self.goals)
        self.has_edges = self._count <= scope.graph_up_to
        if self.has_edges:
            self._limit_edges()

    def _search(self) -> int:
        """Expand the queue a layer at a time, and return the number of states in the scope."""
        queue, scope = self._queue, self._scope
        done, layer_end = 0, 1
        while not (scope.to_goal and self.goals):
            if done == layer_end:
                if done == len(queue) or self._searched == scope.depth:
                    return done
                self._searched, layer_end = self._searched + 1, len(queue)
                self.layers.append(layer_end - done)
            last = self._end_of_block(done, layer_end)
            if last - done < _WIDE:
                self._expand_one_by_one(done, last)
            else:
                targets, edges, _ = self._moves_to_new_states(done, last)
                self._enqueue(targets, edges)
            done = last
        return self.goals[0] + 1

    def _search_by_cost(self) -> int:
        """Run Dijkstra's algorithm, which is the same search with each move delayed by its cost."""
        queue, trees = self._queue, self.board.trees
        waiting: dict[float, list[tuple[Array, Array]]] = {}
        totals: list[float] = []
        done = 0
        for rounds in count():
            while done < len(queue):
                last = self._end_of_block(done, len(queue))
                targets, edges, leaves = self._moves_to_new_states(done, last)
                if self.goals:
                    return self.goals[0] + 1
                cost_ids = trees.cost_ids.array.take(leaves.ravel().take(edges - self._edge(done)))
                for cost_id in np.bincount(cost_ids).nonzero()[0].tolist():
                    total, chosen = self._searched + trees.costs[cost_id], cost_ids == cost_id
                    if total not in waiting:
                        waiting[total] = []
                        heappush(totals, total)
                    waiting[total].append((targets.compress(chosen), edges.compress(chosen)))
                done = last
            if not totals:
                break
            if rounds > _MOST_NARROW and done < _NARROW * rounds:
                raise CannotSpread("few states share a cost, so it is quicker to go state by state")
            self._searched = heappop(totals)
            targets, edges = map(np.concatenate, zip(*waiting.pop(self._searched)))
            self._enqueue(targets, edges)
        return done

    def _end_of_block(self, done: int, end: int) -> int:
        """Choose how far to expand the queue at once, or refuse to go on."""
        if done == self._most:
            raise self._limits.refusal(over(done, "states"), self._cleared)
        if self._checker.is_timed:
            self._checker.check_time(len(self._queue), self._cleared)
        return min(end, done + _BLOCK, self._most)

    @property
    def _cleared(self) -> float | None:
        """How far a search for a goal is sure that there is none."""
        if not self._scope.to_goal:
            return None
        return self._searched if self.has_costs else max(self._searched - 1, 0)

    def _edge(self, number: int) -> int:
        """Return the first edge of the state with this number."""
        return _FIRST_EDGE + number * self.board.trees.questions

    def _expand_one_by_one(self, first: int, last: int) -> None:
        """Expand a few states in a plain loop, which keeps all it needs in local names."""
        board, trees = self.board, self.board.trees
        queue, pages, first_edges = self._queue, self._pages, self._first_edges
        roots, links, jumps = trees.roots.items, trees.links.items, trees.jumps.items
        tiles, place_mask, place_bits = board.tiles, board.place_mask, board.numbering.place_bits
        questions = trees.questions
        edge = self._edge(first) - 1
        for state in queue[first:last]:
            place, root = state & place_mask, (state >> place_bits) * questions
            for link in roots[root : root + questions]:
                edge += 1
                while link < 0:
                    link = links[tiles[place + links[~link]] - link]
                if link == NO:
                    continue
                if link == UNKNOWN:
                    link = board.probe_rule(state, (edge - _FIRST_EDGE) % questions)
                    self._add_pages_for_memories()
                if link == YES:
                    self.goals.append((edge - _FIRST_EDGE) // questions)
                    if self._scope.to_goal:
                        return
                target = state + jumps[link]
                slot = pages[target >> _PAGE_BITS] + target % _PAGE
                if not first_edges[slot]:
                    first_edges[slot if slot >= _PAGE else self._new_page(target)] = edge
                    queue.append(target)

    def _moves_to_new_states(self, first: int, last: int) -> tuple[Array, Array, Array]:
        """Expand many states with numpy, and return the targets, their edges, and all leaves."""
        board, ids = self.board, self.ids(first, last)
        leaves = board.known_leaves(ids)
        is_known = np.count_nonzero(leaves) == leaves.size
        if not is_known:
            board.fill_in(leaves[:, : WINS + 1], ids)
        winners = (leaves[:, WINS] == YES).nonzero()[0]
        if len(winners):
            self.goals += (winners + first).tolist()
            if self._scope.to_goal:  # the rules need not cope with moves after the game is won
                del self.goals[1:]
                ids, leaves = ids[: winners[0]], leaves[: winners[0]]
        if not is_known:
            board.fill_in(leaves, ids)
            self._add_pages_for_memories()

        targets = board.trees.jumps.array.take(leaves.ravel())
        targets += ids.repeat(board.trees.questions)
        new = (_view(self._first_edges).take(self._slots(targets)) == 0).nonzero()[0]
        self._progress.show("exploring", last)
        return targets.take(new), new + self._edge(first), leaves

    def _enqueue(self, targets: Array, edges: Array) -> None:
        """Add the targets that are new to the queue, each by the first of its edges."""
        slots = self._slots(targets)
        if np.count_nonzero(lack_pages := slots < _PAGE):
            for page in set((targets.compress(lack_pages) >> _PAGE_BITS).tolist()):
                self._new_page(page << _PAGE_BITS)
            slots = self._slots(targets)
        first_edges, edges = _view(self._first_edges), edges.astype(np.int32)
        if self.has_costs:  # a cheaper move may have come since these were made
            edges[first_edges.take(slots) != 0] = _NO_EDGE
        np.minimum.at(first_edges, slots, edges)
        found = targets.compress(first_edges.take(slots) == edges)
        self._queue.frombytes(found.astype(np.int32).tobytes())

    def _add_pages_for_memories(self) -> None:
        ids = len(self.board.trees.memories) << self.board.numbering.place_bits
        if missing := (ids >> _PAGE_BITS) + 1 - len(self._pages):
            self._pages.frombytes(bytes(4 * missing))

    def _new_page(self, state_id: int) -> int:
        """Give memory to the page of a state, and return the state's slot."""
        begin = self._pages[state_id >> _PAGE_BITS] = len(self._first_edges)
        if 4 * begin > self._limits.state_bytes:
            raise CannotSpread("the states are scattered too thinly over the board")
        self._first_edges.frombytes(bytes(4 * _PAGE))
        return begin + state_id % _PAGE

    def _slots(self, ids: Array) -> Array:
        slots: Array = ids & (_PAGE - 1)
        slots += _view(self._pages).take(ids >> _PAGE_BITS)
        return slots

    def _limit_edges(self) -> None:
        limits, count = self._limits, self._expanded
        if count * len(self.board.trees.moves) <= limits.edges:
            return
        blocks = (self.ids(first, min(first + _BLOCK, count)) for first in range(0, count, _BLOCK))
        if sum((self.board.known_leaves(ids) > YES).sum() for ids in blocks) > limits.edges:
            raise limits.refusal(over(limits.edges, "edges"), self._cleared)

    def ids(self, first: int, last: int) -> Array:
        """Return the ids of the states whose numbers are from ``first`` up to ``last``."""
        return _view(self._queue)[first:last].astype(np.intp)

    def numbers(self, ids: Array) -> Array:
        """Return the numbers of the states that have these ids, or else ``BEYOND``."""
        self._add_pages_for_memories()
        return self._numbers_by_slot.take(self._slots(ids))

    @cached_property
    def _numbers_by_slot(self) -> Array:
        numbers = np.full(len(self._first_edges), BEYOND, np.int32)
        numbers[self._slots(self.ids(0, self._count))] = np.arange(self._count)
        return numbers

    def __len__(self) -> int:
        return self._count

    @cached_property
    def move_names(self) -> Array:
        return objects(self.board.trees.moves)

    def states(self, numbers: Sequence[int]) -> list[State]:
        return self.board.states(np.array([self._queue[number] for number in numbers], np.intp))

    def edges(self, first: int, last: int) -> Edges:
        ids = self.ids(first, min(last, self._expanded))
        leaves = self.board.known_leaves(ids)
        is_move = leaves > YES
        rows, questions = is_move.nonzero()
        targets = ids.take(rows) + self.board.trees.jumps.array.take(leaves[is_move])
        trees, costs = self.board.trees, None
        if self.has_costs:
            costs = objects(trees.costs).take(trees.cost_ids.array.take(leaves[is_move]))
        return Edges(rows + first, self.numbers(targets), questions - 1, costs)

    def shortest(self) -> Play | None:
        if not self.goals:
            return None
        numbers, moves, trees = [self.goals[0]], [], self.board.trees
        while numbers[-1]:
            state = self._queue[numbers[-1]]
            edge = self._first_edges[self._pages[state >> _PAGE_BITS] + state % _PAGE]
            source, question = divmod(edge - _FIRST_EDGE, trees.questions)
            numbers.append(source)
            moves.append(trees.moves[question - 1])
        return Play(moves[::-1], self.states(numbers[::-1]), self._searched)


def _view(numbers: "array[int]") -> Array:
    """Show an array to numpy with no copy. It cannot grow while the view is kept."""
    return np.frombuffer(numbers, np.int32)
