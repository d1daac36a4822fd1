"""Sharing the rules' answers between the boards of one call, where ``rules_key`` allows it.

Nothing is shared for longer: by the next call, a notebook may have redefined what the rules use.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache
from uuid import uuid4

from graphs.compile.budget import WalkFinished
from graphs.compile.rulebook import Rulebook
from graphs.model.board_rules import BoardRules

_MAX_KEPT = 8


class SharedAnswers:
    """The rulebooks of one call. Sent to a worker, it is that worker's own for the same call."""

    def __init__(self, name: str | None = None) -> None:
        self.name = name or uuid4().hex
        self.books: dict[object, Rulebook] = {}

    def __reduce__(self) -> tuple[object, ...]:
        return _in_this_process, (self.name,)

    @contextmanager
    def in_use(self) -> Iterator[None]:
        token = _current.set(self)
        try:
            yield
        finally:
            _current.reset(token)


_current: ContextVar[SharedAnswers | None] = ContextVar("_current", default=None)


@lru_cache(maxsize=1)
def _in_this_process(name: str) -> SharedAnswers:
    return SharedAnswers(name)


@contextmanager
def shared_rulebook(puzzle: BoardRules) -> Iterator[Rulebook]:
    """Borrow a book. While it is out, no other thread has it, and an interrupt discards it."""
    kind, shared = type(puzzle), _current.get()
    promise = puzzle.rules_key() if shared and "rules_key" in vars(kind) else None
    if shared is None or promise is None:
        yield Rulebook(puzzle)
        return
    names = tuple(puzzle.move_names)
    # The repr, because rules may tell equal keys apart, such as True and 1.
    key = (kind, puzzle.State, puzzle.wall, puzzle.goal_tiles, names, promise, repr(promise))
    book = shared.books.pop(key, None) or Rulebook(puzzle, is_shared=True)
    if len(shared.books) >= _MAX_KEPT:
        shared.books.clear()
    try:
        yield book
    except WalkFinished:
        shared.books[key] = book
        raise
    shared.books[key] = book
