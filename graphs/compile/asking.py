"""Putting one question to a board puzzle's rules, and watching which tiles they read."""

from collections.abc import Hashable, Sequence
from typing import NamedTuple, TypeAlias

from graphs.compile.obstacles import CannotSpread
from graphs.compile.terrain import OUTSIDE, Terrain
from graphs.compile.watchdog import MAX_LINES, Overrun, Watchdog
from graphs.compile.window import REACH
from graphs.model.aliases import Cell, State
from graphs.model.board_rules import require_step
from graphs.model.wording import brief

Memory: TypeAlias = tuple[Hashable, ...]
"""A state without its row and col."""


class Answer(NamedTuple):
    read: dict[Cell, int]
    """The kinds of the tiles read, by offset, in order."""
    after: State
    """The state after the move, or the state itself if it wins. None is "no"."""


def ask(
    terrain: Terrain, tiles: Sequence[Hashable], place: int, memory: Memory, move: str | None
) -> Answer:
    """Ask for a move's result or, with no move, whether the state wins.

    The situation may be one that no game reaches, so whatever goes wrong only ends the spreading.
    If a game does reach it, the walk meets the same fault.
    """
    puzzle, read, watchdog = terrain.puzzle, {}, Watchdog()
    is_too_far = False

    def tile(down: int, right: int) -> Hashable:
        nonlocal is_too_far
        if watchdog.lines > MAX_LINES:
            raise Overrun
        if abs(down) > REACH or abs(right) > REACH:
            is_too_far = True  # noted and not raised, as the rules might catch it
            return tiles[OUTSIDE]
        kind = read[down, right] = terrain.kinds.item(place + down * terrain.stride + right)
        return tiles[kind]

    state = tuple.__new__(puzzle.State, (0, 0, *memory))
    try:
        with watchdog:
            result = puzzle.wins(state, tile) if move is None else puzzle.step(state, move, tile)
        after: State = (state if result else None) if move is None else result
        if after is not None:
            require_step(puzzle, after)
            hash(after)
            if after[:2] != (0, 0):
                tile(*after[:2])
                after = None if read.get(after[:2]) == OUTSIDE else after
    except Overrun:
        after = None
    except Exception as error:
        if not is_too_far:
            raise CannotSpread(f"the rules raised {brief(error)}") from error
    if is_too_far:
        raise CannotSpread(f"the rules look over {REACH} cells away")
    if watchdog.lines > MAX_LINES:
        raise CannotSpread("the rules seem never to end in some situation")
    return Answer(read, after)
