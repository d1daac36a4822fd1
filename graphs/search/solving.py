"""Solving a puzzle or a graph, or many puzzles in one call."""

import sys
import warnings
from collections.abc import Callable, Hashable, Iterable, Iterator
from functools import partial
from itertools import chain, islice, pairwise
from typing import TypeVar, cast

import networkx as nx

from graphs.compile import (
    Engine,
    Key,
    LimitChecker,
    Limits,
    OnePerKey,
    Play,
    Scope,
    SharedTrees,
    Table,
    collector_paused,
    compile_table,
    lift_path,
    refusing_when_memory_ends,
    state_graph,
    to_digraph,
)
from graphs.display.progress import Progress
from graphs.model.aliases import State
from graphs.model.board_rules import BoardRules, placed, tiles_around
from graphs.model.errors import TooManyStates
from graphs.model.graph import Graph
from graphs.model.protocols import KnowsHopelessStates, offers
from graphs.model.puzzle import Puzzle, S, moves_of, require_puzzle
from graphs.model.wording import brief
from graphs.search.algorithms import Heuristic, Method, Problem, best_first, bidirectional
from graphs.search.graph_attributes import (
    frontier_of,
    goals_of,
    solution_along,
    starts_of,
    undecided,
)
from graphs.search.paths import Weight, cheapest, nearest
from graphs.search.solution import Solution

T = TypeVar("T")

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
    engine: Engine = "networkx",
    max_states: int | None = None,
) -> Solution[S] | None:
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
    with refusing_when_memory_ends():
        if isinstance(problem, nx.Graph):
            if method == "bfs":
                starts, goals = starts_of(problem), goals_of(problem)
                with collector_paused():
                    path = nearest(problem, starts, goals)
            else:
                path = _search(Problem.of_graph(problem), method, heuristic, limits)
            return graph_solution(problem, path)
        return _solve_puzzle(problem, method, heuristic, key, limits)


def _solve_puzzle(
    puzzle: Puzzle, method: Method, heuristic: Heuristic | None, key: Key | None, limits: Limits
) -> Solution | None:
    require_puzzle(puzzle)
    if offers(puzzle, KnowsHopelessStates) and puzzle.is_hopeless(puzzle.start):
        return None
    rules = puzzle if key is None else OnePerKey(puzzle, key)
    if method == "bfs":
        play = _search_puzzle(rules, limits)
        if key is None:
            return None if play is None else Solution(play.moves, play.states, puzzle)
        path = None if play is None else play.states
    else:
        path = _search(Problem.of_puzzle(puzzle, rules), method, heuristic, limits)
    if isinstance(rules, OnePerKey):
        rules.verify_key()
    return puzzle_solution(puzzle, key, path)


def _search_puzzle(puzzle: Puzzle, limits: Limits) -> Play | None:
    """Compile a puzzle as far as its first goal, and take the way there."""
    scope = Scope(to_goal=True, all_edges=limits.engine == "networkx")
    with Progress("states") as progress:
        table = compile_table(puzzle, limits, progress, scope)
        play = _search_table(puzzle, table, limits, progress)
        if play is None or not table.is_spread or _keeps_to_rules(cast(BoardRules, puzzle), play):
            return play
        warnings.warn(_BROKEN_CONTRACT, RuntimeWarning, stacklevel=4)
        table = compile_table(puzzle, limits, progress, scope, may_spread=False)
        return _search_table(puzzle, table, limits, progress)


def _search_table(puzzle: Puzzle, table: Table, limits: Limits, progress: Progress) -> Play | None:
    if limits.engine == "scipy" or not table.goals:
        return table.shortest()
    with collector_paused():
        G = to_digraph(puzzle, table, progress, is_read_only=True)
        path = nearest(G, [G.graph["start"]], G.graph["goals"]) or []
        play = Play([G[u][v]["move"] for u, v in pairwise(path)], path)
        G.clear()  # now, or its views of itself would leave it all to the collector
    return play


def _keeps_to_rules(puzzle: BoardRules, play: Play) -> bool:
    """Say whether a play of a board puzzle is legal by its ``step``, and wins."""
    for move, (state, after) in zip(play.moves, pairwise(play.states)):
        stepped = puzzle.step(placed(puzzle, state, 0, 0), move, tiles_around(puzzle, state[:2]))
        if stepped != (after[0] - state[0], after[1] - state[1], *after[2:]):
            return False
    return puzzle.is_goal(play.states[-1])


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
        checker = LimitChecker(limits._replace(method=method), progress)
        if method == "astar":
            return best_first(problem, problem.estimator(heuristic), checker)
        return bidirectional(problem, checker)


def limits_of(subject: Graph | Puzzle, engine: Engine, max_states: int | None) -> Limits:
    """Choose a search's limits. A graph is in memory already, so its search has none."""
    limits = Limits.of(engine, max_states)
    return Limits.of(engine, sys.maxsize) if isinstance(subject, nx.Graph) else limits


def graph_solution(G: Graph, path: list[State] | None, *, shortest: bool = True) -> Solution | None:
    """Make a path's solution, or refuse if what lies beyond the graph's frontier could matter."""
    way_out = nearest(G, starts_of(G), frontier_of(G)) if G.graph.get("frontier") else None
    if way_out and (path is None or (shortest and len(path) > len(way_out) + 1)):
        raise undecided(len(way_out) - 1)
    return None if path is None else solution_along(G, path)


def puzzle_solution(puzzle: Puzzle, key: Key | None, path: list[State] | None) -> Solution | None:
    if path is None:
        return None
    if key is not None:
        return Solution(*lift_path(puzzle, key, [puzzle.start, *path[1:]]), puzzle)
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


def solve_all(
    puzzles: Iterable[Puzzle[S]],
    /,
    *,
    method: Method = "bfs",
    engine: Engine = "networkx",
    max_states: int | None = None,
    n_jobs: int | None = None,
) -> Iterator[Solution[S] | None]:
    """Solve many puzzles. On small boards this is several times as quick as one by one.

    Parameters
    ----------
    puzzles
        Any number of puzzles, taken as they are needed.
    method, engine, max_states
        As for ``solve``.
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
    Limits.of(engine, max_states)
    work = partial(solve, method=method, engine=engine, max_states=max_states)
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
