"""Walking: a breadth-first search that calls ``moves`` for each state, and so suits any puzzle."""

from collections.abc import Sequence
from functools import cached_property
from itertools import islice
from typing import Any

import numpy as np

from graphs.compile.limits import LimitChecker, Limits, over
from graphs.compile.table import BEYOND, Edges, Play, Scope, Table, objects, path_to, play_along
from graphs.display.progress import Progress
from graphs.model.aliases import Parents, State
from graphs.model.graph import Array
from graphs.model.moves import priced_moves_of, raw_moves_of, require_pair
from graphs.model.puzzle import Puzzle
from graphs.model.states import require_state

_BLOCK = 500
"""The states to expand before asking whether the search has outgrown a graph."""
_EDGES_A_STATE = 5
"""A graph with more edges than this for each state that is allowed is too large as well."""


class WalkedTable(Table):
    """The states that a puzzle's ``moves`` lead to.

    Unless ``has_costs`` is set, a move with a cost raises ``CostsFound``.
    """

    is_spread = False

    def __init__(
        self, puzzle: Puzzle, scope: Scope, limits: Limits, progress: Progress, has_costs: bool
    ) -> None:
        self._puzzle, self._scope, self._limits = puzzle, scope, limits
        self._checker, self.has_costs, self.has_edges = (
            LimitChecker(limits, progress),
            has_costs,
            True,
        )
        self._moves_from = priced_moves_of(puzzle) if has_costs else raw_moves_of(puzzle)
        self._states = list(scope.starts or [puzzle.start])
        require_state(self._states[0])
        self._numbers = {state: number for number, state in enumerate(self._states)}
        self.goals = [number for number, start in enumerate(self._states) if puzzle.is_goal(start)]
        self._sources = [-1] * len(self._states)
        """For each state, the one that first led to it."""
        self._bounds = [0]
        """State ``i`` has the edges from ``bounds[i]`` up to ``bounds[i + 1]``."""
        self._targets: list[int] = []
        self._moves: list[str] = []
        self._costs: list[float] = []
        self._path: list[State] | None = None
        """The way to the first goal, if the search went on without edges."""
        try:
            self._search()
        except BaseException:
            self._forget()  # a notebook keeps the frames of its last exception
            raise
        finally:
            self._numbers.clear()

    def _search(self) -> None:
        scope, states = self._scope, self._states
        done, depth, layer_end = 0, 0, len(states)
        while done < len(states) and not (scope.to_goal and self.goals):
            if done == 0 and not self.has_costs:
                # A string of two letters would pass for a name and a state.
                for move in islice(self._moves_from(states[0]), 1):
                    require_pair(move)
            if done == layer_end:
                depth, layer_end = depth + 1, len(states)
            if max(len(states), len(self._targets) / _EDGES_A_STATE) > scope.graph_up_to:
                self._finish_without_edges(done, layer_end, depth)
                return
            last = min(layer_end, done + _BLOCK)
            self._expand(done, last, depth)
            done = last
        if None in self._numbers:
            require_state(None)

    def _expand(self, first: int, last: int, depth: int) -> None:
        """Note the moves of some states. As the inner loop, this keeps all it needs in locals."""
        states, targets, names, bounds = self._states, self._targets, self._moves, self._bounds
        moves, is_goal, number_of = self._moves_from, self._puzzle.is_goal, self._numbers.setdefault
        checker, has_costs, sources = self._checker, self.has_costs, self._sources
        count, next_check, most_edges = len(states), checker.next_check, self._limits.edges
        searched = depth if self._scope.to_goal else None
        if depth == self._scope.depth:  # the last layer adds no states
            number_of, most_edges = self._number_within, 2 * most_edges
        move: Any = ("", after := states[0])
        try:
            for source, state in enumerate(states[first:last], first):
                if checker.is_timed:
                    checker.check_time(count, searched)
                for move in moves(state):
                    if has_costs:
                        name, after, cost = move
                        self._costs.append(cost)
                    else:
                        name, after = move
                    target = number_of(after, count)
                    targets.append(target)
                    names.append(name)
                    if target != count:
                        continue
                    count += 1
                    states.append(after)
                    sources.append(source)
                    if count > next_check:
                        next_check = checker.check(count, states, searched)
                    if is_goal(after):
                        self.goals.append(target)
                        if self._scope.to_goal:
                            bounds.append(len(targets))
                            return
                bounds.append(len(targets))
                if bounds[-1] > most_edges:
                    raise self._limits.refusal(over(self._limits.edges, "edges"), searched)
        except (TypeError, ValueError, AttributeError):
            if not has_costs:
                require_pair(move)
            require_state(after)
            raise

    def _number_within(self, state: State, _: int = BEYOND, /) -> int:
        require_state(state)
        return self._numbers.get(state, BEYOND)

    def _finish_without_edges(self, done: int, layer_end: int, depth: int) -> None:
        """Go on to the first goal with only a parent for each state, as a plain search does."""
        states = self._states
        parents = {s: states[k] if k >= 0 else None for s, k in zip(states, self._sources)}
        layer, found = states[done:layer_end], states[layer_end:]
        self._forget()
        self.has_edges = False
        try:
            while layer:
                goal = self._expand_to_parents(layer, found, parents, depth)
                if goal is not None:
                    self._path = path_to(goal, parents)
                    return
                layer, found, depth = found, [], depth + 1
            if None in parents:
                require_state(None)
        finally:
            parents.clear()

    def _expand_to_parents(
        self, layer: list[State], found: list[State], parents: Parents, depth: int
    ) -> State:
        """Add the new states after a layer to ``found``, and return the first goal or None."""
        moves, is_goal, checker = self._moves_from, self._puzzle.is_goal, self._checker
        count, next_check, is_timed = len(parents), checker.next_check, checker.is_timed
        move: Any = ("", after := layer[0])
        try:
            for state in layer:
                if is_timed:
                    checker.check_time(count, depth)
                for move in moves(state):
                    _, after = move
                    if after in parents:
                        continue
                    parents[after] = state
                    found.append(after)
                    count += 1
                    if count > next_check:
                        next_check = checker.check(count, parents, depth)
                    if is_goal(after):
                        require_state(after)
                        return after
        except (TypeError, ValueError, AttributeError):
            require_pair(move)
            require_state(after)
            raise
        return None

    def _forget(self) -> None:
        for store in (self._states, self._sources, self._bounds, self._targets, self._moves):
            store.clear()
        self._numbers.clear()

    def __len__(self) -> int:
        return len(self._states)

    @cached_property
    def move_names(self) -> Array:
        return objects(self._moves)

    def states(self, numbers: Sequence[int]) -> list[State]:
        return list(map(self._states.__getitem__, numbers))

    def edges(self, first: int, last: int) -> Edges:
        bounds = self._bounds[first : last + 1] or [0]
        begin, end = bounds[0], bounds[-1]
        sources = np.arange(first, first + len(bounds) - 1).repeat(np.diff(bounds))
        costs = objects(self._costs[begin:end]) if self.has_costs else None
        return Edges(
            sources, np.array(self._targets[begin:end], np.intp), np.arange(begin, end), costs
        )

    def shortest(self) -> Play | None:
        path = self._path
        if self.goals:
            numbers = dict(enumerate(source if source >= 0 else None for source in self._sources))
            path = self.states(path_to(self.goals[0], numbers))
        return None if path is None else play_along(self._puzzle, path)
