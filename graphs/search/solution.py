"""A way to a goal."""

from dataclasses import dataclass, field

from graphs.display.thumbnails import ShowsThumbnail, Sketch, thumbnail
from graphs.model.aliases import State
from graphs.model.protocols import HasNotation, offers
from graphs.model.puzzle import Puzzle
from graphs.model.wording import counted

_MOST_MOVES_PRINTED = 12


@dataclass(frozen=True, repr=False)
class Solution(ShowsThumbnail):
    """A way to a goal.

    Attributes
    ----------
    moves
        The names of the moves.
    states
        The states passed, from the start to the goal.
    puzzle
        The puzzle that it solves, if that is known.
    cost
        The sum of its edges' weights if it was solved with ``weight=``, and otherwise its length.
    """

    moves: list[str]
    states: list[State] = field(repr=False)
    puzzle: Puzzle | None = field(default=None, repr=False, compare=False)
    cost: float = field(default=-1, repr=False, compare=False, kw_only=True)

    def __post_init__(self) -> None:
        if self.cost == -1:
            object.__setattr__(self, "cost", len(self.moves))

    @property
    def length(self) -> int:
        """The number of moves."""
        return len(self.moves)

    def __str__(self) -> str:
        """The moves, in the puzzle's own notation if it has one."""
        if offers(self.puzzle, HasNotation):
            return str(self.puzzle.notation(self.moves))
        return " ".join(map(str, self.moves))

    def __repr__(self) -> str:
        if self.length <= _MOST_MOVES_PRINTED:
            return f"Solution(moves={self.moves!r})"
        first = " ".join(map(str, self.moves[:6]))
        return f"<Solution of {counted(self.length, 'move')}: {first} ... {self.moves[-1]}>"

    def _thumbnail(self) -> Sketch | None:
        return thumbnail(self.puzzle, self.states, f"Solved in {counted(self.length, 'move')}")

    def _summary(self) -> str:
        return repr(self)


def length_of(solution: Solution | None) -> int | None:
    return None if solution is None else solution.length
