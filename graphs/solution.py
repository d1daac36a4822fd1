"""A way to a goal, and playing moves by the rules."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from operator import itemgetter
from typing import Any, Generic

from graphs.common.aliases import Key, State
from graphs.common.errors import warn_caller
from graphs.common.wording import amount, brief, counted, rounded
from graphs.display.thumbnails import ShowsThumbnail, Sketch, thumbnail
from graphs.model.moves import moves_of, weighted_moves_of
from graphs.model.protocols import HasNotation, ReadsNotation, implements
from graphs.model.puzzle import Puzzle, S
from graphs.model.states import same_state
from graphs.rules.record import as_posed
from graphs.rules.rules_for import rules_for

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
        The puzzle that it solves, if that is known, with the start and the goal of this search.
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
        elif isinstance(self.cost, float) and self.cost >= 2**53 and len(self.moves) > 1:
            raise ValueError(
                f"the costs add up to {self.cost:g}, where floats lose whole units, so the "
                "cheapest way is unsure: give the costs as ints or Fractions"
            )

    @property
    def length(self) -> int:
        """The number of moves."""
        return len(self.moves)

    def __str__(self) -> str:
        """Return the moves, in the puzzle's own notation if it has one."""
        if implements(self.puzzle, HasNotation):
            return str(self.puzzle.notation(self.moves))
        return " ".join(map(str, self.moves))

    def __repr__(self) -> str:
        if self.length <= _MOST_MOVES_PRINTED:
            cost = f", cost={rounded(self.cost)}" if self.cost != self.length else ""
            doubt = "" if self.is_shortest else ", is_shortest=False"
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


def total_cost(costs: Iterable[float]) -> float:
    """Add costs in order, as a search does. From Python 3.12, ``sum`` rounds otherwise."""
    total: float = 0
    for cost in costs:
        total += cost
    return total


def warn_if_ambiguous(move: str, edges: Iterable[Mapping[str, Any]]) -> None:
    """Warn if more than one of the edges out of a state has this move's name."""
    outcomes = 0
    for edge in edges:
        outcomes += move in edge["moves"] if "moves" in edge else edge.get("move") == move
    if outcomes > 1:
        _warn_of_outcomes(move)


def _warn_of_outcomes(move: str) -> None:
    warn_caller(
        RuntimeWarning(
            f"the move {brief(move)} has several outcomes from one state. There is no chance here: "
            "the solution picks the one that it needs, so its states hold, but its moves may not "
            "replay. If the player chooses, give each move a name of its own"
        )
    )


def play_along(puzzle: Puzzle, path: Sequence[State], key: Key | None = None) -> Solution:
    """Find the legal moves that pass these states, or states with the same keys.

    Where several moves would do, the first of the cheapest is taken.
    """
    key_of = key or (lambda state: state)
    moves, names, states, costs = weighted_moves_of(puzzle), [], [path[0]], []
    for wanted in map(key_of, path[1:]):
        legal = list(moves(states[-1]))
        ways = [way for way in legal if same_state(key_of(way[1]), wanted)]
        if not ways:
            raise ValueError(_no_such_move(states[-1], wanted, key))
        name, after, cost = min(ways, key=itemgetter(2))
        if any(way[0] == name and not same_state(way[1], after) for way in legal):
            _warn_of_outcomes(name)
        names.append(name)
        states.append(after)
        costs.append(cost)
    return Solution(names, states, as_posed(puzzle), cost=total_cost(costs))


def _no_such_move(state: State, wanted: object, key: Key | None) -> str:
    if key is None:
        return (
            f"no move leads from {brief(state)} to {brief(wanted)} any more: the moves differ "
            "between calls, or the states have no __eq__ to tell that they are equal"
        )
    return (
        f"no move leads from {brief(state)} to a state with the key {brief(wanted)}: "
        "the key merges states that differ, or the graph has been edited"
    )


def replay(puzzle: Puzzle[S], moves: Iterable[str], *, start: S | None = None) -> list[S]:
    """Play moves by the puzzle's rules.

    Parameters
    ----------
    puzzle
        Whose rules to play by.
    moves
        The names of the moves, or a solution as it prints, such as Sokoban's LURD.
    start
        A state to begin in, in place of the puzzle's own.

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
    >>> graphs.replay(graphs.Monocycle("S.T"), "right forward")[-1]
    Rider(row=0, col=1, heading='east', color='black')
    """
    puzzle = as_posed(rules_for(puzzle, start))
    if isinstance(moves, str) and implements(puzzle, ReadsNotation):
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
                f"legal moves: {names}{', ...' if len(legal) > _MOST_LISTED else ''}"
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
