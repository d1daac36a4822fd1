"""Settings that a format has no place for, as `name=value` lines after their case."""

import ast
import re
from collections.abc import Collection
from typing import cast

from graphs.model.settings import NO_DEFAULT, setting_defaults, settings_of
from graphs.model.wording import brief

_ASSIGNMENT = re.compile(r"\s*(\w+)\s*=\s*(\S.*)")


def value_of(text: str) -> object:
    """Read a Python literal, or else return the text itself."""
    try:
        return ast.literal_eval(text)
    except (ValueError, SyntaxError, TypeError, MemoryError, RecursionError):
        return text


def named_setting(puzzle_class: type, text: str) -> tuple[str, object] | None:
    match = _ASSIGNMENT.fullmatch(text)
    if match is None or match[1] not in setting_defaults(puzzle_class):
        return None
    return match[1], value_of(match[2])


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
        lines.append(f"{name}={value if is_word else repr(value)}")
    return lines
