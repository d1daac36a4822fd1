"""The options of a search: which of them go together, and what they do to a puzzle."""

from collections.abc import Callable, Mapping
from math import inf
from typing import Any, Literal, NamedTuple, TypeAlias, get_args

import networkx as nx

from graphs.compile.budget import Budget
from graphs.compile.keys import OnePerKey
from graphs.model.aliases import Key, State
from graphs.model.protocols import goal_states_of
from graphs.model.puzzle import Puzzle, require_puzzle, require_state
from graphs.model.rerouted import rerouted
from graphs.model.wording import brief, listed
from graphs.search.prices import Weight as Weight
from graphs.search.prices import repriced

Method: TypeAlias = Literal["bfs", "dijkstra", "astar", "greedy", "bidirectional"]
Engine: TypeAlias = Literal["networkx", "scipy"]
Heuristic: TypeAlias = Callable[..., float] | Mapping[State, float]

GRAPH_UP_TO = 100_000
"""By default a search builds a DiGraph if it has no more states, as in the founding problems."""

_METHODS, _ENGINES = get_args(Method), (None, *get_args(Engine))
_NOT_FOR_GRAPHS = {
    "key": "pass it to state_graph, or solve the puzzle itself",
    "max_states": "a graph is in memory already",
    "seconds": "a graph has been searched once already",
}


class Options(NamedTuple):
    """The arguments of ``solve``, which its siblings share."""

    start: State = None
    goal: Any = None
    method: str = "bfs"
    heuristic: Heuristic | None = None
    weight: Weight | None = None
    key: Key | None = None
    engine: Engine | None = None
    max_states: int | None = None
    seconds: float | None = None

    def check(self, problem: object) -> None:
        """Refuse an option that is unknown, or that cannot apply to this problem."""
        if self.method not in _METHODS:
            raise ValueError(
                f"method is {listed(map(repr, _METHODS), 'or')}, not {brief(self.method)}; "
                'graphs.trace also has "dfs"'
            )
        if self.engine not in _ENGINES:
            raise ValueError(f'engine is "networkx" or "scipy", not {brief(self.engine)}')
        if self.seconds is not None and not self.seconds > 0:
            raise ValueError(f"seconds must be positive, not {brief(self.seconds)}")
        if self.max_states is not None and self.max_states < 1:
            raise ValueError(f"max_states must be at least 1, not {self.max_states}")
        if self.heuristic is not None and self.method not in ("astar", "greedy"):
            raise ValueError('a heuristic is for method="astar" or "greedy"')
        if not isinstance(problem, nx.Graph):
            return
        if self.engine == "scipy":
            raise ValueError('engine="scipy" takes a puzzle, as it would not see edits to a graph')
        for name, reason in _NOT_FOR_GRAPHS.items():
            if getattr(self, name) is not None:
                raise ValueError(f"{name}= takes a puzzle: {reason}")

    def applied_to(self, puzzle: Puzzle) -> tuple[Puzzle, Puzzle]:
        """Return the puzzle with its start and goal, and the same under the weight and the key."""
        require_puzzle(puzzle)
        if self.start is not None or self.goal is not None:
            puzzle = rerouted(puzzle, self.start, self.goal)
        require_state(puzzle.start)
        rules = puzzle if self.weight is None else repriced(puzzle, self.weight)
        if self.key is None:
            return puzzle, rules
        goals = None if self.goal is None else goal_states_of(puzzle)
        return puzzle, OnePerKey(rules, self.key, goals or ())

    @property
    def is_exhaustive(self) -> bool:
        """Whether the search takes every state in turn, nearest first."""
        return self.method in ("bfs", "dijkstra")

    @property
    def graph_up_to(self) -> float:
        return {"networkx": inf, "scipy": 0, None: GRAPH_UP_TO}[self.engine]

    def budget(self) -> Budget:
        for_graph = self.engine == "networkx"
        advice = ("engine",) * for_graph + ("method",) * self.is_exhaustive
        return Budget(self.max_states, for_graph=for_graph, seconds=self.seconds, advice=advice)
