"""Breadth-first search with no graph."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from graphs.compile.budget import Budget
from graphs.compile.plain import HasCosts, Unfinished, any_has_cost
from graphs.model.aliases import State
from graphs.model.moves import raw_moves_of, require_move
from graphs.model.puzzle import Puzzle, require_state
from graphs.search.paths import path_to


def to_first_goal(
    puzzle: Puzzle, search: Unfinished, budget: Budget
) -> list[State] | HasCosts | None:
    """Carry a search on to its first goal, keeping only a parent for each state."""
    moves, is_goal, next_check = raw_moves_of(puzzle), puzzle.is_goal, budget.next_check
    parents, layer, next_layer, depth = search
    budget.met, count, is_timed = parents, len(parents), budget.is_timed
    move: Any = None
    while layer:
        waiting = iter(layer)
        try:
            for state in waiting:
                if is_timed:
                    budget.check_time(count, depth)
                for move in moves(state):
                    _, after = move
                    if after in parents:
                        continue
                    parents[after] = state
                    next_layer.append(after)
                    count += 1
                    if count > next_check:
                        next_check = budget.check(count, depth)
                    if is_goal(after):
                        require_state(after)
                        is_sure = not any_has_cost(moves, [state, *waiting], budget, depth)
                        return path_to(after, parents) if is_sure else HasCosts(state)
        except (TypeError, ValueError, AttributeError):
            require_move(state, move)
            if move is not None and len(move) == 3:
                return HasCosts(state)
            raise
        layer, next_layer, depth = next_layer, [], depth + 1
    if None in parents:
        require_state(None)
    return None


def breadth_first(
    starts: Iterable[State], successors: Callable[[State], Iterable[State]]
) -> Iterator[tuple[State, int]]:
    """Yield each state that the starts lead to, with its distance, before expanding it."""
    distances = dict.fromkeys(starts, 0)
    queue = deque(distances)
    while queue:
        state = queue.popleft()
        yield state, distances[state]
        for after in successors(state):
            if after not in distances:
                distances[after] = distances[state] + 1
                queue.append(after)
