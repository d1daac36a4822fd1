"""The fast path for board puzzles: when it is taken, when it is left, and how it is checked.

Each function here returns None for a puzzle that it cannot speed up, and its caller then does the
same work plainly. No answer depends on which of the two ran.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import chain, pairwise, repeat
from math import inf
from typing import Any, NamedTuple, TypeVar, cast

import numpy as np

from graphs.compile.budget import Budget, collector_paused
from graphs.fast.decision_trees import CannotSpread, EncodedBoard
from graphs.fast.linking import edge_blocks, goal_numbers, graph_of, objects
from graphs.fast.screening import EditScreen
from graphs.fast.sharing import SharedTrees, borrowed_trees
from graphs.fast.spread import Scope, Search
from graphs.model.aliases import State
from graphs.model.board_rules import BoardRules, landmarks_of, plays_by_step
from graphs.model.errors import TooManyStates, warn_caller
from graphs.model.graph import Graph
from graphs.model.moves import as_cost, same_cost
from graphs.model.puzzle import Puzzle, require_puzzle, require_state
from graphs.model.rerouted import Rerouted
from graphs.model.side_effects import SideEffects

__all__ = [
    "Route",
    "SharedTrees",
    "compile_graph",
    "distances",
    "edit_screen",
    "is_as_compiled",
    "layers",
    "to_first_goal",
    "why_not_spread",
]

T = TypeVar("T")

_BROKEN_CONTRACT = (
    "the rules answer differently in the same surroundings, so the puzzle is searched again, "
    "state by state: graphs.check(puzzle) may name the cause"
)


class Route(NamedTuple):
    """The way to the first goal, which has no states if there is none, and the search for it."""

    moves: list[str]
    states: list[State]
    cost: float
    search: Search

    @property
    def has_costs(self) -> bool:
        return self.search.board.step_cost is not None

    @property
    def states_met(self) -> int:
        return self.search.size

    def graph(self) -> Graph:
        """Link the states that were met."""
        return graph_of(self.search)


def compile_graph(
    puzzle: Puzzle, starts: Sequence[State], budget: Budget, depth: int | None = None
) -> Graph | None:
    """Build the plain compiler's graph."""
    G = _if_spread(puzzle, Scope(starts, depth), budget, graph_of)
    if G is not None:
        G.graph["puzzle"] = puzzle
    return G


def to_first_goal(puzzle: Puzzle, budget: Budget) -> Route | None:
    """Search breadth first or, if moves have costs, by Dijkstra's algorithm."""
    scope = Scope([puzzle.start], to_goal=True)
    return _if_spread(puzzle, scope, budget, _replayed_route, by_cost=True)


def layers(puzzle: Puzzle, budget: Budget, sample: int) -> tuple[list[int], list[State]] | None:
    """Count the states at each number of moves from the start, and make some of the last."""

    def finish(search: Search) -> tuple[list[int], list[State]]:
        ends = [0, *search.layer_ends()]
        last = search.table.states(ends[-2], min(ends[-2] + sample, ends[-1]))
        return [end - begin for begin, end in pairwise(ends)], last

    return _if_spread(puzzle, Scope([puzzle.start]), budget, finish)


def distances(puzzle: Puzzle, cutoff: float, budget: Budget) -> dict[State, float] | None:
    """Measure the distance to each state that lies within ``cutoff``, nearest first."""

    @collector_paused()
    def finish(search: Search) -> dict[State, float]:
        firsts = search.totals or {n: k for k, n in enumerate([0, *search.layer_ends()[:-1]])}
        sizes = (end - begin for begin, end in pairwise([*firsts, search.done]))
        each = chain.from_iterable(map(repeat, firsts.values(), sizes))
        return dict(zip(search.table.states(0, search.done), each))

    scope = Scope([puzzle.start], depth=None if cutoff == inf else int(cutoff))
    return _if_spread(puzzle, scope, budget, finish, by_cost=True, cutoff=cutoff)


def edit_screen(puzzle: Puzzle) -> EditScreen | None:
    """Make the screen that tells which edits of a board leave its answer as it is."""
    with Budget() as budget:
        route = to_first_goal(puzzle, budget)
    return route and EditScreen(route.search, route.moves, route.states, route.cost)


def is_as_compiled(G: Graph, puzzle: Puzzle) -> bool:
    """Say whether a board puzzle's graph has just the states, edges and goals of a fresh one.

    This is far quicker than asking the rules about each state. False may also mean "cannot tell".
    """

    def compare(search: Search) -> bool:
        nodes, goals = list(G), goal_numbers(search)
        with collector_paused():
            if search.board.step_cost or nodes != search.table.states(0, search.done):
                return False
        blocks = edge_blocks(search, len(G), len(G), [])
        sources, targets, _, _ = map(np.concatenate, zip(*blocks))
        firsts = np.sort(np.unique(sources * len(G) + targets, return_index=True)[1])
        states, successors = objects(nodes), [after for _, after in G.adjacency()]
        return bool(
            list(G.graph.get("goals", ())) == states[goals].tolist()
            and list(map(len, successors)) == np.bincount(sources[firsts], None, len(G)).tolist()
            and list(chain.from_iterable(successors)) == states[targets[firsts]].tolist()
        )

    with suppress(TooManyStates), Budget(len(G), for_graph=True) as budget:
        return bool(_if_spread(puzzle, Scope([puzzle.start]), budget, compare))
    return False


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
    with Budget(max_states) as budget:
        try:
            _spread(puzzle, Scope([puzzle.start]), budget, goal_numbers)
        except CannotSpread as obstacle:
            return str(obstacle)
    return None


def _if_spread(
    puzzle: Puzzle, scope: Scope, budget: Budget, finish: Callable[[Search], T], **options: Any
) -> T | None:
    try:
        return _spread(puzzle, scope, budget, finish, **options)
    except CannotSpread:
        return None


def _spread(
    puzzle: Puzzle,
    scope: Scope,
    budget: Budget,
    finish: Callable[[Search], T],
    *,
    by_cost: bool = False,
    cutoff: float = inf,
) -> T:
    """Search a board by its decision trees and ``finish`` the search, or raise ``CannotSpread``."""
    rules, is_goal = puzzle, None
    if isinstance(puzzle, Rerouted):
        rules, is_goal = puzzle.original, puzzle.goal and puzzle.goal.test
    rules = _spreadable(rules, scope)
    side_effects = SideEffects(rules)
    with borrowed_trees(rules) as trees:
        search = Search(EncodedBoard(rules, trees), scope, budget, is_goal)
        if by_cost and search.board.step_cost:
            budget.has_costs = True
            search.run_by_cost(cutoff)
        else:
            search.run()
        side_effects.require_harmless(lambda *resets: all(trees.hold_for(rules, r) for r in resets))
        return finish(search)


def _spreadable(puzzle: Puzzle, scope: Scope) -> BoardRules:
    if not isinstance(puzzle, BoardRules):
        raise CannotSpread("only a BoardPuzzle has rules that can be spread")
    if not plays_by_step(puzzle):
        raise CannotSpread("the class replaces moves or is_goal, so step does not tell its rules")
    for start in scope.starts:
        if type(start) is not puzzle.State:
            raise CannotSpread("the start is not of the class's State")
        if not (0 <= start[0] < len(puzzle.rows) and 0 <= start[1] < len(puzzle.rows[0])):
            raise CannotSpread("the start is off the board")
        require_state(start)
    return puzzle


def _replayed_route(search: Search) -> Route:
    """Take the way to the goal, and play it by the rules themselves, on the real board."""
    if search.goal is None:
        return Route([], [], 0, search)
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
    return Route(moves, states, cost, search)
