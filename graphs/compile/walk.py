"""Finding a puzzle's states one by one, which works for every puzzle."""

from bisect import bisect_right
from functools import cached_property
from math import inf
from typing import Self

import numpy as np

from graphs.compile.collector import collector_paused
from graphs.compile.gauge import Gauge
from graphs.compile.limits import Limits, over
from graphs.compile.scope import Scope
from graphs.compile.table import Edges, Play, Table, objects
from graphs.display.progress import Progress
from graphs.model.aliases import State
from graphs.model.graph import Array
from graphs.model.puzzle import Puzzle, moves_of, require_pairs
from graphs.model.states import require_state


class Walk(Table):
    """A breadth-first exploration that can be advanced a little at a time."""

    is_spread = False

    def __init__(self, puzzle: Puzzle, scope: Scope, limits: Limits, progress: Progress) -> None:
        self._puzzle, self._scope, self._limits = puzzle, scope, limits
        self._gauge, self._moves_from = Gauge(limits, progress), moves_of(puzzle)
        self._most_edges = limits.edges if scope.all_edges else inf
        starts = scope.starts or [puzzle.start]
        for start in starts:
            require_state(start)
        self._states = list(dict.fromkeys(starts))
        self._ids = {state: number for number, state in enumerate(self._states)}
        self._goals = [number for number, s in enumerate(self._states) if puzzle.is_goal(s)]
        self._found_by = [-1] * len(self._states)
        """For each state, the edge that first led to it."""
        self._bounds = [0]
        """State ``i`` has the edges from ``bounds[i]`` up to ``bounds[i + 1]``."""
        self._targets: list[int] = []
        self._moves: list[str] = []
        self._depth, self._layer_end = 0, len(self._states)
        """The depth of the layer that is being expanded, and where it ends."""
        self.finished = scope.to_goal and bool(self._goals)
        if not self.finished:
            require_pairs(puzzle, self._states[0])

    def advance(self, count: float = inf) -> None:
        """Expand so many states, or as many as the scope holds."""
        with collector_paused():
            while count > 0 and not self.finished:
                done = len(self._bounds) - 1
                some = self._states[done : int(min(done + count, self._layer_end))]
                count -= len(some)
                if self._depth == self._scope.depth:
                    self._close(some)
                else:
                    self._expand(some)
                if not self.finished and done + len(some) == self._layer_end:
                    self.finished = self._layer_end == len(self._states)
                    self._depth, self._layer_end = self._depth + 1, len(self._states)

    def finish(self) -> Self:
        self.advance()
        if None in self._ids:
            require_state(None)
        self._ids = {}
        return self

    def release(self) -> None:
        """Free the memory now, since a notebook keeps the frames of its last exception."""
        for store in (self._ids, self._states, self._found_by, self._targets, self._moves):
            store.clear()

    def _expand(self, some: list[State]) -> None:
        """The compiler's inner loop, and so all in local names."""
        states, targets, names, bounds = self._states, self._targets, self._moves, self._bounds
        moves, is_goal, number = self._moves_from, self._puzzle.is_goal, self._ids.setdefault
        found_by, all_edges, most_edges = self._found_by, self._scope.all_edges, self._most_edges
        fresh, due, successor = len(states), self._gauge.due, states[0]
        searched = self._depth if self._scope.to_goal else None
        try:
            for state in some:
                for name, successor in moves(state):
                    target = number(successor, fresh)
                    if target != fresh:
                        if all_edges:
                            targets.append(target)
                            names.append(name)
                        continue
                    fresh += 1
                    if fresh > due:
                        due = self._gauge.check(fresh, successor, searched)
                    states.append(successor)
                    found_by.append(len(targets))
                    targets.append(target)
                    names.append(name)
                    if is_goal(successor):
                        self._goals.append(target)
                        if self._scope.to_goal:
                            bounds.append(len(targets))
                            self.finished = True
                            return
                bounds.append(len(targets))
                if bounds[-1] > most_edges:
                    raise self._limits.refusal(over(self._limits.edges, "edges"), searched)
        except (TypeError, AttributeError):
            require_state(successor)
            raise

    def _close(self, some: list[State]) -> None:
        """Expand the last layer. All that lies beyond it gets one number, the next free one."""
        moves, beyond = self._moves_from, len(self._states)
        for state in some:
            for name, successor in moves(state):
                require_state(successor)
                self._targets.append(self._ids.get(successor, beyond))
                self._moves.append(name)
            self._bounds.append(len(self._targets))
            if self._bounds[-1] > 2 * self._limits.edges:  # most of these will be dropped
                raise self._limits.refusal(over(self._limits.edges, "edges"))

    @property
    def size(self) -> int:
        return len(self._states) + 1

    @property
    def reached(self) -> Array:
        return np.arange(len(self._states))

    @property
    def move_names(self) -> Array:
        return self._arrays[2]

    def states(self, ids: Array) -> list[State]:
        return list(map(self._states.__getitem__, ids.tolist()))

    def wins(self, ids: Array) -> Array:
        is_goal = np.zeros(self.size, bool)
        is_goal[self._goals] = True
        return is_goal.take(ids)

    def edges(self, ids: Array) -> Edges:
        bounds, targets, _ = self._arrays
        counts = bounds[ids + 1] - bounds[ids]
        sources = np.repeat(np.arange(len(ids)), counts)
        places = np.arange(len(sources)) + (bounds[ids + 1] - counts.cumsum())[sources]
        return Edges(sources, targets[places], places)

    def shortest(self) -> Play | None:
        if not self._goals:
            return None
        path, moves = [self._goals[0]], []
        while (edge := self._found_by[path[-1]]) >= 0:
            moves.append(self._moves[edge])
            path.append(bisect_right(self._bounds, edge) - 1)
        return Play(moves[::-1], [self._states[number] for number in reversed(path)])

    @cached_property
    def _arrays(self) -> tuple[Array, Array, Array]:
        unexpanded = len(self._states) + 1 - len(self._bounds)
        bounds = np.pad(np.array(self._bounds, np.int32), (0, unexpanded), "edge")
        arrays = bounds, np.array(self._targets, np.int32), objects(self._moves)
        self._targets = []
        return arrays
