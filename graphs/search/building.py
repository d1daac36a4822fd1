"""Building a puzzle's state graph."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from numbers import Integral

import networkx as nx

from graphs import fast
from graphs.compile import plain
from graphs.compile.budget import MAX_GRAPH_STATES, Budget
from graphs.compile.keys import OnePerKey
from graphs.display.graph_summary import summarize_graphs_in_ipython
from graphs.model.aliases import State
from graphs.model.given import read_state
from graphs.model.graph import Graph
from graphs.model.puzzle import Puzzle, S, require_puzzle, require_state
from graphs.model.wording import brief
from graphs.search.claims import FALSE_KEY, refutation, search_by_rules
from graphs.search.diagnosis import Diagnosis, diagnose_no_goal
from graphs.search.solution import play_along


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
    require_puzzle(puzzle)
    if depth is not None and (not isinstance(depth, Integral) or depth < 0):
        raise ValueError(f"depth is a whole number of moves, 0 or more, not {brief(depth)}")
    rules = puzzle if key is None else OnePerKey(puzzle, key)
    given = _read_starts(puzzle, starts)
    distinct = (
        tuple(dict.fromkeys(map(rules.kept, given))) if isinstance(rules, OnePerKey) else given
    )
    with Budget(max_states, for_graph=True, advice=("depth",) if depth is None else ()) as budget:
        with Diagnosis(puzzle, rules, budget):
            G = fast.compile_graph(rules, distinct, budget, depth)
            G = G or plain.compile_graph(rules, distinct, budget, depth)
        is_whole = not G.graph.get("frontier")
        if isinstance(rules, OnePerKey):
            rules.verify(every_pair=is_whole and not G.graph["goals"])
            _require_no_solution_lost(puzzle, G, given)
            G.graph["key"] = key
        if not G.graph["goals"]:
            diagnose_no_goal(puzzle, rules, budget.met or G, is_whole=is_whole)
    G.graph["puzzle"] = puzzle
    if starts is not None:
        G.graph["starts"] = distinct
    if distinct != given:
        G.graph["merged_starts"] = tuple(start for start in given if start not in G)
    summarize_graphs_in_ipython()
    return G


def _require_no_solution_lost(puzzle: Puzzle, G: Graph, starts: Sequence[State]) -> None:
    """Refuse a keyed graph that lacks a solution which a short plain search finds."""
    better = search_by_rules(puzzle, starts).better_path
    if better is None:
        return
    lost = play_along(puzzle, better)
    within = float(lost.cost) * (1 + 1e-9)  # as floats round
    distances = nx.multi_source_dijkstra_path_length(G, set(starts) & set(G), within, "cost")
    if distances.keys().isdisjoint([*G.graph["goals"], *G.graph.get("frontier", ())]):
        raise refutation(FALSE_KEY, lost)


def _read_starts(puzzle: Puzzle, starts: Iterable[State] | None) -> tuple[State, ...]:
    if isinstance(starts, str) or hasattr(starts, "_fields"):
        raise TypeError("starts is a list of states: for one, write starts=[state]")
    typed = (
        [puzzle.start] if starts is None else [read_state(puzzle, s, "the start") for s in starts]
    )
    if not typed:
        raise ValueError("starts is empty")
    for start in typed:
        require_state(start)
    return tuple(dict.fromkeys(typed))
