"""The valid boards of a puzzle, as data."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class BoardSpace:
    """The valid boards of a board puzzle.

    Attributes
    ----------
    fill
        Tiles of which a board may hold any number, the plainest first.
    once
        Tiles that stand on every board exactly once.
    max_size
        The most rows and columns that a solver must expect.
    settings
        The valid values of the constructor's other arguments, by name.
    """

    fill: str
    once: str
    max_size: tuple[int, int] = (20, 20)
    settings: Mapping[str, Sequence[Any]] = field(default_factory=dict)
