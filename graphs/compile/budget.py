"""How much one compile or search may hold and how long it may take, and keeping it to that."""

import gc
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import islice
from math import ceil
from time import monotonic
from traceback import walk_tb
from types import TracebackType
from typing import Any, Self, TypeVar

from graphs.display import progress
from graphs.model.aliases import State
from graphs.model.errors import TooManyStates
from graphs.model.wording import amount, counted

T = TypeVar("T")

MAX_GRAPH_STATES = 2_000_000
MAX_SPREAD_STATES = 30_000_000
MAX_EXPLORED_STATES = 4_000_000
MAX_EXPANSIONS = 10_000_000
UNLIMITED = sys.maxsize
"""The limit on states for a search of a graph, which is in memory already."""
MAX_EDGES = 8_000_000
MAX_STATE_BYTES = 1_000_000_000
"""What the states themselves may take, together."""

_FIRST_CHECK = 22
"""States are first measured when there are so many: soon enough, even if each move doubles one."""
_LONGEST_STRIDE = 20_000
"""The most new states between two checks."""
_STEADY = 1.5
"""States that grew by more than this factor since the last check are checked again at once."""
_SMALL_BYTES = 10_000
_MOST_PARTS = 2_000


class Budget:
    """The limits of one call, and its progress bar. Use it as a context manager.

    A search has the budget ``watch`` its states, and calls ``check`` whenever it holds more than
    ``next_check`` of them. It keeps to the time by expanding states through a ``timed`` function.

    ``advice`` names the caller's options that could get past a limit, besides ``max_states``.
    """

    def __init__(
        self,
        max_states: int | None = None,
        *,
        for_graph: bool = False,
        seconds: float | None = None,
        advice: tuple[str, ...] = (),
    ) -> None:
        if max_states is not None and max_states < 1:
            raise ValueError(f"max_states must be at least 1, not {max_states}")
        usual = MAX_GRAPH_STATES if for_graph else MAX_EXPLORED_STATES
        self.states = max_states or usual
        """The limit where states are found one by one, at 300 bytes or more."""
        self.spread_states = max_states or (usual if for_graph else MAX_SPREAD_STATES)
        """The limit where rules are spread over a board, at about 10 bytes a state."""
        self.expansions = max_states or (usual if for_graph else MAX_EXPANSIONS)
        """The limit for a search that holds only its path, and so runs out of time, not memory."""
        scale = max(1, self.states / usual)
        self.edges, self.state_bytes = int(MAX_EDGES * scale), int(MAX_STATE_BYTES * scale)
        self.seconds, self.advice = seconds, advice
        self.has_costs = False
        """Whether the lower bound is a cost, and not a number of moves."""
        self.watch({})
        self.next_check = min(_FIRST_CHECK, self.states)
        self._began = monotonic()
        self._progress: progress.Progress | None = None
        self._count, self._bytes, self._size, self._stride = 0, 0, 0, 1
        self._measured: set[int] = set()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, _: object, error: object, traceback: TracebackType | None) -> None:
        self.watch({})
        if self._progress:
            self._progress.close()
        release_frames(traceback)
        if isinstance(error, MemoryError):  # the limits suit most machines, but not all
            raise out_of_memory(*(option for option in self.advice if option == "depth")) from None

    def watch(self, met: Any, lower_bound: Callable[[], float] | None = None) -> None:
        """Follow the states that a search has met, and its lower bound on any solution."""
        self.met, self._lower_bound = met, lower_bound

    def timed(self, expand: Callable[[State], T]) -> Callable[[State], T]:
        """Make a function of a state look at the clock first, if there is a limit on time."""
        if self.seconds is None:
            return expand

        def expand_in_time(state: State) -> T:
            self.check_time(len(self.met))
            return expand(state)

        return expand_in_time

    def show(self, doing: str, done: int, total: int | None = None) -> None:
        """Report progress, if the work can be cancelled or is long enough to need a bar."""
        if progress.stop_event.get() or monotonic() - self._began >= progress.DELAY_SECONDS:
            self._progress = self._progress or progress.Progress("states", self._began)
            self._progress.show(doing, done, total)

    def refusal(self, excess: str, limit: str = "max_states") -> TooManyStates:
        """Make the error for an excess over the option ``limit``."""
        options = [limit, *(a for a in self.advice if limit == "max_states" or a == "method")]
        if limit == "expansions":
            options.append("fewer repeats")
        if self._lower_bound is None:
            return TooManyStates(f"the puzzle has {excess}", options=options)
        if self.has_costs:
            reached, depth = f"no solution costs less than {amount(self._lower_bound())}", None
        else:
            depth = max(ceil(self._lower_bound()) - 1, 0)
            reached = f"no solution within {counted(depth, 'move')}"
        cause = f"{reached}, and to look further takes {excess}"
        return TooManyStates(cause, depth=depth, options=options)

    def is_out_of_time(self) -> bool:
        return self.seconds is not None and monotonic() - self._began >= self.seconds

    def check_time(self, count: int) -> None:
        """Raise ``TooManyStates`` if the search has run out of time."""
        if self.is_out_of_time():
            excess = f"more than {self.seconds:g} s, in which {counted(count, 'state')} were found"
            raise self.refusal(excess, "seconds")

    def check(self, count: int) -> int:
        """Raise ``TooManyStates`` if the search holds too much, or else return ``next_check``."""
        if count > self.states:
            raise self.refusal(over(self.states, "states"))
        # Only the newest state is measured, and the others since the last check are taken to be
        # as large. The one before it goes first, so that the parts they share are not counted.
        size = 0
        for state in list(islice(reversed(self.met), 2))[::-1]:
            size = unseen_bytes(state, self._measured)
        before = self._size or size
        # A sudden jump may be one large value that many states share, so it counts only once.
        self._bytes += size + (count - self._count - 1) * min(size, before)
        if self._bytes > self.state_bytes:
            excess = f"more than {self.state_bytes / 1e9:g} GB of states, at {size:,} bytes each"
            raise self.refusal(excess)
        if size < _SMALL_BYTES and size <= _STEADY * before:
            self._stride = min(16 * count, _LONGEST_STRIDE)
        elif size <= _STEADY * self._size:
            self._stride = min(2 * self._stride, self.state_bytes // size // 50 + 1, count)
        else:
            self._stride = 1
        self._count, self._size = count, size
        self.next_check = min(count + self._stride - 1, self.states)
        self.show("exploring", count)
        return self.next_check


def over(limit: int, things: str) -> str:
    return f"more than {limit:,} {things}"


def out_of_memory(*options: str) -> TooManyStates:
    return TooManyStates("memory ran out before the limit on states was reached", options=options)


@contextmanager
def refusing_when_memory_ends() -> Iterator[None]:
    """Turn a MemoryError into a refusal, for work that has no ``Budget``."""
    try:
        yield
    except MemoryError as error:
        release_frames(error.__traceback__)
        raise out_of_memory() from None


def release_frames(traceback: TracebackType | None) -> None:
    """Free what this library's functions held when they failed, as a notebook would keep it."""
    for frame, _ in walk_tb(traceback):
        if frame.f_globals.get("__name__", "").startswith(("graphs.", "analysis.")):
            with suppress(RuntimeError):  # the frame is still running
                frame.clear()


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
