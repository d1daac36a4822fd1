"""What ``design`` looks for, and how a board measures up to it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from math import inf, isfinite
from numbers import Real
from typing import Any, Literal, NamedTuple, TypeAlias, cast

from analysis.routes.difficulty import bits_of
from analysis.survey.survey import Survey
from graphs.bases.grid import BoardPuzzle, GridPuzzle, repainted, unless_rules_need
from graphs.common.aliases import Cell, State
from graphs.common.budget import MAX_GRAPH_STATES, Budget
from graphs.common.errors import TooManyStates
from graphs.common.wording import brief
from graphs.compile.exploration import Scope
from graphs.compile.explorer import explore_by_cost
from graphs.compile.fast import SharedTrees
from graphs.compile.state_graph import state_graph
from graphs.formats.rows import usual_tiles
from graphs.model.look import is_on, tiles_in
from graphs.model.moves import has_costs
from graphs.model.places import cell_of, is_located
from graphs.model.protocols import CanStartElsewhere, implements
from graphs.rules.record import as_rules
from graphs.search.solve import solve
from graphs.solution import Solution, cost_of

Score: TypeAlias = Literal["length", "bits"] | Callable[[Any], float | None] | None
Length: TypeAlias = float | range | tuple[float, float] | None

USUAL_STATES = 6_000
"""A board of several objects that has no more is quick enough to try."""
_IDLE, _TOUCHED, _TELLING = 8, 5, 2
"""The faults of a needed tile that leaves the answer as it is: if it changes nothing, if it changes
some state, and if it changes how soon some cell is reached, so that a goal there would need it."""

_ROOM_TO_GROW = 4
"""A board of several objects is skipped at so many times the usual states, or the first's."""


class Rating(NamedTuple):
    puzzle: GridPuzzle
    """The board, whose start may have been moved to its hardest state."""
    score: float
    faults: float
    """The moves by which it misses the length, any ties that matter, and the idle needed tiles."""
    route: list[Cell]
    states: int = 0
    """How many there are, where the start was moved."""
    targets: Sequence[Cell] = ()
    """Where a goal would mend a fault."""


@dataclass(frozen=True)
class Objective:
    """What ``design`` looks for, and what it must leave alone."""

    score: Score
    unique: bool
    needs: str = ""
    lock: frozenset[Cell] = frozenset()
    max_states: int = MAX_GRAPH_STATES
    lengths: tuple[float, float] | None = None
    """The least and the most that a solution may take."""
    is_seeking: bool = False
    """Whether any board with no faults will do, so that the score is only the lack of them."""
    shared: SharedTrees = field(default_factory=SharedTrees)

    def rate(
        self, puzzle: GridPuzzle, at_least: float = -inf, before: Rating | None = None
    ) -> Rating | None:
        """Rate a board, or return None if it will not do.

        For a board that scores below ``at_least``, only the score is worked out.
        """
        with self.shared.in_use(), suppress(TooManyStates):
            if not implements(puzzle, CanStartElsewhere):
                return self._rate(puzzle, at_least)
            # Each board is compiled whole, so a large one may only shrink.
            most = max(USUAL_STATES, before.states) if before else self.max_states
            survey = Survey(state_graph(puzzle, max_states=most))
            if survey.start not in survey.live_states:
                return None
            to_goal = survey.distances_to_goal
            start = max(to_goal, key=lambda state: (-self._miss(to_goal[state]), to_goal[state]))
            hardest = cast(GridPuzzle, puzzle.starting_at(start))
            rating = self._rate(hardest if self.keeps_locks(puzzle, hardest) else puzzle, at_least)
            return None if rating is None else rating._replace(states=len(survey.graph))
        return None

    def keeps_locks(self, puzzle: GridPuzzle, other: GridPuzzle) -> bool:
        return all(puzzle.rows[row][col] == other.rows[row][col] for row, col in self.lock)

    def _rate(self, puzzle: GridPuzzle, at_least: float) -> Rating | None:
        solution = self._solve(puzzle)
        if solution is None:
            return None

        @cache
        def survey() -> Survey:
            # With costs, another cheapest solution may take more moves, so the graph is not cut.
            depth = None if has_costs(puzzle) else solution.length
            return Survey(state_graph(puzzle, depth=depth, max_states=self.max_states))

        faults = self._miss(solution.cost)
        if self.is_seeking:
            score: float | None = -faults
        elif callable(self.score):
            score = self.score(puzzle)
        else:
            score = bits_of(survey()) if self.score == "bits" else solution.cost
        if score is None or not isfinite(score):
            return None
        if score < at_least:
            return Rating(puzzle, score, faults, [])

        distances = cache(lambda: self._distances(puzzle))
        arrivals = cache(lambda: _arrivals(puzzle, distances()))
        targets = None
        if faults:
            targets = [cell for cell, far in arrivals().items() if self._miss(far) < faults]
        for tile in self.needs:
            if (others := self._distances_if_idle(puzzle, tile, solution.cost)) is not None:
                theirs = _arrivals(puzzle, others)
                telling = [cell for cell, far in arrivals().items() if theirs.get(cell) != far]
                faults += _TELLING if telling else _IDLE if others == distances() else _TOUCHED
                targets = [cell for cell in targets or () if cell in telling] or telling or targets
        if self.unique:
            faults += sum(len(onward) - 1 for onward in survey().optimal_moves.values() if onward)
        if self.is_seeking and not faults and callable(self.score) and self.score(puzzle) is None:
            faults = 1
        is_placed = is_located(puzzle, puzzle.start)
        route = [cell_of(puzzle, state) for state in solution.states] if is_placed else []
        return Rating(
            puzzle, -faults if self.is_seeking else score, faults, route, 0, targets or ()
        )

    def _miss(self, cost: float) -> float:
        least, most = self.lengths or (0, inf)
        return max(least - cost, cost - most, 0)

    def _distances(self, puzzle: GridPuzzle) -> dict[State, float]:
        """Measure how far the first states are. They only guide the search, so some will do."""
        with suppress(TooManyStates):
            rules = as_rules(puzzle)
            return explore_by_cost(rules, Scope([rules.start]), Budget.of(USUAL_STATES)).distances()
        return {}

    def _solve(self, puzzle: GridPuzzle) -> Solution | None:
        return solve(puzzle, engine="scipy", max_states=self.max_states)

    def _distances_if_idle(
        self, puzzle: GridPuzzle, tile: str, cost: float
    ) -> dict[State, float] | None:
        """Return the distances with floor in place of a tile, if the answer is then the same."""
        cells = puzzle.find(tile)
        without = repainted(puzzle, cells, puzzle.floor)
        with unless_rules_need(puzzle, cells):
            if without is not None and cost_of(self._solve(without)) == cost:
                return self._distances(without)
        return None


def _arrivals(puzzle: GridPuzzle, distances: Mapping[State, float]) -> dict[Cell, float]:
    """Find how soon the player gets to each cell."""
    if not is_located(puzzle, puzzle.start):
        return {}
    return {cell_of(puzzle, state): far for state, far in reversed(list(distances.items()))}


def _bounds(length: Length) -> tuple[float, float] | None:
    if length is None:
        return None
    ends: Any = (length, length) if isinstance(length, Real) else length
    if isinstance(length, range):
        ends = (min(length), max(length)) if length and abs(length.step) == 1 else ()
    if not (isinstance(ends, Sequence) and len(ends) == 2 and 0 <= ends[0] <= ends[1]):
        raise ValueError(
            f"length is a number, range(18, 23) or (least, most), and not {brief(length)}"
        )
    return ends[0], ends[1]


def objective_of(
    puzzle: GridPuzzle,
    score: Score,
    unique: bool,
    lock: Iterable[Cell],
    needs: Iterable[str],
    length: Length,
) -> Objective:
    if not (callable(score) or score in (None, "length", "bits")):
        raise ValueError(f'score is "length", "bits" or a function, not {brief(score)}')
    cells = frozenset((row, col) for row, col in lock)
    for cell in sorted(cells):
        if not is_on(puzzle.look, cell):
            raise ValueError(f"lock holds {cell}, which is not on the board")
    named = {tile.name: char for char, tile in puzzle.tiles.items()}
    wanted = [needs] if isinstance(needs, str) and needs in named else needs
    tiles = [named.get(name, name) for name in wanted]
    for tile in tiles:
        if tile == puzzle.floor or tile not in {*usual_tiles(type(puzzle)), *tiles_in(puzzle.rows)}:
            raise ValueError(f"needs holds {brief(tile)}, which is none of this puzzle's obstacles")
    most = MAX_GRAPH_STATES
    if not isinstance(puzzle, BoardPuzzle):
        room = 1 if implements(puzzle, CanStartElsewhere) else _ROOM_TO_GROW
        most = room * max(USUAL_STATES, len(state_graph(puzzle)))
    return Objective(score, unique, "".join(tiles), cells, most, _bounds(length))
