"""Reading states as sets of facts, such as "the second item is B" or "the set holds (3, 1)"."""

import dataclasses
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from itertools import chain, pairwise
from operator import itemgetter
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import csr_array

from analysis.questions.diagram import codes_of
from graphs.model.aliases import State
from graphs.model.graph import Array
from graphs.model.states import fields, natural_order

_FEW_WORDS, _LONGEST_WORD = 26, 12
"""A field of more strings than this, or of longer ones, all of one length, is a board."""

Place = tuple[str | int, ...]
"""The names and positions that lead from a state to one of its parts."""


class Fact(NamedTuple):
    """That a part of a state has a value or, if the part is a set, holds it so many ``times``."""

    place: Place
    value: Hashable
    times: int = 0


def facts_of(states: Sequence[State]) -> tuple[list[Fact], csr_array]:
    """List the facts, with a matrix that has a 1 where a fact is true of a state."""
    facts: list[Fact] = []
    rows, cols = [np.zeros(0, int)], [np.zeros(0, int)]
    for owners, codes, found in _read((), np.arange(len(states)), states):
        rows.append(owners)
        cols.append(codes + len(facts))
        facts += found
    pairs = np.concatenate(rows), np.concatenate(cols)
    return facts, csr_array((np.ones(len(pairs[0]), np.int64), pairs), (len(states), len(facts)))


def _read(
    place: Place, owners: Array, values: Sequence[Any]
) -> Iterator[tuple[Array, Array, list[Fact]]]:
    """Yield states, the number of a fact about each, and those facts, for one part."""
    distinct = dict.fromkeys(values)
    types = set(map(type, distinct))
    if types == {frozenset} or (types == {tuple} and _are_sorted(distinct)):
        yield _members(place, owners, values, may_repeat=types == {tuple})
    elif len(types) == 1 and dataclasses.is_dataclass(values[0]):
        records = list(map(fields, values))
        for name in records[0]:
            yield from _read((*place, name), owners, [record[name] for record in records])
    elif all(issubclass(cls, tuple) for cls in types) or _are_boards(place, distinct):
        lengths = np.fromiter(map(len, values), int, len(values))
        names = getattr(values[0], "_fields", None) if len(types) == 1 else None
        for index in range(lengths.max()):
            rows = values if index < lengths.min() else [v for v in values if len(v) > index]
            items = list(map(itemgetter(index), rows))
            inner = (*place, names[index] if names else index)
            yield from _read(inner, owners[lengths > index], items)
    else:
        yield owners, codes_of(values), [Fact(place, value) for value in distinct]


def _members(
    place: Place, owners: Array, values: Sequence[Any], may_repeat: bool
) -> tuple[Array, Array, list[Fact]]:
    members: list[Any] = list(chain.from_iterable(values))
    holders = np.repeat(owners, list(map(len, values)))
    if may_repeat:
        seen: defaultdict[int, Counter[Hashable]] = defaultdict(Counter)
        for number, (holder, member) in enumerate(zip(holders.tolist(), members)):
            seen[holder][member] += 1
            members[number] = member, seen[holder][member]
        return holders, codes_of(members), [Fact(place, *pair) for pair in dict.fromkeys(members)]
    order = sorted(set(members), key=natural_order)  # as a set's own order depends on hashing
    codes = {member: code for code, member in enumerate(order)}
    numbers = np.fromiter(map(codes.__getitem__, members), int, len(members))
    return holders, numbers, [Fact(place, member, 1) for member in order]


def _are_sorted(rows: dict[Any, None]) -> bool:
    """Say whether tuples are always in order, as those are that stand for a set."""
    try:
        return all(a <= b for row in rows for a, b in pairwise(row)) and max(map(len, rows)) > 1
    except TypeError:
        return False


def _are_boards(place: Place, texts: dict[Any, None]) -> bool:
    if not all(isinstance(text, str) for text in texts) or len(set(map(len, texts))) > 1:
        return False
    length = len(next(iter(texts)))
    return length > 1 and (not place or len(texts) > _FEW_WORDS or length > _LONGEST_WORD)
