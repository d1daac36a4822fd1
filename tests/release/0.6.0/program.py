"""A user's program for 0.6.0. It is never edited, and program.out is what it printed then."""

import json
from pathlib import Path
from typing import NamedTuple

import matplotlib

import analysis
import graphs
from analysis import plot

matplotlib.use("agg")


class Walker(NamedTuple):
    cell: tuple
    has_key: bool = False


class Maze(graphs.GridPuzzle):
    markers, goal_tiles = "S", "T"
    space = graphs.BoardSpace(fill=".#", once="STkD")

    @property
    def start(self):
        return Walker(self.find("S")[0])

    def moves(self, state):
        for way, (down, right) in graphs.COMPASS.items():
            ahead = state.cell[0] + down, state.cell[1] + right
            if self.tile(*ahead) not in ("#" if state.has_key else "#D"):
                yield way, Walker(ahead, state.has_key or self.tile(*ahead) == "k")


maze = Maze(["S.D..", ".###.", "..k#T"])
G = graphs.state_graph(maze)
print(graphs.solve(G).length, [piece.name for piece in maze.pieces(maze.start)])
print(len(analysis.positions(G, "sheets", by="has_key")))
plot.state_graph(G, "sheets", by="has_key", title="", legend=False, cmap="gray", colorbar=False)
plot.reachability(G, at=[2, 6], vmin=0, vmax=9)
plot.solution(G, path=graphs.solve(G).states[:5])
plot.boards({"first": maze, "second": analysis.design(maze, length=9, seed=1).puzzle})

frame = analysis.to_frame(G)
print(len(G.subgraph(frame.query("slack == 0").state)), list(frame.state) == list(G))
plot.reachability(G, frame.out_degree, agg="max")
print(max(analysis.distances(G, start=Walker((2, 2), True)).values()))

analysis.tablebase(maze).save("hints.json")
entries = json.loads(Path("hints.json").read_text())["states"]
print([entry for entry in entries if entry["state"] == [[0, 0], False]])
analysis.tablebase(maze).save("hints.npz")
print(analysis.Tablebase.load("hints.npz", maze, trust=True)[maze.start])

fork = graphs.from_successors("S", {"S": ["B", "C", "A"], "C": ["G"]}, "G")
print(graphs.trace(fork, "astar", heuristic={}, ties=str).expanded)
print(analysis.design(graphs.Monocycle, steps=1, seed=1).score >= 748)
