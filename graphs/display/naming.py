"""Naming pieces and states in the words of their puzzle."""

from collections import Counter, defaultdict
from collections.abc import Hashable
from typing import cast

from graphs.common.aliases import Cell, State
from graphs.common.wording import listed
from graphs.model.look import Piece
from graphs.model.places import (
    caption_of,
    cells_under,
    changed_tiles,
    is_located,
    is_one_piece,
    look_of,
    pieces_of,
)
from graphs.model.protocols import UNNAMED, HasLabel, implements, name_of
from graphs.model.puzzle import Puzzle
from graphs.model.states import label, same_state, short_label, with_field_names


def name_of_piece(piece: Piece) -> str:
    """Name a piece by its label if that tells which it is, and otherwise as the legend does."""
    if piece.identity not in (None, piece.name) and piece.label.isalnum():
        return f"piece {piece.label}"
    return f"the {piece.name}"


def one_of(piece: Piece) -> str:
    """Speak of one of several like pieces, whose name may be that of them all."""
    is_plural = piece.name.endswith("s") and not piece.name.endswith("ss")
    return f"one of the {piece.name}" if is_plural else f"a {piece.name}"


def name_of_move(move: object, after: State, width: int = 18) -> str:
    """Name a move, unless it is only called by the state that it leads to."""
    return "" if is_unnamed(move, after) else short_label(move, width)


def is_unnamed(move: object, after: State) -> bool:
    return isinstance(move, Hashable) and same_state(move, after)


def has_own_labels(puzzle: Puzzle | None) -> bool:
    return implements(puzzle, HasLabel) and callable(puzzle.label)


def state_label(puzzle: Puzzle | None, state: State) -> str:
    """Write a state as its puzzle's ``label`` does, or else as its values."""
    if has_own_labels(puzzle) and type(state) is type(cast(Puzzle, puzzle).start):
        return label(cast(HasLabel, puzzle).label(state))
    return label(state)


def as_grid(puzzle: Puzzle | None, state: State) -> str:
    """Write a state as rows of text, if its board is small, and all but a blank have labels."""
    look = look_of(puzzle)
    if look is None or has_own_labels(puzzle) or not 1 < min(look.shape) <= max(look.shape) <= 6:
        return ""
    pieces = pieces_of(puzzle, state)
    if is_located(puzzle, state) or sum(not piece.label for piece in pieces) > 1:
        return ""
    texts = {cell: piece.label or "·" for piece in pieces for cell in cells_under(piece)}
    (rows, cols), width = look.shape, max(map(len, texts.values()), default=1)
    lines = ((texts.get((r, c), "·").rjust(width) for c in range(cols)) for r in range(rows))
    return "\n".join(map(" ".join, lines)) if len(pieces) > 1 else ""


def state_in_words(puzzle: Puzzle | None, state: State, width: int = 70) -> str:
    """Describe a state by its fields or, on a board with several pieces, by those that moved."""
    if has_own_labels(puzzle):
        return short_label(state_label(puzzle, state), width)
    if puzzle is None or look_of(puzzle) is None or type(state) is not type(puzzle.start):
        return with_field_names(state, width)
    if is_one_piece(puzzle, puzzle.start):
        return with_field_names(state, width)
    at_first, now = pieces_of(puzzle, puzzle.start), pieces_of(puzzle, state)
    arrived: defaultdict[str, list[Cell]] = defaultdict(list)
    alike = Counter(map(name_of_piece, now))
    for piece in now:
        if piece not in at_first:
            name = name_of_piece(piece)
            arrived[name if alike[name] == 1 else one_of(piece)].append(piece.cell)
    changes = [f"{name} at {listed(cells)}" for name, cells in arrived.items()]
    if len(now) < len(at_first):
        emptied = {piece.cell for piece in at_first} - {piece.cell for piece in now}
        if emptied:
            changes.append(f"nothing at {listed(sorted(emptied))}")
    if (caption := caption_of(puzzle, state)) != caption_of(puzzle, puzzle.start):
        changes.append(caption)
    before, after = changed_tiles(puzzle, puzzle.start), changed_tiles(puzzle, state)
    if not changes and (switched := sorted({cell for cell, _ in before.items() ^ after.items()})):
        changes = [f"other tiles at {listed(switched)}"]
    if not changes:
        return "the start" if state == puzzle.start else with_field_names(state, width)
    return short_label(", ".join(changes), width)


def own_name(puzzle: Puzzle | None) -> str:
    """Return a puzzle's name, which is empty if it was given none."""
    return "" if (name := name_of(puzzle)) == UNNAMED else name


def titled(puzzle: Puzzle | None, text: str) -> str:
    """Begin a title with the puzzle's name, if it has one."""
    name = own_name(puzzle)
    return f"{name}: {text}" if name else text[:1].upper() + text[1:]
