"""A value for each state, from any of the ways in which a user can name one."""

from collections.abc import Callable, Mapping
from typing import Any, TypeAlias

from analysis.questions.survey import Survey
from graphs.model.aliases import State
from graphs.model.states import field_getter
from graphs.model.wording import listed

Measure: TypeAlias = str | int | Mapping[State, Any] | Callable[[State], Any]

CAPTIONS = {
    "distance": "moves from the start",
    "distance_to_goal": "moves to a goal",
    "slack": "moves lost by passing here",
    "out_degree": "moves out of the state",
}


def measured(survey: Survey, measure: Measure) -> tuple[str, Callable[[State], Any]]:
    """A caption, and a function that gives None for a state with no value."""
    if isinstance(measure, Mapping):
        return "value", measure.get
    if callable(measure):
        name = getattr(measure, "__name__", "<lambda>")
        return "value" if name == "<lambda>" else name, measure
    if measure not in CAPTIONS:
        try:
            return str(measure), field_getter(survey.graph, measure)
        except ValueError as error:
            raise ValueError(f"{error}; the measures are {listed(CAPTIONS)}") from None

    def slack(state: State) -> int | None:
        made, left = survey.distances.get(state), survey.distances_to_goal.get(state)
        return (
            None
            if made is None or left is None or survey.length is None
            else made + left - survey.length
        )

    functions: dict[object, Callable[[State], Any]] = {
        "distance": lambda state: survey.distances.get(state),
        "distance_to_goal": lambda state: survey.distances_to_goal.get(state),
        "slack": slack,
        "out_degree": lambda state: len(survey.graph[state]),
    }
    return CAPTIONS[str(measure)], functions[measure]
