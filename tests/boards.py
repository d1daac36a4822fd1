"""Boards that tests and benchmarks share."""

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
