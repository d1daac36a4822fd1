"""Bloxorz (POJ 3322): tip a 1×1×2 block across a floor with holes, and stand it on the target."""

from collections.abc import Collection, Hashable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from graphs import (
    COMPASS,
    WALL,
    BoardPuzzle,
    BoardSpace,
    Brush,
    GridFormat,
    Nearby,
    ParseError,
    Piece,
    Tile,
)

_SIZE = {"standing": (1, 1), "east-west": (1, 2), "north-south": (2, 1)}
_POSE = {size: pose for pose, size in _SIZE.items()}

_EXAMPLE = """\
7 10
##########
#...######
#.X..EE..#
#....EE..#
###..##.O#
###......#
##########
0 0
"""


class Block(NamedTuple):
    """``row`` and ``col`` are those of the block's north or west end."""

    row: int
    col: int
    pose: str


@dataclass(frozen=True)
class Bloxorz(BoardPuzzle[Block]):
    """A block that covers one tile standing and two lying.

    Parameters
    ----------
    rows
        The board: ``#`` is a hole, ``.`` floor, ``E`` fragile, ``X`` the start (one cell or two),
        and ``O`` the target.

    Examples
    --------
    >>> graphs.solve(graphs.Bloxorz("XEEO")).moves
    ['east', 'east']
    """

    _is_built_in = True

    State = Block
    markers, goal_tiles, alphabet = "O", "O", "#.EXO"
    tiles = {
        "#": WALL._replace(name="hole"),
        "E": Tile("fragile", "#f6d9a8", "E"),
        "X": Tile("start"),
        "O": Tile("target", label="O"),
    }
    space = BoardSpace(fill=".#E", once="XO")
    rules = (
        "Tip the block over one of its edges. No part of it may lie over a hole, and it may not "
        "stand upright on a fragile tile. Stand it upright on the target."
    )
    format = GridFormat(unsolved="Impossible")
    example = _EXAMPLE

    def __post_init__(self) -> None:
        super().__post_init__()
        _ = self.start  # which checks the X tiles

    @cached_property
    def start(self) -> Block:
        cells = self.find("X")
        if not cells:
            raise ParseError("the board has no start 'X'", line=1)
        (top, left), (bottom, right) = cells[0], cells[-1]
        size = bottom - top + 1, right - left + 1
        if size not in _POSE:
            cause = (
                f"the start is one X, or two side by side, but X is at {cells[0]} and {cells[-1]}"
            )
            raise ParseError(cause, line=bottom + 1)
        return Block(top, left, _POSE[size])

    def field_values(self) -> dict[str, Collection[object]]:
        return {"pose": list(_SIZE)}

    def step(self, state: Block, move: str, tile: Nearby) -> Block | None:
        down, right = COMPASS[move]
        rows, cols = _SIZE[state.pose]
        height = 2 if state.pose == "standing" else 1
        # The block tips over an edge, and its height becomes its length in that direction.
        row = {-1: -height, 0: 0, 1: rows}[down]
        col = {-1: -height, 0: 0, 1: cols}[right]
        rows, cols = (height, cols) if down else (rows, height)
        under = tile(row, col), tile(row + rows - 1, col + cols - 1)
        if "#" in under or (rows == cols and "E" in under):
            return None
        return Block(row, col, _POSE[rows, cols])

    def wins(self, state: Block, tile: Nearby) -> bool:
        return state.pose == "standing" and tile(0, 0) in tuple(self.goal_tiles)

    def rules_key(self) -> Hashable:
        return ()

    def brushes(self) -> list[Brush]:
        ground = [Brush(".", "floor"), Brush("#", "hole"), Brush("E", "fragile")]
        return [*ground, Brush("X", "block", "body"), Brush("O", "target", "marker")]

    def pieces(self, state: Block) -> Iterator[Piece]:
        color, name = ("#0072b2", "standing") if state.pose == "standing" else ("#8fcbee", "lying")
        yield Piece(
            state[:2], "box", color, size=_SIZE[state.pose], name=f"block, {name}", identity="block"
        )
