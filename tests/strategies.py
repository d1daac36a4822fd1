"""Random puzzles and graphs for hypothesis."""

from random import Random

from hypothesis import strategies as st

import graphs

_rngs = st.integers(0, 10**6).map(Random)


def _grid(rng, fill, once, low=2, high=6):
    height, width = rng.randint(low, high), rng.randint(low, high)
    tiles = rng.choices(fill, k=height * width)
    for tile, place in zip(once, rng.sample(range(len(tiles)), len(once))):
        tiles[place] = tile
    return ["".join(tiles[k : k + width]) for k in range(0, len(tiles), width)]


def _monocycle(rng):
    return graphs.Monocycle(_grid(rng, "...#", "ST"), colors="abcdef"[: rng.randint(1, 6)])


def _cube(rng):
    order = "".join(rng.sample("rgbcmy", rng.randint(1, 6)))
    return graphs.TravelingCube(_grid(rng, "w" * 12 + "kkr", "#" + order, low=3), order)


def _robot(rng):
    rows = _grid(rng, "0" * 14 + "1", "", low=3, high=9)
    origin, target = ((rng.randint(0, len(rows)), rng.randint(0, len(rows[0]))) for _ in range(2))
    return graphs.Robot(rows, origin, target, rng.choice(list(graphs.COMPASS)))


def _bloxorz(rng):
    return graphs.Bloxorz(_grid(rng, "......#E", "XO", low=3, high=8))


def _sliding_tiles(rng):
    height, width = rng.choice([(1, 3), (2, 2), (2, 3), (3, 2), (3, 1)])
    orders = (rng.sample(range(height * width), height * width) for _ in range(2))
    rows, goal = ([o[k : k + width] for k in range(0, len(o), width)] for o in orders)
    return graphs.SlidingTiles(rows, rng.choice([goal, None]))


def _rush_hour(rng):
    cells = list("o" * 12 + "AA" + "o" * 22)
    for name in "BCDE":
        first, stride = rng.randrange(29), rng.choice([1, 6])
        if cells[first] == cells[first + stride] == "o" and (stride == 6 or first % 6 < 5):
            cells[first] = cells[first + stride] = name
    cells[35] = "x"
    return graphs.RushHour("".join(cells))


def _sokoban(rng):
    rows = _grid(rng, "     #", rng.choice(["@$.", "@$.*", "+$"]), high=4)
    wall = "#" * (len(rows[0]) + 2)
    return graphs.Sokoban([wall, *(f"#{row}#" for row in rows), wall])


def _maze_of_arrows(rng):
    size = rng.randint(1, 9)
    moves = {
        u: {f"to {v}": v for v in rng.sample(range(size), rng.randint(0, min(size, 3)))}
        for u in range(size)
    }
    return graphs.state_graph(graphs.define(0, moves, rng.sample(range(1, 10), 3)))


monocycles, cubes, robots, blocks = (_rngs.map(f) for f in (_monocycle, _cube, _robot, _bloxorz))
board_puzzles = st.one_of(monocycles, cubes, robots, blocks)
puzzles = st.one_of(board_puzzles, *(_rngs.map(f) for f in (_sliding_tiles, _rush_hour, _sokoban)))
warehouses, sliders = _rngs.map(_sokoban), _rngs.map(_sliding_tiles)
small_graphs = _rngs.map(_maze_of_arrows)
