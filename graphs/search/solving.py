"""Shortest solutions."""

from typing import cast

import networkx as nx

from graphs.compile.classes import Key, OnePerKey
from graphs.compile.collector import collector_paused
from graphs.compile.digraph import state_graph
from graphs.compile.gauge import Gauge
from graphs.compile.limits import Engine, Limits, refusing_when_memory_ends
from graphs.display.progress import Progress
from graphs.model.aliases import State
from graphs.model.graph import Graph
from graphs.model.protocols import KnowsHopelessStates, offers
from graphs.model.puzzle import Puzzle, require_puzzle
from graphs.model.wording import brief
from graphs.search.answers import graph_solution, limits_of, puzzle_solution
from graphs.search.best_first import best_first
from graphs.search.bidirectional import bidirectional
from graphs.search.breadth_first import nearest, search_puzzle
from graphs.search.cheapest import Weight, cheapest
from graphs.search.graph_attributes import goals_of, starts_of
from graphs.search.problem import Heuristic, Method, Problem
from graphs.search.solution import Solution


def solve(
    problem: Graph | Puzzle,
    /,
    *,
    method: Method = "bfs",
    heuristic: Heuristic | None = None,
    weight: Weight | None = None,
    key: Key | None = None,
    engine: Engine = "networkx",
    max_states: int | None = None,
) -> Solution | None:
    """Find a shortest way to the nearest goal.

    Parameters
    ----------
    problem
        A state graph, which is searched as it now is, or a puzzle, which is compiled only as far
        as the first goal.
    method
        ``"bfs"``; ``"astar"``, which needs a heuristic; or ``"bidirectional"``, which needs a
        graph, or a puzzle with ``goal_states`` and ``reversible = True``.
    heuristic
        For A*, a lower bound on a state's moves to a goal, infinite if it is dead: a function of
        the state, one of the state and a goal as in networkx, or a dict that leaves out only dead
        states. By default, the puzzle's own ``heuristic(state)``.
    weight
        An edge attribute's name, or a function of ``(state, next_state, edge)``, as in networkx.
        The solution is then the one of least ``cost``, by Dijkstra's algorithm.
    key
        For a puzzle, as in ``state_graph``.
    engine
        For a BFS, ``"networkx"`` builds a DiGraph and searches it. ``"scipy"`` takes only a
        puzzle, and builds no graph, so it is quicker and goes further.
    max_states
        The most states to hold. By default, the engine's own limit.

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
    >>> solve(walled), solve(sample).length, solve(sample, engine="scipy").length
    (None, 49, 49)
    >>> solve(sample, weight=lambda u, v, edge: 1 if edge["move"] == "forward" else 3).cost
    77
    """
    limits = limits_of(problem, engine, max_states)
    _require_options(problem, method, heuristic, weight, key, engine)
    if weight is not None:
        if not isinstance(problem, nx.Graph):
            problem = state_graph(problem, key=key, max_states=limits.explored)
        return cheapest(problem, weight)
    with refusing_when_memory_ends(), collector_paused():
        if isinstance(problem, nx.Graph):
            if method == "bfs":
                path = nearest(problem, starts_of(problem), goals_of(problem))
            else:
                path = _search(Problem.of_graph(problem), method, heuristic, limits)
            return graph_solution(problem, path)
        return _solve_puzzle(problem, method, heuristic, key, limits)


def _solve_puzzle(
    puzzle: Puzzle, method: Method, heuristic: Heuristic | None, key: Key | None, limits: Limits
) -> Solution | None:
    require_puzzle(puzzle)
    if offers(puzzle, KnowsHopelessStates) and puzzle.is_hopeless(cast(Puzzle, puzzle).start):
        return None
    rules = puzzle if key is None else OnePerKey(puzzle, key)
    if method == "bfs":
        play = search_puzzle(rules, limits)
        if key is None:
            return None if play is None else Solution(play.moves, play.states, puzzle)
        path = None if play is None else play.states
    else:
        path = _search(Problem.of_puzzle(puzzle, rules), method, heuristic, limits)
    if isinstance(rules, OnePerKey):
        rules.vet_further()
    return puzzle_solution(puzzle, key, path)


def _require_options(
    problem: object, method: str, heuristic: object, weight: object, key: object, engine: str
) -> None:
    if method not in ("bfs", "astar", "bidirectional"):
        raise ValueError(
            f'method is "bfs", "astar" or "bidirectional", not {brief(method)}; '
            'graphs.trace also has "dfs" and "greedy", whose solutions need not be shortest'
        )
    if heuristic is not None and method != "astar":
        raise ValueError('a heuristic is for method="astar"')
    if weight is not None and (method != "bfs" or engine != "networkx"):
        raise ValueError("weight= runs networkx's Dijkstra, so it takes no method or engine")
    if isinstance(problem, nx.Graph) and engine == "scipy":
        raise ValueError('engine="scipy" takes a puzzle, as it would not see edits to a graph')
    if isinstance(problem, nx.Graph) and key is not None:
        raise ValueError("key= takes a puzzle: pass it to state_graph, or solve the puzzle itself")


def _search(
    problem: Problem, method: Method, heuristic: Heuristic | None, limits: Limits
) -> list[State] | None:
    with Progress("states") as progress:
        gauge = Gauge(limits._replace(method=method), progress)
        if method == "astar":
            return best_first(problem, problem.estimator(heuristic), gauge)
        return bidirectional(problem, gauge)
