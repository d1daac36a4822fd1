"""What every file format does."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, TypeAlias

from graphs.formats.named import named_lines
from graphs.formats.reader import Reader
from graphs.formats.rows import Board, typed_rows, with_case_mended
from graphs.model.errors import ParseError
from graphs.model.protocols import Grid
from graphs.model.puzzle import Puzzle

Entry: TypeAlias = Puzzle | ParseError
"""A case of an input, or why it is none."""


@dataclass(frozen=True, kw_only=True)
class Format(ABC):
    """How the cases of a puzzle are read and written, and what its judge prints."""

    solved: str = "{length}"
    unsolved: str = "unreachable"
    between: str = ""

    @abstractmethod
    def cases(self, kind: type, reader: Reader) -> Iterator[Entry]:
        """Make a puzzle of each case in the input, or an error of a bad one."""

    def show(self, case: Any) -> str:
        """One case, as it would be typed."""
        return "\n".join(case.rows)

    def named_settings(self, case: Any) -> list[str]:
        """Lines for the settings that ``show`` leaves out."""
        return named_lines(case)

    def case_text(self, case: Any) -> str:
        return "\n".join([str(case), *self.named_settings(case)]) + "\n"

    def to_text(self, cases: Iterable[Any]) -> str:
        return "\n".join(map(self.case_text, cases))

    def rows(self, kind: type[Grid], board: Board) -> list[str]:
        """The rows that a constructor means by its argument."""
        return with_case_mended(kind, typed_rows(kind, board))

    def answer(self, case: int, length: int | str | None) -> str:
        template = self.unsolved if length is None else self.solved
        return template.format(case=case, length=length)
