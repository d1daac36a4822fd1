"""An exact code for a puzzle's states: each is a row of digits, and those make a key of bytes.

A *form* is fitted to all the states at once. It splits them into parts as long as they are alike,
and numbers the values that each part takes. So equal states get equal keys, and no others do.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import fields, is_dataclass
from enum import Enum
from itertools import chain, zip_longest
from typing import Any, TypeAlias

import numpy as np

from graphs.common.aliases import State
from graphs.common.containers import Array

_FEW_VALUES = 256
_MOST_PADDING = 4
"""Values of unlike lengths are split into parts only if padding multiplies them by no more."""
_WORD = 64


class Gap(Enum):
    """What stands for a part that a short value lacks."""

    GAP = 0


class Symbols:
    """Values that are numbered whole."""

    def __init__(self, values: Sequence[Any]) -> None:
        self.values, self.sizes = values, [len(values)]
        self.numbers = {value: number for number, value in enumerate(values)}

    def columns(self, values: Sequence[Any]) -> Iterator[Array]:
        yield np.fromiter(map(self.numbers.__getitem__, values), np.uint32, len(values))

    def digits(self, value: Any) -> list[int]:
        return [self.numbers[value]]

    def value(self, digits: Iterator[int]) -> Any:
        return self.values[next(digits)]


class Parts:
    """Tuples or strings of one ``kind``, with a form for each place in them."""

    def __init__(self, kind: type, parts: "Sequence[Form]") -> None:
        self.kind, self.parts = kind, parts
        self.sizes: list[int] = [size for part in parts for size in part.sizes]

    def columns(self, values: Sequence[Any]) -> Iterator[Array]:
        for part, items in zip(self.parts, _places(values)):
            yield from part.columns(items)

    def digits(self, value: Any) -> list[int]:
        if not isinstance(value, str if self.kind is str else tuple) or len(value) > len(
            self.parts
        ):
            raise KeyError(value)
        digits: list[int] = []
        for part, item in zip_longest(self.parts, value, fillvalue=Gap.GAP):
            digits += part.digits(item)  # type: ignore[union-attr]
        return digits

    def value(self, digits: Iterator[int]) -> Any:
        items = [item for part in self.parts if (item := part.value(digits)) is not Gap.GAP]
        return "".join(items) if self.kind is str else tuple.__new__(self.kind, items)


class Members:
    """Frozensets, each as the numbers of its members in order, with zeros before them."""

    def __init__(self, members: Sequence[Any], most: int) -> None:
        self.members, self.sizes = members, [len(members) + 1] * most
        self.numbers = {member: number for number, member in enumerate(members, 1)}

    def columns(self, values: Sequence[Any]) -> Iterator[Array]:
        digits = np.fromiter(chain.from_iterable(map(self.digits, values)), np.uint32)
        yield from digits.reshape(len(values), -1).T

    def digits(self, value: Any) -> list[int]:
        if not isinstance(value, frozenset) or len(value) > len(self.sizes):
            raise KeyError(value)
        return [0] * (len(self.sizes) - len(value)) + sorted(map(self.numbers.__getitem__, value))

    def value(self, digits: Iterator[int]) -> Any:
        return frozenset([self.members[n - 1] for _ in self.sizes if (n := next(digits))])


Form: TypeAlias = Symbols | Parts | Members


def fitted_form(values: Iterable[Any]) -> Form:
    """Fit a form to some values, which must all differ."""
    values = list(values)
    kind, *others = set(map(type, values))
    is_split = kind in (str, frozenset) or (issubclass(kind, tuple) and kind.__eq__ is tuple.__eq__)
    if is_split and not others and len(values) > _FEW_VALUES:
        lengths = list(map(len, values))
        if max(lengths) * len(values) <= _MOST_PADDING * sum(lengths):
            if kind is frozenset:
                return Members(sorted(set().union(*values), key=_spelling), max(lengths))
            return Parts(kind, [fitted_form(dict.fromkeys(items)) for items in _places(values)])
    return Symbols(sorted(values, key=_spelling))


def _places(values: Sequence[Any]) -> Iterator[Sequence[Any]]:
    """Yield the first item of every value, then the second, and so on."""
    lengths = set(map(len, values))
    for place in range(max(lengths)):
        if place < min(lengths):
            yield [value[place] for value in values]
        else:
            yield [value[place] if place < len(value) else Gap.GAP for value in values]


def _spelling(value: Any) -> str:
    """Write a value in a way that does not depend on hashes, so that the code does not either."""
    if isinstance(value, frozenset):
        return f"{{{','.join(sorted(map(_spelling, value)))}}}"
    if isinstance(value, tuple):
        return f"({','.join(map(_spelling, value))})"
    if is_dataclass(value):
        return _spelling(tuple(getattr(value, f.name) for f in fields(value) if f.compare))
    return hex(value) if isinstance(value, int) else repr(value)


class Code:
    """Packs a form's digits into keys of ``width`` bytes. No digit straddles two 64-bit words."""

    def __init__(self, form: Form) -> None:
        self.form, self._shifts, self._masks, end = form, [], [], 0
        for size in form.sizes:
            bits = (size - 1).bit_length()
            if end % _WORD + bits > _WORD:
                end += -end % _WORD
            self._shifts.append(end if bits else 0)
            self._masks.append((1 << bits) - 1)
            end += bits
        self.width = max(1, -(-end // 8))

    def words(self, columns: Iterable[Array], count: int) -> Array:
        """Pack a column for each digit into a row for each word, the least significant first."""
        words = np.zeros((-(-self.width // 8), count), np.uint64)
        for shift, column in zip(self._shifts, columns):
            words[shift // _WORD] |= column.astype(np.uint64) << np.uint64(shift % _WORD)
        return words

    def sorted_keys(self, words: Array) -> tuple[Array, Array]:
        """Return the keys in order, as a row of bytes each, and where each of them came from."""
        order = np.argsort(words[0]) if len(words) == 1 else np.lexsort(words)
        rows = np.ascontiguousarray(words[::-1, order].T, ">u8").view(np.uint8)
        return np.ascontiguousarray(rows[:, -self.width :]), order

    def columns(self, keys: Array) -> Array:
        """Unpack keys into a row for each digit."""
        padded = np.pad(keys, ((0, 0), (-self.width % 8, 0)))
        words = padded.view(">u8").T[::-1].astype(np.uint64)
        each = zip(self._shifts, self._masks)
        return np.array([words[at // _WORD] >> (at % _WORD) & mask for at, mask in each], np.int32)

    def key(self, state: State) -> bytes:
        """Encode one state, or raise a KeyError if it has a part that no state had."""
        number: int = sum(map(int.__lshift__, self.form.digits(state), self._shifts))
        return number.to_bytes(self.width)

    def state(self, key: bytes) -> State:
        number = int.from_bytes(key)
        return self.form.value(number >> at & mask for at, mask in zip(self._shifts, self._masks))
