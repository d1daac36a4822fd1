"""A graph's states, or a search's steps, as a table for pandas."""

from collections.abc import Sequence
from importlib import import_module
from itertools import chain
from math import inf
from numbers import Integral
from typing import TYPE_CHECKING, Any

from analysis.counting.tablebase import Tablebase, distances_in
from analysis.counting.worksheet import worksheet
from analysis.survey.measures import MEASURES, measured
from analysis.survey.survey import Subject, Survey, survey_of
from graphs.common.aliases import State
from graphs.digraph.quantities import NODE_NUMBER, ROWS_OF, stamp_of
from graphs.model.states import field_columns
from graphs.search.trace import Trace

if TYPE_CHECKING:
    import pandas as pd


def to_frame(G: "Subject | Tablebase | Trace") -> "pd.DataFrame":
    """Make a table of a graph's nodes, of a tablebase, or of a search's steps.

    This needs pandas.

    Parameters
    ----------
    G
        A state graph, a puzzle or a ``Survey``. Or a ``Tablebase``, or a ``Trace``.

    Returns
    -------
    pandas.DataFrame
        A row for each node, in the graph's order: its fields, then ``distance``,
        ``distance_to_goal``, ``slack``, ``out_degree``, ``is_goal``, ``is_dead`` and, if the graph
        was cut short, ``is_unknown``; then the ``state`` itself, and any node attributes. Where a
        name is taken, a field gets the prefix ``state_``, and an attribute ``node_``. What is
        unknown, or not reached, is missing. A tablebase has those of the columns that it knows.

        For a trace, a row for each step: the round's ``limit``, the ``state`` that was expanded,
        its ``g``, ``h`` and ``f``, as far as the method has these, what was ``found``, what IDA*
        ``cut off``, and the ``frontier`` after it. That is in the order in which it will be taken,
        with each priority, and is cut short after 12 states.

    Examples
    --------
    >>> ride = graphs.Monocycle.examples()[1]
    >>> frame = analysis.to_frame(ride)
    >>> int(frame.query("row == 9 and col == 9").distance.min())
    39
    """
    require_pandas("to_frame")
    import pandas as pd

    if isinstance(G, Trace):
        return pd.DataFrame(worksheet(G), pd.RangeIndex(1, len(G.expanded) + 1, name="step"))
    if isinstance(G, Tablebase):
        return _of_tablebase(G)
    survey = survey_of(G)
    states, nodes = list(survey.graph), survey.graph.nodes
    names = dict.fromkeys(chain.from_iterable(nodes.values()))
    attributes = {name: [data.get(name) for data in nodes.values()] for name in names}
    frame = _table(states, _facts(survey, states), attributes)
    frame.index.name = NODE_NUMBER
    frame.attrs[ROWS_OF] = stamp_of(survey.graph)
    return frame


def _of_tablebase(hints: Tablebase) -> "pd.DataFrame":
    states = list(hints)
    distances = [None if far == inf else far for far in distances_in(hints)]
    is_whole = all(far is None or isinstance(far, Integral) for far in distances)
    facts = {
        "distance_to_goal": _column(distances, "Int64" if is_whole else None),
        "is_goal": [
            far == 0 and bool(hints.puzzle.is_goal(state)) for state, far in zip(states, distances)
        ],
        "is_dead": [far is None for far in distances],
    }
    frame = _table(states, facts, {})
    frame.attrs[ROWS_OF] = None  # its rows are in the order of no graph
    return frame


def _facts(survey: Survey, states: list[State]) -> dict[str, Any]:
    facts: dict[str, Any] = {}
    for name in MEASURES:
        values = list(map(measured(survey, name)[1], states))
        facts[name] = _column(values, "Float64" if survey.has_costs else "Int64")
        is_whole = name in ("distance", "out_degree") and not (survey.frontier or survey.has_costs)
        if is_whole and None not in values:
            facts[name] = facts[name].astype("int64")
    kinds = {"is_goal": survey.goals, "is_dead": survey.dead_states}
    if survey.frontier:
        kinds["is_unknown"] = survey.unknown_states
    return facts | {name: list(map(set(some).__contains__, states)) for name, some in kinds.items()}


def _table(
    states: list[State], facts: dict[str, Any], attributes: dict[Any, Any]
) -> "pd.DataFrame":
    import pandas as pd

    columns = {}
    for name, values in field_columns(states).items():
        is_the_state = name == "state" and values[0] is states[0]
        is_taken = name in facts or (name == "state" and not is_the_state)
        columns[f"state_{name}" if is_taken else name] = _column(values)
    columns |= facts
    columns.setdefault("state", pd.Series(states, dtype=object))
    for name, values in attributes.items():
        columns[f"node_{name}" if name in columns else name] = _column(values)
    return pd.DataFrame(columns)


def _column(values: Sequence[Any], dtype: Any = None) -> "pd.Series[Any]":
    """Make a column in which whole numbers stay exact, where pandas would make floats of them."""
    import pandas as pd

    types = set(map(type, values))
    wholes = {cls for cls in types - {bool} if issubclass(cls, Integral)}
    largest = max((abs(int(value)) for value in values if type(value) in wholes), default=0)
    if dtype is None and wholes and types - wholes == {type(None)}:
        dtype = "Int64"
    is_exact = dtype == "Int64" or (dtype is None and types == wholes)
    return pd.Series(values, dtype=object if largest >= 2 ** (63 if is_exact else 53) else dtype)


def require_pandas(caller: str) -> None:
    try:
        import_module("pandas")
    except ImportError as error:
        raise ImportError(f"{caller} needs pandas: pip install pandas") from error
