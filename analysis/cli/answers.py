"""The verbs that print something for each case, where a bad case does not cost the others."""

import json
import sys
from collections import deque
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import Any, Generic, TypeVar

import click

import analysis
import graphs
from analysis.cli.errors import described
from analysis.cli.options import (
    INPUT,
    Build,
    Cases,
    builds_graphs,
    jobs_option,
    json_option,
    max_states_option,
    method_option,
    reads_cases,
)
from graphs.bases.text import format_of, judges_answer
from graphs.common.errors import ParseError, TooManyStates
from graphs.common.wording import rounded
from graphs.model.puzzle import Puzzle
from graphs.model.states import fields, plain

T = TypeVar("T")


@click.command(epilog=INPUT)
@reads_cases
@click.option("--moves", "with_moves", is_flag=True, help="Print the moves under each answer.")
@json_option
@method_option
@click.option(
    "--engine",
    type=click.Choice(["networkx", "scipy"]),
    help="networkx insists on a graph. scipy builds none, so it is quicker and goes further.",
)
@click.option(
    "--seconds", type=click.FloatRange(min=0, min_open=True), help="The most time for each case."
)
@max_states_option
@jobs_option
def solve(
    cases: Cases, with_moves: bool, as_json: bool, n_jobs: int | None, **options: Any
) -> None:
    """Print each case's answer, exactly as its judge expects."""
    results = Results(cases, partial(graphs.solve, **options), n_jobs)
    if as_json:
        print_json(results, _solution_record)
        return
    for index, (number, puzzle, found) in enumerate(results):
        between = format_of(type(puzzle)).between if index else ""
        click.echo(between + judges_answer(puzzle, number, found))
        if with_moves and found:
            click.echo(str(found))
        if found and not found.is_shortest:
            click.echo(f"Warning: case {number}: a better solution may exist", err=True)
    results.exit_if_any_failed()


def _solution_record(found: "graphs.Solution | None") -> dict[str, object]:
    if found is None:
        return {"length": None, "moves": None, "states": None}
    states = [{name: plain(value) for name, value in fields(s).items()} for s in found.states]
    record = {"length": found.length, "moves": plain(tuple(found.moves)), "states": states}
    if found.cost != found.length:
        record["cost"] = rounded(found.cost)
    return record if found.is_shortest else {**record, "is_shortest": False}


@click.command(epilog=INPUT)
@reads_cases
@json_option
@builds_graphs
def stats(cases: Cases, as_json: bool, build: Build) -> None:
    """Count each case's states, solutions and dead ends."""

    def count(puzzle: Puzzle) -> "analysis.Stats":
        return analysis.stats(build(puzzle))

    if as_json:
        print_json(Results(cases, count), _stats_record)
    else:
        print_each(cases, count)


def _stats_record(counts: "analysis.Stats") -> dict[str, object]:
    record = counts.to_dict() | {"optimal_solutions": plain(counts.optimal_solutions)}
    return record if counts.cost is None else record | {"cost": rounded(counts.cost)}


@click.command(epilog=INPUT)
@reads_cases
@builds_graphs
def explain(cases: Cases, build: Build) -> None:
    """Say why each answer is what it is."""
    from analysis.explanations.explain import explain_puzzle  # which imports networkx

    def describe(puzzle: Puzzle) -> str:
        if build.depth is None:
            return repr(explain_puzzle(puzzle, **build.limits))
        return repr(analysis.explain(build(puzzle)))

    print_each(cases, describe)


class Results(Generic[T]):
    """Each case's number, puzzle and result. Those that have none are named on standard error."""

    def __init__(
        self, cases: Cases, work: Callable[[Puzzle], T], n_jobs: int | None = None
    ) -> None:
        self._cases, self._work, self._n_jobs = cases, work, n_jobs
        self.count = len(cases)
        self.errors: dict[int, str] = {}

    def __iter__(self) -> Iterator[tuple[int, Puzzle, T]]:
        from graphs.search.solve_all import for_each, or_refusal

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
                self._report(
                    number, f"case {number}: {described(result, click.get_current_context())}"
                )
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
    """Print a list a record at a time, so that memory stays flat. A bad case has an ``error``."""
    printed: set[int] = set()

    def echo(number: int, fields: Mapping[str, object]) -> None:
        click.echo(
            (",\n " if printed else "") + json.dumps({"case": number, **fields}, default=float),
            nl=False,
        )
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
