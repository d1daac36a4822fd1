"""The small numbers that can be read from a state, of which invariants are sums."""

from collections.abc import Collection, Hashable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import reduce
from itertools import chain, repeat
from operator import contains, getitem, itemgetter
from typing import Any, Literal, NamedTuple, TypeAlias

import numpy as np
from scipy.sparse import csr_array, hstack

from graphs.model.aliases import State
from graphs.model.graph import Array
from graphs.model.states import fields, label

Form: TypeAlias = Literal["number", "is", "holds", "order"]

_MOST_VALUES = 64
_MOST_TERMS = 600
_LARGEST = 10**6
_FEW_WORDS = 26
"""A field with more strings than this, all of one length, is taken letter by letter."""


class Slot(NamedTuple):
    """A field of a state, or an item within one."""

    field: str
    items: tuple[int, ...] = ()

    def of(self, state: State) -> Any:
        return reduce(getitem, self.items, fields(state)[self.field])

    def __str__(self) -> str:
        name = f"state[{self.field}]" if self.field.isdigit() else self.field
        return name + "".join(f"[{index}]" for index in self.items)


WHOLE_STATE = Slot("")


class Term(NamedTuple):
    """A slot's ``number``; 1 if it ``is`` or ``holds`` a value; or the parity of its ``order``."""

    form: Form
    slot: Slot
    value: Hashable = None

    def of(self, state: State) -> int:
        content = state if self.slot == WHOLE_STATE else self.slot.of(state)
        if self.form == "number":
            return int(content)
        if self.form == "order":
            return _parity(content)
        return int(content == self.value if self.form == "is" else self.value in content)


def _parity(items: Sequence[Any]) -> int:
    """Of the swaps that would sort distinct items: 0 for even, 1 for odd."""
    order, swaps = sorted(range(len(items)), key=items.__getitem__), 0
    for place in range(len(order)):
        while (home := order[place]) != place:
            order[place], order[home] = order[home], home
            swaps += 1
    return swaps % 2


class Readings:
    """Every term's number in each of some states, as a sparse matrix."""

    def __init__(self, states: Sequence[State]) -> None:
        self._count = len(states)
        self._blocks: list[tuple[list[Term], csr_array]] = []
        first = states[0]
        if type(first) is tuple and _is_arrangement(states):
            self._add_order(WHOLE_STATE, states)
        columns = (
            _columns(states)
            if isinstance(first, tuple)
            else zip(*(fields(s).values() for s in states))
        )
        is_labels = type(first) is tuple and (bool(self._blocks) or _are_labels(states))
        for name, values in zip(fields(first), columns):
            self._add(Slot(name), values, is_labels, is_whole_state=name == "state")
        # The widest blocks go first, as the work grows with the cube of the terms.
        while sum(len(terms) for terms, _ in self._blocks) > _MOST_TERMS:
            widths = [len(terms) for terms, _ in self._blocks]
            del self._blocks[widths.index(max(widths))]
        self.terms = [term for terms, _ in self._blocks for term in terms]
        blocks = [block for _, block in self._blocks] or [
            csr_array((self._count, 0), dtype=np.int64)
        ]
        self.matrix = csr_array(hstack(blocks, format="csr"))

    def _add(
        self, slot: Slot, values: Sequence[Any], is_label: bool, is_whole_state: bool = False
    ) -> None:
        distinct = dict.fromkeys(values)
        kinds = set(map(type, distinct))
        if len(distinct) == 1:
            return
        if kinds <= {int, bool} and not is_label:
            if max(map(abs, distinct)) < _LARGEST:
                self._keep([Term("number", slot)], np.array(values, np.int64)[:, None])
            return
        is_text = kinds == {str} and (is_whole_state or len(distinct) > _FEW_WORDS)
        is_row = is_text or all(issubclass(kind, tuple) for kind in kinds)
        if is_row and len(set(map(len, distinct))) == 1 and (not is_text or len(values[0]) > 1):
            are_labels = _is_arrangement(distinct)
            if are_labels:
                self._add_order(slot, values)
            are_labels = are_labels or _are_labels(distinct)
            for index, items in enumerate(_columns(values)):
                self._add(Slot(slot.field, (*slot.items, index)), items, are_labels)
        elif kinds == {frozenset} or (is_row and not is_text):
            self._add_members(slot, values, distinct)
        elif len(distinct) <= _MOST_VALUES:
            codes = {value: code for code, value in enumerate(distinct)}
            chosen = np.fromiter(map(codes.__getitem__, values), np.int32, self._count)
            ones = np.ones(self._count, np.int64), chosen, np.arange(self._count + 1)
            terms = [Term("is", slot, value) for value in distinct]
            self._blocks.append((terms, csr_array(ones, (self._count, len(terms)))))

    def _add_members(self, slot: Slot, values: Sequence[Any], distinct: Iterable[Any]) -> None:
        members = sorted(set().union(*distinct), key=label)
        for member in members if len(members) <= _MOST_TERMS // 2 else ():
            holds = np.fromiter(map(contains, values, repeat(member)), np.int64, self._count)
            if not holds.all():
                self._keep([Term("holds", slot, member)], holds[:, None])

    def _add_order(self, slot: Slot, values: Sequence[Any]) -> None:
        with suppress(TypeError):  # items that cannot be sorted
            ranks = {item: rank for rank, item in enumerate(sorted(values[0]))}
            items = map(ranks.__getitem__, chain.from_iterable(values))
            table = np.fromiter(items, np.int16).reshape(self._count, -1).T.copy()
            inversions = sum((table[k] > table[k + 1 :]).sum(axis=0) for k in range(len(table)))
            self._keep([Term("order", slot)], (np.asarray(inversions) % 2)[:, None])

    def _keep(self, terms: list[Term], numbers: Array) -> None:
        self._blocks.append((terms, csr_array(numbers)))


def _columns(rows: Sequence[Any]) -> Iterator[list[Any]]:
    return (list(map(itemgetter(index), rows)) for index in range(len(rows[0])))


def _is_arrangement(rows: Collection[Any]) -> bool:
    """Are all the rows the same distinct items, in some order?"""
    items = frozenset(first := next(iter(rows)))
    return len(items) == len(first) > 2 and all(map(items.__eq__, map(frozenset, rows)))


def _are_labels(rows: Collection[Any]) -> bool:
    """Numbers that never repeat within a long row name things, and are not amounts."""
    return all(len(set(row)) == len(row) > 4 for row in rows)
