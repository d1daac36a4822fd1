"""Rush Hour boards: rows of letters, or one line of them as in the public databases."""

import re
from collections.abc import Iterable, Iterator
from functools import partial
from string import ascii_uppercase

from graphs.formats.base import Format
from graphs.formats.reader import Reader, mostly
from graphs.formats.rows import Board, typed_rows, with_case_mended
from graphs.model.protocols import Grid
from graphs.model.wording import quoted

_SIDE = 6


class RushHourFormat(Format):
    def cases(self, kind: type[Grid], reader: Reader) -> Iterator[Grid]:
        for _ in reader.each_case(_is_row):
            cells, lines = "", list[int]()
            while len(cells) < _SIDE**2:
                word = reader.take_word(f"row {len(cells) // _SIDE + 1} of 6")
                if word.isdigit() and not cells:  # a database row's number of moves
                    continue
                if len(word) == _SIDE**2 and cells:
                    raise reader.error(
                        f"{quoted(cells)} is not a whole board", min(lines, default=None)
                    )
                if len(word) not in (1, _SIDE, _SIDE**2) or len(cells) % len(word):
                    cause = f"expected 36 cells or a row of 6, but {quoted(word)} has {len(word)}"
                    raise reader.error(cause)
                cells += word
                if not reader.words and len(cells) % _SIDE:
                    raise reader.error("this row does not have 6 cells")
                lines += [reader.line] * (len(cells) // _SIDE - len(lines))
            while reader.words and reader.words[0].isdigit():  # its number of states
                reader.words.popleft()
            yield reader.build(partial(kind, [cells]), lines)

    def to_text(self, cases: Iterable[Grid]) -> str:
        return "".join("".join(case.rows) + "\n" for case in cases)

    def rows(self, kind: type[Grid], board: Board) -> list[str]:
        rows = typed_rows(board)
        if len(rows) == 1 and len(rows[0]) == _SIDE**2:
            rows = re.findall("." * _SIDE, rows[0])
        if not set("".join(rows)) & set("o."):  # typed in capitals, so O is no vehicle
            rows = [row.replace("O", "o").replace("X", "x") for row in rows]
        return with_case_mended(kind, [row.replace(".", "o") for row in rows])


def _is_row(text: str) -> bool:
    """Tell a board or a row of one, even with a cell missing or mistyped, from a title."""
    words = [word for word in text.split() if not word.isdigit()]
    cells, widths = "".join(words), set(map(len, words))
    if not cells or not mostly(cells, ascii_uppercase + ".…") or "://" in cells:
        return False
    if max(widths) > 4 * _SIDE or (len(words) >= _SIDE - 1 and widths <= {1, _SIDE}):
        return True
    is_title = len(words) > 1 or bool(re.search(r"[A-Z]", cells) and re.search("[a-np-wyz]", cells))
    return not is_title and (len(cells) == _SIDE or bool(re.search(r"(.)\1", cells)))
