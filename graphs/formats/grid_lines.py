"""Telling the lines of a grid format apart: sizes, rows and titles."""

import re
from collections.abc import Sequence
from itertools import takewhile
from typing import cast

from graphs.formats.layout import CaseLayout
from graphs.formats.reader import NUMBER
from graphs.formats.rows import usual_tiles, without_separators
from graphs.formats.settings import SIZES, type_of
from graphs.formats.titles import is_heading, is_rule, is_title, mostly
from graphs.model.protocols import Grid

_NUMBERS = re.compile(r"\s*[(-]?\d+(\s*[\s,;x×*]\s*-?\d+)?\)?")
_NAME = re.compile(r"\s*([A-Z][a-z]{2,}|[A-Z]{4,})[-_]?\d*:?")


class LineSorter:
    def __init__(self, kind: type, layout: CaseLayout) -> None:
        self.kind = cast(type[Grid], kind)
        self.tiles = usual_tiles(self.kind)
        first = [type_of(kind, name) for name in layout.before[0]]
        numbers = takewhile(lambda annotation: annotation is int, first)
        self.numbers = len(list(numbers))
        """How many numbers a case begins with."""
        is_sized = set(layout.before[0]) <= set(SIZES)
        self.first_line = (
            f"{'a size line,' if is_sized else 'the line'} `{' '.join(layout.before[0])}`"
        )

    def begins_case(self, words: Sequence[str]) -> bool:
        count = self.numbers
        return len(words) >= count and all(map(NUMBER.fullmatch, words[:count]))

    def is_only_size(self, text: str) -> bool:
        """A line that begins a case, and cannot be a row."""
        words = text.split()
        is_short = len(words) == self.numbers > 0
        return is_short and self.begins_case(words) and not set("".join(words)) <= set(self.tiles)

    def is_row(self, text: str) -> bool:
        cells = without_separators(self.kind, text)
        return not is_heading(text) and mostly(cells, self.tiles + "…")

    def is_mistyped_size(self, text: str) -> bool:
        return bool(_NUMBERS.fullmatch(text)) and not self.is_row(text)

    def has_start(self, text: str) -> bool:
        """Is this a row that gives away a board, and not a title or a rule under one?"""
        text, markers = text.strip(), self.kind.markers
        if text.isalpha() and text.lower().strip(self.tiles.lower()):
            return False
        marked = not markers or markers[0].lower() in text.lower()
        return marked and len(set(text) - set(" \t")) > 1 and self.is_row(text)

    def is_note(self, text: str) -> bool:
        """Is this known for a title or a comment, where a size line could stand?"""
        is_ruled = len(set(text.strip())) == 1 and not text.strip().isalnum()
        return not self.has_start(text) and (is_title(text) or is_ruled)

    def is_note_beside(self, text: str, row: str) -> bool:
        """The same, at the top or the foot of a board with no size, of which ``row`` is a row."""
        text = text.strip()
        if self.is_row(text) or not is_title(text):
            return False
        is_as_wide = len(text) == len(row.strip()) and len(text.split()) == 1
        return not is_as_wide or is_rule(text) or "```" in text or bool(_NAME.fullmatch(text))
