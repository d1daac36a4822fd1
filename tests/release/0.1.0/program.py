"""A user's program for 0.1.0. It is never edited, and program.out is what it printed then."""

from dataclasses import dataclass
from typing import NamedTuple

import matplotlib

import analysis
import graphs
from analysis import plot
from graphs.puzzles.monocycle import Rider
from graphs.puzzles.traveling_cube import Cube


@dataclass(frozen=True)
class Swimmer(graphs.BoardPuzzle):
    lungs: int = 2

    class State(NamedTuple):
        row: int
        col: int
        under: int = 0

    tiles = {"~": graphs.Tile("water", "lightblue", "~")}
    space = graphs.BoardSpace(".~#", "ST", (5, 5))
    example = "S~~~T\n#~.~#"

    def step(self, state, move, tile):
        down, right = graphs.COMPASS[move]
        under = state.under + 1 if tile(down, right) == "~" else 0
        if tile(down, right) != "#" and under <= self.lungs:
            return self.State(down, right, under)

    def rules_key(self):
        return self.lungs

    def remarks(self, distances):
        return graphs.Remarks(["Hold your breath."], {"deepest": max(s.under for s in distances)})


class Frog:
    """Its own attributes have names that a later release might want."""

    start, answer, rules, format, heuristic = 0, 42, ["hop"], "plain", None
    look = graphs.Look(["....."], {".": graphs.Tile("pad", "green")}, [(0, 4)])

    def moves(self, pad):
        return [(f"hop {k}", pad + k) for k in (1, 2) if pad + k < 5]

    def is_goal(self, pad):
        return pad == 4

    def pieces(self, pad):
        yield graphs.Piece((0, pad), "box", "lime", "F", None, (1, 1), "frog")

    def notation(self, moves):
        return "+".join(move[-1] for move in moves)


matplotlib.use("agg")
ride = graphs.Monocycle.examples()[1]
cube, stuck = graphs.TravelingCube.examples()
print(ride.start == Rider(0, 1, "north", "green"), cube.start == Cube(0, 0))

for puzzle in (ride, cube, Swimmer.examples()[0], Frog()):
    G = graphs.state_graph(puzzle, max_states=5000)
    solution = graphs.solve(G)
    print(isinstance(puzzle, graphs.Puzzle), graphs.check(puzzle), sorted(G.graph), solution)
    print(graphs.solve(puzzle, engine="scipy").states == graphs.replay(puzzle, solution.moves))
    print(analysis.stats(G).to_dict())
    print(analysis.best_moves(G, puzzle.start), len(analysis.required_states(G)))
    print(len(analysis.dead_states(G)), len(analysis.fatal_moves(G)), analysis.farthest_states(G))
    print(len(analysis.optimal_subgraph(G)), len(analysis.positions(G, "layers")))
    print(analysis.explain(G).verdict, analysis.explain(G).data.get("deepest"))
    print(hasattr(plot.solution(G), "savefig"), hasattr(plot.state_graph(G, "board"), "plot"))
    analysis.explore(G, "layers", title="Mine").save("page.html")
    graphs.export(G, "graph.json")

print(analysis.explain(graphs.state_graph(stuck)).verdict, analysis.repairs(stuck))
print([found and found.length for found in graphs.solve_all([stuck, cube], n_jobs=1)])
G = graphs.state_graph(ride)
print(graphs.solve(analysis.quotient(G, "row", "col")).length, analysis.check_key(G, "row").got)
print(graphs.solve(graphs.define(1, lambda n: [("double", 2 * n % 11)], [9, 10])).moves)

Swimmer.write([Swimmer("S~T"), Swimmer(["S#", ".T"]).with_tiles({(0, 1): "~"})], "pools.txt")
print(Swimmer.to_text(Swimmer.read("pools.txt")))
level = analysis.design(Swimmer.random(3, 3, seed=1, solvable=True), steps=50, seed=1)
print(level.score == graphs.solve(level.puzzle).length, level.steps)
found = analysis.falsify(lambda puzzle: 1, Swimmer, tries=200, seed=1)
print(found.kind, found.got, len(found.cases), found.proven_smallest)
try:
    graphs.Monocycle.parse("1 3\nST")
except graphs.ParseError as error:
    print(error.file, error.case, error.line, isinstance(error, ValueError))
try:
    graphs.state_graph(ride, max_states=10)
except graphs.TooManyStates:
    print("too many")
