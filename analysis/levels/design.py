"""Improving a board with chains of simulated annealing that share a budget."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from math import ceil, inf, prod
from operator import itemgetter
from random import Random
from time import monotonic
from typing import Any, NamedTuple, cast

from analysis.levels.defaults import DEFAULT_CHAINS
from analysis.levels.edits import edit
from analysis.levels.extremes import extreme_boards, most_states
from analysis.levels.objective import Length, Objective, Rating, Score, objective_of
from graphs.bases.grid import GridPuzzle
from graphs.bases.sampling import if_valid
from graphs.bases.text import entries_in, is_overridden
from graphs.common.aliases import Cell
from graphs.common.errors import TooManyStates, advising_only
from graphs.common.progress import Progress
from graphs.common.wording import counted
from graphs.display.thumbnails import ShowsThumbnail, Sketch, thumbnail
from graphs.model.protocols import HasVariations, implements, name_of, space_of
from graphs.model.puzzle import require_puzzle
from graphs.search.solve import solve
from graphs.search.workers import worker_pool
from graphs.solution import Solution

_FAULT_COST = 0.25
"""What each fault costs, as a share of the usual loss."""
_LOSS_WEIGHT = 0.02
"""The weight of the latest loss in the running mean of losses."""

_ROUND = 250
"""The steps that each chain takes before the chains are compared."""
_ROUND_SECONDS = 1.0
_DEFAULT_STEPS = 4_000
_MOST_CELL_STEPS = 4_000_000
"""By default, the search for a worst case takes fewer steps on a board of over 1,000 cells."""
_HOT, _COLD = 0.25, 0.005
"""Temperatures, as shares of what a harmful edit usually costs, so that any score's unit serves."""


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
        route, targets = (chain.rating.route, chain.rating.targets) if chain.rating else ([], ())
        puzzle = edit(chain.puzzle, route, rng, objective.lock, targets)
        if (
            puzzle is None
            or puzzle == chain.puzzle
            or not objective.keeps_locks(puzzle, chain.puzzle)
        ):
            continue
        # The least merit that this step accepts, drawn first so that hopeless boards cost less.
        bar = chain.merit - heat * chain.usual_loss * rng.expovariate(1)
        rating = objective.rate(
            puzzle, bar if objective.is_seeking else min(bar, best), chain.rating
        )
        puzzle = rating.puzzle if rating else puzzle
        if rating and not rating.faults and rating.score > best and _survives_text(puzzle):
            best = rating.score
            records.append(Record(step, best, puzzle))
            if objective.is_seeking:
                return chain, records, step + 1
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
    puzzle: GridPuzzle | type[GridPuzzle],
    *,
    length: Length = None,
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
        The board to start from, whose class has a ``space`` or ``varied``. Or a class with a
        ``space``, for its worst case: the search then starts from the best of some extreme boards
        of the largest size, such as a spiral.
    length
        The moves, or the cost, that a shortest solution must take: a number, a ``range`` or
        ``(least, most)``. With no ``score``, the search ends at the first board that will do.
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
    if chains < 1 or (steps or 0) < 0 or (seconds or 0) < 0:
        raise ValueError("chains must be at least 1, and steps and seconds cannot be negative")
    rng, usual_steps = Random(seed), _DEFAULT_STEPS
    if isinstance(puzzle, type):
        puzzle = _longest_extreme(puzzle, rng)
        usual_steps = min(_DEFAULT_STEPS, _MOST_CELL_STEPS // prod(puzzle.shape))
    require_puzzle(puzzle)
    if not implements(puzzle, HasVariations):
        space_of(type(puzzle))
    objective = objective_of(puzzle, score, unique, lock, needs, length)
    search = _Search(
        usual_steps if steps is None and seconds is None else steps, seconds, chains, rng
    )

    # A length or a need is a narrow mark, which is hit sooner with no regard for the score.
    is_narrow = objective.lengths is not None or bool(objective.needs)
    records = search.run(puzzle, replace(objective, is_seeking=is_narrow), n_jobs)
    if is_narrow and records:
        may_go_on = score is not None or length is None
        records = search.run(records[0].puzzle, objective, n_jobs, may_go_on=may_go_on)
    if not records:
        wanted = "a unique optimal solution" if unique else "a solution"
        wanted += "" if length is None else f" of length {length}"
        wanted += f" that needs {objective.needs!r}" if objective.needs else ""
        raise ValueError(
            f"no board with {wanted} turned up in {search.done:,} steps: allow more, or start from "
            "one"
        )
    history = tuple((record.step, record.score) for record in records)
    return Design(records[-1].puzzle, records[-1].score, search.done, history)


def _longest_extreme(puzzle_class: type[GridPuzzle], rng: Random) -> GridPuzzle:
    size = space_of(puzzle_class).max_size
    costs: list[tuple[float, GridPuzzle]] = []
    for _, board in extreme_boards(puzzle_class):
        with suppress(TooManyStates):
            found = solve(board, engine="scipy", max_states=most_states(board))
            if found and board.shape == size:
                costs.append((found.cost, board))
    return max(costs, key=itemgetter(0))[1] if costs else puzzle_class.random(*size, seed=rng)


class _Search:
    """Chains that share a budget of steps and seconds, over one run or two."""

    def __init__(self, steps: int | None, seconds: float | None, chains: int, rng: Random) -> None:
        self._steps, self._seconds, self._chains, self._rng = steps, seconds, chains, rng
        self._began, self.done = monotonic(), 0

    @property
    def _spent(self) -> float:
        return max(_share(self.done, self._steps), _share(monotonic() - self._began, self._seconds))

    def run(
        self, puzzle: GridPuzzle, objective: Objective, n_jobs: int | None, may_go_on: bool = True
    ) -> list[Record]:
        """Return each new best board that has no faults, the given one included."""
        from joblib import delayed, effective_n_jobs

        chains, rating = self._chains, objective.rate(puzzle)
        puzzle = rating.puzzle if rating else puzzle
        population = [Chain(puzzle, rating)] * chains
        is_good = rating and not rating.faults and _survives_text(puzzle)
        records = [Record(self.done, rating.score, puzzle)] if rating and is_good else []
        unmerged: list[list[Record]] = []

        def merge(found: list[Record]) -> None:
            best = records[-1].score if records else -inf
            records.extend(r._replace(step=self.done + r.step + 1) for r in found if r.score > best)

        with (
            suppress(KeyboardInterrupt),
            Progress("%") as progress,
            worker_pool(n_jobs) as parallel,
        ):
            turns = ceil(chains / effective_n_jobs(n_jobs))
            while (
                may_go_on and (share := self._spent) < 1 and not (objective.is_seeking and records)
            ):
                steps, time = self._round(share, turns)
                heat, best = _HOT * (_COLD / _HOT) ** share, records[-1].score if records else -inf
                unmerged = [[] for _ in population]
                seeds = [self._rng.getrandbits(64) for _ in population]
                results = parallel(
                    delayed(_anneal)(
                        chain,
                        objective,
                        (steps + k) // chains,
                        time,
                        heat,
                        best,
                        seeds[k],
                        unmerged[k],
                    )
                    for k, chain in enumerate(population)
                )
                for _, found, taken in results:
                    merge(found)
                    self.done += taken
                # The worse half starts again from the better.
                ranked = sorted((chain for chain, _, _ in results), key=lambda chain: -chain.merit)
                population = [ranked[k % ceil(chains / 2)] for k in range(chains)]
                doing = f"best {records[-1].score:g}" if records else "searching"
                progress.show(doing, int(100 * share), 100)
        for found in unmerged:
            merge(found)
            self.done = max(self.done, records[-1].step if records else 0)
        return records

    def _round(self, share: float, turns: int) -> tuple[int, float]:
        """Return the steps of all chains in the next round, and the seconds of each."""
        steps = _ROUND * self._chains
        if self._steps is not None:
            steps = min(steps, self._steps - self.done)
        if self._seconds is None:
            return steps, inf
        return steps, min(_ROUND_SECONDS, self._seconds * (1 - share) / turns)


def _share(used: float, budget: float | None) -> float:
    if budget is None:
        return 0
    return used / budget if budget else 1
