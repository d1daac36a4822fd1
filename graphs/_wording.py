"""Small helpers for writing sentences, and what a puzzle may add to an explanation."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any

from graphs._look import Cell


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


def counted(number: int, noun: str) -> str:
    return f"{figure(number)} {noun}{'' if number == 1 else 's'}"


def figure(number: int) -> str:
    """Exact while it can be read at a glance, and rounded past that."""
    if number < 10**15:
        return f"{number:,}"
    return f"about {Decimal(number):.2e}"


def listed(items: Iterable[object], conjunction: str = "and") -> str:
    *others, last = map(str, items)
    return f"{', '.join(others)} {conjunction} {last}" if others else last


def name_of(puzzle: object) -> str:
    name = puzzle._caption() if hasattr(puzzle, "_caption") else type(puzzle).__name__
    return "Puzzle" if puzzle is None or name.startswith("_") else name
