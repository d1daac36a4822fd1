"""A user's program for 0.5.0. It is never edited, and program.out is what it printed then."""

import matplotlib

import analysis
import graphs
from analysis import plot

matplotlib.use("agg")
ride = graphs.Monocycle.examples()[1]
print(graphs.solve(ride, goal=ride.find("T")).length)
rides = [graphs.Monocycle.random(8, 9, density=0.3, seed=seed) for seed in range(2)]
table = analysis.measure(rides, "states", "length", goals=lambda survey: len(survey.goals))
print(table.states.tolist(), table.length.tolist(), table.goals.tolist())
print(analysis.formula({n: n * n + 1 for n in range(1, 9)})(20))
plot.compare({"one": rides[0], "another": rides[1]}).savefig("both.png")

tiles = graphs.SlidingTiles("4 1 2 / 5 0 3")
analysis.tablebase(tiles).save("hints.npz")
hints = analysis.Tablebase.load("hints.npz", tiles)
print(len(hints), hints[tiles.start], hints.best_moves(tiles.start), hints.layers[21])
print([hints.solve(state).length for state in hints.sample(15, k=2, seed=1)])
print(graphs.solve(tiles, method="idastar", heuristic=hints).length)
print(graphs.solve(tiles, method="iddfs", goal="4 0 2 / 5 1 3").length)

roads = {"S": {"A": 1, "B": 4}, "A": {"B": 2, "G": 12}, "B": {"G": 5}}
trip, guesses = graphs.from_successors("S", roads, "G"), {"S": 7, "A": 6, "B": 2, "G": 0}
search = graphs.trace(trip, "astar", heuristic=guesses)
print(analysis.to_frame(search)[["state", "g", "h", "f"]].to_numpy().tolist())
verdict = analysis.check_heuristic(trip, guesses)
print(bool(verdict), verdict.is_admissible, verdict.is_consistent)
plot.search({"A*": search, "Fewest moves": graphs.trace(trip, "bfs")})
plot.state_graph(tiles, "solutions")
