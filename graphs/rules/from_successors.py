"""A puzzle whose moves have no names: bare next states, a dict of neighbors, or a graph."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from types import GeneratorType
from typing import Any, cast

import networkx as nx
from networkx.classes.coreviews import AtlasView

from graphs.common.aliases import State
from graphs.common.wording import brief
from graphs.model.protocols import goal_states_of
from graphs.model.puzzle import Puzzle, S
from graphs.rules.define import BoardText, Defined, define
from graphs.rules.move_tables import Edges, MoveTable, Neighbors, weighted_pair

_PLAIN_COLLECTIONS = frozenset({list, tuple, set, GeneratorType})


def from_successors(
    start: S | Callable[[], S],
    successors: "Callable[[S], Iterable[Any]] | Mapping[S, Iterable[Any]] | nx.Graph[S]",
    is_goal: Callable[[S], bool] | State,
    *,
    weighted: bool = False,
    board: BoardText | None = None,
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
        costs, as in ``{town: {neighbor: km}}``; or a networkx graph, directed or not, or its
        ``nx.to_dict_of_dicts``. An edge's ``weight`` is its cost, unless ``G.graph["weight"]``
        names another attribute, and ``solve`` can be given any of them as ``weight=``.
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
    if isinstance(successors, Mapping) and _holds_edges(successors):
        successors = _graph_of(successors, first)
    if isinstance(successors, Mapping) and any(
        isinstance(e, Iterator) for e in successors.values()
    ):
        successors = {state: list(entry) for state, entry in successors.items()}
    moves: Callable[[State], Iterator[Any]]
    table: MoveTable | None
    if isinstance(successors, nx.Graph):
        if first not in successors:
            raise ValueError(f"the start {brief(first)} is not a node of the graph")
        weight = _weight_of(successors)
        has_weights = any(edge.get(weight, 1) != 1 for *_, edge in successors.edges(data=True))
        moves = _AlongEdges(successors, has_weights, weight).moves
        table = Edges(successors, has_weights)
        reversible = reversible or not successors.is_directed()
    elif isinstance(successors, Mapping) or callable(successors):
        moves = _Successors(successors, weighted).moves
        table = None if callable(successors) else Neighbors(successors, weighted)
    else:
        raise TypeError(
            f"successors is a function, a dict or a networkx graph, not {brief(successors)}"
        )
    puzzle: Puzzle = define(
        lambda: first, moves, is_goal, board=board, reversible=reversible, label=label, name=name
    )
    if table is not None:
        table.check(first, goal_states_of(puzzle) or ())
    return replace(cast(Defined, puzzle), table=table, has_named_moves=False)


def _holds_edges(table: Mapping[State, Any]) -> bool:
    """Say whether a dict is ``{state: {next_state: attributes}}``, as networkx makes them."""
    entries = (entry for entry in table.values() if isinstance(entry, Mapping))
    return isinstance(next((edge for entry in entries for edge in entry.values()), None), Mapping)


def _graph_of(table: Mapping[State, Any], start: State) -> Any:
    edges = (edge for entry in table.values() for edge in entry.values())
    is_multigraph = all(e and all(isinstance(v, Mapping) for v in e.values()) for e in edges)
    kind: Any = nx.MultiDiGraph if is_multigraph else nx.DiGraph
    G = nx.from_dict_of_dicts(dict(table), kind, is_multigraph)
    G.add_node(start)  # as a dict may leave out a state with no moves
    return G


def _costs_in(neighbors: Mapping[State, Any]) -> Iterator[tuple[State, float]]:
    """Yield the ends and the weights of the edges in ``G[node]``."""
    for after, bundle in neighbors.items():
        for edge in bundle.values() if isinstance(bundle, AtlasView) else [bundle]:
            yield after, edge.get("weight", 1)


def _weight_of(G: Any) -> str:
    """Name the attribute that holds a graph's costs. A state graph keeps them in ``cost``."""
    if isinstance(weight := G.graph.get("weight"), str):
        return weight
    edges = (edge for *_, edge in G.edges(data=True))
    is_ours = all(edge.get("weight") == 1 and {"move", "cost"} <= edge.keys() for edge in edges)
    return "cost" if is_ours else "weight"


@dataclass(frozen=True)
class _AlongEdges:
    graph: Any
    has_weights: bool
    weight: str = "weight"

    def moves(self, state: State) -> Iterator[Any]:
        for after, bundle in self.graph.adj[state].items():
            for edge in bundle.values() if self.graph.is_multigraph() else [bundle]:
                if not self.has_weights:
                    yield after, after
                elif (cost := edge.get(self.weight, 1)) is not None:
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
            if isinstance(found, AtlasView):  # G[node]
                found = list(_costs_in(found)) if is_weighted else list(found)
            elif isinstance(found, Mapping):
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
        for after, cost in map(weighted_pair, found):
            yield after, after, cost
