"""The ways in which a solver can fail."""

from typing import Literal, TypeAlias

Kind: TypeAlias = Literal["wrong answer", "crash", "time-out", "malformed output"]


class Failure(Exception):
    """A solver gave no answer, or a wrong one."""

    def __init__(self, kind: Kind, detail: str, got: int | None = None, case: int = -1) -> None:
        self.kind, self.detail, self.got = kind, detail, got
        self.case = case
        """The index of the case that it failed on. By default, the last."""
