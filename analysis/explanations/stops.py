"""The place on the board that the reason for no solution names."""

from collections.abc import Mapping, Sequence
from typing import Any

from graphs.common.aliases import Cell, State
from graphs.common.wording import listed
from graphs.model.places import place_fields
from graphs.model.puzzle import Puzzle
from graphs.model.states import field_in_words, fields, label, natural_order, short_label


def place_of_stop(puzzle: Puzzle | None, reason: Mapping[str, Any]) -> tuple[Sequence[Cell], str]:
    """Find in an explanation's data the cells at which progress stops, and what to call them."""
    if cells := reason.get("obstacle"):
        name = "the tile that stops it" if len(cells) == 1 else "the tiles that stop it"
    elif cells := reason.get("walls"):
        name = "the walls in the way"
    elif cells := reason.get("entries"):
        name = "a way in to the goal, never reached"
    else:
        cells, name = (
            reason.get("targets", ()),
            _arrivals_in_words(puzzle, reason.get("arriving_states")),
        )
    return cells, name


def _arrivals_in_words(puzzle: Puzzle | None, states: list[State] | None) -> str:
    """Name the values with which the piece does arrive."""
    columns: dict[str, set[Any]] = {}
    for state in states or ():
        for name, value in fields(state).items():
            if name not in place_fields(puzzle, state):
                columns.setdefault(name, set()).add(value)
    if not columns:
        return "where progress stops"
    each = (
        f"{field_in_words(name)} {listed(map(label, sorted(values, key=natural_order)), 'or')}"
        for name, values in columns.items()
    )
    return short_label(f"reached only with {'; '.join(each)}", 90)
