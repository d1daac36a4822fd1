"""A value for each state, as other tools hold it: a node attribute, a Series or a column."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, Protocol

from typing_extensions import TypeIs

from graphs.common.aliases import State

if TYPE_CHECKING:  # the command must start without networkx
    from graphs.common.containers import Graph

ROWS_OF = "rows_of"
"""The entry of a frame's ``attrs`` that tells for which graph's nodes its rows stand."""


class Series(Protocol):
    """A pandas Series, named so that pandas need not be there."""

    def dropna(self) -> Any: ...


def stamp_of(G: "Graph") -> int:
    return hash(tuple(G))


def is_series(given: object) -> TypeIs[Series]:
    return hasattr(given, "dropna") and getattr(given, "ndim", 0) == 1


def by_state(given: Any, G: "Graph | None") -> Any:
    """Make a dict by state of a Series or a node attribute's name. Leave anything else alone."""
    if is_series(given):
        return _of_series(given, G)
    if isinstance(given, str) and G is not None:
        return {state: data[given] for state, data in G.nodes(data=True) if given in data} or given
    return given


def _of_series(series: Any, G: "Graph | None") -> Mapping[State, Any]:
    index, known = series.index, series.dropna()
    values = dict(zip(known.index.tolist(), known.tolist()))
    if index.name is not None or index.dtype.kind not in "iu":
        return values
    if ROWS_OF in series.attrs:
        is_of_this_graph = G is not None and series.attrs[ROWS_OF] == stamp_of(G)
    elif G is None or any(map(G.__contains__, values)):  # the states are numbers themselves
        return values
    else:
        is_of_this_graph = sorted(index) == list(range(len(G)))
    if not is_of_this_graph:
        raise ValueError(
            "this Series is indexed by row numbers, and not those of this graph's frame: take it "
            'from frame.set_index("state")'
        )
    states = list(G or ())
    return {states[row]: value for row, value in values.items()}
