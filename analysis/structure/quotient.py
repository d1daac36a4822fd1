"""The graph that is left when only some fields of a state are kept."""

from collections import namedtuple
from collections.abc import Callable, Hashable, Iterable, Mapping
from functools import cache
from typing import Any, TypeAlias, cast

import networkx as nx

from analysis.survey.survey import Subject, board_of, real_survey
from graphs.common.aliases import State
from graphs.common.containers import Graph
from graphs.digraph.attributes import start_of
from graphs.model.look import FLOOR, Look, Piece
from graphs.model.places import cell_of, is_one_piece, look_in, pieces_of
from graphs.model.puzzle import Puzzle, require_state
from graphs.model.states import field_getter, same_state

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
    key = key_of_fields(G, fields)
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


def key_of_fields(G: Graph, fields: tuple[Field, ...]) -> Callable[[State], Any]:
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
