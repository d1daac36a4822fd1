"""Breadth-first search of a puzzle up to its first goal: with a graph, and then without one."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Any

from graphs.compile.budget import Budget
from graphs.compile.plain import Compiler, link_for_search
from graphs.model.aliases import Parents, State
from graphs.model.graph import Graph
from graphs.model.moves import raw_moves_of, require_move
from graphs.model.puzzle import Puzzle, require_state
from graphs.search.problem import path_to

_EDGES_A_STATE = 5
"""A search that may build a graph of so many states may give it this many edges for each."""


class CostFound(Exception):
    """A move has a cost, so the first goal that is found need not be the best."""


def graph_to_first_goal(compiler: Compiler, most_states: float) -> Graph | None:
    """Compile as far as the first goal, or return None if that takes over ``most_states``."""
    is_goal, budget, states = compiler.puzzle.is_goal, compiler.budget, compiler.states
    budget.watch(compiler.numbers, lambda: len(_layer_ends(compiler)))
    if most_states < 1:
        return None
    goals = states[:1] if is_goal(states[0]) else []
    if not goals:
        for state in compiler.new_states(min(_EDGES_A_STATE * most_states, budget.edges)):
            if is_goal(state):
                goals.append(state)
                break
            if compiler.costs or len(states) > most_states:
                break
        if compiler.costs:
            raise CostFound
        if goals:
            _require_no_costs(compiler.puzzle, _frontier(compiler)[0], budget)
        elif not compiler.is_finished:
            return None
    G = link_for_search(states, compiler.sources(), compiler.targets)
    G.graph.update(start=states[0], goals=goals)
    return G


def path_to_first_goal(compiler: Compiler) -> list[State] | None:
    """Carry a compiler's search on with no graph, keeping only a parent for each state."""
    puzzle, is_goal, budget = compiler.puzzle, compiler.puzzle.is_goal, compiler.budget
    moves, next_check = budget.timed(raw_moves_of(puzzle)), budget.next_check
    parents, (layer, next_layer) = _parents(compiler), _frontier(compiler)
    depth, count = len(_layer_ends(compiler)) - 1, len(parents)
    if count == 1 and is_goal(layer[0]):
        return layer
    compiler.forget()
    budget.watch(parents, lambda: depth + 1)
    move: Any = None
    while layer:
        waiting = iter(layer)
        try:
            for state in waiting:
                for move in moves(state):
                    _, after = move
                    if after in parents:
                        continue
                    parents[after] = state
                    next_layer.append(after)
                    count += 1
                    if count > next_check:
                        next_check = budget.check(count)
                    if is_goal(after):
                        require_state(after)
                        _require_no_costs(puzzle, [state, *waiting], budget)
                        return path_to(after, parents)
        except (TypeError, ValueError, AttributeError):
            require_move(state, move)
            if move is not None and len(move) == 3:
                raise CostFound from None
            raise
        layer, next_layer, depth = next_layer, [], depth + 1
    if None in parents:
        require_state(None)
    return None


def _require_no_costs(puzzle: Puzzle, layer: list[State], budget: Budget) -> None:
    """Look for a cost in the rest of the layer from which a goal was found.

    If there is none, no way is cheaper: every state that is left lies as far as the goal.
    """
    moves = budget.timed(raw_moves_of(puzzle))
    for state in layer:
        if 3 in map(len, islice(moves(state), budget.edges)):
            raise CostFound


def _layer_ends(compiler: Compiler) -> list[int]:
    """Count the states within 0 moves, within 1, and so on up to the layer that is expanding."""
    ends, first_moves = [1], compiler.first_moves
    while ends[-1] < len(first_moves):
        first = first_moves[ends[-2] if ends[1:] else 0]
        ends.append(1 + max(compiler.targets[first : first_moves[ends[-1]]]))
    return ends


def _frontier(compiler: Compiler) -> tuple[list[State], list[State]]:
    """Return the rest of the layer that is expanding, and the next layer so far."""
    expanding, end = max(len(compiler.first_moves) - 1, 0), _layer_ends(compiler)[-1]
    return compiler.states[expanding:end], compiler.states[end:]


def _parents(compiler: Compiler) -> Parents:
    """Find the state that first led to each."""
    states, parents = compiler.states, dict.fromkeys(compiler.states[:1])
    for source, target in zip(compiler.sources(), compiler.targets):
        if target == len(parents):
            parents[states[target]] = states[source]
    return parents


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
