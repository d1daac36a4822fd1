"""Keeping a search to its budget, and refusing when it would take more."""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from math import ceil
from typing import Any, TypeVar

from graphs.common.aliases import State
from graphs.common.budget import Budget
from graphs.common.errors import TooManyStates
from graphs.common.memory import release_frames, unseen_bytes
from graphs.common.progress import Progress, report
from graphs.common.wording import amount, counted

T = TypeVar("T")

_FIRST_CHECK = 22
"""States are first measured when there are so many: soon enough, even if each move doubles one."""
_LONGEST_STRIDE = 20_000
"""The most new states between two checks."""
_STEADY = 1.5
"""States that grew by more than this factor since the last check are checked again at once."""
_SMALL_BYTES = 10_000


class OverBudget(TooManyStates):
    """A search has passed the option ``limit``. ``within_limits`` words this for the user."""

    def __init__(self, cause: str, depth: int | None, limit: str, met: Collection[State]) -> None:
        super().__init__(cause, depth=depth)
        self.cause, self.limit, self.met = cause, limit, met


class Meter:
    """Measures one search, which calls ``check`` when it holds more than ``next_check`` states.

    ``met`` has those states as its keys. ``lower_bound`` tells how long any solution must be, as
    far as the search has got: in moves or, if it goes ``by_cost``, as a cost.
    """

    def __init__(
        self,
        budget: Budget,
        met: dict[State, Any] | None = None,
        lower_bound: Callable[[], float] | None = None,
        *,
        by_cost: bool = False,
    ) -> None:
        self._budget, self._met = budget, {} if met is None else met
        self._lower_bound, self._by_cost = lower_bound, by_cost
        self.next_check = min(_FIRST_CHECK, budget.states)
        self._count, self._bytes, self._size, self._stride = 0, 0, 0, 1
        self._measured: set[int] = set()

    def timed(self, expand: Callable[[State], T]) -> Callable[[State], T]:
        """Make a function of a state look at the clock first, if there is a limit on time."""
        if self._budget.seconds is None:
            return expand

        def expand_in_time(state: State) -> T:
            self.check_time(len(self._met))
            return expand(state)

        return expand_in_time

    def check_time(self, count: int) -> None:
        """Refuse if the search has run out of time, in which it found ``count`` states."""
        if self._budget.is_out_of_time():
            found = counted(count, "state")
            excess = f"more than {self._budget.seconds:g} s, in which {found} were found"
            raise self.refusal(excess, "seconds")

    def check(self, count: int) -> int:
        """Refuse if the search holds too much, or else return ``next_check``."""
        budget = self._budget
        if count > budget.states:
            raise self.refusal(over(budget.states, "states"))
        # Only the newest state is measured, and the others since the last check are taken to be
        # as large. The one before it goes first, so that the parts they share are not counted.
        size = 0
        for state in list(islice(reversed(self._met), 2))[::-1]:
            size = unseen_bytes(state, self._measured)
        before = self._size or size
        # A sudden jump may be one large value that many states share, so it counts only once.
        self._bytes += size + (count - self._count - 1) * min(size, before)
        if self._bytes > budget.state_bytes:
            excess = f"more than {budget.state_bytes / 1e9:g} GB of states, at {size:,} bytes each"
            raise self.refusal(excess)
        if size < _SMALL_BYTES and size <= _STEADY * before:
            self._stride = min(16 * count, _LONGEST_STRIDE)
        elif size <= _STEADY * self._size:
            self._stride = min(2 * self._stride, budget.state_bytes // size // 50 + 1, count)
        else:
            self._stride = 1
        self._count, self._size = count, size
        self.next_check = min(count + self._stride - 1, budget.states)
        report("exploring", count)
        return self.next_check

    def refusal(self, excess: str, limit: str = "max_states") -> OverBudget:
        """Make the error for an excess over the option ``limit``."""
        if self._lower_bound is None:
            return OverBudget(f"the puzzle has {excess}", None, limit, self._met)
        if self._by_cost:
            reached, depth = f"no solution costs less than {amount(self._lower_bound())}", None
        else:
            depth = max(ceil(self._lower_bound()) - 1, 0)
            reached = f"no solution within {counted(depth, 'move')}"
        return OverBudget(f"{reached}, and to look further takes {excess}", depth, limit, self._met)


def over(limit: int, things: str) -> str:
    return f"more than {limit:,} {things}"


@contextmanager
def within_limits(advice: Sequence[str] = ()) -> Iterator[None]:
    """Show the progress of a block's searches, and free their memory if they fail.

    ``advice`` names the caller's options that could get past a limit, besides the limit's own.
    """
    try:
        with Progress("states"):
            yield
    except BaseException as error:
        release_frames(error.__traceback__)
        if isinstance(error, MemoryError):  # the limits suit most machines, but not all
            raise _out_of_memory(["depth"] if "depth" in advice else []) from None
        if isinstance(error, OverBudget):
            error.met = ()
            options = _ways_past(error.limit, advice)
            raise TooManyStates(error.cause, depth=error.depth, options=options) from None
        raise


def _ways_past(limit: str, advice: Sequence[str]) -> list[str]:
    if limit == "max_states":
        return [limit, *advice]
    if limit == "expansions":
        return [limit, "fewer repeats"]
    return [limit, "method"] if "method" in advice else [limit]


@contextmanager
def refusing_when_memory_ends() -> Iterator[None]:
    """Turn a MemoryError into a refusal, for work that is no search."""
    try:
        yield
    except MemoryError as error:
        release_frames(error.__traceback__)
        raise _out_of_memory([]) from None


def _out_of_memory(options: list[str]) -> TooManyStates:
    return TooManyStates("memory ran out before the limit on states was reached", options=options)
