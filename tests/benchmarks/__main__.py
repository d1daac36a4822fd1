"""Print the figures of docs/performance.md. Name some benchmarks to run only those."""

import sys

from tests.benchmarks import compiled, contests, searches, speed, stopping, views

BENCHMARKS = [
    *(speed.build, speed.search, speed.scale, speed.refusal),
    *(stopping.early, stopping.informed, stopping.microban),
    *(contests.walked, contests.costs, contests.census),
    *(compiled.routes, compiled.against_cpp),
    *(views.layouts, views.pictures, views.stories, views.symmetries, views.page, views.editor),
    *(searches.design, searches.hard_levels, searches.questions),
    *(searches.cores, searches.dominators),
]

print("| Work | Measured | Target |\n| --- | --- | --- |")
for benchmark in BENCHMARKS:
    if benchmark.__name__ in sys.argv[1:] or not sys.argv[1:]:
        benchmark()
