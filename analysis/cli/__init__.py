"""The ``puzzlespace`` command. It imports networkx and scipy only once a verb runs."""

import click

import graphs
from analysis.cli import answers, files, judging, levels
from analysis.cli.errors import ReportingGroup
from analysis.cli.options import PUZZLES

__all__ = ["main"]


@click.group(
    cls=ReportingGroup, epilog=PUZZLES, context_settings={"help_option_names": ["-h", "--help"]}
)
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
    levels.rank,
    judging.falsify,
    judging.tests,
):
    main.add_command(_verb)
