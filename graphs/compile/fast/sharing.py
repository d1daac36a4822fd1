"""Sharing decision trees among the boards of one call."""

from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache
from typing import cast
from uuid import uuid4

from graphs.compile.fast.decision_trees import DecisionTrees, Numbering
from graphs.model.step_rules import BoardRules

_MAX_SHARED = 32


class SharedTrees:
    """The trees that the boards of one call share, where their ``rules_key`` allows it.

    Nothing is shared for longer: by the next call, a notebook may have redefined what the rules
    use. Sent to a worker, this becomes that worker's own store for the same call.
    """

    def __init__(self, name: str | None = None) -> None:
        self.name = name or uuid4().hex
        self.by_rules: dict[Hashable, DecisionTrees] = {}

    def __reduce__(self) -> tuple[object, ...]:
        return _in_this_process, (self.name,)

    @contextmanager
    def in_use(self) -> Iterator[None]:
        """Let every puzzle that is compiled within the block use these trees."""
        token = _in_use.set(self)
        try:
            yield
        finally:
            _in_use.reset(token)


_in_use: ContextVar[SharedTrees | None] = ContextVar("_in_use", default=None)


@lru_cache(maxsize=1)
def _in_this_process(name: str) -> SharedTrees:
    return SharedTrees(name)


def rules_identity(puzzle: BoardRules) -> Hashable:
    """Return what is equal for boards that may share trees, or None if the class promises none."""
    puzzle_class = type(puzzle)
    promise = puzzle.rules_key() if "rules_key" in vars(puzzle_class) else None
    if promise is None:
        return None
    rules = puzzle.State, puzzle.wall, puzzle.goal_tiles, tuple(puzzle.move_names)
    # The repr is there because rules may tell equal keys apart, such as True and 1.
    return cast(type, puzzle_class), rules, promise, repr(promise), Numbering.of(puzzle.rows)


@contextmanager
def borrowed_trees(puzzle: BoardRules) -> Iterator[DecisionTrees]:
    """Lend the shared trees of a puzzle's rules, or new ones.

    While they are out no other thread has them, and an error or an interrupt discards them.
    """
    shared = _in_use.get()
    identity = rules_identity(puzzle) if shared else None
    if shared is None or identity is None:
        yield DecisionTrees(puzzle)
        return
    trees = shared.by_rules.pop(identity, None) or DecisionTrees(puzzle)
    yield trees
    if len(shared.by_rules) >= _MAX_SHARED:
        shared.by_rules.clear()
    shared.by_rules[identity] = trees
