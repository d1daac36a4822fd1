"""The cursor through which every format reads, and which knows where each error is."""

import re
import warnings
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple, TypeVar

from graphs.model.errors import ParseError, ParseWarning

T = TypeVar("T")

NUMBER = re.compile(r"[0-9]{1,18}")
ELLIPSIS = (
    "an editor replaced runs of dots with `…`, and their lengths cannot be recovered: "
    "copy the input again as plain text"
)


class Line(NamedTuple):
    number: int
    text: str


class Reader:
    """The lines of a text that are not blank, taken a line or a word at a time."""

    def __init__(self, text: str, file: str | None = None) -> None:
        self.file = file
        self.case = 1
        numbered = enumerate(text.removeprefix("\ufeff").splitlines(), 1)
        self.lines = deque(Line(number, line.rstrip()) for number, line in numbered if line.strip())
        self.words: deque[str] = deque()
        """What is left of the line last taken."""
        self.line = 1
        """The number of the line last taken."""
        self._spacing = min((b.number - a.number for a, b in pairwise(self.lines)), default=1)
        if "\0" in text:
            raise ParseError(
                "this is not UTF-8 text (it has NUL bytes): save it as UTF-8", file=file
            )
        if not self.lines:
            raise self.error("the input is empty")

    def __bool__(self) -> bool:
        return bool(self.words or self.lines)

    def take_line(self) -> Line:
        line = self.lines.popleft()
        self.line = line.number
        return line

    def open_line(self, expected: str) -> deque[str]:
        """Return the unread words of the current line, moving to the next if there are none."""
        if not self:
            raise self.error(f"the input ends where {expected} should be")
        if not self.words:
            self.words.extend(self.take_line().text.split())
        return self.words

    def take_word(self, expected: str) -> str:
        return self.open_line(expected).popleft()

    def at_gap(self) -> bool:
        """Is a blank line next? In a double-spaced text it takes two."""
        return not self.lines or self.lines[0].number - self.line > self._spacing

    def at_terminator(self) -> bool:
        return bool(self.lines) and self.lines[0].text.split() == ["0", "0"]

    def each_case(self, is_row: Callable[[str], bool]) -> Iterator[None]:
        """For formats with no size line: stop at each case, passing over titles and comments."""
        while self:
            if self.words or (is_row(self.lines[0].text) and not self.at_terminator()):
                yield
            elif self.at_terminator():
                self.take_line()
                self.drop_rest(lambda text: is_row(text) and not text.strip().isdigit())
            else:
                self.take_line()
        if self.case == 1:
            raise self.error("found no board", 1)

    def drop_rest(self, is_case: Callable[[str], bool]) -> None:
        """Ignore what follows ``0 0``, but not in silence if it looks like another case."""
        rest = [Line(self.line, word) for word in self.words] + list(self.lines)
        if stray := next((line for line in rest if is_case(line.text)), None):
            cause = "what follows `0 0` is ignored, though it looks like another case"
            warnings.warn(ParseWarning(cause, file=self.file, line=stray.number), stacklevel=2)
        self.words.clear()
        self.lines.clear()

    def error(self, cause: str, line: int | None = None) -> ParseError:
        return ParseError(cause, file=self.file, case=self.case, line=line or self.line)

    def warn(self, cause: str, line: int) -> None:
        warnings.warn(ParseWarning(cause, file=self.file, case=self.case, line=line), stacklevel=2)

    def build(self, make: Callable[[], T], lines: Sequence[int]) -> T:
        """Finish a case. A constructor counts lines within its board; ``lines`` translates."""

        def in_file(line: int | None) -> int:
            return lines[min(line or 1, len(lines)) - 1]

        try:
            with warnings.catch_warnings(record=True, action="always") as caught:
                puzzle = make()
        except ParseError as error:
            raise self.error(error.cause, in_file(error.line)) from None
        for warning in (record.message for record in caught):
            if isinstance(warning, ParseWarning):
                self.warn(warning.cause, in_file(warning.line))
            else:
                warnings.warn(warning, stacklevel=2)
        self.case += 1
        return puzzle


def mostly(text: str, alphabet: str) -> bool:
    """Tell a row of a board, even a mistyped one, from a title."""
    text = "".join(text.lower().split())
    return 3 * sum(map(text.count, set(alphabet.lower()))) >= 2 * len(text)
