"""Small random changes that keep a board valid."""

from collections.abc import Callable, Sequence, Set
from dataclasses import dataclass
from functools import partial
from random import Random
from typing import TypeAlias, cast

from graphs.bases.grid import GridPuzzle
from graphs.bases.sampling import if_valid
from graphs.common.aliases import Cell
from graphs.model.look import COMPASS, neighbors
from graphs.model.protocols import HasVariations, implements, space_of
from graphs.model.space import BoardSpace, pinned_tiles

_Changes: TypeAlias = dict[Cell, str]

_TRIES = 30
_LONGEST_STRETCH = 14


def edit(
    puzzle: GridPuzzle,
    route: Sequence[Cell],
    rng: Random,
    lock: Set[Cell] = frozenset(),
    targets: Sequence[Cell] = (),
) -> GridPuzzle | None:
    """Return a board that differs a little, if it is valid.

    ``route`` is the cells of its solution, and ``targets`` those to which a goal might move.
    """
    if implements(puzzle, HasVariations):
        return cast(GridPuzzle | None, if_valid(partial(puzzle.varied, rng)))
    space = space_of(type(puzzle))
    editor = _Editor(puzzle, space, route, rng, {*lock, *pinned_tiles(space, *puzzle.shape)})
    weights: dict[Callable[[], _Changes], float] = {editor.swap: 1}
    if editor.space.once:
        weights[editor.move_single] = 1
    if len(editor.space.fill) > 1:
        weights[editor.repaint] = 2
        if route:
            weights |= {editor.reroute: 5, editor.fill_unused: 1}
    goals = [cell for cell in puzzle.goal_cells if cell not in editor.lock]
    if goals and (free := [cell for cell in targets if cell not in editor.lock]):
        weights[partial(editor.move_goal, goals, free)] = 4
    return if_valid(
        partial(puzzle.with_tiles, rng.choices(list(weights), list(weights.values()))[0]())
    )


@dataclass
class _Editor:
    puzzle: GridPuzzle
    space: BoardSpace
    route: Sequence[Cell]
    rng: Random
    lock: Set[Cell]

    def swap(self) -> _Changes:
        (row, col), (rows, cols) = self._any_cell(), self.puzzle.shape
        down, right = self.rng.choice(list(COMPASS.values()))
        return self._swapped((row, col), ((row + down) % rows, (col + right) % cols))

    def move_single(self) -> _Changes:
        return self._swapped(self.rng.choice(self.puzzle.find(self.space.once)), self._any_cell())

    def move_goal(self, goals: Sequence[Cell], targets: Sequence[Cell]) -> _Changes:
        return self._swapped(self.rng.choice(goals), self.rng.choice(targets))

    def repaint(self) -> _Changes:
        cell = self._any_cell()
        return self._painted({cell: self.rng.choice(self.space.fill.replace(self._tile(cell), ""))})

    def reroute(self) -> _Changes:
        """Block a stretch of the route, and dig a longer corridor between its ends.

        Changes to single tiles rarely make a way longer without first breaking it.
        """
        used = set(self.route)
        for _ in range(_TRIES):
            first = self.rng.randrange(len(self.route))
            begin, *rest = self.route[first : first + self.rng.randint(3, _LONGEST_STRETCH)]
            end = rest.pop() if rest else begin
            old = set(rest) - {begin, end}
            corridor = self._dig(begin, end, used - old) if old else []
            if len(corridor) >= len(old) > 0 and set(corridor) != old:
                blocked = dict.fromkeys(old, self.rng.choice(self.space.fill[1:]))
                return self._painted(blocked | dict.fromkeys(corridor, self.space.fill[0]))
        return self._ring()

    def _dig(self, begin: Cell, end: Cell, avoid: set[Cell]) -> list[Cell]:
        """Dig a random way between two cells that touches neither itself nor ``avoid``."""
        rows, cols = self.puzzle.shape
        corridor = [begin]
        while end not in (ahead := neighbors(corridor[-1])):
            options = [
                cell
                for cell in ahead
                if 0 <= cell[0] < rows
                and 0 <= cell[1] < cols
                and cell not in avoid
                and avoid.intersection(neighbors(cell)) <= {corridor[-1], end}
            ]
            if not options or len(corridor) > _LONGEST_STRETCH:
                return []
            corridor.append(self.rng.choice(options))
            avoid.add(corridor[-1])
        return corridor[1:]

    def _ring(self) -> _Changes:
        """Clear a ring through a cell of the route, and block that cell."""
        row, col = self.rng.choice(self.route)
        height, width = self.rng.choice([(1, 1), (1, 1), (1, 2), (2, 1), (2, 2), (2, 3), (3, 2)])
        ring = [
            (r, c)
            for r in range(height + 1)
            for c in range(width + 1)
            if r in (0, height) or c in (0, width)
        ]
        down, right = self.rng.choice(ring)
        cleared = {(row - down + r, col - right + c): self.space.fill[0] for r, c in ring}
        return self._painted(cleared | {(row, col): self.rng.choice(self.space.fill[1:])})

    def fill_unused(self) -> _Changes:
        """Put obstacles beside the route, where open cells would become shortcuts."""
        (row, col), used = self.rng.choice(self.route), set(self.route)
        near = ((row + r, col + c) for r in range(-2, 3) for c in range(-2, 3))
        obstacle = self.rng.choice(self.space.fill[1:])
        return self._painted({cell: obstacle for cell in near if cell not in used})

    def _any_cell(self) -> Cell:
        return self.rng.randrange(self.puzzle.shape[0]), self.rng.randrange(self.puzzle.shape[1])

    def _tile(self, cell: Cell) -> str:
        return self.puzzle.rows[cell[0]][cell[1]]

    def _swapped(self, first: Cell, second: Cell) -> _Changes:
        if first in self.lock or second in self.lock:
            return {}
        return {first: self._tile(second), second: self._tile(first)}

    def _painted(self, changes: _Changes) -> _Changes:
        """Keep only the changes that are on the board and spare its single tiles."""
        rows, cols = self.puzzle.shape
        return {
            (row, col): tile
            for (row, col), tile in changes.items()
            if 0 <= row < rows
            and 0 <= col < cols
            and self._tile((row, col)) not in self.space.once
            and (row, col) not in self.lock
        }
