"""Cases as an input, with none of their settings lost."""

from collections.abc import Sequence
from typing import Any

from graphs.bases.grid import GridPuzzle
from graphs.bases.sampling import if_valid
from graphs.bases.text import TextPuzzle, format_of, is_overridden
from graphs.formats.grid import GridFormat
from graphs.model.puzzle import Puzzle
from graphs.model.settings import NO_DEFAULT, setting_defaults, settings_of
from graphs.model.space import BoardSpace
from graphs.model.wording import brief
from graphs.search.solution import length_of
from graphs.search.solving import solve


def input_text(cases: Sequence[Puzzle]) -> str:
    """For a judge's program, which knows nothing of `name=value` lines."""
    kind: Any = type(cases[0])
    if not hasattr(kind, "to_text"):
        raise TypeError(f"a program reads text: give {kind.__name__} a classmethod to_text(cases)")
    if issubclass(kind, TextPuzzle) and not is_overridden(kind, "to_text"):
        for line in (line for case in cases for line in format_of(kind).named_settings(case)):
            name = line.partition("=")[0]
            raise ValueError(
                f"a program would never learn {line}, as the format of {kind.__name__} has no "
                "place for it: declare one, as in "
                f'format = graphs.GridFormat("rows cols / {name} / grid")'
            )
    return lossless_text(cases)


def lossless_text(cases: Sequence[Any]) -> str:
    """What ``to_text`` writes, or a refusal if it forgets a setting that changes an answer."""
    kind: Any = type(cases[0])
    is_declared = isinstance(format_of(kind), GridFormat) and not is_overridden(kind, "to_text")
    if isinstance(cases[0], GridPuzzle) and isinstance(kind.space, BoardSpace) and not is_declared:
        for name, values in kind.space.settings.items():
            default = setting_defaults(kind).get(name, NO_DEFAULT)
            for case in cases:
                _require_written(case, name, values[0] if default is NO_DEFAULT else default)
    return str(kind.to_text(cases))


def _require_written(case: GridPuzzle, name: str, other_value: object) -> None:
    kind: Any = type(case)
    settings = settings_of(case)
    if settings.get(name, other_value) == other_value:
        return
    twin = if_valid(lambda: kind(case.rows, **settings | {name: other_value}))
    if twin is None or kind.to_text([twin]) != kind.to_text([case]):
        return
    if length_of(solve(twin, engine="scipy")) != length_of(solve(case, engine="scipy")):
        raise ValueError(
            f"{name}={brief(settings[name])} would be lost in text, and it changes the answer: "
            f"the to_text of {kind.__name__} must write it"
        )
