"""The states that every solution passes."""

from analysis.survey.survey import (
    Subject,
    real_survey,
    require_decided,
)
from graphs.common.aliases import State
from graphs.digraph.paths import nearest


def required_states(G: Subject) -> list[State]:
    """Find the states that every solution, optimal or not, must pass.

    Parameters
    ----------
    G
        A state graph, a puzzle or a ``Survey``.

    Returns
    -------
    list
        The states in order from the start, or none if there is no solution. In a graph that was
        cut short, only those that are surely required.

    Examples
    --------
    >>> roads = {"a": {"1": "b", "2": "c"}, "b": {"3": "d"}, "c": {"4": "d"}, "d": {"5": "e"}}
    >>> analysis.required_states(graphs.state_graph(graphs.define("a", roads, "e")))
    ['a', 'd', 'e']
    """
    survey = require_decided(real_survey(G))
    G = survey.graph
    path = nearest(G, survey.starts, survey.goals)
    if path is None:
        return []
    # These are the dominators of the goals. They all lie on any one solution, so one sweep along
    # it finds them: a state is required if no detour from before it rejoins the path after it.
    # That is many times as quick as nx.immediate_dominators (see the benchmarks).
    places = {state: place for place, state in enumerate(path)}
    ends, seen = {*survey.goals, *survey.frontier}, {*path, *survey.starts}

    def farthest_rejoining(detour: list[State]) -> int:
        farthest = 0
        for state in detour:
            rejoined = (places.get(after, 0) for after in G[state])
            farthest = max([farthest, len(path) if state in ends else 0, *rejoined])
            detour += [after for after in G[state] if after not in seen]
            seen.update(G[state])
        return farthest

    required = []
    bypassed_to = farthest_rejoining([start for start in survey.starts if places.get(start) != 0])
    for place, state in enumerate(path):
        if bypassed_to == place:
            required.append(state)
        bypassed_to = max(bypassed_to, farthest_rejoining([state]))
    return required
