"""Finding every state's distance to a goal, with no DiGraph."""

from collections import defaultdict, deque
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import chain, repeat
from math import inf

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra

from analysis.questions.columns import Packing, packed_layers, with_packing
from analysis.questions.tablebases.codes import Code, Parts, Symbols, fitted_form
from analysis.questions.tablebases.table import Table
from graphs.compile.budget import UNLIMITED, Budget, collector_paused, over
from graphs.compile.plain import Compiler
from graphs.model.aliases import State
from graphs.model.graph import Array
from graphs.model.moves import has_costs
from graphs.model.protocols import HasGoalStates, can_rely_on, goal_states_of, is_reversible
from graphs.model.puzzle import Puzzle, as_state
from graphs.search.diagnosis import Diagnosis, diagnose_no_goal
from graphs.search.dijkstra import cheapest_first
from graphs.search.problem import Space

_MOVES_AN_EDGE = 8
"""A move in a flat list takes so much less memory than an edge of a graph."""
_BLOCK = 1 << 16


@collector_paused()
def table_by_states(puzzle: Puzzle, budget: Budget) -> Table:
    """Note every move between numbered states, and then search those backward from the goals."""
    compiler, most_moves = Compiler(puzzle, [puzzle.start], budget), _MOVES_AN_EDGE * budget.edges
    with Diagnosis(puzzle, puzzle, budget):
        deque(compiler.new_states(most_moves), 0)
        if not compiler.is_finished:
            raise budget.refusal(over(most_moves, "moves"))
        states = compiler.states
        goals = [number for number, state in enumerate(states) if puzzle.is_goal(state)]
    if not goals:
        diagnose_no_goal(puzzle, puzzle, compiler.numbers, is_whole=True)
    ranks, distances = (_by_cost if compiler.costs else _by_moves)(compiler, goals)
    code = Code(fitted_form(states))
    words = code.words(code.form.columns(states), len(states))
    return Table.of(code, words, ranks, distances, has_costs=bool(compiler.costs))


def _by_moves(compiler: Compiler, goals: list[int]) -> tuple[Array, list[float]]:
    count, targets = len(compiler.states), np.array(compiler.targets, np.int32)
    firsts = np.array([*compiler.first_moves, len(targets)], np.int32)
    forward = csr_array((np.ones(len(targets)), targets, firsts), shape=(count, count))
    moves = np.full(count, inf)
    if goals:
        moves = dijkstra(forward.T.tocsr(), indices=goals, unweighted=True, min_only=True)
    distances, ranks = np.unique(moves, return_inverse=True)
    return ranks, [inf if distance == inf else int(distance) for distance in distances]


def _by_cost(compiler: Compiler, goals: list[int]) -> tuple[Array, list[float]]:
    """Add the costs in Python, which keeps fractions and huge numbers exact."""
    backward = defaultdict[int, list[tuple[None, int, float]]](list)
    costs = chain(compiler.costs, repeat(1))
    for source, target, cost in zip(compiler.sources(), compiler.targets, costs):
        backward[target].append((None, source, cost))
    to_goal = dict(cheapest_first(Space(goals, backward.__getitem__, Budget(UNLIMITED)), {}))
    each = [to_goal.get(number, inf) for number in range(len(compiler.states))]
    rank_of = {distance: rank for rank, distance in enumerate(sorted(set(each)))}
    return np.array([rank_of[distance] for distance in each]), list(rank_of)


def table_by_columns(puzzle: Puzzle, budget: Budget) -> Table:
    """Take a vectorized census from the goals, which the moves of a reversible puzzle allow."""
    if not (is_reversible(puzzle) and can_rely_on(puzzle, HasGoalStates)) or has_costs(puzzle):
        raise ValueError(
            "a vectorized tablebase searches from the goals, so it needs a puzzle that is declared "
            "reversible, whose goals are listed, as in goal_states, and whose moves have no costs"
        )
    goals = [as_state(puzzle, goal) for goal in goal_states_of(puzzle) or ()]

    def table_from(starts: Sequence[State]) -> Table:
        return with_packing(puzzle.start, partial(_from_layers, puzzle, starts, budget))

    table = table_from(goals) if len(goals) == 1 else None
    if table is None or table.distance(puzzle.start) is None:
        reached = table_from([puzzle.start])
        goals = [goal for goal in goals if reached.distance(goal) is not None]
        all_dead = replace(reached, ranks=np.zeros_like(reached.ranks), distances=[inf])
        table = table_from(goals) if goals else all_dead
    if fault := table.disagreement(puzzle):
        raise ValueError(
            "the puzzle is wrongly declared reversible, or lists the wrong goals, or has costs. "
            f"Searched from the goals, {fault}: leave out vectorized=True"
        )
    return table


def _from_layers(
    puzzle: Puzzle, starts: Sequence[State], budget: Budget, packing: Packing
) -> Table:
    layers = list(packed_layers(puzzle, starts, packing, budget))
    packed = np.concatenate(layers)
    blocks = [packed[first : first + _BLOCK] for first in range(0, len(packed), _BLOCK)]
    extremes = np.array([(rows.min(1), rows.max(1)) for rows in map(packing.unpack, blocks)])
    least, greatest = extremes[:, 0].min(0), extremes[:, 1].max(0)
    parts = [Symbols(range(low, high + 1)) for low, high in zip(least.tolist(), greatest.tolist())]
    code = Code(Parts(type(puzzle.start), parts))
    words = [code.words(packing.unpack(block) - least[:, None], len(block)) for block in blocks]
    ranks = np.repeat(np.arange(len(layers), dtype=np.uint32), list(map(len, layers)))
    return Table.of(code, np.hstack(words), ranks, list(range(len(layers))), has_costs=False)
