"""What names a quantity of a state, for pictures and tables."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, TypeAlias

import numpy as np

from analysis.survey.survey import Survey
from graphs.common.aliases import State
from graphs.common.wording import listed
from graphs.digraph.quantities import Series, by_state, is_series
from graphs.model.moves import same_cost
from graphs.model.states import field_getter

Measure: TypeAlias = str | int | Mapping[State, Any] | Callable[[State], Any] | Series
MEASURES = ("distance", "distance_to_goal", "slack", "out_degree")


def measured(survey: Survey, measure: Measure) -> tuple[str, Callable[[State], Any]]:
    """Return a caption, and a function that gives None for a state with no value."""
    if is_series(measure):
        name = getattr(measure, "name", None)
        caption = "value" if name in (None, "state") else str(name)
        return caption, by_state(measure, survey.graph).get
    if isinstance(measure, Mapping):
        return "value", measure.get
    if callable(measure):
        name = getattr(measure, "__name__", "<lambda>")
        return "value" if name == "<lambda>" else name, measure
    if isinstance(measure, list | np.ndarray):
        raise TypeError(
            "a list of values does not say which state has which: for values in the order of the "
            "graph's nodes, pass dict(zip(G, values))"
        )
    unit = "cost" if survey.has_costs else "moves"
    if measure == "distance":
        return f"{unit} from the start", survey.distances.get
    if measure == "distance_to_goal":
        return f"{unit} to a goal", survey.distances_to_goal.get
    if measure == "slack":
        return f"{unit} lost by passing here", partial(_slack, survey)
    if measure == "out_degree":
        frontier = set(survey.frontier)
        return "next states", lambda s: None if s in frontier else len(survey.graph[s])
    try:
        return str(measure), field_getter(survey.graph, measure)
    except ValueError as error:
        if isinstance(attribute := by_state(measure, survey.graph), Mapping):
            return str(measure), attribute.get
        if measure in ("is_goal", "is_dead"):
            states = survey.goals if measure == "is_goal" else survey.dead_states
            return measure, set(states).__contains__
        raise ValueError(f"{error}; the measures are {listed(MEASURES)}") from None


def _slack(survey: Survey, state: State) -> float | None:
    from_start, to_goal = survey.distances.get(state), survey.distances_to_goal.get(state)
    if from_start is None or to_goal is None or survey.cost is None:
        return None
    return 0 if same_cost(from_start + to_goal, survey.cost) else from_start + to_goal - survey.cost
