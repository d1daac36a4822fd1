"""Rush Hour: slide vehicles along their lanes until the red car reaches the right edge."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from string import ascii_uppercase
from typing import NamedTuple

from graphs.bases.grid import GridPuzzle
from graphs.display.theme import COLORS
from graphs.formats.rush_hour import RushHourFormat
from graphs.model.errors import ParseError
from graphs.model.look import FLOOR, WALL, Look, Piece

_SIDE = 6


class Traffic(NamedTuple):
    board: str


class _Vehicle(NamedTuple):
    body: str
    """Its letter, once for each cell."""
    lane: slice
    """Its row or column, within a state's ``board``."""
    is_horizontal: bool


def _slides(vehicle: _Vehicle, lane: str) -> Iterator[tuple[str, int, str]]:
    """Each way and distance that a vehicle can slide, with its lane afterward."""
    behind, body, ahead = lane.partition(vehicle.body)
    back, forth = ("left", "right") if vehicle.is_horizontal else ("up", "down")
    for distance in range(1, len(behind) - len(behind.rstrip("o")) + 1):
        yield back, distance, behind[:-distance] + body + "o" * distance + ahead
    for distance in range(1, len(ahead) - len(ahead.lstrip("o")) + 1):
        yield forth, distance, behind + "o" * distance + body + ahead[distance:]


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
    format = RushHourFormat()
    example = "BBoCoo\nDooCoo\nDAACoo\nDoEEEF\nooGooF\nxoGHHo\n"

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.shape != (_SIDE, _SIDE):
            raise ParseError("a board is 6×6, not {}×{}".format(*self.shape), line=len(self.rows))
        if "A" not in self._vehicles:
            raise ParseError("the board has no car 'A'", line=1)
        if not self._vehicles["A"].is_horizontal:
            raise ParseError("the car 'A' must lie along a row", line=self.find("A")[0][0] + 1)

    @cached_property
    def start(self) -> Traffic:
        return Traffic("".join(self.rows))

    def moves(self, state: Traffic) -> Iterator[tuple[str, Traffic]]:
        for name, vehicle in self._vehicles.items():
            for way, distance, lane in _slides(vehicle, state.board[vehicle.lane]):
                cells = list(state.board)
                cells[vehicle.lane] = lane
                yield f"{name}-{way}-{distance}", Traffic("".join(cells))

    def is_goal(self, state: Traffic) -> bool:
        return state.board[self._vehicles["A"].lane].endswith("A")

    @property
    def look(self) -> Look:
        tiles = {char: WALL if char == "x" else FLOOR for char in "".join(self.rows)}
        return Look(self.rows, tiles, goals=[(self.find("A")[0][0], self.shape[1] - 1)])

    def pieces(self, state: Traffic) -> Iterator[Piece]:
        for name, (body, _, is_horizontal) in self._vehicles.items():
            color, role = (COLORS["red"], "car to free") if name == "A" else ("#a9cce8", "traffic")
            size = (1, len(body)) if is_horizontal else (len(body), 1)
            cell = divmod(state.board.index(name), _SIDE)
            yield Piece(cell, "box", color, name, size=size, name=role)

    @cached_property
    def _vehicles(self) -> dict[str, _Vehicle]:
        vehicles, width = {}, self.shape[1]
        for name in sorted(set("".join(self.rows)) - set("ox")):
            cells = self.find(name)
            (row, col), body = cells[0], name * len(cells)
            if len(cells) > 1 and cells == [(row, col + k) for k in range(len(cells))]:
                vehicles[name] = _Vehicle(body, slice(row * width, (row + 1) * width), True)
            elif len(cells) > 1 and cells == [(row + k, col) for k in range(len(cells))]:
                vehicles[name] = _Vehicle(body, slice(col, None, width), False)
            else:
                cause = f"the vehicle {name!r} is not a straight line of two or more cells"
                raise ParseError(cause, line=row + 1)
        return vehicles
