"""Robot (UVa 314): drive a round robot along the lines of a grid, between obstacles."""

import reprlib
from collections.abc import Collection, Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product
from typing import Any, NamedTuple

from graphs import COMPASS, BoardPuzzle, Cell, GridFormat, Look, Nearby, ParseError, Piece, Remarks

_HEADINGS = tuple(COMPASS)
_INITIALS = {heading[0]: heading for heading in COMPASS}
_TURNS = {"left": -1, "right": 1}
_STEPS = {"go-1": 1, "go-2": 2, "go-3": 3}

_EXAMPLE = """\
7 9
0 0 0 0 0 0 0 0 0
0 0 0 0 0 0 0 0 0
0 0 0 1 0 0 0 0 0
0 0 0 1 0 0 1 0 0
0 0 0 0 0 0 1 0 0
1 0 0 0 0 0 1 0 0
0 0 0 1 0 0 0 0 0
5 2 6 8 south
0 0
"""


class Pose(NamedTuple):
    row: int
    col: int
    heading: str


def _as_text(row: Iterable[Any]) -> Iterable[str]:
    if isinstance(row, str):
        return row
    return [cell if isinstance(cell, str) else f"{float(cell):g}" for cell in row]


def _is_clear(tile: Nearby, down: int, right: int) -> bool:
    """Say whether the four cells around this corner are free."""
    return all(tile(down - up, right - left) != "1" for up in (0, 1) for left in (0, 1))


@dataclass(frozen=True)
class Robot(BoardPuzzle[Pose]):
    """A robot that stands on grid corners: ``(r, c)`` is the north-west corner of that cell.

    Parameters
    ----------
    rows
        The board: ``1`` is blocked and ``0`` free.
    origin, target
        The corners to drive from and to. An illegal one makes the puzzle unsolvable.
    heading
        The way that the robot faces at first, as a word or its initial.

    Examples
    --------
    >>> graphs.solve(graphs.Robot(["00000", "00000"], (1, 1), (1, 4), "north")).moves
    ['right', 'go-3']
    """

    _is_built_in = True

    origin: Cell
    target: Cell
    heading: str

    State = Pose
    move_names = (*_STEPS, *_TURNS)
    wall, floor, markers, alphabet = "1", "0", "", "01"
    rules = (
        "The robot drives along the grid lines, and may not touch a blocked cell or the edge. A "
        "move turns it a quarter, or drives it one, two or three corners ahead. Reach the star."
    )
    format = GridFormat("rows cols / grid / origin target heading", spaced=True, unsolved="-1")
    example = _EXAMPLE

    def __post_init__(self) -> None:
        if not isinstance(self.rows, str):  # the rules know what 0 and 1 mean, so numbers will do
            vars(self)["rows"] = [_as_text(row) for row in self.rows]
        super().__post_init__()
        heading = self.heading.lower()
        vars(self).update(
            origin=tuple(self.origin),
            target=tuple(self.target),
            heading=_INITIALS.get(heading, heading),
        )
        if self.heading not in COMPASS:
            cause = f"the heading is north, east, south or west, not {reprlib.repr(self.heading)}"
            raise ParseError(cause, line=len(self.rows) + 1)

    @cached_property
    def start(self) -> Pose:
        return Pose(*self.origin, self.heading)

    def landmarks(self) -> dict[Cell, str]:
        (row, col), (height, width) = self.target, self.shape
        is_free = 0 <= row < height and 0 <= col < width and self.rows[row][col] == "0"
        return {self.target: "target"} if is_free else {}

    def field_values(self) -> dict[str, Collection[object]]:
        return {"heading": _HEADINGS}

    def step(self, state: Pose, move: str, tile: Nearby) -> Pose | None:
        down, right = COMPASS[state.heading]
        steps = _STEPS.get(move, 0)
        if not all(_is_clear(tile, k * down, k * right) for k in range(steps + 1)):
            return None
        heading = _HEADINGS[(_HEADINGS.index(state.heading) + _TURNS.get(move, 0)) % 4]
        return Pose(steps * down, steps * right, heading)

    def wins(self, state: Pose, tile: Nearby) -> bool:
        return tile(0, 0) == "target" and _is_clear(tile, 0, 0)

    def rules_key(self) -> Hashable:
        return ()

    @property
    def look(self) -> Look:
        return replace(super().look, goals=[self.target], offset=-0.5)

    def pieces(self, state: Pose) -> Iterator[Piece]:
        yield Piece(state[:2], heading=state.heading, name="robot")

    def remarks(self, distances: Mapping[Pose, float]) -> Remarks:
        free = set(self.find("0"))
        illegal = [
            (row, col)
            for row, col in dict.fromkeys([self.origin, self.target])
            if not free.issuperset(product((row - 1, row), (col - 1, col)))
        ]
        reason = "The robot cannot stand on {}, which touches an obstacle or the edge."
        return Remarks([reason.format(corner) for corner in illegal], {"illegal_corners": illegal})
