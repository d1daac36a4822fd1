"""Improving a board with chains of simulated annealing that share a budget."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from math import ceil, inf, isfinite
from random import Random
from time import monotonic
from typing import Any, Literal, NamedTuple, TypeAlias, cast

from analysis.levels.defaults import DEFAULT_CHAINS
from analysis.levels.edits import edit
from analysis.routes.difficulty import bits_of
from analysis.survey.survey import Survey
from graphs.bases.grid import BoardPuzzle, GridPuzzle, repainted, unless_rules_need
from graphs.bases.sampling import if_valid
from graphs.bases.text import entries_in, is_overridden
from graphs.common.aliases import Cell
from graphs.common.budget import MAX_GRAPH_STATES
from graphs.common.errors import TooManyStates, advising_only
from graphs.common.progress import Progress
from graphs.common.wording import brief, counted
from graphs.compile.fast import SharedTrees
from graphs.compile.state_graph import state_graph
from graphs.display.thumbnails import ShowsThumbnail, Sketch, thumbnail
from graphs.formats.rows import usual_tiles
from graphs.model.look import is_on, tiles_in
from graphs.model.moves import has_costs
from graphs.model.places import cell_of, is_located
from graphs.model.protocols import CanStartElsewhere, HasVariations, implements, name_of, space_of
from graphs.model.puzzle import require_puzzle
from graphs.search.solve import solve
from graphs.search.workers import worker_pool
from graphs.solution import Solution, cost_of

Score: TypeAlias = Literal["length", "bits"] | Callable[[Any], float | None] | None

USUAL_STATES = 6_000
"""A board of several objects that has no more is quick enough to try."""
_IDLE_TILE_FAULTS = 8
"""A needed tile that does nothing counts as this many ties, as it is harder to mend."""

_FAULT_COST = 0.25
"""What each fault costs, as a share of the usual loss."""
_LOSS_WEIGHT = 0.02
"""The weight of the latest loss in the running mean of losses."""

_ROUND = 250
"""The steps that each chain takes before the chains are compared."""
_ROUND_SECONDS = 1.0
_DEFAULT_STEPS = 4_000
_ROOM_TO_GROW = 4
"""A board of several objects is skipped at so many times the usual states, or the first's."""
_HOT, _COLD = 0.25, 0.005
"""Temperatures, as shares of what a harmful edit usually costs, so that any score's unit serves."""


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
class Objective:
    """What ``design`` looks for, and what it must leave alone."""

    score: Score
    unique: bool
    needs: str = ""
    lock: frozenset[Cell] = frozenset()
    max_states: int = MAX_GRAPH_STATES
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
            hardest = cast(GridPuzzle, puzzle.starting_at(max(to_goal, key=to_goal.__getitem__)))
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

        if callable(self.score):
            score = self.score(puzzle)
        else:
            score = bits_of(survey()) if self.score == "bits" else solution.cost
        if score is None or not isfinite(score):
            return None
        if score < at_least:
            return Rating(puzzle, score, 0, [])
        faults = _IDLE_TILE_FAULTS * sum(
            self._is_idle(puzzle, tile, solution.cost) for tile in self.needs
        )
        if self.unique:
            faults += sum(len(onward) - 1 for onward in survey().optimal_moves.values() if onward)
        route = (
            [cell_of(puzzle, state) for state in solution.states]
            if is_located(puzzle, puzzle.start)
            else []
        )
        return Rating(puzzle, score, faults, route)

    def _solve(self, puzzle: GridPuzzle) -> Solution | None:
        return solve(puzzle, engine="scipy", max_states=self.max_states)

    def _is_idle(self, puzzle: GridPuzzle, tile: str, cost: float) -> bool:
        cells = puzzle.find(tile)
        without = repainted(puzzle, cells, puzzle.floor)
        with unless_rules_need(puzzle, cells):
            return without is not None and cost_of(self._solve(without)) == cost
        return False


class Chain(NamedTuple):
    puzzle: GridPuzzle
    rating: Rating | None
    usual_loss: float = 0.0

    @property
    def merit(self) -> float:
        if self.rating is None:
            return -inf
        return self.rating.score - _FAULT_COST * self.usual_loss * self.rating.faults


class Record(NamedTuple):
    step: int
    score: float
    puzzle: GridPuzzle


def _anneal(
    chain: Chain,
    objective: Objective,
    steps: int,
    seconds: float,
    heat: float,
    best: float,
    seed: int,
    records: list[Record],
) -> tuple[Chain, list[Record], int]:
    """Run one chain for a round, and return where it ends, its new bests and its steps.

    The bests go into the caller's ``records``, where they outlive an interrupt if it shares memory.
    """
    rng, deadline = Random(seed), monotonic() + seconds
    for step in range(steps):
        if monotonic() > deadline:
            return chain, records, step
        puzzle = edit(chain.puzzle, chain.rating.route if chain.rating else [], rng, objective.lock)
        if (
            puzzle is None
            or puzzle == chain.puzzle
            or not objective.keeps_locks(puzzle, chain.puzzle)
        ):
            continue
        # The least merit that this step accepts, drawn first so that hopeless boards cost less.
        bar = chain.merit - heat * chain.usual_loss * rng.expovariate(1)
        rating = objective.rate(puzzle, min(bar, best), chain.rating)
        puzzle = rating.puzzle if rating else puzzle
        if rating and not rating.faults and rating.score > best and _survives_text(puzzle):
            best = rating.score
            records.append(Record(step, best, puzzle))
        candidate = Chain(puzzle, rating, chain.usual_loss)
        accepted = candidate if candidate.merit >= bar else chain
        if rating and chain.rating and (loss := chain.rating.score - rating.score) > 0:
            usual = (chain.usual_loss or loss) * (1 - _LOSS_WEIGHT) + loss * _LOSS_WEIGHT
            accepted = accepted._replace(usual_loss=usual)
        chain = accepted
    return chain, records, steps


def _survives_text(puzzle: GridPuzzle) -> bool:
    """Say whether a board is read back as it was written.

    A puzzle that cannot be written at all, because of a setting, passes.
    """
    if is_overridden(type(puzzle), "parse") != is_overridden(type(puzzle), "to_text"):
        return True  # the class replaces only one of them, so it need not read what it writes
    try:
        text = puzzle.to_text([puzzle])
    except ValueError:
        return True
    copy = if_valid(lambda: cast(GridPuzzle, next(iter(entries_in(type(puzzle), text, "", {})))))
    return isinstance(copy, GridPuzzle) and copy.rows == puzzle.rows


@dataclass(frozen=True)
class Design(ShowsThumbnail):
    """The result of ``design``.

    Attributes
    ----------
    puzzle, score
        The best board found, and its score.
    steps
        The number of boards tried.
    history
        ``(step, score)`` for each new best, which ``plot.history`` draws.
    """

    puzzle: Any
    score: float
    steps: int
    history: tuple[tuple[int, float], ...] = field(repr=False)

    def _thumbnail(self) -> Sketch | None:
        play = solve(self.puzzle, engine="scipy") or Solution([], [self.puzzle.start])
        return thumbnail(self.puzzle, play.states, self._caption(), play.moves)

    def _summary(self) -> str:
        return f"{self._caption()}\n{self.puzzle}"

    def _caption(self) -> str:
        steps = counted(self.steps, "step")
        return f"{name_of(self.puzzle)}: score {round(self.score, 2):g}, after {steps}"


@advising_only()
def design(
    puzzle: GridPuzzle,
    *,
    score: Score = None,
    unique: bool = False,
    lock: Iterable[Cell] = (),
    needs: Iterable[str] = (),
    steps: int | None = None,
    seconds: float | None = None,
    chains: int = DEFAULT_CHAINS,
    seed: int | None = None,
    n_jobs: int | None = None,
) -> Design:
    """Improve a board by local search. Its size and settings stay, and the result is solvable.

    Ctrl-C ends the search and returns the best so far.

    Parameters
    ----------
    puzzle
        The board to start from, whose class has a ``space`` or ``varied``.
    score
        What to maximize: ``"length"``, the default, which is the cost where moves have costs;
        ``"bits"``, as in ``difficulty``; or a function from a solvable puzzle to a number, or to
        None to reject it.
    unique
        Accept only boards with a single optimal solution.
    lock
        Cells that must stay as they are.
    needs
        Kinds of tile, by character or by name, that must matter: were all of one kind floor, the
        answer would be another.
    steps, seconds
        The budget: boards to try, time to take, or whichever ends first. By default, 4,000 steps.
    chains
        The searches that share the budget, and so the most workers that can be kept busy.
    seed, n_jobs
        With a budget in steps alone, a seed gives the same result for any number of workers.

    Returns
    -------
    Design
        The best board, with its score and the history of the search.

    Examples
    --------
    >>> level = analysis.design(graphs.Monocycle.random(4, 4, seed=1), steps=200, seed=1)
    >>> graphs.solve(level.puzzle).length == level.score
    True
    """
    from joblib import delayed, effective_n_jobs

    require_puzzle(puzzle)
    if not implements(puzzle, HasVariations):
        space_of(type(puzzle))
    if chains < 1 or (steps or 0) < 0 or (seconds or 0) < 0:
        raise ValueError("chains must be at least 1, and steps and seconds cannot be negative")
    steps = _DEFAULT_STEPS if steps is None and seconds is None else steps
    objective, rng, began = (
        _objective(puzzle, score, unique, lock, needs),
        Random(seed),
        monotonic(),
    )
    rating = objective.rate(puzzle)
    puzzle = rating.puzzle if rating else puzzle
    population = [Chain(puzzle, rating)] * chains
    is_good = rating and not rating.faults and _survives_text(puzzle)
    records = [Record(0, rating.score, puzzle)] if rating and is_good else []
    done = 0
    unmerged: list[list[Record]] = []

    def merge(found: list[Record]) -> None:
        best = records[-1].score if records else -inf
        records.extend(r._replace(step=done + r.step + 1) for r in found if r.score > best)

    def spent() -> float:
        return max(_share(done, steps), _share(monotonic() - began, seconds))

    with suppress(KeyboardInterrupt), Progress("%") as progress, worker_pool(n_jobs) as parallel:
        turns = ceil(chains / effective_n_jobs(n_jobs))
        while (share := spent()) < 1:
            batch = _ROUND * chains if steps is None else min(_ROUND * chains, steps - done)
            time = inf if seconds is None else min(_ROUND_SECONDS, seconds * (1 - share) / turns)
            heat, best = _HOT * (_COLD / _HOT) ** share, records[-1].score if records else -inf
            unmerged = [[] for _ in population]
            results = parallel(
                delayed(_anneal)(
                    chain,
                    objective,
                    (batch + k) // chains,
                    time,
                    heat,
                    best,
                    rng.getrandbits(64),
                    unmerged[k],
                )
                for k, chain in enumerate(population)
            )
            for _, found, taken in results:
                merge(found)
                done += taken
            # The worse half starts again from the better.
            ranked = sorted((chain for chain, _, _ in results), key=lambda chain: -chain.merit)
            population = [ranked[k % ceil(chains / 2)] for k in range(chains)]
            progress.show(
                f"best {records[-1].score:g}" if records else "searching", int(100 * share), 100
            )
    for found in unmerged:
        merge(found)
        done = max(done, records[-1].step if records else 0)
    if not records:
        wanted = "a unique optimal solution" if unique else "a solution"
        wanted += f" that needs {objective.needs!r}" if objective.needs else ""
        raise ValueError(
            f"no board with {wanted} turned up in {done:,} steps: allow more, or start from one"
        )
    history = tuple((record.step, record.score) for record in records)
    return Design(records[-1].puzzle, records[-1].score, done, history)


def _share(used: float, budget: float | None) -> float:
    if budget is None:
        return 0
    return used / budget if budget else 1


def _objective(
    puzzle: GridPuzzle, score: Score, unique: bool, lock: Iterable[Cell], needs: Iterable[str]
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
    return Objective(score, unique, "".join(tiles), cells, most)
