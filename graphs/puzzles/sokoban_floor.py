"""The geometry of a Sokoban level: where the player can walk, and where boxes can go."""

from collections.abc import Collection, Iterable, Sequence
from functools import cached_property
from math import inf

import numpy as np

from graphs import COMPASS, Cell

WAYS = dict(zip(("up", "right", "down", "left"), COMPASS.values()))

_MOST_KEPT = 200_000
_NEVER = 10**6
"""Pushes, for a box that cannot get there."""


class Floor:
    """A set of cells is a number with a bit for each, which makes a flood a few operations."""

    def __init__(self, free: Collection[Cell], goals: Sequence[Cell]) -> None:
        self._stride = max(col for _, col in free) + 2  # a spare column keeps the rows apart
        self.bit = {(row, col): 1 << row * self._stride + col for row, col in free}
        self._free, self.goals = sum(self.bit.values()), goals
        self._on_goal = self.bits(goals)
        self._bounds: dict[tuple[Cell, ...], float] = {}

    def bits(self, cells: Iterable[Cell]) -> int:
        return sum(map(self.bit.__getitem__, cells))

    def region(self, player: Cell, boxes: int) -> int:
        """The cells that the player can walk to."""
        open_cells, stride = self._free & ~boxes, self._stride
        region, grown = 0, self.bit[player]
        while grown != region:
            region = grown
            grown |= (region << 1 | region >> 1 | region << stride | region >> stride) & open_cells
        return region

    def corner(self, player: Cell, boxes: int) -> Cell:
        """The first cell of the player's region, which stands for all of it."""
        region = self.region(player, boxes)
        return divmod((region & -region).bit_length() - 1, self._stride)

    def walk(self, origin: Cell, target: Cell, boxes: Collection[Cell]) -> list[str] | None:
        """The fewest steps between two cells."""
        ways: dict[Cell, list[str]] = {origin: []}
        queue = [origin]
        for cell in queue:
            if cell == target:
                return ways[cell]
            for way, (down, right) in WAYS.items():
                ahead = cell[0] + down, cell[1] + right
                if ahead in self.bit and ahead not in boxes and ahead not in ways:
                    ways[ahead] = [*ways[cell], way]
                    queue.append(ahead)
        return None

    def fewest_pushes(self, boxes: tuple[Cell, ...]) -> float:
        """A lower bound: the best pairing of boxes with goals, were each box alone."""
        if boxes not in self._bounds:
            if len(self._bounds) > _MOST_KEPT:
                self._bounds.clear()
            self._bounds[boxes] = inf if self.frozen(boxes) else self._best_pairing(boxes)
        return self._bounds[boxes]

    def frozen(self, boxes: Iterable[Cell]) -> int:
        """The boxes off their goals that are held both ways, by walls or by other such boxes."""
        stuck, stride = self.bits(boxes), self._stride
        while True:
            passable = self._free & ~stuck
            movable = (passable << 1 & passable >> 1) | (passable << stride & passable >> stride)
            if not stuck & movable:
                return stuck & ~self._on_goal
            stuck &= ~movable

    def _best_pairing(self, boxes: tuple[Cell, ...]) -> float:
        from scipy.optimize import linear_sum_assignment  # slow to import, and only A* needs it

        if not boxes:
            return 0
        pushes = np.array([self.pushes_to_goals[box] for box in boxes])
        total = int(pushes[linear_sum_assignment(pushes)].sum())
        return inf if total >= _NEVER else total

    @cached_property
    def pushes_to_goals(self) -> dict[Cell, list[int]]:
        """From each cell to each goal, for a lone box. Found by pulling it away from the goal."""
        table = {cell: [_NEVER] * len(self.goals) for cell in self.bit}
        for number, goal in enumerate(self.goals):
            table[goal][number], queue = 0, [goal]
            for row, col in queue:
                for down, right in WAYS.values():
                    box, player = (row + down, col + right), (row + 2 * down, col + 2 * right)
                    if box in table and player in table and table[box][number] == _NEVER:
                        table[box][number] = table[row, col][number] + 1
                        queue.append(box)
        return table

    def is_dead_end(self, cell: Cell) -> bool:
        """Can a box here reach no goal, even if it were alone?"""
        return min(self.pushes_to_goals[cell], default=_NEVER) == _NEVER
