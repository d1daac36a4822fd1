"""Sharing the rules' answers between boards whose ``rules_key`` is the same."""

from collections.abc import Iterator
from contextlib import contextmanager

from graphs.compile.budget import WalkFinished
from graphs.compile.obstacles import CannotSpread
from graphs.compile.rulebook import Rulebook
from graphs.model.board_rules import BoardRules

_MAX_KEPT = 8

_kept: dict[object, Rulebook] = {}


@contextmanager
def shared_rulebook(puzzle: BoardRules) -> Iterator[Rulebook]:
    """Borrow a book. While it is out, no other thread has it, and an interrupt discards it."""
    kind = type(puzzle)
    promise = puzzle.rules_key() if "rules_key" in vars(kind) else None
    key: tuple[object, ...] = (kind, puzzle.State, kind.step, kind.wins, promise)
    book = _kept.pop(key, None) or Rulebook(puzzle)

    def keep() -> None:
        if promise is not None:
            if len(_kept) >= _MAX_KEPT:
                _kept.clear()
            _kept[key] = book

    try:
        yield book
    except (CannotSpread, WalkFinished):
        keep()
        raise
    keep()
