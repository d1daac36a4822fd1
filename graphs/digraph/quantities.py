"""A value for each state, as other tools hold it: a node attribute, a Series or a column."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, Protocol

from typing_extensions import TypeIs

from graphs.common.aliases import State

if TYPE_CHECKING:  # the command must start without networkx
    from graphs.common.containers import Graph

ROWS_OF = "rows_of"
"""The entry of a frame's ``attrs`` that tells for which graph's nodes its rows stand."""
NODE_NUMBER = "node_number"
"""The name of that frame's index. pandas drops it whenever it numbers the rows anew."""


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
    known = series.dropna()
    values = dict(zip(known.index.tolist(), known.tolist()))
    if not _is_by_row(series, G):
        return values
    if G is None or not _rows_are_nodes(series, G):
        raise ValueError(
            "this Series is indexed by row numbers, and not those of this graph's frame: take it "
            'from frame.set_index("state")'
        )
    states = list(G)
    return {states[row]: value for row, value in values.items()}


def _is_by_row(series: Any, G: "Graph | None") -> bool:
    index = series.index
    if index.name is not None or index.dtype.kind not in "iu":
        return bool(index.name == NODE_NUMBER)
    if ROWS_OF in series.attrs:
        return True
    return G is not None and not any(map(G.__contains__, index.tolist()))  # states may be numbers


def _rows_are_nodes(series: Any, G: "Graph") -> bool:
    if ROWS_OF in series.attrs:
        return bool(series.index.name == NODE_NUMBER and series.attrs[ROWS_OF] == stamp_of(G))
    return sorted(series.index) == list(range(len(G)))
