"""The geometry of a Sokoban level: where the player can walk, and where boxes can go."""

from collections.abc import Collection, Iterable, Sequence
from functools import cached_property
from itertools import product
from math import inf

import networkx as nx
import numpy as np

from graphs import COMPASS, Cell, define, solve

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
        """Return the cells that the player can walk to."""
        open_cells, stride = self._free & ~boxes, self._stride
        region, grown = 0, self.bit[player]
        while grown != region:
            region = grown
            grown |= (region << 1 | region >> 1 | region << stride | region >> stride) & open_cells
        return region

    def corner(self, player: Cell, boxes: int) -> Cell:
        """Return the first cell of the player's region, which stands for all of it."""
        region = self.region(player, boxes)
        return divmod((region & -region).bit_length() - 1, self._stride)

    def walk(self, origin: Cell, target: Cell, boxes: Collection[Cell]) -> list[str] | None:
        """Find the fewest steps between two cells."""

        def steps(cell: Cell) -> dict[str, Cell]:
            around = {way: (cell[0] + down, cell[1] + right) for way, (down, right) in WAYS.items()}
            return {way: to for way, to in around.items() if to in self.bit and to not in boxes}

        found = solve(define(origin, steps, target), engine="scipy")
        return None if found is None else found.moves

    def fewest_pushes(self, boxes: tuple[Cell, ...]) -> float:
        """Return a lower bound: the best pairing of boxes with goals, were each box alone."""
        if boxes not in self._bounds:
            if len(self._bounds) > _MOST_KEPT:
                self._bounds.clear()
            self._bounds[boxes] = inf if self.frozen(boxes) else self._best_pairing(boxes)
        return self._bounds[boxes]

    def frozen(self, boxes: Iterable[Cell]) -> int:
        """Find the boxes off their goals that walls, or other such boxes, hold both ways."""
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
        """From each cell to each goal, for a lone box."""
        pulls: nx.DiGraph[Cell] = nx.DiGraph()
        pulls.add_nodes_from(self.bit)
        for (row, col), (down, right) in product(self.bit, WAYS.values()):
            box, player = (row + down, col + right), (row + 2 * down, col + 2 * right)
            if box in self.bit and player in self.bit:
                pulls.add_edge((row, col), box)
        from_goals = [nx.single_source_shortest_path_length(pulls, goal) for goal in self.goals]
        return {cell: [far.get(cell, _NEVER) for far in from_goals] for cell in self.bit}

    def is_dead_end(self, cell: Cell) -> bool:
        """Say whether a box here can reach no goal, even if it were alone."""
        return min(self.pushes_to_goals[cell], default=_NEVER) == _NEVER
