"""Finding a board on which a solver is wrong, and shrinking it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import chain, islice
from math import inf, prod
from random import Random
from time import monotonic
from typing import Any, TypeVar

from analysis.judging.defaults import DEFAULT_TIME_LIMIT, DEFAULT_TRIES
from analysis.judging.inputs import Batch, batches, has_space
from analysis.judging.judge import Checker, Judge, Solver
from analysis.judging.runners import FailureKind
from graphs.bases.grid import GridPuzzle
from graphs.bases.sampling import if_valid, is_in_space
from graphs.common.errors import advising_only
from graphs.common.progress import Progress
from graphs.display.notebook import image_html, preformatted_html
from graphs.display.thumbnails import Sketch, thumbnail
from graphs.model.protocols import name_of, space_of
from graphs.model.puzzle import Puzzle
from graphs.model.settings import with_board
from graphs.model.space import BoardSpace
from graphs.search.workers import worker_pool
from graphs.solution import Solution

_MOST_SHRINKS = 3_000
_CONFIRMATIONS = 3

P = TypeVar("P", bound=GridPuzzle)


@dataclass(frozen=True)
class Counterexample:
    """An input on which a solver fails.

    Attributes
    ----------
    puzzle, expected, got
        The board, its true length or cost, and the solver's. None is "no solution", or no answer
        at all. With a checker, or a puzzle that has its own ``answer``, they are the judge's text.
    kind, detail
        ``"wrong answer"``, ``"crash"``, ``"time-out"`` or ``"malformed output"``, and the evidence.
    solution
        The true route, if there is one.
    cases
        The whole input. It is more than ``puzzle`` if the solver fails only on several cases.
    proven_smallest
        True if every board of the ``space`` with fewer cells passes. Otherwise, this one only
        resists shrinking.
    intermittent
        True if the solver has also passed this very input.
    """

    puzzle: Any
    expected: float | str | None
    got: float | str | None
    kind: FailureKind
    detail: str
    solution: Solution | None = field(repr=False)
    cases: tuple[Any, ...] = field(repr=False)
    proven_smallest: bool = False
    intermittent: bool = False

    def __str__(self) -> str:
        puzzle_class = type(self.puzzle)
        text = (
            puzzle_class.to_text(self.cases)
            if hasattr(puzzle_class, "to_text")
            else "\n".join(map(str, self.cases))
        )
        return "\n".join(
            [f"{self.kind.capitalize()} on this input:", text.rstrip(), *self._findings()]
        )

    def _findings(self) -> list[str]:
        expected, got = ("no solution" if n is None else n for n in (self.expected, self.got))
        lines = [f"Expected: {expected}", f"Got: {self.detail or got}"]
        if self.solution:
            lines.append(f"A shortest route: {self.solution}")
        if self.intermittent:
            lines.append(
                "This is intermittent: the solver has also passed this input. Is some memory read "
                "before it is set?"
            )
        elif len(self.cases) > 1:
            lines.append("Each case passes alone: is something not reset between cases?")
        elif self.proven_smallest:
            lines.append(
                "This is proven smallest: every board of its space with fewer cells passes."
            )
        else:
            lines.append("This is as small as it could be made, though a smaller input may exist.")
        return lines

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(str(self))

    def _repr_html_(self) -> str | None:
        sketch = self._sketch()
        return image_html(sketch.png()) + preformatted_html(str(self)) if sketch else None

    def _ipython_display_(self) -> None:
        """Display the board as its own output, since a sanitized export drops it from HTML."""
        from IPython.display import display

        if sketch := self._sketch():
            picture, metadata = sketch.bundle()
            display(picture, metadata=metadata, raw=True)
        display({"text/plain": str(self)}, raw=True)

    def _sketch(self) -> Sketch | None:
        return thumbnail(self.puzzle, [self.puzzle.start], name_of(self.puzzle))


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
        Or a function from a puzzle to its length, or cost, or None; where the judge prints one
        other number, such as the length plus 1, it returns that.
    puzzle_class
        A class with a ``space``, such as ``graphs.Monocycle``, or with ``random_case``.
    tries, seconds
        The budget: boards to try, time to take, or whichever ends first. By default, 2,000 boards.
    time_limit
        The seconds allowed for each case.
    checker
        Where several outputs are right: a function of ``(puzzle, expected, got)`` that says whether
        to accept ``got``. Both are text for one case, and ``expected`` is what the judge prints. A
        function's number or None is written in the same form, and anything else with ``str``.
    seed, n_jobs
        With no budget in seconds, a seed gives the same result for any number of workers.

    Returns
    -------
    Counterexample or None
        None if the solver passes every board.

    Examples
    --------
    >>> found = analysis.falsify(lambda puzzle: None, graphs.Monocycle, seed=1)
    >>> found.puzzle.rows, found.expected, found.got, found.proven_smallest
    (('ST',), 14, None, True)
    """
    judge = Judge(solver, time_limit, checker)
    return look_for_mistake(judge, puzzle_class, tries, seconds, seed, n_jobs)[0]


@advising_only()
def look_for_mistake(
    judge: Judge,
    puzzle_class: type,
    tries: int | None = None,
    seconds: float | None = None,
    seed: int | None = None,
    n_jobs: int | None = None,
) -> tuple[Counterexample | None, int]:
    """Do the work of ``falsify``, and count the boards that passed."""
    from joblib import delayed, effective_n_jobs

    if not isinstance(puzzle_class, type):
        raise TypeError("falsify takes a puzzle's class, such as graphs.Monocycle")
    if (tries is not None and tries < 1) or (seconds is not None and seconds <= 0):
        raise ValueError("tries and seconds must be positive")
    deadline, done = monotonic() + (seconds or inf), 0
    endless = tries is None and seconds is not None
    plan = batches(puzzle_class, tries or DEFAULT_TRIES, Random(seed), endless=endless)
    with Progress("boards") as progress, worker_pool(n_jobs) as parallel:
        workers = effective_n_jobs(n_jobs)
        while monotonic() < deadline and (
            some := list(islice(plan, 1 if workers == 1 else 2 * workers))
        ):
            results = parallel(delayed(_examine)(judge, puzzle_class, batch) for batch in some)
            for batch, found in zip(some, results):
                if found is not None:
                    return _finished(judge, found, batch.exhausted, deadline, progress), done
                done += batch.size
            progress.show("trying boards", done, None if endless else tries or DEFAULT_TRIES)
    return None, done


def _try(
    judge: Judge, cases: Sequence[Puzzle], seconds: float | None = None
) -> Counterexample | None:
    failure = judge.failure(cases, seconds)
    if failure is None:
        return None
    case, truth = cases[failure.case], judge.truth(cases[failure.case])
    needed = tuple(cases[: failure.case + 1] if failure.case >= 0 else cases)
    expected = judge.expected(case, 1 if callable(judge.solver) else len(needed), failure.got)
    return Counterexample(case, expected, failure.got, failure.kind, failure.detail, truth, needed)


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
    judge: Judge, found: Counterexample, exhausted: int, deadline: float, progress: Progress
) -> Counterexample:
    is_shrinkable = has_space(type(found.puzzle))
    if not found.intermittent:
        found = _shrunk(judge, found, is_shrinkable, deadline, progress)
    repeats = 1 if found.kind == "time-out" else _CONFIRMATIONS
    if found.intermittent or not all(judge.failure(found.cases) for _ in range(repeats)):
        return replace(found, intermittent=True)
    is_proven = (
        is_shrinkable and len(found.cases) == 1 and prod(found.puzzle.shape) <= exhausted + 1
    )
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


def simpler(puzzle: P) -> Iterator[P]:
    """Yield the valid boards with fewer rows or columns, then those with a plainer tile."""
    space = space_of(type(puzzle))
    smaller = chain(
        _without_lines(list(puzzle.rows), space),
        map(_transposed, _without_lines(_transposed(puzzle.rows), space)),
    )
    makers = chain(
        (partial(with_board, puzzle, rows) for rows in smaller),
        (partial(puzzle.with_tiles, {cell: space.fill[0]}) for cell in puzzle.find(space.fill[1:])),
    )
    return (board for board in map(if_valid, makers) if board and is_in_space(board))


def _without_lines(lines: list[str], space: BoardSpace) -> Iterator[list[str]]:
    """Cut runs of lines, long runs first. A single tile that is cut moves to the nearest line."""
    for count in range(len(lines) - 1, 0, -1):
        for first in range(len(lines) - count + 1):
            kept = lines[:first] + lines[first + count :]
            edge = max(first - 1, 0)
            cut = (item for line in lines[first : first + count] for item in enumerate(line))
            for place, tile in (item for item in cut if item[1] in space.once):
                free = [i for i, other in enumerate(kept[edge]) if other not in space.once]
                if not free:
                    break
                _, to = min((abs(i - place), i) for i in free)
                kept[edge] = kept[edge][:to] + tile + kept[edge][to + 1 :]
            else:
                yield kept


def _transposed(rows: Sequence[str]) -> list[str]:
    return ["".join(column) for column in zip(*rows)]
