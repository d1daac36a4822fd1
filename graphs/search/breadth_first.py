"""The default search: networkx's BFS, on a graph or on as much of one as it takes."""

import warnings
from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise
from typing import Any, cast

import networkx as nx

from graphs.compile.collector import collector_paused
from graphs.compile.compiler import compile_table
from graphs.compile.digraph import to_digraph
from graphs.compile.limits import Limits
from graphs.compile.scope import Scope
from graphs.compile.table import Play, Table
from graphs.display.progress import Progress
from graphs.model.aliases import State
from graphs.model.board_rules import BoardRules
from graphs.model.graph import Graph
from graphs.model.puzzle import Puzzle
from graphs.search.replaying import is_legal

_BROKEN_CONTRACT = (
    "the rules answer differently in the same surroundings, so the puzzle is searched again, "
    "state by state: graphs.check(puzzle) may name the cause"
)


def tree_edges(G: Graph, starts: Sequence[State]) -> Iterator[tuple[State, State]]:
    """The edges by which a BFS first finds each state."""
    if len(starts) == 1:
        successors = cast(Any, G)._succ.__getitem__  # `G.successors` costs a fifth of the search
        return iter(nx.generic_bfs_edges(G, starts[0], successors))
    return _tree_edges_from_many(G, starts)


def _tree_edges_from_many(G: Graph, starts: Sequence[State]) -> Iterator[tuple[State, State]]:
    """networkx's own search from many starts puts them in a set, which loses their order."""
    queue, seen = list(starts), set(starts)
    for state in queue:
        for after in G[state]:
            if after not in seen:
                seen.add(after)
                queue.append(after)
                yield state, after


def nearest(G: Graph, starts: Sequence[State], targets: Collection[State]) -> list[State] | None:
    """A shortest path to any of the targets."""
    targets = set(targets)
    for start in filter(targets.__contains__, starts):
        return [start]
    edges = []
    for edge in tree_edges(G, starts) if targets else ():
        edges.append(edge)
        if edge[1] in targets:
            break
    else:
        return None
    return _path_to_last(edges)


def _path_to_last(edges: list[tuple[State, State]]) -> list[State]:
    """The way to the state that the last of a search's edges finds."""
    path = [edges[-1][1]]
    for parent, state in reversed(edges):
        if state is path[-1]:  # which spares hashing every state once more
            path.append(parent)
    return path[::-1]


def search_puzzle(puzzle: Puzzle, limits: Limits) -> Play | None:
    """Compile outward as far as the first goal."""
    scope = Scope(to_goal=True, all_edges=limits.engine == "networkx")
    with Progress("states") as progress:
        table = compile_table(puzzle, limits, progress, scope)
        play = _search_table(puzzle, table, limits, progress)
        if play is None or not table.is_spread or is_legal(cast(BoardRules, puzzle), play):
            return play
        warnings.warn(_BROKEN_CONTRACT, RuntimeWarning, stacklevel=5)
        table = compile_table(puzzle, limits, progress, scope, spread=False)
        return _search_table(puzzle, table, limits, progress)


def _search_table(puzzle: Puzzle, table: Table, limits: Limits, progress: Progress) -> Play | None:
    if limits.engine == "scipy":
        return table.shortest()
    if not table.wins(table.reached[-1:])[0]:  # the table ends with its first goal, if it has one
        return None
    with collector_paused():
        G = to_digraph(puzzle, table, progress, is_read_only=True)
        starts = [G.graph["start"]]
        path = _path_to_last(list(tree_edges(G, starts))) if len(G) > 1 else starts
        play = Play([G[u][v]["move"] for u, v in pairwise(path)], path)
        G.clear()  # now, or its views of itself would leave it all to the collector
    return play
