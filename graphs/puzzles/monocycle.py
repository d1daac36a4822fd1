"""The Monocycle (UVa 10047): ride to the target, and arrive on the color that you began on."""

from collections.abc import Collection, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from textwrap import dedent
from typing import NamedTuple

from graphs import (
    COLORS,
    COMPASS,
    FLOOR,
    PALETTE,
    BoardPuzzle,
    BoardSpace,
    GridFormat,
    Look,
    Nearby,
    Piece,
    Remarks,
    Tile,
    listed,
)

_RIGHT_OF = {"north": "east", "east": "south", "south": "west", "west": "north"}
_LEFT_OF = {after: before for before, after in _RIGHT_OF.items()}


def _as_tile(cell: object) -> str:
    text = str(cell)
    return text if len(text) == 1 else "."


class Rider(NamedTuple):
    row: int
    col: int
    heading: str
    color: str


@dataclass(frozen=True)
class Monocycle(BoardPuzzle[Rider]):
    """A rider whose wheel turns one colored segment with each cell.

    Parameters
    ----------
    rows
        The board: ``#`` is blocked, ``S`` the start, ``T`` the target, and anything else free.
    colors
        The wheel's segments in turn. The ride begins, and must end, on the first.

    Examples
    --------
    >>> graphs.solve(graphs.Monocycle("S.T", colors=["red", "blue"])).moves
    ['right', 'forward', 'forward']
    """

    _is_built_in = True

    colors: Sequence[str] = ("green", "black", "red", "blue", "white")

    State = Rider
    move_names = ("forward", "left", "right")
    markers = "ST"

    @cached_property
    def start(self) -> Rider:
        return Rider(*self.find("S")[0], "north", self.colors[0])

    def field_values(self) -> dict[str, Collection[object]]:
        return {"heading": list(COMPASS), "color": self.colors}

    def step(self, state: Rider, move: str, tile: Nearby) -> Rider | None:
        if move != "forward":
            turn = _LEFT_OF if move == "left" else _RIGHT_OF
            return Rider(0, 0, turn[state.heading], state.color)
        ahead = COMPASS[state.heading]
        if tile(*ahead) == "#":
            return None
        segment = (self.colors.index(state.color) + 1) % len(self.colors)
        return Rider(*ahead, state.heading, self.colors[segment])

    def wins(self, state: Rider, tile: Nearby) -> bool:
        return state.color == self.colors[0] and tile(0, 0) in tuple(self.goal_tiles)

    def rules_key(self) -> Hashable:
        return tuple(self.colors)

    def __post_init__(self) -> None:
        if not isinstance(self.rows, str):  # in a list, a number or a word is a free cell
            rows = [row if isinstance(row, str) else list(map(_as_tile, row)) for row in self.rows]
            object.__setattr__(self, "rows", rows)
        super().__post_init__()
        # A space is a free cell too, but would not survive being written at the end of a line.
        object.__setattr__(self, "rows", tuple(row.replace(" ", ".") for row in self.rows))
        object.__setattr__(self, "colors", tuple(self.colors))
        if not self.colors or len(set(self.colors)) < len(self.colors):
            raise ValueError(f"a wheel has one or more different colors, not {self.colors}")

    @property
    def rules(self) -> str:
        """How the game is played and won, with this wheel's colors."""
        return (
            "Turn a quarter left or right, or ride one cell forward. Each cell turns the wheel to "
            f"its next color: {', '.join(map(str, self.colors))}. "
            f"Reach {listed(self.goal_tiles, 'or')} with {self.colors[0]} on the ground."
        )

    tiles = {"S": Tile("start", label="S"), "T": Tile("target", label="T")}

    @property
    def look(self) -> Look:
        look = super().look
        drawn = {*self.tiles, *self.goal_tiles, self.wall}
        return replace(look, tiles={c: t if c in drawn else FLOOR for c, t in look.tiles.items()})

    def pieces(self, state: Rider) -> Iterator[Piece]:
        color = COLORS.get(state.color) or PALETTE[self.colors.index(state.color) % len(PALETTE)]
        letter = "k" if state.color == "black" else str(state.color)[:1]
        name = f"{state.color} down"
        yield Piece(state[:2], "circle", color, letter, state.heading, name=name)

    def progress(self, state: Rider) -> str:
        tile = self.rows[state.row][state.col]
        if tile in self.goal_tiles and state.color != self.colors[0]:
            return f"On {tile}, but {state.color} is down: it must be {self.colors[0]}"
        return f"Facing {state.heading}, with {state.color} down"

    def remarks(self, distances: Mapping[Rider, float]) -> Remarks:
        targets, needed = set(self.goal_cells), self.colors[0]
        times: dict[str, float] = {}
        for state, distance in distances.items():
            if state[:2] in targets:
                times.setdefault(state.color, distance)
        data = {"arrivals": {color: times.get(color) for color in self.colors}}
        first = next(iter(times), needed)
        if times.get(needed) == times.get(first):
            return Remarks([], data)
        arrival = f"The target is first reached at {float(times[first]):.12g}, on {first}"
        later = f"never on {needed}, as the ride must end"
        if needed in times:
            later = f"on {needed} only at {float(times[needed]):.12g}"
        return Remarks([f"{arrival}, but {later}."], data)

    space = BoardSpace(fill=".#", once="ST", max_size=(25, 25))
    format = GridFormat(
        solved="Case #{case}\nminimum time = {length} sec",
        unsolved="Case #{case}\ndestination not reachable",
        between="\n",
    )
    example = dedent("""\
        1 3
        S#T
        10 10
        #S.......#
        #..#.##.##
        #.##.##.##
        .#....##.#
        ##.##..#.#
        #..#.##...
        #......##.
        ..##.##...
        #.###...#.
        #.....###T
        0 0
        """)
