"""Running a solver, be it a function or a program, and naming how it fails."""

import os
import re
import signal
import subprocess
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from numbers import Integral
from tempfile import TemporaryFile
from time import monotonic
from typing import IO, Any, Literal, TypeAlias

from graphs.bases.board import BoardPuzzle
from graphs.bases.text import format_of
from graphs.model.wording import quoted

Solver: TypeAlias = Callable[[Any], int | None] | Sequence[str | os.PathLike[str]]
Kind: TypeAlias = Literal["wrong answer", "crash", "time-out", "malformed output"]

MAX_OUTPUT_BYTES = 1_000_000


class Failure(Exception):
    """A solver gave no answers to compare."""

    def __init__(self, kind: Kind, detail: str) -> None:
        self.kind, self.detail = kind, detail


def answers_of(solver: Solver, cases: Sequence[BoardPuzzle], seconds: float) -> list[int | None]:
    if callable(solver):
        return [_call(solver, case, seconds) for case in cases]
    kind = type(cases[0])
    return _parse(kind, _run(solver, kind.to_text(cases), seconds), len(cases))


def _call(solver: Callable[[Any], int | None], case: BoardPuzzle, seconds: float) -> int | None:
    try:
        with _alarm(seconds):
            answer = solver(case)
    except _Alarm:
        raise Failure("time-out", f"no answer within {seconds:g} s") from None
    except (Exception, SystemExit) as error:
        raise Failure("crash", f"{type(error).__name__}: {error}") from None
    if answer is not None and (isinstance(answer, bool) or not isinstance(answer, Integral)):
        raise Failure("malformed output", f"returned {quoted(repr(answer))}, not a length or None")
    return answer if answer is None else int(answer)


class _Alarm(BaseException):
    """Not an Exception, which the solver might catch."""


@contextmanager
def _alarm(seconds: float) -> Iterator[None]:
    """Interrupt the block, where that can be done: in the main thread, and not on Windows."""
    if (
        not hasattr(signal, "setitimer")
        or threading.current_thread() is not threading.main_thread()
    ):
        yield
        return

    def ring(*_: object) -> None:
        raise _Alarm

    handler, timer = (
        signal.signal(signal.SIGALRM, ring),
        signal.setitimer(signal.ITIMER_REAL, seconds),
    )
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, *timer)
        signal.signal(signal.SIGALRM, handler)


def _run(command: Sequence[str | os.PathLike[str]], text: str, seconds: float) -> str:
    # Files, unlike pipes, cannot block on a program that reads or writes out of turn.
    with TemporaryFile() as stdin, TemporaryFile() as stdout, TemporaryFile() as stderr:
        stdin.write(text.encode())
        stdin.seek(0)
        deadline = monotonic() + seconds
        process = subprocess.Popen(
            command, stdin=stdin, stdout=stdout, stderr=stderr, start_new_session=True
        )
        try:
            while True:
                with suppress(subprocess.TimeoutExpired):
                    process.wait(0.02)
                if _size(stdout) > MAX_OUTPUT_BYTES:
                    raise Failure("malformed output", f"printed over {MAX_OUTPUT_BYTES:,} bytes")
                if process.returncode is not None:
                    break
                if monotonic() > deadline:
                    raise Failure("time-out", f"still running after {seconds:g} s")
                if (
                    _size(stderr) > MAX_OUTPUT_BYTES
                ):  # chatter is no fault, but must not fill a disk
                    stderr.seek(0)
                    stderr.truncate()
        finally:
            _kill_group(process)
        if code := process.returncode:
            ending = (
                f"exit status {code}" if code > 0 else f"signal {-code}, {signal.strsignal(-code)}"
            )
            last_words = _tail(stderr, 300).strip().splitlines()[-1:]
            raise Failure("crash", ": ".join([ending, *map(repr, last_words)]))
        return _tail(stdout, MAX_OUTPUT_BYTES)


def _kill_group(process: subprocess.Popen[bytes]) -> None:
    """End the program and whatever it started."""
    if hasattr(os, "killpg"):
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
    process.kill()
    process.wait()


def _size(file: IO[bytes]) -> int:
    return os.fstat(file.fileno()).st_size


def _tail(file: IO[bytes], count: int) -> str:
    file.seek(max(0, _size(file) - count))
    return file.read(count).decode(errors="replace")


def _parse(kind: type[BoardPuzzle], output: str, count: int) -> list[int | None]:
    """Read the judge's format, forgiving only line ends and white space at the ends of lines."""
    rest = "".join(line.rstrip() + "\n" for line in output.splitlines())
    answers: list[int | None] = []
    for case in range(1, count + 1):
        unsolved, solved = (
            format_of(kind).answer(case, length) + "\n" for length in (None, "<length>")
        )
        before, after = map(re.escape, solved.split("<length>"))
        match = re.match(f"{re.escape(unsolved)}|{before}(-?[0-9]{{1,18}}){after}", rest)
        if match is None:
            forms = f"{solved!r} or {unsolved!r}"
            found = repr(rest[:60]) if rest else "nothing"
            raise Failure("malformed output", f"expected {forms}, found {found}")
        answers.append(None if match[1] is None else int(match[1]))
        rest = rest[match.end() :]
    if rest.strip():
        raise Failure("malformed output", f"{quoted(rest)} follows the last answer")
    return answers
