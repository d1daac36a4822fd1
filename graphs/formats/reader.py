"""The cursor through which every format reads, and how it knows titles and comments."""

import re
from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import islice, pairwise
from typing import NamedTuple, TypeVar, cast

from graphs.common.errors import ParseError, ParseWarning, caught_doubts, warn_caller
from graphs.common.wording import counted, quoted
from graphs.formats.files import RECODE
from graphs.formats.settings import named_setting

T = TypeVar("T")

NUMBER = re.compile(r"[0-9]{1,18}")
ELLIPSIS = (
    "an editor replaced runs of dots with `…`, and their lengths cannot be recovered: "
    "copy the input again as plain text"
)

_COMMENT = re.compile(r"\s*(;|//|::|```|['\"].*['\"]$)")
_RULE = re.compile(r"\s*([-=*_~+])(\s?\1){2,}")
_WORD = re.compile(r"(?<![A-Za-z])([A-Z]?[a-z]{2,}|[A-Z]{3,})(?![A-Za-z])")
_HEADING = re.compile(r"\s*#+\s+(\w.*)")
_FIELD = re.compile(r"\s*[A-Za-z][\w ]*: +\S.*")
_NAME = re.compile(r"([A-Z][a-z]{2,}|[A-Z]{4,})[-_]?\d*:?|```\w*")
_ASSIGNMENT = re.compile(r"\s*\w+=\S.*")


class Line(NamedTuple):
    number: int
    text: str


def is_title(text: str) -> bool:
    """Say whether this is a comment, a rule or prose.

    A format first asks if it is one of its own rows.
    """
    if _COMMENT.match(text) or is_rule(text) or _FIELD.fullmatch(text):
        return True
    return not _ASSIGNMENT.fullmatch(text) and has_word(text)


def is_clear_title(text: str) -> bool:
    """Say whether this is a title even if it is as wide as a board: a phrase, a name or a fence."""
    return is_title(text) and (" " in text.strip() or bool(_NAME.fullmatch(text.strip())))


def is_heading(text: str) -> bool:
    """Tell `## Tests` from a row of walls."""
    heading = _HEADING.fullmatch(text)
    return heading is not None and has_word(heading[1]) and not text.endswith("#")


def is_rule(text: str) -> bool:
    return bool(_RULE.fullmatch(text))


def has_word(text: str) -> bool:
    """Say whether a text has letters as language has them, which rows such as `wwkw` do not."""
    if any(char.isalpha() and not char.isascii() for char in text):
        return True
    words = (word.lower() for word in _WORD.findall(text))
    return any(re.search("[aeiou]", word) and not re.search(r"(.)\1\1", word) for word in words)


def mostly(text: str, alphabet: str) -> bool:
    """Tell a row of a board, even a mistyped one, from a title."""
    text = "".join(text.lower().split())
    return 3 * sum(map(text.count, set(alphabet.lower()))) >= 2 * len(text)


class Reader:
    """The lines of a text that are not blank, taken a line or a word at a time."""

    def __init__(self, text: str, settings: Mapping[str, object]) -> None:
        self.text = text
        self.settings = settings
        """What the caller gives to every case."""
        self.case = 1
        self.raw_lines = text.splitlines()
        numbered = enumerate(self.raw_lines, 1)
        self.lines = deque(Line(number, line.rstrip()) for number, line in numbered if line.strip())
        self.words: deque[str] = deque()
        """What is left of the line last taken."""
        self.line = 1
        """The number of the line last taken."""
        self._spacing = min((b.number - a.number for a, b in pairwise(self.lines)), default=1)
        if "\0" in text:
            raise ParseError(f"this is not UTF-8 text (it has NUL bytes): {RECODE}")
        if not self.lines:
            raise self.error("the input is empty")
        self._first, self._count = self.lines[0], len(self.lines)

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

    def peek_words(self) -> list[str]:
        """List the first few of the words that ``open_line`` would return."""
        words = self.words or (self.lines[0].text.split() if self.lines else [])
        return list(islice(words, 20))

    def take_word(self, expected: str) -> str:
        return self.open_line(expected).popleft()

    def peek_block(self, belongs: Callable[[str], bool]) -> Iterator[Line]:
        """Yield the next lines that belong, up to a blank one.

        In a double-spaced text it takes two.
        """
        last = self.lines[0].number if self.lines else 0
        for line in self.lines:
            if line.number - last > self._spacing or not belongs(line.text):
                return
            last = line.number
            yield line

    def at_gap(self) -> bool:
        return not self.lines or self.lines[0].number - self.line > self._spacing

    def at_terminator(self) -> bool:
        return bool(self.lines) and self.lines[0].text.split() == ["0", "0"]

    def each_case(
        self,
        is_row: Callable[[str], bool],
        is_note: Callable[[str], bool],
        has_terminator: Callable[[], bool] = lambda: True,
    ) -> Iterator[None]:
        """Stop at each case of a format with no size line, passing over titles and comments.

        Two or more lines that are neither rows nor notes are a case too, which will not be read.
        """

        def is_strange(text: str) -> bool:
            return not is_row(text) and not is_note(text)

        while self.lines:
            if self.at_terminator() and has_terminator():
                self.take_line()
                self.drop_rest("0 0", lambda text: is_row(text) and not text.strip().isdigit())
            elif is_row(self.lines[0].text):
                yield
            elif is_note(self.lines[0].text):
                self.take_line()
            elif len(list(islice(self.peek_block(is_strange), 2))) == 2:
                yield
            else:
                self.pass_over(self.take_line())
        if self.case == 1:
            raise self.no_board()

    def pass_over(self, line: Line) -> None:
        cause = f"{quoted(line.text)} is neither a row nor a title, and is ignored"
        warn_caller(ParseWarning(cause, line=line.number))

    def no_board(self, wanted: str = "no board") -> ParseError:
        seen = f"{counted(self._count, 'line')} of titles or comments"
        cause = f"found {wanted}, only {seen}, beginning {quoted(self._first.text)}"
        return self.error(cause, self._first.number)

    def drop_rest(self, end: str, is_case: Callable[[str], bool]) -> None:
        """Ignore what follows the terminator, but not in silence if it looks like another case."""
        rest = [Line(self.line, word) for word in self.words] + list(self.lines)
        if stray := next((line for line in rest if is_case(line.text)), None):
            cause = f"what follows `{end}` is ignored, though it looks like another case"
            warn_caller(ParseWarning(cause, line=stray.number))
        self.words.clear()
        self.lines.clear()

    def error(self, cause: str, line: int | None = None) -> ParseError:
        return ParseError(cause, case=self.case, line=line or self.line)

    def warn(self, cause: str, line: int) -> None:
        warn_caller(ParseWarning(cause, case=self.case, line=line))

    def attempt(self, read: Callable[..., T], *arguments: object) -> T | ParseError:
        """Read one case. A bad one is its error, and keeps its number."""
        try:
            return read(*arguments)
        except ParseError as error:
            return error
        finally:
            self.case += 1

    def take_settings(self, puzzle_class: type) -> dict[str, object]:
        """Read the `name=value` lines after a case, and add the caller's own settings."""
        settings = {}
        while self.lines and (found := named_setting(puzzle_class, self.lines[0].text)):
            settings[found[0]] = found[1]
            self.take_line()
        return settings | dict(self.settings)

    @contextmanager
    def locating(self, lines: Sequence[int]) -> Iterator[None]:
        """Translate a constructor's errors and warnings, which count lines within its board."""

        def in_file(line: int | None) -> int:
            return lines[min(line or 1, len(lines)) - 1]

        try:
            with caught_doubts() as caught:
                yield
        except ParseError as error:
            raise self.error(error.cause, in_file(error.line)) from None
        except ValueError as error:
            raise self.error(str(error), in_file(None)) from error
        for warning in (record.message for record in caught):
            if isinstance(warning, ParseWarning):
                self.warn(warning.cause, in_file(warning.line))
            else:
                warn_caller(cast(Warning, warning))
