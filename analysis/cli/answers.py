"""The verbs that print something for each case."""

from functools import partial
from typing import Any

import click

import analysis
import graphs
from analysis.cli.inputs import Cases
from analysis.cli.options import (
    INPUT,
    Build,
    builds_graphs,
    jobs_option,
    json_option,
    max_states_option,
    reads_cases,
)
from analysis.cli.printing import Results, print_each, print_json
from graphs.bases.text import format_of, judges_answer
from graphs.model.puzzle import Puzzle
from graphs.model.states import fields, plain


@click.command(epilog=INPUT)
@reads_cases
@click.option("--moves", "with_moves", is_flag=True, help="Print the moves under each answer.")
@json_option
@click.option(
    "--method",
    type=click.Choice(["bfs", "astar", "bidirectional"]),
    default="bfs",
    help="astar needs the puzzle's heuristic, and bidirectional its goal states.",
)
@click.option(
    "--engine",
    type=click.Choice(["networkx", "scipy"]),
    default="networkx",
    help="scipy builds no graph, so it is quicker and goes further.",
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
    results.exit_if_any_failed()


def _solution_record(found: "graphs.Solution | None") -> dict[str, object]:
    if found is None:
        return {"length": None, "moves": None, "states": None}
    states = [{name: plain(value) for name, value in fields(s).items()} for s in found.states]
    return {"length": found.length, "moves": plain(tuple(found.moves)), "states": states}


@click.command(epilog=INPUT)
@reads_cases
@json_option
@builds_graphs
def stats(cases: Cases, as_json: bool, build: Build) -> None:
    """Count each case's states, solutions and dead ends."""

    def count(puzzle: Puzzle) -> "analysis.Stats":
        return analysis.stats(build(puzzle))

    if as_json:
        print_json(Results(cases, count), analysis.Stats.to_dict)
    else:
        print_each(cases, count)


@click.command(epilog=INPUT)
@reads_cases
@builds_graphs
def explain(cases: Cases, build: Build) -> None:
    """Say why each answer is what it is."""
    print_each(cases, lambda puzzle: repr(analysis.explain(build(puzzle))))
