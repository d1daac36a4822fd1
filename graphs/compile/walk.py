"""Finding a puzzle's states one by one, which works for every puzzle."""

from itertools import islice

import numpy as np

from graphs.compile.collector import collector_paused
from graphs.compile.limits import Limits
from graphs.compile.table import Edges, Table, objects
from graphs.display.progress import Progress
from graphs.model.aliases import State
from graphs.model.graph import Array
from graphs.model.puzzle import Puzzle
from graphs.model.states import require_state

_STRIDE = 20_000


class Walk:
    """A breadth-first exploration that can be advanced a little at a time."""

    def __init__(self, puzzle: Puzzle, limits: Limits, progress: Progress) -> None:
        self._puzzle, self._limits, self._progress = puzzle, limits, progress
        start = puzzle.start
        require_state(start)
        self._states, self._ids = [start], {start: 0}
        self._queue = iter(self._states)  # sees the states that are appended later
        self._bounds = [0]
        self._targets: list[int] = []
        self._moves: list[str] = []

    @property
    def finished(self) -> bool:
        return len(self._bounds) > len(self._states)

    def advance(self, count: int) -> None:
        while count > 0 and not self.finished:
            with collector_paused():
                self._expand(min(count, _STRIDE))
            count -= _STRIDE
            self._progress.show("exploring", len(self._states))

    def finish(self) -> Table:
        self.advance(self._limits.explored)
        if None in self._ids:
            require_state(None)
        return _WalkedTable(self._puzzle, self._states, self._bounds, self._targets, self._moves)

    def release(self) -> None:
        """Free the memory now, since a notebook keeps the frames of its last exception."""
        for store in (self._ids, self._states, self._bounds, self._targets, self._moves):
            store.clear()

    def _expand(self, count: int) -> None:
        states, targets, names, bounds = self._states, self._targets, self._moves, self._bounds
        moves, number, limit = self._puzzle.moves, self._ids.setdefault, self._limits.explored
        fresh, successor = len(states), states[0]
        try:
            for state in islice(self._queue, count):
                for name, successor in moves(state):
                    target = number(successor, fresh)
                    if target == fresh:
                        fresh += 1
                        if fresh > limit:
                            raise self._limits.refusal(limit)
                        states.append(successor)
                    targets.append(target)
                    names.append(name)
                bounds.append(len(targets))
        except TypeError:
            require_state(successor)
            raise


class _WalkedTable(Table):
    def __init__(
        self,
        puzzle: Puzzle,
        states: list[State],
        bounds: list[int],
        targets: list[int],
        moves: list[str],
    ) -> None:
        self._states, self._moves = objects(states), objects(moves)
        self._bounds, self._targets = np.array(bounds, np.int32), np.array(targets, np.int32)
        is_goal = np.fromiter(map(puzzle.is_goal, states), bool, len(states))
        super().__init__(0, self._bounds, self._targets, is_goal)

    def states(self, ids: Array) -> list[State]:
        return list(self._states[ids])

    def edges(self, ids: Array) -> Edges:
        counts = self._bounds[ids + 1] - self._bounds[ids]
        sources = np.repeat(np.arange(len(ids)), counts)
        places = np.arange(len(sources)) + (self._bounds[ids + 1] - counts.cumsum())[sources]
        return Edges(sources, self._targets[places], self._moves[places])
