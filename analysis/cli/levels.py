"""The verbs that search over many boards."""

import sys
from random import Random
from typing import Any

import click

import analysis
from analysis.cli.inputs import first_case, numbered, read_cases
from analysis.cli.options import (
    POSITIVE,
    PUZZLES,
    jobs_option,
    puzzle_argument,
    seed_option,
    takes_settings,
)
from analysis.levels.defaults import DEFAULT_CHAINS, DEFAULT_TIME_LIMIT, DEFAULT_TRIES
from graphs.model.protocols import space_of


@click.command(epilog=PUZZLES)
@puzzle_argument
@click.option("--rows", type=POSITIVE, default=7, show_default=True)
@click.option("--cols", type=POSITIVE, default=7, show_default=True)
@click.option("--count", type=POSITIVE, default=1, show_default=True, help="The number of cases.")
@click.option("--solvable/--unsolvable", default=None, help="Accept only such cases.")
@seed_option
def generate(
    kind: Any, rows: int, cols: int, count: int, solvable: bool | None, seed: int | None
) -> None:
    """Print random cases as a judge's input."""
    space, rng = space_of(kind), Random(seed)
    if rows > space.max_size[0] or cols > space.max_size[1]:
        click.echo("Warning: a judge's boards are at most {}×{}".format(*space.max_size), err=True)
    cases = (kind.random(rows, cols, seed=rng, solvable=solvable) for _ in range(count))
    click.echo(kind.to_text(cases), nl=False)


@click.command(epilog=PUZZLES)
@puzzle_argument
@click.argument("file", required=False)
@click.option("--case", type=POSITIVE, help="The case of FILE to start from.")
@click.option("--rows", type=POSITIVE, default=7, show_default=True, help="With no FILE.")
@click.option("--cols", type=POSITIVE, default=7, show_default=True, help="With no FILE.")
@click.option("--unique", is_flag=True, help="Accept only a single optimal solution.")
@click.option("--steps", type=POSITIVE, help="The boards to try.")
@click.option("--seconds", type=click.FloatRange(min=0), help="The time to take.")
@click.option(
    "--chains",
    type=POSITIVE,
    default=DEFAULT_CHAINS,
    show_default=True,
    help="The searches that share the budget.",
)
@takes_settings
@seed_option
@jobs_option
def design(
    kind: Any,
    file: str | None,
    case: int | None,
    rows: int,
    cols: int,
    encoding: str,
    settings: dict[str, object],
    **options: Any,
) -> None:
    """Search for a board with a long solution, and print it.

    The search starts from FILE, or else from a random board. Ctrl-C prints the best so far.
    """
    space_of(kind)
    if file is None:
        start = kind.random(rows, cols, seed=options["seed"])
    else:
        start = first_case(numbered(read_cases(kind, file, False, encoding, settings), case))
    level = analysis.design(start, **options)
    click.echo(str(level.puzzle))
    click.echo(f"Length {level.score}, after {level.steps:,} steps.", err=True)


@click.command(epilog=PUZZLES)
@puzzle_argument
@click.argument("program", nargs=-1, required=True, metavar="-- PROGRAM [ARGUMENTS]...")
@click.option(
    "--tries", type=POSITIVE, default=DEFAULT_TRIES, show_default=True, help="Boards to try."
)
@click.option(
    "--time-limit", default=DEFAULT_TIME_LIMIT, show_default=True, help="Seconds for each case."
)
@seed_option
@jobs_option
def falsify(kind: Any, program: tuple[str, ...], **options: Any) -> None:
    """Find a small input on which a judge's program fails.

    The exit status is 3 if one is found.
    """
    found = analysis.falsify(program, kind, **options)
    click.echo(found or f"No mistake found on {options['tries']:,} boards, tiny ones first.")
    if found:
        sys.exit(3)
