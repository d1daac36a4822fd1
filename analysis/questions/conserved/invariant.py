"""One conserved quantity, and its sentence."""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from dataclasses import dataclass

from analysis.questions.conserved.terms import WHOLE_STATE, Form, Slot, Term
from graphs.model.aliases import State
from graphs.model.states import short_label
from graphs.model.wording import listed


@dataclass(frozen=True, repr=False)
class Invariant:
    """A quantity that no move in a graph changes. Call it on any state for its value there.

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

    def __call__(self, state: State) -> int:
        total = sum(weight * term.of(state) for term, weight in self._terms)
        return total % self.modulus if self.modulus else total

    def __str__(self) -> str:
        return f"{sum_in_words(self._terms)} is always {value_in_words(self, self.value)}"

    def __repr__(self) -> str:
        return f"<Invariant: {self}>"


def value_in_words(invariant: Invariant, value: int) -> str:
    if invariant.modulus == 2:
        return "odd" if value else "even"
    return f"{value} modulo {invariant.modulus}" if invariant.modulus else str(value)


def grouped(
    terms: Iterable[tuple[Term, int]],
) -> list[tuple[int, Form, list[Slot], list[Hashable]]]:
    """The parts of a sentence: slots that count the same values equally are said together."""
    values = defaultdict(list)
    for term, weight in terms:
        values[weight, term.form, term.slot].append(term.value)
    groups: dict[Hashable, tuple[int, Form, list[Slot], list[Hashable]]] = {}
    for (weight, form, slot), counted_values in values.items():
        key = weight, form, frozenset(counted_values) if form == "is" else slot
        groups.setdefault(key, (weight, form, [], counted_values))[2].append(slot)
    return list(groups.values())


def sum_in_words(terms: Iterable[tuple[Term, int]]) -> str:
    text = ""
    for weight, form, slots, values in grouped(terms):
        sign = (" - " if text else "-") if weight < 0 else (" + " if text else "")
        times = f"{abs(weight)} × " if abs(weight) > 1 else ""
        text += sign + times + _part_in_words(form, slots, [short_label(v, 30) for v in values])
    return text


def _part_in_words(form: Form, slots: list[Slot], values: list[str]) -> str:
    slot = "the state" if slots[0] == WHOLE_STATE else str(slots[0])
    if form == "number":
        return slot
    if form == "order":
        return f"the number of pairs in {slot} that are out of order"
    if form == "holds":
        return f"the number of {listed(values)} that {slot} holds"
    if len(slots) == 1:
        return f"(1 if {slot} is {listed(values, 'or')})"
    return f"the number of {listed(slots)} that are {listed(values, 'or')}"
