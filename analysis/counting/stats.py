"""A state graph in numbers."""

import dataclasses
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from analysis.survey.phrases import caveats, count_in_words
from analysis.survey.survey import (
    Subject,
    Survey,
    by_moves,
    component_sizes,
    reached_part,
    survey_of,
)
from graphs.common.progress import Progress
from graphs.common.wording import amount, figure

_STATES_A_SECOND = 400_000


@dataclass(frozen=True, repr=False)
class Stats:
    """Counts over the part of a graph that its start reaches.

    Attributes
    ----------
    length
        The moves in a shortest solution or, if moves have costs, in a cheapest. Or None.
    depth
        The most moves that any state lies from the start.
    optimal_solutions
        The number of such paths from the start to a goal, in which moves that join the same two
        states count as one. It is infinite if moves that cost nothing go in a circle.
    dead_states
        The number of states from which no goal can be reached.
    layers
        The number of states at each number of moves from the start.
    components
        The sizes of the strongly connected components, largest first.
    out_degrees
        The number of states with no next state, with one, with two, and so on.
    horizon
        For a graph that was cut short, the distance within which it is whole. The counts are then
        those of the part, and a ``length`` of None means that it is unknown.
    unknown_states
        In such a graph, the number of states that may be live or dead.
    cost
        If moves have costs, that of a cheapest solution.
    is_count_exact
        False if ``optimal_solutions`` is only a lower bound.
    caveats
        What the counts are of, if the graph is cut short, keyed or has other starts.
    """

    states: int
    edges: int
    length: int | None
    depth: int
    optimal_solutions: int | float
    dead_states: int
    layers: tuple[int, ...]
    components: tuple[int, ...]
    out_degrees: tuple[int, ...]
    horizon: float | None = None
    unknown_states: int = 0
    cost: float | None = None
    is_count_exact: bool = True
    caveats: tuple[str, ...] = ()

    def to_dict(self) -> dict[str, Any]:
        """Give the counts as plain data.

        Returns
        -------
        dict
            The fields by name. Those from ``horizon`` on are there only where they say something.
        """
        counts = dataclasses.asdict(self)
        if self.horizon is None:
            del counts["horizon"], counts["unknown_states"]
        for name, usual in (("cost", None), ("is_count_exact", True), ("caveats", ())):
            if counts[name] == usual:
                del counts[name]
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
            **({} if self.cost is None else {"cost": amount(self.cost)}),
            "depth": figure(self.depth),
            "optimal solutions": count_in_words(self.optimal_solutions, self.is_count_exact),
            "dead states": figure(self.dead_states),
            "layers": _abridged(self.layers),
            "components": _abridged(self.components),
            "out-degrees": "; ".join(degrees),
        }
        if self.horizon is not None:
            table["dead states"] += f" known; {figure(self.unknown_states)} more are unknown"
            if self.length is None:
                table |= {"length": "unknown", "optimal solutions": "unknown"}
        return {"the counts are of": "; ".join(self.caveats), **table} if self.caveats else table


def _abridged(sizes: Sequence[int]) -> str:
    shown = " ".join(map(str, sizes[:8])) + (" ..." if len(sizes) > 8 else "")
    return f"{len(sizes):,} (sizes {shown})" if sizes else "0"


def stats(G: Subject) -> Stats:
    """Summarize a state graph.

    Parameters
    ----------
    G
        A state graph, a puzzle or a ``Survey``.

    Returns
    -------
    Stats
        The counts, which display as a table.

    Examples
    --------
    >>> summary = analysis.stats(graphs.state_graph(graphs.Monocycle.examples()[1]))
    >>> summary.states, summary.length, summary.dead_states
    (1080, 49, 0)
    """
    return summarize(survey_of(G))


def summarize(survey: Survey) -> Stats:
    with Progress("searches") as progress:
        searches = ("reached", "dead_states", "optimal_solutions")
        for done, search in enumerate(searches):
            progress.show(
                "counting",
                done,
                len(searches),
                expected_seconds=len(survey.graph) / _STATES_A_SECOND,
            )
            getattr(survey, search)
    layers = Counter(by_moves(survey).distances.values())
    part = reached_part(survey)
    degrees = np.bincount(part.edges[:, 0], minlength=len(part.states))
    return Stats(
        states=len(survey.reached),
        edges=len(part.edges),
        length=survey.length,
        depth=max(len(layers) - 1, 0),
        optimal_solutions=survey.optimal_solutions,
        dead_states=len(survey.dead_states),
        layers=tuple(layers.values()),
        components=tuple(component_sizes(survey)),
        out_degrees=tuple(np.bincount(degrees).tolist()),
        horizon=survey.horizon,
        unknown_states=len(survey.unknown_states),
        cost=survey.cost if survey.has_costs else None,
        is_count_exact=survey.is_count_exact,
        caveats=tuple(caveats(survey, with_edit=False)),
    )
