"""Settings in a judge's layout. Each is read as its annotation says, or else as its default is."""

import inspect
import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, get_args, get_origin, get_type_hints

from graphs.formats.named import value_of
from graphs.formats.reader import Reader
from graphs.model.settings import NO_DEFAULT, setting_defaults
from graphs.model.wording import brief, quoted

_INTEGER = re.compile(r"[+-]?[0-9]{1,18}")
SIZES = ("rows", "cols", "size")


def read_line(kind: type, names: Sequence[str], reader: Reader, *, last: bool) -> dict[str, Any]:
    """Read one line of the layout. If it is a case's ``last``, it may end in several words."""
    expected = f"the line `{' '.join(names)}`"
    values = {name: _read(type_of(kind, name), reader, expected) for name in names}
    if last and type_of(kind, names[-1]) is str:
        while reader.words and reader.words[0][0].isalpha():
            values[names[-1]] = f"{values[names[-1]]} {reader.words.popleft()}"
    return values


def show_value(name: str, value: object) -> str:
    if isinstance(value, tuple | list):
        return " ".join(show_value(name, item) for item in value)
    text = str(int(value) if isinstance(value, bool) else value)
    if len(text.split()) != 1:
        raise ValueError(f"the setting {name}={brief(value)} is not one word, as its format needs")
    return text


@lru_cache(maxsize=256)
def type_of(kind: type, name: str) -> object:
    if name in SIZES:
        return int
    defaults = setting_defaults(kind)
    if name not in defaults:
        raise TypeError(
            f"the format of {kind.__name__} names {name!r}, which its constructor does not take: "
            f"make the class a frozen dataclass with a field such as `{name}: int`"
        )
    init = inspect.getattr_static(kind, "__init__")
    declared = inspect.signature(init).parameters[name].annotation
    if isinstance(declared, str):
        declared = get_type_hints(init)[name]
    if declared is NO_DEFAULT:
        return int if defaults[name] is NO_DEFAULT else type(defaults[name])
    return declared


def width_of(annotation: object) -> int:
    """The words that a value takes."""
    return sum(map(width_of, get_args(annotation))) if get_origin(annotation) is tuple else 1


def _read(annotation: object, reader: Reader, expected: str) -> object:
    if get_origin(annotation) is tuple and ... not in get_args(annotation):
        return tuple(_read(part, reader, expected) for part in get_args(annotation))
    if annotation not in (str, int, bool, float):
        raise TypeError(
            f"a format reads int, float, bool, str and fixed tuples of those, not {annotation}: "
            "write parse and to_text by hand"
        )
    word = reader.take_word(expected)
    if annotation is str:
        return word
    if annotation is float and isinstance(number := value_of(word), int | float):
        return float(number)
    if not _INTEGER.fullmatch(word):
        raise reader.error(f"expected {expected}, found {quoted(word)}")
    return bool(int(word)) if annotation is bool else int(word)
