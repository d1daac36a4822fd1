"""One chain of simulated annealing over boards."""

from math import inf
from random import Random
from time import monotonic
from typing import NamedTuple, cast

from analysis.levels.edits import edit
from analysis.levels.rating import Aim, Rating
from graphs.bases.grid import GridPuzzle
from graphs.bases.sampling import if_valid
from graphs.bases.text import entries_in, is_overridden

_FAULT_COST = 0.25
"""What each fault costs, as a share of the usual loss."""
_LOSS_WEIGHT = 0.02
"""The weight of the latest loss in the running mean of losses."""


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
        puzzle = edit(chain.puzzle, chain.rating.route if chain.rating else [], rng, aim.lock)
        if puzzle is None or puzzle == chain.puzzle or not aim.keeps_locks(puzzle, chain.puzzle):
            continue
        # The least merit that this step accepts, drawn first so that hopeless boards cost less.
        bar = chain.merit - heat * chain.usual_loss * rng.expovariate(1)
        rating = aim.rate(puzzle, min(bar, best), chain.rating)
        puzzle = rating.puzzle if rating else puzzle
        if rating and not rating.faults and rating.score > best and survives_text(puzzle):
            best = rating.score
            records.append(Record(step, best, puzzle))
        candidate = Chain(puzzle, rating, chain.usual_loss)
        accepted = candidate if candidate.merit >= bar else chain
        if rating and chain.rating and (loss := chain.rating.score - rating.score) > 0:
            usual = (chain.usual_loss or loss) * (1 - _LOSS_WEIGHT) + loss * _LOSS_WEIGHT
            accepted = accepted._replace(usual_loss=usual)
        chain = accepted
    return chain, records, steps


def survives_text(puzzle: GridPuzzle) -> bool:
    """Is it read back as it was written? A setting that has no text is not the board's fault."""
    if is_overridden(type(puzzle), "parse") != is_overridden(type(puzzle), "to_text"):
        return True  # the two were never a pair
    try:
        text = puzzle.to_text([puzzle])
    except ValueError:
        return True
    copy = if_valid(lambda: cast(GridPuzzle, next(iter(entries_in(type(puzzle), text, "", {})))))
    return isinstance(copy, GridPuzzle) and copy.rows == puzzle.rows
