"""Ending rules that loop forever in a situation that the compiler made up.

Counting lines, unlike a timer, works in any thread and gives the same result on a busy machine.
"""

import dis
import sys
from functools import lru_cache
from types import CodeType, FrameType
from typing import Any, Self

MAX_LINES = 200_000
"""The lines of loops that one answer may run."""


class Overrun(BaseException):
    """Not an Exception, since it passes through the rules, which might catch those."""


class Watchdog:
    """Guards one question. Rules that catch ``Overrun`` still leave ``lines`` high."""

    def __init__(self) -> None:
        self.lines = 0

    def __enter__(self) -> Self:
        self._debugger = sys.gettrace()
        sys.settrace(self._on_call)
        return self

    def __exit__(self, *exception: object) -> None:
        sys.settrace(self._debugger)

    def _on_call(self, frame: FrameType, event: str, argument: object) -> Any:
        return self._on_line if _has_loop(frame.f_code) else None

    def _on_line(self, frame: FrameType, event: str, argument: object) -> Any:
        self.lines += 1
        if self.lines > MAX_LINES:
            raise Overrun
        return self._on_line


@lru_cache(maxsize=1024)
def _has_loop(code: CodeType) -> bool:
    return any("BACKWARD" in instruction.opname for instruction in dis.get_instructions(code))
