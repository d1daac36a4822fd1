"""Comparing a heuristic with the true distances, or with as many of them as can be found."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal
from math import inf
from numbers import Real
from statistics import fmean
from textwrap import fill
from typing import NamedTuple

from graphs.common.aliases import State
from graphs.common.errors import TooManyStates
from graphs.common.memory import collector_paused
from graphs.common.progress import report
from graphs.common.traversal import breadth_first, cheapest_first
from graphs.common.wording import amount, brief, counted
from graphs.model.moves import same_cost
from graphs.model.protocols import is_reversible
from graphs.search.algorithms.greedy import greedy
from graphs.search.algorithms.problem import Problem


class Overestimate(NamedTuple):
    state: State
    estimate: float
    distance: float
    """Of a way to a goal, which is the shortest if all the states were examined."""


class Drop(NamedTuple):
    """A move along which the estimate falls by more than the cost."""

    state: State
    after: State
    cost: float
    estimate: float
    next_estimate: float


@dataclass(frozen=True, repr=False)
class HeuristicCheck:
    """How a heuristic compares with the truth. It is true if the heuristic is surely admissible.

    Attributes
    ----------
    is_admissible
        Whether it never overestimates the distance to a goal. None if that could not be told.
    is_consistent
        Whether no move lowers it by more than the move's cost, and no goal has more than 0. None
        if that could not be told.
    overestimate
        The worst that was found, as ``state``, ``estimate`` and ``distance``, or None.
    inconsistency
        The worst move that was found, as ``state``, ``after``, ``cost``, ``estimate`` and
        ``next_estimate``, or None.
    accuracy
        The mean of estimate over distance, for the states that have some way to go to a goal. None
        unless all the states were examined.
    states
        The number of states that were examined.
    """

    is_admissible: bool | None
    is_consistent: bool | None
    overestimate: Overestimate | None
    inconsistency: Drop | None
    accuracy: float | None
    states: int

    def __bool__(self) -> bool:
        return self.is_admissible is True

    def __repr__(self) -> str:
        return fill(" ".join(self._sentences()), 88)

    def _sentences(self) -> Iterable[str]:
        states = counted(self.states, "state")
        if self.overestimate:
            state, estimate, distance = self.overestimate
            yield (
                f"The heuristic is not admissible: it is {_figure(estimate)} for {brief(state)}, "
                f"from which a goal can be reached in {_figure(distance)}."
            )
        elif self.is_admissible is None:
            yield (
                "Whether the heuristic is admissible could not be told: it does not overestimate "
                f"as far as {states} show, but there are more."
            )
        else:
            both = " and consistent" if self.is_consistent else ""
            yield f"The heuristic is admissible{both} on all {states}."
        if self.inconsistency:
            state, after, cost, estimate, next_estimate = self.inconsistency
            yield (
                f"It is not consistent: from {brief(state)} to {brief(after)} it falls from "
                f"{_figure(estimate)} to {_figure(next_estimate)}, by a move of {_figure(cost)}."
            )
        if self.accuracy is not None and self.accuracy < inf:
            yield f"On average it is {self.accuracy:.0%} of the true distance."


def _figure(number: float) -> str:
    return "infinite" if number == inf else amount(number)


def _exceeds(estimate: float, bound: float) -> bool:
    return estimate > bound and not same_cost(estimate, bound)


@collector_paused()
def examine(
    problem: Problem,
    heuristic: Callable[[State], float],
    most_states: int,
    *,
    is_whole: bool = True,
) -> HeuristicCheck:
    """Examine the states nearest to the starts, and others if there are more than so many.

    Within a part, a way may be longer than the true one but never shorter, so what is found is so.
    """
    part = _Part(problem)
    if not part.spread_from(problem.starts, most_states):
        is_whole = False
        part.reach_for_goals(heuristic, most_states)
    estimates = {state: heuristic(state) for state in {**part.expanded, **part.arrivals}}
    for state, estimate in estimates.items():
        if not isinstance(estimate, Real | Decimal) or estimate != estimate:
            raise ValueError(f"the heuristic of {brief(state)} is {brief(estimate)}, not a number")
    goals = list(filter(problem.is_goal, estimates))
    distances = dict(cheapest_first(goals, lambda state: part.arrivals.get(state, ()), {}))

    too_high = (
        Overestimate(state, estimates[state], distance)
        for state, distance in distances.items()
        if _exceeds(estimates[state], distance)
    )
    drops = (
        Drop(state, after, cost, estimates[state], estimates[after])
        for after, arrivals in part.arrivals.items()
        for _, state, cost in arrivals
        if _exceeds(estimates[state], cost + estimates[after])
    )
    worst = max(too_high, key=lambda found: found.estimate - found.distance, default=None)
    steepest = max(drops, key=lambda d: d.estimate - d.next_estimate - d.cost, default=None)
    shares = [estimates[state] / distance for state, distance in distances.items() if distance]
    unless_refuted = True if is_whole else None
    return HeuristicCheck(
        is_admissible=False if worst else unless_refuted,
        is_consistent=False if worst or steepest else unless_refuted,
        overestimate=worst,
        inconsistency=steepest,
        accuracy=fmean(shares) if is_whole and shares else None,
        states=len(estimates),
    )


class _Part:
    """The moves of some states, by the state that each arrives at."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self.expanded: dict[State, None] = {}
        self.arrivals: defaultdict[State, list[tuple[None, State, float]]] = defaultdict(list)

    def expand(self, state: State) -> list[State]:
        moves = list(self.problem.moves(state))
        if state not in self.expanded:
            self.expanded[state] = None
            for _, after, cost in moves:
                self.arrivals[after].append((None, state, cost))
        return [after for _, after, _ in moves]

    def spread_from(self, starts: Iterable[State], most_states: int) -> bool:
        """Expand the nearest states, and say whether those were all."""
        for count, _ in enumerate(breadth_first(starts, self.expand), 1):
            if count > most_states:
                return False
            report("checking", count)
        return True

    def reach_for_goals(self, heuristic: Callable[[State], float], most_states: int) -> None:
        """Add the states near the goals, or any way to one, as the first states may hold none."""
        problem = self.problem
        if is_reversible(problem.puzzle) and (goals := problem.goals()):
            self.spread_from(goals, most_states)
        problem.heuristic = heuristic
        with suppress(TooManyStates):
            for state in greedy(problem).path or ():
                self.expand(state)
