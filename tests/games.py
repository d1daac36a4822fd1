"""Six games in real coordinates, none of which says what its pieces are."""

from typing import NamedTuple

import graphs
from graphs import COMPASS


def beyond(cell, way):
    return cell[0] + COMPASS[way][0], cell[1] + COMPASS[way][1]


def free_cells(rows):
    return {(r, c) for r, row in enumerate(rows) for c, tile in enumerate(row) if tile != "#"}


class Walk(graphs.GridPuzzle):
    markers, goal_tiles = "S", "T"

    def moves(self, cell):
        for way, (down, right) in graphs.COMPASS.items():
            if self.tile(cell[0] + down, cell[1] + right) != "#":
                yield way, (cell[0] + down, cell[1] + right)


class Rink(NamedTuple):
    skater: tuple
    blocks: frozenset
    is_open: bool = False


class Ice(graphs.GridPuzzle):
    """A skater slides until stopped, and shoves a block. A block on the plate opens the gate."""

    markers, goal_tiles = "S", "T"
    tiles = {"p": graphs.Tile("plate", "#f0e442", "p"), "G": graphs.Tile("gate", "#b9a88f", "G")}
    space = graphs.BoardSpace(fill=".#", once="STbpG")

    @property
    def start(self):
        return Rink(self.find("S")[0], frozenset(self.find("b")))

    def slide(self, cell, way, rink):
        stops = "#" if rink.is_open else "#G"
        while self.tile(*(ahead := beyond(cell, way))) not in stops and ahead not in rink.blocks:
            cell = ahead
        return cell

    def moves(self, rink):
        for way in COMPASS:
            if (ahead := beyond(rink.skater, way)) in rink.blocks:
                blocks = rink.blocks - {ahead} | {self.slide(ahead, way, rink)}
                after = Rink(rink.skater, blocks, any(self.tile(*b) == "p" for b in blocks))
            else:
                after = rink._replace(skater=self.slide(rink.skater, way, rink))
            if after != rink:
                yield way, after


class Hunt(NamedTuple):
    monster: tuple
    hero: tuple


class Chase(graphs.GridPuzzle):
    """After each step of the hero, the monster takes one toward them, across before down."""

    markers, goal_tiles = "SM", "T"

    @property
    def start(self):
        return Hunt(self.find("M")[0], self.find("S")[0])

    def moves(self, hunt):
        for way in COMPASS:
            if self.tile(*(hero := beyond(hunt.hero, way))) == "#":
                continue
            row, col = hunt.monster
            down, right = (hero[0] > row) - (hero[0] < row), (hero[1] > col) - (hero[1] < col)
            steps = [(row, col + right)] * abs(right) + [(row + down, col)] * abs(down)
            monster = next((cell for cell in steps if self.tile(*cell) != "#"), hunt.monster)
            if hero not in (monster, hunt.monster):
                yield way, Hunt(monster, hero)


def twins(rows, start, goal):
    """Both obey one key."""
    free = free_cells(rows)

    def moves(pair):
        for way in COMPASS:
            yield way, tuple(beyond(c, way) if beyond(c, way) in free else c for c in pair)

    return graphs.define(start, moves, goal, board=rows, name="Twins")


def tank(rows, start, target):
    """It goes ahead, or turns right."""
    free, ways = free_cells(rows), list(COMPASS)

    def moves(state):
        cell, heading = state
        if beyond(cell, heading) in free:
            yield "ahead", (beyond(cell, heading), heading)
        yield "turn", (cell, ways[(ways.index(heading) + 1) % 4])

    goals = [(target, way) for way in ways]
    return graphs.define((start, "east"), moves, goals, board=rows, name="Tank")


class Purse(NamedTuple):
    miner: tuple
    coins: frozenset


class Coins(graphs.GridPuzzle):
    """Take every coin, and leave by the exit."""

    markers, goal_tiles = "S", "T"

    @property
    def start(self):
        return Purse(self.find("S")[0], frozenset(self.find("o")))

    def moves(self, purse):
        for way in COMPASS:
            if self.tile(*(ahead := beyond(purse.miner, way))) != "#":
                yield way, Purse(ahead, purse.coins - {ahead})

    def is_goal(self, purse):
        return super().is_goal(purse) and not purse.coins


class Snake(NamedTuple):
    head: tuple
    body: tuple


def snake(rows, start, apple):
    free = free_cells(rows)

    def successors(now):
        ahead = (beyond(now.head, way) for way in COMPASS)
        body = (now.head, *now.body[:-1])
        return [Snake(cell, body) for cell in ahead if cell in free and cell not in body]

    return graphs.from_successors(start, successors, lambda s: s.head == apple, board=rows)


GAMES = {
    "ice": Ice(["S...##.", ".....G.", "...b.#T", ".#...##", "...p.##"]),
    "chase": Chase(["......T", ".##.#..", ".#M.#..", ".####..", "S......"]),
    "twins": twins(["....#", ".#...", "...#.", "#...."], ((0, 0), (3, 4)), ((1, 2), (2, 2))),
    "tank": tank(["....#.", ".##...", "...#..", "#....."], (0, 0), (0, 5)),
    "coins": Coins(["S..#o", ".#...", "o#.#.", "...oT"]),
    "snake": snake([".....", ".#.#.", "....."], Snake((0, 2), ((0, 3), (0, 4), (1, 4))), (2, 4)),
}


class Walker(NamedTuple):
    cell: tuple
    keys: frozenset = frozenset()


class Keys(graphs.GridPuzzle):
    """A small letter is the key of its capital."""

    markers, goal_tiles = "S", "T"

    @property
    def start(self):
        return Walker(self.find("S")[0])

    def moves(self, walker):
        for way in COMPASS:
            tile = self.tile(*(ahead := beyond(walker.cell, way)))
            if tile != "#" and (tile not in "ABCDE" or tile.lower() in walker.keys):
                yield way, Walker(ahead, walker.keys | ({tile} & set("abcde")))


def breaker(rows, most):
    """From corner to corner, through so many walls."""

    def moves(state):
        for way in COMPASS:
            row, col = beyond(state, way)
            is_on = 0 <= row < len(rows) and 0 <= col < len(rows[0])
            if is_on and (broken := state[2] + (rows[row][col] == "#")) <= most:
                yield way, (row, col, broken)

    corner = len(rows) - 1, len(rows[0]) - 1
    return graphs.define((0, 0, 0), moves, lambda state: state[:2] == corner, board=rows)


def patrol(rows, beat):
    """One may also wait, and must never share a cell with a guard who walks a beat."""
    free = free_cells(rows)

    def moves(state):
        time = (state[2] + 1) % len(beat)
        for way, cell in [("wait", state[:2]), *((way, beyond(state, way)) for way in COMPASS)]:
            if cell in free and cell != beat[time]:
                yield way, (*cell, time)

    return graphs.define((0, 0, 0), moves, lambda state: state[:2] == max(free), board=rows)


def blocks_world(names):
    def moves(stacks):
        for source in sorted(stacks):
            rest = stacks - {source} | ({source[:-1]} - {()})
            for target in [(), *sorted(stacks - {source})]:
                if (after := rest - {target} | {(*target, source[-1])}) != stacks:
                    yield f"{source[-1]} on {target[-1] if target else 'table'}", after

    return graphs.define(frozenset({tuple(names)}), moves, frozenset({tuple(names[::-1])}))


KEYS = Keys(["S..#..b#..T", ".#.A.#.#.#.", ".#.#...C.#.", "a#B#####...", "c..#......."])
BREAKER = breaker(["...#...#...", ".#.#.#.#...", ".#.#.#.####", ".#...#.#...", ".#####.#..."], 2)
PATROL = patrol(
    [".......", ".#.#.#.", ".......", ".#.#.#.", "......."],
    [(2, col) for col in (1, 2, 3, 4, 5, 4, 3, 2)],
)
TWO_PIECES = twins(
    [".....#", ".#....", "...#..", "#....#", "..#..."], ((0, 0), (4, 5)), ((2, 2), (3, 3))
)
