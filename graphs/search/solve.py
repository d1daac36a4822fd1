"""``solve``: compile a puzzle into a DiGraph, and let networkx find the path."""

from collections.abc import Callable, Collection, Hashable
from dataclasses import replace

import networkx as nx

from graphs.checks.claims import is_surely_hopeless
from graphs.checks.guard import guarded
from graphs.common.aliases import State, Weight
from graphs.common.budget import Budget
from graphs.common.containers import Graph
from graphs.common.memory import collector_paused
from graphs.common.meter import within_limits
from graphs.compile.exploration import Scope
from graphs.compile.explorer import explore_by_cost
from graphs.compile.plain import graph_among
from graphs.digraph.paths import cheapest, nearest, shortest_path
from graphs.model.puzzle import Puzzle, S
from graphs.rules.record import Rules, as_posed, kept_for
from graphs.rules.rules_for import rules_for
from graphs.search.algorithms.bidirectional import bidirectional
from graphs.search.algorithms.cheapest_query import cheapest_between
from graphs.search.heuristics import Heuristic
from graphs.search.methods import METHODS, MethodName, run_method
from graphs.search.on_graphs import GraphProblem
from graphs.search.on_puzzles import PuzzleProblem
from graphs.search.options import Engine, Options
from graphs.solution import Solution, play_along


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
        state, one of the state and a goal as in networkx, a dict or a Series by state, or a node
        attribute. By default, the puzzle's own ``heuristic(state)``.
    weight
        An edge attribute's name, or a function of ``(state, next_state, edge)``, as in networkx.
        It takes the place of the moves' own costs, and None hides a move.
    key
        For a puzzle, as in ``state_graph``.
    engine
        ``"networkx"`` has networkx search a DiGraph, which it builds if it is given a puzzle.
        ``"scipy"`` means with no graph, and quicker. It finds the same path in a puzzle, and goes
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
    if isinstance(problem, nx.Graph):
        return _solve_graph(GraphProblem(problem, options), options)

    rules = rules_for(problem, start, goal, weight, key)
    if is_surely_hopeless(as_posed(rules)):
        return None
    budget = Budget.of(max_states, for_graph=engine == "networkx", seconds=seconds)
    with guarded(rules, advice=options.advice) as guard:
        search = _by_exploring if options.is_nearest_first else _by_method
        found, met = search(rules, options, budget)
        return guard.accept_solution(found, met, options.claims(rules.tested_claims))


def _by_exploring(
    rules: Rules, options: Options, budget: Budget
) -> tuple[Solution | None, Collection[State]]:
    """Explore up to the first goal. Return the way to it, and the states that were met."""
    scope = Scope(kept_for(rules, [rules.start]), goals="first", graph_up_to=options.graph_up_to)
    explored = explore_by_cost(rules, scope, budget)
    if explored.is_worth_linking:
        path = _path_by_networkx(explored.graph())
    else:
        path = explored.path_to_goal()
    return None if path is None else explored.solution_along(path), explored.met


def _by_method(
    rules: Rules, options: Options, budget: Budget
) -> tuple[Solution | None, Collection[State]]:
    """Run a method's own search. If a graph is wanted, it holds the states that this met."""
    found, met = run_method(
        PuzzleProblem(rules, budget), METHODS[options.method], options.heuristic
    )
    if found is not None and options.engine == "networkx":
        path = _path_by_networkx(graph_among(rules, {*met, *found.states}, budget))
        if path is not None:  # or else a key has merged the goal, which the checks will show
            found = replace(play_along(rules, path), is_shortest=found.is_shortest)
    return found, met


@collector_paused()
def _path_by_networkx(G: Graph) -> list[State] | None:
    path = shortest_path(G)
    G.clear()  # now, as a graph refers to itself, and would wait for the collector
    return path


def _solve_graph(problem: GraphProblem, options: Options) -> Solution | None:
    with within_limits():
        if options.is_nearest_first:
            path = _path_in_graph(problem, options)
            found = None if path is None else problem.solution_along(path)
        else:
            found, _ = run_method(problem, METHODS[options.method], options.heuristic)
    return problem.accept_solution(found)


@collector_paused()
def _path_in_graph(problem: GraphProblem, options: Options) -> list[State] | None:
    """Search a user's graph by networkx or, for a query with a goal of its own, from both ends."""
    G, starts, goals = problem.graph, problem.starts, problem.goals()
    is_query = options.goal is not None and options.engine is None
    if is_query and problem.has_costs:
        return cheapest_between(G, starts, goals, problem.edge_costs)
    if is_query:
        return bidirectional(problem).path
    if problem.has_costs:
        return cheapest(G, starts, goals, problem.edge_costs.of_edge)
    return nearest(G, starts, goals)
