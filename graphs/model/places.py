"""Where a state is on its board. Every picture, map and search over boards asks here."""

from collections.abc import Iterator
from itertools import product

from graphs.model.aliases import Cell, State
from graphs.model.look import Look, Piece
from graphs.model.protocols import HasPieces, offers


def look_of(puzzle: object) -> Look | None:
    look = getattr(puzzle, "look", None)  # not `offers`, which would build a large look twice
    return look if isinstance(look, Look) else None


def require_look(puzzle: object) -> Look:
    look = look_of(puzzle)
    if look is None:
        raise ValueError(
            "this needs a board, and the puzzle has none: derive it from graphs.BoardPuzzle or "
            "give it a `look`; stats, state_graph, components and solution need no board"
        )
    if missing := set("".join(look.rows)) - look.tiles.keys():
        raise ValueError(f"the look's rows hold {min(missing)!r}, which its tiles leave out")
    return look


def is_located(state: State) -> bool:
    return hasattr(state, "row") and hasattr(state, "col")


def each_piece(puzzle: object, state: State) -> Iterator[Piece]:
    if offers(puzzle, HasPieces):
        return iter(puzzle.pieces(state))
    if not is_located(state):
        raise ValueError("a puzzle with a look needs pieces(state), or states with row and col")
    return iter([Piece((state.row, state.col))])


def pieces_of(puzzle: object, state: State) -> list[Piece]:
    return list(each_piece(puzzle, state))


def first_piece(puzzle: object, state: State) -> Piece:
    return next(each_piece(puzzle, state))


def cell_of(puzzle: object, state: State) -> Cell:
    """Where a state is on a map: its row and col, or else the cell of its first piece."""
    try:
        return state.row, state.col
    except AttributeError:
        return first_piece(puzzle, state).cell


def cells_under(piece: Piece) -> list[Cell]:
    (row, col), (height, width) = piece.cell, piece.size
    return list(product(range(row, row + height), range(col, col + width)))


def is_one_piece(puzzle: object, state: State) -> bool:
    """Is the state a single thing in a single place, as opposed to a player and boxes?"""
    return is_located(state) and len({piece.cell for piece in pieces_of(puzzle, state)}) == 1
