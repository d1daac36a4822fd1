"""What is lost when only some fields of a state are kept."""

from collections import namedtuple
from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache, partial
from heapq import heappop, heappush
from itertools import chain, count
from math import inf
from typing import Any, TypeAlias, cast

import networkx as nx

from analysis.questions.survey import Subject, Survey, board_of, real_survey, require_decided
from graphs.model.aliases import Key, State
from graphs.model.graph import Graph
from graphs.model.look import FLOOR, Look, Piece
from graphs.model.moves import same_cost
from graphs.model.places import cell_of, is_one_piece, look_in, pieces_of
from graphs.model.puzzle import Puzzle, require_state
from graphs.model.states import field_getter, same_state
from graphs.model.wording import amount, brief
from graphs.search.graph_attributes import start_of, undecided

Field: TypeAlias = str | int | Callable[[State], Hashable]

_MOST_PICTURED = 2_000


def quotient(G: Subject, *fields: Field) -> Graph:
    """Merge the states that agree on some fields, into a new state graph.

    A merged state can do whatever any of its members can, so the quotient's solution is a lower
    bound on the real one.

    Parameters
    ----------
    G
        A state graph, a puzzle or a ``Survey``.
    *fields
        Names of a state's fields, positions in a plain tuple, or one function of the state.

    Returns
    -------
    networkx.DiGraph
        Its nodes are NamedTuples of the fields, or the function's values. They count their members
        in ``size``. Up to 2,000 nodes keep a small board each, for ``plot.state_graph``.

    Examples
    --------
    >>> G = graphs.state_graph(graphs.Monocycle.examples()[1])
    >>> graphs.solve(analysis.quotient(G, "row", "col")).length
    27
    """
    survey = real_survey(G)
    G = survey.graph
    key = _key(G, fields)
    node_of = (
        key
        if callable(fields[0])
        else lambda state: merged_state(tuple(map(str, fields)), key(state))
    )
    merged = {state: node_of(state) for state in (*survey.reached, *G)}
    for node in merged.values():
        require_state(node)

    def all_merged(states: Iterable[State]) -> tuple[State, ...]:
        return tuple(dict.fromkeys(merged[state] for state in states))

    Q: Graph = nx.DiGraph(puzzle=None, start=node_of(survey.start), goals=all_merged(survey.goals))
    if len(survey.starts) > 1:
        Q.graph["starts"] = all_merged(survey.starts)
    if survey.frontier:
        # Beyond the frontier, any merged state may have members that can do more.
        Q.graph["frontier"] = all_merged(merged)
    if survey.has_costs:
        Q.graph["weight"] = "cost"
    Q.add_nodes_from(merged.values(), size=0)
    for state, node in merged.items():
        Q.nodes[node]["size"] += 1
        for name, after, cost in survey.moves(state):
            known = Q[node].get(merged[after])
            is_new = known is None or cost < known.get("cost", 1)
            if is_new and not same_state(merged[after], node):
                weights = {"cost": cost} if survey.has_costs else {}
                Q.add_edge(node, merged[after], weight=1, move=name, **weights)
    if len(Q) <= _MOST_PICTURED and (look := board_of(survey)):
        Q.graph["pictures"] = _pictures(survey.puzzle, look, merged)
    return Q


def _pictures(
    puzzle: Puzzle | None, look: Look, merged: Mapping[State, State]
) -> dict[State, tuple[Look, list[Piece]]]:
    """Picture each node as its first state, and with no board if a lone piece's cell is lost."""
    firsts = {node: state for state, node in reversed(list(merged.items()))}
    is_placeless = is_one_piece(puzzle, next(iter(merged), None)) and any(
        cell_of(puzzle, state) != cell_of(puzzle, firsts[node]) for state, node in merged.items()
    )
    pictures = {}
    for node, state in firsts.items():
        board, pieces = look_in(puzzle, look, [state]), pieces_of(puzzle, state)
        if is_placeless:
            rows, cols = (max(sizes) for sizes in zip(*(piece.size for piece in pieces)))
            board = Look(["." * cols] * rows, {".": FLOOR})
            pieces = [piece._replace(cell=(0, 0)) for piece in pieces]
        pictures[node] = board, pieces
    return pictures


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
    key, expected = _key(survey.graph, fields), survey.cost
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


def _key(G: Graph, fields: tuple[Field, ...]) -> Callable[[State], Any]:
    if len(fields) == 1 and callable(fields[0]):
        return fields[0]
    names = [part for part in fields if not callable(part)]
    if not fields or len(names) < len(fields):
        raise ValueError('name one or more fields, as in (G, "row", "col"), or give one function')
    getters = [field_getter([start_of(G), *G], name) for name in names]
    return lambda state: tuple([get(state) for get in getters])


def merged_state(names: tuple[str, ...], values: tuple[Hashable, ...]) -> State:
    return _merged_type(names)(*values)


@cache
def _merged_type(names: tuple[str, ...]) -> Any:
    merged_class = cast(Any, namedtuple)("Merged", names, rename=True)
    # pickle cannot import a class that is made here, so it is told how to make a state again.
    merged_class.__reduce__ = lambda self: (merged_state, (names, tuple(self)))
    return merged_class
