"""A user's program for 0.2.0. It is never edited, and program.out is what it printed then."""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import matplotlib

import analysis
import graphs
from analysis import plot


@dataclass(frozen=True)
class Burglar(graphs.BoardPuzzle):
    picks: int = 1

    class State(NamedTuple):
        row: int
        col: int
        used: int = 0

    rules = "Reach T. Each step onto a door costs a lock pick."
    tiles = {"D": graphs.Tile("door", "brown", "D")}
    format = graphs.GridFormat("count / cols rows / picks / grid", spaced=True)
    space = graphs.BoardSpace(".#D", "ST", (4, 4), settings={"picks": range(3)})

    def step(self, state, move, tile):
        ahead = graphs.COMPASS[move]
        used = state.used + (tile(*ahead) == "D")
        if tile(*ahead) != "#" and used <= self.picks:
            return self.State(*ahead, used)

    def answer(self, case, solution):
        return f"Night {case}: {solution.length if solution else -1}"


class Mower(graphs.GridPuzzle):
    """Cut all the grass, and never cross what is cut."""

    markers = "S"
    tiles = {"-": graphs.Tile("cut", "khaki")}

    @property
    def start(self):
        return self.find("S")[0], frozenset(self.find("."))

    def moves(self, state):
        (row, col), grass = state
        ahead = {name: (row + down, col + right) for name, (down, right) in graphs.COMPASS.items()}
        return {name: (cell, grass - {cell}) for name, cell in ahead.items() if cell in grass}

    def is_goal(self, state):
        return not state[1]

    def pieces(self, state):
        yield graphs.Piece(state[0], identity="mower")

    def tiles_at(self, state):
        return {cell: "-" for cell in self.find(".") if cell not in state[1]}


def ignores_doors(puzzle):
    solution = graphs.solve(Burglar(puzzle.rows, picks=16))
    return solution and solution.length


matplotlib.use("agg")
ride = graphs.Monocycle.examples()[1]
G = graphs.state_graph(ride)
near = graphs.state_graph(ride, depth=10)
print(len(near), len(near.graph["frontier"]), analysis.explain(near).verdict)
print(graphs.solve(G, weight=lambda u, v, edge: 1 if edge["move"] == "forward" else 3).cost)
print(graphs.solve(G, method="bidirectional").length, round(analysis.difficulty(G).bits, 2))
print(analysis.Survey(G).distances_to_goal[ride.start], analysis.invariants(G))
search = graphs.trace(ride, "astar", heuristic=lambda state: 0)
print(search.solution.length, search.expanded[0] == ride.start)
print(hasattr(plot.search(search), "savefig"), hasattr(plot.what_if(ride), "plot"))

ring = graphs.define(0, lambda n: {"on": (n + 2) % 8, "back": (n - 2) % 8}, 4)
print([len(part) for part in analysis.orbits(graphs.state_graph(ring, starts=[0, 1]))])
print(len(graphs.state_graph(ring, key=lambda n: min(n, 8 - n))))
level = graphs.Sokoban(["#######", "#@ $ .#", "#######"], metric="pushes")
print(graphs.solve(level, method="astar").length)
cube = graphs.state_graph(graphs.TravelingCube.examples()[0])
print([len(set(map(invariant, cube))) for invariant in analysis.invariants(cube)])

(house,) = Burglar.parse("1\n4 2\n1\nS D D T\n# . . .\n")
lawn = Mower(["S..", "..."])
print(house.answer(1, graphs.solve(house)), Burglar.parse(Burglar.to_text([house])) == [house])
for puzzle in (house, lawn):
    G = graphs.state_graph(puzzle)
    print(graphs.check(puzzle), len(G), sorted(analysis.what_if(puzzle).items()))
    print(hasattr(plot.solution(graphs.solve(G)), "savefig"))
    print(hasattr(plot.state_graph(G, color="distance", thumbnails=True), "plot"))
    analysis.explore(G, hints=False, description="Have a go.").save("page.html")
print(isinstance(graphs.why_not_spread(lawn), str), len(analysis.rank([house, lawn]).rows))

designed = analysis.design(house, score="bits", lock=[(0, 0)], steps=50, seed=1).puzzle
print(designed.rows[0][0], designed.picks)
tests = analysis.suite(Burglar, wrong=[ignores_doors], seed=1)
tests.save("burglar")
print(tests.survivors, len(list(Path("burglar").glob("data/*/*.ans"))) == len(tests.inputs))
