"""Solving many puzzles in one call, which lets them share the compiler's answers."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain, islice
from typing import TypeVar, cast

from graphs.compile.limits import Engine, Limits
from graphs.compile.sharing import SharedAnswers
from graphs.model.errors import TooManyStates
from graphs.model.puzzle import Puzzle
from graphs.search.problem import Method
from graphs.search.solution import Solution
from graphs.search.solving import solve

T = TypeVar("T")

_CHUNK = 256


def solve_all(
    puzzles: Iterable[Puzzle],
    /,
    *,
    method: Method = "bfs",
    engine: Engine = "networkx",
    max_states: int | None = None,
    n_jobs: int | None = None,
) -> Iterator[Solution | None]:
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
    """The results in order, as they come."""
    from joblib import Parallel, delayed, effective_n_jobs
    from joblib.parallel import get_active_backend

    shared = SharedAnswers()
    if effective_n_jobs(n_jobs) == 1:
        return (_sharing(shared, work, puzzle) for puzzle in puzzles)
    tasks = (delayed(_sharing)(shared, work, puzzle) for puzzle in puzzles)
    if get_active_backend()[0].supports_return_generator:
        return cast(Iterator[T], Parallel(n_jobs, return_as="generator")(tasks))
    chunks = iter(lambda: list(islice(tasks, _CHUNK)), [])
    return chain.from_iterable(map(Parallel(n_jobs), chunks))


def _sharing(shared: SharedAnswers, work: Callable[[Puzzle], T], puzzle: Puzzle) -> T:
    with shared.in_use():
        return work(puzzle)


def or_refusal(work: Callable[[Puzzle], T], puzzle: Puzzle) -> T | TooManyStates:
    """So that one puzzle that is too large does not cost the others."""
    try:
        return work(puzzle)
    except TooManyStates as refusal:
        return refusal.with_traceback(None)
