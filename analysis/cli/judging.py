"""The verbs that run contestants' programs."""

import os
import shlex
import sys
from time import monotonic
from typing import Any

import click

import analysis
from analysis.cli.options import (
    POSITIVE,
    PUZZLES,
    find_puzzle,
    jobs_option,
    puzzle_argument,
    seed_option,
)
from analysis.judging.defaults import DEFAULT_TIME_LIMIT, DEFAULT_TRIES
from graphs.common.wording import counted

_FOUND_A_MISTAKE = 3

_tries = click.option("--tries", type=POSITIVE, help=f"Boards to try.  [default: {DEFAULT_TRIES}]")
_time_limit = click.option(
    "--time-limit", default=DEFAULT_TIME_LIMIT, show_default=True, help="Seconds for each case."
)
_checker = click.option(
    "--checker",
    metavar="FILE.py:NAME",
    callback=lambda _, __, name: name and find_puzzle(name),
    help="A function of (puzzle, expected, got), where several outputs are right.",
)


@click.command(epilog=PUZZLES)
@puzzle_argument
@click.argument("program", nargs=-1, required=True, metavar="-- PROGRAM [ARGUMENTS]...")
@_tries
@click.option("--seconds", type=click.FloatRange(min=0, min_open=True), help="The time to take.")
@_time_limit
@_checker
@seed_option
@jobs_option
def falsify(
    puzzle_class: type, program: tuple[str, ...], time_limit: float, checker: Any, **options: Any
) -> None:
    """Find a small input on which a judge's program fails.

    The exit status is 3 if one is found.
    """
    from analysis.judging.falsify import look_for_mistake  # which imports networkx
    from analysis.judging.judge import Judge

    began, judge = monotonic(), Judge(program, time_limit, checker)
    found, tried = look_for_mistake(judge, puzzle_class, **options)
    if found:
        click.echo(found)
        sys.exit(_FOUND_A_MISTAKE)
    click.echo(f"No mistake found on {counted(tried, 'board')}, in {monotonic() - began:.0f} s.")


@click.command(epilog=PUZZLES)
@puzzle_argument
@click.option("-o", "--output", required=True, metavar="FOLDER", help="The problem package.")
@click.option("--wrong", multiple=True, metavar="COMMAND", help="A program that must fail.")
@_tries
@_time_limit
@_checker
@seed_option
def tests(puzzle_class: type, output: str, wrong: tuple[str, ...], **options: Any) -> None:
    """Write a small test set that fails each wrong program.

    The exit status is 3 if one passes it all the same.
    """
    suite = analysis.suite(
        puzzle_class, {command: _words_of(command) for command in wrong}, **options
    )
    suite.save(output)
    click.echo(repr(suite))
    click.echo(f"{output}/problem.yaml lists what the package still needs.", err=True)
    if suite.survivors:
        sys.exit(_FOUND_A_MISTAKE)


def _words_of(command: str) -> list[str]:
    """Split a command as a shell would. On Windows, a backslash is part of a path."""
    return shlex.split(command.replace("\\", "\\\\") if os.name == "nt" else command)
