"""How good a board is, for ``design``."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from math import inf, isfinite
from typing import Any, Literal, NamedTuple, TypeAlias, cast

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra

from analysis.questions.decisions import bits_of
from graphs.bases.grid import GridPuzzle, repainted, unless_rules_need
from graphs.compile.compiler import compile_table
from graphs.compile.limits import Limits
from graphs.compile.scope import WHOLE, Scope
from graphs.compile.sharing import SharedAnswers
from graphs.compile.table import Table
from graphs.display.progress import Progress
from graphs.model.aliases import Cell
from graphs.model.errors import TooManyStates
from graphs.model.graph import Array
from graphs.model.places import cell_of, is_located
from graphs.model.protocols import CanStartElsewhere, offers
from graphs.model.puzzle import Puzzle

Score: TypeAlias = Literal["length", "bits"] | Callable[[Any], float | None] | None

USUAL_STATES = 6_000
"""A board of several objects that has no more is quick enough to try."""
_IDLE_TILE_FAULTS = 8
"""A needed tile that does nothing counts as this many ties, as it is harder to mend."""


class Rating(NamedTuple):
    puzzle: GridPuzzle
    """The board, whose start may have been moved to its hardest state."""
    score: float
    faults: int
    """The ties between optimal solutions, if they matter, and the needed tiles that do nothing."""
    route: list[Cell]
    states: int = 0
    """How many there are, where the start was moved."""


@dataclass(frozen=True)
class Aim:
    score: Score
    unique: bool
    needs: str = ""
    lock: frozenset[Cell] = frozenset()
    max_states: int | None = None
    shared: SharedAnswers = field(default_factory=SharedAnswers)

    def rate(
        self, puzzle: GridPuzzle, at_least: float = -inf, before: Rating | None = None
    ) -> Rating | None:
        """None if the board will not do. Below ``at_least``, only the score is worked out."""
        with self.shared.in_use(), suppress(TooManyStates):
            if not offers(cast(object, puzzle), CanStartElsewhere):
                return self._rate(puzzle, at_least)
            # Each board is compiled whole, so a large one may only shrink.
            most = max(USUAL_STATES, before.states) if before else self.max_states
            table = self._compile(puzzle, whole=True, max_states=most)
            hardest = self._hardest(puzzle, table)
            rating = None if hardest is None else self._rate(hardest, at_least)
            return rating and rating._replace(states=len(table.reached))
        return None

    def keeps_locks(self, puzzle: GridPuzzle, other: GridPuzzle) -> bool:
        return all(puzzle.rows[row][col] == other.rows[row][col] for row, col in self.lock)

    def _rate(self, puzzle: GridPuzzle, at_least: float) -> Rating | None:
        table = self._compile(puzzle, whole=self.unique or self.score == "bits")
        play = table.shortest()
        if play is None:
            return None
        length, routes = len(play.moves), _Routes(table)
        if callable(self.score):
            score = self.score(puzzle)
        else:
            score = routes.bits(length) if self.score == "bits" else length
        if score is None or not isfinite(score):
            return None
        if score < at_least:
            return Rating(puzzle, score, 0, [])
        faults = routes.forks(length) if self.unique else 0
        faults += _IDLE_TILE_FAULTS * sum(
            self._is_idle(puzzle, tile, length) for tile in self.needs
        )
        route = (
            [cell_of(puzzle, state) for state in play.states] if is_located(puzzle.start) else []
        )
        return Rating(puzzle, score, faults, route)

    def _compile(self, puzzle: Puzzle, whole: bool, max_states: int | None = None) -> Table:
        scope = WHOLE if whole else Scope(to_goal=True, all_edges=False)
        limits = Limits.of("scipy", max_states or self.max_states)
        with Progress("states") as progress:
            return compile_table(puzzle, limits, progress, scope)

    def _is_idle(self, puzzle: GridPuzzle, tile: str, length: int) -> bool:
        cells = puzzle.find(tile)
        without = repainted(puzzle, cells, puzzle.floor)
        with unless_rules_need(puzzle, cells):
            play = self._compile(without, whole=False).shortest() if without else None
            return play is not None and len(play.moves) == length
        return False

    def _hardest(self, puzzle: GridPuzzle, table: Table) -> GridPuzzle | None:
        """The board with its start moved farthest from a goal, or None if it is unsolvable."""
        moves = _Routes(table).to_goal(inf)
        if not isfinite(moves[0]):
            return None
        farthest = np.where(np.isfinite(moves), moves, -1).argmax()
        (state,) = table.states(table.reached[[farthest]])
        moved = cast(GridPuzzle, cast(CanStartElsewhere, puzzle).starting_at(state))
        return moved if self.keeps_locks(puzzle, moved) else puzzle


class _Routes:
    """The optimal solutions within a table, by their states' places in breadth-first order."""

    def __init__(self, table: Table) -> None:
        self._table = table

    def to_goal(self, limit: float) -> Array:
        goals = np.flatnonzero(self._table.wins(self._table.reached))
        if not len(goals):
            return np.full(len(self._table.reached), inf)
        return dijkstra(self._links.T, indices=goals, unweighted=True, min_only=True, limit=limit)

    def bits(self, length: int) -> float:
        return bits_of(self._optimal(length), [0], self._successors)

    def forks(self, length: int) -> int:
        """A unique solution has none."""
        return sum(len(onward) - 1 for onward in self._optimal(length).values() if onward)

    def _optimal(self, length: int) -> dict[int, list[int]]:
        left, optimal, queue = self.to_goal(length).tolist(), {0: list[int]()}, [0]
        for state in queue:
            optimal[state] = [s for s in self._successors(state) if left[s] == left[state] - 1]
            for after in optimal[state]:
                if after not in optimal:
                    optimal[after] = []
                    queue.append(after)
        return optimal

    def _successors(self, state: int) -> list[int]:
        bounds = self._links.indptr
        return list(self._links.indices[bounds[state] : bounds[state + 1]].tolist())

    @cached_property
    def _links(self) -> csr_array:
        reached = self._table.reached
        places = np.zeros(self._table.size, np.intp)
        places[reached] = np.arange(len(reached))
        sources, targets, _ = self._table.edges(reached)
        # Two moves between the same states become one edge.
        return csr_array((np.ones(len(sources)), (sources, places[targets])), (len(reached),) * 2)
