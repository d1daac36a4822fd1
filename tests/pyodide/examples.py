"""Run inside Pyodide: the examples of the core's docstrings, and searches on 32 bits."""

import doctest
import sys
from importlib.metadata import requires

import networkx as nx
import numpy as np
from packaging.requirements import Requirement

import graphs

assert sys.platform == "emscripten" and np.dtype(np.intp).itemsize == 4
needs = map(Requirement, requires("puzzlespace"))
assert "psutil" not in {need.name for need in needs if not need.marker or need.marker.evaluate()}

runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE)
for name in graphs.__all__:
    names = {"graphs": graphs, "nx": nx}
    for test in doctest.DocTestFinder().find(getattr(graphs, name), name, False, names):
        code = "".join(example.source for example in test.examples)
        if not any(word in code for word in ("plot.", "analysis.", "check(")):
            runner.run(test)
assert runner.tries > 40 and not runner.failures


class SlowTurns(graphs.Monocycle):
    def step_cost(self, state, move, tile):
        return 1 if move == "forward" else 3


for seed in range(12):
    ride = SlowTurns.random(40, 40, seed=seed, density=0.1)
    G = graphs.state_graph(ride)
    for weight, puzzle in (("cost", ride), ("weight", graphs.Monocycle(ride.rows))):
        far = nx.single_source_dijkstra_path_length(G, ride.start, weight=weight)
        best = min((far[goal] for goal in G.graph["goals"]), default=None)
        for found in (graphs.solve(puzzle), *graphs.solve_all([puzzle], engine="scipy")):
            assert (found and found.cost) == best

assert graphs.solve(graphs.Monocycle.examples()[1]).length == 49
assert graphs.solve(graphs.TravelingCube.examples()[0]).length == 74
print(f"In Pyodide, {runner.tries} examples and 48 searches are right.")
