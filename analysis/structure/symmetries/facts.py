"""Reading states as sets of facts, such as "the second item is B" or "the set holds (3, 1)"."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from analysis.survey.numbering import codes_of
from graphs.common.aliases import State
from graphs.common.containers import Array
from graphs.model.parts import Part, Place


class Fact(NamedTuple):
    """That a part of a state has a value or, if the part is a set, holds it so many ``times``."""

    place: Place
    value: Hashable
    times: int = 0


def facts_of(states: Sequence[State]) -> tuple[list[Fact], csr_array]:
    """List the facts, with a matrix that has a 1 where a fact is true of a state."""
    facts: list[Fact] = []
    rows, cols = [np.zeros(0, int)], [np.zeros(0, int)]
    for owners, codes, found in _read(Part(states)):
        rows.append(owners)
        cols.append(codes + len(facts))
        facts += found
    pairs = np.concatenate(rows), np.concatenate(cols)
    return facts, csr_array((np.ones(len(pairs[0]), np.int64), pairs), (len(states), len(facts)))


def _read(part: Part) -> Iterator[tuple[Array, Array, list[Fact]]]:
    """Yield states, the number of a fact about each, and those facts, for one part."""
    if part.kind == "set":
        yield _members(part)
    elif part.kind in ("record", "sequence"):
        for inner in part.parts():
            yield from _read(inner)
    else:
        facts = [Fact(part.place, value) for value in part.distinct]
        yield np.asarray(part.owners), codes_of(part.values), facts


def _members(part: Part) -> tuple[Array, Array, list[Fact]]:
    holders = np.repeat(part.owners, list(map(len, part.values)))
    if part.types == {tuple}:  # in which a member may repeat
        counted = [pair for row in part.values for pair in _with_times(row)]
        facts = [Fact(part.place, *pair) for pair in dict.fromkeys(counted)]
        return holders, codes_of(counted), facts
    codes = {member: code for code, member in enumerate(part.members)}
    numbers = np.fromiter(map(codes.__getitem__, chain.from_iterable(part.values)), int)
    return holders, numbers, [Fact(part.place, member, 1) for member in part.members]


def _with_times(row: Sequence[Hashable]) -> Iterator[tuple[Hashable, int]]:
    times: Counter[Hashable] = Counter()
    for member in row:
        times[member] += 1
        yield member, times[member]
