"""Reading what a puzzle's ``moves`` gives: pairs, triples with a cost, or a dict."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from decimal import Decimal
from inspect import isgeneratorfunction
from itertools import count, islice
from math import ulp
from numbers import Real
from types import GeneratorType
from typing import Any, TypeAlias, cast

from graphs.common.aliases import Parents, State
from graphs.common.traversal import breadth_first
from graphs.common.wording import brief
from graphs.model.puzzle import Puzzle, require_state

WeightedMove: TypeAlias = tuple[str, State, float]
"""A move's name, the state that it leads to, and its cost."""

NOT_A_MOVE = (
    "moves must yield (name, next_state) pairs, or triples with a cost, but gave {}. For next "
    "states with no names, use graphs.from_successors"
)
_MOST_INSPECTED = 100
_SAMPLED_MOVES_A_STATE = 10
_LARGEST_COST = 10**200
"""Any number of such costs can be added, and drawn, with no overflow."""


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


def weighted_moves_of(puzzle: Puzzle) -> Callable[[State], Iterator[WeightedMove]]:
    """Return a puzzle's ``moves`` with a cost on each, which is 1 where the rules give none."""
    moves = raw_moves_of(puzzle)

    def weighted(state: State) -> Iterator[WeightedMove]:
        for move in moves(state):
            size = len(move) if type(move) is tuple else 0
            if size == 2:
                yield move[0], move[1], 1
            elif size == 3 and type(move[2]) is int and 0 <= move[2] < 2**30:
                yield move
            else:
                yield as_weighted_move(move)

    return weighted


def moves_of(puzzle: Puzzle) -> Callable[[State], Iterator[tuple[str, State]]]:
    """Return a puzzle's ``moves`` as pairs of a name and a state, without their costs."""
    moves = weighted_moves_of(puzzle)
    return lambda state: (move[:2] for move in moves(state))


def first_states(puzzle: Puzzle, most_expanded: int) -> list[State]:
    """List the states nearest to the start, as a sample of what its states are like."""
    moves, tried = moves_of(puzzle), count()

    def successors(state: State) -> Iterator[State]:
        for _, after in moves(state):
            if next(tried) > _SAMPLED_MOVES_A_STATE * most_expanded:
                return
            yield after

    met: Parents = {}
    with suppress(Exception):  # the rules may fail beyond the states that a game needs
        deque(islice(breadth_first([puzzle.start], successors, met), most_expanded + 1), maxlen=0)
    return list(met)


def as_weighted_move(move: Any) -> WeightedMove:
    """Check one item of ``moves``, and give it a cost if it has none."""
    if type(move) is tuple and len(move) == 2:
        return move[0], move[1], 1
    if type(move) is tuple and len(move) == 3:
        return move[0], move[1], as_cost(move[2], move[0])
    is_sequence = isinstance(move, Sequence) and not isinstance(move, str | bytes)
    if not is_sequence or len(move) not in (2, 3):
        raise TypeError(NOT_A_MOVE.format(brief(move)))
    name, after, *cost = move
    return name, after, as_cost(cost[0], name) if cost else 1


def require_move(state: State, move: object) -> None:
    """After an error in an inner loop, name its cause if that is the state or the last move."""
    require_state(state)
    if move is not None:
        require_state(as_weighted_move(move)[1])


def as_cost(cost: Any, move: object) -> float:
    """Check a move's cost, and make it a plain number, as numpy's small integers overflow."""
    if type(cost) in (int, float) and 0 <= cost <= _LARGEST_COST:
        return cost  # type: ignore[no-any-return]
    number = cost.item() if type(cost).__module__ == "numpy" and not cost.shape else cost
    is_number = isinstance(number, Real) or (isinstance(number, Decimal) and number.is_finite())
    if not (is_number and 0 <= number <= _LARGEST_COST):
        order = "" if is_number else ". A move is (name, next_state, cost), in that order"
        raise ValueError(
            f"the move {brief(move)} costs {brief(cost)}, but a cost is a finite number that is "
            f"not negative, and at most 1e200{order}"
        )
    return cast(float, +number)


def same_cost(first: float, second: float) -> bool:
    """Compare two sums of costs, allowing for what the rounding of floats can add up to."""
    if first == second or not (isinstance(first, float) or isinstance(second, float)):
        return first == second
    first, second = float(first), float(second)
    larger = max(first, second)
    if first.is_integer() and second.is_integer():  # whole floats are added exactly
        return False
    return abs(first - second) < min(1e-12 * larger, max(1e-6, 16 * ulp(larger)))


def has_costs(puzzle: Puzzle) -> bool:
    """Say whether the moves from a puzzle's start have costs."""
    first = islice(raw_moves_of(puzzle)(puzzle.start), _MOST_INSPECTED)
    return any(isinstance(move, tuple | list) and len(move) == 3 for move in first)
