"""What can go wrong with a text or a compile."""


class _Located(Exception):
    """A remark on a place in a text. Cases and lines count from 1."""

    def __init__(
        self,
        cause: str,
        *,
        file: str | None = None,
        case: int | None = None,
        line: int | None = None,
    ) -> None:
        super().__init__(cause)
        self.cause, self.file, self.case, self.line = cause, file, case, line

    def __str__(self) -> str:
        places = (self.file, self.case and f"case {self.case}", self.line and f"line {self.line}")
        place = ", ".join(str(part) for part in places if part)
        return f"{place}: {self.cause}" if place else self.cause


class ParseError(_Located, ValueError):
    """Text that is not a puzzle. Has ``file``, ``case``, ``line`` and ``cause``."""


class ParseWarning(_Located, UserWarning):
    """Text that was read, though perhaps not as its author meant. Has the fields of ParseError."""


class TooManyStates(RuntimeError):
    """The answer lies beyond what ``max_states`` allows, or beyond a graph's frontier.

    Attributes
    ----------
    depth
        For a search, the moves within which there is surely no solution. Otherwise None.
    """

    def __init__(self, *message: object, depth: int | None = None) -> None:
        super().__init__(*message)
        self.depth = depth
