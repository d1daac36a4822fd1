"""Solvers that share no code or representation with the library, with mistakes to plant.

Run as a script, this is a contestant's program: `oracles.py PUZZLE [MISTAKE]`.
"""

import sys
from itertools import product


def shortest(start, successors, is_goal, key=lambda state: state):
    layer, seen, length = [start], {key(start)}, 0
    while layer:
        if any(map(is_goal, layer)):
            return length
        fresh = []
        for after in (after for state in layer for after in successors(state)):
            if key(after) not in seen:
                seen.add(key(after))
                fresh.append(after)
        layer, length = fresh, length + 1
    return None


def tiles_of(rows):
    return {complex(x, -y): tile for y, row in enumerate(rows) for x, tile in enumerate(row)}


MONOCYCLE_MISTAKES = ("any-color", "stop-at-T", "no-S", "no-color-key", "face-east", "24-wide")


def monocycle(rows, mistake=None, segments=5):
    """Places and headings are complex numbers, and the wheel is a count of cells."""
    tiles = tiles_of([row[:24] for row in rows] if mistake == "24-wide" else rows)
    start = next((place for place, tile in tiles.items() if tile == "S"), 0)

    def successors(state):
        place, heading, turned = state
        if mistake == "stop-at-T" and tiles[place] == "T":
            return
        yield from ((place, heading * turn, turned) for turn in (1j, -1j))
        if tiles.get(place + heading, "#") not in ("#S" if mistake == "no-S" else "#"):
            yield place + heading, heading, (turned + 1) % segments

    return shortest(
        (start, 1 if mistake == "face-east" else 1j, 0),
        successors,
        lambda state: tiles[state[0]] == "T" and (state[2] == 0 or mistake == "any-color"),
        lambda state: state[:2] if mistake == "no-color-key" else state,
    )


CUBE_MISTAKES = ("no-start", "re-enter", "top-key", "any-top", "mirrored", "cross-later")


def cube(rows, order, mistake=None):
    """The cube is the directions in which its red, green and blue faces point."""
    tiles = tiles_of(rows)
    start = next(place for place, tile in tiles.items() if tile == "#")

    def turned(axis, way):
        flat, up = axis
        along = (flat / way).real
        return flat + (up - along) * way, -along

    def top(axes):
        return next("rgbcmy"[k + 3 * (up < 0)] for k, (_, up) in enumerate(axes) if up)

    def successors(state):
        place, axes, done = state
        for way in (1, -1, 1j, -1j):
            tile, after = tiles.get(place + way, "k"), tuple(turned(axis, way) for axis in axes)
            if tile == order[done] and (top(after) == tile or mistake == "any-top"):
                yield place + way, after, done + 1
            elif (
                tile in ("w" if mistake == "no-start" else "w#")
                or (mistake == "re-enter" and tile in order[:done])
                or (mistake == "cross-later" and tile in order[done + 1 :])
            ):
                yield place + way, after, done

    return shortest(
        (start, ((0j, 1), (1j, 0), (-1 if mistake == "mirrored" else 1, 0)), 0),
        successors,
        lambda state: state[2] == len(order),
        lambda state: (state[0], top(state[1]), state[2]) if mistake == "top-key" else state,
    )


def robot(rows, origin, target, heading):
    free = {(r, c) for r, row in enumerate(rows) for c, tile in enumerate(row) if tile == "0"}
    corners = {(r, c) for r, c in free if {(r - 1, c), (r, c - 1), (r - 1, c - 1)} <= free}

    def successors(state):
        r, c, dr, dc = state
        yield from ((r, c, dc, -dr), (r, c, -dc, dr))
        for k in (1, 2, 3):
            if (r + k * dr, c + k * dc) not in corners:
                return
            yield r + k * dr, c + k * dc, dr, dc

    way = {"north": (-1, 0), "south": (1, 0), "east": (0, 1), "west": (0, -1)}[heading]
    if origin not in corners:
        return None
    return shortest((*origin, *way), successors, lambda state: state[:2] == target)


def bloxorz(rows):
    """The block is the set of cells under it."""
    tiles = tiles_of(rows)

    def successors(cells):
        for way in (1, -1, 1j, -1j):
            after = {cell + way for cell in cells}
            if len(cells) == 1:
                after |= {cell + 2 * way for cell in cells}
            after -= cells
            if all(tiles.get(c, "#") not in ("#E" if len(after) == 1 else "#") for c in after):
                yield frozenset(after)

    start = frozenset(place for place, tile in tiles.items() if tile == "X")
    return shortest(start, successors, lambda cells: [tiles[cell] for cell in cells] == ["O"])


def patrol(rows, k):
    tiles = tiles_of(rows)

    def successors(state):
        for place in (state[0] + way for way in (1, -1, 1j, -1j)):
            left = state[1] - 1 if tiles.get(place) == "1" else k
            if place in tiles and left >= 0:
                yield place, left

    return shortest((0, k), successors, lambda state: state[0] == list(tiles)[-1])


def main(puzzle, mistake=None):
    words, case, blocked = iter(sys.stdin.read().split()), 0, set()
    if puzzle == "patrol":
        for _ in range(int(next(words))):
            height, width, k = (int(next(words)) for _ in range(3))
            rows = [[next(words) for _ in range(width)] for _ in range(height)]
            length = patrol(rows, k + (mistake == "one-more"))
            print(-1 if length is None else length)
        return
    while (size := (int(next(words)), int(next(words)))) != (0, 0):
        case += 1
        if puzzle == "cube":
            length = cube([next(words) for _ in range(size[1])], next(words), mistake)
            print("unreachable" if length is None else length)
            continue
        rows = [next(words) for _ in range(size[0])]
        if mistake == "no-reset":
            blocked |= {place for place, tile in tiles_of(rows).items() if tile == "#"}
            rows = [
                ["#" if t == "." and complex(x, -y) in blocked else t for x, t in enumerate(row)]
                for y, row in enumerate(rows)
            ]
        length = monocycle(rows, mistake)
        print("\n" * (case > 1) + f"Case #{case}")
        print("destination not reachable" if length is None else f"minimum time = {length} sec")


if __name__ == "__main__":
    main(*sys.argv[1:])


def classes_of(paths, symmetries=()):
    """Group paths that a chain of symmetries, and of changes of one inner state, joins."""
    classes = []
    for path in map(tuple, paths):
        near = [c for c in classes if any(_differ_within_once(path, other) for other in c)]
        classes = [c for c in classes if c not in near] + [{path}.union(*near)]
    for path, symmetry in product(map(tuple, paths), symmetries):
        near = [c for c in classes if c & {path, tuple(map(symmetry, path))}]
        classes = [c for c in classes if c not in near] + [set().union(*near)]
    return classes


def _differ_within_once(path, other):
    has_same_ends = (len(path), path[0], path[-1]) == (len(other), other[0], other[-1])
    return has_same_ends and sum(ours != theirs for ours, theirs in zip(path, other)) == 1


def rooms_of(edges, states, by):
    """Group the states that reach each other with no change of `by`, by Warshall's closure."""
    reach = {s: {s} | {v for u, v in edges if u == s and by(u) == by(v)} for s in states}
    for middle in states:
        for state in states:
            if middle in reach[state]:
                reach[state] |= reach[middle]
    return {frozenset(t for t in reach[s] if s in reach[t]) for s in states}
