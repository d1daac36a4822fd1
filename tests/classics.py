"""Small puzzles that every teacher knows, written as a user would write them."""

from itertools import permutations, product
from typing import NamedTuple

import networkx as nx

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


def pancakes(stack):
    def flips(now):
        return [(f"flip {n}", now[n - 1 :: -1] + now[n:]) for n in range(2, len(stack) + 1)]

    return graphs.define(stack, flips, tuple(sorted(stack)), name="Pancakes")


def lock(goal, forbidden=()):
    def turns(code):
        for wheel, way in product(range(len(goal)), (1, -1)):
            after = f"{code[:wheel]}{(int(code[wheel]) + way) % 10}{code[wheel + 1 :]}"
            if after not in forbidden:
                yield f"wheel {wheel + 1} {'up' if way > 0 else 'down'}", after

    return graphs.define("0" * len(goal), turns, goal)


def water_sort(tubes, height):
    def pours(now):
        for source, target in permutations(range(len(now)), 2):
            giving, taking = now[source], now[target]
            if giving and len(taking) < height and taking[-1:] in ((), giving[-1:]):
                after = list(now)
                after[source], after[target] = giving[:-1], taking + giving[-1:]
                yield f"{source + 1} into {target + 1}", tuple(after)

    def is_sorted(now):
        return all(not tube or tube == tube[:1] * height for tube in now)

    return graphs.define(tuple(map(tuple, tubes)), pours, is_sorted, name="Water sort")


def _peg_jumps(pegs):
    for (row, col), (down, right) in product(sorted(pegs), _HEX):
        over, to = (row + down, col + right), (row + 2 * down, col + 2 * right)
        if over in pegs and 0 <= to[1] <= to[0] < 5 and to not in pegs:
            yield f"{row},{col} to {to[0]},{to[1]}", pegs - {(row, col), over} | {to}


def _slides(rows):
    ((row, col),) = [(r, line.index(0)) for r, line in enumerate(rows) if 0 in line]
    for name, (down, right) in graphs.COMPASS.items():
        if 0 <= row + down < len(rows) and 0 <= col + right < len(rows[0]):
            tile = rows[row + down][col + right]
            yield name, tuple(tuple({0: tile, tile: 0}.get(n, n) for n in line) for line in rows)


class Bridge(NamedTuple):
    across: frozenset
    torch: str


def _bridge_walks(now):
    here = now.across if now.torch == "far" else {1, 2, 5, 10} - now.across
    for party in sorted({tuple(sorted({a, b})) for a in here for b in here}):
        after = Bridge(now.across ^ set(party), "near" if now.torch == "far" else "far")
        yield " and ".join(map(str, party)), after, max(party)


def jumping_maze(rows):
    def jumps(cell):
        far = int(rows[cell[0]][cell[1]].replace("T", "99"))
        for name, (down, right) in graphs.COMPASS.items():
            row, col = cell[0] + far * down, cell[1] + far * right
            if 0 <= row < len(rows) and 0 <= col < len(rows[0]):
                yield name, (row, col)

    return graphs.define((0, 0), jumps, (len(rows) - 1, len(rows[0]) - 1), board=rows)


_HEX = [(0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (-1, -1)]
_HOLES = frozenset((row, col) for row in range(5) for col in range(row + 1))
PEGS = graphs.define(_HOLES - {(0, 0)}, _peg_jumps, lambda pegs: len(pegs) == 1)
FIVE = graphs.define(((4, 1, 2), (5, 0, 3)), _slides, ((1, 2, 3), (4, 5, 0)))
BRIDGE = graphs.define(Bridge(frozenset(), "near"), _bridge_walks, lambda now: len(now.across) == 4)
TUBES = water_sort(["rgb", "gbr", "brg", "", ""], 3)
JUMPS = jumping_maze(["3413133", "2132242", "4212313", "2331322", "1324134", "3132223", "232413T"])


_ROADS = """Arad Zerind 75, Arad Sibiu 140, Arad Timisoara 118, Zerind Oradea 71, Oradea Sibiu 151,
Timisoara Lugoj 111, Lugoj Mehadia 70, Mehadia Drobeta 75, Drobeta Craiova 120, Craiova Rimnicu 146,
Craiova Pitesti 138, Sibiu Fagaras 99, Sibiu Rimnicu 80, Rimnicu Pitesti 97, Fagaras Bucharest 211,
Pitesti Bucharest 101, Bucharest Giurgiu 90, Bucharest Urziceni 85, Urziceni Hirsova 98,
Hirsova Eforie 86, Urziceni Vaslui 142, Vaslui Iasi 92, Iasi Neamt 87"""
"""The map of Romania, with the distances of Russell and Norvig's Artificial Intelligence."""
ROADS = nx.parse_edgelist(_ROADS.split(","), data=[("weight", int)])
ROMANIA = graphs.from_successors("Arad", ROADS, "Bucharest", weighted=True)
AS_THE_CROW_FLIES = dict(
    zip(
        sorted(ROADS),
        (
            366,
            0,
            160,
            242,
            161,
            176,
            77,
            151,
            226,
            244,
            241,
            234,
            380,
            100,
            193,
            253,
            329,
            80,
            199,
            374,
        ),
    )
)
