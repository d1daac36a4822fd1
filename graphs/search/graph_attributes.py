"""Reading ``G.graph`` and the edges of a state graph as they now are, after whatever edits."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from itertools import count, islice, pairwise
from operator import eq
from typing import Any, cast

import networkx as nx

from graphs.compile import lift_path
from graphs.model.aliases import State
from graphs.model.errors import TooManyStates
from graphs.model.graph import Graph
from graphs.model.puzzle import Puzzle, as_state, moves_of
from graphs.model.wording import counted
from graphs.search.solution import Solution

UNNAMED_MOVE = "?"

_EDGES_TO_TRY = 40
_RELABELED = (
    'the nodes have been relabeled, but G.graph["start"] and G.graph["goals"] still name the old '
    'states: relabel those too, and set G.graph["puzzle"] to None'
)


def start_of(G: Graph) -> State:
    """Return the start, which an edit may have removed from the graph."""
    if not isinstance(G, nx.DiGraph):
        advice = "call graphs.state_graph(puzzle) first"
        if isinstance(G, nx.Graph):
            advice = "moves have a direction, so use the DiGraph"
        raise TypeError(f"expected a state graph, got {type(G).__name__}: {advice}")
    if "start" not in G.graph or "goals" not in G.graph:
        raise ValueError('a state graph has G.graph["start"] and G.graph["goals"]')
    return _own(G, [G.graph["start"]])[0]


def starts_of(G: Graph) -> list[State]:
    """List the starts that are in the graph. Moving ``G.graph["start"]`` replaces them all."""
    start, starts = start_of(G), G.graph.get("starts", ())
    if _is_relabeled(G, start):
        raise ValueError(_RELABELED)
    return _present(G, starts if start in starts else [start])


def goals_of(G: Graph) -> list[State]:
    start_of(G)
    goals = G.graph["goals"]
    is_one_state = isinstance(goals, Hashable) and goals != () and goals in G
    if not isinstance(goals, Iterable) or (is_one_state and not _present(G, goals)):
        raise ValueError('G.graph["goals"] is a collection of states: for one, write [state]')
    return _present(G, goals)


def frontier_of(G: Graph) -> list[State]:
    """Return the states that have moves which the graph was cut short of."""
    return _present(G, G.graph.get("frontier", ()))


def puzzle_of(G: Graph) -> Puzzle | None:
    start_of(G)
    return G.graph.get("puzzle")


def move_of(edge: Mapping[Any, Any]) -> str:
    """Name an edge's move. In a MultiDiGraph, the first of several edges counts."""
    if "move" in edge:
        return cast(str, edge["move"])
    is_several = bool(edge) and all(isinstance(item, Mapping) for item in edge.values())
    return move_of(next(iter(edge.values()))) if is_several else UNNAMED_MOVE


def solution_along(G: Graph, path: Sequence[State]) -> Solution:
    puzzle, key = puzzle_of(G), G.graph.get("key")
    if puzzle is not None and key is not None:
        return Solution(*lift_path(puzzle, key, path), puzzle)
    return Solution([move_of(G[u][v]) for u, v in pairwise(path)], list(path), puzzle)


def undecided(searched: int) -> TooManyStates:
    """Make the error for a graph that was cut short, where "no solution" would claim too much."""
    return TooManyStates(
        f"no solution within {counted(searched, 'move')}, and the graph holds no more of the "
        "puzzle, so the answer is unknown: raise depth, or solve the puzzle itself",
        depth=searched,
    )


def _present(G: Graph, states: Iterable[State]) -> list[State]:
    return _own(G, [state for state in states if state in G])


def _own(G: Graph, states: list[State]) -> list[State]:
    """Turn states that were typed as plain tuples into the puzzle's own."""
    puzzle = G.graph.get("puzzle")
    if tuple not in map(type, states) or not isinstance(puzzle, Puzzle):
        return states
    return [as_state(puzzle, state) for state in states]


def _is_relabeled(G: Graph, start: State) -> bool:
    """Say whether the nodes were relabeled, which leaves ``G.graph`` alone."""
    puzzle = G.graph.get("puzzle")
    if start in G:
        is_numbered = type(start) is int and all(map(eq, G, count())) and "key" not in G.graph
        if not (is_numbered and type(getattr(puzzle, "start", None)) is int):
            return False
    elif len(G) and not any(isinstance(node, type(start)) for node in G):
        return True
    if not isinstance(puzzle, Puzzle) or "key" in G.graph:
        return False
    named = (edge for edge in G.edges(data=True) if "move" in edge[2])
    verdicts = [_is_legal(puzzle, u, v) for u, v, _ in islice(named, _EDGES_TO_TRY)]
    return verdicts.count(False) > verdicts.count(True)


def _is_legal(puzzle: Puzzle, state: State, after: State) -> bool:
    try:
        return any(after == other for _, other in moves_of(puzzle)(state))
    except Exception:  # the rules were not written for such a node
        return False
