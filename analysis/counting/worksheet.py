"""A search's steps as the columns of a table, as a student would fill them in."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterator, Mapping
from functools import cache, partial
from heapq import heappop, heappush
from itertools import count
from math import inf
from typing import Any

import networkx as nx

from graphs.common.aliases import State
from graphs.common.wording import amount
from graphs.digraph.attributes import puzzle_of
from graphs.display.naming import state_label
from graphs.search.algorithms.problem import CutOff, Entry
from graphs.search.methods import A_HEURISTIC, METHODS
from graphs.search.trace import Trace

_MOST_LISTED = 12


class _Frontier:
    """The entries that wait. Those that have left stay in the heap until they come to its top."""

    def __init__(self, order: Callable[[Entry], Any], *, has_repeats: bool) -> None:
        self._order, self._has_repeats = order, has_repeats
        self._heap: list[tuple[Any, int]] = []
        self._waiting: dict[int, Entry] = {}
        self._numbers: defaultdict[State, list[int]] = defaultdict(list)

    def __len__(self) -> int:
        return len(self._waiting)

    def add(self, entry: Entry) -> None:
        if not self._has_repeats:
            self.take(entry.state)  # a better way replaces the old one
        self._waiting[entry.number] = entry
        self._numbers[entry.state].append(entry.number)
        heappush(self._heap, (self._order(entry), entry.number))

    def take(self, state: State) -> Entry | None:
        numbers = self._numbers[state]
        return self._waiting.pop(numbers.pop()) if numbers else None

    def first(self, most: int) -> list[Entry]:
        top: list[tuple[Any, int]] = []
        while self._heap and len(top) < most:
            if (item := heappop(self._heap))[1] in self._waiting:
                top.append(item)
        for item in top:
            heappush(self._heap, item)
        return [self._waiting[number] for _, number in top]


def worksheet(trace: Trace) -> dict[str, list[Any]]:
    """Fill in a column for each thing that the trace knows of each expansion."""
    method, problem = METHODS[trace.method], trace.problem
    puzzle = puzzle_of(problem) if isinstance(problem, nx.Graph) else problem
    name = cache(partial(_name, puzzle))
    # A trace of an earlier release has no priorities, but it does tell what was taken next.
    lacks_priorities = (method.needs == A_HEURISTIC or trace.method == "dijkstra") and not trace.g
    order = _as_taken(trace) if lacks_priorities or not method.order else method.order
    if trace.tie_ranks and method.priority:
        order = partial(_by_ties, trace, trace.tie_ranks)
    cut_offs = defaultdict[int, list[CutOff]](list)
    for cut in trace.cut_offs:
        cut_offs[cut.step].append(cut)
    frontier, batches = _Frontier(order, has_repeats=method.deepens), _entries(trace)
    rounds = {each.step: each for each in trace.rounds}
    columns = defaultdict[str, list[Any]](list)
    waiting, limit = next(batches), inf
    for step, (state, found) in enumerate(zip(trace.expanded, batches)):
        for entry in waiting:
            frontier.add(entry)
        taken = frontier.take(state)
        # The starts of the next round were not found by this state.
        own = rounds[step + 1].found_before if step + 1 in rounds else len(found)
        found, waiting = found[:own], found[own:]
        for entry in found:
            frontier.add(entry)

        if rounds:
            limit = rounds[step].limit if step in rounds else limit
            columns["limit"].append(limit)
        columns["state"].append(name(state))
        for letter, value in _numbers(trace, taken).items():
            columns[letter].append(value)
        columns["found"].append(_listing([name(e.state) for e in found[:_MOST_LISTED]], len(found)))
        if cut_offs:
            cuts = sorted(cut_offs[step + 1], key=lambda cut: cut.g + cut.h)
            names = [f"{name(cut.state)} ({amount(cut.g + cut.h)})" for cut in cuts[:_MOST_LISTED]]
            columns["cut off"].append(_listing(names, len(cuts)))
        listed = [_with_priority(trace, e, name(e.state)) for e in frontier.first(_MOST_LISTED)]
        columns["frontier"].append(_listing(listed, len(frontier)))
    return dict(columns) or {"state": [], "found": [], "frontier": []}


def _name(puzzle: Any, state: State) -> str:
    return " / ".join(state_label(puzzle, state).splitlines())


def _entries(trace: Trace) -> Iterator[list[Entry]]:
    """Yield what joined the frontier at first, and then at each expansion."""
    numbers, g, h = count(), iter(trace.g), iter(trace.h)
    for step, states in enumerate(trace.found):
        yield [Entry(state, next(numbers), step, next(g, None), next(h, None)) for state in states]


def _as_taken(trace: Trace) -> Callable[[Entry], tuple[float, int]]:
    """Order entries by when their states were next expanded. The rest stay as they were found."""
    steps = defaultdict[State, deque[int]](deque)
    for step, state in enumerate(trace.expanded):
        steps[state].append(step)

    def order(entry: Entry) -> tuple[float, int]:
        return next((step for step in steps[entry.state] if step >= entry.step), inf), entry.number

    return order


def _by_ties(trace: Trace, ranks: Mapping[State, int], entry: Entry) -> tuple[float, ...]:
    *_, priority = _numbers(trace, entry).values()
    return priority, ranks[entry.state], entry.number


def _numbers(trace: Trace, entry: Entry | None) -> dict[str, float]:
    """Give an entry's g, h and f, as far as its method has them. The last is its priority."""
    if entry is None or not trace.g:
        return {}
    if not trace.h:
        return {"g": entry.g}
    if not METHODS[trace.method].is_optimal:
        return {"g": entry.g, "h": entry.h}
    return {"g": entry.g, "h": entry.h, "f": entry.g + entry.h}


def _with_priority(trace: Trace, entry: Entry, name: str) -> str:
    numbers = list(_numbers(trace, entry).values())
    return f"{name} ({amount(numbers[-1])})" if numbers else name


def _listing(names: list[str], total: int) -> str:
    separator = "; " if any("," in name for name in names) else ", "
    more = [f"and {total - len(names):,} more"] if total > len(names) else []
    return separator.join([*names, *more])
