"""A progress bar that appears only for long work, and only where someone is watching."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache
from threading import Event, RLock
from time import monotonic
from typing import TYPE_CHECKING, Any, NoReturn, Self

if TYPE_CHECKING:
    from tqdm import tqdm

DELAY_SECONDS = 1.0

_innermost: "ContextVar[Progress | None]" = ContextVar("_innermost", default=None)
stop_event: ContextVar[Event | None] = ContextVar("stop_event", default=None)
"""What calls off the work of this thread, if anything can."""


class Cancelled(BaseException):
    """Work was called off. Like an interrupt, this passes through ``except Exception``."""


@contextmanager
def cancellable(stop: Event) -> Iterator[None]:
    """Show no bar within the block, and raise ``Cancelled`` at its next report after ``stop``."""
    token = stop_event.set(stop)
    try:
        with Progress(""):
            yield
    finally:
        stop_event.reset(token)


class Progress:
    """A context manager. One inside another stays silent, so a search shows a single bar."""

    def __init__(self, unit: str) -> None:
        self._unit = unit
        self._began = monotonic()
        self._due = self._began + DELAY_SECONDS
        self._bar: tqdm[NoReturn] | None = None
        self._output: _CellOutput | None = None
        self._outer = _innermost.get()

    def __enter__(self) -> Self:
        _innermost.set(self)
        return self

    def __exit__(self, *exception: object) -> None:
        _innermost.set(self._outer)
        if self._bar is not None:
            self._bar.close()
        if self._output is not None:
            self._output.finish(monotonic() - self._began)

    def show(
        self, doing: str, done: int, total: int | None = None, *, expected_seconds: float = 0
    ) -> None:
        if (stop := stop_event.get()) and stop.is_set():
            raise Cancelled
        if self._bar is None:
            if self._outer or monotonic() + expected_seconds < self._due or not _watched():
                return
            request = _cell_request()
            self._output = _output_of(request["header"]["msg_id"]) if request else None
            self._bar = _new_bar(doing, done, total, self._unit, self._output or sys.stderr)
        self._bar.total = total
        self._bar.set_description_str(doing, refresh=False)
        self._bar.update(done - self._bar.n)


def report(doing: str, done: int, total: int | None = None) -> None:
    """Show how far a search has got, on the bar of the block that it runs in."""
    if progress := _innermost.get():
        progress.show(doing, done, total)


class _CellOutput:
    """A file for the bars of one cell. No output can be taken back, so it ends as a short note."""

    def __init__(self) -> None:
        display = sys.modules["IPython.display"].display
        self._handle = display({"text/plain": "Working…"}, raw=True, display_id=True)
        self._seconds = 0.0

    def write(self, text: str) -> None:
        if text.strip():
            self._handle.update({"text/plain": text.strip()}, raw=True)

    def flush(self) -> None:
        pass

    def finish(self, seconds: float) -> None:
        self._seconds += seconds
        self.write(f"Worked for {self._seconds:.0f} s.")


@lru_cache(maxsize=1)
def _output_of(request_id: str) -> _CellOutput:
    return _CellOutput()


def _cell_request() -> Any:
    """Return the message by which a notebook asked for this cell to be run, or None."""
    if not type(sys.stderr).__module__.startswith("ipykernel"):
        return None
    return sys.modules["IPython"].get_ipython().kernel.get_parent()


def _watched() -> bool:
    if request := _cell_request():  # nbconvert, with nobody there to type, allows no input
        return bool(request["content"].get("allow_stdin"))
    try:
        return sys.stderr.isatty()
    except (AttributeError, ValueError):  # None, a bare writer, or closed
        return False


def _new_bar(doing: str, done: int, total: int | None, unit: str, file: Any) -> "tqdm[NoReturn]":
    from tqdm import tqdm

    class Bar(tqdm):  # type: ignore[type-arg]
        monitor_interval = 0  # or a monitor thread would outlive the bar

    Bar.set_lock(RLock())  # tqdm's own lock would fix multiprocessing's start method
    return Bar(
        desc=doing, initial=done, total=total, unit=f" {unit}", file=file, leave=False, miniters=0
    )
