"""Sokoban: push every box onto a goal. Read from XSB collections."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from textwrap import dedent
from typing import NamedTuple, Self

from graphs._errors import ParseError
from graphs._grid import GridPuzzle
from graphs._look import COMPASS, FLOOR, Cell, Piece, Tile
from graphs._text.reader import ELLIPSIS, Line, Reader, mostly
from graphs._wording import counted

_DIRECTIONS = dict(zip(("up", "right", "down", "left"), COMPASS.values()))
_GOAL = Tile("goal square", "#fdf1c7")

_EXAMPLE = """\
; Around the pillar
 ######
##    #
#  #$ #
# .$  #
#.  @##
######
"""


class Warehouse(NamedTuple):
    """The player's cell, and the boxes' cells in reading order."""

    row: int
    col: int
    boxes: tuple[Cell, ...]


@dataclass(frozen=True)
class Sokoban(GridPuzzle):
    """A warehouse. Each step or push is a move, and a solution prints as LURD.

    Parameters
    ----------
    rows
        The level: ``#`` is a wall, ``@`` the player, ``$`` a box, ``.`` a goal, ``+`` and ``*``
        the player and a box on a goal, and a space, ``-`` or ``_`` floor.

    Examples
    --------
    >>> print(graphs.solve(Sokoban(["######", "#@ $.#", "######"])))
    rR
    """

    floor, goal_tiles, alphabet = " ", ".+*", "#@+$*. "
    tiles = {"@": FLOOR, "$": FLOOR, ".": _GOAL, "+": _GOAL, "*": _GOAL}
    example = _EXAMPLE

    def __post_init__(self) -> None:
        super().__post_init__()
        players, boxes = self.find("@+"), self.find("$*")
        if len(players) != 1:
            line = players[-1][0] + 1 if players else 1
            raise ParseError(f"a level has one player, @ or +, not {len(players)}", line=line)
        if len(boxes) != len(self._goals):
            goals = counted(len(self._goals), "goal")
            counts = f"{len(boxes)} box{'es' * (len(boxes) != 1)} and {goals}"
            raise ParseError(f"the level has {counts}, but needs as many of each", line=1)

    def __str__(self) -> str:
        return "\n".join(row.rstrip() or "-" for row in self.rows)

    @cached_property
    def start(self) -> Warehouse:
        return Warehouse(*self.find("@+")[0], tuple(self.find("$*")))

    def moves(self, state: Warehouse) -> Iterator[tuple[str, Warehouse]]:
        boxes = state.boxes
        for step, push, ahead, beyond in self._ways[state[:2]]:
            if ahead not in boxes:
                yield step, tuple.__new__(Warehouse, (*ahead, boxes))  # skips a Python-level call
            elif beyond and beyond not in boxes:
                pushed = sorted([beyond if box == ahead else box for box in boxes])
                yield push, Warehouse(*ahead, tuple(pushed))

    def is_goal(self, state: Warehouse) -> bool:
        return state.boxes == self._goals

    def notation(self, moves: Iterable[str]) -> str:
        """LURD: a letter a move, capital for a push."""
        return "".join(move[5].upper() if move.startswith("push-") else move[0] for move in moves)

    def pieces(self, state: Warehouse) -> Iterator[Piece]:
        yield Piece(state[:2], color="#0072b2", name="player")
        for box in state.boxes:
            if box in self._goals:
                yield Piece(box, "box", "#009e73", "✓", name="box on a goal")
            else:
                yield Piece(box, "box", "#d9a860", name="box")

    @cached_property
    def _goals(self) -> tuple[Cell, ...]:
        return tuple(self.find(self.goal_tiles))

    @cached_property
    def _ways(self) -> dict[Cell, list[tuple[str, str, Cell, Cell | None]]]:
        """From each cell: the names of a step and a push, the cell ahead, and the one beyond."""
        free = {cell: cell for cell in self.find("@+$*. ")}
        return {
            (row, col): [
                (way, f"push-{way}", ahead, free.get((row + 2 * down, col + 2 * right)))
                for way, (down, right) in _DIRECTIONS.items()
                if (ahead := free.get((row + down, col + right)))
            ]
            for row, col in free
        }

    def _leak(self) -> Cell | None:
        """A cell on the edge that the player could walk to, were there no boxes."""
        height, width = self.shape
        cells = [self.start[:2]]
        seen = set(cells)
        for row, col in cells:
            if row in (0, height - 1) or col in (0, width - 1):
                return row, col
            fresh = [ahead for _, _, ahead, _ in self._ways[row, col] if ahead not in seen]
            seen.update(fresh)
            cells += fresh
        return None

    @classmethod
    def to_text(cls, cases: Iterable[Self]) -> str:
        """The cases as an XSB collection."""
        return "\n".join(f"; {number}\n{case}\n" for number, case in enumerate(cases, 1))

    @classmethod
    def _split(cls, text: str) -> list[str]:
        return [line for line in text.splitlines() if line.strip()]

    @classmethod
    def _tidy(cls, rows: list[str]) -> list[str]:
        rows = dedent("\n".join(rows)).split("\n")
        rows = [re.sub("[-_\xa0]", " ", row.rstrip()) for row in rows]
        width = max(map(len, rows))
        return [row.ljust(width) for row in rows]

    @classmethod
    def _read_cases(cls, reader: Reader) -> Iterator[Self]:
        for _ in reader.each_case(_is_row):
            lines = cls._take_level(reader)
            if len(lines) > 1 or lines[0].text.strip("# "):  # more than a rule under a title
                make = partial(cls._enclosed, [line.text for line in lines])
                yield reader.build(make, [line.number for line in lines])

    @classmethod
    def _take_level(cls, reader: Reader) -> list[Line]:
        """Blank lines part levels, except where neither side is a level by itself."""
        lines = _take_block(reader)
        while reader.lines and _is_row(reader.lines[0].text) and not cls._is_level(lines):
            more = _take_block(reader)
            if cls._is_level(more):
                reader.lines.extendleft(reversed(more))
                break
            lines += more
        return lines

    @classmethod
    def _is_level(cls, lines: list[Line]) -> bool:
        try:
            cls._enclosed([line.text for line in lines])
        except ParseError:
            return False
        return True

    @classmethod
    def _enclosed(cls, rows: list[str]) -> Self:
        if any("…" in row for row in rows):
            raise ParseError(ELLIPSIS, line=["…" in row for row in rows].index(True) + 1)
        level = cls(rows)
        if leak := level._leak():
            cause = f"the walls are open at {leak}: is a row missing, or its leading spaces?"
            raise ParseError(cause, line=leak[0] + 1)
        return level


def _take_block(reader: Reader) -> list[Line]:
    lines = [reader.take_line()]
    while not reader.at_gap() and _is_row(reader.lines[0].text):
        lines.append(reader.take_line())
    return lines


def _is_row(text: str) -> bool:
    return (
        bool(re.match(r"[\s\-_]*[#*]", text))
        and "#" in text
        and (mostly(text, "#@+$*.-_…") or bool(re.fullmatch(r"\s*#[^A-Za-z]*\w?[^A-Za-z]*#", text)))
    )
