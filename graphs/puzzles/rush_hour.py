"""Rush Hour: slide vehicles along their lanes until the red car reaches the right edge."""

import re
import warnings
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from random import Random
from string import ascii_uppercase
from typing import Any, NamedTuple, Self

from graphs import (
    COLORS,
    FLOOR,
    WALL,
    Brush,
    GridPuzzle,
    Look,
    ParseError,
    ParseWarning,
    Piece,
    Remarks,
    listed,
    solve,
)
from graphs.formats.rush_hour import RushHourFormat, usual_red_car

_MOST_TRIES = 3_000

_SIDES = range(3, 9)


class Traffic(NamedTuple):
    board: str


class _Vehicle(NamedTuple):
    body: str
    """Its letter, once for each cell."""
    lane: slice
    """Its row or column, within a state's ``board``."""
    is_horizontal: bool


@lru_cache(maxsize=10_000)
def _slides(body: str, is_horizontal: bool, lane: str) -> list[tuple[str, str]]:
    """Return the name of each slide that a vehicle can make, and its lane afterward."""
    behind, _, ahead = lane.partition(body)
    back, forth = ("left", "right") if is_horizontal else ("up", "down")
    slides = []
    for far in range(1, len(behind) - len(behind.rstrip("o")) + 1):
        slides.append((f"{body[0]}-{back}-{far}", behind[:-far] + body + "o" * far + ahead))
    for far in range(1, len(ahead) - len(ahead.lstrip("o")) + 1):
        slides.append((f"{body[0]}-{forth}-{far}", behind + "o" * far + body + ahead[far:]))
    return slides


@dataclass(frozen=True)
class RushHour(GridPuzzle):
    """A traffic jam. A slide of any length is one move, named like ``B-down-2``.

    Parameters
    ----------
    rows
        The rows, or a square board as one line: ``o``, ``.`` or ``-`` is empty, ``x`` a wall, and
        each vehicle a letter.
    red
        The car that must reach the right edge. By default it is ``A``, unless ``X`` or ``R`` lies
        along the exit row, the third of six, and ``A`` does not.

    Examples
    --------
    >>> graphs.solve(graphs.RushHour("...B.. ...B.. AA.B.. ...... ...... ......".split())).moves
    ['B-down-3', 'A-right-4']
    """

    _is_built_in = True

    red: str = field(default="", kw_only=True)

    wall, floor, alphabet = "x", "o", "ox" + ascii_uppercase
    rules = (
        "Slide the vehicles along their length, never through each other. A slide of any distance"
        " is one move. Get the red car to the right edge."
    )
    format = RushHourFormat()
    example = "BBoCoo\nDooCoo\nDAACoo\nDoEEEF\nooGooF\nxoGHHo\n"

    def __post_init__(self) -> None:
        super().__post_init__()
        red, is_sure = (self.red.upper(), True) if self.red else usual_red_car(self.rows)
        object.__setattr__(self, "red", red)
        if red not in self._vehicles:
            raise ParseError(f"the board has no car {red!r}; red= names the one to free", line=1)
        line = self.find(red)[0][0] + 1
        if not self._vehicles[red].is_horizontal:
            raise ParseError(f"the car {red!r} must lie along a row; red= names another", line=line)
        if not is_sure:
            cause = f"{red!r} is freed, though another car may be meant; red= chooses"
            warnings.warn(ParseWarning(cause, line=line), stacklevel=3)

    def __setstate__(self, state: dict[str, object]) -> None:
        vars(self).update({"red": "A", **state})  # 0.1.0 always freed A

    @cached_property
    def start(self) -> Traffic:
        return Traffic("".join(self.rows))

    def moves(self, state: Traffic) -> Iterator[tuple[str, Traffic]]:
        cells = list(state.board)
        for body, lane, is_horizontal in self._vehicles.values():
            before = state.board[lane]
            for move, after in _slides(body, is_horizontal, before):
                cells[lane] = after
                yield move, Traffic("".join(cells))
                cells[lane] = before

    def is_goal(self, state: Traffic) -> bool:
        return state.board[self._vehicles[self.red].lane].endswith(self.red)

    @property
    def look(self) -> Look:
        tiles = {char: WALL if char == "x" else FLOOR for char in "".join(self.rows)}
        return Look(self.rows, tiles, goals=[(self.find(self.red)[0][0], self.shape[1] - 1)])

    def pieces(self, state: Traffic) -> Iterator[Piece]:
        for name, (body, _, is_horizontal) in self._vehicles.items():
            color, role = (
                (COLORS["red"], "car to free") if name == self.red else ("#a9cce8", "traffic")
            )
            size = (1, len(body)) if is_horizontal else (len(body), 1)
            cell = divmod(state.board.index(name), self.shape[1])
            yield Piece(cell, "box", color, name, size=size, name=role, identity=name)

    def brushes(self) -> list[Brush]:
        unused = [name for name in ascii_uppercase if name not in {"O", "X", *self._vehicles}]
        return [
            Brush("o", "empty"),
            *(Brush(name, "" if k else "new vehicle", "body") for k, name in enumerate(unused)),
            *(
                Brush(name, "red car" if name == self.red else "", "body")
                for name in self._vehicles
            ),
            Brush("x", "wall"),
        ]

    def remarks(self, distances: Mapping[Traffic, float]) -> Remarks:
        lane = self._vehicles[self.red].lane
        aheads = [state.board[lane].rpartition(self.red)[2] for state in distances]
        least = min(aheads, key=len)
        if not least:
            return Remarks([])
        blockers = sorted({ahead[0] for ahead in aheads if len(ahead) == len(least)})
        names = listed(("a wall" if name == "x" else name for name in blockers), "or")
        col = self.shape[1] - len(least)
        sentence = (
            f"The car {self.red} never gets into column {col}, where it always meets {names}."
        )
        return Remarks([sentence], {"blockers": blockers})

    @classmethod
    def random(
        cls,
        rows: int,
        cols: int,
        *,
        seed: int | Random | None = None,
        solvable: bool | None = None,
        density: float | None = None,
        **settings: Any,
    ) -> Self:
        if density is not None:
            raise ValueError("a random jam is made of vehicles, and takes no density of obstacles")
        rng = seed if isinstance(seed, Random) else Random(seed)
        for _ in range(_MOST_TRIES):
            jam = cls(_random_jam(rows, cols, rng), **settings)
            if solvable is None or solvable == (solve(jam, engine="scipy") is not None):
                return jam
        wanted = "solvable" if solvable else "unsolvable"
        raise ValueError(f"none of {_MOST_TRIES:,} random {rows}×{cols} jams is {wanted}")

    @classmethod
    def random_case(cls, rng: Random, size: float) -> Self:
        return cls.random(6, 6, seed=rng)

    def varied(self, rng: Random) -> Self:
        return replace(self, rows=_varied_jam(self.rows, self.red, rng))

    def starting_at(self, state: Traffic) -> Self:
        return replace(self, rows=re.findall("." * self.shape[1], state.board))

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


def _random_jam(height: int, width: int, rng: Random) -> list[str]:
    if height not in _SIDES or width not in _SIDES:
        raise ValueError(f"a random jam has sides of 3 to 8, so it cannot be {height}×{width}")
    rows = ["o" * width] * height
    rows[(height - 1) // 2] = "AA".ljust(width, "o")
    for _ in range(rng.randint(height * width // 4, height * width // 3)):
        rows = _with_one_more(rows, "A", rng)
    return rows


def _varied_jam(rows: Sequence[str], red: str, rng: Random) -> list[str]:
    """Take up to two vehicles from a jam, and add up to two new ones."""
    rows, others = list(rows), sorted(set("".join(rows)) - {"o", "x", red})
    for name in rng.sample(others, min(len(others), rng.choice([0, 1, 1, 1, 2]))):
        rows = [row.replace(name, "o") for row in rows]
    for _ in range(rng.choice([0, 1, 1, 2, 2])):
        rows = _with_one_more(rows, red, rng)
    return rows


def _with_one_more(rows: list[str], red: str, rng: Random) -> list[str]:
    """Add a vehicle where there is room, but none along the red car's row."""
    empty = [(r, c) for r, text in enumerate(rows) for c, tile in enumerate(text) if tile == "o"]
    length = rng.choice([2, 2, 2, 3])
    spots = [[(row + k, col) for k in range(length)] for row, col in empty]
    spots += [[(r, c + k) for k in range(length)] for r, c in empty if red not in rows[r]]
    spots = list(filter(set(empty).issuperset, spots))
    names = sorted(set(ascii_uppercase) - set("OX" + "".join(rows)))
    if not spots or not names:
        return rows
    rows = list(rows)
    for row, col in rng.choice(spots):
        rows[row] = rows[row][:col] + names[0] + rows[row][col + 1 :]
    return rows
