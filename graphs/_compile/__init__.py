"""From a puzzle to its transition table, and from there to a DiGraph."""

from contextlib import suppress
from typing import cast

from graphs._board import BoardPuzzle
from graphs._compile.limits import Limits
from graphs._compile.rulebook import Unspreadable
from graphs._compile.spread import can_spread, spread_rules
from graphs._compile.table import Table
from graphs._compile.walk import Walk
from graphs._progress import Progress
from graphs._puzzle import Puzzle, require_puzzle


def compile_table(puzzle: Puzzle, limits: Limits, progress: Progress) -> Table:
    """Spread the rules if that pays, and walk from state to state if not.

    Which is quicker depends on how much is reachable, and nobody knows that beforehand. So the two
    race: before each piece of work, spreading lets the walk advance in proportion to its cost.
    """
    require_puzzle(puzzle)
    walk = Walk(puzzle, limits, progress)
    credit = 0.0

    def pay(states: float) -> None:
        nonlocal credit
        whole, credit = divmod(credit + states, 1)
        walk.advance(int(whole))
        if walk.finished:
            raise Unspreadable

    try:
        if can_spread(puzzle):
            with suppress(Unspreadable):
                return spread_rules(cast(BoardPuzzle, puzzle), limits, pay)
        return walk.finish()
    finally:
        walk.release()
