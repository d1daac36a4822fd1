"""Turning a transition table into a plain networkx DiGraph."""

from collections import deque
from collections.abc import Iterable
from operator import setitem
from typing import Any

import networkx as nx
import numpy as np

from graphs.compile.collector import collector_paused
from graphs.compile.compiler import compile_table
from graphs.compile.limits import MAX_GRAPH_STATES, Limits
from graphs.compile.table import Table, objects
from graphs.display.progress import Progress
from graphs.model.graph import Graph
from graphs.model.puzzle import Puzzle

_STRIDE = 2_000


def state_graph(puzzle: Puzzle, *, max_states: int = MAX_GRAPH_STATES) -> Graph:
    """Compile a puzzle into a DiGraph of all the states reachable from its start.

    Parameters
    ----------
    puzzle
        Any object with ``start``, ``moves`` and ``is_goal``.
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
    >>> G = state_graph(graphs.Monocycle.examples()[1])
    >>> G.number_of_nodes(), G.number_of_edges()
    (1080, 2710)
    """
    with Progress("states") as progress:
        table = compile_table(puzzle, Limits.of("networkx", max_states), progress)
        with collector_paused():
            return to_digraph(puzzle, table, progress)


def to_digraph(puzzle: Puzzle, table: Table, progress: Progress) -> Graph:
    """The one place that fills networkx's adjacency dicts directly, for thrice the speed."""
    reached = table.reached
    positions = np.empty(len(table.is_goal), np.int32)
    positions[reached] = np.arange(len(reached))
    states = objects(table.states(reached))
    successors, predecessors = (objects([{} for _ in range(len(states))]) for _ in range(2))
    try:
        for first in range(0, len(states), _STRIDE):
            block = slice(first, first + _STRIDE)
            sources, targets, moves = table.edges(reached[block])
            sources, targets = sources + first, positions[targets]
            data = [{"weight": 1, "move": move} for move in moves.tolist()]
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
    G: Any = nx.DiGraph(puzzle=puzzle, start=nodes[0], goals=tuple(states[table.is_goal[reached]]))
    G._node.update({state: {} for state in nodes})
    G._succ.update(zip(nodes, successors.tolist()))
    G._pred.update(zip(nodes, predecessors.tolist()))
    return G  # type: ignore[no-any-return]


def _consume(iterator: Iterable[object]) -> None:
    deque(iterator, maxlen=0)
