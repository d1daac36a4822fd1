"""Moves that are given whole, as a dict or a graph, and so can be checked when they are given."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cached_property
from itertools import chain
from operator import itemgetter
from typing import Any, NamedTuple

from graphs.common.aliases import State
from graphs.common.traversal import breadth_first
from graphs.common.wording import brief
from graphs.model.moves import as_cost
from graphs.model.puzzle import require_state


class Reading(NamedTuple):
    """One way to find the next states in what a table lists for a state."""

    next_states: Callable[[Any], Iterable[State]]
    advice: str = ""
    """What to do, if this is what the table's author meant."""


class MoveTable(ABC):
    """A dict from each state to its ``entry``. A state with no moves may be left out."""

    lists_every_state = False

    def __init__(self, entries: Mapping[State, Any]) -> None:
        self.entries = entries

    @abstractmethod
    def next_states(self, entry: Any) -> Iterable[State]:
        """Read an entry as the manual says, or refuse it."""

    def other_readings(self) -> list[Reading]:
        return []

    def has_costs(self) -> bool:
        """Say whether any move costs other than 1."""
        return False

    def lists(self, state: State) -> bool:
        """Say whether a state has an entry, or a move leads to it."""
        return state in self.entries or state in self._arrived_at

    @cached_property
    def _arrived_at(self) -> set[State]:
        return set(self._targets())

    def _targets(self) -> list[State]:
        return list(chain.from_iterable(map(self.next_states, self.entries.values())))

    def check(self, start: State, goals: Collection[State]) -> None:
        """Refuse a table that is malformed, or that only hangs together if it is read otherwise."""
        targets = self._targets()
        try:
            arrived_at = dict.fromkeys([start, *targets])
        except TypeError:
            for state in (start, *targets):
                require_state(state)
            raise
        if None in arrived_at:
            require_state(None)
        _require_one_spelling(arrived_at, [*self.entries, *goals])
        if 2 * sum(map(self.entries.__contains__, targets)) >= len(targets):
            return
        known = {*self.entries, *goals}
        ours = self._reach(start, Reading(self.next_states), known)
        for reading in self.other_readings():
            theirs = self._reach(start, reading, known)
            if len(theirs) > len(ours):
                missed = next(state for state in theirs if state not in ours)
                raise TypeError(
                    f"as this table is read, most moves lead to states that it lacks, and none to "
                    f"{brief(missed)}. {reading.advice}"
                )

    def _reach(self, start: State, reading: Reading, known: set[State]) -> Collection[State]:
        """List the ``known`` states to which a reading leads."""

        def known_successors(state: State) -> Iterator[State]:
            if state in self.entries:
                with suppress(TypeError):  # by this reading, a next state cannot be hashed
                    yield from filter(known.__contains__, reading.next_states(self.entries[state]))

        return dict(breadth_first([start], known_successors))


def _require_one_spelling(arrived_at: Collection[State], listed: list[State]) -> None:
    """Refuse a state that is a number in one place and text in another, as after JSON."""
    stranded = {str(state): state for state in listed if state not in arrived_at}
    if not stranded:
        return
    for state in arrived_at:
        twin = stranded.get(str(state))
        if twin is not None and isinstance(state, str) != isinstance(twin, str):
            raise TypeError(
                f"{brief(state)} and {brief(twin)} are different states, and no move leads to the "
                "second: write both in one way. JSON makes every key a string"
            )


class NamedMoves(MoveTable):
    """``{state: {name: next_state}}``."""

    def next_states(self, entry: Any) -> Iterable[State]:
        if not hasattr(entry, "items"):
            raise TypeError(
                f"a dict of moves is {{state: {{name: next_state}}}}, but one state has "
                f"{brief(entry)}. For lists of neighbors, use graphs.from_successors"
            )
        if any(isinstance(after, dict) for after in entry.values()):
            raise TypeError("for a dict of edges and their attributes, use graphs.from_successors")
        return entry.values()  # type: ignore[no-any-return]

    def other_readings(self) -> list[Reading]:
        return [Reading(list, "For {state: {next_state: cost}}, use graphs.from_successors")]


class Neighbors(MoveTable):
    """``{state: [next_state]}``, ``{state: {next_state: cost}}`` or lists of weighted pairs."""

    def __init__(self, entries: Mapping[State, Any], is_weighted: bool) -> None:
        super().__init__(entries)
        self._is_weighted = is_weighted

    def next_states(self, entry: Any) -> Iterable[State]:
        if type(entry) is list and not self._is_weighted:
            return entry
        return [after for after, _ in self._with_costs(entry)]

    def has_costs(self) -> bool:
        return any(c != 1 for entry in self.entries.values() for _, c in self._with_costs(entry))

    def _with_costs(self, entry: Any) -> Iterator[tuple[State, float]]:
        if not isinstance(entry, Iterable):
            raise TypeError(
                f"a state's successors are a list, not {brief(entry)}: for none, use []"
            )
        if not (self._is_weighted or isinstance(entry, Mapping)):
            return ((after, 1) for after in entry)
        pairs = map(weighted_pair, entry.items() if isinstance(entry, Mapping) else entry)
        return ((after, as_cost(cost, after)) for after, cost in pairs)

    def other_readings(self) -> list[Reading]:
        return [
            Reading(lambda entry: map(itemgetter(0), _pairs(entry)), _FIRST_OF_PAIR),
            Reading(lambda entry: map(itemgetter(1), _pairs(entry)), _SECOND_OF_PAIR),
            Reading(lambda entry: [entry], "For one next state, write a list of one"),
        ]


_FIRST_OF_PAIR = "For (next_state, cost) pairs, pass weighted=True"
_SECOND_OF_PAIR = (
    "The next state comes first in (next_state, cost). For moves with names, give graphs.define "
    "{state: {name: next_state}}"
)


class Edges(MoveTable):
    """A networkx graph."""

    lists_every_state = True

    def __init__(self, graph: Any, has_weights: bool) -> None:
        super().__init__(graph.adj)
        self.graph, self._has_weights = graph, has_weights

    def next_states(self, entry: Any) -> Iterable[State]:
        return entry  # type: ignore[no-any-return]

    def has_costs(self) -> bool:
        return self._has_weights

    def lists(self, state: State) -> bool:
        return state in self.entries


def weighted_pair(pair: object) -> tuple[State, Any]:
    if not isinstance(pair, tuple | list) or len(pair) != 2:
        raise TypeError(f"weighted successors are (next_state, cost), not {brief(pair)}")
    return pair[0], pair[1]


def _pairs(entry: Any) -> list[Any]:
    items = entry.items() if isinstance(entry, Mapping) else entry
    return [item for item in items if isinstance(item, tuple | list) and len(item) == 2]
