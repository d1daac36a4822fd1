"""The thumbnails by which puzzles and solutions show themselves in a notebook."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from graphs.display.shapes import Point, lanes, shape_of, star
from graphs.display.theme import FAINT, INK, PAPER, ROUTE, STAR, ink_on
from graphs.model.aliases import State
from graphs.model.look import Look, each_tile
from graphs.model.places import cell_of, is_located, look_in, look_of, pieces_of
from graphs.model.wording import as_markup

MAX_CELLS = 10_000
_CAPTION_HEIGHT = 20


def thumbnail(puzzle: object, states: Sequence[State], caption: str) -> str | None:
    """The board in the first state, with the way to the last. None if there is none to draw."""
    look = look_of(puzzle)
    if look is None or look.shape[0] * look.shape[1] > MAX_CELLS:
        return None
    rows, cols = look.shape
    scale = max(4, min(34, 300 // max(rows, cols)))
    parts = [*_board(look_in(puzzle, look, states[:1])), *_pieces(puzzle, look, states[0])]
    if len(states) > 1 and is_located(states[0]):
        route = [cell for cell, _ in groupby(cell_of(puzzle, state) for state in states)]
        points, lane_width = lanes(route)
        parts.append(
            f'<polyline points="{_points(points, look.offset, look.offset)}" fill="none" '
            f'stroke="{ROUTE}" stroke-width="{min(0.12, lane_width / 2):.3f}" '
            'stroke-linejoin="round"/>'
        )
    elif len(states) > 1:
        last = "".join(
            [*_board(look_in(puzzle, look, states[-1:])), *_pieces(puzzle, look, states[-1])]
        )
        parts.append(_text("→", (cols, (rows - 1) / 2), 0.6, INK))
        parts.append(f'<g transform="translate({cols + 1} 0)">{last}</g>')
        cols = 2 * cols + 1
    width, height = max(cols * scale, 7 * len(caption)) + 4, rows * scale + _CAPTION_HEIGHT + 4
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'font-family="sans-serif"><rect width="{width}" height="{height}" fill="{PAPER}"/>'
        f'<text x="2" y="14" font-size="12" fill="{INK}">{as_markup(caption)}</text>'
        f'<g transform="translate(2 {_CAPTION_HEIGHT + 2}) scale({scale}) translate(.5 .5)">'
        f"{''.join(parts)}</g></svg>"
    )


def _board(look: Look) -> Iterator[str]:
    rows, cols = look.shape
    for row, text in enumerate(look.rows):
        col = 0
        for char, run in groupby(text):
            length = len(list(run))
            yield (
                f'<rect x="{col - 0.5}" y="{row - 0.5}" width="{length}" height="1" '
                f'fill="{as_markup(look.tiles[char].color)}" shape-rendering="crispEdges"/>'
            )
            col += length
    grid = [f"M-.5 {row - 0.5}h{cols}" for row in range(rows + 1)]
    grid += [f"M{col - 0.5} -.5v{rows}" for col in range(cols + 1)]
    yield f'<path d="{"".join(grid)}" stroke="{FAINT}" stroke-width=".025"/>'
    for (row, col), tile in each_tile(look):
        if tile.label:
            yield _text(tile.label, (col, row), 0.45, ink_on(tile.color))
    for row, col in look.goals:
        yield _polygon(star((0.28, -0.28), 0.22), col + look.offset, row + look.offset, STAR)


def _pieces(puzzle: object, look: Look, state: State) -> Iterator[str]:
    for piece in pieces_of(puzzle, state):
        outline, (dx, dy), height = shape_of(piece)
        x, y = piece.cell[1] + look.offset, piece.cell[0] + look.offset
        yield _polygon(outline, x, y, piece.color)
        yield _text(piece.label, (x + dx, y + dy), height, ink_on(piece.color))


def _polygon(outline: Iterable[Point], x: float, y: float, color: str) -> str:
    return (
        f'<polygon points="{_points(outline, x, y)}" fill="{as_markup(color)}" '
        f'stroke="{INK}" stroke-width=".03"/>'
    )


def _points(points: Iterable[Point], dx: float, dy: float) -> str:
    return " ".join(f"{x + dx:.2f},{y + dy:.2f}" for x, y in points)


def _text(text: str, at: Point, height: float, color: str) -> str:
    # Scaled from a normal font size, since browsers round up tiny ones.
    return (
        f'<text transform="translate({at[0]:.2f} {at[1]:.2f}) scale({height / 16:.4f})" y="5.5" '
        f'font-size="16" text-anchor="middle" fill="{color}">{as_markup(text)}</text>'
    )
