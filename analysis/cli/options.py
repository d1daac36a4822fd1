"""The arguments and options that several verbs share."""

from collections.abc import Callable
from functools import wraps
from typing import Any

import click

from analysis.cli.inputs import find_puzzle, numbered, read_cases
from graphs.puzzles import NAMES

Command = Callable[..., None]
POSITIVE = click.IntRange(min=1)
PUZZLES = f"PUZZLE is one of {', '.join(NAMES)}, or path/to/file.py:ClassName."
INPUT = f"{PUZZLES} With no FILE, standard input is read."
puzzle_argument = click.argument(
    "kind", metavar="PUZZLE", callback=lambda _, __, name: find_puzzle(name)
)
output_option = click.option(
    "-o", "--output", required=True, metavar="PATH", help="The file to write."
)
seed_option = click.option("--seed", type=int, help="Makes the result repeatable.")
jobs_option = click.option(
    "--jobs", "n_jobs", type=int, help="Worker processes; -1 is one per core."
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
layout_option = click.option(
    "--layout", type=click.Choice(["board", "layers", "distance"]), help="Of the state graph."
)
max_states_option = click.option(
    "--max-states", type=POSITIVE, help="Refuse a case with more states."
)


def reads_cases(command: Command) -> Command:
    """Give a command its input as ``cases``, by number."""

    @puzzle_argument
    @click.argument("file", required=False)
    @click.option("--example", is_flag=True, help="Use the puzzle's built-in input.")
    @click.option("--case", type=POSITIVE, help="Use only this case, counted from 1.")
    @wraps(command)
    def reading(
        kind: Any, file: str | None, example: bool, case: int | None, **options: Any
    ) -> None:
        command(numbered(read_cases(kind, file, example), case), **options)

    return reading
