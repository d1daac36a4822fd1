"""Boards that tests and benchmarks share."""

from functools import cache
from itertools import permutations, product
from random import Random
from typing import NamedTuple

import networkx as nx

import graphs

SAMPLE = graphs.Monocycle.examples()[1]
WALLED = graphs.Monocycle("S#T")
CUBE = graphs.TravelingCube.examples()[0]
STUCK_CUBE = graphs.TravelingCube(["mgkkw", "ww#rk", "wywwk", "bwwwc"], order="rgbcmy")
BUILT_IN = (
    graphs.Monocycle,
    graphs.TravelingCube,
    graphs.Robot,
    graphs.Bloxorz,
    graphs.SlidingTiles,
    graphs.RushHour,
    graphs.Sokoban,
)


def open_monocycle(side):
    edge = "." * (side - 1)
    return graphs.Monocycle(["S" + edge, *[edge + "."] * (side - 2), edge + "T"])


def snake_monocycle(side):
    """One corridor that winds through the whole board."""
    gaps = {1: "#" * (side - 1) + ".", 3: "." + "#" * (side - 1)}
    rows = [gaps.get(row % 4, "." * side) for row in range(side)]
    return graphs.Monocycle(["S" + rows[0][1:], *rows[1:-1], rows[-1][:-1] + "T"])


def room_in_rock(side, room):
    """A small open room in the corner of a huge blocked board."""
    rows = [row + "#" * (side - room) for row in open_monocycle(room).rows]
    return graphs.Monocycle(rows + ["#" * side] * (side - room))


def open_cube(side):
    rows = [["w"] * side for _ in range(side)]
    near, mid, far = 1, side // 2, side - 2
    places = [(0, 0), (far, far), (near, far), (far, near), (near, mid), (far, mid), (mid, near)]
    for tile, (row, col) in zip("#rgbcmy", places):
        rows[row][col] = tile
    return graphs.TravelingCube(rows, order="rgbcmy")


def hanoi(disks):
    def moves(pegs):
        for source in "ABC":
            for target in "ABC".replace(source, ""):
                disk = pegs.find(source)
                if disk >= 0 and target not in pegs[:disk]:
                    yield source + target, pegs[:disk] + target + pegs[disk + 1 :]

    return graphs.define("A" * disks, moves, "C" * disks)


class Klotski:
    """The classic, a step of one cell a move. Blocks of one shape are not told apart."""

    SIZES = {"big": (2, 2), "tall": (2, 1), "wide": (1, 2), "small": (1, 1)}
    COLORS = {"big": "#d7301f", "tall": "#56b4e9", "wide": "#009e73", "small": "#f0e442"}
    CELLS = frozenset(product(range(5), range(4)))

    start = frozenset(
        [("big", 0, 1), ("wide", 2, 1)]
        + [("tall", row, col) for row in (0, 2) for col in (0, 3)]
        + [("small", *cell) for cell in ((3, 1), (3, 2), (4, 0), (4, 3))]
    )
    look = graphs.Look(["...."] * 5, {".": graphs.Tile("floor")})

    @staticmethod
    @cache
    def under(block):
        shape, row, col = block
        height, width = Klotski.SIZES[shape]
        return frozenset(product(range(row, row + height), range(col, col + width)))

    def moves(self, blocks):
        free = self.CELLS.difference(*map(self.under, blocks))
        for block in sorted(blocks):
            shape, row, col = block
            for way, (down, right) in graphs.COMPASS.items():
                moved = shape, row + down, col + right
                if self.under(moved) - self.under(block) <= free:
                    yield f"{row},{col} {way}", blocks - {block} | {moved}

    def is_goal(self, blocks):
        return ("big", 3, 1) in blocks

    def pieces(self, blocks):
        for shape, *cell in sorted(blocks):
            yield graphs.Piece(
                tuple(cell),
                "box",
                self.COLORS[shape],
                size=self.SIZES[shape],
                name=f"{shape} block",
            )

    def mirror_key(self, blocks):
        mirrored = ((shape, r, 4 - self.SIZES[shape][1] - c) for shape, r, c in blocks)
        return frozenset([blocks, frozenset(mirrored)])

    def arrangements(self, free=CELLS, left=("big", "wide", *["tall"] * 4, *["small"] * 4, "", "")):
        """Every way to fill the first free cell, and then the rest. "" is a gap."""
        if not free:
            yield frozenset()
        for shape in sorted(set(left)) if free else ():
            block, rest = (shape, *min(free)), list(left)
            rest.remove(shape)
            cells = self.under(block) if shape else {min(free)}
            if cells <= free:
                for others in self.arrangements(free - cells, rest):
                    yield others | {block} if shape else others


@cache
def klotski_graph():
    return nx.freeze(graphs.state_graph(Klotski()))


class PocketCube:
    """The 2×2×2 cube with one corner held: each other corner's number and twist, as 3 * n + t."""

    start = goal = tuple(range(0, 21, 3))
    goal_states, reversible = [goal], True
    FACES = {
        "U": ((3, 0, 1, 2, 4, 5, 6), (0, 0, 0, 0, 0, 0, 0)),
        "R": ((4, 1, 2, 0, 6, 5, 3), (2, 0, 0, 1, 1, 0, 2)),
        "F": ((1, 5, 2, 3, 0, 4, 6), (1, 2, 0, 0, 2, 1, 0)),
    }

    def __init__(self, start):
        self.start = start

    def moves(self, corners):
        for face, (places, twists) in self.FACES.items():
            turned = corners
            for amount in ("", "2", "'"):
                moved = [turned[place] for place in places]
                turned = tuple([c - c % 3 + (c + t) % 3 for c, t in zip(moved, twists)])
                yield face + amount, turned

    def is_goal(self, corners):
        return corners == self.goal


class CubicEight:
    """UVa 1604. A cube is its top and front colors, and "E" is the empty cell."""

    reversible = True
    THIRD = {top + front: ({*"WRB"} - {top, front}).pop() for top, front in permutations("WRB", 2)}
    WAYS = [
        [
            (way, 3 * (row + down) + col + right, bool(down))
            for way, (down, right) in graphs.COMPASS.items()
            if 0 <= row + down < 3 and 0 <= col + right < 3
        ]
        for row, col in product(range(3), repeat=2)
    ]
    ROLLED = {cube: (third + cube[1], cube[::-1]) for cube, third in THIRD.items()}

    def __init__(self, x, y, tops):
        self.start = tuple("E" if place == 3 * y + x - 4 else "WR" for place in range(9))
        self.tops = tops

    def moves(self, cubes):
        empty = cubes.index("E")
        for way, place, is_vertical in self.WAYS[empty]:
            after = list(cubes)
            after[empty], after[place] = self.ROLLED[cubes[place]][is_vertical], "E"
            yield way, tuple(after)

    def is_goal(self, cubes):
        return "".join(cubes).replace("E", "E-")[::2] == self.tops

    def goal_states(self):
        return product(*([c for c in (*self.THIRD, "E") if c[0] == top] for top in self.tops))


ELEVEN_TURNS = (6, 3, 0, 9, 12, 15, 18)
"""Two opposite corners of a face swapped, which takes the most turns that any position does."""


class Vault(graphs.BoardPuzzle):
    """Keys and doors: a small letter is a key, which opens the door of its capital."""

    class State(NamedTuple):
        row: int
        col: int
        keys: int = 0

    def step(self, state, move, tile):
        down, right = graphs.COMPASS[move]
        ahead, keys = tile(down, right), state.keys
        if ahead == "#" or (ahead in DOOR_BITS and not keys & DOOR_BITS[ahead]):
            return None
        return self.State(down, right, keys | KEY_BITS.get(ahead, 0))


KEY_BITS = {key: 1 << bit for bit, key in enumerate("abcdefghijk")}
DOOR_BITS = {key.upper(): bit for key, bit in KEY_BITS.items()}


def vault(side):
    """Eleven keys lie in an open hall, and all their doors stand between it and the target."""
    rows = [["."] * side for _ in range(side - 2)] + [["."] + ["#"] * (side - 1)]
    places = Random(0).sample(list(product(range(side - 2), range(side))), 12)
    for tile, (row, col) in zip(["S", *KEY_BITS], places):
        rows[row][col] = tile
    return Vault([*rows, ("." + "".join(DOOR_BITS) + "T").ljust(side, "#")])
