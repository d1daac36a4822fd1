"""Playing moves by the rules."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise

from graphs.compile.table import Play
from graphs.model.aliases import State
from graphs.model.board_rules import BoardRules, placed, tiles_around
from graphs.model.protocols import ReadsNotation, offers
from graphs.model.puzzle import Puzzle, moves_of, require_puzzle
from graphs.model.wording import brief

_MOST_LISTED = 30
_WORD = re.compile(r"\S+")


def replay(puzzle: Puzzle, moves: Iterable[str]) -> list[State]:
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
    """Names may hold spaces, or have none between them: take the longest that is legal."""
    place = 0
    while word := _WORD.search(text, place):
        fitting = [name for name in legal_now() if text.startswith(str(name), word.start())]
        name = max(filter(str, fitting), key=lambda name: len(str(name)), default=word[0])
        place = word.start() + len(str(name))
        yield name


def is_legal(puzzle: BoardRules, play: Play) -> bool:
    """Does a play of a board puzzle keep to its rules, and win?"""
    for move, (state, after) in zip(play.moves, pairwise(play.states)):
        stepped = puzzle.step(placed(puzzle, state, 0, 0), move, tiles_around(puzzle, state[:2]))
        if stepped != (after[0] - state[0], after[1] - state[1], *after[2:]):
            return False
    return puzzle.is_goal(play.states[-1])
