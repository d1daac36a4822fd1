"""A progress bar that appears only for long work, and only where someone is watching."""

import sys
from contextvars import ContextVar
from time import monotonic
from typing import TYPE_CHECKING, Any, NoReturn, Self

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
        self._output: _CellOutput | None = None
        self._nested = _showing.get()

    def __enter__(self) -> Self:
        _showing.set(True)
        return self

    def __exit__(self, *exception: object) -> None:
        _showing.set(self._nested)
        if self._bar is not None:
            self._bar.close()
        if self._output is not None:
            self._output.vanish()

    def show(
        self, doing: str, done: int, total: int | None = None, *, expected_seconds: float = 0
    ) -> None:
        if self._bar is None:
            if self._nested or monotonic() + expected_seconds < self._due or not _watched():
                return
            self._output = _CellOutput() if _in_notebook() else None
            self._bar = _new_bar(doing, done, total, self._unit, self._output or sys.stderr)
        self._bar.total = total
        self._bar.set_description(doing, refresh=False)
        self._bar.update(done - self._bar.n)


class _CellOutput:
    """A file for the bar. Standard error would leave an empty red box behind."""

    def __init__(self) -> None:
        display = sys.modules["IPython.display"].display
        self._handle = display({}, raw=True, display_id=True)

    def write(self, text: str) -> None:
        if text.strip():
            self._handle.update({"text/plain": text.strip()}, raw=True)

    def flush(self) -> None:
        pass

    def vanish(self) -> None:
        self._handle.update({}, raw=True)


def _in_notebook() -> bool:
    return type(sys.stderr).__module__.startswith("ipykernel") and "IPython.display" in sys.modules


def _watched() -> bool:
    if _in_notebook():
        return True
    try:
        return sys.stderr.isatty()
    except (AttributeError, ValueError):  # None, a bare writer, or closed
        return False


def _new_bar(doing: str, done: int, total: int | None, unit: str, file: Any) -> "tqdm[NoReturn]":
    from tqdm import tqdm

    class Bar(tqdm):  # type: ignore[type-arg]
        monitor_interval = 0  # or a monitor thread would outlive the bar

    return Bar(
        desc=doing, initial=done, total=total, unit=f" {unit}", file=file, leave=False, miniters=0
    )
