"""The verbs that run contestants' programs."""

import shlex
import sys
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
from analysis.levels.defaults import DEFAULT_TIME_LIMIT, DEFAULT_TRIES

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
def falsify(puzzle_class: type, program: tuple[str, ...], **options: Any) -> None:
    """Find a small input on which a judge's program fails.

    The exit status is 3 if one is found.
    """
    if found := analysis.falsify(program, puzzle_class, **options):
        click.echo(found)
        sys.exit(_FOUND_A_MISTAKE)
    if options["seconds"]:
        click.echo(f"No mistake found within {options['seconds']:g} s.")
    else:
        click.echo(f"No mistake found on {options['tries'] or DEFAULT_TRIES:,} boards.")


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
        puzzle_class, {command: shlex.split(command) for command in wrong}, **options
    )
    suite.save(output)
    click.echo(repr(suite))
    if suite.survivors:
        sys.exit(_FOUND_A_MISTAKE)
