"""The cells' graph: one mark for all the states of a cell, where they could not be told apart."""

from collections.abc import Hashable, Sequence

import numpy as np

from analysis.survey.numbering import codes_of
from analysis.survey.survey import Survey
from graphs.digraph.numbered import NumberedGraph
from graphs.model.places import cell_of

_CROWDED, _BUSY = 5, 2
"""With so many states a cell, and moves to another cell from each, a board's edges are a mat."""


def places_of(survey: Survey, diagram: NumberedGraph) -> list[Hashable]:
    return [cell_of(survey.puzzle, state) for state in diagram.states]


def is_too_dense(survey: Survey, diagram: NumberedGraph) -> bool:
    cells = codes_of(places_of(survey, diagram))
    leaving = int(np.count_nonzero(np.diff(cells[diagram.edges], axis=1)))
    return len(cells) >= _CROWDED * len(np.unique(cells)) > 0 and leaving >= _BUSY * len(cells)


def one_for_each(
    survey: Survey, diagram: NumberedGraph, places: Sequence[Hashable]
) -> tuple[NumberedGraph, str]:
    """Merge the states of each place into the nearest that can win, and say so."""
    group_of = codes_of(places)
    is_lost = [state not in survey.live_states for state in diagram.states]
    order = np.argsort(is_lost, kind="stable")
    firsts = order[np.unique(group_of[order], return_index=True)[1]]
    note = f"One mark stands for the states of a cell, up to {np.bincount(group_of).max():,}"
    return diagram.merged(group_of, firsts), f"{note}, and has the first one's color"
