"""``solve``, and the choice of the search that it runs."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import replace
from functools import partial
from typing import Any

import networkx as nx

from graphs import fast
from graphs.compile.budget import Budget, collector_paused, over
from graphs.compile.plain import Compiler
from graphs.model.aliases import State
from graphs.model.defined import define
from graphs.model.graph import Graph
from graphs.model.puzzle import Puzzle, S
from graphs.search.bidirectional import bidirectional
from graphs.search.breadth_first import CostFound, graph_to_first_goal, path_to_first_goal
from graphs.search.cheapest_query import cheapest_between
from graphs.search.claims import is_surely_hopeless
from graphs.search.edge_costs import Weight
from graphs.search.heuristics import Heuristic
from graphs.search.methods import METHODS, MethodName, run_method
from graphs.search.on_graphs import GraphProblem
from graphs.search.on_puzzles import PuzzleProblem
from graphs.search.options import Engine, Options
from graphs.search.paths import cheapest, nearest, shortest_path
from graphs.search.problem import Problem
from graphs.search.solution import Solution, play_along


def solve(
    problem: "nx.DiGraph[S] | Puzzle[S]",
    /,
    *,
    start: S | None = None,
    goal: Callable[[S], bool] | State = None,
    method: MethodName = "bfs",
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
        the second where they do; ``"astar"``, which needs a heuristic; ``"idastar"``, which
        needs one too, and holds only its path; ``"iddfs"``, which does so with none, and counts
        moves whatever they cost; ``"greedy"``, whose heuristic quickly leads to some solution; or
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
        ``"networkx"`` has networkx search a DiGraph, which it builds if it is given a puzzle.
        ``"scipy"`` finds the same path in a puzzle with no graph, so it is quicker and goes
        further. By default, a breadth-first search builds a graph of up to 100,000 states, and the
        other searches build none.
    max_states
        For a puzzle, the most states to hold. By default 4 million, or 30 million for a board
        puzzle, and 2 million with ``engine="networkx"``. For ``"idastar"`` and ``"iddfs"``, on a
        graph too, it is the most expansions, by default 10 million.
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
    search_problem: GraphProblem | PuzzleProblem
    if isinstance(problem, nx.Graph):
        search_problem = GraphProblem(problem, options)
    else:
        search_problem = PuzzleProblem(problem, options, _budget(options))
        if is_surely_hopeless(search_problem.puzzle):
            return None
    return search_problem.solved_by(lambda: _dispatch(search_problem, options))


def _dispatch(problem: GraphProblem | PuzzleProblem, options: Options) -> Solution | None:
    """Choose the search. The numbers are the rows of the table in docs/development.md."""
    if not options.is_nearest_first:
        return _by_method(problem, options)  # 1

    if isinstance(problem, GraphProblem):
        if options.goal is not None and options.engine is None:
            return _solution(problem, _from_both_ends(problem))  # 2
        return _solution(problem, _networkx_on_users_graph(problem))  # 3

    if route := fast.to_first_goal(problem.rules, problem.budget):
        is_small = route.states_met <= options.graph_up_to and not route.has_costs
        if is_small or options.engine == "networkx":
            H = route.graph()
            return _networkx_on_new_graph(H, partial(_moves_in, H), problem)  # 4
        if not route.states:
            return None
        return Solution(route.moves, route.states, problem.puzzle, cost=route.cost)  # 5

    compiler = Compiler(problem.rules, problem.starts, problem.budget)
    try:
        if G := graph_to_first_goal(compiler, options.graph_up_to):
            return _networkx_on_new_graph(G, compiler.moves, problem)  # 6
        if options.engine == "networkx":
            raise problem.budget.refusal(over(problem.budget.edges, "edges"))
        return _solution(problem, path_to_first_goal(compiler))  # 7
    except CostFound:
        problem.has_costs = True
    compiler.forget()
    return _by_method(problem, options._replace(method="dijkstra"))  # 8


def _by_method(problem: Problem, options: Options) -> Solution | None:
    """Run a method's own search. If a graph is wanted, it holds the states that this met."""
    found = run_method(problem, METHODS[options.method], options.heuristic)
    if options.engine != "networkx" or not isinstance(problem, PuzzleProblem):
        return found
    G = problem.graph_among({*problem.budget.met, *(found.states if found else ())})
    best = _solution(problem, shortest_path(G))
    return best and found and replace(best, is_shortest=found.is_shortest)


@collector_paused()
def _from_both_ends(problem: GraphProblem) -> list[State] | None:
    if problem.has_costs:
        return cheapest_between(problem.graph, problem.starts, problem.goals(), problem.edge_costs)
    return bidirectional(problem)


@collector_paused()
def _networkx_on_users_graph(problem: GraphProblem) -> list[State] | None:
    if problem.has_costs:
        return cheapest(problem.graph, problem.starts, problem.goals(), problem.edge_costs.of_edge)
    return nearest(problem.graph, problem.starts, problem.goals())


@collector_paused()
def _networkx_on_new_graph(
    G: Graph, moves: Callable[[State], Iterable[Any]], problem: Problem
) -> Solution | None:
    """Search a graph that was just compiled, and name the path's steps by its ``moves``."""
    path = shortest_path(G)
    found = None if path is None else play_along(define(lambda: path[0], moves, None), path)
    G.clear()  # now, as a graph refers to itself, and would wait for the collector
    return found and replace(found, puzzle=problem.puzzle)


def _moves_in(G: Graph, state: State) -> list[Any]:
    return [(edge["move"], after, edge.get("cost", 1)) for after, edge in G[state].items()]


def _solution(problem: Problem, path: list[State] | None) -> Solution | None:
    return None if path is None else problem.solution_along(path)


def _budget(options: Options) -> Budget:
    for_graph = options.engine == "networkx"
    advice: tuple[str, ...] = ("engine",) if for_graph else ()
    advice += ("method",) if options.is_nearest_first else ()
    advice += ("less memory",) if options.method == "astar" else ()
    return Budget(options.max_states, for_graph=for_graph, seconds=options.seconds, advice=advice)
