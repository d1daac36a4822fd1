"""Small helpers for writing sentences."""

from collections.abc import Iterable
from decimal import Decimal

from graphs.model.protocols import HasCaption, offers


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{figure(number)} {noun if number == 1 else plural or noun + 's'}"


def figure(number: int) -> str:
    """Exact while it can be read at a glance, and rounded past that."""
    if number < 10**15:
        return f"{number:,}"
    return f"about {Decimal(number):.2e}"


def listed(items: Iterable[object], conjunction: str = "and") -> str:
    *others, last = map(str, items)
    return f"{', '.join(others)} {conjunction} {last}" if others else last


def name_of(puzzle: object) -> str:
    if offers(puzzle, HasCaption) and isinstance(puzzle.caption, str):
        return puzzle.caption
    name = type(puzzle).__name__
    return "Puzzle" if puzzle is None or name.startswith("_") else name


def quoted(text: str) -> str:
    text = text.strip()
    return repr(text if len(text) <= 40 else text[:37] + "...")
