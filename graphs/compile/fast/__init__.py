"""The fast form of the explorer, for board puzzles: when it is taken, and when it is left.

Each function here returns None for a puzzle that it cannot speed up, and its caller then does the
same work plainly. No answer depends on which of the two ran.
"""

from itertools import chain

import numpy as np

from graphs.common.budget import Budget
from graphs.common.containers import Graph
from graphs.common.errors import TooManyStates
from graphs.common.meter import within_limits
from graphs.compile.exploration import Scope
from graphs.compile.fast.decision_trees import CannotSpread
from graphs.compile.fast.linking import objects
from graphs.compile.fast.screening import EditScreen
from graphs.compile.fast.sharing import SharedTrees
from graphs.compile.fast.spread import Spread
from graphs.model.puzzle import Puzzle, require_puzzle
from graphs.rules.record import Rules, as_rules

__all__ = ["SharedTrees", "edit_screen", "explore", "is_as_compiled", "why_not_spread"]


def explore(rules: Rules, scope: Scope, budget: Budget) -> Spread | None:
    """Find what the plain form would."""
    try:
        return Spread(rules, scope, budget)
    except CannotSpread:
        return None


def edit_screen(puzzle: Puzzle) -> EditScreen | None:
    """Make the screen that tells which edits of a board leave its answer as it is."""
    with within_limits():
        scope = Scope([puzzle.start], goals="first", by_cost=True)
        spread = explore(as_rules(puzzle), scope, Budget.of())
    return None if spread is None else EditScreen(spread.search, spread.solution)


def is_as_compiled(G: Graph, puzzle: Puzzle) -> bool:
    """Say whether a board puzzle's graph has just the states, edges and goals of a fresh one.

    This is far quicker than asking the rules about each state. False may also mean "cannot tell".
    """
    try:
        with within_limits():
            budget = Budget.of(len(G), for_graph=True)
            spread = explore(as_rules(puzzle), Scope([puzzle.start], goals="all"), budget)
    except TooManyStates:
        return False
    nodes = list(G)
    if spread is None or spread.has_costs or nodes != spread.states():
        return False
    sources, targets, _ = spread.moves()
    firsts = np.sort(np.unique(sources.astype(np.int64) * len(G) + targets, return_index=True)[1])
    states, successors = objects(nodes), [after for _, after in G.adjacency()]
    return bool(
        list(G.graph.get("goals", ())) == states[spread.goal_numbers()].tolist()
        and list(map(len, successors)) == np.bincount(sources[firsts], None, len(G)).tolist()
        and list(chain.from_iterable(successors)) == states[targets[firsts]].tolist()
    )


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
    >>> graphs.why_not_spread(graphs.Monocycle.examples()[1]) is None
    True
    >>> graphs.why_not_spread(graphs.Sokoban.examples()[0])
    'only a BoardPuzzle has rules that can be spread'
    """
    require_puzzle(puzzle)
    with within_limits():
        try:
            Spread(as_rules(puzzle), Scope([puzzle.start], goals="all"), Budget.of(max_states))
        except CannotSpread as obstacle:
            return str(obstacle)
    return None
