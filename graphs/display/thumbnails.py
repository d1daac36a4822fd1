"""The SVG and PNG thumbnails by which puzzles and solutions show themselves in a notebook."""

import math
from base64 import b64encode
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from importlib.metadata import distribution
from io import BytesIO
from itertools import groupby
from math import ceil, prod
from typing import Any, NamedTuple

from graphs.common.aliases import Cell, State
from graphs.common.wording import as_markup
from graphs.display.lattice import Lattice
from graphs.display.motion import steps_of
from graphs.display.naming import name_of_move
from graphs.display.portraits import Portrait, portrait_of
from graphs.display.segments import route_in_legs
from graphs.display.shapes import Point, arc, lanes, shape_of, star
from graphs.display.theme import FAINT, INK, PAPER, ROUTE, STAR, ink_on
from graphs.model.look import Look, Piece, each_tile
from graphs.model.places import is_one_piece, look_in, look_of, pieces_of
from graphs.model.protocols import WalksFreely, implements
from graphs.model.puzzle import Puzzle

_OVERSAMPLING = 2

MAX_CELLS = 10_000
_CAPTION_HEIGHT = 20
_GAP = 12
_MOST_ROWS, _ROW_HEIGHT = 32, 22
_WIDEST = 760
_GRID = "#d0d3d8"


class Stroke(NamedTuple):
    points: Sequence[Point]
    fill: str | None
    line: str | None = None
    width: float = 1


class Words(NamedTuple):
    text: str
    at: Point
    height: float
    color: str
    is_centered: bool = True


@dataclass
class Sketch:
    """In pixels, with y growing downward."""

    width: int
    height: int
    shapes: list[Stroke | Words] = field(default_factory=list)

    def svg(self) -> str:
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{self.width}" height="{self.height}" '
            f'font-family="sans-serif" stroke-linejoin="round"><rect width="{self.width}" '
            f'height="{self.height}" fill="{PAPER}"/>{"".join(map(_as_svg, self.shapes))}</svg>'
        )

    def bundle(self) -> tuple[dict[str, str], dict[str, object]]:
        """Return the data and metadata of a notebook's output, which no sanitizer removes."""
        size = {"width": self.width, "height": self.height}
        return {"image/png": b64encode(self.png()).decode()}, {"image/png": size}

    def png(self) -> bytes:
        """Draw the sketch at twice its size, for sharp screens."""
        scale = 2 * _OVERSAMPLING
        from PIL import Image, ImageDraw  # only now, so that solving needs no pillow

        image = Image.new("RGB", (self.width * scale, self.height * scale), PAPER)
        pen = ImageDraw.Draw(image)
        for shape in self.shapes:
            if isinstance(shape, Words):
                _write(pen, shape, scale)
                continue
            points = [(x * scale, y * scale) for x, y in shape.points]
            if shape.fill:
                pen.polygon(points, shape.fill)
            if shape.line:
                outline = points + points[:1] if shape.fill else points
                pen.line(outline, shape.line, max(1, round(shape.width * scale)), "curve")
        image.reduce(_OVERSAMPLING).save(file := BytesIO(), "PNG")
        return file.getvalue()


def _write(pen: Any, words: Words, scale: int) -> None:
    x, y, size = words.at[0] * scale, words.at[1] * scale, words.height * scale
    if size >= 1 and words.text:
        anchor = "mm" if words.is_centered else "lm"
        pen.text((x, y), words.text, words.color, _font(round(size)), anchor)


@lru_cache(maxsize=16)
def _font(size: int) -> Any:
    """Load the font of the other pictures. Importing matplotlib to find it would take a second."""
    path = distribution("matplotlib").locate_file("matplotlib/mpl-data/fonts/ttf/DejaVuSans.ttf")
    from PIL import ImageFont

    return ImageFont.truetype(str(path), size)


def _as_svg(shape: Stroke | Words) -> str:
    if isinstance(shape, Words):
        # Scaled from a normal font size, since browsers round up tiny ones.
        place = f"translate({shape.at[0]:.1f} {shape.at[1]:.1f}) scale({shape.height / 16:.3f})"
        anchor = "middle" if shape.is_centered else "start"
        return (
            f'<text transform="{place}" y="5.5" font-size="16" fill="{as_markup(shape.color)}" '
            f'text-anchor="{anchor}">{as_markup(shape.text)}</text>'
        )
    points = " ".join(f"{x:.1f},{y:.1f}" for x, y in shape.points)
    fill, line = (as_markup(color or "none") for color in (shape.fill, shape.line))
    tag = "polygon" if shape.fill else "polyline"
    return (
        f'<{tag} points="{points}" fill="{fill}" stroke="{line}" stroke-width="{shape.width:.1f}"/>'
    )


def thumbnail(
    puzzle: Puzzle | None, states: Sequence[State], caption: str, moves: Sequence[str] = ()
) -> Sketch | None:
    """Sketch the board in the first state with the way to the last, if it can be drawn."""
    start = states[0]
    rows = getattr(puzzle, "rows", None)
    if isinstance(rows, tuple) and sum(map(len, rows)) > MAX_CELLS:  # before a huge look is made
        return None
    look = look_of(puzzle)
    if look is None and (portrait := portrait_of(puzzle, states)):
        return _portraits(portrait, states, caption, moves)
    if look is None or prod(look.shape) > MAX_CELLS:
        return None
    if len(states) > 1 and is_one_piece(puzzle, start):
        _, legs = route_in_legs(puzzle, look, states, moves)
        panels = [(leg.first, leg.cells) for leg in legs]
    else:
        panels = [(state, []) for state in _first_and_last(states)]

    sketch, blanks = _blank(look, len(panels), caption)
    for panel, (state, route) in zip(blanks, panels):
        pieces = pieces_of(puzzle, state)
        if state is states[-1] and moves and implements(puzzle, WalksFreely):
            _, pieces = steps_of(puzzle, look, states, moves)
        sketch.shapes += panel._replace(look=look_in(puzzle, look, [state])).draw(pieces, route)
    return sketch


def _portraits(
    portrait: Portrait, states: Sequence[State], caption: str, moves: Sequence[str]
) -> Sketch:
    """Sketch a row for each of a few strips, or else the first state and the last."""
    if not (portrait.is_strip and 1 < len(states) <= _MOST_ROWS):
        ends = _first_and_last(states)
        sketch, panels = _blank(portrait.look, len(ends), caption)
        for panel, state in zip(panels, ends):
            sketch.shapes += [panel.frame(), *panel.draw(portrait.pieces(state), [])]
        return sketch
    names = ["start", *map(name_of_move, moves, states[1:])]
    top, width = bool(portrait.names), portrait.look.shape[1]
    scale = min(_ROW_HEIGHT, _WIDEST // width)
    sketch = Sketch(
        max(scale * width + 7 * max(map(len, names)) + 12, 7 * len(caption) + 4),
        _CAPTION_HEIGHT + scale * (len(states) + top) + 4,
        [Words(caption, (2, 10), 12, INK, is_centered=False)],
    )
    panel = _Panel(portrait.look, Lattice(portrait.look), (2, _CAPTION_HEIGHT), scale)
    sketch.shapes += panel.draw(portrait.names, [])
    for row, (state, name) in enumerate(zip(states, names), top):
        y = _CAPTION_HEIGHT + scale * row
        sketch.shapes += panel._replace(corner=(2, y)).draw(portrait.values(state), [])
        sketch.shapes.append(Words(name, (scale * width + 8, y + scale / 2), 11, INK, False))
    return sketch


def _first_and_last(states: Sequence[State]) -> list[State]:
    return [states[0], states[-1]] if len(states) > 1 else [states[0]]


def board_sketch(look: Look, caption: str) -> Sketch | None:
    """Sketch a board with nothing on it, unless it is too large."""
    if prod(look.shape) > MAX_CELLS:
        return None
    sketch, (panel,) = _blank(look, 1, caption)
    sketch.shapes += panel.tiles()
    return sketch


def _blank(look: Look, count: int, caption: str) -> tuple[Sketch, list["_Panel"]]:
    """Make a sketch with its caption, and room for some boards."""
    lattice = Lattice(look)
    height, width = lattice.size
    scale = max(4, min(34, (300 if count <= 2 else 170) // max(look.shape)))
    step = ceil(width * scale) + _GAP, ceil(height * scale) + _GAP
    across = min(count, max(1, _WIDEST // step[0]))
    across = ceil(count / ceil(count / across))
    sketch = Sketch(
        max(across * step[0] - _GAP, 7 * len(caption)) + 4,
        ceil(count / across) * step[1] - _GAP + _CAPTION_HEIGHT + 4,
        [Words(caption, (2, 10), 12, INK, is_centered=False)],
    )
    places = (divmod(number, across) for number in range(count))
    corners = [(2 + col * step[0], _CAPTION_HEIGHT + 2 + row * step[1]) for row, col in places]
    return sketch, [_Panel(look, lattice, corner, scale) for corner in corners]


class _Panel(NamedTuple):
    look: Look
    lattice: Lattice
    corner: Point
    scale: int

    def draw(self, pieces: list[Piece], route: list[Cell]) -> Iterator[Stroke | Words]:
        if self.lattice.has_grid:
            yield from self.tiles()
        if route:
            yield from self._route(route)
        for cell in self.look.goals:
            outline = star((0.28, -0.28), max(0.22, 5 / self.scale))
            yield Stroke(self._around(cell, outline), STAR, INK, 0.7)
        for piece in pieces:
            outline, label_at, height, has_edge = shape_of(piece)
            if outline:
                edge, width = INK if has_edge else None, min(1, self.scale / 30)
                yield Stroke(self._around(piece.cell, outline), piece.color, edge, width)
            (at,) = self._around(piece.cell, [label_at])
            yield Words(piece.label, at, height * self.scale, ink_on(piece.color))

    def tiles(self) -> Iterator[Stroke | Words]:
        yield from self._squares() if self.lattice.is_square else self._hexagons()
        for ends in self.lattice.fences():
            yield Stroke(self._pixels(ends), None, INK, max(1.5, self.scale / 10))
        for cell, tile in each_tile(self.look):
            if tile.label:
                (at,) = self._pixels([self.lattice.at(cell)])
                yield Words(tile.label, at, 0.45 * self.scale, ink_on(tile.color))

    def _squares(self) -> Iterator[Stroke]:
        (rows, cols), tiles = self.look.shape, self.look.tiles
        for row, text in enumerate(self.look.rows):
            for char, run in groupby(range(cols), text.__getitem__):
                left, *others = run
                if tiles[char].color != PAPER:
                    yield Stroke(self._box(left, row, 1 + len(others), 1), tiles[char].color)
        if self.scale > 8:
            for row in range(1, rows):
                yield Stroke(self._box(0, row, cols, 0)[:2], None, _GRID, 0.5)
            for col in range(1, cols):
                yield Stroke(self._box(col, 0, 0, rows)[1:3], None, _GRID, 0.5)
        yield self.frame()

    def frame(self) -> Stroke:
        corners = self._box(0, 0, *self.look.shape[::-1])
        return Stroke([*corners, corners[0]], None, FAINT)

    def _hexagons(self) -> Iterator[Stroke]:
        for row, col in self.lattice.cells():
            color = self.look.tiles[self.look.rows[row][col]].color
            yield Stroke(self._pixels(self.lattice.polygon((row, col))), color, FAINT, 0.6)

    def _route(self, cells: list[Cell]) -> Iterator[Stroke]:
        points, lane_width = lanes(cells)
        pixels = [self._around((row, col), [(0, 0)])[0] for col, row in points]
        width = min(3.0, max(1.6, self.scale * lane_width / 3))
        yield Stroke(pixels, None, ROUTE, width)
        yield Stroke(arc(pixels[-1], width + 1, 0, 2 * math.pi), ROUTE)

    def _box(self, left: int, top: int, width: int, height: int) -> list[Point]:
        corners = (0, 0), (width, 0), (width, height), (0, height)
        return self._pixels((x + left - 0.5, y + top - 0.5) for x, y in corners)

    def _around(self, cell: Point, points: Iterable[Point]) -> list[Point]:
        """Return the pixels of points that are given from where a piece on this cell stands."""
        x, y = self.lattice.at((cell[0] + self.look.offset, cell[1] + self.look.offset))
        return self._pixels((x + dx, y + dy) for dx, dy in points)

    def _pixels(self, points: Iterable[Point]) -> list[Point]:
        (left, top), scale = self.corner, self.scale
        return [(left + (x + 0.5) * scale, top + (y + 0.5) * scale) for x, y in points]


class ShowsThumbnail:
    """A PNG goes with the SVG, which an untrusted notebook will not show."""

    def _thumbnail(self) -> Sketch | None:
        raise NotImplementedError

    def _summary(self) -> str:
        """Return one line, for when the repr is too long to read."""
        raise NotImplementedError

    def _repr_svg_(self) -> str | None:
        sketch = self._thumbnail()
        return sketch.svg() if sketch else None

    def _repr_mimebundle_(self, **_: object) -> tuple[dict[str, str], dict[str, object]]:
        text = {"text/plain": self._summary()}
        sketch = self._thumbnail()
        if sketch is None:
            return text, {}
        picture, metadata = sketch.bundle()
        return text | {"image/svg+xml": sketch.svg()} | picture, metadata

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(self._summary())


def sketch_of(shown: ShowsThumbnail) -> Sketch | None:
    return shown._thumbnail()
