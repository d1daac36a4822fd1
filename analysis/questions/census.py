"""Counting a puzzle's states, layer by layer, with no graph."""

from collections.abc import Hashable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from typing import cast

from analysis.questions.columns import Packing, packed_layers, unpacked_states, with_packing
from graphs import fast
from graphs.compile.budget import Budget, over
from graphs.model.aliases import Key, State
from graphs.model.defined import define
from graphs.model.errors import TooManyStates
from graphs.model.moves import raw_moves_of
from graphs.model.protocols import is_reversible, name_of
from graphs.model.puzzle import Puzzle, require_puzzle, require_state
from graphs.model.wording import brief, counted
from graphs.search.building import state_graph
from graphs.search.diagnosis import Diagnosis

_MOST_FARTHEST = 10
_KEY_TRIED_ON = 2_000
_MOST_ROWS = 60


@dataclass(frozen=True, repr=False)
class Census:
    """How many states lie at each number of moves from the start.

    Attributes
    ----------
    layers
        The count for 0 moves, for 1, and so on.
    farthest
        Up to ten states of the last layer.
    name
        The puzzle's, for titles.
    """

    layers: tuple[int, ...]
    farthest: tuple[State, ...]
    name: str = field(default="Puzzle", kw_only=True, compare=False)

    @property
    def states(self) -> int:
        """The number of states in all."""
        return sum(self.layers)

    @property
    def depth(self) -> int:
        """The most moves that any state lies from the start."""
        return len(self.layers) - 1

    def __repr__(self) -> str:
        rows = [("moves", "states"), *((f"{k:,}", f"{n:,}") for k, n in enumerate(self.layers))]
        if len(rows) > _MOST_ROWS:
            rows[_MOST_ROWS // 2 : -_MOST_ROWS // 2] = [("...", "...")]
        rows.append(("all", f"{self.states:,}"))
        left, right = (max(map(len, column)) for column in zip(*rows))
        return "\n".join(f"{moves:>{left}}  {states:>{right}}" for moves, states in rows)


def census(
    puzzle: Puzzle,
    key: Key | None = None,
    vectorized: bool = False,
    max_states: int | None = None,
) -> Census:
    """Count all the states that a puzzle's start leads to, without building a graph.

    A puzzle that declares ``reversible = True`` keeps only its last layers in memory, unless it is
    vectorized. The layers count moves, whatever those cost.

    Parameters
    ----------
    puzzle
        Any puzzle. Its goals play no part.
    key
        A function of a state, to count one state for each key, as in ``graphs.state_graph``.
    vectorized
        If true, a state is a tuple of small integers, and ``moves`` is called for many states at
        once, with a tuple of numpy columns. Rules that only index, slice and do arithmetic work
        unchanged. A sample of each layer is compared with plain calls.
    max_states
        The most states to count. By default 30 million, of which 4 million may be held at once as
        Python objects.

    Returns
    -------
    Census
        The ``layers``, ``states``, ``depth`` and some ``farthest`` states. It prints as a table,
        and ``plot.stats`` draws it.

    Examples
    --------
    >>> flips = lambda stack: [(str(n), stack[n - 1 :: -1] + stack[n:]) for n in range(2, 5)]
    >>> analysis.census(graphs.define((0, 1, 2, 3), flips, None), vectorized=True).layers
    (1, 3, 6, 11, 3)
    """
    require_puzzle(puzzle)
    require_state(puzzle.start)
    if vectorized and key is not None:
        raise ValueError(
            "a vectorized census takes no key: have moves give one state of each class"
        )
    with Budget(max_states) as budget:
        if vectorized:
            return with_packing(puzzle.start, partial(_count_columns, puzzle, budget))
        if key is None and (spread := fast.layers(puzzle, budget, _MOST_FARTHEST)):
            return Census(tuple(spread[0]), tuple(spread[1]), name=name_of(puzzle))
        with Diagnosis(puzzle, puzzle, budget, seeks_goal=False):
            return _count(puzzle, _plain_layers(puzzle, key, budget), budget)


def _count_columns(puzzle: Puzzle, budget: Budget, packing: Packing) -> Census:
    layers = packed_layers(puzzle, [puzzle.start], packing, budget)
    return _count(
        puzzle, ((len(layer), unpacked_states(packing, layer)) for layer in layers), budget
    )


def _count(puzzle: Puzzle, layers: Iterator[tuple[int, Iterable[State]]], budget: Budget) -> Census:
    sizes, total, last = [], 0, cast(Iterable[State], ())
    for size, states in layers:
        sizes.append(size)
        total, last = total + size, states
        if total > budget.spread_states:
            within = counted(len(sizes) - 1, "move")
            raise budget.refusal(f"{over(budget.spread_states, 'states')} within {within}")
    return Census(tuple(sizes), tuple(islice(last, _MOST_FARTHEST)), name=name_of(puzzle))


def _plain_layers(
    puzzle: Puzzle, key: Key | None, budget: Budget
) -> Iterator[tuple[int, Iterable[State]]]:
    if key is not None:
        with suppress(TooManyStates):
            goalless: Puzzle = define(lambda: puzzle.start, puzzle.moves, None)
            state_graph(goalless, key=key, max_states=_KEY_TRIED_ON)
    moves, layer, can_forget = raw_moves_of(puzzle), [puzzle.start], is_reversible(puzzle)
    seen = {key(puzzle.start) if key else puzzle.start}
    before: set[Hashable] | None = None
    """Once older layers have been forgotten, the one before this."""
    while layer:
        yield len(layer), layer
        found: list[State] = []
        budget.watch(found)
        for state in layer:
            can_return = before is None
            for move in moves(state):
                name = key(move[1]) if key else move[1]
                if name not in seen:
                    seen.add(name)
                    found.append(move[1])
                elif not can_return:
                    can_return = name in cast(set[Hashable], before)
            if not can_return:  # as for a state that was forgotten, and has been found again
                raise ValueError(
                    "the puzzle is declared reversible, but no move undoes the one that led to "
                    f"{brief(state)}"
                )
            if len(seen) > budget.next_check and found:
                budget.check(len(seen))
        # Where every move can be undone, none leads back further than one layer. Forgetting takes
        # time, so it waits until memory matters.
        if can_forget and (before is not None or len(seen) > budget.states / 16):
            before = set(map(key, layer) if key else layer)
            seen = before.union(map(key, found) if key else found)
        layer = found
