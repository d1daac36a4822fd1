"""A breadth-first search that gives the rules many states at once, as numpy columns.

A state is packed into one number, and a set of states is a sorted array.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import reduce
from numbers import Integral
from typing import Any, NamedTuple, TypeVar, cast

import numpy as np

from graphs.common.aliases import State
from graphs.common.budget import Budget
from graphs.common.containers import Array
from graphs.common.meter import Meter, over
from graphs.common.progress import report
from graphs.common.wording import brief
from graphs.model.moves import moves_of, raw_moves_of
from graphs.model.puzzle import Puzzle

T = TypeVar("T")

_BLOCK = 16_384
_MOST_PENDING = 3_000_000
"""The successors to collect before the repeated ones are dropped."""
_SAMPLE = 16
_LARGEST = 2**15
_GROWING: dict[Any, Any] = {
    **{ufunc: ufunc for ufunc in (np.add, np.multiply, np.power, np.square)},
    np.subtract: np.add,
    np.left_shift: lambda number, places: number * 2**places,
}
"""The operations that can overflow, each with a bound on its result, given those of its inputs."""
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


def with_packing(start: State, work: Callable[[Packing], T]) -> T:
    """Do some work on packed states, and begin again whenever they need more room."""
    packing = Packing.of(start)
    while True:
        try:
            return work(packing)
        except OutOfRange as error:
            packing = packing.widened(*error.args)


def packed_layers(
    puzzle: Puzzle, starts: Sequence[State], packing: Packing, budget: Budget
) -> Iterator[Array]:
    """Yield the states at each number of moves from the starts, or raise ``OutOfRange``."""
    layer = _union([packing.pack(np.array(starts, np.int32).T)])
    known: list[Array] = []
    """All the layers so far, merged into a few sorted arrays that at least halve in length."""
    count = 0
    while len(layer):
        yield layer
        count += len(layer)
        compare_with_plain_calls(puzzle, packing, layer[:: len(layer) // _SAMPLE + 1])
        known.append(layer)
        while len(known) > 1 and len(known[-2]) < 2 * len(known[-1]):
            known[-2:] = [np.concatenate(known[-2:])]
            known[-1].sort(kind="stable")
        found, pending = layer[:0], list[Array]()
        for first in range(0, len(layer), _BLOCK):
            columns = packing.unpack(layer[first : first + _BLOCK])
            pending += map(packing.pack, column_successors(puzzle, packing, columns))
            if len(pending) * _BLOCK > _MOST_PENDING or first + _BLOCK >= len(layer):
                fresh = reduce(_without, known[::-1], _union([found[:0], *pending]))
                found, pending = _union([found, fresh]), []
                report("counting", count + len(found))
                if count + len(found) > budget.spread_states:
                    raise Meter(budget).refusal(over(budget.spread_states, "states"))
        layer = found


class _Column(np.ndarray[Any, Any]):
    """An array whose arithmetic is exact, as Python's is, or else raises a ValueError."""

    def __array_ufunc__(self, ufunc: Any, method: str, *inputs: Any, **options: Any) -> Any:
        if "out" in options:
            options["out"] = tuple(map(np.asarray, options["out"]))
        inputs = tuple(np.asarray(x) if isinstance(x, _Column) else x for x in inputs)
        if method == "__call__" and ufunc in _GROWING:
            with np.errstate(over="ignore"):
                bound = _GROWING[ufunc](*(_magnitude(np.asarray(x)) for x in inputs))
            if bound >= 2**62:
                raise ValueError("a number on the way to a state may overflow 64 bits")
            if bound >= 2**31:
                inputs = tuple(x.astype(np.int64) if _is_integers(x) else x for x in inputs)
        result = getattr(ufunc, method)(*inputs, **options)
        return result.view(_Column) if isinstance(result, np.ndarray) else result


def _magnitude(numbers: Array) -> np.float64:
    return np.float64(max(float(numbers.max()), -float(numbers.min())))


def _is_integers(value: object) -> bool:
    return isinstance(value, np.ndarray) and value.dtype.kind in "iu"


def unpacked_states(packing: Packing, packed: Array) -> Iterator[State]:
    for place in range(len(packed)):
        yield packing.as_state(packing.unpack(packed[[place]])[:, 0].tolist())


def column_successors(puzzle: Puzzle, packing: Packing, columns: Array) -> Iterator[Array]:
    """Yield, for each move, the states that it leads to, as a row for each field."""
    columns.flags.writeable = False  # or `+=` would change a column for the moves after it
    try:
        for move in raw_moves_of(puzzle)(packing.as_state(columns.view(_Column))):
            after = np.empty_like(columns)
            for row, values in zip(after, move[1], strict=True):
                np.copyto(row, values)
            yield after
    except (TypeError, ValueError, IndexError, AttributeError) as error:
        raise ValueError(f"the rules cannot take arrays ({error}). {_ADVICE}") from error


def compare_with_plain_calls(puzzle: Puzzle, packing: Packing, sample: Array) -> None:
    states = list(unpacked_states(packing, sample))
    plain = [{tuple(after) for _, after in moves_of(puzzle)(state)} for state in states]
    # Twice over, since an array of one number passes for that number.
    columns = packing.unpack(np.concatenate([sample, sample]))
    together = [after.T.tolist() for after in column_successors(puzzle, packing, columns)]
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
