"""Printing something for each case, where a bad case does not cost the others."""

import json
import sys
from collections import deque
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import Generic, TypeVar

import click

from analysis.cli.inputs import Cases
from graphs.model.errors import ParseError, TooManyStates
from graphs.model.puzzle import Puzzle

T = TypeVar("T")


class Results(Generic[T]):
    """Each case's number, puzzle and result. Those that have none are named on standard error."""

    def __init__(
        self, cases: Cases, work: Callable[[Puzzle], T], n_jobs: int | None = None
    ) -> None:
        self._cases, self._work, self._n_jobs = cases, work, n_jobs
        self.count = len(cases)
        self.errors: dict[int, str] = {}

    def __iter__(self) -> Iterator[tuple[int, Puzzle, T]]:
        from graphs.search.many import for_each, or_refusal  # which imports networkx

        cases = self._cases
        puzzles = deque(case for case in cases.values() if not isinstance(case, ParseError))
        # Popped, so that a finished case is freed with whatever it has cached.
        waiting = (puzzles.popleft() for _ in range(len(puzzles)))
        results = for_each(partial(or_refusal, self._work), waiting, self._n_jobs)
        for number in list(cases):
            case = cases.pop(number)
            if isinstance(case, ParseError):
                self._report(number, str(case))
            elif isinstance(result := next(results), TooManyStates):
                self._report(number, f"case {number}: {result}")
            else:
                yield number, case, result
        next(results, None)  # lets the workers go

    def _report(self, number: int, message: str) -> None:
        self.errors[number] = message
        click.echo(f"Error: {message}", err=True)

    def exit_if_any_failed(self) -> None:
        if self.errors:
            sys.exit(1)


def print_each(cases: Cases, describe: Callable[[Puzzle], object]) -> None:
    results = Results(cases, describe)
    for index, (number, _, description) in enumerate(results):
        if results.count > 1:
            click.echo(f"\nCase {number}" if index else f"Case {number}")
        click.echo(str(description))
    results.exit_if_any_failed()


def print_json(results: Results[T], record: Callable[[T], Mapping[str, object]]) -> None:
    """A list, printed a record at a time so that memory stays flat. A bad case has an ``error``."""
    printed: set[int] = set()

    def echo(number: int, fields: Mapping[str, object]) -> None:
        click.echo((",\n " if printed else "") + json.dumps({"case": number, **fields}), nl=False)
        printed.add(number)

    def echo_errors() -> None:
        for number in sorted(results.errors.keys() - printed):
            echo(number, {"error": results.errors[number]})

    click.echo("[", nl=False)
    try:
        for number, _, result in results:
            echo_errors()
            echo(number, record(result))
        echo_errors()
    finally:
        click.echo("]")
    results.exit_if_any_failed()
