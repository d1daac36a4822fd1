"""The ``puzzlespace`` command."""

import json
import sys
import warnings
from collections.abc import Callable, Iterable
from functools import wraps
from pathlib import Path
from random import Random
from typing import Any

import click

import analysis
import graphs
from analysis._design import DEFAULT_CHAINS
from analysis._falsify import DEFAULT_TIME_LIMIT, DEFAULT_TRIES
from analysis._inputs import BUILT_IN, find_puzzle, numbered, read_cases
from graphs._compile.digraph import Graph
from graphs._compile.limits import MAX_GRAPH_STATES
from graphs._files import replacing
from graphs._solution import length_of
from graphs._space import space_of
from graphs._states import fields, plain
from graphs._text.puzzle import TextPuzzle

__all__ = ["main"]

_Command = Callable[..., None]
_POSITIVE = click.IntRange(min=1)
_PUZZLES = f"PUZZLE is one of {', '.join(BUILT_IN)}, or path/to/file.py:ClassName."
_INPUT = f"{_PUZZLES} With no FILE, standard input is read."
_PICTURES = {
    "solution": ["by"],
    "board": [],
    "reachability": ["value", "by"],
    "traps": [],
    "state-graph": ["layout"],
    "components": [],
    "stats": [],
}

_puzzle = click.argument("kind", metavar="PUZZLE", callback=lambda _, __, name: find_puzzle(name))
_output = click.option("-o", "--output", required=True, metavar="PATH", help="The file to write.")
_seed = click.option("--seed", type=int, help="Makes the result repeatable.")
_jobs = click.option("--jobs", "n_jobs", type=int, help="Worker processes; -1 is one per core.")
_json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
_layout = click.option(
    "--layout", type=click.Choice(["board", "layers", "distance"]), help="Of the state graph."
)
_max_states = click.option("--max-states", type=_POSITIVE, help="Refuse a case with more states.")


class _Group(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        """Turn the library's errors and warnings into single lines on standard error."""
        with warnings.catch_warnings():
            warnings.simplefilter("always", graphs.ParseWarning)
            warnings.showwarning = lambda message, *_: click.echo(f"Warning: {message}", err=True)
            try:
                return super().invoke(ctx)
            except BrokenPipeError:
                raise  # click ends quietly
            except (ValueError, TypeError, OSError, graphs.TooManyStates) as error:
                raise click.ClickException(str(error)) from error


def _reads_cases(command: _Command) -> _Command:
    """Give a command its input as ``cases``, by number."""

    @_puzzle
    @click.argument("file", required=False)
    @click.option("--example", is_flag=True, help="Use the puzzle's built-in input.")
    @click.option("--case", type=_POSITIVE, help="Use only this case, counted from 1.")
    @wraps(command)
    def reading(
        kind: Any, file: str | None, example: bool, case: int | None, **options: Any
    ) -> None:
        command(numbered(read_cases(kind, file, example), case), **options)

    return reading


def _first(cases: dict[int, Any]) -> Any:
    if not cases:
        raise ValueError("the input has no cases")
    if len(cases) > 1:
        click.echo(f"Using case 1 of {len(cases)}; --case chooses another.", err=True)
    return next(iter(cases.values()))


def _graph(puzzle: Any, max_states: int | None) -> Graph:
    return graphs.state_graph(puzzle, max_states=max_states or MAX_GRAPH_STATES)


def _print_each(cases: dict[int, Any], describe: Callable[[Any], object]) -> None:
    for number, puzzle in cases.items():
        heading = "\n" * (number > 1) + f"Case {number}\n"
        click.echo(heading * (len(cases) > 1) + str(describe(puzzle)))


def _print_json(records: Iterable[dict[str, Any]]) -> None:
    """A list, printed a record at a time so that memory stays flat."""
    click.echo("[", nl=False)
    for index, record in enumerate(records):
        click.echo(",\n " * bool(index) + json.dumps(record), nl=False)
    click.echo("]")


@click.group(cls=_Group, epilog=_PUZZLES, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="puzzlespace", prog_name="puzzlespace")
def main() -> None:
    """Solve, explain and draw puzzles through the graph of their states.

    \b
    Try:
      puzzlespace solve monocycle --example
      puzzlespace explain traveling-cube --example
      puzzlespace plot monocycle --example --case 2 -o route.png
    """


@main.command(epilog=_INPUT)
@_reads_cases
@click.option("--moves", "with_moves", is_flag=True, help="Print the moves under each answer.")
@_json
@click.option(
    "--engine",
    type=click.Choice(["networkx", "scipy"]),
    default="networkx",
    help="scipy builds no graph, so it is quicker and goes further.",
)
@_max_states
@_jobs
def solve(cases: dict[int, Any], with_moves: bool, as_json: bool, **options: Any) -> None:
    """Print each case's answer, exactly as its judge expects."""
    numbers, kind = list(cases), type(next(iter(cases.values()), None))
    judge = kind if issubclass(kind, TextPuzzle) else TextPuzzle
    # Popped, so that a solved case is freed with whatever it has cached.
    solutions = zip(numbers, graphs.solve_all(map(cases.pop, numbers), **options), strict=True)
    if as_json:
        _print_json(
            {
                "case": number,
                "length": length_of(found),
                "moves": found and plain(tuple(found.moves)),
                "states": found
                and [{k: plain(v) for k, v in fields(s).items()} for s in found.states],
            }
            for number, found in solutions
        )
        return
    for number, found in solutions:
        answer = judge._answer(number, length_of(found))
        click.echo(answer if len(numbers) > 1 else answer.lstrip())
        if with_moves and found:
            click.echo(str(found))


@main.command(epilog=_INPUT)
@_reads_cases
@_json
@_max_states
def stats(cases: dict[int, Any], as_json: bool, max_states: int | None) -> None:
    """Count each case's states, solutions and dead ends."""

    def count(puzzle: Any) -> analysis.Stats:
        return analysis.stats(_graph(puzzle, max_states))

    if as_json:
        _print_json({"case": number, **count(case).to_dict()} for number, case in cases.items())
    else:
        _print_each(cases, count)


@main.command(epilog=_INPUT)
@_reads_cases
@_max_states
def explain(cases: dict[int, Any], max_states: int | None) -> None:
    """Say why each answer is what it is."""
    _print_each(cases, lambda puzzle: repr(analysis.explain(_graph(puzzle, max_states))))


@main.command(epilog=_INPUT)
@_reads_cases
@_output
@click.option(
    "--picture", type=click.Choice(list(_PICTURES)), default="solution", show_default=True
)
@click.option("--by", metavar="FIELD", help="A panel for each value of a state's field.")
@click.option(
    "--value",
    type=click.Choice(["distance", "distance_to_goal", "slack", "count"]),
    help="What reachability maps.",
)
@_layout
@_max_states
def plot(
    cases: dict[int, Any], output: str, picture: str, max_states: int | None, **options: Any
) -> None:
    """Draw a case to a .png, .svg or .pdf, or play its solution in a .gif."""
    suffix, options = Path(output).suffix.lower(), {k: v for k, v in options.items() if v}
    if suffix not in (".png", ".svg", ".pdf", ".gif"):
        raise click.BadParameter("end it with .png, .svg, .pdf or .gif", param_hint="--output")
    if suffix == ".gif" and (options or picture != "solution"):
        raise click.UsageError("a .gif plays the solution, and takes no other picture or option")
    if unused := options.keys() - _PICTURES[picture]:
        raise click.UsageError(f"--picture {picture} takes no --{min(unused)}")
    puzzle = _first(cases)
    subject: Any = puzzle if picture == "board" else _graph(puzzle, max_states)

    import matplotlib

    matplotlib.use("agg")
    from analysis import plot as pictures

    if suffix == ".gif":
        pictures.animate(subject).save(output)
        return
    with replacing(output) as draft:
        drawn = getattr(pictures, picture.replace("-", "_"))(subject, **options)
        drawn.figure.savefig(draft, dpi=150)


@main.command(epilog=_INPUT)
@_reads_cases
@_output
@_layout
@_max_states
def explore(cases: dict[int, Any], output: str, layout: Any, max_states: int | None) -> None:
    """Write a web page on which to play a case and walk its graph."""
    analysis.explore(_graph(_first(cases), max_states), layout).save(output)


@main.command(epilog=_INPUT)
@_reads_cases
@_output
@_max_states
def export(cases: dict[int, Any], output: str, max_states: int | None) -> None:
    """Write a case's graph as .graphml, .gexf, .dot or .json."""
    graphs.export(_graph(_first(cases), max_states), output)


@main.command(epilog=_PUZZLES)
@_puzzle
@click.option("--rows", type=_POSITIVE, default=7, show_default=True)
@click.option("--cols", type=_POSITIVE, default=7, show_default=True)
@click.option("--count", type=_POSITIVE, default=1, show_default=True, help="The number of cases.")
@click.option("--solvable/--unsolvable", default=None, help="Accept only such cases.")
@_seed
def generate(
    kind: Any, rows: int, cols: int, count: int, solvable: bool | None, seed: int | None
) -> None:
    """Print random cases as a judge's input."""
    space, rng = space_of(kind), Random(seed)
    if rows > space.max_size[0] or cols > space.max_size[1]:
        click.echo("Warning: a judge's boards are at most {}×{}".format(*space.max_size), err=True)
    cases = (kind.random(rows, cols, seed=rng, solvable=solvable) for _ in range(count))
    click.echo(kind.to_text(cases), nl=False)


@main.command(epilog=_PUZZLES)
@_puzzle
@click.argument("file", required=False)
@click.option("--case", type=_POSITIVE, help="The case of FILE to start from.")
@click.option("--rows", type=_POSITIVE, default=7, show_default=True, help="With no FILE.")
@click.option("--cols", type=_POSITIVE, default=7, show_default=True, help="With no FILE.")
@click.option("--unique", is_flag=True, help="Accept only a single optimal solution.")
@click.option("--steps", type=_POSITIVE, help="The boards to try.")
@click.option("--seconds", type=click.FloatRange(min=0), help="The time to take.")
@click.option(
    "--chains",
    type=_POSITIVE,
    default=DEFAULT_CHAINS,
    show_default=True,
    help="The searches that share the budget.",
)
@_seed
@_jobs
def design(
    kind: Any, file: str | None, case: int | None, rows: int, cols: int, **options: Any
) -> None:
    """Search for a board with a long solution, and print it.

    The search starts from FILE, or else from a random board. Ctrl-C prints the best so far.
    """
    space_of(kind)
    if file is None:
        start = kind.random(rows, cols, seed=options["seed"])
    else:
        start = _first(numbered(read_cases(kind, file, example=False), case))
    level = analysis.design(start, **options)
    click.echo(str(level.puzzle))
    click.echo(f"Length {level.score}, after {level.steps:,} steps.", err=True)


@main.command(epilog=_PUZZLES)
@_puzzle
@click.argument("program", nargs=-1, required=True, metavar="-- PROGRAM [ARGUMENTS]...")
@click.option(
    "--tries", type=_POSITIVE, default=DEFAULT_TRIES, show_default=True, help="Boards to try."
)
@click.option(
    "--time-limit", default=DEFAULT_TIME_LIMIT, show_default=True, help="Seconds for each case."
)
@_seed
@_jobs
def falsify(kind: Any, program: tuple[str, ...], **options: Any) -> None:
    """Find a small input on which a judge's program fails.

    The exit status is 3 if one is found.
    """
    found = analysis.falsify(program, kind, **options)
    click.echo(found or f"No mistake found on {options['tries']:,} boards, tiny ones first.")
    if found:
        sys.exit(3)
