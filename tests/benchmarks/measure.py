"""Timing, memory and reporting."""

import gc
import json
import subprocess
import sys
import time
import tracemalloc

import networkx as nx
import numpy as np
from scipy.sparse.csgraph import dijkstra


def seconds(*jobs, repeats=5):
    """The best time of each job. Jobs take turns, so that a slow spell hits them alike."""
    best = [float("inf")] * len(jobs)
    for _ in range(repeats):
        for index, job in enumerate(jobs):
            gc.collect()
            began = time.perf_counter()
            result = job()
            gc.collect(0)  # work that a paused collector put off still counts
            best[index] = min(best[index], time.perf_counter() - began)
            del result
    return best


def peak_bytes(job):
    gc.collect()
    tracemalloc.start()
    job()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


CHILD = """
import json, re, resource, time
resource.setrlimit(resource.RLIMIT_AS, (2 * 10**9, 2 * 10**9))
import graphs
from tests.boards import *
from graphs.compile.fast import loop
loop.ACCELERATOR.seconds_without = -float("inf")
puzzle = {puzzle}
began = time.perf_counter()
try:
    answer = graphs.solve(puzzle, engine={engine!r}).length
except graphs.TooManyStates:
    answer = "refused"
peak = int(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1]) * 1024
print(json.dumps([answer, time.perf_counter() - began, peak]))
"""


def in_capped_process(puzzle, engine):
    """Solve in a fresh process with 2 GB of address space. Returns answer, seconds, peak bytes."""
    code = CHILD.format(puzzle=puzzle, engine=engine)
    return json.loads(subprocess.check_output([sys.executable, "-c", code]))


def report(work, figure, target="", met=True):
    print(f"| {work} | {figure} | {target}{'' if met else ' MISSED'} |", flush=True)


def stress(G, pos):
    """The mean squared error of drawn over true distances, from 60 sources, at the best scale."""
    points, links = np.array([pos[state] for state in G]), nx.to_scipy_sparse_array(G, weight=None)
    sources = np.random.default_rng(0).choice(len(G), 60, replace=False)
    true = dijkstra(links, directed=False, indices=sources, unweighted=True)
    ratios = np.linalg.norm(points[sources, None] - points, axis=2)[true > 0] / true[true > 0]
    return 1 - ratios.mean() ** 2 / (ratios**2).mean()
