"""A graph's states, or a search's steps, as a table for pandas."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from analysis.counting.worksheet import worksheet
from analysis.survey.measures import MEASURES, measured
from analysis.survey.survey import Subject, survey_of
from graphs.model.states import fields
from graphs.search.trace import Trace

if TYPE_CHECKING:
    import pandas as pd


def to_frame(G: "Subject | Trace") -> "pd.DataFrame":
    """Make a table of the states that the start reaches, or of a search's steps.

    This needs pandas.

    Parameters
    ----------
    G
        A state graph, a puzzle or a ``Survey``. Or what ``graphs.trace`` returned.

    Returns
    -------
    pandas.DataFrame
        A row for each state: its fields, then ``distance``, ``distance_to_goal``, ``slack``,
        ``out_degree``, ``is_goal``, ``is_dead`` and, if the graph was cut short, ``is_unknown``. A
        field with one of those names gets the prefix ``state_``. What is unknown is missing.

        For a trace, a row for each step: the round's ``limit``, the ``state`` that was expanded,
        its ``g``, ``h`` and ``f``, as far as the method has these, what was ``found``, and the
        ``frontier`` after it. That is in the order in which it will be taken, with each priority,
        and is cut short after 12 states.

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
    survey = survey_of(G)
    states, goals, dead = list(survey.reached), set(survey.goals), set(survey.dead_states)
    number_type: Any = "Float64" if survey.has_costs else "Int64"
    facts: dict[str, Any] = {
        name: pd.Series(list(map(measured(survey, name)[1], states)), dtype=number_type)
        for name in MEASURES
    }
    if not (survey.frontier or survey.has_costs):  # these two then have no gaps
        facts |= {name: facts[name].astype("int64") for name in ("distance", "out_degree")}
    facts |= {
        "is_goal": [state in goals for state in states],
        "is_dead": [state in dead for state in states],
    }
    if survey.frontier:
        unknown = set(survey.unknown_states)
        facts["is_unknown"] = [state in unknown for state in states]
    frame = pd.DataFrame([fields(state) for state in states])
    return frame.rename(columns={name: f"state_{name}" for name in facts}).assign(**facts)


def require_pandas(caller: str) -> None:
    try:
        import_module("pandas")
    except ImportError as error:
        raise ImportError(f"{caller} needs pandas: pip install pandas") from error
