"""Sokoban: push every box onto a goal."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from graphs.bases.grid import GridPuzzle
from graphs.formats.sokoban import SokobanFormat
from graphs.model.aliases import Cell
from graphs.model.errors import ParseError
from graphs.model.look import COMPASS, FLOOR, Piece, Tile
from graphs.model.wording import counted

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
    format = SokobanFormat()
    example = _EXAMPLE

    def __post_init__(self) -> None:
        super().__post_init__()
        players, boxes = self.find("@+"), self.find("$*")
        if len(players) != 1:
            line = players[-1][0] + 1 if players else 1
            raise ParseError(f"a level has one player, @ or +, not {len(players)}", line=line)
        if len(boxes) != len(self._goals):
            goals = counted(len(self._goals), "goal")
            counts = f"{counted(len(boxes), 'box', 'boxes')} and {goals}"
            raise ParseError(f"the level has {counts}, but needs as many of each", line=1)

    @cached_property
    def start(self) -> Warehouse:
        return Warehouse(*self.find("@+")[0], tuple(self.find("$*")))

    def moves(self, state: Warehouse) -> Iterator[tuple[str, Warehouse]]:
        boxes = state.boxes
        for step, push, ahead, beyond in self._ways[state[:2]]:
            if ahead not in boxes:
                yield step, Warehouse(*ahead, boxes)
            elif beyond and beyond not in boxes:
                pushed = sorted([beyond if box == ahead else box for box in boxes])
                yield push, Warehouse(*ahead, tuple(pushed))

    def is_goal(self, state: Warehouse) -> bool:
        return state.boxes == self._goals

    def notation(self, moves: Iterable[str]) -> str:
        """Write a solution as LURD.

        Parameters
        ----------
        moves
            The names of its moves.

        Returns
        -------
        str
            A letter a step, capital for a push.
        """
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
