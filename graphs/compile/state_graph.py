"""Building a puzzle's state graph."""

from collections.abc import Callable, Hashable, Iterable
from math import inf
from numbers import Integral

import networkx as nx

from graphs.checks.guard import guarded
from graphs.common.aliases import State
from graphs.common.budget import MAX_GRAPH_STATES, Budget
from graphs.common.wording import brief
from graphs.compile.exploration import Scope
from graphs.compile.explorer import explore
from graphs.compile.snapshot import take_snapshot
from graphs.display.graph_summary import summarize_graphs_in_ipython
from graphs.model.puzzle import Puzzle, S
from graphs.rules.given import read_state
from graphs.rules.record import kept_for
from graphs.rules.rules_for import rules_for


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
        ``cost``, its ``move`` is one that costs that, and ``G.graph["weight"]`` is ``"cost"``.

    Raises
    ------
    TooManyStates
        If there are more than ``max_states``, before the graph's memory is spent.

    Examples
    --------
    >>> sample = graphs.Monocycle.examples()[1]
    >>> G = graphs.state_graph(sample)
    >>> G.number_of_nodes(), G.number_of_edges(), len(graphs.state_graph(sample, depth=10))
    (1080, 2710, 117)
    """
    rules = rules_for(puzzle, key=key)
    if depth is not None and (not isinstance(depth, Integral) or depth < 0):
        raise ValueError(f"depth is a whole number of moves, 0 or more, not {brief(depth)}")
    given = [rules.start] if starts is None else _read_starts(puzzle, starts)
    kept = kept_for(rules, given)
    scope = Scope(kept, goals="all", cutoff=inf if depth is None else depth, graph_up_to=inf)
    with guarded(rules, advice=["depth"] if depth is None else []) as guard:
        explored = explore(rules, scope, Budget.of(max_states, for_graph=True))
        G = explored.graph()
        guard.accept_graph(G, explored.met, given)
    G.graph["puzzle"] = puzzle
    if key is not None:
        G.graph["key"] = key
    if starts is not None:
        G.graph["starts"] = tuple(kept)
    if len(kept) < len(given):
        G.graph["merged_starts"] = tuple(start for start in given if start not in G)
    take_snapshot(G)
    summarize_graphs_in_ipython()
    return G


def _read_starts(puzzle: Puzzle, starts: Iterable[State]) -> list[State]:
    if isinstance(starts, str) or hasattr(starts, "_fields"):
        raise TypeError("starts is a list of states: for one, write starts=[state]")
    typed = [read_state(puzzle, start, "the start") for start in starts]
    if not typed:
        raise ValueError("starts is empty")
    return list(dict.fromkeys(typed))
