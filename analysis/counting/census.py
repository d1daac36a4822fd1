"""Counting a puzzle's states, layer by layer, with no graph."""

from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

from analysis.counting.columns import Packing, packed_layers, unpacked_states, with_packing
from graphs.checks.guard import guarded
from graphs.common.aliases import Key, State
from graphs.common.budget import Budget
from graphs.common.errors import TooManyStates
from graphs.common.meter import within_limits
from graphs.compile.exploration import Scope
from graphs.compile.explorer import explore
from graphs.compile.state_graph import state_graph
from graphs.model.protocols import is_reversible, name_of
from graphs.model.puzzle import Puzzle
from graphs.rules.goals import as_goal
from graphs.rules.record import kept_for, rerouted
from graphs.rules.rules_for import rules_for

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
    rules, budget = rules_for(puzzle), Budget.of(max_states)
    if vectorized and key is not None:
        raise ValueError(
            "a vectorized census takes no key: have moves give one state of each class"
        )
    if vectorized:
        with within_limits():
            return with_packing(rules.start, partial(_count_columns, puzzle, budget))
    if key is not None:
        goalless = rerouted(puzzle, goal=as_goal([], rules.start))
        with suppress(TooManyStates):  # a graph's checks find a false key
            state_graph(goalless, key=key, max_states=_KEY_TRIED_ON)
        rules = rules_for(goalless, key=key)
    scope = Scope(kept_for(rules, [rules.start]), may_forget=is_reversible(puzzle))
    with guarded(rules, seeks_goal=False) as guard:
        explored = explore(rules, scope, budget)
        guard.accept_states(explored.met)
    farthest = explored.farthest(_MOST_FARTHEST)
    return Census(tuple(explored.layer_sizes()), tuple(farthest), name=name_of(puzzle))


def _count_columns(puzzle: Puzzle, budget: Budget, packing: Packing) -> Census:
    sizes = []
    for layer in packed_layers(puzzle, [puzzle.start], packing, budget):
        sizes.append(len(layer))
    farthest = unpacked_states(packing, layer[:_MOST_FARTHEST])
    return Census(tuple(sizes), tuple(farthest), name=name_of(puzzle))
