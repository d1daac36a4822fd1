"""A puzzle's settings as words of an input. Their fields' annotations say how each is read."""

import re
from collections.abc import Sequence
from functools import cache
from typing import get_args, get_origin, get_type_hints

from graphs.formats.reader import Reader
from graphs.model.wording import quoted

_INTEGER = re.compile(r"[+-]?[0-9]{1,18}")


def read_settings(kind: type, names: Sequence[str], reader: Reader) -> dict[str, object]:
    """Read one line of settings."""
    types, expected = _types(kind), f"the line `{' '.join(names)}`"
    settings = {name: _read(types[name], reader, expected) for name in names}
    if types[names[-1]] is str:
        while reader.words and reader.words[0][0].isalpha():
            settings[names[-1]] = f"{settings[names[-1]]} {reader.words.popleft()}"
    return settings


def show_settings(puzzle: object, names: Sequence[str]) -> str:
    values = (getattr(puzzle, name) for name in names)
    return " ".join(" ".join(map(str, v)) if isinstance(v, tuple) else str(v) for v in values)


@cache
def _types(kind: type) -> dict[str, object]:
    return get_type_hints(kind)


def _read(annotation: object, reader: Reader, expected: str) -> object:
    if get_origin(annotation) is tuple:
        return tuple(_read(part, reader, expected) for part in get_args(annotation))
    word = reader.take_word(expected)
    if annotation is str:
        return word
    if not _INTEGER.fullmatch(word):
        raise reader.error(f"expected {expected}, found {quoted(word)}")
    return int(word)
