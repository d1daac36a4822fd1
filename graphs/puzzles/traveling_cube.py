"""Traveling Cube (AOJ 1290): roll onto colored tiles in order, each with its color on top."""

import re
import reprlib
from collections.abc import Collection, Hashable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import permutations
from textwrap import dedent
from typing import NamedTuple

from graphs import (
    COLORS,
    COMPASS,
    WALL,
    BoardPuzzle,
    BoardSpace,
    Cell,
    GridFormat,
    Nearby,
    ParseError,
    Piece,
    Remarks,
    Tile,
    listed,
)
from graphs.old_names import old_names_in

_COLOR = {name[0]: name for name in ("red", "green", "blue", "cyan", "magenta", "yellow")}
_OPPOSITE = {"red": "cyan", "green": "magenta", "blue": "yellow"}
_OPPOSITE |= {back: front for front, back in _OPPOSITE.items()}
_NUMBERS = ("No", "One", "Two", "Three", "Four", "Five")


class Cube(NamedTuple):
    row: int
    col: int
    top: str = "red"
    north: str = "green"
    east: str = "blue"
    stage: int = 0


__getattr__ = old_names_in(__name__)


def _roll(cube: Cube, direction: str) -> tuple[str, str, str]:
    """Return the top, north and east faces after a roll."""
    if direction == "north":
        return _OPPOSITE[cube.north], cube.top, cube.east
    if direction == "south":
        return cube.north, _OPPOSITE[cube.top], cube.east
    if direction == "east":
        return _OPPOSITE[cube.east], cube.north, cube.top
    return cube.east, cube.north, _OPPOSITE[cube.top]


@dataclass(frozen=True)
class TravelingCube(BoardPuzzle[Cube]):
    """A cube with six colored faces, rolled a cell at a time.

    Parameters
    ----------
    rows
        The board: ``#`` is the start, ``w`` free, ``k`` blocked, and ``r g b c m y`` colored.
    order
        One to six different colors, by their letters.

    Examples
    --------
    >>> graphs.solve(graphs.TravelingCube("#wc", order="c")).moves
    ['east', 'east']
    """

    _is_built_in = True

    order: str

    State = Cube
    wall, floor, markers, alphabet = "k", "w", "#", "#wkrgbcmy"

    def step(self, state: Cube, move: str, tile: Nearby) -> Cube | None:
        if state.stage == len(self.order):
            return None
        down, right = COMPASS[move]
        ahead = tile(down, right)
        top, north, east = _roll(state, move)
        if ahead in ("w", "#"):
            return Cube(down, right, top, north, east, state.stage)
        if ahead == self.order[state.stage] and _COLOR[ahead] == top:
            return Cube(down, right, top, north, east, state.stage + 1)
        return None

    def wins(self, state: Cube, tile: Nearby) -> bool:
        return state.stage == len(self.order)

    def rules_key(self) -> Hashable:
        return self.order

    def field_values(self) -> dict[str, Collection[object]]:
        faces = dict.fromkeys(("top", "north", "east"), tuple(_COLOR.values()))
        return {**faces, "stage": range(len(self.order) + 1)}

    def __post_init__(self) -> None:
        super().__post_init__()
        order = re.sub(r"[\s,;]", "", "".join(self.order).lower())
        object.__setattr__(self, "order", order)
        line, board = len(self.rows) + 1, "".join(self.rows)
        if not order or not set(order) <= set(_COLOR):
            cause = f"an order is one to six of the letters rgbcmy, not {reprlib.repr(order)}"
            raise ParseError(cause, line=line)
        for letter in order:
            if order.count(letter) > 1:
                cause = f"the order {reprlib.repr(order)} repeats {_COLOR[letter]}"
                raise ParseError(cause, line=line)
            if letter not in board:
                cause = f"the order names {_COLOR[letter]}, but the board has no {letter!r} tile"
                raise ParseError(cause, line=line)

    @property
    def rules(self) -> str:
        """How the game is played and won, with this board's order."""
        order = ", ".join(_COLOR[letter] for letter in self.order)
        return (
            f"Roll the cube onto the colored tiles in this order: {order}. It may enter one only "
            "when that color is next and lands on top, and never again after leaving it. Red is "
            "opposite cyan, green opposite magenta, and blue opposite yellow."
        )

    tiles = {
        "#": Tile("start"),
        "k": WALL._replace(name="blocked"),
        **{letter: Tile(f"{name} tile", COLORS[name], letter) for letter, name in _COLOR.items()},
        **dict.fromkeys("RGBCMY", Tile("done", "#d4d7dc", "✓")),
    }

    @property
    def goal_cells(self) -> list[Cell]:
        return self.find(self.order[-1])

    def tiles_at(self, state: Cube) -> dict[Cell, str]:
        done = self.order[: state.stage]
        return {cell: letter.upper() for letter in done for cell in self._cells_of[letter]}

    def progress(self, state: Cube) -> str:
        if state.stage == len(self.order):
            return "Every color is done"
        color = _COLOR[self.order[state.stage]]
        return f"Next color: {color} ({state.stage + 1} of {len(self.order)})"

    @cached_property
    def _cells_of(self) -> dict[str, list[Cell]]:
        return {letter: self.find(letter) for letter in self.order}

    def pieces(self, state: Cube) -> Iterator[Piece]:
        cell, top = state[:2], state.top
        yield Piece(cell, "top", COLORS[top], top[0], name=f"{top} on top", identity="top")
        sides = state.north, state.east, _OPPOSITE[state.north], _OPPOSITE[state.east]
        for heading, color in zip(COMPASS, sides):
            yield Piece(
                cell,
                "side",
                COLORS[color],
                color[0],
                heading,
                name=f"{color} side",
                identity=heading,
            )

    def remarks(self, distances: Mapping[Cube, float]) -> Remarks:
        times: dict[int, float] = {}
        for state, distance in distances.items():
            times.setdefault(state.stage, distance)
        done = max(times)
        colors = enumerate(self.order[:done], 1)
        earliest = {_COLOR[letter]: times.get(stage, 0) for stage, letter in colors}
        data: dict[str, object] = {"colors_done": done, "earliest": earliest}
        soonest = listed(f"{color} at {float(time):.12g}" for color, time in earliest.items())
        if done == len(self.order):
            names = {("stage", stage): color for stage, color in enumerate(earliest, 1)}
            return Remarks([], data, names=names)

        needed, targets = _COLOR[self.order[done]], self.find(self.order[done])
        tops = sorted(
            {
                _roll(state, move)[0]
                for state in distances
                if state.stage == done
                for move, (down, right) in COMPASS.items()
                if (state.row + down, state.col + right) in targets
            }
        )
        where = listed(targets, "or")
        progress = f"{_NUMBERS[done]} {'colors' if done > 1 else 'color'} can be done"
        then = "then " if done else ""
        if tops:
            obstacle = (
                f"The cube can {then}roll up to {where}, but would land with "
                f"{listed(tops, 'or')} on top, never {needed}."
            )
        else:
            obstacle = f"The cube {then}never gets next to the {needed} tile."
        sentences = [
            f"{progress} (each at its soonest: {soonest})." if done else f"{progress}.",
            obstacle,
        ]
        data |= {"needed": needed, "tops": tops}
        return Remarks(sentences, data, targets, arrived=bool(tops))

    @property
    def caption(self) -> str:
        """The name in titles, with the order, which the board does not show."""
        name = "Traveling Cube" if type(self) is TravelingCube else type(self).__name__
        return f"{name}, order {self.order}"

    space = BoardSpace(
        fill="wk",
        once="#rgbcmy",
        max_size=(30, 30),
        settings={"order": ["".join(order) for order in permutations(_COLOR)]},
    )
    format = GridFormat("cols rows / grid / order")
    example = dedent("""\
        6 5
        #wwkwr
        wgwwww
        wwkbwk
        cwwwww
        kwmwyw
        rgbcmy
        5 4
        mgkkw
        ww#rk
        wywwk
        bwwwc
        rgbcmy
        0 0
        """)
