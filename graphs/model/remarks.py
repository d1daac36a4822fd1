"""What a puzzle may add to an explanation."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from graphs.model.aliases import Cell


@dataclass(frozen=True)
class Remarks:
    """What a puzzle's ``remarks(distances)`` adds to ``analysis.explain``.

    Attributes
    ----------
    sentences
        The wording that is particular to the puzzle.
    data
        The facts behind the sentences.
    targets
        The cells that the piece must get to next, if they are not the goal cells.
    arrived
        Whether the piece gets as far as one of ``targets``.
    """

    sentences: Sequence[str]
    data: Mapping[str, Any] = field(default_factory=dict)
    targets: Sequence[Cell] = ()
    arrived: bool = False
