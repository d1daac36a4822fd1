"""Printing something for each case."""

import json
from collections.abc import Callable, Iterable, Mapping

import click

from analysis.cli.inputs import Cases
from graphs.model.puzzle import Puzzle


def print_each(cases: Cases, describe: Callable[[Puzzle], object]) -> None:
    for number, puzzle in cases.items():
        description = str(describe(puzzle))
        if len(cases) > 1:
            click.echo(f"\nCase {number}" if number > 1 else "Case 1")
        click.echo(description)


def print_json(records: Iterable[Mapping[str, object]]) -> None:
    """A list, printed a record at a time so that memory stays flat."""
    click.echo("[", nl=False)
    for index, record in enumerate(records):
        click.echo((",\n " if index else "") + json.dumps(record), nl=False)
    click.echo("]")
