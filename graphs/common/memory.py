"""Measuring what states take, and giving memory back."""

import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import islice
from traceback import walk_tb
from types import TracebackType

_MOST_PARTS = 2_000


def release_frames(traceback: TracebackType | None) -> None:
    """Free what this library's functions held when they failed, as a notebook would keep it."""
    for frame, _ in walk_tb(traceback):
        if frame.f_globals.get("__name__", "").startswith(("graphs.", "analysis.")):
            with suppress(RuntimeError):  # the frame is still running
                frame.clear()


def unseen_bytes(value: object, seen: set[int]) -> int:
    """Measure the parts of a value whose ids are not in ``seen``, and add their ids to it."""
    total, parts = 0, [value]
    for part in islice(parts, _MOST_PARTS):
        if id(part) not in seen and not isinstance(part, type):
            seen.add(id(part))
            total += sys.getsizeof(part)
            parts += gc.get_referents(part)
    return total


@contextmanager
def collector_paused() -> Iterator[None]:
    """Pause the garbage collector, which would rescan a growing graph over and over.

    This is for our own loops alone. Users' rules may leave cycles that only the collector frees.
    """
    was_enabled = gc.isenabled()
    try:
        gc.disable()
        yield
    finally:
        if was_enabled:
            gc.enable()
