"""Telling, without a search, that an edit to a board puzzle leaves its answer as it is."""

from collections import defaultdict
from collections.abc import Hashable
from contextlib import nullcontext
from typing import NamedTuple

from graphs.bases.grid import BoardPuzzle
from graphs.compile.compiler import compile_table
from graphs.compile.limits import Limits
from graphs.compile.scope import Scope
from graphs.compile.watchdog import Overrun, Watchdog
from graphs.display.progress import Progress
from graphs.model.aliases import Cell, State
from graphs.model.board_rules import landmarks_of, tiles_around

_MOST_NEW_STATES = 300


class _Answers(NamedTuple):
    """What the rules say on one cell, for each of its memories: every move's result, and a win."""

    results: tuple[State, ...]
    read: frozenset[Cell]


class Influence:
    """An edit matters only to the states that read its cell, before the goal is found.

    If it gives those no new move, no solution gets shorter; if it also spares a best route, none
    needs to get longer.
    """

    def __init__(self, puzzle: BoardPuzzle, progress: Progress) -> None:
        scope = Scope(to_goal=True, all_edges=False)
        table = compile_table(puzzle, Limits.of("scipy", None), progress, scope)
        self._puzzle, self._play = puzzle, table.shortest()
        self.length = None if self._play is None else len(self._play.moves)
        self._states = set(table.states(table.reached))
        by_cell = defaultdict(set)
        for state in self._states:
            by_cell[state[:2]].add(state[2:])
        self._memories = {cell: frozenset(memories) for cell, memories in by_cell.items()}
        self._offsets: dict[Cell, None] = {}
        self._known: dict[Hashable, _Answers] = {}
        self._before = {cell: self._answers(puzzle, cell) for cell in self._memories}
        self._readers = defaultdict(list)
        for (row, col), answers in self._before.items():
            for down, right in answers.read:
                self._readers[row + down, col + right].append((row, col))
        self._steps_on = defaultdict(list)
        for step in (
            zip(self._play.states, self._play.moves, self._play.states[1:]) if self._play else ()
        ):
            self._steps_on[step[0][:2]].append(step)

    def keeps_answer(self, edited: BoardPuzzle, cell: Cell) -> bool:
        before = self._puzzle
        if edited.start != before.start or repr(landmarks_of(edited)) != repr(landmarks_of(before)):
            return False
        readers = self._readers.get(cell, [])
        try:
            gainers = [reader for reader in readers if self._gains(edited, reader)]
            if self._play is None:
                return not gainers or self._leads_nowhere(edited, gainers)
            steps = (step for reader in readers for step in self._steps_on[reader])
            is_spared = all((move, after) in edited.moves(state) for state, move, after in steps)
            return not gainers and is_spared and edited.is_goal(self._play.states[-1])
        except (Exception, Overrun):  # a state that the edited board may never reach
            return False

    def _gains(self, edited: BoardPuzzle, cell: Cell) -> bool:
        pairs = zip(self._before[cell].results, self._answers(edited, cell).results)
        return any(new is not None and new != old for old, new in pairs)

    def _leads_nowhere(self, edited: BoardPuzzle, cells: list[Cell]) -> bool:
        """On an unsolvable board: do the new moves soon run back into known states?"""
        state_of = self._puzzle.State
        queue = [state_of(*cell, *memory) for cell in cells for memory in self._memories[cell]]
        new: set[State] = set()
        with Watchdog():
            for state in queue:
                if edited.is_goal(state) or len(new) > _MOST_NEW_STATES:
                    return False
                for _, after in edited.moves(state):
                    if after not in self._states and after not in new:
                        new.add(after)
                        queue.append(after)
        return True

    def _answers(self, puzzle: BoardPuzzle, cell: Cell) -> _Answers:
        """The rules are asked once for each set of memories in the same surroundings."""
        tile, memories, read = tiles_around(puzzle, cell), self._memories[cell], set()

        def surroundings() -> Hashable:
            return memories, repr([tile(*offset) for offset in self._offsets])

        def reading(down: int, right: int) -> object:
            read.add((down, right))
            return tile(down, right)

        if known := self._known.get(surroundings()):
            return known
        results = []
        with nullcontext() if puzzle is self._puzzle else Watchdog():
            for memory in sorted(memories, key=repr):
                state = puzzle.State(0, 0, *memory)
                results += [puzzle.step(state, move, reading) for move in puzzle.move_names]
                results.append(bool(puzzle.wins(state, reading)) or None)
        self._offsets.update(dict.fromkeys(sorted(read)))
        self._known[surroundings()] = answers = _Answers(tuple(results), frozenset(read))
        return answers
