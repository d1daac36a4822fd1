"""Counting a puzzle's states, layer by layer, with no graph."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice
from typing import cast

from analysis.questions.columns import OutOfRange, Packing, packed_layers
from graphs.compile import (
    CannotSpread,
    LimitChecker,
    Limits,
    Scope,
    over,
    refusing_when_memory_ends,
    spread_table,
    state_graph,
)
from graphs.display.progress import Progress
from graphs.model.aliases import Key, State
from graphs.model.errors import TooManyStates
from graphs.model.moves import moves_of, raw_moves_of
from graphs.model.protocols import MayBeReversible, name_of, vouches
from graphs.model.puzzle import Puzzle, require_puzzle
from graphs.model.states import require_state
from graphs.model.wording import counted

_MOST_FARTHEST = 10
_KEY_TRIED_ON = 2_000
_BLOCK = 2_000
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

    A puzzle that declares ``reversible = True`` keeps only its last layers in memory. The layers
    count moves, whatever those cost.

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
    >>> census(graphs.define((0, 1, 2, 3), flips, None), vectorized=True).layers
    (1, 3, 6, 11, 3)
    """
    require_puzzle(puzzle)
    require_state(puzzle.start)
    if vectorized and key is not None:
        raise ValueError(
            "a vectorized census takes no key: have moves give one state of each class"
        )
    limits = Limits.for_search(max_states)
    is_reversible = vouches(puzzle, MayBeReversible) and puzzle.reversible is True
    with Progress("states") as progress, refusing_when_memory_ends():
        if key is None and not vectorized:
            with suppress(CannotSpread):
                table = spread_table(puzzle, Scope(graph_up_to=0), limits, progress)
                last = range(len(table) - table.layers[-1], len(table))[:_MOST_FARTHEST]
                return Census(tuple(table.layers), tuple(table.states(last)), name=name_of(puzzle))
        if vectorized:
            return _count_columns(puzzle, is_reversible, limits, progress)
        return _count(puzzle, _plain_layers(puzzle, key, is_reversible, limits, progress), limits)


def _count_columns(
    puzzle: Puzzle, is_reversible: bool, limits: Limits, progress: Progress
) -> Census:
    packing = Packing.of(puzzle.start)
    while True:
        try:
            return _count(
                puzzle, packed_layers(puzzle, packing, is_reversible, limits, progress), limits
            )
        except OutOfRange as error:
            packing = packing.widened(*error.args)


def _count(puzzle: Puzzle, layers: Iterator[tuple[int, Iterable[State]]], limits: Limits) -> Census:
    sizes, total, last = [], 0, cast(Iterable[State], ())
    for size, states in layers:
        sizes.append(size)
        total, last = total + size, states
        if total > limits.spread:
            excess = f"{over(limits.spread, 'states')} within {counted(len(sizes) - 1, 'move')}"
            raise limits.refusal(excess)
    return Census(tuple(sizes), tuple(islice(last, _MOST_FARTHEST)), name=name_of(puzzle))


def _plain_layers(
    puzzle: Puzzle, key: Key | None, is_reversible: bool, limits: Limits, progress: Progress
) -> Iterator[tuple[int, Iterable[State]]]:
    list(moves_of(puzzle)(puzzle.start))  # which explains a move of the wrong shape
    if key is not None:
        with suppress(TooManyStates):
            state_graph(puzzle, key=key, max_states=_KEY_TRIED_ON)
    moves, layer = raw_moves_of(puzzle), [puzzle.start]
    checker = LimitChecker(limits, progress)
    seen = {key(puzzle.start) if key else puzzle.start}
    while layer:
        yield len(layer), layer
        found = []
        for first in range(0, len(layer), _BLOCK):
            for state in layer[first : first + _BLOCK]:
                for move in moves(state):
                    name = key(move[1]) if key else move[1]
                    if name not in seen:
                        seen.add(name)
                        found.append(move[1])
            if len(seen) > checker.next_check and found:
                checker.check(len(seen), found, None)
        # Where every move can be undone, none leads back further than one layer.
        # Forgetting takes time, so it waits until it frees much, or memory matters.
        if is_reversible and len(seen) > min(2 * (len(layer) + len(found)), limits.explored / 8):
            seen = set(map(key, layer + found) if key else layer + found)
        layer = found
