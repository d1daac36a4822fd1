"""A puzzle or a graph, as the searches see it."""

import inspect
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import filterfalse, repeat
from math import inf
from typing import Literal, NamedTuple, TypeAlias, cast

from graphs.compile.classes import OnePerKey
from graphs.model.aliases import State
from graphs.model.graph import Graph
from graphs.model.protocols import HasHeuristic, goal_states_of, is_reversible, offers
from graphs.model.puzzle import Puzzle, as_state, moves_of, require_pairs, require_puzzle
from graphs.model.states import require_state
from graphs.model.wording import brief
from graphs.search.graph_attributes import goals_of, puzzle_of, starts_of

Method: TypeAlias = Literal["bfs", "astar", "bidirectional"]
Heuristic: TypeAlias = Callable[..., float] | Mapping[State, float]
Parents: TypeAlias = dict[State, State]
"""Each state found, and the one before it. A start's is None, which is no state."""


class Problem(NamedTuple):
    starts: Sequence[State]
    moves: Callable[[State], Iterable[tuple[object, State]]]
    is_goal: Callable[[State], bool]
    goals: Callable[[], Sequence[State] | None]
    """All the goals, if they can be listed."""
    moves_into: Callable[[State], Iterable[tuple[object, State]]] | None
    puzzle: object

    @classmethod
    def of_graph(cls, G: Graph) -> "Problem":
        goals = goals_of(G)
        return cls(
            starts_of(G),
            lambda state: zip(repeat(None), G.succ[state]),
            set(goals).__contains__,
            lambda: goals,
            lambda state: zip(repeat(None), G.pred[state]),
            puzzle_of(G) if _has_the_rules_goals(G) else None,
        )

    @classmethod
    def of_puzzle(cls, puzzle: Puzzle, rules: Puzzle) -> "Problem":
        """``rules`` is the puzzle itself, or the puzzle with one state for each key."""
        require_puzzle(puzzle)
        require_state(puzzle.start)
        require_pairs(puzzle, puzzle.start)

        def goals() -> list[State] | None:
            listed = goal_states_of(puzzle)
            if listed is None:
                return None
            listed = [as_state(puzzle, goal) for goal in listed]
            for goal in filterfalse(puzzle.is_goal, listed):
                raise ValueError(f"goal_states holds {brief(goal)}, which is_goal rejects")
            return list(map(rules.kept, listed)) if isinstance(rules, OnePerKey) else listed

        start = rules.kept(puzzle.start) if isinstance(rules, OnePerKey) else puzzle.start
        moves = moves_of(rules)
        moves_into = moves if is_reversible(puzzle) else None
        return cls([start], moves, puzzle.is_goal, goals, moves_into, puzzle)

    def estimator(self, heuristic: Heuristic | None) -> Callable[[State], float]:
        """A function of one state, from any of the forms that a heuristic may take."""
        if isinstance(heuristic, Mapping):
            return lambda state: heuristic.get(state, inf)
        if heuristic is None:
            if not offers(self.puzzle, HasHeuristic):
                raise ValueError(
                    "this search needs a lower bound on the moves to a goal: pass heuristic=, "
                    "or give the puzzle a heuristic(state) method (an edited graph cannot use it)"
                )
            return self.puzzle.heuristic
        if not _takes_a_target(heuristic):
            return heuristic
        goals = self.goals()
        if goals is None:
            raise ValueError("a heuristic(state, goal) needs a graph, or a puzzle with goal_states")
        return lambda state: min((heuristic(state, goal) for goal in goals), default=inf)


def _has_the_rules_goals(G: Graph) -> bool:
    """With other goals, or moves of a user's making, the puzzle's heuristic is no lower bound."""
    puzzle = puzzle_of(G)
    if not offers(puzzle, HasHeuristic):
        return False
    is_named = all("move" in edge for _, _, edge in G.edges(data=True))
    return is_named and all(map(cast(Puzzle, puzzle).is_goal, goals_of(G)))


def _takes_a_target(heuristic: Callable[..., float]) -> bool:
    """As networkx's heuristics do."""
    try:
        inspect.signature(heuristic).bind(None)
    except TypeError:
        return True
    except ValueError:  # built in, with no signature
        return False
    return False


class Recorder:
    """Hears what a search does. This one forgets it, and ``trace`` has one that does not."""

    def expanding(self, state: State) -> None: ...

    def found(self, state: State) -> None: ...


def path_to(state: State, parents: Parents) -> list[State]:
    path = [state]
    while (parent := parents[path[-1]]) is not None:
        path.append(parent)
    return path[::-1]
