"""Drawing a puzzle's look."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.colors import to_rgb
from matplotlib.text import Text
from matplotlib.ticker import MaxNLocator
from scipy.spatial import KDTree

from analysis.plot.common.figures import GOAL, START, Style, paint, text_color
from analysis.plot.common.legend import Legend
from analysis.plot.common.marks import SMALLEST_FONT, Label, cell_text, lines, write_all
from analysis.plot.common.typography import size_of
from analysis.plot.on_board.cells import add_cells
from graphs.common.aliases import Cell
from graphs.common.containers import Array
from graphs.display.lattice import Lattice
from graphs.display.shapes import Point, shape_of
from graphs.display.theme import FAINT, INK, PALE_WALL, ink_on
from graphs.model.look import FLOOR, Look, Piece, is_on

_FEW_LETTERS = 16
_CORNERS = 0.31 * np.array([(-1, 1), (-1, -1), (1, 1), (1, -1)])
"""Where a letter may stand in a covered cell, the usual place first."""
_LETTER_RADIUS = 0.15


class BoardView:
    """A board on an Axes, where a square cell's center is ``(col, row)`` plus ``origin``."""

    def __init__(self, ax: Axes, look: Look, legend: Legend, origin: Point = (0, 0)) -> None:
        self.ax, self.look, self.legend, self.origin = ax, look, legend, origin
        self.lattice = Lattice(look)
        inches = np.array(ax.bbox.size)[::-1] / ax.figure.dpi
        self.cell_points = float(1.1 * 72 * min(inches / self.lattice.size))
        """About how large a cell will be once the figure is laid out."""
        self._corners = _CORNERS * (1 if self.lattice.is_square else 0.8)
        self._corner_letters: list[Text] = []
        self._central_letters: dict[Cell, Text] = {}
        self._marks: list[Point] = []

    def at(self, cell: Point) -> Point:
        """Return the point at which a piece on this cell stands."""
        return self.center((cell[0] + self.look.offset, cell[1] + self.look.offset))

    def center(self, cell: Point) -> Point:
        """Return the middle of a cell's tile."""
        x, y = self.lattice.at(cell)
        return x + self.origin[0], y + self.origin[1]

    def outlines(self, centers: Iterable[Point], scale: float = 1) -> Array:
        """Return the corners of a cell around each of these points."""
        around = scale * np.array(self.lattice.outline)
        return np.asarray(np.reshape(list(centers), (-1, 1, 2)) + around)

    def frame(self) -> None:
        """Fit the Axes to the board, and number its rows and columns."""
        (rows, cols), (height, width) = self.look.shape, self.lattice.size
        self.ax.set(xlim=(-0.5, width - 0.5), ylim=(height - 0.5, -0.5), aspect="equal")
        if not (
            self.lattice.is_square and self.lattice.has_grid
        ):  # a column of hexagons slants, and has no place on an axis
            self.ax.set(xticks=[], yticks=[], frame_on=False)
            return
        for axis, count in ((self.ax.xaxis, cols), (self.ax.yaxis, rows)):
            most = max(1, min(10, int(count * self.cell_points / 20)))
            ticks = MaxNLocator(most, integer=True, steps=[1, 2, 5, 10]).tick_values(0, count)
            numbers = [int(tick) for tick in ticks if 0 <= tick < count and tick % 1 == 0]
            axis.set_ticks([n + self.look.offset for n in numbers], list(map(str, numbers)))
        self.ax.tick_params(
            length=0,
            labelsize=size_of("cell number"),
            labelcolor=FAINT,
            labeltop=True,
            labelbottom=False,
            pad=2,
        )
        self.ax.spines[:].set_color(FAINT)
        self.ax.set_gid(self.ax.get_gid() or "board")
        self.ax.grid(False)

    def tiles(self, *, covered: bool = False, plain: bool = False, pale: bool = False) -> None:
        """Draw the tiles.

        Letters go to a corner if cells will be ``covered``, and ``plain`` leaves floors white.
        Walls are ``pale`` where they would drown what is drawn among them.
        """
        if not self.lattice.has_grid:
            return
        look, (left, top) = self.look, self.origin
        rows, cols = look.shape
        codes = np.frombuffer("".join(look.rows).encode("utf-32-le"), np.uint32).reshape(rows, cols)
        image = np.ones((rows, cols, 3))
        for char, tile in look.tiles.items():
            if to_rgb(paint(tile.color)) == to_rgb(FLOOR.color) or ord(char) not in codes:
                continue
            if tile.wall and pale:
                tile = tile._replace(color=PALE_WALL)
            if tile.wall or not plain:
                image[codes == ord(char)] = to_rgb(paint(tile.color))
            is_drawn = self.lattice.is_square or any(
                look.rows[row][col] == char for row, col in self.lattice.cells()
            )
            if is_drawn and (tile.wall or not plain or tile.label):
                self.legend.color(tile.name, tile.color, tile.label)
        self.image(image, 0, zorder=0)
        if self.cell_points >= 6 and self.lattice.is_square:
            xs, ys = np.arange(cols + 1) + left - 0.5, np.arange(rows + 1) + top - 0.5
            self.ax.vlines(xs, ys[0], ys[-1], color=FAINT, lw=0.4, alpha=0.5, zorder=0.5)
            self.ax.hlines(ys, xs[0], xs[-1], color=FAINT, lw=0.4, alpha=0.5, zorder=0.5)
        if look.fences:
            fence: Style = {"color": INK, "lw": float(np.clip(self.cell_points / 12, 1.2, 3.5))}
            tails, heads = np.add(self.lattice.fences(), self.origin).transpose(1, 0, 2)
            lines(self.ax, tails, heads, zorder=4.6, clip_on=False, gid="fences", **fence)
            self.legend.mark("thin wall", **fence)
        self._letters(codes, covered)

    def blank_cells(self) -> np.ma.MaskedArray[Any, Any]:
        """Make a grid for ``image`` that shows nothing. ``masked_all`` would hold stray bytes."""
        return np.ma.MaskedArray(np.zeros(self.look.shape), mask=True)

    def image(self, colors: np.ndarray, shift: float, **style: Any) -> None:
        """Fill each cell with a color, or with a number for the color map in ``style``."""
        if self.lattice.is_square:
            (left, top), (rows, cols) = np.add(self.origin, shift - 0.5), self.look.shape
            extent = left, left + cols, top + rows, top
            add_cells(self.ax, colors, extent, **style)
            return
        cells = self.lattice.cells()
        style["fc" if colors.ndim == 3 else "array"] = colors[tuple(np.transpose(cells))]
        outlines = list(self.outlines(map(self.center, cells)))
        hexagons = PolyCollection(outlines, ec=FAINT, lw=0.5, clip_on=False, **style)
        self.ax.add_collection(hexagons, autolim=False)

    def _letters(self, codes: np.ndarray, covered: bool) -> None:
        lettered = [ord(char) for char, tile in self.look.tiles.items() if tile.label]
        cells = np.argwhere(np.isin(codes, lettered)).tolist()
        if len(cells) > _FEW_LETTERS and self.cell_points * 0.3 < SMALLEST_FONT:
            return
        for row, col in cells:
            tile = self.look.tiles[self.look.rows[row][col]]
            is_white = to_rgb(paint(tile.color)) == to_rgb(FLOOR.color)
            if is_white and self.cell_points <= (
                26 if covered else 16
            ):  # no color to tell, and no room to spare
                continue
            in_corner = covered and self.cell_points > 16
            right, down = self._corners[0] if in_corner else (0, 0)
            x, y = self.center((row, col))
            at = x + right, y + down
            text = cell_text(
                self.ax, at, tile.label, 0.26 if covered else 0.45, ink_on(tile.color), 6
            )
            if covered or self.cell_points < 9:
                text.set(
                    bbox={"boxstyle": "square,pad=0.12", "fc": paint(tile.color), "ec": "none"}
                )
            text.set_zorder(4.5 if covered else 2)
            if in_corner:
                self._corner_letters.append(text)
            elif not self.look.offset:
                self._central_letters[row, col] = text

    def move_letters_from(self, tails: Array, heads: Array, stop_radius: float) -> None:
        """Put each letter in a corner that these lines, their ends and the marks leave free."""
        if not self._corner_letters or not len(tails):
            return
        along = np.linspace(0, 1, 8 * int(abs(heads - tails).max()) + 9)[:, None, None]
        lines = KDTree((tails + along * (heads - tails)).reshape(-1, 2))
        discs = KDTree([*tails, *heads, *self._marks])
        for letter in self._corner_letters:
            corners = letter.get_position() - self._corners[0] + self._corners
            room = np.minimum(lines.query(corners)[0], discs.query(corners)[0] - stop_radius)
            letter.set_position(corners[np.minimum(room, _LETTER_RADIUS).argmax()])

    def start(self, cell: Cell) -> None:
        self._corner_marks([cell], -1 if cell in self.look.goals else 1, "start", START, 0.2)

    def goals(self, cells: Iterable[Cell], name: str = "goal", hollow: bool = False) -> None:
        self._corner_marks(cells, 1, name, GOAL | {"mfc": "white"} if hollow else GOAL, 0.42)

    def _corner_marks(
        self, cells: Iterable[Cell], side: int, name: str, style: dict[str, object], size: float
    ) -> None:
        points = np.array([self.at(cell) for cell in cells if is_on(self.look, cell)])
        if len(points):
            size = float(np.clip(self.cell_points * size, 20 * size, 42 * size))
            # Routes keep to the other diagonal. A mark stays on its cell, however small.
            shift = min(1.1 * self._corners.max(), 0.5 - 0.33 * size / self.cell_points)
            points += np.array([side, -1]) * (shift if self.cell_points >= 12 else 0)
            self._marks += points.tolist()
            self.ax.plot(*points.T, ms=size, zorder=6.5, clip_on=False, gid=name, **style)  # type: ignore[arg-type]
            self.legend.mark(name, **style, ms=6 if style is START else 10)

    def explain(self, pieces: Iterable[Piece]) -> None:
        for piece in pieces:
            # A box's label names that box, but any other label stands for its color.
            letter = "" if piece.shape == "box" else piece.label
            self.legend.color(piece.name, piece.color, letter, piece.shape)

    def pieces(self, pieces: list[Piece]) -> None:
        self.explain(pieces)
        outlines, colors, edges, labels = [], [], [], []
        for piece in pieces:
            (x, y), shape = self.at(piece.cell), shape_of(piece)
            if shape.outline and piece.shape != "dot" and piece.cell in self._central_letters:
                self._central_letters.pop(piece.cell).remove()  # it would be hidden
            if shape.outline:
                outlines.append(np.add(shape.outline, (x, y)))
                colors.append(paint(piece.color))
                edges.append(INK if shape.has_edge else "none")
            if text := piece.label or self._hidden_number(piece):
                ink = text_color() if piece.shape == "text" else ink_on(piece.color)
                height = shape_of(piece._replace(label=text)).label_height
                labels.append(
                    Label((x + shape.label_at[0], y + shape.label_at[1]), text, height, ink)
                )
        width = min(1.0, self.cell_points / 30)
        shapes = PolyCollection(outlines, fc=colors, ec=edges, lw=width, zorder=5, gid="pieces")
        self.ax.add_collection(shapes, autolim=False)
        write_all(self.ax, labels, zorder=5.5)

    def _hidden_number(self, piece: Piece) -> str:
        """Return the number on the tile under a piece, unless that is in sight in a corner."""
        row, col = piece.cell
        is_on_tile = type(row) is type(col) is int and is_on(self.look, piece.cell)
        if self._corner_letters or self.look.offset or piece.shape != "circle" or not is_on_tile:
            return ""
        text = self.look.tiles[self.look.rows[row][col]].label
        return text if text[-1:].isdigit() else ""
