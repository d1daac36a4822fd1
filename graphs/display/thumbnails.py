"""The thumbnails by which puzzles and solutions show themselves in a notebook."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from math import ceil, prod
from typing import NamedTuple

from graphs.display.legs import legs_by, telling_field
from graphs.display.shapes import Point, arc, lanes, shape_of, star
from graphs.display.sketch import Sketch, Stroke, Words
from graphs.display.theme import FAINT, INK, PAPER, ROUTE, STAR, ink_on
from graphs.model.aliases import Cell, State
from graphs.model.look import Look, each_tile
from graphs.model.places import cell_of, is_one_piece, look_in, look_of, pieces_of

MAX_CELLS = 10_000
_CAPTION_HEIGHT = 20
_GAP = 12
_WIDEST = 760
_GRID = "#d0d3d8"


def thumbnail(puzzle: object, states: Sequence[State], caption: str) -> Sketch | None:
    """The board in the first state, with the way to the last. None if there is none to draw."""
    start = states[0]
    rows = getattr(puzzle, "rows", None)
    if isinstance(rows, tuple) and sum(map(len, rows)) > MAX_CELLS:  # before a huge look is made
        return None
    look = look_of(puzzle)
    if look is None or prod(look.shape) > MAX_CELLS:
        return None
    if len(states) > 1 and is_one_piece(puzzle, start):
        legs = legs_by(states, telling_field(puzzle, states)).values()
        panels = [states[times[0] : times[-1] + 2] for times in legs]
    else:
        panels = [[start]] if len(states) == 1 else [[start], [states[-1]]]

    height, width = look.shape
    scale = max(4, min(34, (300 if len(panels) <= 2 else 170) // max(look.shape)))
    step = width * scale + _GAP, height * scale + _GAP
    across = min(len(panels), max(1, _WIDEST // step[0]))
    across = ceil(len(panels) / ceil(len(panels) / across))
    sketch = Sketch(
        max(across * step[0] - _GAP, 7 * len(caption)) + 4,
        ceil(len(panels) / across) * step[1] - _GAP + _CAPTION_HEIGHT + 4,
        [Words(caption, (2, 10), 12, INK, is_centered=False)],
    )
    for number, part in enumerate(panels):
        row, col = divmod(number, across)
        corner = 2 + col * step[0], _CAPTION_HEIGHT + 2 + row * step[1]
        sketch.shapes += _Panel(look_in(puzzle, look, part[:1]), corner, scale).draw(puzzle, part)
    return sketch


class _Panel(NamedTuple):
    look: Look
    corner: Point
    scale: int

    def draw(self, puzzle: object, states: Sequence[State]) -> Iterator[Stroke | Words]:
        yield from self._tiles()
        if len(states) > 1:
            yield from self._route(
                [cell for cell, _ in groupby(cell_of(puzzle, s) for s in states)]
            )
        shift, edge = self.look.offset, min(1, self.scale / 30)
        for row, col in self.look.goals:
            outline = star((col + shift + 0.28, row + shift - 0.28), max(0.22, 5 / self.scale))
            yield Stroke(self._pixels(outline), STAR, INK, 0.7)
        for piece in pieces_of(puzzle, states[0]):
            outline, label_at, height = shape_of(piece)
            x, y = piece.cell[1] + shift, piece.cell[0] + shift
            yield Stroke(self._pixels(outline, x, y), piece.color, INK, edge)
            (at,) = self._pixels([label_at], x, y)
            yield Words(piece.label, at, height * self.scale, ink_on(piece.color))

    def _tiles(self) -> Iterator[Stroke | Words]:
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
        frame = self._box(0, 0, cols, rows)
        yield Stroke([*frame, frame[0]], None, FAINT)
        for (row, col), tile in each_tile(self.look):
            if tile.label:
                (at,) = self._pixels([(col, row)])
                yield Words(tile.label, at, 0.45 * self.scale, ink_on(tile.color))

    def _route(self, cells: list[Cell]) -> Iterator[Stroke]:
        points, lane_width = lanes(cells)
        pixels = self._pixels(points, self.look.offset, self.look.offset)
        width = min(3.0, max(1.6, self.scale * lane_width / 3))
        yield Stroke(pixels, None, ROUTE, width)
        yield Stroke(arc(pixels[-1], width + 1, 0, 2 * math.pi), ROUTE)

    def _box(self, left: int, top: int, width: int, height: int) -> list[Point]:
        corners = (0, 0), (width, 0), (width, height), (0, height)
        return self._pixels(corners, left - 0.5, top - 0.5)

    def _pixels(self, points: Iterable[Point], dx: float = 0, dy: float = 0) -> list[Point]:
        (left, top), scale = self.corner, self.scale
        return [(left + (x + dx + 0.5) * scale, top + (y + dy + 0.5) * scale) for x, y in points]
