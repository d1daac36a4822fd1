"""Rush Hour: slide vehicles along their lanes until the red car reaches the right edge."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from string import ascii_uppercase
from typing import NamedTuple, Self

from graphs._errors import ParseError
from graphs._grid import GridPuzzle
from graphs._look import COLORS, FLOOR, WALL, Look, Piece
from graphs._text.reader import Reader, mostly, quoted

_SIDE = 6


class Traffic(NamedTuple):
    board: str


@dataclass(frozen=True)
class RushHour(GridPuzzle):
    """A 6×6 traffic jam. A slide of any length is one move, named like ``B-down-2``.

    Parameters
    ----------
    rows
        36 characters or six rows: ``o`` or ``.`` is empty, ``x`` a wall, and each vehicle a
        letter. ``A`` must reach the right edge.

    Examples
    --------
    >>> graphs.solve(RushHour("...B.. ...B.. AA.B.. ...... ...... ......".split())).moves
    ['B-down-3', 'A-right-4']
    """

    wall, floor, alphabet = "x", "o", "ox" + ascii_uppercase
    example = "BBoCoo\nDooCoo\nDAACoo\nDoEEEF\nooGooF\nxoGHHo\n"

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.shape != (_SIDE, _SIDE):
            raise ParseError("a board is 6×6, not {}×{}".format(*self.shape), line=len(self.rows))
        if "A" not in self._lanes:
            raise ParseError("the board has no car 'A'", line=1)
        if self._lanes["A"][1] != 1:
            raise ParseError("the car 'A' must lie along a row", line=self.find("A")[0][0] + 1)

    @cached_property
    def start(self) -> Traffic:
        return Traffic("".join(self.rows))

    def moves(self, state: Traffic) -> Iterator[tuple[str, Traffic]]:
        for name, (length, stride, lane) in self._lanes.items():
            first = state.board.index(name)
            last = first + (length - 1) * stride
            ways = ("left", "right") if stride == 1 else ("up", "down")
            for way, step, nose, tail in zip(ways, (-stride, stride), (first, last), (last, first)):
                cells = list(state.board)
                for distance in range(1, _SIDE):
                    nose += step
                    if nose not in lane or cells[nose] != "o":
                        break
                    cells[nose], cells[tail] = name, "o"
                    tail += step
                    yield f"{name}-{way}-{distance}", Traffic("".join(cells))

    def is_goal(self, state: Traffic) -> bool:
        return state.board[self._lanes["A"][2][-1]] == "A"

    @property
    def look(self) -> Look:
        tiles = {char: WALL if char == "x" else FLOOR for char in "".join(self.rows)}
        return Look(self.rows, tiles, goals=[divmod(self._lanes["A"][2][-1], _SIDE)])

    def pieces(self, state: Traffic) -> Iterator[Piece]:
        for name, (length, stride, _) in self._lanes.items():
            color, role = (COLORS["red"], "car to free") if name == "A" else ("#a9cce8", "traffic")
            size = (1, length) if stride == 1 else (length, 1)
            cell = divmod(state.board.index(name), _SIDE)
            yield Piece(cell, "box", color, name, size=size, name=role)

    @cached_property
    def _lanes(self) -> dict[str, tuple[int, int, range]]:
        """Each vehicle's length, its step through the 36 cells, and the cells of its lane."""
        lanes = {}
        for name in sorted(set("".join(self.rows)) - set("ox")):
            cells = self.find(name)
            (row, col), length = cells[0], len(cells)
            if length > 1 and cells == [(row, col + k) for k in range(length)]:
                lanes[name] = length, 1, range(row * _SIDE, (row + 1) * _SIDE)
            elif length > 1 and cells == [(row + k, col) for k in range(length)]:
                lanes[name] = length, _SIDE, range(col, _SIDE**2, _SIDE)
            else:
                cause = f"the vehicle {name!r} is not a straight line of two or more cells"
                raise ParseError(cause, line=row + 1)
        return lanes

    @classmethod
    def to_text(cls, cases: Iterable[Self]) -> str:
        """The cases as an input that ``parse`` accepts, a line each."""
        return "".join(f"{case.start.board}\n" for case in cases)

    @classmethod
    def _tidy(cls, rows: list[str]) -> list[str]:
        if len(rows) == 1 and len(rows[0]) == _SIDE**2:
            rows = re.findall("." * _SIDE, rows[0])
        if not set("".join(rows)) & set("o."):  # typed in capitals, so O is no vehicle
            rows = [row.replace("O", "o").replace("X", "x") for row in rows]
        return super()._tidy([row.replace(".", "o") for row in rows])

    @classmethod
    def _read_cases(cls, reader: Reader) -> Iterator[Self]:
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
            yield reader.build(partial(cls, [cells]), lines)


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
