"""Saving a state graph for other tools. Each file is written as a stream, a node at a time."""

import json
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import lru_cache, partial
from numbers import Integral, Real
from pathlib import Path
from typing import Any, TypeAlias, TypeVar, cast
from xml.sax.saxutils import escape, quoteattr

import numpy as np

from graphs.common.aliases import PathLike, State
from graphs.common.containers import Graph
from graphs.common.wording import amount, printable
from graphs.digraph.attributes import frontier_of, goals_of, require_digraph, starts_of
from graphs.display.naming import state_label
from graphs.formats.files import name_in_errors, replacing
from graphs.model.edge_costs import move_of
from graphs.model.states import fields, label, plain

T = TypeVar("T")
Record: TypeAlias = Mapping[Any, Any]

_DOT = (".dot", ".gv")
_OWN = {"label", "is_start", "is_goal", "is_frontier"}
# Names that the formats, or networkx's readers, give a meaning of their own.
_RESERVED = {"id", "pid", "parents", "start", "end", "spells", "viz", "source", "target", "key"}
_GEPHI_LOOKS = {"color", "size", "x", "y", "z", "r", "g", "b"}
_DOT_WORDS = {"node", "edge", "graph", "digraph", "subgraph", "strict"}
_DOT_ESCAPES = str.maketrans({"\\": "\\\\", '"': '\\"', "\n": "\\n"})
_DOT_STRETCH = 3_000
"""Graphviz reads at most 16,384 bytes in one quoted string, so a longer text is joined by +."""
_XML_TYPES = {bool: "boolean", int: "long", float: "double", str: "string"}
_LONG, _EXACT_IN_FLOATS = 2**63, 2**53
_MOST_REMEMBERED = 4_096
_LISTS = ("moves", "costs")
_KEPT = {"\r": "&#13;"}
"""A reader of XML would turn a bare one into a new line."""
_POINT = re.compile(r"-?[\d.]+(e[-+]?\d+)?(,-?[\d.]+(e[-+]?\d+)?){1,2}!?")


def export(G: Graph, path: PathLike) -> None:
    """Write a graph as ``.graphml``, ``.gexf``, ``.dot`` (or ``.gv``) or node-link ``.json``.

    Nodes are numbered, and carry a ``label``, each field of their state, ``is_start`` and
    ``is_goal``. Edges carry ``move`` and ``weight``. Your own attributes are kept too. A name that
    is taken, or that the format or Gephi would obey, gets ``state_``, ``node_`` or ``edge_``. In
    JSON, a tuple or a set is an array, and a set is sorted.

    networkx reads the JSON back with ``nx.node_link_graph(data, edges="edges")``. Before its
    version 3.6, that ``edges=`` is needed.

    Parameters
    ----------
    G
        A state graph.
    path
        The file to write, whose suffix chooses the format.

    Examples
    --------
    >>> G = graphs.state_graph(graphs.Monocycle("S.T"))
    >>> graphs.export(G, "ride.graphml")
    >>> len(G), len(nx.read_graphml("ride.graphml"))
    (60, 60)
    """
    require_digraph(G)
    suffix = Path(path).suffix.lower()
    if suffix not in _WRITERS:
        raise ValueError(
            f"cannot export to {name_in_errors(path)!r}: end it with {', '.join(_WRITERS)}"
        )
    tables = _Tables(G, suffix)
    with replacing(path) as draft, draft.open("w", encoding="utf-8", newline="\n") as file:
        file.writelines(_WRITERS[suffix](tables))


class _Columns:
    """The names and types under which some records are written."""

    def __init__(
        self,
        records: Iterable[Record],
        prefix: str,
        taken: set[str],
        as_text: Callable[[Any], object],
        always: bool = False,
    ) -> None:
        """Give each column one type, and a name that is not yet ``taken``."""
        types: dict[Any, type] = {}
        for record in records:
            for name, value in record.items():
                if types.get(name) is not str:
                    types[name] = _common_type(types.get(name), value)
        self.types: dict[str, type] = {}
        self._writers: dict[Any, tuple[str, Callable[[Any], object]]] = {}
        # Names that can stay go first, so that a prefixed one does not take theirs.
        for name in sorted(types, key=lambda name: always or str(name) in taken):
            written = (prefix if always else "") + printable(str(name))
            while written in taken:
                written = prefix + written
            taken.add(written)
            cls = self.types[written] = int if types[name] is _LargeInt else types[name]
            self._writers[name] = written, as_text if cls is str else cls

    def written(self, record: Record) -> dict[str, object]:
        data = {}
        for name, value in record.items():
            written, convert = self._writers[name]
            data[written] = convert(value)
        return data


class _LargeInt(int):
    """The type of a whole number that no float holds exactly."""


def _common_type(known: type | None, value: Any) -> type:
    """Widen a column's type. What is mixed, nested, infinite or too long for a reader is text."""
    if known is int and type(value) is int and abs(value) < _EXACT_IN_FLOATS:
        return int
    own: type = str
    if isinstance(value, bool | np.bool_):
        own = bool
    elif isinstance(value, Integral) and -_LONG <= int(value) < _LONG:
        own = int if int(value) == float(value) else _LargeInt
    elif isinstance(value, Real) and not isinstance(value, Integral):
        own = (
            float if abs(cast(float, value)) < sys.float_info.max and value == float(value) else str
        )
    types = {own, known or own}
    if types == {int, float} or types == {int, _LargeInt}:
        return (types - {int}).pop()
    return own if len(types) == 1 else str


def _as_text(value: object) -> str:
    return printable(value) if isinstance(value, str) else label(value)


def _as_json(value: object) -> object:
    """Write a tuple or a set as an array, and anything else as text."""
    return plain(value) if isinstance(value, tuple | frozenset) else _as_text(value)


class _Tables:
    """A graph's nodes and edges as numbered records of plain values, made as they are written."""

    def __init__(self, G: Graph, suffix: str) -> None:
        self._graph, self._is_dot = G, suffix in _DOT
        self.cost_name = str(G.graph.get("weight"))
        self.is_multigraph = G.is_multigraph()
        self._marked = {"is_start": set(starts_of(G)), "is_goal": set(goals_of(G))}
        if "frontier" in G.graph:
            self._marked["is_frontier"] = set(frontier_of(G))
        reserved = set() if self._is_dot else set(_RESERVED)
        if suffix in (".graphml", ".gexf"):
            reserved |= _GEPHI_LOOKS
        taken, as_text = reserved | _OWN, _as_json if suffix == ".json" else _as_text
        # Graphviz would obey a field named color or image, so there every field gets its prefix.
        self._fields = _Columns(map(fields, G), "state_", taken, as_text, always=self._is_dot)
        self._node_data = _Columns(filter(None, map(self._attributes, G)), "node_", taken, as_text)
        # The edge's own names are those that the formats use for its ends, type and caption.
        taken = reserved | {"label", "type", "networkx_key"}
        self._edge_data = _Columns(
            self._each_edge(_edge_record, once=True), "edge_", taken, as_text
        )
        own = {"label": str, **dict.fromkeys(self._marked, bool)}
        self.node_types = own | self._fields.types | self._node_data.types
        self.edge_types = self._edge_data.types

    def nodes(self) -> Iterator[tuple[int, dict[str, object]]]:
        for number, state in enumerate(self._graph):
            marks = {name: state in states for name, states in self._marked.items()}
            data = self._fields.written(fields(state))
            if self._node_data.types:
                data |= self._node_data.written(self._attributes(state))
            text = state_label(self._graph.graph.get("puzzle"), state)
            yield number, {"label": text, **marks, **data}

    def edges(self, write: Callable[[dict[str, object]], str]) -> Iterator[tuple[int, int, str]]:
        """Yield the numbers of each edge's ends, and what ``write`` makes of its attributes."""
        numbers = {state: number for number, state in enumerate(self._graph)}
        ends = ((numbers[state], numbers[after]) for state, after in self._graph.edges())
        texts = self._each_edge(lambda data: write(self._edge_data.written(_edge_record(data))))
        return ((source, target, text) for (source, target), text in zip(ends, texts))

    def _attributes(self, state: State) -> Record:
        data: Record = cast(Any, self._graph)._node[state]
        if not (self._is_dot and "pos" in data):
            return data
        # Graphviz takes a position as "x,y", and rejects anything else of that name.
        rest, pos = {name: data[name] for name in data if name != "pos"}, data["pos"]
        if isinstance(pos, tuple | list | np.ndarray) and len(pos) in (2, 3):
            pos = ",".join(map(str, pos))
        return {**rest, "pos" if _POINT.fullmatch(str(pos)) else "node_pos": pos}

    def _each_edge(self, work: Callable[[Record], T], once: bool = False) -> Iterator[T]:
        """Work on each edge's attributes, and reuse the result for edges with the very same.

        With ``once``, such an edge yields nothing.
        """
        known: dict[tuple[object, ...], T] = {}
        for _, _, data in self._graph.edges(data=True):
            contents = (*data, *map(id, data.values()))
            if contents not in known:
                if len(known) > _MOST_REMEMBERED:
                    known.clear()
                known[contents] = work(data)
            elif once:
                continue
            yield known[contents]


def _edge_record(data: Record) -> Record:
    lists = {name: tuple(data[name]) for name in _LISTS if type(data.get(name)) is list}
    return {"weight": 1, **data, **lists, "move": str(move_of(data))}


def _xml_value(value: object) -> str:
    """Write a value as XML Schema does, which spells a boolean in lower case."""
    return str(value).lower() if isinstance(value, bool) else str(value)


def _graphml(tables: _Tables) -> Iterator[str]:
    yield '<?xml version="1.0" encoding="utf-8"?>\n'
    yield '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n'
    keys: dict[tuple[str, str], str] = {}
    for scope, types in (("node", tables.node_types), ("edge", tables.edge_types)):
        for name, cls in types.items():
            key = keys[scope, name] = f"d{len(keys)}"
            declared = f'attr.name={quoteattr(name)} attr.type="{_XML_TYPES[cls]}"'
            yield f'<key id="{key}" for="{scope}" {declared}/>\n'

    @lru_cache(_MOST_REMEMBERED)
    def element(scope: str, name: str, value: object) -> str:
        return f'<data key="{keys[scope, name]}">{escape(_xml_value(value), _KEPT)}</data>'

    def content(scope: str, data: Record) -> str:
        return "".join([element(scope, name, value) for name, value in data.items()])

    yield '<graph edgedefault="directed">\n'
    for number, data in tables.nodes():
        yield f'<node id="{number}">{content("node", data)}</node>\n'
    for number, (source, target, text) in enumerate(tables.edges(partial(content, "edge"))):
        own = f'id="e{number}" ' if tables.is_multigraph else ""
        yield f'<edge {own}source="{source}" target="{target}">{text}</edge>\n'
    yield "</graph>\n</graphml>\n"


def _gexf(tables: _Tables) -> Iterator[str]:
    yield '<?xml version="1.0" encoding="utf-8"?>\n'
    yield '<gexf xmlns="http://www.gexf.net/1.2draft" version="1.2">\n'
    yield '<graph defaultedgetype="directed" mode="static">\n'
    keys: dict[tuple[str, str], int] = {}
    built_in = {
        "node": "label",
        "edge": "weight" if tables.edge_types.get("weight") in (int, float) else "",
    }
    for scope, types in (("node", tables.node_types), ("edge", tables.edge_types)):
        yield f'<attributes class="{scope}" mode="static">\n'
        for name in (name for name in types if name != built_in[scope]):
            key = keys[scope, name] = len(keys)
            declared = f'title={quoteattr(name)} type="{_XML_TYPES[types[name]]}"'
            yield f'<attribute id="{key}" {declared}/>\n'
        yield "</attributes>\n"

    @lru_cache(_MOST_REMEMBERED)
    def attribute(scope: str, name: str, value: object) -> str:
        return f'<attvalue for="{keys[scope, name]}" value={quoteattr(_xml_value(value))}/>'

    def rest_of_element(scope: str, data: dict[str, object]) -> str:
        own = ""
        if built_in[scope] and built_in[scope] in data:
            own = f" {built_in[scope]}={quoteattr(_xml_value(data.pop(built_in[scope])))}"
        values = "".join([attribute(scope, name, value) for name, value in data.items()])
        return f"{own}><attvalues>{values}</attvalues></{scope}>\n"

    yield "<nodes>\n"
    for number, data in tables.nodes():
        yield f'<node id="{number}"{rest_of_element("node", data)}'
    yield "</nodes>\n<edges>\n"
    edges = tables.edges(partial(rest_of_element, "edge"))
    for number, (source, target, rest) in enumerate(edges):
        yield f'<edge id="{number}" source="{source}" target="{target}"{rest}'
    yield "</edges>\n</graph>\n</gexf>\n"


def _json(tables: _Tables) -> Iterator[str]:
    """Write networkx's node-link format."""
    yield f'{{"directed": true, "multigraph": {json.dumps(tables.is_multigraph)}, "graph": {{}}, '
    yield '"nodes": ['
    for number, data in tables.nodes():
        yield (",\n" if number else "") + json.dumps({**data, "id": number})
    yield '], "edges": ['
    edges = tables.edges(lambda data: json.dumps(data).removesuffix("}"))
    for number, (source, target, opening) in enumerate(edges):
        yield (",\n" if number else "") + f'{opening}, "source": {source}, "target": {target}}}'
    yield "]}\n"


def _dot(tables: _Tables) -> Iterator[str]:
    @lru_cache(_MOST_REMEMBERED, typed=True)
    def quote(value: object) -> str:
        text = str(value)
        parts = (text[k : k + _DOT_STRETCH] for k in range(0, len(text) or 1, _DOT_STRETCH))
        return " + ".join(f'"{part.translate(_DOT_ESCAPES)}"' for part in parts)

    def identifier(name: str) -> str:
        return name if name.isidentifier() and name.lower() not in _DOT_WORDS else quote(name)

    def attributes(data: Record) -> str:
        # Graphviz expands entities in labels.
        shown = {**data, "label": data["label"].replace("&", "&amp;")}
        return ", ".join(f"{identifier(name)}={quote(value)}" for name, value in shown.items())

    def edge_attributes(data: Record) -> str:
        caption, cost = data["move"], data.get(tables.cost_name)
        if isinstance(cost, int | float):
            caption += f" ({amount(cost)})"
        return attributes({"label": caption, **data})

    yield "digraph states {\n"
    for number, data in tables.nodes():
        marks = {
            "peripheries": 2 if data["is_goal"] else 1,
            "penwidth": 3 if data["is_start"] else 1,
        }
        yield f"  {number} [{attributes(marks | data)}];\n"
    for source, target, text in tables.edges(edge_attributes):
        yield f"  {source} -> {target} [{text}];\n"
    yield "}\n"


_WRITERS: dict[str, Callable[[_Tables], Iterator[str]]] = {
    ".graphml": _graphml,
    ".gexf": _gexf,
    ".dot": _dot,
    ".gv": _dot,
    ".json": _json,
}
