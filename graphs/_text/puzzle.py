"""What every puzzle with a file format can do."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, ClassVar, Self

from graphs._errors import ParseError
from graphs._files import PathLike, write_text
from graphs._svg import thumbnail
from graphs._text.reader import Reader


def read_text(path: PathLike) -> str:
    try:
        return decode(Path(path).read_bytes(), os.fspath(path))
    except OSError as error:
        raise ParseError(f"cannot be read: {error.strerror}", file=os.fspath(path)) from error


def decode(data: bytes, file: str) -> str:
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise ParseError("this is not UTF-8 text: save it as UTF-8", file=file, line=line) from None


class TextPuzzle:
    """A puzzle that is read from, and written as, a judge's text."""

    example: ClassVar[str] = ""
    """An input to try the puzzle on."""

    _solved: ClassVar[str] = "{length}"
    _unsolved: ClassVar[str] = "unreachable"
    _between_answers: ClassVar[str] = ""

    @classmethod
    def read(cls, path: PathLike) -> list[Self]:
        """Read every case of a UTF-8 file."""
        return cls._parse(read_text(path), os.fspath(path))

    @classmethod
    def parse(cls, text: str) -> list[Self]:
        """Read every case of a string."""
        return cls._parse(text, None)

    @classmethod
    def examples(cls) -> list[Self]:
        """The cases of the built-in input."""
        if not cls.example:
            raise ValueError(f"{cls.__name__} has no example: give the class an `example` text")
        return cls.parse(cls.example)

    @classmethod
    def to_text(cls, cases: Iterable[Self]) -> str:
        """The cases as an input that ``parse`` and a judge accept."""
        return "\n".join(f"{case}\n" for case in cases)

    @classmethod
    def write(cls, cases: Iterable[Self], path: PathLike) -> None:
        """Save ``to_text(cases)``."""
        write_text(path, cls.to_text(cases))

    @classmethod
    def _parse(cls, text: str, file: str | None) -> list[Self]:
        return list(cls._read_cases(Reader(text, file)))

    @classmethod
    def _read_cases(cls, reader: Reader) -> Iterator[Self]:
        raise NotImplementedError

    @classmethod
    def _answer(cls, case: int, length: int | str | None) -> str:
        """What the judge prints for a case, with what parts it from the case before."""
        template = cls._unsolved if length is None else cls._solved
        return cls._between_answers * (case > 1) + template.format(case=case, length=length)

    def _caption(self) -> str:
        return type(self).__name__

    def _repr_svg_(self: Any) -> str | None:
        return thumbnail(self, [self.start], self._caption())
