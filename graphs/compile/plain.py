"""The plain compiler: a queue over a puzzle's ``moves``, which fills a DiGraph.

It suits any puzzle, and is the reference for the fast path.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, count, repeat
from operator import sub
from typing import Any, TypeAlias

import networkx as nx

from graphs.compile.budget import Budget, collector_paused, over
from graphs.model.aliases import State
from graphs.model.graph import Graph
from graphs.model.moves import as_weighted_move, raw_moves_of, require_move
from graphs.model.puzzle import Puzzle, require_state

Edge: TypeAlias = tuple[int, int, str, float]
"""A move: the numbers of its two states, its name, and its cost."""


def compile_graph(
    puzzle: Puzzle, starts: Sequence[State], budget: Budget, depth: int | None = None
) -> Graph:
    """Build the graph of all that the starts lead to, or of the part within ``depth`` moves."""
    part = None if depth is None else WithinDepth(puzzle, starts, depth)
    compiler = Compiler(part or puzzle, starts, budget)
    goals = list(filter(puzzle.is_goal, starts))
    goals += filter(puzzle.is_goal, compiler.new_states(budget.edges))
    if not compiler.is_finished:
        raise budget.refusal(over(budget.edges, "edges"))
    budget.show("linking", len(compiler.states))
    costs = chain(compiler.costs, repeat(1))
    edges = zip(compiler.sources(), compiler.targets, compiler.names, costs)
    G = link(compiler.states, edges, has_costs=part.has_costs if part else bool(compiler.costs))
    G.graph.update(puzzle=puzzle, start=starts[0], goals=tuple(goals))
    if part:
        G.graph["frontier"] = tuple(part.frontier)
    return G


class Compiler:
    """A breadth-first search that numbers the states and notes every move, for ``link``.

    The moves wait in flat lists, so that a puzzle is refused before a graph's memory is spent.
    """

    def __init__(self, puzzle: Puzzle, starts: Sequence[State], budget: Budget) -> None:
        self.puzzle, self.budget = puzzle, budget
        self.states = list(starts)
        """The queue, from which nothing is removed. A state's *number* is its place in it."""
        self.numbers = {state: number for number, state in enumerate(starts)}
        self.targets: list[int] = []
        self.names: list[str] = []
        self.costs: list[float] = []
        """Empty while no move has a cost. It may end before the last moves, which then cost 1."""
        self.first_moves: list[int] = []
        """Where the moves of each expanded state begin in those three lists."""
        self.is_finished = False
        budget.watch(self.numbers)

    def new_states(self, max_edges: float) -> Iterator[State]:
        """Search, and yield each state as it is found. Stop unfinished past ``max_edges``."""
        states, numbers, targets, names = self.states, self.numbers, self.targets, self.names
        moves, budget = self.budget.timed(raw_moves_of(self.puzzle)), self.budget
        move: Any = None
        for state in states:
            self.first_moves.append(len(names))
            try:
                for move in moves(state):
                    name, after = move if len(move) == 2 else self._note_cost(move)
                    names.append(name)
                    if (target := numbers.get(after)) is not None:
                        targets.append(target)
                        continue
                    numbers[after] = target = len(states)
                    targets.append(target)
                    states.append(after)
                    if after is None or target >= budget.next_check:
                        require_state(after)
                        budget.check(len(states))
                    yield after
            except (TypeError, ValueError, AttributeError):
                require_move(state, move)
                raise
            if len(names) > max_edges:
                return
        self.is_finished = True

    def _note_cost(self, move: object) -> tuple[str, State]:
        name, after, cost = as_weighted_move(move)
        self.costs += repeat(1, len(self.names) - len(self.costs))
        self.costs.append(cost)
        return name, after

    def sources(self) -> Iterator[int]:
        """Yield, for each move, the number of the state that it leaves."""
        degrees = map(sub, [*self.first_moves[1:], len(self.names)], self.first_moves)
        return chain.from_iterable(map(repeat, count(), degrees))

    def moves(self, state: State) -> list[tuple[str, State]]:
        """List the moves that were noted for a state."""
        number = self.numbers[state]
        first, end, *_ = *self.first_moves[number : number + 2], len(self.names)
        return [(self.names[k], self.states[self.targets[k]]) for k in range(first, end)]

    def forget(self) -> None:
        """Free what has been noted, for a search that goes on without a graph."""
        for notes in self.states, self.numbers, self.targets, self.names, self.first_moves:
            notes.clear()


class WithinDepth:
    """A puzzle without the moves that lead beyond a depth, for a breadth-first search."""

    def __init__(self, puzzle: Puzzle, starts: Sequence[State], depth: int) -> None:
        self.start, self.is_goal, self._moves = puzzle.start, puzzle.is_goal, raw_moves_of(puzzle)
        self._moves_left = dict.fromkeys(starts, depth)
        self.frontier: dict[State, None] = {}
        """The states that have such moves."""
        self.has_costs = False

    def moves(self, state: State) -> Iterator[Any]:
        moves_left = self._moves_left[state]
        for move in self._moves(state):
            require_move(state, move)
            self.has_costs |= len(move) == 3
            if moves_left > 0:
                self._moves_left.setdefault(move[1], moves_left - 1)
            if move[1] in self._moves_left:
                yield move
            else:
                self.frontier[state] = None


@collector_paused()
def link(states: list[State], edges: Iterable[Edge], has_costs: bool) -> Graph:
    """Make a DiGraph in which each edge has its own dict."""
    successors: list[dict[State, Any]] = [{} for _ in states]
    predecessors: list[dict[State, Any]] = [{} for _ in states]
    for source, target, name, cost in edges:
        edge: dict[str, Any] = {"weight": 1, "move": name}
        if has_costs:
            edge["cost"] = cost
        if successors[source].setdefault(states[target], edge) is edge:
            predecessors[target][states[source]] = edge
        else:
            add_parallel_move(successors[source], states[target], edge)
    G = graph_from(states, [{} for _ in states], successors, predecessors)
    if has_costs:
        G.graph["weight"] = "cost"
    return G


@collector_paused()
def link_for_search(states: list[State], sources: Iterable[int], targets: Iterable[int]) -> Graph:
    """Make a DiGraph that is only searched, and so can share one dict among all its edges."""
    successors: list[dict[State, Any]] = [{} for _ in states]
    predecessors: list[dict[State, Any]] = [{} for _ in states]
    edge = {"weight": 1}
    for source, target in zip(sources, targets):
        successors[source][states[target]] = predecessors[target][states[source]] = edge
    return graph_from(states, repeat({}), successors, predecessors)


def graph_from(
    states: list[State],
    attributes: Iterable[dict[str, Any]],
    successors: Iterable[dict[State, Any]],
    predecessors: Iterable[dict[State, Any]],
) -> Graph:
    """Fill networkx's own dicts, which is much quicker than ``add_edge``."""
    G: Any = nx.DiGraph()
    G._node.update(zip(states, attributes))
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
