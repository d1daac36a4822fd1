"""A search of a board by its decision trees, read as an exploration."""

from functools import cached_property
from itertools import chain, pairwise, repeat
from math import inf
from typing import Any, cast

import numpy as np

from graphs.checks.side_effects import SideEffects
from graphs.checks.witness import refuse
from graphs.common.aliases import State
from graphs.common.budget import Budget
from graphs.common.containers import Graph
from graphs.common.errors import warn_caller
from graphs.common.memory import collector_paused
from graphs.compile.exploration import Layers, Moves, Scope
from graphs.compile.fast.decision_trees import CannotSpread, EncodedBoard
from graphs.compile.fast.linking import edge_blocks, goal_numbers, graph_of, limit_edges, objects
from graphs.compile.fast.search import Search
from graphs.compile.fast.sharing import borrowed_trees
from graphs.model.moves import as_cost, same_cost
from graphs.model.puzzle import Puzzle
from graphs.model.step_rules import BoardRules, landmarks_of, plays_by_step
from graphs.rules.record import Rules, as_posed
from graphs.solution import Solution

_BROKEN_CONTRACT = (
    "the rules answer differently in the same surroundings, so the puzzle is searched again, "
    "state by state: graphs.check(puzzle) may name the cause"
)


class Spread(Layers):
    """Runs when it is made, and raises ``CannotSpread`` if only a walk can be trusted."""

    def __init__(self, rules: Rules, scope: Scope, budget: Budget) -> None:
        super().__init__(rules, scope)
        board = _spreadable(rules, scope)
        side_effects = SideEffects(board)
        with borrowed_trees(board) as trees:
            is_goal = rules.is_goal if rules.goal else None
            self.search = Search(EncodedBoard(board, trees), scope, budget, is_goal)
            self.search.run()
            refuse(
                side_effects.harmful_change(
                    lambda undo: trees.hold_for(board) and trees.hold_for(board, undo)
                )
            )
            self._goals = goal_numbers(self.search)
            self.solution = _replayed(self.search, as_posed(rules))
            """The way to the first goal, if the search stopped at one."""
        self.has_costs = self.search.board.step_cost is not None

    @property
    def is_worth_linking(self) -> bool:
        most = self.scope.graph_up_to
        return most == inf or (self.search.size <= most and not self.has_costs)

    def graph(self) -> Graph:
        return graph_of(self.search, self._goals)

    def path_to_goal(self) -> list[State] | None:
        return None if self.solution is None else self.solution.states

    def solution_along(self, path: list[State]) -> Solution:
        if self.solution is not None and path == self.solution.states:
            return self.solution
        return super().solution_along(path)

    @collector_paused()
    def distances(self) -> dict[State, float]:
        search = self.search
        firsts = search.totals or {n: k for k, n in enumerate([0, *search.layer_ends()[:-1]])}
        sizes = (end - begin for begin, end in pairwise([*firsts, search.done]))
        return dict(zip(self.states(), chain.from_iterable(map(repeat, firsts.values(), sizes))))

    def layer_sizes(self) -> list[int]:
        return [end - begin for begin, end in pairwise([0, *self._layer_ends])]

    def farthest(self, count: int) -> list[State]:
        begin, end = [0, *self._layer_ends][-2:]
        return self.search.table.states(begin, min(begin + count, end))

    @cached_property
    def _layer_ends(self) -> list[int]:
        return self.search.layer_ends()

    @collector_paused()
    def states(self) -> list[State]:
        return self.search.table.states(0, self.search.size)

    def goal_numbers(self) -> list[int]:
        return self._goals

    def moves(self) -> Moves:
        search, trees = self.search, self.search.board.trees
        limit_edges(search, search.size)
        blocks = edge_blocks(search, search.size, search.size, [])
        sources, targets, _, leaves = map(np.concatenate, zip(*blocks))
        if not self.has_costs:
            return Moves(sources, targets, None)
        return Moves(sources, targets, objects(trees.costs)[trees.cost_ids.array[leaves]].tolist())


def _spreadable(rules: Rules, scope: Scope) -> BoardRules:
    puzzle = rules.original
    if not (isinstance(puzzle, BoardRules) and rules.has_own_moves):
        raise CannotSpread("only a BoardPuzzle has rules that can be spread")
    if not plays_by_step(puzzle):
        raise CannotSpread("the class replaces moves or is_goal, so step does not tell its rules")
    for start in scope.starts:
        if type(start) is not puzzle.State:
            raise CannotSpread("the start is not of the class's State")
        if not (0 <= start[0] < len(puzzle.rows) and 0 <= start[1] < len(puzzle.rows[0])):
            raise CannotSpread("the start is off the board")
    return puzzle


def _replayed(search: Search, posed: Puzzle) -> Solution | None:
    """Take the way to the goal, and play it by the rules themselves, on the real board."""
    if search.goal is None:
        return None
    board, puzzle, step_cost = search.board, search.board.puzzle, search.board.step_cost
    ids, move_indices = search.table.way_to(search.goal)
    moves = [board.trees.moves[index - 1] for index in move_indices]
    with collector_paused():
        states = board.states(np.array(ids, np.intp))
    rows, landmarks, (row, col) = puzzle.rows, landmarks_of(puzzle), states[0][:2]
    height, width = len(rows), len(rows[0])

    def tile(down: int, right: int) -> Any:
        r, c = row + down, col + right
        if not (0 <= r < height and 0 <= c < width):
            return puzzle.wall
        return landmarks.get((r, c), rows[r][c]) if landmarks else rows[r][c]

    centered, place_bits = board.trees.centered, board.numbering.place_bits
    cost, is_legal = cast(float, 0), True
    for move, state_id, after in zip(moves, ids, states[1:]):
        state = centered[state_id >> place_bits]
        if puzzle.step(state, move, tile) != (after[0] - row, after[1] - col) + after[2:]:  # noqa: RUF005
            is_legal = False
            break
        cost += as_cost(step_cost(state, move, tile), move) if step_cost else 1
        row, col = after[0], after[1]
    is_legal = is_legal and (not step_cost or same_cost(cost, search.distance_to(search.goal)))
    if not (is_legal and (search.is_goal or puzzle.wins(centered[ids[-1] >> place_bits], tile))):
        warn_caller(RuntimeWarning(_BROKEN_CONTRACT))
        raise CannotSpread(_BROKEN_CONTRACT)
    return Solution(moves, states, posed, cost=cost)
