"""Turning a spread search into the DiGraph that the plain compiler would have made."""

from collections import deque
from collections.abc import Collection, Iterable, Iterator
from itertools import chain, compress, repeat
from math import inf
from operator import is_not, setitem
from typing import Any, NamedTuple

import numpy as np

from graphs.common.containers import Array, Graph
from graphs.common.memory import collector_paused
from graphs.common.meter import over
from graphs.common.progress import report
from graphs.compile.exploration import BEYOND
from graphs.compile.fast.decision_trees import GOAL_TEST, YES
from graphs.compile.fast.search import Search
from graphs.compile.linking import add_parallel_move, graph_from, link

_BLOCK = 2_000
"""The states that are asked about at once. What one block teaches the trees, the next can use."""


class Edges(NamedTuple):
    """Legal moves, as the numbers of their states, their places among the names, and leaves."""

    sources: Array
    targets: Array
    moves: Array
    leaves: Array


def graph_of(search: Search, goals: list[int]) -> Graph:
    """Build the graph of a search's scope."""
    board, scope = search.board, search.scope
    expanded = count = search.size
    if search.goal is not None:  # as the plain compiler stops, with the state that leads to it
        is_start = search.goal < search.table.starts
        expanded = 0 if is_start else search.table.first_move(search.goal)[0] + 1
    limit_edges(search, expanded)
    frontier: list[int] = []
    blocks = edge_blocks(search, count, expanded, frontier)
    with collector_paused():
        states = search.table.states(0, count)
        if board.step_cost is None:
            G = _link_with_numpy(search, states, blocks)
        else:
            names, costs = objects(board.trees.moves), objects(board.trees.costs)
            cost_ids = board.trees.cost_ids.array
            columns = (
                (b.sources, b.targets, names.take(b.moves), costs.take(cost_ids.take(b.leaves)))
                for b in blocks
            )
            edges = chain.from_iterable(zip(*map(np.ndarray.tolist, block)) for block in columns)
            G = link(states, edges, has_costs=True)
    G.graph.update(start=states[0], goals=tuple(states[number] for number in goals))
    if scope.cutoff < inf:
        G.graph["frontier"] = tuple(states[number] for number in frontier)
    return G


def goal_numbers(search: Search) -> list[int]:
    if search.scope.goals != "all":
        return [] if search.goal is None else [search.goal]
    goals: list[int] = []
    for first in range(0, search.done, _BLOCK):
        ids = search.table.ids(first, min(first + _BLOCK, search.done))
        if search.is_goal:
            wins = np.array([bool(search.is_goal(state)) for state in search.board.states(ids)])
        else:
            leaves = search.board.known_leaves(ids)[:, : GOAL_TEST + 1]
            search.board.fill_in(leaves, ids)
            wins = leaves[:, GOAL_TEST] == YES
        goals += (wins.nonzero()[0] + first).tolist()
    return goals


def edge_blocks(search: Search, count: int, expanded: int, frontier: list[int]) -> Iterator[Edges]:
    """Yield the moves among the first ``count`` states, and note the ``frontier`` of those."""
    board, numbers = search.board, search.table.numbering(count)
    for first in range(0, expanded, _BLOCK):
        ids = search.table.ids(first, min(first + _BLOCK, expanded))
        leaves = board.known_leaves(ids)
        is_move = leaves > YES
        (rows, move_indices), leaves = is_move.nonzero(), leaves[is_move]
        targets = numbers(ids.take(rows) + board.trees.jumps.array.take(leaves))
        edges = Edges(rows + first, targets, move_indices - 1, leaves)
        if not (is_within := targets != BEYOND).all():
            frontier += np.unique(edges.sources[~is_within]).tolist()
            edges = Edges._make(column[is_within] for column in edges)
        yield edges


def limit_edges(search: Search, expanded: int) -> None:
    budget, table = search.budget, search.table
    if expanded * len(search.board.trees.moves) <= budget.edges:
        return
    blocks = (table.ids(k, min(k + _BLOCK, expanded)) for k in range(0, expanded, _BLOCK))
    if sum((search.board.known_leaves(ids) > YES).sum() for ids in blocks) > budget.edges:
        raise search.meter.refusal(over(budget.edges, "edges"))


def _link_with_numpy(search: Search, nodes: list[Any], blocks: Iterator[Edges]) -> Graph:
    """Do what ``link`` does for moves with no costs, in loops that run in C.

    A graph that is only searched for a goal is never edited, so its equal edges share one dict.
    """
    names, is_shared = objects(search.board.trees.moves), search.seeks_goal
    states, shared = objects(nodes), objects([{"weight": 1, "move": name} for name in names])
    successors, predecessors = (objects([{} for _ in nodes]) for _ in range(2))
    for sources, targets, moves, _ in blocks:
        if is_shared:
            edges = shared[moves].tolist()
        else:
            edges = [{"weight": 1, "move": name} for name in names[moves].tolist()]
        onward, ends = successors[sources].tolist(), states[targets].tolist()
        kept = list(map(dict.setdefault, onward, ends, edges))
        deque(map(setitem, predecessors[targets].tolist(), states[sources].tolist(), kept), 0)
        if not is_shared:
            for k in compress(range(len(kept)), map(is_not, kept, edges)):
                add_parallel_move(onward[k], ends[k], edges[k])
        report("linking", int(sources.max(initial=0)), len(nodes))
    attributes: Iterable[dict[str, Any]] = repeat({}) if is_shared else [{} for _ in nodes]
    return graph_from(nodes, attributes, successors.tolist(), predecessors.tolist())


def objects(items: Collection[object]) -> Array:
    """Make an array of the items themselves, even if they are tuples."""
    return np.fromiter(items, dtype=object, count=len(items))
