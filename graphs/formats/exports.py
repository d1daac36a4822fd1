"""Saving a state graph for other tools."""

import json
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

import networkx as nx

from graphs.formats.files import replacing
from graphs.model.aliases import PathLike
from graphs.model.graph import Graph
from graphs.model.states import fields, label, plain
from graphs.search.reading import goals_of, move_of, start_of

_OWN = {"label", "is_start", "is_goal"}
# Names that the formats, or networkx's writers, give a meaning of their own.
_RESERVED = _OWN | {"id", "pid", "parents", "start", "end", "spells", "viz"}
_NOT_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def export(G: Graph, path: PathLike) -> None:
    """Write a graph as ``.graphml``, ``.gexf``, ``.dot`` (or ``.gv``) or node-link ``.json``.

    Nodes are numbered, and carry a ``label``, each field of their state, ``is_start`` and
    ``is_goal``; in DOT, the fields' names begin with ``state_``. Edges
    carry ``move`` and ``weight``.

    Parameters
    ----------
    G
        A state graph.
    path
        The file to write, whose suffix chooses the format.
    """
    suffix = Path(path).suffix.lower()
    if suffix not in _WRITERS:
        raise ValueError(f"cannot export to {str(path)!r}: end it with {', '.join(_WRITERS)}")
    numbered = _numbered(G)
    with replacing(path) as draft:
        _WRITERS[suffix](numbered, draft)


def _numbered(G: Graph) -> Graph:
    start, goals = start_of(G), set(goals_of(G))
    ids = {state: number for number, state in enumerate(G)}
    records = [fields(state) for state in G]
    types: dict[str, set[type]] = {}
    for record in records:
        for name, value in record.items():
            types.setdefault(name, set()).add(type(value))
    # A column has one type in GraphML and GEXF, so anything mixed or nested becomes text.
    scalar = {name for name, seen in types.items() if seen in ({int}, {float}, {bool}, {str})}

    H: Graph = nx.DiGraph()
    for (state, number), record in zip(ids.items(), records):
        data = {"label": _safe(label(state)), "is_start": state == start, "is_goal": state in goals}
        for name, value in record.items():
            key = f"state_{name}" if name in _RESERVED else name
            data[key] = _safe(plain(value) if name in scalar else label(value))
        H.add_nodes_from([(number, data)])
    H.add_edges_from(
        (ids[u], ids[v], {"move": _safe(str(move_of(edge))), "weight": edge.get("weight", 1)})
        for u, v, edge in G.edges(data=True)
    )
    return H


def _safe(value: Any) -> Any:
    if not isinstance(value, str):
        return value
    return _NOT_XML.sub(lambda match: ascii(match[0])[1:-1], value)


def _write_json(H: Graph, path: Path) -> None:
    path.write_text(json.dumps(nx.node_link_data(H, edges="edges")), encoding="utf-8")


def _write_dot(H: Graph, path: Path) -> None:
    def quote(value: object) -> str:
        text = str(value).replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n")
        return f'"{text}"'

    def attributes(data: dict[str, Any]) -> str:
        # Graphviz expands entities in labels.
        shown = {**data, "label": data["label"].replace("&", "&amp;")}
        return ", ".join(
            f"{name if name.isidentifier() else quote(name)}={quote(value)}"
            for name, value in shown.items()
        )

    with path.open("w", encoding="utf-8") as file:
        file.write("digraph states {\n")
        for node, data in H.nodes(data=True):
            marks = {"peripheries": 1 + data["is_goal"], "penwidth": 1 + 2 * data["is_start"]}
            # Graphviz would obey a field named color or image, so fields get a prefix.
            inert = {(n if n in _OWN else f"state_{n}"): value for n, value in data.items()}
            file.write(f"  {node} [{attributes(marks | inert)}];\n")
        for u, v, data in H.edges(data=True):
            file.write(f"  {u} -> {v} [{attributes({'label': data['move']} | data)}];\n")
        file.write("}\n")


_WRITERS: dict[str, Callable[[Graph, Path], None]] = {
    ".graphml": nx.write_graphml,
    ".gexf": nx.write_gexf,
    ".dot": _write_dot,
    ".gv": _write_dot,
    ".json": _write_json,
}
