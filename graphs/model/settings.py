"""A puzzle's settings: the arguments of its constructor, besides the board."""

import inspect
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cached_property, lru_cache, wraps
from typing import Any, ForwardRef, TypeVar, cast, get_type_hints

P = TypeVar("P")

NO_DEFAULT = inspect.Parameter.empty

_RECORD = "_given_settings"


def signature_of(function: Callable[..., object]) -> inspect.Signature:
    """Return a signature, even if its annotations name types that only a checker imports."""
    if sys.version_info >= (3, 14):
        from annotationlib import Format

        return inspect.signature(function, annotation_format=Format.FORWARDREF)
    return inspect.signature(function)


@lru_cache(maxsize=64)
def setting_defaults(puzzle_class: type) -> dict[str, object]:
    """Return each setting's default, or ``NO_DEFAULT``."""
    init = inspect.getattr_static(puzzle_class, "__init__")
    parameters = list(signature_of(init).parameters.values())[2:]
    named = (p for p in parameters if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD))
    return {parameter.name: parameter.default for parameter in named}


@lru_cache(maxsize=256)
def annotation_of(puzzle_class: type, name: str) -> object:
    """Return a setting's type as it is declared, or else that of its default, or ``object``."""
    init = inspect.getattr_static(puzzle_class, "__init__")
    parameter = signature_of(init).parameters.get(name)
    if parameter is None:
        return object
    if isinstance(parameter.annotation, str | ForwardRef):
        with suppress(NameError):  # a type that is imported only for checkers
            return get_type_hints(init)[name]
    elif parameter.annotation is not NO_DEFAULT:
        return parameter.annotation
    if parameter.default is NO_DEFAULT or parameter.default is None:
        return object
    return type(parameter.default)


def settings_of(puzzle: object) -> dict[str, object]:
    if _RECORD in vars(puzzle):
        return dict(vars(puzzle)[_RECORD])
    names = setting_defaults(cast(type, type(puzzle)))
    return {name: getattr(puzzle, name) for name in names if hasattr(puzzle, name)}


def recording_settings(init: Callable[..., None]) -> Callable[..., None]:
    """Wrap a hand-written ``__init__``, which may keep its arguments under any name, or none."""
    signature = signature_of(init)

    @wraps(init)
    def recording(self: object, /, *arguments: object, **keywords: object) -> None:
        init(self, *arguments, **keywords)
        given = signature.bind(self, *arguments, **keywords).arguments
        settings: dict[str, object] = {}
        for name in list(signature.parameters)[2:]:
            passing = signature.parameters[name].kind
            if name in given and passing is inspect.Parameter.VAR_KEYWORD:
                settings |= given[name]
            elif name in given and passing is not inspect.Parameter.VAR_POSITIONAL:
                settings[name] = given[name]
        vars(self)[_RECORD] = settings

    return recording


def with_board(puzzle: P, rows: Sequence[str], /, **settings: object) -> P:
    """Return the same puzzle on another board, and with any settings that are given."""
    puzzle_class: Any = type(puzzle)
    try:
        copy: P = puzzle_class(rows, **settings_of(puzzle) | settings)
    except TypeError as error:
        raise TypeError(
            f"a {puzzle_class.__name__} cannot be made again with other tiles ({error}): "
            "its constructor must take the rows first, and then its settings by name"
        ) from error
    for name, value in vars(puzzle).items():
        is_cached = isinstance(getattr(puzzle_class, name, None), cached_property)
        if not (name.startswith("_") or is_cached):
            vars(copy).setdefault(name, value)  # set by hand, after the constructor
    return copy
