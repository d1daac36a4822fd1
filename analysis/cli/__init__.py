"""The ``puzzlespace`` command. It imports networkx and scipy only once a verb runs."""

import warnings
from typing import Any

import click

import graphs
from analysis.cli import answers, files, levels
from analysis.cli.options import PUZZLES

__all__ = ["main"]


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


@click.group(cls=_Group, epilog=PUZZLES, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(graphs.__version__, prog_name="puzzlespace")
def main() -> None:
    """Solve, explain and draw puzzles through the graph of their states.

    \b
    Try:
      puzzlespace solve monocycle --example
      puzzlespace explain traveling-cube --example
      puzzlespace plot monocycle --example --case 2 -o route.png
    """


for _verb in (
    answers.solve,
    answers.stats,
    answers.explain,
    files.plot,
    files.explore,
    files.export,
    levels.generate,
    levels.design,
    levels.falsify,
):
    main.add_command(_verb)
