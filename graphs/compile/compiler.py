"""Choosing between the two ways to a transition table: walking and spreading."""

from contextlib import suppress

from graphs.compile.budget import Budget, WalkFinished
from graphs.compile.limits import Limits
from graphs.compile.obstacles import CannotSpread, require_spreadable
from graphs.compile.scope import WHOLE, Scope
from graphs.compile.spread import spread_rules
from graphs.compile.table import Table
from graphs.compile.walk import Walk
from graphs.display.progress import Progress
from graphs.model.board_rules import BoardRules
from graphs.model.puzzle import Puzzle, require_puzzle


def compile_table(
    puzzle: Puzzle, limits: Limits, progress: Progress, scope: Scope = WHOLE, *, spread: bool = True
) -> Table:
    """Spread the rules if that pays, and walk from state to state if not."""
    require_puzzle(puzzle)
    walk = Walk(puzzle, scope, limits, progress)
    try:
        if spread and isinstance(puzzle, BoardRules) and not (scope.starts or walk.finished):
            with suppress(CannotSpread, WalkFinished):
                return spread_rules(require_spreadable(puzzle), limits, Budget(walk), scope)
        return walk.finish()
    except BaseException:
        walk.release()
        raise


def why_not_spread(puzzle: Puzzle, *, max_states: int | None = None) -> str | None:
    """Compile a puzzle, and say why its rules were not spread over the board.

    Spreading is many times as quick as walking from state to state, and gives the same graph.

    Parameters
    ----------
    puzzle
        Any puzzle.
    max_states
        The most states to compile.

    Returns
    -------
    str or None
        The reason, or None if the rules were spread.

    Examples
    --------
    >>> why_not_spread(graphs.Monocycle.examples()[1]) is None
    True
    >>> why_not_spread(graphs.Sokoban.examples()[0])
    'only a BoardPuzzle has rules that can be spread'
    """
    require_puzzle(puzzle)
    limits = Limits.of("scipy", max_states)
    with Progress("states") as progress:
        try:
            spread_rules(
                require_spreadable(puzzle), limits, Budget(Walk(puzzle, WHOLE, limits, progress))
            )
        except (CannotSpread, WalkFinished) as obstacle:
            return str(obstacle)
    return None
