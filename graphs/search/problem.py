"""Posing a graph or a puzzle for the searches that are not networkx's."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from math import inf
from typing import Any, TypeAlias, cast

from graphs.compile.keys import OnePerKey
from graphs.model.aliases import State
from graphs.model.errors import warn_caller
from graphs.model.graph import Graph
from graphs.model.moves import has_costs, priced_moves_of
from graphs.model.protocols import (
    HasGoalStates,
    HasHeuristic,
    can_rely_on,
    goal_states_of,
    implements,
    is_reversible,
)
from graphs.model.puzzle import Puzzle, as_state
from graphs.model.rerouted import original_of
from graphs.model.settings import signature_of
from graphs.model.wording import brief
from graphs.search.comparison import first_addition
from graphs.search.graph_attributes import goals_of, puzzle_of, starts_of
from graphs.search.options import Heuristic
from graphs.search.prices import Prices, Weight

Neighbors: TypeAlias = Callable[[State], Iterable[State]]

NO_COSTS_BOTH_WAYS = 'a bidirectional search counts moves, and these have costs: use method="astar"'
_INHERITED = (
    "{0} changes the rules, so the heuristic that it inherits may be false, and is not used. If it "
    "still holds, say so in the class, as in `heuristic = {1}.heuristic`"
)


class SearchLog:
    """Keeps the states that a search expands, and those that each expansion finds."""

    def __init__(self) -> None:
        self.expanded: list[State] = []
        self.fresh: list[list[State]] = [[]]

    def expanding(self, state: State) -> None:
        self.expanded.append(state)
        self.fresh.append([])

    def found(self, *states: State) -> None:
        self.fresh[-1] += states


class Problem:
    """What a search needs: ``starts``, ``moves`` with their costs, and ``is_goal``."""

    puzzle: Puzzle | None
    starts: Sequence[State]
    moves: Callable[[State], Iterable[tuple[object, State, float]]]
    is_goal: Callable[[State], bool]

    def goals(self) -> Sequence[State] | None:
        """List the goals, if they can be listed."""
        raise NotImplementedError

    def both_ways(self) -> tuple[Sequence[State], tuple[Neighbors, Neighbors]]:
        """Give a bidirectional search the goals, and a state's successors and predecessors."""
        raise NotImplementedError

    def has_the_puzzles_distances(self) -> bool:
        """Say whether no way is shorter than by the puzzle's own moves and costs."""
        raise NotImplementedError

    def estimator(
        self, heuristic: Heuristic | None, missing: float = 0
    ) -> Callable[[State], float]:
        """Return a function of one state, from any of the forms that a heuristic may take."""
        if isinstance(heuristic, Mapping):
            return lambda state: _look_up(heuristic, state, missing)
        function = heuristic or self._own_heuristic()
        if not _takes_a_goal(function):
            return function
        goals = self.goals()
        if goals is None:
            raise ValueError("a heuristic(state, goal) needs a graph, or a puzzle with goal_states")
        return lambda state: min((function(state, goal) for goal in goals), default=inf)

    def _own_heuristic(self) -> Callable[..., float]:
        """Return the puzzle's heuristic, or 0 wherever that might not be a lower bound."""
        puzzle, original = self.puzzle, self.puzzle and original_of(self.puzzle)
        if not implements(original, HasHeuristic):
            raise ValueError(
                "this search needs a lower bound on the moves to a goal: pass heuristic=, "
                "or give the puzzle a heuristic(state) method"
            )
        classes = type(original).__mro__
        if not can_rely_on(original, HasHeuristic):
            parent = next(cls for cls in classes if "heuristic" in vars(cls))
            warn_caller(RuntimeWarning(_INHERITED.format(classes[0].__name__, parent.__name__)))
        if can_rely_on(puzzle, HasHeuristic) and self.has_the_puzzles_distances():
            return puzzle.heuristic
        return lambda state: 0


class PuzzleProblem(Problem):
    """A puzzle, played by ``rules`` that may have one state for each key, or another weight."""

    puzzle: Puzzle

    def __init__(self, puzzle: Puzzle, rules: Puzzle, weight: Weight | None = None) -> None:
        self.puzzle, self._rules, self._weight = puzzle, rules, weight
        self.starts, self.is_goal = [self._kept(puzzle.start)], puzzle.is_goal
        self.moves = priced_moves_of(rules)

    def _kept(self, state: State) -> State:
        return self._rules.kept(state) if isinstance(self._rules, OnePerKey) else state

    def goals(self) -> list[State] | None:
        if not can_rely_on(self.puzzle, HasGoalStates):
            return None
        listed = [as_state(self.puzzle, goal) for goal in goal_states_of(self.puzzle) or ()]
        for goal in listed:
            if not self.is_goal(goal):
                raise ValueError(f"goal_states holds {brief(goal)}, which is_goal rejects")
        return list(map(self._kept, listed))

    def both_ways(self) -> tuple[Sequence[State], tuple[Neighbors, Neighbors]]:
        goals = self.goals()
        if goals is None or not is_reversible(self.puzzle):
            raise ValueError(
                "a bidirectional search needs a graph, or a puzzle that is declared reversible "
                "and whose goals are listed, as in goal_states. A subclass that changes the "
                "rules inherits neither claim"
            )
        return goals, (self.successors, self.successors)

    def successors(self, state: State) -> Iterator[State]:
        for _, after, cost in self.moves(state):
            if cost != 1:
                raise ValueError(NO_COSTS_BOTH_WAYS)
            yield after

    def has_the_puzzles_distances(self) -> bool:
        return self._weight is None or _is_own_weight(self.puzzle, self._weight)


class GraphProblem(Problem):
    """A graph, as it is after any edits."""

    def __init__(self, G: Graph, prices: Prices) -> None:
        self._graph, self._prices, self._goals = G, prices, goals_of(G)
        self.puzzle, self.starts = puzzle_of(G), starts_of(G)
        self.moves, self.is_goal = self._moves, set(self._goals).__contains__

    def _moves(self, state: State) -> Iterator[tuple[None, State, float]]:
        price = self._prices.of_edge
        for after, edge in cast(Any, self._graph)._succ[state].items():
            if (cost := price(state, after, edge)) is not None:
                yield None, after, cost

    def goals(self) -> list[State]:
        return self._goals

    def both_ways(self) -> tuple[Sequence[State], tuple[Neighbors, Neighbors]]:
        if self._prices.weight is not None:
            raise ValueError(NO_COSTS_BOTH_WAYS)
        G: Any = self._graph
        return self._goals, (G._succ.__getitem__, G._pred.__getitem__)

    def has_the_puzzles_distances(self) -> bool:
        return _is_own_weight(self.puzzle, self._prices.weight) and not first_addition(self._graph)


def _look_up(estimates: Mapping[State, float], state: State, missing: float) -> float:
    try:
        return estimates[state]  # and not `get`, which passes over a defaultdict's default
    except KeyError:
        return missing


def _is_own_weight(puzzle: Puzzle | None, weight: Weight | None) -> bool:
    return puzzle is not None and weight == ("cost" if has_costs(puzzle) else None)


def _takes_a_goal(heuristic: Callable[..., float]) -> bool:
    """Say whether a heuristic takes a goal too, as networkx's do."""
    try:
        signature_of(heuristic).bind(None)
    except TypeError:
        return True
    except ValueError:  # built in, with no signature
        return False
    return False
