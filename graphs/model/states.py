"""Reading the fields of a state, whatever its type."""

import dataclasses
from collections.abc import Callable, Iterable, Sequence
from decimal import Decimal
from itertools import count
from math import isfinite
from numbers import Real
from operator import itemgetter
from typing import Any

from graphs.common.aliases import State
from graphs.common.wording import brief, ordinal, printable

_MOST_BITS = 2_000
"""Python may refuse to write or read a longer int, so it is written as text, through Decimal."""


def fields(state: State) -> dict[str, Any]:
    """Name a state's fields.

    A plain tuple's are "0", "1" and so on, and a lone value's is "state".
    """
    if isinstance(state, tuple):
        return dict(zip(getattr(state, "_fields", None) or map(str, range(len(state))), state))
    if dataclasses.is_dataclass(state):
        return {field.name: getattr(state, field.name) for field in dataclasses.fields(state)}
    return {"state": state}


def field_columns(states: Sequence[State], missing: object = None) -> dict[str, Sequence[Any]]:
    """List each field's value in every state, which is ``missing`` where a state lacks it."""
    shapes = one_of_each_shape(states)
    if len(shapes) == 1 and isinstance(shapes[0], tuple):
        names = fields(shapes[0])
        return {name: list(map(itemgetter(place), states)) for place, name in enumerate(names)}
    records = list(map(fields, states))
    names = {name: None for record in records for name in record}
    return {name: [record.get(name, missing) for record in records] for name in names}


def field_getter(states: Iterable[State], field: str | int) -> Callable[[State], Any]:
    """Return a function that reads one field, which all these states must have."""
    places = set()
    for example in one_of_each_shape(states):
        names = list(fields(example))
        if str(field) not in names:
            raise ValueError(
                f"the state {brief(example)} has no field {brief(field)}; "
                f"states like it have {', '.join(names)}"
            )
        places.add(names.index(str(field)) if isinstance(example, tuple) else None)
    if len(places) == 1 and (place := places.pop()) is not None:
        return itemgetter(place)
    return lambda state: fields(state)[str(field)]


def one_of_each_shape(states: Iterable[State]) -> list[State]:
    """Return a state of each type, and a plain tuple of each length."""
    states = list(states)
    by_type = dict(zip(map(type, states), states))
    if tuple not in by_type:
        return list(by_type.values())
    del by_type[tuple]
    return [*by_type.values(), *{len(s): s for s in states if type(s) is tuple}.values()]


def same_state(first: State, second: State) -> bool:
    """Compare two states as a dict does. ``==`` makes an array of a numpy number and a tuple."""
    return hash(first) == hash(second) and bool(first == second)


def is_like(value: object, state: State) -> bool:
    """Say whether a value has a state's type and, if that is a plain tuple, its length."""
    if type(value) is tuple and type(state) is tuple:
        return len(value) == len(state)
    return type(value) is type(state) or (isinstance(value, Real) and isinstance(state, Real))


def plain(value: Any) -> Any:
    """Return the value as JSON data. Sets are sorted, so that no output depends on hashing."""
    if isinstance(value, float) and not isfinite(value):
        return str(value)
    if isinstance(value, int) and value.bit_length() > _MOST_BITS:
        return label(value)
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, frozenset):
        return [plain(item) for item in sorted(value, key=natural_order)]
    return [plain(item) for item in value] if isinstance(value, tuple) else str(value)


def natural_order(value: Any) -> tuple[int, Any]:
    """Make a key that sorts values of any types: numbers by size, collections by their items."""
    if type(value) is int or (isinstance(value, Real | Decimal) and value == value):
        return 0, value
    if isinstance(value, tuple):
        return 2, list(map(natural_order, value))
    if isinstance(value, frozenset):
        return 3, (len(value), sorted(map(natural_order, value)))
    return 1, label(value)


def label(value: Any) -> str:
    """Return a state or a field's value as short text."""
    if type(value) is int and value.bit_length() <= _MOST_BITS:  # the usual, spared the rest
        return str(value)
    if isinstance(value, frozenset):
        return "{" + ", ".join(map(label, sorted(value, key=natural_order))) + "}"
    if type(value) not in (str, tuple) and dataclasses.is_dataclass(value):
        value = tuple(fields(value).values())
    if isinstance(value, int) and value.bit_length() > _MOST_BITS:
        return f"{Decimal(value):f}"
    if not isinstance(value, tuple):
        return printable(str(value)) or "''"
    if len(value) == 1 and hasattr(value, "_fields"):
        return label(value[0])
    return "(" + ", ".join(map(label, value)) + ")"


def labels(values: Sequence[Any]) -> list[str]:
    """Return the ``label`` of many values. Sets share few members, so each is written once."""
    if set(map(type, values)) != {frozenset}:
        return list(map(label, values))
    members = sorted(frozenset[Any]().union(*values), key=natural_order)
    rank_of, texts = dict(zip(members, count())).__getitem__, list(map(label, members))
    return [
        "{" + ", ".join([texts[rank] for rank in sorted(map(rank_of, value))]) + "}"
        for value in values
    ]


def short_label(value: object, width: int = 70) -> str:
    text = label(value)
    return text if len(text) <= width else text[: width - 1] + "…"


def with_field_names(state: State, width: int = 70) -> str:
    """Write a state as text, with the names of its fields if they have any."""
    named = fields(state)
    if len(named) < 2 or "0" in named:
        return short_label(state, width)
    return short_label(", ".join(f"{name} {label(value)}" for name, value in named.items()), width)


def field_in_words(name: str) -> str:
    """Write the name of a field, which for a plain tuple is only a number."""
    return part_in_words([int(name)]) if name.isdigit() else name


def part_in_words(place: Sequence[str | int]) -> str:
    """Name a part of a state by the fields and positions that lead to it, counting from "1st"."""
    steps = (f"the {ordinal(s + 1)} item" if isinstance(s, int) else s for s in reversed(place))
    return " of ".join(steps) or "the state"
