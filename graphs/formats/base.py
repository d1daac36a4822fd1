"""What every file format does, and how its errors come to name their file and case."""

import warnings
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import count, islice
from string import Formatter
from typing import Any, TypeAlias

from graphs.common.errors import (
    ParseError,
    ParseWarning,
    caught_doubts,
    doubts_as_errors,
    warn_caller,
)
from graphs.common.wording import rounded
from graphs.formats.rows import TypedBoard, typed_rows, with_case_mended
from graphs.formats.settings import named_setting
from graphs.model.puzzle import Puzzle

Entry: TypeAlias = Puzzle | ParseError
"""A case of an input, or why it is none."""


@dataclass(frozen=True, kw_only=True)
class Format(ABC):
    """The base class for a ``format`` that ``GridFormat`` cannot declare.

    Write ``cases`` and ``to_text``. Errors then name their file and case, and one bad case does
    not cost the rest.

    Parameters
    ----------
    solved, unsolved
        What the judge prints, in which ``{case}`` and ``{length}`` are filled in. Where moves
        have costs, the length is the cost, and ``{cost}`` is another name for it.
    between
        What it prints between two answers, besides the end of the line.

    Examples
    --------
    >>> class OneALine(graphs.Format):
    ...     def cases(self, kind, text, settings):
    ...         for line in text.split():
    ...             yield kind(line.split("/"), **settings)
    ...     def to_text(self, cases):
    ...         return "".join("/".join(case.rows) + "\\n" for case in cases)
    >>> class Maze(graphs.BoardPuzzle):
    ...     format = OneALine(unsolved="-1")
    >>> Maze.parse("S#/.T")
    [Maze(rows=('S#', '.T'))]
    """

    solved: str = "{length}"
    unsolved: str = "unreachable"
    between: str = ""

    def __post_init__(self) -> None:
        for template in (self.solved, self.unsolved):
            names = {name for _, name, _, _ in Formatter().parse(template) if name is not None}
            if unknown := names - {"case", "length", "cost"}:
                raise ValueError(
                    f"an answer may hold {{case}}, {{length}} and {{cost}}, not {{{min(unknown)}}}"
                )

    @abstractmethod
    def cases(self, kind: type, text: str, settings: Mapping[str, object]) -> Iterable[Entry]:
        """Read an input.

        Parameters
        ----------
        kind
            The puzzle's class.
        text
            The whole input.
        settings
            Arguments of the constructor that the caller gives to every case.

        Returns
        -------
        iterable
            A puzzle for each case, or a ``ParseError`` in place of a bad one. To raise one ends
            the reading.
        """

    @abstractmethod
    def to_text(self, cases: Iterable[Any]) -> str:
        """Write an input.

        Parameters
        ----------
        cases
            Puzzles of one class.

        Returns
        -------
        str
            Text that ``cases`` reads as the same puzzles, settings and all.
        """

    def show(self, case: Any) -> str:
        """Write one case as it would be typed, which is what ``print`` shows of a grid puzzle.

        Parameters
        ----------
        case
            A puzzle.

        Returns
        -------
        str
            By default, its rows.
        """
        return "\n".join(case.rows)

    def rows(self, kind: type, board: TypedBoard) -> list[str]:
        """Say what a grid puzzle's constructor means by its first argument.

        Parameters
        ----------
        kind
            The puzzle's class.
        board
            One string, or a string or a list of cells for each row.

        Returns
        -------
        list of str
            A character a cell. By default, without indentation or spaces between the cells.
        """
        return with_case_mended(kind, typed_rows(kind, board))

    def named_settings(self, case: Any) -> list[str]:
        """List the settings that a judge's input has no place for, and a program would never learn.

        Parameters
        ----------
        case
            A puzzle.

        Returns
        -------
        list of str
            The ``name=value`` lines that ``to_text`` adds for them. By default, none.
        """
        return []


@dataclass(frozen=True, kw_only=True)
class BuiltInFormat(Format):
    """A format that reads exactly what it writes, and only otherwise forgives how people type."""

    def cases(self, kind: type, text: str, settings: Mapping[str, object]) -> Iterable[Entry]:
        lines = text.splitlines()
        with suppress(ValueError, IndexError, TypeError, ParseWarning):
            with doubts_as_errors():
                cases = list(self._exact_cases(kind, deque(lines), settings))
            if cases or (lines and lines == self.to_text([]).splitlines()):
                return cases
        return self._typed_cases(kind, text, settings)

    @abstractmethod
    def _exact_cases(
        self, puzzle_class: type, lines: deque[str], settings: Mapping[str, object]
    ) -> Iterable[Puzzle]:
        """Read lines as ``to_text`` writes them, or raise ValueError or IndexError."""

    @abstractmethod
    def _typed_cases(
        self, puzzle_class: type, text: str, settings: Mapping[str, object]
    ) -> Iterable[Entry]:
        """Read any other text, and report what is malformed or in doubt."""


def require_exact(is_as_written: object) -> None:
    """Give up an exact reading unless the text is as ``to_text`` writes it."""
    if not is_as_written:
        raise ValueError("the text is not exactly as it would be written")


def take_named(puzzle_class: type, lines: deque[str]) -> dict[str, object]:
    """Read the `name=value` lines that come next."""
    settings = {}
    while lines and (found := named_setting(puzzle_class, lines[0])):
        settings[found[0]] = found[1]
        lines.popleft()
    return settings


def case_text(format: Format, case: Any) -> str:
    return "\n".join([str(case), *format.named_settings(case)]) + "\n"


def answer_text(format: Format, case: int, length: object) -> str:
    template = format.unsolved if length is None else format.solved
    if isinstance(length, float):  # a sum's last digits are only rounding
        length = float(rounded(length))
    return template.format(case=case, length=length, cost=length)


def located(read: Callable[[], Iterable[Entry]], file: str | None) -> Iterator[Entry]:
    with _naming(file):
        entries = iter(read())
    for case in count(1):
        with _naming(file):
            taken = list(islice(entries, 1))
        if not taken:
            return
        (entry,) = taken
        if isinstance(entry, ParseError):
            entry.file, entry.case = entry.file or file, entry.case or case
        yield entry


@contextmanager
def _naming(file: str | None) -> Iterator[None]:
    try:
        with caught_doubts() as caught:
            yield
    except ParseError as error:
        error.file = error.file or file
        raise
    finally:
        for record in caught:
            if isinstance(record.message, ParseWarning):
                record.message.file = record.message.file or file
                warn_caller(record.message)
            else:
                warnings.warn_explicit(
                    record.message, record.category, record.filename, record.lineno
                )
