"""The methods by which a puzzle hands over to its format."""

import inspect
import os
from collections.abc import Iterable, Mapping, Sequence, Sized
from functools import partial
from typing import TYPE_CHECKING, Any, ClassVar, Self, cast

from graphs.common.aliases import PathLike
from graphs.common.errors import ParseError, ParseWarning, warn_caller
from graphs.display.thumbnails import ShowsThumbnail, Sketch, thumbnail
from graphs.formats.base import Entry, Format, answer_text, located
from graphs.formats.files import read_text, write_text
from graphs.formats.grid import GridFormat
from graphs.model.protocols import HasAnswer, implements, name_of
from graphs.model.puzzle import Puzzle
from graphs.model.settings import setting_defaults, signature_of

if TYPE_CHECKING:
    from graphs.solution import Solution

_MOST_CELLS_PRINTED = 200


class TextPuzzle(ShowsThumbnail):
    """The base class for a puzzle that is read from text, but is no grid of characters.

    Besides the rules, give it a ``format``, or write the class methods ``parse`` and ``to_text``.
    ``read``, ``write`` and ``examples`` then work, and a puzzle with a ``look`` shows itself in a
    notebook.

    Examples
    --------
    >>> class Doubling(graphs.TextPuzzle):
    ...     start, example = 1, "10\\n17"
    ...     def __init__(self, target):
    ...         self.target = target
    ...     def moves(self, n):
    ...         return {"+1": n + 1, "×2": 2 * n}
    ...     def is_goal(self, n):
    ...         return n == self.target
    ...     @classmethod
    ...     def parse(cls, text):
    ...         return [cls(int(word)) for word in text.split()]
    ...     @classmethod
    ...     def to_text(cls, cases):
    ...         return "".join(f"{case.target}\\n" for case in cases)
    >>> [graphs.solve(case).length for case in Doubling.examples()]
    [4, 5]
    """

    format: ClassVar[Format]
    example: ClassVar[str] = ""
    """An input to try the puzzle on."""

    def __init_subclass__(cls, **options: object) -> None:
        super().__init_subclass__(**options)
        missing = [name for name in ("parse", "to_text") if not is_overridden(cls, name)]
        if missing and not hasattr(cls, "format"):
            raise TypeError(f"{cls.__name__} needs the class method {missing[0]}, or a format")

    @classmethod
    def read(
        cls, path: PathLike, *, encoding: str = "utf-8", strict: bool = True, **settings: object
    ) -> list[Self]:
        """Read a file.

        Parameters
        ----------
        path
            A text file in the puzzle's format.
        encoding
            The name of its encoding.
        strict, **settings
            As for ``parse``.

        Returns
        -------
        list
            A puzzle for each case.
        """
        entries = entries_in(cls, read_text(path, encoding), os.fspath(path), settings)
        return _good_cases(entries, strict)

    @classmethod
    def parse(cls, text: str, *, strict: bool = True, **settings: object) -> list[Self]:
        """Read a string.

        Parameters
        ----------
        text
            An input in the puzzle's format.
        strict
            If false, a malformed case is left out with a ``ParseWarning``, and the rest are read.
        **settings
            Arguments of the constructor, for every case.

        Returns
        -------
        list
            A puzzle for each case.
        """
        return _good_cases(located(partial(_by_format, cls, text, settings), None), strict)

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

    def answer(self, case: int, solution: "Solution | None") -> str:
        """Say what the judge prints for this puzzle. ``solve``, ``falsify`` and test sets use it.

        Parameters
        ----------
        case
            Its number in the input, counted from 1.
        solution
            A shortest solution, or None if there is none.

        Returns
        -------
        str
            One or more lines. By default, the format's ``solved`` or ``unsolved``.
        """
        return answer_text(format_of(type(self)), case, solution.cost if solution else None)

    def _thumbnail(self) -> Sketch | None:
        puzzle = cast(Puzzle, self)
        return thumbnail(puzzle, [puzzle.start], name_of(puzzle))

    def _summary(self) -> str:
        rows: Sequence[Sized] = getattr(self, "rows", [])
        if sum(map(len, rows)) <= _MOST_CELLS_PRINTED:
            return repr(self)
        name = name_of(cast(Puzzle, self))
        return f"<{name}: {len(rows):,}×{len(rows[0]):,} cells; print it to see them>"


def format_of(puzzle_class: type) -> Format:
    """Return the nearest ``format`` that is one: a subclass may use the name for something else."""
    formats = (vars(base).get("format") for base in puzzle_class.__mro__)
    return next((found for found in formats if isinstance(found, Format)), GridFormat())


def example_of(puzzle_class: type) -> str:
    example: str = getattr(puzzle_class, "example", "")
    if not example:
        raise ValueError(
            f"{puzzle_class.__name__} has no example: give the class an `example` text"
        )
    return example


def entries_in(
    puzzle_class: Any, text: str, file: str, settings: Mapping[str, object]
) -> Iterable[Entry]:
    """Read with the class's own ``parse`` if it has one, and else with its format."""
    if is_overridden(puzzle_class, "parse"):
        return located(partial(_by_parse, puzzle_class, text, settings), file)
    if unknown := settings.keys() - setting_defaults(puzzle_class).keys():
        known = ", ".join(setting_defaults(puzzle_class)) or "none"
        raise TypeError(f"{puzzle_class.__name__} has no setting {min(unknown)!r}; it has {known}")
    return located(partial(_by_format, puzzle_class, text, settings), file)


def _by_format(puzzle_class: type, text: str, settings: Mapping[str, object]) -> Iterable[Entry]:
    return format_of(puzzle_class).cases(puzzle_class, text.removeprefix("\ufeff"), settings)


def _by_parse(puzzle_class: Any, text: str, settings: Mapping[str, object]) -> Iterable[Entry]:
    cases = puzzle_class.parse(text.removeprefix("\ufeff"), **settings)
    return [cases] if isinstance(cases, puzzle_class) else list(cases)


def _good_cases(entries: Iterable[Entry], strict: bool) -> list[Any]:
    cases = []
    for entry in entries:
        if not isinstance(entry, ParseError):
            cases.append(entry)
        elif strict:
            raise entry
        else:
            cause = f"{entry.cause}; the case is left out"
            warning = ParseWarning(cause, file=entry.file, case=entry.case, line=entry.line)
            warn_caller(warning)
    return cases


def has_own_answer(puzzle: object) -> bool:
    """Say whether a puzzle has its own ``answer`` method, and not a number of that name."""
    if not implements(puzzle, HasAnswer) or not is_overridden(type(puzzle), "answer"):
        return False
    try:
        signature_of(puzzle.answer).bind(1, None)
    except TypeError:
        return False
    return True


def judges_answer(puzzle: Puzzle, case: int, solution: "Solution | None") -> str:
    """Return the lines that the judge prints for a case, without the last one's end."""
    if has_own_answer(puzzle):
        return str(cast(HasAnswer, puzzle).answer(case, solution)).removesuffix("\n")
    return answer_text(format_of(type(puzzle)), case, solution.cost if solution else None)


def judges_output(cases: Sequence[Puzzle], solutions: "Sequence[Solution | None]") -> str:
    answers = (
        judges_answer(c, k, found) + "\n" for k, (c, found) in enumerate(zip(cases, solutions), 1)
    )
    return format_of(type(cases[0])).between.join(answers)


def is_overridden(puzzle_class: type, method: str) -> bool:
    return inspect.getattr_static(puzzle_class, method, None) is not vars(TextPuzzle)[method]
