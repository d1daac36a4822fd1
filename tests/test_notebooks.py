import re
from pathlib import Path

import marimo
import nbformat
import pytest
from nbclient import NotebookClient

import graphs
from tests import boards, own
from tests.lab import notebook_of

pytestmark = pytest.mark.kernel

NOTEBOOKS = sorted(Path(__file__).parents[1].glob("notebooks/*.ipynb"))


@pytest.fixture(autouse=True)
def _inline_backend(monkeypatch):
    monkeypatch.delenv("MPLBACKEND", raising=False)


def execute(*sources):
    client = NotebookClient(notebook_of(*sources), timeout=300)
    return [cell.outputs for cell in client.execute().cells]


def shown(outputs):
    """The kinds of picture or table that a cell displays."""
    kinds = (kind for output in outputs for kind in output.get("data", ()))
    return sorted(kind for kind in kinds if kind != "text/plain")


def words(outputs):
    """The text that a cell prints or displays. A picture's is only its size in pixels."""
    printed = "".join(output.text for output in outputs if output.get("name") == "stdout")
    displays = [output.data for output in outputs if output.get("data")]
    return printed, [data["text/plain"] for data in displays if "image/png" not in data]


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_a_notebook_runs_and_shows_what_it_was_saved_with(path, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # for the files that it writes
    saved = [cell for cell in nbformat.read(path, 4).cells if cell.cell_type == "code"]
    fresh = execute(*(cell.source for cell in saved))
    assert list(map(shown, fresh)) == [shown(cell.outputs) for cell in saved]
    assert list(map(words, fresh)) == [words(cell.outputs) for cell in saved]
    assert path.stat().st_size < 700_000


def test_each_picture_appears_once():
    setup = "import graphs\nfrom analysis import plot\n"
    setup += "p = graphs.Monocycle('S.T')\nG = graphs.state_graph(p)"
    calls = ["plot.stats(G)", "fig = plot.solution(G)", "plot.board(p)", "plot.reachability(G);"]
    calls.append("import matplotlib.pyplot as plt\nplot.solution(G, fig=plt.figure())")
    _, *pictures, puzzle, solution = execute(setup, *calls, "p", "graphs.solve(G)")
    assert list(map(shown, pictures)) == [["image/png"]] * len(calls)
    assert shown(puzzle) == shown(solution) == ["image/png", "image/svg+xml"]


DISPLAY_THEN_SAVE = """
import io, graphs, matplotlib.pyplot as plt
from analysis import plot
display(plot.solution(graphs.state_graph(graphs.Monocycle("S.T"))))
plt.savefig(file := io.BytesIO())
file.seek(0)
print(plt.imread(file).min())
"""


def test_a_displayed_figure_can_still_be_saved():
    (outputs,) = execute(DISPLAY_THEN_SAVE)
    assert shown(outputs) == ["image/png"] and words(outputs)[0] == "0.0\n"


WITH_PROGRESS = """
import analysis, graphs
from graphs.common import progress
G = graphs.state_graph(graphs.Monocycle.examples()[1])
progress.DELAY_SECONDS = 0
analysis.stats(G);
"""


def test_the_bars_of_a_cell_end_as_one_note_and_a_batch_run_has_none():
    watched = 'get_ipython().kernel.get_parent()["content"]["allow_stdin"] = True'
    unwatched, (output,) = execute(WITH_PROGRESS, watched + WITH_PROGRESS * 2)
    assert unwatched == [] and output.data["text/plain"].startswith("Worked for")


def test_large_things_print_as_one_line():
    setup = "import analysis, graphs\nfrom tests import boards"
    sources = ["boards.open_monocycle(1000)", "graphs.solve(boards.hanoi(8))"]
    _, (puzzle,), (solution,) = execute(setup, *sources)
    assert "1,000×1,000" in puzzle.data["text/plain"] and len(str(puzzle.data)) < 200
    assert "255 moves" in solution.data["text/plain"] and len(solution.data["text/plain"]) < 200
    assert len(str(solution.data)) < 50_000  # with its picture, which shows only some of the states


def test_designs_and_counterexamples_show_their_boards():
    setup = "import analysis, graphs\nride = graphs.Monocycle(['S..', '..T'])"
    calls = ["analysis.design(ride, steps=20, seed=1)", "analysis.falsify(lambda p: 1, type(ride))"]
    _, (design,), (board, mistake) = execute(setup, *calls)
    assert "Monocycle: score" in design.data["image/svg+xml"]
    assert "image/png" in board.data and "Got: 1" in mistake.data["text/plain"]


def test_marimo_shows_a_solution_with_no_board_as_text_and_one_with_a_board_as_a_picture():
    assert "fill large" in marimo.as_html(graphs.solve(own.JUGS)).text
    assert re.search("<img|<svg|image/", marimo.as_html(graphs.solve(boards.SAMPLE)).text)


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
