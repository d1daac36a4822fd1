"""Checking a table of distances against a puzzle's rules.

A table is right if it holds every successor of its states, and each distance is 0 at a goal and
otherwise the least that a move and the rest of the way cost together.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import chain
from math import inf
from typing import Any

import numpy as np

from analysis.counting.columns import Packing, column_successors, compare_with_plain_calls
from analysis.counting.tablebase.codes import Parts, Symbols
from analysis.counting.tablebase.table import DistanceTable
from graphs.common.aliases import State
from graphs.common.containers import Array
from graphs.common.memory import collector_paused
from graphs.common.progress import report
from graphs.common.wording import brief
from graphs.model.moves import has_costs, same_cost, weighted_moves_of
from graphs.model.protocols import HasGoalStates, can_rely_on, goal_states_of
from graphs.model.puzzle import Puzzle, as_state

_SAMPLE, _NEAREST = 1_000, 50
_BLOCK = 1 << 16
_MOST_DECODED = 4_000_000


def fault_in_sample(table: DistanceTable, puzzle: Puzzle) -> str | None:
    """Say where the rules contradict a table, at the start or in a sample of its states."""
    count, nearest = len(table.keys), np.flatnonzero(table.ranks == 0)
    places = [*nearest[:: len(nearest) // _NEAREST + 1], *range(0, count, count // _SAMPLE or 1)]
    return _fault_among(map(table.state, places), table.distance, puzzle)


@collector_paused()
def fault_in_all(table: DistanceTable, puzzle: Puzzle) -> str | None:
    """Say where the rules contradict a table, in any of its states."""
    if table.is_vectorized and can_rely_on(puzzle, HasGoalStates) and not has_costs(puzzle):
        with suppress(TypeError, ValueError):  # the rules or the table may not suit arrays
            goals = (as_state(puzzle, goal) for goal in goal_states_of(puzzle) or ())
            held = [goal for goal in goals if table.distance(goal) is not None]
            suspects = chain(held, map(table.state, _suspects_by_columns(table, puzzle)))
            return _fault_among(suspects, table.distance, puzzle) or fault_in_sample(table, puzzle)
    states = map(table.state, range(len(table.keys)))
    if len(table.keys) > _MOST_DECODED:
        return _fault_among(states, table.distance, puzzle)
    distances = dict(zip(states, map(table.distances.__getitem__, table.ranks.tolist())))
    return _fault_among(distances, distances.get, puzzle)


def _fault_among(
    states: Iterable[State], distance_of: Callable[[State], float | None], puzzle: Puzzle
) -> str | None:
    moves = weighted_moves_of(puzzle)
    if distance_of(puzzle.start) is None:
        return f"it lacks the start, {brief(puzzle.start)}"
    for state in chain([puzzle.start], states):
        least = 0 if puzzle.is_goal(state) else inf
        for _, after, cost in moves(state):
            if (rest := distance_of(after)) is None:
                return f"it lacks {brief(after)}, which is a move from {brief(state)}"
            if rest != inf and rest + cost < least:
                least = rest + cost
        stored = distance_of(state)
        if stored is None or not (stored == least or same_cost(stored, least)):
            return f"it has {stored} for {brief(state)}, where the rules give {least}"
    return None


def _suspects_by_columns(table: DistanceTable, puzzle: Puzzle) -> Iterator[int]:
    """Yield the places of the states whose distance is not one more than their best successor's."""
    code, (lows, highs) = table.code, _ranges_of(table)
    packing = Packing.of(puzzle.start).widened(int(lows.min()), int(highs.max()))
    distances = np.array(table.distances, float)[table.ranks]
    known = _comparable(table.keys)
    for first in range(0, len(known), _BLOCK):
        report("checking", first, len(known))
        columns = code.columns(table.keys[first : first + _BLOCK]) + lows
        compare_with_plain_calls(puzzle, packing, packing.pack(columns[:, :: _BLOCK // 4]))
        least = np.full(columns.shape[1], inf)
        for after in column_successors(puzzle, packing, columns):
            is_within: Any = ((lows <= after) & (after <= highs)).all(axis=0)
            words = code.words(after.clip(lows, highs) - lows, len(least))
            keys, order = code.sorted_keys(words)
            places = known.searchsorted(wanted := _comparable(keys)).clip(max=len(known) - 1)
            is_held = (known[places] == wanted) & is_within[order]
            least[order] = np.minimum(least[order], np.where(is_held, distances[places], -inf))
        is_suspect = distances[first : first + _BLOCK] != least + 1
        yield from (first + np.flatnonzero(is_suspect)).tolist()


def _ranges_of(table: DistanceTable) -> tuple[Array, Array]:
    """Return the least and the greatest of each field, as columns, if a digit is just an offset."""
    form = table.code.form
    parts = form.parts if isinstance(form, Parts) else ()
    values = [list(part.values) for part in parts if isinstance(part, Symbols)]
    are_ranges = all(each == list(range(each[0], each[-1] + 1)) for each in values)
    if not (values and len(values) == len(parts) and are_ranges):
        raise ValueError("the table was not built from columns")
    lows, highs = np.array([(each[0], each[-1]) for each in values], np.int32).T
    return lows[:, None], highs[:, None]


def _comparable(keys: Array) -> Array:
    """View keys as numbers where they fit, which numpy searches faster than strings."""
    if keys.shape[1] > 8:
        return keys.view(f"S{keys.shape[1]}")[:, 0]
    return np.pad(keys, ((0, 0), (8 - keys.shape[1], 0))).view(">u8")[:, 0].astype(np.uint64)
