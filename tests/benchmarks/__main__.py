"""Print the figures of docs/performance.md. Name some benchmarks to run only those."""

import sys
from math import inf

from graphs.compile.fast import loop
from tests.benchmarks import compiled, contests, every_call, searches, speed, stopping, views

WITHOUT_NUMBA = [
    *(speed.build, speed.search, speed.scale, speed.refusal),
    *(stopping.early, stopping.deep, stopping.informed, stopping.korf, stopping.microban),
    *(contests.bare_successors, contests.walked, contests.costs, contests.census, compiled.routes),
    *(contests.tablebases, contests.both_ways),
    *(views.layouts, views.pictures, views.stories, views.symmetries, views.page),
    *(every_call.on_built_graphs, every_call.every_call, every_call.every_verb),
    *(searches.questions, searches.dominators, searches.tables),
]
# numba stays loaded, so these come last, and the one that compares processes is first of them.
WITH_NUMBA = [
    *(searches.cores, searches.design, searches.hard_levels),
    *(views.editor, compiled.against_cpp),
]

print("| Work | Measured | Target |\n| --- | --- | --- |")
# numba loads once enough time is spent without it, which a count from -inf never reaches.
for benchmarks, seconds_without in ((WITHOUT_NUMBA, -inf), (WITH_NUMBA, 0)):
    loop.ACCELERATOR.seconds_without = seconds_without
    for benchmark in benchmarks:
        if benchmark.__name__ in sys.argv[1:] or not sys.argv[1:]:
            benchmark()
