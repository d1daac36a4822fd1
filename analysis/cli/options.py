"""The arguments and options that several verbs share, and the cases that they name."""

import os
import runpy
import sys
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import wraps
from importlib.machinery import PathFinder
from pathlib import Path
from pkgutil import iter_modules
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias, cast

import click

import graphs
from analysis.layout import LAYOUTS
from graphs.bases.text import entries_in, example_of
from graphs.common.errors import ParseError
from graphs.common.wording import brief
from graphs.formats.base import Entry
from graphs.formats.files import decode, read_text
from graphs.formats.settings import typed_value
from graphs.model.protocols import HasParser, implements
from graphs.model.puzzle import Puzzle
from graphs.puzzles import NAMES
from graphs.search.methods import SOLVING_METHODS

if TYPE_CHECKING:
    from graphs.common.containers import Graph

Cases: TypeAlias = dict[int, Entry]
"""An input's cases by number, counted from 1."""

Command: TypeAlias = Callable[..., None]


class Build(NamedTuple):
    """Compiles a case as the options say."""

    depth: int | None
    limits: dict[str, Any]
    """``max_states``, if it was given."""

    def __call__(self, puzzle: Puzzle) -> "Graph":
        return graphs.state_graph(puzzle, depth=self.depth, **self.limits)


_SOURCES = "puzzlespace.sources"
"""Where the context notes the Python files that the command has run."""
POSITIVE = click.IntRange(min=1)
PUZZLES = f"PUZZLE is one of {', '.join(NAMES)}, or path/to/file.py:ClassName."
INPUT = f"{PUZZLES} With no FILE, standard input is read."
puzzle_argument = click.argument(
    "puzzle_class", metavar="PUZZLE", callback=lambda _, __, name: find_puzzle(name)
)
output_option = click.option(
    "-o", "--output", required=True, metavar="PATH", help="The file to write."
)
seed_option = click.option("--seed", type=int, help="Makes the result repeatable.")
jobs_option = click.option(
    "--jobs", "n_jobs", type=int, help="Worker processes; -1 is one per core."
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
layout_option = click.option("--layout", type=click.Choice(LAYOUTS), help="Of the state graph.")
method_option = click.option(
    "--method",
    type=click.Choice(SOLVING_METHODS),
    default="bfs",
    help=" ".join(
        f"{name} needs {method.needs}{'' if method.is_optimal else ', and is not optimal'}."
        for name, method in SOLVING_METHODS.items()
        if method.needs
    ),
)
max_states_option = click.option(
    "--max-states", type=POSITIVE, help="Refuse a case with more states."
)


def find_puzzle(name: str) -> Any:
    """Return a built-in class, or the class or puzzle that ``path/to/file.py:Name`` names."""
    if name in NAMES:
        return getattr(graphs, NAMES[name])
    path, _, member = name.rpartition(":")
    if not path.endswith(".py"):
        raise ValueError(
            f"{brief(name)} is not one of {', '.join(NAMES)}, nor path/to/file.py:ClassName"
        )
    path = os.path.expanduser(path)
    if not Path(path).is_file():
        raise ValueError(f"there is no file {brief(path)}")
    click.get_current_context().meta.setdefault(_SOURCES, []).append(path)
    # Its neighbors come first while it runs, as under `python`. Later they must not hide ours.
    sys.path.insert(0, folder := str(Path(path).resolve().parent))
    try:
        members = runpy.run_path(path, run_name="_users_puzzle")
    finally:
        sys.path.remove(folder)
        sys.path.insert(0 if _hides_a_package(folder) else len(sys.path), folder)
    if member not in members:
        raise ValueError(f"{path} does not define {brief(member)}")
    return members[member]


def _hides_a_package(folder: str) -> bool:
    """Say whether a neighbor in use has a package's name, so that workers must find it first."""
    neighbors = {module.name for module in iter_modules([folder])} & sys.modules.keys()
    return any(
        str(getattr(sys.modules[name], "__file__", "")).startswith(folder)
        and PathFinder.find_spec(name, [place for place in sys.path if place not in ("", folder)])
        for name in neighbors - {"graphs", "analysis"}
    )


def read_cases(
    puzzle_class: Any,
    file: str | None,
    example: bool,
    encoding: str,
    settings: Mapping[str, object],
) -> list[Entry]:
    if example and file is not None:
        raise ValueError("give a FILE or --example, not both")
    if file is None and (example or not implements(puzzle_class, HasParser)):
        refuse_unused("a puzzle that is not read from a file", "encoding")
    if example and not implements(puzzle_class, HasParser):
        raise ValueError("this puzzle reads no input, so it has no --example")
    if not isinstance(puzzle_class, type):
        if file is not None or settings:
            raise ValueError("this is one puzzle and not a class, so it takes no FILE or settings")
        return [puzzle_class]
    if not implements(cast(object, puzzle_class), HasParser):
        if file is not None:
            raise ValueError("this puzzle cannot read a file: give its class a parse(text) method")
        return [puzzle_class(**settings)]
    if example:
        text, file = example_of(puzzle_class), "example"
    elif file is None or file == "-":
        if sys.stdin is None:
            raise ValueError("standard input is closed: give a FILE, or --example")
        file = "standard input"
        text = decode(sys.stdin.buffer.read(), file, encoding)
    else:
        text = read_text(file, encoding)
    return list(entries_in(puzzle_class, text, file, settings))


def numbered(cases: list[Entry], case: int | None) -> Cases:
    """Return all the cases by number, or just the chosen one."""
    if case is None:
        return dict(enumerate(cases, 1))
    if case > len(cases):
        raise ValueError(f"there is no case {case}: the input has {len(cases)}")
    return {case: cases[case - 1]}


def first_case(cases: Cases) -> Puzzle:
    if not cases:
        raise ValueError("the input has no cases")
    if len(cases) > 1:
        click.echo(f"Using case 1 of {len(cases)}; --case chooses another.", err=True)
    first = next(iter(cases.values()))
    if isinstance(first, ParseError):
        raise first
    return first


def _settings(_: click.Context, __: click.Parameter, pairs: tuple[str, ...]) -> dict[str, str]:
    if not all("=" in pair for pair in pairs):
        raise click.BadParameter("write NAME=VALUE, as in red=X")
    return {name.strip(): value for name, _, value in (pair.partition("=") for pair in pairs)}


def takes_settings(command: Command) -> Command:
    """Give a command the options that say how to read, as ``encoding`` and ``settings``."""

    @click.option("--encoding", default="utf-8", show_default=True, help="Of the input.")
    @click.option(
        "--set",
        "settings",
        multiple=True,
        metavar="NAME=VALUE",
        callback=_settings,
        help="A setting of every case, such as red=X or colors=black,white.",
    )
    @click.option("--pushes", is_flag=True, help="For Sokoban: count pushes, as metric=pushes.")
    @wraps(command)
    def setting(settings: dict[str, str], pushes: bool, **options: Any) -> None:
        if pushes and settings.setdefault("metric", "pushes") != "pushes":
            raise click.UsageError("--pushes sets the metric, and --set gives another")
        owner = options["puzzle_class"] if isinstance(options["puzzle_class"], type) else object
        values = {name: typed_value(owner, name, text) for name, text in settings.items()}
        command(settings=values, **options)

    return setting


def _refuse_to_overwrite(output: str, file: str | None, example: bool) -> None:
    inputs: list[str | int] = list(click.get_current_context().meta.get(_SOURCES, []))
    with suppress(OSError, AttributeError):  # standard input may be no file, or closed
        if not example:
            inputs.append(sys.stdin.fileno() if file in (None, "-") else str(file))
    for source in inputs:
        with suppress(OSError):
            read = source if isinstance(source, int) else os.path.expanduser(source)
            if os.path.samestat(os.stat(read), os.stat(os.path.expanduser(output))):
                raise click.BadParameter(f"{output} is the input", param_hint="--output")


def reads_cases(command: Command) -> Command:
    """Give a command its input as ``cases``, by number."""

    @puzzle_argument
    @click.argument("file", required=False)
    @click.option("--example", is_flag=True, help="Use the puzzle's built-in input.")
    @click.option("--case", type=POSITIVE, help="Use only this case, counted from 1.")
    @takes_settings
    @wraps(command)
    def reading(
        puzzle_class: object,
        file: str | None,
        example: bool,
        case: int | None,
        encoding: str,
        settings: dict[str, object],
        **options: Any,
    ) -> None:
        if "output" in options:
            _refuse_to_overwrite(options["output"], file, example)
        command(
            numbered(read_cases(puzzle_class, file, example, encoding, settings), case), **options
        )

    return reading


def builds_graphs(command: Command) -> Command:
    """Give a command ``build``, which compiles a case as the options say."""

    @click.option("--depth", type=click.IntRange(min=0), help="Build only this many moves deep.")
    @max_states_option
    @wraps(command)
    def building(
        *cases: Cases, depth: int | None, max_states: int | None, **options: object
    ) -> None:
        limits = {} if max_states is None else {"max_states": max_states}
        command(*cases, build=Build(depth, limits), **options)

    return building


def was_given(option: str) -> bool:
    source = click.get_current_context().get_parameter_source(option)
    return source is not click.core.ParameterSource.DEFAULT


def refuse_unused(reason: str, *options: str) -> None:
    """Raise a usage error if any of these options was given, as it would have no effect."""
    for option in options:
        if was_given(option):
            raise click.UsageError(f"{reason} takes no --{option.replace('_', '-')}")
