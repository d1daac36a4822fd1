"""Checks of a puzzle's board: its settings, the compiler's contract, and its look."""

from collections.abc import Iterator
from contextlib import suppress

from graphs.bases.board import BoardPuzzle
from graphs.bases.checks.sample import Finding, Sample, first_disagreement
from graphs.bases.grid import GridPuzzle
from graphs.compile.budget import Budget
from graphs.compile.limits import Limits
from graphs.compile.obstacles import CannotSpread, can_spread
from graphs.compile.spread import spread_rules
from graphs.display.shapes import shape_of
from graphs.display.theme import ink_on
from graphs.model.errors import TooManyStates
from graphs.model.places import changed_tiles, look_of, pieces_of, with_changes
from graphs.model.puzzle import Puzzle
from graphs.model.settings import settings_of

_LOST_SETTINGS = (
    "a copy made by with_tiles plays differently from {}, so repairs and design would too: pass "
    "every setting to the constructor, or make the class a frozen dataclass"
)
_NOT_LOCAL = (
    "the rules answer differently for {} than in the same surroundings elsewhere: step and wins "
    "may depend only on the memory, the tiles that they read and the puzzle's settings"
)
_KEY = "the rules read the setting {}, which rules_key leaves out, so boards would share answers"
_NO_TILE = "the look's rows hold {}, which its tiles leave out: give every character a Tile"
_RAGGED = "the look's rows are not all of one length"


def check_board(puzzle: Puzzle, sample: Sample) -> Iterator[Finding]:
    if isinstance(puzzle, GridPuzzle):
        copy = puzzle.with_tiles({})
        state = puzzle.start if copy.start != puzzle.start else first_disagreement(copy, sample)
        if state is not None:
            yield _LOST_SETTINGS, (state,)
    if isinstance(puzzle, BoardPuzzle) and can_spread(puzzle):
        yield from _check_spread(puzzle, sample)
        yield from _check_rules_key(puzzle, sample)


def _check_spread(puzzle: BoardPuzzle, sample: Sample) -> Iterator[Finding]:
    with suppress(CannotSpread, TooManyStates):
        table = spread_rules(puzzle, Limits.of("scipy", None), Budget())
        for ids in table.reached[: len(sample), None]:
            (state,), (_, targets, moves) = table.states(ids), table.edges(ids)
            answer = list(zip(table.move_names[moves], table.states(targets))), table.wins(ids)[0]
            if answer != sample.get(state):
                yield _NOT_LOCAL, (state,)
                return


def _check_rules_key(puzzle: BoardPuzzle, sample: Sample) -> Iterator[Finding]:
    """Watch which settings the rules read, and which the key does."""
    if "rules_key" not in vars(type(puzzle)) or puzzle.rules_key() is None:
        return
    read: set[str] = set()

    def watching(self: object, name: str) -> object:
        read.add(name)
        return object.__getattribute__(self, name)

    kind = type("Watched", (type(puzzle),), {"__getattribute__": watching})
    watched: BoardPuzzle = object.__new__(kind)
    vars(watched).update(vars(puzzle))
    watched.rules_key()
    in_key = set(read)
    first_disagreement(watched, sample)
    for name in settings_of(puzzle):
        if name in read - in_key - {"move_names", "wall", "goal_tiles"}:
            yield _KEY, (name,)


def check_look(puzzle: Puzzle, sample: Sample) -> Iterator[Finding]:
    look = look_of(puzzle)
    if look is None:
        return
    if len(set(map(len, look.rows))) > 1:
        yield _RAGGED, ()
    for char in sorted(set("".join(look.rows))):
        if char in look.tiles:
            ink_on(look.tiles[char].color)
        else:
            yield _NO_TILE, (char,)
    for state in sample:
        with_changes(look, changed_tiles(puzzle, state))
    for piece in (piece for state in sample for piece in pieces_of(puzzle, state)):
        shape_of(piece)
        ink_on(piece.color)
