from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_notebook

NOTEBOOKS = sorted(Path(__file__).parents[1].glob("notebooks/*.ipynb"))


@pytest.fixture(autouse=True)
def _inline_backend(monkeypatch):
    monkeypatch.delenv("MPLBACKEND", raising=False)


def execute(*sources):
    notebook = new_notebook(cells=[new_code_cell(source) for source in sources])
    return [cell.outputs for cell in NotebookClient(notebook, timeout=300).execute().cells]


def shown(outputs):
    """The kinds of picture or table that a cell displays."""
    kinds = (kind for output in outputs for kind in output.get("data", ()))
    return [kind for kind in kinds if kind != "text/plain"]


def words(outputs):
    """The text that a cell prints or displays. A picture's is only its size in pixels."""
    printed = "".join(output.text for output in outputs if output.get("name") == "stdout")
    displays = [output.data for output in outputs if "data" in output]
    return printed, [data["text/plain"] for data in displays if "image/png" not in data]


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_a_notebook_runs_and_shows_what_it_was_saved_with(path):
    saved = [cell for cell in nbformat.read(path, 4).cells if cell.cell_type == "code"]
    fresh = execute(*(cell.source for cell in saved))
    assert list(map(shown, fresh)) == [shown(cell.outputs) for cell in saved]
    assert list(map(words, fresh)) == [words(cell.outputs) for cell in saved]
    assert path.stat().st_size < 700_000


def test_each_picture_appears_once():
    setup = "import graphs\nfrom analysis import plot\n"
    setup += "p = graphs.Monocycle('S.T')\nG = graphs.state_graph(p)"
    calls = ["plot.stats(G)", "fig = plot.solution(G)", "plot.board(p)", "plot.reachability(G);"]
    _, *pictures, puzzle, solution = execute(setup, *calls, "p", "graphs.solve(G)")
    assert list(map(shown, pictures)) == [["image/png"]] * len(calls)
    assert shown(puzzle) == shown(solution) == ["image/svg+xml"]


PUZZLE = """
from typing import NamedTuple
import analysis, graphs, joblib
from distributed import Client, LocalCluster

class Limper(graphs.BoardPuzzle):
    class State(NamedTuple):
        row: int
        col: int
        last: str = ""

    space = graphs.BoardSpace(fill=".#", once="ST", max_size=(6, 6))

    def step(self, state, move, tile):
        if move != state.last and tile(*graphs.COMPASS[move]) != "#":
            return self.State(*graphs.COMPASS[move], move)

def wrong_on_wide_boards(puzzle):
    solution = graphs.solve(puzzle)
    return solution and solution.length + (puzzle.shape[1] > 5)

def work(n_jobs):
    boards = [Limper.random(4, 4, seed=seed) for seed in range(6)]
    return (
        list(graphs.solve_all(boards, n_jobs=n_jobs)),
        analysis.design(boards[0], steps=600, seed=1, n_jobs=n_jobs),
        analysis.falsify(wrong_on_wide_boards, Limper, tries=100, seed=1, n_jobs=n_jobs),
    )
"""

ON_A_CLUSTER = """
with LocalCluster(
    n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None,
    scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
) as cluster, Client(cluster) as client, joblib.parallel_config(backend="dask"):
    remote = work(-1)
    tasks = sum(client.run(lambda dask_worker: dask_worker.state.executed_count).values())
local = work(1)
(remote == local, local[2] is not None, tasks > 0)
"""


def test_a_notebooks_puzzle_gives_the_same_results_on_a_dask_cluster():
    *_, outputs = execute(PUZZLE, ON_A_CLUSTER)
    assert outputs[-1].data["text/plain"] == "(True, True, True)"
