"""Finding a small board on which a solver is wrong."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice
from math import inf, prod
from random import Random
from time import monotonic
from typing import Any

from analysis.levels.batches import Batch, batches, has_space
from analysis.levels.counterexample import Counterexample
from analysis.levels.defaults import DEFAULT_TIME_LIMIT, DEFAULT_TRIES
from analysis.levels.shrinking import simpler
from analysis.levels.solvers import Checker, Judge, Solver
from graphs.display.progress import Progress
from graphs.model.puzzle import Puzzle
from graphs.search.solution import length_of

_MOST_SHRINKS = 3_000
_CONFIRMATIONS = 3


def falsify(
    solver: Solver,
    puzzle_class: type,
    *,
    tries: int | None = None,
    seconds: float | None = None,
    time_limit: float = DEFAULT_TIME_LIMIT,
    checker: Checker | None = None,
    seed: int | None = None,
    n_jobs: int | None = None,
) -> Counterexample | None:
    """Look for a board on which a solver fails, and shrink it.

    Parameters
    ----------
    solver
        The argument list of a program that reads the judge's input and prints the judge's output.
        Or a function from a puzzle to its length or None; where the judge prints one other number,
        such as the length plus 1, it returns that.
    puzzle_class
        A class with a ``space``, such as ``graphs.Monocycle``, or with ``random_case``.
    tries, seconds
        The budget: boards to try, time to take, or whichever ends first. By default, 2,000 boards.
    time_limit
        The seconds allowed for each case.
    checker
        Where several outputs are right: a function of ``(puzzle, expected, got)``, the last two
        being text, that says whether to accept ``got``. A program then gets one case a run.
    seed, n_jobs
        With no budget in seconds, a seed gives the same result for any number of workers.

    Returns
    -------
    Counterexample or None
        None if the solver passes every board.

    Examples
    --------
    >>> found = falsify(lambda puzzle: None, graphs.Monocycle, seed=1)
    >>> found.puzzle.rows, found.expected, found.got, found.proven_smallest
    (('ST',), 14, None, True)
    """
    from joblib import Parallel, delayed, effective_n_jobs

    judge = Judge(solver, time_limit, checker)
    if not isinstance(puzzle_class, type):
        raise TypeError("falsify takes a puzzle's class, such as graphs.Monocycle")
    if (tries is not None and tries < 1) or (seconds is not None and seconds <= 0):
        raise ValueError("tries and seconds must be positive")
    deadline, done = monotonic() + (seconds or inf), 0
    endless = tries is None and seconds is not None
    plan = batches(puzzle_class, tries or DEFAULT_TRIES, Random(seed), endless=endless)
    with Progress("boards") as progress, Parallel(n_jobs) as parallel:
        workers = effective_n_jobs(n_jobs)
        while monotonic() < deadline and (
            some := list(islice(plan, 1 if workers == 1 else 2 * workers))
        ):
            results = parallel(delayed(_examine)(judge, puzzle_class, batch) for batch in some)
            for batch, found in zip(some, results):
                if found is not None:
                    return _finished(judge, found, batch.cleared, deadline, progress)
                done += batch.size
            progress.show("trying boards", done, None if endless else tries or DEFAULT_TRIES)
    return None


def _try(
    judge: Judge, cases: Sequence[Puzzle], seconds: float | None = None
) -> Counterexample | None:
    failure = judge.failure(cases, seconds)
    if failure is None:
        return None
    case, truth = cases[failure.case], judge.truth(cases[failure.case])
    needed = tuple(cases[: failure.case + 1] if failure.case >= 0 else cases)
    return Counterexample(
        case, length_of(truth), failure.got, failure.kind, failure.detail, truth, needed
    )


def _examine(judge: Judge, puzzle_class: type, batch: Batch) -> Counterexample | None:
    """Try a batch as one input, and blame a single case if one fails alone."""
    with judge.shared.in_use():
        cases = batch.cases(puzzle_class)
    # One case's time, so that a program that hangs is noticed soon.
    first = _try(judge, cases, judge.time_limit)
    if first is None or len(cases) == 1:
        return first
    again = next(filter(None, (_try(judge, [case]) for case in cases)), None) or _try(judge, cases)
    if again is None and first.kind != "time-out":
        return replace(first, intermittent=True)
    return again


def _finished(
    judge: Judge, found: Counterexample, cleared: int, deadline: float, progress: Progress
) -> Counterexample:
    is_shrinkable = has_space(type(found.puzzle))
    if not found.intermittent:
        found = _shrunk(judge, found, is_shrinkable, deadline, progress)
    repeats = 1 if found.kind == "time-out" else _CONFIRMATIONS
    if found.intermittent or not all(judge.failure(found.cases) for _ in range(repeats)):
        return replace(found, intermittent=True)
    is_proven = is_shrinkable and len(found.cases) == 1 and prod(found.puzzle.shape) <= cleared + 1
    return replace(found, proven_smallest=is_proven)


def _shrunk(
    judge: Judge, found: Counterexample, boards_too: bool, deadline: float, progress: Progress
) -> Counterexample:
    """Take any simpler input that fails in the same way, until a whole pass finds none."""
    position, is_stuck, options = 0, True, _simpler_inputs(found.cases, boards_too)
    for tried in range(_MOST_SHRINKS):
        if position >= len(options) and not is_stuck:
            position, is_stuck = 0, True
        if position >= len(options) or monotonic() > deadline:
            break
        progress.show("shrinking", tried)
        smaller = _try(judge, options[position])
        if smaller is None or smaller.kind != found.kind:
            position += 1
            continue
        if _shapes(smaller) != _shapes(found):
            position = 0
        found, is_stuck, options = smaller, False, _simpler_inputs(smaller.cases, boards_too)
    return found


def _shapes(found: Counterexample) -> list[object]:
    return [getattr(case, "shape", None) for case in found.cases]


def _simpler_inputs(cases: tuple[Any, ...], boards_too: bool) -> list[tuple[Puzzle, ...]]:
    fewer = [cases[:k] + cases[k + 1 :] for k in range(len(cases)) if len(cases) > 1]
    if not boards_too:
        return fewer
    plainer = (
        (*cases[:k], board, *cases[k + 1 :])
        for k, case in enumerate(cases)
        for board in {tuple(board.rows): board for board in simpler(case)}.values()
    )
    return [*fewer, *plainer]
