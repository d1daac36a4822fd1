"""Shortest solutions."""

from collections.abc import Iterable, Iterator
from typing import cast

import networkx as nx

from graphs.compile.collector import collector_paused
from graphs.compile.compiler import compile_table
from graphs.compile.digraph import state_graph
from graphs.compile.limits import Engine, Limits
from graphs.display.progress import Progress
from graphs.model.graph import Graph
from graphs.model.puzzle import Puzzle
from graphs.search.reading import goals_of, solution_along, start_of
from graphs.search.solution import Solution


def solve(
    problem: Graph | Puzzle, /, *, engine: Engine = "networkx", max_states: int | None = None
) -> Solution | None:
    """Find a shortest way to the nearest goal.

    Parameters
    ----------
    problem
        A state graph, which is searched as it now is, or a puzzle.
    engine
        ``"networkx"`` builds the DiGraph and searches it. ``"scipy"`` takes only a puzzle: it
        searches the transition table and builds no graph, so it is quicker and goes further.
    max_states
        The most states to compile. By default, the engine's own limit.

    Returns
    -------
    Solution or None
        None if no goal can be reached.

    Examples
    --------
    >>> walled, sample = graphs.Monocycle.examples()
    >>> solve(walled), solve(sample).length, solve(sample, engine="scipy").length
    (None, 49, 49)
    """
    limits = Limits.of(engine, max_states)
    if isinstance(problem, nx.Graph):
        if engine == "scipy":
            raise ValueError('engine="scipy" takes a puzzle, as it would not see edits to a graph')
        return _search_graph(problem)
    if engine == "networkx":
        return _search_graph(state_graph(problem, max_states=limits.explored))
    with Progress("states") as progress:
        table = compile_table(problem, limits, progress)
    path = table.shortest_path()
    return None if path is None else Solution(table.moves_along(path), table.states(path), problem)


def solve_all(
    puzzles: Iterable[Puzzle],
    /,
    *,
    engine: Engine = "networkx",
    max_states: int | None = None,
    n_jobs: int | None = None,
) -> Iterator[Solution | None]:
    """Solve many puzzles.

    Parameters
    ----------
    puzzles
        Any number of puzzles, taken as they are needed.
    engine, max_states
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
    from joblib import Parallel, delayed

    Limits.of(engine, max_states)
    tasks = (delayed(solve)(puzzle, engine=engine, max_states=max_states) for puzzle in puzzles)
    return cast(Iterator[Solution | None], Parallel(n_jobs, return_as="generator")(tasks))


@collector_paused()
def _search_graph(G: Graph) -> Solution | None:
    start, goals = start_of(G), set(goals_of(G))
    if start in goals:
        return solution_along(G, [start])
    if start not in G or not goals:
        return None
    parents = {}
    for parent, state in nx.bfs_edges(G, start):
        parents[state] = parent
        if state in goals:
            path = [state]
            while path[-1] in parents:
                path.append(parents[path[-1]])
            return solution_along(G, path[::-1])
    return None
