"""Catching a board puzzle's rules that go by ``state.row`` or ``state.col``, which are always 0."""

from collections.abc import Callable, Hashable
from contextlib import suppress
from operator import index
from typing import Any, TypeAlias

from graphs.common.aliases import Cell, Nearby, State
from graphs.common.wording import brief

Ask: TypeAlias = Callable[[State, Nearby], Any]
"""Puts one question to the rules. The answer is a bool, None, or a next state and its cost."""

_MOST_MODES_PROBED = 500

CURES = (
    "If you meant real cells, write moves on a graphs.GridPuzzle, which has tile(row, col). If you "
    "meant offsets, write a plain 0 for state.row and state.col, and mark special cells with "
    "landmarks()"
)


class PositionCheck:
    """Refuses rules that would answer otherwise if they saw where the piece really stands.

    Each new situation is probed, after the rules have answered it, so that a memo keeps nothing of
    the probe. Once the position is seen to be used, which may be harmless, the rules are asked
    about every state both at (0, 0) and on its own cell.
    """

    def __init__(self) -> None:
        self.is_position_used = False
        self._probed: set[Hashable] = set()

    def is_due(self, mode: Hashable, situation: Hashable) -> bool:
        """Say whether to check a move with these tiles read: for the first modes, in each."""
        probed = self._probed
        news = (mode, situation) if len(probed) < _MOST_MODES_PROBED else situation
        if news in probed and not self.is_position_used:
            return False
        probed.update([news, situation])
        return True

    def verify(self, ask: Ask, state: State, tile: Nearby, name: str, move: str | None) -> None:
        """Refuse the rules of the class with this name, if their two readings differ here."""
        self.is_position_used = self.is_position_used or uses_position(ask, state, tile)
        if self.is_position_used and (answers := _differing_answers(ask, state, tile)):
            question = "whether it wins" if move is None else f"the move {move!r}"
            ours, theirs = (_in_words(*pair) for pair in zip(answers, [state[:2], (0, 0)]))
            raise ValueError(
                f"the rules of {name} depend on state.row or state.col, which are always 0 in "
                f"step, wins and step_cost. For the piece at {state[:2]} and {question}, they "
                f"answer {ours}, but on its real cell they would answer {theirs}. {CURES}"
            )


def _in_words(answer: Any, origin: Cell) -> str:
    if isinstance(answer, Exception):
        return f"with {type(answer).__name__}"
    if not isinstance(answer, tuple):
        return "that it is illegal" if answer is None else str(answer)
    after, cost = answer
    placed = _at(after, after[0] + origin[0], after[1] + origin[1])
    return brief(placed) + ("" if cost == 1 else f" at a cost of {cost}")


class _Unknown:
    """A row or a column. Anything but adding an offset, or taking it from another, is an error."""

    def __init__(self, offset: int = 0) -> None:
        self.offset = offset

    def __add__(self, step: int) -> "_Unknown":
        return _Unknown(self.offset + index(step))

    __radd__ = __add__

    def __sub__(self, other: Any) -> Any:
        return self.offset - other.offset if isinstance(other, _Unknown) else self + -other

    def __eq__(self, other: object) -> bool:
        return self.offset == other.offset if isinstance(other, _Unknown) else bool(self)

    def __bool__(self) -> bool:
        raise TypeError("the position is unknown")

    def __repr__(self) -> str:
        return repr(self.offset)


def uses_position(ask: Ask, state: State, tile: Nearby) -> bool:
    """Say whether the rules do more with a state's row and col than add offsets to them."""

    def tile_at(down: Any, right: Any) -> Any:
        return tile(getattr(down, "offset", down), getattr(right, "offset", right))

    try:
        answer = ask(_at(state, _Unknown(), _Unknown()), tile_at)
        if isinstance(answer, tuple):
            hash((answer[0][2:], answer[1]))  # which fails if a field or the cost is an _Unknown
    except Exception:
        return True
    return False


def _at(state: State, row: object, col: object) -> State:
    return tuple.__new__(type(state), (row, col, *state[2:]))


def _differing_answers(ask: Ask, state: State, tile: Nearby) -> tuple[Any, Any] | None:
    """Ask at (0, 0) and on the state's own cell. Offsets may differ by just that cell."""
    reads: list[Cell] = []
    new_reads: list[Cell] = []

    def is_shifted(ours: Cell, theirs: Cell) -> bool:
        return all(b in (a, a + shift) for a, b, shift in zip(ours, theirs, state[:2]))

    def noting(down: int, right: int) -> Any:
        reads.append((down, right))
        return tile(down, right)

    def repeating(down: int, right: int) -> Any:
        """Read as at (0, 0) did. A memo may have spared either call some of its reads."""
        read = next((r for r in reads if is_shifted(r, (down, right))), (down, right))
        if read in reads:
            del reads[: reads.index(read) + 1]
        elif not any(is_shifted(earlier, read) for earlier in first_reads):
            new_reads.append(read)
        return tile(*read)

    def at_real_cell(row: int, col: int) -> Any:
        return tile(row - state[0], col - state[1])

    centered = ask(at_origin := _at(state, 0, 0), noting)
    first_reads = list(reads)
    if isinstance(centered, tuple) and centered[0][:2] == state[:2]:
        return None  # on its own cell, `after == state` would hold by chance
    try:
        in_place = ask(state, repeating)
    except Exception as error:
        return centered, error
    if centered is None and new_reads:  # a test of the bounds may have come before any read
        with suppress(Exception):
            real = ask(state, at_real_cell)
            if isinstance(real, tuple) and real[0][:2] in new_reads and real[0][:2] != state[:2]:
                return centered, real
    stays = centered is None or (isinstance(centered, tuple) and centered[0][:2] == (0, 0))
    if stays and isinstance(in_place, tuple) and in_place[0] == at_origin:
        return None  # and here, it fails only because the state was moved
    if isinstance(centered, tuple) and isinstance(in_place, tuple):
        (after, cost), (other, other_cost) = centered, in_place
        is_alike = is_shifted(after[:2], other[:2]) and (after[2:], cost) == (other[2:], other_cost)
    else:
        is_alike = centered == in_place
    return None if is_alike else (centered, in_place)
