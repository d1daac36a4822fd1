"""Finding the usual mistakes in a puzzle's rules."""

import copy
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

import numpy as np

from graphs.bases.board import BoardPuzzle
from graphs.bases.spelling import misspellings
from graphs.compile.budget import Budget
from graphs.compile.limits import Limits
from graphs.compile.obstacles import CannotSpread, can_spread
from graphs.compile.spread import spread_rules
from graphs.display.shapes import shape_of
from graphs.display.theme import ink_on
from graphs.model.aliases import State
from graphs.model.board_rules import placed, tiles_around
from graphs.model.errors import TooManyStates
from graphs.model.look import each_tile
from graphs.model.places import look_of, pieces_of
from graphs.model.puzzle import Puzzle, require_puzzle
from graphs.model.states import fields, require_state

_START = "start is a method: make it an attribute or a property"
_IDENTITY = "states compare by identity, so none is met twice: use a NamedTuple or frozen dataclass"
_FIELDS = "a board puzzle's State is a NamedTuple that begins with row and col"
_MUTATED = "the rules mutated the state {}: build a new state instead"
_NOT_A_PAIR = "moves must yield (name, next_state) pairs, but gave {!r}"
_IMPURE = "the moves or is_goal of {!r} differ between calls: rules may depend on the state alone"
_SHARED_NAME = "the name {!r} stands for {} moves from {!r}: give each move a name of its own"
_OFF_BOARD = (
    "step lets {!r} leave the board from {!r}, which is ignored: look at the tile first, "
    "and return a state relative to the piece at (0, 0)"
)
_MISSPELLED = "nothing uses {!r}: is it meant to be {!r}?"
_NOT_LOCAL = (
    "the rules answer differently for {!r} than in the same surroundings elsewhere: step and wins "
    "may depend only on the memory, the tiles that they read and what rules_key returns"
)

_Moves = list[tuple[str, State]]
_Finding = tuple[str, tuple[object, ...]]
"""A kind of mistake, and the particulars of one instance."""


def check(puzzle: Puzzle, *, max_states: int = 5_000) -> list[str]:
    """Try the rules on the first ``max_states`` states, and name each kind of mistake found.

    Parameters
    ----------
    puzzle
        The puzzle to try.
    max_states
        How many states to try it on.

    Returns
    -------
    list of str
        A sentence for each kind of mistake. An empty list means that none was found.

    Examples
    --------
    >>> check(graphs.Monocycle("S.T"))
    []
    >>> check(graphs.define(0, lambda n: [("hop", 1), ("hop", 2)], 2))
    ["the name 'hop' stands for 2 moves from 0: give each move a name of its own"]
    """
    mistakes: dict[str, str] = {}
    try:
        for kind, particulars in _findings(puzzle, max_states):
            mistakes.setdefault(kind, kind.format(*particulars))
    except Exception as error:
        mistakes["error"] = f"{type(error).__name__}: {error}"
    return list(mistakes.values())


def _findings(puzzle: Puzzle, max_states: int) -> Iterator[_Finding]:
    require_puzzle(puzzle)
    for names in misspellings(puzzle):
        yield _MISSPELLED, names
    if callable(puzzle.start):
        yield _START, ()
        return
    require_state(puzzle.start)
    if copy.deepcopy(puzzle.start) != puzzle.start:
        yield _IDENTITY, ()
        return
    if isinstance(puzzle, BoardPuzzle) and list(fields(puzzle.start))[:2] != ["row", "col"]:
        yield _FIELDS, ()
        return

    states, seen, answers = [puzzle.start], {puzzle.start}, {}
    for state in islice(states, max_states):
        before = repr(state)
        moves = list(puzzle.moves(state))
        won = bool(puzzle.is_goal(state))
        if repr(state) != before or state not in seen:
            yield _MUTATED, (before,)
            return
        if bad := [move for move in moves if not (isinstance(move, tuple) and len(move) == 2)]:
            yield _NOT_A_PAIR, (bad[0],)
            return
        for _, successor in moves:
            require_state(successor)
            if successor not in seen:
                seen.add(successor)
                states.append(successor)
        answers[state] = moves, won
        yield from _check_state(puzzle, state, moves)

    for state, answer in reversed(answers.items()):
        if (list(puzzle.moves(state)), bool(puzzle.is_goal(state))) != answer:
            yield _IMPURE, (state,)
            return
    if isinstance(puzzle, BoardPuzzle) and can_spread(puzzle):
        yield from _check_spread(puzzle, answers)
    if (look := look_of(puzzle)) is not None:
        for _, tile in each_tile(look):
            ink_on(tile.color)
        for piece in (piece for state in answers for piece in pieces_of(puzzle, state)):
            shape_of(piece)
            ink_on(piece.color)


def _check_state(puzzle: Puzzle, state: State, moves: _Moves) -> Iterator[_Finding]:
    for name, count in Counter(name for name, _ in moves).items():
        if count > 1:
            yield _SHARED_NAME, (name, count, state)
    if isinstance(puzzle, BoardPuzzle) and can_spread(puzzle):
        centered, tile = placed(puzzle, state, 0, 0), tiles_around(puzzle, state[:2])
        legal = dict(moves)
        for move in puzzle.move_names:
            if move not in legal and puzzle.step(centered, move, tile) is not None:
                yield _OFF_BOARD, (move, state)


def _check_spread(
    puzzle: BoardPuzzle, answers: dict[State, tuple[_Moves, bool]]
) -> Iterator[_Finding]:
    with suppress(CannotSpread, TooManyStates):
        table = spread_rules(puzzle, Limits.of("scipy", None), Budget())
        for number in table.reached[: len(answers)]:
            ids = np.array([number])
            (state,), (_, targets, names) = table.states(ids), table.edges(ids)
            answer = list(zip(names, table.states(targets))), table.is_goal[number]
            if answer != answers.get(state):
                yield _NOT_LOCAL, (state,)
                return
