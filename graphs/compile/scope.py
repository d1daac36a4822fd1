"""How much of a puzzle to compile."""

from collections.abc import Sequence
from typing import NamedTuple

from graphs.model.aliases import State


class Scope(NamedTuple):
    starts: Sequence[State] = ()
    """Where to grow from, if not from the puzzle's own start."""
    depth: int | None = None
    to_goal: bool = False
    """Stop at the first goal."""
    all_edges: bool = True
    """If false, the moves by which states were first found are enough."""


WHOLE = Scope()
