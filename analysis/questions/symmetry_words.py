"""Saying what a symmetry does, in its puzzle's own terms."""

from collections.abc import Callable, Hashable, Sequence
from typing import Any

import networkx as nx
import numpy as np

from analysis.questions.facts import Fact, Place
from graphs.model.aliases import State
from graphs.model.graph import Array
from graphs.model.look import Look, is_on
from graphs.model.naming import state_in_words
from graphs.model.places import cells_under, is_one_piece, pieces_of
from graphs.model.puzzle import Puzzle
from graphs.model.states import natural_order, part_in_words, short_label
from graphs.model.wording import listed

_SAMPLE = 3_000
_MOST_SWAPS = 3
_MOTIONS: dict[str, Callable[[Array], Array]] = {
    "mirrored left to right": lambda boards: boards[:, :, ::-1],
    "mirrored top to bottom": lambda boards: boards[:, ::-1],
    "given a half turn": lambda boards: boards[:, ::-1, ::-1],
    "mirrored in a diagonal": lambda boards: boards.transpose(0, 2, 1),
    "mirrored in its rising diagonal": lambda boards: boards.transpose(0, 2, 1)[:, ::-1, ::-1],
    "given a quarter turn": lambda boards: np.rot90(boards, 1, (1, 2)),
    "given a quarter turn clockwise": lambda boards: np.rot90(boards, -1, (1, 2)),
}


def motion_of(
    puzzle: Puzzle | None, look: Look, states: Sequence[State], images: Array
) -> str | None:
    """Name the turn or the mirror image of the board that a symmetry is, going by a sample."""
    sample = np.arange(len(states))[:: len(states) // _SAMPLE + 1]
    kinds: dict[Hashable, int] = {}
    is_alone, marks = is_one_piece(puzzle, states[0]), []
    for side, numbers in enumerate((sample, images[sample])):
        for row, number in enumerate(numbers.tolist()):
            for piece in pieces_of(puzzle, states[number]):
                looks = None if is_alone else (piece.name, piece.color, piece.label)
                kind = kinds.setdefault(looks, len(kinds) + 1)
                marks += [(side, row, *c, kind) for c in cells_under(piece) if is_on(look, c)]
    if not marks:
        return None
    *where, kind_of = np.array(marks).T
    where[2:] = [axis - axis.min() for axis in where[2:]]
    shape = [int(axis.max()) + 1 for axis in where[2:]]
    if len(sample) * shape[0] * shape[1] > 50_000_000:
        return None
    before, after = boards = np.zeros((2, len(sample), *shape), np.int16)
    boards[tuple(where)] = kind_of
    for name, motion in _MOTIONS.items() if (before != after).any() else ():
        moved = motion(before)
        if moved.shape != after.shape or ((moved > 0) != (after > 0)).any():
            continue
        if (moved == after).all():
            return name
        pairs = np.unique(moved[moved > 0].astype(int) * (len(kinds) + 1) + after[moved > 0])
        if len(pairs) == len(np.unique(moved[moved > 0])) and (moved != before).any():
            return f"{name} with some pieces exchanged"
    return None


def renaming_of(
    twins: Sequence[Sequence[Fact]], renaming: Array
) -> tuple[dict[Place, Place], dict[Any, Any], set[Place]] | None:
    """Split a renaming of facts into those of places and of values, and say where values change."""
    for keeps in ("place", "value", None):
        pairs = []
        for facts, images in zip(twins, (twins[image] for image in renaming)):
            for fact, other in zip(facts, images):
                alike = (f for f in images if keeps and getattr(f, keeps) == getattr(fact, keeps))
                pairs.append((fact, next(alike, other)))
        places = {fact.place: image.place for fact, image in pairs}
        changed = {fact.place for fact, image in pairs if fact.value != image.value}
        values = {fact.value: image.value for fact, image in pairs if fact.place in changed}
        if all(
            image == (places[f.place], values[f.value] if f.place in changed else f.value, f.times)
            for f, image in pairs
        ) and all(len(twins[k]) == len(twins[image]) for k, image in enumerate(renaming)):
            return places, values, changed
    return None


def _swaps(mapping: dict[Any, Any]) -> list[list[Any]] | None:
    """List the pairs that a mapping swaps, unless it does anything else."""
    moved = sorted((old for old, new in mapping.items() if old != new), key=natural_order)
    if any(mapping.get(mapping[old]) != old for old in moved):
        return None
    rank = {value: number for number, value in enumerate(moved)}
    return [[old, mapping[old]] for old in moved if rank[old] < rank[mapping[old]]]


def _without_common_end(pair: list[Place]) -> tuple[Place, Place]:
    """Go from two items at like places in two piles to the piles."""
    first, second = pair
    while len(first) > 1 < len(second) and first[-1] == second[-1]:
        first, second = first[:-1], second[:-1]
    return first, second


def _is_reversal(places: dict[Place, Place]) -> bool:
    moved = [(old, new) for old, new in places.items() if old and isinstance(old[-1], int)]
    ends = {old[-1] + new[-1] for old, new in moved if old[:-1] == new[:-1]}  # type: ignore[operator]
    return len(moved) == len(places) > 3 and ends == {len(places) - 1}


def _mirrored_span(values: dict[Any, Any]) -> tuple[int, int] | None:
    """Find the range of whole numbers that a renaming counts from its other end, if it does."""
    moved = [value for value, image in values.items() if value != image]
    if len(moved) < 4 or not all(type(value) is int for value in values):
        return None
    low, high = min(moved), max(moved)
    is_mirror = all(values[n] == low + high - n for n in values if low <= n <= high)
    return (low, high) if is_mirror else None


class Description:
    """Collects what each generator does, with swaps that share a thing told together."""

    def __init__(self, puzzle: Puzzle | None, twins: Sequence[Sequence[Fact]]) -> None:
        self._puzzle, self._twins = puzzle, twins
        self._motions: dict[str, None] = {}
        self._alike: dict[str, nx.Graph[str]] = {}
        self._others: dict[str, None] = {}
        self._examples: list[str] = []

    def add_motion(self, name: str) -> None:
        self._motions[name] = None

    def add(self, renaming: Array, state: State, image: State) -> None:
        """Describe a generator, by a state and its image if there is no better way."""
        parts = renaming_of(self._twins, renaming)
        if not (parts and self._add_renaming(*parts)):
            words = (state_in_words(self._puzzle, each, 70) for each in (state, image))
            self._examples.append("a renaming takes “{}” to “{}”".format(*words))

    def _add_renaming(
        self, places: dict[Place, Place], values: dict[Any, Any], changed: set[Place]
    ) -> bool:
        of_places, of_values = _swaps(places), _swaps(values)
        if of_places is None or of_values is None:
            return False
        has_them = {f.place for facts in self._twins for f in facts if f.value in values}
        where = (
            ""
            if changed >= has_them
            else f" in {listed(map(part_in_words, sorted(changed, key=str)))}"
        )
        wholes = dict.fromkeys(map(_without_common_end, of_places))
        is_all_moved = all(
            new != old
            for old, new in places.items()
            if any(old[: len(w)] == w for pair in wholes for w in pair)
        )
        swaps = [list(map(part_in_words, pair)) for pair in (wholes if is_all_moved else of_places)]
        count = len(swaps)
        swaps += [[short_label(value, 20) for value in pair] for pair in of_values]
        if not of_places and (span := _mirrored_span(values)):
            numbers = f"each number n from {span[0]} to {span[1]}{where}"
            self._others[f"{numbers} can be replaced by {sum(span)} − n"] = None
        elif _is_reversal(places) and len(of_values) <= _MOST_SWAPS:
            both = listed(" and ".join(pair) for pair in swaps[count:])
            whole = part_in_words(of_places[0][0][:-1])
            self._others[
                f"{whole} can be reversed" + f", with {both} swapped{where}" * bool(both)
            ] = None
        elif len(swaps) == 1:
            self._alike.setdefault(where * bool(of_values), nx.Graph()).add_edge(*swaps[0])
        elif len(swaps) <= _MOST_SWAPS:
            (first, second), *rest = swaps
            together = listed(f"{a} with {b}" for a, b in rest)
            self._others[f"{first} can be swapped with {second}, and at once {together}{where}"] = (
                None
            )
        else:
            return False
        return True

    def __str__(self) -> str:
        phrases = [f"the board can be {listed(self._motions, 'or')}"] * bool(self._motions)
        for where, swaps in self._alike.items():
            for names in nx.connected_components(swaps):
                phrases.append(f"{listed(sorted(names))} can be swapped{where}")
        phrases += [*self._others, *self._examples]
        return "; ".join(phrases[:_MOST_SWAPS] + ["and more"] * (len(phrases) > _MOST_SWAPS))
