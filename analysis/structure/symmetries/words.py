"""Saying what a symmetry does, in its puzzle's own terms."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from itertools import chain
from math import prod
from operator import attrgetter
from typing import Any, NamedTuple, TypeAlias

import networkx as nx
import numpy as np

from analysis.structure.symmetries.facts import Fact
from graphs.common.aliases import State
from graphs.common.containers import Array
from graphs.common.wording import listed
from graphs.display.naming import state_in_words
from graphs.model.look import Look, is_on
from graphs.model.parts import Place
from graphs.model.places import cells_under, is_one_piece, pieces_of
from graphs.model.puzzle import Puzzle
from graphs.model.states import natural_order, part_in_words, short_label

Twins: TypeAlias = Sequence[Sequence[Fact]]
"""The facts, in classes of those that are true of just the same states."""

_SAMPLE, _MOST_CELLS = 3_000, 100_000_000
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
    sample = range(0, len(states), len(states) // _SAMPLE + 1)
    boards = _as_boards(puzzle, look, [states[k] for k in (*sample, *images[sample])])
    before, after = np.split(boards, 2)
    if (before == after).all():
        return None
    for name, motion in _MOTIONS.items():
        moved = motion(before)
        if np.array_equal(moved, after):
            return name
        if np.array_equal(moved > 0, after > 0) and (moved != before).any():
            # Each kind of piece must always turn into the same other kind.
            exchanges = np.unique(np.stack([moved[moved > 0], after[after > 0]]), axis=1)
            if len(set(exchanges[0])) == exchanges.shape[1]:
                return f"{name} with some pieces exchanged"
    return None


def _as_boards(puzzle: Puzzle | None, look: Look, states: Sequence[State]) -> Array:
    """Draw each state as a number for each kind of piece, within the area that pieces cover."""
    kinds: dict[Hashable, int] = {}
    is_alone, marks = is_one_piece(puzzle, states[0]), []
    for number, state in enumerate(states):
        for piece in pieces_of(puzzle, state):
            looks = None if is_alone else (piece.name, piece.color, piece.label)
            kind = kinds.setdefault(looks, len(kinds) + 1)
            marks += [(number, *cell, kind) for cell in cells_under(piece) if is_on(look, cell)]
    numbers, rows, cols, kind_of = np.array(marks or [(0, 0, 0, 0)]).T
    shape = len(states), int(np.ptp(rows)) + 1, int(np.ptp(cols)) + 1
    if prod(shape) > _MOST_CELLS:
        return np.zeros((2, 1, 1))
    boards = np.zeros(shape, np.int16)
    boards[numbers, rows - rows.min(), cols - cols.min()] = kind_of
    return boards


class Renaming(NamedTuple):
    """A symmetry as new ``places`` for parts, and new ``values`` in those that are ``changed``."""

    places: dict[Place, Place]
    values: dict[Any, Any]
    changed: set[Place]

    def image_of(self, fact: Fact) -> Fact:
        value = self.values[fact.value] if fact.place in self.changed else fact.value
        return Fact(self.places[fact.place], value, fact.times)


def _as_renaming(twins: Twins, images: Array) -> Renaming | None:
    """Split a permutation of facts into one of places and one of values, if it is that."""
    classes = [(facts, twins[image]) for facts, image in zip(twins, images)]
    if any(len(facts) != len(others) for facts, others in classes):
        return None
    # Twins are true of the same states, so any could be the image. One that changes less is tried.
    for kept in (attrgetter("place"), attrgetter("value"), id):
        pairs = [
            (fact, next((other for other in others if kept(other) == kept(fact)), in_turn))
            for facts, others in classes
            for fact, in_turn in zip(facts, others)
        ]
        places = {fact.place: image.place for fact, image in pairs}
        changed = {fact.place for fact, image in pairs if fact.value != image.value}
        values = {fact.value: image.value for fact, image in pairs if fact.place in changed}
        renaming = Renaming(places, values, changed)
        if all(renaming.image_of(fact) == image for fact, image in pairs):
            return renaming
    return None


def _swaps(mapping: dict[Any, Any]) -> list[tuple[Any, Any]] | None:
    """List the pairs that a mapping swaps, unless it does anything else."""
    moved = sorted((old for old, new in mapping.items() if old != new), key=natural_order)
    if any(mapping.get(mapping[old]) != old for old in moved):
        return None
    rank = {value: number for number, value in enumerate(moved)}
    return [(old, mapping[old]) for old in moved if rank[old] < rank[mapping[old]]]


def _as_wholes(
    swaps: list[tuple[Place, Place]], places: dict[Place, Place]
) -> list[tuple[Place, Place]]:
    """Go from swaps of the like items of two piles to the piles, if none of their items stays."""
    wholes: dict[tuple[Place, Place], None] = {}
    for first, second in swaps:
        while min(len(first), len(second)) > 1 and first[-1] == second[-1]:
            first, second = first[:-1], second[:-1]
        wholes[first, second] = None
    staying = [place for place, image in places.items() if place == image]
    is_partial = any(place[: len(whole)] == whole for place in staying for whole in chain(*wholes))
    return swaps if is_partial else list(wholes)


def _is_reversal(places: dict[Place, Place]) -> bool:
    """Say whether all the places are the items of a row, and the row is read from its other end."""
    last = len(places) - 1
    return last > 2 and all(
        old and isinstance(old[-1], int) and new == (*old[:-1], last - old[-1])
        for old, new in places.items()
    )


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

    def __init__(self, puzzle: Puzzle | None, facts: Sequence[Fact], twins: Twins) -> None:
        self._puzzle, self._facts, self._twins = puzzle, facts, twins
        self.motions: list[str] = []
        self._alike: defaultdict[str, nx.Graph[str]] = defaultdict(nx.Graph)
        """The things that can be swapped, by the words that say where."""
        self._phrases: list[str] = []
        self._examples: list[str] = []

    def add(self, images: Array, state: State, image: State) -> None:
        """Describe a permutation of facts, by a state and its image if there is no better way."""
        renaming = _as_renaming(self._twins, images)
        if not (renaming and self._add_swaps(renaming)):
            before, after = (state_in_words(self._puzzle, each) for each in (state, image))
            self._examples.append(f"a renaming takes “{before}” to “{after}”")

    def _add_swaps(self, renaming: Renaming) -> bool:
        """Describe a renaming as a few swaps, or return False."""
        of_places, of_values = _swaps(renaming.places), _swaps(renaming.values)
        if of_places is None or of_values is None:
            return False
        parts = [tuple(map(part_in_words, pair)) for pair in _as_wholes(of_places, renaming.places)]
        values = [(short_label(old, 20), short_label(new, 20)) for old, new in of_values]
        swaps, where = [*parts, *values], self._where(renaming)
        if not parts and (span := _mirrored_span(renaming.values)):
            numbers = f"each number n from {span[0]} to {span[1]}{where}"
            self._phrases.append(f"{numbers} can be replaced by {sum(span)} − n")
        elif _is_reversal(renaming.places) and len(values) <= _MOST_SWAPS:
            reversal = f"{part_in_words(of_places[0][0][:-1])} can be reversed"
            pairs = listed(f"{old} and {new}" for old, new in values)
            self._phrases.append(f"{reversal}, with {pairs} swapped{where}" if values else reversal)
        elif len(swaps) == 1:
            self._alike[where].add_edge(*swaps[0])
        elif len(swaps) <= _MOST_SWAPS:
            (first, second), *rest = swaps
            others = listed(f"{old} with {new}" for old, new in rest)
            self._phrases.append(
                f"{first} can be swapped with {second}, and at once {others}{where}"
            )
        else:
            return False
        return True

    def _where(self, renaming: Renaming) -> str:
        """Name the places in which values change, unless they do wherever they stand."""
        holders = {fact.place for fact in self._facts if fact.value in renaming.values}
        if holders <= renaming.changed:
            return ""
        return f" in {listed(map(part_in_words, sorted(renaming.changed, key=str)))}"

    def text(self, *, by_example: bool) -> str:
        """Join the phrases. ``by_example`` adds the generators that no phrase fits."""
        phrases = []
        if self.motions:
            phrases.append(f"the board can be {listed(dict.fromkeys(self.motions), 'or')}")
        for where, swaps in self._alike.items():
            for names in nx.connected_components(swaps):
                phrases.append(f"{listed(sorted(names))} can be swapped{where}")
        phrases += [*dict.fromkeys(self._phrases), *(self._examples if by_example else ())]
        if len(phrases) > _MOST_SWAPS:
            phrases[_MOST_SWAPS:] = ["and more"]
        return "; ".join(phrases)
