"""A user's program for 0.3.0. It is never edited, and program.out is what it printed then."""

from dataclasses import replace

import matplotlib

import analysis
import graphs
from analysis import plot


class Hike(graphs.BoardPuzzle):
    """A step onto a digit costs that much."""

    format = graphs.GridFormat(spaced=True)

    def step(self, state, move, tile):
        if tile(*graphs.COMPASS[move]) != "#":
            return self.State(*graphs.COMPASS[move])

    def step_cost(self, state, move, tile):
        ahead = tile(*graphs.COMPASS[move])
        return int(ahead) if ahead.isdigit() else 1

    @property
    def look(self):
        return replace(super().look, fences=[((0, 0), (0, 1))], lattice="square")

    def brushes(self):
        return [graphs.Brush(".", "grass"), graphs.Brush("S", "start", "marker", over={})]


class Leapfrog:
    start = frozenset([0, 1, 3])
    look = graphs.Look(["....."], {".": graphs.FLOOR}, lattice="hex")

    def moves(self, frogs):
        for frog in sorted(frogs):
            if frog + 1 in frogs and frog + 2 not in frogs and frog < 3:
                yield str(frog), frogs - {frog, frog + 1} | {frog + 2}

    def is_goal(self, frogs):
        return len(frogs) == 1

    def pieces(self, frogs):
        return [graphs.Piece((0, frog)) for frog in sorted(frogs)]

    def move_paths(self, frogs, move):
        return [[(0, int(move)), (0, int(move) + 2)]]


def flips(stack):
    return [(str(n), stack[n - 1 :: -1] + stack[n:]) for n in range(2, 6)]


def doubling(number):
    return [("add", number + 1, 1), ("double", 2 * number, 3)]


matplotlib.use("agg")
(hike,) = Hike.parse("2 3\nS 9 T\n1 2 3\n0 0\n")
print(graphs.solve(hike).cost, analysis.stats(graphs.state_graph(hike)).cost)
print(graphs.solve(graphs.define(1, doubling, 10), seconds=60).cost)
print(graphs.solve(graphs.Sokoban.examples()[0], method="greedy").is_shortest)
pancakes = graphs.define((0, 1, 2, 3, 4), flips, None)
counts = analysis.census(pancakes, vectorized=True)
print(counts.layers, counts.states, counts.depth, counts.layers == analysis.census(pancakes).layers)

corridor = graphs.define((0, 0), lambda cell: {"on": (0, min(cell[1] + 1, 2))}, (0, 2), board="S.T")
print(analysis.explain(corridor).verdict, hasattr(plot.solution(corridor), "savefig"))
print(graphs.check(Leapfrog()), hasattr(plot.solution(Leapfrog()), "savefig"))

ride = graphs.state_graph(graphs.Monocycle.examples()[1])
print(len(analysis.distinct_solutions(ride, max_solutions=10)))
cube = graphs.state_graph(graphs.TravelingCube.examples()[0])
rooms = analysis.outline(cube, by="stage")
print(len(rooms), rooms.nodes[0]["value"], len(analysis.bottleneck(cube)), rooms.graph["by"])
print(hasattr(plot.outline(cube), "savefig"), hasattr(plot.distinct_solutions(ride), "savefig"))
print(len(analysis.positions(cube, "distance", dim=3)[cube.graph["start"]]))
analysis.explore(cube, dim=3).save("page.html")
