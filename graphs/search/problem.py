"""Posing a graph or a puzzle for the searches that are not networkx's."""

import inspect
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import filterfalse, repeat
from math import inf
from typing import NamedTuple, TypeAlias

from graphs.compile import OnePerKey
from graphs.model.aliases import State
from graphs.model.errors import warn_caller
from graphs.model.graph import Graph
from graphs.model.moves import has_costs, priced_moves_of
from graphs.model.protocols import (
    HasGoalStates,
    HasHeuristic,
    MayBeReversible,
    goal_states_of,
    is_reversible,
    members_of,
    offers,
    vouches,
)
from graphs.model.puzzle import Puzzle, as_state, require_puzzle
from graphs.model.states import require_state
from graphs.model.wording import brief
from graphs.search.comparison import first_addition
from graphs.search.graph_attributes import goals_of, puzzle_of, starts_of
from graphs.search.prices import Prices, Weight

Heuristic: TypeAlias = Callable[..., float] | Mapping[State, float]
Moves: TypeAlias = Callable[[State], Iterable[tuple[object, State, float]]]

_INHERITED = (
    "{0} changes the rules, but inherits `{1}`, which may be false of it and give a wrong answer. "
    "If it still holds, say so in the class: `{1} = {2}.{1}`"
)


class Problem(NamedTuple):
    """What a search needs, whether it comes from a graph or from a puzzle."""

    starts: Sequence[State]
    moves: Moves
    is_goal: Callable[[State], bool]
    ends: Callable[[], tuple[Sequence[State] | None, Moves | None]]
    """Gives all the goals if they can be listed, and the moves into a state if they are known."""
    find_heuristic: Callable[[], Callable[[State], float] | None]
    """Gives the puzzle's own heuristic, if it has one."""

    @classmethod
    def of_graph(cls, G: Graph, prices: Prices) -> "Problem":
        goals, puzzle = goals_of(G), puzzle_of(G)

        def moves(state: State) -> Iterator[tuple[None, State, float]]:
            for after, edge in G.succ[state].items():
                if (cost := prices.of_edge(state, after, edge)) is not None:
                    yield None, after, cost

        def own_heuristic() -> Callable[[State], float] | None:
            heuristic = _heuristic_of(puzzle)
            if heuristic is None or (
                _has_own_costs(puzzle, prices.weight) and not first_addition(G)
            ):
                return heuristic
            return lambda state: 0  # the puzzle's is no lower bound in this graph

        def moves_into(state: State) -> Iterator[tuple[None, State, float]]:
            return zip(repeat(None), G.pred[state], repeat(1))

        is_goal = set(goals).__contains__
        return cls(starts_of(G), moves, is_goal, lambda: (goals, moves_into), own_heuristic)

    @classmethod
    def of_puzzle(cls, puzzle: Puzzle, rules: Puzzle, weight: Weight | None = None) -> "Problem":
        """Pose a puzzle, by ``rules`` that may have one state for each key, or another weight."""
        require_puzzle(puzzle)
        require_state(puzzle.start)
        moves = priced_moves_of(rules)

        def kept(state: State) -> State:
            return rules.kept(state) if isinstance(rules, OnePerKey) else state

        def ends() -> tuple[list[State] | None, Moves | None]:
            listed = goal_states_of(puzzle)
            if listed is None:
                return None, None
            listed = [as_state(puzzle, goal) for goal in listed]
            for goal in filterfalse(puzzle.is_goal, listed):
                raise ValueError(f"goal_states holds {brief(goal)}, which is_goal rejects")
            _warn_if_inherited(puzzle, HasGoalStates, MayBeReversible)
            return list(map(kept, listed)), moves if is_reversible(puzzle) else None

        def own_heuristic() -> Callable[[State], float] | None:
            heuristic = _heuristic_of(puzzle)
            is_valid = heuristic is None or weight is None or _has_own_costs(puzzle, weight)
            return heuristic if is_valid else lambda state: 0

        return cls([kept(puzzle.start)], moves, puzzle.is_goal, ends, own_heuristic)

    def estimator(self, heuristic: Heuristic | None) -> Callable[[State], float]:
        """Return a function of one state, from any of the forms that a heuristic may take."""
        if isinstance(heuristic, Mapping):
            return partial(_look_up, heuristic)
        function: Callable[..., float] | None = heuristic or self.find_heuristic()
        if function is None:
            raise ValueError(
                "this search needs a lower bound on the moves to a goal: pass heuristic=, "
                "or give the puzzle a heuristic(state) method"
            )
        if not _takes_a_target(function):
            return function
        goals, _ = self.ends()
        if goals is None:
            raise ValueError("a heuristic(state, goal) needs a graph, or a puzzle with goal_states")
        return lambda state: min((function(state, goal) for goal in goals), default=inf)


def _look_up(estimates: Mapping[State, float], state: State) -> float:
    try:
        return estimates[state]  # and not `get`, which passes over a defaultdict's default
    except KeyError:
        return inf


def _heuristic_of(puzzle: Puzzle | None) -> Callable[[State], float] | None:
    _warn_if_inherited(puzzle, HasHeuristic)
    return puzzle.heuristic if offers(puzzle, HasHeuristic) else None


def _has_own_costs(puzzle: Puzzle | None, weight: Weight | None) -> bool:
    return puzzle is not None and weight == ("cost" if has_costs(puzzle) else None)


def _warn_if_inherited(puzzle: Puzzle | None, *protocols: type) -> None:
    for protocol in protocols:
        if offers(puzzle, protocol) and not vouches(puzzle, protocol):
            (name,), puzzle_class = members_of(protocol), type(puzzle)
            parent = next(cls for cls in puzzle_class.__mro__ if name in vars(cls))
            text = _INHERITED.format(puzzle_class.__name__, name, parent.__name__)
            warn_caller(RuntimeWarning(text))


def _takes_a_target(heuristic: Callable[..., float]) -> bool:
    """Say whether a heuristic takes a goal too, as networkx's do."""
    try:
        inspect.signature(heuristic).bind(None)
    except TypeError:
        return True
    except ValueError:  # built in, with no signature
        return False
    return False
