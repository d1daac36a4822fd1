"""Judging a solver, be it a function or a program, on one input."""

import re
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from decimal import Decimal
from functools import lru_cache, partial
from math import isfinite
from numbers import Integral, Real
from typing import Any, TypeAlias, cast

from analysis.judging.inputs import Batch
from analysis.judging.runners import Command, Failure, call_function, run_program
from graphs.bases.grid import GridPuzzle
from graphs.bases.sampling import if_valid
from graphs.bases.text import TextPuzzle, format_of, has_own_answer, is_overridden, judges_answer
from graphs.common.wording import brief, quoted
from graphs.compile.fast import SharedTrees
from graphs.formats.base import answer_text
from graphs.formats.grid import GridFormat, ends_early
from graphs.model.moves import has_costs, same_cost
from graphs.model.protocols import Grid, is_built_in
from graphs.model.puzzle import Puzzle
from graphs.model.settings import NO_DEFAULT, setting_defaults, settings_of
from graphs.model.space import BoardSpace
from graphs.search.solve import solve
from graphs.solution import Solution, cost_of

Solver: TypeAlias = Callable[[Any], object] | Command
Checker: TypeAlias = Callable[[Any, str, str], bool]

_NUMBER = re.compile(r"-?[0-9]{1,18}(?:\.[0-9]+)?")
_PLACEHOLDER = "<length>"
_FRACTION = re.compile(r"[0-9]\.[0-9]|[0-9]e-[0-9]")
_DECIMAL = re.compile(r"[-+]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([eE][-+]?[0-9]+)?")
_HEXADECIMAL = re.compile(r"(?i)[-+]?0x([0-9a-f]+(\.[0-9a-f]*)?|\.[0-9a-f]+)(p[-+]?[0-9]+)?")
FLOAT_TOLERANCE = 1e-9
"""By how much, in all or in proportion, a number may differ where answers can have fractions."""
_SAMPLES = (Batch([], 20, share=0.3), Batch([], 20, share=0.7))
"""The small random cases that tell whether a puzzle's answers can have fractions."""


@dataclass(frozen=True)
class Judge:
    solver: Solver
    time_limit: float
    checker: Checker | None = None
    by_tokens: bool = False
    """Whether to ignore spacing and letter case, as a problem package's default validator does."""
    has_fractions: bool = False
    """Whether some answer is already known to have a fraction."""
    shared: SharedTrees = field(default_factory=SharedTrees)

    def __post_init__(self) -> None:
        if isinstance(self.solver, str) or not self.solver:
            raise TypeError('a solver is a function, or an argument list such as ["./a.out"]')
        if not self.time_limit > 0:
            raise ValueError("time_limit must be positive")

    def truth(self, case: Puzzle) -> Solution | None:
        with self.shared.in_use():
            return solve(case, engine="scipy")

    def expected(self, case: Puzzle, number: int, got: object) -> float | str | None:
        """Give the right answer as the same kind of thing as a solver's: text, or a number."""
        truth = self.truth(case)
        text = _tidy(judges_answer(case, number, truth))
        is_text = isinstance(got, str) or (got is None and (self.checker or has_own_answer(case)))
        if is_text:
            return text
        return cost_of(truth)

    def failure(self, cases: Sequence[Puzzle], seconds: float | None = None) -> Failure | None:
        """Find how the solver fails on this input, if it does.

        By default each case has its own time.
        """
        try:
            if callable(self.solver):
                for index, case in enumerate(cases):
                    with _blaming(index):
                        self._judge_function(self.solver, case)
                return None
            output = run_program(
                self.solver, input_text(cases), seconds or self.time_limit * len(cases)
            )
            if self.checker is not None:
                self._check_program(self.solver, cases, output)
            elif self.by_tokens:
                self._compare_tokens(cases, output)
            else:
                self._compare_lines(cases, output)
        except Failure as failure:
            return failure.with_traceback(None)
        return None

    def _judge_function(self, solver: Callable[[Any], object], case: Puzzle) -> None:
        got, truth = call_function(solver, case, self.time_limit), self.truth(case)
        printed, is_own = _tidy(judges_answer(case, 1, truth)), has_own_answer(case)
        numbers = Real | Decimal if has_costs(case) else Integral
        if got is not None and (isinstance(got, bool) or not isinstance(got, numbers)):
            if not (self.checker or (is_own and isinstance(got, str))):
                raise Failure(
                    "malformed output", f"returned {quoted(repr(got))}, not a length or None"
                )
            self._check(case, printed, _tidy(str(got)))
            return
        number = (
            None if got is None else cast(float, int(got) if isinstance(got, Integral) else got)
        )
        expected = _number_expected(case, printed, truth)
        if (
            truth is None
            if number is None
            else expected is not None and same_cost(number, expected)
        ):
            return
        text = _as_printed(case, number, printed) if self.checker or is_own else None
        if text is None:
            raise Failure("wrong answer", "", number)
        self._check(case, printed, text)

    def _check(self, case: Puzzle, expected: str, got: str) -> None:
        is_right = (
            self._agrees(case, _tokens(got), _tokens(expected))
            if self.by_tokens and not self.checker
            else got == expected
        )
        try:
            is_right = is_right or (self.checker is not None and self.checker(case, expected, got))
        except (ValueError, IndexError) as error:  # as reading garbled output will raise
            raise Failure("malformed output", f"{quoted(got)}: {error}", got) from None
        if not is_right:
            raise Failure("wrong answer", got or "nothing", got)

    def _check_program(self, command: Command, cases: Sequence[Puzzle], output: str) -> None:
        """Have the checker judge each answer in a program's output.

        An answer is taken to have as many lines as the judge's or, failing that, as the program
        gives the same case alone.
        """
        expected = [_tidy(judges_answer(c, k, self.truth(c))) for k, c in enumerate(cases, 1)]
        try:
            self._check_parts(cases, expected, output, expected)
        except Failure:
            if len(cases) == 1:
                raise
            alone = [_tidy(run_program(command, input_text([c]), self.time_limit)) for c in cases]
            self._check_parts(cases, expected, output, alone)

    def _check_parts(
        self, cases: Sequence[Puzzle], expected: list[str], output: str, models: list[str]
    ) -> None:
        lines, between = deque(_tidy(output).split("\n")), format_of(type(cases[0])).between
        for index, (case, answer, model) in enumerate(zip(cases, expected, models)):
            for line in between.splitlines():
                if index > 0 and lines and lines[0] == line.rstrip():
                    lines.popleft()
            size = len(lines) if index == len(cases) - 1 else model.count("\n") + 1
            with _blaming(index):
                self._check(case, answer, "\n".join(lines.popleft() for _ in range(size) if lines))

    def _compare_tokens(self, cases: Sequence[Puzzle], output: str) -> None:
        tokens = deque(_tokens(output))
        for index, case in enumerate(cases):
            before = format_of(type(case)).between if index else ""
            expected = _tokens(before + judges_answer(case, index + 1, self.truth(case)))
            got = [tokens.popleft() for _ in expected if tokens]
            if not self._agrees(case, got, expected):
                raise Failure("wrong answer", text := " ".join(got) or "nothing", text, index)
        if tokens:
            raise Failure("wrong answer", f"{quoted(' '.join(tokens))} follows the last answer")

    def _compare_lines(self, cases: Sequence[Puzzle], output: str) -> None:
        """Compare a program's output, forgiving only the white space at the ends of lines."""
        lines, between = deque(_tidy(output).split("\n")), format_of(type(cases[0])).between
        for index, case in enumerate(cases):
            before = between if index else ""
            expected = _tidy(before + judges_answer(case, index + 1, self.truth(case)))
            got = "\n".join(lines.popleft() for _ in expected.split("\n") if lines)
            if not self._agrees(case, re.split(r"(\s)", got), re.split(r"(\s)", expected)):
                raise _mismatch(case, index, before, "\n".join([got, *lines]), got)
        if any(lines):
            raise Failure("malformed output", f"{quoted(' '.join(lines))} follows the last answer")

    def _agrees(self, case: Puzzle, got: Sequence[str], expected: Sequence[str]) -> bool:
        """Compare words. A package has one rule for all its cases, so a whole answer has it too."""
        if got == expected or not _are_close(got, expected):
            return got == expected
        is_known = self.has_fractions or any(map(has_fraction, expected))
        return is_known or answers_have_fractions(cast(type, type(case)))


@contextmanager
def _blaming(index: int) -> Iterator[None]:
    try:
        yield
    except Failure as failure:
        failure.case = index
        raise


def _number_expected(case: Puzzle, printed: str, truth: Solution | None) -> float | None:
    """Return what the judge prints, if that is one whole number, and otherwise the cost."""
    is_whole = printed.removeprefix("-").isdecimal()
    return int(printed) if is_whole and (truth is None or has_own_answer(case)) else cost_of(truth)


def _as_printed(case: Puzzle, number: float | None, printed: str) -> str | None:
    """Write a function's answer as the judge would, if that can be done without a route."""
    if number is None:
        return _tidy(judges_answer(case, 1, None))
    if not has_own_answer(case):
        return _tidy(answer_text(format_of(type(case)), 1, number))
    return str(number) if _NUMBER.fullmatch(printed) else None


class _Gap:
    """Stands for any length in a judge's answer, whatever its format."""

    def __format__(self, _: str) -> str:
        return _PLACEHOLDER


def _mismatch(case: Puzzle, index: int, before: str, rest: str, got: str) -> Failure:
    """Describe output that is not the expected: a wrong answer, if it has the form of one."""
    if has_own_answer(case):
        got = got.removeprefix(before)
        return Failure("wrong answer" if got else "malformed output", got or "nothing", got, index)
    template = partial(answer_text, format_of(type(case)))
    unsolved, solved = (before + template(index + 1, length) for length in (None, _Gap()))
    pattern = re.escape(solved).replace(_PLACEHOLDER, f"({_NUMBER.pattern})")
    if match := re.match(f"(?:{re.escape(unsolved)}|{pattern})(?:\n|$)", rest):
        number = (float if "." in match[1] else int)(match[1]) if match.lastindex else None
        return Failure("wrong answer", "", number, index)
    found = repr(rest[:60]) if rest else "nothing"
    return Failure(
        "malformed output", f"expected {solved!r} or {unsolved!r}, found {found}", case=index
    )


def _tokens(text: str) -> list[str]:
    """Split a text as Kattis's default validator does, which knows only ASCII's case and spaces."""
    return [word.decode() for word in text.encode(errors="replace").lower().split()]


def has_fraction(text: str) -> bool:
    return bool(_FRACTION.search(text))


@lru_cache(maxsize=8)
def answers_have_fractions(kind: type) -> bool:
    """Say whether any of a fixed sample of a puzzle's cases has an answer with a fraction."""
    if is_built_in(kind):  # these count moves, and are slow to draw
        return False
    cases = (case for batch in _SAMPLES for case in batch.cases(kind))
    return any(has_fraction(judges_answer(c, 1, solve(c, engine="scipy"))) for c in cases)


def _are_close(got: Sequence[str], expected: Sequence[str]) -> bool:
    if len(got) != len(expected):
        return False
    pairs = ((_number(a), _number(b)) for a, b in zip(got, expected) if a != b)
    return all(
        ours is not None
        and theirs is not None
        and abs(ours - theirs) <= FLOAT_TOLERANCE * max(1, abs(theirs))
        for ours, theirs in pairs
    )


def _number(token: str) -> float | None:
    """Read a finite number as C's ``scanf`` does. Python alone would take ``1_0`` and ``INF``."""
    with suppress(OverflowError):
        if _DECIMAL.fullmatch(token) and isfinite(number := float(token)):
            return number
        if _HEXADECIMAL.fullmatch(token):
            return float.fromhex(token)
    return None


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
        if any(ends_early(format_of(puzzle_class), cast(Grid, case)) for case in cases):
            raise ValueError(
                f"a program would take the first line of a {puzzle_class.__name__} for the end of "
                "its input: give the format a `count` line, or another end="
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
