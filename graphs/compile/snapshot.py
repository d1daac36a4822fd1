"""Remembering what a graph held when it was compiled, to tell an edit without the rules."""

from collections.abc import Iterator
from itertools import chain
from operator import is_
from typing import Any, cast
from weakref import WeakKeyDictionary

from graphs.common.containers import Graph

_FACTS = ("puzzle", "goals", "frontier", "key", "weight")

# Not in `G.graph`, which views and copies share, and which is compared, pickled and exported.
_snapshots: "WeakKeyDictionary[Graph, list[list[Any]]]" = WeakKeyDictionary()


def take_snapshot(G: Graph) -> None:
    _snapshots[G] = list(_contents(G))


def matches_snapshot(G: Graph) -> bool:
    """Say whether a graph holds the very objects that it was compiled with.

    False may also mean "cannot tell", as for a copy, a view or a graph from a pickle.
    """
    snapshot = _snapshots.get(G)
    if snapshot is None:
        return False
    degrees, *objects = snapshot
    contents = _contents(G)
    return next(contents) == degrees and all(
        len(now) == len(then) and all(map(is_, now, then)) for now, then in zip(contents, objects)
    )


def _contents(G: Graph) -> Iterator[list[Any]]:
    """Yield the out-degrees, and then all else that the rules decide."""
    successors = cast(Any, G)._succ
    yield list(map(len, successors.values()))
    yield [G.graph.get(name) for name in _FACTS]
    yield list(successors)
    yield list(chain.from_iterable(successors.values()))
    if "weight" in G.graph:
        yield [edge.get("cost") for edges in successors.values() for edge in edges.values()]
