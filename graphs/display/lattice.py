"""Where the cells of a board lie, squares or hexagons, for matplotlib, SVG and the browser."""

from collections.abc import Sequence
from math import cos, pi, sin, sqrt

from graphs.common.aliases import Cell
from graphs.display.shapes import Point
from graphs.model.look import Backing, Look

_SQUARE = ((-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5))
_HEXAGON = tuple((sin(k * pi / 3) / sqrt(3), cos(k * pi / 3) / sqrt(3)) for k in range(6))


class Lattice:
    """A board's geometry. Neighboring cells are 1 apart, and its corner is at ``(-0.5, -0.5)``.

    ``outline`` is a cell's, around its center. ``spans`` has, for each row, the columns that are
    drawn, and ``size`` is the board's height and width.
    """

    def __init__(self, look: Look) -> None:
        self._look, self.is_square = look, look.lattice == "square"
        self.has_grid = not isinstance(look, Backing)
        rows, cols = look.shape
        self.outline: Sequence[Point] = _SQUARE if self.is_square else _HEXAGON
        self.skew, self.row_height = (0.0, 1.0) if self.is_square else (-0.5, sqrt(3) / 2)
        self.spans = [range(cols) if self.is_square else _inner(look, text) for text in look.rows]
        ends = [
            col + self.skew * row
            for row, span in enumerate(self.spans)
            if span
            for col in (span[0], span[-1])
        ] or [0]
        overhang = max(y for _, y in self.outline) - 0.5
        self.first: Point = -min(ends), overhang
        """The center of the cell (0, 0)."""
        self.size = (rows - 1) * self.row_height + 1 + 2 * overhang, max(ends) - min(ends) + 1

    def at(self, cell: Point) -> Point:
        """Return the ``(x, y)`` of a row and a column, which may be fractions."""
        row, col = cell
        return self.first[0] + col + self.skew * row, self.first[1] + self.row_height * row

    def cells(self) -> list[Cell]:
        return [(row, col) for row, span in enumerate(self.spans) for col in span]

    def polygon(self, cell: Point, scale: float = 1) -> list[Point]:
        x, y = self.at(cell)
        return [(x + scale * dx, y + scale * dy) for dx, dy in self.outline]

    def fences(self) -> list[tuple[Point, Point]]:
        """Return the two ends of each fence."""
        half, found = (0.5 if self.is_square else 0.5 / sqrt(3)), []
        for pair in sorted(self._look.fences):
            (x, y), (other_x, other_y) = map(self.at, pair)
            middle_x, middle_y = (x + other_x) / 2, (y + other_y) / 2
            dx, dy = half * (y - other_y), half * (other_x - x)
            found.append(((middle_x - dx, middle_y - dy), (middle_x + dx, middle_y + dy)))
        return found


def _inner(look: Look, text: str) -> range:
    """Return the columns of a row without the walls that pad its two ends."""
    free = [col for col, char in enumerate(text) if not look.tiles[char].wall]
    return range(free[0], free[-1] + 1) if free else range(0)
