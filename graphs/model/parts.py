"""Taking states apart, into numbers, symbols, sequences, sets and records."""

import dataclasses
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import chain, pairwise
from numbers import Real
from operator import attrgetter, itemgetter
from typing import Any, Literal, TypeAlias

from graphs.common.aliases import State
from graphs.model.states import fields, natural_order

Kind: TypeAlias = Literal["number", "symbol", "sequence", "set", "record"]
Place: TypeAlias = tuple[str | int, ...]
"""The names and positions that lead from a state to one of its parts."""

_FEW_WORDS, _LONGEST_WORD = 26, 12
"""Within a state, more strings than this, or longer ones, are rows of letters and not words."""


class Part:
    """One part of some states, or the whole: ``Part(states)``. Its ``kind`` goes by all of them.

    A *number* is any real number. A *record* is a NamedTuple or a dataclass. A *set* is a
    frozenset, or a tuple that is always sorted. A *sequence* is any other tuple, or a string that
    always has one length. Anything else is a *symbol*.
    """

    def __init__(
        self, values: Sequence[Any], place: Place = (), owners: Sequence[int] | None = None
    ) -> None:
        self.values, self.place = values, place
        self.owners = range(len(values)) if owners is None else owners
        """The number of the state that each value is from. A short sequence lacks later parts."""

    @cached_property
    def distinct(self) -> list[Any]:
        return list(dict.fromkeys(self.values))

    @cached_property
    def types(self) -> set[type]:
        return set(map(type, self.distinct))

    @cached_property
    def kind(self) -> Kind:
        types = self.types
        if all(issubclass(cls, Real) for cls in types):
            return "number"
        if types == {frozenset} or (types == {tuple} and self._is_sorted()):
            return "set"
        if self._names:
            return "record"
        if all(issubclass(cls, tuple) for cls in types) or self._is_row_of_letters():
            return "sequence"
        return "symbol"

    @cached_property
    def length(self) -> int | None:
        """The number of items, if these are tuples or strings that all have as many."""
        if not all(issubclass(cls, tuple | str) for cls in self.types):
            return None
        lengths = set(map(len, self.distinct))
        return lengths.pop() if len(lengths) == 1 else None

    @cached_property
    def members(self) -> list[Any]:
        """All that any of these sets or sequences holds, in an order that hashing cannot change."""
        return sorted(set(chain.from_iterable(self.distinct)), key=natural_order)

    @property
    def is_permutation(self) -> bool:
        """Whether each value is the same three or more distinct items, in some order."""
        if (self.length or 0) < 3 or len(items := set(self.values[0])) != self.length:
            return False
        return all(map(items.__eq__, map(set, self.distinct)))

    def parts(self) -> Iterator["Part"]:
        """Yield a record's fields, or the items of a sequence or of a sorted tuple."""
        if self.kind in ("number", "symbol") or self.types == {frozenset}:
            return
        if not isinstance(self.values[0], tuple | str):
            for name in self._names:
                yield self._inner(name, list(map(attrgetter(name), self.values)), self.owners)
            return
        values, owners = self.values, self.owners
        for index in range(self.length or max(map(len, self.distinct))):
            if self.length is None:
                kept = [k for k, value in enumerate(values) if len(value) > index]
                values, owners = [values[k] for k in kept], [owners[k] for k in kept]
            step = self._names[index] if self._names else index
            yield self._inner(step, list(map(itemgetter(index), values)), owners)

    def _inner(self, step: str | int, values: Sequence[Any], owners: Sequence[int]) -> "Part":
        return Part(values, (*self.place, step), owners)

    @cached_property
    def _names(self) -> list[str]:
        first = self.values[0]
        is_record = hasattr(first, "_fields") or dataclasses.is_dataclass(first)
        return list(fields(first)) if is_record and len(self.types) == 1 else []

    def _is_sorted(self) -> bool:
        try:
            is_in_order = all(a <= b for row in self.distinct for a, b in pairwise(row))
        except TypeError:
            return False
        return is_in_order and max(map(len, self.distinct)) > 1

    def _is_row_of_letters(self) -> bool:
        if self.types != {str} or (length := self.length or 0) < 2:
            return False
        return not self.place or len(self.distinct) > _FEW_WORDS or length > _LONGEST_WORD


def value_at(place: Place, state: State) -> Any:
    """Read one part of a state, or return None if a sequence on the way is too short."""
    for step in place:
        if isinstance(step, int) and step >= len(state):
            return None
        state = state[step] if isinstance(step, int) else getattr(state, step)
    return state
