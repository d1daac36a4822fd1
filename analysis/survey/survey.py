"""The searches that most questions share, and how far their figures can be trusted.

A graph may be cut short, keyed, grown from several starts, edited or weighted. A ``Survey`` knows
which, and so whether a figure is exact, a bound or unknown.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Set
from contextlib import suppress
from functools import cached_property
from graphlib import CycleError, TopologicalSorter
from itertools import chain, filterfalse
from math import inf
from typing import Any, NamedTuple, TypeAlias, TypeVar, cast

import networkx as nx
import numpy as np
from scipy.sparse.csgraph import connected_components

from analysis.survey.numbering import Reach, links_among, reach_by_cost, reach_by_moves
from graphs.common.aliases import State
from graphs.common.budget import MAX_GRAPH_STATES
from graphs.common.containers import Array, Graph
from graphs.common.errors import TooManyStates, advising_only
from graphs.common.memory import collector_paused
from graphs.common.meter import refusing_when_memory_ends
from graphs.common.traversal import breadth_first
from graphs.common.wording import brief, counted
from graphs.compile.state_graph import state_graph
from graphs.digraph.attributes import (
    frontier_of,
    goals_of,
    puzzle_of,
    read_node,
    start_of,
    starts_of,
    undecided,
    weight_of,
)
from graphs.digraph.numbered import NumberedGraph, successors_in_order
from graphs.digraph.paths import cheapest_by
from graphs.model.edge_costs import UNNAMED_MOVE, EdgeCosts
from graphs.model.look import Look
from graphs.model.moves import same_cost
from graphs.model.places import look_of, require_look
from graphs.model.puzzle import Puzzle, require_puzzle
from graphs.model.states import label, same_state
from graphs.search.edits import differences_from_rules, strange_nodes
from graphs.search.on_graphs import solution_along
from graphs.search.unfolding import unfolded
from graphs.solution import Solution

T = TypeVar("T")

_BEYOND_FRONTIER = (
    "{} is unknown, as the graph holds only a part of the puzzle: build it to a greater depth"
)


def _kept(search: Callable[["Survey"], T]) -> cached_property[T]:
    """Make a search a property that is run once, and refuses if memory runs out."""
    return cached_property(refusing_when_memory_ends()(search))


class Survey:
    """The searches of one graph, each run once and kept, for those who ask it many questions.

    Each question and picture takes a survey in place of a graph, and then shares its searches.
    After editing the graph, make a new survey. Where ``G.graph["weight"]`` names the edges' costs,
    a distance is a cost, and shortest means cheapest.

    Parameters
    ----------
    G
        A state graph, or a puzzle to compile into one.

    Attributes
    ----------
    graph, puzzle, start, starts, goals, frontier
        The graph, and what ``G.graph`` says of it. The lists hold only states that are in it.
    has_costs, is_keyed
        Whether its moves have costs, and whether each node stands for all states with its key.

    Examples
    --------
    >>> survey = analysis.Survey(graphs.Monocycle("S.T", colors=["red"]))
    >>> survey.length, survey.best_moves(survey.start)
    (3, ['right'])
    """

    def __init__(self, G: "Graph | Puzzle") -> None:
        if not isinstance(G, nx.Graph):
            G, self.edit = compiled(G), None
        self.puzzle, self.start = puzzle_of(G), start_of(G)
        self.starts, self.goals, self.frontier = starts_of(G), goals_of(G), frontier_of(G)
        self._edge_costs = EdgeCosts(G, weight_of(G))
        self.graph = self._edge_costs.without_hidden_edges(G)
        self.has_costs = self._edge_costs.weight is not None
        self.is_keyed = self.puzzle is not None and "key" in G.graph

    def __repr__(self) -> str:
        return f"<Survey of a graph of {counted(len(self.graph), 'state')}>"

    @_kept
    def reached(self) -> dict[State, float]:
        """Each state that a start leads to, nearest first, with its distance within this graph."""
        return self._by_state(self._forward)

    @_kept
    def distances(self) -> dict[State, float]:
        """The distance from a start to each state, nearest first, wherever it is known."""
        if self.horizon is None:
            return self.reached
        limit = self.horizon + self._edge_costs.least
        return {state: g for state, g in self.reached.items() if g <= limit}

    @_kept
    def distances_to_goal(self) -> dict[State, float]:
        """The distance from each state to a goal, where there is a way and that is known."""
        if not self.frontier:
            return self._to_goal
        return {state: h for state, h in self._to_goal.items() if h <= self._way_out(state)}

    @property
    def live_states(self) -> Set[State]:
        """The states from which a goal can surely be reached."""
        return self._to_goal.keys()

    @_kept
    def dead_states(self) -> list[State]:
        """The states that a start reaches, and from which no goal can be reached."""
        is_open = self._mask(self._backward) | self._mask(self._backward_from_frontier)
        return self._reached_where(~is_open)

    @_kept
    def unknown_states(self) -> list[State]:
        """In a graph that was cut short, the states that may be live or dead."""
        return self._reached_where(
            self._mask(self._backward_from_frontier) & ~self._mask(self._backward)
        )

    @_kept
    def horizon(self) -> float | None:
        """The distance within which the graph is whole, or None if it was not cut short."""
        return min((self.reached[s] for s in self.frontier if s in self.reached), default=None)

    @_kept
    def cost(self) -> float | None:
        """The distance to the nearest goal. None if there is none, or none within ``horizon``."""
        return min((self.distances[g] for g in self.goals if g in self.distances), default=None)

    @property
    def length(self) -> int | None:
        """The moves in a shortest solution, which are its ``cost`` unless moves have costs."""
        if self.has_costs and self.path:
            return len(self.path) - 1
        return None if self.cost is None else int(self.cost)

    @_kept
    def path(self) -> list[State]:
        """The nodes along a shortest solution. There are none unless ``cost`` is known."""
        return [] if self.cost is None else self._path_to(self.goals)

    def _path_to(self, ends: list[State]) -> list[State]:
        weight = self._edge_costs.of_edge
        return cheapest_by(self.reached, self.graph, self.starts, ends, weight) or []

    @_kept
    def solution(self) -> Solution | None:
        """A shortest solution, if ``cost`` is known."""
        return solution_along(self.graph, self.path, self._edge_costs) if self.path else None

    @_kept
    def fatal_moves(self) -> list[tuple[State, str, State]]:
        """``(state, move, dead_state)`` for each move that loses a game not yet won."""
        dead, live = set(self.dead_states), self.live_states
        if not dead or not live:
            return []
        return [
            (state, name, after)
            for state in filter(live.__contains__, self.moves_before_winning)
            if not dead.isdisjoint(self.graph[state])
            for name, after, _ in self.moves(state)
            if after in dead
        ]

    @_kept
    def moves_before_winning(self) -> dict[State, int]:
        """The fewest moves to each state that can be reached without passing a goal."""
        goals = set(self.goals)

        def without_goals(states: Iterable[State]) -> Iterator[State]:
            return filterfalse(goals.__contains__, states)

        starts = without_goals(self.starts)
        return dict(breadth_first(starts, lambda state: without_goals(self.graph[state])))

    @_kept
    def optimal_moves(self) -> dict[State, list[State]]:
        """The states of the optimal solutions, each with its successors on them."""
        onward: dict[State, list[State]] = {}
        with collector_paused():
            for state, _ in breadth_first(optimal_starts(self), onward.__getitem__):
                onward[state] = self._nearer_states(state)
        return onward

    @property
    def optimal_solutions(self) -> int | float:
        """The number of shortest solutions, or a lower bound unless ``is_count_exact``.

        Moves that join the same two states count as one. Free moves in a circle make it infinite.
        """
        return self._count[0]

    @property
    def is_count_exact(self) -> bool:
        """False if the graph was cut too short, or its key merges too much, to count solutions."""
        return self._count[1]

    @_kept
    def components(self) -> list[set[State]]:
        """The strongly connected components of what the starts reach."""
        members: list[set[State]] = [set() for _ in range(self._component_of.max(initial=-1) + 1)]
        for state, component in zip(reached_part(self).states, self._component_of.tolist()):
            members[component].add(state)
        return members

    @_kept
    def edit(self) -> str | None:
        """The first way in which the graph differs from its puzzle's rules, if it does."""
        if self.puzzle is not None and not self.starts:
            return "its start has been removed"
        found = next(differences_from_rules(self.graph, self.reached), None)
        return None if found is None else found.text

    def moves(self, state: State) -> list[tuple[str, State, float]]:
        """List every move out of a state, even where several lead to the same.

        Parameters
        ----------
        state
            The state to move from.

        Returns
        -------
        list of tuple
            ``(name, next_state, cost)`` for each.
        """
        return [
            (name, after, cost)
            for after, edge in self.graph[state].items()
            for name, cost in self._edge_costs.of_moves(state, after, edge)
        ]

    def move_names(self, state: State, after: State) -> list[str]:
        """Name the moves from one state to another.

        Parameters
        ----------
        state, after
            The two ends of an edge.

        Returns
        -------
        list of str
            One name or, if several moves join them, all.
        """
        edge = self._successors[state][after]
        return [name for name, _ in self._edge_costs.of_moves(state, after, edge)]

    @_kept
    def _successors(self) -> dict[State, Any]:
        return dict(self.graph.adjacency())

    def best_moves(self, state: State) -> list[str]:
        """Find the moves that begin a shortest way to a goal.

        Parameters
        ----------
        state
            The state to move from.

        Returns
        -------
        list of str
            Their names. A goal or a dead state has none.

        Raises
        ------
        TooManyStates
            If the answer depends on what lies beyond the graph's frontier.
        """
        state = read_node(self.graph, state, "the state")
        if state in self._goal_set:
            return []
        nearer, to_goal = set(self._nearer_states(state)), self._to_goal.get(state, inf)
        best, rival = [], self._edge_costs.least if self._to_frontier.get(state) == 0 else inf
        for name, after, cost in self.moves(state):
            if after in nearer and same_cost(cost + self._to_goal[after], to_goal):
                best.append(name)
            elif (way_out := self._way_out(after)) < inf:
                rival = min(rival, cost + way_out)
        if to_goal > self._way_out(state) or (rival <= to_goal and rival < inf):
            raise TooManyStates(_BEYOND_FRONTIER.format("which moves are best"))
        return best

    @property
    def _holds_all_optimal(self) -> bool:
        """Whether no shortest solution can leave the graph."""
        if self.horizon is None:
            return True
        return self.cost is not None and self.cost < self.horizon + self._edge_costs.least

    @_kept
    def _count(self) -> tuple[int | float, bool]:
        if self.is_keyed and self.optimal_moves:
            with suppress(TooManyStates, ValueError):
                return real_optimal(self).optimal_solutions, self._holds_all_optimal
        # A count may have thousands of digits, so each is dropped once it has been passed on.
        onward, ways, count = self.optimal_moves, Counter(optimal_starts(self)), 0
        try:
            for state in in_playing_order(self):
                arriving = ways.pop(state)
                for after in onward[state]:
                    ways[after] += arriving
                if not onward[state]:
                    count += arriving
        except CycleError:
            return inf, True
        return count, self._holds_all_optimal and not (self.is_keyed and onward)

    def _nearer_states(self, state: State) -> list[State]:
        """List the successors that lie on a shortest way, in this graph, from a state to a goal."""
        to_goal, successors = self._to_goal, self.graph[state]
        if state not in to_goal or state in self._goal_set:
            return []
        if not self.has_costs:
            return [after for after in successors if to_goal.get(after) == to_goal[state] - 1]
        return [
            after
            for after, edge in successors.items()
            if after in to_goal and not same_state(after, state)
            if same_cost(
                cast(float, self._edge_costs.of_edge(state, after, edge)) + to_goal[after],
                to_goal[state],
            )
        ]

    def _way_out(self, state: State) -> float:
        """Bound from below the distance from a state to a goal by moves that the graph lacks."""
        return self._to_frontier.get(state, inf) + self._edge_costs.least

    @_kept
    def _goal_set(self) -> set[State]:
        return set(self.goals)

    @_kept
    def _to_goal(self) -> dict[State, float]:
        return self._by_state(self._backward)

    @_kept
    def _to_frontier(self) -> dict[State, float]:
        return self._by_state(self._backward_from_frontier)

    @_kept
    def _numbered(self) -> NumberedGraph:
        return NumberedGraph.of(self.graph)

    @_kept
    def _reached_part(self) -> NumberedGraph:
        return self._numbered.among(self._forward.numbers)

    @_kept
    def _forward(self) -> Reach:
        return self._search(self.starts, self._numbered.edges)

    @_kept
    def _backward(self) -> Reach:
        return self._search(self.goals, self._numbered.edges[:, ::-1])

    @_kept
    def _backward_from_frontier(self) -> Reach:
        return self._search(self.frontier, self._numbered.edges[:, ::-1])

    def _search(self, sources: list[State], edges: Array) -> Reach:
        count, numbers = len(self._numbered.states), self._numbered.numbers_of(sources)
        if not sources:
            return Reach(numbers, [])
        if not self.has_costs:
            return reach_by_moves(count, edges, numbers)
        with collector_paused():
            return reach_by_cost(count, edges, self._costs, numbers)

    @_kept
    def _costs(self) -> list[Any]:
        """What each numbered edge costs."""
        cost_of = self._edge_costs.of_edge
        each = zip(self._numbered.states, successors_in_order(self.graph))
        return [cost_of(state, after, edge) for state, out in each for after, edge in out.items()]

    @_kept
    def _component_of(self) -> Array:
        """The number of each reached state's strongly connected component."""
        part = self._reached_part
        if not part.states:
            return np.zeros(0, int)
        links = links_among(len(part.states), part.edges)
        return connected_components(links, connection="strong")[1]

    def _by_state(self, reach: Reach) -> dict[State, float]:
        return dict(zip(self._numbered.states_at(reach.numbers), reach.distances))

    def _mask(self, reach: Reach) -> Array:
        return reach.mask(len(self._numbered.states))

    def _reached_where(self, mask: Array) -> list[State]:
        numbers = self._forward.numbers
        return self._numbered.states_at(numbers[mask[numbers]])


Subject: TypeAlias = "Graph | Puzzle | Survey"
"""What every question and picture takes."""


def survey_of(subject: Subject) -> Survey:
    """Return a survey as it is, or make one of a graph or a puzzle."""
    return subject if isinstance(subject, Survey) else Survey(subject)


def survey_of_new(G: Graph) -> Survey:
    """Survey a graph that has just been compiled, and so need not be searched for edits."""
    survey = Survey(G)
    survey.edit = None
    return survey


def puzzle_in(subject: Subject) -> Puzzle:
    """Return the puzzle that a picture of a board is of, and compile nothing."""
    puzzle = survey_of(subject).puzzle if isinstance(subject, nx.Graph | Survey) else subject
    if puzzle is None:
        require_look(None)
    require_puzzle(puzzle)
    return cast(Puzzle, puzzle)


def compiled(puzzle: Puzzle, max_states: int = MAX_GRAPH_STATES) -> Graph:
    """Build a puzzle's whole graph, for a caller that has none of ``state_graph``'s options."""
    try:
        with advising_only():
            return state_graph(puzzle, max_states=max_states)
    except TooManyStates as refusal:
        advice = "Pass a graph of your own making, as by graphs.state_graph(puzzle, depth=20)."
        raise TooManyStates(f"{refusal}. {advice}") from None


def reached_part(survey: Survey) -> NumberedGraph:
    """Return the states that the starts lead to, numbered nearest first."""
    return survey._reached_part


def numbered_graph(survey: Survey, part: Graph | None = None) -> NumberedGraph:
    """Return the graph or a part of it as numbers: nearest first, and then what is cut off."""
    whole = survey._numbered if part is None else NumberedGraph.of(part)
    if part is None and len(survey._forward.numbers) == len(whole.states):
        return survey._reached_part
    reached = [state for state in survey.reached if state in whole.index]
    cut_off = (state for state in whole.states if state not in survey.reached)
    return whole.among(whole.numbers_of(reached + sorted(cut_off, key=label)))


class EachMove(NamedTuple):
    """The moves among numbered states, in order. An edge may stand for several."""

    sources: Array
    targets: Array
    names: list[str]
    costs: list[float]


def each_move_of(survey: Survey, whole: NumberedGraph) -> EachMove:
    """List every move of a graph, given its ``numbered_graph``."""
    successors = list(map(survey._successors.__getitem__, whole.states))
    edges = [edge for onward in successors for edge in onward.values()]
    tails, heads = whole.edges.T
    if not survey.has_costs and set(chain.from_iterable(edges)) == {"weight", "move"}:
        return EachMove(
            tails, heads, [e.get("move", UNNAMED_MOVE) for e in edges], [1] * len(edges)
        )
    each = list(
        map(survey._edge_costs.of_moves, whole.states_at(tails), whole.states_at(heads), edges)
    )
    counts, moves = list(map(len, each)), list(chain.from_iterable(each))
    names, costs = [name for name, _ in moves], [cost for _, cost in moves]
    return EachMove(tails.repeat(counts), heads.repeat(counts), names, costs)


def component_sizes(survey: Survey) -> list[int]:
    return sorted(np.bincount(survey._component_of).tolist(), reverse=True)


def way_to(survey: Survey, state: State) -> Solution:
    """Find a shortest way from a start to a state that is reached."""
    return solution_along(survey.graph, survey._path_to([state]), survey._edge_costs)


def optimal_starts(survey: Survey) -> list[State]:
    """List the starts from which a shortest solution begins."""
    to_goal, cost = survey._to_goal, survey.cost
    return [s for s in survey.starts if cost is not None and same_cost(to_goal.get(s, inf), cost)]


def in_playing_order(survey: Survey) -> list[State]:
    """List the states of the optimal solutions, each before its successors on them.

    Raises ``CycleError`` if moves that cost nothing go in a circle.
    """
    if not survey.has_costs:
        return list(survey.optimal_moves)
    return list(TopologicalSorter(survey.optimal_moves).static_order())[::-1]


def real_survey(subject: Subject) -> Survey:
    """Survey a graph or, if it is keyed, the real states for which its nodes stand."""
    survey = survey_of(subject)
    return Survey(unfolded(survey.graph)) if survey.is_keyed and survey.starts else survey


def real_optimal(survey: Survey) -> Survey:
    """Survey the real states of a keyed graph's optimal solutions, or return any other survey."""
    if not survey.is_keyed:
        return survey
    # A free move between two states of one key is a loop here, and a step of its own there.
    onward = {
        state: [*successors, state] if successors and survey.has_costs else successors
        for state, successors in survey.optimal_moves.items()
    }
    return Survey(unfolded(survey.graph, onward))


def by_moves(survey: Survey) -> Survey:
    """Survey the same graph as if every move cost 1."""
    if not survey.has_costs:
        return survey
    view = survey.graph.copy(as_view=True)
    view.graph = {name: value for name, value in view.graph.items() if name != "weight"}
    return Survey(view)


def require_decided(survey: Survey) -> Survey:
    """Return the survey, or refuse if its graph was cut short before any goal."""
    if survey.cost is None and survey.horizon is not None:
        raise undecided(survey.horizon, is_cost=survey.has_costs)
    return survey


def require_all_optimal(survey: Survey) -> Survey:
    """Return the survey, or refuse if its graph may lack some of the shortest solutions."""
    if not require_decided(survey)._holds_all_optimal:
        raise TooManyStates(_BEYOND_FRONTIER.format("whether other solutions are as short"))
    return survey


def require_whole(survey: Survey, what: str) -> Survey:
    """Return the survey, or refuse to say ``what`` if its graph was cut short."""
    if survey.frontier:
        raise TooManyStates(_BEYOND_FRONTIER.format(what))
    return survey


def board_of(survey: Survey) -> Look | None:
    """Return the puzzle's look, if every node of the graph can be drawn on it."""
    look = look_of(survey.puzzle)
    return None if look is None or strange_nodes(survey.graph) else look


def require_board(survey: Survey) -> Look:
    look = require_look(survey.puzzle)
    if strangers := strange_nodes(survey.graph):
        node = strangers[0]
        raise ValueError(
            f"this needs a board, and the node {brief(node)} has no place on it, being none of the "
            "puzzle's states: remove it, or use state_graph, components, stats or solution"
        )
    return look
