"""Where a state is on its board. Every picture, map and search over boards asks here."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import product
from numbers import Integral
from typing import Any

from graphs.common.aliases import Cell, State
from graphs.common.wording import brief
from graphs.model.found_pieces import FoundPieces, cell_fields
from graphs.model.look import FLOOR, PALETTE, Backing, Look, Piece, Tile, is_on, plain_tile
from graphs.model.parts import value_at
from graphs.model.protocols import FindsPieces, HasChangingTiles, HasPieces, implements
from graphs.model.puzzle import Puzzle
from graphs.model.states import field_columns, fields

NO_PIECE = Piece((-1, -1))


def look_of(puzzle: Puzzle | None) -> Look | None:
    look = getattr(puzzle, "look", None)  # not `implements`, which would build a large look twice
    if puzzle is None or not isinstance(look, Look):
        return None
    return _without_start_marks(puzzle, look)


def _without_start_marks(puzzle: Puzzle, look: Look) -> Look:
    """Make floor of each letter that has no look of its own, and lies only under pieces."""
    if look.offset or isinstance(look, Backing) or not implements(puzzle, HasPieces):
        return look
    cells = {cell for piece in puzzle.pieces(puzzle.start) for cell in cells_under(piece)}
    covered = Counter(look.rows[r][c] for r, c in cells - {*look.goals} if is_on(look, (r, c)))
    marks = [
        char
        for char, count in covered.items()
        if look.tiles.get(char)
        in (FLOOR._replace(label=char), *(Tile("tile", c, char) for c in PALETTE))
        and count == sum(row.count(char) for row in look.rows)
    ]
    return replace(look, tiles={**look.tiles, **dict.fromkeys(marks, FLOOR)}) if marks else look


def require_look(puzzle: Puzzle | None) -> Look:
    look = look_of(puzzle)
    if look is None:
        raise ValueError(
            "this needs a board, and the puzzle has none: pass board= to define, derive it from "
            "graphs.GridPuzzle or give it a `look`; stats, components, solution and the default "
            "layout of state_graph need no board"
        )
    if missing := set("".join(look.rows)) - look.tiles.keys():
        raise ValueError(f"the look's rows hold {min(missing)!r}, which its tiles leave out")
    return look


def found_pieces_of(puzzle: Puzzle | None) -> FoundPieces | None:
    return puzzle.found_pieces if implements(puzzle, FindsPieces) else None


def is_located(puzzle: Puzzle | None, state: State) -> bool:
    """Say whether a state has a cell of its own: that of a lone piece, or of the player."""
    if isinstance(getattr(puzzle, "__dict__", {}).get("look"), Backing):
        return False
    if all(isinstance(getattr(state, name, None), Integral) for name in ("row", "col")):
        return True
    found = found_pieces_of(puzzle)
    return found is not None and found.has_player


def place_fields(puzzle: Puzzle | None, state: State) -> tuple[str, ...]:
    """Name the fields that hold a state's own cell, and nothing else."""
    names = fields(state)
    if "row" in names and "col" in names:
        return "row", "col"
    found = found_pieces_of(puzzle)
    if found is None or not found.has_player:
        return ()
    place = found.things[0].place
    if not place:
        return cell_fields(state)
    return (str(place[0]),) if len(place) == 1 and len(fields(value_at(place, state))) == 2 else ()


def modes_of(puzzle: Puzzle | None, states: Sequence[State]) -> list[tuple[Any, ...]]:
    """List what each state holds besides its own cell."""
    if not states:
        return []
    columns = field_columns(states)
    for name in place_fields(puzzle, states[0]):
        del columns[name]
    return list(zip(*columns.values())) if columns else [()] * len(states)


def caption_of(puzzle: Puzzle | None, state: State) -> str:
    """Write what a state holds besides the pieces that were found in it."""
    found = found_pieces_of(puzzle)
    return found.caption(state) if found and found.are_drawn else ""


def each_piece(puzzle: Puzzle | None, state: State) -> Iterator[Piece]:
    if implements(puzzle, HasPieces):
        return iter(puzzle.pieces(state))
    if is_located(puzzle, state):
        return iter([Piece(cell_of(puzzle, state))])
    if implements(puzzle, HasChangingTiles):
        return iter(())
    raise ValueError(
        "a puzzle with a look needs pieces(state), tiles_at(state), or states with row and col"
    )


def pieces_of(puzzle: Puzzle | None, state: State) -> list[Piece]:
    return list(each_piece(puzzle, state))


def first_piece(puzzle: Puzzle | None, state: State) -> Piece:
    """Return the piece that stands for a state. Where there is none, it lies off the board."""
    return next(each_piece(puzzle, state), NO_PIECE)


def footprint(puzzle: Puzzle | None, *states: State) -> list[Cell]:
    """Return the cells that the first piece covers in these states."""
    return [cell for state in states for cell in cells_under(first_piece(puzzle, state))]


def cell_of(puzzle: Puzzle | None, state: State) -> Cell:
    """Find where a state is on a map: its row and col, or else the cell of its first piece."""
    row, col = getattr(state, "row", None), getattr(state, "col", None)
    if type(row) is int and type(col) is int:
        return row, col
    if isinstance(row, Integral) and isinstance(col, Integral):
        return int(row), int(col)
    return first_piece(puzzle, state).cell


def cells_under(piece: Piece) -> list[Cell]:
    (row, col), (height, width) = piece.cell, piece.size
    return list(product(range(row, row + height), range(col, col + width)))


def is_one_piece(puzzle: Puzzle | None, state: State) -> bool:
    """Say whether a state is a single thing in a single place, and not a player and boxes."""
    if not is_located(puzzle, state):
        return False
    if (found := found_pieces_of(puzzle)) and found.are_drawn:
        return found.is_lone
    return len({piece.cell for piece in pieces_of(puzzle, state)}) == 1


def changed_tiles(puzzle: Puzzle | None, state: State) -> Mapping[Cell, str]:
    return puzzle.tiles_at(state) if implements(puzzle, HasChangingTiles) else {}


def with_changes(look: Look, changes: Mapping[Cell, str]) -> Look:
    """Return the board with some tiles replaced."""
    if not changes:
        return look
    rows, tiles = list(look.rows), dict(look.tiles)
    for (row, col), char in changes.items():
        if not (is_on(look, (row, col)) and isinstance(char, str) and len(char) == 1):
            raise ValueError(
                "tiles_at returns {(row, col): character} for cells of the board, "
                f"not {brief({(row, col): char})}"
            )
        rows[row] = rows[row][:col] + char + rows[row][col + 1 :]
        tiles.setdefault(char, plain_tile(char))
    return replace(look, rows=rows, tiles=tiles)


def look_in(puzzle: Puzzle | None, look: Look, states: Iterable[State]) -> Look:
    """Return the board as it is in all of these states.

    A tile that differs among them stays as typed.
    """
    if not implements(puzzle, HasChangingTiles):
        return look
    common: dict[Cell, str] | None = None
    for state in states:
        changes = puzzle.tiles_at(state)
        common = dict(changes if common is None else common.items() & changes.items())
        if not common:
            break
    return with_changes(look, common or {})
