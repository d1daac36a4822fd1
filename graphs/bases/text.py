"""The methods by which a puzzle hands over to its format."""

import os
from collections.abc import Iterable
from typing import Any, ClassVar, Self, cast

from graphs.display.thumbnails import thumbnail
from graphs.formats.base import Format
from graphs.formats.files import read_text, write_text
from graphs.formats.grid import GridFormat
from graphs.formats.reader import Reader
from graphs.model.aliases import PathLike
from graphs.model.puzzle import Puzzle
from graphs.model.wording import name_of


class TextPuzzle:
    """A puzzle that has a ``format``, and so is read from text and written as text."""

    format: ClassVar[Format]
    example: ClassVar[str] = ""
    """An input to try the puzzle on."""

    @classmethod
    def read(cls, path: PathLike) -> list[Self]:
        """Read a file.

        Parameters
        ----------
        path
            A UTF-8 text file in the puzzle's format.

        Returns
        -------
        list
            A puzzle for each case.
        """
        return list(format_of(cls).cases(cls, Reader(read_text(path), os.fspath(path))))

    @classmethod
    def parse(cls, text: str) -> list[Self]:
        """Read a string.

        Parameters
        ----------
        text
            An input in the puzzle's format.

        Returns
        -------
        list
            A puzzle for each case.
        """
        return list(format_of(cls).cases(cls, Reader(text)))

    @classmethod
    def examples(cls) -> list[Self]:
        """Read the class's ``example``.

        Returns
        -------
        list
            A puzzle for each case.
        """
        return cls.parse(example_of(cls))

    @classmethod
    def to_text(cls, cases: Iterable[Self]) -> str:
        """Write cases as an input.

        Parameters
        ----------
        cases
            Puzzles of this class.

        Returns
        -------
        str
            Text that ``parse`` and a judge accept.
        """
        return format_of(cls).to_text(cases)

    @classmethod
    def write(cls, cases: Iterable[Self], path: PathLike) -> None:
        """Save cases as an input.

        Parameters
        ----------
        cases
            Puzzles of this class.
        path
            The file to write, which a failure leaves as it was.
        """
        write_text(path, cls.to_text(cases))

    def _repr_svg_(self) -> str | None:
        return thumbnail(self, [cast(Puzzle, self).start], name_of(self))


def format_of(kind: type) -> Format:
    """The nearest ``format`` that is one: a subclass may use the name for something else."""
    formats = (vars(base).get("format") for base in kind.__mro__)
    return next((found for found in formats if isinstance(found, Format)), GridFormat())


def example_of(kind: type) -> str:
    example: str = getattr(kind, "example", "")
    if not example:
        raise ValueError(f"{kind.__name__} has no example: give the class an `example` text")
    return example


def cases_in(kind: Any, text: str, file: str) -> list[Puzzle]:
    """Read with the class's own ``parse`` if it has one, and else with its format."""
    if getattr(kind.parse, "__func__", None) is vars(TextPuzzle)["parse"].__func__:
        return list(format_of(kind).cases(kind, Reader(text, file)))
    cases = kind.parse(text)
    return [cases] if isinstance(cases, kind) else list(cases)
