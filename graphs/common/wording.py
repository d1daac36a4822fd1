"""Small helpers for writing sentences."""

import re
import reprlib
from collections.abc import Iterable
from decimal import Decimal
from html import escape


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{figure(number)} {noun if number == 1 else plural or noun + 's'}"


def figure(number: int) -> str:
    """Write a number exactly while it can be read at a glance, and rounded past that."""
    if number < 10**15:
        return f"{number:,}"
    return f"about {Decimal(number):.2e}"


def ordinal(number: int) -> str:
    ending = "th" if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(number % 10)
    return f"{number}{ending or 'th'}"


def amount(number: float) -> str:
    """Write a cost for a reader: as ``rounded`` has it, with its thousands apart."""
    return f"{rounded(number):,}"


def rounded(cost: float) -> float:
    """Return a cost as it is printed: exactly if it is whole, and otherwise to twelve digits."""
    if cost != int(cost):
        digits = max(12, len(str(int(cost))) + 3)
        cost = float(f"{float(cost):.{digits}g}")
    return int(cost) if cost == int(cost) else cost


def listed(items: Iterable[object], conjunction: str = "and") -> str:
    """List things as a sentence does, for a puzzle's ``remarks``.

    Parameters
    ----------
    items
        The things, each written with ``str``.
    conjunction
        The word before the last.

    Returns
    -------
    str
        Empty, if there are none.

    Examples
    --------
    >>> graphs.listed(["red", "green", "blue"], "or"), graphs.listed([3]), graphs.listed([])
    ('red, green or blue', '3', '')
    """
    words = list(map(str, items))
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} {conjunction} {words[-1]}"


def quoted(text: str) -> str:
    text = text.strip()
    return repr(text if len(text) <= 40 else text[:37] + "...")


def brief(value: object) -> str:
    """Return a ``repr`` that is short enough for a message, however large the value."""
    text = _BRIEF.repr(value)
    return text if len(text) <= 120 else text[:117] + "..."


_BRIEF = reprlib.Repr()
_BRIEF.maxstring, _BRIEF.maxother, _BRIEF.maxtuple = 60, 120, 16

_NOT_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def printable(text: str) -> str:
    """Escape, as in ``\\x01``, each character that XML and fonts cannot hold."""
    if text.isprintable():
        return text
    return _NOT_XML.sub(lambda match: ascii(match[0])[1:-1], text)


def as_markup(text: str) -> str:
    return escape(printable(text))
