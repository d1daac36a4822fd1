"""Doing the same work on many puzzles, on one core or on several."""

import gc
from collections.abc import Callable, Hashable, Iterable, Iterator
from functools import partial
from itertools import chain, islice
from typing import TypeVar, cast

from graphs.common.aliases import State, Weight
from graphs.common.errors import TooManyStates
from graphs.common.meter import refusing_when_memory_ends
from graphs.compile.fast import SharedTrees
from graphs.model.puzzle import Puzzle, S
from graphs.search.heuristics import Heuristic
from graphs.search.methods import MethodName
from graphs.search.options import Engine, Options
from graphs.search.solve import solve
from graphs.search.workers import worker_pool
from graphs.solution import Solution

T = TypeVar("T")

_CHUNK = 256


def solve_all(
    puzzles: Iterable[Puzzle[S]],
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
    n_jobs: int | None = None,
) -> Iterator[Solution[S] | None]:
    """Solve many puzzles. On small boards this is several times as quick as one by one.

    Parameters
    ----------
    puzzles
        Any number of puzzles, taken as they are needed.
    start, goal, method, heuristic, weight, key, engine, max_states, seconds
        As for ``solve``, for each puzzle.
    n_jobs
        The number of joblib workers; -1 is one for each core.

    Returns
    -------
    iterator of Solution or None
        What ``solve`` returns for each puzzle, in order.

    Examples
    --------
    >>> [found and found.length for found in graphs.solve_all(graphs.Monocycle.examples())]
    [None, 49]
    """
    if not isinstance(puzzles, Iterable) or hasattr(puzzles, "adj"):
        raise TypeError("solve_all takes a list of puzzles: for one, use graphs.solve")
    goal = list(goal) if isinstance(goal, Iterator) else goal
    options = Options(start, goal, method, heuristic, weight, key, engine, max_states, seconds)
    options.check(None)
    return for_each(partial(solve, **options._asdict()), puzzles, n_jobs)


def for_each(
    work: Callable[[Puzzle], T], puzzles: Iterable[Puzzle], n_jobs: int | None
) -> Iterator[T]:
    """Do some work on each puzzle, and yield the results in order, as they come."""
    from joblib import delayed, effective_n_jobs
    from joblib.parallel import get_active_backend

    shared = SharedTrees()
    if effective_n_jobs(n_jobs) == 1:
        return (_sharing(shared, work, puzzle) for puzzle in puzzles)
    tasks = (delayed(_sharing)(shared, work, puzzle) for puzzle in puzzles)
    if get_active_backend()[0].supports_return_generator:
        return cast(Iterator[T], worker_pool(n_jobs, return_as="generator")(tasks))
    chunks = iter(lambda: list(islice(tasks, _CHUNK)), [])
    return chain.from_iterable(map(worker_pool(n_jobs), chunks))


def _sharing(shared: SharedTrees, work: Callable[[Puzzle], T], puzzle: Puzzle) -> T:
    with shared.in_use():
        return work(puzzle)


def or_refusal(work: Callable[[Puzzle], T], puzzle: Puzzle) -> T | TooManyStates:
    """Return the result or the refusal, so that one puzzle that is too large spares the others."""
    try:
        with refusing_when_memory_ends():
            return work(puzzle)
    except TooManyStates as refusal:
        refused = refusal.with_traceback(None)
        refused.__context__ = None
    gc.collect()  # a graph refers to itself, and the next puzzle may need its memory
    return refused
