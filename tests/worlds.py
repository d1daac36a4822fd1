"""Small random puzzles as every kind of graph, beside the truth about them by brute force."""

from dataclasses import dataclass
from functools import cached_property
from itertools import product
from math import inf
from random import Random
from typing import NamedTuple

import networkx as nx

import graphs

KINDS = ("part", "keyed", "starts", "moved", "edited", "costs", "multigraph")
WIDTH = 5


@dataclass(frozen=True)
class Garden(graphs.BoardPuzzle):
    """A mirrored board. `v` lets one leave only southward, `o` never, and `~` may be dear."""

    class State(NamedTuple):
        row: int
        col: int
        is_wet: bool = False

    move_names = (*graphs.COMPASS, "slide")

    def step(self, state, move, tile):
        down, right = graphs.COMPASS.get(move, (1, 0))
        is_held = tile(0, 0) == "o" or (tile(0, 0) == "v" and down != 1)
        if not (is_held or tile(down, right) == "#" or (move == "slide" and tile(0, 0) == ".")):
            return self.State(down, right, tile(down, right) == "~" or (state.is_wet and down != 1))

    def heuristic(self, state):
        return min(abs(state.row - row) + abs(state.col - col) for row, col in self.find("T"))


class DearGarden(Garden):
    heuristic = Garden.heuristic

    def step_cost(self, state, move, tile):
        return 1 if move == "slide" else 2 + 3 * state.is_wet


def mirrored(state):
    return state._replace(col=WIDTH - 1 - state.col)


def mirror_key(state):
    return min(state, mirrored(state))


class World:
    """`graph` is of these kinds. All else is about the real puzzle, with the same edits."""

    def __init__(self, seed, kinds):
        rng, self.kinds = Random(seed), set(kinds)
        halves = [rng.choices("......~~#vo", k=3) for _ in range(4)]
        halves[0][2], halves[rng.choice([2, 3])][rng.randrange(3)] = "S", "T"
        rows = [half + half[1::-1] for half in halves]
        self.puzzle = puzzle = (DearGarden if "costs" in kinds else Garden)(rows)
        every = [puzzle.State(*place) for place in product(range(4), range(WIDTH), (False, True))]
        self.moves = {s: [(*move, 1)[:3] for move in puzzle.moves(s)] for s in every}
        self.goals = set(filter(puzzle.is_goal, every))
        self.key = mirror_key if "keyed" in kinds else lambda state: state
        self.starts = [puzzle.start]
        if "starts" in kinds:
            self.starts += [puzzle.State(1, 0), puzzle.State(rng.randrange(2, 4), 1)]
        self.graph = G = graphs.state_graph(
            puzzle,
            depth=rng.randint(1, 6) if "part" in kinds else None,
            starts=self.starts if "starts" in kinds else None,
            key=mirror_key if "keyed" in kinds else None,
        )
        if "moved" in kinds:
            G.graph.pop("starts", None)
            self.starts = [rng.choice(list(G))]
            G.graph["start"] = self.starts[0]
        if "edited" in kinds and G.number_of_edges():
            self._edit(rng)
        if "multigraph" in kinds:
            self.graph = nx.MultiDiGraph(G)

    def _edit(self, rng):
        G, key = self.graph, self.key
        state, after = rng.choice(list(G.edges))
        G.remove_edge(state, after)
        for twin in (s for s in self.moves if key(s) == key(state)):
            self.moves[twin] = [move for move in self.moves[twin] if key(move[1]) != key(after)]
        state, after = rng.choice(list(G)), rng.choice(list(G))
        is_legal = any(move[1] == after for move in self.puzzle.moves(state))
        if "keyed" not in self.kinds and not is_legal:
            G.add_edge(state, after, move="teleport", weight=1, cost=1)
            self.moves[state].append(("teleport", after, 1))

    def successors(self, state):
        return {after for _, after, _ in self.moves[state]}

    def price(self, state, after):
        return min(cost for _, other, cost in self.moves[state] if other == after)

    def settle(self, sources, backward=False, without=()):
        """Bellman and Ford's way, which the library does not use."""
        best = {state: 0 for state in sources if state not in without}
        edges = [(u, v, cost) for u in self.moves for _, v, cost in self.moves[u]]
        for _ in self.moves:
            before = dict(best)
            for u, v, cost in edges:
                u, v = (v, u) if backward else (u, v)
                if u in best and v not in without and best[u] + cost < best.get(v, inf):
                    best[v] = best[u] + cost
            if best == before:
                break
        return best

    @cached_property
    def made(self):
        return self.settle(self.starts)

    @cached_property
    def left(self):
        return self.settle(self.goals, backward=True)

    @cached_property
    def cost(self):
        return min((self.made[goal] for goal in self.goals if goal in self.made), default=None)

    @cached_property
    def optimal_paths(self):
        def paths(path, paid):
            if paid + self.left.get(path[-1], inf) != self.cost:
                return []
            if path[-1] in self.goals:
                return [path]
            onward = ((s, self.price(path[-1], s)) for s in self.successors(path[-1]))
            return [p for after, cost in onward for p in paths([*path, after], paid + cost)]

        return sorted(path for start in self.starts for path in paths([start], 0))

    @cached_property
    def fatal_moves(self):
        in_play = self.settle(self.starts, without=self.goals)
        moves = ((s, name, after) for s in in_play for name, after, _ in self.moves[s])
        return {move for move in moves if move[0] in self.left and move[2] not in self.left}

    def best_moves(self, state):
        left = self.left.get(state, -1) if state not in self.goals else -1
        return {
            n for n, after, cost in self.moves[state] if cost + self.left.get(after, inf) == left
        }

    def is_played(self, solution):
        """Is it legal from a start to a goal, at its own cost?"""
        steps = zip(solution.moves, solution.states, solution.states[1:])
        costs = [
            {(n, t): c for n, t, c in self.moves[u]}.get((name, v), inf) for name, u, v in steps
        ]
        has_ends = solution.states[0] in self.starts and solution.states[-1] in self.goals
        return has_ends and sum(costs) == solution.cost
