"""A puzzle's look as plain data, from which every picture is drawn."""

import re
from collections.abc import Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from graphs.common.aliases import Cell

COMPASS: Mapping[str, Cell] = {"north": (-1, 0), "east": (0, 1), "south": (1, 0), "west": (0, -1)}
"""Each direction's step in rows and columns, clockwise from north."""

PALETTE = ("#56b4e9", "#e69f00", "#009e73", "#f0e442", "#cc79a7", "#0072b2", "#b9a88f", "#9d8fe0")
"""For things that only need telling apart."""

NUMBER_CELL = re.compile(r"-?[0-9]{1,9}")
_DECIMAL_CELL = re.compile(r"-?[0-9]{1,9}(\.[0-9]+)?(e[-+][0-9]{1,2})?")
_PRIVATE_RANGE, _MOST_LONG_TILES = 0xF0000, 130_000
_PADDING = chr(_PRIVATE_RANGE - 3)
_STEPS = {"square": list(COMPASS.values()), "hex": [*COMPASS.values(), (1, 1), (-1, -1)]}
_PALE, _DEEP = (240, 246, 252), (74, 139, 194)


class Tile(NamedTuple):
    """How one character of a board is drawn.

    Attributes
    ----------
    name
        What the legend calls it.
    color, label
        Its CSS color, and any text on it.
    wall
        Whether nothing can stand on it.

    Examples
    --------
    >>> class Lake(graphs.Monocycle):
    ...     tiles = {"~": graphs.Tile("water", "lightblue", "≈")}
    >>> Lake("S~T").look.tiles["~"].name
    'water'
    """

    name: str
    color: str = "#ffffff"
    label: str = ""
    wall: bool = False


class Piece(NamedTuple):
    """Something that stands on the board in one state.

    Attributes
    ----------
    cell
        Where it stands. A larger piece reaches down and right from there.
    shape
        ``"circle"`` or ``"box"``. ``"top"`` and ``"side"`` are the faces of a cube from above.
        With no outline, ``"cell"`` fills its cells, ``"dot"`` is small, and ``"text"`` is a label.
    color, label
        Its CSS color, and any text on it.
    heading
        A compass direction, to which a circle points, or toward which a side lies.
    size
        The rows and columns that a box covers.
    name
        What the legend calls it.
    identity
        Any value that tells which piece this is from state to state, where its looks do not.

    Examples
    --------
    >>> class Scooter(graphs.Monocycle):
    ...     def pieces(self, rider):
    ...         return [graphs.Piece(rider[:2], color="teal", heading=rider.heading)]
    >>> ax = plot.board(Scooter("S..T"))
    """

    cell: Cell
    shape: Literal["circle", "box", "top", "side", "cell", "dot", "text"] = "circle"
    color: str = "#5e3c99"
    label: str = ""
    heading: str | None = None
    size: tuple[int, int] = (1, 1)
    name: str = "piece"
    identity: Hashable = None


class Brush(NamedTuple):
    """How the editor treats one character of a board.

    Attributes
    ----------
    tile
        The character.
    name
        The text of its button. If that is empty, it has no button.
    role
        ``"ground"`` is painted over any cells, and a ``"thing"`` can be dragged too. A ``"marker"``
        stands on one cell, and can only be moved. A ``"body"`` is one thing on a line of cells.
    over
        For each tile that this one can stand on, the character for the two together.

    Examples
    --------
    >>> class Room(graphs.Monocycle):
    ...     def brushes(self):
    ...         ends = [graphs.Brush("S", "door", "marker"), graphs.Brush("T", "desk", "marker")]
    ...         return [graphs.Brush(".", "carpet"), graphs.Brush("#", "shelf"), *ends]
    >>> editor = analysis.edit(Room("S..T"))
    """

    tile: str
    name: str
    role: Literal["ground", "thing", "marker", "body"] = "ground"
    over: Mapping[str, str] = {}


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
    fences
        Thin walls, each as the two neighboring cells that it stands between.
    lattice
        ``"square"``, or ``"hex"`` for hexagons. Each row of those lies half a cell further left
        than the one above, so ``(row, col)`` touches ``(row + 1, col)`` and ``(row + 1, col + 1)``.
        Their rows may differ in length, and walls at either end of a row are not drawn.

    Examples
    --------
    >>> class Frog:
    ...     start, look = 0, graphs.Look([".#.."], {".": graphs.FLOOR, "#": graphs.WALL}, [(0, 2)])
    ...     def moves(self, col):
    ...         return {"hop": (col + 2) % 4}
    ...     def is_goal(self, col):
    ...         return col == 2
    ...     def pieces(self, col):
    ...         return [graphs.Piece((0, col), color="green", name="frog")]
    >>> fig = plot.solution(Frog())
    """

    rows: Sequence[str]
    tiles: Mapping[str, Tile]
    goals: Sequence[Cell] = ()
    offset: float = 0.0
    fences: Collection[tuple[Cell, Cell]] = ()
    lattice: Literal["square", "hex"] = "square"

    def __post_init__(self) -> None:
        if self.lattice not in _STEPS:
            raise ValueError(f'a lattice is "square" or "hex", not {self.lattice!r}')
        fences: list[Any] = [tuple(sorted(map(tuple, pair))) for pair in self.fences]
        for pair in fences:
            if len(pair) != 2 or pair[1] not in neighbors(pair[0], self.lattice):
                raise ValueError(f"a fence stands between two neighboring cells, not {pair}")
        object.__setattr__(self, "fences", frozenset(fences) if fences else ())
        if self.lattice == "hex" and len(set(map(len, self.rows))) > 1:
            width = max(map(len, self.rows))
            object.__setattr__(self, "rows", [row.ljust(width, _PADDING) for row in self.rows])
            object.__setattr__(self, "tiles", {**self.tiles, _PADDING: WALL})

    @property
    def shape(self) -> tuple[int, int]:
        """The numbers of rows and columns."""
        return len(self.rows), len(self.rows[0])


class Backing(Look):
    """The look behind a state that is drawn from its shape: only a size, with no grid."""


def is_on(look: Look, cell: Cell) -> bool:
    return 0 <= cell[0] < len(look.rows) and 0 <= cell[1] < len(look.rows[cell[0]])


def each_tile(look: Look) -> Iterator[tuple[Cell, Tile]]:
    """Yield every cell with its tile, in reading order."""
    for row, text in enumerate(look.rows):
        for col, char in enumerate(text):
            yield (row, col), look.tiles[char]


def neighbors(cell: Cell, lattice: str = "square") -> list[Cell]:
    """Return the cells around one, whether or not they are on a board."""
    return [(cell[0] + down, cell[1] + right) for down, right in _STEPS[lattice]]


def is_open(look: Look, cell: Cell, neighbor: Cell) -> bool:
    """Say whether one can step to a neighbor: it is free, and no fence stands between."""
    is_free = is_on(look, neighbor) and not look.tiles[look.rows[neighbor[0]][neighbor[1]]].wall
    return is_free and (min(cell, neighbor), max(cell, neighbor)) not in look.fences


def plain_tile(char: str) -> Tile:
    """Make a look for a character that was given none."""
    return Tile("tile", PALETTE[ord(char.lower()[0]) % len(PALETTE)], char)


def _plain_tiles(chars: list[str]) -> dict[str, Tile]:
    """Give characters colors that differ, while there are any. A capital shares its letter's."""
    colors: dict[str, str] = {}
    for letter in dict.fromkeys(map(str.lower, chars)):
        usual = plain_tile(letter).color
        free = [color for color in (usual, *PALETTE) if color not in colors.values()]
        colors[letter] = free[0] if free else usual
    return {char: Tile("tile", colors[char.lower()], char) for char in chars}


def tiles_in(rows: Iterable[Sequence[str]]) -> set[str]:
    """Collect the tiles of a board, whose rows are strings or tuples of numbers as text."""
    return set[str]().union(*rows)


def look_from(
    rows: Sequence[Sequence[str]], tiles: Mapping[str, Tile], goals: Sequence[Cell] = ()
) -> Look:
    """Make the look of a board. Tiles that have none get one, and numbers get shades of a color.

    A look has a character a cell, so a number of several digits gets one from a private range.
    """
    others = sorted(tiles_in(rows) - tiles.keys())
    numbers = {tile: float(tile) for tile in others if _DECIMAL_CELL.fullmatch(tile)}
    low, high = min(numbers.values(), default=0), max(numbers.values(), default=0)
    known = _plain_tiles([tile for tile in others if tile not in numbers]) | dict(tiles)
    for tile, number in numbers.items():
        known[tile] = Tile("tile", shade((number - low) / (high - low or 1)), tile)
    long = sorted(tile for tile in known if len(tile) > 1)
    if len(long) > _MOST_LONG_TILES:
        raise ValueError(
            f"a board can be drawn with up to {_MOST_LONG_TILES:,} different numbers, and this one "
            f"has {len(long):,}: round them"
        )
    chars = {tile: chr(_PRIVATE_RANGE + k) for k, tile in enumerate(long)}
    texts = [r if isinstance(r, str) else "".join(chars.get(t, t) for t in r) for r in rows]
    return Look(tuple(texts), {chars.get(tile, tile): known[tile] for tile in sorted(known)}, goals)


def shade(share: float) -> str:
    """Go from a pale blue at 0 to a deep one at 1."""
    parts = (round(pale + share * (deep - pale)) for pale, deep in zip(_PALE, _DEEP))
    return "#" + "".join(f"{part:02x}" for part in parts)
