"""What a competent user writes: a BFS over NamedTuples with the rules inline.

Each puzzle has one loop. With `add_edge` it is the plain build, and without, the plain search.
"""

from collections import deque
from heapq import heappop, heappush
from math import inf
from typing import NamedTuple

import igraph
import networkx as nx
import rustworkx

from tests.boards import DOOR_BITS, KEY_BITS


class Rider(NamedTuple):
    row: int
    col: int
    heading: int
    color: int


class Cube(NamedTuple):
    row: int
    col: int
    top: str
    north: str
    east: str
    stage: int


class Board(NamedTuple):
    tiles: tuple


STEPS = ((-1, 0), (0, 1), (1, 0), (0, -1))
OPPOSITE = dict(zip("rgbcmy", "cmyrgb"))


def locate(rows, tile):
    return next((r, row.index(tile)) for r, row in enumerate(rows) if tile in row)


def monocycle(puzzle, add_edge=None):
    rows = puzzle.rows
    height, width = len(rows), len(rows[0])
    start = Rider(*locate(rows, "S"), 0, 0)
    distance, queue = {start: 0}, deque([start])
    while queue:
        state = queue.popleft()
        row, col, heading, color = state
        if not add_edge and color == 0 and rows[row][col] == "T":
            return distance[state]
        moves = [
            ("left", Rider(row, col, (heading - 1) % 4, color)),
            ("right", Rider(row, col, (heading + 1) % 4, color)),
        ]
        r, c = row + STEPS[heading][0], col + STEPS[heading][1]
        if 0 <= r < height and 0 <= c < width and rows[r][c] != "#":
            moves.append(("forward", Rider(r, c, heading, (color + 1) % 5)))
        for move, after in moves:
            if after not in distance:
                distance[after] = distance[state] + 1
                queue.append(after)
            if add_edge:
                add_edge(state, after, weight=1, move=move)
    return None


def cube(puzzle, add_edge=None):
    rows, order = puzzle.rows, puzzle.order
    height, width = len(rows), len(rows[0])
    start = Cube(*locate(rows, "#"), "r", "g", "b", 0)
    distance, queue = {start: 0}, deque([start])
    while queue:
        state = queue.popleft()
        row, col, top, north, east, stage = state
        if stage == len(order):
            if add_edge:
                continue
            return distance[state]
        for move, r, c, t, n, e in (
            ("north", row - 1, col, OPPOSITE[north], top, east),
            ("east", row, col + 1, OPPOSITE[east], north, top),
            ("south", row + 1, col, north, OPPOSITE[top], east),
            ("west", row, col - 1, east, north, OPPOSITE[top]),
        ):
            if not (0 <= r < height and 0 <= c < width):
                continue
            tile = rows[r][c]
            if tile in "w#":
                after = Cube(r, c, t, n, e, stage)
            elif tile == t == order[stage]:
                after = Cube(r, c, t, n, e, stage + 1)
            else:
                continue
            if after not in distance:
                distance[after] = distance[state] + 1
                queue.append(after)
            if add_edge:
                add_edge(state, after, weight=1, move=move)
    return None


class Thief(NamedTuple):
    row: int
    col: int
    keys: int


def vault(puzzle):
    rows = puzzle.rows
    height, width = len(rows), len(rows[0])
    start = Thief(*locate(rows, "S"), 0)
    distance, queue = {start: 0}, deque([start])
    while queue:
        state = queue.popleft()
        row, col, keys = state
        if rows[row][col] == "T":
            return distance[state]
        for down, right in STEPS:
            r, c = row + down, col + right
            if not (0 <= r < height and 0 <= c < width):
                continue
            tile = rows[r][c]
            if tile == "#" or (tile in DOOR_BITS and not keys & DOOR_BITS[tile]):
                continue
            after = Thief(r, c, keys | KEY_BITS.get(tile, 0))
            if after not in distance:
                distance[after] = distance[state] + 1
                queue.append(after)
    return None


def eight_puzzle(puzzle, add_edge):
    start = Board(sum(puzzle.rows, ()))
    seen, queue = {start}, deque([start])
    while queue:
        state = queue.popleft()
        blank = state.tiles.index(0)
        row, col = divmod(blank, 3)
        for move, r, c in (
            ("up", row - 1, col),
            ("right", row, col + 1),
            ("down", row + 1, col),
            ("left", row, col - 1),
        ):
            if 0 <= r < 3 and 0 <= c < 3:
                tiles = list(state.tiles)
                tiles[blank], tiles[3 * r + c] = tiles[3 * r + c], 0
                after = Board(tuple(tiles))
                if after not in seen:
                    seen.add(after)
                    queue.append(after)
                add_edge(state, after, weight=1, move=move)


def plain_build(loop, puzzle):
    G = nx.DiGraph()
    loop(puzzle, G.add_edge)
    return G


def numbered_edges(loop, puzzle):
    ids, edges = {}, []

    def add_edge(u, v, weight, move):
        edges.append((ids.setdefault(u, len(ids)), ids.setdefault(v, len(ids)), move))

    loop(puzzle, add_edge)
    return list(ids), edges


def rustworkx_build(loop, puzzle):
    states, edges = numbered_edges(loop, puzzle)
    G = rustworkx.PyDiGraph()
    G.add_nodes_from(states)
    G.add_edges_from(edges)
    return G


def igraph_build(loop, puzzle):
    states, edges = numbered_edges(loop, puzzle)
    return igraph.Graph(
        edges=[edge[:2] for edge in edges],
        directed=True,
        vertex_attrs={"state": states},
        edge_attrs={"move": [edge[2] for edge in edges]},
    )


def any_puzzle(puzzle):
    """A BFS over the puzzle's own `moves`, which stops on first seeing a goal."""
    distance, queue = {puzzle.start: 0}, deque([puzzle.start])
    if puzzle.is_goal(puzzle.start):
        return 0
    while queue:
        state = queue.popleft()
        for _, after in puzzle.moves(state):
            if after not in distance:
                distance[after] = distance[state] + 1
                if puzzle.is_goal(after):
                    return distance[after]
                queue.append(after)
    return None


def fifteen_puzzle(start):
    """A* to the tiles in order, with Manhattan distance from a table. Ties go to the deeper."""
    away = [[t and abs(t // 4 - p // 4) + abs(t % 4 - p % 4) for t in range(16)] for p in range(16)]
    beside = [
        [q for q in range(16) if abs(q // 4 - p // 4) + abs(q % 4 - p % 4) == 1] for p in range(16)
    ]
    best, heap = {start: 0}, [(sum(away[p][t] for p, t in enumerate(start)), 0, start)]
    while True:
        total, made, tiles = heappop(heap)
        if total == -made:
            return total
        if -made > best[tiles]:
            continue
        blank = tiles.index(0)
        for place in beside[blank]:
            after = list(tiles)
            after[blank], after[place] = after[place], 0
            after = tuple(after)
            if 1 - made < best.get(after, inf):
                best[after] = 1 - made
                left = sum(away[p][t] for p, t in enumerate(after))
                heappush(heap, (1 - made + left, made - 1, after))
