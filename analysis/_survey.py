"""The searches that most questions share, each run at most once a question."""

from functools import cached_property

import networkx as nx

from graphs._compile.digraph import Graph
from graphs._graph import goals_of, move_of, puzzle_of, start_of
from graphs._puzzle import State


class Survey:
    """A graph as it is at this moment. Never kept on the graph, which may be edited."""

    def __init__(self, G: Graph) -> None:
        self.G, self.start, self.goals, self.puzzle = G, start_of(G), goals_of(G), puzzle_of(G)

    @cached_property
    def distance(self) -> dict[State, int]:
        """From the start. Its breadth-first order is what keeps results free of hash order."""
        if self.start not in self.G:
            return {}
        return dict(nx.single_source_shortest_path_length(self.G, self.start))

    @cached_property
    def to_goal(self) -> dict[State, int]:
        layers = nx.bfs_layers(self.G.reverse(copy=False), self.goals)
        return {state: distance for distance, layer in enumerate(layers) for state in layer}

    @cached_property
    def length(self) -> int | None:
        return min((self.distance[g] for g in self.goals if g in self.distance), default=None)

    @cached_property
    def dead(self) -> list[State]:
        to_goal = self.to_goal
        return [state for state in self.distance if state not in to_goal]

    @cached_property
    def fatal(self) -> list[tuple[State, str, State]]:
        live = self.to_goal
        return [
            (state, move_of(edge), after)
            for state in self.distance
            if live.get(state)  # at a goal, the game is won already
            for after, edge in self.G[state].items()
            if after not in live
        ]

    @cached_property
    def optimal(self) -> dict[State, list[State]]:
        """The states of the optimal solutions, each with its successors on them."""
        to_goal, length = self.to_goal, self.length or 0
        states = (s for s, distance in self.distance.items() if to_goal.get(s) == length - distance)
        return {s: [t for t in self.G[s] if to_goal.get(t) == to_goal[s] - 1] for s in states}

    @cached_property
    def optimal_count(self) -> int:
        ways: dict[State, int] = {}
        for state, successors in reversed(self.optimal.items()):
            ways[state] = sum(ways[after] for after in successors) or 1
        return ways.get(self.start, 0)

    @cached_property
    def reachable(self) -> Graph:
        """The graph without whatever an edit has cut off from the start."""
        return self.G if len(self.distance) == len(self.G) else self.part(list(self.distance))

    @cached_property
    def components(self) -> list[set[State]]:
        """The strongly connected ones."""
        return list(nx.strongly_connected_components(self.reachable))

    def part(self, states: list[State]) -> Graph:
        """A copy of a subgraph that, unlike ``G.subgraph``, keeps the states' order."""
        H: Graph = nx.DiGraph()
        H.add_nodes_from((state, self.G.nodes[state]) for state in states)
        H.add_edges_from(edge for edge in self.G.edges(states, data=True) if edge[1] in H)
        H.graph.update(self.G.graph, goals=tuple(goal for goal in self.goals if goal in H))
        return H

    def require(self, state: State) -> State:
        """The graph's own object for a state, which may have been typed as a plain tuple."""
        if state not in self.G:
            raise ValueError(f"{state!r} is not a state of this graph")
        return next(node for node in self.G if node == state)
