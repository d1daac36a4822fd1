"""A picture of any state, drawn from its shape. It shows the data, and guesses no meaning.

A portrait has a look and pieces, so whatever draws a board draws it too. It is no board for maps
or layouts, as its cells are not places.
"""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from enum import Enum
from itertools import chain
from math import ceil
from numbers import Integral, Real
from string import digits
from typing import Any, NamedTuple
from zlib import crc32

from graphs.common.aliases import Cell, State
from graphs.display.naming import has_own_labels
from graphs.display.theme import COLORS
from graphs.model.look import FLOOR, PALETTE, Backing, Look, Piece, shade
from graphs.model.moves import first_states
from graphs.model.parts import Part, value_at
from graphs.model.places import require_look
from graphs.model.protocols import goal_states_of, name_of
from graphs.model.puzzle import Puzzle, as_state, is_puzzle
from graphs.model.states import fields, is_like, label, natural_order
from graphs.rules.record import original_of

_SAMPLE = 400
_MOST_CELLS, _LONGEST_SIDE, _LONGEST_LABEL = 900, 64, 14
_FEW_LETTERS = 10
_LETTERS_A_CELL, _NAME_LETTERS_A_CELL = 3.2, 5.2
_SYMBOL_COLORS = (*PALETTE, "#d55e00", "#a6d854", "#8c510a", "#fbb4ae", "#80cdc1", "#6b6b6b")
_BY_INITIAL = {name[0]: color for name, color in COLORS.items() if name not in ("black", "white")}
_BLANKS = ("", " ", "_", ".", "-")
_BLANK, _SLOT = "#eef0f3", "#c9cdd3"


class _NoPicture(Exception):
    """The states have a shape that is better written than drawn."""


class _Block(NamedTuple):
    """How one part of a state is drawn: its size in cells, and the pieces for a value."""

    height: int
    width: int
    pieces: Callable[[Any], Iterable[Piece]]
    stacks: Sequence[tuple[int, int, int]] = ()
    """The first column, the height and the width of each."""


class Portrait:
    """Stands in for a puzzle that has no look of its own. Make one with ``portrait_of``."""

    def __init__(
        self, puzzle: Any, sample: Sequence[State], states: Sequence[State], with_names: bool
    ) -> None:
        self.start, self.caption = states[0], name_of(puzzle)
        self._colors, self._with_names = _Colors(sample), with_names
        self.names: list[Piece] = []
        """The fields' names, on the row above the rest."""
        whole = Part([*sample, *states])
        if whole.kind not in ("set", "record") and not _are_rows(whole):
            raise _NoPicture
        self._block = block = self._block_of(whole)
        if not 1 < block.height * block.width <= _MOST_CELLS or max(block[:2]) > _LONGEST_SIDE:
            raise _NoPicture
        self.look = Backing(["." * block.width] * (block.height + bool(self.names)), {".": FLOOR})

    @property
    def is_strip(self) -> bool:
        return self._block.height == 1

    @property
    def stacks(self) -> list[tuple[int, int, int, int]]:
        """The first row, the first column, the height and the width of each stack."""
        return [(int(bool(self.names)), *stack) for stack in self._block.stacks]

    def values(self, state: State) -> list[Piece]:
        """List the pieces without the names, and with no row left for those."""
        return list(self._block.pieces(state))

    def pieces(self, state: State) -> list[Piece]:
        values = _shifted(self.values(state), bool(self.names), 0)
        return [piece._replace(identity=piece.cell) for piece in (*values, *self.names)]

    def _block_of(self, part: Part) -> _Block:
        if part.types == {frozenset} and _are_piles(piles := Part(part.members or [0], part.place)):
            stacks = self._stacks(part, piles)
            return stacks._replace(
                pieces=lambda held: stacks.pieces(sorted(held, key=natural_order))
            )
        if part.kind == "set" and (part.types == {frozenset} or _is_set_of_members(part)):
            return self._dots(part) if all(map(_is_cell, part.members)) else self._slots(part)
        if part.kind == "record":
            return self._side_by_side(part)
        if not _are_rows(part):
            return self._cell(part)
        items = Part(list(chain.from_iterable(part.distinct)) or [0], (*part.place, 0))
        if not _are_rows(items) and items.kind in ("number", "symbol") and _are_plain(items):
            return self._strip(part, items)
        if (_are_rows(items) or items.kind == "set") and _are_plain(Part(items.members)):
            return self._grid(part, items) if items.length else self._stacks(part, items)
        if part.length is None:
            raise _NoPicture
        return self._side_by_side(part)

    def _piece(self, value: Any, row: int, col: int, width: int) -> Piece:
        return Piece((row, col), "cell", self._colors.of(value), _text(value), size=(1, width))

    def _cell(self, part: Part, least_width: int = 1) -> _Block:
        width = max(_width_for(part.distinct), least_width)
        return _Block(1, width, lambda value: [self._piece(value, 0, 0, width)])

    def _strip(self, part: Part, items: Part) -> _Block:
        width, length = _width_for(items.distinct), max(map(len, part.distinct))

        def pieces(row: Sequence[Any]) -> Iterator[Piece]:
            for k in range(length):
                if k < len(row):
                    yield self._piece(row[k], 0, k * width, width)
                else:
                    yield _slot(0, k, width)

        return _Block(1, length * width, pieces)

    def _grid(self, part: Part, rows: Part) -> _Block:
        strip = self._strip(rows, Part(rows.members))

        def pieces(grid: Sequence[Any]) -> Iterator[Piece]:
            for number, row in enumerate(grid):
                yield from _shifted(strip.pieces(row), number, 0)

        return _Block(max(map(len, part.distinct)), strip.width, pieces)

    def _stacks(self, part: Part, stacks: Part) -> _Block:
        """Draw each row standing up, with its first item at the bottom."""
        width, height = _width_for(stacks.members), max(map(len, stacks.distinct))

        def pieces(piles: Sequence[Any]) -> Iterator[Piece]:
            for k, pile in enumerate(piles):
                items = sorted(pile, key=natural_order) if isinstance(pile, frozenset) else pile
                for level, row in enumerate(reversed(range(height))):
                    if level < len(items):
                        yield self._piece(items[level], row, k * width, width)
                    else:
                        yield _slot(row, k, width)

        count = max(map(len, part.distinct))
        return _Block(
            height, count * width, pieces, [(k * width, height, width) for k in range(count)]
        )

    def _dots(self, part: Part) -> _Block:
        cells: list[Cell] = part.members or [(0, 0)]
        (top, bottom), (left, right) = ((min(axis), max(axis)) for axis in zip(*cells))
        color = self._colors.of_set(part.place)

        def pieces(members: Iterable[Cell]) -> Iterator[Piece]:
            present = set(members)
            for row, col in cells:
                cell = int(row - top), int(col - left)
                yield Piece(cell, "circle", color) if (row, col) in present else _slot(*cell, 1)

        return _Block(int(bottom - top) + 1, int(right - left) + 1, pieces)

    def _slots(self, part: Part) -> _Block:
        width = _width_for(part.members)

        def pieces(members: Any) -> Iterator[Piece]:
            for k, member in enumerate(part.members):
                is_held = member in members
                yield self._piece(member, 0, k * width, width) if is_held else _slot(0, k, width)

        return _Block(1, len(part.members) * width, pieces)

    def _side_by_side(self, part: Part) -> _Block:
        """Draw a record's fields, or a tuple's unlike items. Only the whole state's have names."""
        blocks: list[tuple[Part, _Block, int]] = []
        inners, left, follows_value = list(part.parts()), 0, True
        is_named = self._with_names and part.kind == "record" and not part.place and len(inners) > 1
        longest = max(len(str(inner.place[-1])) for inner in inners) if is_named else 0
        usual = 2 if longest > _NAME_LETTERS_A_CELL else 1
        for inner in inners:
            name = str(inner.place[-1]) if is_named else ""
            least = max(usual, ceil(len(name) / _NAME_LETTERS_A_CELL))
            is_value = inner.kind in ("number", "symbol") and not _are_rows(inner)
            block = self._cell(inner, least) if is_value else self._block_of(inner)
            if blocks and not (is_value and follows_value):
                left += 1
            blocks.append((inner, block, left))
            width, follows_value = max(block.width, least), is_value
            if name:
                self.names.append(Piece((0, left), "text", "#ffffff", name, size=(1, width)))
            left += width

        def pieces(record: Any) -> Iterator[Piece]:
            for inner, block, left in blocks:
                yield from _shifted(block.pieces(value_at(inner.place[-1:], record)), 0, left)

        stacks = [(at + col, h, w) for _, block, at in blocks for col, h, w in block.stacks]
        return _Block(
            max((block.height for _, block, _ in blocks), default=0), left, pieces, stacks
        )


def _is_blank(value: object) -> bool:
    return value is None or (isinstance(value, str) and value in _BLANKS)


class _Colors:
    """Each value's color. That goes by the puzzle's first states, and so by no one picture."""

    def __init__(self, sample: Sequence[State]) -> None:
        values = sorted(set(chain.from_iterable(map(_atoms, sample))), key=natural_order)
        self._numbers = [value for value in values if _is_number(value)]
        symbols = [v for v in values if not _is_number(v) and not _is_blank(v)]
        letters = sorted({letter for word in symbols if isinstance(word, str) for letter in word})
        self._symbols = {symbol: k for k, symbol in enumerate(symbols)}
        self._letters = {c: k for k, c in enumerate(c for c in letters if c not in _BLANKS)}
        # An "r" that is drawn in green would mislead, where the letters could all name colors.
        lowered = {letter.lower() for letter in self._letters}
        self._are_initials = len(lowered) == len(self._letters) and lowered <= _BY_INITIAL.keys()
        self._sets: dict[object, str] = {}

    def of(self, value: Any) -> str:
        if _is_number(value):
            return shade(min(1, bisect_left(self._numbers, value) / max(len(self._numbers) - 1, 1)))
        if _is_blank(value):
            return _BLANK
        if isinstance(value, str) and len(value) == 1 and value in digits:
            return shade(int(value) / 9)
        if self._are_initials and value in self._letters:
            return _BY_INITIAL[value.lower()]
        if value in COLORS:
            return COLORS[value]
        number = self._symbols.get(value, self._letters.get(value))
        if number is None:
            number = crc32(label(value).encode(errors="replace"))
        return _SYMBOL_COLORS[number % len(_SYMBOL_COLORS)]

    def of_set(self, place: object) -> str:
        return self._sets.setdefault(place, _SYMBOL_COLORS[len(self._sets) % len(_SYMBOL_COLORS)])


def _atoms(value: Any) -> Iterator[Any]:
    if isinstance(value, tuple | frozenset):
        yield from chain.from_iterable(map(_atoms, value))
    elif (named := fields(value)).keys() != {"state"}:
        yield from chain.from_iterable(map(_atoms, named.values()))
    else:
        yield value


def portrait_of(
    puzzle: Puzzle | None, states: Sequence[State], *, with_names: bool = True
) -> Portrait | None:
    """Make a portrait that can draw these states, unless they are to be written as text."""
    if not states or has_own_labels(puzzle):
        return None
    with suppress(_NoPicture):
        return Portrait(puzzle, _first_states(puzzle) or states, states, with_names)
    return None


def pictured(puzzle: Any, look: Look | None, states: Sequence[State]) -> tuple[Any, Look]:
    """Return what draws these states, and its look: the puzzle if it has one, or a portrait."""
    if look is not None:
        return puzzle, require_look(puzzle)
    if (portrait := portrait_of(puzzle, states)) is None:
        raise ValueError(
            "this needs a picture of a state, and these are only text: give the puzzle a `look`, "
            "or use plot.solution or plot.state_graph"
        )
    return portrait, portrait.look


def _first_states(puzzle: Puzzle | None) -> list[State]:
    """List the states nearest to the puzzle's own start, and some of its goals."""
    if not is_puzzle(puzzle := original_of(puzzle)):
        return []
    goals = (as_state(puzzle, goal) for goal in (goal_states_of(puzzle) or [])[:_SAMPLE])
    return [
        *first_states(puzzle, _SAMPLE),
        *(goal for goal in goals if is_like(goal, puzzle.start)),
    ]


def _are_rows(part: Part) -> bool:
    """Say whether the values are tuples, or strings that outnumber their letters, unlike names."""
    if part.types != {str}:
        return all(issubclass(cls, tuple) for cls in part.types)
    if part.length is None and len(part.members) > _FEW_LETTERS:
        return False
    return max(map(len, part.distinct)) > 1 and len(part.distinct) > len(part.members)


def _are_piles(part: Part) -> bool:
    """Say whether the members of some sets are rows of varying length, as in the blocks world."""
    return _are_rows(part) and part.length is None and _are_plain(Part(part.members))


def _is_set_of_members(part: Part) -> bool:
    """Say whether sorted tuples have no repeats, and are not a fixed number of amounts or piles."""
    if any(len(set(row)) < len(row) for row in part.distinct):
        return False
    return all(map(_is_cell, part.members)) or (
        part.length is None and _are_plain(Part(part.members))
    )


def _are_plain(part: Part) -> bool:
    return not any(issubclass(cls, tuple | frozenset) for cls in part.types)


def _is_cell(value: Any) -> bool:
    is_pair = isinstance(value, tuple) and len(value) == 2
    return is_pair and all(isinstance(number, Integral) for number in value)


def _is_number(value: Any) -> bool:
    return isinstance(value, Real) and value == value


def _text(value: Any) -> str:
    return label(value.name if isinstance(value, Enum) else value) if value != "" else ""


def _width_for(values: Iterable[Any]) -> int:
    longest = max(map(len, map(_text, values)), default=1)
    if longest > _LONGEST_LABEL:
        raise _NoPicture
    return max(1, ceil(longest / _LETTERS_A_CELL))


def is_empty_place(piece: Piece) -> bool:
    return piece.color in (_BLANK, _SLOT)


def _slot(row: int, number: int, width: int) -> Piece:
    """Mark an empty place."""
    return Piece((row, number * width), "dot", _SLOT, size=(1, width))


def _shifted(pieces: Iterable[Piece], down: int, right: int) -> list[Piece]:
    return [piece._replace(cell=(piece.cell[0] + down, piece.cell[1] + right)) for piece in pieces]
