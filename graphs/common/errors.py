"""What can go wrong with a text or a compile."""

import sys
import warnings
from collections.abc import Container, Iterable, Iterator
from contextlib import contextmanager
from itertools import takewhile
from threading import RLock
from traceback import walk_stack
from types import FrameType

_FILTERS = RLock()
_PASSED_THROUGH = ("graphs", "analysis", "contextlib", "functools")


class _Located(Exception):
    """A remark on a place in a text. Cases and lines count from 1."""

    def __init__(
        self,
        cause: str,
        *,
        file: str | None = None,
        case: int | None = None,
        line: int | None = None,
    ) -> None:
        super().__init__(cause)
        self.cause, self.file, self.case, self.line = cause, file, case, line

    def __str__(self) -> str:
        places = [str(self.file)] if self.file else []
        if self.case:
            places.append(f"case {self.case}")
        if self.line:
            places.append(f"line {self.line}")
        return f"{', '.join(places)}: {self.cause}" if places else self.cause


class ParseError(_Located, ValueError):
    """Text that is not a puzzle. Has ``file``, ``case``, ``line`` and ``cause``."""


class ParseWarning(_Located, UserWarning):
    """Text that was read, though perhaps not as its author meant. Has the fields of ParseError."""


_ADVICE = {
    "max_states": ("max_states", "", "raise {} if memory allows"),
    "expansions": ("max_states", "", "raise {} if time allows"),
    "seconds": ("seconds", "", "raise {}"),
    "depth": ("depth", "", "build a part with {}"),
    "cutoff": ("cutoff", "", "stop nearer with {}"),
    "engine": ("engine", "scipy", "search with no graph by {}"),
    "method": ("method", "astar", "search fewer states by {}, given a heuristic"),
    "less memory": ("method", "idastar", "hold only the path by {}"),
    "fewer repeats": ("method", "astar", "expand each state once by {}, or by the default method"),
}
"""For each way past a limit: the option, the value to give it, and how to advise that."""


class TooManyStates(RuntimeError):
    """The answer lies beyond a limit on states or time, or beyond a graph's frontier.

    Attributes
    ----------
    depth
        For a search by moves, the number within which there is surely no solution. Otherwise None.
    """

    def __init__(
        self, *message: object, depth: int | None = None, options: Iterable[str] = ()
    ) -> None:
        super().__init__(*message)
        self.depth, self._options = depth, tuple(options)

    def __str__(self) -> str:
        return with_advice(self)


def with_advice(refusal: TooManyStates, flags: Container[str] | None = None) -> str:
    """Write a refusal with its advice: as arguments, or as those of a command's ``flags``."""
    advice = []
    for way in refusal._options:
        option, value, sentence = _ADVICE[way]
        flag = "--" + option.replace("_", "-")
        if flags is None:
            advice.append(sentence.format(f'{option}="{value}"' if value else f"{option}="))
        elif flag in flags:
            advice.append(sentence.format(f"{flag} {value}".strip()))
    cause = RuntimeError.__str__(refusal)
    return f"{cause}. You can {', or '.join(advice)}." if advice else cause


@contextmanager
def advising_only(*options: str) -> Iterator[None]:
    """Keep a refusal from advising the options of inner calls, which this one does not have."""
    try:
        yield
    except TooManyStates as refusal:
        refusal._options = tuple(way for way in refusal._options if _ADVICE[way][0] in options)
        raise


@contextmanager
def caught_doubts() -> Iterator[list[warnings.WarningMessage]]:
    """Collect the warnings of a block. One thread does so at a time, as filters are global."""
    with _FILTERS, warnings.catch_warnings(record=True, action="always") as caught:
        yield caught


@contextmanager
def doubts_as_errors() -> Iterator[None]:
    """Raise each ParseWarning of a block."""
    with _FILTERS, warnings.catch_warnings(action="error", category=ParseWarning):
        yield


def warn_caller(warning: Warning) -> None:
    """Issue a warning that points at the first line outside this library."""
    frames = (frame for frame, _ in walk_stack(sys._getframe()))
    warnings.warn(warning, stacklevel=1 + len(list(takewhile(_is_inside, frames))))


def _is_inside(frame: FrameType) -> bool:
    is_generated = (frame.f_code.co_filename, frame.f_code.co_name) == ("<string>", "__init__")
    return is_generated or frame.f_globals.get("__name__", "").split(".")[0] in _PASSED_THROUGH
