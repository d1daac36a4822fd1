"""A state graph in numbers."""

import dataclasses
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from analysis.questions.parts import only
from analysis.questions.survey import Survey
from graphs.compile import collector_paused
from graphs.display.progress import Progress
from graphs.model.graph import Graph
from graphs.model.states import fields
from graphs.model.wording import counted, figure

if TYPE_CHECKING:
    import pandas as pd

_STATES_A_SECOND = 100_000


@dataclass(frozen=True, repr=False)
class Stats:
    """Exact counts over the part of a graph that its start reaches.

    Attributes
    ----------
    length
        The moves in a shortest solution, or None.
    depth
        The greatest distance from the start.
    optimal_solutions
        The number of shortest paths from the start to a goal.
    dead_states
        The number of states from which no goal can be reached.
    layers
        The number of states at each distance from the start.
    components
        The sizes of the strongly connected components, largest first.
    out_degrees
        The number of states with no move, with one, with two, and so on.
    horizon
        For a graph that was cut short, the moves within which it is whole. The counts are then
        those of the part, and a ``length`` of None means that it is unknown.
    unknown_states
        In such a graph, the number of states that may be live or dead.
    """

    states: int
    edges: int
    length: int | None
    depth: int
    optimal_solutions: int
    dead_states: int
    layers: tuple[int, ...]
    components: tuple[int, ...]
    out_degrees: tuple[int, ...]
    horizon: int | None = None
    unknown_states: int = 0

    def to_dict(self) -> dict[str, Any]:
        """Give the counts as plain data.

        Returns
        -------
        dict
            The fields by name. The last two are there only for a graph that was cut short.
        """
        counts = dataclasses.asdict(self)
        if self.horizon is None:
            del counts["horizon"], counts["unknown_states"]
        return counts

    def __repr__(self) -> str:
        return "\n".join(f"{name:<19}{value}" for name, value in self._table().items())

    def _repr_html_(self) -> str:
        cells = (
            '<tr><td style="text-align:left"><b>{}</b></td><td style="text-align:left">{}</td></tr>'
        )
        return f"<table>{''.join(cells.format(*row) for row in self._table().items())}</table>"

    def _table(self) -> dict[str, str]:
        degrees = (f"{count:,} with {k}" for k, count in enumerate(self.out_degrees) if count)
        table = {
            "states": figure(self.states),
            "edges": figure(self.edges),
            "length": "no solution" if self.length is None else figure(self.length),
            "depth": figure(self.depth),
            "optimal solutions": figure(self.optimal_solutions),
            "dead states": figure(self.dead_states),
            "layers": _abridged(self.layers),
            "components": _abridged(self.components),
            "out-degrees": "; ".join(degrees),
        }
        if self.horizon is None:
            return table
        within = counted(self.horizon, "move")
        if self.length is None:
            table |= {"length": f"unknown: more than {within}", "optimal solutions": "unknown"}
        table["dead states"] += f" known; {figure(self.unknown_states)} more are unknown"
        return {"only a part": f"the counts are of the states within {within}", **table}


def _abridged(sizes: Sequence[int]) -> str:
    shown = " ".join(map(str, sizes[:8])) + (" ..." if len(sizes) > 8 else "")
    return f"{len(sizes):,} (sizes {shown})" if sizes else "0"


def stats(G: Graph) -> Stats:
    """Summarize a state graph.

    Parameters
    ----------
    G
        A state graph.

    Returns
    -------
    Stats
        Exact counts, which display as a table.

    Examples
    --------
    >>> summary = stats(graphs.state_graph(graphs.Monocycle.examples()[1]))
    >>> summary.states, summary.length, summary.dead_states
    (1080, 49, 0)
    """
    return summarize(Survey(G))


@collector_paused()
def summarize(survey: Survey) -> Stats:
    with Progress("searches") as progress:
        searches = ("distances", "dead_states", "optimal_solutions", "components")
        for done, search in enumerate(searches):
            progress.show(
                "counting",
                done,
                len(searches),
                expected_seconds=len(survey.graph) / _STATES_A_SECOND,
            )
            getattr(survey, search)
    layers = Counter(survey.distances.values())
    degrees = Counter(
        len(successors) for _, successors in only(survey.graph, survey.distances).adjacency()
    )
    return Stats(
        states=len(survey.distances),
        edges=sum(degree * count for degree, count in degrees.items()),
        length=survey.length,
        depth=max(layers, default=0),
        optimal_solutions=survey.optimal_solutions,
        dead_states=len(survey.dead_states),
        layers=tuple(layers.values()),
        components=tuple(sorted(map(len, survey.components), reverse=True)),
        out_degrees=tuple(degrees[degree] for degree in range(max(degrees, default=-1) + 1)),
        horizon=survey.horizon,
        unknown_states=len(survey.unknown_states),
    )


def to_frame(G: Graph) -> "pd.DataFrame":
    """Make a table of the states that the start reaches. This needs pandas.


    Parameters
    ----------
    G
        A state graph.

    Returns
    -------
    pandas.DataFrame
        A row for each state: its fields, then ``distance``, ``distance_to_goal``, ``slack``,
        ``out_degree``, ``is_goal``, ``is_dead`` and, if the graph was cut short, ``is_unknown``. A
        field with one of those names gets the prefix ``state_``.
    """
    try:
        import pandas as pd
    except ImportError as error:
        raise ImportError("to_frame needs pandas: pip install pandas") from error
    survey = Survey(G)
    states, goals, dead = list(survey.distances), set(survey.goals), set(survey.dead_states)
    distance = pd.Series(list(survey.distances.values()), dtype="int64")
    to_goal = pd.Series([survey.distances_to_goal.get(state) for state in states], dtype="Int64")
    facts: dict[str, Any] = {
        "distance": distance,
        "distance_to_goal": to_goal,
        "slack": distance + to_goal - (survey.length or 0),
        "out_degree": [len(G[state]) for state in states],
        "is_goal": [state in goals for state in states],
        "is_dead": [state in dead for state in states],
    }
    if survey.frontier:
        unknown = set(survey.unknown_states)
        facts["is_unknown"] = [state in unknown for state in states]
    frame = pd.DataFrame([fields(state) for state in states])
    return frame.rename(columns={name: f"state_{name}" for name in facts}).assign(**facts)
