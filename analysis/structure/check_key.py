"""Whether a search that remembers only some fields of a state still finds the answer."""

from dataclasses import dataclass, field
from functools import partial
from heapq import heappop, heappush
from itertools import chain, count
from math import inf
from typing import Any, cast

from analysis.structure.quotient import Field, key_of_fields
from analysis.survey.survey import Subject, Survey, real_survey, require_decided
from graphs.common.aliases import Key, State
from graphs.common.wording import amount, brief
from graphs.digraph.attributes import undecided
from graphs.model.moves import same_cost


@dataclass(frozen=True)
class KeyCheck:
    """How a search fares when its visited set holds only some fields. True if it is right.

    Attributes
    ----------
    expected, got
        The true length, or cost, and that search's, None standing for no solution.
    discarded, kept
        If it is wrong: the state with which it throws away its last optimal solution, and the
        earlier one that it mistakes for the same.
    """

    fields: tuple[Field, ...]
    expected: float | None
    got: float | None
    discarded: State = None
    kept: State = None
    _has_costs: bool = field(default=False, repr=False, compare=False, kw_only=True)

    def __bool__(self) -> bool:
        return self.expected == self.got

    def __str__(self) -> str:
        names = (getattr(part, "__name__", str(part)) for part in self.fields)
        method, unit = ("Dijkstra's search", "cost") if self._has_costs else ("A BFS", "length")
        search = f"{method} that remembers only ({', '.join(names)})"
        found = "no solution" if self.got is None else f"{unit} {amount(self.got)}"
        if self:
            return f"{search} is right on this graph: it finds {found}."
        return (
            f"{search} finds {found}, but the answer is {amount(self.expected or 0)}. It "
            f"throws away {brief(self.discarded)}, which it needs, because it has seen "
            f"{brief(self.kept)}."
        )

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(str(self))


def check_key(G: Subject, *fields: Field) -> KeyCheck:
    """Run the BFS whose visited set holds only these fields, trying moves in the rules' order.

    Where moves have costs, it is Dijkstra's search that remembers so little.

    Parameters
    ----------
    G
        A state graph, a puzzle or a ``Survey``.
    *fields
        Names of a state's fields, positions in a plain tuple, or one function of the state.

    Returns
    -------
    KeyCheck
        True if that search finds the right length, and otherwise the state that it loses.

    Examples
    --------
    >>> G = graphs.state_graph(graphs.Monocycle.examples()[1])
    >>> verdict = analysis.check_key(G, "row", "col", "color")
    >>> bool(verdict), verdict.expected, verdict.got
    (False, 49, None)
    """
    survey = require_decided(real_survey(G))
    key, expected = key_of_fields(survey.graph, fields), survey.cost
    verdict = partial(KeyCheck, fields, expected, _has_costs=survey.has_costs)
    if expected is None:
        return verdict(None)
    settled, got = _search_by_key(survey, key)
    if got is not None and same_cost(got, expected):
        return verdict(expected)
    onward = survey.optimal_moves

    def is_on_time(state: State) -> bool:
        return state in settled and same_cost(settled[state], survey.reached[state])

    # The search keeps to an optimal solution for a while. Take the last optimal state that it
    # reached at its true distance: what it then threw away is one of that state's successors. If
    # it reached none, it threw away a start.
    lost = (
        after for s in reversed(settled) if s in onward and is_on_time(s) for after in onward[s]
    )
    by_key = {key(state): state for state in settled}
    discarded = next(s for s in chain(lost, onward) if s not in settled and key(s) in by_key)
    return verdict(got, discarded, by_key[key(discarded)])


def _search_by_key(survey: Survey, key: Key) -> tuple[dict[State, float], float | None]:
    """Expand the nearest state of each key, and return those states and the answer found."""
    goals, frontier, ties = set(survey.goals), set(survey.frontier), count()
    queue = [(cast(float, 0), next(ties), start) for start in survey.starts]
    seen, settled, horizon = set(), {}, inf
    while queue and queue[0][0] <= horizon:
        cost, _, state = heappop(queue)
        if key(state) in seen:
            continue
        seen.add(key(state))
        settled[state] = cost
        if state in goals:
            return settled, cost
        if state in frontier:  # a move that the graph lacks could take any later state's key
            horizon = min(horizon, cost)
        for _, after, move_cost in survey.moves(state):
            heappush(queue, (cost + move_cost, next(ties), after))
    if horizon < inf:
        raise undecided(horizon, is_cost=survey.has_costs)
    return settled, None
