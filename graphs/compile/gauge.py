"""Keeping a search within its limits, at the cost of one comparison a state."""

import gc
import sys
from itertools import islice

from graphs.compile.limits import Limits, over
from graphs.display.progress import Progress
from graphs.model.aliases import State

_FIRST_CHECK = 22
"""A state that doubles with each move is still only megabytes."""
_LONGEST_STRIDE = 20_000
_STEADY = 1.5
"""States that grew by more than this since the last look are looked at again soon."""
_SMALL_BYTES = 10_000
_MOST_PARTS = 2_000
_LEAST_SHARE = 0.01


class Gauge:
    """A search calls ``check`` whenever it holds more than ``due`` states."""

    def __init__(self, limits: Limits, progress: Progress) -> None:
        self._limits, self._progress = limits, progress
        self.due = min(_FIRST_CHECK, limits.explored)
        self._count, self._bytes, self._size, self._stride = 0, 0.0, 0.0, 1

    def check(self, count: int, newest: State, searched: int | None) -> int:
        """Refuse, or return the new ``due``. The newest state stands for all since the last."""
        limits, size = self._limits, owned_bytes(newest)
        if count > limits.explored:
            raise limits.refusal(over(limits.explored, "states"), searched)
        self._bytes += (count - self._count) * size
        if self._bytes > limits.state_bytes:
            excess = (
                f"more than {limits.state_bytes / 1e9:g} GB of states, at {size:,.0f} bytes each"
            )
            raise limits.refusal(excess, searched)
        if size < _SMALL_BYTES and size <= _STEADY * (self._size or size):
            self._stride = min(16 * count, _LONGEST_STRIDE)
        elif size <= _STEADY * self._size:
            self._stride = min(2 * self._stride, int(limits.state_bytes / size / 50) + 1, count)
        else:
            self._stride = 1
        self._count, self._size = count, size
        self._progress.show("exploring", count)
        self.due = min(count + self._stride - 1, limits.explored)
        return self.due


def owned_bytes(state: State) -> float:
    """A state's memory. A part that has several owners counts for its share."""
    total, pending = 0.0, [(state, 1.0)]
    for item, share in islice(pending, _MOST_PARTS):
        total += share * sys.getsizeof(item)
        parts = [*gc.get_referents(item), object()]  # the last has no owner but this list
        *counts, unowned = map(sys.getrefcount, parts)
        most = unowned + share / _LEAST_SHARE
        pending += [
            (part, share / (count - unowned))
            for part, count in zip(parts, counts)
            if unowned < count < most and not isinstance(part, type)
        ]
    return total
