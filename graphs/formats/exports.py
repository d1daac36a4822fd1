"""Saving a state graph for other tools."""

import json
import sys
from collections import defaultdict
from collections.abc import Callable, Sequence
from math import inf
from numbers import Integral, Real
from pathlib import Path
from typing import Any, TypeAlias

import networkx as nx
import numpy as np
from networkx.readwrite.graphml import GraphMLWriter

from graphs.formats.files import name_in_errors, replacing
from graphs.model.aliases import PathLike
from graphs.model.graph import Graph
from graphs.model.states import fields, label
from graphs.model.wording import printable
from graphs.search.graph_attributes import frontier_of, goals_of, move_of, starts_of

Record: TypeAlias = dict[Any, Any]

_DOT = (".dot", ".gv")
_OWN = {"label", "is_start", "is_goal", "is_frontier"}
# Names that the formats, or networkx's writers, give a meaning of their own.
_RESERVED = {"id", "pid", "parents", "start", "end", "spells", "viz", "source", "target", "key"}
_GEPHI_LOOKS = {"color", "size", "x", "y", "z", "r", "g", "b"}
_DOT_WORDS = {"node", "edge", "graph", "digraph", "subgraph", "strict"}
_LONG = 2**63


def export(G: Graph, path: PathLike) -> None:
    """Write a graph as ``.graphml``, ``.gexf``, ``.dot`` (or ``.gv``) or node-link ``.json``.

    Nodes are numbered, and carry a ``label``, each field of their state, ``is_start`` and
    ``is_goal``. Edges carry ``move`` and ``weight``. Your own attributes are kept too. A name that
    is taken, or that the format or Gephi would obey, gets ``state_``, ``node_`` or ``edge_``.

    Parameters
    ----------
    G
        A state graph.
    path
        The file to write, whose suffix chooses the format.
    """
    suffix = Path(path).suffix.lower()
    if suffix not in _WRITERS:
        raise ValueError(
            f"cannot export to {name_in_errors(path)!r}: end it with {', '.join(_WRITERS)}"
        )
    numbered = _numbered(G, suffix)
    with replacing(path) as draft:
        _WRITERS[suffix](numbered, draft)


def _numbered(G: Graph, suffix: str) -> Graph:
    starts, goals, frontier = set(starts_of(G)), set(goals_of(G)), set(frontier_of(G))
    reserved = _OWN | (_RESERVED if suffix not in _DOT else set())
    if suffix in (".graphml", ".gexf"):
        reserved |= _GEPHI_LOOKS
    own = [{"label": label(s), "is_start": s in starts, "is_goal": s in goals} for s in G]
    if "frontier" in G.graph:
        own = [marks | {"is_frontier": state in frontier} for state, marks in zip(G, own)]
    taken = set(reserved)
    # Graphviz would obey a field named color or image, so there every field gets its prefix.
    states = _columns([fields(state) for state in G], "state_", taken, always=suffix in _DOT)
    users = _columns([data for _, data in G.nodes(data=True)], "node_", taken, always=False)

    H: Graph = nx.MultiDiGraph() if G.is_multigraph() else nx.DiGraph()
    H.add_nodes_from(
        (number, a | b | c) for number, (a, b, c) in enumerate(zip(own, states, users))
    )
    ids, edges = {state: number for number, state in enumerate(G)}, list(G.edges(data=True))
    records = [{"weight": 1, **data, "move": str(move_of(data))} for *_, data in edges]
    # The edge's own names are those that the formats use for its ends, type and caption.
    taken = (reserved - _OWN) | {"label", "type", "networkx_key"}
    records = _columns(records, "edge_", taken, always=False)
    H.add_edges_from((ids[u], ids[v], data) for (u, v, _), data in zip(edges, records))
    return H


def _columns(records: Sequence[Record], prefix: str, taken: set[str], always: bool) -> list[Record]:
    """Give each column one type, and a name that is not yet ``taken``."""
    columns = defaultdict(list)
    for record in records:
        for name, value in record.items():
            columns[name].append(value)
    names = {}
    # Names that can stay go first, so that a prefixed one does not take theirs.
    for name in sorted(columns, key=lambda name: always or str(name) in taken):
        names[name] = (prefix if always else "") + printable(str(name))
        while names[name] in taken:
            names[name] = prefix + names[name]
        taken.add(names[name])
    casts = {name: _type_for(values) for name, values in columns.items()}
    return [{names[n]: casts[n](value) for n, value in record.items()} for record in records]


def _type_for(values: list[Any]) -> Callable[[Any], object]:
    """Choose a column's type.

    Whatever is mixed, nested, infinite or too long for every reader becomes text.
    """
    types = set(map(type, values))
    if types <= {bool, np.bool_}:
        return bool
    if bool not in types and all(issubclass(cls, Integral) for cls in types):
        return int if -_LONG <= min(values) <= max(values) < _LONG else label
    if bool not in types and all(issubclass(cls, Real) for cls in types):
        is_exact = all(abs(value) < inf and value == _as_float(value) for value in values)
        return float if is_exact else label
    return printable if types == {str} else label


def _as_float(value: float) -> float:
    return float(value) if abs(value) <= sys.float_info.max else inf


def _write_graphml(H: Graph, path: Path) -> None:
    """Write GraphML with booleans in lower case, as XML Schema wants and networkx does not."""
    writer = GraphMLWriter(H)
    keys = {key.get("id") for key in writer.xml.iter("key") if key.get("attr.type") == "boolean"}
    for data in writer.xml.iter("data"):
        if data.get("key") in keys:
            data.text = str(data.text).lower()
    with path.open("wb") as file:
        writer.dump(file)


def _write_json(H: Graph, path: Path) -> None:
    path.write_text(json.dumps(nx.node_link_data(H, edges="edges")), encoding="utf-8")


def _write_dot(H: Graph, path: Path) -> None:
    def quote(value: object) -> str:
        text = str(value).replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n")
        return f'"{text}"'

    def identifier(name: str) -> str:
        return name if name.isidentifier() and name.lower() not in _DOT_WORDS else quote(name)

    def attributes(data: Record) -> str:
        # Graphviz expands entities in labels.
        shown = {**data, "label": data["label"].replace("&", "&amp;")}
        return ", ".join(f"{identifier(name)}={quote(value)}" for name, value in shown.items())

    with path.open("w", encoding="utf-8") as file:
        file.write("digraph states {\n")
        for node, data in H.nodes(data=True):
            marks = {
                "peripheries": 2 if data["is_goal"] else 1,
                "penwidth": 3 if data["is_start"] else 1,
            }
            file.write(f"  {node} [{attributes(marks | data)}];\n")
        for u, v, data in H.edges(data=True):
            file.write(f"  {u} -> {v} [{attributes({'label': data['move']} | data)}];\n")
        file.write("}\n")


_WRITERS: dict[str, Callable[[Graph, Path], None]] = {
    ".graphml": _write_graphml,
    ".gexf": nx.write_gexf,
    ".dot": _write_dot,
    ".gv": _write_dot,
    ".json": _write_json,
}
