"""The verbs that search over many boards."""

import json
import sys
from functools import partial
from random import Random
from typing import Any, cast

import click

import analysis
from analysis.cli.options import (
    INPUT,
    POSITIVE,
    PUZZLES,
    Cases,
    first_case,
    jobs_option,
    json_option,
    max_states_option,
    numbered,
    puzzle_argument,
    read_cases,
    reads_cases,
    refuse_unused,
    seed_option,
    takes_settings,
    was_given,
)
from analysis.levels.defaults import DEFAULT_CHAINS
from graphs.bases.text import format_of
from graphs.common.errors import ParseError
from graphs.common.wording import amount
from graphs.formats.base import case_text
from graphs.model.protocols import DrawsCases, implements


@click.command(epilog=PUZZLES)
@puzzle_argument
@click.option("--rows", type=POSITIVE, default=7, show_default=True, help="Of a grid.")
@click.option("--cols", type=POSITIVE, default=7, show_default=True, help="Of a grid.")
@click.option("--count", type=POSITIVE, default=1, show_default=True, help="The number of cases.")
@click.option("--solvable/--unsolvable", default=None, help="Accept only such cases.")
@click.option("--density", type=click.FloatRange(0, 1), help="The share of a grid's obstacles.")
@seed_option
def generate(
    puzzle_class: Any,
    rows: int,
    cols: int,
    count: int,
    solvable: bool | None,
    density: float | None,
    seed: int | None,
) -> None:
    """Print random cases as a judge's input."""
    # These import networkx.
    from analysis.judging.judge import lossless_text
    from graphs.bases.sampling import first_fitting

    rng = Random(seed)
    if not hasattr(puzzle_class, "random"):
        refuse_unused("a puzzle with no random(rows, cols)", "rows", "cols")
    if not (hasattr(puzzle_class, "random") and getattr(puzzle_class, "space", None)):
        refuse_unused("a puzzle with no space of boards", "density")
    is_sized = was_given("rows") or was_given("cols") or was_given("density")
    if implements(puzzle_class, DrawsCases) and not is_sized:
        draw = partial(
            first_fitting, lambda: puzzle_class.random_case(rng, rng.random()), solvable, "cases"
        )
    elif hasattr(puzzle_class, "random"):
        share = {} if density is None else {"density": density}
        draw = partial(puzzle_class.random, rows, cols, seed=rng, solvable=solvable, **share)
        space = getattr(puzzle_class, "space", None)
        if space and (rows > space.max_size[0] or cols > space.max_size[1]):
            size = "{}×{}".format(*space.max_size)
            click.echo(f"Warning: a judge's boards are at most {size}", err=True)
    else:
        raise ValueError(
            "this puzzle does not describe its valid boards: give it a `space`, or a classmethod "
            "random_case(rng, size)"
        )
    cases = [draw() for _ in range(count)]
    text = (
        lossless_text(cases)
        if hasattr(puzzle_class, "to_text")
        else "".join(f"{c}\n" for c in cases)
    )
    click.echo(text, nl=False)


@click.command(epilog=PUZZLES)
@puzzle_argument
@click.argument("file", required=False)
@click.option("--case", type=POSITIVE, help="The case of FILE to start from.")
@click.option("--rows", type=POSITIVE, default=7, show_default=True, help="With no FILE.")
@click.option("--cols", type=POSITIVE, default=7, show_default=True, help="With no FILE.")
@click.option("--unique", is_flag=True, help="Accept only a single optimal solution.")
@click.option(
    "--score", type=click.Choice(["length", "bits"]), default="length", help="What to maximize."
)
@click.option(
    "--lock", type=(int, int), multiple=True, metavar="ROW COL", help="A cell that must stay."
)
@click.option("--length", type=POSITIVE, help="The moves that a shortest solution must take.")
@click.option("--needs", multiple=True, metavar="TILE", help="A kind of tile that must matter.")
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
    puzzle_class: Any,
    file: str | None,
    case: int | None,
    rows: int,
    cols: int,
    encoding: str,
    settings: dict[str, object],
    **options: Any,
) -> None:
    """Search for a board with a long or a hard solution, and print it.

    The search starts from FILE, or else from a random board. Ctrl-C prints the best so far.
    """
    if file is not None:
        refuse_unused("a design from a FILE", "rows", "cols")
        start = first_case(
            numbered(read_cases(puzzle_class, file, False, encoding, settings), case)
        )
    elif hasattr(puzzle_class, "random"):
        refuse_unused("a design with no FILE", "case", "encoding")
        start = puzzle_class.random(rows, cols, seed=options["seed"], **settings)
    else:
        raise ValueError("design needs a puzzle on a grid that describes its valid boards")
    if options["length"] and options["score"] == "length":
        options["score"] = None  # so that the first such board will do
    level = analysis.design(cast(Any, start), **options)
    click.echo(case_text(format_of(puzzle_class), level.puzzle), nl=False)
    result = (
        f"Length {amount(level.score)}" if options["score"] != "bits" else f"{level.score:.1f} bits"
    )
    click.echo(f"{result}, after {level.steps:,} steps.", err=True)


@click.command(epilog=INPUT)
@reads_cases
@click.option(
    "--by",
    type=click.Choice(["case", "states", "length", "bits", "decisions", "risky_decisions"]),
    default="bits",
    show_default=True,
    help="The column to sort by.",
)
@json_option
@max_states_option
@jobs_option
def rank(cases: Cases, by: str, as_json: bool, **options: Any) -> None:
    """Print a table of each case's difficulty."""
    good = {number: case for number, case in cases.items() if not isinstance(case, ParseError)}
    for number in cases.keys() - good.keys():
        click.echo(f"Error: {cases[number]}", err=True)
    measured = analysis.rank(good.values(), **{k: v for k, v in options.items() if v is not None})
    numbers = list(good)
    rows = [row._replace(case=numbers[row.case - 1]) for row in measured]
    table = analysis.Ranking(rows).sorted_by(by)
    click.echo(json.dumps([row._asdict() for row in table]) if as_json else repr(table))
    if len(good) < len(cases):
        sys.exit(1)
