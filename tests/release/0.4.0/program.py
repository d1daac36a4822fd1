"""A user's program for 0.4.0. It is never edited, and program.out is what it printed then."""

import matplotlib

import analysis
import graphs
from analysis import plot

matplotlib.use("agg")
roads = {"mill": {"ford": 3, "keep": 9}, "ford": {"keep": 4}}
errand = graphs.from_successors("mill", roads, "keep", label=str.title, name="An errand")
print(graphs.solve(errand).states, graphs.solve(errand, start="ford", method="dijkstra").cost)
print(graphs.solve(graphs.state_graph(errand), goal="ford").cost, analysis.stats(errand).states)

numbers = graphs.from_successors(1, lambda n: [(n + 1, 1), (3 * n, 2)], None, weighted=True)
print(analysis.distances(numbers, cutoff=3))
ring = graphs.define(0, lambda n: {"on": (n + 1) % 12, "back": (n - 1) % 12}, 6, reversible=True)
print(graphs.solve(ring, method="bidirectional").length)
found = analysis.symmetries(ring, keep_start=True)
print(found.order, found.generators[0](2), len(graphs.state_graph(ring, key=found.key)))
print(analysis.symmetries(ring, keep_goals=False).order, len(analysis.distinct_solutions(ring)))

survey = analysis.Survey(graphs.TravelingCube.examples()[0])
print(len(analysis.dead_states(survey)), analysis.positions(errand, "tree")["keep"])
plot.state_graph(errand, "tree", labels=str.upper, edge_labels={}, highlight=["mill", "ford"])
plot.state_graph(analysis.quotient(survey, "top", "north", "east"), thumbnails=True)
plot.reachability(survey, by=lambda cube: cube.stage > 2).savefig("map.png")
plot.stats(survey, by="stage").figure.savefig("stats.png")
