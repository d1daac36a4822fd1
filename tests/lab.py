"""A real JupyterLab on loopback, with settings of its own, for tests and a benchmark."""

import json
import os
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import nbformat
from nbformat.v4 import new_code_cell, new_notebook

KERNEL = {"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}}
IS_READY = """() => {
  const context = window.jupyterapp?.shell.currentWidget?.sessionContext;
  return context?.isReady && context.session?.kernel?.status === "idle";
}"""


def notebook_of(*sources):
    return new_notebook(cells=[new_code_cell(source) for source in sources], metadata=KERNEL)


class Lab:
    def __init__(self, folder, url, token):
        self.folder, self.url, self.token = folder, url, token

    def open(self, browser, name, notebook=None, **device):
        """Open a notebook in a new tab. One that is given is untrusted if it has outputs."""
        if notebook:
            nbformat.write(notebook, self.folder / name)
        page = browser.new_page(viewport={"width": 1200, "height": 1000}, **device)
        page.set_default_timeout(90_000)
        page.goto(f"{self.url}lab/workspaces/{Path(name).stem}/tree/{name}?token={self.token}")
        page.wait_for_function(IS_READY)
        page.wait_for_selector("#jupyterlab-splash", state="detached")
        return page


def command(page, name, **arguments):
    """What a menu's item does."""
    page.evaluate(
        "([name, args]) => void jupyterapp.commands.execute(name, args)", [name, arguments]
    )


@contextmanager
def jupyter_lab(folder):
    places = ("CONFIG_DIR", "DATA_DIR", "RUNTIME_DIR")
    env = os.environ | {f"JUPYTER_{place}": str(folder / place) for place in places}
    env["PYTHONPATH"] = str(Path(__file__).parents[1])
    env.pop("MPLBACKEND", None)
    options = [
        *("--no-browser", "--allow-root", "--ip=127.0.0.1", "--port=0", "--expose-app-in-browser"),
        "--LabApp.news_url=None",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LabApp.extension_manager=readonly",
    ]
    with open(folder / "server.log", "w") as log:
        server = subprocess.Popen(
            [sys.executable, "-m", "jupyterlab", *options], cwd=folder, env=env, stderr=log
        )
    try:
        while not list(folder.glob("RUNTIME_DIR/jpserver-*-open.html")):
            assert server.poll() is None, (folder / "server.log").read_text()
            time.sleep(0.1)
        facts = json.loads(next(folder.glob("RUNTIME_DIR/jpserver-*.json")).read_text())
        yield Lab(folder, facts["url"], facts["token"])
    finally:
        server.terminate()
        server.wait()


def in_editor(page, shape, cell):
    """Where in the window the middle of one of the editor's cells is."""
    canvas = page.locator(".puzzlespace-editor canvas").first
    canvas.scroll_into_view_if_needed()
    box, (rows, cols), (row, col) = canvas.bounding_box(), shape, cell
    side = min(80, (box["width"] - 12) / cols, (box["height"] - 12) / rows)
    middle_x, middle_y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    return middle_x + (col + 0.5 - cols / 2) * side, middle_y + (row + 0.5 - rows / 2) * side
