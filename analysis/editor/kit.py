"""What the editor offers for a puzzle: its brushes, the fields of its settings, its overlays."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Literal, cast, get_args, get_origin

from analysis.explorer.data import Json, look_data, theme_data, tile_data
from graphs.bases.grid import GridPuzzle
from graphs.display.thumbnails import MAX_CELLS
from graphs.formats.rows import usual_tiles
from graphs.formats.settings import typed_value
from graphs.model.look import FLOOR, Brush, Look, Piece, Tile, is_on, plain_tile
from graphs.model.places import cells_under, is_located, pieces_of, require_look
from graphs.model.protocols import HasBrushes, implements
from graphs.model.settings import NO_DEFAULT, annotation_of, setting_defaults, settings_of


def kit_for(puzzle: GridPuzzle) -> Json:
    look, pieces = require_look(puzzle), _pieces_by_tile(puzzle)
    if implements(puzzle, HasBrushes) and callable(puzzle.brushes):
        brushes = list(puzzle.brushes())
    else:
        brushes = list(_usual_brushes(puzzle, look.tiles, pieces))
    stacks = [(b.tile, under, both) for b in brushes for under, both in b.over.items()]
    chars = {*"".join(puzzle.rows), *(b.tile for b in brushes), *(both for *_, both in stacks)}
    tiles = {char: look.tiles.get(char) or plain_tile(char) for char in sorted(chars)}
    # Where there are no pieces to draw, their tiles must show them.
    bare = {char: _as_seen(char, tile, pieces.get(char), puzzle) for char, tile in tiles.items()}
    return {
        "kind": id(type(puzzle)) % 2**32,
        "name": type(puzzle).__name__,
        "theme": theme_data(),
        "look": look_data(replace(look, rows=[" "], tiles=tiles, goals=())),
        "bareTiles": {char: tile_data(tile) for char, tile in bare.items()},
        "floor": puzzle.floor,
        "brushes": [_brush_data(brush, puzzle) for brush in brushes],
        "stacks": stacks,
        "fields": [
            {"name": name, "choices": _choices(type(puzzle), name)}
            for name in typed_settings(puzzle)
        ],
        "pins": _pins(puzzle, look),
        "overlays": overlays_for(puzzle),
        "mostCells": MAX_CELLS,
    }


def _brush_data(brush: Brush, puzzle: GridPuzzle) -> Json:
    is_new = brush.role == "body" and not puzzle.find(brush.tile)
    return {"tile": brush.tile, "name": brush.name, "role": brush.role, "isNew": is_new}


def _pieces_by_tile(puzzle: GridPuzzle) -> Mapping[str, Piece]:
    """Find the tiles that put a piece on the board, each with such a piece."""
    look = Look(puzzle.rows, {})
    found = {
        puzzle.rows[row][col]: piece
        for piece in reversed(pieces_of(puzzle, puzzle.start))
        for row, col in cells_under(piece)
        if is_on(look, (row, col))
    }
    covered = {cell for piece in pieces_of(puzzle, puzzle.start) for cell in cells_under(piece)}
    return {
        char: piece
        for char, piece in found.items()
        if char not in (puzzle.floor, puzzle.wall) and covered.issuperset(puzzle.find(char))
    }


def _usual_brushes(
    puzzle: GridPuzzle, tiles: Mapping[str, Tile], pieces: Mapping[str, Piece]
) -> Iterator[Brush]:
    things = puzzle.goal_tiles + "".join(pieces) + (puzzle.space.once if puzzle.space else "")
    chars = puzzle.floor + puzzle.wall + usual_tiles(type(puzzle)) + "".join(puzzle.rows)
    names = set[str]()
    for char in dict.fromkeys(chars):
        name = tiles[char].name if char in tiles else "tile"
        if name in ("floor", "tile") and char != puzzle.floor:
            name = _name_by_use(puzzle, char, pieces.get(char))
        name = f"{name} {char}" if name in names else name
        names.add(name)
        if char in puzzle.markers:
            yield Brush(char, name, "marker")
        else:
            yield Brush(char, name, "thing" if char in things else "ground")


def _name_by_use(puzzle: GridPuzzle, char: str, piece: Piece | None) -> str:
    if char in puzzle.goal_tiles:
        return "goal"
    if piece is None:
        return f"tile {char}"
    return "start" if len(pieces_of(puzzle, puzzle.start)) == 1 else piece.name


def _as_seen(char: str, tile: Tile, piece: Piece | None, puzzle: GridPuzzle) -> Tile:
    """Return a look by which a tile can be told from floor."""
    if tile.wall or char == puzzle.floor:
        return tile
    if piece is not None and piece.shape in ("circle", "box"):
        return Tile(piece.name, piece.color, char)
    return tile._replace(label=char) if tile.color == FLOOR.color and not tile.label else tile


def typed_settings(puzzle: GridPuzzle) -> dict[str, str]:
    """Write each setting as it would be typed. One that cannot be typed is left out."""
    texts, puzzle_class = {}, cast(type, type(puzzle))
    for name, value in (setting_defaults(puzzle_class) | settings_of(puzzle)).items():
        if value is NO_DEFAULT:
            continue
        plain = ", ".join(map(str, value)) if isinstance(value, tuple) else str(value)
        for text in (repr(value), plain):
            with suppress(ValueError):
                if (typed_value(puzzle_class, name, text) == value) is True:
                    texts[name] = text
    return texts


def _choices(puzzle_class: type, name: str) -> list[str]:
    annotation = annotation_of(puzzle_class, name)
    if annotation is bool:
        return ["False", "True"]
    return list(map(str, get_args(annotation))) if get_origin(annotation) is Literal else []


def _pins(puzzle: GridPuzzle, look: Look) -> list[str]:
    """Name the settings that are the cell of a piece or a goal, and so can be dragged."""
    cells = [*look.goals, *(piece.cell for piece in pieces_of(puzzle, puzzle.start))]
    settings = settings_of(puzzle)
    return [name for name in typed_settings(puzzle) if settings.get(name) in cells]


def overlays_for(puzzle: GridPuzzle) -> list[tuple[str, str]]:
    """List the overlays that have something to show, each with its title."""
    if is_located(puzzle, puzzle.start):
        return [("route", "Route"), ("reachability", "Reachability"), ("what-if", "What if")]
    return [("none", "No overlay"), ("what-if", "What if")]
