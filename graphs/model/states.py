"""Reading the fields of a state, whatever its type."""

import dataclasses
from collections.abc import Callable
from operator import attrgetter, itemgetter
from typing import Any

from graphs.model.aliases import State


def fields(state: State) -> dict[str, Any]:
    """A plain tuple's fields are "0", "1" and so on; a lone value's field is "state"."""
    if isinstance(state, tuple):
        return dict(zip(getattr(state, "_fields", None) or map(str, range(len(state))), state))
    if dataclasses.is_dataclass(state):
        return {field.name: getattr(state, field.name) for field in dataclasses.fields(state)}
    return {"state": state}


def field_getter(example: State, field: str | int) -> Callable[[State], Any]:
    """Return a function that reads one field from states shaped like the example."""
    names = list(fields(example))
    if str(field) not in names:
        raise ValueError(f"states have no field {field!r}; they have {', '.join(names)}")
    if isinstance(example, tuple):
        return itemgetter(names.index(str(field)))
    return attrgetter(str(field)) if dataclasses.is_dataclass(example) else lambda state: state


def plain(value: Any) -> Any:
    """The value as JSON data. Sets are sorted, so that no output depends on hashing."""
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, frozenset):
        return sorted(map(plain, value), key=lambda item: (len(str(item)), str(item)))
    return [plain(item) for item in value] if isinstance(value, tuple) else str(value)


def label(value: Any) -> str:
    """A state or a field's value as short text."""
    if isinstance(value, frozenset):
        return "{" + ", ".join(sorted(map(label, value))) + "}"
    if dataclasses.is_dataclass(value):
        value = tuple(fields(value).values())
    if not isinstance(value, tuple):
        return str(value) or "''"
    if len(value) == 1 and hasattr(value, "_fields"):
        return label(value[0])
    return "(" + ", ".join(map(label, value)) + ")"


def require_state(state: State) -> None:
    if state is None:
        raise TypeError("None cannot be a state: leave an illegal move out of moves altogether")
    try:
        hash(state)
    except TypeError as error:
        raise TypeError(
            f"the state {state!r} is not hashable ({error}): use a tuple for a list, a frozenset "
            "for a set, and a NamedTuple or a frozen dataclass for a dict or an object"
        ) from None
