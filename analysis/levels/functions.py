"""Calling a solver that is a function, within a time limit."""

import signal
import sys
import threading
import traceback
from collections.abc import Callable
from types import FrameType
from typing import Any

from analysis.levels.failures import Failure
from graphs.model.puzzle import Puzzle

_RING_AGAIN_SECONDS = 0.05


class _Alarm(BaseException):
    """Not an Exception, which the solver might catch.

    A bare ``except:`` catches it all the same. So when it is discarded, it has the solver's next
    line raise another, until one is outside every ``try``.
    """

    def __del__(self) -> None:
        frames = _solvers_frames(sys._getframe())
        for frame in frames:
            frame.f_trace = _raise_at_next_line
        if frames:
            sys.settrace(lambda *event: None)


def _solvers_frames(frame: FrameType | None) -> list[FrameType]:
    """Those above ``call_function``. There are none if the solver is not running."""
    stack = [each for each, _ in traceback.walk_stack(frame)] if frame else []
    codes = [each.f_code for each in stack]
    above = stack[: codes.index(call_function.__code__)] if call_function.__code__ in codes else []
    return above if above and above[-1].f_globals is not globals() else []


def call_function(solver: Callable[[Any], object], case: Puzzle, seconds: float) -> object:
    """Time is kept only where Python can interrupt: in the main thread, and not on Windows."""
    rings, tracer = list[int](), sys.gettrace()

    def ring(number: int, frame: FrameType | None) -> None:
        if _solvers_frames(frame):
            rings.append(number)
            raise _Alarm

    restore = _set_alarm(ring, seconds)
    try:
        answer = solver(case)
    except _Alarm:
        pass
    except (Exception, SystemExit) as error:
        if not rings:
            raise Failure("crash", f"{type(error).__name__}: {error}") from None
    finally:
        restore()
        if rings:
            sys.settrace(tracer)
    if rings:
        raise Failure("time-out", f"no answer within {seconds:g} s")
    return answer


def _raise_at_next_line(frame: FrameType, event: str, argument: object) -> Any:
    if event == "line":
        raise _Alarm
    return _raise_at_next_line


def _set_alarm(ring: Callable[[int, FrameType | None], None], seconds: float) -> Callable[[], None]:
    """Return the function that puts things back."""
    is_main = threading.current_thread() is threading.main_thread()
    if not (is_main and hasattr(signal, "setitimer")):
        return lambda: None
    handler = signal.signal(signal.SIGALRM, ring)
    timer = signal.setitimer(signal.ITIMER_REAL, seconds, _RING_AGAIN_SECONDS)

    def restore() -> None:
        signal.setitimer(signal.ITIMER_REAL, *timer)
        signal.signal(signal.SIGALRM, handler)

    return restore
