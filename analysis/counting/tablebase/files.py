"""A tablebase's file: an ``.npz`` of ``keys``, ``ranks`` and a ``header`` of JSON in UTF-8.

The header has the format's version, the distances that the ranks stand for, and the form of the
states. A record's class is only named there, and is found again among the puzzle's own states.
"""

import dataclasses
import json
import zlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from decimal import Decimal
from enum import Enum
from fractions import Fraction
from hashlib import sha256
from itertools import islice, pairwise
from math import isfinite, prod
from tokenize import TokenError
from typing import Any
from zipfile import BadZipFile, ZipFile

import numpy as np

from analysis.counting.tablebase.checking import fault_in_all, fault_in_sample
from analysis.counting.tablebase.codes import Code, Form, Gap, Members, Parts, Symbols
from analysis.counting.tablebase.table import DistanceTable
from graphs.bases.grid import GridPuzzle
from graphs.bases.text import TextPuzzle
from graphs.common.aliases import PathLike
from graphs.common.budget import Budget
from graphs.common.containers import Array
from graphs.common.errors import TooManyStates
from graphs.common.meter import over
from graphs.common.traversal import breadth_first
from graphs.formats.files import at_home, name_in_errors, replacing
from graphs.model.moves import moves_of
from graphs.model.protocols import is_built_in
from graphs.model.puzzle import Puzzle

_FORMAT, _VERSION = "puzzlespace tablebase", 2
_HEADER_SHARE = 10
"""JSON takes about so many times its size once it is read."""
_DAMAGE = (
    *(BadZipFile, zlib.error, EOFError, ValueError, TypeError, LookupError, ArithmeticError),
    *(RuntimeError, AttributeError, OSError, TokenError, SyntaxError),
)


class _Unfit(Exception):
    """A sound file that cannot serve, with the reason."""


def save_table(table: DistanceTable, puzzle: Puzzle, path: PathLike) -> None:
    writer = _Writer()
    header = {
        "format": _FORMAT,
        "version": _VERSION,
        "board": _digest_of_board(puzzle),
        "built_in": _digest_of_built_in(puzzle),
        "is_vectorized": table.is_vectorized,
        "has_costs": table.has_costs,
        "distances": list(map(writer.value, table.distances)),
        "form": writer.form(table.code.form),
        "records": [_signature(kind) for kind in writer.records],
    }
    if len(set(map(str, header["records"]))) < len(writer.records):  # type: ignore[call-overload]
        raise TypeError(
            "these states cannot be saved: two classes have one name and the same fields"
        )
    text = np.frombuffer(json.dumps(header, separators=(",", ":")).encode(), np.uint8)
    with replacing(path) as draft, draft.open("wb") as file:
        np.savez_compressed(file, header=text, keys=table.keys, ranks=table.ranks)


def load_table(path: PathLike, puzzle: Puzzle, budget: Budget, *, trust: bool) -> DistanceTable:
    name = name_in_errors(path)
    with at_home(path).open("rb") as file:
        if file.read(1) == b"{":
            raise ValueError(f"{name} is JSON, which is for other programs: load reads an .npz")
        try:
            with ZipFile(file) as archive:
                table, header = _read(archive, puzzle, budget)
        except _Unfit as reason:
            raise ValueError(f"{name} {reason}") from None
        except TooManyStates:
            raise
        except _DAMAGE as error:
            raise ValueError(f"{name} is no tablebase, or is cut short or damaged") from error
    is_same = header.get("built_in") == (_digest_of_built_in(puzzle) or "no digest")
    is_trusted = is_same or (trust and header.get("board") == _digest_of_board(puzzle))
    try:
        fault = fault_in_sample(table, puzzle) if is_trusted else fault_in_all(table, puzzle)
    except (ValueError, TypeError, LookupError, AttributeError) as error:
        fault = f"the rules cannot play its states ({error})"
    if fault:
        raise ValueError(f"{name} is for other rules, another goal or another board: {fault}")
    return table


def _read(archive: ZipFile, puzzle: Puzzle, budget: Budget) -> tuple[DistanceTable, Any]:
    sizes = {name: archive.getinfo(f"{name}.npy").file_size for name in ("header", "keys", "ranks")}
    if sum(sizes.values()) + _HEADER_SHARE * sizes["header"] > budget.state_bytes:
        excess = f"the file claims more than {budget.state_bytes / 1e9:g} GB"
        raise TooManyStates(excess, options=["max_states"])
    header = json.loads(_array(archive, "header").tobytes())
    if header["format"] != _FORMAT:
        raise _Unfit("is no tablebase")
    if header["version"] not in range(1, _VERSION + 1):
        raise _Unfit(f"has format {int(header['version'])}, which needs a later puzzlespace")
    ranks = _array(archive, "ranks", budget.spread_states)
    keys = _array(archive, "keys", budget.spread_states)
    reader = _Reader(_record_classes(puzzle, header["records"], len(ranks)))
    distances = list(map(reader.value, header["distances"]))
    table = DistanceTable(
        Code(reader.form(header["form"])), keys, ranks, distances, header["has_costs"]
    )
    table.is_vectorized = header.get("is_vectorized", True)  # in older files, it may have been
    is_sound = (
        keys.dtype == np.uint8
        and (*ranks.shape, table.code.width) == keys.shape
        and ranks.max() < len(distances)
        and distances[0] >= 0
        and all(nearer < farther for nearer, farther in pairwise(distances))
        and (table.texts[:-1] < table.texts[1:]).all()
    )
    if not is_sound:
        raise ValueError("its arrays do not fit together")
    return table, header


def _array(archive: ZipFile, name: str, most_rows: int | None = None) -> Array:
    """Read an array of unsigned integers, and take no more memory than the archive declares."""
    with archive.open(f"{name}.npy") as member:
        np.lib.format.read_magic(member)
        shape, is_by_column, dtype = np.lib.format.read_array_header_1_0(member)
        if most_rows and shape[0] > most_rows:
            excess = f"the file claims {over(most_rows, 'states')}"
            raise TooManyStates(excess, options=["max_states"])
        size = prod(shape) * dtype.itemsize
        declared = archive.getinfo(member.name).file_size - member.tell()
        if dtype.kind != "u" or is_by_column or size != declared:
            raise ValueError("an array is not what its header says")
        return np.frombuffer(member.read(size), dtype).reshape(shape)


def _digest_of_board(puzzle: Puzzle) -> str | None:
    if not isinstance(puzzle, GridPuzzle):
        return None
    return sha256(json.dumps(list(puzzle.rows)).encode()).hexdigest()


def _digest_of_built_in(puzzle: Puzzle) -> str | None:
    """Tell a built-in puzzle by its text, which holds its board and all its settings."""
    if not (is_built_in(type(puzzle)) and isinstance(puzzle, TextPuzzle)):
        return None
    return sha256(f"{type(puzzle).__name__} {puzzle.to_text([puzzle])}".encode()).hexdigest()


def _field_names(kind: Any) -> list[str] | None:
    """Name the fields of a NamedTuple or a dataclass. Other classes are no records."""
    if issubclass(kind, tuple):
        return list(kind._fields) if hasattr(kind, "_fields") else None
    if not issubclass(kind, Enum) and dataclasses.is_dataclass(kind):
        return [field.name for field in dataclasses.fields(kind)]
    return None


def _uncompared(record: Any) -> list[dataclasses.Field[Any]]:
    has_fields = dataclasses.is_dataclass(record)
    return (
        [field for field in dataclasses.fields(record) if not field.compare] if has_fields else []
    )


def _stored_fields(record: Any, names: list[str]) -> list[Any]:
    """List a record's values. What is not compared, such as a parent, is kept only if plain."""
    values = {name: getattr(record, name, None) for name in names}
    for field in _uncompared(record):
        if not isinstance(values[field.name], int | float | str):
            values[field.name] = None
    return list(values.values())


def _restored(kind: type, values: dict[str, Any]) -> Any:
    """Make a dataclass of its fields, with whatever it works out from them, such as its hash."""
    record: Any = object.__new__(kind)
    derived = _uncompared(kind)
    for field in derived:
        if values[field.name] is None and field.default is not dataclasses.MISSING:
            values[field.name] = field.default
        elif values[field.name] is None and callable(field.default_factory):
            values[field.name] = field.default_factory()
    for name, value in values.items():
        object.__setattr__(record, name, value)
    with suppress(Exception):  # it may have no such method, or one that needs an InitVar
        record.__post_init__()
    for name in values.keys() - {field.name for field in derived}:
        object.__setattr__(record, name, values[name])
    return record


def _signature(kind: type) -> list[str]:
    return [kind.__name__, *(_field_names(kind) or ())]


def _record_classes(puzzle: Puzzle, signatures: list[list[str]], most_states: int) -> list[type]:
    """Find the classes that a file names, by playing until they have all been seen."""
    moves, found = moves_of(puzzle), dict[tuple[str, ...], type]()
    wanted = list(map(tuple, signatures))
    search = breadth_first([puzzle.start], lambda state: [after for _, after in moves(state)])
    for state, _ in islice(search, most_states):
        found |= {tuple(_signature(kind)): kind for kind in _records_in(state)}
        if all(signature in found for signature in wanted):
            return [found[signature] for signature in wanted]
    missing = next(signature for signature in wanted if signature not in found)
    raise _Unfit(f"is for other rules: this puzzle's states hold no {missing[0]} with its fields")


def _records_in(value: Any) -> Iterator[type]:
    parts: Iterable[Any] = value if isinstance(value, tuple | frozenset) else ()
    if (names := _field_names(type(value))) is not None:
        yield type(value)
        parts = _stored_fields(value, names)
    for part in parts:
        yield from _records_in(part)


class _Writer:
    """Turns forms and values into JSON's data. A list begins with a tag of its kind."""

    def __init__(self) -> None:
        self.records: dict[type, int] = {}

    def form(self, form: Form) -> dict[str, Any]:
        if isinstance(form, Symbols):
            return {"symbols": list(map(self.value, form.values))}
        if isinstance(form, Members):
            return {"members": list(map(self.value, form.members)), "most": len(form.sizes)}
        return {"kind": self._kind(form.kind), "parts": list(map(self.form, form.parts))}

    def value(self, value: Any) -> Any:
        if value is Gap.GAP:
            return ["gap"]
        if isinstance(value, np.generic):
            value = value.item()
        if type(value) is float and not isfinite(value):  # which strict JSON cannot hold
            return ["float", str(value)]
        if value is None or type(value) in (bool, str, float):
            return value
        if type(value) is int:
            return value if abs(value) < 2**53 else ["int", hex(value)]
        if type(value) is Fraction:
            return ["fraction", *map(self.value, value.as_integer_ratio())]
        if type(value) is Decimal:
            return ["decimal", str(value)]
        if type(value) is complex:
            return ["complex", self.value(value.real), self.value(value.imag)]
        kind = self._kind(type(value))
        if not isinstance(value, tuple | frozenset):
            value = _stored_fields(value, _field_names(type(value)) or [])
        return [kind, *map(self.value, value)]

    def _kind(self, kind: type) -> str | int:
        if kind in (str, tuple, frozenset):
            return kind.__name__
        if _field_names(kind) is None:
            raise TypeError(
                f"a state with a {kind.__name__} in it cannot be saved: build it of numbers, text, "
                "None, tuples, frozensets, NamedTuples and dataclasses"
            )
        return self.records.setdefault(kind, len(self.records))


class _Reader:
    """Undoes the writer's work, and calls no constructor that the file could choose."""

    def __init__(self, records: list[type]) -> None:
        self._kinds: dict[Any, Any] = {"str": str, "tuple": tuple, **dict(enumerate(records))}

    def form(self, data: dict[str, Any]) -> Form:
        if "symbols" in data:
            return Symbols(list(map(self.value, data["symbols"])))
        if "members" in data:
            members = list(map(self.value, data["members"]))
            return Members(members, min(data["most"], len(members)))
        return Parts(self._kinds[data["kind"]], list(map(self.form, data["parts"])))

    def value(self, data: Any) -> Any:
        if not isinstance(data, list):
            return data
        tag, items = data[0], list(map(self.value, data[1:]))
        match tag:
            case "gap":
                return Gap.GAP
            case "int":
                return int(items[0], 16)
            case "float":
                return float(items[0])
            case "fraction":
                return Fraction(items[0], items[1])
            case "decimal":
                return Decimal(items[0])
            case "complex":
                return complex(*items)
            case "frozenset":
                return frozenset(items)
        kind = self._kinds[tag]
        if issubclass(kind, tuple):
            return tuple.__new__(kind, items)
        return _restored(kind, dict(zip(_field_names(kind) or (), items, strict=True)))
