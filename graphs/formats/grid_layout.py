"""The lines of a case in a contest format, and the values that stand on them."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache, partial
from typing import Any, NamedTuple, TypeAlias, cast, get_args, get_origin

from graphs.common.errors import ParseError
from graphs.common.wording import brief, quoted
from graphs.formats.reader import Reader
from graphs.model.protocols import Grid
from graphs.model.settings import annotation_of, setting_defaults, settings_of

Lines: TypeAlias = tuple[tuple[str, ...], ...]

SIZES = ("rows", "cols", "size")
_INTEGER = re.compile(r"[+-]?[0-9]{1,18}")


class CaseLayout(NamedTuple):
    counted: bool
    """Whether the input begins with its number of cases."""
    before: Lines
    """The names on each line above the grid, the sizes among them."""
    after: Lines

    @classmethod
    def parse(cls, text: str) -> "CaseLayout":
        lines = [tuple(line.split()) for line in re.split("[/\n]", text) if line.strip()]
        counted = lines[:1] == [("count",)]
        if lines.count(("grid",)) == 1:
            grid = lines.index(("grid",))
            layout = cls(counted, tuple(lines[counted:grid]), tuple(lines[grid + 1 :]))
            sizes = sorted(name for line in layout.before for name in line if name in SIZES)
            is_late = any(name in SIZES for line in layout.after for name in line)
            if sizes in (["cols", "rows"], ["size"]) and not is_late:
                return layout
        raise ValueError(
            "a layout has `rows` and `cols` (or `size`, for a square), and then `grid` on a line "
            f"of its own, as in 'count / rows cols / grid'; not {quoted(text)}"
        )

    @property
    def settings(self) -> list[str]:
        return [name for line in self.before + self.after for name in line if name not in SIZES]

    @property
    def width_first(self) -> bool:
        return next(name for line in self.before for name in line if name in SIZES) == "cols"

    @property
    def opening(self) -> str:
        """What to call the first line of a case in a message."""
        is_size = set(self.before[0]) <= set(SIZES)
        return f"{'a size line,' if is_size else 'the line'} `{' '.join(self.before[0])}`"

    @property
    def unsized(self) -> Lines:
        """The lines above the grid, in a case that is typed with no size."""
        lines = (tuple(name for name in line if name not in SIZES) for line in self.before)
        return tuple(filter(None, lines))


def filled_lines(case: Grid, lines: Lines) -> list[str]:
    height, width = len(case.rows), len(case.rows[0])
    if height != width and any("size" in line for line in lines):
        raise ValueError(f"this format holds only square boards, not one of {height}×{width}")
    values = setting_defaults(cast(type, type(case))) | settings_of(case)
    values |= {"rows": height, "cols": width, "size": height}
    return [" ".join(_show_value(name, values[name]) for name in line) for line in lines]


def _show_value(name: str, value: object) -> str:
    if isinstance(value, tuple | list):
        return " ".join(_show_value(name, item) for item in value)
    text = str(int(value) if isinstance(value, bool) else value)
    if len(text.split()) != 1:
        raise ValueError(f"the setting {name}={brief(value)} is not one word, as its format needs")
    return text


@lru_cache(maxsize=256)
def type_of(puzzle_class: type, name: str) -> object:
    if name in SIZES:
        return int
    defaults = setting_defaults(puzzle_class)
    if name not in defaults:
        raise TypeError(
            f"the format of {puzzle_class.__name__} names {name!r}, which its constructor "
            f"does not take: make the class a frozen dataclass with a field such as `{name}: int`"
        )
    declared = annotation_of(puzzle_class, name)
    return int if declared is object else declared


def width_of(annotation: object) -> int:
    """Return the words that a value takes."""
    return sum(map(width_of, get_args(annotation))) if get_origin(annotation) is tuple else 1


def read_value(annotation: object, next_word: Callable[[], str]) -> object:
    """Read one value from its words. A ValueError holds the word that does not fit."""
    if get_origin(annotation) is tuple and ... not in get_args(annotation):
        return tuple(read_value(part, next_word) for part in get_args(annotation))
    if annotation not in (str, int, bool, float):
        raise TypeError(
            f"a format reads int, float, bool, str and fixed tuples of those, not {annotation}: "
            "write parse and to_text by hand"
        )
    word = next_word()
    if annotation is str:
        return word
    if annotation is float:
        with suppress(ValueError):
            return float(word)
    if not _INTEGER.fullmatch(word):
        raise ValueError(quoted(word))
    return bool(int(word)) if annotation is bool else int(word)


def read_line(
    puzzle_class: type, names: tuple[str, ...], reader: Reader, *, last: bool
) -> dict[str, Any]:
    """Read one line of the layout. If it is a case's ``last``, it may end in several words."""
    expected = f"the line `{' '.join(names)}`"
    next_word = partial(reader.take_word, expected)
    try:
        values = {name: read_value(type_of(puzzle_class, name), next_word) for name in names}
    except ParseError:
        raise
    except ValueError as error:
        raise reader.error(f"expected {expected}, found {error}") from None
    if last and type_of(puzzle_class, names[-1]) is str:
        while reader.words and reader.words[0][0].isalpha():
            values[names[-1]] = f"{values[names[-1]]} {reader.words.popleft()}"
    return values
