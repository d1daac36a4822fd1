"""Improving a board with annealing chains that share a budget."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from math import ceil, inf
from random import Random
from time import monotonic
from typing import Any, cast

from analysis.levels.annealing import Chain, Record, anneal, survives_text
from analysis.levels.defaults import DEFAULT_CHAINS
from analysis.levels.rating import USUAL_STATES, Aim, Score
from graphs.bases.board import BoardPuzzle
from graphs.bases.grid import GridPuzzle
from graphs.compile.compiler import compile_table
from graphs.compile.limits import Limits
from graphs.display.progress import Progress
from graphs.display.showing import ShowsThumbnail
from graphs.display.sketch import Sketch
from graphs.display.thumbnails import thumbnail
from graphs.formats.rows import usual_tiles
from graphs.model.aliases import Cell
from graphs.model.look import is_on
from graphs.model.protocols import CanStartElsewhere, HasVariations, offers, space_of
from graphs.model.puzzle import require_puzzle
from graphs.model.wording import brief, counted
from graphs.search.solving import solve

_ROUND = 250
"""The steps that each chain takes before the chains are compared."""
_ROUND_SECONDS = 1.0
_DEFAULT_STEPS = 4_000
_ROOM_TO_GROW = 4
"""A board of several objects is skipped at so many times the usual states, or the first's."""
_HOT, _COLD = 0.25, 0.005
"""Temperatures, as shares of what a harmful edit usually costs, so that any score's unit serves."""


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
        found = solve(self.puzzle, engine="scipy")
        return thumbnail(
            self.puzzle, found.states if found else [self.puzzle.start], self._caption()
        )

    def _summary(self) -> str:
        return f"{self._caption()}\n{self.puzzle}"

    def _caption(self) -> str:
        return f"Score {round(self.score, 2):g}, after {counted(self.steps, 'step')}"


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
        What to maximize: ``"length"``, the default; ``"bits"``, as in ``difficulty``; or a function
        from a solvable puzzle to a number, or to None to reject it.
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
    >>> level = design(graphs.Monocycle.random(4, 4, seed=1), steps=200, seed=1)
    >>> graphs.solve(level.puzzle).length == level.score
    True
    """
    from joblib import Parallel, delayed, effective_n_jobs

    require_puzzle(puzzle)
    if not offers(cast(object, puzzle), HasVariations):
        space_of(type(puzzle))
    if chains < 1 or (steps or 0) < 0 or (seconds or 0) < 0:
        raise ValueError("chains must be at least 1, and steps and seconds cannot be negative")
    steps = _DEFAULT_STEPS if steps is None and seconds is None else steps
    aim, rng, began = _aim(puzzle, score, unique, lock, needs), Random(seed), monotonic()
    rating = aim.rate(puzzle)
    puzzle = rating.puzzle if rating else puzzle
    population = [Chain(puzzle, rating)] * chains
    is_good = rating and not rating.faults and survives_text(puzzle)
    records = [Record(0, rating.score, puzzle)] if rating and is_good else []
    done = 0
    unmerged: list[list[Record]] = []

    def merge(found: list[Record]) -> None:
        best = records[-1].score if records else -inf
        records.extend(r._replace(step=done + r.step + 1) for r in found if r.score > best)

    def spent() -> float:
        return max(_share(done, steps), _share(monotonic() - began, seconds))

    with suppress(KeyboardInterrupt), Progress("%") as progress, Parallel(n_jobs) as parallel:
        turns = ceil(chains / effective_n_jobs(n_jobs))
        while (share := spent()) < 1:
            batch = _ROUND * chains if steps is None else min(_ROUND * chains, steps - done)
            time = inf if seconds is None else min(_ROUND_SECONDS, seconds * (1 - share) / turns)
            heat, best = _HOT * (_COLD / _HOT) ** share, records[-1].score if records else -inf
            unmerged = [[] for _ in population]
            results = parallel(
                delayed(anneal)(
                    chain,
                    aim,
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
        wanted += f" that needs {aim.needs!r}" if aim.needs else ""
        raise ValueError(
            f"no board with {wanted} turned up in {done:,} steps: allow more, or start from one"
        )
    history = tuple((record.step, record.score) for record in records)
    return Design(records[-1].puzzle, records[-1].score, done, history)


def _share(used: float, budget: float | None) -> float:
    if budget is None:
        return 0
    return used / budget if budget else 1


def _aim(
    puzzle: GridPuzzle, score: Score, unique: bool, lock: Iterable[Cell], needs: Iterable[str]
) -> Aim:
    if not (callable(score) or score in (None, "length", "bits")):
        raise ValueError(f'score is "length", "bits" or a function, not {brief(score)}')
    cells = frozenset((row, col) for row, col in lock)
    for cell in sorted(cells):
        if not is_on(puzzle.look, cell):
            raise ValueError(f"lock holds {cell}, which is not on the board")
    named = {tile.name: char for char, tile in puzzle.tiles.items()}
    kinds = [needs] if isinstance(needs, str) and needs in named else needs
    tiles = [named.get(kind, kind) for kind in kinds]
    for tile in tiles:
        if (
            len(tile) != 1
            or tile == puzzle.floor
            or tile not in usual_tiles(type(puzzle)) + "".join(puzzle.rows)
        ):
            raise ValueError(f"needs holds {brief(tile)}, which is none of this puzzle's obstacles")
    most = None
    if not isinstance(puzzle, BoardPuzzle):
        with Progress("states") as progress:
            table = compile_table(puzzle, Limits.of("scipy", None), progress)
        room = 1 if offers(puzzle, CanStartElsewhere) else _ROOM_TO_GROW
        most = room * max(USUAL_STATES, len(table.reached))
    return Aim(score, unique, "".join(tiles), cells, most)
