"""The arguments and options that several verbs share."""

from collections.abc import Callable
from functools import partial, wraps
from typing import Any, TypeAlias

import click

from analysis.cli.inputs import Cases, find_puzzle, graph_of, numbered, read_cases
from graphs.formats.named import value_of
from graphs.model.puzzle import Puzzle
from graphs.puzzles import NAMES

Command: TypeAlias = Callable[..., None]
Build: TypeAlias = Callable[[Puzzle], Any]
"""From a case to its state graph."""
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


def _settings(_: click.Context, __: click.Parameter, pairs: tuple[str, ...]) -> dict[str, object]:
    if not all("=" in pair for pair in pairs):
        raise click.BadParameter("write NAME=VALUE, as in red=X")
    return {name: value_of(value) for name, value in (pair.split("=", 1) for pair in pairs)}


def takes_settings(command: Command) -> Command:
    """Give a command the options that say how to read, as ``encoding`` and ``settings``."""

    @click.option("--encoding", default="utf-8", show_default=True, help="Of the input.")
    @click.option(
        "--set",
        "settings",
        multiple=True,
        metavar="NAME=VALUE",
        callback=_settings,
        help="A setting of every case, such as red=X.",
    )
    @click.option("--pushes", is_flag=True, help="For Sokoban: count pushes, as metric=pushes.")
    @wraps(command)
    def setting(settings: dict[str, object], pushes: bool, **options: object) -> None:
        command(settings=settings | {"metric": "pushes"} if pushes else settings, **options)

    return setting


def reads_cases(command: Command) -> Command:
    """Give a command its input as ``cases``, by number."""

    @puzzle_argument
    @click.argument("file", required=False)
    @click.option("--example", is_flag=True, help="Use the puzzle's built-in input.")
    @click.option("--case", type=POSITIVE, help="Use only this case, counted from 1.")
    @takes_settings
    @wraps(command)
    def reading(
        kind: object,
        file: str | None,
        example: bool,
        case: int | None,
        encoding: str,
        settings: dict[str, object],
        **options: object,
    ) -> None:
        command(numbered(read_cases(kind, file, example, encoding, settings), case), **options)

    return reading


def builds_graphs(command: Command) -> Command:
    """Give a command ``build``, which compiles a case as the options say."""

    @click.option("--depth", type=click.IntRange(min=0), help="Build only this many moves deep.")
    @max_states_option
    @wraps(command)
    def building(
        *cases: Cases, depth: int | None, max_states: int | None, **options: object
    ) -> None:
        command(*cases, build=partial(graph_of, depth=depth, max_states=max_states), **options)

    return building
