"""Small puzzles that every teacher knows, written as a user would write them."""

from itertools import permutations, product
from typing import NamedTuple

import graphs

CELLS = list(product(range(3), repeat=2))


class Shore(NamedTuple):
    missionaries: int
    cannibals: int
    boat: str


def _crossings(shore):
    way, other = (-1, "right") if shore.boat == "left" else (1, "left")
    for load in ("C", "CC", "M", "MC", "MM"):
        good = shore.missionaries + way * load.count("M")
        bad = shore.cannibals + way * load.count("C")
        if {good, bad} <= {0, 1, 2, 3} and good in (0, 3, bad):
            yield load, Shore(good, bad, other)


def _hops(line):
    for old, new in (("T_", "_T"), ("TF_", "_FT"), ("_F", "F_"), ("_TF", "FT_")):
        if old in line:
            animal = "toad" if old[0] == "T" else "frog"
            yield f"{animal} {'slides' if len(old) == 2 else 'jumps'}", line.replace(old, new)


def _trips(far):
    here = far if "farmer" in far else frozenset({"farmer", "wolf", "goat", "cabbage"}) - far
    for cargo in sorted(here):
        left = here - {"farmer", cargo}
        if "goat" not in left or len(left) == 1:
            yield f"{cargo} crosses", far ^ {"farmer", cargo}


def jugs(small, large, wanted):
    def pour(held):
        a, b = held
        up, down = min(a, large - b), min(b, small - a)
        return {
            "fill small": (small, b),
            "fill large": (a, large),
            "empty small": (0, b),
            "empty large": (a, 0),
            "pour up": (a - up, b + up),
            "pour down": (a + down, b - down),
        }

    return graphs.define((0, 0), pour, lambda held: wanted in held)


def towers(discs, pegs):
    def lifts(places):
        for source, target in permutations(pegs, 2):
            if source in places and target not in places[: (disc := places.index(source))]:
                yield source + target, (*places[:disc], target, *places[disc + 1 :])

    return graphs.define((pegs[0],) * discs, lifts, (pegs[-1],) * discs)


def rings(count):
    def slips(on):
        for ring in range(count):
            if not ring or on[:ring] == (0,) * (ring - 1) + (1,):
                yield f"ring {ring + 1}", (*on[:ring], 1 - on[ring], *on[ring + 1 :])

    return graphs.define((1,) * count, slips, (0,) * count)


class Sides(NamedTuple):
    white: frozenset
    black: frozenset


class Guarini:
    look = graphs.Look(["..."] * 3, {".": graphs.FLOOR})
    start = Sides(frozenset({(2, 0), (2, 2)}), frozenset({(0, 0), (0, 2)}))

    def moves(self, sides):
        for (color, knights), target in product(sides._asdict().items(), CELLS):
            for knight in sorted(knights):
                is_jump = abs((knight[0] - target[0]) * (knight[1] - target[1])) == 2
                if is_jump and target not in sides.white | sides.black:
                    after = sides._replace(**{color: knights ^ {knight, target}})
                    yield f"{knight} to {target}", after

    def is_goal(self, sides):
        return sides == self.start[::-1]

    def pieces(self, sides):
        for color, knights in sides._asdict().items():
            yield from (
                graphs.Piece(c, color=color, name=f"{color} knight") for c in sorted(knights)
            )


class LightsOut:
    look, start = Guarini.look, frozenset(CELLS)

    def moves(self, lit):
        for row, col in CELLS:
            yield (row, col), lit ^ {(r, c) for r, c in CELLS if abs(r - row) + abs(c - col) < 2}

    def is_goal(self, lit):
        return not lit

    def pieces(self, lit):
        return [graphs.Piece(cell, "box", "gold", name="light") for cell in sorted(lit)]

    def move_paths(self, lit, move):
        return [[move]]


MISSIONARIES = graphs.define(Shore(3, 3, "left"), _crossings, Shore(0, 0, "right"))
TOADS = graphs.define("TTT_FFF", _hops, "FFF_TTT")
FERRY = graphs.define(frozenset(), _trips, lambda far: len(far) == 4)
JUGS = jugs(3, 5, 4)
