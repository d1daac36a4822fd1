"""Finding the pieces in a state, for a puzzle that has a board and does not list them itself."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, cycle, islice
from numbers import Integral
from typing import Any, Literal, NamedTuple

from graphs.common.aliases import Cell, State
from graphs.common.wording import brief, ordinal
from graphs.model.look import COMPASS, PALETTE, Look, Piece, is_on
from graphs.model.parts import Part, Place, value_at
from graphs.model.states import fields, label

STATES_SAMPLED = 500
"""How many states are expanded to see what their parts are."""

_MOST_UNLIKE = 8
"""A state that is a longer tuple of cells is a group, and not so many different things."""
_COLORS = (PALETTE[1], PALETTE[0], *PALETTE[2:])
_WAYS = (COMPASS, COMPASS.values(), ("up", "right", "down", "left"), "nesw", "urdl", "^>v<")
_HEADINGS: Mapping[Any, str] = {word: way for words in _WAYS for word, way in zip(words, COMPASS)}


class Thing(NamedTuple):
    """A part of the states that is one piece, or a group of like pieces.

    The members of a group of *boxes* move. *Dots* only come or go, as coins do.
    """

    place: Place
    kind: Literal["single", "boxes", "dots"]
    piece: Piece = Piece((0, 0))
    heading: Place | None = None
    is_ordered: bool = False
    """Whether a member is known by its position in a tuple, as the segments of a snake are."""


@dataclass(frozen=True)
class FoundPieces:
    """Where the pieces are in a puzzle's states, and which parts are left over."""

    things: Sequence[Thing]
    """The player is first, if there is one."""
    has_player: bool
    others: Sequence[Place] = ()
    misfit: Cell | None = None
    """If the states fit the board only as ``(x, y)``, a pair that is no free ``(row, col)``."""
    are_drawn: bool = True
    """False if the puzzle lists pieces of its own, and only the player's cell is of use."""

    @property
    def is_transposed(self) -> bool:
        return self.misfit is not None

    @property
    def is_lone(self) -> bool:
        """Whether nothing moves but the player."""
        return self.has_player and all(thing.kind == "dots" for thing in self.things[1:])

    def player_cell(self, state: State) -> Cell:
        row, col = pair_in(value_at(self.things[0].place, state)) or (-1, -1)
        return (col, row) if self.is_transposed else (row, col)

    def cells(self, thing: Thing, state: State) -> list[Cell]:
        value = value_at(thing.place, state)
        members = [value] if thing.kind == "single" else value or ()
        cells = list(filter(None, map(pair_in, members)))
        if not thing.is_ordered:
            cells.sort()
        return [(col, row) for row, col in cells] if self.is_transposed else cells

    def pieces(self, state: State, look: Look) -> Iterator[Piece]:
        for number, thing in enumerate(self.things):
            style = list(thing.piece[1:])
            if thing.heading is not None:
                style[3] = _heading(value_at(thing.heading, state))
            is_player = self.has_player and not number
            for position, cell in enumerate(self.cells(thing, state)):
                if thing.is_ordered:
                    style[-1] = number, position
                if is_player or is_on(look, cell):
                    yield Piece._make((cell, *style))

    def require_upright(self, start: State) -> None:
        """Refuse to draw cells that fit only as ``(x, y)``, unless their fields are named so."""
        if self.misfit and not is_x_and_y(value_at(self.things[0].place, start)):
            raise ValueError(
                "on a board, a cell is a row and then a column, but a piece would stand on row "
                f"{self.misfit[0]}, column {self.misfit[1]}, which is no free cell. The states fit "
                "as (x, y): name the two fields so, swap them, or transpose the board"
            )

    def caption(self, state: State) -> str:
        """Write whatever a state holds besides its pieces."""
        words = []
        for place in self.others:
            text = label(value_at(place, state))
            words.append(f"{place[-1]} {text}" if place and isinstance(place[-1], str) else text)
        return ", ".join(words)


def no_piece_in(start: State) -> str:
    return (
        "to be drawn on a board, a state begins with a row and a column, or holds a (row, col) "
        f"that stays on the board, or a set of those. The start is {brief(start)}"
    )


def pair_in(value: Any) -> Cell | None:
    """Return the row and the column that a value holds by name, or else begins with."""
    if type(value) is not tuple:
        named = fields(value)
        has_names = "row" in named and "col" in named
        value = (named["row"], named["col"]) if has_names else tuple(named.values())
    if len(value) < 2:
        return None
    row, col = value[:2]
    if type(row) is int and type(col) is int:
        return row, col
    return (int(row), int(col)) if _is_whole(row) and _is_whole(col) else None


def _is_whole(number: object) -> bool:
    return isinstance(number, Integral) and not isinstance(number, bool)


def is_x_and_y(value: object) -> bool:
    return list(fields(value))[:2] == ["x", "y"]


def begins_with_cell(state: State, look: Look) -> bool:
    cell = pair_in(state)
    if cell is None:
        return False
    return is_on(look, cell) or (is_x_and_y(state) and is_on(look, cell[::-1]))


def cell_fields(value: object) -> tuple[str, ...]:
    """Name the two fields that ``pair_in`` reads."""
    names = tuple(fields(value))
    return ("row", "col") if "row" in names and "col" in names else names[:2]


def find_pieces(states: Sequence[State], look: Look, home: Cell | None = None) -> FoundPieces:
    """Find the pieces in a sample of states, of which the first is the start.

    The player is the cell that a state begins with, or else the piece that starts on ``home``, or
    else the first single one.
    """
    start = states[0]
    has_leading_cell = begins_with_cell(start, look)
    whole = Part([state for state in states if type(state) is type(start)])
    parts = list(_split(whole, has_leading_cell))
    singles = (part for part in parts if not part.place or _is_single(part))
    first = next((part for part in singles if all(map(pair_in, part.distinct))), None)
    misfit = None if first is None else _misfit(first.distinct, look)

    def is_on_board(value: object) -> bool:
        cell = pair_in(value)
        return cell is not None and is_on(look, cell[::-1] if misfit else cell)

    things, left = [Thing((), "single")] if has_leading_cell else [], []
    for part in parts[has_leading_cell:]:
        kind = _kind(part, is_on_board)
        # Beside a row and a column, two counts that begin at a wall are no cell.
        if kind == "single" and has_leading_cell and not _is_free(look, pair_in(part.values[0])):
            kind = None
        if kind is None:
            left.append(part)
        else:
            is_ordered = kind == "boxes" and part.kind == "sequence" and bool(part.length)
            things.append(Thing(part.place, kind, is_ordered=is_ordered))

    steady = {part.place for part in parts if None not in part.distinct}
    players = [thing for thing in things if thing.kind == "single" and thing.place in steady]
    if not has_leading_cell:
        players.sort(key=lambda thing: pair_in(value_at(thing.place, start)) != home)
    things.sort(key=lambda thing: thing not in players[:1])
    things, others = _with_headings(things, left, [part.place for part in parts])
    return FoundPieces(_dressed(things, bool(players)), bool(players), others, misfit)


def _split(part: Part, begins_with_cell: bool = False) -> Iterator[Part]:
    """Yield the parts that may be a piece, a group of them, or something else, in order."""
    has_items = part.kind == "record" or (part.length and str not in part.types)
    inner = list(part.parts()) if has_items else []
    if begins_with_cell or _is_single(part):
        yield part
        taken = cell_fields(next(value for value in part.distinct if value is not None))
        inner = [item for item in inner if str(item.place[-1]) not in taken]
    elif not inner or _is_group(part) or (part.place and not any(map(_holds_cells, inner))):
        yield part
        return
    for item in inner:
        yield from _split(item)


def _holds_cells(part: Part) -> bool:
    return any(_is_single(item) or _is_group(item) for item in _split(part))


def is_cell(value: object) -> bool:
    named = fields(value)
    return (len(named) == 2 or cell_fields(value) == ("row", "col")) and pair_in(value) is not None


def _is_single(part: Part) -> bool:
    """Say whether a part is a pair of whole numbers, or None for a piece that is gone."""
    present = [value for value in part.distinct if value is not None]
    return bool(present) and all(map(is_cell, present))


def _is_group(part: Part) -> bool:
    if not part.types <= {tuple, frozenset}:
        return False
    members = set(chain.from_iterable(part.distinct))
    if not members or not all(map(is_cell, members)):
        return False
    is_whole_state_of_few = not part.place and 0 < (part.length or 0) <= _MOST_UNLIKE
    return not is_whole_state_of_few or (part.kind == "set" and part.length != 2)


def _kind(part: Part, is_on_board: Callable[[object], bool]) -> Any:
    if _is_single(part):
        is_piece = all(is_on_board(value) for value in part.distinct if value is not None)
        return "single" if is_piece else None
    if not _is_group(part) or not all(map(is_on_board, part.members)):
        return None
    first, *later = map(frozenset, part.distinct)
    is_changed = any(cells != first for cells in later)
    return "dots" if is_changed and all(c <= first or c >= first for c in later) else "boxes"


def _is_free(look: Look, cell: Cell | None) -> bool:
    if cell is None or not is_on(look, cell):
        return False
    return not look.tiles[look.rows[cell[0]][cell[1]]].wall


def _misfit(values: Sequence[object], look: Look) -> Cell | None:
    cells = list(filter(None, map(pair_in, values)))
    if not all(_is_free(look, cell[::-1]) for cell in cells):
        return None
    return next((cell for cell in cells if not _is_free(look, cell)), None)


def _heading(value: Any) -> str | None:
    if isinstance(value, tuple):
        return _HEADINGS.get(pair_in(value)) if len(value) == 2 else None
    word = getattr(value, "name", value)  # that of an Enum
    return _HEADINGS.get(word.lower() if isinstance(word, str) else word)


def _with_headings(
    things: list[Thing], left: list[Part], order: list[Place]
) -> tuple[list[Thing], list[Place]]:
    """Give each heading to the single piece beside it. Return the parts that are still left."""
    by_place, others = {thing.place: thing for thing in things}, []
    for part in left:
        at = order.index(part.place)
        neighbors = map(by_place.get, order[max(at - 1, 0) : at + 2])
        beside = [t for t in neighbors if t and t.kind == "single" and t.heading is None]
        if beside and all(map(_heading, part.distinct)):
            by_place[beside[0].place] = beside[0]._replace(heading=part.place)
        else:
            others.append(part.place)
    return list(by_place.values()), others


def _dressed(things: list[Thing], has_player: bool) -> list[Thing]:
    """Give each thing a name, and a look that no other has."""
    names = [_name(thing, number, len(things)) for number, thing in enumerate(things)]
    singles = [name for name, thing in zip(names, things) if thing.kind == "single"]
    initials = [name[0].upper() for name in singles]
    if len(set(initials)) < len(singles) or not all(map(str.isalpha, initials)):
        initials = [str(number + 1) for number in range(len(singles))]
    letters = iter(initials)
    colors = chain(islice([Piece((0, 0)).color], has_player), cycle(_COLORS))
    dressed = []
    for thing, name, color in zip(things, names, colors):
        piece = Piece((0, 0), color=color, name=name)
        if thing.kind != "single":
            piece = piece._replace(shape="box" if thing.kind == "boxes" else "dot")
        elif len(singles) > 1:
            piece = piece._replace(label=next(letters), identity=name)
        dressed.append(thing._replace(piece=piece))
    return dressed


def _name(thing: Thing, number: int, count: int) -> str:
    if thing.place and isinstance(field := thing.place[-1], str):
        return field.replace("_", " ").strip() or "piece"
    if count == 1:
        return "piece"
    if thing.kind == "single":
        return f"{ordinal(number + 1)} piece" if number else "player"
    return thing.kind if count == 2 and number else f"{ordinal(number + 1)} pieces"
