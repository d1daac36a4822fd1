"""A small drawing as a list of shapes, which can be had as SVG or as PNG."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from io import BytesIO
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

from graphs.display.shapes import Point
from graphs.display.theme import PAPER
from graphs.model.wording import as_markup

_OVERSAMPLING = 2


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

    def png(self) -> bytes:
        """At twice the size, for sharp screens."""
        scale = 2 * _OVERSAMPLING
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


def _write(pen: ImageDraw.ImageDraw, words: Words, scale: int) -> None:
    x, y, size = words.at[0] * scale, words.at[1] * scale, words.height * scale
    if words.text == "✓":  # which Pillow's own font lacks
        tick = [
            (x - 0.3 * size, y),
            (x - 0.1 * size, y + 0.3 * size),
            (x + 0.35 * size, y - 0.3 * size),
        ]
        pen.line(tick, words.color, max(1, round(size / 8)))
    elif size >= 1:
        anchor = "mm" if words.is_centered else "lm"
        pen.text((x, y), words.text, words.color, ImageFont.load_default(size), anchor)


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
