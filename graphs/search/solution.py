"""Solutions, and playing moves by the rules."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from graphs.display.thumbnails import thumbnail
from graphs.model.aliases import State
from graphs.model.protocols import HasNotation, offers
from graphs.model.puzzle import Puzzle
from graphs.model.wording import counted


@dataclass(frozen=True)
class Solution:
    """A way to a goal.

    Attributes
    ----------
    moves
        The names of the moves.
    states
        The states passed, from the start to the goal.
    puzzle
        The puzzle that it solves, if that is known.
    """

    moves: list[str]
    states: list[State] = field(repr=False)
    puzzle: Puzzle | None = field(default=None, repr=False, compare=False)

    @property
    def length(self) -> int:
        """The number of moves."""
        return len(self.moves)

    def __str__(self) -> str:
        """The moves, in the puzzle's own notation if it has one."""
        if offers(self.puzzle, HasNotation):
            return str(self.puzzle.notation(self.moves))
        return " ".join(map(str, self.moves))

    def _repr_svg_(self) -> str | None:
        return thumbnail(self.puzzle, self.states, f"Solved in {counted(self.length, 'move')}")


def replay(puzzle: Puzzle, moves: Iterable[str]) -> list[State]:
    """Play moves by the puzzle's rules.

    Parameters
    ----------
    puzzle
        Whose rules to play by.
    moves
        The names of the moves.

    Returns
    -------
    list
        The states passed, the start included.

    Raises
    ------
    ValueError
        Naming the step, counted from 1, at which a move is illegal.

    Examples
    --------
    >>> replay(graphs.Monocycle("S.T"), ["right", "forward"])[-1]
    Rider(row=0, col=1, heading='east', color='black')
    """
    states = [puzzle.start]
    for step, move in enumerate(moves, 1):
        legal = list(puzzle.moves(states[-1]))
        successors = [state for name, state in legal if name == move]
        if not successors:
            names = ", ".join(str(name) for name, _ in legal) or "none"
            raise ValueError(
                f"step {step}: {move!r} is illegal in {states[-1]!r}; legal moves: {names}"
            )
        states.append(successors[0])
    return states


def length_of(solution: Solution | None) -> int | None:
    return None if solution is None else solution.length
