"""The separate parts of a graph that was grown from several starts."""

from collections import defaultdict
from collections.abc import Iterable

import networkx as nx

from analysis.survey.subgraphs import copy_states
from analysis.survey.survey import Subject, survey_of
from graphs.common.aliases import State
from graphs.common.containers import Graph
from graphs.digraph.attributes import frontier_of, goals_of, starts_of


def orbits(G: Subject) -> list[Graph]:
    """Split a graph into the parts that no move joins, in either direction.

    Parameters
    ----------
    G
        A state graph, usually one of many ``starts``; a puzzle; or a ``Survey``.

    Returns
    -------
    list of networkx.DiGraph
        A new state graph for each part, largest first. Each starts from the starts that it holds,
        or else from its first state.

    Examples
    --------
    >>> by_threes = graphs.define(0, lambda n: [("add 3", (n + 3) % 9)] if n < 9 else [], 6)
    >>> [list(part) for part in analysis.orbits(graphs.state_graph(by_threes, starts=[9, 0, 1]))]
    [[0, 3, 6], [1, 4, 7], [9]]
    """
    G = survey_of(G).graph
    part_of = {
        state: number
        for number, members in enumerate(nx.weakly_connected_components(G))
        for state in members
    }

    def split(states: Iterable[State]) -> dict[int, list[State]]:
        groups = defaultdict(list)
        for state in states:
            groups[part_of[state]].append(state)
        return groups

    starts, goals, frontier = split(starts_of(G)), split(goals_of(G)), split(frontier_of(G))
    parts = []
    for number, states in split(G).items():
        own_starts = tuple(starts[number] or states[:1])
        H = copy_states(G, states)
        H.graph.update(start=own_starts[0], starts=own_starts, goals=tuple(goals[number]))
        if "frontier" in G.graph:
            H.graph["frontier"] = tuple(frontier[number])
        parts.append(H)
    return sorted(parts, key=len, reverse=True)
