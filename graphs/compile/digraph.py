"""Turning a transition table into a plain networkx DiGraph."""

from collections import deque
from collections.abc import Iterable
from itertools import repeat
from numbers import Integral
from operator import setitem
from typing import Any

import networkx as nx
import numpy as np

from graphs.compile.classes import Key, OnePerKey
from graphs.compile.collector import collector_paused
from graphs.compile.compiler import compile_table
from graphs.compile.limits import MAX_GRAPH_STATES, Limits, refusing_when_memory_ends
from graphs.compile.scope import Scope
from graphs.compile.table import Table, objects
from graphs.display.progress import Progress
from graphs.model.aliases import State
from graphs.model.graph import Array, Graph
from graphs.model.puzzle import Puzzle, as_state, require_puzzle
from graphs.model.states import require_state
from graphs.model.wording import brief

_STRIDE = 2_000


def state_graph(
    puzzle: Puzzle,
    *,
    depth: int | None = None,
    starts: Iterable[State] | None = None,
    key: Key | None = None,
    max_states: int = MAX_GRAPH_STATES,
) -> Graph:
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
        with collector_paused():
            G = to_digraph(puzzle, table, progress, with_frontier=depth is not None)
    if scope.starts:
        G.graph["starts"] = scope.starts
    if isinstance(rules, OnePerKey):
        rules.vet_further()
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


def to_digraph(
    puzzle: Puzzle,
    table: Table,
    progress: Progress,
    *,
    with_frontier: bool = False,
    is_read_only: bool = False,
) -> Graph:
    """The one place that fills networkx's adjacency dicts directly, for thrice the speed.

    In a graph that is only searched and then dropped, equal attribute dicts are one dict.
    """
    shared = _shared_edge_data(table.move_names) if is_read_only else None
    reached = table.reached
    positions = np.full(table.size, -1, np.int32)
    positions[reached] = np.arange(len(reached))
    states = objects(table.states(reached))
    successors, predecessors = (objects([{} for _ in range(len(states))]) for _ in range(2))
    frontier: list[State] = []
    try:
        for first in range(0, len(states), _STRIDE):
            block = slice(first, first + _STRIDE)
            sources, targets, moves = table.edges(reached[block])
            sources, targets = sources + first, positions[targets]
            if not (is_within := targets >= 0).all():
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
            progress.show("linking", first, len(states))
    except BaseException:
        successors[:] = predecessors[:] = None  # a notebook keeps the frames of its last exception
        raise
    nodes = states.tolist()
    G: Any = nx.DiGraph(puzzle=puzzle, start=nodes[0], goals=tuple(states[table.wins(reached)]))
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
