"""A progress bar that appears only for long work, and only where someone is watching."""

import sys
from contextvars import ContextVar
from time import monotonic
from typing import TYPE_CHECKING, NoReturn, Self

if TYPE_CHECKING:
    from tqdm import tqdm

DELAY_SECONDS = 1.0

_showing = ContextVar("_showing", default=False)


class Progress:
    """A context manager. One inside another stays silent, so a search shows a single bar."""

    def __init__(self, unit: str) -> None:
        self._unit = unit
        self._due = monotonic() + DELAY_SECONDS
        self._bar: tqdm[NoReturn] | None = None
        self._nested = _showing.get()

    def __enter__(self) -> Self:
        _showing.set(True)
        return self

    def __exit__(self, *exception: object) -> None:
        _showing.set(self._nested)
        if self._bar is not None:
            self._bar.close()

    def show(self, doing: str, done: int, total: int | None = None) -> None:
        if self._bar is None:
            if self._nested or monotonic() < self._due or not _watched():
                return
            self._bar = _new_bar(doing, done, total, self._unit)
        self._bar.total = total
        self._bar.set_description(doing, refresh=False)
        self._bar.update(done - self._bar.n)


def _watched() -> bool:
    if type(sys.stderr).__module__.startswith("ipykernel"):
        return True
    try:
        return sys.stderr.isatty()
    except (AttributeError, ValueError):  # None, a bare writer, or closed
        return False


def _new_bar(doing: str, done: int, total: int | None, unit: str) -> "tqdm[NoReturn]":
    from tqdm import tqdm

    class Bar(tqdm):  # type: ignore[type-arg]
        monitor_interval = 0  # or a monitor thread would outlive the bar

    return Bar(desc=doing, initial=done, total=total, unit=f" {unit}", leave=False, miniters=0)
