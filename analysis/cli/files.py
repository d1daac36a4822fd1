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
    method_option,
    output_option,
    reads_cases,
    refuse_unused,
)
from graphs.formats.files import replacing

_GRAPH = ("depth", "max_states")
_SEARCH = (*_GRAPH, "method")
_PICTURES = {
    "solution": ("by", *_SEARCH),
    "board": (),
    "reachability": ("value", "by", *_GRAPH),
    "traps": _GRAPH,
    "what-if": (),
    "state-graph": ("layout", "color", "thumbnails", *_GRAPH),
    "outline": ("by", *_GRAPH),
    "distinct-solutions": _GRAPH,
    "components": _GRAPH,
    "stats": _GRAPH,
}
"""The options that each picture takes."""


@click.command(epilog=INPUT)
@reads_cases
@output_option
@click.option(
    "--picture", type=click.Choice(list(_PICTURES)), default="solution", show_default=True
)
@click.option("--by", metavar="FIELD", help="A field or a piece, to split the picture by.")
@click.option(
    "--value",
    type=click.Choice(["distance", "distance_to_goal", "slack", "count"]),
    help="What reachability maps.",
)
@click.option("--color", metavar="NAME", help="A field or a measure, for the state graph.")
@click.option("--thumbnails", is_flag=True, help="Draw boards beside the state graph.")
@layout_option
@method_option
@builds_graphs
def plot(
    cases: Cases, output: str, picture: str, method: Any, build: Build, **options: Any
) -> None:
    """Draw a case to a .png, .svg or .pdf, or play its solution in a .gif."""
    suffix = Path(output).suffix.lower()
    if suffix not in (".png", ".svg", ".pdf", ".gif"):
        raise click.BadParameter("end it with .png, .svg, .pdf or .gif", param_hint="--output")
    if suffix == ".gif" and picture != "solution":
        raise click.UsageError("a .gif plays the solution, and takes no other picture")
    if suffix == ".gif":
        refuse_unused("a .gif", *options)
    refuse_unused(f"--picture {picture}", *sorted({*options, *_SEARCH} - {*_PICTURES[picture]}))
    if build.depth is not None:
        refuse_unused("a part that is built with --depth", "method")
    os.environ["MPLBACKEND"] = "agg"  # a file needs no window
    from analysis import plot as pictures
    from analysis.plot.solution import SolutionView

    subject: Any = first_case(cases)
    if picture == "solution" and build.depth is None:
        found = graphs.solve(subject, method=method, max_states=build.limits.get("max_states"))
        subject = SolutionView.of_search(subject, found)
    elif picture not in ("board", "what-if"):
        subject = build(subject)
    if suffix == ".gif":
        pictures.animate(subject).save(output)
        return
    with replacing(output) as draft:
        given = {name: value for name, value in options.items() if value}
        drawn = getattr(pictures, picture.replace("-", "_"))(subject, **given)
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
    from analysis.explorer.page import MAX_STATES  # which imports networkx

    most = min(build.limits.get("max_states", MAX_STATES), MAX_STATES)
    try:
        G = build._replace(limits={"max_states": most})(first_case(cases))
    except graphs.TooManyStates as refusal:
        if most < MAX_STATES or f"{most:,} states" not in str(refusal):
            raise
        cause = f"a page holds at most {most:,} states, and this case has more"
        raise graphs.TooManyStates(cause, options=["depth"]) from None
    analysis.explore(G, **options).save(output)


@click.command(epilog=INPUT)
@reads_cases
@output_option
@builds_graphs
def export(cases: Cases, output: str, build: Build) -> None:
    """Write a case's graph as .graphml, .gexf, .dot or .json."""
    graphs.export(build(first_case(cases)), output)
