"""The verbs that print something for each case."""

from typing import Any

import click

import analysis
import graphs
from analysis.cli.inputs import Cases, graph_of
from analysis.cli.options import INPUT, jobs_option, json_option, max_states_option, reads_cases
from analysis.cli.printing import print_each, print_json
from graphs.bases.text import format_of
from graphs.model.puzzle import Puzzle
from graphs.model.states import fields, plain


@click.command(epilog=INPUT)
@reads_cases
@click.option("--moves", "with_moves", is_flag=True, help="Print the moves under each answer.")
@json_option
@click.option(
    "--engine",
    type=click.Choice(["networkx", "scipy"]),
    default="networkx",
    help="scipy builds no graph, so it is quicker and goes further.",
)
@max_states_option
@jobs_option
def solve(cases: Cases, with_moves: bool, as_json: bool, **options: Any) -> None:
    """Print each case's answer, exactly as its judge expects."""
    numbers, kind = list(cases), type(next(iter(cases.values()), None))
    # Popped, so that a solved case is freed with whatever it has cached.
    solutions = zip(numbers, graphs.solve_all(map(cases.pop, numbers), **options), strict=True)
    if as_json:
        print_json(
            {
                "case": number,
                "length": found and found.length,
                "moves": found and plain(tuple(found.moves)),
                "states": found
                and [{k: plain(v) for k, v in fields(s).items()} for s in found.states],
            }
            for number, found in solutions
        )
        return
    for number, found in solutions:
        answer = format_of(kind).answer(number, found.length if found else None)
        click.echo(answer if len(numbers) > 1 else answer.lstrip())
        if with_moves and found:
            click.echo(str(found))


@click.command(epilog=INPUT)
@reads_cases
@json_option
@max_states_option
def stats(cases: Cases, as_json: bool, max_states: int | None) -> None:
    """Count each case's states, solutions and dead ends."""

    def count(puzzle: Puzzle) -> "analysis.Stats":
        return analysis.stats(graph_of(puzzle, max_states))

    if as_json:
        print_json({"case": number, **count(case).to_dict()} for number, case in cases.items())
    else:
        print_each(cases, count)


@click.command(epilog=INPUT)
@reads_cases
@max_states_option
def explain(cases: Cases, max_states: int | None) -> None:
    """Say why each answer is what it is."""
    print_each(cases, lambda puzzle: repr(analysis.explain(graph_of(puzzle, max_states))))
