"""A pack of levels as a table."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from operator import attrgetter
from typing import NamedTuple

from analysis.levels.measure import COLUMNS, Column, measure_each, of_survey
from analysis.survey.survey import Survey
from graphs.common.budget import MAX_GRAPH_STATES
from graphs.common.wording import brief, listed
from graphs.model.puzzle import Puzzle


class Row(NamedTuple):
    case: int
    states: int | None = None
    length: int | None = None
    bits: float | None = None
    decisions: int | None = None
    risky_decisions: int | None = None
    note: str = ""


@dataclass(frozen=True, repr=False)
class Ranking:
    """A table of levels.

    Attributes
    ----------
    rows
        NamedTuples of ``case`` (counted from 1), ``states``, the measures of ``Difficulty``, and a
        ``note``, such as ``"unsolvable"`` or ``"too large"``, where measures are missing.
    """

    rows: list[Row]

    def sorted_by(self, column: str, *, reverse: bool = False) -> "Ranking":
        """Sort the table. Rows that lack the measure come last.

        Parameters
        ----------
        column
            The name of a column.
        reverse
            Whether the greatest comes first.

        Returns
        -------
        Ranking
            A new table.
        """
        if column not in Row._fields:
            raise ValueError(f"the columns are {listed(Row._fields)}, not {brief(column)}")
        value = attrgetter(column)
        known = sorted(
            (row for row in self.rows if value(row) is not None), key=value, reverse=reverse
        )
        return Ranking(known + [row for row in self.rows if value(row) is None])

    def __iter__(self) -> Iterator[Row]:
        return iter(self.rows)

    def __len__(self) -> int:
        return len(self.rows)

    def __repr__(self) -> str:
        table = [list(Row._fields), *([_shown(value) for value in row] for row in self.rows)]
        widths = [max(map(len, column)) for column in zip(*table)]
        lines = ("  ".join([*map(str.rjust, line[:-1], widths), line[-1]]) for line in table)
        return "\n".join(line.rstrip() for line in lines)


def _shown(value: object) -> str:
    if value is None:
        return "-"
    if isinstance(value, float):
        return f"{value:.1f}"
    return f"{value:,}" if isinstance(value, int) else str(value)


def rank(
    puzzles: Iterable[Puzzle], *, max_states: int = MAX_GRAPH_STATES, n_jobs: int | None = None
) -> Ranking:
    """Measure the difficulty of each level in a pack.

    Parameters
    ----------
    puzzles
        The levels.
    max_states
        A level with more states gets a row that says so.
    n_jobs
        The number of joblib workers; -1 is one for each core.

    Returns
    -------
    Ranking
        The table, with the fewest ``bits`` first. ``pandas.DataFrame(ranking.rows)`` is a frame.

    Examples
    --------
    >>> analysis.rank(graphs.Monocycle.examples())
    case  states  length  bits  decisions  risky_decisions  note
       2   1,080      49  59.0         48                0
       1       4       -     -          -                -  unsolvable
    """
    of_graph: dict[str, Column] = {
        "states": partial(of_survey, _states),
        "length": partial(of_survey, attrgetter("length")),
    }
    columns = of_graph | {name: COLUMNS[name] for name in ("bits", "decisions", "risky_decisions")}
    measured = enumerate(measure_each(puzzles, columns, max_states, n_jobs), 1)
    rows = [Row._make([case, *map(row.values.get, columns), row.note]) for case, row in measured]
    return Ranking(rows).sorted_by("bits")


def _states(survey: Survey) -> int:
    return len(survey.reached)
