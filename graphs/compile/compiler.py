"""Compiling a puzzle into a transition table, and that into a plain networkx DiGraph."""

from collections import deque
from collections.abc import Callable, Hashable, Iterable
from contextlib import suppress
from itertools import chain, compress, repeat
from numbers import Integral
from operator import is_not, setitem
from typing import Any

import networkx as nx
import numpy as np

from graphs.compile.decision_trees import CannotSpread
from graphs.compile.limits import (
    MAX_GRAPH_STATES,
    Limits,
    collector_paused,
    refusing_when_memory_ends,
)
from graphs.compile.spread import spread_table
from graphs.compile.symmetry import OnePerKey, verifying_key
from graphs.compile.table import BEYOND, Edges, Scope, Table, objects
from graphs.compile.walk import WalkedTable
from graphs.display.progress import Progress
from graphs.model.aliases import State
from graphs.model.board_rules import BoardRules
from graphs.model.errors import TooManyStates
from graphs.model.graph import Array, Graph
from graphs.model.moves import CostsFound, warn_if_unnamed
from graphs.model.puzzle import Puzzle, S, as_state, require_puzzle
from graphs.model.states import require_state
from graphs.model.wording import brief

_BLOCK = 2_000
"""The states whose edges are linked at once."""


def state_graph(
    puzzle: Puzzle[S],
    *,
    depth: int | None = None,
    starts: Iterable[State] | None = None,
    key: Callable[[S], Hashable] | None = None,
    max_states: int = MAX_GRAPH_STATES,
) -> "nx.DiGraph[S]":
    """Compile a puzzle into a DiGraph of the states that can be reached.

    Parameters
    ----------
    puzzle
        Any object with ``start``, ``moves`` and ``is_goal``.
    depth
        Hold only the states within this many moves. ``G.graph["frontier"]`` then has those whose
        moves lead beyond, and whatever depends on the rest is reported as unknown.
    starts
        Grow from all these states, kept in ``G.graph["starts"]``. Distances are from the nearest.
    key
        A function of a state. One state is kept for each key, such as one of each mirror pair.
    max_states
        The most states to compile.

    Returns
    -------
    networkx.DiGraph
        Its nodes are the states, in breadth-first order. Each edge has ``weight=1`` and its
        ``move``, and one that several moves share has all their names in ``moves``. ``G.graph``
        holds ``puzzle``, ``start`` and ``goals``. If moves have costs, each edge has the least as
        ``cost``, and ``G.graph["weight"]`` is ``"cost"``.

    Raises
    ------
    TooManyStates
        If there are more than ``max_states``, before the graph's memory is spent.

    Examples
    --------
    >>> sample = graphs.Monocycle.examples()[1]
    >>> G = state_graph(sample)
    >>> G.number_of_nodes(), G.number_of_edges(), len(state_graph(sample, depth=10))
    (1080, 2710, 117)
    """
    require_puzzle(puzzle)
    if depth is not None and (not isinstance(depth, Integral) or depth < 0):
        raise ValueError(f"depth is a whole number of moves, 0 or more, not {brief(depth)}")
    rules = puzzle if key is None else OnePerKey(puzzle, key)
    scope = Scope(() if starts is None else _distinct_starts(puzzle, rules, starts), depth)
    limits = Limits.for_graph(max_states).advising(*["depth"] * (depth is None))
    with Progress("states") as progress, refusing_when_memory_ends("depth"):
        with verifying_key(rules):
            try:
                table = compile_table(rules, limits, progress, scope)
            except CostsFound:
                table = WalkedTable(rules, scope, limits, progress, has_costs=True)
        G = to_digraph(puzzle, table, progress, with_frontier=depth is not None)
    if scope.starts:
        G.graph["starts"] = scope.starts
    if key is not None:
        G.graph["key"] = key
    if not G.graph["goals"] and not G.graph.get("frontier"):
        warn_if_unnamed(puzzle, G.graph["start"])
    return G


def _distinct_starts(puzzle: Puzzle, rules: Puzzle, starts: Iterable[State]) -> tuple[State, ...]:
    if isinstance(starts, str) or hasattr(starts, "_fields"):
        raise TypeError("starts is a list of states: for one, write starts=[state]")
    typed = [as_state(puzzle, start) for start in starts]
    if not typed:
        raise ValueError("starts is empty")
    for start in typed:
        require_state(start)
    return tuple(dict.fromkeys(map(rules.kept, typed) if isinstance(rules, OnePerKey) else typed))


def compile_table(
    puzzle: Puzzle, limits: Limits, progress: Progress, scope: Scope, *, may_spread: bool = True
) -> Table:
    """Spread the rules if they allow it, and walk from state to state if not.

    A walk raises ``CostsFound`` if it meets a move with a cost.
    """
    if may_spread and isinstance(puzzle, BoardRules):
        with suppress(CannotSpread):
            return spread_table(puzzle, scope, limits, progress)
    return WalkedTable(puzzle, scope, limits, progress, has_costs=False)


def is_as_compiled(G: Graph, puzzle: Puzzle) -> bool:
    """Say whether a board puzzle's graph has just the states, edges and goals of a fresh one.

    This is far quicker than asking the rules about each state. False may also mean "cannot tell".
    """
    try:
        with Progress("states") as progress:
            table = spread_table(puzzle, Scope(), Limits.for_graph(len(G)), progress)
    except (CannotSpread, TooManyStates):
        return False
    nodes = list(G)
    with collector_paused():
        if table.has_costs or nodes != table.states(range(len(table))):
            return False
    states, edges = objects(nodes), table.edges(0, len(table))
    _, firsts = np.unique(
        edges.sources.astype(np.int64) * len(G) + edges.targets, return_index=True
    )
    firsts.sort()  # parallel moves are one edge
    successors = [after for _, after in G.adjacency()]
    return bool(
        list(G.graph.get("goals", ())) == states[table.goals].tolist()
        and list(map(len, successors)) == np.bincount(edges.sources[firsts], None, len(G)).tolist()
        and list(chain.from_iterable(successors)) == states[edges.targets[firsts]].tolist()
    )


def why_not_spread(puzzle: Puzzle, *, max_states: int | None = None) -> str | None:
    """Compile a puzzle, and say why its rules were not spread over the board.

    Spreading is many times as quick as walking from state to state, and gives the same graph.

    Parameters
    ----------
    puzzle
        Any puzzle.
    max_states
        The most states to compile.

    Returns
    -------
    str or None
        The reason, or None if the rules were spread.

    Examples
    --------
    >>> why_not_spread(graphs.Monocycle.examples()[1]) is None
    True
    >>> why_not_spread(graphs.Sokoban.examples()[0])
    'only a BoardPuzzle has rules that can be spread'
    """
    require_puzzle(puzzle)
    with Progress("states") as progress:
        try:
            spread_table(puzzle, Scope(graph_up_to=0), Limits.for_search(max_states), progress)
        except CannotSpread as obstacle:
            return str(obstacle)
    return None


@collector_paused()
def to_digraph(
    puzzle: Puzzle,
    table: Table,
    progress: Progress,
    *,
    with_frontier: bool = False,
    is_read_only: bool = False,
) -> Graph:
    """Build a table's graph by filling networkx's adjacency dicts, which is thrice as quick.

    In a graph that is only searched and then dropped, equal attribute dicts are one dict.
    """
    shared = _shared_edge_data(table.move_names) if is_read_only and not table.has_costs else None
    nodes = table.states(range(len(table)))
    states = objects(nodes)
    successors, predecessors = (objects([{} for _ in nodes]) for _ in range(2))
    frontier: list[State] = []
    try:
        for first in range(0, len(nodes), _BLOCK):
            edges = table.edges(first, first + _BLOCK)
            if not (is_within := edges.targets != BEYOND).all():
                if with_frontier:
                    frontier += states[np.unique(edges.sources[~is_within])].tolist()
                edges = Edges._make(None if part is None else part[is_within] for part in edges)
            sources, targets = edges.sources, edges.targets
            data = _edge_data(table, edges) if shared is None else shared[edges.moves].tolist()
            # setdefault, so that the first of two moves between the same states is the edge.
            kept = list(
                map(dict.setdefault, successors[sources].tolist(), states[targets].tolist(), data)
            )
            _consume(map(setitem, predecessors[targets].tolist(), states[sources].tolist(), kept))
            if shared is None:
                for edge, parallel in compress(zip(kept, data), map(is_not, kept, data)):
                    _add_move(edge, parallel)
            progress.show("linking", first, len(nodes))
    except BaseException:
        successors[:] = predecessors[:] = None  # a notebook keeps the frames of its last exception
        raise
    G: Any = nx.DiGraph(puzzle=puzzle, start=nodes[0], goals=tuple(states[table.goals]))
    if with_frontier:
        G.graph["frontier"] = tuple(frontier)
    if table.has_costs:
        G.graph["weight"] = "cost"
    G._node.update(zip(nodes, repeat({}) if is_read_only else [{} for _ in nodes]))
    G._succ.update(zip(nodes, successors.tolist()))
    G._pred.update(zip(nodes, predecessors.tolist()))
    return G  # type: ignore[no-any-return]


def _edge_data(table: Table, edges: Edges) -> list[dict[str, Any]]:
    names = table.move_names[edges.moves].tolist()
    if edges.costs is None:
        return [{"weight": 1, "move": name} for name in names]
    return [{"weight": 1, "move": name, "cost": c} for name, c in zip(names, edges.costs.tolist())]


def _add_move(edge: dict[str, Any], parallel: dict[str, Any]) -> None:
    """Let an edge stand for one more move between the same states."""
    edge.setdefault("moves", [edge["move"]]).append(parallel["move"])
    if "cost" in edge:
        edge.setdefault("costs", [edge["cost"]]).append(parallel["cost"])
        edge["cost"] = min(edge["cost"], parallel["cost"])


def _shared_edge_data(names: Array) -> Array:
    # By identity, since users need not make their names hashable.
    ids = np.fromiter(map(id, names), np.uintp, len(names))
    _, firsts, places = np.unique(ids, return_index=True, return_inverse=True)
    return objects([{"weight": 1, "move": name} for name in names[firsts]])[places]


def _consume(iterator: Iterable[object]) -> None:
    deque(iterator, maxlen=0)
