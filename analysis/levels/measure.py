"""Numbers of many puzzles, as one table."""

import gc
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from math import inf
from numbers import Integral
from operator import attrgetter
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar, cast

from analysis.counting.census import Census, census
from analysis.counting.stats import Stats, summarize
from analysis.counting.to_frame import require_pandas
from analysis.routes.difficulty import Difficulty, difficulty
from analysis.survey.survey import Survey, survey_of_new
from graphs.bases.grid import GridPuzzle
from graphs.bases.sampling import density_of
from graphs.common.budget import MAX_GRAPH_STATES
from graphs.common.errors import TooManyStates
from graphs.common.meter import refusing_when_memory_ends
from graphs.common.progress import Progress
from graphs.common.wording import brief, listed
from graphs.compile.state_graph import state_graph
from graphs.model.moves import has_costs
from graphs.model.puzzle import Puzzle, is_puzzle, require_puzzle
from graphs.model.settings import settings_of
from graphs.model.space import BoardSpace
from graphs.search.solve import solve
from graphs.search.solve_all import for_each
from graphs.solution import Solution

if TYPE_CHECKING:
    import pandas as pd

T = TypeVar("T")

_USUAL = ("states", "length", "depth", "cost")
_OF_GRIDS = ("rows", "cols", "density")
_EXACT_IN_A_FLOAT, _FITS_64_BITS = 2**53, 2**63


class _Unknown(Exception):
    """A measure cannot be had, for a reason that has been noted."""


class Findings:
    """What is known of one puzzle. Each piece of work is done when it is first needed, and once."""

    def __init__(self, puzzle: Puzzle, max_states: int | None) -> None:
        self.puzzle, self.max_states = puzzle, max_states
        self.notes: dict[str, None] = {}
        self._done: dict[str, Any] = {}

    def _once(self, name: str, work: Callable[[], T]) -> T:
        if name not in self._done:
            self._done[name] = _Unknown
            try:
                with refusing_when_memory_ends():
                    self._done[name] = work()
            except TooManyStates:
                self.notes["too large"] = None
            except ValueError as refusal:  # such as for a cost that this level makes negative
                self.notes[str(refusal)] = None
        if self._done[name] is _Unknown:
            raise _Unknown
        return cast(T, self._done[name])

    @property
    def has_graph(self) -> bool:
        return isinstance(self._done.get("survey"), Survey)

    @property
    def survey(self) -> Survey:
        most = MAX_GRAPH_STATES if self.max_states is None else self.max_states
        survey = self._once(
            "survey", lambda: survey_of_new(state_graph(self.puzzle, max_states=most))
        )
        if survey.cost is None:
            self.notes["unsolvable"] = None
        return survey

    @property
    def solution(self) -> Solution | None:
        if self.has_graph:
            return self.survey.solution
        found = self._once(
            "solution", lambda: solve(self.puzzle, engine="scipy", max_states=self.max_states)
        )
        if found is None:
            self.notes["unsolvable"] = None
        return found

    @property
    def census(self) -> Census:
        return self._once("census", lambda: census(self.puzzle, max_states=self.max_states))

    @property
    def stats(self) -> Stats:
        return self._once("stats", lambda: summarize(self.survey))

    @property
    def difficulty(self) -> Difficulty:
        if self.survey.optimal_solutions == inf:
            self.notes["free moves go in a circle"] = None
            raise _Unknown
        return self._once("difficulty", lambda: difficulty(self.survey))


Column = Callable[[Findings], object]


def _of_solution(name: str, findings: Findings) -> object:
    solution = findings.solution
    return None if solution is None else getattr(solution, name)


def of_survey(function: Callable[[Survey], object], findings: Findings) -> object:
    return function(findings.survey)


def _states(findings: Findings) -> int:
    return len(findings.survey.reached) if findings.has_graph else findings.census.states


def _dead_states(findings: Findings) -> int:
    return len(findings.survey.dead_states)


_WITHOUT_A_GRAPH: dict[str, Column] = {
    "states": _states,
    "length": partial(_of_solution, "length"),
    "cost": partial(_of_solution, "cost"),
    "depth": attrgetter("census.depth"),
    "layers": attrgetter("census.layers"),
}
COLUMNS: dict[str, Column] = {
    **_WITHOUT_A_GRAPH,
    "optimal_solutions": attrgetter("survey.optimal_solutions"),
    "dead_states": _dead_states,
    **{name: attrgetter(f"stats.{name}") for name in ("edges", "components", "out_degrees")},
    **{name: attrgetter(f"difficulty.{name}") for name in ("bits", "decisions", "risky_decisions")},
}


class Measured(NamedTuple):
    """One puzzle's row, which holds nothing of its board or its graph."""

    values: dict[str, Any]
    note: str
    settings: dict[str, object]
    has_costs: bool


def measure_each(
    puzzles: Iterable[Puzzle],
    columns: Mapping[str, Column],
    max_states: int | None,
    n_jobs: int | None,
) -> Iterator[Measured]:
    total = len(puzzles) if isinstance(puzzles, Sequence) else None
    with Progress("puzzles") as progress:
        rows = for_each(partial(_measure_one, columns, max_states), puzzles, n_jobs)
        for done, row in enumerate(rows, 1):
            progress.show("measuring", done, total)
            yield row


def _measure_one(columns: Mapping[str, Column], max_states: int | None, puzzle: Puzzle) -> Measured:
    require_puzzle(puzzle)
    findings, values = Findings(puzzle, max_states), dict[str, Any]()
    # Those that need a graph go first, so that the others can read it too.
    for name in sorted(columns, key=_WITHOUT_A_GRAPH.__contains__):
        with suppress(_Unknown):
            values[name] = columns[name](findings)
    is_costed = values.get("cost") is not None and (
        values["cost"] != values.get("length") or has_costs(puzzle)
    )
    note, settings = "; ".join(findings.notes), dict[str, object]()
    if isinstance(puzzle, GridPuzzle):
        settings = settings_of(puzzle)
        space = puzzle.space or BoardSpace(puzzle.floor + puzzle.wall, puzzle.markers)
        density = settings.pop("density", density_of(puzzle.rows, space))
        values = dict(zip(_OF_GRIDS, (*puzzle.shape, density))) | values
    if "too large" in findings.notes:
        gc.collect()  # a graph refers to itself, and the next puzzle may need its memory
    return Measured(values, note, settings, is_costed)


def measure(
    puzzles: Iterable[Puzzle] | Mapping[Any, Puzzle],
    /,
    *columns: str,
    max_states: int | None = None,
    n_jobs: int | None = None,
    **own: Callable[[Survey], object],
) -> "pd.DataFrame":
    """Measure many puzzles, and give a table with a row for each, in order.

    Only the work that the columns need is done. ``states``, ``length``, ``cost``, ``depth`` and
    ``layers`` need no graph.

    Parameters
    ----------
    puzzles
        Any number of puzzles, or a dict of them, whose keys become the index.
    *columns
        Names of the counts in ``Stats`` or ``Difficulty``, or ``rows``, ``cols`` and ``density``.
        The default is ``states``, ``length`` and ``depth``, with ``cost`` if moves have costs.
        For grids, their size, their density as ``random`` takes it, and each setting that differs
        come before those.
    max_states
        A puzzle with more states lacks the numbers that need them all. The default is that of
        ``census``, ``solve`` or ``state_graph``, whichever does the work.
    n_jobs
        The number of joblib workers; -1 is one for each core.
    **own
        More columns, each a function of the puzzle's ``Survey``.

    Returns
    -------
    pandas.DataFrame
        What is unknown is ``pd.NA``, and the last column, ``note``, then says why: "unsolvable",
        "too large", or the puzzle's refusal. Counts past 64 bits are Python's exact integers.

    Examples
    --------
    >>> rides = graphs.Monocycle.examples()
    >>> analysis.measure(rides, "states", "length")  # doctest: +NORMALIZE_WHITESPACE
       states  length        note
    0       4    <NA>  unsolvable
    1    1080      49
    """
    require_pandas("measure")
    import pandas as pd

    if is_puzzle(puzzles) or hasattr(puzzles, "adj") or not isinstance(puzzles, Iterable):
        raise TypeError("measure takes a list or a dict of puzzles: for one, use analysis.stats")
    wanted = _wanted(columns or _USUAL, own)
    index: list[Hashable] | None = None
    if isinstance(puzzles, Mapping):
        index, puzzles = list(puzzles), list(puzzles.values())
    rows = list(measure_each(puzzles, wanted, max_states, n_jobs))

    def column(name: str) -> list[Any]:
        return [row.values.get(name) for row in rows]

    table, names = dict[str, list[Any]](), [*(columns or _USUAL), *own]
    if not columns:
        if any("rows" in row.values for row in rows):
            table = {name: column(name) for name in _OF_GRIDS}
        for name, values in _differing_settings(rows).items():
            table[f"{name}_setting" if name in {*names, *table, "note"} else name] = values
        if not any(row.has_costs for row in rows):
            names.remove("cost")
    table |= {name: column(name) for name in names} | {"note": [row.note for row in rows]}
    arrays = {name: _nullable(values) for name, values in table.items()}
    return pd.DataFrame(arrays, index=None if index is None else pd.Index(index))


def _wanted(names: Sequence[str], own: Mapping[str, Any]) -> dict[str, Column]:
    known = [*COLUMNS, *_OF_GRIDS]
    for name in names:
        if name not in known:
            raise ValueError(f"the columns are {listed(known)}, not {brief(name)}")
    for name, function in own.items():
        if name == "note" or not callable(function):
            raise TypeError(
                f"{name}= would be a column of your own, which is a function of a Survey, and is "
                "not called note"
            )
    named = {name: COLUMNS[name] for name in names if name in COLUMNS}
    return named | {name: partial(of_survey, function) for name, function in own.items()}


def _differing_settings(rows: Sequence[Measured]) -> dict[str, list[Any]]:
    names = dict.fromkeys(name for row in rows for name in row.settings)
    settings = {name: [row.settings.get(name) for row in rows] for name in names}
    # By their text, since a setting may be an array, which cannot say whether it equals another.
    return {name: values for name, values in settings.items() if len(set(map(repr, values))) > 1}


def _nullable(values: list[Any]) -> Any:
    """Make a column in which None is missing, and every whole number stays exact."""
    import pandas as pd

    known = [value for value in values if value is not None]
    kind = pd.api.types.infer_dtype(known) if known else "integer"
    largest = max((abs(int(value)) for value in known if isinstance(value, Integral)), default=0)
    if kind == "integer" and largest < _FITS_64_BITS:
        return pd.array(values, "Int64")
    if kind in ("floating", "mixed-integer-float") and largest < _EXACT_IN_A_FLOAT:
        return pd.array(values, "Float64")
    if kind in ("string", "boolean"):
        return pd.array(values)
    return pd.Series([pd.NA if value is None else value for value in values], dtype=object).array
