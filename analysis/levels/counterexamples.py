"""Finding a small board on which a solver is wrong."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from random import Random
from typing import Any

from analysis.levels.batches import Batch, batches
from analysis.levels.defaults import DEFAULT_TIME_LIMIT, DEFAULT_TRIES
from analysis.levels.solvers import Failure, Kind, Solver, answers_of
from graphs.bases.board import BoardPuzzle
from graphs.bases.sampling import simpler
from graphs.compile.sharing import SharedAnswers
from graphs.display.progress import Progress
from graphs.model.protocols import space_of
from graphs.model.puzzle import Puzzle
from graphs.search.solution import Solution, length_of
from graphs.search.solving import solve


@dataclass(frozen=True)
class Counterexample:
    """An input on which a solver fails.

    Attributes
    ----------
    puzzle, expected, got
        The board, its true length, and the solver's. None is "no solution", or no answer at all.
    kind, detail
        ``"wrong answer"``, ``"crash"``, ``"time-out"`` or ``"malformed output"``, and the evidence.
    solution
        The true route, if there is one.
    cases
        The whole input. It is more than ``puzzle`` if the solver fails only on several cases.
    proven_smallest
        True if every board with fewer cells passes, and False if this one only resists shrinking.
    """

    puzzle: Any
    expected: int | None
    got: int | None
    kind: Kind
    detail: str
    solution: Solution | None = field(repr=False)
    cases: tuple[Any, ...] = field(repr=False)
    proven_smallest: bool = False

    def __str__(self) -> str:
        expected, got = ("no solution" if n is None else n for n in (self.expected, self.got))
        lines = [
            f"{self.kind.capitalize()} on this input:",
            self.puzzle.to_text(self.cases).rstrip(),
        ]
        if len(self.cases) > 1:
            lines.append("Each case passes alone: is something not reset between cases?")
        lines += [f"Expected: {expected}", f"Got: {self.detail or got}"]
        if self.solution:
            lines.append(f"A shortest route: {self.solution}")
        lines.append(
            "This is proven smallest: every board with fewer cells passes."
            if self.proven_smallest
            else "This cannot be shrunk further, though a smaller input may exist."
        )
        return "\n".join(lines)

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(str(self))


def falsify(
    solver: Solver,
    puzzle_class: type[BoardPuzzle],
    *,
    tries: int = DEFAULT_TRIES,
    time_limit: float = DEFAULT_TIME_LIMIT,
    seed: int | None = None,
    n_jobs: int | None = None,
) -> Counterexample | None:
    """Look for a board on which a solver fails, and shrink it.

    Parameters
    ----------
    solver
        A function from a puzzle to its length or None, or the argument list of a program that
        reads the judge's input and prints the judge's output.
    puzzle_class
        A class with a ``space``, such as ``graphs.Monocycle``.
    tries
        The number of boards to try, all within the class's ``space``.
    time_limit
        The seconds allowed for each case.
    seed, n_jobs
        A seed gives the same result for any number of workers.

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

    if isinstance(solver, str) or not solver:
        raise TypeError('a solver is a function, or an argument list such as ["./a.out"]')
    if not isinstance(puzzle_class, type):
        raise TypeError("falsify takes a puzzle's class, such as graphs.Monocycle")
    if tries < 1 or time_limit <= 0:
        raise ValueError("tries and time_limit must be positive")
    space_of(puzzle_class)
    judge, plan, done = _Judge(solver, time_limit), batches(puzzle_class, tries, Random(seed)), 0
    with Progress("boards") as progress, Parallel(n_jobs) as parallel:
        workers = effective_n_jobs(n_jobs)
        # Each round runs to its end: stopping a worker would orphan the program that it runs.
        while some := list(islice(plan, 1 if workers == 1 else 2 * workers)):
            results = parallel(delayed(judge.examine)(puzzle_class, batch) for batch in some)
            for batch, found in zip(some, results):
                if found is not None:
                    found = judge.shrink(found, progress)
                    rows, cols = found.puzzle.shape
                    is_proven = len(found.cases) == 1 and rows * cols <= batch.cleared + 1
                    return replace(found, proven_smallest=is_proven)
                done += batch.size
            progress.show("trying boards", done, tries)
    return None


@dataclass(frozen=True)
class _Judge:
    solver: Solver
    time_limit: float
    shared: SharedAnswers = field(default_factory=SharedAnswers)

    def truth(self, case: Puzzle) -> Solution | None:
        with self.shared.in_use():
            return solve(case, engine="scipy")

    def run(self, cases: Sequence[BoardPuzzle], seconds: float) -> Counterexample | None:
        try:
            answers = answers_of(self.solver, cases, seconds)
        except Failure as failure:
            truth = self.truth(cases[-1])
            expected = length_of(truth)
            return Counterexample(
                cases[-1], expected, None, failure.kind, failure.detail, truth, (*cases,)
            )
        for number, (case, got) in enumerate(zip(cases, answers), 1):
            truth = self.truth(case)
            if got != (expected := length_of(truth)):
                return Counterexample(
                    case, expected, got, "wrong answer", "", truth, (*cases[:number],)
                )
        return None

    def examine(self, puzzle_class: type[BoardPuzzle], batch: Batch) -> Counterexample | None:
        """Try a batch as one input, and blame a single case if one fails alone."""
        with self.shared.in_use():
            cases = batch.cases(puzzle_class)
        if self.run(cases, self.time_limit) is None:
            return None
        alone = (self.run([case], self.time_limit) for case in cases)
        return next(filter(None, alone), None) or self.run(cases, self.time_limit * len(cases))

    def shrink(self, found: Counterexample, progress: Progress) -> Counterexample:
        """Take any simpler input that fails in the same way, until a whole pass finds none."""
        tried, is_stuck = 0, False
        while not is_stuck:
            is_stuck, position, options = True, 0, _simpler_inputs(found.cases)
            while position < len(options):
                progress.show("shrinking", tried := tried + 1)
                cases = options[position]
                smaller = self.run(cases, self.time_limit * len(cases))
                if smaller is None or smaller.kind != found.kind:
                    position += 1
                    continue
                if _shapes(smaller) != _shapes(found):
                    position = 0
                found, is_stuck, options = smaller, False, _simpler_inputs(smaller.cases)
        return found


def _shapes(found: Counterexample) -> list[tuple[int, int]]:
    return [case.shape for case in found.cases]


def _simpler_inputs(cases: tuple[BoardPuzzle, ...]) -> list[tuple[BoardPuzzle, ...]]:
    fewer = [cases[:k] + cases[k + 1 :] for k in range(len(cases)) if len(cases) > 1]
    plainer = (
        (*cases[:k], board, *cases[k + 1 :])
        for k, case in enumerate(cases)
        for board in simpler(case)
    )
    return list(dict.fromkeys([*fewer, *plainer]))
