"""A tablebase as plain JSON, for a game in another language to look its states up in."""

import dataclasses
import json
from collections.abc import Iterable
from decimal import Decimal
from enum import Enum
from math import inf, isfinite
from numbers import Integral, Real
from typing import Any

from graphs.common.aliases import PathLike, State
from graphs.common.wording import brief
from graphs.formats.files import replacing
from graphs.model.states import label, natural_order

_LARGEST_EXACT = 2**53
"""JavaScript reads a larger whole number as a float."""


def save_hints(entries: Iterable[tuple[State, float, list[Any]]], path: PathLike) -> None:
    """Write each state with its distance and its best moves, one to a line."""
    encode = json.JSONEncoder(separators=(",", ":"), allow_nan=False).encode
    written: set[str] = set()
    with replacing(path) as draft, draft.open("w", encoding="utf-8", newline="\n") as file:
        file.write('{"format":"puzzlespace hints","version":1,"states":[')
        for state, distance, moves in entries:
            text = encode(_as_json(state))
            if text in written:
                raise TypeError(f"in JSON, {brief(state)} would be the same as another state")
            far = encode(None if distance == inf else _as_json(distance))
            entry = (
                f'{{"state":{text},"distance":{far},"moves":{encode(list(map(_as_json, moves)))}}}'
            )
            file.write(f",\n{entry}" if written else f"\n{entry}")
            written.add(text)
        file.write("\n]}\n")


def _as_json(value: Any) -> Any:
    if isinstance(value, Enum):
        return value.name
    if value is None or isinstance(value, str | bool):
        return value
    if isinstance(value, tuple):
        return list(map(_as_json, value))
    if isinstance(value, Integral):
        return int(value) if abs(int(value)) <= _LARGEST_EXACT else label(int(value))
    if isinstance(value, Real | Decimal):
        number = float(value)
        return (int(number) if number.is_integer() else number) if isfinite(number) else str(number)
    if isinstance(value, frozenset):
        return list(map(_as_json, sorted(value, key=natural_order)))
    if dataclasses.is_dataclass(value):
        return [_as_json(getattr(value, f.name)) for f in dataclasses.fields(value) if f.compare]
    raise TypeError(
        f"a {type(value).__name__} cannot be written as JSON: build states of numbers, text, None, "
        "tuples, frozensets, NamedTuples and dataclasses"
    )
