"""Solving a puzzle or a graph, or many puzzles in one call."""

import sys
from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import chain, islice, pairwise
from math import inf
from typing import Any, Literal, TypeAlias, TypeVar, cast, get_args

import networkx as nx

from graphs.compile import (
    LimitChecker,
    Limits,
    OnePerKey,
    Play,
    Scope,
    SharedTrees,
    Table,
    collector_paused,
    compile_table,
    play_along,
    refusing_when_memory_ends,
    state_graph,
    to_digraph,
    verifying_key,
)
from graphs.display.progress import Progress
from graphs.model.aliases import Key, State
from graphs.model.board_rules import BoardRules, placed, step_cost_of, tiles_around
from graphs.model.defined import define
from graphs.model.errors import TooManyStates, warn_caller
from graphs.model.graph import Graph
from graphs.model.moves import CostsFound, as_cost, has_costs, same_cost, warn_if_unnamed
from graphs.model.protocols import is_hopeless
from graphs.model.puzzle import Puzzle, S, require_puzzle
from graphs.model.states import same_state
from graphs.model.wording import brief, listed
from graphs.search.algorithms import (
    NO_COSTS_BOTH_WAYS,
    SearchLog,
    best_first,
    bidirectional,
    cheapest_first,
)
from graphs.search.graph_attributes import goals_of, starts_of, undecided, weight_of
from graphs.search.paths import cheapest, horizon_of, nearest, solution_along
from graphs.search.prices import Prices, Weight, repriced
from graphs.search.problem import Heuristic, Problem
from graphs.search.solution import Solution

T = TypeVar("T")
Method: TypeAlias = Literal["bfs", "astar", "greedy", "bidirectional"]
Engine: TypeAlias = Literal["networkx", "scipy"]

GRAPH_UP_TO = 100_000
"""By default a search builds a DiGraph if it has no more states, as in the founding problems."""
_CHUNK = 256
_BROKEN_CONTRACT = (
    "the rules answer differently in the same surroundings, so the puzzle is searched again, "
    "state by state: graphs.check(puzzle) may name the cause"
)


def solve(
    problem: "nx.DiGraph[S] | Puzzle[S]",
    /,
    *,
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
    method
        ``"bfs"``, which becomes Dijkstra's algorithm where moves have costs; ``"astar"``, which
        needs a heuristic; ``"greedy"``, which needs one too, and quickly finds some solution that
        need not be shortest; or ``"bidirectional"``, which needs a graph, or a puzzle with
        ``goal_states`` and ``reversible = True``.
    heuristic
        A lower bound on a state's distance to a goal, infinite if it is dead: a function of the
        state, one of the state and a goal as in networkx, or a dict that leaves out only dead
        states. By default, the puzzle's own ``heuristic(state)``.
    weight
        An edge attribute's name, or a function of ``(state, next_state, edge)``, as in networkx.
        It takes the place of the moves' own costs, and None hides a move.
    key
        For a puzzle, as in ``state_graph``.
    engine
        For the default method on a puzzle. ``"networkx"`` builds a DiGraph and searches it.
        ``"scipy"`` finds the same path with no graph, so it is quicker and goes further. By
        default, a graph is built for up to 100,000 states if moves have no costs.
    max_states
        The most states to hold. By default 4 million, or 30 million for a board puzzle, and 2
        million with ``engine="networkx"``.
    seconds
        The most time to spend on searching a puzzle.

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
    _require_options(problem, method, heuristic, key, engine, seconds)
    limits = limits_of(problem, engine, max_states)._replace(seconds=seconds)
    with refusing_when_memory_ends():
        if isinstance(problem, nx.Graph):
            return _solve_graph(problem, method, heuristic, weight, limits)
        require_puzzle(problem)
        if is_hopeless(problem, problem.start):
            return None
        priced = problem if weight is None else repriced(problem, weight)
        rules = priced if key is None else OnePerKey(priced, key)
        with verifying_key(rules):
            if method == "bfs":
                play = _search_puzzle(rules, engine, limits.advising("method"))
            else:
                limits = limits._replace(has_costs=has_costs(priced))
                path = _search(Problem.of_puzzle(problem, rules, weight), method, heuristic, limits)
                play = None if path is None else play_along(rules, path)
    if play and key is not None:
        play = _replayed(priced, play, key)
    if play is None:
        warn_if_unnamed(problem, problem.start)
        return None
    return Solution(
        play.moves, play.states, problem, cost=play.cost, is_shortest=method != "greedy"
    )


def _solve_graph(
    G: Graph, method: Method, heuristic: Heuristic | None, weight: Weight | None, limits: Limits
) -> Solution | None:
    starts, prices = starts_of(G), Prices(G, weight_of(G) if weight is None else weight)
    if method == "bidirectional" and prices.weight is not None:
        raise ValueError(NO_COSTS_BOTH_WAYS)
    if method != "bfs":
        path = _search(Problem.of_graph(G, prices), method, heuristic, limits)
    elif prices.weight is None:
        with collector_paused():
            path = nearest(G, starts, goals_of(G))
    else:
        path = cheapest(G, prices)
    return graph_solution(G, path, prices, is_shortest=method != "greedy")


def _search_puzzle(puzzle: Puzzle, engine: Engine | None, limits: Limits) -> Play | None:
    """Compile a puzzle as far as its first goal, and take the way there."""
    is_priced = isinstance(puzzle, BoardRules) and step_cost_of(puzzle) is not None
    graph_up_to = {"networkx": inf, "scipy": 0, None: 0 if is_priced else GRAPH_UP_TO}[engine]
    scope = Scope(to_goal=True, graph_up_to=graph_up_to)
    limits = limits._replace(has_costs=is_priced)
    with Progress("states") as progress:
        try:
            table = compile_table(puzzle, limits, progress, scope)
            play = _search_table(puzzle, table, progress)
            if play and table.is_spread and not _keeps_to_rules(cast(BoardRules, puzzle), play):
                warn_caller(RuntimeWarning(_BROKEN_CONTRACT))
                table = compile_table(puzzle, limits, progress, scope, may_spread=False)
                play = _search_table(puzzle, table, progress)
            return play
        except CostsFound:
            checker = LimitChecker(limits._replace(has_costs=True), progress)
        return _search_by_cost(puzzle, checker, with_graph=engine == "networkx")


def _search_table(puzzle: Puzzle, table: Table, progress: Progress) -> Play | None:
    if not (table.has_edges and table.goals):
        return table.shortest()
    with collector_paused():
        G = to_digraph(puzzle, table, progress, is_read_only=True)
        prices = Prices(G, weight_of(G))
        if table.has_costs:
            path = cheapest(G, prices)
        else:
            path = nearest(G, [G.graph["start"]], G.graph["goals"])
        found = solution_along(G, path or [], prices)
        G.clear()  # now, or its views of itself would leave it all to the collector
    return Play(found.moves, found.states, found.cost)


def _search_by_cost(puzzle: Puzzle, checker: LimitChecker, *, with_graph: bool) -> Play | None:
    """Walk a puzzle cheapest first. A graph, if one is wanted, holds the states expanded."""
    problem, record = Problem.of_puzzle(puzzle, puzzle), SearchLog() if with_graph else None
    path = cheapest_first(problem, checker, record)
    if path and record:
        expanded = set(record.expanded)

        def moves(state: State) -> list[Any]:
            onward = () if same_state(state, goal) else problem.moves(state)
            return [move for move in onward if move[1] in expanded]

        goal = path[-1]
        G = state_graph(define(path[0], moves, partial(same_state, goal)), max_states=len(expanded))
        path = cheapest(G, Prices(G, weight_of(G)))
    return None if path is None else play_along(puzzle, path)


def _keeps_to_rules(puzzle: BoardRules, play: Play) -> bool:
    """Say whether a play of a board puzzle is legal by its ``step``, costs as much, and wins."""
    step_cost, cost = step_cost_of(puzzle), cast(float, 0)
    for move, (state, after) in zip(play.moves, pairwise(play.states)):
        situation = placed(puzzle, state, 0, 0), move, tiles_around(puzzle, state[:2])
        if puzzle.step(*situation) != (after[0] - state[0], after[1] - state[1], *after[2:]):
            return False
        cost += as_cost(step_cost(*situation), move) if step_cost else 1
    return same_cost(cost, play.cost) and puzzle.is_goal(play.states[-1])


def _replayed(puzzle: Puzzle, play: Play, key: Key | None) -> Play:
    """Play a path of kept states by the real rules, which must win at the same cost."""
    real = play_along(puzzle, [puzzle.start, *play.states[1:]], key)
    if not (puzzle.is_goal(real.states[-1]) and same_cost(real.cost, play.cost)):
        raise ValueError(
            f"the key merges {brief(real.states[-1])} with {brief(play.states[-1])}, or states "
            "before them, that differ in their costs or in whether they win"
        )
    return real


def _require_options(
    problem: object,
    method: str,
    heuristic: object,
    key: object,
    engine: str | None,
    seconds: float | None,
) -> None:
    if method not in get_args(Method):
        raise ValueError(
            f"method is {listed(map(repr, get_args(Method)), 'or')}, not {brief(method)}; "
            'graphs.trace also has "dfs"'
        )
    if engine not in (None, *get_args(Engine)):
        raise ValueError(f'engine is "networkx" or "scipy", not {brief(engine)}')
    if seconds is not None and not seconds > 0:
        raise ValueError(f"seconds must be positive, not {brief(seconds)}")
    if heuristic is not None and method not in ("astar", "greedy"):
        raise ValueError('a heuristic is for method="astar" or "greedy"')
    if not isinstance(problem, nx.Graph):
        return
    if engine == "scipy":
        raise ValueError('engine="scipy" takes a puzzle, as it would not see edits to a graph')
    if key is not None:
        raise ValueError("key= takes a puzzle: pass it to state_graph, or solve the puzzle itself")
    if seconds is not None:
        raise ValueError("seconds= takes a puzzle: a graph has been searched once already")


def _search(
    problem: Problem, method: Method, heuristic: Heuristic | None, limits: Limits
) -> list[State] | None:
    with Progress("states") as progress:
        checker = LimitChecker(limits._replace(options=("max_states",)), progress)
        if method == "bidirectional":
            return bidirectional(problem, checker)
        return best_first(problem, problem.estimator(heuristic), checker, greedy=method == "greedy")


def limits_of(subject: Graph | Puzzle, engine: Engine | None, max_states: int | None) -> Limits:
    """Choose a search's limits. A graph is in memory already, so its search has none."""
    if engine == "networkx":
        limits = Limits.for_graph(max_states).advising("engine")
    else:
        limits = Limits.for_search(max_states)
    return Limits.for_search(sys.maxsize) if isinstance(subject, nx.Graph) else limits


def graph_solution(
    G: Graph, path: list[State] | None, prices: Prices, *, is_shortest: bool
) -> Solution | None:
    """Make a path's solution, or refuse if what lies beyond the graph's frontier could matter."""
    found = None if path is None else solution_along(G, path, prices)
    horizon = horizon_of(G, prices)
    if horizon is not None and (
        found is None or (is_shortest and found.cost > horizon + prices.least)
    ):
        raise undecided(horizon, is_cost=prices.weight is not None)
    return found and replace(found, is_shortest=is_shortest)


def solve_all(
    puzzles: Iterable[Puzzle[S]],
    /,
    *,
    method: Method = "bfs",
    engine: Engine | None = None,
    max_states: int | None = None,
    seconds: float | None = None,
    n_jobs: int | None = None,
) -> Iterator[Solution[S] | None]:
    """Solve many puzzles. On small boards this is several times as quick as one by one.

    Parameters
    ----------
    puzzles
        Any number of puzzles, taken as they are needed.
    method, engine, max_states, seconds
        As for ``solve``, for each puzzle.
    n_jobs
        The number of joblib workers; -1 is one for each core.

    Returns
    -------
    iterator of Solution or None
        What ``solve`` returns for each puzzle, in order.

    Examples
    --------
    >>> [s and s.length for s in solve_all(graphs.Monocycle.examples())]
    [None, 49]
    """
    _require_options(None, method, None, None, engine, seconds)
    Limits.for_search(max_states)
    work = partial(solve, method=method, engine=engine, max_states=max_states, seconds=seconds)
    return for_each(work, puzzles, n_jobs)


def for_each(
    work: Callable[[Puzzle], T], puzzles: Iterable[Puzzle], n_jobs: int | None
) -> Iterator[T]:
    """Do some work on each puzzle, and yield the results in order, as they come."""
    from joblib import Parallel, delayed, effective_n_jobs
    from joblib.parallel import get_active_backend

    shared = SharedTrees()
    if effective_n_jobs(n_jobs) == 1:
        return (_sharing(shared, work, puzzle) for puzzle in puzzles)
    tasks = (delayed(_sharing)(shared, work, puzzle) for puzzle in puzzles)
    if get_active_backend()[0].supports_return_generator:
        return cast(Iterator[T], Parallel(n_jobs, return_as="generator")(tasks))
    chunks = iter(lambda: list(islice(tasks, _CHUNK)), [])
    return chain.from_iterable(map(Parallel(n_jobs), chunks))


def _sharing(shared: SharedTrees, work: Callable[[Puzzle], T], puzzle: Puzzle) -> T:
    with shared.in_use():
        return work(puzzle)


def or_refusal(work: Callable[[Puzzle], T], puzzle: Puzzle) -> T | TooManyStates:
    """Return the result or the refusal, so that one puzzle that is too large spares the others."""
    try:
        return work(puzzle)
    except TooManyStates as refusal:
        return refusal.with_traceback(None)
