"""The verbs that write a file for one case."""

import os
from pathlib import Path
from typing import Any

import click

import analysis
import graphs
from analysis.cli.options import (
    INPUT,
    Build,
    Cases,
    builds_graphs,
    first_case,
    layout_option,
    output_option,
    reads_cases,
)
from graphs.formats.files import replacing

_PICTURES = {
    "solution": ["by"],
    "board": [],
    "reachability": ["value", "by"],
    "traps": [],
    "what-if": [],
    "state-graph": ["layout", "color", "thumbnails"],
    "components": [],
    "stats": [],
}


@click.command(epilog=INPUT)
@reads_cases
@output_option
@click.option(
    "--picture", type=click.Choice(list(_PICTURES)), default="solution", show_default=True
)
@click.option("--by", metavar="FIELD", help="A panel for each value of a state's field.")
@click.option(
    "--value",
    type=click.Choice(["distance", "distance_to_goal", "slack", "count"]),
    help="What reachability maps.",
)
@click.option("--color", metavar="NAME", help="A field or a measure, for the state graph.")
@click.option("--thumbnails", is_flag=True, help="Draw boards beside the state graph.")
@layout_option
@builds_graphs
def plot(cases: Cases, output: str, picture: str, build: Build, **options: Any) -> None:
    """Draw a case to a .png, .svg or .pdf, or play its solution in a .gif."""
    suffix, options = Path(output).suffix.lower(), {k: v for k, v in options.items() if v}
    if suffix not in (".png", ".svg", ".pdf", ".gif"):
        raise click.BadParameter("end it with .png, .svg, .pdf or .gif", param_hint="--output")
    if suffix == ".gif" and (options or picture != "solution"):
        raise click.UsageError("a .gif plays the solution, and takes no other picture or option")
    if unused := options.keys() - _PICTURES[picture]:
        raise click.UsageError(f"--picture {picture} takes no --{min(unused)}")
    puzzle = first_case(cases)
    subject: Any = puzzle if picture in ("board", "what-if") else build(puzzle)

    os.environ["MPLBACKEND"] = "agg"  # a file needs no window
    from analysis import plot as pictures

    if suffix == ".gif":
        pictures.animate(subject).save(output)
        return
    with replacing(output) as draft:
        drawn = getattr(pictures, picture.replace("-", "_"))(subject, **options)
        drawn.figure.savefig(draft, dpi=150)


@click.command(epilog=INPUT)
@reads_cases
@output_option
@layout_option
@click.option("--hints/--no-hints", default=True, help="Whether the page opens with its hints.")
@click.option("--description", metavar="TEXT", help="In place of the puzzle's rules.")
@builds_graphs
def explore(cases: Cases, output: str, build: Build, **options: Any) -> None:
    """Write a web page on which to play a case and walk its graph."""
    analysis.explore(build(first_case(cases)), **options).save(output)


@click.command(epilog=INPUT)
@reads_cases
@output_option
@builds_graphs
def export(cases: Cases, output: str, build: Build) -> None:
    """Write a case's graph as .graphml, .gexf, .dot or .json."""
    graphs.export(build(first_case(cases)), output)
