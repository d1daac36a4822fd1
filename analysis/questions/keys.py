"""What is lost when only some fields of a state are kept."""

from collections import namedtuple
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from functools import cache
from typing import Any, TypeAlias, cast

import networkx as nx

from analysis.questions.survey import Survey, decided
from graphs.model.aliases import State
from graphs.model.graph import Graph
from graphs.model.states import field_getter, require_state
from graphs.model.wording import brief
from graphs.search.graph_attributes import move_of, start_of, undecided
from graphs.search.paths import breadth_first

Field: TypeAlias = str | int | Callable[[State], Hashable]


def quotient(G: Graph, *fields: Field) -> Graph:
    """Merge the states that agree on some fields, into a new state graph.

    A merged state can do whatever any of its members can, so the quotient's solution is a lower
    bound on the real one.

    Parameters
    ----------
    G
        A state graph.
    *fields
        Names of a state's fields, positions in a plain tuple, or one function of the state.

    Returns
    -------
    networkx.DiGraph
        Its nodes are NamedTuples of the fields, or the function's values. They count their members
        in ``size``.

    Examples
    --------
    >>> G = graphs.state_graph(graphs.Monocycle.examples()[1])
    >>> graphs.solve(quotient(G, "row", "col")).length
    27
    """
    survey, key = Survey(G), _key(G, fields)
    node_of = (
        key
        if callable(fields[0])
        else lambda state: merged_state(tuple(map(str, fields)), key(state))
    )
    merged = {state: node_of(state) for state in (*survey.distances, *G)}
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
    Q.add_nodes_from(merged.values(), size=0)
    for state, node in merged.items():
        Q.nodes[node]["size"] += 1
        for after, edge in G[state].items():
            if merged[after] != node and not Q.has_edge(node, merged[after]):
                Q.add_edge(node, merged[after], weight=1, move=move_of(edge))
    return Q


@dataclass(frozen=True)
class KeyCheck:
    """How a BFS fares when its visited set holds only some fields. True if it is right.

    Attributes
    ----------
    expected, got
        The true length and that search's, None standing for no solution.
    discarded, kept
        If it is wrong: the state with which it throws away its last optimal solution, and the
        earlier one that it mistakes for the same.
    """

    fields: tuple[Field, ...]
    expected: int | None
    got: int | None
    discarded: State = None
    kept: State = None

    def __bool__(self) -> bool:
        return self.expected == self.got

    def __str__(self) -> str:
        names = (getattr(field, "__name__", str(field)) for field in self.fields)
        search = f"A BFS that remembers only ({', '.join(names)})"
        found = "no solution" if self.got is None else f"length {self.got}"
        if self:
            return f"{search} is right on this graph: it finds {found}."
        return (
            f"{search} finds {found}, but the answer is {self.expected}. It throws away "
            f"{brief(self.discarded)}, which it needs, because it has seen {brief(self.kept)}."
        )

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(str(self))


def check_key(G: Graph, *fields: Field) -> KeyCheck:
    """Run the BFS whose visited set holds only these fields, trying moves in the rules' order.

    Parameters
    ----------
    G
        A state graph.
    *fields
        Names of a state's fields, positions in a plain tuple, or one function of the state.

    Returns
    -------
    KeyCheck
        True if that search finds the right length, and otherwise the state that it loses.

    Examples
    --------
    >>> G = graphs.state_graph(graphs.Monocycle.examples()[1])
    >>> verdict = check_key(G, "row", "col", "color")
    >>> bool(verdict), verdict.expected, verdict.got
    (False, 49, None)
    """
    survey, key = decided(Survey(G)), _key(G, fields)
    if survey.length is None:
        return KeyCheck(fields, None, None)
    depths = dict(breadth_first(survey.starts, G.successors, key))
    got = min((depths[goal] for goal in survey.goals if goal in depths), default=None)
    if got == survey.length:
        return KeyCheck(fields, got, got)
    if got is None and any(state in depths for state in survey.frontier):
        raise undecided(survey.horizon or 0)
    on_time = [s for s in depths if s in survey.optimal_moves and depths[s] == survey.distances[s]]
    discarded = (
        survey.optimal_moves[on_time[-1]][0] if on_time else next(iter(survey.optimal_moves))
    )
    kept = next(state for state in depths if key(state) == key(discarded))
    return KeyCheck(fields, survey.length, got, discarded, kept)


def _key(G: Graph, fields: tuple[Field, ...]) -> Callable[[State], Any]:
    if len(fields) == 1 and callable(fields[0]):
        return fields[0]
    names = [field for field in fields if not callable(field)]
    if not fields or len(names) < len(fields):
        raise ValueError('name one or more fields, as in (G, "row", "col"), or give one function')
    getters = [field_getter([start_of(G), *G], name) for name in names]
    return lambda state: tuple([get(state) for get in getters])


def merged_state(names: tuple[str, ...], values: tuple[Hashable, ...]) -> State:
    return _merged_type(names)(*values)


@cache
def _merged_type(names: tuple[str, ...]) -> Any:
    merged_class = cast(Any, namedtuple)("Merged", names, rename=True)
    merged_class.__reduce__ = lambda self: (
        merged_state,
        (names, tuple(self)),
    )  # pickle cannot import it
    return merged_class
