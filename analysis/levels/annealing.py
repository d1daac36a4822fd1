"""One chain of simulated annealing over boards."""

from collections.abc import Callable
from dataclasses import dataclass
from math import inf, isfinite
from random import Random
from time import monotonic
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse.csgraph import dijkstra

from analysis.levels.edits import edit
from graphs.bases.board import BoardPuzzle
from graphs.compile.compiler import compile_table
from graphs.compile.limits import Limits
from graphs.compile.table import Table
from graphs.display.progress import Progress
from graphs.model.aliases import Cell
from graphs.model.graph import Array
from graphs.model.places import cell_of

_FORK_COST = 0.25
"""What each tie between optimal solutions costs, as a share of the usual loss."""
_LOSS_WEIGHT = 0.02
"""The weight of the latest loss in the running mean of losses."""


class Rating(NamedTuple):
    score: float
    forks: int
    """The ties between optimal solutions, if they matter."""
    route: list[Cell]


@dataclass(frozen=True)
class Aim:
    score: Callable[[Any], float | None] | None
    unique: bool

    def rate(self, puzzle: BoardPuzzle, at_least: float = -inf) -> Rating | None:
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
            return Rating(score, 0, [])
        route = [cell_of(puzzle, state) for state in table.states(path)]
        return Rating(score, _forks(table, path) if self.unique else 0, route)


def _forks(table: Table, path: Array) -> int:
    """Count other optimal ways into the path's states, and other goals as near. Unique if none."""
    length = len(path) - 1
    (distances,) = dijkstra(table.matrix, indices=[table.start], unweighted=True, limit=length)
    near = np.flatnonzero(np.isfinite(distances))
    sources, targets, _ = table.edges(near)
    depths = distances[near][sources].astype(int) + 1
    joins = targets == np.append(path, -1)[depths]
    # Two moves between the same states are one edge, and so no fork.
    ways_in = len(set(sources[joins].tolist()))
    return ways_in - length + int(table.is_goal[near].sum()) - 1


class Chain(NamedTuple):
    puzzle: BoardPuzzle
    rating: Rating | None
    usual_loss: float = 0.0

    @property
    def merit(self) -> float:
        if self.rating is None:
            return -inf
        return self.rating.score - _FORK_COST * self.usual_loss * self.rating.forks


class Record(NamedTuple):
    step: int
    score: float
    puzzle: BoardPuzzle


def anneal(
    chain: Chain,
    aim: Aim,
    steps: int,
    seconds: float,
    heat: float,
    best: float,
    seed: int,
    records: list[Record],
) -> tuple[Chain, list[Record], int]:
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
            records.append(Record(step, best, puzzle))
        candidate = Chain(puzzle, rating, chain.usual_loss)
        accepted = candidate if candidate.merit >= bar else chain
        if rating and chain.rating and (loss := chain.rating.score - rating.score) > 0:
            usual = (chain.usual_loss or loss) * (1 - _LOSS_WEIGHT) + loss * _LOSS_WEIGHT
            accepted = accepted._replace(usual_loss=usual)
        chain = accepted
    return chain, records, steps
