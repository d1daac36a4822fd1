"""What the tests and the docstrings' examples share."""

import os
from math import inf
from pathlib import Path

import matplotlib
import networkx
import pytest
from hypothesis import settings

import analysis
import graphs
from graphs.compile.fast import loop

if os.environ.get("PUZZLESPACE_TEST_NUMBA"):  # run every board's search through the compiled loop
    loop.ACCELERATOR.seconds_without = loop.SECONDS_BEFORE_LOADING
    loop.ACCELERATOR.load_if_repaid()
    assert loop.ACCELERATOR.expand, "numba is not installed"
else:
    loop.ACCELERATOR.seconds_without = -inf

matplotlib.use("agg")
settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _names_and_figures(request):
    import matplotlib.pyplot as plt

    if example := getattr(request.node, "dtest", None):
        # An example has the names that its page imports, and none of its own module's.
        example.globs.clear()
        example.globs.update(graphs=graphs, analysis=analysis, plot=analysis.plot, nx=networkx)
        example.globs["__name__"] = "__main__"
        request.getfixturevalue("monkeypatch").chdir(request.getfixturevalue("tmp_path"))
    yield
    plt.close("all")


@pytest.fixture(scope="session")
def cases():
    """Name the folder of cases with published answers, which is not part of the project."""
    if not os.environ.get("PUZZLESPACE_CASES"):
        pytest.skip("PUZZLESPACE_CASES does not name the folder of cases with known answers")
    return Path(os.environ["PUZZLESPACE_CASES"])
