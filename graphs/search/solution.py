"""A way to a goal, and playing moves by the rules."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Generic

from graphs.display.thumbnails import ShowsThumbnail, Sketch, thumbnail
from graphs.model.moves import moves_of
from graphs.model.protocols import HasNotation, ReadsNotation, offers
from graphs.model.puzzle import Puzzle, S, require_puzzle
from graphs.model.wording import amount, brief, counted

_MOST_MOVES_PRINTED = 12

_MOST_LISTED = 30
_WORD = re.compile(r"\S+")


@dataclass(frozen=True, repr=False)
class Solution(ShowsThumbnail, Generic[S]):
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
        What its moves cost together. Where moves have no costs, this is its length.
    is_shortest
        False if a shorter, or cheaper, solution may exist, as after a greedy search.
    """

    moves: list[str]
    states: list[S] = field(repr=False)
    puzzle: Puzzle[S] | None = field(default=None, repr=False, compare=False)
    cost: float = field(default=-1, repr=False, compare=False, kw_only=True)
    is_shortest: bool = field(default=True, repr=False, compare=False, kw_only=True)

    def __post_init__(self) -> None:
        if self.cost == -1:
            object.__setattr__(self, "cost", len(self.moves))

    @property
    def length(self) -> int:
        """The number of moves."""
        return len(self.moves)

    def __str__(self) -> str:
        """Return the moves, in the puzzle's own notation if it has one."""
        if offers(self.puzzle, HasNotation):
            return str(self.puzzle.notation(self.moves))
        return " ".join(map(str, self.moves))

    def __repr__(self) -> str:
        if self.length <= _MOST_MOVES_PRINTED:
            cost = f", cost={self.cost!r}" * (self.cost != self.length)
            doubt = ", is_shortest=False" * (not self.is_shortest)
            return f"Solution(moves={self.moves!r}{cost}{doubt})"
        first = " ".join(map(str, self.moves[:6]))
        return f"<Solution of {size_in_words(self)}: {first} ... {self.moves[-1]}>"

    def _thumbnail(self) -> Sketch | None:
        return thumbnail(self.puzzle, self.states, f"Solved in {size_in_words(self)}", self.moves)

    def _summary(self) -> str:
        return repr(self)


def cost_of(solution: Solution | None) -> float | None:
    """Return the answer to a puzzle: what its solution costs, which is usually its length."""
    return None if solution is None else solution.cost


def size_in_words(solution: Solution) -> str:
    """Say how long a solution is, what it costs if that differs, and if it may not be the best."""
    words = counted(solution.length, "move")
    if solution.cost != solution.length:
        words += f", at a cost of {amount(solution.cost)}"
    return words if solution.is_shortest else f"{words}, perhaps not the best"


def replay(puzzle: Puzzle[S], moves: Iterable[str]) -> list[S]:
    """Play moves by the puzzle's rules.

    Parameters
    ----------
    puzzle
        Whose rules to play by.
    moves
        The names of the moves, or a solution as it prints, such as Sokoban's LURD.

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
    >>> replay(graphs.Monocycle("S.T"), "right forward")[-1]
    Rider(row=0, col=1, heading='east', color='black')
    """
    require_puzzle(puzzle)
    if isinstance(moves, str) and offers(puzzle, ReadsNotation):
        moves = puzzle.parse_moves(moves)
    states, legal_moves = [puzzle.start], moves_of(puzzle)
    if isinstance(moves, str):
        moves = _names_in(moves, lambda: [name for name, _ in legal_moves(states[-1])])
    for step, move in enumerate(moves, 1):
        legal = list(legal_moves(states[-1]))
        successors = [state for name, state in legal if name == move]
        if not successors:
            names = ", ".join(str(name) for name, _ in legal[:_MOST_LISTED]) or "none"
            raise ValueError(
                f"step {step}: {brief(move)} is illegal in {brief(states[-1])}; "
                f"legal moves: {names}{', ...' if legal[_MOST_LISTED:] else ''}"
            )
        states.append(successors[0])
    return states


def _names_in(text: str, legal_now: Callable[[], list[str]]) -> Iterator[str]:
    """Yield the moves in a text.

    Names may hold spaces, or have none between them, so the longest that is legal is taken.
    """
    place = 0
    while word := _WORD.search(text, place):
        fitting = [name for name in legal_now() if text.startswith(str(name), word.start())]
        name = max(filter(str, fitting), key=lambda name: len(str(name)), default=word[0])
        place = word.start() + len(str(name))
        yield name
