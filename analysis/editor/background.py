"""Slow work beside a kernel's message loop, which a newer piece of work or an interrupt cancels."""

import asyncio
import signal
from collections.abc import Callable
from contextlib import suppress
from threading import Event, Thread, current_thread, main_thread
from typing import ClassVar
from weakref import WeakSet

from analysis.editor.painting import error_text
from analysis.explorer.data import Json
from graphs.common.progress import Cancelled, cancellable

_PAUSE_SECONDS = 0.03
"""Work waits for so long, since a stroke comes as a run of changes."""
_STOPPED = "The search was stopped. The next change is answered as usual."


class Background:
    """Runs one piece of work at a time on a thread. With no event loop, it runs it at once."""

    _all: ClassVar["WeakSet[Background]"] = WeakSet()

    def __init__(self) -> None:
        self._loop: asyncio.AbstractEventLoop | None = None
        with suppress(RuntimeError):  # outside a kernel
            self._loop = asyncio.get_running_loop()
        self._stop = Event()
        self._deliver: Callable[[Json], None] = print
        self._stop.set()
        self._all.add(self)

    def cancel(self) -> None:
        self._stop.set()

    def start(self, work: Callable[[], Json], deliver: Callable[[Json], None]) -> None:
        """Cancel any earlier work, and deliver this one's result or ``{"trouble": why not}``."""
        self.cancel()
        stop, loop = Event(), self._loop
        self._stop, self._deliver = stop, deliver

        def finish(result: Json) -> None:
            if not stop.is_set():
                stop.set()
                deliver(result)

        def run(loop: asyncio.AbstractEventLoop) -> None:
            if not stop.wait(_PAUSE_SECONDS):
                loop.call_soon_threadsafe(finish, _attempt(work, stop))

        def run_in_the_loop() -> None:
            if not stop.is_set():
                finish(_attempt(work, stop))

        if loop and loop.is_running():
            loop.call_soon_threadsafe(self._listen_for_interrupts)
            try:
                Thread(target=run, args=[loop], daemon=True).start()
            except RuntimeError:  # a browser has no threads, so there the work holds up the loop
                loop.call_later(_PAUSE_SECONDS, run_in_the_loop)
        else:
            finish(_attempt(work, stop))

    @classmethod
    def _listen_for_interrupts(cls) -> None:
        """Take the interrupts that a kernel ignores while it runs no cell."""
        if current_thread() is main_thread() and signal.getsignal(signal.SIGINT) == signal.SIG_IGN:
            signal.signal(signal.SIGINT, cls._interrupt)

    @classmethod
    def _interrupt(cls, *_: object) -> None:
        for each in list(cls._all):
            if each._loop and not each._stop.is_set():
                each.cancel()
                each._loop.call_soon_threadsafe(each._deliver, {"trouble": _STOPPED})


def _attempt(work: Callable[[], Json], stop: Event) -> Json:
    """Return a result, or else why there is none, since a widget shows no traceback."""
    try:
        with cancellable(stop):
            return work()
    except (Cancelled, KeyboardInterrupt):
        return {"trouble": _STOPPED}
    except Exception as error:
        return {"trouble": error_text(error)}
