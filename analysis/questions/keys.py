"""What is lost when only some fields of a state are kept."""

from collections import namedtuple
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import cache
from typing import Any, cast

import networkx as nx

from analysis.questions.survey import Survey
from graphs.model.aliases import State
from graphs.model.graph import Graph
from graphs.model.states import field_getter
from graphs.search.reading import goals_of, move_of, start_of


def quotient(G: Graph, *fields: str | int) -> Graph:
    """Merge the states that agree on some fields, into a new state graph.

    A merged state can do whatever any of its members can, so the quotient's solution is a lower
    bound on the real one.

    Parameters
    ----------
    G
        A state graph.
    *fields
        Names of a state's fields, or positions in a plain tuple.

    Returns
    -------
    networkx.DiGraph
        Its nodes are NamedTuples of the fields, and count their members in ``size``.

    Examples
    --------
    >>> G = graphs.state_graph(graphs.Monocycle.examples()[1])
    >>> graphs.solve(quotient(G, "row", "col")).length
    27
    """
    key, names = _key(G, fields), tuple(map(str, fields))
    merged = {state: merged_state(names, key(state)) for state in (*Survey(G).distances, *G)}
    goals = tuple(dict.fromkeys(merged[goal] for goal in goals_of(G)))
    Q: Graph = nx.DiGraph(puzzle=None, start=merged_state(names, key(start_of(G))), goals=goals)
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

    fields: tuple[str | int, ...]
    expected: int | None
    got: int | None
    discarded: State = None
    kept: State = None

    def __bool__(self) -> bool:
        return self.expected == self.got

    def __str__(self) -> str:
        search = f"A BFS that remembers only ({', '.join(map(str, self.fields))})"
        found = "no solution" if self.got is None else f"length {self.got}"
        if self:
            return f"{search} is right on this graph: it finds {found}."
        return (
            f"{search} finds {found}, but the answer is {self.expected}. It throws away "
            f"{self.discarded!r}, which it needs, because it has seen {self.kept!r}."
        )

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(str(self))


def check_key(G: Graph, *fields: str | int) -> KeyCheck:
    """Run the BFS whose visited set holds only these fields, trying moves in the rules' order.

    Parameters
    ----------
    G
        A state graph.
    *fields
        Names of a state's fields, or positions in a plain tuple.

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
    survey, key = Survey(G), _key(G, fields)
    if survey.length is None:
        return KeyCheck(fields, None, None)
    visited, depths, queue = {key(survey.start): survey.start}, {survey.start: 0}, [survey.start]
    for state in queue:
        for after in G[state]:
            if key(after) not in visited:
                visited[key(after)], depths[after] = after, depths[state] + 1
                queue.append(after)
    got = min((depths[goal] for goal in survey.goals if goal in depths), default=None)
    if got == survey.length:
        return KeyCheck(fields, got, got)
    last = [s for s in queue if s in survey.optimal_moves and depths[s] == survey.distances[s]][-1]
    discarded = survey.optimal_moves[last][0]
    return KeyCheck(fields, survey.length, got, discarded, visited[key(discarded)])


def _key(G: Graph, fields: tuple[str | int, ...]) -> Callable[[State], tuple[Hashable, ...]]:
    if not fields:
        raise ValueError('name one or more fields, as in (G, "row", "col")')
    getters = [field_getter(start_of(G), field) for field in fields]
    return lambda state: tuple([get(state) for get in getters])


def merged_state(names: tuple[str, ...], values: tuple[Hashable, ...]) -> State:
    return _merged_type(names)(*values)


@cache
def _merged_type(names: tuple[str, ...]) -> Any:
    kind = cast(Any, namedtuple)("Merged", names, rename=True)
    kind.__reduce__ = lambda self: (merged_state, (names, tuple(self)))  # pickle cannot import it
    return kind
