"""A puzzle's look as plain data, from which every picture is drawn."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias, cast

from graphs._puzzle import State

Cell: TypeAlias = tuple[int, int]

COMPASS: Mapping[str, Cell] = {"north": (-1, 0), "east": (0, 1), "south": (1, 0), "west": (0, -1)}
"""Each direction's step in rows and columns, clockwise from north."""

COLORS = {
    "red": "#d7301f",
    "green": "#1a9850",
    "blue": "#2166ac",
    "cyan": "#6fd3e8",
    "magenta": "#d863c0",
    "yellow": "#f7dc3b",
    "black": "#1c1c1c",
    "white": "#ffffff",
}
"""Print-friendly shades of the colors that the rules name."""

PALETTE = ("#56b4e9", "#e69f00", "#009e73", "#f0e442", "#cc79a7", "#0072b2", "#b9a88f", "#9d8fe0")
"""For things that only need telling apart."""


class Tile(NamedTuple):
    """How one character of a board is drawn. ``name`` is for the legend."""

    name: str
    color: str = "#ffffff"
    label: str = ""
    wall: bool = False


class Piece(NamedTuple):
    """Something that stands on the board in one state. ``name`` is for the legend.

    A ``"circle"`` points to its ``heading``, if it has one. A ``"box"`` covers ``size`` rows and
    columns, from ``cell`` down and right. ``"top"`` and ``"side"`` are the faces of a cube seen
    from above, a side lying toward its ``heading``.
    """

    cell: Cell
    shape: Literal["circle", "box", "top", "side"] = "circle"
    color: str = "#5e3c99"
    label: str = ""
    heading: str | None = None
    size: tuple[int, int] = (1, 1)
    name: str = "piece"


WALL = Tile("wall", "#4b5058", wall=True)
FLOOR = Tile("floor")


@dataclass(frozen=True)
class Look:
    """The part of a picture that no move changes.

    Attributes
    ----------
    rows
        The board, a character a cell.
    tiles
        The look of each character.
    goals
        The cells to mark as goals.
    offset
        Added to both coordinates of pieces and goals: -0.5 stands them on grid corners.
    """

    rows: Sequence[str]
    tiles: Mapping[str, Tile]
    goals: Sequence[Cell] = ()
    offset: float = 0.0

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.rows), len(self.rows[0])

    def _holds(self, cell: Cell) -> bool:
        """Is the cell on the board?"""
        return 0 <= cell[0] < len(self.rows) and 0 <= cell[1] < len(self.rows[0])

    def _cells(self) -> Iterator[tuple[Cell, Tile]]:
        """Yield every cell with its tile, in reading order."""
        for row, text in enumerate(self.rows):
            for col, char in enumerate(text):
                yield (row, col), self.tiles[char]


def look_of(puzzle: object) -> Look | None:
    look = getattr(puzzle, "look", None)
    return look if isinstance(look, Look) else None


def require_look(puzzle: object) -> Look:
    look = look_of(puzzle)
    if look is None:
        raise ValueError(
            "this needs a board, and the puzzle has none: derive it from graphs.BoardPuzzle or "
            "give it a `look`; stats, state_graph, components and solution need no board"
        )
    return look


def is_located(state: State) -> bool:
    return hasattr(state, "row") and hasattr(state, "col")


def pieces_of(puzzle: object, state: State) -> list[Piece]:
    if hasattr(puzzle, "pieces"):
        return list(puzzle.pieces(state))
    if not is_located(state):
        raise ValueError("a puzzle with a look needs pieces(state), or states with row and col")
    return [Piece((state.row, state.col))]


def first_piece(puzzle: object, state: State) -> Piece:
    pieces = puzzle.pieces(state) if hasattr(puzzle, "pieces") else pieces_of(puzzle, state)
    return cast(Piece, next(iter(pieces)))


def cell_of(puzzle: object, state: State) -> Cell:
    """Where a state is on a map: its row and col, or else the cell of its first piece."""
    try:
        return state.row, state.col
    except AttributeError:
        return first_piece(puzzle, state).cell


def is_one_piece(puzzle: object, state: State) -> bool:
    """Is the state a single thing in a single place, as opposed to a player and boxes?"""
    return is_located(state) and len({piece.cell for piece in pieces_of(puzzle, state)}) == 1
