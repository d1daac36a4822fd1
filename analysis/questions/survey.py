"""The searches that most questions share, each run at most once a question."""

from functools import cached_property

import networkx as nx

from analysis.questions.parts import only, require_in
from graphs.model.aliases import State
from graphs.model.graph import Graph
from graphs.search.reading import goals_of, move_of, puzzle_of, start_of


class Survey:
    """The searches of one graph, each run once and kept, for those who ask it many questions.

    Each function of ``analysis`` searches anew. After editing the graph, make a new survey.

    Parameters
    ----------
    G
        A state graph.

    Attributes
    ----------
    graph, start, goals, puzzle
        The graph, and what ``G.graph`` says of it.

    Examples
    --------
    >>> survey = Survey(graphs.state_graph(graphs.Monocycle("S.T", colors=["red"])))
    >>> survey.length, survey.best_moves(survey.start)
    (3, ['right'])
    """

    def __init__(self, G: Graph) -> None:
        self.graph, self.start, self.goals, self.puzzle = G, start_of(G), goals_of(G), puzzle_of(G)

    @cached_property
    def distances(self) -> dict[State, int]:
        """The fewest moves from the start to each state that it reaches, nearest first."""
        if self.start not in self.graph:
            return {}
        return dict(nx.single_source_shortest_path_length(self.graph, self.start))

    @cached_property
    def distances_to_goal(self) -> dict[State, int]:
        """The fewest moves from each state to a goal. Dead states are left out."""
        layers = nx.bfs_layers(self.graph.reverse(copy=False), self.goals)
        return {state: distance for distance, layer in enumerate(layers) for state in layer}

    @cached_property
    def length(self) -> int | None:
        """The moves in a shortest solution, or None."""
        return min((self.distances[g] for g in self.goals if g in self.distances), default=None)

    @cached_property
    def dead_states(self) -> list[State]:
        """The states that the start reaches, and from which no goal can be reached."""
        to_goal = self.distances_to_goal
        return [state for state in self.distances if state not in to_goal]

    @cached_property
    def fatal_moves(self) -> list[tuple[State, str, State]]:
        """``(state, move, dead_state)`` for each move that loses a game not yet won."""
        live = self.distances_to_goal
        return [
            (state, move_of(edge), after)
            for state in self.distances
            if live.get(state)  # at a goal, the game is won already
            for after, edge in self.graph[state].items()
            if after not in live
        ]

    @cached_property
    def optimal_moves(self) -> dict[State, list[State]]:
        """The states of the optimal solutions, each with its successors on them."""
        to_goal, length = self.distances_to_goal, self.length or 0
        states = (
            s for s, distance in self.distances.items() if to_goal.get(s) == length - distance
        )
        return {s: [t for t in self.graph[s] if to_goal.get(t) == to_goal[s] - 1] for s in states}

    @cached_property
    def optimal_solutions(self) -> int:
        """The number of shortest solutions."""
        ways: dict[State, int] = {}
        for state, successors in reversed(self.optimal_moves.items()):
            ways[state] = sum(ways[after] for after in successors) or 1
        return ways.get(self.start, 0)

    @cached_property
    def components(self) -> list[set[State]]:
        """The strongly connected components of what the start reaches."""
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
        """
        require_in(self.graph, state)
        to_goal, edges = self.distances_to_goal, self.graph[state].items()
        nearer = to_goal.get(state, 0) - 1
        return [move_of(edge) for after, edge in edges if to_goal.get(after) == nearer]
