"""The plain form of the explorer, which walks from state to state by a puzzle's ``moves``.

It suits any puzzle, and is the reference for the fast form.
"""

from collections.abc import Callable, Container, Iterable, Iterator
from itertools import chain, compress, count, islice, repeat
from math import inf
from operator import itemgetter, sub
from typing import Any, cast

import numpy as np

from graphs.checks.claims import one_way_move
from graphs.checks.witness import refuse
from graphs.common.aliases import State
from graphs.common.budget import Budget
from graphs.common.containers import Graph
from graphs.common.meter import Meter, over
from graphs.common.progress import report
from graphs.common.traversal import cheapest_first, path_to
from graphs.common.wording import counted
from graphs.compile.exploration import BEYOND, Exploration, Layers, Moves, Scope
from graphs.compile.linking import Edge, link, link_for_search
from graphs.model.moves import as_weighted_move, raw_moves_of, require_move, weighted_moves_of
from graphs.model.puzzle import require_state
from graphs.rules.record import Rules, with_moves
from graphs.solution import Solution, play_along

_MOVES_A_STATE = 5
"""A search that may build a graph of so many states may keep this many moves for each."""


class Walk(Layers):
    """A breadth-first search, which runs when it is made. One that goes by cost ends at a cost.

    While it keeps moves, ``met`` has each state's number. Otherwise it has the state's distance.
    """

    def __init__(self, rules: Rules, scope: Scope, budget: Budget) -> None:
        super().__init__(rules, scope)
        self._budget, self._moves_of = budget, raw_moves_of(rules)
        self._log = _MoveLog() if scope.graph_up_to else None
        for number, start in enumerate(scope.starts):
            self.met[start] = number if self._log else 0
        self._parents: list[State] = [None] * len(self.met)
        """In a search for the first goal, the state that first led to each of ``met``."""
        self._sizes: list[int] = []
        self._last_layer: list[State] = []
        self._has_goal = False
        self._forgotten = 0
        lower_bound = self._sizes.__len__ if scope.goals == "first" else None
        self._meter = Meter(budget, self.met, lower_bound)
        self._walk()
        if None in self.met:
            require_state(None)

    def _walk(self) -> None:
        scope, met, log, meter = self.scope, self.met, self._log, self._meter
        seeks_goal, is_goal = scope.goals == "first", self.rules.is_goal
        moves, parents = meter.timed(self._moves_of), self._parents
        layer, held, next_check = list(met), len(met), meter.next_check
        names, targets = (log.names, log.targets) if log else ([], [])
        move: Any = None
        if seeks_goal and is_goal(layer[0]):
            self._has_goal = True
            return
        while layer:
            self._sizes.append(len(layer))
            self._last_layer, distance = layer, len(self._sizes)
            is_within = distance <= scope.cutoff
            next_layer: list[State] = []
            waiting = iter(layer)
            try:
                for state in waiting:
                    for move in moves(state):
                        if len(move) == 2:
                            name, after = move
                        else:
                            name, after = self._without_cost(move)
                            if scope.by_cost:
                                return
                        if after not in met and is_within:
                            met[after] = held if log else distance
                            next_layer.append(after)
                            held += 1
                            if held > next_check:
                                next_check = meter.check(held)
                            if seeks_goal:
                                parents.append(state)
                                if is_goal(after):
                                    self._end_at_goal(name, moves, [state, *waiting])
                                    return
                        if log:
                            names.append(name)
                            targets.append(met.get(after, BEYOND))
                    if log:
                        log = self._end_of_moves(log)
            except (TypeError, ValueError, AttributeError):
                require_move(state, move)
                raise
            # Forgetting takes time, so it waits until memory matters.
            if scope.may_forget and (self._forgotten or held > self._budget.states / 16):
                moves, held = self._forget_all_but(layer, next_layer), len(met)
            layer = next_layer

    def _without_cost(self, move: Any) -> tuple[str, State]:
        """Take a move that is no plain pair apart, and keep its cost if it is of use."""
        is_of_use = self._log or self.scope.by_cost
        if not is_of_use and type(move) is tuple and len(move) == 3:
            return move[:2]
        name, after, cost = as_weighted_move(move)
        self.has_costs = True
        if self._log:
            self._log.add_cost(cost)
        return name, after

    def _end_of_moves(self, log: "_MoveLog") -> "_MoveLog | None":
        """Close a state's moves, and return the log unless it has grown too long to keep."""
        log.ends.append(len(log.targets))
        most_states, most_moves = self.scope.graph_up_to, cast(float, self._budget.edges)
        if len(log.targets) > most_moves and most_states == inf:
            raise self._meter.refusal(over(self._budget.edges, "edges"))
        most_moves = min(most_moves, _MOVES_A_STATE * most_states)
        if len(self.met) > most_states or len(log.targets) > most_moves:
            self._log = None
            log.clear()
        return self._log

    def _end_at_goal(
        self, name: str, moves: Callable[[State], Iterable[Any]], rest_of_layer: list[State]
    ) -> None:
        """Take the newest state as the goal, and look for a cost in the layer that led to it.

        If there is none, no way is cheaper: every state that is left lies as far as the goal.
        """
        self._has_goal = True
        if self._log:
            self._log.names.append(name)
            self._log.targets.append(len(self.met) - 1)
            self._log.ends.append(len(self._log.targets))
        for state in rest_of_layer:
            if 3 in map(len, islice(moves(state), self._budget.edges)):
                self.has_costs = True
                return

    def _forget_all_but(
        self, layer: list[State], next_layer: list[State]
    ) -> Callable[[State], Iterable[Any]]:
        """Keep two layers, since no move that can be undone leads further back.

        This returns the moves for the second layer, which check that each state leads to the first.
        """
        met, before, moves = self.met, set(layer), self._moves_of
        if self._forgotten + len(met) > self._budget.spread_states:
            within = counted(len(self._sizes), "move")
            raise self._meter.refusal(
                f"{over(self._budget.spread_states, 'states')} within {within}"
            )
        self._forgotten += len(met) - len(layer) - len(next_layer)
        met.clear()
        met.update(dict.fromkeys(before, len(self._sizes) - 1))
        met.update(dict.fromkeys(next_layer, len(self._sizes)))
        if self.rules.representatives is not None:
            self.rules.representatives.forget_all_but(met)

        def moves_that_lead_back(state: State) -> list[Any]:
            found = list(moves(state))
            if before.isdisjoint(map(itemgetter(1), found)):
                refuse(one_way_move(self.rules, layer))
            return found

        return moves_that_lead_back

    @property
    def is_worth_linking(self) -> bool:
        return self._log is not None

    def graph(self) -> Graph:
        log, states = cast(_MoveLog, self._log), self.states()
        if self.scope.goals == "first":
            G = link_for_search(states, log.sources(), log.targets)
        else:
            report("linking", len(states))
            edges: Iterable[Edge] = zip(log.sources(), log.targets, log.names, log.each_cost())
            if self.scope.cutoff < inf:
                edges = (edge for edge in edges if edge[1] != BEYOND)
            G = link(states, edges, has_costs=self.has_costs)
        G.graph.update(start=states[0], goals=tuple(states[k] for k in self.goal_numbers()))
        if self.scope.cutoff < inf:
            leaving = (k for k, target in zip(log.sources(), log.targets) if target == BEYOND)
            G.graph["frontier"] = tuple(states[k] for k in dict.fromkeys(leaving))
        return G

    def path_to_goal(self) -> list[State] | None:
        if not self._has_goal:
            return None
        # The goal is the newest state, and each parent is older than its child.
        path = [next(reversed(self.met))]
        for state, parent in zip(reversed(self.met), reversed(self._parents)):
            if state is path[-1] and parent is not None:
                path.append(parent)
        return path[::-1]

    def solution_along(self, path: list[State]) -> Solution:
        """Name the moves along a path, and ask the rules again only if none were kept."""
        if self._log is None:
            return super().solution_along(path)
        log, states = self._log, self.states()

        def kept_moves(state: State) -> list[tuple[str, State]]:
            return [(log.names[k], states[log.targets[k]]) for k in log.places(self.met[state])]

        return play_along(with_moves(self.rules, kept_moves), path)

    def distances(self) -> dict[State, float]:
        return self.met

    def layer_sizes(self) -> list[int]:
        return self._sizes

    def farthest(self, count: int) -> list[State]:
        return self._last_layer[:count]

    def states(self) -> list[State]:
        return list(self.met)

    def goal_numbers(self) -> list[int]:
        if self.scope.goals == "all":
            return list(compress(count(), map(self.rules.is_goal, self.met)))
        return [len(self.met) - 1] if self._has_goal else []

    def moves(self) -> Moves:
        log = cast(_MoveLog, self._log)
        sources = np.arange(len(log.ends), dtype=np.int32).repeat(np.diff(log.ends, prepend=0))
        costs = log.each_cost() if self.has_costs else None
        return Moves(sources, np.array(log.targets, np.int32), costs)


class _MoveLog:
    """Moves in flat lists, so that a puzzle is refused before a graph's memory is spent."""

    def __init__(self) -> None:
        self.names: list[str] = []
        self.targets: list[int] = []
        self.ends: list[int] = []
        """Where the moves of each expanded state end in those two lists."""
        self._costs: list[float] = []
        """It may end before the last moves, which then cost 1."""

    def add_cost(self, cost: float) -> None:
        """Note the cost of the move that is about to be added."""
        self._costs += repeat(1, len(self.names) - len(self._costs))
        self._costs.append(cost)

    def each_cost(self) -> Iterator[float]:
        return chain(self._costs, repeat(1))

    def sources(self) -> Iterator[int]:
        """Yield, for each move, the number of the state that it leaves."""
        degrees = map(sub, self.ends, [0, *self.ends])
        return chain.from_iterable(map(repeat, count(), degrees))

    def places(self, number: int) -> range:
        """Say where the moves of one state lie."""
        return range(self.ends[number - 1] if number else 0, self.ends[number])

    def clear(self) -> None:
        self.names.clear()
        self.targets.clear()


class CheapestWalk(Exploration):
    """Dijkstra's search, which runs when it is made. ``met`` has each state's parent."""

    def __init__(self, rules: Rules, scope: Scope, budget: Budget) -> None:
        super().__init__(rules, scope)
        self.has_costs, self._budget = True, budget
        self._distances: dict[State, float] = {}
        self._goal: State = None
        g: float = 0
        lower_bound = (lambda: g) if scope.goals == "first" else None
        meter = Meter(budget, self.met, lower_bound, by_cost=True)
        moves = weighted_moves_of(rules)
        search = cheapest_first(scope.starts, moves, self.met, meter, cutoff=scope.cutoff)
        if scope.goals != "first":
            self._distances.update(search)
            return
        for state, g in search:  # noqa: B007 (the meter reads it)
            if rules.is_goal(state):
                self._goal = state
                break

    @property
    def is_worth_linking(self) -> bool:
        return self.scope.graph_up_to == inf

    def graph(self) -> Graph:
        return graph_among(self.rules, self.met, self._budget)

    def path_to_goal(self) -> list[State] | None:
        return None if self._goal is None else path_to(self._goal, self.met)

    def distances(self) -> dict[State, float]:
        if None in self._distances:
            require_state(None)
        return self._distances


def graph_among(rules: Rules, states: Container[State], budget: Budget) -> Graph:
    """Link the moves that join these states, from the start up to the goals."""
    all_moves = weighted_moves_of(rules)

    def moves(state: State) -> list[Any]:
        if rules.is_goal(state):
            return []
        return [move for move in all_moves(state) if move[1] in states]

    scope = Scope([rules.start], goals="all", graph_up_to=inf)
    return Walk(with_moves(rules, moves), scope, budget).graph()
