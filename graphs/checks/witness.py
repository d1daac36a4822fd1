"""What every check returns."""

from typing import NamedTuple

from graphs.common.errors import warn_caller


class Witness(NamedTuple):
    """A move or an answer that shows a fault, in a sentence that also says how to mend it."""

    sentence: str
    error: type[Exception] = ValueError
    """What a search raises for it. A warning is for rules that may be right as they stand."""


def refuse(witness: Witness | None) -> None:
    """Raise a witness's error, or give its warning. With no witness, do nothing."""
    if witness is None:
        return
    error = witness.error(witness.sentence)
    if not isinstance(error, Warning):
        raise error
    warn_caller(error)
