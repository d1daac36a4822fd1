"""Walking: a breadth-first search that calls ``moves`` for each state, and so suits any puzzle."""

from bisect import bisect_right
from collections.abc import Sequence
from functools import cached_property
from math import inf

import numpy as np

from graphs.compile.limits import LimitChecker, Limits, over
from graphs.compile.table import BEYOND, Edges, Scope, Table, objects
from graphs.display.progress import Progress
from graphs.model.aliases import State
from graphs.model.graph import Array
from graphs.model.puzzle import Puzzle, moves_of, require_pairs
from graphs.model.states import require_state


class WalkedTable(Table):
    is_spread = False

    def __init__(self, puzzle: Puzzle, scope: Scope, limits: Limits, progress: Progress) -> None:
        self._puzzle, self._scope, self._limits = puzzle, scope, limits
        self._checker, self._moves_from = LimitChecker(limits, progress), moves_of(puzzle)
        self._states = list(scope.starts or [puzzle.start])
        require_state(self._states[0])
        self._numbers = {state: number for number, state in enumerate(self._states)}
        self.goals = [number for number, start in enumerate(self._states) if puzzle.is_goal(start)]
        self._first_edges = [-1] * len(self._states)
        """For each state, the edge that first led to it."""
        self._bounds = [0]
        """State ``i`` has the edges from ``bounds[i]`` up to ``bounds[i + 1]``."""
        self._targets: list[int] = []
        self._moves: list[str] = []
        try:
            self._search()
        except BaseException:
            # A notebook keeps the frames of its last exception, and with them all this memory.
            for store in (self._states, self._first_edges, self._targets, self._moves):
                store.clear()
            raise
        finally:
            self._numbers.clear()

    def _search(self) -> None:
        depth, done = 0, 0
        while done < len(self._states) and not (self._scope.to_goal and self.goals):
            if depth == 0:
                require_pairs(self._puzzle, self._states[0])
            layer, done = self._states[done:], len(self._states)
            if depth == self._scope.depth:
                self._close(layer)
            else:
                self._expand(layer, depth)
            depth += 1
        if None in self._numbers:
            require_state(None)

    def _expand(self, layer: list[State], depth: int) -> None:
        """Find the next layer. This is the inner loop, so it keeps all it needs in local names."""
        states, targets, names, bounds = self._states, self._targets, self._moves, self._bounds
        moves, is_goal, number_of = self._moves_from, self._puzzle.is_goal, self._numbers.setdefault
        first_edges, all_edges = self._first_edges, self._scope.all_edges
        count, next_check, after = len(states), self._checker.next_check, states[0]
        most_edges = self._limits.edges if all_edges else inf
        searched = depth if self._scope.to_goal else None
        try:
            for state in layer:
                for name, after in moves(state):
                    target = number_of(after, count)
                    if target != count:
                        if all_edges:
                            targets.append(target)
                            names.append(name)
                        continue
                    count += 1
                    states.append(after)
                    first_edges.append(len(targets))
                    targets.append(target)
                    names.append(name)
                    if count > next_check:
                        next_check = self._checker.check(count, states, searched)
                    if is_goal(after):
                        self.goals.append(target)
                        if self._scope.to_goal:
                            bounds.append(len(targets))
                            return
                bounds.append(len(targets))
                if bounds[-1] > most_edges:
                    raise self._limits.refusal(over(self._limits.edges, "edges"), searched)
        except (TypeError, AttributeError):
            require_state(after)
            raise

    def _close(self, layer: list[State]) -> None:
        """List the moves out of the last layer, and add none of the states beyond it."""
        for state in layer:
            for name, after in self._moves_from(state):
                require_state(after)
                self._targets.append(self._numbers.get(after, BEYOND))
                self._moves.append(name)
            self._bounds.append(len(self._targets))
            if self._bounds[-1] > 2 * self._limits.edges:  # most of these will be dropped
                raise self._limits.refusal(over(self._limits.edges, "edges"))

    def __len__(self) -> int:
        return len(self._states)

    @cached_property
    def move_names(self) -> Array:
        return objects(self._moves)

    def states(self, numbers: Sequence[int]) -> list[State]:
        return list(map(self._states.__getitem__, numbers))

    def edges(self, first: int, last: int) -> Edges:
        bounds = self._bounds[first : last + 1] or [0]
        sources = np.arange(first, first + len(bounds) - 1).repeat(np.diff(bounds))
        targets = np.array(self._targets[bounds[0] : bounds[-1]], np.intp)
        return Edges(sources, targets, np.arange(bounds[0], bounds[-1]))

    def found_by(self, number: int) -> tuple[int, str] | None:
        edge = self._first_edges[number]
        return None if edge < 0 else (bisect_right(self._bounds, edge) - 1, self._moves[edge])
