"""One chain of simulated annealing over boards."""

from collections.abc import Callable
from dataclasses import dataclass, field
from math import inf, isfinite
from random import Random
from time import monotonic
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra

from analysis.levels.edits import edit
from graphs.bases.board import BoardPuzzle
from graphs.compile.compiler import compile_table
from graphs.compile.limits import Limits
from graphs.compile.sharing import SharedAnswers
from graphs.compile.table import Table
from graphs.display.progress import Progress
from graphs.model.aliases import Cell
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
    shared: SharedAnswers = field(default_factory=SharedAnswers)

    def rate(self, puzzle: BoardPuzzle, at_least: float = -inf) -> Rating | None:
        """None if the board will not do. Below ``at_least``, only the score is worked out."""
        with Progress("states") as progress, self.shared.in_use():
            table = compile_table(puzzle, Limits.of("scipy", None), progress)
        play = table.shortest()
        if play is None:
            return None
        score = len(play.moves) if self.score is None else self.score(puzzle)
        if score is None or not isfinite(score):
            return None
        if score < at_least:
            return Rating(score, 0, [])
        route = [cell_of(puzzle, state) for state in play.states]
        return Rating(score, _forks(table, len(play.moves)) if self.unique else 0, route)


def _forks(table: Table, length: int) -> int:
    """Count the ties: other optimal ways into a solution's states, and other goals as near."""
    reached = table.reached
    places = np.zeros(table.size, np.intp)
    places[reached] = np.arange(len(reached))
    sources, targets, _ = table.edges(reached)
    # Two moves between the same states are one edge, and so no fork.
    links = csr_array((np.ones(len(sources)), (places[targets], sources)), (len(reached),) * 2)
    (depths,) = dijkstra(links.T, indices=[0], unweighted=True, limit=length)
    goals = np.flatnonzero(table.wins(reached) & (depths == length))
    state, forks = goals[0], len(goals) - 1
    for depth in reversed(range(length)):
        before = links.indices[links.indptr[state] : links.indptr[state + 1]]
        ways_in = before[depths[before] == depth]
        state, forks = ways_in[0], forks + len(ways_in) - 1
    return forks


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
