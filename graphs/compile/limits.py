"""How much a compile or a search may hold, and keeping it to that."""

import gc
import sys
import traceback
from collections.abc import Iterator, Reversible
from contextlib import contextmanager
from itertools import islice
from math import ceil
from time import monotonic
from typing import NamedTuple

from graphs.display.progress import Progress
from graphs.model.aliases import State
from graphs.model.errors import TooManyStates
from graphs.model.wording import amount, counted

MAX_GRAPH_STATES = 2_000_000
MAX_TABLE_STATES = 30_000_000
MAX_EXPLORED_STATES = 4_000_000
MAX_EDGES = 8_000_000
MAX_STATE_BYTES = 1_000_000_000
"""What the states themselves may take, together."""

_FIRST_CHECK = 22
"""After this many moves, a state that doubles with each is still only megabytes."""
_LONGEST_STRIDE = 20_000
_STEADY = 1.5
"""States that grew by more than this factor since the last check are checked again at once."""
_SMALL_BYTES = 10_000
_MOST_PARTS = 2_000


class Limits(NamedTuple):
    """The most states, edges, bytes and time that one call may take."""

    spread: int
    """The limit where rules are spread over a board, at about 10 bytes a state."""
    explored: int
    """The limit where states are found one by one, at 300 bytes or more."""
    scale: float = 1
    """A ``max_states`` above the default raises the limits on edges and bytes in proportion."""
    options: tuple[str, ...] = ("max_states",)
    """The caller's options that could get past a limit, for a refusal to advise."""
    seconds: float | None = None
    has_costs: bool = False
    """Whether how far a search got is a cost, and not a number of moves."""

    @classmethod
    def for_graph(cls, max_states: int | None) -> "Limits":
        return cls._of(max_states, MAX_GRAPH_STATES, MAX_GRAPH_STATES)

    @classmethod
    def for_search(cls, max_states: int | None) -> "Limits":
        return cls._of(max_states, MAX_TABLE_STATES, MAX_EXPLORED_STATES)

    @classmethod
    def _of(cls, max_states: int | None, spread: int, explored: int) -> "Limits":
        if max_states is None:
            return cls(spread, explored)
        if max_states < 1:
            raise ValueError(f"max_states must be at least 1, not {max_states}")
        return cls(max_states, max_states, max(1, max_states / explored))

    @property
    def edges(self) -> int:
        return int(MAX_EDGES * self.scale)

    @property
    def state_bytes(self) -> int:
        return int(MAX_STATE_BYTES * self.scale)

    def advising(self, *options: str) -> "Limits":
        return self._replace(options=self.options + options)

    def refusal(self, excess: str, searched: float | None = None) -> TooManyStates:
        """Make the error for an excess. No solution lies within ``searched``, if that is given."""
        if searched is None:
            return TooManyStates(f"the puzzle has {excess}", options=self.options)
        if self.has_costs:
            reached, depth = f"no solution costs less than {amount(searched)}", None
        else:
            depth = int(searched)
            reached = f"no solution within {counted(depth, 'move')}"
        cause = f"{reached}, and to look further takes {excess}"
        return TooManyStates(cause, depth=depth, options=self.options)


def over(limit: int, things: str) -> str:
    return f"more than {limit:,} {things}"


class LimitChecker:
    """Keeps a search within its limits, at the cost of one comparison a state.

    The search calls ``check`` whenever it holds more than ``next_check`` states, and, if it
    ``is_timed``, ``check_time`` before each state that it expands.
    """

    def __init__(self, limits: Limits, progress: Progress) -> None:
        self._limits, self._progress = limits, progress
        self.next_check = min(_FIRST_CHECK, limits.explored)
        self._count, self._bytes, self._size, self._stride = 0, 0, 0, 1
        self._measured: set[int] = set()
        self.is_timed = limits.seconds is not None
        self._deadline = monotonic() + (limits.seconds or 0)

    def check_time(self, count: int, searched: float | None) -> None:
        """Raise ``TooManyStates`` if the search has run out of time."""
        if monotonic() >= self._deadline:
            others = tuple(option for option in self._limits.options if option == "method")
            limits = self._limits._replace(options=("seconds", *others))
            excess = (
                f"more than {limits.seconds:g} s, in which {counted(count, 'state')} were found"
            )
            raise limits.refusal(excess, searched)

    def short_of(self, bound: float) -> float:
        """Say how far a search has cleared, if no solution is shorter than ``bound``."""
        return bound if self._limits.has_costs else max(ceil(bound) - 1, 0)

    def check(self, count: int, states: Reversible[State], searched: float | None) -> int:
        """Raise ``TooManyStates`` if the search holds too much, or else return ``next_check``.

        The last of ``states`` stands for all that were found since the check before.
        """
        limits = self._limits
        if count > limits.explored:
            raise limits.refusal(over(limits.explored, "states"), searched)
        # What the newest state shares with the one before it, it does not add.
        for state in list(islice(reversed(states), 2))[::-1]:
            size = unseen_bytes(state, self._measured)
        before = self._size or size
        # A sudden jump may be one large value that many states share, so it counts only once.
        self._bytes += size + (count - self._count - 1) * min(size, before)
        if self._bytes > limits.state_bytes:
            excess = f"more than {limits.state_bytes / 1e9:g} GB of states, at {size:,} bytes each"
            raise limits.refusal(excess, searched)
        if size < _SMALL_BYTES and size <= _STEADY * before:
            self._stride = min(16 * count, _LONGEST_STRIDE)
        elif size <= _STEADY * self._size:
            self._stride = min(2 * self._stride, limits.state_bytes // size // 50 + 1, count)
        else:
            self._stride = 1
        self._count, self._size = count, size
        self._progress.show("exploring", count)
        self.next_check = min(count + self._stride - 1, limits.explored)
        return self.next_check


def unseen_bytes(value: object, seen: set[int]) -> int:
    """Measure the parts of a value whose ids are not in ``seen``, and add their ids to it."""
    total, parts = 0, [value]
    for part in islice(parts, _MOST_PARTS):
        if id(part) not in seen and not isinstance(part, type):
            seen.add(id(part))
            total += sys.getsizeof(part)
            parts += gc.get_referents(part)
    return total


@contextmanager
def collector_paused() -> Iterator[None]:
    """Pause the garbage collector, which would rescan a growing graph over and over.

    This is for our own loops alone. Users' rules may leave cycles that only the collector frees.
    """
    was_enabled = gc.isenabled()
    try:
        gc.disable()
        yield
    finally:
        if was_enabled:
            gc.enable()


@contextmanager
def refusing_when_memory_ends(*options: str) -> Iterator[None]:
    """Turn a MemoryError into a refusal.

    The limits suit most machines, but this one may have less.
    """
    try:
        yield
    except MemoryError as error:
        traceback.clear_frames(error.__traceback__)
        raise TooManyStates(
            "memory ran out before the limit on states was reached", options=options
        ) from None
