"""Improving a board by simulated annealing."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from math import inf, isfinite
from random import Random
from time import monotonic
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse.csgraph import dijkstra

from analysis._edits import edit
from graphs._board import BoardPuzzle
from graphs._compile import compile_table
from graphs._compile.limits import Limits
from graphs._compile.table import Array, Table
from graphs._look import Cell
from graphs._progress import Progress
from graphs._puzzle import require_puzzle
from graphs._space import space_of

DEFAULT_CHAINS = 2

_ROUND = 250
"""The steps that each chain takes before the chains are compared."""
_ROUND_SECONDS = 1.0
_DEFAULT_STEPS = 4_000
_HOT, _COLD = 0.25, 0.005
"""Temperatures, as shares of what a harmful edit usually costs, so that any score's unit serves."""
_FORK_COST = 0.25
"""What each tie on the way to the goal costs, in the same unit, when uniqueness is asked for."""


@dataclass(frozen=True)
class Design:
    """The best ``puzzle`` found, its ``score``, and the ``steps`` taken.

    ``history`` has ``(step, score)`` for each new best, and ``plot.history`` draws it.
    """

    puzzle: Any
    score: float
    steps: int
    history: tuple[tuple[int, float], ...] = field(repr=False)


class _Rating(NamedTuple):
    score: float
    forks: int
    """The ties between optimal solutions, if they matter."""
    route: list[Cell]


@dataclass(frozen=True)
class _Aim:
    score: Callable[[Any], float | None] | None
    unique: bool

    def rate(self, puzzle: BoardPuzzle, at_least: float = -inf) -> _Rating | None:
        """None if the board will not do. Below ``at_least``, only the score is worked out."""
        with Progress("states") as progress:
            table = compile_table(puzzle, Limits.of("scipy", None), progress)
        path = table.shortest_path()
        if path is None:
            return None
        score = len(path) - 1 if self.score is None else self.score(puzzle)
        if score is None or not isfinite(score):
            return None
        if score < at_least:
            return _Rating(score, 0, [])
        route = [state[:2] for state in table.states(path)]
        return _Rating(score, _forks(table, path) if self.unique else 0, route)


def _forks(table: Table, path: Array) -> int:
    """Count other optimal ways into the path's states, and other goals as near. Unique if none."""
    distances = dijkstra(table.matrix, indices=[table.start], unweighted=True, limit=len(path) - 1)[
        0
    ]
    near = np.flatnonzero(np.isfinite(distances))
    sources, targets, _ = table.edges(near)
    depths = distances[near][sources].astype(int) + 1
    joins = targets == np.append(path, -1)[depths]
    # Two moves between the same states are one edge, and so no fork.
    ways_in = len(set(sources[joins].tolist()))
    return ways_in - (len(path) - 1) + int(table.is_goal[near].sum()) - 1


class _Chain(NamedTuple):
    puzzle: BoardPuzzle
    rating: _Rating | None
    usual_loss: float = 0.0

    @property
    def merit(self) -> float:
        if self.rating is None:
            return -inf
        return self.rating.score - _FORK_COST * self.usual_loss * self.rating.forks


class _Record(NamedTuple):
    step: int
    score: float
    puzzle: BoardPuzzle


def _anneal(
    chain: _Chain,
    aim: _Aim,
    steps: int,
    seconds: float,
    heat: float,
    best: float,
    seed: int,
    records: list[_Record],
) -> tuple[_Chain, list[_Record], int]:
    """One chain's round. Returns where it ends, its new bests, and the steps that it took.

    The bests go into the caller's ``records``, where they outlive an interrupt if it shares memory.
    """
    rng, deadline = Random(seed), monotonic() + seconds
    for step in range(steps):
        if monotonic() > deadline:
            return chain, records, step
        puzzle = edit(chain.puzzle, chain.rating.route if chain.rating else [], rng)
        if puzzle == chain.puzzle:
            continue
        # The least merit that this step accepts, drawn first so that hopeless boards cost less.
        bar = chain.merit - heat * chain.usual_loss * rng.expovariate(1)
        rating = aim.rate(puzzle, min(bar, best))
        if rating and not rating.forks and rating.score > best:
            best = rating.score
            records.append(_Record(step, best, puzzle))
        if _Chain(puzzle, rating, chain.usual_loss).merit >= bar:
            accepted = _Chain(puzzle, rating, chain.usual_loss)
        else:
            accepted = chain
        if rating and chain.rating and (loss := chain.rating.score - rating.score) > 0:
            usual = 0.98 * chain.usual_loss + 0.02 * loss if chain.usual_loss else loss
            accepted = accepted._replace(usual_loss=usual)
        chain = accepted
    return chain, records, steps


def design(
    puzzle: BoardPuzzle,
    *,
    score: Callable[[Any], float | None] | None = None,
    unique: bool = False,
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
    score
        A function from a solvable puzzle to a number to maximize, or to None to reject it. By
        default, the length of the shortest solution.
    unique
        Accept only boards with a single optimal solution.
    steps, seconds
        The budget: boards to try, time to take, or whichever ends first. By default, 4,000 steps.
    chains
        The searches that share the budget, and so the most workers that can be kept busy.
    seed, n_jobs
        With a budget in steps alone, a seed gives the same result for any number of workers.

    Examples
    --------
    >>> level = design(graphs.Monocycle.random(4, 4, seed=1), steps=200, seed=1)
    >>> graphs.solve(level.puzzle).length == level.score
    True
    """
    from joblib import Parallel, delayed, effective_n_jobs

    require_puzzle(puzzle)
    space_of(type(puzzle))
    if chains < 1 or (steps or 0) < 0 or (seconds or 0) < 0:
        raise ValueError("chains must be at least 1, and steps and seconds cannot be negative")
    steps = _DEFAULT_STEPS if steps is None and seconds is None else steps
    aim, rng, began = _Aim(score, unique), Random(seed), monotonic()
    rating = aim.rate(puzzle)
    population = [_Chain(puzzle, rating)] * chains
    records = [_Record(0, rating.score, puzzle)] if rating and not rating.forks else []
    done = 0
    unmerged: list[list[_Record]] = []

    def merge(found: list[_Record]) -> None:
        best = records[-1].score if records else -inf
        records.extend(r._replace(step=done + r.step + 1) for r in found if r.score > best)

    def spent() -> float:
        by_steps = 0 if steps is None else done / steps if steps else 1
        by_time = 0 if seconds is None else (monotonic() - began) / seconds if seconds else 1
        return max(by_steps, by_time)

    with suppress(KeyboardInterrupt), Progress("%") as progress, Parallel(n_jobs) as parallel:
        turns = -(-chains // effective_n_jobs(n_jobs))
        while (share := spent()) < 1:
            batch = _ROUND * chains if steps is None else min(_ROUND * chains, steps - done)
            time = inf if seconds is None else min(_ROUND_SECONDS, seconds * (1 - share) / turns)
            heat, best = _HOT * (_COLD / _HOT) ** share, records[-1].score if records else -inf
            unmerged = [[] for _ in population]
            results = parallel(
                delayed(_anneal)(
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
            population = [ranked[k % -(-chains // 2)] for k in range(chains)]
            progress.show(
                f"best {records[-1].score:g}" if records else "searching", int(100 * share), 100
            )
    for found in unmerged:
        merge(found)
        done = max(done, records[-1].step if records else 0)
    if not records:
        wanted = "a unique optimal solution" if unique else "a solution"
        raise ValueError(
            f"no board with {wanted} turned up in {done:,} steps: allow more, or start from one"
        )
    history = tuple((record.step, record.score) for record in records)
    return Design(records[-1].puzzle, records[-1].score, done, history)
