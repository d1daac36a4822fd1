"""The plain compiler: a queue over a puzzle's ``moves``, which fills a DiGraph.

It suits any puzzle, and is the reference for the fast path.
"""

from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from math import inf
from typing import Any, NamedTuple, TypeAlias

import networkx as nx

from graphs.compile.budget import Budget, collector_paused, over
from graphs.model.aliases import Parents, State
from graphs.model.graph import Graph
from graphs.model.moves import as_priced_move, raw_moves_of, require_move
from graphs.model.puzzle import Puzzle, require_state

Edge: TypeAlias = tuple[int, int, str, float | None]
"""A move: the numbers of its two states, its name, and its cost if the rules give one."""

_EDGES_A_STATE = 5
"""A scope that allows a graph so many states allows it this many edges for each."""


class Scope(NamedTuple):
    """How much of a puzzle to compile."""

    starts: Sequence[State]
    depth: int | None = None
    to_goal: bool = False
    """Whether to stop at the first goal."""
    graph_up_to: float = inf
    """With more states than this, no graph is wanted."""


class Unfinished(NamedTuple):
    """A search for a goal that has outgrown its graph, and can go on without one."""

    parents: Parents
    layer: list[State]
    """The states at ``depth`` that are still to be expanded."""
    next_layer: list[State]
    depth: int


class HasCosts(NamedTuple):
    """A search for a goal that has met a cost, so that the first goal need not be the best."""

    state: State


def compile_graph(puzzle: Puzzle, scope: Scope, budget: Budget) -> Graph | Unfinished | HasCosts:
    """Find the states in breadth-first order, and link them into a graph.

    Only a scope that stops at a goal can give anything but a graph. The edges wait in flat lists
    until all are known, so that a puzzle is refused before a graph's memory is spent on it.
    """
    moves, is_goal = raw_moves_of(puzzle), puzzle.is_goal
    states = list(scope.starts)  # the queue, from which nothing is removed
    numbers = budget.met = {state: number for number, state in enumerate(states)}
    goals, frontier = list(filter(is_goal, states)), {}
    sources: list[int] = []
    targets: list[int] = []
    names: list[str] = []
    costs: list[float | None] = []
    depth, layer_end, has_costs = 0, len(states), False
    move: Any = None
    for source, state in enumerate(states):
        if scope.to_goal and goals:
            break
        if source == layer_end:
            depth, layer_end = depth + 1, len(states)
        if len(states) > scope.graph_up_to or len(names) > _EDGES_A_STATE * scope.graph_up_to:
            parents = _parents(states, len(scope.starts), sources, targets)
            return Unfinished(parents, states[source:layer_end], states[layer_end:], depth)
        cleared, is_last_layer = depth if scope.to_goal else None, depth == scope.depth
        if budget.is_timed:
            budget.check_time(len(states), cleared)
        try:
            for move in moves(state):
                if len(move) == 2:
                    name, after = move
                    cost = None
                elif scope.to_goal:
                    return HasCosts(state)
                else:
                    name, after, cost = as_priced_move(move)
                    has_costs = True
                target = numbers.get(after)
                if target is None and is_last_layer:
                    frontier[state] = True
                    continue
                sources.append(source)
                names.append(name)
                costs.append(cost)
                if target is not None:
                    targets.append(target)
                    continue
                targets.append(numbers.setdefault(after, len(states)))
                states.append(after)
                if len(states) > budget.next_check:
                    budget.check(len(states), cleared)
                if is_goal(after):
                    goals.append(after)
                    if scope.to_goal:
                        break
        except (TypeError, ValueError, AttributeError):
            require_move(state, move)
            raise
        if len(names) > budget.edges:
            raise budget.refusal(over(budget.edges, "edges"), cleared)
        if scope.to_goal and goals and any_has_cost(moves, states[source:layer_end], budget, depth):
            return HasCosts(state)
    if None in numbers:
        require_state(None)
    budget.show("linking", len(states))
    G = link(states, zip(sources, targets, names, costs), has_costs)
    G.graph.update(puzzle=puzzle, start=states[0], goals=tuple(goals))
    if scope.depth is not None:
        G.graph["frontier"] = tuple(frontier)
    return G


def any_has_cost(
    moves: Callable[[State], Iterable[Any]], layer: list[State], budget: Budget, depth: int
) -> bool:
    """Look for a cost in the rest of the layer from which a goal was found.

    If there is none, no way is cheaper: every state that is left lies as far as the goal.
    """
    for state in layer:
        if budget.is_timed:
            budget.check_time(len(budget.met), depth)
        if 3 in map(len, islice(moves(state), budget.edges)):
            return True
    return False


@collector_paused()
def link(states: list[State], edges: Iterable[Edge], has_costs: bool) -> Graph:
    """Make a DiGraph by filling networkx's own dicts, which is much quicker than ``add_edge``."""
    successors: list[dict[State, Any]] = [{} for _ in states]
    predecessors: list[dict[State, Any]] = [{} for _ in states]
    for source, target, name, cost in edges:
        edge: dict[str, Any] = {"weight": 1, "move": name}
        if has_costs:
            edge["cost"] = 1 if cost is None else cost
        if successors[source].setdefault(states[target], edge) is edge:
            predecessors[target][states[source]] = edge
        else:
            add_parallel_move(successors[source], states[target], edge)
    G: Any = nx.DiGraph(weight="cost") if has_costs else nx.DiGraph()
    G._node.update({state: {} for state in states})
    G._succ.update(zip(states, successors))
    G._pred.update(zip(states, predecessors))
    return G  # type: ignore[no-any-return]


def add_parallel_move(successors: dict[State, Any], after: State, move: dict[str, Any]) -> None:
    """Let the edge to ``after`` stand for one more move. The first of the cheapest names it."""
    edge = successors[after]
    edge.setdefault("moves", [edge["move"]]).append(move["move"])
    if "cost" in edge:
        edge.setdefault("costs", [edge["cost"]]).append(move["cost"])
        if move["cost"] < edge["cost"]:
            edge.update(move)
            # It takes that move's turn too, so that networkx breaks ties as the rules' order does.
            successors[after] = successors.pop(after)


def _parents(states: list[State], starts: int, sources: list[int], targets: list[int]) -> Parents:
    """Find the state that first led to each."""
    first_sources = dict(zip(reversed(targets), reversed(sources)))
    return {
        state: states[first_sources[number]] if number >= starts else None
        for number, state in enumerate(states)
    }
