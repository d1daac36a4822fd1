"""A puzzle whose moves have no names: bare next states, a dict of neighbors, or a graph."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from types import GeneratorType
from typing import Any

import networkx as nx

from graphs.model.aliases import State
from graphs.model.defined import Board, define
from graphs.model.puzzle import Puzzle, S
from graphs.model.wording import brief

_PLAIN_COLLECTIONS = frozenset({list, tuple, set, GeneratorType})


def from_successors(
    start: S | Callable[[], S],
    successors: "Callable[[S], Iterable[Any]] | Mapping[S, Iterable[Any]] | nx.Graph[S]",
    is_goal: Callable[[S], bool] | State,
    *,
    weighted: bool = False,
    board: Board | None = None,
    reversible: bool = False,
    label: Callable[[S], object] | None = None,
    name: str | None = None,
) -> Puzzle[S]:
    """Make a puzzle whose moves have no names. Each is called by the state that it leads to.

    Parameters
    ----------
    start
        The first state, or a function that returns it.
    successors
        A function from a state to its next states; a dict of lists of them; a dict of dicts of
        costs, as in ``{town: {neighbor: km}}``; or a networkx graph, directed or not, in which an
        edge's ``weight`` is its cost.
    is_goal, board, reversible, label, name
        As for ``define``.
    weighted
        Whether the function, or each list, gives ``(next_state, cost)`` pairs.

    Returns
    -------
    Puzzle
        An object with ``start``, ``moves`` and ``is_goal``.

    Examples
    --------
    >>> graphs.solve(graphs.from_successors(1, lambda n: [n + 1, 2 * n], 10)).states
    [1, 2, 4, 5, 10]
    >>> roads = {"mill": {"ford": 3, "keep": 9}, "ford": {"keep": 4}}
    >>> graphs.solve(graphs.from_successors("mill", roads, "keep"))
    Solution(moves=['ford', 'keep'], cost=7)
    """
    first: Any = start() if callable(start) else start
    moves: Callable[[State], Iterator[Any]]
    if isinstance(successors, nx.Graph):
        if first not in successors:
            raise ValueError(f"the start {brief(first)} is not a node of the graph")
        has_weights = any("weight" in edge for *_, edge in successors.edges(data=True))
        moves = _AlongEdges(successors, has_weights).moves
        reversible = reversible or not successors.is_directed()
    elif isinstance(successors, Mapping) or callable(successors):
        moves = _Successors(successors, weighted).moves
    else:
        raise TypeError(
            f"successors is a function, a dict or a networkx graph, not {brief(successors)}"
        )
    return define(
        lambda: first, moves, is_goal, board=board, reversible=reversible, label=label, name=name
    )


@dataclass(frozen=True)
class _AlongEdges:
    graph: Any
    has_weights: bool

    def moves(self, state: State) -> Iterator[Any]:
        for after, bundle in self.graph.adj[state].items():
            for edge in bundle.values() if self.graph.is_multigraph() else [bundle]:
                if not self.has_weights:
                    yield after, after
                elif (cost := edge.get("weight", 1)) is not None:
                    yield after, after, cost


@dataclass(frozen=True)
class _Successors:
    source: Any
    is_weighted: bool

    def moves(self, state: State) -> Iterator[Any]:
        source, is_weighted = self.source, self.is_weighted
        found = source(state) if callable(source) else source.get(state, ())
        if type(found) not in _PLAIN_COLLECTIONS:  # which spares them the slower tests
            if found is None:
                raise TypeError(f"the successors of {brief(state)} are None: for none, return []")
            if isinstance(found, Mapping):
                if callable(source) and not is_weighted:
                    raise TypeError(
                        f"the successors of {brief(state)} are a dict. If that is {{next_state: "
                        "cost}, pass weighted=True, and if it is {name: next_state}, use "
                        "graphs.define"
                    )
                found, is_weighted = found.items(), True
        if not is_weighted:
            for after in found:
                yield after, after
            return
        for pair in found:
            if not isinstance(pair, tuple | list) or len(pair) != 2:
                raise TypeError(f"weighted successors are (next_state, cost), not {brief(pair)}")
            yield pair[0], pair[0], pair[1]


def has_bare_successors(puzzle: Puzzle) -> bool:
    """Say whether a puzzle came from ``from_successors``."""
    return isinstance(getattr(puzzle.moves, "__self__", None), _Successors | _AlongEdges)
