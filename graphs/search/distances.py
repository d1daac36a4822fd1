"""The distance to every state of a puzzle, with no graph."""

from math import inf
from typing import Any

from graphs import fast
from graphs.compile.budget import Budget
from graphs.model.aliases import State
from graphs.model.errors import advising_only
from graphs.model.moves import raw_moves_of, require_move, weighted_moves_of
from graphs.model.puzzle import Puzzle, require_puzzle, require_state
from graphs.search.diagnosis import Diagnosis
from graphs.search.dijkstra import cheapest_first
from graphs.search.problem import Space


def distances_in(puzzle: Puzzle, cutoff: float = inf) -> dict[State, float]:
    """Find the fewest moves, or the least cost, to each state within ``cutoff``, nearest first."""
    require_puzzle(puzzle)
    require_state(puzzle.start)
    budget = Budget(advice=("cutoff",))
    with advising_only("cutoff"), budget, Diagnosis(puzzle, puzzle, budget, seeks_goal=False):
        found = fast.distances(puzzle, cutoff, budget) or _by_moves(puzzle, cutoff, budget)
        if found is None:
            budget.watch(parents := dict[State, State]())
            space = Space([puzzle.start], weighted_moves_of(puzzle), budget)
            found = dict(cheapest_first(space, parents, cutoff=cutoff))
    if None in found:
        require_state(None)
    return found


def _by_moves(puzzle: Puzzle, cutoff: float, budget: Budget) -> dict[State, float] | None:
    """Search breadth first, or return None on meeting a move with a cost."""
    moves, next_check = raw_moves_of(puzzle), budget.next_check
    distances: dict[State, float] = {puzzle.start: 0}
    budget.watch(distances)
    layer, depth = [puzzle.start], 0
    move: Any = None
    while layer:
        fresh, depth = [], depth + 1
        is_within = depth <= cutoff  # if not, only a move that costs less than 1 could count
        try:
            for state in layer:
                for move in moves(state):
                    _, after = move
                    if after not in distances and is_within:
                        distances[after] = depth
                        fresh.append(after)
                if len(distances) > next_check:
                    next_check = budget.check(len(distances))
        except (TypeError, ValueError, AttributeError):
            require_move(state, move)
            if move is not None and len(move) == 3:
                return None
            raise
        layer = fresh
    return distances
