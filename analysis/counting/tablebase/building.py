"""Finding every state's distance to a goal, with no DiGraph."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from math import inf

import numpy as np

from analysis.counting.columns import Packing, packed_layers, with_packing
from analysis.counting.tablebase.checking import fault_in_sample
from analysis.counting.tablebase.codes import Code, Parts, Symbols, fitted_form
from analysis.counting.tablebase.table import DistanceTable
from analysis.survey.numbering import reach_by_cost, reach_by_moves
from graphs.checks.guard import guarded
from graphs.common.aliases import State
from graphs.common.budget import Budget
from graphs.common.containers import Array
from graphs.common.memory import collector_paused
from graphs.compile.exploration import Moves, Scope
from graphs.compile.explorer import explore
from graphs.model.moves import has_costs
from graphs.model.protocols import HasGoalStates, can_rely_on, goal_states_of, is_reversible
from graphs.model.puzzle import Puzzle, as_state
from graphs.rules.record import Rules

_MOVES_AN_EDGE = 8
"""A move in a flat list takes so much less memory than an edge of a graph."""
_BLOCK = 1 << 16


@collector_paused()
def table_by_states(rules: Rules, budget: Budget) -> DistanceTable:
    """Explore every move between numbered states, and search those backward from the goals."""
    budget = budget._replace(edges=_MOVES_AN_EDGE * budget.edges, spread_states=budget.states)
    with guarded(rules) as guard:
        explored = explore(rules, Scope([rules.start], goals="all", graph_up_to=inf), budget)
        states, goals, moves = explored.states(), explored.goal_numbers(), explored.moves()
        guard.accept_states(explored.met)
        if not goals:
            guard.accept_no_goal(explored.met, is_whole=True)
        ranks, distances = _ranked_distances(len(states), moves, np.array(goals, int))
        code = Code(fitted_form(states))
        words = code.words(code.form.columns(states), len(states))
        return DistanceTable.of(code, words, ranks, distances, has_costs=explored.has_costs)


def _ranked_distances(count: int, moves: Moves, goals: Array) -> tuple[Array, list[float]]:
    """Return each state's place among the distances to a goal, and those distances."""
    backward = np.column_stack([moves.targets, moves.sources])
    if moves.costs is None:
        reach = reach_by_moves(count, backward, goals)
    else:
        reach = reach_by_cost(count, backward, moves.costs, goals)
    sizes = Counter(reach.distances)
    ranks = np.full(count, len(sizes))
    ranks[reach.numbers] = np.arange(len(sizes)).repeat(list(sizes.values()))
    return ranks, [*sizes, inf] if len(reach.numbers) < count else list(sizes)


def table_by_columns(puzzle: Puzzle, budget: Budget) -> DistanceTable:
    """Take a vectorized census from the goals, which the moves of a reversible puzzle allow."""
    if not (is_reversible(puzzle) and can_rely_on(puzzle, HasGoalStates)) or has_costs(puzzle):
        raise ValueError(
            "a vectorized tablebase searches from the goals, so it needs a puzzle that is declared "
            "reversible, whose goals are listed, as in goal_states, and whose moves have no costs"
        )
    goals = [as_state(puzzle, goal) for goal in goal_states_of(puzzle) or ()]

    def table_from(starts: Sequence[State]) -> DistanceTable:
        return with_packing(puzzle.start, partial(_from_layers, puzzle, starts, budget))

    table = table_from(goals) if len(goals) == 1 else None
    if table is None or table.distance(puzzle.start) is None:
        reached = table_from([puzzle.start])
        goals = [goal for goal in goals if reached.distance(goal) is not None]
        all_dead = replace(reached, ranks=np.zeros_like(reached.ranks), distances=[inf])
        table = table_from(goals) if goals else all_dead
    if fault := fault_in_sample(table, puzzle):
        raise ValueError(
            "the puzzle is wrongly declared reversible, or lists the wrong goals, or has costs. "
            f"Searched from the goals, {fault}: leave out vectorized=True"
        )
    return replace(table, is_vectorized=True)


def _from_layers(
    puzzle: Puzzle, starts: Sequence[State], budget: Budget, packing: Packing
) -> DistanceTable:
    layers = list(packed_layers(puzzle, starts, packing, budget))
    packed = np.concatenate(layers)
    blocks = [packed[first : first + _BLOCK] for first in range(0, len(packed), _BLOCK)]
    extremes = np.array([(rows.min(1), rows.max(1)) for rows in map(packing.unpack, blocks)])
    least, greatest = extremes[:, 0].min(0), extremes[:, 1].max(0)
    parts = [Symbols(range(low, high + 1)) for low, high in zip(least.tolist(), greatest.tolist())]
    code = Code(Parts(type(puzzle.start), parts))
    words = [code.words(packing.unpack(block) - least[:, None], len(block)) for block in blocks]
    ranks = np.repeat(np.arange(len(layers), dtype=np.uint32), list(map(len, layers)))
    return DistanceTable.of(
        code, np.hstack(words), ranks, list(range(len(layers))), has_costs=False
    )
