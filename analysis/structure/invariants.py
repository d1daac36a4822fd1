"""Finding the quantities that no move changes.

Each state is read as a vector of small numbers, its terms. An invariant is then a vector in the
null space of the differences between states that moves connect.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import reduce
from itertools import chain, combinations, cycle, repeat
from operator import contains, countOf, getitem
from typing import Any, Literal, NamedTuple, TypeAlias

import networkx as nx
import numpy as np
from scipy.sparse import csr_array, hstack

from analysis.survey.numbering import codes_of
from analysis.survey.survey import Subject, board_of, real_survey
from graphs.common.aliases import Cell, State
from graphs.common.containers import Array, Graph
from graphs.common.wording import listed
from graphs.display.thumbnails import ShowsThumbnail, Sketch, board_sketch
from graphs.model.look import FLOOR, PALETTE, WALL, Look, Tile, each_tile, look_from
from graphs.model.parts import Part
from graphs.model.states import (
    field_in_words,
    fields,
    label,
    one_of_each_shape,
    part_in_words,
    short_label,
)

Form: TypeAlias = Literal["number", "is", "holds", "order"]

_MOST_VALUES = 64
_MOST_TERMS = 600
_LARGEST = 10**6

_PRIMES = (2, 3, 5, 7)
_SPARE_ROWS = 40

_MOST_PAIRED = 40
_MOST_SIMPLIFIED = 12
"""Past this many invariants, a graph is too small for them to mean much."""

LARGE_PRIME = 2**31 - 1
"""What holds modulo this, with small coefficients, holds exactly."""


class Slot(NamedTuple):
    """A field of a state, or an item within one."""

    name: str
    items: tuple[int, ...] = ()

    def of(self, state: State) -> Any:
        return reduce(getitem, self.items, fields(state)[self.name])

    def __str__(self) -> str:
        outer = [] if self.name in ("", "state") else [field_in_words(self.name)]
        return part_in_words([*outer, *self.items])


WHOLE_STATE = Slot("")


class Term(NamedTuple):
    """A slot's ``number``, if it ``is`` a value, how often it ``holds`` one, or its ``order``."""

    form: Form
    slot: Slot
    value: Hashable = None

    def of(self, state: State) -> int:
        content = state if self.slot == WHOLE_STATE else self.slot.of(state)
        if self.form == "number":
            return int(content)
        if self.form == "order":
            return _parity(content)
        return int(content == self.value) if self.form == "is" else countOf(content, self.value)


def _parity(items: Sequence[Any]) -> int:
    """Return the parity of the swaps that would sort distinct items: 0 for even, 1 for odd."""
    order, swaps = sorted(range(len(items)), key=items.__getitem__), 0
    for place in range(len(order)):
        while (home := order[place]) != place:
            order[place], order[home] = order[home], home
            swaps += 1
    return swaps % 2


class Readings:
    """Every term's number in each of some states, as a sparse matrix."""

    def __init__(self, whole: Part) -> None:
        self._count = len(whole.values)
        self._blocks: list[tuple[list[Term], csr_array]] = []
        names = list(fields(whole.values[0]))
        if names == ["state"] and whole.kind != "record":
            self._add(Slot("state"), whole)
        elif _is_read_by_members(whole):
            self._add_members(WHOLE_STATE, whole)
        else:
            are_labels = whole.kind != "record" and self._add_order(WHOLE_STATE, whole)
            for name, part in zip(names, whole.parts()):
                self._add(Slot(name), part, are_labels)
        # The widest blocks go first, as the work grows with the cube of the terms.
        while sum(len(terms) for terms, _ in self._blocks) > _MOST_TERMS:
            widths = [len(terms) for terms, _ in self._blocks]
            del self._blocks[widths.index(max(widths))]
        self.terms = [term for terms, _ in self._blocks for term in terms]
        blocks = [block for _, block in self._blocks] or [
            csr_array((self._count, 0), dtype=np.int64)
        ]
        self.matrix = csr_array(hstack(blocks, format="csr"))

    def _add(self, slot: Slot, part: Part, is_label: bool = False) -> None:
        if len(part.distinct) == 1:
            return
        if part.types <= {int, bool} and not is_label:
            if max(map(abs, part.distinct)) < _LARGEST:
                self._keep([Term("number", slot)], np.array(part.values, np.int64)[:, None])
        elif _is_read_by_members(part) or (part.kind == "sequence" and part.length is None):
            self._add_members(slot, part)
        elif part.kind != "symbol" and part.length:
            are_labels = self._add_order(slot, part)
            for index, item in enumerate(part.parts()):
                self._add(Slot(slot.name, (*slot.items, index)), item, are_labels)
        elif len(part.distinct) <= _MOST_VALUES:
            ones = np.ones(self._count, np.int64), codes_of(part.values), np.arange(self._count + 1)
            terms = [Term("is", slot, value) for value in part.distinct]
            self._blocks.append((terms, csr_array(ones, (self._count, len(terms)))))

    def _add_members(self, slot: Slot, part: Part) -> None:
        if len(part.members) > _MOST_TERMS // 2:
            return
        times = contains if part.types == {frozenset} else countOf
        for member in sorted(part.members, key=label):
            holds = np.fromiter(map(times, part.values, repeat(member)), np.int64, self._count)
            if holds.min() < holds.max():
                self._keep([Term("holds", slot, member)], holds[:, None])

    def _add_order(self, slot: Slot, row: Part) -> bool:
        """Add a permutation's parity. Say whether the row's numbers are labels, and not amounts."""
        if not row.is_permutation:
            return all(len(set(items)) == len(items) > 4 for items in row.distinct)
        with suppress(TypeError):  # items that cannot be sorted
            ranks = {item: rank for rank, item in enumerate(sorted(row.values[0]))}
            items = map(ranks.__getitem__, chain.from_iterable(row.values))
            table = np.fromiter(items, np.int16).reshape(self._count, -1).T.copy()
            inversions = sum((table[k] > table[k + 1 :]).sum(axis=0) for k in range(len(table)))
            self._keep([Term("order", slot)], (np.asarray(inversions) % 2)[:, None])
        return True

    def _keep(self, terms: list[Term], numbers: Array) -> None:
        self._blocks.append((terms, csr_array(numbers)))


def _is_read_by_members(part: Part) -> bool:
    """Say whether a part is a set, unless it is a few sorted amounts, which are better added up."""
    if part.kind != "set":
        return False
    return part.length is None or Part(part.members).kind != "number"


class _CellsOfTerms(NamedTuple):
    """Which cell each term is about, judged by the shape of one state."""

    look: Look
    state: State

    def cell_of(self, term: Term) -> Cell | None:
        cells = dict(each_tile(self.look))
        if term.form == "holds":
            return term.value if term.value in cells else None
        if term.form == "order":
            return None
        is_whole = term.slot.name.isdigit()
        row = self.state if is_whole else fields(self.state)[term.slot.name]
        place = (int(term.slot.name), *term.slot.items) if is_whole else term.slot.items
        if len(place) == 2 and (len(row), len(row[place[0]])) == self.look.shape:
            return place
        free = [cell for cell, tile in cells.items() if not tile.wall]
        for listing in (list(cells), free):
            if len(place) == 1 and len(row) == len(listing):
                return listing[place[0]]
        return None

    def weights(self, terms: Sequence[tuple[Term, int]], modulus: int | None) -> dict[Cell, int]:
        """Return what each cell counts, for one thing that stands on cells or for the piece."""
        found = {cell: weight for term, weight in terms if (cell := self.cell_of(term))}
        things = {(t.slot.name, t.value) for t, _ in terms if t.form == "is" and self.cell_of(t)}
        if len({value for _, value in things}) > 1:
            return {}
        numbers = {str(term.slot): weight for term, weight in terms if term.form == "number"}
        down, right = numbers.get("row", 0), numbers.get("col", 0)
        if modulus and (down or right):
            free = (cell for cell, tile in each_tile(self.look) if not tile.wall)
            found = {(row, col): down * row + right * col for row, col in free}
        return {cell: weight % modulus if modulus else weight for cell, weight in found.items()}


@dataclass(frozen=True, repr=False)
class Invariant(ShowsThumbnail):
    """A quantity that no move in a graph changes. Call it on any state for its value there.

    One that sums over cells shows itself in a notebook as a board, colored by what each counts.

    Attributes
    ----------
    value
        What it is at the start.
    modulus
        The number that it is taken modulo, or None if it is conserved exactly.
    """

    _terms: tuple[tuple[Term, int], ...]
    modulus: int | None
    value: int
    _differs_among_starts: bool = field(default=False, kw_only=True)
    _is_of_a_part: bool = field(default=False, kw_only=True)
    _board: _CellsOfTerms | None = field(default=None, kw_only=True, compare=False)
    _example: State = field(default=None, kw_only=True, compare=False)

    def __call__(self, state: State) -> int:
        total = sum(weight * term.of(state) for term, weight in self._terms)
        return total % self.modulus if self.modulus else total

    def __str__(self) -> str:
        quantity = _sum_in_words(self._terms, self._board, self._example)
        where = " in this part" if self._is_of_a_part else ""
        if self._differs_among_starts:
            modulo = f", modulo {self.modulus}" if self.modulus else ""
            return f"no move{where} changes {quantity}{modulo}"
        return f"{quantity} is always {value_in_words(self, self.value)}{where}"

    def __repr__(self) -> str:
        return f"<Invariant: {self}>"

    def _summary(self) -> str:
        return repr(self)

    def _thumbnail(self) -> Sketch | None:
        weights = self._board and self._board.weights(self._terms, self.modulus)
        if not (self._board and weights):
            return None
        modulo = f", modulo {self.modulus}" if self.modulus else ""
        look = _colored(self._board.look, weights)
        return board_sketch(look, f"What each cell counts{modulo}")


def value_in_words(invariant: Invariant, value: int) -> str:
    if invariant.modulus == 2:
        return "odd" if value else "even"
    return f"{value} modulo {invariant.modulus}" if invariant.modulus else str(value)


def _grouped(
    terms: Iterable[tuple[Term, int]],
) -> list[tuple[int, Form, list[Slot], list[Hashable]]]:
    """Group terms for a sentence: slots that count the same values equally are said together."""
    values = defaultdict(list)
    for term, weight in terms:
        values[weight, term.form, term.slot].append(term.value)
    groups: dict[Hashable, tuple[int, Form, list[Slot], list[Hashable]]] = {}
    for (weight, form, slot), counted_values in values.items():
        is_item = form == "is" or (form == "number" and slot.items)
        key = weight, form, frozenset(counted_values) if is_item else slot
        groups.setdefault(key, (weight, form, [], counted_values))[2].append(slot)
    return list(groups.values())


def _sum_in_words(
    terms: Iterable[tuple[Term, int]], board: _CellsOfTerms | None, example: State
) -> str:
    text = ""
    for weight, form, slots, values in _grouped(terms):
        sign = (" - " if text else "-") if weight < 0 else (" + " if text else "")
        times = f"{abs(weight)} × " if abs(weight) > 1 else ""
        labels = [short_label(value, 30) for value in values]
        members = (Term(form, slot, value) for slot in slots for value in values)
        cells = list(dict.fromkeys(map(board.cell_of, members))) if board else [None]
        if row := _whole_row(form, slots, example):
            within = "" if row == WHOLE_STATE or row == Slot("state") else f" in {row}"
            counts = (
                f"the number of {listed(labels, 'or')}" if form == "is" else "the sum of the items"
            )
            text += sign + times + counts + within
        elif all(cells):
            text += sign + times + _cells_in_words(form, slots[0], cells, labels)
        else:
            text += sign + times + _part_in_words(form, slots, labels)
    return text


def _whole_row(form: Form, slots: list[Slot], example: State) -> Slot | None:
    """Return the tuple or the string whose items these slots are, if they are all of them."""
    if form not in ("is", "number") or len(slots) < 3 or example is None:
        return None
    if all(slot.name.isdigit() and not slot.items for slot in slots):
        return WHOLE_STATE if len(slots) == len(example) else None
    row = Slot(slots[0].name, slots[0].items[:-1])
    are_its_items = all(slot.items and Slot(slot.name, slot.items[:-1]) == row for slot in slots)
    return row if are_its_items and len(slots) == len(row.of(example)) else None


def _part_in_words(form: Form, slots: list[Slot], values: list[str]) -> str:
    slot = str(slots[0])
    if form == "number":
        return slot if len(slots) == 1 else f"the sum of {listed(slots)}"
    if form == "order":
        return f"the number of pairs in {slot} that are out of order"
    if form == "holds":
        return f"how many of {listed(values)} are in {slot}"
    if len(slots) == 1:
        return f"(1 if {slot} is {listed(values, 'or')})"
    return f"the number of {listed(slots)} that are {listed(values, 'or')}"


def _cells_in_words(form: Form, slot: Slot, cells: Sequence[Cell | None], values: list[str]) -> str:
    if form == "number":
        return f"the value at {cells[0]}" if len(cells) == 1 else f"the sum over {listed(cells)}"
    if form == "holds":
        things = "number of pieces" if slot in (Slot("state"), WHOLE_STATE) else f"count of {slot}"
        return f"the {things} on {listed(cells)}"
    return f"the number of times that {listed(values, 'or')} stands at {listed(cells, 'or')}"


def _colored(look: Look, weights: Mapping[Cell, int]) -> Look:
    """Repaint a board with a color for each weight but 0."""
    rows = [
        [
            str(weights[row, col])
            if weights.get((row, col))
            else "#"
            if look.tiles[char].wall
            else "."
            for col, char in enumerate(text)
        ]
        for row, text in enumerate(look.rows)
    ]
    counted = sorted(set(weights.values()) - {0})
    tiles = {str(w): Tile("tile", color, str(w)) for w, color in zip(counted, cycle(PALETTE))}
    painted = look_from(rows, tiles | {"#": WALL, ".": FLOOR})
    return replace(look, rows=painted.rows, tiles=painted.tiles, goals=())


def invariants(G: Subject) -> list[Invariant]:
    """Find the quantities that no move in a graph changes.

    They are sums over the states' fields and their items, exact or modulo 2, 3, 5 or 7, and may
    hold the parity of a permutation. Those that only restate how a state is encoded, such as that
    each tile stands once, are left out.

    Parameters
    ----------
    G
        A state graph. In a small one, a quantity may be conserved by mere chance.

    Returns
    -------
    list of Invariant
        An independent set, the simplest first. Each is checked exactly, on every state.

    Examples
    --------
    >>> floor = graphs.TravelingCube(["#wwww", "wwwww", "wwwww", "wwwwr"], order="r")
    >>> print(analysis.invariants(graphs.state_graph(floor))[0])
    row + col + the number of top, north and east that are red, green or blue is always odd
    """
    survey = real_survey(G)
    G, states = survey.graph, list(survey.graph)
    start = survey.start if survey.start in G else next(iter(G), None)
    whole = Part(states)
    if len(states) < 2 or (len(one_of_each_shape(states)) > 1 and whole.kind != "set"):
        return []
    readings = Readings(whole)
    roots = _roots(G, states)
    changes = _Changes(readings.matrix, roots)
    forms = np.array([term.form for term in readings.terms], dtype=str)
    encoding = changes.exact(forms == "is")
    exact = _independent_of(encoding, changes.exact(forms != "order"), LARGE_PRIME)
    simplifier = Simplifier(readings.terms, encoding, start)
    found = [(vector, None) for vector in simplifier.simplest(exact, [], None)]
    modular: list[tuple[Array, int | None]] = []
    for prime in _PRIMES:
        basis = changes.null_space((forms != "order") | (prime == 2), prime)
        new = _independent_of([*encoding, *exact], basis, prime)
        modular += [(vector, prime) for vector in simplifier.simplest(new, exact, prime)]
    ranked = sorted([*found, *modular], key=lambda pair: simplifier.cost(pair[0]))
    parts = [start, *(states[root] for root in np.unique(roots))]
    look = board_of(survey)
    plain = Invariant(
        (),
        None,
        0,
        _is_of_a_part=bool(survey.frontier),
        _board=_CellsOfTerms(look, start) if look else None,
        _example=start,
    )
    return [_invariant(plain, readings.terms, *pair, parts) for pair in ranked]


def _invariant(
    plain: Invariant, terms: list[Term], vector: Array, modulus: int | None, parts: list[State]
) -> Invariant:
    """Fill in an invariant, given the start and then a state of each separate part of the graph."""
    weighted = tuple((terms[col], int(vector[col])) for col in np.flatnonzero(vector))
    values = list(map(Invariant(weighted, modulus, 0), parts))
    differs = len(set(values)) > 1
    return replace(
        plain, _terms=weighted, modulus=modulus, value=values[0], _differs_among_starts=differs
    )


def _roots(G: Graph, states: list[State]) -> Array:
    """Pick for each state one that it is connected to. What no move changes is the same in both."""
    if len(nx.single_source_shortest_path_length(G, states[0])) == len(states):
        return np.zeros(len(states), np.intp)
    places, roots = {state: k for k, state in enumerate(states)}, np.zeros(len(states), np.intp)
    for members in nx.weakly_connected_components(G):
        numbers = [places[state] for state in members]
        roots[numbers] = min(numbers)
    return roots


class _Changes:
    """Null spaces from a sample of the states, which grows until all the states agree."""

    def __init__(self, matrix: csr_array, roots: Array) -> None:
        self._matrix, self._roots = matrix, roots
        rng, (count, terms) = np.random.default_rng(0), matrix.shape
        self._sample = rng.permutation(count)[: 2 * terms + _SPARE_ROWS]

    def exact(self, chosen: Array) -> list[Array]:
        vectors = map(_whole_numbers, self.null_space(chosen, LARGE_PRIME))
        return [vector for vector in vectors if vector is not None]

    def null_space(self, chosen: Array, prime: int) -> Array:
        """Find a basis of the invariants that use the chosen terms only."""
        while True:
            rows = (self._matrix[self._sample] - self._matrix[self._roots[self._sample]]).toarray()
            within = _null_space(rows[:, chosen], prime)
            basis = np.zeros((len(within), len(chosen)), np.int64)
            basis[:, chosen] = _centered(within, prime)
            totals = self._matrix @ basis.T
            totals -= totals[self._roots] if self._roots.any() else totals[0].copy()
            suspects = np.flatnonzero(totals.any(axis=0))
            wrong = np.flatnonzero((totals[:, suspects] % prime).any(axis=1))
            if not len(wrong):
                return basis
            spread_out = wrong[:: max(1, len(wrong) // _SPARE_ROWS)]
            self._sample = np.concatenate([self._sample, spread_out])


class Simplifier:
    """Adds identities, and other invariants, for as long as the sentence gets shorter."""

    def __init__(self, terms: list[Term], encoding: list[Array], start: State) -> None:
        self._terms = terms
        opening = {term.value for term in terms if term.form == "is" and term.of(start)}
        self._is_unfamiliar = np.array([t.form == "is" and t.value not in opening for t in terms])
        # The natural identities: a slot has one value, and a value stands in so many slots.
        named = [term for term in terms if term.form == "is"]
        by_slot = [self._sum("slot", slot) for slot in dict.fromkeys(t.slot for t in named)]
        by_value = [self._sum("value", value) for value in dict.fromkeys(t.value for t in named)]
        by_value = [v for v in by_value if not _independent_of(encoding, [v], LARGE_PRIME)]
        self._identities = by_slot + by_value + encoding

    def _sum(self, part: str, wanted: object) -> Array:
        return np.array(
            [t.form == "is" and getattr(t, part) == wanted for t in self._terms], np.int64
        )

    def cost(self, vector: Array) -> tuple[int, ...]:
        cols = np.flatnonzero(vector)
        parts = _grouped((self._terms[col], vector[col]) for col in cols)
        words = sum(
            len(slots) + len(values) + (form != "number") for _, form, slots, values in parts
        )
        return (
            words,
            int(np.abs(vector).sum()),
            int(self._is_unfamiliar[cols].sum()),
            int(vector[cols[0]] < 0),
        )

    def simplest(
        self, vectors: list[Array], exact: list[Array], modulus: int | None
    ) -> list[Array]:
        vectors = list(vectors)
        for index in [*range(min(len(vectors), _MOST_SIMPLIFIED))] * 2:
            others = [*self._identities, *exact, *vectors[:index], *vectors[index + 1 :]]
            fewest = self._descend(
                vectors[index], others, modulus, lambda v: (int(np.count_nonzero(v)),)
            )
            vectors[index] = self._descend(fewest, others, modulus, self.cost, in_pairs=True)
        return vectors

    def _descend(
        self,
        vector: Array,
        others: list[Array],
        modulus: int | None,
        cost: Callable[[Array], tuple[int, ...]],
        in_pairs: bool = False,
    ) -> Array:
        factors = range(1, modulus) if modulus else (1, -1)
        steps = [factor * other for other in others for factor in factors]
        if in_pairs and len(steps) <= _MOST_PAIRED:
            steps += [first + second for first, second in combinations(steps, 2)]
        while True:
            options = [
                vector,
                *(factor * vector for factor in factors),
                *(vector + s for s in steps),
            ]
            best = min((_centered(v, modulus) if modulus else v for v in options), key=cost)
            if cost(best) >= cost(vector):
                return vector
            vector = best


def _echelon(rows: Array, prime: int) -> tuple[Array, list[int]]:
    """Return the reduced row echelon form, and its pivot columns."""
    rows, pivots = rows % prime, list[int]()
    for col in range(rows.shape[1]):
        top = len(pivots)
        candidates = np.flatnonzero(rows[top:, col])
        if not len(candidates):
            continue
        rows[[top, top + candidates[0]]] = rows[[top + candidates[0], top]]
        rows[top] = rows[top] * pow(int(rows[top, col]), -1, prime) % prime
        others = np.flatnonzero(rows[:, col])
        others = others[others != top]
        rows[others, col:] = (
            rows[others, col:] - np.outer(rows[others, col], rows[top, col:])
        ) % prime
        pivots.append(col)
    return rows[: len(pivots)], pivots


def _null_space(rows: Array, prime: int) -> Array:
    reduced, pivots = _echelon(rows, prime)
    free = [col for col in range(rows.shape[1]) if col not in pivots]
    basis = np.zeros((len(free), rows.shape[1]), np.int64)
    basis[np.arange(len(free)), free] = 1
    basis[:, pivots] = -reduced[:, free].T % prime
    return basis


def _centered(vector: Array, prime: int) -> Array:
    """Take the coefficients nearest 0, so that 2 modulo 3 is -1."""
    return np.asarray((vector + (prime - 1) // 2) % prime - (prime - 1) // 2)


def _whole_numbers(vector: Array) -> Array | None:
    """Return the least multiple of a vector modulo ``LARGE_PRIME`` that has small coefficients."""
    for denominator in range(1, 61):
        scaled = _centered(vector * denominator, LARGE_PRIME)
        if np.abs(scaled).max() < 10_000:
            return scaled
    return None


def _independent_of(known: Sequence[Array], vectors: Iterable[Array], prime: int) -> list[Array]:
    """Keep the vectors that add something to the known ones and to each other."""
    vectors = list(vectors)
    if not vectors:
        return []
    _, pivots = _echelon(np.array([*known, *vectors]).T.copy(), prime)
    return [vectors[pivot - len(known)] for pivot in pivots if pivot >= len(known)]
