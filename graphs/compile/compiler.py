"""Compiling a puzzle into a transition table, and that into a plain networkx DiGraph."""

from collections import deque
from collections.abc import Callable, Hashable, Iterable
from contextlib import suppress
from itertools import repeat
from numbers import Integral
from operator import setitem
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
from graphs.compile.spread import spread
from graphs.compile.symmetry import OnePerKey
from graphs.compile.table import BEYOND, Scope, Table, objects
from graphs.compile.walk import WalkedTable
from graphs.display.progress import Progress
from graphs.model.aliases import State
from graphs.model.board_rules import BoardRules
from graphs.model.graph import Array, Graph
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
        ``move``. ``G.graph`` holds ``puzzle``, ``start`` and ``goals``.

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
    with Progress("states") as progress, refusing_when_memory_ends():
        table = compile_table(rules, Limits.of("networkx", max_states), progress, scope)
        G = to_digraph(puzzle, table, progress, with_frontier=depth is not None)
    if scope.starts:
        G.graph["starts"] = scope.starts
    if isinstance(rules, OnePerKey):
        rules.verify_key()
        G.graph["key"] = key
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
    """Spread the rules if they allow it, and walk from state to state if not."""
    if may_spread and isinstance(puzzle, BoardRules):
        with suppress(CannotSpread):
            return spread(puzzle, scope, limits, progress)
    return WalkedTable(puzzle, scope, limits, progress)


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
            spread(puzzle, Scope(all_edges=False), Limits.of("scipy", max_states), progress)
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
    shared = _shared_edge_data(table.move_names) if is_read_only else None
    nodes = table.states(range(len(table)))
    states = objects(nodes)
    successors, predecessors = (objects([{} for _ in nodes]) for _ in range(2))
    frontier: list[State] = []
    try:
        for first in range(0, len(nodes), _BLOCK):
            sources, targets, moves = table.edges(first, first + _BLOCK)
            if not (is_within := targets != BEYOND).all():
                if with_frontier:
                    frontier += states[np.unique(sources[~is_within])].tolist()
                sources, targets, moves = sources[is_within], targets[is_within], moves[is_within]
            if shared is None:
                data = _edge_data(table.move_names[moves].tolist())
            else:
                data = shared[moves].tolist()
            # setdefault, so that the first of two moves between the same states names the edge.
            data = list(
                map(dict.setdefault, successors[sources].tolist(), states[targets].tolist(), data)
            )
            _consume(map(setitem, predecessors[targets].tolist(), states[sources].tolist(), data))
            progress.show("linking", first, len(nodes))
    except BaseException:
        successors[:] = predecessors[:] = None  # a notebook keeps the frames of its last exception
        raise
    G: Any = nx.DiGraph(puzzle=puzzle, start=nodes[0], goals=tuple(states[table.goals]))
    if with_frontier:
        G.graph["frontier"] = tuple(frontier)
    G._node.update(zip(nodes, repeat({}) if is_read_only else [{} for _ in nodes]))
    G._succ.update(zip(nodes, successors.tolist()))
    G._pred.update(zip(nodes, predecessors.tolist()))
    return G  # type: ignore[no-any-return]


def _edge_data(moves: Iterable[str]) -> list[dict[str, object]]:
    return [{"weight": 1, "move": move} for move in moves]


def _shared_edge_data(names: Array) -> Array:
    # By identity, since users need not make their names hashable.
    ids = np.fromiter(map(id, names), np.uintp, len(names))
    _, firsts, places = np.unique(ids, return_index=True, return_inverse=True)
    return objects(_edge_data(names[firsts]))[places]


def _consume(iterator: Iterable[object]) -> None:
    deque(iterator, maxlen=0)
