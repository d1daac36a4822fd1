"""Settings that a format has no place for, as `name=value` lines after their case."""

import ast
import re
from collections.abc import Collection, Iterable, Mapping
from itertools import cycle
from types import NoneType, UnionType
from typing import Any, Union, cast, get_args, get_origin

from graphs.common.errors import ParseWarning, warn_caller
from graphs.common.wording import brief, quoted
from graphs.model.settings import NO_DEFAULT, annotation_of, setting_defaults, settings_of

_TRUTHS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}
_ASSIGNMENT = re.compile(r"\s*(\w+)\s*=\s*(\S.*)")


def value_of(text: str) -> object:
    """Read a Python literal, or else return the text itself."""
    try:
        return ast.literal_eval(text)
    except (ValueError, SyntaxError, TypeError, MemoryError, RecursionError):
        return text


def typed_value(puzzle_class: type, name: str, text: str) -> object:
    """Read a typed setting as its annotation says. A list's items are parted by commas."""
    try:
        return _as_type(annotation_of(puzzle_class, name), text)
    except ValueError as error:
        raise ValueError(f"the setting {name} takes {error}, not {quoted(text)}") from None


def _as_type(annotation: Any, text: str) -> object:
    literal, origin = value_of(text), get_origin(annotation) or annotation
    if origin in (Union, UnionType):
        if type(literal) is not str and type(literal) in get_args(annotation):
            return literal
        others = [option for option in get_args(annotation) if option is not NoneType]
        return _as_type(others[0], text) if len(others) == 1 else literal
    if origin is str:
        return literal if isinstance(literal, str) else text
    if origin is bool:
        if text.lower() not in _TRUTHS:
            raise ValueError("true or false")
        return _TRUTHS[text.lower()]
    if origin in (int, float) and not isinstance(literal, int | float):
        raise ValueError("a number")
    if not _is_collection(origin) or (isinstance(literal, Iterable) and literal != text):
        return literal
    parts = [part.strip() for part in text.split(",")]
    items = [item for item in get_args(annotation) if item is not ...] or [object]
    values = [_as_type(item, part) for item, part in zip(cycle(items), parts)]
    return origin(values) if origin in (list, set, frozenset) else tuple(values)


def _is_collection(cls: object) -> bool:
    return (
        isinstance(cls, type) and issubclass(cls, Iterable) and not issubclass(cls, str | Mapping)
    )


def _holds_several(puzzle_class: type, name: str) -> bool:
    annotation = annotation_of(puzzle_class, name)
    return _is_collection(get_origin(annotation) or annotation)


def named_setting(puzzle_class: type, text: str) -> tuple[str, object] | None:
    match = _ASSIGNMENT.fullmatch(text)
    if match is None or match[1] not in setting_defaults(puzzle_class):
        return None
    name, value = match[1], value_of(match[2])
    if value != match[2] or not _holds_several(puzzle_class, name):
        return name, value
    if "," in match[2]:
        return name, typed_value(puzzle_class, name, match[2])
    # Version 2 of the format wrote a string as a bare word, even where it stood for its letters.
    warn_caller(
        ParseWarning(f"{match[0].strip()} is read as its letters; for one item, write [{value!r}]")
    )
    return name, value


def named_lines(puzzle: object, placed: Collection[str] = ()) -> list[str]:
    """Return a line for each setting that is not its default, and is not ``placed`` elsewhere."""
    puzzle_class, lines = cast(type, type(puzzle)), []
    for name, value in settings_of(puzzle).items():
        if name in placed or value == setting_defaults(puzzle_class).get(name, NO_DEFAULT):
            continue
        if value_of(repr(value)) != value:
            raise ValueError(
                f"the setting {name}={brief(value)} would be lost in text: make it a number, a "
                f"string or a tuple, or give {puzzle_class.__name__} its own to_text and parse"
            )
        is_word = isinstance(value, str) and value.isidentifier() and value_of(value) == value
        is_word = is_word and not _holds_several(puzzle_class, name)
        lines.append(f"{name}={value if is_word else repr(value)}")
    return lines
