"""Finding the usual mistakes in a puzzle's rules."""

import copy
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from graphs.bases.board import BoardPuzzle
from graphs.bases.checks.board import check_board, check_look
from graphs.bases.checks.sample import Finding, Sample, first_disagreement
from graphs.bases.checks.search_aids import check_search_aids
from graphs.bases.checks.spelling import misspellings
from graphs.model.puzzle import Puzzle, moves_of, require_puzzle
from graphs.model.states import fields, require_state
from graphs.model.wording import brief

_START = "start is a method: make it an attribute or a property"
_IDENTITY = "states compare by identity, so none is met twice: use a NamedTuple or frozen dataclass"
_FIELDS = "a board puzzle's State is a NamedTuple that begins with row and col"
_MUTATED = "the rules mutated the state {}: build a new state instead"
_NOT_A_PAIR = "moves must yield (name, next_state) pairs, but gave {}"
_IMPURE = "the moves or is_goal of {} differ between calls: rules may depend on the state alone"
_SHARED_NAME = "the name {} stands for {} moves from {}: give each move a name of its own"
_MISSPELLED = "nothing uses {}: is it meant to be {}?"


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
            mistakes.setdefault(kind, kind.format(*map(brief, particulars)))
    except Exception as error:
        mistakes["error"] = f"{type(error).__name__}: {error}"
    return list(mistakes.values())


def _findings(puzzle: Puzzle, max_states: int) -> Iterator[Finding]:
    require_puzzle(puzzle)
    for names in misspellings(puzzle):
        yield _MISSPELLED, names
    if fault := _fault_of_start(puzzle):
        yield fault, ()
        return
    states, seen, sample = [puzzle.start], {puzzle.start}, Sample()
    for state in islice(states, max_states):
        before = repr(state)
        moves, won = list(moves_of(puzzle)(state)), bool(puzzle.is_goal(state))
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
        sample[state] = moves, won
        for name, count in Counter(name for name, _ in moves).items():
            if count > 1:
                yield _SHARED_NAME, (name, count, state)

    if (state := first_disagreement(puzzle, sample)) is not None:
        yield _IMPURE, (state,)
        return
    yield from check_search_aids(puzzle, sample)
    yield from check_board(puzzle, sample)
    yield from check_look(puzzle, sample)


def _fault_of_start(puzzle: Puzzle) -> str | None:
    if callable(puzzle.start):
        return _START
    require_state(puzzle.start)
    if copy.deepcopy(puzzle.start) != puzzle.start:
        return _IDENTITY
    if isinstance(puzzle, BoardPuzzle) and list(fields(puzzle.start))[:2] != ["row", "col"]:
        return _FIELDS
    return None
