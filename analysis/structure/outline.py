"""A graph's outline: its rooms, the doors between them, and the fewest doors that part it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from itertools import chain, groupby
from operator import itemgetter
from typing import TypeAlias

import networkx as nx
import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import breadth_first_order, connected_components, maximum_flow

from analysis.survey.aspects import Aspect, By, aspect_named, steadiest_aspect
from analysis.survey.numbering import codes_of, links_among
from analysis.survey.survey import Subject, Survey, reached_part, real_survey, require_whole
from graphs.common.aliases import State
from graphs.common.containers import Array, Graph
from graphs.common.memory import collector_paused

Door: TypeAlias = tuple[State, str, State]


class Rooms:
    """The rooms of the states that the starts reach, numbered from the nearest.

    ``room_of`` has the room of each of ``states``, and ``crossings`` the edges that leave a room,
    as pairs of places in ``states``.
    """

    def __init__(self, survey: Survey, by: By | Aspect | None) -> None:
        self.survey = require_whole(survey, "which states share a room")
        self._diagram = diagram = reached_part(survey)
        self.states, edges = diagram.states, diagram.edges
        self.edge_count = len(edges)
        if isinstance(by, Aspect):
            self.aspect = by
        elif by is None:
            self.aspect = steadiest_aspect(survey.puzzle, self.states, edges)
        else:
            self.aspect = aspect_named(survey.puzzle, self.states, by, survey.graph)
        self.values = list(map(self.aspect.of, self.states))
        codes = codes_of(self.values)
        inner = edges[codes[edges[:, 0]] == codes[edges[:, 1]]]
        self.count, labels = connected_components(
            links_among(len(codes), inner), connection="strong"
        )
        self.room_of = codes_of(labels.tolist())
        self.crossings = edges[self.room_of[edges[:, 0]] != self.room_of[edges[:, 1]]]

    def rooms_of(self, states: Iterable[State]) -> list[int]:
        """List the room of each of these states that a start reaches."""
        index = self._diagram.index
        return [int(self.room_of[index[state]]) for state in states if state in index]

    @cached_property
    def route(self) -> list[tuple[int, int]]:
        """Each room that a shortest solution enters, with the moves made by then."""
        stays = groupby(enumerate(self.rooms_of(self.survey.path)), itemgetter(1))
        return [(room, next(stay)[0]) for room, stay in stays]

    @cached_property
    def is_start_with_goal(self) -> bool:
        """Whether a start shares its room with a goal, so that no doors part them."""
        return not set(self.rooms_of(self.survey.starts)).isdisjoint(
            self.rooms_of(self.survey.goals)
        )

    def doors(self, crossings: Array) -> list[list[Door]]:
        """List the moves along each of these edges."""
        states, names = self.states, self.survey.move_names
        ends = ((states[tail], states[head]) for tail, head in crossings.tolist())
        with collector_paused():
            return [[(state, name, after) for name in names(state, after)] for state, after in ends]

    @cached_property
    def narrowest(self) -> Array:
        """The crossings of a minimum cut between the starts and the goals: the nearest such cut."""
        if self.is_start_with_goal:
            return np.asarray(self.crossings[:0])
        source, sink = self.count, self.count + 1
        links = self.room_of[self.crossings]
        widths = [1] * len(links)
        if self.survey.has_costs or any("moves" in edge for edge in _each_edge(self.survey.graph)):
            widths = list(map(len, self.doors(self.crossings)))
        ends = [(source, room) for room in set(self.rooms_of(self.survey.starts))]
        ends += [(room, sink) for room in set(self.rooms_of(self.survey.goals))]
        tails, heads = np.vstack([links, np.reshape(ends, (-1, 2))]).astype(np.int32).T
        sizes = np.array(widths + [sum(widths) + 1] * len(ends), np.int32)
        capacity = csr_array((sizes, (tails, heads)), (sink + 1, sink + 1))
        spare = csr_array(capacity - maximum_flow(capacity, source, sink).flow)
        spare.eliminate_zeros()
        is_near = np.zeros(sink + 1, bool)
        is_near[breadth_first_order(spare, source, return_predecessors=False)] = True
        return np.asarray(self.crossings[is_near[links[:, 0]] & ~is_near[links[:, 1]]])


def _each_edge(G: Graph) -> Iterator[Mapping[str, object]]:
    return chain.from_iterable(successors.values() for _, successors in G.adjacency())


def outline(G: Subject, by: By | None = None) -> Graph:
    """Reduce a state graph to its rooms and the doors between them.

    A room is a largest set of states that agree on ``by``, and can all reach each other without
    changing it. A door is a move from one room to another.

    Parameters
    ----------
    G
        A whole state graph, a puzzle or a ``Survey``.
    by
        A field of the states, the name or the label of a piece, or a function of a state. By
        default, the field or the piece that the fewest edges change. A row and a column count as
        one field, and pieces are compared on a sample of 4,000 edges.

    Returns
    -------
    networkx.DiGraph
        A node for each room, numbered from the start's 0, with its ``states`` and its ``value``.
        Each edge has its ``doors``, as ``(state, move, next_state)``. ``graph["by"]`` names what
        the rooms agree on, and ``graph["goals"]`` lists the rooms that hold a goal.

    Examples
    --------
    >>> rooms = analysis.outline(graphs.state_graph(graphs.TravelingCube.examples()[0]))
    >>> rooms.graph["by"], len(rooms), rooms.nodes[0]["value"]
    ('stage', 30, 0)
    """
    rooms = Rooms(real_survey(G), by)
    members: list[list[State]] = [[] for _ in range(rooms.count)]
    values = {}
    H: Graph = nx.DiGraph()
    with collector_paused():
        for state, value, room in zip(rooms.states, rooms.values, rooms.room_of.tolist()):
            members[room].append(state)
            values[room] = value
        doors: defaultdict[tuple[int, int], list[Door]] = defaultdict(list)
        links = rooms.room_of[rooms.crossings].tolist()
        for (room, other), moves in zip(links, rooms.doors(rooms.crossings)):
            doors[room, other] += moves
        H.add_nodes_from((k, {"states": members[k], "value": values[k]}) for k in values)
        H.add_edges_from(
            (room, other, {"weight": 1, "move": moves[0][1], "doors": moves})
            for (room, other), moves in doors.items()
        )
    starts, goals = (
        tuple(dict.fromkeys(rooms.rooms_of(states)))
        for states in (rooms.survey.starts, rooms.survey.goals)
    )
    H.graph.update(by=rooms.aspect.name, start=0, starts=starts, goals=goals)
    return H


def bottleneck(G: Subject, by: By | None = None) -> list[Door]:
    """Find a smallest set of doors that parts the start from every goal.

    Parameters
    ----------
    G
        A whole state graph, a puzzle or a ``Survey``.
    by
        What the states of a room agree on, as in ``outline``.

    Returns
    -------
    list of tuple
        ``(state, move, next_state)`` for each door. Every solution takes one of them. Of several
        such sets, this is the nearest to the start. It is empty if there is no solution.

    Raises
    ------
    ValueError
        If a goal lies in the start's own room, so that no doors part them.

    Examples
    --------
    >>> len(analysis.bottleneck(graphs.state_graph(graphs.TravelingCube.examples()[0])))
    1
    """
    rooms = Rooms(real_survey(G), by)
    if rooms.is_start_with_goal:
        raise ValueError(
            f"a goal lies in the start's own room, going by {rooms.aspect.name}, so no doors part "
            "them: pass a `by` that every solution changes"
        )
    return list(chain.from_iterable(rooms.doors(rooms.narrowest)))
