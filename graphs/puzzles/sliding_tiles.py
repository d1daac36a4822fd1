"""Sliding tiles: the 8-puzzle and its kin, on any rectangle."""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from random import Random
from typing import NamedTuple, Self

from graphs import COMPASS, FLOOR, Look, ParseError, Piece, Remarks, TextPuzzle
from graphs.formats.tiles import (
    Tiles,
    TilesFormat,
    TypedTiles,
    in_order,
    tile_rows,
    with_goal_apart,
)
from graphs.puzzles.tile_patterns import SIDE, pattern_bound

_DIRECTIONS = dict(zip(("up", "right", "down", "left"), COMPASS.values()))
_LONG_SEARCH = 28
"""The simple bound from which pattern databases repay the seconds that they take to build."""
_MOST_REMEMBERED = 50_000
_MOST_RANDOM_TILES = 1_000_000


class Arrangement(NamedTuple):
    tiles: tuple[int, ...]


class _LineBound(dict[tuple[int, ...], int]):
    """Manhattan distance with linear conflicts, for one line, remembered for each content."""

    def __init__(self, goal: Tiles, line: int) -> None:
        self._line = line
        self._homes = {
            t: (k, place) for k, tiles in enumerate(goal) for place, t in enumerate(tiles)
        }

    def __missing__(self, tiles: tuple[int, ...]) -> int:
        homes = [self._homes[tile] for tile in tiles if tile]
        staying = [place for line, place in homes if line == self._line]
        # Those outside the longest run that is in order must leave the line and come back.
        ends: list[int] = []
        for place in staying:
            at = bisect_left(ends, place)
            ends[at : at + 1] = [place]
        moves = sum(abs(line - self._line) for line, _ in homes) + 2 * (len(staying) - len(ends))
        if len(self) < _MOST_REMEMBERED:
            self[tiles] = moves
        return moves


def _swaps_between(tiles: tuple[int, ...], goal: tuple[int, ...]) -> int:
    """Count the swaps between two arrangements: for each cycle of tiles, its length less one."""
    in_place_of, swaps = dict(zip(tiles, goal)), 0
    while in_place_of:
        _, tile = in_place_of.popitem()
        while tile in in_place_of:
            tile = in_place_of.pop(tile)
            swaps += 1
    return swaps


@dataclass(frozen=True, init=False)
class SlidingTiles(TextPuzzle):
    """Numbered tiles and a blank. A move is named for the way that the blank goes.

    For a 4×4 board whose ``heuristic`` is 28 or more at the start, A* and IDA* first build pattern
    databases. That takes some seconds, once for a process.

    Parameters
    ----------
    rows
        Rows of numbers, as text or as lists. 0 is the blank. Nine numbers on one line or in one
        tuple are an 8-puzzle, and so on for larger squares. In text, a line ``goal`` may follow,
        with the goal's rows.
    goal
        The arrangement to reach. By default, the tiles in order with the blank last.

    Examples
    --------
    >>> graphs.solve(graphs.SlidingTiles([[1, 2, 3], [0, 4, 5]])).moves
    ['right', 'right']
    """

    _is_built_in = True

    rows: Tiles
    goal: Tiles

    reversible = True
    rules = (
        "Slide a tile into the blank beside it, until every tile is in its place. A move is named "
        "for the way that the blank goes."
    )
    format = TilesFormat()
    example = "4 3 5\n2 0 1\n\n2 1\n3 0\n"

    def __init__(self, rows: TypedTiles, goal: TypedTiles | None = None) -> None:
        rows, goal = with_goal_apart(rows, goal)
        board = tile_rows(rows, first_line=1)
        target = in_order(board) if goal is None else tile_rows(goal, len(board) + 1, len(board[0]))
        if (len(target), len(target[0])) != (len(board), len(board[0])):
            raise ParseError("the goal has another shape than the board", line=len(board) + 1)
        vars(self).update(rows=board, goal=target)

    def __str__(self) -> str:
        return self.format.show(self)

    @cached_property
    def start(self) -> Arrangement:
        return Arrangement(tuple(chain(*self.rows)))

    def moves(self, state: Arrangement) -> Iterator[tuple[str, Arrangement]]:
        (tiles,) = state
        blank = tiles.index(0)
        for move, place in self._neighbors[blank]:
            after = [*tiles]
            after[blank], after[place] = after[place], 0
            yield move, Arrangement(tuple(after))

    def is_goal(self, state: Arrangement) -> bool:
        return state == self._solved_state

    def read_state(self, typed: TypedTiles | Arrangement) -> Arrangement:
        tiles = typed.tiles if isinstance(typed, Arrangement) else typed
        if isinstance(tiles, tuple) and len(tiles) == 1 and isinstance(tiles[0], tuple):
            (tiles,) = tiles  # an Arrangement as a plain tuple
        rows, shape = tile_rows(tiles, 1, len(self.rows[0])), (len(self.rows), len(self.rows[0]))
        if (len(rows), len(rows[0])) != shape:
            raise ValueError(f"the board is {shape[0]}×{shape[1]}")
        return Arrangement(tuple(chain(*rows)))

    @property
    def goal_states(self) -> list[Arrangement]:
        """The one arrangement that wins."""
        return [self._solved_state]

    def heuristic(self, state: Arrangement) -> float:
        tiles = state.tiles
        return sum([moves_for(tiles[line]) for line, moves_for in self._line_bounds])

    def prepared_heuristic(
        self, start: Arrangement, report: Callable[[int, int], None]
    ) -> Callable[[Arrangement], float] | None:
        is_fifteen = len(self.rows) == len(self.rows[0]) == SIDE
        if not is_fifteen or self.heuristic(start) < _LONG_SEARCH or self.is_hopeless(start):
            return None
        return pattern_bound(self._solved_state.tiles, report)

    def is_hopeless(self, state: Arrangement) -> bool:
        # Each move swaps two tiles and takes the blank one cell, so both parities change together.
        return sum(self._swaps_and_steps(state)) % 2 == 1

    def remarks(self, distances: Mapping[Arrangement, float]) -> Remarks:
        if not self.is_hopeless(self.start):
            return Remarks([])
        swaps, steps = self._swaps_and_steps(self.start)
        sentences = [
            "The parity is wrong. Each move swaps the blank with a tile and takes it one cell, so "
            "the swaps and the steps that are needed must be both even or both odd.",
            f"Here the goal is {swaps} swap{'' if swaps == 1 else 's'} away, and the blank "
            f"{steps} step{'' if steps == 1 else 's'} from its place.",
        ]
        width, count = len(self.rows[0]), len(self.start.tiles)
        blank_first = [range(first, first + width) for first in range(0, count, width)]
        other = SlidingTiles(self.rows, blank_first)
        is_usual = self.goal == in_order(self.rows) and min(width, len(self.rows)) > 1
        if is_usual and not other.is_hopeless(other.start):
            sentences.append("The other usual goal, with the blank first, can be reached.")
        return Remarks(sentences, {"swaps": swaps, "blank_steps": steps})

    def _swaps_and_steps(self, state: Arrangement) -> tuple[int, int]:
        """Count the swaps that would sort a state, and the steps that would take its blank home."""
        goal, width = self._solved_state.tiles, len(self.rows[0])
        (row, col), (home_row, home_col) = (divmod(t.index(0), width) for t in (state.tiles, goal))
        return _swaps_between(state.tiles, goal), abs(row - home_row) + abs(col - home_col)

    @classmethod
    def random(
        cls, rows: int, cols: int, *, seed: int | Random | None = None, solvable: bool | None = None
    ) -> Self:
        """Shuffle the tiles of a board.

        Parameters
        ----------
        rows, cols
            The board's size, which is 2 or more each way.
        seed
            A number, or a ``random.Random`` to draw several boards from.
        solvable
            True or False to accept only such boards.

        Returns
        -------
        SlidingTiles
            A board with the usual goal.
        """
        if not (min(rows, cols) >= 2 and rows * cols <= _MOST_RANDOM_TILES):
            raise ValueError(
                f"a random board has sides of 2 or more and at most {_MOST_RANDOM_TILES:,} tiles, "
                f"so it cannot be {rows}×{cols}"
            )
        rng = seed if isinstance(seed, Random) else Random(seed)
        while True:
            tiles = rng.sample(range(rows * cols), rows * cols)
            board = cls([tiles[first : first + cols] for first in range(0, len(tiles), cols)])
            if solvable is None or solvable != board.is_hopeless(board.start):
                return board

    @classmethod
    def random_case(cls, rng: Random, size: float) -> Self:
        return cls.random(*[(2, 2), (2, 3), (3, 2), (3, 3)][min(int(4 * size), 3)], seed=rng)

    @property
    def look(self) -> Look:
        return Look(["." * len(row) for row in self.rows], {".": FLOOR})

    def pieces(self, state: Arrangement) -> Iterator[Piece]:
        # The blank comes first, and so stands for the state on a map.
        for tile, place in sorted((tile, place) for place, tile in enumerate(state.tiles)):
            is_home = self._solved_state.tiles[place] == tile
            color, name = ("#0072b2", "tile in place") if is_home else ("#f3cf8b", "tile astray")
            color, name = (color, name) if tile else ("#eeeeee", "blank")
            yield Piece(
                divmod(place, len(self.rows[0])),
                "box",
                color,
                str(tile or ""),
                name=name,
                identity=tile,
            )

    @cached_property
    def _solved_state(self) -> Arrangement:
        return Arrangement(tuple(chain(*self.goal)))

    @cached_property
    def _line_bounds(self) -> list[tuple[slice, Callable[[tuple[int, ...]], int]]]:
        """Each row and column, with a bound on the moves across it that its tiles must make."""
        width, lines = len(self.rows[0]), []
        for row in range(len(self.rows)):
            lines.append((slice(row * width, (row + 1) * width), _LineBound(self.goal, row)))
        for col in range(width):
            lines.append((slice(col, None, width), _LineBound(tuple(zip(*self.goal)), col)))
        return [(line, bound.__getitem__) for line, bound in lines]

    @cached_property
    def _neighbors(self) -> list[list[tuple[str, int]]]:
        height, width = len(self.rows), len(self.rows[0])
        return [
            [
                (move, (row + down) * width + col + right)
                for move, (down, right) in _DIRECTIONS.items()
                if 0 <= row + down < height and 0 <= col + right < width
            ]
            for row in range(height)
            for col in range(width)
        ]
