"""Solving a puzzle: compile it into a DiGraph, ask networkx for a path, and make a Solution."""

from collections.abc import Callable, Hashable
from itertools import pairwise

import networkx as nx

from graphs import fast
from graphs.compile import plain
from graphs.compile.budget import Budget, collector_paused
from graphs.compile.keys import OnePerKey
from graphs.model.aliases import State
from graphs.model.graph import Graph
from graphs.model.protocols import is_hopeless
from graphs.model.puzzle import Puzzle, S
from graphs.search import without_graph
from graphs.search.diagnosis import diagnose_error, diagnose_no_goal
from graphs.search.on_graphs import solve_graph
from graphs.search.options import Engine, Heuristic, Method, Options, Weight
from graphs.search.paths import shortest_path
from graphs.search.solution import Solution, played_for_real, total_cost, warn_if_ambiguous


def solve(
    problem: "nx.DiGraph[S] | Puzzle[S]",
    /,
    *,
    start: S | None = None,
    goal: Callable[[S], bool] | State = None,
    method: Method = "bfs",
    heuristic: Heuristic | None = None,
    weight: Weight | None = None,
    key: Callable[[S], Hashable] | None = None,
    engine: Engine | None = None,
    max_states: int | None = None,
    seconds: float | None = None,
) -> Solution[S] | None:
    """Find a shortest way to the nearest goal or, if moves have costs, a cheapest.

    Parameters
    ----------
    problem
        A state graph, which is searched as it now is, or a puzzle, which is compiled only as far
        as the first goal.
    start
        A state to begin in, in place of the problem's own.
    goal
        A state, a collection of them or a test, as in ``define``, in place of the problem's own.
        What a puzzle knows of its own goal, such as its heuristic, is then not used.
    method
        ``"bfs"`` or ``"dijkstra"``, either of which is the first where moves have no costs and
        the second where they do; ``"astar"``, which needs a heuristic; ``"greedy"``, which needs
        one too, and quickly finds some solution that need not be shortest; or
        ``"bidirectional"``, which needs a graph, or a reversible puzzle whose goals are listed.
    heuristic
        A lower bound on a state's distance to a goal, infinite if it is dead: a function of the
        state, one of the state and a goal as in networkx, or a dict. By default, the puzzle's own
        ``heuristic(state)``.
    weight
        An edge attribute's name, or a function of ``(state, next_state, edge)``, as in networkx.
        It takes the place of the moves' own costs, and None hides a move.
    key
        For a puzzle, as in ``state_graph``.
    engine
        For a puzzle. ``"networkx"`` builds a DiGraph and searches it. ``"scipy"`` finds the same
        path with no graph, so it is quicker and goes further. By default, a breadth-first search
        builds a graph of up to 100,000 states, and the other searches build none.
    max_states
        For a puzzle, the most states to hold. By default 4 million, or 30 million for a board
        puzzle, and 2 million with ``engine="networkx"``.
    seconds
        For a puzzle, the most time to spend.

    Returns
    -------
    Solution or None
        None if no goal can be reached.

    Raises
    ------
    TooManyStates
        If the answer is unknown: it lies past the limit, or past the frontier of a graph.

    Examples
    --------
    >>> walled, sample = graphs.Monocycle.examples()
    >>> graphs.solve(walled), graphs.solve(sample).length
    (None, 49)
    >>> graphs.solve(sample, goal=lambda rider: rider.row == 9).length
    21
    >>> slow_turns = lambda state, after, edge: 1 if edge["move"] == "forward" else 3
    >>> graphs.solve(sample, weight=slow_turns).cost
    77
    """
    options = Options(start, goal, method, heuristic, weight, key, engine, max_states, seconds)
    options.check(problem)
    if isinstance(problem, nx.Graph):
        return solve_graph(problem, options)
    puzzle, rules = options.applied_to(problem)
    if is_hopeless(puzzle, puzzle.start):
        return None
    with options.budget() as budget:
        try:
            solution = _search(puzzle, rules, options, budget)
        except Exception as error:
            diagnose_error(puzzle, rules, budget.met, error)
            raise
        if solution is None:
            diagnose_no_goal(puzzle, rules, budget.met, is_whole=options.is_exhaustive)
            return None
    return played_for_real(solution, rules) if isinstance(rules, OnePerKey) else solution


def _search(puzzle: Puzzle, rules: Puzzle, options: Options, budget: Budget) -> Solution | None:
    """Compile ``rules``, which are the puzzle's under any key and weight, and search the graph."""
    if not options.is_exhaustive:
        return without_graph.guided(puzzle, rules, options, budget)
    scope = plain.Scope([rules.start], to_goal=True, graph_up_to=options.graph_up_to)
    G = fast.compile_graph(rules, scope, budget) or plain.compile_graph(rules, scope, budget)
    if isinstance(G, fast.Route):
        return Solution(G.moves, G.states, puzzle, cost=G.cost) if G.states else None
    if not isinstance(G, nx.DiGraph):
        return without_graph.finish(puzzle, rules, G, options, budget)
    with collector_paused():
        path = shortest_path(G)
        solution = None if path is None else _solution_along(puzzle, G, path)
        G.clear()  # now, as a graph refers to itself, and would wait for the collector
    return solution


def _solution_along(puzzle: Puzzle, G: Graph, path: list[State]) -> Solution:
    edges = [G[state][after] for state, after in pairwise(path)]
    moves = [edge["move"] for edge in edges]
    for state, move in zip(path, moves):
        warn_if_ambiguous(move, G.succ[state].values())
    return Solution(moves, path, puzzle, cost=total_cost(edge.get("cost", 1) for edge in edges))
