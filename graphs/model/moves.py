"""Reading what a puzzle's ``moves`` gives: pairs, triples with a cost, or a dict."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from inspect import isgeneratorfunction
from itertools import islice
from math import inf, isclose
from numbers import Real
from types import GeneratorType
from typing import Any, TypeAlias, cast

from graphs.model.aliases import State
from graphs.model.errors import warn_caller
from graphs.model.puzzle import Puzzle
from graphs.model.wording import brief

PricedMove: TypeAlias = tuple[str, State, float]
"""A move's name, the state that it leads to, and its cost."""

NOT_A_MOVE = "moves must yield (name, next_state) pairs, or triples with a cost, but gave {}"
_MOST_INSPECTED = 100
UNNAMED = (
    "no goal was found, and the move {} has no string for a name: moves must yield "
    "(name, next_state) or (name, next_state, cost), in that order"
)


class CostsFound(Exception):
    """A search that counts moves has met one with a cost, and must begin again."""


def raw_moves_of(puzzle: Puzzle) -> Callable[[State], Iterable[Any]]:
    """Return a puzzle's ``moves`` for an inner loop, which unpacks and checks them itself."""
    moves = puzzle.moves
    if isgeneratorfunction(moves):
        return moves

    def listed(state: State) -> Iterable[Any]:
        found: object = moves(state)
        if type(found) is list or type(found) is GeneratorType:
            return found
        if not isinstance(found, Iterable):
            raise TypeError(NOT_A_MOVE.format(brief(found)))
        return found.items() if isinstance(found, Mapping) else found

    return listed


def priced_moves_of(puzzle: Puzzle) -> Callable[[State], Iterator[PricedMove]]:
    """Return a puzzle's ``moves`` with a cost on each, which is 1 where the rules give none."""
    moves = raw_moves_of(puzzle)

    def priced(state: State) -> Iterator[PricedMove]:
        for move in moves(state):
            size = len(move) if type(move) is tuple else 0
            if size == 2:
                yield move[0], move[1], 1
            elif size == 3 and type(move[2]) is int and move[2] >= 0:
                yield move
            else:
                yield as_priced_move(move)

    return priced


def moves_of(puzzle: Puzzle) -> Callable[[State], Iterator[tuple[str, State]]]:
    """Return a puzzle's ``moves`` as pairs of a name and a state, without their costs."""
    moves = priced_moves_of(puzzle)
    return lambda state: (move[:2] for move in moves(state))


def as_priced_move(move: object) -> PricedMove:
    """Check one item of ``moves``, and give it a cost if it has none."""
    is_sequence = isinstance(move, Sequence) and not isinstance(move, str | bytes)
    if not is_sequence or len(cast(Sequence[Any], move)) not in (2, 3):
        raise TypeError(NOT_A_MOVE.format(brief(move)))
    name, after, *cost = cast(Sequence[Any], move)
    return name, after, as_cost(cost[0], name) if cost else 1


def require_pair(move: object) -> None:
    """Raise ``CostsFound`` for a move with a cost, and TypeError for what is no move."""
    as_priced_move(move)
    if len(cast(Sequence[Any], move)) == 3:
        raise CostsFound


def as_cost(cost: Any, move: object) -> float:
    """Check a move's cost, and make it a plain number, as numpy's small integers overflow."""
    number = cost.item() if type(cost).__module__ == "numpy" and not cost.shape else cost
    if not (isinstance(number, Real | Decimal) and 0 <= float(number) < inf):
        raise ValueError(
            f"the move {brief(move)} costs {brief(cost)}, but a cost is a finite number that is "
            "not negative"
        )
    return cast(float, +number)


def same_cost(first: float, second: float) -> bool:
    """Compare two sums of costs, allowing for the rounding of floats."""
    is_rounded = isinstance(first, float) or isinstance(second, float)
    return isclose(first, second, rel_tol=1e-12) if is_rounded else first == second


def has_costs(puzzle: Puzzle) -> bool:
    """Say whether the moves from a puzzle's start have costs."""
    first = islice(raw_moves_of(puzzle)(puzzle.start), _MOST_INSPECTED)
    return any(isinstance(move, tuple | list) and len(move) == 3 for move in first)


def warn_if_unnamed(puzzle: Puzzle, state: State) -> None:
    """Warn, after a search has found no goal, if the moves look like ``(next_state, cost)``."""
    for name, _ in islice(moves_of(puzzle)(state), 1):
        if not isinstance(name, str):
            warn_caller(RuntimeWarning(UNNAMED.format(brief(name))))
