"""Judging a solver, be it a function or a program, on one input."""

import re
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from numbers import Integral
from typing import Any, TypeAlias

from analysis.levels.runners import Command, Failure, call_function, run_program
from graphs.bases.grid import GridPuzzle
from graphs.bases.sampling import if_valid
from graphs.bases.text import TextPuzzle, format_of, has_own_answer, is_overridden, judges_answer
from graphs.compile import SharedTrees
from graphs.formats.base import answer_text
from graphs.formats.grid import GridFormat
from graphs.model.puzzle import Puzzle
from graphs.model.settings import NO_DEFAULT, setting_defaults, settings_of
from graphs.model.space import BoardSpace
from graphs.model.wording import brief, quoted
from graphs.search.solution import Solution, cost_of
from graphs.search.solving import solve

Solver: TypeAlias = Callable[[Any], object] | Command
Checker: TypeAlias = Callable[[Any, str, str], bool]

_INTEGER = re.compile(r"-?[0-9]{1,18}")
_PLACEHOLDER = "<length>"


@dataclass(frozen=True)
class Judge:
    solver: Solver
    time_limit: float
    checker: Checker | None = None
    shared: SharedTrees = field(default_factory=SharedTrees)

    def __post_init__(self) -> None:
        if isinstance(self.solver, str) or not self.solver:
            raise TypeError('a solver is a function, or an argument list such as ["./a.out"]')
        if self.time_limit <= 0:
            raise ValueError("time_limit must be positive")

    def truth(self, case: Puzzle) -> Solution | None:
        with self.shared.in_use():
            return solve(case, engine="scipy")

    def failure(self, cases: Sequence[Puzzle], seconds: float | None = None) -> Failure | None:
        """Find how the solver fails on this input, if it does.

        By default each case has its own time.
        """
        try:
            if callable(self.solver):
                for index, case in enumerate(cases):
                    self._judge_function(self.solver, case, index)
            elif self.checker is None:
                self._judge_program(self.solver, cases, seconds or self.time_limit * len(cases))
            else:  # an output of any length cannot be split into cases
                for index, case in enumerate(cases):
                    output = run_program(self.solver, input_text([case]), self.time_limit)
                    self._check(self.checker, case, _tidy(output), index)
        except Failure as failure:
            return failure.with_traceback(None)
        return None

    def _judge_function(self, solver: Callable[[Any], object], case: Puzzle, index: int) -> None:
        try:
            got = call_function(solver, case, self.time_limit)
        except Failure as failure:
            raise Failure(failure.kind, failure.detail, case=index) from None
        if self.checker is not None:
            self._check(self.checker, case, _tidy(str(got)), index)
            return
        truth = self.truth(case)
        printed = _tidy(judges_answer(case, 1, truth))
        if isinstance(got, str) and has_own_answer(case):
            if _tidy(got) != printed:
                raise Failure("wrong answer", got.rstrip(), case=index)
        elif got is not None and (isinstance(got, bool) or not isinstance(got, Integral)):
            detail = f"returned {quoted(repr(got))}, not a length or None"
            raise Failure("malformed output", detail, case=index)
        elif not ((got is None and truth is None) or got == _number_expected(printed, truth)):
            raise Failure("wrong answer", "", None if got is None else int(got), index)

    def _check(self, checker: Checker, case: Puzzle, got: str, index: int) -> None:
        expected = _tidy(judges_answer(case, 1, self.truth(case)))
        try:
            is_right = got == expected or checker(case, expected, got)
        except (ValueError, IndexError) as error:  # as reading garbled output will raise
            raise Failure("malformed output", f"{quoted(got)}: {error}", case=index) from None
        if not is_right:
            raise Failure("wrong answer", got or "nothing", case=index)

    def _judge_program(self, command: Command, cases: Sequence[Puzzle], seconds: float) -> None:
        """Run a program on an input, forgiving only the white space at the ends of lines."""
        lines = deque(_tidy(run_program(command, input_text(cases), seconds)).split("\n"))
        between = format_of(type(cases[0])).between
        for index, case in enumerate(cases):
            before = between if index else ""
            expected = _tidy(before + judges_answer(case, index + 1, self.truth(case)))
            got = "\n".join(lines.popleft() for _ in expected.split("\n") if lines)
            if got != expected:
                raise _mismatch(case, index, before, "\n".join([got, *lines]), got)
        if any(lines):
            raise Failure("malformed output", f"{quoted(' '.join(lines))} follows the last answer")


def _number_expected(printed: str, truth: Solution | None) -> float | None:
    """Return what the judge prints, if that is one number, and otherwise the length."""
    return int(printed) if _INTEGER.fullmatch(printed) else cost_of(truth)


def _mismatch(case: Puzzle, index: int, before: str, rest: str, got: str) -> Failure:
    """Describe output that is not the expected: a wrong answer, if it has the form of one."""
    if has_own_answer(case):
        number = int(got) if _INTEGER.fullmatch(got) else None
        return Failure(
            "wrong answer" if got else "malformed output", got or "nothing", number, index
        )
    template = partial(answer_text, format_of(type(case)))
    unsolved, solved = (before + template(index + 1, length) for length in (None, _PLACEHOLDER))
    pattern = re.escape(solved).replace(_PLACEHOLDER, f"({_INTEGER.pattern})")
    if match := re.match(f"(?:{re.escape(unsolved)}|{pattern})(?:\n|$)", rest):
        number = int(match[1]) if match.lastindex else None
        return Failure("wrong answer", "", number, index)
    found = repr(rest[:60]) if rest else "nothing"
    return Failure(
        "malformed output", f"expected {solved!r} or {unsolved!r}, found {found}", case=index
    )


def _tidy(text: str) -> str:
    return "\n".join(line.rstrip() for line in text.rstrip().splitlines())


def input_text(cases: Sequence[Puzzle]) -> str:
    """Write cases for a judge's program, which knows nothing of `name=value` lines."""
    puzzle_class: Any = type(cases[0])
    if not hasattr(puzzle_class, "to_text"):
        raise TypeError(
            f"a program reads text: give {puzzle_class.__name__} a classmethod to_text(cases)"
        )
    if issubclass(puzzle_class, TextPuzzle) and not is_overridden(puzzle_class, "to_text"):
        for line in (
            line for case in cases for line in format_of(puzzle_class).named_settings(case)
        ):
            name = line.partition("=")[0]
            raise ValueError(
                f"a program would never learn {line}, as the format of {puzzle_class.__name__} "
                "has no place for it: declare one, as in "
                f'format = graphs.GridFormat("rows cols / {name} / grid")'
            )
    return lossless_text(cases)


def lossless_text(cases: Sequence[Any]) -> str:
    """Return what ``to_text`` writes, or refuse if it forgets a setting that changes an answer."""
    puzzle_class: Any = type(cases[0])
    is_declared = isinstance(format_of(puzzle_class), GridFormat) and not is_overridden(
        puzzle_class, "to_text"
    )
    if (
        isinstance(cases[0], GridPuzzle)
        and isinstance(puzzle_class.space, BoardSpace)
        and not is_declared
    ):
        for name, values in puzzle_class.space.settings.items():
            default = setting_defaults(puzzle_class).get(name, NO_DEFAULT)
            for case in cases:
                _require_written(case, name, values[0] if default is NO_DEFAULT else default)
    return str(puzzle_class.to_text(cases))


def _require_written(case: GridPuzzle, name: str, other_value: object) -> None:
    puzzle_class: Any = type(case)
    settings = settings_of(case)
    if settings.get(name, other_value) == other_value:
        return
    twin = if_valid(lambda: puzzle_class(case.rows, **settings | {name: other_value}))
    if twin is None or puzzle_class.to_text([twin]) != puzzle_class.to_text([case]):
        return
    if cost_of(solve(twin, engine="scipy")) != cost_of(solve(case, engine="scipy")):
        raise ValueError(
            f"{name}={brief(settings[name])} would be lost in text, and it changes the answer: "
            f"the to_text of {puzzle_class.__name__} must write it"
        )
