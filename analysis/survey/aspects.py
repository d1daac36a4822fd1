"""What ``by=`` names: a field, a piece or a function of the state, by which states are grouped."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from functools import partial
from itertools import chain
from operator import attrgetter, itemgetter
from typing import NamedTuple, TypeAlias

import numpy as np
from scipy.sparse.csgraph import connected_components

from analysis.survey.numbering import codes_of, links_among
from analysis.survey.survey import Survey
from graphs.common.aliases import Cell, State
from graphs.common.containers import Array, Graph
from graphs.digraph.numbered import NumberedGraph
from graphs.digraph.quantities import Series, by_state, is_series
from graphs.display.naming import name_of_piece, one_of
from graphs.model.look import Piece
from graphs.model.parts import Part, Place, value_at
from graphs.model.places import each_piece, is_one_piece, look_of, pieces_of, place_fields
from graphs.model.puzzle import Puzzle
from graphs.model.states import (
    field_getter,
    field_in_words,
    fields,
    label,
    one_of_each_shape,
    part_in_words,
)

By: TypeAlias = str | int | Callable[[State], Hashable] | Series

_SAMPLED_EDGES = 4_000
_MOST_ITEMS = 64
MOST_STAGES = 12


class Aspect(NamedTuple):
    """One thing about a state: its name in a sentence, how to read it, and how it changes."""

    name: str
    of: Callable[[State], Hashable]
    verb: str = "changes"


NOTHING = Aspect("nothing", lambda state: None)


def aspect_named(
    puzzle: Puzzle | None, states: Sequence[State], by: By, G: Graph | None = None
) -> Aspect:
    """Find the field, the piece or the node attribute that ``by`` names, or wrap a function."""
    if is_series(by):
        return Aspect(str(getattr(by, "name", None) or "the value"), by_state(by, G).get)
    if callable(by):
        name = getattr(by, "__name__", "<lambda>")
        return Aspect("the value" if name == "<lambda>" else name, by)
    try:
        return Aspect(field_in_words(str(by)), field_getter(states, by))
    except ValueError as error:
        if isinstance(attribute := by_state(by, G), Mapping):
            return Aspect(str(by), attribute.get)
        pieces = list(_pieces(puzzle, one_of_each_shape(states)))
        for aspect in pieces:
            if aspect.name in (by, f"the {by}", f"piece {by}"):
                return aspect
        names = ", ".join(aspect.name for aspect in pieces)
        raise ValueError(f"{error}, and the pieces are {names}" if pieces else error) from None


def steadiest_aspect(puzzle: Puzzle | None, states: Sequence[State], edges: Array) -> Aspect:
    """Find the field or the piece that the fewest edges change, of those that any does.

    ``edges`` are pairs of places in ``states``. Pieces are slow to list, so they and the items
    within a field are compared on an even sample of the edges.
    """
    if not len(edges) or len(one_of_each_shape(states)) > 1:
        return NOTHING
    sample = edges[np.linspace(0, len(edges) - 1, min(len(edges), _SAMPLED_EDGES)).astype(int)]
    numbers, ends = np.unique(sample, return_inverse=True)
    sampled, sample = [states[number] for number in numbers], ends.reshape(-1, 2)

    shares = {
        aspect: _share_changed(list(map(aspect.of, states)), edges)
        for aspect in _fields(puzzle, states)
    }
    finer = list(_pieces(puzzle, sampled))
    if not finer and not place_fields(puzzle, states[0]):
        finer = list(_items(sampled))
    for aspect in finer:
        share = _share_changed(list(map(aspect.of, sampled)), sample)
        # A piece that changes exactly when a field does says no more than the field.
        if all(
            _share_changed(list(map(f.of, sampled)), sample) != share
            for f in _fields(puzzle, sampled)
        ):
            shares[aspect] = share
    return min(filter(shares.get, shares), key=shares.__getitem__, default=NOTHING)


def slowest_field(puzzle: Puzzle | None, graph: NumberedGraph) -> tuple[Aspect, float]:
    """Find the field, besides the cell, that the fewest edges change, and the share that do."""
    states, edges = graph.states, graph.edges
    if not len(edges) or len(one_of_each_shape(states)) > 1:
        return NOTHING, 0
    others = list(_fields(puzzle, states, with_cell=False))
    shares = {aspect: _share_changed(list(map(aspect.of, states)), edges) for aspect in others}
    slowest = min(filter(shares.get, shares), key=shares.__getitem__, default=NOTHING)
    return slowest, shares.get(slowest, 0)


def lasting_aspect(survey: Survey, whole: NumberedGraph) -> Aspect | None:
    """Find a field that never regains an old value, has a few values, and that most moves keep.

    Of several, take the one with the most values. A graph that was cut short has none, as in the
    first few moves almost any field seems never to go back.
    """
    states, edges = whole.states, whole.edges
    if survey.frontier or not len(edges) or len(one_of_each_shape(states)) > 1:
        return None
    found = {}
    for aspect in _fields(survey.puzzle, states):
        codes = codes_of(list(map(aspect.of, states)))
        if 1 < (count := int(codes.max()) + 1) <= MOST_STAGES:
            steps = codes[edges]
            changes = steps[steps[:, 0] != steps[:, 1]]
            parts, _ = connected_components(links_among(count, changes), connection="strong")
            if parts == count and 0 < 2 * len(changes) < len(edges):
                found[aspect] = count
    return max(found, key=found.__getitem__, default=None)


def _share_changed(values: Sequence[Hashable], edges: Array) -> float:
    codes = codes_of(values)
    return float(np.mean(codes[edges[:, 0]] != codes[edges[:, 1]]))


def _fields(
    puzzle: Puzzle | None, states: Sequence[State], *, with_cell: bool = True
) -> Iterator[Aspect]:
    """Yield the fields, with a row and a column as one."""
    example, of_the_cell = states[:1], place_fields(puzzle, states[0])
    names = list(fields(states[0]))
    if not with_cell:
        names = [name for name in names if name not in of_the_cell]
    elif len(of_the_cell) == 2:
        is_tuple = isinstance(states[0], tuple)
        cell = itemgetter(*map(names.index, of_the_cell)) if is_tuple else attrgetter(*of_the_cell)
        yield Aspect("the cell", cell)
        names = [name for name in names if name not in of_the_cell]
    for name in names:
        yield Aspect(
            "the state" if name == "state" else field_in_words(name), field_getter(example, name)
        )


def _pieces(puzzle: Puzzle | None, states: Sequence[State]) -> Iterator[Aspect]:
    """Yield each piece, or group of like pieces, that all these states have."""
    if puzzle is None or look_of(puzzle) is None or is_one_piece(puzzle, puzzle.start):
        return
    if any(type(state) is not type(puzzle.start) for state in states):
        return
    counts = [Counter(map(_group_of, pieces_of(puzzle, state))) for state in states]
    firsts = {_group_of(piece): piece for piece in pieces_of(puzzle, states[0])}
    for group, piece in firsts.items():
        size = counts[0][group]
        if all(count[group] == size for count in counts):
            name = name_of_piece(piece) if size == 1 else one_of(piece)
            yield Aspect(name, partial(_cells_of, puzzle, group, size), "moves")


def _group_of(piece: Piece) -> Hashable:
    return (piece.shape, piece.size, piece.name) if piece.identity is None else (piece.identity,)


def _cells_of(puzzle: Puzzle, group: Hashable, size: int, state: State) -> Hashable:
    cells: Iterator[Cell] = (p.cell for p in each_piece(puzzle, state) if _group_of(p) == group)
    return next(cells, None) if size == 1 else tuple(sorted(cells))


def _items(states: Sequence[State]) -> Iterator[Aspect]:
    """Yield, for a puzzle that draws no pieces, the things that its states seem to list.

    They are the items of a string or a tuple, or the members of a few piles.
    """
    whole = Part(states)
    for row in [whole] if isinstance(states[0], str) else [whole, *whole.parts()]:
        if row.kind not in ("sequence", "record") or not 0 < (row.length or 0) <= _MOST_ITEMS:
            continue
        if all(isinstance(pile, tuple | frozenset) for pile in row.members):
            if len(set(map(len, row.members))) > 1:
                members = sorted(chain.from_iterable(row.values[0]), key=label)
                for member in members[:_MOST_ITEMS]:
                    pile_of = partial(_pile_of, row.place, member)
                    yield Aspect(f"piece {label(member)}", pile_of, "moves")
        elif row is not whole or isinstance(states[0], str):  # a tuple's items are its fields
            for item in row.parts():
                yield Aspect(part_in_words(item.place), partial(value_at, item.place))


def _pile_of(place: Place, member: Hashable, state: State) -> int | None:
    piles = value_at(place, state)
    return next((number for number, pile in enumerate(piles) if member in pile), None)
