"""The generic searches, which know only a function from a node to its successors."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from heapq import heappop, heappush
from math import inf
from typing import TypeAlias

from graphs.common.aliases import Parents, State
from graphs.common.meter import Meter

WeightedSuccessors: TypeAlias = Callable[[State], Iterable[tuple[object, State, float]]]
"""From a state to the name, the next state and the cost of each of its moves."""


def breadth_first(
    starts: Iterable[State],
    successors: Callable[[State], Iterable[State]],
    parents: Parents | None = None,
) -> Iterator[tuple[State, int]]:
    """Yield each state that the starts lead to, with its distance, before expanding it.

    A dict that is given as ``parents`` is filled with the state that first led to each.
    """
    if parents is None:
        parents = {}
    parents.update(dict.fromkeys(starts))
    layer, distance = list(parents), 0
    while layer:
        next_layer = []
        for state in layer:
            yield state, distance
            for after in successors(state):
                if after not in parents:
                    parents[after] = state
                    next_layer.append(after)
        layer, distance = next_layer, distance + 1


def cheapest_first(
    starts: Sequence[State],
    moves: WeightedSuccessors,
    parents: Parents,
    meter: Meter | None = None,
    *,
    cutoff: float = inf,
    on_finding: Callable[[State, float], None] | None = None,
) -> Iterator[tuple[State, float]]:
    """Yield each state within ``cutoff`` with its least cost g, and fill in its parent.

    This is Dijkstra's algorithm, which breaks ties as networkx's does.
    """
    parents.update(dict.fromkeys(starts))
    best_g: dict[State, float] = dict.fromkeys(starts, 0)
    # The frontier is a queue for each g, since many states share one.
    queues: dict[float, list[State]] = {0: list(starts)}
    priorities: list[float] = [0]
    if meter:
        moves = meter.timed(moves)
    while priorities:
        g = heappop(priorities)
        for state in queues[g]:  # which grows with each move that costs nothing
            if best_g[state] < g:
                continue
            yield state, g
            for _, after, cost in moves(state):
                new_g, known = g + cost, best_g.get(after)
                if (known is None or new_g < known) and new_g <= cutoff:
                    best_g[after], parents[after] = new_g, state
                    if new_g in queues:
                        queues[new_g].append(after)
                    else:
                        queues[new_g] = [after]
                        heappush(priorities, new_g)
                    if on_finding:
                        on_finding(after, new_g)
            if meter and len(parents) > meter.next_check:
                meter.check(len(parents))
        del queues[g]


def path_to(state: State, parents: Parents) -> list[State]:
    """Follow the parents from a state back to a start, and return that way from its start."""
    path = [state]
    while (parent := parents[path[-1]]) is not None:
        path.append(parent)
    return path[::-1]
