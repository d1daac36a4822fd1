"""A law that every move obeys, and that the goals break."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import chain, islice, product
from math import gcd, prod
from operator import add
from typing import Any

from analysis.explanations.arrivals import goal_cells
from analysis.structure.invariants import Invariant, invariants, value_in_words
from analysis.survey.survey import Survey
from graphs.bases.grid import BoardPuzzle
from graphs.common.aliases import State
from graphs.common.errors import TooManyStates
from graphs.model.parts import Part
from graphs.model.protocols import HasGoalStates, can_rely_on, goal_states_of
from graphs.model.puzzle import Puzzle, as_state
from graphs.model.states import fields, short_label
from graphs.model.step_rules import counting_reads, plays_by_step, tiles_around

_MOST_GOALS = 20_000
_TRIES_A_STATE = 4


def broken_law(survey: Survey) -> tuple[str, Invariant | None] | None:
    """Find a common factor, or else the simplest invariant, that the goals break."""
    goals = _all_goals(survey)
    which = "the goal" if len(goals) == 1 else "every goal"
    if not goals and survey.puzzle is not None and not survey.is_keyed:
        goals = _near_misses(survey.puzzle, list(survey.reached))
        which = f"each goal that was tried, such as {short_label(goals[0], 40)}," if goals else ""
    if not goals:
        return None
    if law := _common_factor(list(survey.reached), goals):
        return f"In every state reached, {law}, but in {which} that is not so.", None
    try:
        found = invariants(survey.graph)
    except TooManyStates:  # a key stands for too many states
        return None
    for invariant in found:
        try:
            values = set(map(invariant, goals))
        except (LookupError, TypeError, ValueError):  # a goal of another shape than the states
            return None
        at_start = set(map(invariant, survey.starts))
        if len(at_start) == 1 and values.isdisjoint(at_start):
            other = value_in_words(invariant, min(values)) if len(values) == 1 else "not"
            return f"In every state reached, {invariant}, but in {which} it is {other}.", invariant
    return None


def _common_factor(states: list[State], goals: list[State]) -> str | None:
    def numbers_in(state: State) -> list[Any]:
        return list(fields(state).values())

    numbers = [number for state in states for number in numbers_in(state)]
    if not all(type(n) is int for n in chain(numbers, *map(numbers_in, goals))) or not numbers:
        return None
    factor = gcd(*(number - numbers[0] for number in numbers))
    if factor < 2 or any(all((n - numbers[0]) % factor == 0 for n in numbers_in(g)) for g in goals):
        return None
    rest = numbers[0] % factor
    each = "each number" if len(numbers) > len(states) else "the number"
    more = f"{rest} more than " if rest else ""
    return f"{each} is {more}a multiple of {factor}"


def _near_misses(puzzle: Puzzle, states: list[State]) -> list[State]:
    """Look for the goals of a test among states that differ a little from those reached."""
    variants = (change(state) for change in _small_changes(Part(states)) for state in states)
    goals: dict[State, None] = {}
    with suppress(Exception):  # the rules need not cope with states of our making
        for state in islice(variants, max(_MOST_GOALS, _TRIES_A_STATE * len(states))):
            if puzzle.is_goal(state):
                goals[state] = None
    return list(goals)


def _small_changes(whole: Part) -> Iterator[Callable[[Any], State]]:
    """Yield ways to add or drop a member, to swap two items, or to give one another value."""
    if whole.kind == "set" and whole.length is None:
        yield from (partial(_toggled, member) for member in whole.members)
    elif whole.types == {int}:
        yield from (partial(add, step) for step in (1, -1, 2, -2, 3, -3))
    elif whole.length and whole.is_permutation:
        yield from (partial(_swapped, place) for place in range(0, whole.length - 1, 2))
    elif whole.length:
        for place, item in enumerate(whole.parts()):
            values: Iterable[Any] = item.distinct
            if item.types == {int}:
                values = range(min(item.distinct), max(item.distinct) + 1)
            yield from (partial(_with_items, place, [value]) for value in values)


def _toggled(member: object, state: Any) -> State:
    members = frozenset(state) ^ {member}
    return members if isinstance(state, frozenset) else tuple(sorted(members))


def _swapped(place: int, state: Any) -> State:
    return _with_items(place, [state[place + 1], state[place]], state)


def _with_items(place: int, items: list[Any], state: Any) -> State:
    changed = [*state[:place], *items, *state[place + len(items) :]]
    return "".join(changed) if isinstance(state, str) else getattr(state, "_make", tuple)(changed)


def _all_goals(survey: Survey) -> list[State]:
    puzzle = survey.puzzle
    if puzzle is not None and can_rely_on(puzzle, HasGoalStates):
        return [as_state(puzzle, goal) for goal in goal_states_of(puzzle) or []]
    if not (isinstance(puzzle, BoardPuzzle) and plays_by_step(puzzle)) or survey.is_keyed:
        return []
    # On each goal cell, every mixture of the values that the other fields ever have.
    seen = [dict.fromkeys(column) for column in islice(zip(*survey.reached), 2, None)]
    cells = goal_cells(survey)
    if len(cells) * prod(map(len, seen)) > _MOST_GOALS:
        return []
    try:
        return [
            puzzle.State(*cell, *mode)
            for cell, mode in product(cells, product(*seen))
            if puzzle.wins(puzzle.State(0, 0, *mode), counting_reads(tiles_around(puzzle, cell)))
        ]
    except Exception:  # the rules need not cope with states of our making
        return []
