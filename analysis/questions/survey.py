"""The searches that most questions share, each run at most once."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Set
from functools import cached_property
from itertools import filterfalse
from math import inf
from typing import Any, TypeAlias

import networkx as nx

from analysis.questions.parts import only, require_in
from graphs.model.aliases import State
from graphs.model.graph import Graph
from graphs.model.look import Look
from graphs.model.places import is_located, look_of, pieces_of, require_look
from graphs.model.puzzle import Puzzle, moves_of
from graphs.model.states import field_getter, one_of_each_shape, short_label
from graphs.model.wording import brief, counted, listed
from graphs.search.graph_attributes import (
    frontier_of,
    goals_of,
    move_of,
    puzzle_of,
    solution_along,
    start_of,
    starts_of,
    undecided,
)
from graphs.search.paths import breadth_first, nearest, tree_edges
from graphs.search.solution import Solution

Measure: TypeAlias = str | int | Mapping[State, Any] | Callable[[State], Any]

CAPTIONS = {
    "distance": "moves from the start",
    "distance_to_goal": "moves to a goal",
    "slack": "moves lost by passing here",
    "out_degree": "moves out of the state",
}


class Survey:
    """The searches of one graph, each run once and kept, for those who ask it many questions.

    Each function of ``analysis`` searches anew. After editing the graph, make a new survey.

    Parameters
    ----------
    G
        A state graph.

    Attributes
    ----------
    graph, puzzle, start, starts, goals, frontier
        The graph, and what ``G.graph`` says of it. The lists hold only states that are in it.

    Examples
    --------
    >>> survey = Survey(graphs.state_graph(graphs.Monocycle("S.T", colors=["red"])))
    >>> survey.length, survey.best_moves(survey.start)
    (3, ['right'])
    """

    def __init__(self, G: Graph) -> None:
        self.graph, self.puzzle, self.start = G, puzzle_of(G), start_of(G)
        self.starts, self.goals, self.frontier = starts_of(G), goals_of(G), frontier_of(G)

    @cached_property
    def distances(self) -> dict[State, int]:
        """The fewest moves from a start to each state that one reaches, nearest first."""
        distances = dict.fromkeys(self.starts, 0)
        for parent, state in tree_edges(self.graph, self.starts):
            distances[state] = distances[parent] + 1
        return distances

    @cached_property
    def distances_to_goal(self) -> dict[State, int]:
        """The fewest moves from each state to a goal, where there is a way and that is known."""
        if not self.frontier:
            return self._to_goal
        # A way out through the frontier takes at least one more move, and could be shorter.
        exits = self._to_frontier
        return {s: moves for s, moves in self._to_goal.items() if moves <= exits.get(s, inf) + 1}

    @property
    def live_states(self) -> Set[State]:
        """The states from which a goal can surely be reached."""
        return self._to_goal.keys()

    @cached_property
    def dead_states(self) -> list[State]:
        """The states that a start reaches, and from which no goal can be reached."""
        live, exits = self._to_goal, self._to_frontier
        return [state for state in self.distances if state not in live and state not in exits]

    @cached_property
    def unknown_states(self) -> list[State]:
        """In a graph that was cut short, the states that may be live or dead."""
        live, exits = self._to_goal, self._to_frontier
        return [s for s in self.distances if s in exits and s not in live] if exits else []

    @cached_property
    def horizon(self) -> int | None:
        """The moves within which the graph is whole, or None if it was not cut short."""
        return min((self.distances[s] for s in self.frontier if s in self.distances), default=None)

    @cached_property
    def length(self) -> int | None:
        """The moves in a shortest solution. None if there is none, or none within ``horizon``."""
        nearest = min((self.distances[g] for g in self.goals if g in self.distances), default=None)
        is_sure = nearest is None or self.horizon is None or nearest <= self.horizon + 1
        return nearest if is_sure else None

    @cached_property
    def path(self) -> list[State]:
        """The nodes along a shortest solution. There are none unless ``length`` is known."""
        if self.length is None:
            return []
        return nearest(self.graph, self.starts, self.goals) or []

    @cached_property
    def solution(self) -> Solution | None:
        """A shortest solution, if ``length`` is known."""
        return solution_along(self.graph, self.path) if self.path else None

    @cached_property
    def fatal_moves(self) -> list[tuple[State, str, State]]:
        """``(state, move, dead_state)`` for each move that loses a game not yet won."""
        dead, live = set(self.dead_states), self.live_states
        if not dead or not live:
            return []
        return [
            (state, move_of(edge), after)
            for state in self._before_winning()
            if state in live
            for after, edge in self.graph[state].items()
            if after in dead
        ]

    @cached_property
    def optimal_moves(self) -> dict[State, list[State]]:
        """The states of the optimal solutions, each with its successors on them."""
        if self.length is None:
            return {}
        left, length = self._to_goal, self.length
        states = (s for s, made in self.distances.items() if left.get(s) == length - made)
        return {s: [t for t in self.graph[s] if left.get(t) == left[s] - 1] for s in states}

    @cached_property
    def optimal_solutions(self) -> int:
        """The number of shortest solutions."""
        ways: dict[State, int] = {}
        for state, successors in reversed(self.optimal_moves.items()):
            ways[state] = sum(ways[after] for after in successors) or 1
        return sum(ways.get(start, 0) for start in self.starts)

    @cached_property
    def components(self) -> list[set[State]]:
        """The strongly connected components of what the starts reach."""
        return list(nx.strongly_connected_components(only(self.graph, self.distances)))

    def best_moves(self, state: State) -> list[str]:
        """Find the moves that bring a goal nearer.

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
        require_in(self.graph, state)
        left, edges = self.distances_to_goal, self.graph[state].items()
        if state not in left and state in self._to_frontier:
            raise undecided(self._to_frontier[state])
        nearer = left.get(state, 0) - 1
        return [move_of(edge) for after, edge in edges if left.get(after) == nearer]

    @cached_property
    def _to_goal(self) -> dict[State, int]:
        return self._moves_to(self.goals)

    @cached_property
    def _to_frontier(self) -> dict[State, int]:
        return self._moves_to(self.frontier)

    def _moves_to(self, targets: list[State]) -> dict[State, int]:
        layers = nx.bfs_layers(self.graph.reverse(copy=False), targets)
        return {state: moves for moves, layer in enumerate(layers) for state in layer}

    def _before_winning(self) -> list[State]:
        """Return the states that are reached without passing a goal."""
        goals = set(self.goals)

        def without_goals(states: Iterable[State]) -> Iterator[State]:
            return filterfalse(goals.__contains__, states)

        found = breadth_first(
            without_goals(self.starts), lambda state: without_goals(self.graph[state])
        )
        return sorted(dict(found), key=self.distances.__getitem__)


def decided(survey: Survey) -> Survey:
    """Refuse a question whose answer hangs on a length that is unknown."""
    if survey.length is None and survey.horizon is not None:
        raise undecided(survey.horizon)
    return survey


def outcome(survey: Survey) -> str:
    """Say in a few words, for a title, whether and how soon the puzzle is solved."""
    if survey.length is not None:
        return f"solved in {counted(survey.length, 'move')}"
    if survey.horizon is None:
        return "no solution"
    return f"unknown beyond {counted(survey.horizon, 'move')}"


def part_note(survey: Survey) -> str:
    """Say what a title's counts leave out, if anything."""
    return "" if survey.horizon is None else f" (only the part within {survey.horizon:,} moves)"


def difference_from_rules(survey: Survey) -> str | None:
    """Describe the first difference between a graph and its rules.

    To blame the board or the rules for what an edit did would be false.
    """
    puzzle, G = survey.puzzle, survey.graph
    if not isinstance(puzzle, Puzzle):
        return None
    if strangers := _strange_nodes(survey):
        return f"{short_label(strangers[0])} is none of the puzzle's states"
    key = G.graph.get("key", lambda state: state)
    moves, goals, frontier = moves_of(puzzle), set(survey.goals), set(survey.frontier)
    for state in survey.distances:
        if bool(puzzle.is_goal(state)) != (state in goals):
            return f"by the rules, {short_label(state)} is {'no' if state in goals else 'a'} goal"
        allowed = {key(after): name for name, after in moves(state)}
        drawn = {key(after): after for after in G[state]}
        if allowed.keys() == drawn.keys():
            continue
        for after in (drawn[k] for k in drawn if k not in allowed):
            return f"no move leads from {short_label(state)} to {short_label(after)}"
        if state not in frontier:
            name = next(allowed[k] for k in allowed if k not in drawn)
            return f"the rules allow {brief(name)} from {short_label(state)}"
    return None


def _strange_nodes(survey: Survey) -> list[State]:
    """List added nodes, such as "END", that the puzzle can neither play nor draw: one a type."""
    puzzle = survey.puzzle
    if not isinstance(puzzle, Puzzle):
        return []
    nodes = one_of_each_shape([survey.start, *survey.graph])
    others = [node for node in nodes if type(node) is not type(puzzle.start)]
    return [node for node in others if not _is_playable(puzzle, node)]


def _is_playable(puzzle: Puzzle, node: State) -> bool:
    try:
        list(moves_of(puzzle)(node))
        if look_of(puzzle) is not None:
            pieces_of(puzzle, node)
    except Exception:  # the rules were not written for such a node
        return False
    return is_located(node) == is_located(puzzle.start)


def board_of(survey: Survey) -> Look | None:
    """Return the puzzle's look, if every node of the graph can be drawn on it."""
    look = look_of(survey.puzzle)
    return None if look is None or _strange_nodes(survey) else look


def require_board(survey: Survey) -> Look:
    look = require_look(survey.puzzle)
    for node in _strange_nodes(survey):
        raise ValueError(
            f"this needs a board, and the node {brief(node)} has no place on it, being none of the "
            "puzzle's states: remove it, or use state_graph, components, stats or solution"
        )
    return look


def measured(survey: Survey, measure: Measure) -> tuple[str, Callable[[State], Any]]:
    """Return a caption, and a function that gives None for a state with no value."""
    if isinstance(measure, Mapping):
        return "value", measure.get
    if callable(measure):
        name = getattr(measure, "__name__", "<lambda>")
        return "value" if name == "<lambda>" else name, measure
    if measure not in CAPTIONS:
        try:
            return str(measure), field_getter(survey.graph, measure)
        except ValueError as error:
            raise ValueError(f"{error}; the measures are {listed(CAPTIONS)}") from None

    def slack(state: State) -> int | None:
        made, left = survey.distances.get(state), survey.distances_to_goal.get(state)
        return (
            None
            if made is None or left is None or survey.length is None
            else made + left - survey.length
        )

    functions: dict[object, Callable[[State], Any]] = {
        "distance": lambda state: survey.distances.get(state),
        "distance_to_goal": lambda state: survey.distances_to_goal.get(state),
        "slack": slack,
        "out_degree": lambda state: len(survey.graph[state]),
    }
    return CAPTIONS[str(measure)], functions[measure]
