"""A breadth-first search that gives the rules many states at once, as numpy columns.

A state is packed into one number, and a set of states is a sorted array.
"""

from collections.abc import Iterable, Iterator
from numbers import Integral
from typing import Any, NamedTuple, cast

import numpy as np

from graphs.compile import Limits, over
from graphs.display.progress import Progress
from graphs.model.aliases import State
from graphs.model.graph import Array
from graphs.model.moves import moves_of, raw_moves_of
from graphs.model.puzzle import Puzzle
from graphs.model.wording import brief

_BLOCK = 16_384
_MOST_PENDING = 3_000_000
"""The successors to collect before the repeated ones are dropped."""
_SAMPLE = 16
_LARGEST = 2**15
_ADVICE = (
    "Write the rules with indexing, slicing and arithmetic alone, or leave out vectorized=True"
)


class OutOfRange(Exception):
    """A state holds a number that its packing has no room for. Has the least and the greatest."""


class Packing(NamedTuple):
    """How states are packed: each of their numbers, less ``low``, takes so many ``bits``."""

    example: tuple[int, ...]
    low: int
    bits: int

    @classmethod
    def of(cls, start: State) -> "Packing":
        if not (isinstance(start, tuple) and start and all(isinstance(n, Integral) for n in start)):
            raise TypeError(f"a vectorized state is a tuple of small integers, not {brief(start)}")
        return cls(start, 0, 1).widened(min(start), max(start))

    def widened(self, least: int, greatest: int) -> "Packing":
        """Make room for more numbers, and for as many more as cost nothing."""
        if max(-least, greatest) >= _LARGEST:
            raise ValueError(f"a vectorized state holds numbers below {_LARGEST:,}, either way")
        low = min(self.low, 2 * int(least))
        bits = max(int(greatest - low).bit_length(), self.bits + (low < self.low))
        return self._replace(low=low, bits=max(bits, min(64 // len(self.example), 17)))

    @property
    def _fits_one_word(self) -> bool:
        return self.bits * len(self.example) <= 64

    def pack(self, columns: Array) -> Array:
        """Pack states that are given as a row for each field."""
        least, greatest = int(columns.min()), int(columns.max())
        if least < self.low or (greatest - self.low) >> self.bits:
            raise OutOfRange(least, greatest)
        digits = columns - self.low
        if not self._fits_one_word:
            rows = np.ascontiguousarray(digits.T, self._digit_type)
            return rows.view(f"V{rows[0].nbytes}").ravel()
        packed = np.zeros(digits.shape[1], np.int64)
        for row in digits:
            packed <<= self.bits
            packed |= row
        return packed

    def unpack(self, packed: Array) -> Array:
        if self._fits_one_word:
            shifts = self.bits * np.arange(len(self.example))[::-1, None]
            digits = (packed >> shifts) & ((1 << self.bits) - 1)
        else:
            digits = packed.view(self._digit_type).reshape(len(packed), -1).T
        return np.ascontiguousarray(digits, np.int32) + np.int32(self.low)

    @property
    def _digit_type(self) -> Any:
        return np.min_scalar_type((1 << self.bits) - 1)

    def as_state(self, values: Any) -> State:
        return tuple.__new__(type(self.example), values)


def packed_layers(
    puzzle: Puzzle, packing: Packing, is_reversible: bool, limits: Limits, progress: Progress
) -> Iterator[tuple[int, Iterable[State]]]:
    """Yield the size and the states of each layer, or raise ``OutOfRange``."""
    layer = packing.pack(np.array(puzzle.start, np.int32)[:, None])
    older, count = layer[:0], 0
    while len(layer):
        yield len(layer), _states(packing, layer)
        count += len(layer)
        _compare_with_plain_calls(puzzle, packing, layer[:: len(layer) // _SAMPLE + 1])
        found, pending = layer[:0], list[Array]()
        for first in range(0, len(layer), _BLOCK):
            columns = packing.unpack(layer[first : first + _BLOCK])
            pending += map(packing.pack, _successors(puzzle, packing, columns))
            if len(pending) * _BLOCK > _MOST_PENDING or first + _BLOCK >= len(layer):
                fresh = _without(_without(_union([found[:0], *pending]), older), layer)
                found, pending = _union([found, fresh]), []
                progress.show("counting", count + len(found))
                if count + len(found) > limits.spread:
                    raise limits.refusal(over(limits.spread, "states"))
        older, layer = layer if is_reversible else _union([older, layer]), found


def _states(packing: Packing, packed: Array) -> Iterator[State]:
    for place in range(len(packed)):
        yield packing.as_state(packing.unpack(packed[[place]])[:, 0].tolist())


def _successors(puzzle: Puzzle, packing: Packing, columns: Array) -> Iterator[Array]:
    """Yield, for each move, the states that it leads to, as a row for each field."""
    columns.flags.writeable = False  # or `+=` would change a column for the moves after it
    try:
        for move in raw_moves_of(puzzle)(packing.as_state(columns)):
            after = np.empty_like(columns)
            for row, values in zip(after, move[1], strict=True):
                np.copyto(row, values)
            yield after
    except (TypeError, ValueError, IndexError, AttributeError) as error:
        raise ValueError(f"the rules cannot take arrays ({error}). {_ADVICE}") from error


def _compare_with_plain_calls(puzzle: Puzzle, packing: Packing, sample: Array) -> None:
    states = list(_states(packing, sample))
    plain = [{tuple(after) for _, after in moves_of(puzzle)(state)} for state in states]
    # Twice over, since an array of one number passes for that number.
    columns = packing.unpack(np.concatenate([sample, sample]))
    together = [after.T.tolist() for after in _successors(puzzle, packing, columns)]
    for number, (state, expected) in enumerate(zip(states, plain)):
        if differing := expected ^ {tuple(after[number]) for after in together}:
            raise ValueError(
                f"the rules answer differently for arrays than for {brief(state)} alone: only one "
                f"way leads to {brief(min(differing))}. numpy adds two booleans as `or`. {_ADVICE}"
            )


def _union(parts: list[Array]) -> Array:
    merged = np.concatenate(parts)
    merged.sort()
    is_first = np.concatenate([[True], merged[1:] != merged[:-1]])
    return merged.compress(is_first[: len(merged)])


def _without(states: Array, known: Array) -> Array:
    if not len(known):
        return states
    places = np.minimum(known.searchsorted(states), len(known) - 1)
    return cast(Array, states[known[places] != states])
