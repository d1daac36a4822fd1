"""Puzzles that are not built in, written as a user would: with the public names alone."""

from dataclasses import dataclass, replace
from itertools import permutations, product
from typing import NamedTuple

import graphs


@dataclass(frozen=True)
class PatrolRobot(graphs.BoardPuzzle):
    """UVa 1600."""

    k: int

    class State(NamedTuple):
        row: int = 0
        col: int = 0
        run: int = 0

    wall, floor, alphabet, markers, start = "1", "0", "01", "", State()
    format = graphs.GridFormat("count / rows cols / k / grid", spaced=True, unsolved="-1")
    space = graphs.BoardSpace("01", settings={"k": range(21)}, fixed={(0, 0): "0", (-1, -1): "0"})

    def landmarks(self):
        return {(len(self.rows) - 1, len(self.rows[0]) - 1): "T"}

    def step(self, state, move, tile):
        run = state.run + 1 if tile(*graphs.COMPASS[move]) == "1" else 0
        return self.State(*graphs.COMPASS[move], run) if run <= self.k else None


@dataclass
class Abbott:
    """UVa 816. A state is a crossing and the heading of arrival, which at the start is "-"."""

    name: str
    start: tuple
    heading: str
    goal: tuple
    signs: dict

    @classmethod
    def parse(cls, text):
        words = iter(text.split())
        while (name := next(words)) != "END":
            row, col, heading, *goal = (next(words) for _ in range(5))
            signs = {}
            while (sign_row := int(next(words))) != 0:
                sign_col = int(next(words))
                signs |= {(sign_row, sign_col, w[0]): w[1:] for w in iter(words.__next__, "*")}
            yield cls(name, (int(row), int(col), "-"), heading, tuple(map(int, goal)), signs)

    def moves(self, state):
        row, col, arrival = state
        heading, turns = (
            (self.heading, "F") if arrival == "-" else (arrival, self.signs.get(state, ""))
        )
        for turn in (turn for turn in "FLR" if turn in turns):
            way = ("NESW".index(heading) + {"F": 0, "L": -1, "R": 1}[turn]) % 4
            down, right = list(graphs.COMPASS.values())[way]
            yield turn, (row + down, col + right, "NESW"[way])

    def is_goal(self, state):
        return state[:2] == self.goal and state[2] != "-"

    def answer(self, case, solution):
        if solution is None:
            return f"{self.name}\n  No Solution Possible"
        stops = [f"({row},{col})" for row, col, _ in solution.states]
        return "\n  ".join(
            [self.name, *(" ".join(stops[k : k + 10]) for k in range(0, len(stops), 10))]
        )


@dataclass(frozen=True)
class Swimmer(graphs.BoardPuzzle):
    lungs: int = 2

    class State(NamedTuple):
        row: int
        col: int
        under: int = 0

    tiles = {"~": graphs.Tile("water", "lightblue", "~")}
    space = graphs.BoardSpace(".~#", "ST", (6, 6), settings={"lungs": [0, 1, 2, 3]})
    example = "S~~~T\n#~.~#"

    def step(self, state, move, tile):
        down, right = graphs.COMPASS[move]
        under = state.under + 1 if tile(down, right) == "~" else 0
        if tile(down, right) != "#" and under <= self.lungs:
            return self.State(down, right, under)


class KeysAndDoors(graphs.BoardPuzzle):
    class State(NamedTuple):
        row: int
        col: int
        keys: frozenset = frozenset()

    rules = "Walk to T. A small letter is a key, and opens the door of its capital."
    tiles = {
        **{key: graphs.Tile("key", "gold", key) for key in "ab"},
        **{door: graphs.Tile("door", "sienna", door) for door in "AB"},
    }
    example = "S..#..b#T\n.#.A.#.#.\n.#.#...B.\na#.#.#.#."

    def step(self, state, move, tile):
        ahead = tile(*graphs.COMPASS[move])
        if ahead != "#" and (ahead not in "AB" or ahead.lower() in state.keys):
            return self.State(*graphs.COMPASS[move], state.keys | ({ahead} & {"a", "b"}))

    def tiles_at(self, state):
        return dict.fromkeys(self.find("".join(key + key.upper() for key in state.keys)), ".")


class Skater(graphs.BoardPuzzle):
    tiles = {"~": graphs.Tile("ice", "#d6f0ff", "~")}
    space = graphs.BoardSpace(".~#", "ST", (7, 7))

    def step(self, state, move, tile):
        (down, right), far = graphs.COMPASS[move], 0
        while tile((far + 1) * down, (far + 1) * right) != "#":
            far += 1
            if tile(far * down, far * right) != "~":
                break
        return self.State(far * down, far * right) if far else None


class Yard(NamedTuple):
    row: int
    col: int
    crates: frozenset


class IceCrates(graphs.GridPuzzle):
    rules = "Push a crate onto each T. On ice, a crate slides until something stops it."
    markers, goal_tiles = "S", "T"
    tiles = {"~": graphs.Tile("ice", "#d6f0ff", "~"), "c": graphs.Tile("floor")}
    space = graphs.BoardSpace(".~#", "ScT", (6, 6))
    example = "S.....\n.c~~~#\n.c~~.T\n....T."

    @property
    def start(self):
        return Yard(*self.find("S")[0], frozenset(self.find("c")))

    def tile(self, row, col):
        return self.rows[row][col] if 0 <= row < self.shape[0] and 0 <= col < self.shape[1] else "#"

    def moves(self, state):
        for way, (down, right) in graphs.COMPASS.items():
            ahead = crate = state.row + down, state.col + right
            while ahead in state.crates and (crate == ahead or self.tile(*crate) == "~"):
                beyond = crate[0] + down, crate[1] + right
                if self.tile(*beyond) == "#" or beyond in state.crates:
                    break
                crate = beyond
            if ahead not in state.crates and self.tile(*ahead) != "#":
                yield way, Yard(*ahead, state.crates)
            elif crate != ahead:
                yield f"push {way}", Yard(*ahead, state.crates - {ahead} | {crate})

    def is_goal(self, state):
        return state.crates == set(self.find("T"))

    def pieces(self, state):
        yield graphs.Piece(state[:2], name="player")
        for crate in sorted(state.crates):
            yield graphs.Piece(crate, "box", "peru", name="crate")


def lights_out(start, side=4):
    def moves(lights):
        for place in range(side * side):
            row, col = divmod(place, side)
            is_near = [abs(k // side - row) + abs(k % side - col) <= 1 for k in range(side * side)]
            yield f"press {row},{col}", tuple(light ^ near for light, near in zip(lights, is_near))

    return graphs.define(start, moves, (0,) * side**2)


def pour(jugs):
    small, large = jugs
    up, down = min(small, 5 - large), min(large, 3 - small)
    return {
        "fill small": (3, large),
        "fill large": (small, 5),
        "empty small": (0, large),
        "empty large": (small, 0),
        "pour up": (small - up, large + up),
        "pour down": (small + down, large - down),
    }


JUGS = graphs.define((0, 0), pour, lambda jugs: 4 in jugs)


class Pegs:
    """Triangle peg solitaire. A jump captures the peg that it passes over."""

    HOLES = frozenset((row, col) for row in range(5) for col in range(row + 1))
    WAYS = [(0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (-1, -1)]
    look = graphs.Look(["." * (row + 1) for row in range(5)], {".": graphs.FLOOR}, lattice="hex")

    def __init__(self, hole=(0, 0), last=None):
        self.start = self.HOLES - {hole}
        self.goal_states = [frozenset([cell]) for cell in ([last] if last else sorted(self.HOLES))]

    def moves(self, pegs):
        for (row, col), (down, right) in product(sorted(pegs), self.WAYS):
            over, to = (row + down, col + right), (row + 2 * down, col + 2 * right)
            if over in pegs and to in self.HOLES - pegs:
                yield f"{row},{col} to {to[0]},{to[1]}", pegs - {(row, col), over} | {to}

    def is_goal(self, pegs):
        return pegs in self.goal_states

    def pieces(self, pegs):
        return [graphs.Piece(cell, name="peg") for cell in sorted(pegs)]


def hanoi_in_piles(discs):
    def moves(pegs):
        for source, target in permutations(range(3), 2):
            if pegs[source] and (not pegs[target] or pegs[target][-1] > pegs[source][-1]):
                after = list(pegs)
                after[source], after[target] = pegs[source][:-1], pegs[target] + pegs[source][-1:]
                yield f"{source} to {target}", tuple(after)

    tower = tuple(range(discs, 0, -1))
    return graphs.define((tower, (), ()), moves, ((), (), tower))


class Chase(NamedTuple):
    row: int
    col: int
    minotaur: tuple


class Theseus(graphs.GridPuzzle):
    """After each move the Minotaur takes two steps toward Theseus, across before up or down."""

    markers, goal_tiles = "SM", "T"
    FENCES = [
        ((0, 1), (1, 1)),
        ((1, 1), (1, 2)),
        ((1, 1), (2, 1)),
        ((1, 2), (1, 3)),
        ((0, 3), (1, 3)),
    ]
    example = ".S..\n...T\n.M.."

    @property
    def look(self):
        return replace(super().look, fences=self.FENCES)

    @property
    def start(self):
        return Chase(*self.find("S")[0], self.find("M")[0])

    def step(self, cell, down, right):
        row, col = to = cell[0] + down, cell[1] + right
        is_free = (
            0 <= row < self.shape[0] and 0 <= col < self.shape[1] and self.rows[row][col] != "#"
        )
        return to if is_free and (min(cell, to), max(cell, to)) not in self.FENCES else cell

    def moves(self, state):
        for name, way in (*graphs.COMPASS.items(), ("wait", (0, 0))):
            hero, beast = self.step(state[:2], *way), state.minotaur
            for _ in range(2):
                across = self.step(beast, 0, (hero[1] > beast[1]) - (hero[1] < beast[1]))
                along = self.step(beast, (hero[0] > beast[0]) - (hero[0] < beast[0]), 0)
                beast = along if across == beast else across
            if hero != beast and (hero != state[:2] or name == "wait"):
                yield name, Chase(*hero, beast)

    def is_goal(self, state):
        return self.rows[state.row][state.col] == "T"

    def pieces(self, state):
        yield graphs.Piece(state[:2], color="royalblue", name="hero")
        yield graphs.Piece(state.minotaur, color="firebrick", name="Minotaur")


class Lamps:
    """Lights Out, with a piece for each lamp that is lit."""

    CELLS = list(product(range(3), repeat=2))
    start = frozenset([(0, 0), (1, 1), (2, 1)])
    look = graphs.Look(["..."] * 3, {".": graphs.FLOOR, "*": graphs.Tile("lit", "gold")})

    def moves(self, lit):
        for row, col in self.CELLS:
            near = {(r, c) for r, c in self.CELLS if abs(r - row) + abs(c - col) <= 1}
            yield f"press {row},{col}", lit ^ near

    def is_goal(self, lit):
        return not lit

    def pieces(self, lit):
        return [graphs.Piece(cell, color="gold", name="lamp") for cell in sorted(lit)]


class Panels(Lamps):
    """The same with no pieces at all."""

    pieces = None

    def tiles_at(self, lit):
        return dict.fromkeys(lit, "*")


class Bee(graphs.BoardPuzzle):
    WAYS = {"e": (0, 1), "w": (0, -1), "ne": (-1, 0), "sw": (1, 0), "se": (1, 1), "nw": (-1, -1)}
    move_names = list(WAYS)
    example = "S..##\n.##.#\n..#..\n#.#.T"

    @property
    def look(self):
        return replace(super().look, lattice="hex")

    def step(self, state, move, tile):
        return self.State(*self.WAYS[move]) if tile(*self.WAYS[move]) != "#" else None
