"""Spreading: a search of a board puzzle that follows its decision trees.

The rules are called only when a state that was reached meets a branch that the trees lack. Each
answer thus spreads to every cell with the same surroundings, and no state is made as an object.
"""

from array import array
from bisect import bisect_left
from collections.abc import Callable
from heapq import heappop, heappush
from math import inf
from time import monotonic

import numpy as np

from graphs.common.aliases import State
from graphs.common.budget import Budget
from graphs.common.containers import Array
from graphs.common.meter import Meter, over
from graphs.common.progress import report
from graphs.compile.exploration import Scope
from graphs.compile.fast import loop
from graphs.compile.fast.decision_trees import GOAL_TEST, MAX_IDS, NO, UNKNOWN, YES, EncodedBoard
from graphs.compile.fast.found import FoundStates, view
from graphs.compile.fast.loop import ACCELERATOR, FIRST_EDGE, PAGE, PAGE_BITS

_WIDE = 48
"""With so many states waiting, numpy expands them more quickly than a plain loop does."""
_BLOCK = 8_192
"""The most states for Python or numpy to expand between two checks of the budget."""
_COMPILED_BLOCK = 262_144
_TIME_TO_LOAD = 10
"""Loading numba cannot be cut short, so a search that has fewer seconds than this does without."""


class Search:
    """A search of an encoded board, nearest states first. Make one, and then ``run`` it.

    ``is_goal`` is a test of whole states, to use in place of the puzzle's ``wins``.
    """

    def __init__(
        self,
        board: EncodedBoard,
        scope: Scope,
        budget: Budget,
        is_goal: Callable[[State], bool] | None = None,
    ) -> None:
        self.board, self.scope, self.budget, self.is_goal = board, scope, budget, is_goal
        self.table = FoundStates(board, scope.starts, budget.state_bytes)
        self.done = 0
        """How many states have been expanded."""
        self.goal: int | None = None
        """The number of the first goal, if the search stopped at one."""
        self.totals: dict[int, float] = {}
        """In a search by cost: each total, by the number of the first state that has it."""
        self.seeks_goal = scope.goals == "first"
        self.is_by_cost = scope.by_cost and board.step_cost is not None
        self._tests_goals = self.seeks_goal and is_goal is None
        self._tested = 0
        self._most = min(budget.spread_states, MAX_IDS // board.trees.trees_per_mode - 1)

    @property
    def meter(self) -> Meter:
        """Words a refusal. It is not kept, as the cycle would keep the search from being freed."""
        lower_bound = (lambda: self.distance_to(self.done)) if self.seeks_goal else None
        return Meter(self.budget, lower_bound=lower_bound, by_cost=self.is_by_cost)

    @property
    def size(self) -> int:
        """The number of states in the scope, once the search has run."""
        return self.done if self.goal is None else self.goal + 1

    def run(self) -> None:
        """Search as far as the scope goes."""
        if self.is_by_cost:
            self._run_by_cost(self.scope.cutoff)
        else:
            self._run_breadth_first(self.scope.cutoff)

    def _run_breadth_first(self, cutoff: float) -> None:
        table, depth = self.table, 0
        layer_end = inf if cutoff == inf else table.found
        while self._goes_on():
            if self.done == layer_end:
                if depth + 1 > cutoff:
                    return
                depth, layer_end = depth + 1, table.found
            began, room = monotonic(), min(layer_end, self._most) - self.done
            if ACCELERATOR.expand:
                block = _COMPILED_BLOCK if self.is_goal is None else max(_WIDE, self.done // 4)
                self._expand_in_loop(self.done + int(min(room, block)))
                continue
            if table.found - self.done < _WIDE or room < _WIDE:
                self._expand_in_loop(self.done + int(min(room, _BLOCK)))
            else:
                end = min(table.found, self.done + int(min(room, _BLOCK)))
                table.add_all(*self._expand_with_numpy(end)[:2])
            ACCELERATOR.seconds_without += monotonic() - began
            if (self.budget.seconds or inf) > _TIME_TO_LOAD:
                ACCELERATOR.load_if_repaid()

    def _goes_on(self) -> bool:
        """Say whether there is more to expand, or refuse if the budget allows no more."""
        if self.seeks_goal and self.is_goal:
            last = min(self.table.found, self._most)
            states = enumerate(self.table.states(self._tested, last), self._tested)
            self.goal = next((number for number, state in states if self.is_goal(state)), None)
            self._tested = last
        if self.goal is not None or self.done == self.table.found:
            return False
        if self.done >= self._most:
            raise self.meter.refusal(over(self._most, "states"))
        if self.budget.is_out_of_time():
            self.meter.check_time(self.table.found)
        report("exploring", self.done)
        return True

    def distance_to(self, number: int) -> float:
        """Return the cost, or else the number of moves, of the way to a state."""
        if self.totals:
            return next(total for first, total in reversed(self.totals.items()) if first <= number)
        return len(self.table.way_to(number)[1])

    def layer_ends(self) -> list[int]:
        """Count the states within 0 moves of a start, within 1, and so on."""
        ends, numbers = [self.table.starts], range(self.done)
        while ends[-1] < self.done:
            # States are in the order of those that led to them.
            ends.append(bisect_left(numbers, (ends[-1], 0), ends[-1], key=self.table.first_move))
        return ends

    def _expand_in_loop(self, stop: int) -> None:
        """Expand states one by one, and give the loop whatever it stops for."""
        board, table, trees, compiled = self.board, self.table, self.board.trees, ACCELERATOR.expand
        widest = _WIDE if not compiled and stop - self.done >= _WIDE else MAX_IDS
        sizes = trees.trees_per_mode, int(not self._tests_goals), board.numbering.place_bits
        while True:
            counts = self.done, table.found, table.slots, stop, widest
            if compiled:
                arrays = view(table.queue), view(table.pages), view(table.first_edges)
                rules = trees.roots.array, trees.links.array, trees.jumps.array, board.tile_array
                result = compiled(*arrays, *rules, *sizes, *counts)
                del arrays  # so that the table can grow
            else:
                lists = trees.roots.items, trees.links.items, trees.jumps.items, board.tiles
                result = loop.expand(
                    table.queue, table.pages, table.first_edges, *lists, *sizes, *counts
                )
            reason, self.done, table.found, table.slots = result
            if reason == loop.PAUSED:
                return
            if reason == loop.WON:
                self.goal = self.done
                return
            if reason == loop.FULL:
                table.make_room()
            else:
                self._learn(table.queue[self.done], reason)
                if self.budget.is_out_of_time():
                    return

    def _learn(self, state_id: int, first_index: int) -> None:
        """Ask the rules what the trees lack for one state, unless it turns out to win."""
        for move_index in range(first_index, self.board.trees.trees_per_mode):
            if self.board.leaf(state_id, move_index) == YES:
                break
        self.table.add_pages_for_modes()

    def _expand_with_numpy(self, end: int) -> tuple[Array, Array, Array]:
        """Expand many states at once. Return the new targets, their edges, and their leaves."""
        board, first = self.board, self.done
        ids = self.table.ids(first, end)
        leaves = board.known_leaves(ids)
        if not self._tests_goals:
            leaves[:, GOAL_TEST] = NO
        is_known = np.count_nonzero(leaves) == leaves.size
        if not is_known:
            board.fill_in(leaves[:, : GOAL_TEST + 1], ids)
        if len(winners := (leaves[:, GOAL_TEST] == YES).nonzero()[0]):
            # The rules need not cope with moves after the game is won.
            end = self.goal = first + int(winners[0])
            ids, leaves = ids[: winners[0]], leaves[: winners[0]]
        if not is_known:
            board.fill_in(leaves, ids)
            self.table.add_pages_for_modes()
        self.done, trees_per_mode = end, board.trees.trees_per_mode
        targets = board.trees.jumps.array.take(leaves.ravel())
        targets += ids.repeat(trees_per_mode)
        new = self.table.new_among(targets)
        return targets.take(new), new + (FIRST_EDGE + first * trees_per_mode), leaves.ravel()

    def _run_by_cost(self, cutoff: float) -> None:
        """Run Dijkstra's algorithm, which is the same search with each move delayed by its cost."""
        table, trees = self.table, self.board.trees
        waiting = _Waiting()
        total = self.totals.setdefault(0, 0)
        while True:
            while self.done < table.found:
                if not self._goes_on():
                    return
                end = min(table.found, self.done + _BLOCK, self._most)
                if end - self.done < _WIDE:
                    total = self._dijkstra_steps(waiting, total, cutoff)
                    continue
                first_edge = FIRST_EDGE + self.done * trees.trees_per_mode
                targets, edges, leaves = self._expand_with_numpy(end)
                cost_ids = trees.cost_ids.array.take(leaves.take(edges - first_edge))
                moves = edges.astype(np.int64) << 32 | targets
                for cost_id in np.bincount(cost_ids).nonzero()[0].tolist():
                    chosen = moves.compress(cost_ids == cost_id)
                    waiting.moves_at(total + trees.costs[cost_id]).frombytes(chosen.tobytes())
            if self.seeks_goal and self.is_goal:
                self._goes_on()
            if self.goal is not None or not waiting.totals or waiting.totals[0] > cutoff:
                return
            total = self.totals[table.found] = heappop(waiting.totals)
            moves = np.frombuffer(waiting.moves.pop(total), np.int64)
            targets = (moves & (MAX_IDS - 1)).astype(np.intp)
            fresh = table.new_among(targets)
            table.add_all(targets.take(fresh), moves.take(fresh) >> 32)

    def _dijkstra_steps(self, waiting: "_Waiting", total: float, cutoff: float) -> float:
        """Go on by cost one state at a time, while few share a total. Return the total reached."""
        board, table, trees = self.board, self.table, self.board.trees
        queue, pages, first_edges, tiles = table.queue, table.pages, table.first_edges, board.tiles
        roots, links, jumps = trees.roots.items, trees.links.items, trees.jumps.items
        costs, cost_ids, trees_per_mode = trees.costs, trees.cost_ids.items, trees.trees_per_mode
        place_bits, place_mask, id_mask = board.numbering.place_bits, board.place_mask, MAX_IDS - 1
        asked = range(GOAL_TEST if self._tests_goals else GOAL_TEST + 1, trees_per_mode)
        totals, put_off = waiting.totals, waiting.moves
        for done in range(self.done, min(self.done + _BLOCK // 8, self._most)):
            while done == table.found:
                if not totals or totals[0] > cutoff or len(put_off[totals[0]]) >= _WIDE:
                    return total
                total = self.totals[done] = heappop(totals)
                for move in put_off.pop(total):
                    target = move & id_mask
                    slot = pages[target >> PAGE_BITS] + target % PAGE
                    if slot < PAGE or table.found == len(queue):
                        table.add_if_new(target, move >> 32)
                    elif not first_edges[slot]:
                        first_edges[slot], queue[table.found] = move >> 32, target
                        table.found += 1
            state, edge = queue[done], FIRST_EDGE + done * trees_per_mode
            place, root = state & place_mask, (state >> place_bits) * trees_per_mode
            for move_index in asked:
                link = roots[root + move_index]
                while link < 0:
                    link = links[tiles[place + links[~link]] - link]
                if link == UNKNOWN:
                    link = board.leaf(state, move_index)
                    table.add_pages_for_modes()
                if link == NO:
                    continue
                if link == YES:
                    self.goal = done
                    return total
                target = state + jumps[link]
                if not first_edges[pages[target >> PAGE_BITS] + target % PAGE]:
                    cost = total + costs[cost_ids[link]]
                    later = put_off[cost] if cost in put_off else waiting.moves_at(cost)
                    later.append((edge + move_index) << 32 | target)
            self.done = done + 1
        return total


class _Waiting:
    """The moves that a search by cost has put off, each as ``edge << 32 | target``."""

    def __init__(self) -> None:
        self.moves: dict[float, array[int]] = {}
        self.totals: list[float] = []
        """A heap of the totals at which there are moves."""

    def moves_at(self, total: float) -> "array[int]":
        if total not in self.moves:
            self.moves[total] = array("q")
            heappush(self.totals, total)
        return self.moves[total]
