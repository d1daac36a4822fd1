"""Reading ``G.graph`` and the edges of a state graph as they now are, after whatever edits."""

from collections.abc import Iterable
from itertools import islice
from typing import Any, cast

import networkx as nx

from graphs.common.aliases import State
from graphs.common.containers import Graph
from graphs.common.errors import TooManyStates
from graphs.common.wording import amount, brief, counted
from graphs.model.moves import moves_of
from graphs.model.puzzle import Puzzle, as_state, is_puzzle
from graphs.model.states import same_state
from graphs.rules.given import read_goal, read_state
from graphs.rules.goals import Goal, as_goal
from graphs.rules.record import Rules

_EDGES_TO_TRY = 40
_RELABELED = (
    'the nodes have been relabeled, but G.graph["start"] and G.graph["goals"] still name the old '
    'states: relabel those too, and set G.graph["puzzle"] to None'
)


def require_digraph(G: object) -> None:
    """Raise a TypeError that says what to pass, unless this is a directed graph."""
    if isinstance(G, nx.DiGraph):
        return
    advice = "pass graphs.state_graph(puzzle)"
    if isinstance(G, nx.Graph):
        advice = "moves have a direction, so pass G.to_directed(), or use graphs.from_successors"
    elif isinstance(getattr(G, "graph", None), nx.DiGraph):
        advice = "pass its .graph"
    raise TypeError(f"expected a state graph, got {type(G).__name__}: {advice}")


def start_of(G: Graph) -> State:
    """Return the start, which an edit may have removed from the graph."""
    require_digraph(G)
    if "start" not in G.graph or "goals" not in G.graph:
        raise ValueError(
            'a state graph has G.graph["start"] and G.graph["goals"]: set them, or for a graph of '
            "your own, use graphs.from_successors"
        )
    return _own(G, [G.graph["start"]])[0]


def starts_of(G: Graph) -> list[State]:
    """List the starts that are in the graph. Moving ``G.graph["start"]`` replaces them all."""
    start, starts = start_of(G), G.graph.get("starts", ())
    present = _present(G, starts if start in set(starts) else [start])
    lacks_an_end = not present or (not goals_of(G) and any(True for _ in G.graph["goals"]))
    if _is_relabeled(G, start) if lacks_an_end else _is_relabeled_in_place(G, start):
        raise ValueError(_RELABELED)
    return present


def goals_of(G: Graph) -> list[State]:
    start_of(G)
    goals = G.graph["goals"]
    is_one_state = goals in G and not (isinstance(goals, tuple) and not goals)
    if not isinstance(goals, Iterable) or (is_one_state and not _present(G, goals)):
        raise ValueError('G.graph["goals"] is a collection of states: for one, write [state]')
    return _present(G, goals)


def frontier_of(G: Graph) -> list[State]:
    """Return the states that have moves which the graph was cut short of."""
    return _present(G, G.graph.get("frontier", ()))


def puzzle_of(G: Graph) -> Puzzle | None:
    start_of(G)
    return G.graph.get("puzzle")


def read_node(G: Graph, given: Any, role: str) -> State:
    """Return the state of a graph that a user passed as ``role``, such as "the start"."""
    puzzle = G.graph.get("puzzle")
    state = given if given in G or not is_puzzle(puzzle) else read_state(puzzle, given, role)
    if state not in G:
        raise _no_node(G, given, role)
    return _own(G, [state])[0]


def read_nodes(G: Graph, given: Any, role: str) -> tuple[Goal, list[State]]:
    """Read what a user passed as a goal, or like one, and list the graph's states that it means."""
    puzzle = G.graph.get("puzzle")
    if is_puzzle(puzzle):
        goal = read_goal(puzzle, given, G, role)
    else:
        goal = as_goal([given] if given in G else given, G.graph.get("start"))
    nodes = list(filter(goal.test, G)) if goal.states is None else _present(G, goal.states)
    if goal.states and not nodes and not is_puzzle(puzzle):  # a puzzle has states beyond its graph
        raise _no_node(G, given, role)
    return goal, nodes


def _no_node(G: Graph, given: object, role: str) -> ValueError:
    model = f". A state is written like {brief(G.graph.get('start', next(iter(G))))}" if G else ""
    return ValueError(f"{role} {brief(given)} is not a state of this graph{model}")


def weight_of(G: Graph) -> str | None:
    """Return the name of the attribute that holds the edges' costs, if they have any."""
    return cast(str | None, G.graph.get("weight"))


def undecided(searched: float, *, is_cost: bool) -> TooManyStates:
    """Make the error for a graph that was cut short, where "no solution" would claim too much."""
    rest = (
        "and the graph holds no more of the puzzle, so the answer is unknown: build it to a "
        "greater depth, or solve the puzzle itself"
    )
    if is_cost:
        return TooManyStates(f"no solution costs less than {amount(searched)}, {rest}")
    return TooManyStates(
        f"no solution within {counted(int(searched), 'move')}, {rest}", depth=int(searched)
    )


def _present(G: Graph, states: Iterable[State]) -> list[State]:
    return _own(G, [state for state in states if state in G])


def _own(G: Graph, states: list[State]) -> list[State]:
    """Turn states that were typed as plain tuples into the puzzle's own."""
    puzzle = G.graph.get("puzzle")
    if tuple not in map(type, states) or not is_puzzle(puzzle):
        return states
    return [as_state(puzzle, state) for state in states]


def _is_relabeled(G: Graph, start: State) -> bool:
    """Say whether a graph that lacks its start or its goals was relabeled, and not cut down."""
    puzzle = G.graph.get("puzzle")
    if not is_puzzle(puzzle) or "key" in G.graph or not G.number_of_edges():
        return bool(G) and not any(isinstance(node, type(start)) for node in G)
    named = (edge for edge in G.edges(data=True) if "move" in edge[2])
    return not all(_is_legal(puzzle, u, v) for u, v, _ in islice(named, _EDGES_TO_TRY))


def _is_relabeled_in_place(G: Graph, start: State) -> bool:
    """Say whether the nodes have swapped names, so that the start and the goals mean others.

    An edit leaves most named edges as the rules have them, or reversed. Relabeling leaves few.
    """
    puzzle = G.graph.get("puzzle")
    if not is_puzzle(puzzle) or "key" in G.graph or not same_state(start, puzzle.start):
        return False
    if isinstance(puzzle, Rules) and puzzle.goal:
        return False
    successors = cast(Any, G)._succ
    named = ((u, v) for u in successors for v, edge in successors[u].items() if "move" in edge)
    edges = list(islice(named, _EDGES_TO_TRY))
    if all(_is_legal(puzzle, u, v) for u, v in edges[:: len(edges) // 6 + 1]):
        return False
    strays = sum(not (_is_legal(puzzle, u, v) or _is_legal(puzzle, v, u)) for u, v in edges)
    has_stale_goals = all(_is_goal(puzzle, goal) for goal in G.graph["goals"])
    return has_stale_goals and 2 * strays >= max(len(edges), 4)


def _is_goal(puzzle: Puzzle, node: State) -> bool:
    try:
        return bool(puzzle.is_goal(node))
    except Exception:  # the rules were not written for such a node
        return False


def _is_legal(puzzle: Puzzle, state: State, after: State) -> bool:
    try:
        return any(same_state(after, other) for _, other in moves_of(puzzle)(state))
    except Exception:  # the rules were not written for such a node
        return False
