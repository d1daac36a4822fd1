"""Running a solver within a time limit: a function, or a program that leaves nothing behind."""

import multiprocessing
import os
import signal
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from tempfile import TemporaryFile
from time import monotonic
from types import FrameType
from typing import IO, Any, Literal, TypeAlias, cast

from graphs.model.puzzle import Puzzle

FailureKind: TypeAlias = Literal["wrong answer", "crash", "time-out", "malformed output"]

_RING_AGAIN_SECONDS = 0.05
_LONGEST_ALARM = 1e8
"""In seconds: three years, which every system's timer can hold."""

Command: TypeAlias = Sequence[str | os.PathLike[str]]

MAX_OUTPUT_BYTES = 1_000_000
_POLL_SECONDS = 0.02
_GUARD = """
trap '' HUP INT TERM
read -r leader || exit
read -r _
kill -s KILL -- "-$leader"
pkill -KILL -s "$leader"
"""
_FIRST_PARENT = os.getppid()


class Failure(Exception):
    """A solver gave no answer, or a wrong one."""

    def __init__(
        self, kind: FailureKind, detail: str, got: float | str | None = None, case: int = -1
    ) -> None:
        self.kind, self.detail, self.got = kind, detail, got
        self.case = case
        """The index of the case that it failed on. By default, the last."""


class _Alarm(BaseException):
    """Interrupts a solver. It is no Exception, which the solver might catch."""


def call_function(solver: Callable[[Any], object], case: Puzzle, seconds: float) -> object:
    """Call a solver, and raise ``Failure`` if it crashes or runs out of time.

    The alarm rings again and again, so a bare ``except:`` does not end it. It cannot stop a loop
    that catches every one of them, or a long call into C.
    """
    rings, is_running = 0, True

    def ring(number: int, frame: FrameType | None) -> None:
        nonlocal rings
        if is_running:
            rings += 1
            raise _Alarm

    try:
        with _repeating_alarm(ring, seconds):
            try:
                answer = solver(case)
            finally:
                is_running = False
    except _Alarm:
        pass
    except (Exception, SystemExit) as error:
        if not rings:
            raise Failure("crash", f"{type(error).__name__}: {error}") from None
    if rings:
        raise Failure("time-out", f"no answer within {seconds:g} s")
    return answer


@contextmanager
def _repeating_alarm(
    ring: Callable[[int, FrameType | None], None], seconds: float
) -> Iterator[None]:
    """Set a timer where Python can be interrupted: in the main thread, on Linux or macOS."""
    has_timer = hasattr(signal, "setitimer") and sys.platform != "emscripten"
    if threading.current_thread() is not threading.main_thread() or not has_timer:
        yield
        return
    handler, timer = signal.signal(signal.SIGALRM, ring), signal.getitimer(signal.ITIMER_REAL)
    try:
        signal.setitimer(signal.ITIMER_REAL, min(seconds, _LONGEST_ALARM), _RING_AGAIN_SECONDS)
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, *timer)
        signal.signal(signal.SIGALRM, handler)


def run_program(command: Command, text: str, seconds: float) -> str:
    # Files, unlike pipes, cannot block on a program that reads or writes out of turn.
    with TemporaryFile() as stdin, TemporaryFile() as stdout, TemporaryFile() as stderr:
        stdin.write(text.encode())
        stdin.seek(0)
        with _guard() as tell_guard:
            process = subprocess.Popen(
                command, stdin=stdin, stdout=stdout, stderr=stderr, start_new_session=True
            )
            try:
                tell_guard(process.pid)
                _wait(process, stdout, stderr, seconds)
            finally:
                _kill_all_started_by(process)
        if code := process.returncode:
            ending = (
                f"exit status {code}" if code > 0 else f"signal {-code}, {signal.strsignal(-code)}"
            )
            last_words = _tail(stderr, 300).strip().splitlines()[-1:]
            raise Failure("crash", ": ".join([ending, *map(repr, last_words)]))
        return _tail(stdout, MAX_OUTPUT_BYTES)


def _kill_all_started_by(process: subprocess.Popen[bytes]) -> None:
    """Kill a program, its descendants, and whatever else is in its session.

    A process group would not do, as programs such as ``timeout`` open their own.
    """
    import psutil  # here, as it does not exist in a browser, where no program can be run

    victims = []
    if process.returncode is None:  # or else its number may be another's by now
        with suppress(psutil.Error):
            victims = psutil.Process(process.pid).children(recursive=True)
    process.kill()
    process.wait()
    killed: set[int] = set()
    while (
        pids := ({victim.pid for victim in victims} | _session_of(process.pid, psutil.pids()))
        - killed
    ):
        for pid in pids:
            with suppress(psutil.Error):
                psutil.Process(pid).kill()
        killed |= pids


def _session_of(leader: int, pids: list[int]) -> set[int]:
    if not hasattr(os, "getsid"):
        return set()
    members = set()
    for pid in pids:
        with suppress(OSError):
            if pid and os.getsid(pid) == leader:
                members.add(pid)
    return members


@contextmanager
def _guard() -> Iterator[Callable[[int], object]]:
    """Keep a shell that kills a session if this process dies, as its pipe from us then closes."""
    if os.name != "posix":
        yield lambda leader: None
        return
    shell = ["/bin/sh", "-c", _GUARD]
    quiet: dict[str, Any] = {"stderr": subprocess.DEVNULL, "bufsize": 0, "process_group": 0}
    with subprocess.Popen(shell, stdin=subprocess.PIPE, **quiet) as guard:
        try:
            yield lambda leader: cast(IO[bytes], guard.stdin).write(b"%d\n" % leader)
        finally:
            guard.kill()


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
    """Say whether this is a worker whose caller was killed, even before this import."""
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
