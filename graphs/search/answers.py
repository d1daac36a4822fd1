"""From a search's path to its solution."""

import sys
from itertools import pairwise

import networkx as nx

from graphs.compile.classes import Key, played
from graphs.compile.limits import Engine, Limits
from graphs.model.aliases import State
from graphs.model.graph import Graph
from graphs.model.puzzle import Puzzle, moves_of
from graphs.model.wording import brief
from graphs.search.breadth_first import nearest
from graphs.search.graph_attributes import frontier_of, solution_along, starts_of, undecided
from graphs.search.solution import Solution


def limits_of(subject: Graph | Puzzle, engine: Engine, max_states: int | None) -> Limits:
    """A graph is in memory already, so its search has no limit."""
    limits = Limits.of(engine, max_states)
    return Limits.of(engine, sys.maxsize) if isinstance(subject, nx.Graph) else limits


def graph_solution(G: Graph, path: list[State] | None, *, shortest: bool = True) -> Solution | None:
    """On a graph that was cut short, refuse to answer if what lies beyond it could matter."""
    way_out = nearest(G, starts_of(G), frontier_of(G)) if G.graph.get("frontier") else None
    if way_out and (path is None or (shortest and len(path) > len(way_out) + 1)):
        raise undecided(len(way_out) - 1)
    return None if path is None else solution_along(G, path)


def puzzle_solution(puzzle: Puzzle, key: Key | None, path: list[State] | None) -> Solution | None:
    if path is None:
        return None
    if key is not None:
        return Solution(*played(puzzle, key, [puzzle.start, *path[1:]]), puzzle)
    moves, names = moves_of(puzzle), []
    for state, after in pairwise(path):
        ways = [name for name, other in moves(state) if other == after]
        if not ways:
            raise ValueError(
                f"the puzzle is declared reversible, but no move undoes the one from "
                f"{brief(after)} to {brief(state)}"
            )
        names.append(ways[0])
    return Solution(names, path, puzzle)
