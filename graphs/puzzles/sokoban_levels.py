"""For the makers of Sokoban levels: why one fails, and small changes to try."""

from collections.abc import Sequence
from itertools import product
from random import Random
from typing import TypeVar

from graphs import Cell, GridPuzzle, Remarks
from graphs.formats.sokoban import gap_in_walls
from graphs.puzzles.sokoban_floor import WAYS, Floor

P = TypeVar("P", bound=GridPuzzle)


def why_stuck(floor: Floor, layouts: Sequence[tuple[Cell, ...]]) -> Remarks:
    """``layouts`` are the places that the boxes can be in, the start's first."""
    goals = set(floor.goals)
    if floor.goals in layouts:
        return Remarks([])
    boxes, held = layouts[0], set[Cell]().union(*layouts)
    if stranded := [box for box in boxes if floor.is_dead_end(box)]:
        sentence = f"The box at {stranded[0]} could reach no goal even if it were alone."
    elif stranded := [box for box in boxes if box not in goals and all(box in b for b in layouts)]:
        sentence = f"The box at {stranded[0]} is on no goal, and can never be pushed."
    elif bare := sorted(goals - held):
        sentence = f"No box ever reaches the goal at {bare[0]}."
    else:
        most = max(len(goals.intersection(layout)) for layout in layouts)
        sentence = f"Each goal can be covered, but at most {most} of the {len(goals)} at once."
    return Remarks([sentence], {"stranded_boxes": stranded})


def varied_level(old: P, rng: Random) -> P:
    """Build or remove an inner wall, or move the player, a box or a goal."""
    free, things = set(old.find("@+$*. ")), [old.find(tiles) for tiles in ("@+", "$*", ".+*")]
    inside = list(product(range(1, old.shape[0] - 1), range(1, old.shape[1] - 1)))
    for cell in rng.sample(inside, min(len(inside), rng.choice([1, 1, 2]))):
        cells = rng.choice([[], [], *things, *things[1:]])
        if not cells:
            free ^= {cell}
        else:
            place = rng.randrange(len(cells))
            (row, col), (down, right) = cells[place], rng.choice(list(WAYS.values()))
            cells[place] = rng.choice([cell, (row + down, col + right)])
    players, boxes, goals = map(set, things)
    if not players | boxes | goals <= free or len(boxes | players) <= len(things[1]):
        raise ValueError("two things would share a cell")
    tiles = dict.fromkeys(inside, "#") | dict.fromkeys(free, " ") | dict.fromkeys(goals, ".")
    tiles |= {box: "*" if box in goals else "$" for box in boxes}
    level = old.with_tiles(tiles | {cell: "+" if cell in goals else "@" for cell in players})
    if gap_in_walls(level.rows) and not gap_in_walls(old.rows):
        raise ValueError("the walls would be open")
    return level
