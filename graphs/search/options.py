"""The options of a search, and which of them go together."""

from collections.abc import Mapping, Set
from math import inf
from typing import Any, Literal, NamedTuple, TypeAlias, get_args

import networkx as nx

from graphs.checks.claims import Claims
from graphs.common.aliases import Key, State, Weight
from graphs.common.wording import brief, listed
from graphs.search.heuristics import Heuristic
from graphs.search.methods import A_HEURISTIC, BOTH_ENDS, METHODS, SOLVING_METHODS, Method

Engine: TypeAlias = Literal["networkx", "scipy"]

GRAPH_UP_TO = 100_000
"""By default a search builds a DiGraph if it has no more states, as in the founding problems."""

_ENGINES = (None, *get_args(Engine))
_UNIFORM_COST = ("ucs", "uniform", "uniform-cost", "uniform_cost", "uniform cost")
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

    def check(self, subject: object, methods: Mapping[str, Method] = SOLVING_METHODS) -> None:
        """Refuse an option that is unknown, or that cannot apply to this graph or puzzle."""
        if not isinstance(self.method, str) or self.method not in methods:
            known = f"method is {listed(map(repr, methods), 'or')}, not {brief(self.method)}"
            if str(self.method).lower() in _UNIFORM_COST:
                raise ValueError(f'{known}: uniform-cost search is "dijkstra"')
            others = listed(f'"{name}"' for name in METHODS if name not in methods)
            raise ValueError(f"{known}; graphs.trace also has {others}" if others else known)
        if self.engine not in _ENGINES:
            raise ValueError(f'engine is "networkx" or "scipy", not {brief(self.engine)}')
        if self.seconds is not None and not self.seconds > 0:
            raise ValueError(f"seconds must be positive, not {brief(self.seconds)}")
        if self.max_states is not None and self.max_states < 1:
            raise ValueError(f"max_states must be at least 1, not {self.max_states}")
        if self.heuristic is not None and methods[self.method].needs != A_HEURISTIC:
            informed = (f'"{name}"' for name, m in methods.items() if m.needs == A_HEURISTIC)
            raise ValueError(f"a heuristic is for method={listed(informed, 'or')}")
        if not isinstance(subject, nx.Graph):
            return
        if self.engine == "scipy":
            raise ValueError('engine="scipy" takes a puzzle, as it would not see edits to a graph')
        for name, reason in _NOT_FOR_GRAPHS.items():
            counts_expansions = name == "max_states" and methods[self.method].deepens
            if getattr(self, name) is not None and not counts_expansions:
                raise ValueError(f"{name}= takes a puzzle: {reason}")

    @property
    def is_nearest_first(self) -> bool:
        """Whether the search takes every state in turn: breadth first, or by its cost."""
        return self.method in ("bfs", "dijkstra")

    @property
    def graph_up_to(self) -> float:
        """The most states for which such a search of a puzzle with no costs builds a graph."""
        return {"networkx": inf, "scipy": 0, None: GRAPH_UP_TO}[self.engine]

    @property
    def advice(self) -> list[str]:
        """The other options of ``solve`` that could get this search past a limit."""
        advice = ["engine"] if self.engine == "networkx" else []
        if self.is_nearest_first:
            advice.append("method")
        if self.method == "astar":
            advice.append("less memory")
        return advice

    def claims(self, tested: Set[str]) -> Claims:
        """Say what this search takes on the user's word, given the claims that need no check."""
        needs = METHODS[self.method].needs
        has_our_heuristic = self.heuristic is None and "heuristic" in tested
        has_our_ends = self.weight is None and tested >= {"reversible", "goal_states"}
        return Claims(
            heuristic=needs == A_HEURISTIC and not has_our_heuristic,
            both_ends=needs == BOTH_ENDS and not has_our_ends,
            is_exhaustive=needs is None,
        )
