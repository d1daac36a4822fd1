"""A board and its pieces as JSON, for the explorer and the editor alike."""

from typing import Any, TypeAlias

import numpy as np

from graphs.display import theme
from graphs.display.motion import kind_of
from graphs.display.shapes import shape_of
from graphs.display.theme import ink_on
from graphs.model.look import PALETTE, Look, Piece, Tile
from graphs.model.states import label

Json: TypeAlias = dict[str, Any]


def theme_data() -> Json:
    names = ("RAMP", "INK", "PAPER", "FAINT", "ROUTE", "STAR", "LIVE", "DEAD")
    return {"palette": PALETTE} | {name.lower(): getattr(theme, name) for name in names}


def tile_data(tile: Tile) -> Json:
    return {**tile._asdict(), "ink": ink_on(tile.color)}


def look_data(look: Look) -> Json:
    return {
        "rows": list(look.rows),
        "tiles": {char: tile_data(tile) for char, tile in look.tiles.items()},
        "goals": list(look.goals),
        "offset": look.offset,
    }


def style_data(piece: Piece) -> Json:
    """All of a piece but its cell. Only a piece of the same ``kind`` is taken for it."""
    outline, label_at, height = shape_of(piece)
    return {
        "outline": np.round(outline, 3).tolist(),
        "labelAt": label_at,
        "labelHeight": height,
        "label": piece.label,
        "color": piece.color,
        "ink": ink_on(piece.color),
        "name": piece.name,
        "size": piece.size,
        "kind": label(kind_of(piece)),
    }


def piece_data(piece: Piece) -> Json:
    return {"style": style_data(piece), "row": piece.cell[0], "col": piece.cell[1]}
