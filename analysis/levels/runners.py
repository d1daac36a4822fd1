"""Running a solver within a time limit: a function, or a program that leaves nothing behind."""

import multiprocessing
import os
import signal
import subprocess
import sys
import threading
import traceback
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from tempfile import TemporaryFile
from time import monotonic
from types import FrameType
from typing import IO, Any, Literal, TypeAlias

from graphs.model.puzzle import Puzzle

Kind: TypeAlias = Literal["wrong answer", "crash", "time-out", "malformed output"]

_RING_AGAIN_SECONDS = 0.05

Command: TypeAlias = Sequence[str | os.PathLike[str]]

MAX_OUTPUT_BYTES = 1_000_000
_POLL_SECONDS = 0.02
_FIRST_PARENT = os.getppid()


class Failure(Exception):
    """A solver gave no answer, or a wrong one."""

    def __init__(self, kind: Kind, detail: str, got: int | None = None, case: int = -1) -> None:
        self.kind, self.detail, self.got = kind, detail, got
        self.case = case
        """The index of the case that it failed on. By default, the last."""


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


def run_program(command: Command, text: str, seconds: float) -> str:
    # Files, unlike pipes, cannot block on a program that reads or writes out of turn.
    with TemporaryFile() as stdin, TemporaryFile() as stdout, TemporaryFile() as stderr:
        stdin.write(text.encode())
        stdin.seek(0)
        with _doomed_group() as group:
            process = subprocess.Popen(
                command, stdin=stdin, stdout=stdout, stderr=stderr, process_group=group
            )
            try:
                _wait(process, stdout, stderr, seconds)
            finally:
                process.kill()
                process.wait()
        if code := process.returncode:
            ending = (
                f"exit status {code}" if code > 0 else f"signal {-code}, {signal.strsignal(-code)}"
            )
            last_words = _tail(stderr, 300).strip().splitlines()[-1:]
            raise Failure("crash", ": ".join([ending, *map(repr, last_words)]))
        return _tail(stdout, MAX_OUTPUT_BYTES)


@contextmanager
def _doomed_group() -> Iterator[int | None]:
    """A process group that is killed when the block ends, or this process does, by any signal.

    Its leader waits on a pipe from us, which closes in either case.
    """
    if not hasattr(os, "killpg"):
        yield None
        return
    leader = ["/bin/sh", "-c", "trap '' HUP INT TERM; read _; kill -s KILL 0"]
    with subprocess.Popen(leader, stdin=subprocess.PIPE, process_group=0) as guard:
        try:
            yield guard.pid
        finally:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(guard.pid, signal.SIGKILL)


def _wait(
    process: subprocess.Popen[bytes], stdout: IO[bytes], stderr: IO[bytes], seconds: float
) -> None:
    deadline = monotonic() + seconds
    while process.returncode is None:
        with suppress(subprocess.TimeoutExpired):
            process.wait(_POLL_SECONDS)
        if _size(stdout) > MAX_OUTPUT_BYTES:
            raise Failure("malformed output", f"printed over {MAX_OUTPUT_BYTES:,} bytes")
        if process.returncode is None and monotonic() > deadline:
            raise Failure("time-out", f"still running after {seconds:g} s")
        if _size(stderr) > MAX_OUTPUT_BYTES:  # chatter is no fault, but must not fill a disk
            stderr.seek(0)
            stderr.truncate()
        if _is_abandoned():
            raise SystemExit


def _is_abandoned() -> bool:
    """Is this a worker whose caller was killed, even before this module was imported?"""
    caller = multiprocessing.parent_process()
    if caller is None or caller.pid is None or os.name != "posix":
        return False
    try:
        os.kill(caller.pid, 0)  # sends nothing
    except OSError:
        return True
    return os.getppid() != _FIRST_PARENT  # it is still listed until someone waits for it


def _size(file: IO[bytes]) -> int:
    return os.fstat(file.fileno()).st_size


def _tail(file: IO[bytes], count: int) -> str:
    file.seek(max(0, _size(file) - count))
    return file.read(count).decode(errors="replace")
